package faults

import (
	"fmt"
	"net/http"

	"registrar/tests/faults/checker"
)

// About half of the students want each course at any time, so most of these are scarce. Two or three reach
// the limit, and those of one day clash.
var courses = []struct {
	capacity, credits int
	day               string
}{{2, 2, "MON"}, {4, 2, "TUE"}, {6, 3, "WED"}, {9, 3, "THU"}, {12, 3, "WED"}, {24, 4, "TUE"}}

const (
	creditLimit = 7
	// latecomers is enough students to take one seat each, fill every course, and have one left over for each.
	latecomers = 80
)

// ruleRefusals are the codes that every round has to meet.
var ruleRefusals = []string{"ON_HOLD", "CREDIT_LIMIT", "TIME_CONFLICT", "SEATS_RESERVED", "STATUS_CHANGED"}

func (r *round) term() string         { return r.prefix + "T" }
func (r *round) course(n int) string  { return fmt.Sprintf("%sC%d", r.prefix, n) }
func (r *round) student(n int) string { return fmt.Sprintf("%sS%d", r.prefix, n) }

func (r *round) setUp() {
	term := checker.Term{ID: r.term(), CreditLimit: creditLimit, Credits: map[string]int{}}
	catalog, users := "courseId,courseName,totalCapacity,termId,credits,meetings\n", "userId,username,email\n"
	for n, c := range courses {
		catalog += fmt.Sprintf("%s,Generated course,%d,%s,%d,%s 09:00-10:00\n", r.course(n), c.capacity, term.ID, c.credits, c.day)
		term.Credits[r.course(n)] = c.credits
		for m, other := range courses[:n] {
			if other.day == c.day {
				term.Clashes = append(term.Clashes, [2]string{r.course(m), r.course(n)})
			}
		}
	}
	for n := range students + latecomers {
		users += fmt.Sprintf("%[1]s,Generated student,%[1]s@example.edu\n", r.student(n))
	}
	r.asAdmin(http.MethodPut, "/admin/terms/"+term.ID, map[string]any{"maxCredits": creditLimit})
	r.asAdmin(http.MethodPost, "/admin/import/courses", catalog)
	r.asAdmin(http.MethodPost, "/admin/import/users", users)
	r.history.Term = term
	r.history.Poisoned, r.history.Removed = []string{r.student(poisonedStudent)}, []string{r.student(removedStudent)}
	r.exec("INSERT INTO watch.poisoned VALUES ($1)", r.student(poisonedStudent))
}
