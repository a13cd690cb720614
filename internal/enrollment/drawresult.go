package enrollment

import (
	"cmp"
	"maps"
	"slices"
)

// DrawTotals sums up a draw.
type DrawTotals struct {
	Students int `json:"students"`
	// Seated and Waitlisted count places in courses, so a lecture with its lab is two.
	Seated     int `json:"seated"`
	Waitlisted int `json:"waitlisted"`
	// TopChoice counts the students who got the first choice of their first item, and AllFirstChoices of every item.
	TopChoice       int `json:"topChoice"`
	AllFirstChoices int `json:"allFirstChoices"`
	NoSeat          int `json:"noSeat"`
	Misfits         int `json:"misfits"`
}

// DrawnCourse is a course's part in a draw. Each figure but Free counts distinct students.
type DrawnCourse struct {
	CourseID string `json:"courseId"`
	// Free is the seats that the course and its pool had before the draw.
	Free int `json:"free"`
	// Wanted counts first choices, and the alternates that the draw came to.
	Wanted     int `json:"wanted"`
	Seated     int `json:"seated"`
	Waitlisted int `json:"waitlisted"`
	// Short counts those who were refused for want of a seat, whether or not they then got an alternate or waited.
	Short int `json:"short"`
}

// Tally adds up a draw's entries.
type Tally struct {
	DrawTotals
	courses map[string]*DrawnCourse
}

// NewTally starts with the free seats of the term's courses. It counts no other course.
func NewTally(free map[string]int) *Tally {
	t := &Tally{courses: make(map[string]*DrawnCourse, len(free))}
	for id, seats := range free {
		t.courses[id] = &DrawnCourse{CourseID: id, Free: seats}
	}
	return t
}

// Add counts one student.
func (t *Tally) Add(e *Entry) {
	// own has 1 in each figure that counts the student.
	own, firsts, seated := map[string]DrawnCourse{}, 0, t.Seated
	for i, o := range e.Outcomes {
		for n := range max(o.Choice+1, len(o.Reasons)) {
			choice := e.Wishes[i].Nth(n)
			for _, id := range append([]string{choice.CourseID}, choice.With...) {
				own[id] = own[id].with(o, n, id == choice.CourseID)
			}
		}
		if o.Status == Confirmed && o.Choice == 0 {
			firsts, t.TopChoice = firsts+1, t.TopChoice+oneIf(i == 0)
		}
	}
	for id, one := range own {
		if c := t.courses[id]; c != nil {
			c.Wanted, c.Seated, c.Waitlisted, c.Short = c.Wanted+1, c.Seated+one.Seated, c.Waitlisted+one.Waitlisted, c.Short+one.Short*(1-one.Seated)
			t.Seated, t.Waitlisted = t.Seated+one.Seated, t.Waitlisted+one.Waitlisted
		}
	}
	t.Students++
	t.AllFirstChoices += oneIf(firsts == len(e.Wishes))
	t.NoSeat += oneIf(t.Seated == seated)
	t.Misfits += oneIf(e.Misfit)
}

// with notes the nth choice of a wish. A refusal does not say which course of a linked set was full, so it counts
// for the one that the choice names.
func (c DrawnCourse) with(o Outcome, n int, named bool) DrawnCourse {
	c.Seated |= oneIf(n == o.Choice && o.Status == Confirmed)
	c.Waitlisted |= oneIf(n == o.Choice && o.Status == Waitlisted)
	c.Short |= oneIf(named && n < len(o.Reasons) && o.Reasons[n].Code.NoSeat())
	return c
}

func oneIf(counts bool) int {
	if counts {
		return 1
	}
	return 0
}

// Courses lists those that anyone wanted, the shortest of seats first.
func (t *Tally) Courses() []DrawnCourse {
	courses := []DrawnCourse{}
	for c := range maps.Values(t.courses) {
		if c.Wanted > 0 {
			courses = append(courses, *c)
		}
	}
	slices.SortFunc(courses, func(a, b DrawnCourse) int {
		return cmp.Or(b.Short-a.Short, b.Wanted-a.Wanted, cmp.Compare(a.CourseID, b.CourseID))
	})
	return courses
}
