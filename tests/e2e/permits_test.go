package e2e_test

import (
	"errors"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

// rejects requires that Postgres refuses a statement for a constraint.
func (c campus) rejects(constraint, sql string, args ...any) {
	c.t.Helper()
	_, err := c.stack.DB.Exec(c.t.Context(), sql, args...)
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	require.True(c.t, ok, "%s: %v", sql, err)
	assert.Equal(c.t, constraint, refusal.ConstraintName)
}

const (
	seatBySQL   = "INSERT INTO enrollments (course_id, user_id) VALUES ($1, $2)"
	unmarkBySQL = "UPDATE enrollments SET over_capacity_by = '' WHERE course_id = $1 AND user_id = $2"
)

var permitCases = sharedCases{
	"a permit waives its own rule, for its own course, and no other": func(c campus) {
		term, morning := c.term("TERM", client.TermRules{MaxCredits: given(4.0)}), meets("MON", "09:00", "10:00")
		taken, elsewhere := c.course("TAKEN", 9, inTerm(term, 1, morning)), c.section("ELSEWHERE", 9, fields{})
		rules := []struct {
			waiver, code string
			seats        int
			course       fields
		}{
			{"PREREQUISITE", "PREREQUISITE_MISSING", 1, requiring("BIO 1", "")},
			{"RESTRICTION", "RESTRICTED", 1, fields{"restrictedTo": []string{"BIO"}}},
			{"CONSENT", "CONSENT_REQUIRED", 1, fields{"consent": true}},
			{"RESERVE", "SEATS_RESERVED", 1, reserving("BIO", 1, farAhead)},
			{"TIME_CONFLICT", "TIME_CONFLICT", 1, fields{"meetings": []client.Meeting{morning}}},
			{"CREDIT_LIMIT", "CREDIT_LIMIT", 1, fields{"credits": 4}},
			{"CAPACITY", "COURSE_FULL", 0, fields{}},
		}
		for i, student := range c.students(len(rules)) {
			rule, course := rules[i], c.section(rules[i].waiver, rules[i].seats, rules[i].course)
			var others []string
			for _, other := range slices.Delete(slices.Clone(rules), i, i+1) {
				others = append(others, other.waiver)
			}
			c.fill(taken, student)
			c.permit(firstAdmin, student, course, others...).is(201)
			c.permit(firstAdmin, student, elsewhere, rule.waiver).is(201)
			c.enroll(student, course).refused(400, rule.code)
			c.permit(firstAdmin, student, course, rule.waiver).is(201)
			c.enroll(student, course).accepted()
		}
	},

	"a permit for a code covers a lecture and its lab, and one for the lecture does not": func(c campus) {
		student := c.student()
		lecture, lab, _ := c.lectureWithLabs()
		c.patchSection(lecture, fields{"consent": true}).is(200)
		c.patchSection(lab, fields{"consent": true}).is(200)
		c.permit(firstAdmin, student, lecture, "CONSENT").is(201)
		c.enrollWith(student, lecture, lab).refused(400, "CONSENT_REQUIRED", lab)
		c.permitWith(firstAdmin, student, fields{"code": "cs2150", "waives": []string{"CONSENT"}}).is(201)
		c.enrollWith(student, lecture, lab).accepted()
	},

	"a permit ends when it expires or is revoked, and its seat stays": func(c campus) {
		s, course := c.students(3), c.section("SEMINAR", 9, fields{"consent": true})
		c.permitWith(firstAdmin, s[0], fields{"courseId": course, "waives": []string{"CONSENT"}, "expiresAt": c.soon()}).is(201)
		used := c.permitWith(firstAdmin, s[1], fields{"courseId": course, "waives": []string{"CONSENT"}, "expiresAt": farAhead}).createdID()
		unused := c.permit(firstAdmin, s[2], course, "CONSENT").createdID()
		assert.Equal(c.t, unused, c.permit(firstAdmin, s[2], course, "CONSENT").createdID(), "a retry makes no second one")
		c.enroll(s[1], course).accepted()
		c.revoke(firstAdmin, used).is(204)
		c.revoke(firstAdmin, unused).is(204)
		c.revoke(firstAdmin, unused).is(404)
		c.enroll(s[2], course).refused(400, "CONSENT_REQUIRED")

		type permit struct{ Expired bool }
		awaitValue(c, []permit{{true}}, func() []permit { return fetch[[]permit](c, s[0], "/users/"+s[0]+"/permits") })
		c.enroll(s[0], course).refused(400, "CONSENT_REQUIRED")
		c.awaitSeats(course, s[1])
	},

	"with 31 of 30 taken, one drop promotes nobody": func(c campus) {
		adviser, seated, s := c.user("ADVISER", "STAFF", "ADVISER"), c.students(30), c.students(3)
		permitted, byStaff, newcomer := s[0], s[1], s[2]
		course := c.section("ART", 30, fields{})
		c.permit(adviser, seated[0], course, "CAPACITY").is(201) // With a seat free, it marks nothing.
		c.permit(adviser, permitted, course, "CAPACITY").is(201)
		c.fill(course, seated...)
		c.enroll(permitted, course).accepted()
		c.awaitSeats(course, append(seated, permitted)...)
		c.awaitMarks(course, seatMarks{permitted: adviser})
		assert.Zero(c.t, c.getCourse(course).AvailableSeats)
		c.rejects("courses_never_overbooked", seatBySQL, course, newcomer)
		c.rejects("courses_never_overbooked", unmarkBySQL, course, permitted)
		c.resize(course, 29).is(409)

		c.fill(course, newcomer)
		c.drop(seated[0], course).accepted()
		c.awaitSeats(course, append(seated[1:], permitted)...)
		c.staffEnroll(byStaff, course).refused(400, "COURSE_FULL")
		c.awaitPlaces(newcomer, places{course: "WAITLISTED 1"})
		c.drop(seated[1], course).accepted()
		c.awaitSeats(course, append(seated[2:], permitted, newcomer)...)

		c.enrollBeyond(byStaff, course).accepted()
		c.awaitMarks(course, seatMarks{permitted: adviser, byStaff: firstAdmin})
	},

	"a permit for capacity promotes nobody: the student asks": func(c campus) {
		s, course := c.students(2), c.section("ART", 1, fields{})
		c.fill(course, s...)
		c.permit(firstAdmin, s[1], course, "CAPACITY").is(201)
		c.awaitPlaces(s[1], places{course: "WAITLISTED 1"})
		c.enroll(s[1], course).accepted()
		c.awaitMarks(course, seatMarks{s[1]: firstAdmin})
		c.awaitWaitlist(course)
	},

	"a pool goes beyond its capacity in the same way": func(c campus) {
		s := c.students(5)
		_, first, second := c.crossListed(1)
		c.fill(first, s[0], s[3])
		c.permit(firstAdmin, s[1], second, "CAPACITY").is(201)
		c.enroll(s[1], second).accepted()
		c.enrollBeyond(s[2], first).accepted()
		c.awaitMarks(first, seatMarks{s[2]: firstAdmin})
		c.awaitMarks(second, seatMarks{s[1]: firstAdmin})
		c.awaitSeats(first, s[0], s[2])
		c.rejects("pools_never_overbooked", seatBySQL, second, s[4])
		c.rejects("pools_never_overbooked", unmarkBySQL, second, s[1])

		c.swap(s[2], first, second).accepted()
		c.awaitMarks(second, seatMarks{s[1]: firstAdmin, s[2]: firstAdmin})
		c.drop(s[0], first).accepted()
		c.drop(s[1], second).accepted()
		c.awaitSeats(second, s[2])
		c.awaitSeats(first)
		c.enroll(s[4], second).refused(400, "COURSE_FULL")
		c.drop(s[2], second).accepted()
		c.awaitSeats(first, s[3])
	},
}
