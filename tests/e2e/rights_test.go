package e2e_test

import (
	"net/http"

	"github.com/stretchr/testify/assert"

	"registrar/api/client"
)

var rightsCases = sharedCases{
	"a student with every right gains nothing for themselves": func(c campus) {
		student, classmate := c.user("ASSISTANT", "STUDENT", "ADVISER", "VIEWER", "OPERATOR"), c.student()
		lab, other := c.section("LAB", 1, taughtBy(student)), c.section("OTHER", 1, fields{"code": "BIO 2"})
		c.patchSection(lab, fields{"consent": true}).is(200)
		c.permit(student, student, lab, "CONSENT").refused(403, "FORBIDDEN", "themselves")
		c.permitWith(student, student, fields{"code": "BIO 2", "waives": []string{"CAPACITY"}}).refused(403, "FORBIDDEN", "themselves")
		c.enroll(student, lab).refused(400, "CONSENT_REQUIRED")
		c.permit(student, classmate, lab, "CONSENT").is(201)

		c.patchUser(student, fields{"tags": []string{"FIRST-YEAR"}}).is(200)
		c.sendFields(student, http.MethodPatch, "/admin/users/"+student, fields{"role": "ADMIN"}).is(403)
		c.sendFields(student, http.MethodPatch, "/courses/"+other, taughtBy(student)).is(403)

		hold := c.placeHold(firstAdmin, student, "advising", fields{}).createdID()
		c.liftHold(student, student, hold).refused(403, "FORBIDDEN", "their own")
		c.liftHold(student, classmate, hold).is(404)
		c.enroll(student, other).refused(400, "ON_HOLD")
		c.liftHold(firstAdmin, student, hold).is(204)
		c.enroll(student, other).accepted()
	},

	"a student who teaches can't permit themselves, or lift a hold": func(c campus) {
		student := c.user("ASSISTANT", "STUDENT")
		lab := c.section("LAB", 1, taughtBy(student))
		c.permit(student, student, lab, "PREREQUISITE").refused(403, "FORBIDDEN", "themselves")
		c.liftHold(student, student, c.placeHold(firstAdmin, student, "advising", fields{}).createdID()).is(403)
		c.permit(student, c.student(), lab, "PREREQUISITE").is(201)
	},

	"an adviser has only the source advising, and any permit": func(c campus) {
		adviser, student, term := c.user("ADVISER", "STAFF", "ADVISER"), c.student(), c.term("TERM", client.TermRules{})
		c.placeHold(adviser, student, "bursar", fields{}).refused(403, "FORBIDDEN", "advising")
		c.liftHold(adviser, student, c.placeHold(firstAdmin, student, "bursar", fields{}).createdID()).refused(403, "FORBIDDEN", "advising")
		c.standing(term, student, client.StandingRules{Hold: given("Fees")})
		c.liftHold(adviser, student, "standing:"+term).refused(403, "FORBIDDEN", "advising")
		c.liftHold(adviser, student, c.placeHold(adviser, student, "Advising", fields{}).createdID()).is(204)
		assert.Equal(c.t, []string{"bursar", "standing"}, c.holdSources(student))

		c.revoke(adviser, c.permitWith(adviser, student, fields{"code": "BIO 2", "waives": []string{"CAPACITY"}}).createdID()).is(204)
		c.raw(adviser, http.MethodGet, "/students/"+firstAdmin, "").is(404)
	},

	"an instructor has only permits that name their course, and none for capacity": func(c campus) {
		instructor, student := c.user("INSTRUCTOR", "STAFF"), c.student()
		own, sibling := c.section("OWN", 1, taughtBy(instructor)), c.section("SIBLING", 1, fields{"code": "BIO 2"})
		c.patchSection(own, fields{"code": "BIO 2"}).is(200)
		for _, beyond := range []fields{
			{"code": "BIO 2", "waives": []string{"CONSENT"}},
			{"courseId": own, "waives": []string{"CONSENT", "CAPACITY"}},
			{"courseId": sibling, "waives": []string{"CONSENT"}},
		} {
			c.permitWith(instructor, student, beyond).refused(403, "FORBIDDEN")
			c.revoke(instructor, c.permitWith(firstAdmin, student, beyond).createdID()).refused(403, "FORBIDDEN")
		}
		c.revoke(instructor, c.permit(instructor, student, own, "PREREQUISITE", "RESTRICTION", "CONSENT", "RESERVE", "TIME_CONFLICT", "CREDIT_LIMIT").createdID()).is(204)
		assert.Len(c.t, fetch[[]fields](c, student, "/users/"+student+"/permits"), 3)
		assert.Len(c.t, fetch[struct{ Content []fields }](c, instructor, "/admin/courses/"+own+"/permits").Content, 1)
	},

	"a right counts from the answer that gives it, until the one that takes it away": func(c campus) {
		user, student, course := c.user("DESK", "STAFF"), c.student(), c.section("ART", 1, fields{})
		paths := map[string]string{"ADVISER": "/users/" + student + "/holds", "VIEWER": "/admin/terms", "OPERATOR": "/admin/dlq"}
		for grant, path := range paths {
			c.patchUser(user, fields{"grants": []string{grant}}).is(200)
			c.raw(user, http.MethodGet, path, "").is(200)
			c.patchUser(user, fields{"grants": []string{}}).is(200)
			c.raw(user, http.MethodGet, path, "").is(403)
		}
		waitlist := "/admin/courses/" + course + "/roster?status=WAITLISTED"
		c.patchSection(course, taughtBy(user)).is(200)
		c.raw(user, http.MethodGet, waitlist, "").is(200)
		assert.Len(c.t, fetch[[]fields](c, user, "/users/"+user+"/teaching"), 1)
		permit := c.permit(user, student, course, "CONSENT").createdID()

		c.section("OTHER", 1, taughtBy(user))
		c.patchSection(course, taughtBy()).is(200)
		c.raw(user, http.MethodGet, waitlist, "").is(403)
		c.permit(user, student, course, "RESERVE").is(403)
		c.revoke(user, permit).is(403)
	},
}
