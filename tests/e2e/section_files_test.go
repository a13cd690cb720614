package e2e_test

import (
	"net/http"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"

	"registrar/api/client"
)

var sectionFileCases = sharedCases{
	"a section file brings its links and pools, and a repeat keeps corrections": func(c campus) {
		const file = "CRN,Course,Section,Type,Seats,Combined With\n" +
			"1,GEO 1,001,Lecture,9,\n2,GEO 1,101,Laboratory,9,\n3,ART 2,001,Seminar,1,BIO 3-001\n4,BIO 3,001,Seminar,1,ART 2-001\n"
		term, s := c.term("FILE", client.TermRules{}), c.students(2)
		load := func(flags ...string) string {
			return c.importCommand("sections", file, append(flags, "--term", term)...).Want(0).Output
		}
		assert.Contains(c.t, c.importCommand("sections", file).Want(1).Output, "sections need --term")
		c.raw(firstAdmin, http.MethodPost, "/admin/terms/"+c.id("NONE")+"/sections/import", file).is(http.StatusNotFound)

		assert.Contains(c.t, load("--dry-run"), `needs: "" -> "LAB"`)
		c.raw(firstAdmin, http.MethodGet, "/admin/pools/"+term+":ART-2-001", "").is(http.StatusNotFound)
		output := load()
		for _, want := range []string{"4 created", "GEO 1: LAB + LEC", "ART 2-001, BIO 3-001 share 1 seats"} {
			assert.Contains(c.t, output, want)
		}
		c.enroll(s[0], term+":1").refused(http.StatusBadRequest, "LINK_REQUIRED")
		c.enrollWith(s[0], term+":1", term+":2").accepted()
		c.enroll(s[0], term+":3").accepted()
		c.enroll(s[1], term+":4").refused(http.StatusBadRequest, "COURSE_FULL")

		c.patchSection(term+":1", fields{"needs": []string{}}).is(http.StatusOK)
		c.sizePool(term+":ART-2-001", 2).is(http.StatusOK)
		assert.Contains(c.t, load(), "0 updated, 4 unchanged")
		c.enroll(s[1], term+":1").accepted()
		c.enroll(s[1], term+":4").accepted()
		assert.Contains(c.t, c.importCommand("sections", file, "--term", term, "--reinfer").Want(1).Output, "would have 2 students")

		lines := strings.SplitAfter(c.export("courses"), "\n")
		exported := lines[0] + strings.Join(slices.DeleteFunc(lines[1:], func(line string) bool { return !strings.HasPrefix(line, term+":") }), "")
		assert.EqualValues(c.t, 4, c.imported("courses", "", exported).Unchanged)
	},
}
