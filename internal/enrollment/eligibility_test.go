package enrollment_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
)

type tree = enrollment.Prerequisite

func TestACourseRefusesRulesThatCannotBeMeant(t *testing.T) {
	nested := func(depth int) (p tree) {
		for p = (tree{Code: "CS 1"}); depth > 1; depth-- {
			p = tree{All: []tree{p}}
		}
		return p
	}
	wide := func(codes int) tree { return tree{Any: slices.Repeat([]tree{{Code: "CS 1"}}, codes)} }
	apply := func(e enrollment.CourseEdit) error {
		_, err := e.Apply(&enrollment.Course{ID: "A", Name: "A", Code: "CS 2", Capacity: 10})
		return err
	}
	for _, fine := range []tree{{}, nested(enrollment.MaxPrerequisiteDepth), wide(enrollment.MaxPrerequisiteCodes)} {
		assert.NoError(t, apply(enrollment.CourseEdit{Prerequisites: &fine}))
	}
	for want, p := range map[string]tree{
		"at most 6 levels":  nested(enrollment.MaxPrerequisiteDepth + 1),
		"at most 50 codes":  wide(enrollment.MaxPrerequisiteCodes + 1),
		"the course itself": {Any: []tree{{Code: "CS 1"}, {Code: "cs-2", Concurrent: true}}},
		"empty all or any":  {All: []tree{}},
		"just one of":       {Code: "CS 1", All: []tree{{Code: "CS 3"}}},
		"in each place":     {All: []tree{{}}},
		"only beside":       {MinGrade: "B", All: []tree{{Code: "CS 3"}}},
	} {
		assert.ErrorContains(t, apply(enrollment.CourseEdit{Prerequisites: &p}), want)
	}
	for want, reserves := range map[string][]enrollment.Reserve{
		"more than the capacity of 10": {{Tag: "X", Seats: 6}, {Tag: "Y", Seats: 5}},
		"each tag once":                {{Tag: "X", Seats: 1}, {Tag: " x", Seats: 1}},
		"between 1 and":                {{Tag: "X"}},
		"no comma":                     {{Tag: "X,Y", Seats: 1}},
	} {
		assert.ErrorContains(t, apply(enrollment.CourseEdit{Reserves: &reserves}), want)
	}
	tags := make([]string, 100_000)
	for i := range tags {
		tags[i] = fmt.Sprint(i)
	}
	assert.ErrorContains(t, apply(enrollment.CourseEdit{RestrictedTo: &tags}), "at most 50 tags")
}

func TestACampusSetsItsOwnScale(t *testing.T) {
	scale, err := enrollment.ParseGrades("10 9 8=p 7 / 0 w")
	require.NoError(t, err)
	assert.True(t, scale.Meets("P", "8"))
	assert.False(t, scale.Meets("7", "P"))
	assert.False(t, scale.Meets("0", ""))
	assert.False(t, scale.Meets("A", ""), "it is not on this scale")
	assert.False(t, scale.Meets("10", "C-"), "nor is the least grade")
	assert.ErrorContains(t, tree{Code: "CS 1", MinGrade: "W"}.CheckGrades(scale), "no passing grade")

	for _, bad := range []string{"", "/ F", "A B A", "A IP", "A,B,C", "A= B", "A / F / W"} {
		_, err := enrollment.ParseGrades(bad)
		assert.Error(t, err, bad)
	}
}
