package rules_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func letterOf(code enrollment.Code) string {
	return rules.Brief([]enrollment.Outcome{{Reasons: []enrollment.Reason{{Code: code}}}})
}

func TestStoredLettersKeepTheirCodes(t *testing.T) {
	var letters strings.Builder
	for code := range strings.FieldsSeq(`
		INVALID_REQUEST COURSE_FULL ALREADY_ENROLLED NOT_ENROLLED ALREADY_WAITLISTED WAITLIST_FULL NOT_OPEN_YET REGISTRATION_CLOSED
		DROP_DEADLINE_PASSED ON_HOLD CREDIT_LIMIT TIME_CONFLICT SAME_COURSE LINK_REQUIRED PREREQUISITE_MISSING RESTRICTED CONSENT_REQUIRED
		SEATS_RESERVED TERM_ARCHIVED COURSE_NOT_FOUND USER_NOT_FOUND DRAW_RUNNING NOTHING_ENROLLED OFFER_EXPIRED`) {
		letters.WriteString(letterOf(enrollment.Code(code)))
	}
	assert.Equal(t, "ABCDEFGHIJKLMNOPQRSTUVWX", letters.String())
}

func TestEveryCodeCanBeStored(t *testing.T) {
	owners := map[string]enrollment.Code{string(enrollment.WaitsLetter): "a place on a waitlist"}
	for _, code := range rules.Codes() {
		letter := letterOf(code.Name)
		require.Regexp(t, `^[A-Za-z]$`, letter, "the letter of %s", code.Name)
		require.Empty(t, owners[letter], "%s has the letter of another", code.Name)
		owners[letter] = code.Name
		assert.Regexp(t, `^[A-Z_]+$`, code.Name)
		assert.LessOrEqual(t, len(code.Name), rules.MaxCodeBytes, "a retry would get only the start of %s", code.Name)
		wishes := cartOf("A").Wishes
		assert.Equal(t, "A:"+string(code.Name), told(wishes, rules.Unbrief(letter, wishes)))
	}
	assert.Equal(t, 3, enrollment.RefusedIn("0Aw3Za"))
}

func TestEveryCodeOfARuleIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/rules.md")
	require.NoError(t, err)
	for _, code := range rules.Codes() {
		assert.True(t, code.Meaning == "" || strings.Contains(string(manual), "`"+string(code.Name)+"`"), "docs/rules.md has no row for %s", code.Name)
	}
}
