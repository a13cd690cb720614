package e2e_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/oapi-codegen/nullable"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

// students adds n students, whose ids sort in the order given.
func (c campus) students(n int) []string {
	c.t.Helper()
	batch, ids := campusSerial.Add(1), make([]string, n)
	var file strings.Builder
	file.WriteString("userId,username,email\n")
	for i := range ids {
		ids[i] = c.id(fmt.Sprintf("S%d-%04d", batch, i))
		fmt.Fprintf(&file, "%[1]s,Student %[1]s,%[1]s@example.edu\n", ids[i])
	}
	require.EqualValues(c.t, n, c.imported("users", "", file.String()).Created)
	return ids
}

func (c campus) student() string {
	c.t.Helper()
	return c.students(1)[0]
}

// given is the value of a field that could also be null.
func given[T any](value T) nullable.Nullable[T] { return nullable.NewNullableWithValue(value) }

type courseOption func(*client.NewCourse)

func inTerm(term string, credits float64, meetings ...client.Meeting) courseOption {
	return func(course *client.NewCourse) {
		course.TermID, course.Credits = given(term), given(credits)
		if len(meetings) > 0 {
			course.Meetings = &meetings
		}
	}
}

func meets(day client.MeetingDays, start, end string) client.Meeting {
	return client.Meeting{Days: []client.MeetingDays{day}, Start: start, End: end}
}

func (c campus) course(name string, capacity int64, options ...courseOption) string {
	c.t.Helper()
	course := client.NewCourse{CourseID: c.id(name), CourseName: "Course " + name, TotalCapacity: capacity}
	for _, option := range options {
		option(&course)
	}
	c.answer(c.admin().CreateCourseWithResponse(c.t.Context(), course)).is(http.StatusCreated)
	return course.CourseID
}

func (c campus) getCourse(id string) client.Course {
	c.t.Helper()
	response, err := c.admin().GetCourseWithResponse(c.t.Context(), id)
	c.answer(response, err).is(http.StatusOK)
	return *response.JSON200
}

func (c campus) patch(course string, patch client.CoursePatch) answer {
	return c.answer(c.admin().UpdateCourseWithResponse(c.t.Context(), course, patch))
}

func (c campus) resize(course string, capacity int64) answer {
	return c.patch(course, client.CoursePatch{TotalCapacity: &capacity})
}

func (c campus) removeCourse(course string) {
	c.t.Helper()
	c.answer(c.admin().RemoveCourseWithResponse(c.t.Context(), course)).is(http.StatusNoContent)
}

func (c campus) removeUser(user string) answer {
	return c.answer(c.admin().RemoveUserWithResponse(c.t.Context(), user))
}

// term adds a term, or replaces its rules.
func (c campus) term(name string, rules client.TermRules) string {
	c.t.Helper()
	c.answer(c.admin().PutTermWithResponse(c.t.Context(), c.id(name), rules)).is(http.StatusOK)
	return c.id(name)
}

func (c campus) standing(term, student string, rules client.StandingRules) {
	c.t.Helper()
	c.answer(c.admin().PutStandingWithResponse(c.t.Context(), term, student, rules)).is(http.StatusOK)
}

// upload sends a file of courses or users.
func (c campus) upload(kind, query, file string) answer {
	c.t.Helper()
	return c.raw(firstAdmin, http.MethodPost, "/admin/import/"+kind+"?"+query, file, "Content-Type", "text/csv")
}

func (c campus) imported(kind, query, file string) (result client.ImportResult) {
	c.t.Helper()
	require.NoError(c.t, json.Unmarshal([]byte(c.upload(kind, query, file).is(http.StatusOK).body), &result))
	return result
}

func (c campus) system() client.SystemState {
	c.t.Helper()
	response, err := c.admin().GetSystemWithResponse(c.t.Context())
	c.answer(response, err).is(http.StatusOK)
	return *response.JSON200
}

// finish waits for the workflow that a call started, decodes its result, and returns its id.
func (c campus) finish(call answer, result any) string {
	c.t.Helper()
	var started client.StartedWorkflow
	require.NoError(c.t, json.Unmarshal([]byte(call.accepted().body), &started))
	var state *client.WorkflowState
	awaitValue(c, true, func() bool {
		response, err := c.admin().GetWorkflowWithResponse(c.t.Context(), started.WorkflowID, nil)
		c.answer(response, err).is(http.StatusOK)
		state = response.JSON200
		return state.Status != client.WorkflowStateStatusRUNNING
	})
	require.Equal(c.t, client.WorkflowStateStatusCOMPLETED, state.Status, state.Error)
	require.Equal(c.t, started.UIURL, state.UIURL)
	encoded, err := json.Marshal(state.Result)
	require.NoError(c.t, err)
	require.NoError(c.t, json.Unmarshal(encoded, result))
	return started.WorkflowID
}

type passResult struct {
	Checked, Mended int
	Findings        []string
	Skipped         string
}

func (c campus) reconcile() (passes struct{ Sweep, Catalog, Seats passResult }) {
	c.t.Helper()
	c.finish(c.answer(c.admin().ReconcileWithResponse(c.t.Context())), &passes)
	return passes
}
