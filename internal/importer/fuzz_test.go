package importer_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/importer"
)

// FuzzImport checks that any bytes give either valid edits with distinct ids, or an error of a kind
// that the API turns into a 4xx.
func FuzzImport(f *testing.F) {
	for _, seed := range []string{
		"Title\n\nCOURSE;Enrolled;Units\nCS  50;51.0;1 - 12\nCS 50;;3\nTOTALS:;51;\n",
		"id,seats,meetings\nA,\"1,200\",\"TuTh 12:30pm - 1:45pm; Mon-Fri 9-10 from 2027-01-25\"\n",
		"id\tDays\tStart\tEnd\tStart Date\rA\tMWF\t0900\t0950\t25 Jan 2027\r",
		"\uFEFFuserId,username,email,role,isActive\r\n1,'=1+1,a@example.edu,ADMIN,no\r\n2,A \"B\" C,b@example.edu,teacher,\r\n",
		"userId,opensAt,maxCredits,hold\nS,2027-03-15T08:00:00-04:00,18,Fees\nT,3/15/2027 8am,,\n",
		"CRN,Subject,Number,Section,Type,Seats,Topic,Combined With,Link,Status\n1,A,1,100,LEC,9,x,B 2-1,A1,\n2,A,1,101,LAB,9,x,1,B1,Cancelled\n3,B,2,1,SEM,5,,,,\n",
		"Course Section,Meeting Patterns,Instructors,Cap\nAB 1-A01 - Ice,M-W | 9:00 AM - 9:50 AM | Hall | 1/19/2027 - 5/7/2027,\"A B, C D\",3/9\n",
		"Term,Code,Date,Time,Room,Pool,Seats\nT,AB 1,2027-02-01,9-10am,R,X,1\nT,AB 1,2027-02-08,9-10am,R,X,1\nU,AB 2,,,,X,1\n",
		"courseId,totalCapacity,code,needs,meetings,rooms,instructors,instructorIds\nA,1,B 1,LAB; DIS,M 9-10am,\"\"\"a;b\"\"\",C; D,; d\n",
		"courseId,seats,prerequisites,restrictedTo,consent,reserves\nA,9,(B 1 or B 2) >= C,X|Y,yes,X: 2 until 2027-04-01T12:00:00Z\nA,9,,,,\n",
		"userId,tags,grants\nS,A;B,viewer\nS,C,\n",
		"EMPLID,Subject,Catalog Nbr,Grade,Term,Reason,Hold\n1,CS,1110,b+,T,Fees,Y\n1,CS,1110,,T,,N\n",
	} {
		f.Add([]byte(seed), "")
	}
	f.Add([]byte("Key,seats,email\nA,1,a@example.edu"), "id=Key")
	f.Add(workbook(f), "")
	f.Fuzz(func(t *testing.T, file []byte, entry string) {
		var o importer.Options
		if entry != "" {
			o.Map = []string{entry}
		}
		courses, err := importer.Courses(file, o)
		checkOutcome(t, courses.Edits, err, func(e enrollment.CourseEdit) (string, error) {
			_, err := e.Apply(&enrollment.Course{ID: e.ID, Name: "Old", Code: "OLD 1", Capacity: 1_000_000})
			return e.ID, err
		})
		sections, err := importer.Sections(file, importer.SectionOptions{Options: o, Term: enrollment.Term{ID: "T"}})
		checkOutcome(t, sections.Edits, err, func(e enrollment.CourseEdit) (string, error) {
			e.DefaultCapacity = new(1_000_000)
			_, err := e.Apply(nil)
			return e.ID, err
		})
		for _, pool := range sections.Pools {
			require.NoError(t, pool.Check())
		}
		users, err := importer.Users(file, o)
		checkOutcome(t, users.Edits, err, func(e enrollment.UserEdit) (string, error) {
			_, err := e.Apply(&enrollment.User{ID: e.ID, Name: "Old", Email: "old@example.edu", Role: enrollment.Student})
			return e.ID, err
		})
		completions, err := importer.Completions(file, o)
		checkOutcome(t, completions.Edits, err, func(e enrollment.CompletionEdit) (string, error) {
			return fmt.Sprintf("%q %#v", e.UserID, e.Completion), e.Check(o.Grades)
		})
		holds, err := importer.Holds(file, o)
		checkOutcome(t, holds.Edits, err, func(e enrollment.HoldEdit) (string, error) {
			e.Source = "bursar"
			return fmt.Sprintf("%#v", e.Hold), e.Check()
		})
		standings, err := importer.Standings(file, o, time.UTC)
		checkOutcome(t, standings.Edits, err, func(e enrollment.StandingEdit) (string, error) {
			_, err := e.Apply("T", nil)
			return e.UserID, err
		})
	})
}

func checkOutcome[T any](t *testing.T, edits []T, err error, apply func(T) (string, error)) {
	t.Helper()
	if err != nil {
		require.Empty(t, edits)
		require.True(t, errors.As(err, new(*enrollment.RowsError)) || errors.As(err, new(*enrollment.InvalidError)) ||
			errors.As(err, new(*enrollment.Refusal)), "%T", err)
	}
	seen := map[string]bool{}
	for _, e := range edits {
		id, err := apply(e)
		require.NoError(t, err)
		require.False(t, seen[id], id)
		seen[id] = true
	}
}
