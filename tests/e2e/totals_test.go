package e2e_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

// TestWholeCampus has what counts everything, and so can't share a system.
func TestWholeCampus(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.step("analytics", testAnalytics)
	c.step("real files", testRealFiles)
	c.step("exports import back unchanged", testRoundTrip)
	c.step("the last admin stays", testLastAdmin)
}

func testAnalytics(c campus) {
	summary := func() client.Analytics {
		response, err := c.admin().GetAnalyticsWithResponse(c.t.Context())
		c.answer(response, err).is(http.StatusOK)
		return *response.JSON200
	}
	assert.Equal(c.t, client.Analytics{
		TopCourses: []client.CourseFigures{}, FullestCourses: []client.CourseFigures{}, DepartmentBreakdown: []client.DepartmentFigures{},
	}, summary())

	c.imported("courses", "", c.file("courseId,courseName,department,totalCapacity",
		"#BIG,Big,Art,9", "#FULL,Full,Art,2", "#EMPTY,Empty,Biology,5", "#GONE,Gone,Biology,50"))
	s, big, full, gone := c.students(5), c.id("BIG"), c.id("FULL"), c.id("GONE")
	c.fill(big, s...)
	c.drop(s[4], big).accepted()
	c.fill(full, s[:3]...)
	c.fill(gone, s[0])
	c.removeCourse(gone)

	// Art has 4 + 2 of 9 + 2 seats. Biology has 1 of 5 + 1, since a removed course offers only what is held.
	bigFigures := client.CourseFigures{CourseID: big, CourseName: "Big", Enrollments: 4, Capacity: 9, UtilizationPercent: 44.4}
	fullFigures := client.CourseFigures{CourseID: full, CourseName: "Full", Enrollments: 2, Capacity: 2, Waitlisted: 1, UtilizationPercent: 100}
	departments := []client.DepartmentFigures{
		{Department: "Art", Enrollments: 6, CourseCount: 2, Capacity: 11, Waitlisted: 1, UtilizationPercent: 54.5},
		{Department: "Biology", Enrollments: 1, CourseCount: 1, Capacity: 6, UtilizationPercent: 16.7},
	}
	c.awaitSeats(big, s[:4]...)
	awaitValue(c, client.Analytics{
		TotalCourses: 4, ActiveCourses: 3, TotalEnrollments: 7, TotalWaitlisted: 1, TotalCapacity: 17, UtilizationPercent: 41.2,
		TopCourses: []client.CourseFigures{bigFigures, fullFigures}, FullestCourses: []client.CourseFigures{fullFigures, bigFigures},
		DepartmentBreakdown: departments,
	}, summary)
	byDepartment, err := c.admin().GetDepartmentAnalyticsWithResponse(c.t.Context())
	c.answer(byDepartment, err).is(http.StatusOK)
	assert.Equal(c.t, departments, *byDepartment.JSON200)

	testTimeSeries(c, big, s[:4])
}

// testTimeSeries dates the course's four enrollments back, and the three others a little.
func testTimeSeries(c campus, course string, students []string) {
	const day = 24 * time.Hour
	now := time.Now()
	recently, began := now.Add(-10*time.Minute), []time.Time{now.Add(-5 * time.Hour), now.Add(-3 * day), now.Add(-20 * day), now.Add(-40 * day)}
	c.exec("UPDATE enrollments SET created_at = $1", recently)
	for i, student := range students {
		c.exec("UPDATE enrollments SET created_at = $1 WHERE course_id = $2 AND user_id = $3", began[i], course, student)
	}
	for name, span := range map[string]struct {
		width            time.Duration
		buckets, inRange int
	}{"1h": {time.Minute, 60, 0}, "24h": {time.Hour, 24, 1}, "7d": {6 * time.Hour, 28, 2}, "30d": {day, 30, 3}} {
		check := func(series client.TimeSeries, moments ...time.Time) {
			want, got := map[int64]int64{}, map[int64]int64{}
			for _, moment := range moments {
				want[moment.Truncate(span.width).Unix()]++
			}
			require.Len(c.t, series.Points, span.buckets, name)
			for i, point := range series.Points {
				assert.Equal(c.t, time.Duration(i)*span.width, point.Timestamp.Sub(series.Points[0].Timestamp), name)
				if point.Enrollments != 0 {
					got[point.Timestamp.Unix()] = point.Enrollments
				}
			}
			assert.Equal(c.t, want, got, name)
			assert.WithinRange(c.t, series.Points[span.buckets-1].Timestamp, now.Truncate(span.width), time.Now(), name)
		}
		all, err := c.admin().GetTimeSeriesWithResponse(c.t.Context(), &client.GetTimeSeriesParams{Range: new(client.GetTimeSeriesParamsRange(name))})
		c.answer(all, err).is(http.StatusOK)
		check(*all.JSON200, append([]time.Time{recently, recently, recently}, began[:span.inRange]...)...)
		one, err := c.admin().GetCourseAnalyticsWithResponse(c.t.Context(), course, &client.GetCourseAnalyticsParams{Range: new(client.GetCourseAnalyticsParamsRange(name))})
		c.answer(one, err).is(http.StatusOK)
		check(one.JSON200.TimeSeries, began[:span.inRange]...)
		assert.InDelta(c.t, 44.4, one.JSON200.UtilizationPercent, 0)
	}
}

func testRealFiles(c campus) {
	folder := filepath.Join("..", "..", "..", "shared", "data")
	if _, err := os.Stat(folder); err != nil {
		c.t.Skip("the published files are not in ../shared/data beside the repository")
	}
	read := func(name string) string {
		file, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(c.t, err)
		return string(file)
	}
	// Each file goes into a term of its own, which tells its courses from the others'.
	totals := func(term string) []string {
		return c.column("SELECT count(*) || ' courses, ' || sum(total_capacity) || ' seats' FROM courses WHERE term_id = $1", term)
	}

	harvard := c.importCommand("courses", read("harvard-course-enrollment-fall-2015.csv"), "--term", "2015").Want(0).Output
	assert.Contains(c.t, harvard, "2413 created")
	assert.Contains(c.t, harvard, "TOTALS:")
	assert.Equal(c.t, []string{"2413 courses, 47085 seats"}, totals("2015"))
	assert.Equal(c.t, []int64{945, 837}, []int64{c.getCourse("COMPSCI-50").TotalCapacity, c.getCourse("EXPOS-20").TotalCapacity})
	assert.Equal(c.t, [3]int64{0, 0, 2413}, tallyOf(c.imported("courses", "", read("harvard-course-enrollment-fall-2015.semicolon.csv"))))

	c.importCommand("courses", read("harvard-enrollment-fall-2016.xlsx"), "--term", "2016",
		"--map", "courseId=Course Title", "--map", "courseName=Course Name", "--map", "enrollment=Total").Want(0)
	assert.Equal(c.t, []string{"2161 courses, 44283 seats"}, totals("2016"))

	c.imported("courses", "termId=UVA&map=courseId=ClassNumber&map=totalCapacity=EnrollmentLimit", read("virginia-sections.csv"))
	assert.Equal(c.t, []string{"8039 courses, 257122 seats"}, totals("UVA"))
	assert.Len(c.t, c.column("SELECT course_id FROM courses WHERE term_id = 'UVA' AND meetings <> '[]'"), 4434)

	roster := c.imported("users", "", read("oneroster-users.csv"))
	assert.EqualValues(c.t, 8, roster.Created)
	assert.Len(c.t, roster.Skipped, 2)

	clashing := c.column(`SELECT course_id FROM courses WHERE total_capacity > 0
		AND meetings @> '[{"days": ["TUE", "THU"], "start": "12:30", "end": "13:45"}]' ORDER BY course_id LIMIT 2`)
	c.enroll("604863", clashing[0]).accepted()
	c.enroll("604863", clashing[1]).refused(400, "TIME_CONFLICT", clashing[0])
}

func testRoundTrip(c campus) {
	meeting := meets("SUN", "22:00", "24:00")
	meeting.From = new("2027-01-25")
	c.removeCourse(c.course("odd  id", 0, inTerm("FALL", 0.5, meeting, meets("MON", "01:00", "02:00")), waitlistOf(0), func(course *client.NewCourse) {
		course.CourseName, course.Description = `=HYPERLINK("x")`, given(" Two \"lines\",\r\nand a tab\t; Díaz ")
	}))
	c.answer(c.admin().CreateUserWithResponse(c.t.Context(), client.NewUser{UserID: "007", Username: "-Total, 'A'", Email: "+7@example.edu"})).is(201)
	c.removeUser("007").is(204)
	for _, table := range []string{"courses", "users"} {
		rows := int64(len(c.column("SELECT '' FROM " + table)))
		assert.Equal(c.t, [3]int64{0, 0, rows}, tallyOf(c.imported(table, "", c.export(table))), table)
	}
}

func testLastAdmin(c campus) {
	c.removeUser(firstAdmin).refused(409, "LAST_ADMIN")
	c.raw(firstAdmin, http.MethodPatch, "/admin/users/"+firstAdmin, `{"role":"STUDENT"}`).refused(409, "LAST_ADMIN")
	c.upload("users", "", c.file("userId,isActive", firstAdmin+",false")).refused(409, "LAST_ADMIN")

	admins := []string{firstAdmin, c.student()}
	c.raw(firstAdmin, http.MethodPatch, "/admin/users/"+admins[1], `{"role":"ADMIN"}`).is(200)
	got := c.atOnce(admins, func(_ int, admin string) answer {
		return c.answer(c.as(admin).RemoveUserWithResponse(c.t.Context(), admin))
	})
	require.Equal(c.t, map[string]int{"": 1, "LAST_ADMIN": 1}, countsOf(got), "two who leave at once")
	c.raw(got["LAST_ADMIN"][0], http.MethodGet, "/admin/users", "").is(200)
	c.raw(got[""][0], http.MethodGet, "/admin/users", "").is(401)
}
