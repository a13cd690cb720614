package e2e_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	temporal "go.temporal.io/sdk/client"

	"registrar/api/client"
)

var recordHistories = flag.Bool("record-histories", false, "replace the histories in workflows/testdata with those of a real run")

// TestRecordHistories takes each workflow down its branches, for the replay test in package workflows.
func TestRecordHistories(t *testing.T) {
	if !*recordHistories {
		t.Skip("runs only with -record-histories")
	}
	c := newCampus(t)
	c.saveHistory("RebuildLedger", "rebuild-ledger")
	s, course := c.students(3), c.course("ART", 3)

	// A round that fails and backs off, and then one that parks.
	c.exec("CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$")
	c.exec("CREATE TRIGGER stall BEFORE INSERT ON enrollments EXECUTE FUNCTION stall()")
	c.rejectInPostgres(s[0])
	c.fill(course, s...)
	var stalled string
	awaitValue(c, true, func() bool {
		for _, partition := range "012345" {
			var status struct{ Failures int }
			stalled = "persist-partition-" + string(partition)
			if value, err := c.stack.Temporal.QueryWorkflow(t.Context(), stalled, "", "status"); err == nil && value.Get(&status) == nil && status.Failures > 0 {
				return true
			}
		}
		return false
	})
	c.exec("DROP TRIGGER stall ON enrollments")
	c.awaitDeadLetters(counts{"23514": 1})
	c.saveHistory("ReplayDeadLetters", c.replay().workflowID)
	c.saveHistory("PurgeDeadLetters", c.purge().workflowID)
	c.writeHistory("PersistPartition", stalled)

	run := func(workflow string, args ...any) string {
		started, err := c.stack.Temporal.ExecuteWorkflow(t.Context(), temporal.StartWorkflowOptions{ID: "by-hand-" + workflow, TaskQueue: "registrar"}, workflow, args...)
		require.NoError(t, err)
		return started.GetID()
	}
	c.removeUser(s[1]).is(204)
	c.saveHistory("ReleaseSeats", run("ReleaseSeats", s[1]))
	for _, workflow := range []string{"Reconcile", "ReconcileCatalog", "ReconcileSeats"} {
		c.saveHistory(workflow, run(workflow))
	}
	c.exec("ALTER TABLE enrollments DROP CONSTRAINT rejected")
	j := c.prepareJobs()
	c.saveHistory("ArchiveTerm", c.archive(j.old).workflowID())
	c.saveHistory("RollOverTerm", c.rollOver(j.old, j.next).workflowID())
	c.saveHistory("UnarchiveTerm", c.unarchive(j.old).workflowID())
	c.saveHistory("CancelCourse", c.cancel(j.cancelled, j.target).workflowID())

	// A sweep that finds the ledger closed.
	require.NoError(t, c.stack.Redis.FlushAll(t.Context()).Err())
	c.saveHistory("Sweep", run("Sweep"))
}

func TestRecordHistoriesOfDrawing(t *testing.T) {
	if !*recordHistories {
		t.Skip("runs only with -record-histories")
	}
	c := newCampus(t)
	c.term("TERM", client.TermRules{})
	c.enter(c.students(2), wish(c.section("ART", 1, fields{})))
	id := c.startDraw(fields{"at": c.soon().Add(3 * time.Second)}).workflowID()
	c.saveHistory("RunDraw", id)
}

// saveHistory is writeHistory, once the workflow has ended.
func (c campus) saveHistory(name, workflowID string) {
	c.t.Helper()
	require.NoError(c.t, c.stack.Temporal.GetWorkflow(c.t.Context(), workflowID, "").Get(c.t.Context(), nil))
	c.writeHistory(name, workflowID)
}

func (c campus) writeHistory(name, workflowID string) {
	c.t.Helper()
	var whole history.History
	for events := c.stack.Temporal.GetWorkflowHistory(c.t.Context(), workflowID, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		event, err := events.Next()
		require.NoError(c.t, err)
		whole.Events = append(whole.Events, event)
	}
	encoded, err := temporalproto.CustomJSONMarshalOptions{}.Marshal(&whole)
	require.NoError(c.t, err)
	var document struct{ Events []any }
	require.NoError(c.t, json.Unmarshal(encoded, &document))

	// One event a line keeps the file short, and still fit for a diff.
	file, separator := []byte(`{"events": [`), "\n"
	for _, event := range document.Events {
		scrub(event)
		line, err := json.Marshal(event)
		require.NoError(c.t, err)
		file, separator = append(append(file, separator...), line...), ",\n"
	}
	require.NoError(c.t, os.WriteFile(filepath.Join("..", "..", "workflows", "testdata", name+".json"), append(file, "\n]}\n"...), 0o600))
}

// scrub removes what names the machine, its processes or its paths, none of which a replay reads.
func scrub(value any) {
	object, _ := value.(map[string]any)
	for _, key := range []string{"identity", "stackTrace", "workerVersion", "binaryChecksum", "requestId", "taskId"} {
		delete(object, key)
	}
	if object["kind"] == "TASK_QUEUE_KIND_STICKY" {
		object["name"] = "sticky"
	}
	for _, child := range object {
		scrub(child)
	}
}
