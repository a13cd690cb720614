package search

import (
	"slices"

	"registrar/internal/postgres"
)

// filter narrows the entries. An empty field lets everything through.
type filter struct {
	typed        string
	kind, detail string
	openOnly     bool
	withRemoved  bool
	page         postgres.Page
}

func (f *filter) lets(e *entry) bool {
	return (e.active || f.withRemoved) && (!e.full || !f.openOnly) && (f.kind == "" || f.kind == e.kind) && (f.detail == "" || f.detail == e.detail)
}

// found has the ids on a page of the matches, best first, and how many there are in all.
type found struct {
	ids   []string
	total int64
}

// A search that matches many is slow, and is also the kind that everyone makes: a first letter, or a common word.
const broad, mostRemembered = 500, 2000

func (x *index) find(f filter) found {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	result, remembered := x.remembered.Get(f)
	if !remembered {
		if result = x.scan(&f); result.total >= broad {
			x.remembered.Add(f, result)
		}
	}
	return result
}

func (x *index) scan(f *filter) (result found) {
	q, skip := parse(f.typed), f.page.Number*f.page.Size
	var ranked [noMatch][]int32
	for i := range x.pairs {
		e := &x.entries[i]
		if !x.pairs[i].has(&q.pairs) || !f.lets(e) {
			continue
		}
		if r := q.rank(e); r != noMatch {
			if result.total++; len(ranked[r]) < skip+f.page.Size {
				ranked[r] = append(ranked[r], int32(i))
			}
		}
	}
	best := slices.Concat(ranked[:]...)
	for _, i := range best[min(skip, len(best)):min(skip+f.page.Size, len(best))] {
		result.ids = append(result.ids, x.entries[i].id)
	}
	return result
}
