package search

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// plainLetters has the letters that Unicode does not take apart into a plain one and an accent.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ħ", "h", "ı", "i", "ς", "σ", "ß", "ss")

// fold puts text in lower case, without accents.
func fold(text string) string {
	return plainLetters.Replace(strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text)))
}

// words puts one space before each word of folded text, and leaves out what was between them. A number is a
// word of its own, so that "cs1110", "cs-1110" and "cs 1110" come out the same. Symbols count as letters, as in "c++".
func words(folded string) string {
	var spaced strings.Builder
	spaced.Grow(len(folded) + 4)
	inWord, inNumber := false, false
	for _, r := range folded {
		switch {
		case r == '\'' || r == '’':
		case unicode.IsSpace(r) || (unicode.IsPunct(r) && r != '#' && r != '%' && r != '@'):
			inWord = false
		default:
			if !inWord || inNumber != unicode.IsDigit(r) {
				spaced.WriteByte(' ')
			}
			inWord, inNumber = true, unicode.IsDigit(r)
			spaced.WriteRune(r)
		}
	}
	return spaced.String()
}

func unspaced(words string) string { return strings.ReplaceAll(words, " ", "") }

// pairs has a bit for each two bytes that stand side by side in a word. A text that lacks one of a query's can't
// match it, which rules out most without reading them.
type pairs [4]uint64

func (p *pairs) add(words string) {
	for i := 1; i < len(words); i++ {
		if words[i-1] != ' ' && words[i] != ' ' {
			bit := words[i-1]*37 + words[i]
			p[bit/64] |= 1 << (bit % 64)
		}
	}
}

func (p *pairs) has(other *pairs) bool {
	return other[0]&^p[0]|other[1]&^p[1]|other[2]&^p[2]|other[3]&^p[3] == 0
}

func (p *pairs) include(other *pairs) {
	for i := range p {
		p[i] |= other[i]
	}
}
