package catalog_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
)

func (f *fixture) warnings(result catalog.Result, err error) []string {
	f.t.Helper()
	require.NoError(f.t, err)
	return result.Warnings
}

func (f *fixture) courseWarnings(edits ...enrollment.CourseEdit) []string {
	f.t.Helper()
	return f.warnings(f.EditCourses(f.t.Context(), catalog.Options{}, edits...))
}

func moveTo(courseID, termID string) enrollment.CourseEdit {
	return enrollment.CourseEdit{ID: courseID, TermID: &termID}
}

func TestACourseWithStudentsStaysInItsTerm(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, id := range []string{"FALL", "SPRING"} {
		require.NoError(t, f.putTerm(enrollment.Term{ID: id, TimeZone: "UTC"}))
	}
	f.seat(1, "ART")
	assert.Empty(t, f.courseWarnings(moveTo("ART", "FALL"), moveTo("BIO", "FALL")), "a first term takes nothing away")
	assert.Equal(t, []string{"Course BIO moves from FALL to SPRING, and is no longer offered in the first."}, f.courseWarnings(moveTo("BIO", "SPRING")))

	// Only the ledger knows the student of ART, and only Postgres the one who waits for BIO.
	f.exec("INSERT INTO enrollments (course_id, user_id, status) VALUES ('BIO', 'S2', 'WAITLISTED')")
	for _, edit := range []enrollment.CourseEdit{moveTo("ART", "SPRING"), moveTo("ART", ""), moveTo("BIO", "FALL")} {
		assertRefused(t, enrollment.TermLocked, f.editCourses(edit))
	}
	_, err := f.EditCourses(t.Context(), catalog.Options{Mode: catalog.Import, DryRun: true}, moveTo("ART", "SPRING"))
	require.ErrorContains(t, err, "ART has had students in FALL, so it can't move to SPRING; give the new course an id of its own")
	f.assertInStep()

	f.exec("UPDATE enrollments SET status = 'CANCELLED'")
	assertRefused(t, enrollment.TermLocked, f.editCourses(moveTo("BIO", "FALL")))
	f.exec("DELETE FROM enrollments")
	require.NoError(t, f.editCourses(moveTo("BIO", "FALL")))
	f.rebuild(func() { require.ErrorIs(t, f.editCourses(moveTo("BIO", "SPRING")), ledger.ErrClosed) })
}

func TestAStudentWhoEnrollsWhileAMoveIsSavedStopsIt(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, f.editCourses(moveTo("ART", "FALL")))
	blocker, err := f.sql.Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = blocker.Rollback(t.Context()) }()
	_, err = blocker.Exec(t.Context(), "LOCK TABLE journal")
	require.NoError(t, err)
	result := make(chan error, 1)
	go func() { result <- f.editCourses(moveTo("ART", "SPRING")) }()
	f.awaitBlocked()
	f.seat(1, "ART")
	require.NoError(t, blocker.Commit(t.Context()))
	assertRefused(t, enrollment.TermLocked, <-result)
	f.assertInStep()
}

func TestAnUnknownTermIsNamedOnce(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, f.putTerm(enrollment.Term{ID: "SPRING", TimeZone: "UTC"}))
	warnings := f.courseWarnings(moveTo("ART", "SPRNG"), moveTo("BIO", "SPRNG"))
	require.Len(t, warnings, 1)
	assert.Regexp(t, "no term SPRNG.*The terms are SPRING", warnings[0])
	assert.Empty(t, f.courseWarnings(resize("ART", 9)))
}

func TestAnOpeningAfterTheCloseIsNamedWhicheverIsSetLast(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	day := func(n int) *time.Time { return new(time.Date(2027, 3, n, 12, 0, 0, 0, time.UTC)) }
	term := enrollment.Term{ID: "T", ClosesAt: day(10), TimeZone: "America/Chicago"}
	require.NoError(t, f.putTerm(term))
	assert.Equal(t, []string{"T closes at 2027-03-10 06:00:00 CST, before it opens for S2, who can therefore never register."},
		f.warnings(f.EditStandings(t.Context(), catalog.Options{}, "T",
			enrollment.StandingEdit{UserID: "S1", OpensAt: new(day(9))}, enrollment.StandingEdit{UserID: "S2", OpensAt: new(day(10))})))

	term.OpensAt, term.ClosesAt, term.DropDeadline = day(2), day(8), day(1)
	warnings := f.warnings(f.PutTerm(t.Context(), catalog.Options{}, term))
	require.Len(t, warnings, 2)
	assert.Contains(t, warnings[0], "drop deadline")
	assert.Contains(t, warnings[1], "2 students, such as S1")
}

func TestAnEditThatMakesAClashSaysSo(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, f.putTerm(enrollment.Term{ID: "T", TimeZone: "UTC"}))
	on := func(courseID, day string) enrollment.CourseEdit {
		return enrollment.CourseEdit{ID: courseID, TermID: new("T"), Meetings: &[]enrollment.Meeting{{Days: []string{day}, Start: "09:00", End: "10:00"}}}
	}
	f.exec("INSERT INTO enrollments (course_id, user_id) VALUES ('ART', 'S1'), ('BIO', 'S1'), ('ART', 'S2')")
	f.exec("INSERT INTO enrollments (course_id, user_id, status) VALUES ('BIO', 'S2', 'WAITLISTED')")
	clash := []string{"Course ART clashes with BIO for S1. Both seats are kept."}

	assert.Empty(t, f.courseWarnings(on("ART", "MON"), on("BIO", "TUE")))
	assert.Equal(t, clash, f.courseWarnings(on("ART", "TUE")))
	assert.Equal(t, clash, f.courseWarnings(on("ART", "WED"), on("BIO", "WED")))
	assert.Empty(t, f.courseWarnings(enrollment.CourseEdit{ID: "ART", Active: new(false)}))
	assert.Equal(t, clash, f.courseWarnings(enrollment.CourseEdit{ID: "ART", Active: new(true)}))
}

func TestIDsThatLookAlike(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	assert.Empty(t, f.courseWarnings(resize("MUS-2", 1), resize("MUS-20", 1)))
	for _, id := range []string{"mus 2", "MUS2", "Mús_2"} {
		assert.Equal(t, []string{fmt.Sprintf(`The new id %q looks like "MUS-2", but they are two courses. If they should be one, remove one.`, id)},
			f.courseWarnings(resize(id, 1)))
	}
	assert.Empty(t, f.courseWarnings(resize("MUS2", 2)), "only a new id is looked at")

	var edits []enrollment.UserEdit
	for i, id := range []string{"s1", "00417", "417"} {
		edits = append(edits, enrollment.UserEdit{Row: i + 2, ID: id, Name: new("Student"), Email: new(id + "@example.org")})
	}
	warnings := f.warnings(f.EditUsers(t.Context(), catalog.Options{Mode: catalog.Import, DryRun: true}, edits...))
	require.Len(t, warnings, 2)
	assert.Contains(t, warnings[0], `Row 2: The new id "s1" looks like "S1"`)
	assert.Contains(t, warnings[1], `Row 4: The new id "417" looks like "00417"`)
}

func TestAnAdminWhoStepsDownIsWarned(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	o := catalog.Options{Actor: enrollment.Actor{ID: "ADMIN", Role: enrollment.Admin}}
	assert.Empty(t, f.warnings(f.EditUsers(t.Context(), o, enrollment.UserEdit{ID: "S1", Role: new(enrollment.Admin)})))
	assert.Len(t, f.warnings(f.EditUsers(t.Context(), o, enrollment.UserEdit{ID: "ADMIN", Role: new(enrollment.Student)})), 1)
}

func TestADryRunShowsFirstWhatIsLost(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, f.editCourses(enrollment.CourseEdit{ID: "ART", Department: new("Arts")}))
	var edits []enrollment.CourseEdit
	for n := range 30 {
		edits = append(edits, resize(fmt.Sprint("NEW", n), 1))
	}
	edits[29].Name = new("CÃ©ramique")
	edits = append(edits, enrollment.CourseEdit{Row: 40, ID: "ART", Department: new("")}, enrollment.CourseEdit{Row: 41, ID: "BIO", Active: new(false)})
	result, err := f.EditCourses(t.Context(), catalog.Options{Mode: catalog.Import, DryRun: true}, edits...)
	require.NoError(t, err)
	require.Len(t, result.Samples, 8)
	assert.Equal(t, []catalog.Sample{
		{Row: 41, ID: "BIO", Action: "REMOVE", Changes: []catalog.FieldChange{{Field: "isActive", Old: "true", New: "false"}}},
		{Row: 40, ID: "ART", Action: "UPDATE", Changes: []catalog.FieldChange{{Field: "department", Old: "Arts"}}},
	}, result.Samples[:2])
	assert.Equal(t, []any{"NEW29", 1, 1}, []any{result.Samples[2].ID, result.Removed, result.Cleared})
}
