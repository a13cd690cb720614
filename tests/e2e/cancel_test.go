package e2e_test

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"

	"registrar/activities"
	"registrar/api/client"
)

type cancelReport struct {
	activities.Cancelled
	NotMoved []struct{ UserID, Code, Reason string }
}

func (r cancelReport) causes() (causes []string) {
	for _, student := range r.NotMoved {
		causes = append(causes, student.UserID+" "+student.Code)
	}
	return causes
}

var cancelCases = sharedCases{
	"everyone is dropped and told, whatever the deadline": func(c campus) {
		term := c.term("TERM", client.TermRules{DropDeadline: given(time.Now().Add(-time.Hour))})
		s, course := c.students(4), c.course("ART", 2, inTerm(term, 3))
		c.fill(course, s[:3]...)
		report := resultOf[cancelReport](c.cancel(course, ""))
		assert.Equal(c.t, [4]int{2, 1, 0, 2}, [4]int{report.Enrolled, report.Waitlisted, report.Moved, report.Dropped})
		for _, student := range s[:3] {
			assert.Empty(c.t, c.placesOf(student, false))
			c.awaitTold(student, "DROPPED_BY_STAFF", course, cancelReason)
		}
		c.enroll(s[3], course).refused(404, "COURSE_NOT_FOUND")
		assert.Equal(c.t, report, resultOf[cancelReport](c.cancel(course, "")), "a repeat gives the same report")

		c.patchSection(course, fields{"isActive": true}).is(200)
		c.fill(course, s[3])
		assert.Equal(c.t, 1, resultOf[cancelReport](c.cancel(course, "")).Enrolled, "a restored course starts a new one")
		c.awaitAudited(course, map[string]int{"CREATE_COURSE": 1, "REMOVE_COURSE": 2, "RESTORE_COURSE": 1, "CANCEL_COURSE": 2})
	},

	"those who fit are moved, in the order they enrolled": func(c campus) {
		term := c.term("TERM", client.TermRules{MaxCredits: given(6.0)})
		monday := []client.Meeting{meets("MON", "09:00", "10:00")}
		course := c.section("OLD", 7, fields{"credits": 1, "creditsMax": 6})
		target := c.section("NEW", 3, fields{"credits": 2, "creditsMax": 4, "meetings": monday})
		s := c.students(8)
		c.fill(c.section("CLASH", 1, fields{"meetings": monday}), s[6])
		c.fill(c.section("HEAVY", 1, fields{"credits": 5}), s[5])
		c.fill(target, s[4])
		c.fill(course, s[6], s[5], s[4], s[3])
		c.ask(s[2], client.EnrollmentRequest{CourseID: course, Credits: new(6.0)}).accepted()
		c.fill(course, s[1], s[0], s[7])
		c.sendFields(s[3], http.MethodPatch, "/enrollments/"+course, fields{"credits": 3}).accepted()
		past := given(time.Now().Add(-time.Hour))
		c.term("TERM", client.TermRules{MaxCredits: given(6.0), ClosesAt: past, DropDeadline: past})

		report := resultOf[cancelReport](c.cancel(course, target))
		assert.Equal(c.t, []string{
			s[6] + " TIME_CONFLICT", s[5] + " CREDIT_LIMIT", s[4] + " ALREADY_ENROLLED", s[1] + " COURSE_FULL", s[0] + " COURSE_FULL",
		}, report.causes())
		assert.Contains(c.t, report.NotMoved[0].Reason, c.id("CLASH"))
		assert.Equal(c.t, [4]int{7, 1, 2, 5}, [4]int{report.Enrolled, report.Waitlisted, report.Moved, report.Dropped})
		assert.Equal(c.t, term, report.TermID)
		c.awaitSeats(target, s[2], s[3], s[4])
		c.awaitSeats(course)
		assert.Equal(c.t, []float64{4, 3}, []float64{c.rowOf(s[2], target).Credits, c.rowOf(s[3], target).Credits})
		c.awaitTold(s[3], "ENROLLED_BY_STAFF", target, cancelReason)
	},

	"nobody is moved ahead of the target's waitlist": func(c campus) {
		s, course, target := c.students(3), c.section("OLD", 1, fields{}), c.section("NEW", 1, fields{})
		c.fill(course, s[0])
		c.fill(target, s[1], s[2])
		c.drop(s[1], target).accepted()
		assert.Equal(c.t, []string{s[0] + " COURSE_FULL"}, resultOf[cancelReport](c.cancel(course, target)).causes())
		c.awaitSeats(target, s[2])
	},

	"a full pool still lets its students move within it": func(c campus) {
		_, first, second := c.crossListed(2)
		s := c.students(3)
		c.fill(first, s[:2]...)
		c.fill(second, s[2])
		assert.Equal(c.t, 2, resultOf[cancelReport](c.cancel(first, second)).Moved)
		c.awaitSeats(second, s[:2]...)
	},

	"a linked set is moved or dropped whole": func(c campus) {
		lecture, lab1, lab2 := c.lectureWithLabs()
		c.resize(lab1, 2).is(200)
		s := c.students(3)
		for _, student := range s {
			c.enrollWith(student, lecture, lab1).accepted()
		}
		c.cancel(lab1, lecture).refused(400, "INVALID_REQUEST", "same component")
		assert.Equal(c.t, []string{s[1] + " COURSE_FULL"}, resultOf[cancelReport](c.cancel(lab1, lab2)).causes())
		assert.Equal(c.t, places{lecture: "CONFIRMED", lab2: "CONFIRMED"}, c.placesOf(s[0], false))
		assert.Empty(c.t, c.placesOf(s[1], false))
		assert.Empty(c.t, c.placesOf(s[2], false))
		c.awaitTold(s[1], "DROPPED_BY_STAFF", lab1, cancelReason)
		c.awaitTold(s[0], "ENROLLED_BY_STAFF", lab2, cancelReason)
		told := func(student string) []string {
			return c.column("SELECT message FROM notifications WHERE user_id = $1 AND type LIKE '%BY_STAFF'", student)
		}
		if assert.Len(c.t, told(s[1]), 1) && assert.Len(c.t, told(s[0]), 1) {
			assert.Contains(c.t, told(s[1])[0], lecture)
			assert.Regexp(c.t, "It replaces .*"+lab1, told(s[0])[0])
		}

		resultOf[cancelReport](c.cancel(lab2, ""))
		c.awaitSeats(lecture)
	},

	"the command lists all who did not fit, and the history none": func(c campus) {
		s, course, target := c.students(205), c.section("OLD", 205, fields{}), c.section("NEW", 2, fields{})
		c.atOnce(s, func(_ int, student string) answer { return c.enroll(student, course) })
		output := c.command("course", "cancel", course, "--reason", cancelReason, "--move-to", target).Want(0).Output
		assert.Equal(c.t, 203, strings.Count(output, "was not moved: COURSE_FULL"))
		assert.Contains(c.t, output, course+" is cancelled: 2 moved, 203 dropped, 0 waits ended")
		for events := c.stack.Temporal.GetWorkflowHistory(c.t.Context(), strings.Fields(output)[1], "", false, 0); events.HasNext(); {
			event, err := events.Next()
			assert.NoError(c.t, err)
			assert.NotContains(c.t, fmt.Sprint(event), c.tag+"-S")
		}
	},

	"bad input changes nothing": func(c campus) {
		course, removed := c.section("ART", 1, fields{}), c.section("GONE", 1, fields{})
		c.removeCourse(removed)
		over := c.course("OVER", 1, inTerm(c.term("OVER-TERM", client.TermRules{EndsOn: new("2020-05-01")}), 1))
		c.cancel(c.id("NONE"), "").refused(404, "COURSE_NOT_FOUND")
		c.cancel(course, c.id("NONE")).refused(404, "COURSE_NOT_FOUND", c.id("NONE"))
		c.cancel(course, course).refused(400, "INVALID_REQUEST", "another course")
		c.cancel(course, removed).refused(400, "INVALID_REQUEST", "removed")
		c.cancel(course, over).refused(400, "INVALID_REQUEST", "same term")
		c.cancel(course, "A\x00").refused(400, "INVALID_REQUEST", "moveTo")
		c.cancel(over, "").refused(409, "TERM_LOCKED", "history")
		for _, body := range []fields{{}, {"reason": " "}, {"reason": strings.Repeat("x", 501)}} {
			c.sendFields(firstAdmin, http.MethodPost, "/admin/courses/"+course+"/cancel", body).refused(400, "INVALID_REQUEST", "reason")
		}
		assert.True(c.t, c.getCourse(course).IsActive)
	},
}
