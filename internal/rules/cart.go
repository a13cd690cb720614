package rules

import (
	"cmp"
	"slices"

	"registrar/internal/enrollment"
)

// Checkout asks for as many of some wishes as can be had.
type Checkout struct {
	Wishes       []enrollment.Wish `json:"items"`
	AllOrNothing bool              `json:"allOrNothing,omitempty"`
	// TermID is the cart's. If it is empty, it is the term that most of the first choices are in.
	TermID string `json:"termId,omitempty"`
}

// Check returns an InvalidError for a checkout that is malformed or past a limit.
func (c *Checkout) Check() error {
	if len(c.Wishes) == 0 {
		return enrollment.Invalid("items", "must not be empty")
	}
	return cmp.Or(enrollment.CheckWishes(c.Wishes), enrollment.CheckLine("termId", c.TermID, len(c.TermID)))
}

var (
	errNothingEnrolled = nothingEnrolled.refuse("Nothing was enrolled; each item says why")
	errNotAll          = nothingEnrolled.refuse("Another item was refused, and the request was for all or nothing")
)

// cart is a judge's way through a student's wishes. A checkout takes all of its turns at once, and a draw one a round.
type cart struct {
	*judge
	wishes   []enrollment.Wish
	outcomes []enrollment.Outcome
	// undecided is set if a choice's answer depends on something that is about to happen.
	undecided *enrollment.Refusal
	// every is set for a check. It has all the reasons against each choice of each wish.
	every [][][]enrollment.Reason
}

func (j *judge) cartOf(c *Checkout) *cart {
	if j.termID = c.TermID; j.termID == "" {
		j.termID = j.commonTerm(c.Wishes)
	}
	return &cart{judge: j, wishes: c.Wishes, outcomes: make([]enrollment.Outcome, len(c.Wishes))}
}

func (j *judge) commonTerm(wishes []enrollment.Wish) (common string) {
	termOf := func(w enrollment.Wish) string {
		if course := j.active(w.CourseID); course != nil {
			return course.TermID
		}
		return ""
	}
	most, counts := 0, map[string]int{}
	for _, w := range wishes {
		counts[termOf(w)]++
	}
	for _, w := range wishes {
		if termID := termOf(w); termID != "" && counts[termID] > most {
			common, most = termID, counts[termID]
		}
	}
	return common
}

func (j *judge) checkOut(request *Checkout) Plan {
	c := j.cartOf(request)
	j.plan.Moves, j.plan.After = make([]enrollment.Move, 0, len(c.wishes)), make([]Pair, 0, len(c.wishes))
	c.takeAll()
	refused := func(o enrollment.Outcome) bool { return o.Status == "" }
	switch {
	case c.undecided != nil:
		j.plan.Refusal = c.undecided
		return j.finish()
	case request.AllOrNothing && slices.ContainsFunc(c.outcomes, refused):
		for i, o := range c.outcomes {
			if !refused(o) {
				c.outcomes[i] = enrollment.Outcome{Reasons: []enrollment.Reason{errNotAll.Reason()}}
			}
		}
		j.plan.Refusal = errNothingEnrolled
	case len(j.plan.Moves) == 0:
		j.plan.Refusal = errNothingEnrolled
	}
	plan := j.finish()
	if plan.Refusal == nil || plan.Refusal == errNothingEnrolled {
		plan.Outcomes = c.outcomes
	}
	return plan
}

func (c *cart) takeAll() {
	for taking := true; taking; {
		taking = c.turn()
	}
	c.joinWaitlists()
}

// turn gives the student their highest remaining wish that can be had, and reports whether there was one.
func (c *cart) turn() bool {
	for i := range c.wishes {
		if c.remains(i) && c.take(i) {
			return true
		}
	}
	return false
}

// remains is true of a wish that was not tried, or that lacked a prerequisite which another may have brought since.
func (c *cart) remains(i int) bool {
	o := &c.outcomes[i]
	for n, reason := range o.Reasons {
		if reason.Code == enrollment.PrerequisiteMissing && o.Status == "" && c.hasConcurrent(c.wishes[i].Nth(n)) {
			return true
		}
	}
	return o.Status == "" && len(o.Reasons) == 0 && !c.wishes[i].MustWait
}

func (c *cart) item(i, n int) Item {
	choice := c.wishes[i].Nth(n)
	return Item{CourseID: choice.CourseID, With: choice.With, Credits: choice.Credits, Replaces: c.wishes[i].Replaces}
}

func (c *cart) take(i int) bool {
	c.noteEveryReason(i)
	o := &c.outcomes[i]
	o.Reasons = nil
	for n := range c.wishes[i].Choices() {
		refusal := c.alreadyHad(i)
		if refusal == nil {
			refusal = c.try(c.item(i, n))
		}
		if refusal != nil && refusal.Code == enrollment.PrerequisiteMissing {
			refusal = c.tryTogether(pick{i, n}, refusal)
		}
		if refusal == nil {
			o.Status, o.Choice = enrollment.Confirmed, n
			return true
		}
		if o.Reasons = append(o.Reasons, refusal.Reason()); c.alreadyHad(i) != nil {
			break
		}
	}
	return false
}

// alreadyHad keeps a cart that is sent again from adding an alternate beside the choice that it gave before.
func (c *cart) alreadyHad(i int) *enrollment.Refusal {
	w := &c.wishes[i]
	for n := range w.Choices() {
		if pair, _ := find(c.student.Pairs, w.Nth(n).CourseID); pair.Status == enrollment.Confirmed {
			return alreadyEnrolled.refuse("User is already enrolled in %s", c.labelOf(pair.CourseID))
		}
	}
	return nil
}

// mark is how far a plan had come.
type mark struct{ moves, free int }

func (c *cart) mark() mark { return mark{len(c.plan.Moves), len(c.plan.Free)} }

// back keeps the bounds, since the answer still relies on them.
func (c *cart) back(to mark) {
	c.plan.Moves, c.plan.After, c.plan.Free, c.plan.Refusal = c.plan.Moves[:to.moves], c.plan.After[:to.moves], c.plan.Free[:to.free], nil
}

// try adds an item to the plan, or leaves the plan as it was.
func (c *cart) try(item Item) *enrollment.Refusal {
	before := c.mark()
	c.consider(item)
	c.add()
	refusal := c.plan.Refusal
	if refusal != nil {
		if c.back(before); refusal.Code == enrollment.Unavailable {
			c.undecided = refusal
		}
	}
	return refusal
}

// joinWaitlists comes last, so that a wait never stands in the way of a seat.
func (c *cart) joinWaitlists() {
	for i := range c.wishes {
		w, o := &c.wishes[i], &c.outcomes[i]
		if !w.MustWait && (!w.Waitlist || o.Status != "" || !o.Reasons[0].Code.NoSeat()) {
			continue
		}
		item := c.item(i, 0)
		item.Waitlist, c.mustWait = true, w.MustWait
		if refusal := c.try(item); refusal != nil {
			o.Reasons = append([]enrollment.Reason{refusal.Reason()}, o.Reasons[min(1, len(o.Reasons)):]...)
		} else {
			o.Status = c.pair(w.CourseID).Status
		}
	}
}

func inCartTerm(j *judge) *enrollment.Refusal {
	// A draw can't keep others from the seats of a course with no term.
	if j.termID == "" || j.course.TermID == j.termID || (j.course.TermID == "" && !j.waives(enrollment.WaiveDraw)) {
		return nil
	}
	return courseNotFound.refuse("Course %s was not found in term %s, which the cart is for", j.id, j.termID)
}
