package activities_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/activities"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/kafka"
)

// byID maps each event's id to its entity, and fails if two share an id.
func byID(t *testing.T, events []event.Event) map[string]string {
	t.Helper()
	entities := map[string]string{}
	for _, e := range events {
		entities[e.ID] = e.Payload.EntityID
	}
	require.Len(t, entities, len(events), "events share an id")
	return entities
}

func enrollmentID(courseID, userID string) string {
	return event.EnrollmentID(enrollment.Pair{CourseID: courseID, UserID: userID})
}

func TestTheLargestChangeTakesEffectOnceWithAnEventForEachMove(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	record := c.admit(adds("S1", cart...))
	assert.Equal(t, activities.Progress{Applied: 1}, c.persist(c.log(record)))
	assert.Equal(t, activities.Progress{Superseded: 1}, c.persist(c.log(record)))
	assert.Equal(t, cart, c.stored("S1", enrollment.Confirmed))
	assert.Equal(t, cart, c.held())
	c.assertAtRest()

	want := map[string]string{}
	for i, id := range cart {
		want[record.EventID(i)] = enrollmentID(id, "S1")
	}
	require.Len(t, want, enrollment.MaxMoves)
	assert.Equal(t, want, byID(t, c.relay()))
	c.exec("UPDATE journal SET relayed = false") // As after a crash between publishing and marking.
	assert.Equal(t, want, byID(t, c.relay()))
}

func TestChangesThatOvertakeEachOtherComeToTheSameEnd(t *testing.T) {
	t.Parallel()
	// A record goes to the partition of its first course.
	const dropFrom, addFrom = 9, 21
	for name, order := range map[string][]int{"backwards": {2, 1, 0}, "the drop first": {1, 0, 2}, "the drop last": {0, 2, 1}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newCampus(t)
			partitions := []int32{
				c.log(c.admit(adds("S1", cart...))),
				c.log(c.admit(drops("S1", cart[dropFrom:]...))),
				c.log(c.admit(adds("S1", courses[addFrom:]...))),
			}
			require.Len(t, slices.Compact(slices.Sorted(slices.Values(partitions))), 3, "each change needs a partition of its own")
			for _, nth := range order {
				c.persist(partitions[nth])
				assert.Subset(t, c.held(), c.stored("S1", enrollment.Confirmed), "the ledger must count whoever Postgres does")
			}
			kept := slices.Concat(cart[:dropFrom], courses[addFrom:])
			assert.Equal(t, kept, c.stored("S1", enrollment.Confirmed))
			assert.Equal(t, cart[dropFrom:addFrom], c.stored("S1", enrollment.Cancelled))
			assert.Equal(t, kept, c.texts("SELECT course_id FROM courses WHERE enrolled = 1 ORDER BY 1"))
			assert.Equal(t, kept, c.held())
			assert.Len(t, byID(t, c.relay()), len(cart)+len(cart[dropFrom:])+len(courses[addFrom:]))
			c.assertAtRest()
		})
	}
}

func TestARepeatedDropDoesNotHoldTheSeat(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.commit(adds("S1", "C00"))
	first, second := c.admit(drops("S1", "C00")), c.admit(drops("S1", "C00"))
	require.Equal(t, enrollment.CourseFull, c.refusal(adds("S2", "C00")).Code)

	c.persist(c.log(first))
	c.commit(adds("S2", "C00"))
	c.persist(c.log(second))
	assert.Equal(t, []string{"C00"}, c.held(), "the second drop has no seat to free")
	assert.Len(t, c.relay(), 3, "nor does it make an event")
	c.assertAtRest()
}

func TestARestatedMoveKeepsItsTimeAndMakesNoEvent(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	first := c.commit(adds("S1", "C00"))
	c.relay()

	// No rule restates a pair yet, so the move is added to a real change.
	second := *c.admit(adds("S1", "C01")).Change
	second.Time = first.Time.Add(time.Hour)
	second.Moves = append(second.Moves, enrollment.Move{CourseID: "C00", Status: enrollment.Confirmed, Restates: true})
	c.persist(c.log(event.RecordOf(&second)))

	const since = "SELECT course_id FROM enrollments WHERE created_at = $1 AND seq = $2"
	assert.Equal(t, []string{"C00"}, c.texts(since, first.Time, second.Stamp.Seq))
	assert.Equal(t, []string{"C01"}, c.texts(since, second.Time, second.Stamp.Seq))
	assert.Equal(t, map[string]string{second.EventID(0): enrollmentID("C01", "S1")}, byID(t, c.relay()))
}

func TestARestatedMoveThatComesFirstBringsItsPairAlong(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	first, second := c.admit(adds("S1", "C00")), *c.admit(adds("S1", "C01")).Change
	second.Moves = append(second.Moves, enrollment.Move{CourseID: "C00", Status: enrollment.Confirmed, Restates: true})
	c.persist(c.log(event.RecordOf(&second)))
	assert.Equal(t, cart[:2], c.stored("S1", enrollment.Confirmed))
	assert.Len(t, c.relay(), 2, "here it is what enrolls the student")
	assert.Equal(t, activities.Progress{Superseded: 1}, c.persist(c.log(first)))
	c.assertAtRest()
}

func TestARecordOfFormat1KeepsItsEventIDs(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	// The record and both ids are the output of the first release's code.
	const swap = `{"eventId":"01a032ff-7efb-7000-8000-00040000009a","userId":"S1","courseId":"C01","status":"CONFIRMED","stamp":{"epoch":1,"seq":77},"timestamp":"2026-08-24T09:00:00.123Z","cause":"STUDENT","replaces":"C00"}`
	c.persist(c.send(kafka.Message{Topic: kafka.LogTopic, Key: []byte("C01"), Value: []byte(swap)}))
	assert.Equal(t, []string{"C01"}, c.stored("S1", enrollment.Confirmed))
	assert.Equal(t, []string{"C00"}, c.stored("S1", enrollment.Cancelled))
	assert.Equal(t, map[string]string{
		"01a032ff-7efb-7000-8000-00040000009a": enrollmentID("C01", "S1"),
		"01a032ff-7efb-7000-8000-00040000009b": enrollmentID("C00", "S1"),
	}, byID(t, c.relay()))
}

func TestARecordOfAnUnknownVersionIsParkedAsAStray(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	record := c.admit(adds("S1", "C00"))
	stray := *record.Change
	stray.Version, stray.UserID = enrollment.Format+1, "S2"
	c.log(event.RecordOf(&stray))
	assert.Equal(t, activities.Progress{Applied: 1, Parked: 1}, c.persist(c.log(record)))
	assert.Equal(t, []string{"UNKNOWN_VERSION"}, c.texts("SELECT error_code FROM dead_letters WHERE user_id IS NULL"))

	assert.Equal(t, 1, c.replay()["FAILED"])
	assert.Zero(t, c.rebuild().Parked, "it holds no seat")
	assert.Empty(t, c.stored("S2", enrollment.Confirmed))
	c.assertAtRest()
}
