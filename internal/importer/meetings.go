package importer

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"registrar/internal/enrollment"
)

const (
	clockPattern = `(?:\d[\d:.h]*(?: ?(?:` + meridiemPattern + `))?|noon)`
	datePattern  = `(?:\d{4}[/.-]\d\d?[/.-]\d\d?|\d\d?[/.-]\d\d?[/.-]\d{4})`
)

var (
	meetingParts = regexp.MustCompile(`^([a-z][a-z ,./&-]*?):? ?(` + clockPattern + `) ?(?:-|to) ?(` + clockPattern + `)` +
		`(?:,? \(?(?:(` + datePattern + `) ?(?:-|to) ?(` + datePattern + `)\)?` +
		`|(?:from (` + datePattern + `))? ?(?:until (` + datePattern + `))?))?(?:$|[ ,;|&/]+)`)
	unscheduled = regexp.MustCompile(`^(?:(?:tb[ad]|arr|arranged|by arrangement|to be (?:announced|arranged|determined)` +
		`|online|async|asynchronous|none|n/a)\b|[ ,;|.-])*`)
	hourRange = regexp.MustCompile(`(?:[:.h]?\d\d|` + meridiemPattern + `|noon) ?(?:-|to) ?\d|\d ?(?:-|to) ?(?:\d+ ?[:ap]|noon)`)
	// Longer names come first, since the first that fits is taken.
	dayName = regexp.MustCompile(`^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|tues|weds|thurs?|mon|tue|wed|thu|fri|sat|sun` +
		`|mo|tu|we|th|fr|sa|su|[mtwrhfsu])`)
	dayRange   = regexp.MustCompile(`^([a-z]+)\.? ?(?:-| to | through ) ?([a-z]+)\.?$`)
	dayLetters = regexp.MustCompile(`^m?t?w?r?f?su$`)

	errMeeting = errors.New(`must be days and times such as "TuTh 12:30pm - 1:45pm" or "MWF 09:00-09:50", or TBA`)
)

// reviewMeetingColumns unbinds the columns that make no meeting, and says so.
func reviewMeetingColumns(t *table, mapped map[string]string) {
	_, chosen := mapped["meetings"]
	if times, ok := t.columns["times"]; ok && !chosen && !t.has("meetings") &&
		!t.mostly(times, func(cell string) bool { return cell != "" && unicode.IsDigit(rune(cell[0])) }) {
		t.columns["meetings"] = times // The days are in it too.
		t.unbind("times")
	}
	timed := t.has("times") || t.has("start") || t.has("end")
	if t.guessed["meetings"] && !timed && !t.mostly(t.columns["meetings"], hasDigit) {
		t.warn("%s has no times, so no meetings are read. If they are in other columns, map times, or start and end.", t.nameOf("meetings"))
		t.unbind("meetings")
	}
	if !t.has("meetings") {
		if timed && !chosen {
			t.warn("The file has times but no column of days, so no meetings are read. If it has one, map meetings to it.")
		}
		t.unbind("times", "start", "end", "from", "until")
	}
	if t.has("start") && t.has("end") {
		t.unbind("times")
	}
}

// meetings reads the meetings column, joined with the times and dates that have columns of their own.
func (r *record) meetings() *[]enrollment.Meeting {
	if !r.has("meetings") {
		return nil
	}
	return r.meetingsOn(r.text("meetings"))
}

// meetingsOn is meetings, for a text that stands in for that column.
func (r *record) meetingsOn(text string) *[]enrollment.Meeting {
	hours := cmp.Or(r.text("times"), r.text("start")+"-"+r.text("end"))
	if !hasDigit(text) && (r.has("times") || r.has("start")) {
		if noDays, noHours := isUnscheduled(text), isUnscheduled(hours); noDays || noHours {
			if !noHours {
				r.warn("the times %s have no days, so they make no meeting.", quote(hours))
			} else if !noDays {
				r.warn("the days %s have no times, so they make no meeting.", quote(text))
			}
			return new([]enrollment.Meeting)
		}
		text += " " + hours
	}
	meetings, err := parseMeetings(text)
	if err != nil {
		r.fail(enrollment.Invalid("meetings", "%s %v", quote(text), err))
	}
	for i, m := range meetings {
		meetings[i].From, meetings[i].Until = cmp.Or(m.From, r.day("from")), cmp.Or(m.Until, r.day("until"))
		if m.Overnight() {
			r.warn("%s-%s is taken to run past midnight.", m.Start, m.End)
		}
	}
	return &meetings
}

func (r *record) day(field string) string {
	if day := value(r, field, r.parseDay); day != nil {
		return *day
	}
	return ""
}

func (t *table) parseDay(text string) (string, error) {
	if t.dateOrder != "" {
		text = slashedDates.ReplaceAllString(text, t.dateOrder)
	}
	return parseDay(text)
}

// startsWithDays, hasHours and isClock know the cells of the columns that make a meeting.
func startsWithDays(cell string) bool {
	days := cell
	if i := strings.IndexFunc(cell, unicode.IsDigit); i >= 0 {
		days = cell[:i]
	}
	found, _ := parseDays(strings.Trim(plain(days), " ,:"))
	return len(found) > 0 || isUnscheduled(cell)
}

func hasHours(cell string) bool { return hourRange.MatchString(plain(cell)) || isUnscheduled(cell) }

func isClock(cell string) bool {
	_, err := parseClock(plain(cell))
	return err == nil || isUnscheduled(cell)
}

func isUnscheduled(text string) bool { return unscheduled.ReplaceAllString(plain(text), "") == "" }

func parseMeetings(text string) ([]enrollment.Meeting, error) {
	var meetings []enrollment.Meeting
	rest := plain(strings.ReplaceAll(text, "\n", ";"))
	for {
		if rest = rest[len(unscheduled.FindString(rest)):]; rest == "" {
			return meetings, nil
		}
		// No meeting is this long, and matching a short text keeps a long cell's cost linear.
		m := meetingParts.FindStringSubmatch(rest[:min(len(rest), 1000)])
		if m == nil {
			return nil, errMeeting
		}
		rest = rest[len(m[0]):]
		days, daysErr := parseDays(strings.Trim(m[1], " ,"))
		start, end, hoursErr := parseHours(m[2], m[3])
		from, fromErr := parseDay(m[4] + m[6])
		until, untilErr := parseDay(m[5] + m[7])
		if err := cmp.Or(daysErr, hoursErr, fromErr, untilErr); err != nil {
			return nil, err
		}
		meetings = append(meetings, enrollment.Meeting{Days: days, Start: start, End: end, From: from, Until: until})
	}
}

func parseDay(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	date, err := parseDate(plain(text))
	return date.Format(time.DateOnly), err
}

func parseDays(text string) ([]string, error) {
	if text == "daily" || text == "weekdays" {
		text = "mon-fri"
	}
	if m := dayRange.FindStringSubmatch(text); m != nil && dayName.FindString(m[1]) == m[1] && dayName.FindString(m[2]) == m[2] {
		first, last := weekday(m[1]), weekday(m[2])
		if last-first == 2 && strings.Contains(text, "-") || last < first {
			return nil, errors.New("could mean two days or the days between them; list each day")
		}
		return slices.Clone(enrollment.Weekdays[first : last+1]), nil
	}
	// Among single letters, U is Sunday and S is Saturday.
	if len(text) > 3 && dayLetters.MatchString(text) && strings.Contains(text, "r") {
		text = strings.TrimSuffix(text, "u") + " u"
	}
	var days []string
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		for word != "" && word != "and" {
			name := dayName.FindString(word)
			if name == "" {
				return nil, errMeeting
			}
			word = word[len(name):]
			day := enrollment.Weekdays[weekday(name)]
			switch {
			case name == "t" && (slices.Contains(days, "TUE") || slices.Contains(days, "WED")):
				day = "THU"
			case name == "s" && slices.Contains(days, "SAT"):
				day = "SUN"
			}
			days = append(days, day)
		}
	}
	return days, nil
}

// weekday gives the place in enrollment.Weekdays of a name that dayName matched.
func weekday(name string) int {
	switch name {
	case "r", "h":
		name = "th"
	case "u":
		name = "su"
	}
	prefix := strings.ToUpper(name[:min(len(name), 2)])
	return slices.IndexFunc(enrollment.Weekdays, func(day string) bool { return strings.HasPrefix(day, prefix) })
}

func parseHours(startText, endText string) (string, string, error) {
	const halfDay = 12 * time.Hour
	from, fromErr := parseClock(startText)
	to, toErr := parseClock(endText)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return "", "", err
	}
	start, end := from.sinceMidnight, to.sinceMidnight
	switch {
	case from.meridiem == "" && to.meridiem == "" && (from.early || to.early && start-end < halfDay):
		return "", "", errors.New("could be morning or afternoon; add am or pm, or write 24-hour times such as 14:30")
	case from.meridiem == "" && to.meridiem == "p" && start+halfDay < end: // 1:00-2:15pm
		start += halfDay
	case from.meridiem != "" && to.meridiem == "" && end < start && end < halfDay && start < end+halfDay: // 11am-1
		end += halfDay
	case end == 0 && start > 0:
		end = 2 * halfDay
	}
	// 10:00-12:00am is no class of 14 hours, but which of the two is wrong?
	if end-start > halfDay && (from.meridiem == "") != (to.meridiem == "") && (to.meridiem != "" || end < halfDay+time.Hour) {
		return "", "", errors.New("could be morning or evening; add am or pm to both times")
	}
	return formatClock(start), formatClock(end), nil
}

func formatClock(sinceMidnight time.Duration) string {
	minutes := int(sinceMidnight.Minutes())
	return fmt.Sprintf("%02d:%02d", minutes/60, minutes%60)
}
