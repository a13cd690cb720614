package e2e_test

import (
	"net/http"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

// testDrawUnderway stops a draw between computing its result and storing it.
func testDrawUnderway(c campus) {
	term, s := c.term("TERM", client.TermRules{}), inOrderOf("1", c.students(2))
	held, served := s[0], s[1]
	others := c.students(3)
	leaver, waiter, late := others[0], others[1], others[2]
	art, freed := c.section("ART", 9, fields{}), c.section("FREED", 1, fields{})
	elsewhere := c.section("ELSEWHERE", 1, fields{"termId": c.id("NEXT")})
	c.fill(freed, leaver, waiter)
	c.fill(elsewhere, leaver)
	c.enter(s, wish(art))
	storing := c.gate("UPDATE", "draws", "NEW.term_id = '"+term+"' AND NEW.totals IS NOT NULL")
	started := c.startDraw(fields{"seed": 1})
	id := started.workflowID()
	storing.awaitCaller()

	c.term("TERM", client.TermRules{MaxCredits: given(20.0)})
	c.enroll(late, art).refused(400, "DRAW_RUNNING", term)
	c.enrollOrWait(late, freed).refused(400, "DRAW_RUNNING")
	c.checkOut(late, wish(art)).refused(400, "NOTHING_ENROLLED").gives("ART DRAW_RUNNING")
	c.staffEnroll(late, art).refused(400, "DRAW_RUNNING")
	c.enrollBeyond(late, art).refused(400, "DRAW_RUNNING")
	assert.Equal(c.t, "CONFIRMED", c.findings(late, wish(art))[0].Outcome)
	assert.Contains(c.t, c.saveCart(late, cartOf(wish(art)).and("enterDraw", true)).is(200).body, "The draw is running")

	assert.Equal(c.t, "RUNNING", c.drawState(id))
	c.cancelDraw(id).refused(409, "TERM_LOCKED", "has begun")
	require.NoError(c.t, c.stack.Temporal.CancelWorkflow(c.t.Context(), id, ""))
	c.startDraw(fields{}).refused(409, "TERM_LOCKED")
	c.archive(term).refused(409, "TERM_LOCKED", "draw")
	c.raw(firstAdmin, http.MethodDelete, "/admin/terms/"+term, "").refused(409, "TERM_LOCKED")
	c.cancel(freed, art).refused(409, "TERM_LOCKED", "draw")

	// A seat of another term is freed later and filled, so the first has had its chance.
	c.drop(leaver, freed).accepted()
	c.awaitSeats(freed)
	c.fill(elsewhere, waiter)
	c.drop(leaver, elsewhere).accepted()
	c.awaitPlaces(waiter, places{freed: "WAITLISTED 1", elsewhere: "CONFIRMED"})

	c.placeHold(firstAdmin, held, "bursar", fields{}).is(201)
	storing.open()
	result := resultOf[drawResult](started)
	assert.Equal(c.t, drawTotals{Students: 2, Seated: 1, TopChoice: 1, AllFirstChoices: 1, NoSeat: 1, Misfits: 1}, result.drawTotals)
	misfits := c.entries(id, "misfits=true")
	require.Len(c.t, misfits, 1)
	assert.Equal(c.t, &misfits[0], c.ownDraws(held)[0].Entry)
	assert.Equal(c.t, "ART ON_HOLD", c.brief(misfits[0].Items...))
	assert.Contains(c.t, misfits[0].Items[0].Error, "Ask bursar")
	c.awaitResults(s...)
	assert.Contains(c.t, c.drawNotice(held), "no longer fitted")
	c.awaitReceipts(held, "ART ON_HOLD")

	c.awaitSeats(freed, waiter)
	c.enroll(late, art).accepted()
	c.awaitSeats(art, served, late)
}

// testDrawResumed terminates a draw when the ledger has its seats, and Postgres does not know that yet.
func testDrawResumed(c campus) {
	c.term("TERM", client.TermRules{})
	s, late := inOrderOf("1", c.students(3)), c.student()
	art, bio := c.section("ART", 2, fields{}), c.section("BIO", 9, fields{})
	c.enter(s, wish(art), wish(bio))
	marking := c.gate("UPDATE", "draw_entries", "NEW.user_id = '"+s[0]+"'")
	id := c.startDraw(fields{"seed": 1}).workflowID()
	marking.awaitCaller()
	progress := c.jobState(id).Progress
	assert.Equal(c.t, [2]int{0, 3}, [2]int{progress.Done, progress.Total})
	require.NoError(c.t, c.stack.Temporal.TerminateWorkflow(c.t.Context(), id, "", "By mistake"))
	marking.turnAway()

	assert.Equal(c.t, "TERMINATED", c.jobState(id).Status)
	c.enroll(late, bio).refused(400, "DRAW_RUNNING")
	c.drop(s[0], bio).accepted() // Served twice, they would have it again.

	result := resultOf[drawResult](c.resumeDraw(id))
	assert.Equal(c.t, drawTotals{Students: 3, Seated: 5, TopChoice: 2, AllFirstChoices: 2}, result.drawTotals)
	c.enroll(late, bio).accepted()
	c.awaitSeats(art, s[0], s[1])
	c.awaitSeats(bio, s[1], s[2], late)
	c.awaitResults(s...)
	c.awaitDrawnInTrail(5, 0)
	c.awaitReceipts(s[2], "ART COURSE_FULL", "BIO CONFIRMED")
}
