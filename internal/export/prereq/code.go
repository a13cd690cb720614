package prereq

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// ends follows a code or a grade.
const ends = `(?:$|[ ()&|>≥])`

var (
	// subjectAndNumber knows "CS 1110", "cs1110", "CHEM-C130" and "E&M 1A".
	subjectAndNumber = regexp.MustCompile(`^((\pL{1,3}&\pL{1,3}|\pL[\pL\d_-]{0,39}?)([ -]\pL|[ -]?)(\d+(?:\.\d+)?)(\pL{0,3}))` + ends)
	// numberOnly knows "6.006" and "15-112".
	numberOnly = regexp.MustCompile(`^(\d\d?[A-Z]?[.-]\d{3,4}[A-Z]?)` + ends)
	// codeAlready knows the first of two codes, or of a range.
	codeAlready  = regexp.MustCompile(`^\pL+-?\d+$`)
	firstLetters = regexp.MustCompile(`^\pL+`)

	// proseWords stand before a number in a catalog's sentences, and are no subjects.
	proseWords = strings.Fields(`a an and or not no of in at to by for from with the any all one two three both either take min max minimum maximum
		least over under above below before after since age aged year years grade grades level levels stage tier part phase step group option track
		category list form term semester quarter fall autumn winter spring summer class cohort course courses credit credits unit units hour hours
		score gpa cgpa qpa sat act gre gmat lsat mcat toefl ielts aleks ap ib test exam placement standing consent permission see section page
		rule room note only about top first last completed passed`)
	// proseEndings make a number an ordinal, an amount or a wildcard.
	proseEndings = strings.Fields("st nd rd th cr crs hr hrs pts xx xxx")
)

// bareCode returns the code that a text starts with, or "" if that could be prose, as "Year 2" and "Algebra 1" are.
func bareCode(text string) string {
	if m := numberOnly.FindStringSubmatch(text); m != nil {
		return m[1]
	}
	m := subjectAndNumber.FindStringSubmatch(text)
	if m == nil {
		return ""
	}
	const longestAbbreviation, longestSubject = 4, 10
	code, subject, joint, number, ending := m[1], m[2], m[3], m[4], m[5]
	letters := utf8.RuneCountInString(firstLetters.FindString(subject))
	isWord := subject != strings.ToUpper(subject) && letters > longestAbbreviation
	switch {
	case slices.Contains(proseWords, strings.ToLower(subject)), slices.Contains(proseEndings, strings.ToLower(ending)),
		letters > longestSubject, isWord && (len(number) == 1 || strings.Contains(number, ".")),
		codeAlready.MatchString(subject) && joint != " " && joint != "":
		return ""
	}
	return code
}

// LooksLikeWords reports whether a code could as well be a word and a number, as "Calculus 101" and "earned 60" could.
func LooksLikeWords(code string) bool {
	subject, _, spaced := strings.Cut(code, " ")
	return spaced && subject != strings.ToUpper(subject)
}
