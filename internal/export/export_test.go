package export_test

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"registrar/internal/enrollment"
	"registrar/internal/export"
	"registrar/internal/importer"
)

func TestFormulasStayText(t *testing.T) {
	var file bytes.Buffer
	w := export.NewWriter(&file, "a", "b")
	require.NoError(t, w.Write("=1+1", "+1", "-", "@A1", "\t=1", "'=1", "'Tis", "007", "end "))
	require.NoError(t, w.Flush())
	require.Equal(t, "\uFEFFa,b\n'=1+1,'+1,'-,'@A1,'\t=1,''=1,'Tis,007,end '\n", file.String())
}

func TestAFailedWriteIsReported(t *testing.T) {
	reader, writer := io.Pipe()
	require.NoError(t, reader.Close())
	require.ErrorIs(t, export.NewWriter(writer, "a").Flush(), io.ErrClosedPipe)
}

// text joins the pieces that an importer is tempted to tidy.
func text(pieces ...string) *rapid.Generator[string] {
	pieces = append(pieces, "=1+1", "-", "@", "+", "'", `"`, ",", ";", "|", " ", "\u00a0", "\uFEFF", "\uFFFD",
		"Total", "courseId", "007", "1", ".0", "CS 50", "é", "e\u0301", "#", ":", "TBA", "1.0", "#N/A", "1.2E+11", `\.`)
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 4), func(parts []string) string { return strings.Join(parts, "") })
}

var (
	ids   = text().Filter(func(id string) bool { return enrollment.CheckID("id", id) == nil })
	names = text().Filter(func(name string) bool { return strings.TrimSpace(name) != "" })

	meetings = rapid.Custom(func(t *rapid.T) enrollment.Meeting {
		start := rapid.IntRange(0, 1439).Draw(t, "start")
		end := rapid.IntRange(start+1, 1440).Draw(t, "end")
		return enrollment.Meeting{
			Days:  rapid.SliceOfN(rapid.SampledFrom(enrollment.Weekdays), 1, 7).Draw(t, "days"),
			Start: fmt.Sprintf("%02d:%02d", start/60, start%60),
			End:   fmt.Sprintf("%02d:%02d", end/60, end%60),
			From:  rapid.SampledFrom([]string{"", "2027-01-02"}).Draw(t, "from"),
			Until: rapid.SampledFrom([]string{"", "2027-05-07"}).Draw(t, "until"),
			Room:  text().Draw(t, "room"),
		}
	})
	instructors = rapid.Custom(func(t *rapid.T) enrollment.Instructor {
		return enrollment.Instructor{Name: names.Draw(t, "name"), UserID: rapid.OneOf(rapid.Just(""), ids).Draw(t, "userId")}
	})
	courses = rapid.Custom(func(t *rapid.T) enrollment.Course {
		c := enrollment.Course{
			ID:               ids.Draw(t, "id"),
			Name:             names.Draw(t, "name"),
			Department:       text().Draw(t, "department"),
			Description:      text("\n", "\t").Draw(t, "description"),
			Capacity:         rapid.IntRange(0, 1_000_000).Draw(t, "capacity"),
			Active:           rapid.Bool().Draw(t, "active"),
			TermID:           rapid.OneOf(rapid.Just(""), ids).Draw(t, "term"),
			Credits:          float64(rapid.IntRange(0, 100_000).Draw(t, "credits")) / 100,
			WaitlistCapacity: rapid.Ptr(rapid.IntRange(0, 2), true).Draw(t, "waitlist"),
			OfferHours:       rapid.Ptr(rapid.SampledFrom([]float64{0, 0.001, 1.125, 24, 720}), true).Draw(t, "offerHours"),
			Meetings:         rapid.SliceOfN(meetings, 0, 3).Draw(t, "meetings"),
			Code:             rapid.SampledFrom([]string{"", "CS 50", "=A-1"}).Draw(t, "code"),
			Component:        rapid.SampledFrom([]string{"", "LEC"}).Draw(t, "component"),
			Number:           text().Draw(t, "number"),
			Section:          text().Draw(t, "section"),
			Topic:            text().Draw(t, "topic"),
			Group:            strings.TrimSpace(text().Draw(t, "group")),
			Repeatable:       rapid.Bool().Draw(t, "repeatable"),
			PoolID:           rapid.OneOf(rapid.Just(""), ids).Draw(t, "pool"),
			Instructors:      rapid.SliceOfN(instructors, 0, 3).Draw(t, "instructors"),
		}
		c.Eligibility = eligibility(t, c.Capacity)
		if c.Code != "" {
			c.Needs = rapid.SampledFrom([][]string{nil, {"LAB"}, {"A;B", "DIS"}}).Draw(t, "needs")
		}
		if c.Credits < 1000 && rapid.Bool().Draw(t, "range") {
			c.CreditsMax = 1000
		}
		return c
	})
	users = rapid.Custom(func(t *rapid.T) enrollment.User {
		id := ids.Draw(t, "id")
		return enrollment.User{
			ID:     id,
			Name:   names.Draw(t, "name"),
			Email:  fmt.Sprintf("%s%x@example.edu", rapid.SampledFrom([]string{"", "=", "'", "-"}).Draw(t, "email"), id),
			Role:   rapid.SampledFrom([]enrollment.Role{enrollment.Student, enrollment.Staff, enrollment.Admin}).Draw(t, "role"),
			Tags:   tags(t),
			Grants: rapid.SampledFrom([][]enrollment.Grant{nil, {enrollment.Viewer}, {enrollment.Adviser, enrollment.Operator}}).Draw(t, "grants"),
			Active: rapid.Bool().Draw(t, "active"),
		}
	})
)

func tags(t *rapid.T) []string {
	tag := text("None", " until ", "[", "A: 1", "5").Filter(func(tag string) bool {
		return tag != "" && tag == strings.TrimSpace(tag) && !strings.ContainsAny(tag, ",;|")
	})
	return append([]string(nil), rapid.SliceOfNDistinct(tag, 0, 3, enrollment.TagKey).Draw(t, "tags")...)
}

func eligibility(t *rapid.T, capacity int) enrollment.Eligibility {
	type tree = enrollment.Prerequisite
	odd := tree{Code: strings.TrimSpace("X" + text().Draw(t, "needed")), MinGrade: "C-", Concurrent: true}
	e := enrollment.Eligibility{
		Prerequisites: rapid.SampledFrom([]tree{{}, odd, {Any: []tree{odd}}, {All: []tree{{Any: []tree{odd, {Code: "ART 1"}}}, {Code: "any"}}}}).Draw(t, "prerequisites"),
		RestrictedTo:  tags(t), Consent: rapid.Bool().Draw(t, "consent"),
	}
	for i, tag := range tags(t) {
		until := rapid.SampledFrom([]*time.Time{nil, new(time.Date(2027, 4, 1, 12, 0, 0, 0, time.UTC))}).Draw(t, "until")
		if i < capacity {
			e.Reserves = append(e.Reserves, enrollment.Reserve{Tag: tag, Seats: 1, Until: until})
		}
	}
	return e
}

const seeds = 500

func written[T any](t *testing.T, header []string, cells func(T) []string, items []T) []byte {
	t.Helper()
	var file bytes.Buffer
	w := export.NewWriter(&file, header...)
	for _, item := range items {
		require.NoError(t, w.Write(cells(item)...))
	}
	require.NoError(t, w.Flush())
	return file.Bytes()
}

func TestCoursesImportBackUnchanged(t *testing.T) {
	catalogs := rapid.SliceOfNDistinct(courses, 0, 8, func(c enrollment.Course) string { return c.ID })
	for seed := range seeds {
		catalog := catalogs.Example(seed)
		file := written(t, export.CourseHeader, export.Course, catalog)
		result, err := importer.Courses(file, importer.Options{})
		require.NoError(t, err, "%q", file)
		require.Len(t, result.Edits, len(catalog), "%q", file)
		for i, e := range result.Edits {
			// Every field of another course must be overwritten, also by an empty value.
			other := courses.Example(seed + i)
			other.ID = e.ID
			got, err := e.Apply(&other)
			require.NoError(t, err)
			require.True(t, got.Equal(catalog[i]), "seed %d:\nwrote %#v\nread  %#v", seed, catalog[i], got)
		}
	}
}

func TestEveryLineEndsWithLF(t *testing.T) {
	const typed, plain = "a\r\nb\rc\nd", "a\nb\nc\nd"
	stored, err := enrollment.CourseEdit{ID: "A", Capacity: new(1), Description: new(typed)}.Apply(nil)
	require.NoError(t, err)
	require.Equal(t, plain, stored.Description)
	require.Equal(t, `"`+plain+`"`+"\n", string(written(t, nil, func(cell string) []string { return []string{cell} }, []string{typed})))
}

func TestUsersImportBackUnchanged(t *testing.T) {
	rosters := rapid.SliceOfNDistinct(users, 0, 8, func(u enrollment.User) string { return u.ID })
	for seed := range seeds {
		roster := rosters.Example(seed)
		file := written(t, export.UserHeader, export.User, roster)
		result, err := importer.Users(file, importer.Options{})
		require.NoError(t, err, "%q", file)
		require.Len(t, result.Edits, len(roster), "%q", file)
		for i, e := range result.Edits {
			got, err := e.Apply(nil)
			require.NoError(t, err)
			require.Equal(t, roster[i], got, "seed %d", seed)
		}
	}
}
