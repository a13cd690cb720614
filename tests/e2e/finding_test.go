package e2e_test

import (
	"encoding/csv"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

var findingCases = sharedCases{
	"numbers come in their order, and words in any": func(c campus) {
		for id, name := range map[string]string{"GEO-100": "Rocks of the Moon", "GEO-2": "Rivers", "GEO-10": "Rocks"} {
			c.searchable(id, name)
		}
		assert.Equal(c.t, []string{"GEO-2", "GEO-10", "GEO-100"}, c.search(""))
		assert.Equal(c.t, []string{"GEO-100"}, c.search("moon rock "))
		assert.Equal(c.t, []string{"GEO-2"}, c.search("geo2"))
	},

	"a roster and its export sort as people alphabetise": func(c campus) {
		s, course := c.students(4), c.course("ART", 4)
		for i, name := range []string{"Young", "de Vries", "Åberg", "Clark"} {
			c.answer(c.admin().UpdateUserWithResponse(c.t.Context(), s[i], client.UserPatch{Username: &name})).is(http.StatusOK)
		}
		c.fill(course, s...)
		c.awaitSeats(course, s...)

		var roster struct{ Content []struct{ Username string } }
		listed := c.raw(firstAdmin, http.MethodGet, "/admin/courses/"+course+"/roster?sort=name", "").is(http.StatusOK)
		require.NoError(c.t, json.Unmarshal([]byte(listed.body), &roster))
		file := c.raw(firstAdmin, http.MethodGet, "/admin/export/enrollments?sort=name&courseId="+course, "").is(http.StatusOK)
		rows, err := csv.NewReader(strings.NewReader(file.body)).ReadAll()
		require.NoError(c.t, err)
		require.Len(c.t, rows, 5)
		for i, name := range []string{"Åberg", "Clark", "de Vries", "Young"} {
			assert.Equal(c.t, name, roster.Content[i].Username)
			assert.Equal(c.t, name, rows[i+1][2])
		}
	},

	"a chart's days begin at midnight in the zone that is asked for": func(c campus) {
		student, course := c.student(), c.course("ART", 1)
		c.fill(course, student)
		c.awaitSeats(course, student)
		zone, err := time.LoadLocation("America/New_York")
		require.NoError(c.t, err)
		day := time.Now().In(zone).AddDate(0, 0, -3)
		midnight := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, zone)
		c.exec("UPDATE enrollments SET created_at = $1 WHERE course_id = $2", midnight.Add(22*time.Hour), course)

		response, err := c.admin().GetCourseAnalyticsWithResponse(c.t.Context(), course,
			&client.GetCourseAnalyticsParams{Range: new(client.GetCourseAnalyticsParamsRange("30d")), TimeZone: new(zone.String())})
		c.answer(response, err).is(http.StatusOK)
		assert.Contains(c.t, response.JSON200.TimeSeries.Points, client.TimePoint{Timestamp: midnight.UTC(), Enrollments: 1})
		c.raw(firstAdmin, http.MethodGet, "/admin/analytics/timeseries?timeZone=Campus", "").refused(400, "INVALID_REQUEST", "timeZone")
	},
}

func TestRequestsThatNeverReachAdmissionAreLimited(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	s, course := c.students(2), c.course("ART", 1)
	limited := c.through("REGISTRAR_OTHER_RATE=0.01", "REGISTRAR_OTHER_BURST=3")
	for user, body := range map[string]string{s[0]: "{", s[1]: `{"courseId":""}`, "NOBODY": `{"courseId":"ART"}`} {
		var statuses []int
		for range 4 {
			statuses = append(statuses, limited.raw(user, http.MethodPost, "/enrollments", body, "Idempotency-Key", "k").status)
		}
		assert.Less(t, statuses[0], http.StatusTooManyRequests, user)
		assert.Equal(t, http.StatusTooManyRequests, statuses[3], user)
	}
	limited.enroll(s[0], course).accepted()
}
