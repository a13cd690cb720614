package importer_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/importer"
)

// realFile reads a published file. Most state no licence, so they are kept beside the repository.
func realFile(t *testing.T, name string) []byte {
	t.Helper()
	folder := filepath.Join("..", "..", "..", "shared", "data")
	if _, err := os.Stat(folder); err != nil {
		t.Skipf("skipped %s: there is no ../shared/data beside the repository", name)
	}
	file, err := os.ReadFile(filepath.Clean(filepath.Join(folder, name)))
	require.NoError(t, err)
	return file
}

func realCatalog(t *testing.T, name string, courses, seats int, entries ...string) (importer.Result[enrollment.CourseEdit], map[string]enrollment.Course) {
	t.Helper()
	result, err := importer.Courses(realFile(t, name), importer.Options{Map: entries})
	require.NoError(t, err)
	byID, total := map[string]enrollment.Course{}, 0
	for _, e := range result.Edits {
		byID[e.ID], err = e.Apply(nil)
		require.NoError(t, err)
		total += *e.Capacity
	}
	assert.Equal(t, []int{courses, courses, seats}, []int{len(result.Edits), len(byID), total})
	return result, byID
}

func TestHarvard2015(t *testing.T) {
	for _, name := range []string{"harvard-course-enrollment-fall-2015.csv", "harvard-course-enrollment-fall-2015.semicolon.csv"} {
		result, courses := realCatalog(t, name, 2413, 47_085)
		assert.Equal(t, 945, courses["COMPSCI-50"].Capacity)
		assert.Equal(t, 837, courses["EXPOS-20"].Capacity)
		assert.Equal(t, "EXPOS-20", courses["EXPOS-20"].Name)
		assert.Equal(t, []enrollment.RowNote{{Row: 2870, Reason: `a total: "TOTALS:"`}}, result.Skipped)
		assert.Equal(t, map[string]string{"courseId": "COURSE", "department": "DEPARTMENT", "enrollment": "TOTALENROLLMENT"}, result.Columns)
	}
}

func TestHarvard2016(t *testing.T) {
	result, courses := realCatalog(t, "harvard-enrollment-fall-2016.xlsx", 2161, 44_283,
		"courseId=Course Title", "courseName=Course Name", "enrollment=Total")
	assert.Equal(t, "Cultural Agents", courses["AESTHINT-13"].Name)
	assert.Equal(t, []int{1, 2, 3, 2754, 2755, 2756, 2757, 2758, 2759, 2760}, rowsOf(result.Skipped))
}

func TestHarvard2016AsPublished(t *testing.T) {
	_, courses := realCatalog(t, "harvard-enrollment-fall-2016.xlsx", 2161, 44_283)
	assert.Equal(t, "Cultural Agents", courses["AESTHINT-13"].Name)
}

func TestVirginia(t *testing.T) {
	_, courses := realCatalog(t, "virginia-sections.csv", 8039, 257_122, "courseId=ClassNumber", "totalCapacity=EnrollmentLimit")
	scheduled, hundredths := 0, 0
	for _, c := range courses {
		scheduled += len(c.Meetings)
		hundredths += enrollment.Hundredths(c.Credits)
		require.True(t, c.Active)
		require.Nil(t, c.WaitlistCapacity)
	}
	assert.Equal(t, 4434, scheduled)
	assert.Equal(t, 1421150, hundredths)
	assert.Equal(t, []enrollment.Meeting{{Days: []string{"TUE", "THU"}, Start: "12:30", End: "13:45"}}, courses["10001"].Meetings)
}

func TestVirginiaAsSections(t *testing.T) {
	result, err := importer.Sections(realFile(t, "virginia-sections.csv"), importer.SectionOptions{Term: enrollment.Term{ID: "T"}})
	require.NoError(t, err)
	assert.Equal(t, []int{8039, 2926}, []int{len(result.Edits), result.Inferred.Offerings})
	first := map[string]enrollment.Course{}
	for _, e := range slices.Backward(result.Edits) {
		first[*e.Code], err = e.Apply(nil)
		require.NoError(t, err)
	}
	assert.Equal(t, []string{"LAB"}, first["CS 2150"].Needs)
	assert.False(t, first["CS 4102"].Repeatable)
	assert.True(t, first["CS 4501"].Repeatable)
	assert.Equal(t, first["AAS 3200"].PoolID, first["RELG 3200"].PoolID)
	assert.Contains(t, result.Pools, enrollment.Pool{ID: first["AAS 3200"].PoolID, Capacity: 20})
}

func TestOneRosterSample(t *testing.T) {
	result, err := importer.Users(realFile(t, "oneroster-users.csv"), importer.Options{})
	require.NoError(t, err)
	require.Len(t, result.Edits, 8)
	assert.Equal(t, "604863", result.Edits[0].ID)
	assert.Equal(t, []int{10, 11}, rowsOf(result.Skipped))
}

func rowsOf(notes []enrollment.RowNote) []int {
	var rows []int
	for _, note := range notes {
		rows = append(rows, note.Row)
	}
	return rows
}
