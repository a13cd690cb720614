package e2e_test

import (
	"net/http"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

var recordFileCases = sharedCases{
	"imported prerequisites, grades and tags decide who enrolls": func(c campus) {
		s, course := c.students(2), c.id("ALG")
		catalog := c.file("courseId,totalCapacity,prerequisites,restrictedTo,reserves", "#ALG,5,(CS 1110 or CS 1111) >= C-,CS-MAJOR,CS-MAJOR: 2")
		assert.Contains(c.t, c.upload("courses", "dryRun=true", catalog).is(http.StatusOK).body, `"field":"prerequisites"`)
		c.imported("courses", "", catalog)
		prose := c.imported("courses", "", c.file("courseId,prerequisites", "#ALG,junior standing"))
		assert.Equal(c.t, [3]int64{0, 0, 1}, tallyOf(prose))
		require.NotNil(c.t, prose.Warnings)
		assert.Contains(c.t, (*prose.Warnings)[0], `"junior standing"`)

		grades := c.file("Student ID,Subject,Catalog Nbr,Grade", s[0]+",CS,1110,b", s[0]+",ART,1,", s[1]+",CS,1110,D")
		assert.Equal(c.t, [3]int64{3, 0, 0}, tallyOf(c.imported("completions", "dryRun=true", grades)))
		assert.Equal(c.t, [3]int64{3, 0, 0}, tallyOf(c.imported("completions", "", grades)))
		assert.Equal(c.t, [3]int64{0, 0, 3}, tallyOf(c.imported("completions", "", grades)))
		c.enroll(s[0], course).refused(400, "RESTRICTED")
		c.imported("users", "", c.file("userId,tags", s[0]+",CS-MAJOR|SENIOR", s[1]+",cs-major"))
		c.enroll(s[0], course).accepted()
		c.enroll(s[1], course).refused(400, "PREREQUISITE_MISSING", "you have a D in CS 1110")

		c.awaitSeats(course, s[0])
		roster := c.export("enrollments?courseId=" + course)
		assert.Contains(c.t, roster, ",credits,reserve,overCapacityBy\n")
		assert.True(c.t, strings.HasSuffix(roster, ",CS-MAJOR,\n"), roster)
	},

	"completions are replaced only for the students of the file": func(c campus) {
		s := c.students(2)
		record := func(student string) string {
			return c.raw(student, http.MethodGet, "/users/"+student+"/completions", "").is(http.StatusOK).body
		}
		c.imported("completions", "", c.file("userId,code,grade", s[0]+",OLD 1,A", s[1]+",OLD 1,A"))
		unknown := c.file("userId,code,grade", s[0]+",NEW 1,A", "#NOBODY,NEW 1,A")
		assert.Equal(c.t, []int64{3}, c.upload("completions", "replace=true", unknown).badRows())
		assert.Contains(c.t, record(s[0]), "OLD 1")

		out := c.importCommand("completions", c.file("userId,code,grade", s[0]+",NEW 1,A"), "--replace", "--term", "2026-FALL").Want(0).Output
		assert.Contains(c.t, out, "Removed, among the updated: 1")
		assert.NotContains(c.t, record(s[0]), "OLD 1")
		assert.Contains(c.t, record(s[0]), "2026-FALL")
		assert.Contains(c.t, record(s[1]), "OLD 1")
	},

	"the bursar's file leaves the adviser's hold": func(c campus) {
		s, course, bursar := c.students(2), c.course("ART", 5), c.id("bursar")
		c.sendFields(firstAdmin, http.MethodPost, "/admin/users/"+s[0]+"/holds", fields{"source": "advising", "reason": "See your adviser"}).is(http.StatusCreated)
		owing := c.file("userId,reason", s[0]+",Unpaid tuition", s[1]+",Unpaid tuition")
		assert.Contains(c.t, c.importCommand("holds", owing).Want(1).Output, "--source")
		c.upload("holds", "", owing).refused(400, "INVALID_REQUEST", "source")
		assert.Contains(c.t, c.importCommand("holds", owing, "--source", bursar).Want(0).Output, "2 created")
		replace := func(query, file string) client.ImportResult {
			return c.imported("holds", "replace=true&source="+bursar+query, file)
		}
		assert.Equal(c.t, [3]int64{0, 0, 2}, tallyOf(replace("", owing)))

		assert.EqualValues(c.t, 2, replace("&dryRun=true", c.file("userId,reason")).Removed)
		c.enroll(s[1], course).refused(400, "ON_HOLD", "Unpaid tuition")
		c.importCommand("holds", c.file("userId,reason"), "--source", bursar, "--replace").Want(0)
		c.enroll(s[1], course).accepted()
		assert.NotContains(c.t, c.enroll(s[0], course).refused(400, "ON_HOLD", "See your adviser").body, "tuition")
	},
}
