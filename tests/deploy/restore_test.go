package deploy_test

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/kafka"
	"registrar/tests/mailpit"
	"registrar/tests/stack"
	"registrar/tests/teststore"
)

// campus is a deployment that is backed up and restored with the manual's own commands.
type campus struct {
	*stack.Stack
	t       *testing.T
	server  *stack.Process
	asAdmin stack.Client
	// folder has the backup, and the binary under its own name.
	folder, path string
	backupTime   time.Time
}

func newCampus(t *testing.T, env ...string) *campus {
	t.Helper()
	c := &campus{Stack: stack.New(t, stack.Options{Env: env}), t: t, folder: t.TempDir()}
	require.NoError(t, os.Symlink(stack.Binary(t), filepath.Join(c.folder, "registrar")))
	// The server's own tools, since an older pg_dump refuses it.
	c.path = strings.Join([]string{c.folder, c.query("SELECT setting FROM pg_config WHERE name = 'BINDIR'")[0], os.Getenv("PATH")}, ":")
	c.start()
	return c
}

func (c *campus) start() {
	c.server = c.Serve("")
	c.asAdmin = c.server.As(admin)
}

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// follow runs the block of docs/backups.md that has some words, and returns its output.
func (c *campus) follow(words string) string {
	c.t.Helper()
	blocks := shellBlock.FindAllStringSubmatch(string(read(c.t, "docs/backups.md")), -1)
	i := slices.IndexFunc(blocks, func(block []string) bool { return strings.Contains(block[1], words) })
	require.NotEqual(c.t, -1, i, "the manual has no command with %s", words)
	command := exec.CommandContext(c.t.Context(), "sh", "-euc", blocks[i][1])
	command.Dir = c.folder
	command.Env = append(c.Env(), "PATH="+c.path, "URL="+c.server.URL, "AUTH=X-User-Id: "+admin, "BACKUP_TIME="+c.backupTime.UTC().Format(time.RFC3339))
	output, err := command.CombinedOutput()
	require.NoError(c.t, err, "%s%s", blocks[i][1], output)
	return string(output)
}

func (c *campus) backUp() {
	c.t.Helper()
	c.backupTime = time.Now()
	c.follow("pg_dump")
}

func (c *campus) restorePostgres() {
	c.t.Helper()
	c.Stores.PostgresURL = teststore.Postgres(c.t)
	c.follow("pg_restore")
}

// query returns one column of texts, from whichever database is in use.
func (c *campus) query(sql string) []string {
	c.t.Helper()
	conn, err := pgx.Connect(c.t.Context(), c.Stores.PostgresURL)
	require.NoError(c.t, err)
	defer func() { _ = conn.Close(c.t.Context()) }()
	rows, _ := conn.Query(c.t.Context(), sql)
	texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(c.t, err)
	return texts
}

func (c *campus) rows() []string {
	return c.query("SELECT concat_ws(' ', course_id, user_id, status, epoch, seq) FROM enrollments ORDER BY course_id, user_id")
}

func (c *campus) confirm(userID, courseID string) {
	c.t.Helper()
	enroll(c.server.Client, userID, courseID).Want(http.StatusAccepted)
	awaitStatus(c.t, c.server.Client, userID, courseID, "CONFIRMED")
}

func (c *campus) await(path, text string) {
	c.t.Helper()
	awaitAnswer(c.t, c.server.Client, "/api/v1"+path, text)
}

func (c *campus) produce(topic, key string, value []byte) {
	c.t.Helper()
	require.NoError(c.t, c.Kafka.ProduceSync(c.t.Context(), &kgo.Record{Topic: c.Topic(topic), Key: []byte(key), Value: value}).FirstErr())
}

// It leaves out `registrar recover`, since the seats must not depend on that.
func TestARestoreDiscardsWhatWasDiscardedAndKeepsWhatWasKept(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	addStudents(c.asAdmin, "kept", "late", "next", "purged", "heir", "replayed")
	addCourse(c.asAdmin, "ART", 2)
	addCourse(c.asAdmin, "BIO", 1)
	addCourse(c.asAdmin, "GEO", 1)
	c.backUp()

	t.Log("two changes are rejected for a reason that the backup lacks, and one of them is purged")
	c.query("ALTER TABLE enrollments ADD CONSTRAINT rejected CHECK (user_id NOT IN ('purged', 'replayed'))")
	enroll(c.server.Client, "purged", "BIO").Want(http.StatusAccepted)
	c.await("/admin/dlq", `"23514":1`)
	c.await("/admin/workflows/"+c.asAdmin.Delete("/api/v1/admin/dlq?all=true").Want(http.StatusAccepted).JSON()["workflowId"].(string), "COMPLETED")
	enroll(c.server.Client, "replayed", "GEO").Want(http.StatusAccepted)
	c.await("/admin/dlq", `"23514":1`)
	c.query("ALTER TABLE enrollments DROP CONSTRAINT rejected")

	t.Log("one epoch has a change on each side of the fence, in one partition")
	c.confirm("kept", "ART")
	late := enrollment.Change{
		Version: enrollment.Format, UserID: "late", Moves: []enrollment.Move{{CourseID: "ART", Status: enrollment.Confirmed}}, Cause: enrollment.ByStudent,
		Stamp: enrollment.Stamp{Seq: 1000}, Time: time.Now(),
	}
	require.NoError(t, c.DB.QueryRow(t.Context(), "SELECT fence FROM epochs").Scan(&late.Stamp.Epoch))
	require.NoError(t, c.Redis.FlushDB(t.Context()).Err())
	c.server.AwaitReady()
	c.produce(kafka.LogTopic, "ART", event.RecordOf(&late).Bytes)
	c.confirm("next", "ART")
	c.confirm("heir", "BIO")
	c.follow("dlq/replay")
	awaitStatus(t, c.server.Client, "replayed", "GEO", "CONFIRMED")
	before := c.rows()
	require.Len(t, before, 4)

	c.server.Term()
	c.restorePostgres()
	require.NoError(t, c.Redis.FlushDB(t.Context()).Err())
	c.start()
	assert.Equal(t, before, c.rows())
	assert.Equal(t, []string{"purged PURGED"}, c.query("SELECT concat_ws(' ', user_id, state) FROM dead_letters"))
	c.follow("registrar verify")
}

func TestARestoreUsesNoEpochTwiceWithoutTheEpochTopic(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	addStudents(c.asAdmin, "ann")
	addCourse(c.asAdmin, "ART", 1)
	c.backUp()
	c.produce(kafka.EpochTopic, "40", []byte(`{"epoch":40}`))
	c.await("/admin/system", `"epoch":41`)
	c.server.AwaitReady()
	c.confirm("ann", "ART")

	c.server.Term()
	topics := kadm.NewClient(c.Kafka)
	_, err := topics.DeleteTopic(t.Context(), c.Topic(kafka.EpochTopic))
	require.NoError(t, err)
	stack.Eventually(t, func(collect *assert.CollectT) {
		left, err := topics.ListTopics(t.Context())
		require.NoError(collect, err)
		assert.False(collect, left.Has(c.Topic(kafka.EpochTopic)))
	})
	c.restorePostgres()
	assert.Contains(t, c.follow("registrar recover"), "epoch topic lacks")
	c.start()
	c.server.As("ann").Delete("/api/v1/enrollments/ART").Want(http.StatusAccepted)
	awaitStatus(t, c.server.Client, "ann", "ART", "CANCELLED")
}

func TestTheManualsRestore(t *testing.T) {
	t.Parallel()
	inbox := mailpit.Start(t)
	c := newCampus(t, inbox.Env()...)
	started := func(path string, body any) string {
		return c.asAdmin.Post("/api/v1/admin"+path, body).Want(http.StatusAccepted).JSON()["workflowId"].(string)
	}
	drawTomorrow := func(termID string) string {
		c.asAdmin.Do(http.MethodPut, "/api/v1/admin/terms/"+termID, map[string]any{}).Want(http.StatusOK)
		return started("/terms/"+termID+"/draws", map[string]any{"at": time.Now().Add(24 * time.Hour)})
	}
	// The outbox is sent in order, so whatever was queued before this message has gone by then.
	enrollAndMail := func(userID string) {
		c.asAdmin.Post("/api/v1/admin/enrollments", map[string]string{"userId": userID, "courseId": "OLD", "reason": "Asked"}).Want(http.StatusAccepted)
		c.await("/admin/mail?state=SENT&userId="+userID, `"SENT"`)
	}
	edit := func() {
		addStudents(c.asAdmin, "new")
		addCourse(c.asAdmin, "NEW", 1)
		c.asAdmin.Do(http.MethodPatch, "/api/v1/courses/SMALL", map[string]int{"totalCapacity": 2}).Want(http.StatusOK)
	}
	addStudents(c.asAdmin, "ann", "bob", "cat", "dan")
	const secretName = "Zelda Quixote"
	addNamed := func(id string) {
		c.asAdmin.Post("/api/v1/admin/users", map[string]string{"userId": id, "username": secretName + " " + id, "email": id + "@example.edu"}).Want(http.StatusCreated)
	}
	addNamed("erased-old")
	addCourse(c.asAdmin, "OLD", 10)
	addCourse(c.asAdmin, "SMALL", 1)
	c.confirm("ann", "OLD")
	c.confirm("ann", "SMALL")
	waiting, cancelled := drawTomorrow("WAITS"), drawTomorrow("CANCELLED")
	c.query(`INSERT INTO mail_outbox (event_id, user_id, kind, urgent, subject, message, link, occurred_at, due_at)
		VALUES ('put off', 'ann', 'holds', false, 'Put off', '', '', now(), now() + interval '1 hour')`)
	c.backUp()

	t.Log("after the backup: changes, edits, mail, erasures, draws and refusals")
	c.server.As("ann").Delete("/api/v1/enrollments/OLD").Want(http.StatusAccepted)
	edit()
	needEdits := [][2]string{{"new", "OLD"}, {"bob", "NEW"}, {"bob", "SMALL"}}
	for _, pair := range needEdits {
		c.confirm(pair[0], pair[1])
	}
	enroll(c.server.Client, "dan", "SMALL").Want(http.StatusBadRequest)
	enrollAndMail("cat")
	addNamed("erased-new")
	c.confirm("erased-new", "OLD")
	for _, id := range []string{started("/users/erased-old/erase", nil), started("/users/erased-new/erase", nil)} {
		c.await("/admin/workflows/"+id, "COMPLETED")
	}
	c.asAdmin.Delete("/api/v1/admin/terms/CANCELLED/draws/" + cancelled).Want(http.StatusNoContent)
	unknown := drawTomorrow("LATER")
	c.await("/users/dan/receipts", "COURSE_FULL")
	c.await("/admin/events?limit=1000", unknown)
	cursor := c.asAdmin.Get("/api/v1/admin/events?limit=1000").JSON()["next"].(string)
	c.await("/admin/system", `"notifications":0`)
	before := c.rows()
	assert.Contains(t, c.Run("recover").Want(1).Output, "stop every one first")

	c.server.Term()
	c.restorePostgres()
	report := c.follow("registrar recover")
	assert.Contains(t, report, "Ended workflow "+unknown)
	assert.Contains(t, report, "Draw "+cancelled)
	assert.NotContains(t, report, waiting)
	assert.Equal(t, []string{"FAILED"}, c.query("SELECT state FROM mail_outbox"))
	c.start()

	t.Log("erasures are made again, also of someone whom the backup never had")
	erasures := regexp.MustCompile(`by workflow (\S+)\.`).FindAllStringSubmatch(report, -1)
	require.Len(t, erasures, 2, report)
	for _, erasure := range erasures {
		c.await("/admin/workflows/"+erasure[1], "COMPLETED")
	}
	assert.Empty(t, c.query(`SELECT x FROM (SELECT u::text FROM users u UNION ALL SELECT a::text FROM audit_log a
		UNION ALL SELECT encode(body, 'escape') FROM journal) everything (x) WHERE x LIKE '%`+secretName+`%'`))

	t.Log("edits are lost, but the audit trail has them, and what needs them waits as dead letters")
	c.asAdmin.Get("/api/v1/courses/NEW").Want(http.StatusNotFound)
	c.await("/admin/system", `"audit":0`)
	c.follow("export/audit")
	lost, err := os.ReadFile(filepath.Join(c.folder, "since-backup.csv"))
	require.NoError(t, err)
	for _, edit := range []string{"CREATE_USER,User,new", "CREATE_COURSE,Course,NEW", "UPDATE_COURSE,Course,SMALL"} {
		assert.Contains(t, string(lost), edit)
	}
	assert.Equal(t, map[string]any{"23503": 2.0, "23514": 1.0}, c.asAdmin.Get("/api/v1/admin/dlq").JSON()["countsByError"])
	edit()
	assert.Equal(t, "COURSE_FULL", enroll(c.server.Client, "cat", "NEW").Code(), "a dead letter keeps its seat")
	assert.Equal(t, "DUPLICATE_REQUEST", enroll(c.server.Client, "bob", "NEW").Code())
	c.follow("dlq/replay")
	for _, pair := range needEdits {
		awaitStatus(t, c.server.Client, pair[0], pair[1], "CONFIRMED")
	}
	assert.Equal(t, before, c.rows())
	c.follow("registrar verify")

	t.Log("what people were told is back, and nobody is told twice")
	c.await("/users/dan/receipts", "COURSE_FULL")
	c.await("/users/cat/notifications", "ENROLLED_BY_STAFF")
	enrollAndMail("dan")
	assert.Len(t, inbox.Read("cat@example.edu"), 1)
	c.asAdmin.Get("/api/v1/admin/events?after=" + cursor).Want(http.StatusBadRequest)
	assert.Equal(t, []string{"true"}, c.query("SELECT (min(dead_letter_id) > 1e9)::text FROM dead_letters"))
	c.await("/admin/workflows/"+waiting, "RUNNING")
}
