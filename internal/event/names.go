package event

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"registrar/internal/enrollment"
)

// nameFinder finds some names as whole words, in any letter case. The zero one finds none.
type nameFinder struct{ pattern *regexp.Regexp }

func findNames(names []string) nameFinder {
	// The longest first, so that an email goes whole even if it starts with a name.
	names = slices.SortedFunc(slices.Values(names), func(a, b string) int { return len(b) - len(a) })
	for i, name := range names {
		names[i] = strings.Join(strings.Fields(regexp.QuoteMeta(strings.ToValidUTF8(name, "\uFFFD"))), `\s+`)
	}
	if len(names) == 0 {
		return nameFinder{}
	}
	return nameFinder{regexp.MustCompile("(?i)" + strings.Join(names, "|"))}
}

// inWord is false of the scripts that have no letter case, many of which put no space between words.
func inWord(r rune) bool { return unicode.IsUpper(r) || unicode.IsLower(r) || unicode.IsDigit(r) }

func splitsWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return inWord(before) && inWord(after)
}

func (f nameFinder) erase(text string) string {
	if f.pattern == nil {
		return text
	}
	var erased strings.Builder
	at := 0
	for _, found := range f.pattern.FindAllStringIndex(text, -1) {
		if !splitsWord(text, found[0]) && !splitsWord(text, found[1]) {
			erased.WriteString(text[at:found[0]] + enrollment.ErasedText)
			at = found[1]
		}
	}
	return erased.String() + text[at:]
}

var plainRun = regexp.MustCompile(`[a-z0-9]+`)

// clue returns a part of a text that any JSON for it has too, but for letter case. It may be empty.
func clue(text string) (longest string) {
	lower := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return ' '
		}
		return unicode.ToLower(r)
	}, text)
	for _, run := range plainRun.FindAllString(lower, -1) {
		if len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}
