package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/tests/faults/checker"
	"registrar/tests/stack"
)

// entrants are enough for three batches. They have two wishes each, and most of the courses fill.
const entrants = 1100

var drawnSeats = []int{50, 100, 200, 300, 400, 800}

// draw is a round with no load, in which one draw meets three faults.
type draw struct {
	*blow
	id string
}

func (r *rig) playDraw(t *testing.T) {
	t.Helper()
	d := &draw{blow: &blow{round: r.newRound(t), alone: true}}
	defer d.keepEvidence(0, nil)
	d.setUp()
	d.setUpCarts(drawnSeats, entrants)
	d.enterCarts()
	storing, first, last := d.closeGate(0), d.closeGate(1), d.closeGate(entrants)
	var started struct{ WorkflowID string }
	require.NoError(t, call(d.ctx, d.office(), http.MethodPost, "/admin/terms/"+d.term()+"/draws", map[string]any{"seed": 1}, &started))
	d.id = started.WorkflowID

	d.killBeforeResult(storing)
	first.await()
	result := checker.Draw{Entries: d.entries()}
	d.killWhileApplying(first)
	last.open()

	d.must("the draw ends", func() error {
		var workflow struct{ Status string }
		err := call(d.ctx, d.office(), http.MethodGet, "/admin/workflows/"+d.id, nil, &workflow)
		return unless(err, workflow.Status == "COMPLETED", "it is %s", workflow.Status)
	})
	history := d.judge()
	result.Events, result.Marked = d.events(), d.progress().marked
	d.show(checker.CheckDraw(history, result))
	require.Equal(t, result.Entries, d.entries(), "the stored result must not change")
	// This shows that the ledger too has lost the mark, and knows every seat.
	roomy := len(drawnSeats) - 1
	require.Less(t, history.Held()[history.Carted[roomy]], drawnSeats[roomy])
	require.Zero(t, d.takeAll(new(students), history.Carted[0], ""))
	require.True(t, d.tryToAdd(history.Carted[roomy]).Accepted())
}

func (d *draw) office() stack.Client { return d.apis[0].Load().As(admin) }

func (d *draw) enterCarts() {
	random := rand.New(rand.NewPCG(0, 0))
	_, err := d.DB.CopyFrom(d.ctx, pgx.Identifier{"carts"}, []string{"term_id", "user_id", "items", "course_ids", "enter_draw"},
		pgx.CopyFromSlice(entrants, func(n int) ([]any, error) {
			return []any{d.term(), d.cartStudent(n), cartOf(d.wishes(random, 2)), []string{}, true}, nil
		}))
	require.NoError(d.t, err)
}

func (d *draw) killBeforeResult(storing gate) {
	worker := storing.await()
	worker.Load().Kill()
	require.Equal(d.t, progress{marked: true}, d.progress(), "the fault missed")
	storing.open()
	d.restart(worker)
}

// killWhileApplying strikes when the log has a batch that is not marked as applied, whose keys must then outlive Redis.
// It strikes again when only Redis has a later one, which must then be made anew.
func (d *draw) killWhileApplying(first gate) {
	require.Zero(d.t, d.killWorkersAndEmptyRedis())
	first.open()
	trap := trapAt(d.workers[:], stack.Replies, decidedMany)
	defer trap.Lose()
	d.restartWorkers()

	d.catch(trap, d.workers[:])
	require.Positive(d.t, d.killWorkersAndEmptyRedis())
	trap.Lose()
	d.restartWorkers()
	require.Equal(d.t, "DRAW_RUNNING", d.tryToAdd(d.course(0)).Code, "a rebuild must keep the mark")
}

func (d *draw) killWorkersAndEmptyRedis() (applied int) {
	for _, worker := range d.workers {
		worker.Load().Kill()
	}
	d.redis("FLUSHALL")
	at := d.progress()
	d.mark(fmt.Sprintf("the workers are killed and Redis is emptied, at %+v", at))
	require.True(d.t, at.marked && at.stored && at.applied < entrants, "the fault missed: %+v", at)
	return at.applied
}

func (d *draw) restartWorkers() {
	for _, worker := range d.workers {
		d.restart(worker)
	}
}

// tryToAdd has a student who is not in the draw ask for a course.
func (d *draw) tryToAdd(course string) (answer checker.Attempt) {
	request := &checker.Request{Key: course, Student: d.student(students), Course: course}
	d.must("a decision", func() error {
		answer = d.send(request, 0)
		return unless(nil, !answer.Undecided(), "%+v", answer)
	})
	return answer
}

type progress struct {
	marked, stored bool
	applied        int
}

func (d *draw) progress() (p progress) {
	require.NoError(d.t, d.DB.QueryRow(d.ctx, `SELECT terms.draw_id <> '', totals IS NOT NULL, (SELECT count(*) FROM draw_entries WHERE draw_id = $1 AND applied)
		FROM draws JOIN terms USING (term_id) WHERE draws.draw_id = $1`, d.id).Scan(&p.marked, &p.stored, &p.applied))
	return p
}

func (d *draw) entries() map[string][]checker.Told {
	const size = 200
	entries := map[string][]checker.Told{}
	for number := 0; number*size < entrants; number++ {
		var page struct {
			Content []struct {
				UserID string
				Items  []checker.Told
			}
		}
		path := fmt.Sprintf("/admin/terms/%s/draws/%s/entries?size=%d&page=%d", d.term(), d.id, size, number)
		d.must("read the entries", func() error { return call(d.ctx, d.office(), http.MethodGet, path, nil, &page) })
		for _, entry := range page.Content {
			entries[entry.UserID] = entry.Items
		}
	}
	require.Len(d.t, entries, entrants)
	return entries
}

// events reads those of the round's enrollments and carts from the topics, once the journal is all there.
func (d *draw) events() (events []checker.Event) {
	d.must("the journal is relayed", func() error {
		var left int
		err := d.DB.QueryRow(d.ctx, "SELECT count(*) FROM journal WHERE NOT relayed").Scan(&left)
		return unless(err, left == 0, "%d rows are left", left)
	})
	ctx, cancel := context.WithTimeout(d.ctx, stack.Timeout)
	defer cancel()
	topics := []string{d.Topic("registrar.enrollments"), d.Topic("registrar.users")}
	ends, err := kadm.NewClient(d.Kafka).ListEndOffsets(ctx, topics...)
	require.NoError(d.t, err)
	unread, seen := int64(0), map[string]bool{}
	ends.Each(func(end kadm.ListedOffset) { unread += end.Offset })
	for reader := d.KafkaClient(kgo.ConsumeTopics(topics...)); unread > 0; {
		fetches := reader.PollFetches(ctx)
		require.NoError(d.t, fetches.Err())
		for _, record := range fetches.Records() {
			var e struct {
				EventID string
				Payload struct {
					checker.Event
					EntityType string
				}
			}
			require.NoError(d.t, json.Unmarshal(record.Value, &e))
			ours := strings.HasPrefix(e.Payload.EntityID, d.prefix) && (e.Payload.EntityType == "Enrollment" || e.Payload.EntityType == "Cart")
			if unread--; ours && !seen[e.EventID] {
				seen[e.EventID], events = true, append(events, e.Payload.Event)
			}
		}
	}
	return events
}
