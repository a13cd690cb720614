package importer

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The errors of the parsers read on from the field and its value: `credits "x" must be…`.

var (
	groupedDigits = regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:,\d{3})+(?:\.0+)?|(?:[ ']\d{3})+(?:[.,]0+)?)$`)
	pointOrGroup  = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
	decimal       = regexp.MustCompile(`^[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?$`)
	creditUnit    = regexp.MustCompile(`(?: ?(?:semester|credits?|cr|units?|hours?|hrs?|points?|pts?|ects)\b(?:\(s\))?\.?)+`)
	creditJoint   = regexp.MustCompile(`,? ?(?:-|/|to|or) ?|, `)
	dashes        = strings.NewReplacer("–", "-", "—", "-", "−", "-", "‐", "-")
	groupMarks    = strings.NewReplacer(",", "", " ", "", "'", "")
)

// plain folds the ways to type one value: letter case, wide digits, kinds of space and of dash.
func plain(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(dashes.Replace(norm.NFKC.String(text)))), " ")
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func parseText(text string) (string, error) { return text, nil }

func parseLine(text string) (string, error) { return oneLine(text), nil }

// oneLine joins the lines of a cell that was wrapped by hand.
func oneLine(text string) string {
	if strings.ContainsAny(text, "\r\n\t") {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

func parseDecimal(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return n, err == nil && decimal.MatchString(text)
}

func parseCount(text string) (int, error) {
	text = plain(text)
	switch {
	case text == "":
		return 0, nil
	case pointOrGroup.MatchString(text):
		return 0, errors.New("could be thousands or a decimal; write it without the point")
	case groupedDigits.MatchString(text):
		if strings.ContainsAny(text, " '") {
			text = strings.Replace(text, ",", ".", 1)
		}
		text = groupMarks.Replace(text)
	}
	n, ok := parseDecimal(text)
	if !ok || n != math.Trunc(n) || n < 0 {
		return 0, errors.New("must be a whole number, 0 or more")
	}
	return int(min(n, math.MaxInt32)), nil // The checks that follow name the real limit.
}

func parseWaitlistCapacity(text string) (*int, error) {
	if text == "" || plain(text) == "unlimited" {
		return nil, nil //nolint:nilnil // Nil is a waitlist of any length.
	}
	n, err := parseCount(text)
	return &n, err
}

func parseOfferHours(text string) (*float64, error) {
	if text == "" {
		return nil, nil //nolint:nilnil // Nil leaves it to the term.
	}
	hours, ok := parseDecimal(text)
	if !ok {
		return nil, errors.New("must be a number of hours, such as 24 or 0.5")
	}
	return &hours, nil
}

type creditRange struct{ least, most float64 }

func parseCredits(text string) (creditRange, error) {
	if text == "" {
		return creditRange{}, nil
	}
	credits := creditRange{math.Inf(1), math.Inf(-1)}
	for _, figure := range creditJoint.Split(strings.Trim(creditUnit.ReplaceAllString(plain(text), ""), "() "), -1) {
		n, ok := parseDecimal(figure)
		if !ok {
			return creditRange{}, errors.New("must be a number such as 3 or 1.5, or a range such as 1 - 12")
		}
		credits = creditRange{min(credits.least, n), max(credits.most, n)}
	}
	return credits, nil
}

func parseCreditCap(text string) (*float64, error) {
	if text == "" {
		return nil, nil //nolint:nilnil // Nil leaves the term's limit in force.
	}
	n, ok := parseDecimal(creditUnit.ReplaceAllString(plain(text), ""))
	if !ok {
		return nil, errors.New("must be a number such as 18 or 19.5")
	}
	return &n, nil
}

func parseFlag(text string) (bool, error) {
	switch plain(text) {
	case "true", "t", "yes", "y", "1", "1.0", "active":
		return true, nil
	case "false", "f", "no", "n", "0", "0.0", "inactive":
		return false, nil
	}
	return false, errors.New("must be true or false")
}
