package event

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"registrar/internal/enrollment"
)

var erasedNames = []string{"Zoë O'Quill & Co", "Quill", "zq@example.edu", "Zoë Vantongeren", "山田太郎"}

func TestRedactsWhatNamesTheUser(t *testing.T) {
	email := enrollment.ErasedEmail("U:1")
	for name, c := range map[string]struct {
		in, out string
		// byID means that it needs none of the names.
		byID bool
	}{
		"a record's actor": {
			`{"stamp":{"seq":9007199254740993},"userId":"U2","actor":{"id":"U:1","name":"Any"},"reason":"Late"}`,
			`{"stamp":{"seq":9007199254740993},"userId":"U2","actor":{"id":"U:1","name":"Erased user"},"reason":"Late"}`, true,
		},
		"the reason of their change, but not its actor": {
			`{"stamp":{},"userId":"U:1","actor":{"id":"A","name":"Zoë Vantongeren"},"reason":"Z. is ill"}`,
			`{"stamp":{},"userId":"U:1","actor":{"id":"A","name":"Zoë Vantongeren"},"reason":"[erased]"}`, true,
		},
		"an event of their enrollment": {
			`{"producer":"registrar","payload":{"entityType":"Enrollment","entityId":"T:C:U:1","reason":"Ill"}}`,
			`{"producer":"registrar","payload":{"entityType":"Enrollment","entityId":"T:C:U:1","reason":"[erased]"}}`, true,
		},
		"a flat event, with a state in a string": {
			`{ "actorId" : "U:1", "actorName" : "Z", "entityType":"User","entityId":"U:1","afterState":"{\"email\":\"z@x\"}" }`,
			`{ "actorId" : "U:1", "actorName" : "Erased user", "entityType":"User","entityId":"U:1","afterState":"{\"email\":\"` + email + `\"}" }`, true,
		},
		"instructors, but no namesake with an id": {
			`{"producer":"registrar","instructors":[{"name":"Z","userId":"U:1"},{"name":"ZOË  VANTONGEREN"},{"name":"Zoë Vantongeren","userId":"U2"},{"name":"Quill"}]}`,
			`{"producer":"registrar","instructors":[{"name":"Erased user","userId":"U:1"},{"name":"Erased user"},{"name":"Zoë Vantongeren","userId":"U2"},{"name":"Quill"}]}`, false,
		},
		"a course's texts, but for a single word": {
			`{"producer":"registrar","courseId":"Quill","courseName":"Quill pens","description":"With Zoë Vantongeren"}`,
			`{"producer":"registrar","courseId":"Quill","courseName":"Quill pens","description":"With [erased]"}`, false,
		},
		"whole words in another's reason": {
			`{"producer":"registrar","userId":"U2","username":"Quill","reason":"Ask quill, or ZQ@example.edu, of Quillon. 連絡は山田太郎まで"}`,
			`{"producer":"registrar","userId":"U2","username":"Quill","reason":"Ask [erased], or [erased], of Quillon. 連絡は[erased]まで"}`, false,
		},
		"any string of another system, however escaped": {
			`{"notes":["Zo\u00eb O\u0027Quill \u0026 Co called", 7, null, ""]}`, `{"notes":["[erased] called", 7, null, ""]}`, false,
		},
		"bytes that are no JSON": {"\xff{zq@example.edu", "\xff{[erased]", false},
	} {
		t.Run(name, func(t *testing.T) {
			r := NewRedactor("U:1").Seeking(erasedNames[:4], true)
			hasClue := func(clue string) bool { return strings.Contains(strings.ToLower(c.in), clue) }
			assert.True(t, slices.ContainsFunc(r.Clues(), hasClue), "a search for %q would miss it", r.Clues())

			r = NewRedactor("U:1").Seeking(erasedNames, true)
			assert.Equal(t, c.out, string(r.Record([]byte(c.in))))
			assert.Equal(t, c.out, string(r.Record([]byte(c.out))), "a repeat changes nothing")
			if c.byID {
				assert.Equal(t, c.out, string(NewRedactor("U:1").Record([]byte(c.in))))
			}
		})
	}
}

func TestAStudentsNamesakeKeepsTheirCourses(t *testing.T) {
	const course = `{"courseName":"Zoë Vantongeren and her time","instructors":[{"name":"Zoë Vantongeren"}]}`
	assert.JSONEq(t, course, string(NewRedactor("U1").Seeking(erasedNames, false).JSON([]byte(course))))
}

func FuzzRedactorKeepsJSON(f *testing.F) {
	f.Add(`{"userId":"U1","name":"\ud83d","reason":"Quill","afterState":"[\"Quill\"]","n":[1e999,{"":"Quill"}]}`, "erased")
	f.Add(` "Quill" `, `(\`)
	f.Fuzz(func(t *testing.T, document, name string) {
		redacted := NewRedactor("U1").Seeking([]string{"Quill", name}, true).Record([]byte(document))
		assert.True(t, json.Valid(redacted) || !json.Valid([]byte(document)), "%s", redacted)
	})
}
