package e2e_test

import (
	"net/http"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"

	"registrar/api/client"
)

type offeringsFound struct {
	Content       []struct{ Courses []struct{ CourseID string } }
	TotalElements int
}

// offeredAt gives the names of the sections that a search finds, with a bar between offerings.
func (c campus) offeredAt(user, path string) string {
	c.t.Helper()
	var offerings []string
	for _, o := range fetch[offeringsFound](c, user, path).Content {
		var names []string
		for _, course := range o.Courses {
			names = append(names, c.nameOf(course.CourseID))
		}
		offerings = append(offerings, strings.Join(names, " "))
	}
	return strings.Join(offerings, " | ")
}

func (c campus) offeringsPath(query string) string {
	return "/terms/" + c.id("TERM") + "/offerings?" + query
}

func morningOf(day client.MeetingDays, code string) fields {
	return fields{"code": code, "meetings": []client.Meeting{meets(day, "10:00", "11:00")}}
}

var prospectCases = sharedCases{
	"a search keeps what fits a student's seats and first choices": func(c campus) {
		c.term("TERM", client.TermRules{})
		student := c.student()
		held, planned := c.section("A1", 5, morningOf("MON", "A")), c.section("B1", 5, morningOf("TUE", "B"))
		c.section("A2", 5, morningOf("MON", "A"))
		c.section("B2", 5, morningOf("MON", "B"))
		c.section("C", 5, morningOf("TUE", "C"))
		alternate, awaited := c.section("D", 5, morningOf("WED", "D")), c.section("E", 0, morningOf("WED", "E"))
		c.section("FLAB", 5, morningOf("MON", "F").and("component", "LAB"))
		c.section("FLEC", 5, morningOf("FRI", "F").and("component", "LEC").and("needs", []string{"LAB"}))
		assert.Equal(c.t, "A1 A2 | B1 B2 | C | D | E | FLAB FLEC", c.offeredAt(student, c.offeringsPath("fits=true")))

		c.enroll(student, held).accepted()
		c.enrollOrWait(student, awaited).accepted()
		c.saveCart(student, cartOf(wish(planned, alternate))).is(200)
		assert.Equal(c.t, "A1 A2 | B1 | D | E", c.offeredAt(student, c.offeringsPath("fits=true")))
		assert.Equal(c.t, "D | E", c.offeredAt(student, c.offeringsPath("fits=true&size=2&page=1")))
		assert.Equal(c.t, 4, fetch[offeringsFound](c, student, c.offeringsPath("fits=true&size=1")).TotalElements)
		assert.Equal(c.t, 6, fetch[offeringsFound](c, c.student(), c.offeringsPath("fits=true&size=1")).TotalElements, "another student's week is their own")
	},

	"a search keeps what a student may take": func(c campus) {
		c.term("TERM", client.TermRules{})
		student, later := c.student(), time.Now().Add(time.Hour)
		c.section("A", 0, fields{})
		c.section("B", 5, requiring("GEN 1", "C"))
		c.section("C", 5, fields{"restrictedTo": []string{"Music"}})
		consent := c.section("D", 5, fields{"consent": true})
		reserved := c.section("E", 2, reserving("Music", 1, later))
		search := func() string { return c.offeredAt(student, c.offeringsPath("eligible=true")) }
		assert.Equal(c.t, "A | E", search())
		c.enroll(c.student(), reserved).accepted()
		assert.Equal(c.t, "A", search())

		c.complete(student, "GEN 1,B,")
		c.permit(firstAdmin, student, consent, "CONSENT").is(201)
		assert.Equal(c.t, "A | B | D", search())
		c.giveTag("Music", student)
		assert.Equal(c.t, "A | B | C | D | E", search())
	},

	"only a student can search for what suits them": func(c campus) {
		c.section("A", 1, fields{})
		for _, query := range []string{"fits=true", "eligible=true"} {
			c.raw("", http.MethodGet, c.offeringsPath(query), "").refused(401, "UNAUTHENTICATED")
			c.raw(firstAdmin, http.MethodGet, c.offeringsPath(query), "").refused(403, "FORBIDDEN")
		}
		assert.Equal(c.t, "A", c.offeredAt("", c.offeringsPath("fits=false")))
	},

	"prerequisites are ticked against a student's record": func(c campus) {
		c.term("TERM", client.TermRules{})
		student := c.student()
		course := c.section("MAIN", 5, fields{"prerequisites": fields{"all": []fields{
			{"code": "GEN 1", "minGrade": "C"},
			{"any": []fields{{"code": "GEN 2"}, {"code": "GEN 3", "minGrade": "C"}}},
			{"code": "GEN 4", "concurrent": true},
			{"code": "GEN 5", "concurrent": true},
		}}})
		c.complete(student, "GEN 1,F,A", "GEN 1,D,B", "GEN 3,D,A", "GEN 3,,B")
		c.enroll(student, c.section("HELD", 5, fields{"code": "GEN 4"})).accepted()
		c.saveCart(student, cartOf(wish(c.section("PLANNED", 5, fields{"code": "GEN 5"})))).is(200)
		const tree = `"prerequisites": {"met": false, "all": [
			{"code": "GEN 1", "minGrade": "C", "met": false, "grade": "D"},
			{"met": true, "any": [{"code": "GEN 2", "met": false}, {"code": "GEN 3", "minGrade": "C", "met": true, "grade": "IP"}]},
			{"code": "GEN 4", "concurrent": true, "met": true, "seated": true},
			{"code": "GEN 5", "concurrent": true, "met": true, "planned": true}]}`
		read := func(user, course string) answer {
			return c.raw(firstAdmin, http.MethodGet, "/users/"+user+"/eligibility/"+course, "")
		}
		assert.JSONEq(c.t, `{"refusals": [{"code": "PREREQUISITE_MISSING", "error": "Needs GEN 1 with a C or better; you have a D in GEN 1"}],`+tree+`}`,
			read(student, course).is(200).body)
		c.permit(firstAdmin, student, course, "PREREQUISITE").is(201)
		assert.JSONEq(c.t, `{"refusals": [],`+tree+`}`, read(student, course).is(200).body)
		assert.JSONEq(c.t, `{"refusals": []}`, read(student, c.id("HELD")).is(200).body)
		read(student, c.id("NONE")).refused(404, "COURSE_NOT_FOUND")
		read(firstAdmin, course).refused(404, "USER_NOT_FOUND")
	},

	"the catalog's search has the courses of no term too": func(c campus) {
		department := c.id("DEPARTMENT")
		c.section("TERMED", 1, fields{"department": department})
		c.section("ELSEWHERE", 1, fields{})
		c.section("LATER", 1, fields{"department": department, "termId": c.id("NEXT")})
		c.patchSection(c.course("ANYTIME", 1), fields{"department": department}).is(200)
		path := "/catalog/offerings?department=" + department
		assert.Equal(c.t, "TERMED | ANYTIME", c.offeredAt("", path+"&termId="+c.id("TERM")))
		assert.Equal(c.t, "ANYTIME", c.offeredAt(c.student(), path+"&fits=true&eligible=true"))
		assert.Equal(c.t, "TERMED", c.offeredAt("", c.offeringsPath("department="+department)))
	},

	"several courses are read at once, and an offering names its cross-listings": func(c campus) {
		_, first, second := c.crossListed(5)
		type named []struct{ CourseID string }
		listed := func() named {
			return fetch[struct{ CrossListed named }](c, "", "/courses/"+first+"/offering").CrossListed
		}
		read := func() named { return fetch[named](c, "", "/catalog/courses?id="+first+"&id="+second+"&id=NONE") }
		assert.Equal(c.t, named{{second}}, listed())
		assert.ElementsMatch(c.t, named{{first}, {second}}, read())
		c.removeCourse(second)
		assert.Empty(c.t, listed())
		assert.Equal(c.t, named{{first}}, read())
		c.raw("", http.MethodGet, "/catalog/courses?"+strings.Repeat("id=X&", 101), "").refused(400, "INVALID_REQUEST")
	},
}
