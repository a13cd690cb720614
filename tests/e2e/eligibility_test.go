package e2e_test

import (
	"fmt"

	"github.com/stretchr/testify/assert"

	"registrar/api/client"
)

// lacks requires a refusal for prerequisites, in exactly these words.
func (a answer) lacks(words string) {
	a.c.t.Helper()
	if a.refused(400, "PREREQUISITE_MISSING"); a.Original == nil {
		assert.Equal(a.c.t, words, a.Error)
	}
}

// unmetIn is the report of a term: what each student lacks.
func (c campus) unmetIn(term string) map[string]string {
	c.t.Helper()
	type entry struct{ UserID, Missing string }
	unmet := map[string]string{}
	for _, e := range fetch[struct{ Content []entry }](c, firstAdmin, "/admin/terms/"+term+"/reports/prerequisites").Content {
		unmet[e.UserID] = e.Missing
	}
	return unmet
}

func numbered[T any](n int, item func(name string) T) (items []T) {
	for i := range n {
		items = append(items, item(fmt.Sprint("GEN ", i)))
	}
	return items
}

var eligibilityCases = sharedCases{
	"grades meet prerequisites, and a refusal says what is missing": func(c campus) {
		const needs = "Needs CS 1110 or CS 1111 with a C- or better"
		either := fields{"any": []fields{{"code": "CS 1110", "minGrade": "C-"}, {"code": "CS 1111", "minGrade": "C-"}}}
		course := c.section("CS2", 9, fields{"prerequisites": fields{"all": []fields{either, {"code": "MATH 1310"}}}})
		for _, attempt := range []struct {
			record  []string
			refusal string
		}{
			{nil, needs},
			{[]string{"CS 1110,D,"}, needs + "; you have a D in CS 1110"},
			{[]string{"CS 1110,P,"}, needs + "; you have a P in CS 1110"},
			{[]string{"CS 1110,F,", "CS 1111,W,"}, needs + "; you have an F in CS 1110 and a W in CS 1111"},
			{[]string{"cs-1111,c-,"}, ""},
			{[]string{"CS1110,,"}, ""},
			{[]string{"CS 1110,B,2020-FALL", "CS 1110,F,2021-FALL"}, ""},
		} {
			student := c.student()
			c.complete(student, append(attempt.record, "MATH 1310,P,")...)
			if attempt.refusal == "" {
				c.enroll(student, course).accepted()
			} else {
				c.enroll(student, course).lacks(attempt.refusal)
			}
		}
		newcomer := c.student()
		c.resize(course, 3).is(200)
		c.enrollOrWait(newcomer, course).lacks("Needs (CS 1110 or CS 1111 with a C- or better) and MATH 1310")
		c.patchSection(course, fields{"prerequisites": fields{}}).is(200)
		c.fill(course, newcomer)
	},

	"a seat counts from an earlier term, or from the same one if it may be concurrent": func(c campus) {
		fall, spring, summer := c.termFrom("FALL", "2090-09-01"), c.termFrom("TERM", "2091-01-15"), c.termFrom("SUMMER", "2091-06-01")
		intro := func(name, term string, seats int) string {
			return c.section(name, seats, fields{"code": "CS 1110", "termId": term})
		}
		earlier, same, later := intro("EARLIER", fall, 1), intro("SAME", spring, 9), intro("LATER", summer, 9)
		strict := c.section("STRICT", 9, requiring("CS 1110", "B"))
		beside := c.section("BESIDE", 9, fields{"prerequisites": fields{"code": "CS 1110", "concurrent": true}})
		s := c.students(5)
		c.fill(earlier, s[0], s[1])
		c.fill(same, s[2])
		c.fill(later, s[3])

		c.enroll(s[0], strict).accepted()
		c.enroll(s[1], strict).lacks("Needs CS 1110 with a B or better")
		c.enroll(s[2], strict).lacks("Needs CS 1110 with a B or better; you have CS 1110 only in the same term")
		c.enroll(s[2], beside).accepted()
		c.enroll(s[3], beside).lacks("Needs CS 1110 (may be taken in the same term)")
		c.enrollWith(s[4], beside, same).accepted()
	},

	"a grade overrides its seat, evicts nobody, and shows in the report": func(c campus) {
		fall, spring, s := c.termFrom("FALL", "2090-09-01"), c.termFrom("TERM", "2091-01-15"), c.students(4)
		intro := c.section("INTRO", 9, fields{"code": "CS 1110", "termId": fall})
		next, another := c.section("NEXT", 9, requiring("CS 1110", "C")), c.section("ANOTHER", 9, requiring("CS 1110", "C"))
		c.fill(intro, s...)
		c.fill(next, s...)
		c.awaitSeats(intro, s...)
		c.awaitSeats(next, s...)
		assert.Empty(c.t, c.unmetIn(spring))

		c.complete(s[0], "CS 1110,D,"+fall)
		c.complete(s[1], "CS 1110,F,")
		c.complete(s[2], "CS 1110,F,2020-FALL")
		c.complete(s[3], "CS 1110,F,"+fall)
		c.permit(firstAdmin, s[3], next, "PREREQUISITE").is(201)
		c.enroll(s[0], another).lacks("Needs CS 1110 with a C or better; you have a D in CS 1110")
		c.enroll(s[1], another).lacks("Needs CS 1110 with a C or better; you have an F in CS 1110")
		c.enroll(s[2], another).accepted()
		assert.Equal(c.t, map[string]string{
			s[0]: "Needs CS 1110 with a C or better; the student has a D in CS 1110",
			s[1]: "Needs CS 1110 with a C or better; the student has an F in CS 1110",
		}, c.unmetIn(spring))
		c.awaitSeats(next, s...)
	},

	"a restriction needs one of its tags, consent a permit, and staff need neither": func(c campus) {
		s := c.students(3)
		restricted, seminar := c.section("MAJORS", 9, fields{"restrictedTo": []string{"BIO", "CHEM"}}), c.section("SEMINAR", 0, fields{"consent": true})
		c.giveTag("chem", s[0])
		c.giveTag("ART", s[1])
		c.enroll(s[0], restricted).accepted()
		c.enroll(s[1], restricted).refused(400, "RESTRICTED", "BIO or CHEM")
		c.enrollOrWait(s[0], seminar).refused(400, "CONSENT_REQUIRED")
		c.permit(firstAdmin, s[0], seminar, "CONSENT").is(201)
		c.fill(seminar, s[0])

		closed := c.section("CLOSED", 1, fields{"restrictedTo": []string{"BIO"}, "consent": true, "prerequisites": fields{"code": "BIO 1"}})
		c.patchSection(closed, reserving("BIO", 1, farAhead)).is(200)
		c.placeHold(firstAdmin, s[2], "bursar", fields{}).is(201)
		c.staffEnroll(s[2], closed).accepted()
		c.giveTag("ART", s[0])
		c.awaitSeats(restricted, s[0])
	},

	"a student who was passed over is promoted once the obstacle goes": func(c campus) {
		for code, obstacle := range map[string]func(student, course string) (remove func()){
			"ON_HOLD": func(student, _ string) func() {
				hold := c.placeHold(firstAdmin, student, "bursar", fields{}).createdID()
				return func() { c.liftHold(firstAdmin, student, hold).is(204) }
			},
			"CONSENT_REQUIRED": func(student, course string) func() {
				c.patchSection(course, fields{"consent": true}).is(200)
				return func() { c.permit(firstAdmin, student, course, "CONSENT").is(201) }
			},
			"PREREQUISITE_MISSING": func(student, course string) func() {
				c.patchSection(course, requiring("CS 1110", "")).is(200)
				return func() { c.complete(student, "CS 1110,A,") }
			},
			"RESTRICTED": func(student, course string) func() {
				c.patchSection(course, fields{"restrictedTo": []string{"BIO"}}).is(200)
				return func() { c.giveTag("BIO", student) }
			},
		} {
			student, course := c.student(), c.section(code, 0, fields{})
			c.fill(course, student)
			remove := obstacle(student, course)
			c.resize(course, 1).is(200)
			c.awaitPlaces(student, places{course: "WAITLISTED 1 " + code})
			remove()
			c.awaitSeats(course, student)
		}
	},

	"a course or a user past a limit is refused, and the limit is named": func(c campus) {
		course, student := c.section("ART", 20, fields{"code": "ART 2"}), c.student()
		leaf, same := func(code string) fields { return fields{"code": code} }, func(tag string) string { return tag }
		deep := func(levels int) fields {
			tree := leaf("ART 1")
			for range levels - 1 {
				tree = fields{"all": []fields{tree}}
			}
			return fields{"prerequisites": tree}
		}
		wide := func(codes int) fields {
			return fields{"prerequisites": fields{"all": []fields{leaf("ART 1"), {"any": numbered(codes-1, leaf)}}}}
		}
		reserves := func(n int) fields {
			return fields{"reserves": numbered(n, func(tag string) fields { return fields{"tag": tag, "seats": 1} })}
		}
		for _, limit := range []struct {
			at, past fields
			words    string
		}{
			{deep(6), deep(7), "6 levels"},
			{wide(50), wide(51), "50 codes"},
			{requiring("ART 1", "C"), requiring("art-2", "C"), "the course itself"},
			{requiring("ART 1", "D-"), requiring("ART 1", "F"), "passing grade"},
			{fields{"restrictedTo": numbered(50, same)}, fields{"restrictedTo": numbered(51, same)}, "50"},
			{reserves(10), reserves(11), "10"},
			{reserving("BIO", 20, farAhead), reserving("BIO", 21, farAhead), "capacity of 20"},
			{fields{"totalCapacity": 20}, fields{"totalCapacity": 19}, "capacity of 19"},
		} {
			c.patchSection(course, limit.at).is(200)
			c.patchSection(course, limit.past).refused(400, "INVALID_REQUEST", limit.words)
		}
		c.patchUser(student, fields{"tags": numbered(50, same)}).is(200)
		c.patchUser(student, fields{"tags": numbered(51, same)}).refused(400, "INVALID_REQUEST", "tags", "50")
		c.patchUser(student, fields{"tags": []string{"A|B"}}).refused(400, "INVALID_REQUEST", "tags", "|")
	},

	"a student's lists end at their limits": func(c campus) {
		student := c.student()
		c.complete(student, numbered(500, func(code string) string { return code + ",A," })...)
		assert.Contains(c.t, c.upload("completions", "", completionsFile(student, "ONE MORE,A,")).refused(400, "INVALID_REQUEST").body, "at most 500")
		assert.Len(c.t, fetch[[]client.Completion](c, student, "/users/"+student+"/completions"), 500)

		numbered(50, func(source string) answer { return c.placeHold(firstAdmin, student, source, fields{}).is(201) })
		c.placeHold(firstAdmin, student, "bursar", fields{}).refused(400, "INVALID_REQUEST", "holds", "at most 50")

		grant := func(code string) answer {
			return c.permitWith(firstAdmin, student, fields{"code": code, "waives": []string{"CONSENT"}})
		}
		c.permitWith(firstAdmin, student, fields{"code": "OLD 1", "waives": []string{"CONSENT"}, "expiresAt": longAgo}).is(201)
		numbered(100, func(code string) answer { return grant(code).is(201) })
		grant("ONE MORE").refused(400, "INVALID_REQUEST", "permits", "at most 100")
	},
}
