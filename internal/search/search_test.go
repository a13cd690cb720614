package search

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/postgres"
	"registrar/tests/teststore"
)

var firstPage = postgres.Page{Size: 200}

func indexOf(listings ...postgres.Listing) *index {
	x := newIndex(nil, postgres.Listings{})
	for _, listing := range listings {
		x.merge([]entry{entryOf(listing)})
	}
	x.gather()
	return x
}

func (x *index) all(typed string) []string {
	return x.find(filter{typed: typed, withRemoved: true, page: firstPage}).ids
}

func TestCoursesAreFoundAsPeopleTypeThem(t *testing.T) {
	x := indexOf(
		postgres.Listing{ID: "GEO-100", Name: "Earth and Sky", Detail: "Geology"},
		postgres.Listing{ID: "GEO-2", Name: "Rocks", Detail: "Geology"},
		postgres.Listing{ID: "GEO-10", Name: "Rocks of the Moon", Detail: "Geology"},
		postgres.Listing{ID: "GEO-1-0", Name: "Field Day", Detail: "Geology"},
		postgres.Listing{ID: "COMPSCI1110", Name: "Programming in C++", Detail: "Computer Science"},
		postgres.Listing{ID: "ART-9", Name: "Drawing with a Computer", Detail: "Studio"},
		postgres.Listing{ID: "HIS-3", Name: "Art of the Ørsted Years", Detail: "History"},
		postgres.Listing{ID: "20417", Name: "MATH 1310 Artful Calculus", Detail: "Mathematics"},
	)
	for typed, want := range map[string][]string{
		"geo":              {"GEO-1-0", "GEO-2", "GEO-10", "GEO-100"},
		"geo 10":           {"GEO-10", "GEO-1-0", "GEO-100"},
		"geo2 ":            {"GEO-2"},
		"comp sci 1110":    {"COMPSCI1110"},
		"compsci-1110":     {"COMPSCI1110"},
		"1110 compsci":     {"COMPSCI1110"},
		"math1310":         {"20417"},
		"moon   rock":      {"GEO-10"},
		"rocks":            {"GEO-2", "GEO-10"},
		"geology sky":      {"GEO-100"},
		"computer":         {"ART-9", "COMPSCI1110"},
		"computer science": {"COMPSCI1110"},
		"c++":              {"COMPSCI1110"},
		"art":              {"ART-9", "HIS-3", "20417", "GEO-100"},
		"ORSTED":           {"HIS-3"},
		"rocks calculus":   nil,
	} {
		assert.Equal(t, want, x.all(typed), typed)
	}
}

func TestPeopleAreFoundAsPeopleTypeThem(t *testing.T) {
	x := indexOf(
		postgres.Listing{ID: "S1", Name: "Siobhán O’Neill", Detail: "s1@example.edu"},
		postgres.Listing{ID: "S10", Name: "Hana Mori", Detail: "s10@example.edu"},
		postgres.Listing{ID: "S2", Name: "Hanako Morita", Detail: "hanako.m@example.edu"},
		postgres.Listing{ID: "S3", Name: "森花", Detail: "s3@example.edu"},
	)
	for typed, want := range map[string][]string{
		"Mori, Hana": {"S10", "S2"}, "oneill siobhan": {"S1"}, "o'neill": {"S1"}, "neill": {"S1"},
		"s1@example.edu": {"S1"}, "hanako.m@": {"S2"}, "s1": {"S1", "S10"}, "花": {"S3"},
	} {
		assert.Equal(t, want, x.all(typed), typed)
	}
}

func TestAnyPartOfAFieldFindsItAndPagesKeepTheirOrder(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("abcé12 0-'_%.森")
	text := func() string {
		runes := make([]rune, 1+random.IntN(9))
		for i := range runes {
			runes[i] = letters[random.IntN(len(letters))]
		}
		return string(runes)
	}
	listings, x := make([]postgres.Listing, 150), indexOf()
	for i := range listings {
		listings[i] = postgres.Listing{ID: fmt.Sprint(text(), "#", i), Name: text(), Detail: text()}
	}
	for some := range slices.Chunk(listings, 7) {
		var entries []entry
		for _, listing := range some {
			entries = append(entries, entryOf(listing))
		}
		slices.SortFunc(entries, byID)
		x.merge(entries)
	}
	x.gather()
	require.Len(t, x.entries, len(listings))
	require.True(t, slices.IsSortedFunc(x.entries, byID))
	for _, listing := range listings {
		field := []rune([]string{listing.ID, listing.Name, listing.Detail}[random.IntN(3)])
		from := random.IntN(len(field))
		part := string(field[from : from+1+random.IntN(len(field)-from)])
		found := x.all(strings.ToUpper(part))
		require.Contains(t, found, listing.ID, "%q", part)

		second := x.find(filter{typed: part, withRemoved: true, page: postgres.Page{Number: 1, Size: 3}})
		require.EqualValues(t, len(found), second.total)
		require.True(t, slices.Equal(found[min(3, len(found)):min(6, len(found))], second.ids), "%q", part)
	}
}

func TestSearchSeesEachCommitAtOnce(t *testing.T) {
	url := teststore.Postgres(t)
	store, err := postgres.New(url)
	require.NoError(t, err)
	t.Cleanup(store.Close)
	require.NoError(t, store.Migrate(t.Context(), "ADMIN"))
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	s := New(store)

	for _, step := range []struct {
		sql    string
		filter CourseFilter
		want   []string
	}{
		{"SELECT 1", CourseFilter{}, nil},
		{"INSERT INTO courses (course_id, course_name, total_capacity) VALUES ('A10', 'Rocks', 1), ('A2', 'Rivers', 1)", CourseFilter{}, []string{"A2", "A10"}},
		{"INSERT INTO courses (course_id, course_name, total_capacity) VALUES ('A3', 'Reefs', 1)", CourseFilter{}, []string{"A2", "A3", "A10"}},
		{"UPDATE courses SET course_name = 'Rock Pools' WHERE course_id = 'A3'", CourseFilter{Query: "rock"}, []string{"A3", "A10"}},
		{"INSERT INTO enrollments (course_id, user_id) VALUES ('A3', 'ADMIN')", CourseFilter{OpenOnly: true}, []string{"A2", "A10"}},
		{"UPDATE courses SET total_capacity = 2 WHERE course_id = 'A3'", CourseFilter{OpenOnly: true}, []string{"A2", "A3", "A10"}},
		{"UPDATE courses SET term_id = 'FALL', department = 'Geology' WHERE course_id <> 'A2'", CourseFilter{TermID: "FALL", Department: "Geology"}, []string{"A3", "A10"}},
		{"UPDATE courses SET is_active = false WHERE course_id = 'A10'", CourseFilter{}, []string{"A2", "A3"}},
		{"DELETE FROM courses WHERE course_id = 'A2'", CourseFilter{WithRemoved: true}, []string{"A3", "A10"}},
		{"UPDATE courses SET code = 'GEO 7' WHERE course_id = 'A3'", CourseFilter{Query: "geo7"}, []string{"A3"}},
		{`UPDATE courses SET instructors = '[{"name": "Lee"}]' WHERE course_id = 'A3'`, CourseFilter{Query: "lee"}, []string{"A3"}},
		{"INSERT INTO pools (pool_id, capacity) VALUES ('P', 1); UPDATE courses SET pool_id = 'P'", CourseFilter{OpenOnly: true}, nil},
		{"INSERT INTO terms (term_id) VALUES ('FALL'); UPDATE terms SET archive_state = 'ARCHIVED'", CourseFilter{}, nil},
		{"SELECT 1", CourseFilter{TermID: "FALL"}, []string{"A3"}},
		{"SELECT 1", CourseFilter{WithArchived: true}, []string{"A3"}},
		{"UPDATE terms SET archive_state = ''", CourseFilter{}, []string{"A3"}},
	} {
		_, err := conn.Exec(t.Context(), step.sql)
		require.NoError(t, err)
		courses, total, err := s.Courses(t.Context(), step.filter, firstPage)
		require.NoError(t, err)
		var ids []string
		for _, course := range courses {
			ids = append(ids, course.ID)
		}
		assert.Equal(t, step.want, ids, step.sql)
		assert.EqualValues(t, len(step.want), total, step.sql)
	}

	// A broad search is remembered, but not past a change.
	for i, sql := range []string{
		"INSERT INTO courses (course_id, course_name, total_capacity) SELECT 'B' || n, 'Bulk', 1 FROM generate_series(1, 600) n",
		"UPDATE courses SET course_name = 'Other' WHERE course_id = 'B1'",
		"INSERT INTO enrollments (course_id, user_id) VALUES ('B2', 'ADMIN')",
	} {
		_, err := conn.Exec(t.Context(), sql)
		require.NoError(t, err)
		_, total, err := s.Courses(t.Context(), CourseFilter{Query: "bulk", OpenOnly: true}, firstPage)
		require.NoError(t, err)
		assert.EqualValues(t, 600-i, total, sql)
	}
}
