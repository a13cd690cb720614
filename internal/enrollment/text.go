package enrollment

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits on text, in characters. They match the widths of the Postgres columns.
const (
	maxID          = 50
	maxUserID      = 255 // what OpenID Connect allows a `sub`
	maxCourseName  = 255
	maxDepartment  = 100
	maxDescription = 10_000
	maxUsername    = 100
	maxEmail       = 150
	maxRoom        = 100
	maxTermName    = 100
	maxReason      = 500
)

// InvalidError reports input that can never be accepted, and names the field at fault.
type InvalidError struct {
	Field   string
	Problem string
}

func (e *InvalidError) Error() string { return e.Field + " " + e.Problem }

// Invalid returns an InvalidError whose problem reads on from the field's name.
func Invalid(field, format string, args ...any) error {
	return &InvalidError{Field: field, Problem: fmt.Sprintf(format, args...)}
}

// CheckID accepts the id of a course or term.
func CheckID(field, id string) error { return checkID(field, id, maxID) }

// CheckUserID accepts the id of a user. It counts bytes, so that a pair's two ids fit an event's entityId.
func CheckUserID(field, id string) error {
	if len(id) > maxUserID {
		return Invalid(field, "must be at most %d bytes", maxUserID)
	}
	return checkID(field, id, maxUserID)
}

func checkID(field, id string, limit int) error {
	if err := checkRequired(field, id, limit); err != nil {
		return err
	}
	if id != strings.TrimSpace(id) {
		return Invalid(field, "must not start or end with a space")
	}
	// Clients resolve these as path segments, so no URL could name them.
	if id == "." || id == ".." {
		return Invalid(field, "must not be %q", id)
	}
	return nil
}

// CheckReason accepts the reason for a hold or for a change made by staff.
func CheckReason(field, reason string) error { return checkRequired(field, reason, maxReason) }

// CheckLine accepts one line of text of at most limit characters.
func CheckLine(field, text string, limit int) error {
	return checkText(field, text, limit, unicode.IsControl)
}

func checkRequired(field, text string, limit int) error {
	if strings.TrimSpace(text) == "" {
		return Invalid(field, "must not be empty")
	}
	return CheckLine(field, text, limit)
}

// PlainLines ends every line with LF, the one ending that all CSV readers give back unchanged.
var PlainLines = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace

func checkParagraphs(field, text string, limit int) error {
	return checkText(field, text, limit, func(r rune) bool { return r == 0 })
}

func checkText(field, text string, limit int, forbidden func(rune) bool) error {
	switch {
	case !utf8.ValidString(text):
		return Invalid(field, "must be valid UTF-8")
	case len(text) > limit && utf8.RuneCountInString(text) > limit:
		return Invalid(field, "must be at most %d characters", limit)
	case strings.ContainsFunc(text, forbidden):
		return Invalid(field, "must not contain NUL or other control characters")
	}
	return nil
}

// set copies an edit's field, if the edit has it.
func set[T any](field, edit *T) {
	if edit != nil {
		*field = *edit
	}
}

// OneLine takes out what some reader of a header or a calendar might take for the end of a line.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
