package e2e_test

import (
	"net/http"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

var officeCases = sharedCases{
	"a refusal names its fields, for a form": func(c campus) {
		for body, want := range map[string]client.FieldProblem{
			`"meetings": [{"days": [], "start": "09:00", "end": "10:00"}]`: {Field: "meetings[0].days", Problem: "needs at least 1"},
			`"credits": 2000`:               {Field: "credits", Problem: "must be at most 1000"},
			`"credits": 3, "creditsMax": 2`: {Field: "creditsMax", Problem: "must not be below credits, which is 3"},
		} {
			refusal := c.raw(firstAdmin, http.MethodPost, "/courses", `{"courseId": "X", "courseName": "X", "totalCapacity": 1, `+body+`}`)
			assert.Equal(c.t, &[]client.FieldProblem{want}, refusal.refused(400, "INVALID_REQUEST").Fields)
		}
	},

	"no new course takes the id that the search's route hides": func(c campus) {
		c.raw(firstAdmin, http.MethodPost, "/courses", `{"courseId": "search", "courseName": "X", "totalCapacity": 1}`).
			refused(400, "INVALID_REQUEST", `courseId must not be "search"`)
	},

	"advice about a file can name the form's options in place of a script's": func(c campus) {
		student := c.student()
		c.enroll(student, c.course("HELD", 1)).accepted()
		c.awaitPlaces(student, places{c.id("HELD"): "CONFIRMED"})
		for _, try := range []struct{ kind, file, script, form string }{
			{"courses", c.file("Ref,Title,Seats", "#A,Clay,1"), "with map, as courseId=Column", "name one under Columns"},
			{"courses", c.file("Code,Title,Teacher", "#A,Clay,Ames"), "--default-capacity", "“Default capacity”"},
			{"courses", c.file("courseId,courseName", "#A,Clay"), "--default-capacity", "“Default capacity”"},
			{"users", c.file("userId,isActive", student+",false"), "--release-seats", "tick"},
			{"completions", c.file("userId,Grade", student+",A"), "code=Column", "under Columns"},
			{"enrollments", c.file("userId,Credits", student+",3"), "number=Column", "under Columns"},
		} {
			assert.Contains(c.t, c.upload(try.kind, "dryRun=true", try.file).is(400).Error, try.script)
			worded := c.upload(try.kind, "dryRun=true&wording=form", try.file).is(400).Error
			assert.Contains(c.t, worded, try.form)
			assert.NotRegexp(c.t, `--|=|%!|\bmap\b`, worded)
		}
	},

	"a term's setup counts what it has so far": func(c campus) {
		term, student := c.term("T", client.TermRules{}), c.student()
		read := func() client.Setup {
			response, err := c.admin().GetSetupWithResponse(c.t.Context(), &client.GetSetupParams{TermID: &term})
			c.answer(response, err).is(http.StatusOK)
			return *response.JSON200
		}
		before := read()
		assert.Zero(c.t, before.Courses+before.OwnOpenings)
		require.Positive(c.t, before.Students)

		c.course("KEPT", 1, inTerm(term, 1))
		c.removeCourse(c.course("GONE", 1, inTerm(term, 1)))
		c.standing(term, student, client.StandingRules{OpensAt: given(time.Now())})
		c.standing(term, c.student(), client.StandingRules{MaxCredits: given(4.0)})
		c.imported("completions", "", c.file("userId,code,grade", student+",GEN 1,A"))
		after := read()
		assert.Equal(c.t, []any{int64(1), int64(1), true}, []any{after.Courses, after.OwnOpenings, after.Completions})
	},
}
