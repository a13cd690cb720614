package demo_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/internal/demo"
	"registrar/internal/enrollment"
)

func TestCourses(t *testing.T) {
	names := map[string]string{}
	for _, e := range demo.Courses() {
		c, err := e.Apply(nil)
		require.NoError(t, err)
		require.GreaterOrEqual(t, c.Capacity, 15)
		require.Empty(t, c.TermID)
		require.Contains(t, c.Description, "Generated")
		names[c.ID] = c.Name
	}
	require.Len(t, names, 1200)
	require.Equal(t, "Foundations of Computer Science", names["COMPSCI-50"])
	first := demo.Courses()
	require.Equal(t, first, demo.Courses())
}

func TestUsers(t *testing.T) {
	roles := map[string]enrollment.Role{}
	for _, e := range demo.Users() {
		u, err := e.Apply(nil)
		require.NoError(t, err)
		roles[u.ID] = u.Role
	}
	require.Len(t, roles, 504)
	require.Equal(t, enrollment.Student, roles["STU-00500"])
	require.Equal(t, enrollment.Admin, roles["ADMIN-005"])
	require.NotContains(t, roles, "ADMIN-001")
}
