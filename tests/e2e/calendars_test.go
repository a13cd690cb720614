package e2e_test

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/emersion/go-ical"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

func (c campus) datedTerm(name string) string {
	c.t.Helper()
	c.sendFields(firstAdmin, http.MethodPut, "/admin/terms/"+c.id(name),
		fields{"name": "Spring", "startsOn": "2037-01-14", "endsOn": "2037-04-28", "timeZone": "America/New_York"}).is(200)
	return c.id(name)
}

func on(day, room string) []fields {
	return []fields{{"days": []string{day}, "start": "09:00", "end": "10:00", "room": room}}
}

// newCalendar returns the path of a new address, under /api/v1.
func (c campus) newCalendar(user string) string {
	c.t.Helper()
	var issued client.CalendarAddress
	require.NoError(c.t, json.Unmarshal([]byte(c.raw(user, http.MethodPost, "/users/"+user+"/calendar", "").is(200).body), &issued))
	path, ours := strings.CutPrefix(issued.URL, c.url+"/api/v1")
	require.True(c.t, ours, issued.URL)
	return path
}

// calendar gives each event's start and room, by its id.
func (c campus) calendar(path string) map[string]string {
	c.t.Helper()
	file := c.raw("", http.MethodGet, path, "").is(200)
	assert.Equal(c.t, "text/calendar; charset=utf-8", file.header.Get("Content-Type"))
	parsed, err := ical.NewDecoder(strings.NewReader(file.body)).Decode()
	require.NoError(c.t, err)
	events := map[string]string{}
	for _, e := range parsed.Events() {
		start, err := e.DateTimeStart(nil)
		require.NoError(c.t, err)
		events[e.Props.Get(ical.PropUID).Value] = start.Format("Mon Jan 2 15:04 MST ") + e.Props.Get(ical.PropLocation).Value
	}
	return events
}

// onlyEvent waits for a calendar to have just one, and returns its id.
func (c campus) onlyEvent(path, want string) (id string) {
	c.t.Helper()
	awaitValue(c, []string{want}, func() (events []string) {
		for uid, e := range c.calendar(path) {
			id, events = uid, append(events, e)
		}
		return events
	})
	return id
}

var calendarCases = sharedCases{
	"it has seats and teaching, and follows edits under the same ids": func(c campus) {
		term, s, teacher := c.datedTerm("TERM"), c.students(2), c.user("TEACHER", "STAFF")
		art := c.section("ART", 1, fields{"termId": term, "meetings": on("MON", "Hall 1"), "instructors": taughtBy(teacher)["instructors"]})
		full := c.section("FULL", 1, fields{"termId": term, "meetings": on("TUE", "Hall 2"), "offerHours": 24})
		gone := c.section("GONE", 1, fields{"termId": term, "meetings": on("WED", "Hall 3")})
		c.fill(full, s[1], s[0])
		c.fill(gone, s[0])
		c.fill(art, s[0])
		c.awaitSeats(gone, s[0])
		c.removeCourse(gone)
		path := c.newCalendar(s[0])
		id := c.onlyEvent(path, "Mon Jan 19 09:00 EST Hall 1")
		assert.NotEqual(c.t, id, c.onlyEvent(c.newCalendar(teacher), "Mon Jan 19 09:00 EST Hall 1"))

		etag := c.raw("", http.MethodGet, path, "").header.Get("ETag")
		c.drop(s[1], full).accepted()
		awaitValue(c, []string{"OFFERED"}, func() []string {
			return c.column("SELECT status FROM enrollments WHERE course_id = $1 AND user_id = $2", full, s[0])
		})
		c.raw("", http.MethodGet, path, "", "If-None-Match", etag).is(304)

		c.sendFields(firstAdmin, http.MethodPatch, "/courses/"+art, fields{"meetings": on("FRI", "Annex")}).is(200)
		c.raw("", http.MethodGet, path, "", "If-None-Match", etag).is(200)
		path = c.newCalendar(s[0])
		assert.Equal(c.t, id, c.onlyEvent(path, "Fri Jan 16 09:00 EST Annex"))
		c.drop(s[0], art).accepted()
		awaitValue(c, map[string]string{}, func() map[string]string { return c.calendar(path) })
	},

	"an address ends when it is replaced or revoked, or its user is removed": func(c campus) {
		student := c.student()
		ended := func(path string) { c.raw("", http.MethodGet, path, "").refused(404, "NOT_FOUND", "no calendar") }
		first, second := c.newCalendar(student), c.newCalendar(student)
		ended(first)
		c.calendar(second)
		assert.Contains(c.t, c.raw(student, http.MethodGet, "/users/"+student+"/calendar", "").is(200).body, "issuedAt")
		c.raw(student, http.MethodDelete, "/users/"+student+"/calendar", "").is(204)
		ended(second)
		assert.JSONEq(c.t, "{}", c.raw(student, http.MethodGet, "/users/"+student+"/calendar", "").is(200).body)

		third := c.newCalendar(student)
		c.removeUser(student).is(204)
		ended(third)
		c.raw(firstAdmin, http.MethodPost, "/users/"+student+"/calendar", "").refused(404, "USER_NOT_FOUND")
	},

	"a course without dates is named in a warning": func(c campus) {
		student, course := c.student(), c.section("ART", 1, fields{"termId": c.term("TERM", client.TermRules{}), "meetings": on("MON", "Hall 1")})
		c.fill(course, student)
		c.awaitSeats(course, student)
		issued := c.raw(student, http.MethodPost, "/users/"+student+"/calendar", "", "X-Forwarded-Proto", "https", "X-Forwarded-Host", "enroll.example.edu").is(200)
		assert.Contains(c.t, issued.body, course+") is left out")
		assert.Contains(c.t, issued.body, "https://enroll.example.edu/api/v1/calendars/")
		assert.Empty(c.t, c.calendar(c.newCalendar(student)))
	},
}
