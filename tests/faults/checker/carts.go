package checker

import (
	"maps"
	"slices"
)

// Refused is the outcome of an item that got nothing.
const Refused = "REFUSED"

// Item is one wish of a checkout. No course comes twice in one.
type Item struct {
	Course, Alternate, Replaces string
	Waitlist                    bool
}

// Told is what an answer, or a draw's entry, says of an item.
type Told struct {
	Course        string `json:"courseId"`
	Outcome, Code string
}

// given has the status that some outcomes promise in each course.
func given(told []Told) map[string]string {
	statuses := map[string]string{}
	for _, t := range told {
		if t.Outcome != Refused {
			statuses[t.Course] = t.Outcome
		}
	}
	return statuses
}

func (i Item) allows(course, status string) bool {
	if status == Confirmed {
		return course == i.Course || course == i.Alternate
	}
	return course == i.Course && (status == Refused || (status == Waitlisted && i.Waitlist))
}

// checkCarts matches each checkout's answers with its change. That the rows follow from the changes is checked with the sections'.
func (v *verdict) checkCarts(h *History) {
	changes := map[string]Change{}
	for _, c := range h.Journal {
		changes[c.KeyDigest] = c
	}
	for _, r := range h.Requests {
		if r.Items == nil {
			continue
		}
		v.checkTold(r)
		if change, acted := changes[r.digest()]; acted {
			v.checkItems(r, change)
		}
	}
}

// checkTold compares only the answers that accept, since a refusal's key may be forgotten.
func (v *verdict) checkTold(r *Request) {
	first, _ := r.acceptance()
	for _, a := range r.Attempts {
		if !a.Accepted() && !a.refused() {
			continue
		}
		fits := slices.EqualFunc(r.Items, a.Told, func(i Item, t Told) bool { return i.allows(t.Course, t.Outcome) })
		if !fits || a.Accepted() != (len(given(a.Told)) > 0) {
			v.add(Misreported, "%+v does not answer %v", a, r)
		}
		if a.Accepted() && !slices.Equal(a.Told, first.Told) {
			v.add(RetryDiffers, "%v", r)
		}
	}
}

// checkItems holds a checkout that nobody heard the answer to against what it asked for.
func (v *verdict) checkItems(r *Request, change Change) {
	first, accepted := r.acceptance()
	owed, open := given(first.Told), slices.Clone(r.Items)
	var dropped, replaced []string
	for _, m := range change.Moves {
		if m.Status == Cancelled {
			dropped = append(dropped, m.Course)
			continue
		}
		i := slices.IndexFunc(open, func(i Item) bool { return i.allows(m.Course, m.Status) })
		if i < 0 || (accepted && owed[m.Course] != m.Status) {
			v.add(ItemUngiven, "%+v, of %v", m, r)
			continue
		}
		if m.Status == Confirmed && open[i].Replaces != "" {
			replaced = append(replaced, open[i].Replaces)
		}
		delete(owed, m.Course)
		open = slices.Delete(open, i, i+1)
	}
	if slices.Sort(dropped); !slices.Equal(dropped, slices.Sorted(slices.Values(replaced))) {
		v.add(NotAsAsked, "%v was given up in place of %v, by %v", dropped, replaced, r)
	}
	if len(owed) > 0 {
		v.add(ItemLost, "%v, of %v", slices.Sorted(maps.Keys(owed)), r)
	}
}
