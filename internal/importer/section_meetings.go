package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

const mostMeetings = 50

var (
	slashedDates = regexp.MustCompile(`\b(\d\d?)[/.-](\d\d?)[/.-](\d{4})\b`)
	hasDate      = regexp.MustCompile(datePattern + `|\d\d?[ -]\pL{3,9}[ -]\d{4}|\pL{3,9} \d\d?,? \d{4}|\b\d{8}\b`)
	// hyphenatedDays is a list, not a range, where bars divide a meeting's parts.
	hyphenatedDays = regexp.MustCompile(`^[mtwrfsu](?:-[mtwrfsu])+$`)
)

func isDate(cell string) bool { return hasDate.MatchString(plain(cell)) }

// sectionMeetings reads a row's meetings with their rooms, or returns nil if the file has none.
func (r *record) sectionMeetings() *[]enrollment.Meeting {
	if !r.has("meetings") && !r.has("times") && !r.has("start") {
		return nil
	}
	from, until := r.dateRange(r.text("dates"))
	text, rooms := r.unbar(r.text("meetings"))
	for _, day := range dayFields {
		if cell := r.text(day); cell != "" && cell != "-" {
			if on, err := parseFlag(cell); on || err != nil {
				text += " " + day
			}
		}
	}
	if text == "" && from != "" && from == until {
		text = dateOf(from).Weekday().String()
	}
	meetings := r.meetingsOn(text)
	if len(rooms) == 0 {
		rooms = strings.FieldsFunc(r.text("room"), func(c rune) bool { return c == ';' || c == '\n' })
	}
	if len(rooms) != len(*meetings) {
		rooms = slices.Repeat([]string{strings.Join(rooms, ";")}, len(*meetings))
	}
	for i := range *meetings {
		m := &(*meetings)[i]
		m.From, m.Until, m.Room = cmp.Or(m.From, from), cmp.Or(m.Until, until), joinRoom(r.text("building"), rooms[i])
		r.fail(m.Check())
	}
	return meetings
}

func joinRoom(building, room string) string {
	if building = spaced(building); isUnscheduled(building) || strings.HasPrefix(room, building+" ") {
		building = ""
	}
	if nobody.MatchString(plain(room)) {
		room = ""
	}
	return strings.TrimSpace(building + " " + label(room))
}

// dateRange reads one date, or a first and a last.
func (r *record) dateRange(cell string) (from, until string) {
	if isUnscheduled(cell) {
		return "", ""
	}
	dates := hasDate.FindAllString(plain(cell), 3)
	if len(dates) == 0 || len(dates) > 2 {
		r.fail(enrollment.Invalid("dates", "%s must be one date, or a first and a last, such as 2027-01-25 - 2027-05-07", quote(cell)))
		return "", ""
	}
	from, fromErr := r.parseDay(dates[0])
	until, untilErr := r.parseDay(dates[len(dates)-1])
	if err := cmp.Or(fromErr, untilErr); err != nil {
		r.fail(enrollment.Invalid("dates", "%s %v", quote(cell), err))
	}
	return from, until
}

// unbar rewrites lines such as "M-W | 9:00 AM - 9:50 AM | Hall 2", whose parts come in any order, as plain meetings
// and their rooms. It leaves any other cell as it is.
func (r *record) unbar(cell string) (text string, rooms []string) {
	if !strings.Contains(cell, "|") {
		return cell, nil
	}
	var lines []string
	for _, line := range strings.FieldsFunc(cell, func(c rune) bool { return c == '\n' || c == ';' }) {
		var days, hours, dates string
		var room []string
		for part := range strings.SplitSeq(line, "|") {
			switch part = strings.TrimSpace(part); {
			case isUnscheduled(part):
			case isDate(part):
				from, until := r.dateRange(part)
				dates = " from " + from + " until " + until
			case hyphenatedDays.MatchString(plain(part)):
				days = strings.ReplaceAll(plain(part), "-", " ")
			case hasHours(part) && startsWithDays(part) && strings.Contains(part, ":"):
				return cell, nil
			case hours == "" && hasHours(part) && hasDigit(part[:1]):
				hours = part
			case days == "" && !hasDigit(part) && startsWithDays(part):
				days = part
			default:
				room = append(room, part)
			}
		}
		if days+hours != "" {
			lines, rooms = append(lines, days+" "+hours+dates), append(rooms, strings.Join(room, " "))
		}
	}
	if strings.Join(rooms, "") == "" {
		rooms = nil
	}
	return strings.Join(lines, "; "), rooms
}

func dateOf(day string) time.Time {
	date, _ := time.Parse(time.DateOnly, day) // The date was checked when it was read.
	return date
}

func weeksOn(day string, weeks int) string {
	return dateOf(day).AddDate(0, 0, 7*weeks).Format(time.DateOnly)
}

// foldMeetings drops repeats, and makes weekly meetings of those that are listed date by date.
func foldMeetings(meetings []enrollment.Meeting) []enrollment.Meeting {
	var weekly, dated []enrollment.Meeting
	seen := map[[6]string]bool{}
	for _, m := range meetings {
		k := [6]string{strings.Join(m.Days, ""), m.Start, m.End, m.From, m.Until, m.Room}
		if seen[k] {
			continue
		}
		if seen[k] = true; m.From == "" || m.From != m.Until {
			weekly = append(weekly, m)
			continue
		}
		if day := enrollment.Weekdays[(dateOf(m.From).Weekday()+6)%7]; slices.Contains(m.Days, day) {
			m.Days = []string{day}
		}
		dated = append(dated, m)
	}
	slices.SortFunc(dated, func(a, b enrollment.Meeting) int {
		return cmp.Or(cmp.Compare(a.Start+a.End+a.Room, b.Start+b.End+b.Room), slices.Compare(a.Days, b.Days), cmp.Compare(a.From, b.From))
	})
	// Weeks off are kept, so that two labs in alternate weeks don't clash, unless that takes too many meetings.
	runs := weeklyRuns(dated, false)
	if len(weekly)+len(runs) > mostMeetings {
		runs = weeklyRuns(dated, true)
	}
	if len(runs) <= mostMeetings {
		runs = joinDays(runs)
	}
	return append(weekly, runs...)
}

func sameSlot(a, b enrollment.Meeting) bool {
	return a.Start == b.Start && a.End == b.End && a.Room == b.Room
}

func weeklyRuns(dated []enrollment.Meeting, overGaps bool) (runs []enrollment.Meeting) {
	for _, m := range dated {
		if n := len(runs) - 1; n >= 0 && sameSlot(runs[n], m) && slices.Equal(runs[n].Days, m.Days) && (overGaps || m.From <= weeksOn(runs[n].Until, 1)) {
			runs[n].Until = m.Until
		} else {
			runs = append(runs, m)
		}
	}
	return runs
}

// joinDays makes one meeting of runs on different days, where that adds no date to either.
func joinDays(runs []enrollment.Meeting) (joined []enrollment.Meeting) {
	slices.SortStableFunc(runs, func(a, b enrollment.Meeting) int { return cmp.Compare(a.From, b.From) })
	var earliestEnd []string
	for _, m := range runs {
		i := 0
		for ; i < len(joined); i++ {
			if j := joined[i]; sameSlot(j, m) && m.From < weeksOn(j.From, 1) && max(j.Until, m.Until) < weeksOn(min(earliestEnd[i], m.Until), 1) {
				break
			}
		}
		if i == len(joined) {
			joined, earliestEnd = append(joined, m), append(earliestEnd, m.Until)
			continue
		}
		days := slices.Concat(joined[i].Days, m.Days)
		joined[i].Days = slices.DeleteFunc(slices.Clone(enrollment.Weekdays), func(day string) bool { return !slices.Contains(days, day) })
		joined[i].Until, earliestEnd[i] = max(joined[i].Until, m.Until), min(earliestEnd[i], m.Until)
	}
	return joined
}
