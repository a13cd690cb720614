package enrollment

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Limits on how courses hang together.
const (
	// MaxWith bounds the courses that are taken with one, so that a swap of two such sets fits a change.
	MaxWith = 7
	// MaxPoolCourses bounds the counters that one decision reads.
	MaxPoolCourses = 50

	maxInstructors = 20
	maxComponent   = 20
)

// Instructor teaches a course. UserID is set if they are a user.
type Instructor struct {
	Name   string `json:"name"`
	UserID string `json:"userId,omitempty"`
}

// Offering names the courses of one code in one term. The zero Offering is that of no course.
type Offering struct{ TermID, CodeKey string }

// CodeKey is a code without what people vary: letter case, spaces and hyphens.
func CodeKey(code string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, code)
}

// checkCode accepts a code that something else names.
func checkCode(field, code string) error {
	if CodeKey(code) == "" {
		return Invalid(field, "must not be empty")
	}
	return CheckLine(field, code, maxID)
}

// Offering is zero for a course with no code.
func (c *Course) Offering() Offering {
	if c.Code == "" {
		return Offering{}
	}
	return Offering{c.TermID, CodeKey(c.Code)}
}

// Label is what a sentence calls the course, such as "CS 2150-001 LEC". Without a code and a section, only the id tells it
// from others.
func (c *Course) Label() string {
	if c.Code == "" || c.Section == "" {
		return c.ID
	}
	return strings.TrimSpace(c.Code + "-" + c.Section + " " + c.Component)
}

// Serves reports whether c can be taken for one of the needs of another course of its offering.
func (c *Course) Serves(other *Course) bool {
	return slices.Contains(other.Needs, c.Component) && (c.Group == "" || other.Group == "" || strings.EqualFold(c.Group, other.Group))
}

// tidySection gives one spelling to what is compared.
func (c *Course) tidySection() {
	component := func(name string) string { return strings.ToUpper(strings.TrimSpace(name)) }
	c.Code, c.Component, c.Group = strings.TrimSpace(c.Code), component(c.Component), strings.TrimSpace(c.Group)
	var needs []string
	for _, need := range c.Needs {
		needs = append(needs, component(need))
	}
	slices.Sort(needs)
	if c.Needs = slices.Compact(needs); c.CreditsMax == c.Credits {
		c.CreditsMax = 0
	}
}

func (c *Course) checkSection() error {
	switch {
	case c.Code != "" && CodeKey(c.Code) == "":
		return Invalid("code", "must have more than spaces and hyphens")
	case len(c.Needs) > MaxWith:
		return Invalid("needs", "must be at most %d", MaxWith)
	case len(c.Needs) > 0 && c.Code == "":
		return Invalid("needs", "can only name components of the same code, and this course has no code")
	case c.Component != "" && slices.Contains(c.Needs, c.Component):
		return Invalid("needs", "must not name the course's own component, %s", c.Component)
	case c.CreditsMax != 0 && c.CreditsMax < c.Credits:
		return Invalid("creditsMax", "must not be below credits, which is %g", c.Credits)
	case len(c.Instructors) > maxInstructors:
		return Invalid("instructors", "must be at most %d", maxInstructors)
	}
	err := cmp.Or(
		CheckLine("code", c.Code, maxID), CheckLine("component", c.Component, maxComponent), CheckLine("number", c.Number, maxID),
		CheckLine("section", c.Section, maxID), CheckLine("topic", c.Topic, maxCourseName), CheckLine("group", c.Group, maxID),
		checkCredits("creditsMax", c.CreditsMax),
	)
	if c.PoolID != "" {
		err = cmp.Or(err, CheckID("poolId", c.PoolID))
	}
	for _, need := range c.Needs {
		err = cmp.Or(err, checkRequired("needs", need, maxComponent))
	}
	for _, instructor := range c.Instructors {
		if err = cmp.Or(err, checkRequired("instructors.name", instructor.Name, maxUsername)); instructor.UserID != "" {
			err = cmp.Or(err, CheckUserID("instructors.userId", instructor.UserID))
		}
	}
	return err
}

// Pool is a capacity that some courses of one term share. It counts students, not seats.
type Pool struct {
	ID       string `json:"poolId"`
	Capacity int    `json:"capacity"`
}

// Check returns an InvalidError for the first field that is out of bounds.
func (p Pool) Check() error {
	return cmp.Or(CheckID("poolId", p.ID), checkCount("capacity", p.Capacity))
}
