package catalog

import (
	"slices"
	"strings"
	"unicode"

	"registrar/internal/event"
)

// Sample is one row that a dry run would change.
type Sample struct {
	Row     int           `json:"row"`
	ID      string        `json:"id"`
	Action  string        `json:"action" enum:"CREATE,UPDATE,REMOVE,RESTORE"`
	Changes []FieldChange `json:"changes"`
}

// FieldChange gives a field's values as a file would have them. An empty one is no value.
type FieldChange struct {
	Field string `json:"field"`
	Old   string `json:"old"`
	New   string `json:"new"`
}

// The kinds of sample, with what is most costly to overlook first.
const (
	removes = iota
	clears
	// A wrong encoding shows only outside ASCII.
	hasAccents
	updates
	creates
	sampleKinds

	samplesOfAKind = 5
)

// sample picks the first few revisions of each kind, and counts all that clear a value.
func (e editor[T]) sample(revisions []revision[T]) (samples []Sample, cleared int) {
	var picked [sampleKinds][]Sample
	for _, r := range revisions {
		s := e.sampleOf(r)
		kind := s.kind()
		if s.clearsAValue() {
			cleared++
		}
		if len(picked[kind]) < samplesOfAKind {
			picked[kind] = append(picked[kind], s)
		}
	}
	return slices.Concat(picked[:]...), cleared
}

func (e editor[T]) sampleOf(r revision[T]) Sample {
	kind, id := e.describe(r)
	s := Sample{Row: r.row, ID: id, Action: "UPDATE", Changes: []FieldChange{}}
	switch {
	case r.before == nil:
		s.Action = "CREATE"
	case isRemoval(kind):
		s.Action = "REMOVE"
	case kind == event.CourseRestored || kind == event.UserRestored:
		s.Action = "RESTORE"
	}
	old, values := make([]string, len(e.fields)), e.cells(r.after)
	if r.before != nil {
		old = e.cells(*r.before)
	}
	for i := 1; i < len(e.fields); i++ { // The first is the id.
		if old[i] != values[i] {
			s.Changes = append(s.Changes, FieldChange{e.fields[i], old[i], values[i]})
		}
	}
	return s
}

func (s Sample) kind() int {
	switch {
	case s.Action == "REMOVE":
		return removes
	case s.clearsAValue():
		return clears
	case slices.ContainsFunc(s.Changes, func(c FieldChange) bool {
		return strings.ContainsFunc(c.New, func(r rune) bool { return r > unicode.MaxASCII })
	}):
		return hasAccents
	case s.Action == "CREATE":
		return creates
	}
	return updates
}

func (s Sample) clearsAValue() bool {
	return slices.ContainsFunc(s.Changes, func(c FieldChange) bool { return c.New == "" })
}

func isRemoval(kind event.Kind) bool { return kind == event.CourseRemoved || kind == event.UserRemoved }
