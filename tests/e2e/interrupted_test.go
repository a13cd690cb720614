package e2e_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/activity"
	temporal "go.temporal.io/sdk/client"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/worker"

	"registrar/activities"
	"registrar/api/client"
	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/kafka"
	"registrar/internal/postgres"
	"registrar/tests/stack"
	"registrar/workflows"
)

// gate holds up some writes inside Postgres.
type gate struct {
	c      campus
	number int64
	holder *pgx.Conn
}

func (c campus) gate(write, table, condition string) gate {
	c.t.Helper()
	holder, err := pgx.Connect(c.t.Context(), c.stack.Stores.PostgresURL)
	require.NoError(c.t, err)
	c.t.Cleanup(func() { _ = holder.Close(context.Background()) })
	g := gate{c, campusSerial.Add(1), holder}
	_, err = holder.Exec(c.t.Context(), fmt.Sprintf(`SELECT pg_advisory_lock(%[1]d);
		CREATE FUNCTION gate%[1]d() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_advisory_xact_lock_shared(%[1]d); RETURN NEW; END $$;
		CREATE TRIGGER gate%[1]d BEFORE %s ON %s FOR EACH ROW WHEN (%s) EXECUTE FUNCTION gate%[1]d()`, g.number, write, table, condition))
	require.NoError(c.t, err)
	return g
}

const atGate = ` FROM pg_locks WHERE locktype = 'advisory' AND classid = 0 AND objid = $1::bigint::oid AND NOT granted
	AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`

func (g gate) awaitCaller() {
	g.c.t.Helper()
	awaitValue(g.c, true, func() bool { return len(g.c.column("SELECT pid::text"+atGate, g.number)) > 0 })
}

// turnAway fails the writes that wait, and lets later ones through.
func (g gate) turnAway() {
	g.c.t.Helper()
	g.c.exec("SELECT pg_terminate_backend(pid, 60000)"+atGate, g.number)
	g.open()
}

func (g gate) open() {
	g.c.t.Helper()
	require.NoError(g.c.t, g.holder.Close(g.c.t.Context()))
}

// jobs is work for each workflow, in terms of its own.
type jobs struct {
	campus
	old, next, waitedFor string
	cancelled, target    string
	s                    []string
}

func (c campus) prepareJobs() jobs {
	j := jobs{campus: c, old: c.term("TERM", client.TermRules{}), next: c.term("NEXT", client.TermRules{}), s: c.students(6)}
	_, j.waitedFor, _ = c.crossListed(1)
	c.fill(j.waitedFor, j.s[:3]...)
	live := c.term("LIVE", client.TermRules{})
	j.cancelled, j.target = c.course("CANCELLED", 5, inTerm(live, 3)), c.course("TARGET", 3, inTerm(live, 3))
	c.fill(j.cancelled, j.s...)
	awaitValue(c, int64(0), func() int64 { return c.system().Ledger.Pending })
	return j
}

// check wants the results and events of a run that nothing disturbed.
func (j jobs) check(archived workflows.Archival, rolled activities.RolledOver, cancelled activities.Cancelled) {
	j.t.Helper()
	assert.Equal(j.t, workflows.Archival{TermID: j.old, Archived: true, Courses: 2, Enrollments: 1, WaitsEnded: 2}, archived)
	assert.Equal(j.t, [3]int{2, 1, 0}, [3]int{rolled.Created, rolled.Pools, rolled.Existing})
	assert.Equal(j.t, postgres.CancelledPlaces{Enrolled: 5, Waitlisted: 1, Moved: 3, Dropped: 2, Refusals: map[enrollment.Code]int{"COURSE_FULL": 2}}, cancelled.CancelledPlaces)
	j.awaitSeats(j.target, j.s[:3]...)
	j.awaitSeats(j.cancelled)
	j.awaitSeats(j.waitedFor, j.s[0])
	j.enroll(j.s[0], j.next+":"+j.waitedFor).accepted()
	j.enroll(j.s[1], j.next+":"+j.waitedFor).refused(400, "COURSE_FULL")
	j.awaitAudited(j.old, map[string]int{"SET_TERM": 1, "BEGIN_ARCHIVE_TERM": 1, "ARCHIVE_TERM": 1, "BEGIN_UNARCHIVE_TERM": 1, "UNARCHIVE_TERM": 1})
	j.awaitAudited(j.next, map[string]int{"SET_TERM": 1, "ROLL_OVER_TERM": 1})
	j.awaitAudited(j.cancelled, map[string]int{"CREATE_COURSE": 1, "REMOVE_COURSE": 1, "CANCEL_COURSE": 1})
	j.awaitAudited(j.cancelled+":"+j.s[4], map[string]int{"STAFF_DROP": 1})
	j.awaitAudited(j.target+":"+j.s[0], map[string]int{"STAFF_ENROLL": 1})
}

// TestJobsOutliveTheirWorker kills the worker in the middle of writes, with the ledger ahead of Postgres.
func TestJobsOutliveTheirWorker(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.stack.Launch("audit")
	j := c.prepareJobs()
	copying := c.gate("INSERT", "courses", "NEW.term_id = '"+j.next+"'")
	moving := c.gate("UPDATE", "cancelled_places", "NEW.user_id = '"+j.s[1]+"'")
	ending := c.gate("UPDATE", "enrollments", "NEW.course_id = '"+j.waitedFor+"' AND NEW.status = 'CANCELLED'")
	finishing := c.gate("UPDATE", "terms", "NEW.archive_state = 'ARCHIVED'")
	closing := c.gate("UPDATE", "cancelled_places", "NEW.outcome = 'DROPPED'")
	opening := c.gate("UPDATE", "terms", "OLD.archive_state = 'RESTORING'")
	killAt := func(gates ...gate) {
		for _, g := range gates {
			g.awaitCaller()
		}
		c.worker.Kill()
		for _, g := range gates {
			g.turnAway()
		}
		c.worker.Restart()
	}

	cancel := c.cancel(j.cancelled, j.target)
	moving.awaitCaller()
	c.cancel(j.cancelled, "").refused(409, "TERM_LOCKED", "still running")
	archive := c.archive(j.old)
	ending.awaitCaller()
	rollover := c.rollOver(j.old, j.next)
	assert.Equal(t, "RUNNING", c.jobState(cancel.workflowID()).Status)
	assert.Equal(t, 5, c.jobState(cancel.workflowID()).Progress.Total)
	killAt(moving, ending, copying)
	killAt(finishing, closing)
	archived, rolled, cancelled := resultOf[workflows.Archival](archive), resultOf[activities.RolledOver](rollover), resultOf[activities.Cancelled](cancel)
	unarchive := c.unarchive(j.old)
	killAt(opening)
	assert.False(t, resultOf[workflows.Archival](unarchive).Archived)
	j.check(archived, rolled, cancelled)
	c.verify()
}

// stutter runs each activity twice at once, loses both answers, and runs it again.
type stutter struct {
	interceptor.WorkerInterceptorBase
	interceptor.ActivityInboundInterceptorBase
}

func (*stutter) InterceptActivity(_ context.Context, next interceptor.ActivityInboundInterceptor) interceptor.ActivityInboundInterceptor {
	return &stutter{ActivityInboundInterceptorBase: interceptor.ActivityInboundInterceptorBase{Next: next}}
}

func (s *stutter) ExecuteActivity(ctx context.Context, in *interceptor.ExecuteActivityInput) (any, error) {
	var twins sync.WaitGroup
	for range 2 {
		twins.Go(func() { _, _ = s.Next.ExecuteActivity(ctx, in) })
	}
	twins.Wait()
	activity.RecordHeartbeat(ctx)
	return s.Next.ExecuteActivity(ctx, in)
}

// stutteringWorker serves a task queue of its own, in this process.
func (c campus) stutteringWorker(queue string) {
	t, ctx := c.t, c.t.Context()
	var stores activities.Stores
	var errs [3]error
	stores.Postgres, errs[0] = postgres.New(c.stack.Stores.PostgresURL)
	stores.Ledger, errs[1] = ledger.New(c.stack.Stores.RedisURL)
	stores.Kafka, errs[2] = kafka.New(kafka.Config{Brokers: strings.Split(c.stack.Stores.KafkaBrokers, ","), Prefix: c.stack.TopicPrefix})
	require.NoError(t, errors.Join(errs[:]...))
	var lease admission.Lease
	var background sync.WaitGroup
	admitter := admission.New(stores.Ledger, stores.Kafka, &lease)
	background.Go(func() { lease.Renew(ctx, stores.Kafka) })
	background.Go(func() { admitter.Run(ctx) })

	w := worker.New(c.stack.Temporal, queue, worker.Options{Interceptors: []interceptor.WorkerInterceptor{&stutter{}}})
	for _, job := range activities.NewWorker(stores, &lease, admitter, queue).Activities() {
		w.RegisterActivity(job)
	}
	for _, workflow := range workflows.All {
		w.RegisterWorkflow(workflow)
	}
	require.NoError(t, w.Start())
	t.Cleanup(func() {
		w.Stop()
		background.Wait()
		stores.Kafka.Close()
		stores.Ledger.Disconnect()
		stores.Postgres.Close()
	})
}

func testRepeatedSteps(c campus) {
	const queue = "stutter"
	c.stutteringWorker(queue)
	j, admin := c.prepareJobs(), enrollment.Actor{ID: firstAdmin, Role: enrollment.Admin}
	run := func(workflow, job, result any) {
		started, err := c.stack.Temporal.ExecuteWorkflow(c.t.Context(), temporal.StartWorkflowOptions{TaskQueue: queue, WorkflowRunTimeout: stack.Timeout}, workflow, job)
		require.NoError(c.t, err)
		require.NoError(c.t, started.Get(c.t.Context(), result))
	}
	var archived workflows.Archival
	var rolled activities.RolledOver
	var cancelled activities.Cancelled
	run(workflows.ArchiveTerm, activities.TermJob{TermID: j.old, Actor: admin}, &archived)
	run(workflows.RollOverTerm, activities.RolloverJob{From: j.old, To: j.next, Actor: admin}, &rolled)
	run(workflows.UnarchiveTerm, activities.TermJob{TermID: j.old, Actor: admin}, nil)
	run(workflows.CancelCourse, activities.CancelJob{
		Cancellation: postgres.Cancellation{CourseID: j.cancelled}, MoveTo: j.target, Reason: cancelReason, Actor: admin,
	}, &cancelled)
	j.check(archived, rolled, cancelled)
	run(workflows.EraseUser, activities.EraseJob{UserID: j.s[0], ReleaseSeats: true, Actor: admin}, nil)
	c.awaitAudited(j.s[0], map[string]int{"CREATE_USER": 1, "REMOVE_USER": 1, "ERASE_USER": 1})
	c.awaitSeats(j.target, j.s[1:3]...)
	assert.Empty(c.t, c.traces(strings.ToLower(j.s[0])+"@"))

	// The draw's own workflow only waits.
	c = c.in(c.t)
	c.term("TERM", client.TermRules{})
	s, art := inOrderOf("1", c.students(3)), c.section("ART", 2, fields{})
	c.enter(s, wish(art).orWait())
	var drawn drawTotals
	run(workflows.RunDraw, workflows.DrawJob{DrawID: c.startDraw(fields{"seed": 1, "at": farAhead}).workflowID()}, &drawn)
	assert.Equal(c.t, drawTotals{Students: 3, Seated: 2, Waitlisted: 1, TopChoice: 2, AllFirstChoices: 2, NoSeat: 1}, drawn)
	c.awaitSeats(art, s[:2]...)
	c.awaitResults(s...)
	c.awaitAudited(c.id("TERM"), map[string]int{"SET_TERM": 1, "SCHEDULE_DRAW": 1, "BEGIN_DRAW": 1, "END_DRAW": 1})
}
