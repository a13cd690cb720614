package catalog

import (
	"crypto/sha256"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

// rename fills in the id that each of a term's courses, or pools, has in another term. The same ids always give the same.
func rename(ids map[string]string, from, to string) {
	for oldID := range ids {
		number, prefixed := strings.CutPrefix(oldID, from+":")
		_, twin := ids[from+":"+oldID]
		id := to + ":" + number
		if (twin && !prefixed) || enrollment.CheckID("id", id) != nil {
			id = withDigest(id, oldID)
		}
		ids[oldID] = id
	}
}

// withDigest makes an id that is too long or taken fit, and differ from any other.
func withDigest(id, oldID string) string {
	digest := sha256.Sum256([]byte(id + "\x1f" + oldID))
	return fmt.Sprintf("%.39s-%x", id, digest[:5])
}

// redate takes meetings from one term to another. Without both first days it can only clear their dates.
func redate(meetings []enrollment.Meeting, from, to enrollment.Term) (moved []enrollment.Meeting, cleared bool) {
	for _, m := range meetings {
		if from.StartsOn != "" && to.StartsOn != "" {
			m = shift(m, from, to)
		} else if m.From != "" || m.Until != "" {
			m.From, m.Until, cleared = "", "", true
		}
		if !slices.ContainsFunc(moved, func(other enrollment.Meeting) bool { return reflect.DeepEqual(m, other) }) {
			moved = append(moved, m)
		}
	}
	return moved, cleared
}

// redateReserves does the same for the ends of reserves, which keep their weekday and their local time.
func redateReserves(reserves []enrollment.Reserve, from, to enrollment.Term) (moved []enrollment.Reserve, cleared bool) {
	for _, r := range reserves {
		if r.Until != nil && from.StartsOn != "" && to.StartsOn != "" {
			r.Until = enrollment.Moment(new(r.Until.In(to.Zone()).AddDate(0, 0, week*weeksBetween(from, to))))
		} else if r.Until != nil {
			r.Until, cleared = nil, true
		}
		moved = append(moved, r)
	}
	return moved, cleared
}

const week = 7

func weeksBetween(from, to enrollment.Term) int {
	return int(math.Round(float64(dayOf(to.StartsOn).Unix()-dayOf(from.StartsOn).Unix()) / (week * 24 * 60 * 60)))
}

// shift moves dates by whole weeks, which keeps a single date on its weekday, and then into the new term.
func shift(m enrollment.Meeting, from, to enrollment.Term) enrollment.Meeting {
	weeks := weeksBetween(from, to)
	first, last := addDays(m.From, week*weeks), addDays(m.Until, week*weeks)
	// What ran from the old term's first day, or to its last, does so in the new one.
	weekly := m.From == "" || m.Until == "" || m.Until >= addDays(m.From, week)
	if m.From != "" && (first < to.StartsOn || (weekly && m.From <= from.StartsOn)) {
		first = to.StartsOn
	}
	if m.Until != "" && to.EndsOn != "" && (last > to.EndsOn || (weekly && from.EndsOn != "" && m.Until >= from.EndsOn)) {
		last = to.EndsOn
	}
	// What falls outside the new term altogether meets in its first week, or its last.
	if last != "" && last < to.StartsOn {
		if last = addDays(to.StartsOn, week-1); to.EndsOn != "" {
			last = min(last, to.EndsOn)
		}
	}
	if to.EndsOn != "" && first > to.EndsOn {
		first = max(addDays(to.EndsOn, 1-week), to.StartsOn)
	}
	m.From, m.Until = first, last
	return m
}

func dayOf(date string) time.Time {
	day, _ := time.Parse(time.DateOnly, date) // Checked when it was stored.
	return day
}

// addDays leaves an open end open.
func addDays(date string, days int) string {
	if date == "" {
		return ""
	}
	return dayOf(date).AddDate(0, 0, days).Format(time.DateOnly)
}
