package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/export/list"
	"registrar/internal/export/prereq"
)

// eligibilityFields say who may take a course, in a course file or a section file.
var eligibilityFields = []field{
	{name: "prerequisites", keys: "prerequisites prerequisite prereqs prereq courseprerequisites", optional: true},
	{name: "restrictedTo", keys: "restrictedto", optional: true, fits: func(cell string) bool {
		return !slices.ContainsFunc(list.SplitTags(cell), func(tag string) bool { return strings.Contains(tag, " ") })
	}},
	{name: "consent", keys: "consent instructorconsent consentrequired addconsent permissionrequired", optional: true, fits: parses(parseConsent)},
	{name: "reserves", keys: "reserves", optional: true, fits: parses(func(cell string) ([]enrollment.Reserve, error) { return parseReserves(cell, time.UTC) })},
}

// readEligibility needs the edit's id, code and capacity. zone is nil if the file has no one term.
func (r *record) readEligibility(e *enrollment.CourseEdit, scale enrollment.Grades, zone *time.Location) {
	// The catalog judges reserves against a capacity that the row does not give.
	check := func(rule enrollment.Eligibility) error {
		c := enrollment.Course{ID: cmp.Or(e.ID, "-"), Name: "-", Capacity: math.MaxInt, Eligibility: rule}
		if e.Capacity != nil && !r.has("enrollment") {
			c.Capacity = *e.Capacity
		}
		if e.Code != nil {
			c.Code = *e.Code
		}
		return cmp.Or(c.CheckEligibility(), c.Prerequisites.CheckGrades(scale))
	}
	e.Prerequisites = optionalValue(r, "prerequisites", func(cell string) (enrollment.Prerequisite, error) {
		tree, err := prereq.Parse(cell)
		if err != nil {
			return tree, err
		}
		return tree, check(enrollment.Eligibility{Prerequisites: tree})
	})
	r.warnOfWords(e)
	e.RestrictedTo = optionalValue(r, "restrictedTo", func(cell string) ([]string, error) {
		tags := list.SplitTags(cell)
		return tags, check(enrollment.Eligibility{RestrictedTo: tags})
	})
	e.Consent = optionalValue(r, "consent", parseConsent)
	e.Reserves = optionalValue(r, "reserves", func(cell string) ([]enrollment.Reserve, error) {
		reserves, err := parseReserves(cell, zone)
		return reserves, cmp.Or(err, check(enrollment.Eligibility{Reserves: reserves}))
	})
}

// warnOfWords names a prerequisite that may be prose. It keeps quiet if that is in quotes, or has the course's own subject.
func (r *record) warnOfWords(e *enrollment.CourseEdit) {
	if e.Prerequisites == nil {
		return
	}
	own := e.ID
	if e.Code != nil {
		own = cmp.Or(*e.Code, own)
	}
	for _, leaf := range e.Prerequisites.Leaves() {
		subject, _, _ := strings.Cut(leaf.Code, " ")
		if prereq.LooksLikeWords(leaf.Code) && !strings.HasPrefix(own, subject+" ") && !strings.Contains(r.text("prerequisites"), `"`+leaf.Code+`"`) {
			r.warn("the prerequisite %s is taken for a course's code. If it is not one, take it out, since no student could meet it.", quote(leaf.Code))
			return
		}
	}
}

// agreeOnEligibility is for two rows of one course.
func (r *record) agreeOnEligibility(earlier, later *enrollment.CourseEdit) {
	agree(r, "prerequisites", earlier.Row, &earlier.Prerequisites, &later.Prerequisites)
	agree(r, "restrictedTo", earlier.Row, &earlier.RestrictedTo, &later.RestrictedTo)
	agree(r, "consent", earlier.Row, &earlier.Consent, &later.Consent)
	agree(r, "reserves", earlier.Row, &earlier.Reserves, &later.Reserves)
}

var consentNeeded = regexp.MustCompile(`^(?:(?:instructor|department)(?: consent)?(?: required)?|(?:consent )?required)$`)

func parseConsent(text string) (bool, error) {
	switch word := plain(text); {
	case list.IsNone(word), word == "no consent", word == "no special consent required", word == "not required":
		return false, nil
	case consentNeeded.MatchString(word):
		return true, nil
	}
	return parseFlag(text)
}

var (
	reserveSeats = regexp.MustCompile(`(?i)^(.+?) *[:=] *(\d{1,9})(?: seats?)?$`)
	reserveUntil = regexp.MustCompile(`(?i) until `)

	errReserves = errors.New("must be tags with their seats, such as CS-MAJOR: 10 until 2027-04-01T12:00:00Z; SENIOR: 5")
)

func parseReserves(text string, zone *time.Location) (reserves []enrollment.Reserve, err error) {
	if strings.HasPrefix(text, "[") {
		decoder := json.NewDecoder(strings.NewReader(text))
		if decoder.DisallowUnknownFields(); decoder.Decode(&reserves) != nil || decoder.InputOffset() < int64(len(text)) {
			return nil, errReserves
		}
		return reserves, nil
	}
	for _, item := range list.SplitTags(text) {
		parts := reserveUntil.Split(item, 2)
		m := reserveSeats.FindStringSubmatch(strings.TrimSpace(parts[0]))
		if m == nil {
			return nil, errReserves
		}
		reserve := enrollment.Reserve{Tag: m[1], Seats: number(m[2])}
		if len(parts) == 2 {
			if reserve.Until, err = parseUntil(parts[1], zone); err != nil {
				return nil, err
			}
		}
		reserves = append(reserves, reserve)
	}
	return reserves, nil
}

func parseUntil(text string, zone *time.Location) (*time.Time, error) {
	if at, err := time.Parse(time.RFC3339, text); err == nil {
		return &at, nil
	}
	at, err := parseMoment(text, cmp.Or(zone, time.UTC))
	if err != nil {
		return nil, enrollment.Invalid("reserves.until", "%s %v", quote(text), err)
	}
	// A time with an offset is the same in any zone.
	if elsewhere, _ := parseMoment(text, time.FixedZone("", 1)); zone == nil && !elsewhere.Equal(at) {
		return nil, enrollment.Invalid("reserves.until", "%s needs a time with its offset in a course file, such as 2027-04-01T08:00:00-04:00", quote(text))
	}
	return &at, nil
}
