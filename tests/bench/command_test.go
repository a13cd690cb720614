package bench

import (
	"encoding/json"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/loadgen"
	"registrar/tests/stack"
)

func rehearse(t *testing.T, url string, args ...string) (output string, report loadgen.Report) {
	t.Helper()
	output = stack.Run(t, nil, append([]string{"bench", "--url", url, "--json", "--connections", "8"}, args...)...).Want(0).Output
	require.NoError(t, json.NewDecoder(strings.NewReader(output[strings.Index(output, "\n{")+1:])).Decode(&report))
	require.Positive(t, report.Answers["202"])
	require.Positive(t, report.Check.Persisted)
	return output, report
}

func count(tb testing.TB, s *stack.Stack, query string) (n int) {
	tb.Helper()
	require.NoError(tb, s.DB.QueryRow(tb.Context(), query).Scan(&n))
	return n
}

func TestTheCommandChecksItsRushAndCleansUp(t *testing.T) {
	s := stack.New(t, stack.Options{})
	url := s.Serve(allRoles).URL
	output, _ := rehearse(t, url, "--rate", "100", "--duration", "2s", "--courses", "10")
	require.Contains(t, output, "This adds 200 generated students and 10 generated courses")

	_, report := rehearse(t, url, "--scenario", "rules", "--students", "20", "--courses", "10")
	require.Equal(t, map[string]int{"202": 100}, report.Answers)
	require.Equal(t, 6, count(t, s, "SELECT count(*) FROM standings WHERE opens_at IS NOT NULL OR max_credits IS NOT NULL"))

	_, report = rehearse(t, url, "--scenario", "carts", "--students", "20", "--courses", "12")
	require.Equal(t, map[string]int{"202": 20}, report.Answers)
	require.Equal(t, []int{100, 100}, []int{report.Seats, report.Check.Persisted})

	require.Zero(t, count(t, s, `SELECT (SELECT count(*) FROM users WHERE is_active AND role = 'STUDENT')
		+ (SELECT count(*) FROM courses WHERE is_active) + (SELECT count(*) FROM enrollments WHERE status <> 'CANCELLED')`))
}

func TestTheCommandRushesATermAndLeavesItAsItWas(t *testing.T) {
	s := stack.New(t, stack.Options{})
	server := s.Serve(allRoles)
	office := server.As(admin)
	const term = "Fall & more"
	office.Do(http.MethodPut, "/api/v1/admin/terms/"+term, `{"maxCredits": 6}`).Want(http.StatusOK)
	nine := []map[string]any{{"days": []string{"MON"}, "start": "09:00", "end": "10:00"}}
	// Every id needs escaping somewhere: in a path, a query, JSON or the export.
	for id, course := range map[string]map[string]any{
		`A/B "1"`: {"meetings": nine}, `C\D?#`: {"meetings": nine}, "=100%": {"credits": 4}, "E&F é": {"credits": 4}, "G, H": {"totalCapacity": 1},
		"elsewhere": {"termId": "OTHER"},
	} {
		body := map[string]any{"courseId": id, "courseName": id, "totalCapacity": 1000, "termId": term}
		maps.Copy(body, course)
		office.Post("/api/v1/courses", body).Want(http.StatusCreated)
	}
	office.Post("/api/v1/admin/users", `{"userId": "REAL", "username": "Real", "email": "real@example.edu"}`).Want(http.StatusCreated)
	server.As("REAL").Key("first").Post("/api/v1/enrollments", `{"courseId": "G, H"}`).Want(http.StatusAccepted)
	const revisions = "SELECT (SELECT sum(revision) FROM courses) + (SELECT sum(revision) FROM terms)"
	before := count(t, s, revisions)

	output, report := rehearse(t, server.URL, "--term", term, "--scenario", "rules", "--students", "20")
	require.Contains(t, output, "in the 5 courses of "+term)
	require.Equal(t, map[string]int{"202": 40, "400 COURSE_FULL": 20, "400 CREDIT_LIMIT": 20, "400 TIME_CONFLICT": 20}, report.Answers)
	require.Equal(t, 40, report.Check.Persisted)

	_, report = rehearse(t, server.URL, "--term", term, "--scenario", "carts", "--students", "20")
	require.Equal(t, map[string]int{"202": 20}, report.Answers)
	require.Equal(t, []int{40, 40}, []int{report.Seats, report.Check.Persisted})

	// This one also searches and drops.
	_, report = rehearse(t, server.URL, "--term", term, "--rate", "200", "--duration", "2s")
	for answer := range report.Answers {
		require.Regexp(t, "^(20[02]|400 (COURSE_FULL|CREDIT_LIMIT|TIME_CONFLICT|ALREADY_ENROLLED)|409 DUPLICATE_REQUEST|503 .*)$", answer)
	}

	require.Equal(t, before, count(t, s, revisions))
	require.Equal(t, 1, count(t, s, "SELECT count(*) FROM users WHERE is_active AND role = 'STUDENT'"))
	require.Equal(t, 1, count(t, s, "SELECT count(*) FROM enrollments WHERE status <> 'CANCELLED'"))

	require.Contains(t, stack.Run(t, nil, "bench", "--url", server.URL, "--term", "NONE").Want(1).Output, "has no courses")
	require.Contains(t, stack.Run(t, nil, "bench", "--url", server.URL, "--term", term, "--scenario", "hot").Want(1).Output, "can't go with --term")
}
