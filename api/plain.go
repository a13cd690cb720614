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
	jsonContent = []string{"application/json"}

	plainDropQueries = map[string]enrollment.Status{
		"": "", "ifStatus=CONFIRMED": enrollment.Confirmed, "ifStatus=WAITLISTED": enrollment.Waitlisted, "ifStatus=OFFERED": enrollment.Offered,
	}
)

// servePlainly answers a student's ordinary add or drop without Huma, which would cost more than deciding it.
// Anything unusual goes on to the operation, so that only Huma ever says what is wrong with a request.
func (s *Server) servePlainly(operations http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !identity.From(r.Context()).LeftToAdmission() {
			operations.ServeHTTP(w, r)
			return
		}
		if err := s.Admitter.Room(); err != nil {
			Fail(w, r, err)
			return
		}
		item, key, ordinary := readPlainly(w, r)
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
		header := w.Header()
		header["Content-Type"], header["Location"] = jsonContent, []string{enrollmentURL(request.UserID, answer.Moves[0].CourseID)}
		w.WriteHeader(http.StatusAccepted)
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false) // As Huma writes it.
		_ = encoder.Encode(acceptanceOf(answer.News()))
	})
}

func readPlainly(w http.ResponseWriter, r *http.Request) (item rules.Item, key string, ordinary bool) {
	rest, found := strings.CutPrefix(r.URL.Path, enrollmentsPath)
	if !found || r.URL.RawPath != "" {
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
		case "credits":
			item.Credits = new(float64)
			*item.Credits, known = value.(float64)
			quotes -= 2
		case "with":
			item.With, known = plainList(value)
			quotes += 2*len(item.With) - 2
		}
		ordinary = ordinary && known
	}
	return item, ordinary && bytes.Count(body, []byte(`"`)) == quotes
}

func plainList(value any) (texts []string, ordinary bool) {
	values, ordinary := value.([]any)
	texts = make([]string, 0, len(values))
	for _, each := range values {
		text, known := each.(string)
		texts, ordinary = append(texts, text), ordinary && known
	}
	return texts, ordinary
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
