package api

import (
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/validation"
)

// fieldProblem lets a form say what is wrong beside the field, under its own name for it.
type fieldProblem struct {
	Field   string `json:"field" doc:"A parameter, or a path in the body. A list's index may be left out." example:"meetings[0].days"`
	Problem string `json:"problem" doc:"It reads on from the field's name." example:"needs at least 1"`
}

// plainProblems has Huma's messages that a person can bring about, each with the words that take its limit.
var plainProblems = map[string][2]string{
	validation.MsgExpectedMinimumNumber: {"must be at least ", ""},
	validation.MsgExpectedMaximumNumber: {"must be at most ", ""},
	validation.MsgExpectedMinLength:     {"must have ", " or more characters"},
	validation.MsgExpectedMaxLength:     {"must be at most ", " characters"},
	validation.MsgExpectedMinItems:      {"needs at least ", ""},
	validation.MsgExpectedMaxItems:      {"may have at most ", ""},
	validation.MsgExpectedOneOf:         {"must be one of \"", ""},
}

func fieldProblemOf(detail *huma.ErrorDetail) fieldProblem {
	_, field, found := strings.Cut(detail.Location, ".") // After body, query, path or header.
	if !found {
		field = detail.Location
	}
	for format, words := range plainProblems {
		start, _, _ := strings.Cut(format, "%")
		if limit, ok := strings.CutPrefix(detail.Message, start); ok {
			return fieldProblem{field, words[0] + limit + words[1]}
		}
	}
	return fieldProblem{field, "is not valid: " + detail.Message}
}
