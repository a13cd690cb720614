package e2e_test

import (
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/activities"
	"registrar/api/client"
	"registrar/internal/catalog"
	"registrar/workflows"
)

var rolloverCases = sharedCases{
	"an archived term is copied with its links and pools, and no students": func(c campus) {
		from := c.term("TERM", client.TermRules{StartsOn: new("2031-01-15"), EndsOn: new("2031-05-02")})
		to := c.term("NEXT", client.TermRules{StartsOn: new("2031-08-26"), EndsOn: new("2031-12-09")})
		lecture, lab, _ := c.lectureWithLabs()
		pool, first, second := c.crossListed(1)
		seminar := c.section("TERM:101", 9, fields{
			"number": "101", "topic": "Maps", "creditsMax": 4, "waitlistCapacity": 3, "offerHours": 1.5, "instructors": []fields{{"name": "Staff"}},
			"meetings": []fields{{"days": []string{"MON"}, "start": "09:00", "end": "10:00", "from": "2031-01-15", "until": "2031-05-02", "room": "Hall 1"}},
		})
		c.removeCourse(c.section("GONE", 1, fields{}))
		s := c.students(2)
		c.fill(first, s[1])
		resultOf[workflows.Archival](c.archive(from))

		assert.Equal(c.t, catalog.Rollover{Created: 6, Pools: 1, Skipped: []catalog.Skipped{}}, resultOf[activities.RolledOver](c.rollOver(from, to)).Rollover)
		const allBut = "SELECT (to_jsonb(c) - '{course_id,term_id,meetings,revision,archived,created_at,updated_at,listed,search_text}'::text[])::text FROM courses c WHERE course_id = $1"
		assert.Equal(c.t, c.column(allBut, seminar), c.column(allBut, to+":101"))
		assert.Equal(c.t, []string{"2031-08-26 2031-12-09 Hall 1"},
			c.column("SELECT concat_ws(' ', m->>'from', m->>'until', m->>'room') FROM courses, jsonb_array_elements(meetings) m WHERE course_id = $1", to+":101"))
		c.enroll(s[0], to+":"+lecture).refused(400, "LINK_REQUIRED")
		c.enrollWith(s[0], to+":"+lecture, to+":"+lab).accepted()
		c.enroll(s[0], to+":"+first).accepted()
		c.enroll(s[1], to+":"+second).refused(400, "COURSE_FULL")

		c.resize(to+":101", 4).is(200)
		c.removeCourse(to + ":" + lab)
		c.sizePool(to+":"+pool, 2).is(200)
		assert.Contains(c.t, c.command("term", "rollover", from, "--to", to).Want(0).Output, "0 courses and 0 pools created, 6 there already, 0 skipped")
		assert.EqualValues(c.t, 4, c.getCourse(to+":101").TotalCapacity)
		assert.False(c.t, c.getCourse(to+":"+lab).IsActive)
		c.enroll(s[1], to+":"+second).accepted()
		c.awaitAudited(to+":101", map[string]int{"CREATE_COURSE": 1, "UPDATE_COURSE": 1})
	},

	"ids that are too long or taken, and links that can't be met": func(c campus) {
		from, to := c.term("TERM", client.TermRules{}), c.term("NEXT", client.TermRules{})
		lecture, lab1, lab2 := c.lectureWithLabs()
		c.removeCourse(lab1)
		c.removeCourse(lab2)
		long := strings.Repeat("é", 44)
		c.section(long+"1", 1, fields{"meetings": []fields{{"days": []string{"MON"}, "start": "09:00", "end": "10:00", "until": "2021-05-02"}}})
		c.section(long+"2", 1, fields{})
		c.section("TERM:"+c.section("TWIN", 1, fields{}), 1, fields{})
		taken := c.section("TERM:7", 1, fields{})
		c.course("NEXT:7", 1)
		pool, first, _ := c.crossListed(1)
		c.section("ELSEWHERE", 1, fields{"termId": c.id("THIRD"), "poolId": to + ":" + pool})

		result := resultOf[activities.RolledOver](c.rollOver(from, to))
		assert.Equal(c.t, [4]int{6, 1, 1, 2}, [4]int{result.Created, result.Pools, result.DatesCleared, result.SkippedCount})
		require.Len(c.t, result.Skipped, 2)
		assert.Equal(c.t, []string{taken, lecture}, []string{result.Skipped[0].CourseID, result.Skipped[1].CourseID})
		assert.Empty(c.t, c.column("SELECT course_id FROM courses WHERE term_id = $1 AND meetings::text LIKE '%2021%'", to))
		assert.Equal(c.t, []string{"1"}, c.column("SELECT capacity::text FROM pools JOIN courses USING (pool_id) WHERE course_id = $1", to+":"+first))
		again := resultOf[activities.RolledOver](c.rollOver(from, to))
		assert.Equal(c.t, [2]int{0, 6}, [2]int{again.Created, again.Existing})
	},

	"bad input starts nothing": func(c campus) {
		from, archived := c.term("TERM", client.TermRules{}), c.term("OLD", client.TermRules{})
		resultOf[workflows.Archival](c.archive(archived))
		c.rollOver(c.id("NONE"), from).refused(404, "NOT_FOUND", c.id("NONE"))
		c.rollOver(from, c.id("NONE")).refused(404, "NOT_FOUND", c.id("NONE"))
		c.rollOver(from, from).refused(400, "INVALID_REQUEST", "another term")
		c.rollOver(from, "").refused(400, "INVALID_REQUEST", "to")
		c.rollOver(from, archived).refused(400, "TERM_ARCHIVED")
	},
}
