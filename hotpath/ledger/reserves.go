package ledger

import (
	"context"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// encodeReserves starts each with the end of its counter's name, which lua/put.lua reads.
func encodeReserves(reserves []enrollment.Reserve) (text string) {
	for _, r := range reserves {
		tag := clean(r.Tag)
		text += gs + strings.Join([]string{enrollment.TagKey(tag), tag, decimal(r.Seats), millis(r.Until)}, fs)
	}
	return text
}

func decodeReserves(text string) (reserves []enrollment.Reserve) {
	for _, one := range strings.Split(text, gs)[1:] {
		f := fields(strings.ReplaceAll(one, fs, us))
		f.next()
		reserves = append(reserves, enrollment.Reserve{Tag: f.next(), Seats: int(integer(f.next())), Until: f.moment()})
	}
	return reserves
}

// NoteEndedReserves makes a fill due in each course with a reserve that has ended since a time, and returns the time
// to ask from next. A caller who is late only delays promotions: until they are made, the rules let no newcomer in.
func (l *Ledger) NoteEndedReserves(ctx context.Context, since time.Time) (time.Time, error) {
	v, err := l.read(ctx, 0, func(*view) {})
	if err != nil {
		return since, err
	}
	var ended []any
	for _, course := range v.catalog.reserving {
		if slices.ContainsFunc(course.Reserves, func(r enrollment.Reserve) bool {
			return r.Until != nil && r.Until.After(since) && !r.Until.After(v.Now)
		}) {
			ended = append(ended, course.ID)
		}
	}
	if len(ended) > 0 {
		if err := l.redis.SAdd(ctx, keyDue, ended...).Err(); err != nil {
			return since, wrap(err)
		}
	}
	return v.Now, nil
}

// release has fill look again at those whom an ended reserve kept out. It reports whether any course had one: the
// step's queues then lack students who come first.
func (f *fill) release() (released bool) {
	for _, id := range f.courseIDs {
		if ended := f.view.Unreleased(id); ended != 0 {
			counter := rules.Released.Of(id)
			f.addCounter(checkBelow, counter, f.view.Counters[counter]+1)
			f.addCounter(writeCount, counter, ended-f.view.Counters[counter])
			f.add(writeReopen, id, 0)
			f.close(heading{})
			released = true
		}
	}
	return released
}
