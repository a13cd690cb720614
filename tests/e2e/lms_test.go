package e2e_test

import (
	"archive/zip"
	"encoding/csv"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/tests/stack"
)

// format gives each file's columns in order. A column is marked ! if it is required, # if it is also unique, and 0 if it
// must be empty. After > is the file whose first column it names, and after = the values that it may have.
type format map[string]string

var canvasFormat = format{
	"terms":       "#term_id !name !status=active|deleted start_date end_date",
	"users":       "#user_id #login_id full_name email !status=active|suspended|deleted",
	"courses":     "#course_id !short_name !long_name term_id>terms !status=active|deleted|completed|published",
	"sections":    "#section_id !course_id>courses !name !status=active|deleted",
	"enrollments": "course_id>courses !section_id>sections !user_id>users !role=student|teacher|ta|observer|designer !status=active|deleted|completed|inactive",
}

const bulkStart = "#sourcedId 0status 0dateLastModified "

var oneRosterFormat = format{
	"manifest":         "#propertyName !value",
	"orgs":             bulkStart + "!name !type=department|school|district|local|state|national identifier parentSourcedId>orgs",
	"academicSessions": bulkStart + "!title !type=gradingPeriod|semester|schoolYear|term !startDate !endDate parentSourcedId>academicSessions !schoolYear",
	"courses":          bulkStart + "schoolYearSourcedId>academicSessions !title courseCode grades !orgSourcedId>orgs subjects subjectCodes",
	"classes": bulkStart + "!title grades !courseSourcedId>courses classCode !classType=homeroom|scheduled location !schoolSourcedId>orgs " +
		"!termSourcedIds>academicSessions subjects subjectCodes periods",
	"users": bulkStart + "!enabledUser=true|false !orgSourcedIds>orgs !role=administrator|aide|guardian|parent|proctor|relative|student|teacher " +
		"!username userIds !givenName !familyName middleName identifier email sms phone agentSourcedIds>users grades password",
	"enrollments": bulkStart + "!classSourcedId>classes !schoolSourcedId>orgs !userSourcedId>users !role=administrator|proctor|student|teacher " +
		"primary=true|false beginDate endDate",
}

// tables are a zip's files, each with its header.
type tables map[string][][]string

func (c campus) unzip(content string, f format) tables {
	c.t.Helper()
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	require.NoError(c.t, err)
	files := tables{}
	for _, file := range archive.File {
		opened, err := file.Open()
		require.NoError(c.t, err)
		files[strings.TrimSuffix(file.Name, ".csv")], err = csv.NewReader(opened).ReadAll()
		require.NoError(c.t, err)
	}
	for name, rows := range files {
		columns := strings.Fields(f[name])
		require.Len(c.t, rows[0], len(columns), name)
		for i, column := range columns {
			c.checkColumn(files, name, i, column)
		}
	}
	return files
}

func (c campus) checkColumn(files tables, file string, nth int, rule string) {
	c.t.Helper()
	rule, values, _ := strings.Cut(rule, "=")
	rule, target, _ := strings.Cut(rule, ">")
	require.Equal(c.t, strings.TrimLeft(rule, "!#0"), files[file][0][nth], file)
	seen := map[string]bool{}
	for _, row := range files[file][1:] {
		cell := row[nth]
		if cell == "" {
			assert.NotContains(c.t, "!#", rule[:1], "%s needs %s", file, rule)
			continue
		}
		assert.False(c.t, rule[0] == '0' || (rule[0] == '#' && seen[cell]), "%s has %s in %s", file, cell, rule)
		if seen[cell] = true; values != "" {
			assert.Contains(c.t, strings.Split(values, "|"), cell)
		}
		if target != "" {
			assert.Contains(c.t, files.list(target, files[target][0][0]), cell, "%s of %s", rule, file)
		}
	}
}

// list gives some columns of each row.
func (t tables) list(file string, columns ...string) (lines []string) {
	for _, row := range t[file][1:] {
		var cells []string
		for _, column := range columns {
			cells = append(cells, row[slices.Index(t[file][0], column)])
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return lines
}

func (c campus) zipOf(name string, f format, terms ...string) tables {
	c.t.Helper()
	return c.unzip(c.raw(firstAdmin, http.MethodGet, "/admin/export/"+name+"?"+url.Values{"termId": terms}.Encode(), "").is(200).body, f)
}

func testLearningSystems(c campus) {
	term, other, s, teacher := c.datedTerm("TERM"), c.datedTerm("OTHER,1"), c.students(5), c.user("TEACHER", "STAFF")
	seated, dropped, waiting, removed, elsewhere := s[0], s[1], s[2], s[3], s[4]
	for user, name := range map[string]string{seated: `O"Neil, Zoë Ann`, dropped: "Mary Jo Li", teacher: "=Solo"} {
		c.sendFields(firstAdmin, http.MethodPatch, "/admin/users/"+user, fields{"username": name}).is(200)
	}
	one := c.section("ONE", 1, fields{
		"termId": term, "code": "ART 1", "section": "001", "meetings": on("MON", "Hall 1"),
		"instructors": []fields{{"name": "Solo", "userId": teacher}, {"name": "Solo again", "userId": teacher}, {"name": "Guest"}},
	})
	two := c.section("TWO", 5, fields{"termId": term, "code": "art-1", "section": "002"})
	gone, far := c.section("GONE", 5, fields{"termId": term}), c.section("FAR", 5, fields{"termId": other})
	c.fill(one, seated, waiting)
	c.fill(two, dropped, removed)
	c.fill(gone, seated)
	c.fill(far, elsewhere)
	c.awaitSeats(one, seated)
	c.awaitSeats(two, dropped, removed)
	c.awaitSeats(gone, seated)
	c.awaitSeats(far, elsewhere)
	before := c.zipOf("oneroster", oneRosterFormat, term)
	c.drop(dropped, two).accepted()
	c.removeUser(removed).is(204)
	c.removeCourse(gone)
	c.awaitSeats(two)
	awaitValue(c, []string{"WAITLISTED"}, func() []string { return c.column("SELECT status FROM enrollments WHERE user_id = $1", waiting) })

	canvas := c.zipOf("canvas", canvasFormat, term)
	assert.Equal(c.t, []string{"Spring|2037-01-14T05:00:00Z|2037-04-29T03:59:59Z"}, canvas.list("terms", "name", "start_date", "end_date"))
	assert.ElementsMatch(c.t, []string{"ART 1 001|active", "art-1 002|active", gone + "|deleted"}, canvas.list("courses", "short_name", "status"))
	assert.ElementsMatch(c.t, []string{
		one + "|" + teacher + "|teacher|active", one + "|" + seated + "|student|active", gone + "|" + seated + "|student|deleted",
		two + "|" + dropped + "|student|deleted", two + "|" + removed + "|student|deleted",
	}, canvas.list("enrollments", "section_id", "user_id", "role", "status"))
	assert.ElementsMatch(c.t, []string{seated + "|active", dropped + "|active", waiting + "|active", removed + "|suspended", teacher + "|active"},
		canvas.list("users", "user_id", "status"))
	assert.Subset(c.t, canvas.list("users", "full_name"), []string{`O"Neil, Zoë Ann`, "'=Solo"})

	roster := c.zipOf("oneroster", oneRosterFormat, term)
	assert.Len(c.t, roster, len(oneRosterFormat))
	assert.Subset(c.t, roster.list("manifest", "propertyName", "value"), []string{"oneroster.version|1.1", "file.enrollments|bulk", "file.results|absent"})
	assert.Equal(c.t, []string{"2037-01-14|2037-04-28|2037"}, roster.list("academicSessions", "startDate", "endDate", "schoolYear"))
	assert.Equal(c.t, []string{"ART 1"}, roster.list("courses", "courseCode"))
	assert.Equal(c.t, []string{one + "|Hall 1", two + "|"}, roster.list("classes", "sourcedId", "location"))
	assert.Equal(c.t, []string{one + "|" + teacher + "|teacher", one + "|" + seated + "|student"}, roster.list("enrollments", "classSourcedId", "userSourcedId", "role"))
	assert.Subset(c.t, roster.list("users", "givenName", "familyName", "role", "enabledUser"),
		[]string{`Zoë Ann|O"Neil|student|true`, "Mary Jo|Li|student|true", "'=Solo|'=Solo|teacher|true", "Student|" + removed + "|student|false"})
	for _, file := range []string{"courses", "classes", "users", "enrollments"} {
		assert.Subset(c.t, before.list(file, "sourcedId"), roster.list(file, "sourcedId"), "ids are stable")
	}

	both := c.zipOf("oneroster", oneRosterFormat, term, other, term)
	assert.Len(c.t, both.list("enrollments", "sourcedId"), 3)
	assert.NotContains(c.t, strings.Join(both.list("classes", "termSourcedIds"), " "), ",", "which would be read as two terms")
}

var lmsCases = sharedCases{
	"each zip keeps to its format, and tells of what has ended": testLearningSystems,

	"a term that is missing, undated or empty": func(c campus) {
		get := func(query string) answer { return c.raw(firstAdmin, http.MethodGet, "/admin/export/"+query, "") }
		get("canvas").refused(400, "INVALID_REQUEST", "termId")
		get("canvas?termId=").refused(400, "INVALID_REQUEST", "termId")
		get("canvas?termId="+c.id("NONE")).refused(404, "NOT_FOUND", c.id("NONE"))
		undated := c.term("UNDATED", client.TermRules{})
		get("oneroster?termId="+undated).refused(400, "INVALID_REQUEST", "startsOn")
		assert.Len(c.t, c.zipOf("canvas", canvasFormat, undated), len(canvasFormat))

		empty := c.zipOf("oneroster", oneRosterFormat, c.datedTerm("EMPTY"))
		assert.NotContains(c.t, empty, "classes")
		assert.Contains(c.t, empty.list("manifest", "propertyName", "value"), "file.classes|absent")
	},

	"the command writes a whole file or none": func(c campus) {
		path := filepath.Join(c.t.TempDir(), "roster.zip")
		export := func(term string) stack.Result {
			return stack.Run(c.t, nil, "export", "oneroster", path, "--term", term, "--school", "Example University", "--url", c.url)
		}
		export(c.datedTerm("TERM")).Want(0)
		assert.Contains(c.t, export(c.id("NONE")).Want(1).Output, "was not found")
		content, err := os.ReadFile(path)
		require.NoError(c.t, err)
		assert.Equal(c.t, []string{"Example University"}, c.unzip(string(content), oneRosterFormat).list("orgs", "name"))
	},
}
