package list

import (
	"slices"
	"strings"
)

// JoinTags returns the cell for some tags, which hold no separator.
func JoinTags(tags []string) string {
	cell := strings.Join(tags, "; ")
	if len(tags) > 0 && IsNone(cell) {
		return cell + ";"
	}
	return cell
}

// SplitTags returns the items between semicolons, commas, bars and line ends.
func SplitTags(cell string) (tags []string) {
	if IsNone(cell) {
		return nil
	}
	for tag := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(";,|\r\n", r) }) {
		if tag = strings.TrimSpace(tag); tag != "" {
			tags = append(tags, tag)
		}
	}
	return tags
}

// IsNone knows the ways to write an empty list.
func IsNone(cell string) bool {
	return slices.Contains([]string{"", "-", "none", "n/a"}, strings.ToLower(cell))
}
