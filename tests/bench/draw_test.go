package bench

import (
	"flag"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/cmd/registrar/loadgen"
	"registrar/internal/enrollment"
	"registrar/tests/stack"
)

var entrants = flag.Int("entrants", 50_000, "how many students enter the draw, with five wishes each; at least 1000")

// The courses have six seats for every five wishes.
const wishesEach, entrantsPerCourse, drawnCapacity = 5, 20, 120

// storeCarts gives each student a wish at each of the five hours, in a random order. First choices are skewed, and
// alternates even. A wish that gets neither waits.
func storeCarts(tb testing.TB, db *pgxpool.Pool, campus loadgen.Campus) {
	tb.Helper()
	random, perHour := rand.New(rand.NewPCG(0, 0)), len(campus.Courses)/wishesEach
	skew := rand.NewZipf(random, 1.1, max(1, float64(perHour)/25), uint64(perHour-1))
	execute(tb, db, "UPDATE courses SET total_capacity = $1", drawnCapacity)
	copyRows(tb, db, "carts", []string{"term_id", "user_id", "items", "course_ids", "enter_draw"}, campus.Students, func(u enrollment.User) []any {
		var wishes []enrollment.Wish
		for _, hour := range random.Perm(wishesEach) {
			choice := func(n int) enrollment.Choice {
				return enrollment.Choice{CourseID: campus.Courses[n%perHour*wishesEach+hour].ID}
			}
			first := int(skew.Uint64())
			wishes = append(wishes, enrollment.Wish{
				Choice: choice(first), Alternates: []enrollment.Choice{choice(first + 1 + random.IntN(perHour-1))}, Waitlist: true,
			})
		}
		return []any{campus.Term.ID, u.ID, wishes, slices.Collect(enrollment.Courses(wishes)), true}
	})
	execute(tb, db, "VACUUM ANALYZE courses, carts")
}

// BenchmarkDraw rehearses a draw and then runs it, with all roles in one process.
func BenchmarkDraw(b *testing.B) {
	require.GreaterOrEqual(b, *entrants, 1000, "-entrants")
	s := saturating(loadgen.Rules)
	s.Students, s.Courses = *entrants, *entrants/entrantsPerCourse
	s = s.completed(b)
	stores, campus := stackWith(b, s), s.Campus()
	storeCarts(b, stores.DB, campus)
	running := serve(stores, s)
	running.warmUp(b)
	rows := func(status string) int {
		return count(b, stores, "SELECT count(*) FROM enrollments WHERE course_id LIKE 'BENCH-%' AND status = '"+status+"'")
	}
	b.Run("rehearsal", func(b *testing.B) {
		running.draw(b, stores, campus.Term.ID, true)
		require.Zero(b, rows("CONFIRMED"))
	})
	b.Run("draw", func(b *testing.B) {
		result := running.draw(b, stores, campus.Term.ID, false)
		require.Equal(b, result.Seated, rows("CONFIRMED"))
		require.Equal(b, result.Waitlisted, rows("WAITLISTED"))
	})
}

// draw is timed from the request until the result has been read. A real one ends only once Postgres has every seat.
func (s system) draw(b *testing.B, stores *stack.Stack, termID string, rehearse bool) enrollment.DrawTotals {
	b.Helper()
	var (
		started  client.StartedWorkflow
		workflow struct{ Result enrollment.DrawTotals }
	)
	usage, began := watchUsage(b, s.process.Pid()), time.Now()
	s.as(admin).Post("/api/v1/admin/terms/"+termID+"/draws", map[string]any{"seed": 1, "rehearse": rehearse}).Want(http.StatusAccepted).Into(&started)
	require.NoError(b, stores.Temporal.GetWorkflow(b.Context(), started.WorkflowID, "").Get(b.Context(), nil))
	s.as(admin).Get("/api/v1/admin/workflows/" + started.WorkflowID).Want(http.StatusOK).Into(&workflow)
	took, result := time.Since(began), workflow.Result
	b.ReportMetric(usage.report(b, *entrants).megabytes, "peak-MB")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took.Seconds(), "s")
	b.ReportMetric(float64(result.Seated), "seats")
	require.Equal(b, *entrants, result.Students)
	require.Positive(b, result.Waitlisted, "some courses must fill")
	require.Zero(b, result.Misfits)
	return result
}
