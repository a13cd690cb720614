package bench

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/loadgen"
	"registrar/tests/stack"
)

// campus stores 50,000 students, 2,500 courses and 250,000 enrollments for each unit of size. It skips
// the triggers and does their counting itself, which takes a third of the time.
const campus = `
SET session_replication_role = replica;
INSERT INTO users (user_id, username, email) SELECT 'S' || i, 'Generated ' || i, i || '@bench.invalid' FROM generate_series(0, 50000 * %[1]d - 1) i;
INSERT INTO courses (course_id, course_name, department, total_capacity, enrolled, available_seats, search_text)
SELECT 'C' || i, 'Generated course ' || i, 'Department ' || i %% 80, 150, 100, 50, fold('C' || i || E'\nGenerated course ' || i)
FROM generate_series(0, 2500 * %[1]d - 1) i;
INSERT INTO enrollments (course_id, user_id, seq, created_at)
SELECT 'C' || i %% (2500 * %[1]d), 'S' || i / 5, i + 1, now() - i %% 10000 * interval '1 minute' FROM generate_series(0, 250000 * %[1]d - 1) i;
INSERT INTO enrollment_minutes SELECT date_trunc('minute', created_at), 0, count(*) FROM enrollments GROUP BY 1;
RESET session_replication_role`

func BenchmarkScale(b *testing.B) {
	for _, size := range []int{1, 10} {
		b.Run(fmt.Sprint(size, "x"), func(b *testing.B) {
			s := newStack(b)
			for _, statements := range []string{fmt.Sprintf(campus, size), "VACUUM ANALYZE", "CHECKPOINT"} {
				execute(b, s.DB, statements)
			}
			began := time.Now()
			running := serve(s, saturating(loadgen.Spread).completed(b), "REGISTRAR_OTHER_RATE=10000")
			b.ReportMetric(time.Since(began).Seconds(), "start-and-rebuild-s")

			for name, path := range map[string]func(i int) string{
				"search":     func(i int) string { return fmt.Sprint("/courses/search?q=course+", i%30) },
				"list":       func(i int) string { return fmt.Sprintf("/users/S%d/enrollments", 499*i) },
				"analytics":  func(int) string { return "/admin/analytics" },
				"timeseries": func(int) string { return "/admin/analytics/timeseries?range=7d" },
			} {
				b.ReportMetric(p95(running.as(admin), path), name+"-p95-ms")
			}
			// Imported only now, so that the figures above are for the size that they name.
			require.NoError(b, running.scene.Prepare(b.Context(), running.target))
			running.rush(b, false)
		})
	}
}

func p95(client stack.Client, path func(int) string) float64 {
	took := make([]time.Duration, 100)
	for i := range took {
		began := time.Now()
		client.Get("/api/v1" + path(i)).Want(http.StatusOK)
		took[i] = time.Since(began)
	}
	return loadgen.PercentilesOf(took).P95
}
