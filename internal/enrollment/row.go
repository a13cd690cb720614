package enrollment

import (
	"slices"
	"time"
)

// Row is what Postgres knows of a pair. The zero Row means that it has none.
type Row struct {
	Status Status
	Stamp  Stamp
	// Replaces is the course that a waiting student gives up for this one.
	Replaces string
	// With lists the other courses that they wait for along with this one.
	With []string
	// Credits is what the student chose, or 0 for the course's own.
	Credits float64
	Seat
	OfferExpiresAt *time.Time
	// Voided is the newest stamp that a purge made void, along with all older ones not yet applied.
	Voided Stamp
}

// Admits reports whether a change with this stamp would still take effect on the row.
func (r Row) Admits(s Stamp) bool { return s.After(r.Stamp) && s.After(r.Voided) }

// RowAfter returns the row that one of the change's moves leaves behind.
func (c *Change) RowAfter(m Move) Row {
	row := Row{Status: m.Status, Stamp: c.Stamp, Credits: m.Credits}
	if m.Status.Waits() {
		row.Replaces, row.With, row.OfferExpiresAt = m.Replaces, m.With, Moment(m.OfferExpiresAt)
	}
	if m.Status.Seated() {
		row.Seat = m.Seat
	}
	return row
}

// Alters reports whether the change would still take effect on any of the rows.
func (c *Change) Alters(rows map[Pair]Row) bool {
	return slices.ContainsFunc(c.Moves, func(m Move) bool { return rows[c.Pair(m)].Admits(c.Stamp) })
}

// PairRow is a row with its pair.
type PairRow struct {
	Pair
	Row
}

// Place is a pair as its student sees it.
type Place struct {
	CourseID   string
	CourseName string
	Status     Status
	// Pending means that Postgres may not have the status yet.
	Pending bool
	// Position counts from 1 on a waitlist.
	Position int
	Replaces string
	// PassedOver is why the student did not get the last seat that came free.
	PassedOver Code
	// With lists the other courses that a waiting student takes along with this one.
	With    []string
	TermID  string
	Credits float64
	Seat
	OfferExpiresAt *time.Time
	// Removed is true of a removed course, and History of one whose term is over or archived.
	Removed, History bool
	// ClashesWith lists the student's other seats that meet at the same time as this one.
	ClashesWith []string
}
