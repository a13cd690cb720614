package ledger

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
)

// A rule that read such a field would pass its own tests, and then find the field empty in every real request.
func TestNoRuleReadsWhatACoursesEntryLacks(t *testing.T) {
	whole := enrollment.Course{
		ID: "A", Name: "n", Department: "d", Description: "d", Capacity: 1, Active: true, TermID: "T", Credits: 1, WaitlistCapacity: new(1),
		Meetings: []enrollment.Meeting{{Days: []string{"MON"}, Start: "09:00", End: "10:00"}}, OfferHours: new(1.0),
		Code: "CS 1", Component: "LEC", Number: "1", Section: "1", Topic: "t", Needs: []string{"LAB"}, Group: "g", Repeatable: true, PoolID: "p",
		CreditsMax: 2, Instructors: []enrollment.Instructor{{Name: "i"}},
		Eligibility: enrollment.Eligibility{
			Prerequisites: enrollment.Prerequisite{Code: "CS 0"}, RestrictedTo: []string{"t"}, Consent: true, Reserves: []enrollment.Reserve{{Tag: "t", Seats: 1}},
		},
	}
	mirrored := decodeCourse("A", CourseEntry(whole, 1).encode()).Course
	lacks := map[string]bool{"Room": true}
	for _, field := range reflect.VisibleFields(reflect.TypeOf(whole)) {
		require.False(t, reflect.ValueOf(whole).FieldByIndex(field.Index).IsZero(), "give %s a value above", field.Name)
		lacks[field.Name] = reflect.ValueOf(mirrored).FieldByIndex(field.Index).IsZero()
	}

	names, err := filepath.Glob("../../internal/rules/*.go")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				assert.False(t, lacks[selector.Sel.Name], "%s reads %s: add it to CourseEntry and decodeCourse", name, selector.Sel.Name)
			}
		}
	}
}
