package importer

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const meridiemPattern = `[ap]\.?m\b\.?|[ap]\b`

var (
	clockParts  = regexp.MustCompile(`^(\d{1,2}?)(?:[:.h]?(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?)? ?(` + meridiemPattern + `)?$`)
	numericDate = regexp.MustCompile(`^(\d{1,2})[/.-](\d{1,2})[/.-](\d{4})$`)
	dateNoise   = regexp.MustCompile(`^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |,|t?\b00:00(?::00)?$`)
	momentParts = regexp.MustCompile(`^(.*?\d)(?:t|,? (?:at )?)` +
		`(\d{1,2}:[\d:.,]+(?: ?(?:` + meridiemPattern + `))?|\d{1,2} ?(?:` + meridiemPattern + `)|noon)` +
		` ?(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?$`)

	dateLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2 2006", "January 2 2006",
	}
	errClock = errors.New("must have times such as 14:30 or 2:30pm")
)

// A clock is a time of day as it was written.
type clock struct {
	// sinceMidnight has the meridiem applied.
	sinceMidnight time.Duration
	// meridiem is "a", "p" or empty.
	meridiem string
	// early marks an hour such as the 2 of 2:30, which a timetable more likely means as afternoon.
	early bool
}

func parseClock(text string) (clock, error) {
	m := clockParts.FindStringSubmatch(strings.Replace(text, "noon", "12pm", 1))
	if m == nil {
		return clock{}, errClock
	}
	hour, minute, second := number(m[1]), number(m[2]), number(m[3])
	c := clock{meridiem: m[5][:min(len(m[5]), 1)]}
	if hour > 24 || minute > 59 || second > 59 || c.meridiem != "" && (hour == 0 || hour > 12) {
		return clock{}, errClock
	}
	c.early = c.meridiem == "" && len(m[1]) == 1 && hour >= 1 && hour < 7
	switch c.meridiem {
	case "a":
		hour %= 12
	case "p":
		hour = hour%12 + 12
	}
	c.sinceMidnight = time.Duration(hour*3600+minute*60+second)*time.Second + time.Duration(number((m[4] + "000000000")[:9]))
	if c.sinceMidnight > 24*time.Hour {
		return clock{}, errClock
	}
	return c, nil
}

// number reads digits that a pattern has matched. None are 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// parseDate returns midnight UTC of a date.
func parseDate(text string) (time.Time, error) {
	text = strings.TrimSpace(dateNoise.ReplaceAllString(text, ""))
	if m := numericDate.FindStringSubmatch(text); m != nil {
		a, b := number(m[1]), number(m[2])
		if a != b && a <= 12 && b <= 12 {
			return time.Time{}, errors.New("could have the day or the month first; write the date as YYYY-MM-DD")
		}
		text = fmt.Sprintf("%s-%d-%d", m[3], min(a, b), max(a, b))
	}
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, text); err == nil {
			return date, nil
		}
	}
	return time.Time{}, errors.New("must have a real date, written as YYYY-MM-DD")
}

// parseMoment reads a date with an optional time. Without an offset, it is local to zone.
func parseMoment(text string, zone *time.Location) (time.Time, error) {
	dateText, clockText, offset := plain(text), "00:00", ""
	if m := momentParts.FindStringSubmatch(dateText); m != nil {
		dateText, clockText, offset = m[1], m[2], m[3]
	} else if strings.Contains(dateText, ":") {
		return time.Time{}, errors.New("must be a time such as 2027-03-15 08:00 or 2027-03-15T08:00:00-04:00")
	}
	date, err := parseDate(dateText)
	if err != nil {
		return time.Time{}, err
	}
	c, err := parseClock(clockText)
	if err != nil {
		return time.Time{}, err
	}
	wall := date.Add(c.sinceMidnight)
	switch offset {
	case "":
		return inZone(wall, zone)
	case "z", "utc", "gmt":
		return wall, nil
	}
	east, err := time.Parse("-0700", (strings.Replace(offset, ":", "", 1) + "00")[:5])
	if err != nil {
		return time.Time{}, errors.New("must have an offset such as -04:00")
	}
	_, seconds := east.Zone()
	return wall.Add(-time.Duration(seconds) * time.Second), nil
}

// inZone finds the one instant at which zone's clocks show wall. time.Date would pick one silently
// where there are two or none.
func inZone(wall time.Time, zone *time.Location) (time.Time, error) {
	var found []time.Time
	for _, near := range []time.Duration{-24 * time.Hour, 24 * time.Hour} {
		_, offset := wall.Add(near).In(zone).Zone()
		at := wall.Add(-time.Duration(offset) * time.Second)
		if _, actual := at.In(zone).Zone(); actual == offset {
			found = append(found, at)
		}
	}
	switch {
	case len(found) == 0:
		return time.Time{}, fmt.Errorf("does not exist in %s, where the clocks go forward then; choose another time", zone)
	case !found[0].Equal(found[len(found)-1]):
		return time.Time{}, fmt.Errorf("happens twice in %s, where the clocks go back then; write %s or %s",
			zone, found[0].In(zone).Format(time.RFC3339), found[1].In(zone).Format(time.RFC3339))
	}
	return found[0], nil
}
