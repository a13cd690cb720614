package rules_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/internal/rules"
)

// exampleElsewhere is what the page promises of its rule, beyond its own test.
const exampleElsewhere = `
func TestSubjectLimitElsewhere(t *testing.T) {
	inCS := func(s *scene) {
		for _, id := range []string{"A", "B", "C"} {
			s.offer(id)
			s.courses[id].Code = "CS " + id
		}
	}
	s, cart := newScene(inCS), cartOf("A B C")
	outcomes := s.world().Decide(&s.student, &rules.Request{Checkout: cart}).Outcomes
	assert.Equal(t, "A:seat B:seat C:SUBJECT_LIMIT", told(cart.Wishes, outcomes), "a checkout")
	assert.Equal(t, "A:seat B:seat C:SUBJECT_LIMIT", told(cart.Wishes, rules.Unbrief(rules.Brief(outcomes), cart.Wishes)), "its retry")
	assert.Equal(t, outcomes[2].Reasons, s.world().Check(&s.student, cart)[2].Every[0], "a check")
	entries, _ := s.world().Draw(&enrollment.Draw{TermID: "T"}, []rules.Entrant{{Student: s.student, Wishes: cart.Wishes}})
	assert.Equal(t, outcomes[2], entries[0].Outcomes[2], "a draw")

	s = newScene(inCS, hasB, has("C", enrollment.Confirmed), has("A", enrollment.Waitlisted), waited, owed)
	assert.Equal(t, "SUBJECT_LIMIT", outcome(s.world().Promote(&s.student, "A")), "fill")
	s = newScene(inCS, hasB, has("C", enrollment.Confirmed))
	s.waivers = rules.StaffAddWaivers
	assert.Equal(t, "A CONFIRMED;", outcome(s.decide()), "staff")

	var documented []rules.Ask
	for _, code := range rules.Codes() {
		if code.Name == "SUBJECT_LIMIT" && code.Meaning != "" {
			documented = code.Refuses()
		}
	}
	assert.Equal(t, []rules.Ask{rules.OwnAdd}, documented, "the API document")
}
`

// It follows the page's steps in an overlay, which leaves the files as they are.
func TestTheExampleInContributingWorks(t *testing.T) {
	if slices.ContainsFunc(rules.Codes(), func(c *rules.Code) bool { return c.Name == "SUBJECT_LIMIT" }) {
		t.Skip("the example has been added for real")
	}
	read := func(name string) string {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		return string(text)
	}
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read("../../CONTRIBUTING.md"), -1)
	require.Len(t, blocks, 3)
	rule, line, test := blocks[0][1], blocks[1][1], blocks[2][1]
	// A real rule may have taken the page's letter since.
	rule = strings.Replace(rule, "letter: 'Y'", "letter: '"+freeLetter()+"'", 1)

	source := read("rules.go")
	list := regexp.MustCompile(`(?s)\nvar rules = .*?\n}\n`).FindString(source)
	overlay := map[string]string{}
	write := func(name, text string) string {
		path := filepath.Join(t.TempDir(), name)
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	overlay["rules.go"] = write("rules.go", strings.Replace(source, list, strings.TrimSuffix(list, "}\n")+line+"}\n", 1)+rule)
	overlay["rules_test.go"] = write("rules_test.go", read("rules_test.go")+test+exampleElsewhere)
	encoded, err := json.Marshal(map[string]any{"Replace": overlay})
	require.NoError(t, err)

	output, err := exec.CommandContext(t.Context(), "go", "test", "-v", "-vet=off", "-overlay", write("overlay.json", string(encoded)),
		"-run", "^TestSubjectLimit|^TestEveryCodeCanBeStored$").CombinedOutput()
	require.NoError(t, err, "%s", output)
	require.Equal(t, 3, strings.Count(string(output), "--- PASS"), "%s", output)
}

func freeLetter() string {
	var taken strings.Builder
	for _, code := range rules.Codes() {
		taken.WriteString(letterOf(code.Name))
	}
	return strings.TrimLeft("YZabcdefghijklmnopqrstuvxyz", taken.String())[:1]
}
