// Package e2e_test drives the real binary over HTTP, on real stores.
package e2e_test

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/stack"
)

// startAPI is the one place that decides which processes stand behind the API. With SEPARATE_SERVICES set,
// each role has its own.
func startAPI(s *stack.Stack, env ...string) *stack.Process {
	if os.Getenv("SEPARATE_SERVICES") == "" {
		return s.Serve("gateway,enrollment,course", env...)
	}
	return s.Serve("gateway", slices.Concat(env, []string{
		"REGISTRAR_ENROLLMENT_URLS=" + s.Launch("enrollment", env...).URL + "," + s.Launch("enrollment", env...).URL,
		"REGISTRAR_COURSE_URLS=" + s.Launch("course", env...).URL,
	})...)
}

// noRateLimits are the settings of an API that a test may poll and rush.
var noRateLimits = []string{
	"REGISTRAR_ENROLL_RATE=100000", "REGISTRAR_ENROLL_BURST=100000", "REGISTRAR_OTHER_RATE=100000", "REGISTRAR_OTHER_BURST=100000",
}

// campus is one test's view of a running system. The ids that it makes are the test's own.
type campus struct {
	t      *testing.T
	stack  *stack.Stack
	worker *stack.Process
	url    string
	http   *http.Client
	tag    string
}

var campusSerial atomic.Int64

// newCampus starts a system of the test's own.
func newCampus(t *testing.T, env ...string) campus {
	t.Helper()
	return campusOn(t, stack.New(t, stack.Options{}), env...)
}

func campusOn(t *testing.T, s *stack.Stack, env ...string) campus {
	t.Helper()
	worker := s.Launch("worker")
	c := campusAt(t, startAPI(s, slices.Concat(noRateLimits, env)...).URL)
	c.stack, c.worker = s, worker
	return c
}

func campusAt(t *testing.T, url string) campus {
	t.Helper()
	transport := &http.Transport{MaxConnsPerHost: 128, MaxIdleConnsPerHost: 128}
	t.Cleanup(transport.CloseIdleConnections)
	return campus{url: url, http: &http.Client{Transport: transport, Timeout: stack.Timeout}}.in(t)
}

func (c campus) in(t *testing.T) campus {
	t.Helper()
	c.t, c.tag = t, fmt.Sprintf("T%03d", campusSerial.Add(1))
	return c
}

// through returns the same campus, called through one more API process.
func (c campus) through(env ...string) campus {
	c.url = startAPI(c.stack, env...).URL
	return c
}

// step runs a subtest to its end.
func (c campus) step(name string, test func(campus)) {
	c.t.Run(name, func(t *testing.T) { test(c.in(t)) })
}

// sharedCases can run side by side on one system: they break nothing, and count only what is theirs.
type sharedCases map[string]func(campus)

func TestOnOneSystem(t *testing.T) {
	t.Parallel()
	c := newCampus(t, "REGISTRAR_CORS_ORIGINS="+allowedOrigin)
	groups := map[string]sharedCases{
		"calendars": calendarCases, "learning systems": lmsCases,
		"moving in": moveInCases,
		"enrolling": enrollingCases, "keys": keyCases, "input": inputCases, "access": accessCases, "courses": courseCases,
		"users": userCases, "importing": importCases, "waitlists": waitlistCases, "swaps": swapCases, "rules": ruleCases,
		"section files": sectionFileCases, "record files": recordFileCases,
		"office": officeCases, "finding": findingCases, "warnings": warningCases, "conditional": conditionalCases, "sections": sectionCases,
		"rights": rightsCases, "eligibility": eligibilityCases, "reserves": reserveCases, "permits": permitCases, "holds": holdCases,
		"carts": cartCases, "checkouts": checkoutCases, "prospects": prospectCases,
	}
	t.Cleanup(func() { assert.EqualValues(t, 1, c.epochInPostgres(), "nothing here calls for a second rebuild") })
	for group, cases := range groups {
		for _, name := range slices.Sorted(maps.Keys(cases)) {
			t.Run(group+"/"+name, func(t *testing.T) {
				t.Parallel()
				cases[name](c.in(t))
			})
		}
	}
}

func (c campus) id(name string) string { return c.tag + "-" + name }

// awaitValue waits until read returns want. Unlike stack.Eventually, it lets read fail the test.
func awaitValue[T any](c campus, want T, read func() T) {
	c.t.Helper()
	got := read()
	for began := time.Now(); !assert.ObjectsAreEqual(want, got) && time.Since(began) < stack.Timeout; got = read() {
		// Ever less often, since polling takes from a slow machine what it needs to finish.
		time.Sleep(min(25*time.Millisecond+time.Since(began)/5, time.Second))
	}
	require.Equal(c.t, want, got)
}

func (c campus) exec(sql string, args ...any) {
	c.t.Helper()
	_, err := c.stack.DB.Exec(c.t.Context(), sql, args...)
	require.NoError(c.t, err)
}

// column returns the one column of a query, as text.
func (c campus) column(sql string, args ...any) []string {
	c.t.Helper()
	rows, _ := c.stack.DB.Query(c.t.Context(), sql, args...)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(c.t, err)
	return values
}

func (c campus) epochInPostgres() (epoch int64) {
	c.t.Helper()
	// It is also read in a cleanup, when the test's own context has ended.
	require.NoError(c.t, c.stack.DB.QueryRow(context.WithoutCancel(c.t.Context()), "SELECT newest FROM epochs").Scan(&epoch))
	return epoch
}

// awaitSeats waits until exactly these students have a course's seats, in Postgres and in the ledger.
func (c campus) awaitSeats(course string, students ...string) {
	c.t.Helper()
	list := func(ids []string) string { return strings.Join(slices.Sorted(slices.Values(ids)), " ") }
	awaitValue(c, map[string]string{"postgres": list(students), "ledger": list(students)}, func() map[string]string {
		return map[string]string{"postgres": list(c.confirmed(course)), "ledger": list(c.holders(course))}
	})
}

func (c campus) confirmed(course string) []string {
	c.t.Helper()
	return c.column("SELECT user_id FROM enrollments WHERE course_id = $1 AND status = 'CONFIRMED'", course)
}

// holders lists who holds a seat in the ledger's schedules, and then a mark if its counter says otherwise.
func (c campus) holders(course string) (holders []string) {
	c.t.Helper()
	pipe := c.stack.Redis.TxPipeline()
	schedules, counter := pipe.HGetAll(c.t.Context(), "registrar:schedules"), pipe.HMGet(c.t.Context(), "registrar:counters", "seats:"+course)
	_, err := pipe.Exec(c.t.Context())
	require.NoError(c.t, err)
	for field, schedule := range schedules.Val() {
		if _, student, _ := strings.Cut(field, "\x1f"); strings.Contains(strings.ReplaceAll(schedule, "\x1e", "\x1f")+"\x1f", "\x1fseats:"+course+"\x1f") {
			holders = append(holders, student)
		}
	}
	if counted, _ := counter.Val()[0].(string); cmp.Or(counted, "0") != strconv.Itoa(len(holders)) {
		holders = append(holders, "but the counter is "+counted)
	}
	return holders
}

// loseRedis empties Redis, and waits until the ledger is open in a newer epoch.
func (c campus) loseRedis() {
	c.t.Helper()
	before := c.epochInPostgres()
	require.NoError(c.t, c.stack.Redis.FlushAll(c.t.Context()).Err())
	c.awaitRebuild(before)
}

func (c campus) awaitRebuild(oldEpoch int64) {
	c.t.Helper()
	awaitValue(c, true, func() bool {
		ledger := c.system().Ledger
		return ledger.Open && ledger.Epoch > oldEpoch
	})
}

// verify runs `registrar verify`, which must find that the stores agree.
func (c campus) verify() {
	c.t.Helper()
	result := stack.Run(c.t, c.stack.Env(), "verify", "--wait", "60s").Want(0)
	assert.Contains(c.t, result.Output, "agree")
}
