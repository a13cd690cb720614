package e2e_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/tests/stack"
)

// TestJobs has the workflows that change a whole term or course.
func TestJobs(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.stack.Launch("audit,notifications")
	t.Run("side by side", func(t *testing.T) {
		for group, cases := range map[string]sharedCases{
			"rollover": rolloverCases, "cancel": cancelCases, "records": recordCases, "draws": drawCases, "receipts": receiptCases,
			"offers": offerCases,
		} {
			for name, test := range cases {
				t.Run(group+"/"+name, func(t *testing.T) {
					t.Parallel()
					test(c.in(t))
				})
			}
		}
	})
	c.step("a term is archived, and comes back as it was", testArchive)
	c.step("dead letters stop an archive and a cancellation", testJobsWithDeadLetters)
	c.step("a term that is left half way goes either way", testHalfWay)
	c.step("a running draw keeps its term to itself, and reports a misfit", testDrawUnderway)
	c.step("a draw that was terminated is resumed", testDrawResumed)
	c.step("a cancellation outwaits a draw", testCancelOutwaitsDraw)
	c.step("every step may run twice at once, and then again", testRepeatedSteps)
	c.verify()
}

func (c campus) archive(term string) answer {
	return c.raw(firstAdmin, http.MethodPost, "/admin/terms/"+url.PathEscape(term)+"/archive", "")
}

func (c campus) unarchive(term string) answer {
	return c.raw(firstAdmin, http.MethodPost, "/admin/terms/"+url.PathEscape(term)+"/unarchive", "")
}

func (c campus) rollOver(from, to string) answer {
	return c.sendFields(firstAdmin, http.MethodPost, "/admin/terms/"+url.PathEscape(from)+"/rollover", fields{"to": to})
}

const cancelReason = "The instructor is on leave"

func (c campus) cancel(course, moveTo string) answer {
	return c.sendFields(firstAdmin, http.MethodPost, "/admin/courses/"+course+"/cancel", fields{"reason": cancelReason, "moveTo": moveTo})
}

func (a answer) workflowID() string {
	a.c.t.Helper()
	var started client.StartedWorkflow
	require.NoError(a.c.t, json.Unmarshal([]byte(a.accepted().body), &started))
	return started.WorkflowID
}

// resultOf waits for the workflow that a call started.
func resultOf[R any](call answer) (result R) {
	call.c.t.Helper()
	call.c.finish(call, &result)
	return result
}

type jobState struct {
	Status, Error string
	Progress      struct {
		Step        string
		Done, Total int
	}
}

func (c campus) jobState(workflowID string) (state jobState) {
	c.t.Helper()
	require.NoError(c.t, json.Unmarshal([]byte(c.raw(firstAdmin, http.MethodGet, "/admin/workflows/"+workflowID, "").is(200).body), &state))
	return state
}

// awaitFailure returns the workflow's error.
func (c campus) awaitFailure(workflowID string) string {
	c.t.Helper()
	awaitValue(c, "FAILED", func() string { return c.jobState(workflowID).Status })
	return c.jobState(workflowID).Error
}

func (c campus) command(args ...string) stack.Result {
	c.t.Helper()
	return stack.Run(c.t, nil, append(args, "--url", c.url)...)
}

// awaitAudited waits until the trail has exactly these actions of the first admin on an entity, in any order.
func (c campus) awaitAudited(entityID string, want map[string]int) {
	c.t.Helper()
	awaitValue(c, want, func() map[string]int {
		var page struct{ Content []struct{ Action string } }
		query := url.Values{"entityId": {entityID}, "actorId": {firstAdmin}}
		require.NoError(c.t, json.Unmarshal([]byte(c.raw(firstAdmin, http.MethodGet, "/admin/audit?"+query.Encode(), "").is(200).body), &page))
		found := map[string]int{}
		for _, entry := range page.Content {
			found[entry.Action]++
		}
		return found
	})
}

// awaitTold waits until a student has one notification of a type about a course, with a reason.
func (c campus) awaitTold(student, typ, course, reason string) {
	c.t.Helper()
	const query = "SELECT payload->>'reason' FROM notifications WHERE user_id = $1 AND type = $2 AND payload->>'courseId' = $3"
	awaitValue(c, []string{reason}, func() []string { return c.column(query, student, typ, course) })
}
