package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func TestRefusalsNameSectionsByTheirLabels(t *testing.T) {
	numbered := each(func(c *enrollment.Course) { c.Code, c.Section, c.Name = "CS 2150", "00"+c.ID[1:], "Data" }, "L1", "L2", "B1", "B2")
	first := func(edit func(*enrollment.Course)) func(*scene) { return each(edit, "L1") }
	lecture := rules.Item{CourseID: "L1"}
	for want, tc := range map[string]struct {
		edits edits
		item  rules.Item
	}{
		"CS 2150-001 LEC must be taken with a LAB section of CS 2150":                         {nil, lecture},
		"CS 2150-001 LEC and CS 2150-002 LEC are both sections of CS 2150; take one, or swap": {edits{unlinked, holds("L2")}, lecture},
		"CS 2150-001 LEC needs the instructor's consent":                                      {edits{unlinked, first(func(c *enrollment.Course) { c.Consent = true })}, lecture},
		"Course CS 2150-001 LAB is full":                                                      {edits{labFull}, rules.Item{CourseID: "L1", With: []string{"B1"}}},
		"This course meets at the same time as CS 2150-001 LEC (Data)":                        {edits{each(onMonday, "A", "L1"), holds("L1")}, rules.Item{CourseID: "A"}},
		"User is not enrolled in CS 2150-001 LEC":                                             {nil, rules.Item{CourseID: "A", Replaces: "L1"}},
		"User is not enrolled in B":                                                           {nil, rules.Item{CourseID: "A", Replaces: "B"}},
	} {
		refusal := newScene(append(edits{sections, numbered}, tc.edits...)...).decide(tc.item).Refusal
		require.NotNil(t, refusal, want)
		assert.Equal(t, want, refusal.Message)
	}
}
