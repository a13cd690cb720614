package enrollment

import (
	"slices"
	"strings"
)

// maxTags bounds the tags of a user, and those that a course is restricted to.
const maxTags = 50

// TagKey is a tag without its letter case, which does not matter.
func TagKey(tag string) string { return strings.ToUpper(tag) }

// HasTag reports whether a list has a tag.
func HasTag(tags []string, tag string) bool {
	return slices.ContainsFunc(tags, func(other string) bool { return TagKey(other) == TagKey(tag) })
}

// tidyTags keeps the first spelling of each. It stops past the limit, which checkTags then names.
func tidyTags(tags []string) (tidy []string) {
	for _, tag := range tags {
		if tag = strings.TrimSpace(tag); !HasTag(tidy, tag) && len(tidy) <= maxTags {
			tidy = append(tidy, tag)
		}
	}
	return tidy
}

func checkTags(field string, tags ...string) error {
	if len(tags) > maxTags {
		return Invalid(field, "must be at most %d tags", maxTags)
	}
	for _, tag := range tags {
		if err := checkRequired(field, tag, maxID); err != nil {
			return err
		}
		if strings.ContainsAny(tag, ",;|") {
			return Invalid(field, "must have no comma, semicolon or | in a tag, since files separate tags with those")
		}
	}
	return nil
}
