package importer

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var (
	// wholeCode splits "CS 2150", "ACCT*101*01" or "CS 2150-001 - Data Structures" into code, section and title.
	wholeCode       = regexp.MustCompile(`^(\pL[\pL&_./ ]{1,11}?[ *_-]?\pL{0,2}\d[\d.]*\pL{0,3})(?:[ *-](\w{1,6}))?(?:(?: -|:) (.+))?$`)
	lettersOrDigits = regexp.MustCompile(`\pL+|\d+`)
	deliveryMode    = regexp.MustCompile(`^(?:in.person|face.to.face|online|hybrid|remote|on.campus|class)$`)
	cancelled       = regexp.MustCompile(`^(?:cancel|x$)`)
	nobody          = regexp.MustCompile(`^(?:(?:the )?staff|tb[ad]|to be (?:announced|determined)|none|n/a|-*)$`)
	nameJoint       = regexp.MustCompile(`[;|\n/]| and | & `)
	primaryMark     = regexp.MustCompile(`(?i) ?\((?:p|primary)\)`)

	// components gives the short name of each kind of section: the first of its group.
	components = func() map[string]string {
		const groups = `LEC lecture lect le lec lecturediscussion lcd onlinelecture, LAB laboratory lb la laboratorydiscussion lbd onlinelab,
			DIS discussion disc dsc di discussionrecitation discussionsection onlinediscussion, SEM seminar se, REC recitation rct recit,
			IND independentstudy independentstudies independent individualstudy directedstudy ins is, TUT tutorial, QUZ quiz qz,
			STO studio stu, PRA practicum practice prc, CLN clinical clinic, WKS workshop, FLD fieldwork fieldstudy fieldstudies,
			INT internship, RES research rsc, THE thesis, DRL drill, COL colloquium, LECLAB lecturelab lecturelaboratory lectureandlab`
		short := map[string]string{}
		for group := range strings.SplitSeq(groups, ",") {
			names := strings.Fields(group)
			for _, name := range names {
				short[key(name)] = names[0]
			}
		}
		return short
	}()
)

func spaced(text string) string {
	return strings.Join(strings.Fields(dashes.Replace(norm.NFKC.String(text))), " ")
}

func isWholeCode(cell string) bool { return wholeCode.MatchString(spaced(cell)) }

func isDeliveryMode(cell string) bool { return deliveryMode.MatchString(plain(cell)) }

func isYesOrNo(cell string) bool {
	return slices.Contains([]string{"y", "n", "yes", "no", "true", "false"}, plain(cell))
}

// label reads a cell that may be a number, which a spreadsheet writes as 101.0 or 10,001.
func label(cell string) string {
	if cell = spaced(cell); groupedDigits.MatchString(cell) {
		cell = groupMarks.Replace(cell)
	}
	if isNumber(cell) {
		return strings.TrimSuffix(cell, ".0")
	}
	return cell
}

// parseComponent keeps a kind that it does not know, so that two of them stay apart.
func parseComponent(text string) (string, error) {
	const longest = 20
	if short, known := components[key(text)]; known {
		return short, nil
	}
	name := []rune(strings.ToUpper(spaced(text)))
	return strings.TrimSpace(string(name[:min(len(name), longest)])), nil
}

// parseSeats also reads "12/30", which is the students and then the capacity.
func parseSeats(text string) (int, error) {
	if taken, seats, both := strings.Cut(text, "/"); both && isDigits(strings.TrimSpace(taken)) && hasDigit(seats) {
		text = seats
	}
	return parseCount(text)
}

// splitNames tells "Ann Lee, Bo Wu" from "Lee, Ann" by whether every part is a whole name.
func splitNames(cell string) []string {
	var names []string
	if nobody.MatchString(plain(cell)) {
		return nil
	}
	for _, part := range nameJoint.Split(primaryMark.ReplaceAllString(cell, ""), -1) {
		some := strings.Split(part, ",")
		if slices.ContainsFunc(some, func(name string) bool { return len(strings.Fields(name)) < 2 || strings.HasSuffix(name, ".") }) {
			some = []string{part}
		}
		for _, name := range some {
			if !nobody.MatchString(plain(name)) {
				names = append(names, strings.Join(strings.Fields(name), " "))
			}
		}
	}
	return names
}

func only(text string, wanted func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !wanted(r) }), "")
}

// sectionKey is the same for 001 and 1, since spreadsheets drop zeros.
func sectionKey(section string) string {
	return strings.TrimLeft(strings.ToUpper(only(section, func(r rune) bool { return !unicode.IsSpace(r) })), "0")
}
