package postgres

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFiguresCountAPoolOnceAndFollowTheTerm(t *testing.T) {
	p := newPartition(t, 20)
	p.exec(`INSERT INTO terms (term_id) VALUES ('OLD'), ('NEW');
		INSERT INTO pools (pool_id, capacity) VALUES ('P', 21);
		INSERT INTO courses (course_id, course_name, total_capacity, term_id) VALUES ('PAST', 'Past', 3, 'OLD'), ('GEO', 'Rocks', 10, 'NEW');
		INSERT INTO enrollments (course_id, user_id)
		SELECT id, 'S' || n FROM (VALUES ('ART', 1, 8), ('BIO', 9, 18), ('PAST', 1, 3), ('GEO', 1, 6)) v (id, a, b), generate_series(a, b) n;
		UPDATE courses SET term_id = 'NEW', pool_id = 'P', department = course_name WHERE course_id IN ('ART', 'BIO');
		UPDATE terms SET archive_state = 'ARCHIVED' WHERE term_id = 'OLD'`)

	live := []Department{{"Biology", 1, 1, 10, 0, 12}, {"Art", 1, 1, 8, 0, 9}, {"", 1, 1, 6, 0, 10}}
	for termID, want := range map[string]struct {
		departments []Department
		fullest     []string
		confirmed   int64
	}{
		"":    {live, []string{"BIO", "ART", "GEO"}, 24},
		"NEW": {live, []string{"BIO", "ART", "GEO"}, 24},
		"OLD": {[]Department{{"", 1, 1, 3, 0, 3}}, []string{"PAST"}, 3},
	} {
		departments, err := p.Departments(t.Context(), termID)
		require.NoError(t, err)
		assert.Equal(t, want.departments, departments, termID)
		fullest, err := p.FullestCourses(t.Context(), termID, 10)
		require.NoError(t, err)
		assert.Equal(t, want.fullest, convert(fullest, func(c Course) string { return c.ID }), termID)
		top, err := p.TopCourses(t.Context(), termID, 2)
		require.NoError(t, err)
		assert.Equal(t, want.fullest[:min(2, len(want.fullest))], convert(top, func(c Course) string { return c.ID }), termID)
		buckets, err := p.Series(t.Context(), termID, "", []time.Time{time.Now().Add(-time.Hour).Truncate(time.Minute)})
		require.NoError(t, err)
		assert.Equal(t, want.confirmed, buckets[0].Confirmed, termID)
	}
}
