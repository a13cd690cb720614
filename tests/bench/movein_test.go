package bench

import (
	"flag"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/cmd/registrar/loadgen"
)

var movers = flag.Int("movers", 50_000, "how many students move in, with five courses each; a multiple of 100")

// emptyCampus has five blocks of courses with 100 seats each. The first has lectures, and the second their labs.
const emptyCampus = `
INSERT INTO terms (term_id) VALUES ('FALL');
INSERT INTO users (user_id, username, email) SELECT 'S' || i, 'Generated ' || i, i || '@bench.invalid' FROM generate_series(0, %[1]d - 1) i;
INSERT INTO courses (course_id, course_name, total_capacity, term_id, credits, class_number, code, component, needs)
SELECT 'FALL:' || block || '-' || i, 'Generated course ' || i, 100, 'FALL', 3, block || '-' || i, 'GEN ' || greatest(block, 1) || '.' || i,
    CASE block WHEN 1 THEN 'LAB' ELSE 'LEC' END, CASE block WHEN 0 THEN '{LAB}' WHEN 1 THEN '{LEC}' ELSE '{}' END::text[]
FROM generate_series(0, 4) block, generate_series(0, %[1]d / 100 - 1) i`

// BenchmarkMoveIn times an import of enrollments from the file's first byte until Postgres has every row, with all roles
// running. Meanwhile one student adds and drops a course, ten times a second.
func BenchmarkMoveIn(b *testing.B) {
	stores := newStack(b)
	execute(b, stores.DB, fmt.Sprintf(emptyCampus, *movers))
	execute(b, stores.DB, "VACUUM ANALYZE")
	s := serve(stores, scene{}, "REGISTRAR_ENROLL_RATE=1000", "REGISTRAR_OTHER_RATE=1000")
	s.warmUp(b)
	var file strings.Builder
	file.WriteString("userId,number,status\n")
	perBlock, rows := *movers/100, 5**movers
	for student := range *movers {
		for block := range 5 {
			// A lecture and its lab have the same students, and the other courses each have a different mix.
			fmt.Fprintf(&file, "S%d,%d-%d,Enrolled\n", student, block, (student+student/perBlock*max(block-1, 0))%perBlock)
		}
	}

	usage, began := watchUsage(b, s.process.Pid()), time.Now()
	id := s.startMoveIn(b, file.String())
	b.ReportMetric(time.Since(began).Seconds(), "check-s")
	own := s.addAndDropDuring(b, id)
	took := time.Since(began)
	usage.report(b, rows)
	var stored int
	require.NoError(b, s.db.QueryRow(b.Context(), "SELECT count(*) FROM enrollments WHERE status = 'CONFIRMED' AND course_id LIKE 'FALL:%'").Scan(&stored))
	require.Equal(b, rows, stored)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took.Seconds(), "s")
	b.ReportMetric(float64(rows)/took.Seconds(), "per-s")
	b.ReportMetric(loadgen.PercentilesOf(own).P50, "student-p50-ms")
	b.ReportMetric(loadgen.PercentilesOf(own).P99, "student-p99-ms")
	b.ReportMetric(s.awaitEvents(b).Seconds(), "event-lag-s")

	began = time.Now()
	require.NoError(b, stores.Temporal.GetWorkflow(b.Context(), s.startMoveIn(b, file.String()), "").Get(b.Context(), nil))
	b.ReportMetric(time.Since(began).Seconds(), "repeat-s")
}

func (s system) startMoveIn(b *testing.B, file string) (workflowID string) {
	b.Helper()
	var started client.StartedWorkflow
	s.as(admin).Post("/api/v1/admin/import/enrollments?termId=FALL", file).Want(http.StatusAccepted).Into(&started)
	return started.WorkflowID
}

// addAndDropDuring returns how long each request of the warm-up's student took, until a workflow completed.
func (s system) addAndDropDuring(b *testing.B, workflowID string) (took []time.Duration) {
	b.Helper()
	const id = "WARM-UP"
	for i, ticks := 0, time.Tick(100*time.Millisecond); ; i++ {
		student, began := s.as(id).Key(fmt.Sprint(i)), time.Now()
		if i%2 == 0 {
			student.Delete("/api/v1/enrollments/" + id).Want(http.StatusAccepted)
		} else {
			student.Post("/api/v1/enrollments", map[string]any{"courseId": id}).Want(http.StatusAccepted)
		}
		took = append(took, time.Since(began))
		if i%5 == 0 {
			if status := s.as(admin).Get("/api/v1/admin/workflows/" + workflowID).JSON()["status"]; status != "RUNNING" {
				require.Equal(b, "COMPLETED", status)
				return took
			}
		}
		<-ticks
	}
}
