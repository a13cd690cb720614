package prereq_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/export/prereq"
)

type tree = enrollment.Prerequisite

func TestTheTree(t *testing.T) {
	got, err := prereq.Parse("(CS 1110 or CS 1111) and MATH 1310 >= C- (concurrent)")
	require.NoError(t, err)
	assert.Equal(t, tree{All: []tree{{Any: []tree{{Code: "CS 1110"}, {Code: "CS 1111"}}}, {Code: "MATH 1310", MinGrade: "C-", Concurrent: true}}}, got)
}

// spellings gives what an export writes for each.
var spellings = map[string]string{
	"": "", "None": "", "N/A": "", "{}": "", "Prerequisites: none.": "",
	"(cs1110|CS-1111)&math\u00a0 1310≥c−":                    "(cs1110 or CS-1111) and math 1310 >= C-",
	"Prereq: CS 61A AND\nCHEM C130 And E&M 1.":               "CS 61A and CHEM C130 and E&M 1",
	"6.006 || 15-112":                                        "6.006 or 15-112",
	"(CS 1 >= B or CS 2) >= C concurrent":                    "CS 1 >= B (concurrent) or CS 2 >= C (concurrent)",
	"((CS 1))":                                               "CS 1",
	"CS 1 (may be taken concurrently) or CS 2 (b or better)": "CS 1 (concurrent) or CS 2 >= B",
	"(CS 1 or CS 2) with a grade of C- or better":            "CS 1 >= C- or CS 2 >= C-",
	`"POL  S 101" or "Year 2" or "CS 1"`:                     `"POL  S 101" or "Year 2" or CS 1`,
	`{"any": [{"code": "CS 1"}, {"code": "LATIN AB"}]}`:      `CS 1 or "LATIN AB"`,
	`{"all": [{"code": "CS 1"}]}`:                            `{"all":[{"code":"CS 1"}]}`,
}

func TestSpellings(t *testing.T) {
	for text, want := range spellings {
		got, err := prereq.Parse(text)
		assert.NoError(t, err, text)
		assert.Equal(t, want, prereq.Format(got), text)
	}
}

func TestProseIsNoCode(t *testing.T) {
	for _, text := range []string{
		"permission of instructor", "junior standing", "CS 1110 or equivalent", "CS 1110 or consent", "CONSENT", "CS 1110 and", "or CS 1110",
		"CS 1110, CS 1111", "CS 1110 CS 1111", "CS1110 CS1111", "CS 1110 or 1111", "CS 1110-1120", "CS1110-1120", "CS 1110/1111", "CS 2xx", "CS 2000+",
		"Year 2", "year2", "LEVEL 300", "GPA 3.0", "gpa >= 3", "SAT 600", "Algebra 2", "Fall 2026", "60 credits", "minimum 60", "any 200", "earned 60cr",
		"not CS 1110", "junior CS1110", "(CS 1110", "CS 1110)", "()", "CS 1110 >=", "CS 1110 > C", `"CS 1110`, `""`, "3.0", "CS 1110 (recommended)",
		"CS 1110 or CS 1111 with a C- or better", "CS 1 and CS 2 or equivalent",
	} {
		_, err := prereq.Parse(text)
		assert.ErrorIs(t, err, prereq.ErrProse, text)
	}
	_, err := prereq.Parse("CS 1 and (CS 2 or CS 3 & CS 4)")
	assert.ErrorIs(t, err, prereq.ErrAmbiguous)
}

func TestLimits(t *testing.T) {
	nested := func(levels int) string {
		return strings.Repeat("CS 1 or (", levels-1) + "CS 2" + strings.Repeat(")", levels-1)
	}
	codes := func(n int) string { return "CS 1" + strings.Repeat(" or CS 1", n-1) }
	for _, text := range []string{nested(enrollment.MaxPrerequisiteDepth), codes(enrollment.MaxPrerequisiteCodes)} {
		_, err := prereq.Parse(text)
		require.NoError(t, err)
	}
	for _, c := range [][2]string{
		{nested(enrollment.MaxPrerequisiteDepth + 1), "6 levels"},
		{strings.Repeat("(", 100_000), "6 levels"},
		{strings.Repeat(`{"all":[`, 100_000), "6 levels"},
		{codes(enrollment.MaxPrerequisiteCodes + 1), "50 codes"},
		{`{"code": "CS 1", "grade": "C"}`, "JSON"},
		{`{"code": "CS 1"} or CS 2`, "JSON"},
	} {
		_, err := prereq.Parse(c[0])
		require.ErrorAs(t, err, new(*enrollment.InvalidError))
		assert.ErrorContains(t, err, c[1])
	}
}

// FuzzParse checks that what is read prints back to the same tree, and that so does any code with any grade.
func FuzzParse(f *testing.F) {
	for text := range spellings {
		f.Add(text, "C-")
	}
	f.Fuzz(func(t *testing.T, text, grade string) {
		leaf := tree{Code: text, MinGrade: enrollment.GradeKey(grade), Concurrent: len(grade)%2 == 1}
		parsed, err := prereq.Parse(text)
		if err != nil {
			require.True(t, errors.Is(err, prereq.ErrProse) || errors.Is(err, prereq.ErrAmbiguous) || errors.As(err, new(*enrollment.InvalidError)), err)
		} else {
			require.NoError(t, parsed.Check())
		}
		for _, p := range []tree{parsed, leaf, {Any: []tree{leaf, {All: []tree{leaf, leaf}}}}} {
			if p.Check() != nil {
				continue
			}
			again, err := prereq.Parse(prereq.Format(p))
			require.NoError(t, err, prereq.Format(p))
			require.True(t, p.Equal(again), "%#v printed as %s", p, prereq.Format(p))
		}
	})
}

// FuzzJSONTrees checks that a tree which is taken is within the limits, and has lost none of the codes that were written.
func FuzzJSONTrees(f *testing.F) {
	for _, seed := range []string{
		`"all": [{"any": [{"code": "CS 1"}, {"code": "CS 2", "minGrade": "C-"}]}, {"code": "MATH 1", "concurrent": true}]}`,
		`"code": "CS 1", "code": "CS 2"}`, `"any": [{"code": "CS 1"}], "ANY": null}`, `"all": [], "code": ""}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		parsed, err := prereq.Parse("{" + rest)
		if err != nil {
			require.ErrorAs(t, err, new(*enrollment.InvalidError))
			return
		}
		var written, read []string
		depth, deepest, isCode := 0, 0, false
		decoder := json.NewDecoder(strings.NewReader("{" + rest))
		for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
			text, _ := token.(string)
			switch {
			case token == json.Delim('{'):
				depth++
				deepest = max(deepest, depth)
			case token == json.Delim('}'):
				depth--
			case isCode && text != "":
				written = append(written, text)
			}
			isCode = !isCode && strings.EqualFold(text, "code") && strings.HasPrefix(strings.TrimSpace(("{" + rest)[decoder.InputOffset():]), ":")
		}
		for _, leaf := range parsed.Leaves() {
			read = append(read, leaf.Code)
		}
		require.Equal(t, written, read)
		require.LessOrEqual(t, len(read), enrollment.MaxPrerequisiteCodes)
		require.LessOrEqual(t, deepest, enrollment.MaxPrerequisiteDepth)
	})
}
