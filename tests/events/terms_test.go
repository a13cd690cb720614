package events

import (
	"crypto/rand"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/stack"
)

func (c *campus) putTerm(id string, term object) {
	c.admin.Do(http.MethodPut, v1+"/admin/terms/"+id, term).Want(http.StatusOK)
}

func (c *campus) addSection(termID, id string, capacity int, details object) {
	course := object{"courseId": id, "courseName": "Name of " + id, "totalCapacity": capacity, "termId": termID}
	maps.Copy(course, details)
	c.admin.Post(v1+"/courses", course).Want(http.StatusCreated)
}

func meets(start, end, room string, days ...string) object {
	return object{"meetings": []object{{"days": days, "start": start, "end": end, "room": room}}}
}

// addLinked adds the lecture CODE-LEC and the lab CODE-LAB, which need each other.
func (c *campus) addLinked(termID, code string, capacity int) {
	c.addSection(termID, code+"-LEC", capacity, object{"code": code, "component": "LEC", "section": "1"})
	c.addSection(termID, code+"-LAB", capacity, object{"code": code, "component": "LAB", "section": "2", "needs": []string{"LEC"}})
	c.editCourse(code+"-LEC", object{"needs": []string{"LAB"}})
}

func (c *campus) enrollLinked(userID, code string) {
	body := object{"courseId": code + "-LEC", "with": []string{code + "-LAB"}, "waitlist": true}
	c.api.As(userID).Key(rand.Text()).Post(v1+"/enrollments", body).Want(http.StatusAccepted)
}

type clash struct {
	UserID  string
	Courses []struct{ CourseID string }
}

func (c *campus) clashes(query string) []string {
	var p page[clash]
	c.admin.Get(v1 + "/admin/terms/TIMES/reports/clashes?" + query).Want(http.StatusOK).Into(&p)
	return each(p.Content, func(c clash) string { return c.UserID + " " + c.Courses[0].CourseID + " " + c.Courses[1].CourseID })
}

func (c *campus) changedTimes(t *testing.T) {
	t.Helper()
	c.addStudents("t-ann", "t-bo", "t-cy")
	c.putTerm("TIMES", object{})
	c.addSection("TIMES", "T-MOVED", 2, meets("09:00", "10:00", "Hall 1", "MON", "WED"))
	c.addSection("TIMES", "T-FIXED", 5, meets("11:00", "12:00", "", "TUE"))
	for _, pair := range [][2]string{{"t-ann", "T-FIXED"}, {"t-cy", "T-FIXED"}, {"t-ann", "T-MOVED"}, {"t-bo", "T-MOVED"}, {"t-cy", "T-MOVED"}} {
		c.enroll(pair[0], pair[1])
	}
	c.drain(t)
	c.editCourse("T-MOVED", meets("09:00", "10:00", "Hall 1", "WED", "MON"))
	c.editCourse("T-MOVED", object{"description": "No news"})
	c.editCourse("T-MOVED", meets("09:00", "10:00", "Hall 2", "MON", "WED"))
	assert.Empty(t, c.clashes(""))
	c.editCourse("T-MOVED", meets("11:30", "12:30", "Hall 2", "TUE"))
	c.drain(t)

	const moved = "The time of Name of T-MOVED (T-MOVED) has changed. It now meets TUE 11:30-12:30 in Hall 2."
	assert.Equal(t, []string{"TIME_CHANGED", "ROOM_CHANGED"}, c.told("t-bo"))
	assert.Equal(t, moved, c.inbox("t-bo", "").Content[0].Message)
	assert.Contains(t, c.inbox("t-bo", "").Content[1].Message, "MON, WED 09:00-10:00 in Hall 2")
	seated := c.inbox("t-ann", "termId=TIMES").Content[0]
	assert.Equal(t, moved+" It clashes with Name of T-FIXED (T-FIXED). You keep your seats.", seated.Message)
	assert.Equal(t, []string{"T-FIXED"}, seated.Payload.ClashesWith)
	assert.Contains(t, c.inbox("t-cy", "").Content[0].Message, "(T-FIXED). You are still on the waitlist")
	assert.Zero(t, c.inbox("t-ann", "termId=OTHER").TotalElements)
	assert.Equal(t, []string{"t-ann T-FIXED T-MOVED"}, c.clashes(""))
	assert.Equal(t, []string{"t-ann T-MOVED T-FIXED"}, c.clashes("courseId=T-MOVED"))
	assert.Empty(t, c.clashes("page=1"))
	c.admin.Get(v1 + "/admin/terms/TYPO/reports/clashes").Want(http.StatusNotFound)

	c.editCourse("T-MOVED", object{"isActive": false})
	c.drain(t)
	assert.Equal(t, "/my-courses", c.inbox("t-bo", "").Content[0].Payload.Link)
	assert.Empty(t, c.clashes(""))

	c.putTerm("TIMES", object{"endsOn": "2020-01-01"})
	c.editCourse("T-FIXED", meets("08:00", "09:00", "", "FRI"))
	c.drain(t)
	assert.Equal(t, []string{"COURSE_REMOVED", "TIME_CHANGED", "ROOM_CHANGED"}, c.told("t-ann"))
}

func (c *campus) linkedSets(t *testing.T) {
	t.Helper()
	c.addStudents("l-ann", "l-bo", "l-cy")
	c.putTerm("LINKS", object{})
	c.addLinked("LINKS", "L1", 1)
	c.enrollLinked("l-ann", "L1")
	c.enrollLinked("l-bo", "L1")
	c.drop("l-ann", "L1-LEC")
	stack.Eventually(t, func(ct *assert.CollectT) { assert.NotZero(ct, c.count(ct, "notifications WHERE user_id = 'l-bo'")) })
	c.drain(t)
	assert.Equal(t, []string{"Your wait is over: you have seats in Name of L1-LAB (L1-2 LAB) and Name of L1-LEC (L1-1 LEC)."},
		each(c.inbox("l-bo", "").Content, func(n notification) string { return n.Message }))

	c.addLinked("LINKS", "L2", 1)
	defer c.reject(t, "INSERT", "enrollments", "NEW.user_id = 'l-cy'")()
	c.enrollLinked("l-cy", "L2")
	stack.Eventually(t, func(ct *assert.CollectT) { assert.Equal(ct, 1, c.count(ct, "dead_letters WHERE user_id = 'l-cy'")) })
	var letters page[struct{ TermID string }]
	c.admin.Get(v1 + "/admin/dlq?termId=LINKS").Want(http.StatusOK).Into(&letters)
	assert.Equal(t, []struct{ TermID string }{{"LINKS"}}, letters.Content)
	assert.Empty(t, c.admin.Get(v1 + "/admin/dlq?termId=OTHER").JSON()["countsByError"])
	c.finish(t, c.admin.Delete(v1+"/admin/dlq?all=true"))
	c.drain(t)
	for _, filter := range []string{"courseId=L2-LEC", "courseId=L2-LAB", "termId=LINKS"} {
		assert.Equal(t, 1, c.audit("action=PURGE_DEAD_LETTER&"+filter).TotalElements, filter)
	}
	assert.Contains(t, c.inbox("l-cy", "").Content[0].Message, "Name of L2-LEC (L2-1 LEC) and Name of L2-LAB (L2-2 LAB)")
}

func (c *campus) limitedToATerm(t *testing.T) {
	t.Helper()
	c.addStudents("o-ann")
	c.putTerm("ONE", object{})
	c.putTerm("TWO", object{})
	c.putTerm("GONE", object{})
	c.admin.Delete(v1 + "/admin/terms/GONE").Want(http.StatusNoContent)
	c.addLinked("ONE", "O1", 5)
	c.addSection("TWO", "O2", 5, object{"code": "O1", "department": "Second", "poolId": "O-POOL", "credits": 1, "creditsMax": 3})
	c.admin.Do(http.MethodPut, v1+"/admin/pools/O-POOL", object{"capacity": 1}).Want(http.StatusOK)
	c.admin.Do(http.MethodPut, v1+"/admin/terms/TWO/students/o-ann", object{"maxCredits": 9}).Want(http.StatusOK)
	c.enrollLinked("o-ann", "O1")
	c.enroll("o-ann", "O2")
	c.api.As("o-ann").Key("credits").Do(http.MethodPatch, v1+"/enrollments/O2", object{"credits": 2}).Want(http.StatusAccepted)
	c.admin.With("Content-Type", "text/csv").Post(v1+"/admin/import/courses", "courseId,totalCapacity\nO2,6\n").Want(http.StatusOK)
	c.drain(t)

	trail := c.audit("termId=TWO")
	assert.ElementsMatch(t, []string{"SET_TERM", "CREATE_COURSE", "SET_POOL", "SET_STANDING", "ENROLL", "CHANGE_CREDITS", "UPDATE_COURSE", "IMPORT"},
		each(trail.Content, func(e entry) string { return e.Action }))
	assert.Equal(t, 8, trail.TotalElements)
	assert.Equal(t, "TWO", trail.Content[0].TermID)
	assert.Equal(t, []string{"DELETE_TERM", "SET_TERM"}, each(c.audit("termId=GONE").Content, func(e entry) string { return e.Action }))

	for file, rows := range map[string]int{"courses?": 1, "enrollments?": 1, "enrollments?sort=name&": 1, "audit?": 8} {
		lines := strings.Split(strings.TrimSpace(string(c.admin.Get(v1+"/admin/export/"+file+"termId=TWO").Want(http.StatusOK).Body)), "\n")
		require.Len(t, lines, 1+rows, file)
		assert.Contains(t, lines[0], "termId", file)
		assert.Contains(t, lines[1], ",TWO", file)
	}
	for _, path := range []string{"export/courses", "export/enrollments", "analytics", "analytics/department", "analytics/timeseries", "analytics/courses/O2"} {
		c.admin.Get(v1 + "/admin/" + path + "?termId=TYPO").Want(http.StatusNotFound)
		c.admin.Get(v1 + "/admin/" + path + "?termId=TWO").Want(http.StatusOK)
	}
	assert.Subset(t, c.admin.Get(v1+"/admin/analytics?termId=TWO").JSON(), object{"totalEnrollments": 1.0, "totalCapacity": 1.0, "termId": "TWO"})
	assert.Equal(t, []any{"Second"}, c.admin.Get(v1 + "/catalog?termId=TWO").JSON()["departments"])
	assert.Len(t, c.admin.Get(v1 + "/admin/courses/O2/roster?termId=TWO").JSON()["content"], 1)
	assert.Equal(t, []any{}, c.admin.Get(v1 + "/admin/courses/O2/roster?termId=ONE").JSON()["content"])

	type offering struct{ Courses []struct{ CourseID string } }
	var found page[offering]
	var whole offering
	c.admin.Get(v1 + "/terms/ONE/offerings?q=o-1&open=true").Want(http.StatusOK).Into(&found)
	c.admin.Get(v1 + "/courses/O1-LAB/offering").Want(http.StatusOK).Into(&whole)
	assert.Equal(t, []offering{{[]struct{ CourseID string }{{"O1-LEC"}, {"O1-LAB"}}}}, found.Content)
	assert.Equal(t, found.Content[0], whole)
	assert.Equal(t, []any{}, c.admin.Get(v1 + "/terms/TWO/offerings?open=true").JSON()["content"])
	c.admin.Get(v1 + "/terms/ONE/offerings?days=MON,TUE&days=WED").Want(http.StatusOK)
	c.admin.Get(v1 + "/terms/ONE/offerings?days=MON&days=WED,X").Want(http.StatusBadRequest)
	c.admin.Get(v1 + "/terms/TYPO/offerings").Want(http.StatusNotFound)

	complete := func(step string) {
		id := c.admin.Post(v1+"/admin/terms/TWO/"+step, nil).Want(http.StatusAccepted).JSON()["workflowId"].(string)
		require.NoError(t, c.Temporal.GetWorkflow(t.Context(), id, "").Get(t.Context(), nil))
	}
	complete("archive")
	for query, total := range map[string]float64{"": 2, "termId=TWO": 1, "includeArchived=true": 3} {
		assert.Equal(t, total, c.admin.Get(v1 + "/courses/search?q=o1&" + query).JSON()["totalElements"], query)
	}
	assert.Len(t, c.admin.Get(v1 + "/terms/TWO/offerings").JSON()["content"], 1)
	assert.Equal(t, []any{"TWO"}, c.admin.Get(v1 + "/catalog").JSON()["archivedTerms"])
	complete("unarchive")
	c.drain(t)
	assert.Equal(t, []string{"UNARCHIVE_TERM", "BEGIN_UNARCHIVE_TERM", "ARCHIVE_TERM", "BEGIN_ARCHIVE_TERM", "SET_TERM"},
		each(c.audit("termId=TWO&entityType=Term").Content, func(e entry) string { return e.Action }))
}
