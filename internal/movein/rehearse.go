package movein

import (
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// rehearsal has the rules judge a file's rows in order, on a copy of the campus.
type rehearsal struct {
	*campus
	*Plan
	waivers      []enrollment.Waiver
	seats, waits wishList
	// amends are the changes of credits, which follow the seats.
	amends   []Item
	over     map[string]*Overflow
	warnings enrollment.Warnings
}

func (r *rehearsal) file(w *wish, status enrollment.Status) {
	switch held := r.pair(w.userID, w.CourseID); {
	case status == enrollment.Confirmed && held.Status == enrollment.Confirmed:
		if w.Credits == nil || *w.Credits == w.course.CreditsFor(held.Credits) {
			r.known.Counts.Unchanged++
		} else {
			r.amends = append(r.amends, Item{UserID: w.userID, Rows: []Row{w.Row}, Amend: true})
		}
		return
	case w.Credits != nil && *w.Credits == w.course.Credits && held.Credits == 0:
		w.Credits = nil
	}
	if status == enrollment.Confirmed {
		r.seats.add(w)
	} else {
		r.waits.add(w)
	}
}

func (r *rehearsal) decide(item Item) rules.Plan {
	request := item.Request(r.waivers)
	return r.Decide(r.students[item.UserID], &request)
}

// expect notes an item's outcome, and reports whether it is accepted.
func (r *rehearsal) expect(item Item, plan rules.Plan) bool {
	if plan.Refusal != nil {
		item.Refused(&r.Expected, plan.Refusal)
		return false
	}
	item.Accepted(&r.Expected, plan.Moves[0].Status)
	r.apply(r.students[item.UserID], &plan)
	return true
}

// rest leaves out the rows that are there, whether from before or by an earlier row.
func (r *rehearsal) rest(item Item) Item {
	return item.Rest(&r.known, func(courseID string) enrollment.Status { return r.pair(item.UserID, courseID).Status })
}

// giveSeats puts first the items that fit. They all do, so their order is free, and it is still the file's last rows
// that find a course full. The others are tried too, since the campus may change.
func (r *rehearsal) giveSeats() {
	var doomed []Item
	for set := range r.seats.sets {
		item, unsaid := itemOf(set)
		if item = r.rest(item); len(item.Rows) == 0 {
			continue
		}
		plan := r.decide(item)
		if refusedWith(plan, enrollment.LinkRequired) && r.waitTogether(set) {
			continue
		}
		if refusedWith(plan, enrollment.CourseFull) {
			r.noteOverflows(item)
		}
		if !r.expect(item, plan) {
			doomed = append(doomed, item)
			continue
		}
		r.waves.add(item)
		for _, w := range unsaid {
			r.amends = append(r.amends, Item{UserID: w.userID, Rows: []Row{w.Row}, Amend: true, Counted: true})
		}
	}
	for _, item := range r.amends {
		r.expect(item, r.decide(item))
		r.waves.add(item)
	}
	r.waves.cut()
	for _, item := range doomed {
		r.waves.add(item)
	}
	r.waves.cut()
}

func refusedWith(plan rules.Plan, code enrollment.Code) bool {
	return plan.Refusal != nil && plan.Refusal.Code == code
}

// waitTogether moves seats to the waitlists, if what they lack is a course that the file has the student wait for.
func (r *rehearsal) waitTogether(set []*wish) bool {
	awaited := partner(set, r.waits.beside(set[0]), matched)
	if awaited == nil {
		return false
	}
	r.warnings.Add(set[0].Number, "%s needs %s, which the student only waits for, so they get both or wait for both.", set[0].CourseID, awaited.CourseID)
	for _, w := range set {
		r.waits.add(&wish{Row: w.Row, userID: w.userID, course: w.course})
	}
	return true
}

func (r *rehearsal) noteOverflows(item Item) {
	for _, row := range item.Rows {
		course := r.Courses[row.CourseID]
		if full, _ := r.Full(course); !full {
			continue
		}
		if r.over[course.ID] == nil {
			r.over[course.ID] = &Overflow{CourseID: course.ID, Capacity: course.Capacity}
			if r.Counters[course.Seats] < course.Capacity {
				r.over[course.ID].PoolID, r.over[course.ID].Capacity = course.PoolID, r.Pools[course.PoolID].Capacity
			}
		}
		r.over[course.ID].Over++
	}
}

func (r *rehearsal) joinLists() {
	for set := range r.waits.sets {
		item, unsaid := itemOf(set)
		item.Wait = true
		if item = r.rest(item); len(item.Rows) == 0 {
			continue
		}
		plan := r.decide(item)
		if refusedWith(plan, enrollment.SameCourse) {
			item, plan = r.asSwap(item, plan)
		}
		if r.expect(item, plan) {
			r.warnOfWait(item, plan, unsaid)
		}
		var lists []turn
		for _, row := range item.Rows {
			if course := r.Courses[row.CourseID]; course.PoolID != "" {
				lists = append(lists, turn{"pool", course.PoolID})
			} else {
				lists = append(lists, turn{"course", course.ID})
			}
		}
		r.waves.add(item, lists...)
	}
}

// asSwap finds the seat that stands in the way of a wait, which is then one for a better section.
func (r *rehearsal) asSwap(item Item, refused rules.Plan) (Item, rules.Plan) {
	for _, pair := range r.students[item.UserID].Pairs {
		held := r.Courses[pair.CourseID]
		if pair.Status != enrollment.Confirmed || !slices.ContainsFunc(item.Rows, func(row Row) bool { return alike(held, r.Courses[row.CourseID]) }) {
			continue
		}
		swap := item
		swap.Replaces = held.ID
		if plan := r.decide(swap); !refusedWith(plan, enrollment.SameCourse) {
			return swap, plan
		}
	}
	return item, refused
}

func alike(a, b *rules.Course) bool {
	return (a.PoolID != "" && a.PoolID == b.PoolID) || (a.Code != "" && a.Component == b.Component && a.Offering() == b.Offering())
}

func (r *rehearsal) warnOfWait(item Item, plan rules.Plan, unsaid []*wish) {
	first := item.Rows[0]
	if plan.Moves[0].Status == enrollment.Confirmed {
		r.warnings.Add(first.Number, "%s has a free seat, so the student gets it and does not wait.", first.CourseID)
	}
	if item.Replaces != "" {
		r.warnings.Add(first.Number, "The student has %s, and gives it up on getting %s.", item.Replaces, first.CourseID)
	}
	for _, w := range unsaid {
		r.warnings.Add(w.Number, "A wait keeps the credits of only one of its courses, so %s has its own.", w.CourseID)
	}
}
