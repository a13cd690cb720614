package campus_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/stack"
)

// campus is a gateway before two instances of each service.
type campus struct {
	*stack.Stack
	gateway     *stack.Process
	enrollments []*stack.Process
	courses     []*stack.Process
}

const (
	noPostgres = "REGISTRAR_POSTGRES_URL="
	noRedis    = "REGISTRAR_REDIS_URL="
	noKafka    = "REGISTRAR_KAFKA_BROKERS="
	noTemporal = "REGISTRAR_TEMPORAL_ADDRESS="

	students = 4000
	// oddID would not pass through a header as it is.
	oddID = "Zoë +50%/a"
)

func (c *campus) launchGateway(env ...string) *stack.Process {
	return c.Launch("gateway", slices.Concat([]string{
		noKafka, noTemporal,
		"REGISTRAR_ENROLLMENT_URLS=" + c.enrollments[0].URL + "," + c.enrollments[1].URL,
		"REGISTRAR_COURSE_URLS=" + c.courses[0].URL + "," + c.courses[1].URL,
	}, env)...)
}

func TestSeparateServices(t *testing.T) {
	t.Parallel()
	c := &campus{Stack: stack.New(t, stack.Options{})}
	c.Launch("worker")
	c.Launch("audit,notifications", noRedis)
	for range 2 {
		c.enrollments = append(c.enrollments, c.Launch("enrollment", noPostgres, noTemporal))
		c.courses = append(c.courses, c.Launch("course"))
	}
	c.gateway = c.launchGateway(unlimited...)
	c.gateway.AwaitReady()
	addStudents(t, c.gateway.As(admin), students)

	// The processes report to the whole test, so these are steps and not subtests.
	c.checkServiceKey(t)
	c.checkIdentity(t)
	c.checkLimits(t)
	c.checkFiles(t)
	checkCalendar(t, c.gateway, c.gateway.As(student(0)))
	c.checkRollingRestart(t)
	c.checkStreamAndStop(t)
}

func (c *campus) checkServiceKey(t *testing.T) {
	t.Helper()
	claim := func(p *stack.Process) stack.Client {
		return p.As(admin).With("X-Registrar-User", admin).With("X-Registrar-Role", "ADMIN")
	}
	for _, key := range []string{"", "wrong", stack.ServiceKey + "x"} {
		claim(c.courses[0]).With("X-Registrar-Service-Key", key).Get("/api/v1/courses").Want(http.StatusUnauthorized)
		claim(c.enrollments[0]).With("X-Registrar-Service-Key", key).Key("k").Post(enrollments, course("ANY")).Want(http.StatusUnauthorized)
		claim(c.enrollments[0]).With("X-Registrar-Service-Key", key).Post("/gateway/admit", "[]").Want(http.StatusUnauthorized)
	}
	claim(c.courses[0]).With("X-Registrar-Service-Key", stack.ServiceKey).Get("/api/v1/admin/users").Want(http.StatusOK)

	const otherKey = "another-service-key"
	stranger := c.launchGateway("REGISTRAR_SERVICE_KEY=" + otherKey)
	stranger.As(admin).Get("/api/v1/me").Want(http.StatusServiceUnavailable)
	stranger.Get("/readyz").Want(http.StatusServiceUnavailable)
	stack.Eventually(t, func(ct *assert.CollectT) { assert.Contains(ct, stranger.Log(), "REGISTRAR_SERVICE_KEY differs") })
	stranger.Kill()
	assert.NotContains(t, stranger.Log()+c.courses[0].Log(), otherKey)
}

func (c *campus) checkIdentity(t *testing.T) {
	t.Helper()
	forger := c.gateway.With("X-Registrar-User", admin).With("X-Registrar-Role", "ADMIN").With("X-Registrar-Service-Key", stack.ServiceKey)
	forger.Get("/api/v1/admin/users").Want(http.StatusUnauthorized)
	forger.As(student(0)).Get("/api/v1/admin/users").Want(http.StatusForbidden)

	c.gateway.As(admin).Post("/api/v1/admin/users", map[string]string{"userId": oddID, "username": oddID, "email": "z@example.edu"}).Want(http.StatusCreated)
	assert.Equal(t, oddID, c.gateway.As(oddID).Get("/api/v1/me").Want(http.StatusOK).JSON()["userId"])
	addCourse(t, c.gateway.As(admin), "A/B 1", 5)
	accepted := c.gateway.As(oddID).Key("k").Post(enrollments, course("A/B 1")).Want(http.StatusAccepted)
	c.gateway.As(oddID).Get(accepted.Header.Get("Location")).Want(http.StatusOK)
	c.gateway.As(admin).Post("/api/v1/admin/enrollments", map[string]string{"userId": student(0), "courseId": "A/B 1", "reason": "Needed"}).Want(http.StatusAccepted)
	c.gateway.As(student(0)).Delete(enrollments + "/A%2FB%201").Want(http.StatusAccepted)
	c.gateway.As("NOBODY").Key("k").Post(enrollments, course("A/B 1")).Want(http.StatusUnauthorized)
	stack.Eventually(t, func(ct *assert.CollectT) {
		assert.Contains(ct, string(c.gateway.As(admin).Get("/api/v1/admin/audit").Body), `"actorName":"`+oddID+`"`)
	})
}

// checkLimits puts a gateway behind a trusted proxy, which is this test, with buckets that don't refill in its time.
func (c *campus) checkLimits(t *testing.T) {
	t.Helper()
	strict := c.launchGateway("REGISTRAR_TRUSTED_PROXIES=127.0.0.1",
		"REGISTRAR_ENROLL_RATE=0.001", "REGISTRAR_ENROLL_BURST=2", "REGISTRAR_OTHER_RATE=0.001", "REGISTRAR_OTHER_BURST=1")
	defer strict.Kill()
	strict.AwaitReady()
	for i, status := range []int{http.StatusNotFound, http.StatusNotFound, http.StatusTooManyRequests} {
		strict.As(oddID).Key(fmt.Sprint(i)).Post(enrollments, course("NONE")).Want(status)
	}
	strict.With("X-Forwarded-For", "192.0.2.1").Get("/api/v1/courses").Want(http.StatusOK)
	strict.With("X-Forwarded-For", "192.0.2.9, 192.0.2.1").Get("/api/v1/courses").Want(http.StatusTooManyRequests)
	strict.With("X-Forwarded-For", "192.0.2.2").Get("/api/v1/courses").Want(http.StatusOK)
}

func (c *campus) checkFiles(t *testing.T) {
	t.Helper()
	asAdmin := c.gateway.As(admin)
	export := asAdmin.Get("/api/v1/admin/export/users").Want(http.StatusOK)
	assert.Greater(t, strings.Count(string(export.Body), "\n"), students)
	again := asAdmin.Post("/api/v1/admin/import/users?dryRun=true", export.Body).Want(http.StatusOK).JSON()
	assert.EqualValues(t, students+2, again["unchanged"])
	asAdmin.Key("k").Post(enrollments, course("ANY")).Want(http.StatusForbidden)
	c.gateway.As(student(2)).Key("k").Post(enrollments, strings.Repeat(" ", 65<<10)).Want(http.StatusRequestEntityTooLarge)
}

// checkRollingRestart stops each instance in turn, and kills one, while students enroll and read.
func (c *campus) checkRollingRestart(t *testing.T) {
	t.Helper()
	const perStudent = 5
	for n := range perStudent {
		addCourse(t, c.gateway.As(admin), fmt.Sprint("ROLL-", n), students)
	}
	var sent atomic.Int64
	var crashing atomic.Bool
	var group sync.WaitGroup
	loading, stop := context.WithCancel(t.Context())
	defer group.Wait()
	defer stop()
	for range 4 {
		group.Go(func() {
			for loading.Err() == nil {
				n := int(sent.Add(1) - 1)
				c.enrollOnce(t, student(n%students), fmt.Sprint("ROLL-", n/students), &crashing)
				if n >= perStudent*students-10 {
					return
				}
			}
		})
	}
	for _, p := range slices.Concat(c.enrollments, c.courses) {
		p.Term()
		p.Restart()
		p.AwaitReady()
		c.awaitGatewaySees(t, p)
	}
	crashing.Store(true)
	c.enrollments[0].Kill()
	c.courses[0].Kill()
	after := min(sent.Load()+50, perStudent*students-10)
	stack.Eventually(t, func(ct *assert.CollectT) { assert.GreaterOrEqual(ct, sent.Load(), after) })
	stop()
	group.Wait()

	stack.Eventually(t, func(ct *assert.CollectT) {
		var confirmed int64
		assert.NoError(ct, c.DB.QueryRow(t.Context(), "SELECT count(*) FROM enrollments WHERE course_id LIKE 'ROLL-%' AND status = 'CONFIRMED'").Scan(&confirmed))
		assert.Equal(ct, sent.Load(), confirmed)
	})
	c.Run("verify").Want(0)
	t.Logf("%d enrollments during the restarts", sent.Load())
}

// awaitGatewaySees waits until the last that the gateway said of an instance is that it is ready.
func (c *campus) awaitGatewaySees(t *testing.T, p *stack.Process) {
	t.Helper()
	stack.Eventually(t, func(ct *assert.CollectT) {
		var last string
		for line := range strings.Lines(c.gateway.Log()) {
			if strings.Contains(line, "url="+p.URL) {
				last = line
			}
		}
		assert.Contains(ct, last, "an instance is ready")
	})
}

// enrollOnce never retries, so the gateway must hide each restart. After a crash, it may have had to ask twice.
func (c *campus) enrollOnce(t *testing.T, userID, courseID string, crashing *atomic.Bool) {
	t.Helper()
	as := c.gateway.As(userID)
	answer, err := as.Key(courseID).Try(t.Context(), http.MethodPost, enrollments, course(courseID))
	assert.NoError(t, err)
	if answer.Status == http.StatusConflict && crashing.Load() {
		assert.Contains(t, string(answer.Body), `"code":"ACCEPTED"`)
	} else {
		assert.Equal(t, http.StatusAccepted, answer.Status, "%s", answer.Body)
	}
	answer, err = as.Try(t.Context(), http.MethodGet, "/api/v1/users/"+userID+"/enrollments/"+courseID, nil)
	assert.NoError(t, err)
	assert.Equal(t, http.StatusOK, answer.Status, "%s", answer.Body)
}

func (c *campus) checkStreamAndStop(t *testing.T) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, c.gateway.URL+"/api/v1/users/"+student(3)+"/notifications/stream", nil)
	require.NoError(t, err)
	request.Header.Set("X-User-Id", student(3))
	stream, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer stream.Body.Close()
	require.Equal(t, http.StatusOK, stream.StatusCode)

	c.enrollments[1].Kill()
	refused := c.gateway.As(student(3)).Key("last").Post(enrollments, course("A/B 1")).Want(http.StatusServiceUnavailable)
	assert.NotEmpty(t, refused.Header.Get("Retry-After"))
	c.gateway.Get("/readyz").Want(http.StatusServiceUnavailable)
	c.gateway.Get("/api/v1/courses").Want(http.StatusOK)

	// A stream that held the gateway up would be cut off in the end, and that reads as an error.
	c.gateway.Term()
	_, err = io.Copy(io.Discard, stream.Body)
	assert.NoError(t, err)
}
