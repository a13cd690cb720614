package demo_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/internal/demo"
	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func TestCampus(t *testing.T) {
	now := time.Date(2031, time.March, 1, 12, 0, 0, 0, time.UTC)
	campus := demo.NewCampus(now)
	require.Equal(t, campus, demo.NewCampus(now))
	courses, taken := map[string]enrollment.Course{}, map[string]int{}
	for _, c := range campus.Courses {
		require.NoError(t, c.Check())
		require.Contains(t, c.Description, "Generated")
		require.NotEmpty(t, c.TermID, "without a term, no clash, window or credit limit applies")
		require.NotContains(t, courses, c.ID)
		courses[c.ID] = c
	}
	require.Equal(t, "Foundations of Computer Science", courses["COMPSCI-50"].Name)
	require.Empty(t, courses["COMPSCI-50"].Needs)
	for _, c := range campus.Courses {
		require.True(t, len(c.Needs) == 0 || slices.ContainsFunc(campus.Courses, func(other enrollment.Course) bool {
			return other.Code == c.Code && other.Serves(&c) && c.Serves(&other) && !rules.Clash(c.Meetings, other.Meetings)
		}), "nothing goes with %s", c.ID)
	}
	for seat, at := range campus.Seats {
		taken[seat.CourseID]++
		require.LessOrEqual(t, taken[seat.CourseID], courses[seat.CourseID].Capacity)
		require.Greater(t, seat.UserID, "STU-00300")
		require.True(t, at.Before(now))
	}
	require.Equal(t, courses["COMPSCI-250"].Capacity-1, taken["COMPSCI-250"])
	require.Equal(t, courses["PHIL-250"].Capacity, taken["PHIL-250"])
}

func TestOneTermIsOpenAndOneOverOnAnyDay(t *testing.T) {
	for now := time.Date(2031, time.January, 1, 0, 0, 0, 0, time.UTC); now.Year() == 2031; now = now.AddDate(0, 0, 12) {
		terms := demo.NewCampus(now).Terms
		open, past := terms[0], terms[1]
		require.NoError(t, errors.Join(open.Check(), past.Check()))
		require.True(t, open.OpensAt.Before(now) && open.ClosesAt == nil && !open.IsHistory(now), now)
		require.Less(t, past.EndsOn, now.Format(time.DateOnly))
	}
}

func TestUsers(t *testing.T) {
	roles := map[string]enrollment.Role{}
	for _, e := range demo.Users() {
		u, err := e.Apply(nil)
		require.NoError(t, err)
		roles[u.ID] = u.Role
	}
	require.Len(t, roles, 509)
	require.Equal(t, enrollment.Student, roles["STU-00500"])
	require.Equal(t, enrollment.Admin, roles["ADMIN-005"])
	require.Equal(t, enrollment.Staff, roles["TEACH-001"])
	require.NotContains(t, roles, "ADMIN-001")
}

func TestEverySeatHasItsPrerequisites(t *testing.T) {
	campus := demo.NewCampus(time.Now())
	grades, needs := map[[2]string]string{}, map[string]enrollment.Prerequisite{}
	for _, list := range campus.Completions {
		for _, c := range list.Items {
			require.NoError(t, c.Check(enrollment.Grades{}))
			grades[[2]string{list.UserID, c.Code}] = c.Grade
		}
	}
	for _, c := range campus.Courses {
		needs[c.ID] = c.Prerequisites
	}
	checked := 0
	for seat := range campus.Seats {
		var lacks func(enrollment.Prerequisite) bool
		lacks = func(p enrollment.Prerequisite) bool {
			if p.Code != "" {
				checked++
				return !enrollment.Grades{}.Meets(grades[[2]string{seat.UserID, p.Code}], p.MinGrade)
			}
			return slices.ContainsFunc(p.All, lacks) || len(p.Any) > 0 && lacks(p.Any[0])
		}
		require.False(t, lacks(needs[seat.CourseID]), seat)
	}
	require.Greater(t, checked, 100)
}
