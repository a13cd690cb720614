package deploy_test

import (
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/internal/audit"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/kafka"
	"registrar/tests/stack"
	"registrar/tests/teststore"
)

func TestRestoreReplaysTheLog(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), stack.New(t, stack.Options{})
	server := s.Serve("")
	api, asAdmin := server.Client, server.As(admin)
	confirm := func(userID, courseID string) {
		enroll(api, userID, courseID).Want(http.StatusAccepted)
		awaitStatus(t, api, userID, courseID, "CONFIRMED")
	}
	resize := func() {
		asAdmin.Do(http.MethodPatch, "/api/v1/courses/SMALL", map[string]int{"totalCapacity": 2}).Want(http.StatusOK)
	}
	addStudents(asAdmin, "ann", "bob", "cat", "late")
	addCourse(asAdmin, "OLD", 10)
	addCourse(asAdmin, "SMALL", 1)
	confirm("ann", "OLD")
	confirm("ann", "SMALL")

	// The server's own tools, since an older pg_dump refuses it.
	var bin string
	require.NoError(t, s.DB.QueryRow(ctx, "SELECT setting FROM pg_config WHERE name = 'BINDIR'").Scan(&bin))
	backup := filepath.Join(t.TempDir(), "registrar.dump")
	run(t, filepath.Join(bin, "pg_dump"), "--format=custom", "--file", backup, s.Stores.PostgresURL)

	t.Log("after the backup: changes, catalog edits, a rebuild, and a record that the fence discards")
	api.As("ann").Delete("/api/v1/enrollments/OLD").Want(http.StatusAccepted)
	addStudents(asAdmin, "new")
	addCourse(asAdmin, "NEW", 1)
	resize()
	needEdits := [][2]string{{"new", "OLD"}, {"bob", "NEW"}, {"bob", "SMALL"}}
	for _, pair := range needEdits {
		confirm(pair[0], pair[1])
	}
	var firstEpoch int64
	require.NoError(t, s.DB.QueryRow(ctx, "SELECT fence FROM epochs").Scan(&firstEpoch))
	require.NoError(t, s.Redis.FlushDB(ctx).Err())
	server.AwaitReady()
	late := enrollment.Change{
		Version: enrollment.Format, UserID: "late", Moves: []enrollment.Move{{CourseID: "OLD", Status: enrollment.Confirmed}}, Cause: enrollment.ByStudent,
		Stamp: enrollment.Stamp{Epoch: firstEpoch, Seq: 1000}, Time: time.Now(),
	}
	require.NoError(t, s.Kafka.ProduceSync(ctx, &kgo.Record{Topic: s.Topic(kafka.LogTopic), Key: []byte("OLD"), Value: event.RecordOf(&late).Bytes}).FirstErr())
	confirm("cat", "OLD") // It follows the late record in the partition.
	asAdmin.Get("/api/v1/users/late/enrollments/OLD").Want(http.StatusNotFound)
	awaitAnswer(t, api, "/api/v1/admin/audit?entityId=OLD:cat", `"ENROLL"`)

	t.Log("the restore")
	server.Term()
	s.Stores.PostgresURL = teststore.Postgres(t)
	run(t, filepath.Join(bin, "pg_restore"), "--single-transaction", "--no-owner", "--dbname", s.Stores.PostgresURL, backup)
	require.NoError(t, s.Redis.FlushDB(ctx).Err())
	groups := kadm.NewClient(s.Kafka)
	committed, err := groups.FetchOffsets(ctx, s.Topic(audit.Group))
	require.NoError(t, err)
	starts, err := groups.ListStartOffsets(ctx, committed.Partitions().Topics()...)
	require.NoError(t, err)
	require.NoError(t, groups.CommitAllOffsets(ctx, s.Topic(audit.Group), starts.Offsets()))
	s.Run("migrate").Want(0)
	server = s.Serve("")
	api, asAdmin = server.Client, server.As(admin)

	awaitStatus(t, api, "ann", "SMALL", "CONFIRMED")
	awaitStatus(t, api, "ann", "OLD", "CANCELLED")
	awaitStatus(t, api, "cat", "OLD", "CONFIRMED")
	assert.Equal(t, "DUPLICATE_REQUEST", enroll(api, "cat", "OLD").Code())
	awaitStatus(t, api, "late", "OLD", "CONFIRMED") // The backup's fence lets it in.

	t.Log("catalog edits are lost, but the audit trail has them, and what needs them waits as dead letters")
	asAdmin.Get("/api/v1/admin/users/new").Want(http.StatusNotFound)
	asAdmin.Get("/api/v1/courses/NEW").Want(http.StatusNotFound)
	for entity, action := range map[string]string{"new": "CREATE_USER", "NEW": "CREATE_COURSE", "SMALL": "UPDATE_COURSE"} {
		awaitAnswer(t, api, "/api/v1/admin/audit?entityId="+entity, action)
	}
	assert.Equal(t, map[string]any{"23503": 2.0, "23514": 1.0}, asAdmin.Get("/api/v1/admin/dlq").JSON()["countsByError"])
	addStudents(asAdmin, "new")
	addCourse(asAdmin, "NEW", 1)
	resize()
	assert.Equal(t, "COURSE_FULL", enroll(api, "cat", "NEW").Code(), "a dead letter keeps its seat")
	asAdmin.Post("/api/v1/admin/dlq/replay", map[string]bool{"all": true}).Want(http.StatusAccepted)
	for _, pair := range needEdits {
		awaitStatus(t, api, pair[0], pair[1], "CONFIRMED")
	}
	s.Run("verify", "--wait", stack.Timeout.String()).Want(0)
}
