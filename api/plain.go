package api

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/identity"
	"registrar/internal/rules"
)

const (
	enrollmentsPath = Prefix + "/enrollments"
	maxPlainBody    = 1 << 10
)

var (
	jsonContent    = []string{"application/json"}
	acceptedBodies = map[enrollment.Status][]byte{}

	plainDropQueries = map[string]enrollment.Status{
		"": "", "ifStatus=CONFIRMED": enrollment.Confirmed, "ifStatus=WAITLISTED": enrollment.Waitlisted,
	}
)

func init() {
	for _, outcome := range []enrollment.Status{enrollment.Confirmed, enrollment.Waitlisted, enrollment.Cancelled} {
		body, _ := json.Marshal(acceptanceOf(outcome))
		acceptedBodies[outcome] = append(body, '\n')
	}
}

// servePlainly answers a student's ordinary add or drop without Huma, which would cost more than deciding it.
// Anything unusual goes on to the operation, so that only Huma ever says what is wrong with a request.
func (s *Server) servePlainly(operations http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		item, key, ordinary := s.readPlainly(w, r)
		if !ordinary {
			operations.ServeHTTP(w, r)
			return
		}
		request := s.ownRequest(r.Context(), item, key)
		if request.Check() != nil {
			operations.ServeHTTP(w, r)
			return
		}
		answer := s.Admitter.Admit(request)
		if answer.Err != nil {
			Fail(w, r, answer.Err)
			return
		}
		header, first := w.Header(), answer.Moves[0]
		header["Content-Type"], header["Location"] = jsonContent, []string{enrollmentURL(request.UserID, first.CourseID)}
		w.WriteHeader(http.StatusAccepted)
		_, _ = w.Write(acceptedBodies[first.Status])
	})
}

func (s *Server) readPlainly(w http.ResponseWriter, r *http.Request) (item rules.Item, key string, ordinary bool) {
	rest, found := strings.CutPrefix(r.URL.Path, enrollmentsPath)
	if !found || r.URL.RawPath != "" || !identity.From(r.Context()).LeftToAdmission() || s.Admitter.Room() != nil {
		return item, "", false
	}
	key = r.Header.Get("Idempotency-Key")
	if courseID, named := strings.CutPrefix(rest, "/"); r.Method == http.MethodDelete {
		status, known := plainDropQueries[r.URL.RawQuery]
		return ExpectedStatus{status}.drop(courseID), key, known && named && r.ContentLength == 0 && !strings.ContainsAny(courseID, "/%")
	}
	if r.Method != http.MethodPost || rest != "" || key == "" || r.Header.Get("Content-Type") != jsonContent[0] ||
		r.ContentLength <= 0 || r.ContentLength > maxPlainBody {
		return item, "", false
	}
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyTimeout))
	body := make([]byte, r.ContentLength)
	_, err := io.ReadFull(r.Body, body)
	r.Body = &readAgain{*bytes.NewReader(body), err}
	item, ordinary = plainItem(body)
	return item, key, ordinary && err == nil
}

// plainItem takes only the fields of enrollmentRequest, spelled and typed exactly, and each once.
func plainItem(body []byte) (item rules.Item, ordinary bool) {
	var fields map[string]any
	ordinary = json.Unmarshal(body, &fields) == nil
	quotes := 4 * len(fields)
	for name, value := range fields {
		known := false
		switch name {
		case "courseId":
			item.CourseID, known = value.(string)
		case "replaces":
			item.Replaces, known = value.(string)
		case "waitlist":
			item.Waitlist, known = value.(bool)
			quotes -= 2
		}
		ordinary = ordinary && known
	}
	return item, ordinary && bytes.Count(body, []byte(`"`)) == quotes
}

// readAgain gives the operation a body that was already read, or the error that reading it met.
type readAgain struct {
	body bytes.Reader
	err  error
}

func (r *readAgain) Read(buffer []byte) (int, error) {
	if r.err != nil {
		return 0, r.err
	}
	return r.body.Read(buffer)
}

func (*readAgain) Close() error { return nil }
