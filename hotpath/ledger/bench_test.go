package ledger_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
)

// BenchmarkAdmit reports the CPU time that Redis spends on one request: read, committed and then settled.
func BenchmarkAdmit(b *testing.B) {
	const courses, students, batch = 1200, 50_000, 64
	for _, scenario := range []struct {
		name     string
		capacity int
		term     string
		past     int
	}{{"spread", 1_000_000, "", 0}, {"rules", 1_000_000, "T", 0}, {"rules-past", 1_000_000, "T", 30}, {"sold-out", 0, "", 0}} {
		b.Run(scenario.name, func(b *testing.B) {
			courseID := func(n int) string { return fmt.Sprint("COURSE-", n) }
			var catalog, users []ledger.Entry
			var history []enrollment.PairRow
			f := newFixture(b)
			for i := range courses + scenario.past {
				meeting := enrollment.Meeting{Days: []string{"MON", "WED"}, Start: fmt.Sprintf("1%d:00", i%5), End: fmt.Sprintf("1%d:50", i%5)}
				course := enrollment.Course{
					ID: courseID(i), Name: "An Introduction to Something", Capacity: scenario.capacity, Active: true,
					TermID: scenario.term, Credits: 3, Meetings: []enrollment.Meeting{meeting},
				}
				if i >= courses {
					course.TermID = fmt.Sprint("PAST-", i/5)
				}
				catalog = append(catalog, ledger.CourseEntry(course, 1))
			}
			for i := range students {
				users = append(users, f.student(fmt.Sprint("STUDENT-", i), true))
				for n := range scenario.past {
					history = append(history, enrollment.PairRow{Pair: pair(courseID(courses+n), users[i].ID), Row: enrollment.Row{Status: enrollment.Confirmed}})
				}
			}
			f.rebuild(b, func(w ledger.Loader) {
				require.NoError(b, w.Entries(b.Context(), ledger.Courses, catalog))
				require.NoError(b, w.Entries(b.Context(), ledger.Users, users))
				require.NoError(b, w.Rows(b.Context(), history))
			})
			f.setTerm(b, enrollment.Term{OpensAt: past, ClosesAt: future, MaxCredits: new(18.0)})

			var done []enrollment.Stamp
			before := f.cpuMicros(b)
			b.ResetTimer()
			for i := 0; i < b.N; {
				var requests []*ledger.Request
				for ; len(requests) < batch; i++ {
					student := i/(5*1000)*1000 + i%1000
					r := add(courseID((student*7+i/1000%5)%courses), users[student%students].ID, strconv.Itoa(i))
					r.Bucket = ledger.Bucket{PerSecond: 5, Burst: 10}
					requests = append(requests, r)
				}
				for _, d := range f.decide(b, requests...)() {
					if d.Change != nil {
						done = append(done, d.Stamp)
					}
				}
				if len(done) >= 500 {
					_, _, err := f.Settle(b.Context(), nil, done)
					require.NoError(b, err)
					done = nil
				}
			}
			b.ReportMetric((f.cpuMicros(b)-before)/float64(b.N), "redis-µs/op")
		})
	}
}

func (f *fixture) cpuMicros(b *testing.B) (total float64) {
	b.Helper()
	info := f.raw.InfoMap(b.Context(), "cpu")
	for _, field := range []string{"used_cpu_sys", "used_cpu_user"} {
		seconds, err := strconv.ParseFloat(info.Item("CPU", field), 64)
		require.NoError(b, err)
		total += seconds * 1e6
	}
	return total
}
