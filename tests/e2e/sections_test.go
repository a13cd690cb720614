package e2e_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/tests/stack"
)

type fields map[string]any

func (c campus) sendFields(user, method, path string, body fields) answer {
	c.t.Helper()
	text, err := json.Marshal(body)
	require.NoError(c.t, err)
	return c.raw(user, method, path, string(text), "Idempotency-Key", rand.Text()).decision()
}

func (c campus) addSection(name string, capacity int, more fields) answer {
	c.t.Helper()
	more["courseId"], more["courseName"], more["totalCapacity"] = c.id(name), name, capacity
	if more["termId"] == nil {
		more["termId"] = c.id("TERM")
	}
	return c.sendFields(firstAdmin, http.MethodPost, "/courses", more)
}

func (c campus) section(name string, capacity int, more fields) string {
	c.t.Helper()
	c.addSection(name, capacity, more).is(201)
	return c.id(name)
}

func (c campus) patchSection(id string, patch fields) answer {
	c.t.Helper()
	return c.sendFields(firstAdmin, http.MethodPatch, "/courses/"+id, patch)
}

func (c campus) sizePool(id string, capacity int) answer {
	c.t.Helper()
	return c.sendFields(firstAdmin, http.MethodPut, "/admin/pools/"+id, fields{"capacity": capacity})
}

// lectureWithLabs has two labs of one seat each.
func (c campus) lectureWithLabs() (lecture, lab1, lab2 string) {
	c.t.Helper()
	lab1, lab2 = c.section("LAB1", 1, fields{"code": "CS 2150", "component": "LAB"}), c.section("LAB2", 1, fields{"code": "cs-2150", "component": "lab"})
	lecture = c.section("LEC", 5, fields{"code": "CS2150", "component": "LEC", "needs": []string{"LAB"}, "credits": 3})
	for _, lab := range []string{lab1, lab2} {
		c.patchSection(lab, fields{"needs": []string{"LEC"}}).is(200)
	}
	return lecture, lab1, lab2
}

func (c campus) crossListed(capacity int) (pool, first, second string) {
	c.t.Helper()
	pool = c.id("POOL")
	c.sizePool(pool, capacity).is(200)
	return pool, c.section("AAS", 20, fields{"poolId": pool}), c.section("RELG", 20, fields{"poolId": pool})
}

func (c campus) enrollWith(student, course string, with ...string) answer {
	return c.ask(student, client.EnrollmentRequest{CourseID: course, With: &with, Waitlist: new(true)})
}

func (a answer) moves() (moves []string) {
	a.c.t.Helper()
	var body client.Acceptance
	require.NoError(a.c.t, json.Unmarshal([]byte(a.accepted().body), &body))
	for _, m := range *body.Moves {
		moves = append(moves, fmt.Sprint(m.CourseID[len(a.c.tag)+1:], " ", m.Outcome))
	}
	return moves
}

func (c campus) rowOf(student, course string) client.StudentEnrollment {
	c.t.Helper()
	response, err := c.as(student).GetEnrollmentWithResponse(c.t.Context(), student, course)
	c.answer(response, err).is(200)
	return *response.JSON200
}

var sectionCases = sharedCases{
	"a lecture and its lab come and go together": func(c campus) {
		lecture, lab1, lab2 := c.lectureWithLabs()
		s := c.students(2)
		c.enroll(s[0], lecture).refused(400, "LINK_REQUIRED", "LAB")
		c.enroll(s[0], lab1).refused(400, "LINK_REQUIRED", "LEC")
		assert.Equal(c.t, []string{"LEC CONFIRMED", "LAB1 CONFIRMED"}, c.enrollWith(s[0], lecture, lab1).moves())
		assert.Equal(c.t, []string{"LEC WAITLISTED", "LAB1 WAITLISTED"}, c.enrollWith(s[1], lecture, lab1).moves())
		c.awaitSeats(lecture, s[0])
		since := c.column("SELECT created_at::text FROM enrollments WHERE course_id = $1 AND user_id = $2", lecture, s[0])

		assert.Equal(c.t, []string{"LAB2 CONFIRMED", "LAB1 CANCELLED"}, c.swap(s[0], lab1, lab2).moves())
		c.awaitPlaces(s[1], places{lecture: "CONFIRMED", lab1: "CONFIRMED"})
		assert.Equal(c.t, since, c.column("SELECT created_at::text FROM enrollments WHERE course_id = $1 AND user_id = $2", lecture, s[0]))
		assert.Equal(c.t, []string{"LAB2 CANCELLED", "LEC CANCELLED"}, c.drop(s[0], lab2).moves())
		c.awaitSeats(lecture, s[1])
	},

	"staff swap, and keep to links and to one section": func(c campus) {
		lecture, lab1, lab2 := c.lectureWithLabs()
		student := c.student()
		c.sendFields(firstAdmin, http.MethodPut, "/admin/terms/"+c.id("TERM"), fields{"dropDeadline": "2001-01-01T00:00:00Z"}).is(200)
		staff := func(course string, more fields) answer {
			more["userId"], more["courseId"], more["reason"] = student, course, "Timetable"
			return c.sendFields(firstAdmin, http.MethodPost, "/admin/enrollments", more)
		}
		staff(lecture, fields{}).refused(400, "LINK_REQUIRED")
		staff(lecture, fields{"with": []string{lab1}}).accepted()
		staff(lab2, fields{}).refused(400, "SAME_COURSE", lab1)
		c.swap(student, lab1, lab2).refused(400, "DROP_DEADLINE_PASSED")
		staff(lab2, fields{"replaces": lab1}).accepted()
		c.awaitPlaces(student, places{lecture: "CONFIRMED", lab2: "CONFIRMED"})
	},

	"a rush fills a pool exactly": func(c campus) {
		pool, first, second := c.crossListed(20)
		codes := c.atOnce(c.students(60), func(i int, id string) answer { return c.enroll(id, []string{first, second}[i%2]) })
		require.Equal(c.t, map[string]int{acceptedCode: 20, "COURSE_FULL": 40}, countsOf(codes))
		awaitValue(c, []string{"20"}, func() []string { return c.column("SELECT enrolled::text FROM pools WHERE pool_id = $1", pool) })
		assert.Contains(c.t, c.raw("", http.MethodGet, "/courses/"+first, "").is(200).body, `"availableSeats":0`)
		c.sizePool(pool, 19).refused(409, "CAPACITY_BELOW_ENROLLED", pool)

		_, err := c.stack.DB.Exec(c.t.Context(), "INSERT INTO enrollments (course_id, user_id) VALUES ($1, $2)", first, codes["COURSE_FULL"][0])
		require.ErrorContains(c.t, err, "would have 21 students")
	},

	"a pool's students may swap within it, and its lists are one": func(c campus) {
		pool, first, second := c.crossListed(1)
		s := c.students(3)
		c.fill(first, s[0])
		c.fill(second, s[1])
		c.fill(first, s[2])
		c.enroll(s[0], second).refused(400, "SAME_COURSE", first)
		c.swap(s[0], first, second).accepted()
		c.awaitSeats(first)
		c.sizePool(pool, 2).is(200)
		c.awaitPlaces(s[1], places{second: "CONFIRMED"})
		c.awaitPlaces(s[2], places{first: "WAITLISTED 1"})
	},

	"a course brings its students into a pool, and takes them out": func(c campus) {
		pool, first, _ := c.crossListed(2)
		s, outside := c.students(4), c.section("MDST", 20, fields{})
		c.fill(first, s[0])
		c.fill(outside, s[0], s[1], s[2])
		c.patchSection(outside, fields{"poolId": pool}).refused(409, "CAPACITY_BELOW_ENROLLED", pool)
		c.drop(s[2], outside).accepted()
		c.awaitSeats(outside, s[0], s[1])
		c.patchSection(outside, fields{"poolId": pool}).is(200)
		c.fill(first, s[3])
		c.awaitPlaces(s[3], places{first: "WAITLISTED 1"})
		c.patchSection(outside, fields{"poolId": nil}).is(200)
		c.awaitPlaces(s[3], places{first: "CONFIRMED"})
	},

	"credits are chosen and changed": func(c campus) {
		course, student := c.section("IND", 1, fields{"credits": 1, "creditsMax": 6}), c.student()
		c.sendFields(firstAdmin, http.MethodPut, "/admin/terms/"+c.id("TERM"), fields{"maxCredits": 5}).is(200)
		c.ask(student, client.EnrollmentRequest{CourseID: course, Credits: new(7.0)}).refused(400, "INVALID_REQUEST", "from 1 to 6")
		c.ask(student, client.EnrollmentRequest{CourseID: course, Credits: new(2.5)}).accepted()
		assert.InDelta(c.t, 2.5, c.rowOf(student, course).Credits, 0)
		c.sendFields(student, http.MethodPatch, "/enrollments/"+course, fields{"credits": 6}).refused(400, "CREDIT_LIMIT")
		c.sendFields(student, http.MethodPatch, "/enrollments/"+course, fields{"credits": 4}).accepted()
		awaitValue(c, []string{"4"}, func() []string { return c.column("SELECT credits::text FROM enrollments WHERE course_id = $1", course) })
		assert.Contains(c.t, c.raw(firstAdmin, http.MethodGet, "/admin/export/enrollments?courseId="+course, "").is(200).body, c.id("TERM")+",4,,\n")
	},

	"bad sections are refused": func(c campus) {
		pool, first, _ := c.crossListed(2)
		c.addSection("LEC", 1, fields{"code": "CS 1", "component": "LEC", "needs": []string{"LAB"}}).refused(400, "INVALID_REQUEST", "no LAB section")
		c.addSection("LEC", 1, fields{"poolId": pool, "termId": c.id("OTHER")}).refused(400, "INVALID_REQUEST", "span terms")
		c.patchSection(first, fields{"termId": c.id("OTHER")}).refused(400, "INVALID_REQUEST", "span terms")
		c.addSection("LEC", 1, fields{"credits": 3, "creditsMax": 2}).refused(400, "INVALID_REQUEST", "creditsMax")
		c.raw(firstAdmin, http.MethodGet, "/courses/"+c.id("LEC"), "").is(404)
		assert.Contains(c.t, c.addSection("LEC", 1, fields{"poolId": c.id("NEW")}).is(201).body, "has no capacity yet")
	},

	"a term that is over keeps a removed student's seat": func(c campus) {
		term, student := "/admin/terms/"+c.id("TERM"), c.student()
		c.sendFields(firstAdmin, http.MethodPut, term, fields{"startsOn": "2001-05-01", "endsOn": "2001-01-01"}).refused(400, "INVALID_REQUEST", "endsOn")
		c.sendFields(firstAdmin, http.MethodPut, term, fields{"name": "Long ago", "endsOn": "2001-05-01"}).is(200)
		over, current := c.section("OLD", 1, fields{}), c.course("NEW", 1)
		c.fill(over, student)
		c.fill(current, student)
		c.raw(firstAdmin, http.MethodDelete, "/admin/users/"+student, "").is(204)
		c.awaitSeats(current)
		c.awaitSeats(over, student)
		c.raw(firstAdmin, http.MethodDelete, term, "").refused(409, "TERM_LOCKED", over)
	},

	"a term that no course names can be deleted": func(c campus) {
		term := "/admin/terms/" + c.id("TERM")
		c.sendFields(firstAdmin, http.MethodPut, term, fields{"closesAt": "2001-01-01T00:00:00Z"}).is(200)
		student := c.student()
		c.sendFields(firstAdmin, http.MethodPut, term+"/students/"+student, fields{"hold": "Fees"}).is(200)
		c.raw(firstAdmin, http.MethodDelete, term, "").is(204)
		c.raw(firstAdmin, http.MethodDelete, term, "").is(404)
		c.enroll(student, c.section("ART", 1, fields{})).accepted()
	},
}

func TestSectionsSurviveARebuildAndAreVerified(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	lecture, lab, _ := c.lectureWithLabs()
	pool, first, second := c.crossListed(1)
	s, variable := c.students(2), c.section("IND", 1, fields{"credits": 1, "creditsMax": 6})
	for _, student := range s {
		c.enrollWith(student, lecture, lab).accepted()
	}
	c.fill(first, s[0])
	c.ask(s[0], client.EnrollmentRequest{CourseID: variable, Credits: new(4.0)}).accepted()
	c.loseRedis()
	c.verify()
	c.enroll(s[1], second).refused(400, "COURSE_FULL")
	assert.InDelta(t, 4, c.rowOf(s[0], variable).Credits, 0)
	c.drop(s[0], lecture).accepted()
	c.awaitPlaces(s[1], places{lecture: "CONFIRMED", lab: "CONFIRMED"})

	// An edit that reached only Postgres is mended with no rebuild.
	epoch := c.epochInPostgres()
	c.exec("UPDATE courses SET pool_id = '' WHERE course_id = $1", first)
	awaitValue(c, "0", func() string {
		c.raw(firstAdmin, http.MethodPost, "/admin/reconcile", "").accepted()
		return c.stack.Redis.HGet(t.Context(), "registrar:counters", "pool:"+pool).Val()
	})
	assert.Equal(t, epoch, c.epochInPostgres())

	c.worker.Kill()
	c.exec("UPDATE enrollments SET credits = 5 WHERE course_id = $1", variable)
	assert.Contains(t, stack.Run(t, c.stack.Env(), "verify").Want(1).Output, variable)
}
