package api

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func TestTheDocumentDescribesEveryErrorAndTag(t *testing.T) {
	var ids []string
	for _, op := range operations(Document()) {
		ids = append(ids, op.OperationID)
		assert.True(t, slices.ContainsFunc(tags, func(tag *huma.Tag) bool { return tag.Name == op.Tags[0] }), "the tag of %s", op.OperationID)
		for status, response := range op.Responses {
			if status >= "400" {
				assert.NotEmpty(t, response.Content["application/json"].Examples, "%s of %s has no code", status, op.OperationID)
			}
			assert.Equal(t, status == "429" || status == "503", response.Headers["Retry-After"] != nil, "%s of %s", status, op.OperationID)
		}
	}
	for _, e := range documentedErrors {
		assert.Subset(t, ids, strings.Fields(e.only), e.code)
	}
}

func TestEveryCodeIsInTheDocumentAndTheManual(t *testing.T) {
	source, err := os.ReadFile("../internal/enrollment/refusal.go")
	require.NoError(t, err)
	manual, err := os.ReadFile("../docs/api.md")
	require.NoError(t, err)
	codes := convert(regexp.MustCompile(`Code = "(\w+)"`).FindAllStringSubmatch(string(source), -1), func(match []string) enrollment.Code {
		return enrollment.Code(match[1])
	})
	require.NotEmpty(t, codes)
	examples := Document().Components.Examples
	for _, code := range append(codes, convert(rules.Codes(), func(c *rules.Code) enrollment.Code { return c.Name })...) {
		status := StatusOf(code)
		assert.Contains(t, examples, fmt.Sprintf("%d_%s", status, code))
		assert.True(t, strings.Contains(string(manual), fmt.Sprintf("| %d | `%s` |", status, code)), "docs/api.md has no row for %s", code)
	}
}
