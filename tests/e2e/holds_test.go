package e2e_test

import (
	"net/http"

	"github.com/stretchr/testify/assert"

	"registrar/api/client"
)

func (c campus) holdSources(student string) (sources []string) {
	c.t.Helper()
	for _, hold := range fetch[[]struct{ Source string }](c, student, "/users/"+student+"/holds") {
		sources = append(sources, hold.Source)
	}
	return sources
}

var holdCases = sharedCases{
	"each source has its own hold, and a standing's is one more": func(c campus) {
		student, term := c.student(), c.term("TERM", client.TermRules{})
		course, otherTerm := c.section("ART", 1, fields{}), c.section("LATER", 1, fields{"termId": c.term("NEXT", client.TermRules{})})
		bursar := c.placeHold(firstAdmin, student, "bursar", fields{}).createdID()
		assert.Equal(c.t, bursar, c.placeHold(firstAdmin, student, "bursar", fields{}).createdID(), "a retry makes no second one")
		health := c.placeHold(firstAdmin, student, "health", fields{"termId": term}).createdID()
		c.placeHold(firstAdmin, student, "health", fields{"termId": c.id("TYPO")}).refused(404, "NOT_FOUND", c.id("TYPO"))
		c.standing(term, student, client.StandingRules{Hold: given("Overdue book")})
		assert.Equal(c.t, []string{"bursar", "health", "standing"}, c.holdSources(student))
		c.enroll(student, course).refused(400, "ON_HOLD", "Ask bursar", "Ask health", "Overdue book")
		c.enroll(student, otherTerm).refused(400, "ON_HOLD", "Ask bursar")

		c.liftHold(firstAdmin, student, bursar).is(204)
		c.liftHold(firstAdmin, student, bursar).is(404)
		c.enroll(student, otherTerm).accepted()
		c.liftHold(firstAdmin, student, "standing:"+term).is(204)
		assert.Equal(c.t, []string{"health"}, c.holdSources(student))
		c.enroll(student, course).refused(400, "ON_HOLD", "Ask health")
		c.liftHold(firstAdmin, student, health).is(204)
		c.enroll(student, course).accepted()
	},

	"a hold blocks drops only if it says so, and never leaving a waitlist": func(c campus) {
		student, full := c.student(), c.section("FULL", 0, fields{})
		first, second := c.section("FIRST", 1, fields{}), c.section("SECOND", 1, fields{"credits": 1, "creditsMax": 3})
		for _, course := range []string{full, first, second} {
			c.fill(course, student)
		}
		c.placeHold(firstAdmin, student, "bursar", fields{}).is(201)
		c.enrollOrWait(student, c.section("ALSO-FULL", 0, fields{})).refused(400, "ON_HOLD")
		c.swap(student, first, c.section("THIRD", 1, fields{})).refused(400, "ON_HOLD")
		c.sendFields(student, http.MethodPatch, "/enrollments/"+second, fields{"credits": 2}).refused(400, "ON_HOLD")
		c.drop(student, first).accepted()

		c.placeHold(firstAdmin, student, "athletics", fields{"blocksDrops": true}).is(201)
		c.drop(student, second).refused(400, "ON_HOLD", "Ask athletics")
		c.drop(student, full).accepted()
		c.raw(firstAdmin, http.MethodDelete, "/admin/enrollments/"+second+"/"+student+"?reason=Withdrawn", "").accepted()
		c.awaitPlaces(student, places{})
	},
}
