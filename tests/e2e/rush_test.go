package e2e_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRush(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	second := c.through(noRateLimits...).url
	students := c.students(2000)
	either := func(c campus, i int) campus {
		if i%2 == 1 {
			c.url = second
		}
		return c
	}

	c.step("2,000 students race for 100 seats through two processes", func(c campus) {
		course := c.course("HOT", 100)
		got := c.atOnce(students, func(i int, student string) answer { return either(c, i).enroll(student, course) })
		require.Equal(c.t, map[string]int{acceptedCode: 100, "COURSE_FULL": 1900}, countsOf(got))
		c.awaitSeats(course, got[acceptedCode]...)
		assert.Zero(c.t, c.getCourse(course).AvailableSeats)
	})

	c.step("300 carts race for 240 seats", func(c campus) { testRushOfCarts(c, students[:300], either) })

	c.step("capacity edits never undercut a 202", func(c campus) {
		course := c.course("ELASTIC", 10)
		got := c.atOnce(students[:400], func(i int, student string) answer {
			if i%10 == 0 {
				return either(c, i/10).resize(course, int64(i*7%300))
			}
			return either(c, i).enroll(student, course)
		})
		assert.Subset(c.t, []string{"", "CAPACITY_BELOW_ENROLLED", acceptedCode, "COURSE_FULL"}, slices.Collect(maps.Keys(got)))
		c.awaitSeats(course, got[acceptedCode]...)

		// The ledger ended with the capacity that Postgres has.
		free := int(c.getCourse(course).AvailableSeats)
		rest := c.atOnce(students[400:400+free+5], func(i int, student string) answer { return either(c, i).enroll(student, course) })
		assert.Len(c.t, rest[acceptedCode], free)
		assert.Len(c.t, rest["COURSE_FULL"], 5)
	})

	c.step("reconciliation finds nothing to mend", func(c campus) {
		courses := make([]string, 6)
		for i := range courses {
			courses[i] = c.course(fmt.Sprint("BUSY", i), 4)
		}
		var stop atomic.Bool
		var changes atomic.Int64
		var group sync.WaitGroup
		defer group.Wait()
		defer stop.Store(true)
		for i, student := range students[:48] {
			group.Go(func() {
				for c, course := either(c, i), courses[i%len(courses)]; !stop.Load(); changes.Add(2) {
					assert.Equal(c.t, acceptedCode, c.enrollOrWait(student, course).Code)
					assert.Equal(c.t, acceptedCode, c.drop(student, course).Code)
					time.Sleep(50 * time.Millisecond) // Temporal runs on the same cores.
				}
			})
		}
		for runs := 0; runs < 3 || changes.Load() < 1000; runs++ {
			passes := c.reconcile()
			require.Empty(c.t, slices.Concat(passes.Sweep.Findings, passes.Catalog.Findings, passes.Seats.Findings))
			assert.Greater(c.t, passes.Catalog.Checked, 2000)
			assert.GreaterOrEqual(c.t, passes.Seats.Checked, 100)
		}
	})

	c.verify()
	assert.EqualValues(t, 1, c.epochInPostgres(), "no rebuild but the first")
	assert.Zero(t, c.system().DeadLetters)

	c.step("a checkout takes one token, and a check none", testTokenOfACheckout)
	c.step("rate limits", func(c campus) { testRateLimits(c, students) })
}

// testRateLimits leaves the enrolling bucket as it comes, and slows the other until it does not refill.
func testRateLimits(c campus, students []string) {
	course := c.course("CALM", 10)
	hasty, calm, reader := students[1000], students[1001], students[1002]
	c = c.through("REGISTRAR_OTHER_RATE=0.01", "REGISTRAR_OTHER_BURST=3")

	began, let := time.Now(), 0
	got := map[string][]string{}
	for len(got["RATE_LIMITED"]) == 0 {
		require.Less(c.t, let, 300, "never limited")
		got = c.atOnce(slices.Repeat([]string{hasty}, 30), func(i int, student string) answer {
			if i%2 == 0 {
				return c.drop(student, course)
			}
			return c.enroll(student, c.id("GHOST"))
		})
		let += 30 - len(got["RATE_LIMITED"])
	}
	assert.GreaterOrEqual(c.t, let, 10, "the burst")
	assert.LessOrEqual(c.t, float64(let), 10+5*time.Since(began).Seconds(), "the burst, and what came back meanwhile")
	c.enroll(calm, course).accepted()

	for key := 0; ; key++ {
		enroll := func() answer {
			return c.raw(hasty, http.MethodPost, "/enrollments", `{"courseId":"`+course+`"}`, "Idempotency-Key", fmt.Sprint(key))
		}
		c.atOnce(slices.Repeat([]string{hasty}, 12), func(_ int, student string) answer { return c.enroll(student, c.id("GHOST")) })
		a := enroll()
		if a.status != http.StatusTooManyRequests && key < 20 {
			continue
		}
		a.refused(429, "RATE_LIMITED", "Too many requests")
		assert.Equal(c.t, "1", a.header.Get("Retry-After"))
		awaitValue(c, true, func() bool {
			a = enroll()
			return a.status != http.StatusTooManyRequests
		})
		assert.Contains(c.t, []string{acceptedCode, "ALREADY_ENROLLED"}, a.decision().Code, "a 429 does not use up its key")
		break
	}

	for _, user := range []string{reader, ""} {
		for range 3 {
			c.raw(user, http.MethodGet, "/courses", "").is(200)
		}
		limited := c.raw(user, http.MethodGet, "/courses", "").refused(429, "RATE_LIMITED")
		assert.Equal(c.t, fmt.Sprint(*limited.RetryAfter), limited.header.Get("Retry-After"))
		assert.InDelta(c.t, 50, *limited.RetryAfter, 50)
	}
	c.raw(c.id("MADE-UP"), http.MethodGet, "/courses", "").refused(429, "RATE_LIMITED")
	c.enroll(reader, course).accepted()
}
