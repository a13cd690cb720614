package activities_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/activities"
	"registrar/cmd/registrar/localstack"
	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/kafka"
	"registrar/internal/postgres"
	"registrar/internal/rules"
	"registrar/tests/teststore"
)

const timeout, tick = 20 * time.Second, 10 * time.Millisecond

// courses has one more than a change can move.
var courses = func() (ids []string) {
	for n := range enrollment.MaxMoves + 1 {
		ids = append(ids, fmt.Sprintf("C%02d", n))
	}
	return ids
}()

// cart is the courses of the largest change.
var cart = courses[:enrollment.MaxMoves]

var admin = enrollment.Actor{ID: "ADMIN", Role: enrollment.Admin, Name: "Admin"}

// campus is one worker on stores of its own, with the students S1 to S3 and one seat in each course.
// Nothing runs unless the test says so, which lets it choose the order.
type campus struct {
	activities.Stores
	activities.Worker
	t     *testing.T
	sql   *pgx.Conn
	redis *redis.Client
	lease admission.Lease
	epoch int64
}

func newCampus(t *testing.T) *campus {
	t.Helper()
	c, ctx := &campus{t: t}, t.Context()
	c.connect()
	require.NoError(t, c.Postgres.Migrate(ctx, admin.ID))
	require.NoError(t, c.Kafka.CreateTopics(ctx))
	c.exec("INSERT INTO users (user_id, username, email) SELECT 'S' || n, 'Student', n || '@example.edu' FROM generate_series(1, 3) n")
	c.exec("INSERT INTO courses (course_id, course_name, total_capacity) SELECT id, id, 1 FROM unnest($1::text[]) id", courses)

	admitter := admission.New(c.Ledger, c.Kafka, &c.lease)
	c.Worker = activities.NewWorker(c.Stores, &c.lease, admitter, "worker")
	var background sync.WaitGroup
	t.Cleanup(background.Wait)
	background.Go(func() { c.lease.Renew(ctx, c.Kafka) })
	background.Go(func() { admitter.Run(ctx) })
	c.rebuild()
	return c
}

func (c *campus) connect() {
	t := c.t
	t.Helper()
	postgresURL, redisURL := teststore.Postgres(t), teststore.Redis(t)
	broker, err := localstack.StartKafka(t.Context(), localstack.Options{Dir: t.TempDir()})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, broker.Close()) })
	c.Kafka, err = kafka.New(kafka.Config{Brokers: []string{broker.Addr()}})
	require.NoError(t, err)
	t.Cleanup(c.Kafka.Close)
	c.Postgres, err = postgres.New(postgresURL)
	require.NoError(t, err)
	t.Cleanup(c.Postgres.Close)
	c.Ledger, err = ledger.New(redisURL)
	require.NoError(t, err)
	t.Cleanup(c.Ledger.Disconnect)

	c.sql, err = pgx.Connect(t.Context(), postgresURL)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, c.sql.Close(context.Background())) })
	options, err := redis.ParseURL(redisURL)
	require.NoError(t, err)
	c.redis = redis.NewClient(options)
	t.Cleanup(func() { assert.NoError(t, c.redis.Close()) })
}

// await asks in the test's own goroutine, so that done may use require.
func (c *campus) await(what string, done func() bool) {
	c.t.Helper()
	for ticks, deadline := time.Tick(tick), time.Now().Add(timeout); !done(); <-ticks {
		require.True(c.t, time.Now().Before(deadline), "waiting for %s", what)
	}
}

func (c *campus) exec(sql string, args ...any) {
	c.t.Helper()
	_, err := c.sql.Exec(c.t.Context(), sql, args...)
	require.NoError(c.t, err)
}

func (c *campus) texts(sql string, args ...any) []string {
	c.t.Helper()
	rows, _ := c.sql.Query(c.t.Context(), sql, args...)
	texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(c.t, err)
	return texts
}

// reject has Postgres refuse the rows that meet a condition, in place of the last one.
func (c *campus) reject(condition string) {
	c.t.Helper()
	c.exec("ALTER TABLE enrollments DROP CONSTRAINT IF EXISTS rejected, ADD CONSTRAINT rejected CHECK (NOT (" + condition + ")) NOT VALID")
}

func adds(userID string, courseIDs ...string) ledger.Request {
	r := ledger.Request{UserID: userID, ActorID: userID, Access: access.Anyone, Cause: enrollment.ByStudent}
	for _, id := range courseIDs {
		r.Items = append(r.Items, rules.Item{CourseID: id})
	}
	return r
}

func drops(userID string, courseIDs ...string) ledger.Request {
	r := adds(userID, courseIDs...)
	for i := range r.Items {
		r.Items[i].Drop = true
	}
	return r
}

func joins(userID, courseID string) ledger.Request {
	r := adds(userID, courseID)
	r.Items[0].Waitlist = true
	return r
}

func keyed(r ledger.Request) ledger.Request {
	r.Key = "cart"
	return r
}

func (c *campus) decide(r ledger.Request) ledger.Decision {
	c.t.Helper()
	decisions, _, err := c.Ledger.Admit(c.t.Context(), c.epoch, []*ledger.Request{&r})
	require.NoError(c.t, err)
	return decisions[0]
}

// admit makes a change that is pending, and not in the log.
func (c *campus) admit(r ledger.Request) event.Record {
	c.t.Helper()
	decision := c.decide(r)
	require.NoError(c.t, decision.Err)
	return decision.Record
}

// commit takes a request all the way to Postgres, or to a dead letter.
func (c *campus) commit(r ledger.Request) event.Record {
	c.t.Helper()
	record := c.admit(r)
	c.persist(c.log(record))
	return record
}

func (c *campus) refusal(r ledger.Request) *enrollment.Refusal {
	c.t.Helper()
	var refusal *enrollment.Refusal
	require.ErrorAs(c.t, c.decide(r).Err, &refusal)
	return refusal
}

// stored lists the courses in which Postgres gives a student a status.
func (c *campus) stored(userID string, status enrollment.Status) []string {
	c.t.Helper()
	return c.texts("SELECT course_id FROM enrollments WHERE user_id = $1 AND status = $2 ORDER BY 1", userID, status)
}

// held lists a course once for each seat that the ledger counts in it.
func (c *campus) held() []string {
	c.t.Helper()
	counts, err := c.Ledger.Held(c.t.Context(), courses)
	require.NoError(c.t, err)
	var held []string
	for _, id := range courses {
		require.GreaterOrEqual(c.t, counts[id], 0, id)
		for range counts[id] {
			held = append(held, id)
		}
	}
	return held
}

func (c *campus) status() ledger.Status {
	c.t.Helper()
	status, err := c.Ledger.Status(c.t.Context())
	require.NoError(c.t, err)
	return status
}

func (c *campus) differences() []string {
	c.t.Helper()
	verdict, err := activities.Verify(c.t.Context(), c.Stores, time.Second)
	require.NoError(c.t, err)
	return verdict.Differences
}

func (c *campus) assertAtRest() {
	c.t.Helper()
	assert.Zero(c.t, c.status().Pending, "pending changes")
	assert.Empty(c.t, c.differences())
}
