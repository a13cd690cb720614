package enrollment

import (
	"cmp"
	"math"
	"slices"
)

const (
	maxCapacity = 1_000_000
	maxCredits  = 1000
	maxMeetings = 50
)

// Course is a catalog entry. Its JSON form is the state carried by events.
type Course struct {
	ID          string  `json:"courseId"`
	Name        string  `json:"courseName"`
	Department  string  `json:"department"`
	Description string  `json:"description"`
	Capacity    int     `json:"totalCapacity"`
	Active      bool    `json:"isActive"`
	TermID      string  `json:"termId,omitempty"`
	Credits     float64 `json:"credits,omitempty"`
	// WaitlistCapacity is nil for a waitlist of any length, and 0 for none.
	WaitlistCapacity *int      `json:"waitlistCapacity,omitempty"`
	Meetings         []Meeting `json:"meetings,omitempty"`
	// OfferHours is how long a freed seat is held for a waiting student. With 0 it is simply given, and with nil the term decides.
	OfferHours *float64 `json:"offerHours,omitempty"`

	// Code names the subject matter, and Component the course's kind among those of its code.
	Code      string `json:"code,omitempty"`
	Component string `json:"component,omitempty"`
	// Number is the class number, which other terms use again.
	Number  string `json:"number,omitempty"`
	Section string `json:"section,omitempty"`
	Topic   string `json:"topic,omitempty"`
	// Needs lists the components that are taken with this course, from its Group if both have one.
	Needs      []string `json:"needs,omitempty"`
	Group      string   `json:"group,omitempty"`
	Repeatable bool     `json:"repeatable,omitempty"`
	PoolID     string   `json:"poolId,omitempty"`
	// CreditsMax is 0 unless students pick their credits, from Credits up to it.
	CreditsMax  float64      `json:"creditsMax,omitempty"`
	Instructors []Instructor `json:"instructors,omitempty"`

	Eligibility
}

// Check returns an InvalidError for the first field that is out of bounds.
func (c Course) Check() error {
	problems := []error{
		CheckID("courseId", c.ID),
		checkRequired("courseName", c.Name, maxCourseName),
		CheckLine("department", c.Department, maxDepartment),
		checkParagraphs("description", c.Description, maxDescription),
		checkCount("totalCapacity", c.Capacity),
		checkCredits("credits", c.Credits),
		checkOfferHours(c.OfferHours),
		c.checkSection(),
		c.CheckEligibility(),
	}
	if c.TermID != "" {
		problems = append(problems, CheckID("termId", c.TermID))
	}
	if c.WaitlistCapacity != nil {
		problems = append(problems, checkCount("waitlistCapacity", *c.WaitlistCapacity))
	}
	if len(c.Meetings) > maxMeetings {
		return Invalid("meetings", "must be at most %d", maxMeetings)
	}
	for _, m := range c.Meetings {
		problems = append(problems, m.Check())
	}
	return cmp.Or(problems...)
}

// Equal reports whether two courses have the same content.
func (c Course) Equal(o Course) bool {
	return c.ID == o.ID && c.Name == o.Name && c.Department == o.Department &&
		c.Description == o.Description && c.Capacity == o.Capacity && c.Active == o.Active &&
		c.TermID == o.TermID && c.Credits == o.Credits &&
		equalOptional(c.WaitlistCapacity, o.WaitlistCapacity) && equalOptional(c.OfferHours, o.OfferHours) &&
		slices.EqualFunc(c.Meetings, o.Meetings, Meeting.equal) &&
		c.Code == o.Code && c.Component == o.Component && c.Number == o.Number && c.Section == o.Section && c.Topic == o.Topic &&
		slices.Equal(c.Needs, o.Needs) && c.Group == o.Group && c.Repeatable == o.Repeatable && c.PoolID == o.PoolID &&
		c.CreditsMax == o.CreditsMax && slices.Equal(c.Instructors, o.Instructors) && c.equal(&o.Eligibility)
}

// CourseEdit names a course and the fields to give it. A nil field is left as it is.
type CourseEdit struct {
	// Row is the edit's row in an imported file, or 0.
	Row              int
	ID               string
	Name             *string
	Department       *string
	Description      *string
	Capacity         *int
	Active           *bool
	TermID           *string
	Credits          *float64
	WaitlistCapacity **int
	OfferHours       **float64
	Meetings         *[]Meeting
	Code             *string
	Component        *string
	Number           *string
	Section          *string
	Topic            *string
	Needs            *[]string
	Group            *string
	Repeatable       *bool
	PoolID           *string
	CreditsMax       *float64
	Instructors      *[]Instructor
	Prerequisites    *Prerequisite
	RestrictedTo     *[]string
	Consent          *bool
	Reserves         *[]Reserve
	// DefaultCapacity stands in for Capacity if the course is new.
	DefaultCapacity *int
	// Wording is for the advice that a row without a capacity gets.
	Wording Wording
	// Base is what the course starts as if it is new.
	Base *Course
	// KeepRooms is for Meetings that say nothing of rooms: those whose times stay keep theirs.
	KeepRooms bool
}

// Apply returns the edited course. A nil course is one that does not exist yet.
func (e CourseEdit) Apply(old *Course) (Course, error) {
	if old == nil {
		e.Capacity = cmp.Or(e.Capacity, e.DefaultCapacity)
	}
	if old == nil && e.Capacity == nil {
		if e.Row > 0 {
			return Course{}, Invalid("totalCapacity", "is required for a new course; put it in the file, or set %s",
				e.Wording.Pick("defaultCapacity (--default-capacity)", "“Default capacity” above"))
		}
		return Course{}, Invalid("totalCapacity", "is required for a new course")
	}
	// GET /courses/search would hide it.
	if old == nil && e.ID == "search" {
		return Course{}, Invalid("courseId", "must not be %q, which is the address of the catalog's search", e.ID)
	}
	c := Course{ID: e.ID, Name: e.ID, Active: true}
	set(&c, cmp.Or(old, e.Base))
	set(&c.Name, e.Name)
	set(&c.Department, e.Department)
	if e.Description != nil {
		c.Description = PlainLines(*e.Description)
	}
	set(&c.Capacity, e.Capacity)
	set(&c.Active, e.Active)
	set(&c.TermID, e.TermID)
	set(&c.Credits, e.Credits)
	set(&c.WaitlistCapacity, e.WaitlistCapacity)
	set(&c.OfferHours, e.OfferHours)
	if set(&c.Meetings, e.Meetings); e.KeepRooms && old != nil {
		c.Meetings = withRooms(c.Meetings, old.Meetings)
	}
	set(&c.Code, e.Code)
	set(&c.Component, e.Component)
	set(&c.Number, e.Number)
	set(&c.Section, e.Section)
	set(&c.Topic, e.Topic)
	set(&c.Needs, e.Needs)
	set(&c.Group, e.Group)
	set(&c.Repeatable, e.Repeatable)
	set(&c.PoolID, e.PoolID)
	set(&c.CreditsMax, e.CreditsMax)
	set(&c.Instructors, e.Instructors)
	set(&c.Prerequisites, e.Prerequisites)
	set(&c.RestrictedTo, e.RestrictedTo)
	set(&c.Consent, e.Consent)
	set(&c.Reserves, e.Reserves)
	c.tidySection()
	c.tidy()
	return c, c.Check()
}

// CreditsFor gives what a seat counts for, if its student chose some credits. An edit may have narrowed the range since.
func (c *Course) CreditsFor(chosen float64) float64 { return max(c.Credits, min(chosen, c.CreditsMax)) }

// Hundredths gives credits as a whole number, so that sums of them are exact.
func Hundredths(credits float64) int { return int(math.Round(credits * 100)) }

func checkCredits(field string, credits float64) error {
	if !(credits >= 0 && credits <= maxCredits) {
		return Invalid(field, "must be between 0 and %d", maxCredits)
	}
	if float64(Hundredths(credits))/100 != credits {
		return Invalid(field, "must have at most two decimals")
	}
	return nil
}

func checkCount(field string, n int) error {
	if n < 0 || n > maxCapacity {
		return Invalid(field, "must be between 0 and %d", maxCapacity)
	}
	return nil
}

func equalOptional[T comparable](a, b *T) bool {
	return a == b || (a != nil && b != nil && *a == *b)
}
