package e2e_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

func (c campus) drawsPath() string { return "/admin/terms/" + c.id("TERM") + "/draws" }

func (c campus) startDraw(settings fields) answer {
	c.t.Helper()
	return c.sendFields(firstAdmin, http.MethodPost, c.drawsPath(), settings)
}

func (c campus) cancelDraw(id string) answer {
	c.t.Helper()
	return c.raw(firstAdmin, http.MethodDelete, c.drawsPath()+"/"+id, "")
}

func (c campus) resumeDraw(id string) answer {
	c.t.Helper()
	return c.raw(firstAdmin, http.MethodPost, c.drawsPath()+"/"+id+"/resume", "")
}

func (c campus) drawState(id string) string {
	c.t.Helper()
	return fetch[struct{ State string }](c, firstAdmin, c.drawsPath()+"/"+id).State
}

type drawTotals struct{ Students, Seated, Waitlisted, TopChoice, AllFirstChoices, NoSeat, Misfits int }

type drawnCourse struct {
	CourseID                                string
	Free, Wanted, Seated, Waitlisted, Short int
}

type drawResult struct {
	drawTotals
	Seed    any
	Courses []drawnCourse
}

// draw waits for the end, and returns the draw's id.
func (c campus) draw(settings fields) (id string, result drawResult) {
	c.t.Helper()
	id = c.finish(c.startDraw(settings), &result)
	return id, result
}

type drawEntry struct {
	UserID, Tier string
	Place        int
	Items        []itemOutcome
	Misfit       bool
}

func (c campus) entries(id, query string) []drawEntry {
	c.t.Helper()
	entries := fetch[struct{ Content []drawEntry }](c, firstAdmin, c.drawsPath()+"/"+id+"/entries?size=200&"+query).Content
	slices.SortFunc(entries, func(a, b drawEntry) int { return a.Place - b.Place })
	return entries
}

type ownDraw struct {
	DrawID, State string
	Seed          any
	At            time.Time
	Students      int
	Entry         *drawEntry
}

func (c campus) ownDraws(student string) []ownDraw {
	c.t.Helper()
	return fetch[[]ownDraw](c, student, "/users/"+student+"/draws/"+c.id("TERM"))
}

// inOrderOf sorts students as docs/draws.md says.
func inOrderOf(seed string, students []string) []string {
	digest := func(student string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(seed+":"+student))) }
	return slices.SortedFunc(slices.Values(students), func(a, b string) int { return strings.Compare(digest(a), digest(b)) })
}

// awaitResults waits until these students, and no others, have one notification each of this campus's draws.
func (c campus) awaitResults(students ...string) {
	c.t.Helper()
	awaitValue(c, slices.Sorted(slices.Values(students)), func() []string {
		return slices.Sorted(slices.Values(c.column("SELECT user_id FROM notifications WHERE type = 'DRAW_RESULT' AND user_id LIKE $1", c.id("%"))))
	})
}

// drawNotice is a student's notification of a draw, as the API sends it.
func (c campus) drawNotice(student string) string {
	c.t.Helper()
	return c.raw(student, http.MethodGet, "/users/"+student+"/notifications", "").is(200).body
}
