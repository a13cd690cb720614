package importer

import (
	"fmt"
	"slices"
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/export/list"
)

// addTags is for a file that has a row for each of a user's tags. It gives both edits all of them.
func (r *record) addTags(earlier, later *enrollment.UserEdit) (more bool) {
	if earlier.Tags != nil && later.Tags != nil && !slices.Equal(*earlier.Tags, *later.Tags) {
		more = len(*later.Tags) > 0
		earlier.Tags = optionalValue(r, "tags", func(string) ([]string, error) {
			return parseTags(list.JoinTags(slices.Concat(*earlier.Tags, *later.Tags)))
		})
	} else if later.Tags == nil {
		earlier.Tags = nil
	}
	later.Tags = earlier.Tags
	return more
}

func parseTags(text string) ([]string, error) {
	u, err := enrollment.UserEdit{Tags: new(list.SplitTags(text))}.Apply(&standIn)
	return u.Tags, err
}

// parseGrants takes a word in capitals for a mistyped grant, and anything else for another kind of grant.
func parseGrants(text string) ([]enrollment.Grant, error) {
	var grants []enrollment.Grant
	for _, word := range list.SplitTags(text) {
		grants = append(grants, enrollment.Grant(strings.Replace(strings.ToUpper(word), "ADVISOR", string(enrollment.Adviser), 1)))
	}
	u, err := enrollment.UserEdit{Grants: &grants}.Apply(&standIn)
	if err != nil && (text != strings.ToUpper(text) || hasDigit(text)) {
		return nil, fmt.Errorf("must each be %s, %s or %s", enrollment.Adviser, enrollment.Viewer, enrollment.Operator)
	}
	return u.Grants, err
}
