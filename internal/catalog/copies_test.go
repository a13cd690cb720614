package catalog

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"registrar/internal/enrollment"
)

func TestDatesFollowARollover(t *testing.T) {
	from := enrollment.Term{StartsOn: "2027-01-13", EndsOn: "2027-05-07"}
	to := enrollment.Term{StartsOn: "2027-08-24", EndsOn: "2027-12-03"}
	for name, dates := range map[string][4]string{
		"none":                         {"", "", "", ""},
		"the whole term":               {"2027-01-13", "2027-05-07", "2027-08-24", "2027-12-03"},
		"the first half":               {"2027-01-13", "2027-03-05", "2027-08-24", "2027-10-15"},
		"the second half":              {"2027-03-08", "", "2027-10-18", ""},
		"one day, on the same weekday": {"2027-01-13", "2027-01-13", "2027-08-25", "2027-08-25"},
		"past the new term's end":      {"2027-05-06", "2027-05-06", "2027-11-27", "2027-12-03"},
		"before its start":             {"2027-01-04", "2027-01-05", "2027-08-24", "2027-08-30"},
	} {
		moved, cleared := redate([]enrollment.Meeting{{From: dates[0], Until: dates[1]}}, from, to)
		assert.Equal(t, []enrollment.Meeting{{From: dates[2], Until: dates[3]}}, moved, name)
		assert.False(t, cleared, name)
	}

	twoDays := []enrollment.Meeting{{Start: "09:00", From: "2027-02-01", Until: "2027-02-01"}, {Start: "09:00", From: "2027-03-01", Until: "2027-03-01"}}
	moved, cleared := redate(twoDays, enrollment.Term{}, to)
	assert.Equal(t, []enrollment.Meeting{{Start: "09:00"}}, moved)
	assert.True(t, cleared)
}
