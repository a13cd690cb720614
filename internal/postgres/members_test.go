package postgres

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
)

func TestMembersAndPeopleComeOnceAcrossPages(t *testing.T) {
	const students = pageSize + 100
	p := newPartition(t, students)
	p.exec("UPDATE courses SET term_id = 'T'")
	p.exec("INSERT INTO users (user_id, username, email) SELECT 'P' || n, 'Student', n || '@example.org' FROM generate_series(1, $1::int) n", students)
	p.exec("INSERT INTO enrollments (course_id, user_id) SELECT course_id, user_id FROM courses, users WHERE user_id LIKE 'P%'")

	var pages []int
	members, people := map[Member]bool{}, map[string]bool{}
	require.NoError(t, p.EachMemberIn(t.Context(), "T", func(page []Member) error {
		pages = append(pages, len(page))
		for _, m := range page {
			members[m] = true
		}
		return nil
	}))
	require.NoError(t, p.EachPersonIn(t.Context(), []string{"T"}, func(page []enrollment.User) error {
		pages = append(pages, len(page))
		for _, u := range page {
			people[u.ID] = true
		}
		return nil
	}))
	assert.Equal(t, []int{0, pageSize, pageSize, 200, pageSize, 100}, pages, "no teachers, the students, and then the people")
	assert.Equal(t, []int{2 * students, students}, []int{len(members), len(people)})
}
