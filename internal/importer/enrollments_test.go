package importer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/importer"
)

func TestEnrollmentsAsSystemsWriteThem(t *testing.T) {
	seat := importer.Enrollment{Row: 2, UserID: "S1", CourseID: "ART-1", Status: enrollment.Confirmed}
	for file, want := range map[string]importer.Enrollment{
		"userId,courseId\nS1,ART-1\nS1,ART-1":                                                                            seat,
		"sourcedId,status,classSourcedId,userSourcedId,role\ne1,active,ART-1,S1,student":                                 seat,
		"courseId,userId,username,email,status,since,termId\nART-1,S1,Ann,a@example.edu,CONFIRMED,2027-01-04T08:00:00Z,": seat,
		"Enrollment report\n\nEMPLID;STRM;CLASS_NBR;STDNT_ENRL_STATUS;UNT_TAKEN\n1001.0;1272;20001.0;E;1,5": {
			Row: 4, UserID: "1001", Number: "20001", TermID: "1272", Status: enrollment.Confirmed, Credits: new(1.5),
		},
		"Student ID\tCRN\tRegistration Status\nS1\t20001\tWait Listed": {Row: 2, UserID: "S1", Number: "20001", Status: enrollment.Waitlisted},
	} {
		result, err := importer.Enrollments([]byte(file), importer.Options{})
		require.NoError(t, err, file)
		assert.Equal(t, []importer.Enrollment{want}, result.Edits, file)
		assert.Empty(t, result.Warnings, file)
	}
}

func TestEnrollmentsThatAreNotUnderstood(t *testing.T) {
	for file, want := range map[string]string{
		"userId,email\nS1,a@example.edu":                         "courseId has no column",
		"courseId,credits\nART-1,3":                              "userId has no column",
		"userId,courseId,status\nS1,ART-1,W":                     "waitlisted or withdrawn",
		"userId,courseId,Outcome\nS1,ART-1,Dropped":              "map status=Outcome",
		"userId,courseId,credits\nS1,ART-1,1 - 3":                "must be one number",
		"userId,courseId,credits\nS1,ART-1,1.234":                "two decimals",
		"userId,courseId,status\nS1,,enrolled":                   "courseId must not be empty",
		"userId,crn\nS1,1.23E+11":                                "format the column as text",
		"userId,courseId,status\nS1,A,enrolled\nS1,A,waitlisted": "also in row 2, with other values",
	} {
		_, err := importer.Enrollments([]byte(file), importer.Options{})
		assert.ErrorContains(t, err, want, file)
	}
}

func TestEnrollmentsInDoubt(t *testing.T) {
	for file, want := range map[string]string{
		"userId,courseId,status\nS1,A,enrolled\nS1,A,dropped":                                                      "If the drop came later",
		"userId,courseId,status,since\nS1,A,WAITLISTED,2027-01-05T08:00:00Z\nS2,A,WAITLISTED,2027-01-04T08:00:00Z": "Sort the file",
	} {
		result, err := importer.Enrollments([]byte(file), importer.Options{})
		require.NoError(t, err, file)
		require.Len(t, result.Warnings, 1, file)
		assert.Contains(t, result.Warnings[0], want)
	}
}
