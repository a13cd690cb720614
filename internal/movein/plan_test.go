package movein

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/importer"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

// planOf knows every student of the file, two terms, and a pool of one seat.
func planOf(t *testing.T, termID, file string, courses ...enrollment.Course) (*Plan, error) {
	t.Helper()
	read, err := importer.Enrollments([]byte(file), importer.Options{})
	require.NoError(t, err)
	c := &campus{rules.World{Counters: map[rules.Counter]int{}}, map[string]*rules.Student{}}
	c.Terms = map[string]enrollment.Term{"FALL": {ID: "FALL"}, "SPRING": {ID: "SPRING"}}
	c.Courses, c.Pools = map[string]*rules.Course{}, map[string]enrollment.Pool{"POOL": {ID: "POOL", Capacity: 1}}
	for _, course := range courses {
		course.Active = true
		c.Courses[course.ID] = rules.NewCourse(course)
	}
	c.Index()
	for _, row := range read.Edits {
		c.students[row.UserID] = &rules.Student{ID: row.UserID, Role: enrollment.Student}
	}
	return c.plan(read.Edits, Options{TermID: termID})
}

func mustPlan(t *testing.T, file string, courses ...enrollment.Course) *Plan {
	t.Helper()
	p, err := planOf(t, "", file, courses...)
	require.NoError(t, err)
	return p
}

// rowsOf lists the row numbers of each item of each wave.
func rowsOf(p *Plan) string {
	all := make([][][]int, len(p.waves.all))
	for i, wave := range p.waves.all {
		for _, item := range wave {
			var numbers []int
			for _, row := range item.Rows {
				numbers = append(numbers, row.Number)
			}
			all[i] = append(all[i], numbers)
		}
	}
	return fmt.Sprint(all)
}

func TestWavesKeepTheOrdersThatMatter(t *testing.T) {
	p := mustPlan(t, "userId,courseId,status\nD,ONE,waiting\nC,ONE,waiting\nA,BIG,\nA,ONE,\nB,ONE,\nB,BIG,",
		enrollment.Course{ID: "ONE", Capacity: 1}, enrollment.Course{ID: "BIG", Capacity: 9})
	// B's row for the last seat comes after A's, though A has another before it. Then each wait has a wave.
	assert.Equal(t, "[[[4] [7]] [[5]] [[6]] [[2]] [[3]]]", rowsOf(p))
	assert.Equal(t, postgres.MoveInCounts{Enrolled: 3, Waitlisted: 2, Refused: 1}, p.Expected.Counts)
}

func TestWavesAreFullAndHaveAStudentOnce(t *testing.T) {
	var w waves
	for row := range 5 * 10 * ledger.MaxBatch {
		w.add(Item{UserID: fmt.Sprint(row / 5)})
	}
	require.Len(t, w.all, 50)
	for _, wave := range w.all {
		students := map[string]bool{}
		for _, item := range wave {
			students[item.UserID] = true
		}
		assert.Len(t, students, ledger.MaxBatch)
	}
}

func TestLinkedRowsMakeOneItem(t *testing.T) {
	part := func(id, component, group string, needs ...string) enrollment.Course {
		return enrollment.Course{ID: id, Code: "CS 1", Component: component, Group: group, Needs: needs, Capacity: 9, Credits: 1, CreditsMax: 4}
	}
	courses := []enrollment.Course{part("LEC", "LEC", "A", "DIS", "LAB"), part("DIS", "DIS", ""), part("LAB-A", "LAB", "A"), part("LAB-B", "LAB", "B")}

	p := mustPlan(t, "userId,courseId\nA,DIS\nA,LAB-B\nA,LAB-A\nA,LEC", courses...)
	assert.Equal(t, "[[[2 5 4]] [[3]]]", rowsOf(p), "the lab of the lecture's group goes with it")
	assert.Equal(t, enrollment.SameCourse, p.Expected.Refusals[0].Code)

	p = mustPlan(t, "userId,courseId\nA,LAB-B\nA,LEC\nA,DIS", courses...)
	assert.Equal(t, postgres.MoveInCounts{Refused: 3}, p.Expected.Counts, "nobody gets half a set")

	p = mustPlan(t, "userId,courseId,credits\nA,LEC,1\nA,LAB-A,2\nA,DIS,3", courses...)
	assert.Equal(t, "[[[3 4 2]] [[4]]]", rowsOf(p), "a second choice of credits follows its seat")
	assert.Equal(t, postgres.MoveInCounts{Enrolled: 3}, p.Expected.Counts)

	p = mustPlan(t, "userId,courseId,credits\nA,LEC,2\nA,LAB-A,\nA,DIS,5", courses...)
	assert.Contains(t, p.Expected.Refusals[0].Reason, "from 1 to 4 for DIS")
}

func TestAPoolOverflows(t *testing.T) {
	p := mustPlan(t, "userId,courseId\nA,X\nB,Y\nC,Y", enrollment.Course{ID: "X", Capacity: 9, PoolID: "POOL"}, enrollment.Course{ID: "Y", Capacity: 9, PoolID: "POOL"})
	assert.Equal(t, []Overflow{{CourseID: "Y", PoolID: "POOL", Capacity: 1, Over: 2}}, p.Overflows)
}

func TestFindingACourse(t *testing.T) {
	courses := []enrollment.Course{
		{ID: "FALL:7", Number: "7", TermID: "FALL", Capacity: 1}, {ID: "SPRING:7", Number: "007", TermID: "SPRING", Capacity: 1},
	}
	for _, test := range []struct{ termID, file, want string }{
		{"", "userId,crn,term\nA,7,SPRING", "SPRING:7"},
		{"FALL", "userId,courseId\nA,7", "FALL:7"},
		{"FALL", "userId,Course ID,Class Nbr,Term\nA,004512,7,1268", "FALL:7"},
		{"", "userId,courseId,term\nA,FALL:7,1268", "FALL:7"},
		{"FALL", "userId,courseId\nA,SPRING:7", "is in SPRING, not in FALL"},
		{"FALL", "userId,crn,term\nA,7,SPRING", "The row is for SPRING"},
		{"FALL", "userId,crn\nA,8", "No course of FALL"},
		{"", "userId,crn\nA,7", "termId is needed"},
		{"", "userId,crn,term\nA,7,1268", "is no term here"},
		{"FALL", "userId,crn,term\nA,7,1268\nB,7,1272", "a file of its own"},
	} {
		switch p, err := planOf(t, test.termID, test.file, courses...); {
		case err != nil:
			assert.ErrorContains(t, err, test.want, test.file)
		case len(p.Expected.Refusals) > 0:
			assert.Contains(t, p.Expected.Refusals[0].Reason, test.want, test.file)
		default:
			assert.Equal(t, test.want, p.waves.all[0][0].Rows[0].CourseID, test.file)
		}
	}
}
