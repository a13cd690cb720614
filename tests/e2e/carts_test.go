package e2e_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

type savedCart struct {
	Items     json.RawMessage
	EnterDraw bool
	UpdatedAt *time.Time
	Warnings  []string
}

type checkedChoice struct {
	CourseID string
	Refusals []struct{ Code, Error string }
}

func (choice checkedChoice) codes() (codes []string) {
	for _, refusal := range choice.Refusals {
		codes = append(codes, refusal.Code)
	}
	return codes
}

type checkedItem struct {
	checkedChoice
	Alternates      []checkedChoice
	Outcome, Choice string
	OpensAt         *time.Time
}

func (c campus) findings(student string, items ...fields) []checkedItem {
	c.t.Helper()
	found := decoded[struct{ Items []checkedItem }](c.checkCart(student, cartOf(items...)).is(200)).Items
	require.Len(c.t, found, len(items))
	return found
}

var cartCases = sharedCases{
	"a cart is saved whole, holds no seat, and outlasts a checkout": func(c campus) {
		c.term("TERM", client.TermRules{})
		student, art, bio := c.student(), c.section("ART", 1, fields{}), c.section("BIO", 1, fields{})
		lecture, lab1, lab2 := c.lectureWithLabs()
		read := func() savedCart { return fetch[savedCart](c, student, c.cartPath(student)) }
		assert.Equal(c.t, savedCart{Items: json.RawMessage("[]")}, read())

		items := []fields{
			wish(art).orWait().and("replaces", bio),
			wish(lecture).with(lab1).and("credits", 3).and("alternates", []fields{wish(lecture).with(lab2)}),
		}
		saved := decoded[savedCart](c.saveCart(student, cartOf(items...).and("enterDraw", true)).is(200))
		sent, err := json.Marshal(items)
		require.NoError(c.t, err)
		assert.JSONEq(c.t, string(sent), string(saved.Items))
		assert.True(c.t, saved.EnterDraw)
		assert.NotNil(c.t, saved.UpdatedAt)
		assert.Empty(c.t, saved.Warnings)
		c.enroll(c.student(), art).accepted()
		c.checkOut(student, items[1]).accepted()
		assert.Equal(c.t, saved, read())

		c.sendFields(firstAdmin, http.MethodPut, c.cartPath(student), cartOf()).is(200)
		assert.JSONEq(c.t, "[]", string(read().Items))
		assert.False(c.t, read().EnterDraw)
	},

	"two devices don't undo each other": func(c campus) {
		c.term("TERM", client.TermRules{})
		c.editsNeedTheTag(http.MethodPut, c.cartPath(c.student()), `{"items":[{"courseId":"WISH-%d"}]}`)
	},

	"a course that can't be had is saved with a warning": func(c campus) {
		c.term("TERM", client.TermRules{})
		student, art, gone := c.student(), c.section("ART", 1, fields{}), c.section("GONE", 1, fields{})
		later := c.section("LATER", 1, fields{"termId": c.id("NEXT")})
		c.removeCourse(gone)
		saved := decoded[savedCart](c.saveCart(student, cartOf(wish(art, gone), wish(later), wish(art))).is(200))
		require.Len(c.t, saved.Warnings, 3)
		for i, words := range []string{gone + " is not in the catalog", c.id("NEXT"), art + " is the first choice of two"} {
			assert.Contains(c.t, saved.Warnings[i], words)
		}
		assert.Equal(c.t, saved.Items, fetch[savedCart](c, student, c.cartPath(student)).Items)
	},

	"a cart needs a student and a term": func(c campus) {
		student := c.student()
		c.saveCart(student, cartOf()).refused(404, "NOT_FOUND", c.id("TERM"))
		c.term("TERM", client.TermRules{})
		for _, user := range []string{c.id("GHOST"), c.user("STAFF", "STAFF")} {
			c.sendFields(firstAdmin, http.MethodPut, c.cartPath(user), cartOf(wish("ART"))).refused(404, "USER_NOT_FOUND", user)
		}
	},

	"a cart past a limit is refused when it is saved, checked or sent": func(c campus) {
		c.term("TERM", client.TermRules{})
		student, art := c.student(), c.section("ART", 1, fields{})
		single, set := wish(c.id("X")), wish(c.id("X")).with("1", "2", "3", "4", "5", "6", "7")
		for words, carts := range map[string]struct{ most, tooMany []fields }{
			"15":         {slices.Repeat([]fields{single}, 15), slices.Repeat([]fields{single}, 16)},
			"alternates": {[]fields{wish(c.id("X"), "1", "2", "3")}, []fields{wish(art, "1", "2", "3", "4")}},
			"33 moves":   {[]fields{set, set, set.and("replaces", "Y")}, []fields{wish(art), set, set, set.and("replaces", "Y")}},
		} {
			c.saveCart(student, cartOf(carts.most...)).is(200)
			c.findings(student, carts.most...)
			c.checkOut(student, carts.most...).refused(400, "NOTHING_ENROLLED")

			before := c.etag(c.cartPath(student))
			c.saveCart(student, cartOf(carts.tooMany...)).refused(400, "INVALID_REQUEST", words)
			c.checkCart(student, cartOf(carts.tooMany...)).refused(400, "INVALID_REQUEST", words)
			c.checkOut(student, carts.tooMany...).refused(400, "INVALID_REQUEST", words)
			assert.Equal(c.t, before, c.etag(c.cartPath(student)))
		}
		c.checkOut(student).refused(400, "INVALID_REQUEST", "items")
		c.raw(student, http.MethodPost, "/checkouts", `{"items":[{"courseId":"`+art+`"}]}`).refused(400, "INVALID_REQUEST", "Idempotency-Key")
		for _, bad := range []fields{wish("A\x00B"), wish(art, strings.Repeat("x", 51)), wish(art).and("mustWait", true).with(art)} {
			c.saveCart(student, cartOf(bad)).refused(400, "INVALID_REQUEST")
			c.checkOut(student, bad).refused(400, "INVALID_REQUEST")
		}
		c.awaitSeats(art)
	},

	"a check gives every reason before the window opens, and changes nothing": func(c campus) {
		c.term("TERM", client.TermRules{OpensAt: given(farAhead), MaxCredits: given(5.0)})
		morning := []client.Meeting{meets("MON", "09:00", "10:00")}
		student, art := c.student(), c.section("ART", 1, fields{"credits": 3, "meetings": morning})
		hard := c.section("HARD", 0, requiring("CS 1110", "C").
			and("credits", 3).and("meetings", morning).and("restrictedTo", []string{"CS"}).and("consent", true))
		full, easy := c.section("FULL", 0, fields{}), c.section("EASY", 1, fields{})
		cart := []fields{wish(art), wish(hard, full, easy), wish(full).orWait(), wish(c.id("X"))}

		found := c.findings(student, cart...)
		assert.Empty(c.t, found[0].Refusals)
		assert.ElementsMatch(c.t, []string{"PREREQUISITE_MISSING", "RESTRICTED", "CONSENT_REQUIRED", "TIME_CONFLICT", "CREDIT_LIMIT", "COURSE_FULL"}, found[1].codes())
		assert.Equal(c.t, [][]string{{"COURSE_FULL"}, nil}, [][]string{found[1].Alternates[0].codes(), found[1].Alternates[1].codes()})
		assert.Equal(c.t, []string{"COURSE_NOT_FOUND"}, found[3].codes())
		for i, want := range [][2]string{{"CONFIRMED", art}, {"CONFIRMED", easy}, {"WAITLISTED", full}, {"REFUSED", ""}} {
			assert.Equal(c.t, want, [2]string{found[i].Outcome, found[i].Choice})
		}
		require.NotNil(c.t, found[0].OpensAt)
		assert.True(c.t, farAhead.Equal(*found[0].OpensAt))
		assert.Empty(c.t, c.inLedger(student, "schedules"))
		c.checkOut(student, wish(art)).refused(400, "NOTHING_ENROLLED").gives("ART NOT_OPEN_YET")

		c.term("TERM", client.TermRules{MaxCredits: given(5.0)})
		assert.Nil(c.t, c.findings(student, cart...)[0].OpensAt)
		c.checkOut(student, cart...).accepted().gives("ART CONFIRMED, EASY CONFIRMED, FULL WAITLISTED, X COURSE_NOT_FOUND")
		assert.NotEmpty(c.t, c.inLedger(student, "schedules"))
	},
}
