// Package movein turns a file of existing enrollments into requests for admission. It rehearses them on a copy of
// the campus first, which is all that a dry run does, and tells in what order they are best made.
package movein

import (
	"slices"

	"github.com/goccy/go-json"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

// Item is the rows of one student that go in together, or not at all.
type Item struct {
	UserID string `json:"userId"`
	Rows   []Row  `json:"rows"`
	// Wait joins the waitlists if a course is full, and Replaces is a seat to give up for these.
	Wait     bool   `json:"wait,omitempty"`
	Replaces string `json:"replaces,omitempty"`
	// Amend changes the credits of a seat. Counted means that an earlier item, which took the seat, counts its row.
	Amend   bool `json:"amend,omitempty"`
	Counted bool `json:"counted,omitempty"`
}

// Row is a row of the file, with its course found.
type Row struct {
	Number   int    `json:"row"`
	CourseID string `json:"courseId"`
	// Credits is nil for the course's own.
	Credits *float64 `json:"credits,omitempty"`
}

// Request is what the item asks of the rules, given those that staff may break.
func (it Item) Request(waivers []enrollment.Waiver) rules.Request {
	item := rules.Item{CourseID: it.Rows[0].CourseID, Credits: it.Rows[0].Credits, Waitlist: it.Wait, Replaces: it.Replaces, Amend: it.Amend}
	for _, row := range it.Rows[1:] {
		item.With = append(item.With, row.CourseID)
	}
	if it.Wait { // Or a student who waits already would go to the back.
		waivers = slices.DeleteFunc(slices.Clone(waivers), func(w enrollment.Waiver) bool { return w == enrollment.WaiveWaitlistOrder })
	}
	if it.Amend || it.Replaces != "" {
		waivers = append(slices.Clip(waivers), enrollment.WaiveDropDeadline)
	}
	return rules.Request{Items: []rules.Item{item}, Waivers: waivers}
}

// Accepted counts the item's rows, which now have a status.
func (it Item) Accepted(o *postgres.Outcomes, status enrollment.Status) {
	switch {
	case it.Counted:
	case it.Amend:
		o.Counts.CreditsChanged++
	case status == enrollment.Waitlisted:
		o.Counts.Waitlisted += len(it.Rows)
	default:
		o.Counts.Enrolled += len(it.Rows)
	}
}

// Refused reports each of the item's rows.
func (it Item) Refused(o *postgres.Outcomes, refusal *enrollment.Refusal) {
	if it.Counted {
		return
	}
	o.Counts.Refused += len(it.Rows)
	for _, row := range it.Rows {
		o.Refusals = append(o.Refusals, postgres.RefusedRow{
			Row: row.Number, UserID: it.UserID, CourseID: row.CourseID, Code: refusal.Code, Reason: refusal.Message,
		})
	}
}

// Rest returns the item without the rows that are already there, and counts those.
func (it Item) Rest(o *postgres.Outcomes, statusIn func(courseID string) enrollment.Status) Item {
	before := len(it.Rows)
	it.Rows = slices.DeleteFunc(slices.Clone(it.Rows), func(row Row) bool {
		status := statusIn(row.CourseID)
		return status == enrollment.Confirmed || (it.Wait && status.Waits())
	})
	o.Counts.Unchanged += before - len(it.Rows)
	return it
}

// DecodeWave reads a wave that Plan.Stage stored.
func DecodeWave(stored []byte) (items []Item, err error) {
	err = json.Unmarshal(stored, &items)
	return items, err
}
