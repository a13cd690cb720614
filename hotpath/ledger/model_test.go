package ledger_test

import (
	"cmp"
	"slices"
	"time"

	"registrar/internal/enrollment"
)

// model is the rules as docs/rules.md states them, in the plainest way: no cursors, no budgets, and
// calendars walked day by day.
type model struct {
	courses   map[string]enrollment.Course
	term      enrollment.Term
	standings map[string]enrollment.Standing
	removed   map[string]bool

	confirmed map[enrollment.Pair]bool
	holders   map[enrollment.Pair]bool
	waitlists map[string][]waiter
	pending   map[enrollment.Pair]*enrollment.Change
}

type waiter struct {
	user, replaces string
}

func passed(t *time.Time) bool { return t != nil && t.Before(time.Now()) }

func (m *model) rules(user string, c enrollment.Course) (enrollment.Term, enrollment.Standing) {
	if c.TermID != m.term.ID {
		return enrollment.Term{}, enrollment.Standing{}
	}
	return m.term, m.standings[user]
}

func (m *model) held(courseID string) (n int) {
	for pair := range m.holders {
		if pair.CourseID == courseID {
			n++
		}
	}
	return n
}

func (m *model) position(p enrollment.Pair) int {
	return 1 + slices.IndexFunc(m.waitlists[p.CourseID], func(w waiter) bool { return w.user == p.UserID })
}

func meetsOn(m enrollment.Meeting, day time.Time) bool {
	date := day.Format(time.DateOnly)
	return slices.Contains(m.Days, enrollment.Weekdays[(day.Weekday()+6)%7]) && m.From <= date && date <= cmp.Or(m.Until, "9999")
}

func clash(a, b enrollment.Course) bool {
	for day := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC); day.Month() < time.March; day = day.AddDate(0, 0, 1) {
		for _, x := range a.Meetings {
			for _, y := range b.Meetings {
				if x.Start < y.End && y.Start < x.End && meetsOn(x, day) && meetsOn(y, day) {
					return true
				}
			}
		}
	}
	return false
}

func (m *model) misfit(user string, c enrollment.Course, replaces string) enrollment.Code {
	credits, code := c.Credits, enrollment.Code("")
	for id, other := range m.courses {
		if m.confirmed[pair(id, user)] && id != replaces && other.Active && c.TermID != "" && other.TermID == c.TermID {
			credits += other.Credits
			if clash(c, other) {
				code = enrollment.TimeConflict
			}
		}
	}
	term, standing := m.rules(user, c)
	if limit := cmp.Or(standing.MaxCredits, term.MaxCredits); limit != nil && c.Credits > 0 && credits > *limit {
		return enrollment.CreditLimit
	}
	return code
}

func (m *model) tooLateToDrop(courseID string) bool {
	term, _ := m.rules("", m.courses[courseID])
	return m.courses[courseID].Active && passed(term.DropDeadline)
}

const busy enrollment.Code = "BUSY"

// add returns the status that a request should get, or its refusal.
func (m *model) add(p enrollment.Pair, replaces string, willWait, staff bool) (enrollment.Status, enrollment.Code) {
	c := m.courses[p.CourseID]
	term, standing := m.rules(p.UserID, c)
	opens := cmp.Or(standing.OpensAt, term.OpensAt)
	switch {
	case !c.Active:
		return "", enrollment.CourseNotFound
	case m.confirmed[p]:
		return "", enrollment.AlreadyEnrolled
	case staff:
	case passed(term.ClosesAt):
		return "", enrollment.RegistrationClosed
	case opens != nil && !passed(opens):
		return "", enrollment.NotOpenYet
	case standing.Hold != "":
		return "", enrollment.OnHold
	case replaces != "" && !m.confirmed[pair(replaces, p.UserID)]:
		return "", enrollment.NotEnrolled
	case replaces != "" && m.tooLateToDrop(replaces):
		return "", enrollment.DropDeadlinePassed
	case m.holders[p] && len(m.waitlists[c.ID]) > 0:
		return "", busy
	}
	if m.holders[p] || m.held(c.ID) < c.Capacity {
		if code := m.misfit(p.UserID, c, replaces); code != "" && !staff {
			return "", code
		}
		return enrollment.Confirmed, ""
	}
	switch {
	case m.position(p) > 0 && !staff:
		return "", enrollment.AlreadyWaitlisted
	case !willWait:
		return "", enrollment.CourseFull
	case c.WaitlistCapacity != nil && len(m.waitlists[c.ID]) >= *c.WaitlistCapacity:
		return "", enrollment.WaitlistFull
	}
	return enrollment.Waitlisted, ""
}

func (m *model) drop(p enrollment.Pair, staff bool) (enrollment.Status, enrollment.Code) {
	switch {
	case m.confirmed[p] && !staff && m.tooLateToDrop(p.CourseID):
		return "", enrollment.DropDeadlinePassed
	case m.confirmed[p] || m.position(p) > 0 || m.pending[p] != nil:
		return enrollment.Cancelled, ""
	case !m.courses[p.CourseID].Active:
		return "", enrollment.CourseNotFound
	}
	return "", enrollment.NotEnrolled
}

// due returns the student who is owed a free seat of the course, and what they give up for it.
func (m *model) due(courseID string) (waiter, bool) {
	c := m.courses[courseID]
	for _, w := range m.waitlists[courseID] {
		term, standing := m.rules(w.user, c)
		if !m.confirmed[pair(w.replaces, w.user)] {
			w.replaces = ""
		}
		if c.Active && m.held(courseID) < c.Capacity && !passed(term.ClosesAt) && !m.removed[w.user] && standing.Hold == "" &&
			!m.tooLateToDrop(w.replaces) && m.misfit(w.user, c, w.replaces) == "" {
			return w, true
		}
	}
	return waiter{}, false
}

func (m *model) apply(c *enrollment.Change) {
	for _, move := range c.Moves() {
		m.pending[move.Pair] = c
		m.confirmed[move.Pair] = move.Status == enrollment.Confirmed
		m.waitlists[move.CourseID] = slices.DeleteFunc(m.waitlists[move.CourseID], func(w waiter) bool { return w.user == c.UserID })
		if move.Status == enrollment.Confirmed {
			m.holders[move.Pair] = true
		}
		if move.Status == enrollment.Waitlisted {
			m.waitlists[move.CourseID] = append(m.waitlists[move.CourseID], waiter{c.UserID, c.Replaces})
		}
	}
}

// commit frees a seat late: only once Postgres has the pair's newest change.
func (m *model) commit(c *enrollment.Change) {
	for _, move := range c.Moves() {
		if m.pending[move.Pair] == c {
			delete(m.pending, move.Pair)
			if move.Status != enrollment.Confirmed {
				delete(m.holders, move.Pair)
			}
		}
	}
}
