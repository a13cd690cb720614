package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func TestAMeetingPastMidnightClashesOnBothDays(t *testing.T) {
	// 2 May 2027 is a Sunday.
	night := enrollment.Meeting{Days: []string{"SUN"}, Start: "22:00", End: "01:00", Until: "2027-05-02"}
	require.NoError(t, night.Check())
	for _, c := range []struct {
		day, start, end, from string
		clash                 bool
	}{
		{"SUN", "23:00", "23:30", "", true},
		{"MON", "00:30", "02:00", "", true},
		{"MON", "00:30", "02:00", "2027-05-03", true},
		{"MON", "00:30", "02:00", "2027-05-04", false},
		{"MON", "01:00", "02:00", "", false},
		{"SUN", "00:00", "22:00", "", false},
		{"SAT", "23:00", "00:30", "", false},
	} {
		other := enrollment.Meeting{Days: []string{c.day}, Start: c.start, End: c.end, From: c.from}
		assert.Equal(t, c.clash, rules.Clash([]enrollment.Meeting{night}, []enrollment.Meeting{other}), c)
	}
	require.ErrorContains(t, enrollment.Meeting{Days: night.Days, Start: "23:30", End: "12:20"}.Check(), "must be after the start")
}
