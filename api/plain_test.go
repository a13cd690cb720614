package api

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/identity"
)

// recorder notes what it is asked, and answers by the course's id.
type recorder struct{ requests []ledger.Request }

func (*recorder) Room() error { return nil }

func (r *recorder) Admit(request ledger.Request) admission.Answer {
	r.requests = append(r.requests, request)
	item, status := request.Items[0], enrollment.Confirmed
	switch {
	case item.CourseID == "FULL":
		return admission.Answer{Err: enrollment.Refuse(enrollment.CourseFull, "<Full> & closed")}
	case item.CourseID == "BUSY":
		return admission.Answer{Err: admission.ErrOverloaded}
	case item.CourseID == "AGAIN":
		return admission.Answer{Err: enrollment.Refuse(enrollment.DuplicateRequest, "Again")}
	case item.Drop:
		status = enrollment.Cancelled
	case item.Waitlist:
		status = enrollment.Waitlisted
	}
	return admission.Answer{Moves: []enrollment.Move{{CourseID: item.CourseID, Status: status}}}
}

type sample struct {
	method, path, body string
	header             http.Header
	// missing is how many bytes of the body never arrive.
	missing int
}

type outcome struct {
	Status   int
	Header   http.Header
	Body     string
	Requests []ledger.Request
}

// bothWays sends a request to Huma alone and through the plain handler, and reports whether that answered it.
func bothWays(t *testing.T) func(*testing.T, sample) (plainly bool) {
	t.Helper()
	admitter := &recorder{}
	server := &Server{Admitter: admitter, EnrollBucket: ledger.Bucket{PerSecond: 5, Burst: 10}}
	operations := server.router(Roles{Enrollment: true})
	return func(t *testing.T, s sample) bool {
		t.Helper()
		send := func(handler http.Handler) outcome {
			caller := identity.Caller{Actor: enrollment.Actor{ID: cmp.Or(s.header.Get("User"), "Zoë/1")}, Unchecked: true}
			caller.ID = strings.TrimPrefix(caller.ID, "nobody")
			r := httptest.NewRequestWithContext(identity.With(t.Context(), caller), s.method, enrollmentsPath+s.path, strings.NewReader(s.body))
			r.Header = http.Header{"Content-Type": {"application/json"}, "Idempotency-Key": {"k"}}
			maps.Copy(r.Header, s.header)
			if s.missing > 0 {
				r.ContentLength, r.Body = int64(len(s.body)+s.missing), io.NopCloser(io.MultiReader(r.Body, &readAgain{err: io.ErrUnexpectedEOF}))
			}
			w := httptest.NewRecorder()
			admitter.requests = nil
			handler.ServeHTTP(w, r)
			return outcome{w.Code, w.Header(), w.Body.String(), admitter.requests}
		}
		plainly := true
		got := send(server.servePlainly(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			plainly = false
			operations.ServeHTTP(w, r)
		})))
		assert.Equal(t, send(operations), got, "%+v", s)
		return plainly
	}
}

func TestThePlainHandlerAnswersAsHumaDoes(t *testing.T) {
	const add, drop, usual = http.MethodPost, http.MethodDelete, `{"courseId":"A"}`
	compare := bothWays(t)
	for _, ordinary := range []sample{
		{method: add, body: usual},
		{method: add, body: ` { "waitlist": true, "replaces": "B", "courseId": "A/\u00e9 1" }` + "\n"},
		{method: add, body: `{"courseId":"A","waitlist":false,"replaces":""}`},
		{method: add, body: `{"courseId":"<A>","with":["B","C"],"credits":1.5}`},
		{method: add, body: `{"courseId":"FULL"}`},
		{method: add, body: `{"courseId":"BUSY"}`},
		{method: add, body: `{"courseId":"AGAIN"}`},
		{method: add, path: "?x=1", body: usual, header: http.Header{"Accept": {"text/html"}, "Idempotency-Key": {"\xff", "second"}}},
		{method: drop, path: "/A"},
		{method: drop, path: "/A%20%C3%A9", header: http.Header{"Idempotency-Key": nil}},
		{method: drop, path: "/FULL"},
		{method: drop, path: "/A?ifStatus=CONFIRMED"},
		{method: drop, path: "/A?ifStatus=WAITLISTED"},
		{method: drop, path: "/A?ifStatus=OFFERED"},
	} {
		require.True(t, compare(t, ordinary), "%+v", ordinary)
	}
	for _, body := range []string{
		"", "null", "[]", "{}", "{", usual + "x", `{"courseId":""}`, `{"courseId":" A"}`, `{"courseId":1}`, `{"courseId":null}`, `{"COURSEID":"A"}`,
		`{"courseId":"A","x":1}`, `{"courseId":"A","waitlist":"true"}`, `{"courseId":"A","replaces":"A"}`, `{"courseId":"A\u0000"}`,
		`{"courseId":"A","with":["A"]}`, `{"courseId":"A","with":[1]}`, `{"courseId":"A","with":"B"}`, `{"courseId":"A","with":null}`,
		`{"courseId":"A","with":["1","2","3","4","5","6","7","8"]}`, `{"courseId":"A","credits":-1}`, `{"courseId":"A","credits":"3"}`,
		`{"courseId":"A","credits":1001}`, `{"courseId":"A","credits":1.005}`, `{"courseId":"A","with":[]}`,
		`{"courseId":1,"courseId":"A"}`, `{"courseId":"A","replaces":"B","replaces":null}`,
		fmt.Sprintf(`{"courseId":%q}`, strings.Repeat("é", 51)), usual + strings.Repeat(" ", maxJSONBody),
	} {
		compare(t, sample{method: add, body: body})
	}
	for _, path := range []string{"", "/", "/A/", "/A/B", "/A%2FB", "/A%2541", "/%00", "/%FF", "/..", "x", "/" + strings.Repeat("x", 51)} {
		compare(t, sample{method: drop, path: path})
		compare(t, sample{method: add, path: path, body: usual})
		compare(t, sample{method: http.MethodGet, path: path})
	}
	for _, query := range []string{
		"ifStatus=", "ifStatus=CANCELLED", "ifStatus=waitlisted", "ifStatus=%57AITLISTED", "x=1&ifStatus=WAITLISTED", "ifStatus=CONFIRMED&ifStatus=WAITLISTED",
	} {
		compare(t, sample{method: drop, path: "/A?" + query})
	}
	for _, header := range []http.Header{
		{"Idempotency-Key": nil},
		{"Idempotency-Key": {strings.Repeat("k", 256)}},
		{"Idempotency-Key": {strings.Repeat("é", 200)}},
		{"Content-Type": {"text/plain"}},
		{"Content-Type": nil},
		{"User": {"nobody"}},
	} {
		compare(t, sample{method: add, body: usual, header: header})
		compare(t, sample{method: drop, path: "/A", header: header})
	}
	compare(t, sample{method: add, body: usual, missing: 1})
	compare(t, sample{method: drop, path: "/A", body: strings.Repeat(" ", maxJSONBody+1)})
}
