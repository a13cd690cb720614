package e2e_test

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

var inputCases = sharedCases{
	"a bad enrollment takes no seat": func(c campus) {
		student, course := c.student(), c.course("ART", 1)
		good := `{"courseId":"` + course + `"}`
		with := func(field string) string { return `{"courseId":"` + course + `",` + field + `}` }
		for name, bad := range map[string]struct {
			user, key, body string
			status          int
			code, mention   string
		}{
			"no body":           {student, "k", ``, 400, "INVALID_REQUEST", "body"},
			"malformed JSON":    {student, "k", good[:len(good)-1], 400, "INVALID_REQUEST", "JSON"},
			"trailing text":     {student, "k", good + "x", 400, "INVALID_REQUEST", "body"},
			"an array":          {student, "k", `[]`, 400, "INVALID_REQUEST", "object"},
			"null":              {student, "k", `null`, 400, "INVALID_REQUEST", "body"},
			"no course":         {student, "k", `{}`, 400, "INVALID_REQUEST", "courseId"},
			"a number":          {student, "k", `{"courseId":7}`, 400, "INVALID_REQUEST", "courseId"},
			"a blank id":        {student, "k", `{"courseId":"  "}`, 400, "INVALID_REQUEST", "courseId"},
			"NUL":               {student, "k", `{"courseId":"` + course + `\u0000"}`, 400, "INVALID_REQUEST", "NUL"},
			"a separator":       {student, "k", with(`"replaces":"a\u001fb"`), 400, "INVALID_REQUEST", "replaces"},
			"a long id":         {student, "k", `{"courseId":"` + strings.Repeat("x", 51) + `"}`, 400, "INVALID_REQUEST", "50"},
			"an unknown field":  {student, "k", with(`"userId":"other"`), 400, "INVALID_REQUEST", "userId"},
			"a swap for itself": {student, "k", with(`"replaces":"` + course + `"`), 400, "INVALID_REQUEST", "replaces"},
			"a large body":      {student, "k", good + strings.Repeat(" ", 64<<10), 413, "TOO_LARGE", "64 KiB"},
			"no key":            {student, "", good, 400, "INVALID_REQUEST", "Idempotency-Key"},
			"a long key":        {student, strings.Repeat("k", 256), good, 400, "INVALID_REQUEST", "255"},
			"a wide key":        {student, strings.Repeat("é", 128), good, 400, "INVALID_REQUEST", "255 bytes"},
			"no user":           {"", "k", good, 401, "UNAUTHENTICATED", "X-User-Id"},
			"an unknown user":   {c.id("GHOST"), "k", good, 401, "UNAUTHENTICATED", "Unknown"},
			"a long user":       {strings.Repeat("u", 256), "k", good, 401, "UNAUTHENTICATED", "255"},
			"an admin":          {firstAdmin, "k", good, 403, "FORBIDDEN", "students"},
			"an unknown course": {student, "other", `{"courseId":"` + c.id("GHOST") + `"}`, 404, "COURSE_NOT_FOUND", "GHOST"},
		} {
			c.step(name, func(c campus) {
				c.raw(bad.user, http.MethodPost, "/enrollments", bad.body, "Idempotency-Key", bad.key).refused(bad.status, bad.code, bad.mention)
			})
		}
		assert.Empty(c.t, c.holders(course))
		// None of them used up the key.
		c.raw(student, http.MethodPost, "/enrollments", good, "Idempotency-Key", "k").decision().accepted()
	},

	"a body that is cut off is the client's error": func(c campus) {
		course := c.course("ART", 1)
		for _, cut := range []*http.Request{
			c.request(c.student(), http.MethodPost, "/api/v1/enrollments", `{"courseId":"`+course+`"}`, "Idempotency-Key", "k"),
			c.request(firstAdmin, http.MethodPost, "/api/v1/admin/import/courses", "courseId,totalCapacity\n"+course+",25"),
		} {
			c.sendAllButLastByte(cut).refused(400, "INVALID_REQUEST")
		}
		assert.EqualValues(c.t, 1, c.getCourse(course).TotalCapacity)
	},

	"a bad admin call names its field": func(c campus) {
		course, student := c.course("ART", 1), c.student()
		newCourse := func(fields string) string {
			return `{"courseId":"` + c.id("NEW") + `","courseName":"New","totalCapacity":1,` + fields + `}`
		}
		term := "/admin/terms/" + c.id("TERM")
		for _, bad := range [][3]string{
			{"GET /courses?size=201", "", "size"},
			{"GET /courses?page=-1", "", "page"},
			{"GET /courses?page=99999999999999999999", "", "page"},
			{"GET /courses/search?q=%00", "", "q must not contain NUL"},
			{"GET /courses/search?q=%ff", "", "UTF-8"},
			{"GET /courses/search?q=" + strings.Repeat("x", 201), "", "200"},
			{"GET /courses/a%00b", "", "courseId"},
			{"GET /courses/" + strings.Repeat("x", 51), "", "courseId"},
			{"GET /admin/users?q=%00", "", "NUL"},
			{"GET /admin/export/audit?student=S1", "", "query.student: unknown"},
			{"GET /admin/analytics/timeseries?range=2d", "", "range"},
			{"POST /courses", `{"courseId":"X","courseName":"X"}`, "totalCapacity"},
			{"POST /courses", newCourse(`"description":"a\u0000"`), "description"},
			{"POST /courses", newCourse(`"credits":1.234`), "credits"},
			{"POST /courses", newCourse(`"meetings":[{"days":["MON"],"start":"10:00","end":"09:00"}]`), "meetings.end"},
			{"POST /courses", newCourse(`"meetings":[{"days":["MON"],"start":"09:00","end":"10:00","from":"2027-02-30"}]`), "meetings.from"},
			{"PATCH /courses/" + course, `{"totalCapacity":-1}`, "totalCapacity"},
			{"PATCH /courses/" + course, `{"totalCapacity":1.5}`, "totalCapacity"},
			{"PATCH /courses/" + course, `{"totalCapacity":3000000000}`, "totalCapacity"},
			{"PATCH /courses/" + course, `{"courseName":" "}`, "courseName"},
			{"POST /admin/users", `{"userId":"X","username":"X","email":"nowhere"}`, "email"},
			{"POST /admin/users", `{"userId":"X","username":"X\u0000","email":"x@example.edu"}`, "username"},
			{"POST /admin/users", `{"userId":"X","username":"X","email":"x@example.edu","role":"DEAN"}`, "role"},
			{"PUT " + term, `{"timeZone":"Mars/Olympus"}`, "timeZone"},
			{"PUT " + term, `{"opensAt":"tomorrow"}`, "opensAt"},
			{"PUT " + term, `{"opensAt":"2027-03-15T08:00:00Z","closesAt":"2027-03-14T08:00:00Z"}`, "closesAt"},
			{"PUT " + term, `{"opensAt":"0000-06-01T00:00:00Z"}`, "opensAt"},
			{"PUT " + term, `{"dropDeadline":"9999-12-31T23:00:00-05:00"}`, "dropDeadline"},
			{"PUT /admin/terms/" + c.term("OPEN", client.TermRules{}) + "/students/" + student, `{"opensAt":"0000-06-01T00:00:00Z"}`, "opensAt"},
			{"POST /admin/terms/" + c.id("OPEN") + "/students/import", "userId,opensAt\n" + student + ",0000-06-01 08:00\n", "opensAt"},
			{"POST /admin/enrollments", `{"userId":"` + student + `","courseId":"` + course + `","reason":" "}`, "reason"},
			{"DELETE /admin/enrollments/" + course + "/" + student, "", "reason"},
			{"POST /admin/dlq/replay", `{}`, "ids"},
			{"DELETE /admin/dlq", "", "ids"},
			{"DELETE /admin/dlq?ids=1&all=true", "", "not both"},
			{"DELETE /admin/dlq?ids=one", "", "ids"},
			{"POST /admin/import/courses?encoding=klingon", "courseId,totalCapacity\nX,1\n", "encoding"},
			{"POST /admin/import/courses?map=nonsense", "courseId,totalCapacity\nX,1\n", "map"},
		} {
			method, path, _ := strings.Cut(bad[0], " ")
			c.step(bad[2], func(c campus) { c.raw(firstAdmin, method, path, bad[1]).refused(400, "INVALID_REQUEST", bad[2]) })
		}
		c.raw(firstAdmin, http.MethodGet, "/courses/"+c.id("NEW"), "").refused(404, "COURSE_NOT_FOUND")
		assert.EqualValues(c.t, 1, c.getCourse(course).TotalCapacity)
	},

	"a time at the edge of RFC 3339 is stored in UTC": func(c campus) {
		term, student := "/admin/terms/"+c.id("TERM"), c.student()
		for sent, stored := range map[string]string{
			"2000-10-01T22:00:00+21:30":    "2000-10-01T00:30:00Z",
			"0001-01-01T00:00:00Z":         "0001-01-01T00:00:00Z",
			"9999-12-31T23:59:59.9999999Z": "9999-12-31T23:59:59.999Z",
		} {
			for put, list := range map[string]string{term: "/admin/terms", term + "/students/" + student: term + "/students"} {
				c.term("TERM", client.TermRules{})
				want := `"opensAt":"` + stored + `"`
				assert.Contains(c.t, c.raw(firstAdmin, http.MethodPut, put, `{"opensAt":"`+sent+`"}`).is(http.StatusOK).body, want)
				assert.Contains(c.t, c.raw(firstAdmin, http.MethodGet, list, "").is(http.StatusOK).body, want)
			}
			c.raw(firstAdmin, http.MethodGet, "/admin/audit?from="+url.QueryEscape(sent), "").is(http.StatusOK)
			c.raw(firstAdmin, http.MethodGet, "/admin/audit?to="+url.QueryEscape(sent), "").is(http.StatusOK)
		}
	},

	"an unknown route gets an error of the usual shape": func(c campus) {
		c.raw("", http.MethodGet, "/nothing", "").refused(404, "NOT_FOUND")
		assert.Contains(c.t, c.raw("", http.MethodPut, "/courses", "").is(405).header.Get("Allow"), "GET")
		c.raw(firstAdmin, http.MethodGet, "/admin/workflows/nothing", "").refused(404, "NOT_FOUND")
	},
}

func (c campus) sendAllButLastByte(request *http.Request) answer {
	c.t.Helper()
	var wire bytes.Buffer
	require.NoError(c.t, request.Write(&wire))
	conn, err := new(net.Dialer).DialContext(c.t.Context(), "tcp", request.URL.Host)
	require.NoError(c.t, err)
	defer conn.Close()
	_, err = conn.Write(wire.Bytes()[:wire.Len()-1])
	require.NoError(c.t, err)
	require.NoError(c.t, conn.(*net.TCPConn).CloseWrite())
	response, err := http.ReadResponse(bufio.NewReader(conn), request)
	require.NoError(c.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	return c.answerOf(response.StatusCode, body)
}
