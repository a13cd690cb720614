package e2e_test

import (
	"encoding/csv"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/tests/stack"
)

// file puts the test's tag in place of each #.
func (c campus) file(lines ...string) string {
	return strings.ReplaceAll(strings.Join(lines, "\r\n")+"\r\n", "#", c.id(""))
}

// tallyOf is how many rows an import created, updated and left unchanged.
func tallyOf(r client.ImportResult) [3]int64 { return [3]int64{r.Created, r.Updated, r.Unchanged} }

func (a answer) badRows() (rows []int64) {
	a.c.t.Helper()
	require.NotNil(a.c.t, a.Rows, a.body)
	for _, note := range *a.Rows {
		rows = append(rows, note.Row)
	}
	return rows
}

// importCommand runs `registrar import` on a file with this content.
func (c campus) importCommand(kind, content string, flags ...string) stack.Result {
	c.t.Helper()
	path := filepath.Join(c.t.TempDir(), "file")
	require.NoError(c.t, os.WriteFile(path, []byte(content), 0o600))
	result := stack.Run(c.t, nil, append([]string{"import", kind, path, "--url", c.url}, flags...)...)
	assert.NotContains(c.t, result.Output, "\r", "only a terminal gets a progress bar")
	return result
}

func (c campus) export(what string) string {
	c.t.Helper()
	a := c.raw(firstAdmin, http.MethodGet, "/admin/export/"+what, "").is(http.StatusOK)
	assert.Contains(c.t, a.header.Get("Content-Type"), "text/csv")
	return a.body
}

var importCases = sharedCases{
	"a dry run changes nothing, and neither does a repeat": func(c campus) {
		file := c.file("Course Code;TITLE;Capacity", "#A;Art;1", "#B;Biology;2")
		assert.Equal(c.t, [3]int64{2, 0, 0}, tallyOf(c.imported("courses", "dryRun=true", file)))
		student := c.student()
		c.enroll(student, c.id("A")).refused(404, "COURSE_NOT_FOUND")
		assert.Equal(c.t, [3]int64{2, 0, 0}, tallyOf(c.imported("courses", "", file)))
		assert.Equal(c.t, [3]int64{0, 0, 2}, tallyOf(c.imported("courses", "", file)))

		smaller := c.file("courseId,totalCapacity", "#A,0", "#B,2")
		assert.Equal(c.t, [3]int64{0, 1, 1}, tallyOf(c.imported("courses", "dryRun=true", smaller)))
		c.enroll(student, c.id("A")).accepted()
	},

	"bad rows are named, and nothing is imported": func(c campus) {
		file := c.file("courseId,totalCapacity", "#A,1", "#B,many", "#C,3", "#D,-1")
		assert.Equal(c.t, []int64{3, 5}, c.upload("courses", "", file).refused(400, "INVALID_REQUEST").badRows())
		assert.Contains(c.t, c.importCommand("courses", file).Want(1).Output, "row 5:")
		c.raw(firstAdmin, http.MethodGet, "/courses/"+c.id("A"), "").is(404)
	},

	"an import takes no seat away": func(c campus) {
		s, art, bio := c.students(2), c.course("ART", 2), c.course("BIO", 2)
		c.fill(art, s...)
		file := c.file("courseId,totalCapacity", "#NEW,5", "#BIO,0", "#ART,1")
		assert.Equal(c.t, []int64{4}, c.upload("courses", "", file).refused(409, "CAPACITY_BELOW_ENROLLED").badRows())
		c.enroll(s[0], c.id("NEW")).refused(404, "COURSE_NOT_FOUND")
		c.enroll(s[0], bio).accepted()

		leaving := c.file("userId,isActive", s[1]+",false")
		c.upload("users", "", leaving).refused(400, "INVALID_REQUEST", "releaseSeats")
		c.awaitSeats(art, s...)
		c.importCommand("users", leaving, "--release-seats").Want(0)
		c.awaitSeats(art, s[0])
	},

	"an error lists the columns, and map and term place them": func(c campus) {
		file := c.file("Kennung,Plätze", "#A,4")
		c.upload("courses", "", file).refused(400, "INVALID_REQUEST", "Kennung", "Plätze")
		result := c.importCommand("courses", file, "--map", "courseId=Kennung", "--map", "totalCapacity=Plätze", "--term", c.id("FALL")).Want(0)
		assert.Contains(c.t, result.Output, "1 created")
		got := c.getCourse(c.id("A"))
		assert.Equal(c.t, []any{int64(4), new(c.id("FALL"))}, []any{got.TotalCapacity, got.TermID})
		assert.Contains(c.t, c.importCommand("courses", file, "--user", c.student()).Want(1).Output, "Only admins")
	},

	"a roster's names arrive intact": func(c campus) {
		file := "\ufeff" + c.file("userId,username,email,role", `#1,"Núñez, José",#1@example.edu,STUDENT`)
		assert.Equal(c.t, [3]int64{1, 0, 0}, tallyOf(c.imported("users", "", file)))
		assert.Equal(c.t, [3]int64{0, 0, 1}, tallyOf(c.imported("users", "", file)))
		me, err := c.as(c.id("1")).GetMeWithResponse(c.t.Context())
		c.answer(me, err).is(200)
		assert.Equal(c.t, "Núñez, José", me.JSON200.Username)

		latin := c.file("userId,username,email", "#1,\"N\xfa\xf1ez, Jos\xe9\",#1@example.edu")
		c.upload("users", "", latin).refused(400, "INVALID_REQUEST", "encoding")
		assert.Equal(c.t, [3]int64{0, 0, 1}, tallyOf(c.imported("users", "encoding=windows-1252", latin)))
	},

	"an export keeps formulas as text": func(c campus) {
		student, course := c.student(), c.course("ART", 1)
		c.answer(c.admin().UpdateUserWithResponse(c.t.Context(), student, client.UserPatch{Username: new("=1+1")})).is(200)
		c.fill(course, student, c.student())
		awaitValue(c, 1, func() int64 { return c.getCourse(course).WaitlistCount })
		rows, err := csv.NewReader(strings.NewReader(c.export("enrollments?courseId=" + url.QueryEscape(course)))).ReadAll()
		require.NoError(c.t, err)
		require.Len(c.t, rows, 3)
		assert.Contains(c.t, [][]string{rows[1][:5], rows[2][:5]}, []string{course, student, "'=1+1", student + "@example.edu", "CONFIRMED"})
		assert.Contains(c.t, c.export("users"), student+",'=1+1,")
	},
}
