package checker

import "slices"

// checkDesk holds each change in the desk's courses against the request that it came from. That the rows follow from the
// changes, credits and all, is checked with the sections'.
func (v *verdict) checkDesk(h *History) {
	changes := map[string]Change{}
	for _, c := range h.Journal {
		changes[c.KeyDigest] = c
	}
	for _, r := range h.Requests {
		c, acted := changes[r.digest()]
		if !acted || !slices.Contains(h.Desk, r.Course) {
			continue
		}
		first, status := c.Moves[0], Confirmed
		if r.Drop {
			status = Cancelled
		}
		left := slices.ContainsFunc(c.Moves, func(m Move) bool { return m.Course == r.Replaces && m.Status == Cancelled })
		if first.Course != r.Course || first.Status != status || (!r.Drop && first.Credits != r.Credits) || left != (r.Replaces != "") || c.Actor != r.actor() {
			v.add(NotAsAsked, "%+v came of %v", c, r)
		}
		// An earlier request may have asked for it: a seat keeps its mark through a change of credits, or a drop that is taken back.
		allowed := func(o *Request) bool {
			return o.Student == r.Student && o.Course == r.Course && o.OverCapacity && o.Staff == first.OverCapacityBy && o.began() <= r.began()
		}
		if first.OverCapacityBy != "" && !slices.ContainsFunc(h.Requests, allowed) {
			v.add(WrongMark, "%+v came of %v", c, r)
		}
	}
}
