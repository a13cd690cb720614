package e2e_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

// rejectInPostgres has Postgres refuse these students' rows, and nobody else's.
func (c campus) rejectInPostgres(students ...string) {
	c.t.Helper()
	c.exec("ALTER TABLE enrollments DROP CONSTRAINT IF EXISTS rejected, " +
		"ADD CONSTRAINT rejected CHECK (user_id NOT IN ('" + strings.Join(students, "', '") + "')) NOT VALID")
}

func (c campus) awaitDeadLetters(countsByError map[string]int64) []client.DeadLetter {
	c.t.Helper()
	var page *client.DeadLetterPage
	awaitValue(c, countsByError, func() map[string]int64 {
		response, err := c.admin().ListDeadLettersWithResponse(c.t.Context(), nil)
		c.answer(response, err).is(http.StatusOK)
		page = response.JSON200
		return page.CountsByError
	})
	return page.Content
}

type (
	counts = map[string]int64

	letterResults struct {
		workflowID string
		Counts     counts
		Entries    []struct {
			ID              int64
			Outcome, Detail string
		}
	}
)

// replay takes all dead letters if it is given no ids, and so does purge.
func (c campus) replay(ids ...int64) (results letterResults) {
	c.t.Helper()
	choice := client.DeadLetterChoice{All: new(true)}
	if len(ids) > 0 {
		choice = client.DeadLetterChoice{Ids: &ids}
	}
	id := c.finish(c.answer(c.admin().ReplayDeadLettersWithResponse(c.t.Context(), choice)), &results)
	results.workflowID = id
	return results
}

func (c campus) purge(ids ...string) (results letterResults) {
	c.t.Helper()
	choice := &client.PurgeDeadLettersParams{All: new(len(ids) == 0)}
	if len(ids) > 0 {
		choice.Ids = &ids
	}
	id := c.finish(c.answer(c.admin().PurgeDeadLettersWithResponse(c.t.Context(), choice)), &results)
	results.workflowID = id
	return results
}

func (c campus) historyLength(workflowID string) int64 {
	c.t.Helper()
	described, err := c.stack.Temporal.DescribeWorkflow(c.t.Context(), workflowID, "")
	require.NoError(c.t, err)
	return described.RawResponse.GetWorkflowExecutionInfo().GetHistoryLength()
}

func TestDeadLetters(t *testing.T) {
	t.Parallel()
	c := newCampus(t, "REGISTRAR_TEMPORAL_UI_URL=https://temporal.example.edu")
	c.step("one of 200 is rejected, keeps its seat, and is replayed", testReplay)
	c.step("a purge frees the seat for good", testPurge)
	c.step("a later drop outlasts a replay", testReplayAfterDrop)
	c.step("records of others are kept exactly", testForeignRecords)
	c.step("10,000 poison records block nothing", testPoisonFlood)
	c.verify()
}

func testReplay(c campus) {
	s, course := c.students(200), c.course("ART", 200)
	unlucky := s[77]
	c.rejectInPostgres(unlucky)
	require.Len(c.t, c.atOnce(s, func(_ int, student string) answer { return c.enroll(student, course) })[acceptedCode], 200)
	letter := c.awaitDeadLetters(counts{"23514": 1})[0]
	awaitValue(c, 199, func() int { return len(c.confirmed(course)) })
	assert.Subset(c.t, letter.OriginalPayload, map[string]any{"userId": unlucky, "courseId": course})
	assert.Equal(c.t, "NON_TRANSIENT", letter.Error.Type)
	assert.Contains(c.t, letter.Error.Message, `"rejected"`)
	assert.NotEmpty(c.t, letter.Metadata.WorkerInstanceID)

	awaitValue(c, true, func() bool { return len(c.records("enrollment_dlq")) > 0 })
	var published client.DeadLetter
	require.NoError(c.t, json.Unmarshal(c.records("enrollment_dlq")[0].Value, &published))
	assert.Equal(c.t, letter, published)

	failed := c.replay(letter.ID, 999_999)
	assert.Equal(c.t, counts{"FAILED": 1, "NOT_FOUND": 1}, failed.Counts)
	assert.Contains(c.t, failed.Entries[0].Detail, `"rejected"`)
	again := c.awaitDeadLetters(counts{"23514": 1})[0]
	assert.Equal(c.t, []int64{letter.ID, 1}, []int64{again.ID, again.Metadata.RetryCount})
	assert.Contains(c.t, c.raw(firstAdmin, http.MethodGet, "/admin/workflows/"+failed.workflowID, "").body,
		"https://temporal.example.edu/namespaces/"+c.stack.Namespace+"/workflows/"+failed.workflowID)

	// The seat is held through a rebuild too, after which the replay has to pass the fence.
	c.loseRedis()
	c.enroll(c.student(), course).refused(400, "COURSE_FULL")
	assert.Equal(c.t, places{course: "PROCESSING"}, c.placesOf(unlucky, false))

	c.rejectInPostgres()
	assert.Equal(c.t, counts{"REPLAYED": 1}, c.replay().Counts)
	c.awaitDeadLetters(counts{})
	c.awaitSeats(course, s...)
	c.awaitPlaces(unlucky, places{course: "CONFIRMED"})
}

func testPurge(c campus) {
	s, course := c.students(2), c.course("ART", 1)
	c.rejectInPostgres(s[0])
	c.fill(course, s...)
	letter := c.awaitDeadLetters(counts{"23514": 1})[0]
	assert.Equal(c.t, counts{"PURGED": 1}, c.purge(fmt.Sprint(letter.ID)).Counts)
	c.awaitSeats(course, s[1])
	c.awaitPlaces(s[0], places{})

	c.rejectInPostgres()
	c.resize(course, 2).is(200)
	c.deliver(course, c.logOf(course)[0])
	assert.Equal(c.t, counts{"NOT_FOUND": 1}, c.replay(letter.ID).Counts)
	c.awaitSeats(course, s[1])
	c.enroll(s[0], course).accepted()
	c.awaitSeats(course, s...)
}

func testReplayAfterDrop(c campus) {
	student, course := c.student(), c.course("ART", 1)
	c.rejectInPostgres(student)
	c.enroll(student, course).accepted()
	c.awaitDeadLetters(counts{"23514": 1})
	c.rejectInPostgres()
	c.drop(student, course).accepted()
	results := c.replay()
	require.Equal(c.t, counts{"REPLAYED": 1}, results.Counts)
	assert.Contains(c.t, results.Entries[0].Detail, "later change")
	c.awaitSeats(course)
}

func testForeignRecords(c campus) {
	s, course := c.students(2), c.course("ART", 1)
	const garbage = "\x00\xff\xfe{not JSON\r\n"
	unstamped := func(student string) string {
		return fmt.Sprintf(`{"userId":%q,"courseId":%q,"timestamp":"2027-03-15T12:00:00Z"}`, student, course)
	}
	c.deliver(course, garbage, unstamped(s[0]), unstamped(s[1]))
	letters := c.awaitDeadLetters(counts{"UNREADABLE": 1, "UNSTAMPED": 2})
	assert.Equal(c.t, new([]byte(garbage)), letters[0].OriginalBytes)
	assert.Nil(c.t, letters[0].OriginalPayload)
	assert.Empty(c.t, c.holders(course))

	// A record that the ledger did not write has to ask for its seat.
	assert.Equal(c.t, counts{"REPLAYED": 1}, c.replay(letters[1].ID).Counts)
	assert.Equal(c.t, counts{"FAILED": 2}, c.replay().Counts)
	c.awaitDeadLetters(counts{"UNREADABLE": 1, "COURSE_FULL": 1})
	c.awaitSeats(course, s[0])
	assert.Equal(c.t, counts{"PURGED": 2}, c.purge().Counts)
}

func testPoisonFlood(c campus) {
	student, course := c.student(), c.course("ART", 1)
	c.deliver(course, slices.Repeat([]string{"poison"}, 10_000)...)
	c.enroll(student, course).accepted()
	c.awaitSeats(course, student)
	c.awaitDeadLetters(counts{"UNREADABLE": 10_000})

	purged := c.purge()
	assert.Equal(c.t, counts{"PURGED": 10_000}, purged.Counts)
	assert.Len(c.t, purged.Entries, 200)
	assert.Less(c.t, c.historyLength(purged.workflowID), int64(50))
	for partition := range 6 {
		assert.Less(c.t, c.historyLength(fmt.Sprint("persist-partition-", partition)), int64(400))
	}
}
