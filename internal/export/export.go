// Package export writes CSV that a spreadsheet shows as text and that package importer reads back
// unchanged.
package export

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/export/guard"
	"registrar/internal/export/list"
	"registrar/internal/export/prereq"
)

// The columns of Course and User.
var (
	CourseHeader = []string{
		"courseId", "courseName", "department", "description", "totalCapacity",
		"isActive", "termId", "credits", "waitlistCapacity", "meetings",
		"code", "number", "section", "component", "topic", "needs", "group", "repeatable", "poolId", "creditsMax",
		"instructors", "instructorIds", "rooms", "prerequisites", "restrictedTo", "consent", "reserves", "offerHours",
	}
	UserHeader = []string{"userId", "username", "email", "role", "isActive", "tags", "grants"}
)

// Writer streams rows through a small buffer.
type Writer struct {
	csv   *csv.Writer
	cells []string
}

// NewWriter starts a file with its header. A failure to write it is returned by Write or Flush.
func NewWriter(w io.Writer, header ...string) *Writer {
	out := &Writer{csv: csv.NewWriter(w)}
	if len(header) > 0 {
		// Without a byte-order mark, Excel reads the file in the computer's legacy encoding.
		header = slices.Clone(header)
		header[0] = "\uFEFF" + header[0]
		_ = out.csv.Write(header) // The buffer keeps its first error.
	}
	return out
}

// Write adds one row.
func (w *Writer) Write(cells ...string) error {
	w.cells = w.cells[:0]
	for _, cell := range cells {
		w.cells = append(w.cells, guard.Add(enrollment.PlainLines(cell)))
	}
	return w.csv.Write(w.cells)
}

// Flush writes out what is buffered. Call it after the last row.
func (w *Writer) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}

// Course returns the cells under CourseHeader.
func Course(c enrollment.Course) []string {
	waitlist := ""
	if c.WaitlistCapacity != nil {
		waitlist = strconv.Itoa(*c.WaitlistCapacity)
	}
	var meetings, rooms, names, userIDs []string
	for _, m := range c.Meetings {
		meetings, rooms = append(meetings, meeting(m)), append(rooms, m.Room)
	}
	for _, instructor := range c.Instructors {
		names, userIDs = append(names, instructor.Name), append(userIDs, instructor.UserID)
	}
	// These are blank unless set, so that a dry run shows only what a course has.
	var repeatable, creditsMax, consent, offerHours string
	if c.Consent {
		consent = "true"
	}
	if c.OfferHours != nil {
		offerHours = strconv.FormatFloat(*c.OfferHours, 'f', -1, 64)
	}
	if c.Repeatable {
		repeatable = "true"
	}
	if c.CreditsMax > 0 {
		creditsMax = strconv.FormatFloat(c.CreditsMax, 'f', -1, 64)
	}
	return []string{
		c.ID, c.Name, c.Department, c.Description, strconv.Itoa(c.Capacity), strconv.FormatBool(c.Active),
		c.TermID, strconv.FormatFloat(max(c.Credits, 0), 'f', -1, 64), waitlist, strings.Join(meetings, "; "),
		c.Code, c.Number, c.Section, c.Component, c.Topic, list.Join(c.Needs), c.Group, repeatable, c.PoolID, creditsMax,
		list.Join(names), list.Join(userIDs), list.Join(rooms),
		prereq.Format(c.Prerequisites), list.JoinTags(c.RestrictedTo), consent, reserves(c.Reserves), offerHours,
	}
}

// User returns the cells under UserHeader.
func User(u enrollment.User) []string {
	grants := strings.ReplaceAll(string(u.Actor().Grants), ",", "; ")
	return []string{u.ID, u.Name, u.Email, string(u.Role), strconv.FormatBool(u.Active), list.JoinTags(u.Tags), grants}
}

func reserves(all []enrollment.Reserve) string {
	items := make([]string, len(all))
	for i, r := range all {
		// The short form would misread such a tag.
		if strings.HasPrefix(r.Tag, "[") || strings.Contains(strings.ToLower(r.Tag), " until ") {
			text, _ := json.Marshal(all) // A stored time is within JSON's years.
			return string(text)
		}
		if items[i] = r.Tag + ": " + strconv.Itoa(r.Seats); r.Until != nil {
			items[i] += " until " + r.Until.UTC().Format(time.RFC3339Nano)
		}
	}
	return strings.Join(items, "; ")
}

func meeting(m enrollment.Meeting) string {
	text := strings.Join(m.Days, " ") + " " + m.Start + "-" + m.End
	if m.From != "" {
		text += " from " + m.From
	}
	if m.Until != "" {
		text += " until " + m.Until
	}
	return text
}
