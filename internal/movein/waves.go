package movein

import "registrar/hotpath/ledger"

// waves deals items into groups that are admitted one after the other. A wave is one batch of admission's, so a
// student's own request is never behind more than that.
type waves struct {
	all [][]Item
	// open is the first wave that may take an item, and after has the first that may take one of a student or a list.
	open  int
	after map[turn]int
}

// turn is something whose items must keep their order. They go in different waves, since a retry could reorder one.
type turn struct{ kind, id string }

func (w *waves) add(item Item, turns ...turn) {
	if w.after == nil {
		w.after = map[turn]int{}
	}
	turns = append(turns, turn{"student", item.UserID})
	at := w.open
	for _, t := range turns {
		at = max(at, w.after[t])
	}
	for w.full(at) {
		at++
	}
	if at == len(w.all) {
		w.all = append(w.all, nil)
	}
	w.all[at] = append(w.all[at], item)
	for _, t := range turns {
		w.after[t] = at + 1
	}
	for w.full(w.open) {
		w.open++
	}
}

func (w *waves) full(at int) bool { return at < len(w.all) && len(w.all[at]) == ledger.MaxBatch }

// cut puts later items after all that were added so far.
func (w *waves) cut() { w.open = len(w.all) }
