package activities_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/activities"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/kafka"
	"registrar/internal/postgres"
)

// parkCart has Postgres reject S1's whole cart for one move in its middle.
func (c *campus) parkCart() event.Record {
	c.t.Helper()
	c.reject("course_id = 'C17'")
	record := c.admit(keyed(adds("S1", cart...)))
	require.Equal(c.t, activities.Progress{Parked: 1}, c.persist(c.log(record)))
	return record
}

func TestAChangeIsParkedWholeKeepsItsSeatsAndIsReplayedWhole(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	record := c.parkCart()
	assert.Zero(t, c.persist(c.log(record)), "a second copy is no second dead letter")
	assert.Empty(t, c.texts("SELECT course_id FROM enrollments"))
	assert.Empty(t, c.relay())
	for _, want := range []int{1, 0} {
		published, err := c.DeadLetters.PublishDeadLetters(t.Context())
		require.NoError(t, err)
		assert.Equal(t, want, published)
	}

	require.NoError(t, c.redis.FlushAll(t.Context()).Err())
	assert.Equal(t, 1, c.rebuild().Parked)
	assert.Equal(t, cart, c.held())
	assert.Equal(t, enrollment.CourseFull, c.refusal(adds("S2", "C31")).Code)
	assert.Equal(t, enrollment.DuplicateRequest, c.refusal(keyed(adds("S1", cart...))).Code)
	assert.Empty(t, c.differences())

	assert.Equal(t, activities.Tally{postgres.OutcomeFailed: 1}, c.replay())
	assert.Empty(t, c.texts("SELECT course_id FROM enrollments"))
	c.reject("false")
	assert.Equal(t, activities.Tally{postgres.OutcomeReplayed: 1}, c.replay())
	assert.Equal(t, []string{""}, c.texts("SELECT detail FROM dead_letter_results"))
	assert.Equal(t, cart, c.stored("S1", enrollment.Confirmed))
	assert.Equal(t, cart, c.held())
	events := byID(t, c.relay())
	assert.Len(t, events, len(cart))
	assert.Equal(t, enrollmentID("C31", "S1"), events[record.EventID(31)], "a replay keeps the ids")
	c.assertAtRest()
}

func TestALaterDropOutlastsAReplay(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.parkCart()
	c.commit(drops("S1", "C31"))
	c.reject("false")
	assert.Equal(t, activities.Tally{postgres.OutcomeReplayed: 1}, c.replay())
	assert.Equal(t, []string{"A later change to the same enrollment stands"}, c.texts("SELECT detail FROM dead_letter_results"))
	assert.Equal(t, cart[:31], c.stored("S1", enrollment.Confirmed))
	assert.Equal(t, cart[:31], c.held())
	c.assertAtRest()
}

func TestAPurgeFreesEverySeatAndVoidsEveryCopy(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	record := c.parkCart()
	c.reject("false")
	assert.Equal(t, activities.Tally{postgres.OutcomePurged: 1}, c.purge())
	assert.Empty(t, c.held())

	c.commit(adds("S2", cart[16:]...))
	assert.Equal(t, activities.Progress{Superseded: 1}, c.persist(c.log(record)))
	assert.Empty(t, c.stored("S1", enrollment.Confirmed))
	assert.Equal(t, cart[16:], c.held())
	assert.Len(t, c.relay(), 16)
	c.assertAtRest()
}

func TestAPurgeAfterARebuildUndoesAddsAndDropsAlike(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.commit(adds("S1", cart[:16]...))
	exchange := drops("S1", cart[:16]...)
	exchange.Items = append(exchange.Items, adds("S1", cart[16:]...).Items...)
	c.reject("course_id = 'C31'") // Drops are written first, so they have to be rolled back.
	c.commit(exchange)
	assert.Equal(t, cart[:16], c.stored("S1", enrollment.Confirmed))
	c.rebuild()
	assert.Equal(t, cart, c.held())

	c.purge()
	assert.Equal(t, cart[:16], c.held())
	assert.Equal(t, enrollment.AlreadyEnrolled, c.refusal(adds("S1", "C00")).Code)
	c.assertAtRest()
}

func TestAnUnstampedRecordHasToAskForItsSeat(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.commit(adds("S2", "C00"))
	c.persist(c.send(kafka.Message{Topic: kafka.LogTopic, Value: []byte(`{"userId":"S1","courseId":"C00"}`)}))
	assert.Equal(t, activities.Tally{postgres.OutcomeFailed: 1}, c.replay())
	assert.Equal(t, []string{"COURSE_FULL"}, c.texts("SELECT error_code FROM dead_letters"))

	c.commit(drops("S2", "C00"))
	assert.Equal(t, activities.Tally{postgres.OutcomeReplayed: 1}, c.replay())
	c.persistAll()
	assert.Equal(t, []string{"C00"}, c.stored("S1", enrollment.Confirmed))
	c.assertAtRest()
}
