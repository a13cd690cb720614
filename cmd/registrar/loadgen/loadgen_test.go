package loadgen

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestPercentilesTakeTheNearestRank(t *testing.T) {
	var samples []time.Duration
	for i := 200; i > 0; i-- {
		samples = append(samples, time.Duration(i)*time.Millisecond)
	}
	require.Equal(t, Percentiles{P50: 100, P90: 180, P95: 190, P99: 198, P999: 200, Max: 200}, PercentilesOf(samples))
}

func TestNoPairIsAskedForTwice(t *testing.T) {
	for scenario, each := range map[Scenario]int{Spread: 10, Hot: 1, Rules: 5} {
		plan := Plan{Scenario: scenario, Duration: time.Second, Connections: 3, Students: 20, Courses: 10}
		require.NoError(t, plan.Complete(t.Context(), Target{URL: "http://127.0.0.1"}))
		asked := map[pair]bool{}
		for connection := range plan.Connections {
			d := newDemand(&plan, connection)
			for _, p, more := d.next(); more; _, p, more = d.next() {
				require.False(t, asked[p], "%s asks twice for %v", scenario, p)
				asked[p] = true
			}
		}
		require.Len(t, asked, 20*each, scenario)
	}
}

// The server accepts six students, and then has only four of them, and a seventh.
func TestTheCheckFindsBrokenPromises(t *testing.T) {
	plan := Plan{Scenario: Hot, Duration: time.Minute, Connections: 2, Students: 6, Courses: 5}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			w.WriteHeader(http.StatusAccepted)
			return
		}
		_, _ = fmt.Fprintln(w, "courseId,userId\nOTHER,S000001")
		for _, student := range []int{0, 1, 2, 3, 6} {
			_, _ = fmt.Fprintf(w, "%s,%s\n", plan.courses[0], plan.studentID(student))
		}
	}))
	defer server.Close()
	target := Target{URL: server.URL, Identify: func(id string) (string, string) { return "X-User-Id", id }}
	require.NoError(t, plan.Complete(t.Context(), target))
	rush, err := plan.Connect(t.Context(), target)
	require.NoError(t, err)

	require.Equal(t, map[string]int{"202": 6}, rush.Send(t.Context(), io.Discard, false).Answers)
	check, err := rush.Check(t.Context(), 0, target.ExportedSeats)
	require.NoError(t, err)
	require.Equal(t, Check{Persisted: 5, Missing: 2, Unexpected: 1}, check)
	require.Error(t, check.Err())
}

func TestATermIsReadToItsLastPage(t *testing.T) {
	const courses = 400
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		size, _ := strconv.Atoi(r.FormValue("size"))
		var content []map[string]string
		for i := page * size; i < min(courses, (page+1)*size); i++ {
			content = append(content, map[string]string{"courseId": fmt.Sprint(i)})
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"content": content})
	}))
	defer server.Close()
	plan := Plan{Scenario: Rules, Duration: time.Second, Connections: 1, Courses: 5, Term: "FALL"}
	require.NoError(t, plan.Complete(t.Context(), Target{URL: server.URL, Identify: func(id string) (string, string) { return "X-User-Id", id }}))
	require.Len(t, slices.Compact(slices.Sorted(slices.Values(plan.courses))), courses)
	require.Empty(t, plan.Campus().Courses)
}

// The server gives each of two students the second and fifth items. It then has the first and second of one, and nothing else.
func TestTheCheckGoesByEachItemOfACheckout(t *testing.T) {
	plan := Plan{Scenario: Carts, Duration: time.Minute, Connections: 1, Students: 2, Courses: 10}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/v1/checkouts" {
			w.WriteHeader(http.StatusAccepted)
			_, _ = fmt.Fprintf(w, `{"items": [%[1]s, %[2]s, %[1]s, %[1]s, %[2]s]}`, `{"outcome": "REFUSED"}`, `{"outcome": "CONFIRMED"}`)
			return
		}
		_, _ = fmt.Fprintf(w, "%[2]s,%[1]s\n%[3]s,%[1]s\n", plan.studentID(0), plan.courses[0], plan.courses[1])
	}))
	defer server.Close()
	target := Target{URL: server.URL, Identify: func(id string) (string, string) { return "X-User-Id", id }}
	require.NoError(t, plan.Complete(t.Context(), target))
	rush, err := plan.Connect(t.Context(), target)
	require.NoError(t, err)

	report := rush.Send(t.Context(), io.Discard, false)
	require.Equal(t, map[string]int{"202": 2}, report.Answers)
	require.Regexp(t, `Seats +4 `, report.String())
	check, err := rush.Check(t.Context(), 0, target.ExportedSeats)
	require.NoError(t, err)
	require.Equal(t, Check{Persisted: 2, Missing: 3, Unexpected: 1}, check)
}
