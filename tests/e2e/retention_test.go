package e2e_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	temporal "go.temporal.io/sdk/client"

	"registrar/activities"
	"registrar/cmd/registrar/localstack"
	"registrar/internal/kafka"
	"registrar/internal/postgres"
	"registrar/tests/stack"
	"registrar/workflows"
)

// applyRetention has the schedule run now.
func (c campus) applyRetention() (workflowID string, result workflows.Retained) {
	c.t.Helper()
	ctx, schedule := c.t.Context(), c.stack.Temporal.ScheduleClient().GetHandle(c.t.Context(), "retention")
	var runs []temporal.ScheduleActionResult
	count := func() int {
		described, err := schedule.Describe(ctx)
		if err != nil {
			return -1
		}
		runs = described.Info.RecentActions
		return described.Info.NumActions
	}
	awaitValue(c, true, func() bool { return count() >= 0 })
	require.NoError(c.t, schedule.Pause(ctx, temporal.SchedulePauseOptions{})) // Or the turn of an hour would do the work.
	before := count()
	require.NoError(c.t, schedule.Trigger(ctx, temporal.ScheduleTriggerOptions{}))
	awaitValue(c, true, func() bool { return count() > before })
	run := runs[len(runs)-1].StartWorkflowResult
	require.NoError(c.t, c.stack.Temporal.GetWorkflow(ctx, run.WorkflowID, run.FirstExecutionRunID).Get(ctx, &result))
	return run.WorkflowID, result
}

func TestRetention(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	daysAgo := func(days int) time.Time { return time.Now().AddDate(0, 0, -days) }
	for i, age := range []int{100, 100, 50, 0} {
		c.publish("audit.events", &kgo.Record{Key: []byte("book"), Timestamp: daysAgo(age), Value: fmt.Appendf(nil, `{"eventId":"%d","action":"LEND"}`, i)})
	}
	consumers := c.stack.Launch("audit,notifications")
	s := c.students(2)
	for _, student := range s {
		c.placeHold(firstAdmin, student, "bursar", fields{}).is(201)
	}
	c.awaitQuiet()
	// More than one batch of each.
	c.exec(`INSERT INTO audit_log SELECT $1, false, 'old' || n, 'LEND', '', '', '', '', '', '', '', '', '' FROM generate_series(1, 5001) n`, daysAgo(90))
	c.exec(`INSERT INTO notifications (event_id, user_id, type, message, payload, created_at) SELECT n, $1, '', '', '{}', now() FROM generate_series(1, 5001) n`, s[0])
	c.exec("UPDATE notifications SET created_at = $1 WHERE user_id = $2", daysAgo(20), s[0])
	c.exec(`INSERT INTO mail_outbox (event_id, user_id, kind, urgent, subject, message, link, occurred_at, state, updated_at)
		SELECT event_id, user_id, '', false, '', '', '', created_at, 'SENT', created_at FROM notifications WHERE type <> ''`)

	_, byDefault := c.applyRetention()
	assert.Zero(t, byDefault)

	c.worker.Term()
	c.worker = c.stack.Launch("worker", "REGISTRAR_KAFKA_RETENTION_DAYS=70", "REGISTRAR_AUDIT_RETENTION_DAYS=30", "REGISTRAR_NOTIFICATION_RETENTION_DAYS=10")
	_, retained := c.applyRetention()
	assert.Equal(t, [3]int64{2, 5004, 5002}, [3]int64{retained.Kafka.Deleted, retained.Audit.Deleted, retained.Notifications.Deleted})

	// Kafka still has the entry of 50 days ago, and the event of the notification.
	consumers.Kill()
	c.resetGroups()
	consumers.Restart()
	c.awaitQuiet()
	assert.Equal(t, []string{"3"}, c.column("SELECT event_id FROM audit_log WHERE action = 'LEND'"))
	assert.Equal(t, 1, fetch[struct{ TotalElements int }](c, firstAdmin, "/admin/audit?action=LEND&from="+url.QueryEscape(daysAgo(365).Format(time.RFC3339))).TotalElements)
	assert.Equal(t, s[1:], c.column("SELECT user_id FROM notifications"))
	assert.Equal(t, s[1:], c.column("SELECT user_id FROM mail_outbox"))
	_, err := c.stack.DB.Exec(t.Context(), "DELETE FROM audit_log")
	require.ErrorContains(t, err, "append-only")

	consumers.Kill()
	c.checkLogRetention()
}

// checkLogRetention trims with no time to live at all, which no setting allows.
func (c campus) checkLogRetention() {
	t, ctx := c.t, c.t.Context()
	store, err := postgres.New(c.stack.Stores.PostgresURL)
	require.NoError(t, err)
	defer store.Close()
	cluster, err := kafka.New(kafka.Config{Brokers: strings.Split(c.stack.Stores.KafkaBrokers, ","), Prefix: c.stack.TopicPrefix})
	require.NoError(t, err)
	defer cluster.Close()
	trimmer := activities.NewWorker(activities.Stores{Postgres: store, Kafka: cluster, Retention: activities.Retention{Kafka: -time.Hour}}, nil, nil, "").Trimmer
	deleted := func(topic string) (sum int64) {
		starts, err := kadm.NewClient(c.stack.Kafka).ListStartOffsets(ctx, c.stack.Topic(topic))
		require.NoError(t, err)
		starts.Each(func(start kadm.ListedOffset) { sum += start.Offset })
		return sum
	}

	s, course := c.students(5), c.course("ART", 5)
	c.fill(course, s[:2]...)
	c.awaitSeats(course, s[:2]...)
	c.worker.Term()
	c.fill(course, s[2:]...)
	trimmed, err := trimmer.TrimTopics(ctx)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, trimmed.Unread, int64(2))
	assert.Equal(t, c.column("SELECT sum(next_offset)::text FROM log_offsets"), []string{fmt.Sprint(deleted(kafka.LogTopic))}, "just what Postgres has")
	assert.Zero(t, deleted("registrar.enrollments"), "no group has read these")

	c.worker.Restart()
	c.awaitSeats(course, s...)
	_, err = trimmer.TrimTopics(ctx)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, deleted(kafka.LogTopic), int64(4))
	c.loseRedis()
	c.drop(s[0], course).accepted()
	c.awaitSeats(course, s[1:]...)
	c.verify()

	// As after restoring a backup that is older than the retention.
	c.worker.Term()
	c.exec("DELETE FROM log_offsets")
	c.worker.Restart()
	c.awaitDeadLetters(counts{"LOG_GAP": 1})
	c.loseRedis()
	c.verify()
}

func TestRetentionLeavesTheEmbeddedBrokerItsOffsets(t *testing.T) {
	t.Parallel()
	broker, err := localstack.StartKafka(t.Context(), localstack.Options{Dir: t.TempDir()})
	require.NoError(t, err)
	defer broker.Close()
	cluster, err := kafka.New(kafka.Config{Brokers: []string{broker.Addr()}, Replicas: 1})
	require.NoError(t, err)
	defer cluster.Close()
	require.NoError(t, cluster.CreateTopics(t.Context()))
	for range 3 {
		require.NoError(t, cluster.Send(t.Context(), kafka.Message{Topic: kafka.LogTopic, Key: []byte("ART"), Value: []byte("{}")}))
	}
	before, err := cluster.LogEnd(t.Context())
	require.NoError(t, err)
	trimmed, err := cluster.Trim(t.Context(), kafka.LogTopic, time.Now().Add(time.Hour), before.Offsets)
	require.NoError(t, err)
	assert.Equal(t, kafka.Trimmed{Deleted: 2}, trimmed)

	require.NoError(t, broker.Restart(t.Context()))
	stack.Eventually(t, func(c *assert.CollectT) {
		after, err := cluster.LogEnd(t.Context())
		require.NoError(c, err)
		assert.Equal(c, before, after)
	})
}
