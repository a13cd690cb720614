package e2e_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

var enrollingCases = sharedCases{
	"a 202 is in the log, shows at once, and is confirmed": func(c campus) {
		student, course := c.student(), c.course("ART", 3)
		a := c.raw(student, http.MethodPost, "/enrollments", `{"courseId":"`+course+`"}`, "Idempotency-Key", "first").accepted()
		assert.JSONEq(c.t, `{"message":"Enrollment accepted","status":"PROCESSING","outcome":"CONFIRMED",
			"moves":[{"courseId":"`+course+`","outcome":"CONFIRMED"}]}`, a.body)
		assert.Contains(c.t, []string{"PROCESSING", "CONFIRMED"}, c.placesOf(student, false)[course])

		log := c.logOf(course)
		require.NotEmpty(c.t, log)
		var record map[string]any
		require.NoError(c.t, json.Unmarshal([]byte(log[0]), &record))
		assert.Subset(c.t, record, map[string]any{"userId": student, "courseId": course})
		assert.NotEmpty(c.t, record["timestamp"])

		c.awaitPlaces(student, places{course: "CONFIRMED"})
		polled := c.raw(student, http.MethodGet, strings.TrimPrefix(a.header.Get("Location"), "/api/v1"), "").is(http.StatusOK)
		assert.JSONEq(c.t, `{"courseId":"`+course+`","courseName":"Course ART","status":"CONFIRMED","credits":0,"removed":false}`, polled.body)
		c.awaitSeats(course, student)
		detail := c.getCourse(course)
		assert.Equal(c.t, []int64{1, 2}, []int64{detail.EnrollmentCount, detail.AvailableSeats})
	},

	"refusals name their cause": func(c campus) {
		s, course := c.students(2), c.course("ART", 1)
		c.enroll(s[0], course).accepted()
		c.enroll(s[0], course).refused(400, "ALREADY_ENROLLED", "User is already enrolled in this course")
		c.enroll(s[1], course).refused(400, "COURSE_FULL", "Course is full")
		c.enroll(s[1], c.course("NONE", 0)).refused(400, "COURSE_FULL")
		c.drop(s[1], course).refused(400, "NOT_ENROLLED", course)
		c.drop(s[1], c.id("GHOST")).refused(404, "COURSE_NOT_FOUND", "GHOST")
		c.awaitSeats(course, s[0])
	},

	"200 students get exactly the last 2 seats": func(c campus) {
		course := c.course("ART", 2)
		got := c.atOnce(c.students(200), func(_ int, student string) answer { return c.enroll(student, course) })
		require.Equal(c.t, map[string]int{acceptedCode: 2, "COURSE_FULL": 198}, countsOf(got))
		c.awaitSeats(course, got[acceptedCode]...)
	},

	"panic clicks take one seat": func(c campus) {
		student, course := c.student(), c.course("ART", 10)
		keys := []string{"same", "same", "same", "same", "same", "a", "b", "c", "d", "e"}
		got := c.atOnce(keys, func(_ int, key string) answer {
			return c.enrollWithKey(student, key, client.EnrollmentRequest{CourseID: course}).decision()
		})
		assert.Len(c.t, slices.Compact(got[acceptedCode]), 1, "one key wins")
		assert.Len(c.t, got["ALREADY_ENROLLED"], len(keys)-len(got[acceptedCode]))
		assert.Len(c.t, slices.Compact(c.logOf(course)), 1, "the log may hold copies, but of one change")
		c.awaitSeats(course, student)
	},

	"a drop frees the seat and stays in the history": func(c campus) {
		s, course := c.students(2), c.course("ART", 1)
		c.enroll(s[0], course).accepted()
		c.raw(s[0], http.MethodDelete, "/enrollments/"+course, "").accepted()
		assert.Empty(c.t, c.placesOf(s[0], false))
		c.awaitSeats(course)
		assert.Equal(c.t, places{course: "CANCELLED"}, c.placesOf(s[0], true))
		c.enroll(s[1], course).accepted()
		c.awaitSeats(course, s[1])
	},

	"add, drop, add outlasts a shuffled redelivery": func(c campus) {
		student, course := c.student(), c.course("ART", 1)
		c.enroll(student, course).accepted()
		c.drop(student, course).accepted()
		c.enroll(student, course).accepted()
		c.awaitPlaces(student, places{course: "CONFIRMED"})
		log := c.logOf(course)
		require.GreaterOrEqual(c.t, len(log), 3)
		again := slices.Repeat(log, 3)
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(again), func(i, j int) { again[i], again[j] = again[j], again[i] })
		c.deliver(course, again...)
		c.deliver(course, log[1])
		c.awaitSeats(course, student)
		assert.EqualValues(c.t, 1, c.getCourse(course).EnrollmentCount)
	},

	"an id may hold any printable character": func(c campus) {
		student := c.student()
		for i, name := range []string{"A/B", "50% off?", "a+b #1", "Díaz 日本", `'; DROP "x"`, "a%2Fb"} {
			course := c.course(fmt.Sprint(i, name), 1)
			c.enroll(student, course).accepted()
			c.answer(c.as(student).GetEnrollmentWithResponse(c.t.Context(), student, course)).is(http.StatusOK)
			c.awaitSeats(course, student)
			c.drop(student, course).accepted()
			assert.Equal(c.t, course, c.getCourse(course).CourseID)
		}
	},
}

var keyCases = sharedCases{
	"a duplicate learns the first outcome": func(c campus) {
		s, course := c.students(2), c.course("ART", 1)
		request := client.EnrollmentRequest{CourseID: course}
		c.enrollWithKey(s[0], "won", request).decision().accepted()
		c.enrollWithKey(s[1], "lost", request).decision().refused(400, "COURSE_FULL")
		c.drop(s[0], course).accepted()
		c.awaitSeats(course)

		won := c.enrollWithKey(s[0], "won", request).refused(409, "DUPLICATE_REQUEST", "Conflict: Request already processed or in progress")
		assert.Equal(c.t, &client.OriginalAnswer{Status: 202, Code: acceptedCode}, won.Original)
		lost := c.enrollWithKey(s[1], "lost", request).refused(409, "DUPLICATE_REQUEST")
		assert.Equal(c.t, &client.OriginalAnswer{Status: 400, Code: "COURSE_FULL"}, lost.Original)
		assert.Empty(c.t, c.holders(course), "neither retry took the free seat")
	},

	"a key serves one request": func(c campus) {
		student, art, bio := c.student(), c.course("ART", 1), c.course("BIO", 1)
		c.enrollWithKey(student, "key", client.EnrollmentRequest{CourseID: art}).decision().accepted()
		c.enrollWithKey(student, "key", client.EnrollmentRequest{CourseID: bio}).refused(409, "KEY_REUSED")
		c.enrollWithKey(student, "key", client.EnrollmentRequest{CourseID: art, Waitlist: new(true)}).refused(409, "KEY_REUSED")
		c.raw(student, http.MethodDelete, "/enrollments/"+art, "", "Idempotency-Key", "key").refused(409, "KEY_REUSED")
		c.awaitPlaces(student, places{art: "CONFIRMED"})
	},

	"a key is its user's own": func(c campus) {
		s, course := c.students(2), c.course("ART", 2)
		for _, student := range s {
			a := c.enrollWithKey(student, "key", client.EnrollmentRequest{CourseID: course})
			a.decision().accepted()
		}
		c.awaitSeats(course, s...)
	},

	"a retried drop does not undo a later add": func(c campus) {
		student, course := c.student(), c.course("ART", 1)
		drop := func() answer {
			return c.raw(student, http.MethodDelete, "/enrollments/"+course, "", "Idempotency-Key", "drop")
		}
		c.enroll(student, course).accepted()
		drop().decision().accepted()
		c.enroll(student, course).accepted()
		drop().refused(409, "DUPLICATE_REQUEST")
		c.awaitPlaces(student, places{course: "CONFIRMED"})
	},
}
