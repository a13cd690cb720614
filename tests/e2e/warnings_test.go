package e2e_test

import (
	"net/http"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

var warningCases = sharedCases{
	"an import says what it left, merged and would change": func(c campus) {
		file := c.file("Code,Title,Credits,Teacher", "#A,Clay,1 TO 4 hours.,Ames", "Printed for the office,,,")
		c.upload("courses", "", file).refused(400, "INVALID_REQUEST", "defaultCapacity")
		c.upload("courses", "defaultCapacity=-1", file).refused(400, "INVALID_REQUEST", "defaultCapacity")
		result := c.imported("courses", "defaultCapacity=0&dryRun=true", file)
		assert.Equal(c.t, []any{[]string{"Teacher"}, int64(1)}, []any{result.UnusedColumns, result.SkippedCount})
		assert.Contains(c.t, (*result.Samples)[0].Changes, client.FieldChange{Field: "creditsMax", New: "4"})
		assert.Contains(c.t, (*result.Samples)[0].Changes, client.FieldChange{Field: "totalCapacity", New: "0"})

		output := c.importCommand("courses", file, "--default-capacity", "12", "--term", c.id("UNKNOWN"), "--dry-run").Want(0).Output
		for _, line := range []string{`column "Teacher" is not used`, "warning: Row 2", `totalCapacity: "" -> "12"`, "1 skipped"} {
			assert.Contains(c.t, output, line)
		}
		assert.Nil(c.t, c.imported("courses", "defaultCapacity=12", file).Samples)
		assert.EqualValues(c.t, 12, c.getCourse(c.id("A")).TotalCapacity)
	},

	"every import takes the query of the first release's command": func(c campus) {
		const query = "dryRun=false&encoding=&releaseSeats=false&termId="
		term, student := c.term("T", client.TermRules{}), c.student()
		c.imported("courses", query+term, c.file("courseId,totalCapacity", "#A,1"))
		assert.Equal(c.t, &term, c.getCourse(c.id("A")).TermID)
		c.imported("users", query, c.file("userId,isActive", student+",true"))
		c.raw(firstAdmin, http.MethodPost, "/admin/terms/"+term+"/students/import?"+query+term, c.file("userId,hold", student+",Fees")).is(200)
		assert.Contains(c.t, c.importCommand("standings", c.file("userId,hold", student+","), "--term", term, "--dry-run").Want(0).Output, `hold: "Fees" -> ""`)
	},

	"next term's file does not take this term's students along": func(c campus) {
		fall, spring := c.term("FALL", client.TermRules{}), c.term("SPRING", client.TermRules{})
		file := c.file("courseId,totalCapacity", "#A,5")
		assert.Nil(c.t, c.imported("courses", "termId="+fall, file).Warnings)
		assert.NotNil(c.t, c.imported("courses", "dryRun=true&termId="+spring, file).Warnings)
		c.enroll(c.student(), c.id("A")).accepted()
		c.upload("courses", "termId="+spring, file).refused(409, "TERM_LOCKED", fall, spring)
		c.patch(c.id("A"), client.CoursePatch{TermID: given(spring)}).refused(409, "TERM_LOCKED", fall, spring)
	},

	"single writes answer with warnings, and reads do not": func(c campus) {
		course, student := c.course("ART", 1), c.student()
		assert.Contains(c.t, c.patch(course, client.CoursePatch{TermID: given("NOWHEN")}).is(200).body, `"warnings":["There is no term NOWHEN`)
		assert.Nil(c.t, c.getCourse(course).Warnings)
		assert.NotContains(c.t, c.resize(course, 2).is(200).body, "warnings")

		user, err := c.admin().CreateUserWithResponse(c.t.Context(), client.NewUser{UserID: student + "_", Username: "Twin", Email: c.id("twin@example.edu")})
		c.answer(user, err).is(201)
		require.NotNil(c.t, user.JSON201.Warnings)

		closes := time.Date(2027, 4, 1, 0, 0, 0, 0, time.UTC)
		term := c.term("T", client.TermRules{ClosesAt: given(closes)})
		standing, err := c.admin().PutStandingWithResponse(c.t.Context(), term, student, client.StandingRules{OpensAt: given(closes.Add(time.Hour))})
		c.answer(standing, err).is(200)
		require.NotNil(c.t, standing.JSON200.Warnings)
		earlier, err := c.admin().PutTermWithResponse(c.t.Context(), term, client.TermRules{ClosesAt: given(closes.Add(-time.Hour))})
		c.answer(earlier, err).is(200)
		require.NotNil(c.t, earlier.JSON200.Warnings)
	},

	"a meeting past midnight clashes with the next morning's": func(c campus) {
		student, term := c.student(), c.id("T")
		c.enroll(student, c.course("STARS", 1, inTerm(term, 0, meets("MON", "22:00", "01:00")))).accepted()
		c.enroll(student, c.course("BREAD", 1, inTerm(term, 0, meets("TUE", "00:30", "03:00")))).refused(400, "TIME_CONFLICT")
	},
}
