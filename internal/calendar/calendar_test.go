package calendar_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/emersion/go-ical"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/teambition/rrule-go"

	"registrar/internal/calendar"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// zones has both hemispheres, a shift of half an hour, changes at midnight, rules that no weekday describes, and no changes.
var zones = []string{
	"America/New_York", "Europe/London", "Europe/Dublin", "Australia/Sydney", "Australia/Lord_Howe", "America/Santiago",
	"Africa/Casablanca", "Africa/Cairo", "Asia/Jerusalem", "America/Mexico_City", "Asia/Kolkata", "Pacific/Kiritimati", "UTC",
}

func course(zone, from, until string, meetings ...enrollment.Meeting) postgres.Attended {
	return postgres.Attended{
		Course: enrollment.Course{ID: "ART-1", Name: "Drawing", Meetings: meetings},
		Term:   &enrollment.Term{TimeZone: zone, StartsOn: from, EndsOn: until},
	}
}

func meets(days, start, end string) enrollment.Meeting {
	return enrollment.Meeting{Days: strings.Fields(days), Start: start, End: end}
}

// parse reads a calendar with a library that did not write it.
func parse(t *testing.T, courses ...postgres.Attended) *ical.Calendar {
	t.Helper()
	file := calendar.Write("ana", courses)
	for line := range strings.SplitSeq(file, "\r\n") {
		require.True(t, len(line) <= 75 && utf8.ValidString(line) && !strings.ContainsAny(line, "\r\n"), "%q", line)
	}
	parsed, err := ical.NewDecoder(strings.NewReader(file)).Decode()
	require.NoError(t, err)
	require.NoError(t, ical.NewEncoder(new(strings.Builder)).Encode(parsed), "it checks what each component must have")
	return parsed
}

const layout = "2006-01-02 15:04"

// classes gives each one's start in UTC, and its length.
func classes(t *testing.T, c postgres.Attended) (found []string) {
	t.Helper()
	for _, e := range parse(t, c).Events() {
		start, err := e.DateTimeStart(time.UTC)
		require.NoError(t, err)
		end, err := e.DateTimeEnd(time.UTC)
		require.NoError(t, err)
		set, err := e.RecurrenceSet(time.UTC)
		require.NoError(t, err)
		starts := []time.Time{start}
		if set != nil {
			starts = set.All()
			require.True(t, start.Equal(starts[0]), "the start is the rule's first class")
		}
		for _, at := range starts {
			found = append(found, fmt.Sprint(at.UTC().Format(layout), " ", end.Sub(start)))
		}
	}
	return found
}

func TestClassesKeepTheirHourWhenTheClocksChange(t *testing.T) {
	assert.Equal(t, []string{"2027-03-10 14:00 50m0s", "2027-03-15 13:00 50m0s", "2027-03-17 13:00 50m0s"},
		classes(t, course("America/New_York", "2027-03-09", "2027-03-17", meets("WED MON", "09:00", "09:50"))))
	assert.Equal(t, []string{"2027-03-14 04:00 5h0m0s", "2027-03-21 03:00 5h0m0s"},
		classes(t, course("America/New_York", "2027-03-13", "2027-03-20", meets("SAT", "23:00", "04:00"))), "a first class during the change")
	assert.Equal(t, []string{"2027-03-09 07:00 1h0m0s"},
		classes(t, course("America/Los_Angeles", "2027-03-08", "2027-03-08", meets("MON", "23:00", "24:00"))))
}

func TestClassesAreThoseOfAWalkThroughTheDays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		name := zones[random.IntN(len(zones))]
		zone, err := time.LoadLocation(name)
		require.NoError(t, err)
		first := time.Date(2026, 1, 1+random.IntN(1000), 0, 0, 0, 0, time.UTC)
		last, hour := first.AddDate(0, 0, random.IntN(200)), 5+random.IntN(17)
		m := meets("", fmt.Sprintf("%02d:15", hour), fmt.Sprintf("%02d:45", hour))
		for _, i := range random.Perm(7)[:1+random.IntN(4)] {
			m.Days = append(m.Days, enrollment.Weekdays[i])
		}
		c := course(name, first.Format(time.DateOnly), last.Format(time.DateOnly), m)
		if random.IntN(2) == 0 { // Its own dates count, even outside the term's.
			c.Meetings[0].From, c.Meetings[0].Until = c.Term.StartsOn, c.Term.EndsOn
			c.Term.StartsOn, c.Term.EndsOn = "2027-02-01", "2027-03-01"
		}
		var want []string
		for day := first; !day.After(last); day = day.AddDate(0, 0, 1) {
			if slices.Contains(m.Days, strings.ToUpper(day.Format("Mon"))) {
				want = append(want, time.Date(day.Year(), day.Month(), day.Day(), hour, 15, 0, 0, zone).UTC().Format(layout)+" 30m0s")
			}
		}
		require.Equal(t, want, classes(t, c), "%s %+v", name, c.Meetings)
	}
}

// The parser goes by a zone's name, so this reads the description as an app without a zone database would.
func TestZonesAreDescribedAsTheDatabaseHasThem(t *testing.T) {
	type onset struct {
		at     time.Time
		offset int
	}
	offsetOf := func(c *ical.Component, name string) int {
		parsed, err := time.Parse("-0700", c.Props.Get(name).Value)
		require.NoError(t, err)
		_, offset := parsed.Zone()
		return offset
	}
	for _, name := range zones {
		for _, year := range []int{2006, 2022, 2027, 2040} {
			first, last := time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC), time.Date(year+1, 12, 31, 0, 0, 0, 0, time.UTC)
			c := course(name, first.Format(time.DateOnly), last.Format(time.DateOnly), meets("MON", "09:00", "10:00"))
			described := parse(t, c).Children[0]
			require.Equal(t, name, described.Props.Get(ical.PropTimezoneID).Value)
			var onsets []onset
			for _, observance := range described.Children {
				start, err := observance.Props.DateTime(ical.PropDateTimeStart, time.FixedZone("", offsetOf(observance, ical.PropTimezoneOffsetFrom)))
				require.NoError(t, err)
				starts := []time.Time{start}
				if prop := observance.Props.Get(ical.PropRecurrenceRule); prop != nil {
					rule, err := rrule.StrToRRule(prop.Value)
					require.NoError(t, err)
					rule.DTStart(start)
					starts = rule.Between(start, last, true)
				}
				for _, at := range starts {
					onsets = append(onsets, onset{at, offsetOf(observance, ical.PropTimezoneOffsetTo)})
				}
			}
			slices.SortFunc(onsets, func(a, b onset) int { return a.at.Compare(b.at) })
			require.True(t, onsets[0].at.Before(first))
			for at, zone := first, c.Term.Zone(); at.Before(last); at = at.Add(30 * time.Minute) {
				for len(onsets) > 1 && !onsets[1].at.After(at) {
					onsets = onsets[1:]
				}
				if _, want := at.In(zone).Zone(); want != onsets[0].offset {
					t.Fatalf("%s at %s is %d, and described as %d", name, at, want, onsets[0].offset)
				}
			}
		}
	}
	file := calendar.Write("ana", []postgres.Attended{course("Europe/London", "2027-01-01", "2027-06-01", meets("MON", "09:00", "10:00"))})
	assert.Contains(t, file, "RRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=-1SU")
}

func TestDatesThatAreMissingOrFarOff(t *testing.T) {
	now := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, c := range []postgres.Attended{
		course("UTC", "", "", meets("MON", "09:00", "10:00")), course("UTC", "2027-01-04", "", meets("MON", "09:00", "10:00")),
	} {
		assert.Empty(t, classes(t, c))
		assert.Len(t, calendar.Undated([]postgres.Attended{c}, now), 1)
		c.Term.State = enrollment.Archived
		assert.Empty(t, calendar.Undated([]postgres.Attended{c}, now))
	}

	termless := course("", "", "", enrollment.Meeting{Days: []string{"MON"}, Start: "09:00", End: "10:00", From: "2027-01-04", Until: "2027-01-11"})
	termless.Term = nil
	assert.Equal(t, []string{"2027-01-04 09:00 1h0m0s", "2027-01-11 09:00 1h0m0s"}, classes(t, termless))
	assert.Contains(t, calendar.Write("ana", []postgres.Attended{termless}), "\r\nDTSTART:20270104T090000\r\n")

	forEver := course("America/New_York", "0001-01-01", "9999-12-31", meets("MON", "09:00", "10:00"))
	assert.Less(t, len(calendar.Write("ana", []postgres.Attended{forEver})), 64<<10)
	assert.Len(t, parse(t, forEver).Events(), 1)
}

func TestTextStaysText(t *testing.T) {
	c := course("UTC", "2027-01-04", "2027-02-01", meets("MON", "09:00", "10:00"))
	c.Name = `Art; craft, \n and ` + strings.Repeat("é漢🎨", 40) + "\r\nEND:VEVENT\u2028BEGIN:VEVENT"
	c.Meetings[0].Room = `Hall "B", 2; east`
	events := parse(t, c).Events()
	require.Len(t, events, 1)
	for name, want := range map[string]string{
		ical.PropSummary:  `ART-1 Art; craft, \n and ` + strings.Repeat("é漢🎨", 40) + " END:VEVENT BEGIN:VEVENT",
		ical.PropLocation: c.Meetings[0].Room,
	} {
		got, err := events[0].Props.Text(name)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}
