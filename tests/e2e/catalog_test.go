package e2e_test

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

// search returns the ids of the test's own courses that a query finds, without their tag.
func (c campus) search(query string) []string {
	c.t.Helper()
	response, err := c.as("").SearchCoursesWithResponse(c.t.Context(), &client.SearchCoursesParams{Q: &query, Department: &c.tag})
	c.answer(response, err).is(http.StatusOK)
	found := []string{}
	for _, course := range response.JSON200.Content {
		found = append(found, strings.TrimPrefix(course.CourseID, c.id("")))
	}
	return found
}

func (c campus) searchable(id, name string) string {
	c.t.Helper()
	return c.course(id, 1, func(course *client.NewCourse) { course.CourseName, course.Department = name, given(c.tag) })
}

var courseCases = sharedCases{
	"search ignores case and accents, and has no wildcards": func(c campus) {
		for id, name := range map[string]string{"A": "Díaz Seminar", "B": "100% Proof", "C": "snake_case", "D": `Back\slash`, "COMPSCI": "Plain"} {
			c.searchable(id, name)
		}
		for query, want := range map[string][]string{
			"dí": {"A"}, "DÍAZ": {"A"}, "diaz": {"A"}, "di\u0301az": {"A"}, "az sem": {"A"},
			"%": {"B"}, "_": {"C"}, `\`: {"D"}, "compsci": {"COMPSCI"}, "d_az": {}, "' OR '1'='1": {},
		} {
			assert.Equal(c.t, want, c.search(query), query)
		}
	},

	"pages cover a list once, in order": func(c campus) {
		var want, got []string
		for i := range 5 {
			want = append(want, c.searchable(fmt.Sprint(i), "Same name"))
		}
		for page := range int64(4) {
			response, err := c.as("").ListCoursesWithResponse(c.t.Context(), &client.ListCoursesParams{Department: &c.tag, Page: &page, Size: new(int64(2))})
			c.answer(response, err).is(http.StatusOK)
			assert.Equal(c.t, []int64{5, page, 2}, []int64{response.JSON200.TotalElements, response.JSON200.Page, response.JSON200.Size})
			for _, course := range response.JSON200.Content {
				got = append(got, course.CourseID)
			}
		}
		assert.Equal(c.t, want, got)
	},

	"a new course and a new user work at once, and only once": func(c campus) {
		ctx := c.t.Context()
		course := client.NewCourse{CourseID: c.id("ML"), CourseName: "Machine Learning", TotalCapacity: 150}
		created, err := c.admin().CreateCourseWithResponse(ctx, course)
		c.answer(created, err).is(http.StatusCreated)
		assert.EqualValues(c.t, 150, created.JSON201.AvailableSeats)
		assert.True(c.t, created.JSON201.IsActive)
		assert.NotZero(c.t, created.JSON201.CreatedAt)
		user := client.NewUser{UserID: c.id("NEW"), Username: "New Student", Email: c.tag + "@example.edu"}
		c.answer(c.admin().CreateUserWithResponse(ctx, user)).is(http.StatusCreated)
		c.enroll(user.UserID, course.CourseID).accepted()

		c.answer(c.admin().CreateCourseWithResponse(ctx, course)).refused(409, "ALREADY_EXISTS", course.CourseID)
		c.answer(c.admin().CreateUserWithResponse(ctx, user)).refused(409, "ALREADY_EXISTS", user.UserID)
		user.UserID, user.Email = c.id("TWIN"), strings.ToUpper(user.Email)
		c.answer(c.admin().CreateUserWithResponse(ctx, user)).refused(409, "ALREADY_EXISTS", "email")
	},

	"a patch leaves what it omits and clears what is null": func(c campus) {
		course := c.course("ART", 5, inTerm(c.id("FALL"), 3), waitlistOf(2))
		patch := client.CoursePatch{CourseName: new("Renamed")}
		patch.WaitlistCapacity.SetNull()
		patch.TermID.SetNull()
		c.patch(course, patch).is(200)
		got := c.getCourse(course)
		assert.Equal(c.t, []any{"Renamed", int64(5), 3.0}, []any{got.CourseName, got.TotalCapacity, got.Credits})
		assert.Nil(c.t, got.WaitlistCapacity)
		assert.Nil(c.t, got.TermID)
		c.resize(c.id("GHOST"), 1).refused(404, "COURSE_NOT_FOUND")
	},

	"capacity can't go below the seats held": func(c campus) {
		s, course := c.students(3), c.course("ART", 2)
		c.fill(course, s[0], s[1])
		c.patch(course, client.CoursePatch{TotalCapacity: new(int64(1)), CourseName: new("Renamed")}).refused(409, "CAPACITY_BELOW_ENROLLED", "2 seats")
		got := c.getCourse(course)
		assert.Equal(c.t, []any{"Course ART", int64(2)}, []any{got.CourseName, got.TotalCapacity})
		c.resize(course, 3).is(200)
		c.resize(course, 2).is(200)
		c.enroll(s[2], course).refused(400, "COURSE_FULL")
		c.resize(course, 3).is(200)
		c.enroll(s[2], course).accepted()
		c.awaitSeats(course, s...)
	},

	"a removed course keeps its students and can be restored": func(c campus) {
		s, course := c.students(2), c.searchable("ART", "Pottery")
		c.resize(course, 2).is(200)
		c.enroll(s[0], course).accepted()
		c.removeCourse(course)
		c.enroll(s[1], course).refused(404, "COURSE_NOT_FOUND")
		assert.Empty(c.t, c.search("pottery"))
		c.answer(c.as(s[1]).GetCourseWithResponse(c.t.Context(), course)).refused(404, "COURSE_NOT_FOUND")
		assert.False(c.t, c.getCourse(course).IsActive)
		c.awaitPlaces(s[0], places{course: "CONFIRMED"})

		c.patch(course, client.CoursePatch{IsActive: new(true)}).is(200)
		assert.Equal(c.t, []string{"ART"}, c.search("pottery"))
		c.enroll(s[1], course).accepted()
		c.awaitSeats(course, s...)
	},
}

func (c campus) findUsers(query string, withRemoved bool) (ids []string) {
	c.t.Helper()
	response, err := c.admin().ListUsersWithResponse(c.t.Context(), &client.ListUsersParams{Q: &query, IncludeRemoved: &withRemoved})
	c.answer(response, err).is(http.StatusOK)
	for _, user := range response.JSON200.Content {
		ids = append(ids, user.UserID)
	}
	return ids
}

var userCases = sharedCases{
	"users are found by id, name and email": func(c campus) {
		s := c.students(2)
		patch := client.UserPatch{Username: new("Zoë " + c.tag), Email: new("mail-" + c.tag + "@example.edu")}
		c.answer(c.admin().UpdateUserWithResponse(c.t.Context(), s[1], patch)).is(200)
		assert.Equal(c.t, s, c.findUsers(c.id(""), false))
		assert.Equal(c.t, s[1:], c.findUsers("ZOE "+c.tag, false))
		assert.Equal(c.t, s[1:], c.findUsers("mail-"+c.tag, false))
	},

	"a removed user is refused, loses their places, and keeps their history": func(c campus) {
		s := c.students(3)
		term := c.term("FALL", client.TermRules{DropDeadline: given(longAgo)})
		art, bio := c.course("ART", 1, inTerm(term, 3)), c.course("BIO", 1)
		c.fill(art, s[0], s[1])
		c.fill(bio, s[1], s[0], s[2])
		c.removeUser(s[0]).is(http.StatusNoContent)
		c.enroll(s[0], art).refused(401, "UNAUTHENTICATED")
		c.answer(c.as(s[0]).GetMeWithResponse(c.t.Context())).refused(401, "UNAUTHENTICATED")
		assert.Equal(c.t, s[1:], c.findUsers(c.id(""), false))
		assert.Equal(c.t, s, c.findUsers(c.id(""), true))

		c.awaitSeats(art, s[1])
		c.awaitWaitlist(bio, s[2])
		history, err := c.admin().ListEnrollmentsWithResponse(c.t.Context(), s[0], &client.ListEnrollmentsParams{History: new(true)})
		c.answer(history, err).is(200)
		require.Len(c.t, *history.JSON200, 2)

		c.answer(c.admin().UpdateUserWithResponse(c.t.Context(), s[0], client.UserPatch{IsActive: new(true)})).is(200)
		assert.Equal(c.t, places{art: "CANCELLED", bio: "CANCELLED"}, c.placesOf(s[0], true))
		c.removeUser(c.id("GHOST")).refused(404, "USER_NOT_FOUND")
	},
}
