package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/importer"
)

func readCompletions(file string, o importer.Options) (string, error) {
	result, err := importer.Completions([]byte(file), o)
	var rows []string
	for _, e := range result.Edits {
		rows = append(rows, strings.TrimSpace(strings.Join([]string{e.UserID, e.Code, e.Grade, e.TermID}, " ")))
	}
	return strings.Join(rows, "; "), err
}

func TestCompletionsAsSystemsWriteThem(t *testing.T) {
	for file, want := range map[string]string{
		"userId,code,grade,termId\nS,CS 1110,b+,F26\nS,CS 2110,,\n\njdoe,CS 1110\nS,ART 1,In Progress,":                 "S CS 1110 B+ F26; S CS 2110 IP; jdoe CS 1110 IP; S ART 1 IP",
		"EMPLID,STRM,Course ID,Subject,Catalog Nbr,Descr,CRSE_GRADE_OFF\n007,1268,004211,CS, 1110,Programming,A −":      "007 CS 1110 A- 1268",
		"Student ID;SUBJ_CODE;CRSE_NUMB;Midterm Grade;Final Grade\n1001.0;MATH;1310.0;F;Withdrawn":                      "1001 MATH 1310 W",
		"Transcripts\nStudent,Course,Title,Grade\nS,CS 1110 - Programming,x,passed\nS,ACCT*101,y,cr\nTotal: 2,,,":       "S CS 1110 P; S ACCT 101 CR",
		"id,code,grade\n1,6.006,A\n1,6.006,A\n1,6.006,F\n1,6.006,\n1,LATIN AB,B":                                        "1 6.006 A; 1 6.006 F; 1 6.006 IP; 1 LATIN AB B",
		"userId,code,grade,term\nS,CS 1,,T\nS,cs-1,F,T\nS,CS 1,,T\nS,CS 1,,U":                                           "S CS 1 F T; S CS 1 IP U",
		"userId,code,grade,status\nS,CS 1,,Dropped\nS,CS 2,,Enrolled\nS,CS 3,W,Dropped\nS,CS 4,,Waitlisted\nS,CS 5,,Ok": "S CS 2 IP; S CS 3 W; S CS 5 IP",
		"userId,code\nS,CS 1": "S CS 1 IP",
	} {
		got, err := readCompletions(file, importer.Options{})
		assert.NoError(t, err, file)
		assert.Equal(t, want, got, file)
	}
}

func TestCompletionsTakeTheTermAndTheScale(t *testing.T) {
	scale, err := enrollment.ParseGrades("HD CREDIT / N")
	require.NoError(t, err)
	got, err := readCompletions("userId,code,grade,termId\nS,CS 1,hd,\nS,CS 2,Credit,OWN", importer.Options{TermID: "T", Grades: scale})
	require.NoError(t, err)
	assert.Equal(t, "S CS 1 HD T; S CS 2 CREDIT OWN", got)
}

func TestRefusedCompletions(t *testing.T) {
	var many strings.Builder
	for i := range enrollment.MaxCompletions + 1 {
		fmt.Fprintf(&many, "S,CS %d,A\n", i)
	}
	for file, want := range map[string]string{
		"userId,code,grade\nS,CS 1,A\nS,CS 2,Z":                     `row 3: grade "Z" is not on the grade scale`,
		"userId,code,grade\nS,CS 1,A\nS,,A":                         "row 3: code must not be empty",
		"userId,subject,number,grade\nS,CS,1,A\nS,,2,A":             "row 3: subject must not be empty",
		"userId,code,Outcome\nS,CS 1,F":                             "grade has no column",
		"userId,Area,Course,grade\nS,CS,1110,A":                     "code is only a number",
		"userId,Title,grade\nS,Programming,A":                       "code has no column",
		"userId,code,grade\n" + many.String():                       "must be at most 500",
		"userId,code,grade\n" + strings.Repeat("S,A1\n", 2_000_001): "more than 2,000,000 rows",
	} {
		_, err := readCompletions(file, importer.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestHolds(t *testing.T) {
	for file, want := range map[string]string{
		"userId,reason,termId,blocksDrops\nS,Fees,,yes\nS,Fine,T,\nS,Fine,T,no\n\njdoe,Owes for the fall term": `S "Fees"  true; S "Fine" T false; jdoe "Owes for the fall term"  false`,
		"Student ID,Hold\nA,Y\nB,N\nC,\nD,Parking fine":                                                        `A "Contact the registrar's office."  false; D "Parking fine"  false`,
		"EMPLID,Hold Reason,Status\nA,Fees,Active\nB,Fees,Released\nC,None,":                                   `A "Fees"  false`,
		"ID,Hold Code,On Hold\nA,F,yes\nB,F,no\nC,\"Fees,\nsince May\",":                                       `A "F"  false; C "Fees, since May"  false`,
		"userId,reason\n": "",
	} {
		result, err := importer.Holds([]byte(file), importer.Options{})
		var rows []string
		for _, e := range result.Edits {
			rows = append(rows, fmt.Sprintf("%s %q %s %t", e.UserID, e.Reason, e.TermID, e.BlocksDrops))
		}
		assert.NoError(t, err, file)
		assert.Equal(t, want, strings.Join(rows, "; "), file)
	}
	for file, want := range map[string]string{
		"userId,reason\nS,": "reason must not be empty", "userId,Balance\nS,12": "reason has no column", "S,Fees": "userId has no column", "": "is empty",
		"userId,reason,blocksDrops\nS,Fees,maybe": "blocksDrops",
	} {
		_, err := importer.Holds([]byte(file), importer.Options{})
		assert.ErrorContains(t, err, want)
	}
}
