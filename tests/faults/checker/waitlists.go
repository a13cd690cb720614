package checker

import "slices"

type waiter struct {
	student string
	// doubtful means that a change has been lost since they joined, which may have taken them off the list.
	doubtful bool
}

// checkWaitlists plays the journal in the order of its stamps. No rule bars any student here, so a seat
// must always go to the head of the list.
//
// Stamps have no gaps within an epoch, so a gap is a change that the ledger made and that never reached
// Postgres, such as a promotion or a departure that got no 202. Until the next epoch, the ledger rightly
// goes by it.
func (v *verdict) checkWaitlists(h *History) {
	lists := map[string][]waiter{}
	doubt := func(doubtful bool) {
		for _, list := range lists {
			for i := range list {
				list[i].doubtful = doubtful
			}
		}
	}
	var last Change
	gaps := false
	for _, c := range slices.SortedFunc(slices.Values(h.Journal), func(a, b Change) int { return a.compare(b.Stamp) }) {
		if c.Stamp == last.Stamp {
			if c.Student != last.Student || !slices.Equal(c.Moves, last.Moves) {
				v.add(ActedTwice, "one stamp was given to %+v and %+v", last, c)
			}
			continue
		}
		if c.Epoch != last.Epoch {
			gaps, last.Seq = false, 0
			doubt(false)
		}
		if c.Seq != last.Seq+1 {
			gaps = true
			doubt(true)
		}
		last = c
		// A removed student is passed over, and a purge can put a poisoned one back on a list.
		if slices.Contains(h.Removed, c.Student) || slices.Contains(h.Poisoned, c.Student) {
			continue
		}

		own := func(w waiter) bool { return w.student == c.Student }
		for _, m := range c.Moves {
			ahead := lists[m.Course]
			if place := slices.IndexFunc(ahead, own); place >= 0 {
				ahead = ahead[:place]
			} else if c.Promotion && gaps {
				ahead = nil // It is their joining that was lost.
			}
			if first := slices.IndexFunc(ahead, func(w waiter) bool { return !w.doubtful }); m.Status == Confirmed && first >= 0 {
				v.add(Overtaken, "%s was ahead of %+v", ahead[first].student, c)
			}
			lists[m.Course] = slices.DeleteFunc(lists[m.Course], own)
			if m.Status == Waitlisted {
				lists[m.Course] = append(lists[m.Course], waiter{student: c.Student})
			}
		}
	}
}
