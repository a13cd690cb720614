package ledger_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
)

// BenchmarkAdmit reports the CPU time that Redis spends on one request, admitted and then settled.
func BenchmarkAdmit(b *testing.B) {
	const courses, students, batch = 1200, 50_000, 64
	for _, scenario := range []struct {
		name     string
		capacity int
		term     string
	}{{"spread", 1_000_000, ""}, {"rules", 1_000_000, "T"}, {"sold-out", 0, ""}} {
		b.Run(scenario.name, func(b *testing.B) {
			f := newFixture(b)
			f.rebuild(b, func(ledger.Loader) {})
			f.put(b, ledger.Terms, ledger.TermEntry(enrollment.Term{ID: "T", OpensAt: past, ClosesAt: future, MaxCredits: new(18.0)}, 1))
			var catalog, users []ledger.Entry
			for i := range courses {
				meeting := enrollment.Meeting{Days: []string{"MON", "WED"}, Start: fmt.Sprintf("1%d:00", i%5), End: fmt.Sprintf("1%d:50", i%5)}
				catalog = append(catalog, ledger.CourseEntry(enrollment.Course{
					ID: fmt.Sprint("COURSE-", i), Name: "An Introduction to Something", Capacity: scenario.capacity, Active: true,
					TermID: scenario.term, Credits: 3, Meetings: []enrollment.Meeting{meeting},
				}, 1))
			}
			for i := range students {
				users = append(users, f.student(fmt.Sprint("STUDENT-", i), true))
			}
			f.put(b, ledger.Courses, catalog...)
			f.put(b, ledger.Users, users...)

			before, rows := f.cpuMicros(b), map[enrollment.Pair]enrollment.Row{}
			for i := 0; i < b.N; {
				var requests []*ledger.Encoded
				for ; len(requests) < batch; i++ {
					student := i/(5*1000)*1000 + i%1000
					r := add(fmt.Sprint("COURSE-", (student*7+i/1000%5)%courses), fmt.Sprint("STUDENT-", student%students), strconv.Itoa(i))
					r.TakeToken = true
					requests = append(requests, r.Encode())
				}
				decisions, _, err := f.Admit(b.Context(), f.epoch, f.bucket, requests)
				require.NoError(b, err)
				for _, d := range decisions {
					if c := d.Change; c != nil {
						rows[pair(c.CourseID, c.UserID)] = enrollment.Row{Status: c.Status, Stamp: c.Stamp}
					}
				}
				if len(rows) >= 500 {
					_, err := f.Settle(b.Context(), rows)
					require.NoError(b, err)
					clear(rows)
				}
			}
			b.ReportMetric((f.cpuMicros(b)-before)/float64(b.N), "redis-µs/op")
		})
	}
}

func (f *fixture) cpuMicros(b *testing.B) (total float64) {
	b.Helper()
	info := f.raw(b).InfoMap(b.Context(), "cpu")
	for _, field := range []string{"used_cpu_sys", "used_cpu_user"} {
		seconds, err := strconv.ParseFloat(info.Item("CPU", field), 64)
		require.NoError(b, err)
		total += seconds * 1e6
	}
	return total
}
