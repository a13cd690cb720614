package checker

import (
	"slices"
	"time"
)

// span is a stretch of the run.
type span struct{ from, until time.Duration }

// decision is a change, with the span in which the ledger made it.
type decision struct {
	Change
	span
	// ifStatus is its request's condition.
	ifStatus string
}

// decisions returns each change of the journal once, in the order of the stamps.
//
// It trusts no time that the product wrote. A change was made after its request was sent and before it was
// accepted, and stamps rise with time, so each request bounds its neighbours too, promotions included.
func (v *verdict) decisions(h *History) (decisions []decision) {
	requests := map[string]*Request{}
	for _, r := range h.Requests {
		requests[r.digest()] = r
	}
	var last decision
	for _, c := range slices.SortedFunc(slices.Values(h.Journal), func(a, b Change) int { return a.compare(b.Stamp) }) {
		if c.Stamp == last.Stamp {
			if c.Student != last.Student || !slices.Equal(c.Moves, last.Moves) {
				v.add(ActedTwice, "one stamp was given to %+v and %+v", last.Change, c)
			}
			continue
		}
		last = decision{Change: c, span: span{last.from, endOfRun}}
		if r := requests[c.KeyDigest]; r != nil {
			last.from, last.ifStatus = max(last.from, r.began()), r.IfStatus
			if first, accepted := r.acceptance(); accepted {
				last.until = first.Ended
			}
		}
		decisions = append(decisions, last)
	}
	for i := len(decisions) - 2; i >= 0; i-- {
		decisions[i].until = min(decisions[i].until, decisions[i+1].until)
	}
	return decisions
}
