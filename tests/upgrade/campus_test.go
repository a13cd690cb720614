package upgrade_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/tests/stack"
)

const (
	admin    = "ADMIN-001"
	apiRoles = "gateway,enrollment,course"
)

// noRateLimits let a test poll.
var noRateLimits = []string{
	"REGISTRAR_ENROLL_RATE=100000", "REGISTRAR_ENROLL_BURST=100000", "REGISTRAR_OTHER_RATE=100000", "REGISTRAR_OTHER_BURST=100000",
}

// campus is a system that outlasts its processes.
type campus struct {
	t     *testing.T
	stack *stack.Stack
	api   *stack.Process
	// accepted has every request that got a 202.
	accepted []request
}

func newCampus(t *testing.T, binary string) *campus {
	t.Helper()
	return &campus{t: t, stack: stack.New(t, stack.Options{Binary: binary, Env: noRateLimits})}
}

// migrate runs today's migrations. Every later process is today's too.
func (c *campus) migrate() {
	c.t.Helper()
	c.stack.Binary = stack.Binary(c.t)
	c.stack.Run("migrate").Want(0)
}

// step names a stage in the output. A failure ends the test, since each step builds on the last.
func (c *campus) step(name string, test func(*campus)) {
	c.t.Helper()
	c.t.Log(name)
	test(c)
	if c.t.Failed() {
		c.t.FailNow()
	}
}

// await waits until read returns want. Unlike stack.Eventually, it lets read fail the test.
func await[T any](c *campus, want T, read func() T) {
	c.t.Helper()
	ticks, deadline := time.Tick(100*time.Millisecond), time.Now().Add(stack.Timeout)
	got := read()
	for ; !assert.ObjectsAreEqual(want, got) && time.Now().Before(deadline); got = read() {
		<-ticks
	}
	require.Equal(c.t, want, got)
}

// call sends a request, and again after each 503, as the API asks of its clients.
func (c *campus) call(caller stack.Client, method, path string, body any) (response stack.Response) {
	c.t.Helper()
	await(c, true, func() bool {
		response = caller.Do(method, "/api/v1"+path, body)
		return response.Status != http.StatusServiceUnavailable
	})
	return response
}

func (c *campus) admin(method, path string, body any) stack.Response {
	c.t.Helper()
	return c.call(c.api.As(admin), method, path, body)
}

func (c *campus) addStudents(ids ...string) {
	c.t.Helper()
	for _, id := range ids {
		user := map[string]string{"userId": id, "username": "Student " + id, "email": id + "@example.edu"}
		c.admin(http.MethodPost, "/admin/users", user).Want(http.StatusCreated)
	}
}

func (c *campus) addCourses(seats int64, ids ...string) {
	c.t.Helper()
	for _, id := range ids {
		course := map[string]any{"courseId": id, "courseName": "Course " + id, "totalCapacity": seats}
		c.admin(http.MethodPost, "/courses", course).Want(http.StatusCreated)
	}
}

// places is a student's own list: each course's status, and the position on its waitlist.
type places map[string]string

func (c *campus) awaitPlaces(student string, want places) {
	c.t.Helper()
	await(c, map[string]places{student: want}, func() map[string]places {
		var list []client.StudentEnrollment
		c.admin(http.MethodGet, "/users/"+student+"/enrollments?history=true", nil).Want(http.StatusOK).Into(&list)
		found := places{}
		for _, e := range list {
			found[e.CourseID] = string(e.Status)
			if e.Position != nil {
				found[e.CourseID] += fmt.Sprint(" ", *e.Position)
			}
		}
		return map[string]places{student: found}
	})
}

func (c *campus) exec(sql string) {
	c.t.Helper()
	_, err := c.stack.DB.Exec(c.t.Context(), sql)
	require.NoError(c.t, err)
}

// column returns the one column of a query, as text.
func (c *campus) column(sql string, args ...any) []string {
	c.t.Helper()
	rows, _ := c.stack.DB.Query(c.t.Context(), sql, args...)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(c.t, err)
	return values
}

func (c *campus) number(sql string, args ...any) (n int) {
	c.t.Helper()
	require.NoError(c.t, c.stack.DB.QueryRow(c.t.Context(), sql, args...).Scan(&n))
	return n
}

func (c *campus) system() (system client.SystemState) {
	c.t.Helper()
	c.admin(http.MethodGet, "/admin/system", nil).Want(http.StatusOK).Into(&system)
	return system
}

// awaitLog waits until Postgres has the whole log.
func (c *campus) awaitLog() {
	c.t.Helper()
	await(c, true, func() bool {
		lag := c.system().Lag
		return lag != nil && lag.Total == 0
	})
}

// awaitIdle waits until nothing is pending, which a dead letter is until it is closed.
func (c *campus) awaitIdle() {
	c.t.Helper()
	await(c, true, func() bool {
		ledger := c.system().Ledger
		return ledger.Open && ledger.Pending == 0
	})
}

func (c *campus) verify() {
	c.t.Helper()
	assert.Contains(c.t, c.stack.Run("verify", "--wait", "60s").Want(0).Output, "agree")
}
