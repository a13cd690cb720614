package e2e_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

var drawCases = sharedCases{
	"a rehearsal changes nothing, and the draw gives each student the same": testRehearsalAndDraw,

	"the order reverses each round, and a second draw adds only what is missing": func(c campus) {
		c.term("TERM", client.TermRules{})
		s, bystander := inOrderOf("42", c.students(3)), c.student()
		everyones, second, third := c.section("ALL", 9, fields{}), c.section("SECOND", 1, fields{}), c.section("THIRD", 1, fields{})
		c.enter(s, wish(everyones), wish(second), wish(third))
		c.saveCart(bystander, cartOf(wish(second))).is(200)
		listed := fetch[struct{ Carts, Entered int }](c, firstAdmin, c.drawsPath())
		assert.Equal(c.t, [2]int{4, 3}, [2]int{listed.Carts, listed.Entered})

		_, result := c.draw(fields{"seed": 42})
		assert.EqualValues(c.t, 42, result.Seed)
		assert.Equal(c.t, drawTotals{Students: 3, Seated: 5, TopChoice: 3}, result.drawTotals)
		// A draw ends only once Postgres has every seat.
		assert.Equal(c.t, [][]string{{s[2]}, {s[1]}}, [][]string{c.confirmed(second), c.confirmed(third)})
		assert.Nil(c.t, c.ownDraws(bystander)[0].Entry)
		c.awaitResults(s...)

		c.resize(third, 3).is(200)
		_, result = c.draw(fields{})
		assert.NotEmpty(c.t, result.Seed)
		assert.Equal(c.t, 2, result.Seated)
		c.awaitSeats(third, s...)
	},

	"a rehearsal tries other capacities": func(c campus) {
		c.term("TERM", client.TermRules{})
		s, art, spare := c.students(4), c.section("ART", 1, fields{}), c.section("SPARE", 1, fields{})
		c.enter(s, wish(art, spare))
		older, asItIs := c.draw(fields{"rehearse": true})
		assert.Equal(c.t, []drawnCourse{{art, 1, 4, 1, 0, 3}, {spare, 1, 3, 1, 0, 2}}, asItIs.Courses)
		newer, larger := c.draw(fields{"rehearse": true, "capacities": fields{art: 3}})
		assert.Equal(c.t, []drawnCourse{{art, 3, 4, 3, 0, 1}, {spare, 1, 1, 1, 0, 0}}, larger.Courses)
		assert.Equal(c.t, drawTotals{Students: 4, Seated: 4, TopChoice: 3, AllFirstChoices: 3}, larger.drawTotals)
		assert.Empty(c.t, c.entries(older, ""))
		assert.Len(c.t, c.entries(newer, ""), 4)

		c.enroll(s[0], art).accepted()
		c.enroll(s[1], art).refused(400, "COURSE_FULL")
	},

	"the commands rehearse and run": func(c campus) {
		term, s, art := c.term("TERM", client.TermRules{}), inOrderOf("7", c.students(3)), c.section("ART", 1, fields{})
		c.giveTag("SENIOR", s[2])
		c.enter(s, wish(art))
		rehearsed := c.command("draw", "rehearse", term, "--seed", "7", "--capacity", art+"=2").Want(0).Output
		assert.Contains(c.t, rehearsed, "2 free, 3 wanted, 2 seated")
		c.awaitSeats(art)
		assert.Contains(c.t, c.command("draw", "run", term, "--seed", "7", "--tier", "SENIOR").Want(0).Output, "3 students, 1 seat")
		c.awaitSeats(art, s[2])
		assert.Contains(c.t, c.command("draw", "run", c.id("X")).Want(1).Output, c.id("X"))
	},

	"bad settings start nothing": func(c campus) {
		c.startDraw(fields{}).refused(404, "NOT_FOUND", c.id("TERM"))
		c.term("TERM", client.TermRules{ClosesAt: given(farAhead)})
		art := c.section("ART", 1, fields{})
		c.startDraw(fields{"at": farAhead}).refused(400, "REGISTRATION_CLOSED")
		c.startDraw(fields{"capacities": fields{art: 2}}).refused(400, "INVALID_REQUEST", "rehearsal")
		c.startDraw(fields{"rehearse": true, "capacities": fields{c.id("X"): 2}}).refused(400, "INVALID_REQUEST", c.id("X"))
		c.startDraw(fields{"rehearse": true, "capacities": fields{art: -1}}).refused(400, "INVALID_REQUEST", "capacities")
		c.startDraw(fields{"tiers": []string{"SENIOR", "senior"}}).refused(400, "INVALID_REQUEST", "tiers")
		c.startDraw(fields{"seed": strings.Repeat("x", 101)}).refused(400, "INVALID_REQUEST", "seed")
		assert.Empty(c.t, fetch[struct{ Draws []fields }](c, firstAdmin, c.drawsPath()).Draws)

		_, result := c.draw(fields{})
		assert.Zero(c.t, result.drawTotals, "nobody entered")
	},

	"a draw waits for its time, and can't be cancelled afterwards": func(c campus) {
		c.term("TERM", client.TermRules{})
		s, art := c.students(1), c.section("ART", 1, fields{})
		c.enter(s, wish(art))
		at := c.soon()
		id, _ := c.draw(fields{"at": at})
		c.awaitSeats(art, s...)
		assert.Equal(c.t, []string{"true"}, c.column("SELECT (created_at >= $2)::text FROM enrollments WHERE course_id = $1", art, at))
		c.cancelDraw(id).refused(409, "TERM_LOCKED", "has begun")
		c.resumeDraw(id).refused(409, "TERM_LOCKED", "DONE")
	},

	"a term has one scheduled draw, until the route or Temporal cancels it": func(c campus) {
		term, s, art := c.term("TERM", client.TermRules{}), c.students(2), c.section("ART", 2, fields{})
		c.enter(s[:1], wish(art))
		schedule := func() string {
			id := c.startDraw(fields{"seed": "spring", "at": farAhead}).workflowID()
			awaitValue(c, true, func() bool { return strings.HasPrefix(c.jobState(id).Progress.Step, "Wait until") })
			return id
		}
		awaitCancelled := func(id string) {
			awaitValue(c, [2]string{"CANCELLED", "CANCELED"}, func() [2]string { return [2]string{c.drawState(id), c.jobState(id).Status} })
			assert.Empty(c.t, c.ownDraws(s[0]))
		}

		id := schedule()
		assert.Equal(c.t, []ownDraw{{DrawID: id, State: "SCHEDULED", Seed: "spring", At: farAhead}}, c.ownDraws(s[0]))
		c.startDraw(fields{}).refused(409, "TERM_LOCKED")
		c.draw(fields{"rehearse": true, "at": farAhead})
		c.enroll(s[1], art).accepted()
		c.raw(firstAdmin, http.MethodDelete, "/admin/terms/"+c.term("NEXT", client.TermRules{})+"/draws/"+id, "").refused(404, "NOT_FOUND")
		c.cancelDraw(id).is(204)
		c.cancelDraw(id).is(204)
		awaitCancelled(id)
		c.resumeDraw(id).refused(409, "TERM_LOCKED", "CANCELLED")

		id = schedule()
		require.NoError(c.t, c.stack.Temporal.CancelWorkflow(c.t.Context(), id, ""))
		awaitCancelled(id)
		c.awaitSeats(art, s[1])
		c.awaitAudited(term, map[string]int{"SET_TERM": 1, "SCHEDULE_DRAW": 2, "CANCEL_DRAW": 1})
		awaitValue(c, 2, func() int { return len(c.trail("entityId=" + term + "&action=CANCEL_DRAW")) })
	},
}

func testRehearsalAndDraw(c campus) {
	const seed = "spring-2091"
	term := c.term("TERM", client.TermRules{OpensAt: given(farAhead)})
	s := c.students(22)
	seniors, juniors, rest := s[:5], s[5:11], s[11:]
	c.giveTag("SENIOR", seniors...)
	c.giveTag("JUNIOR", juniors...)
	lecture, lab1, lab2 := c.lectureWithLabs()
	_, aas, relg := c.crossListed(7)
	reserved, seminar := c.section("RESERVED", 8, reserving("JUNIOR", 3, farAhead)), c.section("SEMINAR", 2, fields{})
	hard, spare := c.section("HARD", 9, requiring("CS 1110", "C")), c.section("SPARE", 8, fields{})
	c.complete(s[12], "CS 1110,A,")
	order := slices.Concat(inOrderOf(seed, seniors), inOrderOf(seed, juniors), inOrderOf(seed, rest))

	items := []fields{
		wish(reserved, spare).orWait(), wish(aas), wish(hard, relg),
		wish(lecture).with(lab1).and("alternates", []fields{wish(lecture).with(lab2)}).orWait(),
	}
	// The first in the order asks for the seminar in the second round, when others have filled it. Applied first, they would take one of those seats.
	permitted := order[0]
	c.permit(firstAdmin, permitted, seminar, "CAPACITY").is(201)
	c.enter(order[:1], wish(spare), wish(seminar))
	c.enter(order[1:4], wish(seminar).orWait(), items[3])
	for i, student := range order[4:] {
		c.enter([]string{student}, slices.Concat(items[i%4:], items[:i%4])...)
	}

	settings := fields{"seed": seed, "tiers": []string{"SENIOR", "JUNIOR"}}
	rehearsal, rehearsed := c.draw(settings.and("rehearse", true))
	entries := c.entries(rehearsal, "")
	assert.Empty(c.t, c.inLedger(c.tag+"-S", "schedules"))
	assert.Empty(c.t, c.ownDraws(s[0]))
	c.enroll(s[0], spare).refused(400, "NOT_OPEN_YET")

	id, drawn := c.draw(settings)
	assert.Equal(c.t, rehearsed, drawn)
	require.Equal(c.t, entries, c.entries(id, ""))
	require.Len(c.t, entries, len(order))
	var all []itemOutcome
	var actual drawTotals
	for i, entry := range entries {
		require.Equal(c.t, [2]any{order[i], i + 1}, [2]any{entry.UserID, entry.Place})
		assert.Equal(c.t, []ownDraw{{id, "DONE", seed, c.ownDraws(s[0])[0].At, len(s), &entry}}, c.ownDraws(entry.UserID))
		want, got := places{}, places{}
		for _, item := range entry.Items {
			if item.Outcome != "REFUSED" {
				want[item.CourseID] = item.Outcome
			}
		}
		for course, place := range c.placesOf(entry.UserID, false) {
			status, _, _ := strings.Cut(place, " ")
			if status == "CONFIRMED" {
				actual.Seated++
			} else {
				actual.Waitlisted++
			}
			if course != lab1 && course != lab2 {
				got[course] = status
			}
		}
		assert.Equal(c.t, want, got, entry.UserID)
		all = append(all, entry.Items...)
	}
	for _, outcome := range []string{
		"LEC CONFIRMED", "LEC WAITLISTED", "AAS COURSE_FULL", "HARD PREREQUISITE_MISSING", "HARD CONFIRMED", "RELG CONFIRMED",
		"SPARE CONFIRMED", "RESERVED WAITLISTED", "SEMINAR WAITLISTED",
	} {
		assert.Contains(c.t, c.brief(all...), outcome, "the campus must bring this about")
	}
	assert.Equal(c.t, [3]int{actual.Seated, actual.Waitlisted, 0}, [3]int{drawn.Seated, drawn.Waitlisted, drawn.Misfits})
	for _, course := range drawn.Courses {
		assert.Len(c.t, c.confirmed(course.CourseID), course.Seated, course.CourseID)
	}
	c.awaitSeats(seminar, order[:3]...)
	c.awaitMarks(seminar, seatMarks{permitted: firstAdmin})
	c.awaitSeats(lab1, order[3])
	c.awaitSeats(lab2, order[2])
	c.awaitWaitlist(lecture, slices.Concat(order[1:2], order[4:])...)

	c.awaitResults(s...)
	c.awaitAudited(term, map[string]int{"SET_TERM": 1, "SCHEDULE_DRAW": 1, "BEGIN_DRAW": 1, "END_DRAW": 1})
	c.awaitDrawnInTrail(actual.Seated, actual.Waitlisted)
}

func (c campus) awaitDrawnInTrail(seats, waits int) {
	c.t.Helper()
	awaitValue(c, []string{fmt.Sprint(seats, waits)}, func() []string {
		return c.column(`SELECT count(*) FILTER (WHERE action = 'DRAW_ENROLL') || ' ' || count(*) FILTER (WHERE action = 'DRAW_WAITLIST')
			FROM audit_log WHERE entity_id LIKE $1`, c.id("%"))
	})
}
