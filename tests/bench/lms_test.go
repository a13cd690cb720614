package bench

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/stack"
)

// largeTerm gives each student five of 10,000 courses.
const largeTerm = `
INSERT INTO terms (term_id, starts_on, ends_on) VALUES ('LARGE', '2027-01-11', '2027-05-07');
INSERT INTO courses (course_id, course_name, code, term_id, total_capacity)
SELECT 'C' || i, 'Generated course ' || i, 'GEN ' || i / 3, 'LARGE', 1000 FROM generate_series(0, 9999) i;
INSERT INTO users (user_id, username, email) SELECT 'S' || i, 'Generated Student' || i, 's' || i || '@bench.invalid' FROM generate_series(1, STUDENTS) i;
INSERT INTO enrollments (course_id, user_id) SELECT 'C' || (i * 7 + n * 2000) % 10000, 'S' || i FROM generate_series(1, STUDENTS) i, generate_series(0, 4) n`

// BenchmarkLearningSystems exports a term, and reports how far that raises the server's resident memory. No worker runs,
// so nothing else does.
func BenchmarkLearningSystems(b *testing.B) {
	for _, students := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint(5*students), func(b *testing.B) {
			s := newStack(b)
			execute(b, s.DB, strings.ReplaceAll(largeTerm, "STUDENTS", fmt.Sprint(students)))
			execute(b, s.DB, "VACUUM ANALYZE")
			p := s.Launch("gateway,enrollment,course")
			stack.Eventually(b, func(ct *assert.CollectT) {
				_, err := p.Try(b.Context(), http.MethodGet, "/healthz", nil)
				assert.NoError(ct, err)
			})
			server, err := process.NewProcess(int32(p.Pid()))
			require.NoError(b, err)
			idle, err := server.MemoryInfo()
			require.NoError(b, err)
			watched := watchUsage(b, p.Pid())
			for _, format := range []string{"canvas", "oneroster"} {
				began := time.Now()
				zip := p.As(admin).Get("/api/v1/admin/export/" + format + "?termId=LARGE").Want(http.StatusOK).Body
				b.ReportMetric(time.Since(began).Seconds(), format+"-s")
				b.ReportMetric(float64(len(zip))/1e6, format+"-zip-MB")
			}
			watched.stop()
			b.ReportMetric(slices.Max(<-watched.samples)-float64(idle.RSS)/1e6, "growth-MB")
			b.ReportMetric(0, "ns/op")
		})
	}
}
