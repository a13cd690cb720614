package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

const term = "2027-FALL"

// section takes its meeting as "MON,WED 09:00 09:50".
func section(number, code, component, meets string, needs ...string) *enrollment.Course {
	c := &enrollment.Course{ID: term + ":" + number, Name: "Name", TermID: term, Number: number, Code: code, Component: component, Needs: needs}
	if fields := strings.Fields(meets); len(fields) == 3 {
		c.Meetings = []enrollment.Meeting{{Days: strings.Split(fields[0], ","), Start: fields[1], End: fields[2]}}
	}
	return c
}

func indexOfCourses(courses ...*enrollment.Course) *index {
	x := indexOf()
	for _, c := range courses {
		x.entries = append(x.entries, entryOf(postgres.Listing{ID: c.ID, Name: c.Name, Detail: c.Department, Kind: c.TermID, Active: true, Course: c}))
	}
	slices.SortFunc(x.entries, byID)
	x.gather()
	return x
}

// offered gives each offering as its class numbers.
func (x *index) offered(f OfferingFilter) string {
	f.TermID = term
	var offerings []string
	for _, o := range x.findOfferings(offeringSearch{f, firstPage}, nil).page {
		offerings = append(offerings, strings.ReplaceAll(strings.Join(o.ids, " "), term+":", ""))
	}
	return strings.Join(offerings, " | ")
}

func TestOfferingsAreFoundByWords(t *testing.T) {
	lecture, robots, games := section("11", "CS 2150", "LEC", ""), section("21", "CS 4501", "LEC", ""), section("22", "cs-4501", "LEC", "")
	lecture.Instructors, lecture.Department = []enrollment.Instructor{{Name: "Inés Moon"}}, "Computing"
	robots.Topic, games.Topic = "Moon Robots", "Games"
	elsewhere := section("11", "CS 2150", "LEC", "")
	elsewhere.ID, elsewhere.TermID = "OLD", "2026-FALL"
	x := indexOfCourses(lecture, section("12", "CS 2150", "LAB", ""), robots, games, elsewhere,
		section("31", "CS 215", "LEC", ""), section("41", "", "", ""), section("42", "", "", ""))
	for typed, want := range map[string]string{
		"":        "41 | 42 | 31 | 11 12 | 21 22",
		"cs2150":  "11 12",
		"CS 2150": "11 12",
		"cs-2150": "11 12",
		"cs 215":  "31 | 11 12",
		"cs 20":   "",
		"fall":    "",
		"2027":    "",
		"22":      "22 21",
		"games":   "22 21",
		"moon":    "21 22 | 11 12",
		"ines cs": "11 12",
		"comput":  "11 12",
	} {
		assert.Equal(t, want, x.offered(OfferingFilter{Query: typed}), typed)
	}
	assert.Equal(t, "31", x.offered(OfferingFilter{Code: "cs215"}))
	assert.Empty(t, x.offered(OfferingFilter{Code: "-"}))
	assert.Equal(t, []string{term + ":11", "OLD"}, x.all("11"))
	assert.Equal(t, []string{term + ":22"}, x.all(term+":22"))

	second := x.findOfferings(offeringSearch{OfferingFilter{TermID: term}, postgres.Page{Number: 1, Size: 3}}, nil)
	assert.EqualValues(t, 5, second.total)
	assert.Equal(t, "CS 2150", second.page[0].code)
}

func TestAnOfferingMatchesOnlyIfItCanBeTaken(t *testing.T) {
	grouped := func(group string, c *enrollment.Course) *enrollment.Course { c.Group = group; return c }
	x := indexOfCourses(
		section("11", "BIO 1", "LEC", "MON,WED 09:00 09:50", "LAB"),
		section("12", "BIO 1", "LAB", "MON 09:30 11:00", "LEC"),
		section("13", "BIO 1", "LAB", "WED 14:00 17:00", "LEC"),
		section("14", "BIO 1", "LAB", "FRI 10:00 12:00", "LEC"),
		grouped("A", section("21", "CHEM 1", "LEC", "TUE 09:00 10:00", "LAB")),
		grouped("B", section("22", "CHEM 1", "LEC", "THU 09:00 10:00", "LAB")),
		grouped("a", section("23", "CHEM 1", "LAB", "THU 13:00 15:00", "LEC")),
		section("31", "GEO 1", "LEC", "SAT 09:00 10:00", "LAB"),
		section("32", "GEO 1", "LAB", "", "LEC"),
		section("41", "IND 1", "IND", ""),
		section("51", "SKY 1", "LEC", "SUN 22:00 01:00"),
	)
	for _, c := range []struct{ days, from, until, want string }{
		{"mon,wed", "", "", "11 13"},
		{"MON", "", "", ""},
		{"MON,WED", "", "12:00", ""},
		{"MON,WED,FRI", "9:00", "12:00", "11 14"},
		{"THU", "", "", ""},
		{"TUE,THU", "", "", "21 23"},
		{"SAT", "", "", "31 32"},
		{"", "09:01", "", "51"},
		{"SUN", "", "24:00", ""},
	} {
		hours, err := ParseHours([]string{c.days}, c.from, c.until)
		require.NoError(t, err)
		assert.Equal(t, c.want, x.offered(OfferingFilter{Hours: hours}), c)
	}
	x.setFull([]string{term + ":13", term + ":14", term + ":21"})
	assert.Equal(t, "31 32 | 41 | 51", x.offered(OfferingFilter{OpenOnly: true}))
	x.setFull([]string{term + ":13"})
	assert.Equal(t, "11 14", x.offered(OfferingFilter{OpenOnly: true, Query: "bio"}))
	assert.Empty(t, x.offered(OfferingFilter{OpenOnly: true, Query: term + ":13"}))
}

func TestBadHoursAreRefused(t *testing.T) {
	for field, in := range map[string][3]string{"days": {"MON,M", "", ""}, "from": {"", "9am", ""}, "until": {"", "10:00", "9:00"}} {
		_, err := ParseHours(in[:1], in[1], in[2])
		assert.ErrorContains(t, err, field)
	}
}

// BenchmarkOfferings searches 8,000 generated sections, and remembers nothing.
func BenchmarkOfferings(b *testing.B) {
	var courses []*enrollment.Course
	for i := range 8000 {
		meets := fmt.Sprintf("%s %02d:00 %02[2]d:50", enrollment.Weekdays[i%5], 8+i%9)
		c := section(fmt.Sprint(10000+i), fmt.Sprint("SUBJ ", i/4), "LAB", meets, "LEC")
		if i%4 == 0 {
			c.Component, c.Needs = "LEC", []string{"LAB"}
		}
		courses = append(courses, c)
	}
	offerings := indexOfCourses(courses...).offerings()
	for name, f := range map[string]OfferingFilter{"code": {Query: "subj 150"}, "word": {Query: "name"}, "hours": {Hours: Hours{from: "09:00"}, OpenOnly: true}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				q := parse(f.Query)
				(&offeringSearch{f, postgres.Page{Size: 20}}).pageOf(f.matches(offerings, q), q, nil)
			}
		})
	}
}

func TestAnOfferingRanksByItsSectionsThatAreKept(t *testing.T) {
	var courses []*enrollment.Course
	for i := range manyMatches {
		exact, loose := section(fmt.Sprint(i, "a"), fmt.Sprint("ART ", i), "", ""), section(fmt.Sprint(i, "b"), fmt.Sprint("ART ", i), "", "")
		exact.Topic, loose.Topic = "Moon", "Half Moon"
		courses = append(courses, exact, loose)
	}
	x, open := indexOfCourses(courses...), OfferingFilter{Query: "moon", OpenOnly: true}
	assert.Regexp(t, `^0a 0b \| 1a 1b \|`, x.offered(open))
	x.setFull([]string{term + ":0a", term + ":1a", term + ":1b"})
	assert.Regexp(t, `^2a 2b \|.* \| 0b$`, x.offered(open))
}
