package enrollment

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// maxReserves bounds the counters that one decision reads.
const maxReserves = 10

// Eligibility says who may take a course's seats.
type Eligibility struct {
	Prerequisites Prerequisite `json:"prerequisites,omitzero"`
	// RestrictedTo lists tags, of which a student needs one.
	RestrictedTo []string `json:"restrictedTo,omitempty"`
	// Consent means that a student needs a permit.
	Consent  bool      `json:"consent,omitempty"`
	Reserves []Reserve `json:"reserves,omitempty"`
}

// Reserve keeps some of a course's seats for students with a tag.
type Reserve struct {
	Tag   string `json:"tag"`
	Seats int    `json:"seats"`
	// Until is when the unused ones open to all, or nil for never.
	Until *time.Time `json:"until,omitempty"`
}

// Seat says on what terms a student has their seat. The zero Seat is an ordinary one.
type Seat struct {
	// Reserve is the tag of the reserve that it came from.
	Reserve string `json:"reserve,omitempty"`
	// OverCapacityBy is the user who allowed it beyond the capacity.
	OverCapacityBy string `json:"overCapacityBy,omitempty"`
}

func (e *Eligibility) equal(o *Eligibility) bool {
	return e.Prerequisites.Equal(o.Prerequisites) && slices.Equal(e.RestrictedTo, o.RestrictedTo) && e.Consent == o.Consent &&
		slices.EqualFunc(e.Reserves, o.Reserves, func(a, b Reserve) bool {
			return a.Tag == b.Tag && a.Seats == b.Seats && equalTime(a.Until, b.Until)
		})
}

func (e *Eligibility) tidy() {
	var reserves []Reserve
	for _, r := range e.Reserves {
		reserves = append(reserves, Reserve{strings.TrimSpace(r.Tag), r.Seats, Moment(r.Until)})
	}
	e.Prerequisites, e.RestrictedTo, e.Reserves = e.Prerequisites.tidy(), tidyTags(e.RestrictedTo), reserves
}

// CheckEligibility is the part of Check that is about who may take the course.
func (c *Course) CheckEligibility() error {
	if err := cmp.Or(c.Prerequisites.Check(), checkTags("restrictedTo", c.RestrictedTo...), c.checkReserves()); err != nil {
		return err
	}
	for _, leaf := range c.Prerequisites.Leaves() {
		if CodeKey(leaf.Code) == CodeKey(cmp.Or(c.Code, c.ID)) {
			return Invalid("prerequisites", "must not name the course itself, %s", leaf.Code)
		}
	}
	return nil
}

func (c *Course) checkReserves() error {
	if len(c.Reserves) > maxReserves {
		return Invalid("reserves", "must be at most %d", maxReserves)
	}
	var tags []string
	total := 0
	for _, r := range c.Reserves {
		if err := cmp.Or(checkTags("reserves.tag", r.Tag), checkMoment("reserves.until", r.Until)); err != nil {
			return err
		}
		if r.Seats < 1 || r.Seats > maxCapacity {
			return Invalid("reserves.seats", "must be between 1 and %d", maxCapacity)
		}
		if HasTag(tags, r.Tag) {
			return Invalid("reserves", "must name each tag once, and repeat %s", r.Tag)
		}
		tags, total = append(tags, r.Tag), total+r.Seats
	}
	if total > c.Capacity {
		return Invalid("reserves", "keep %d seats, which is more than the capacity of %d", total, c.Capacity)
	}
	return nil
}
