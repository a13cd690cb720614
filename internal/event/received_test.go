package event

import (
	stdjson "encoding/json"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
)

var producedAt = time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC)

func delivered(value string) Delivery {
	return Delivery{Key: []byte("key"), Value: []byte(value), Timestamp: producedAt}
}

var readable = map[string]Received{
	`{"action":"A","entityId":42,"actorId":7,"reason":{"code":1}}`:            {EntityID: "42", ActorID: "7", Reason: `{"code":1}`},
	`{"action":"A","actorId":null,"beforeState":null,"afterState":"null"}`:    {},
	`{"action":"A","beforeState":"[1]","afterState":"plain words"}`:           {Before: `[1]`, After: `"plain words"`},
	`{"action":"A","actorName":"a\u0000b","afterState":{"x":"\u0000"}}`:       {ActorName: "a\uFFFDb", After: `{"x":"\u0000"}`},
	`{"action":"A","entityId":"caf\u00e9 \"x\""}`:                             {EntityID: `café "x"`},
	`{"action":"A","occurredAt":"last week"}`:                                 {},
	`{"action":"A","occurredAt":"9999-12-31T23:59:59-05:00"}`:                 {},
	`{"action":"A","afterState":1,"payload":{"action":"B"}}`:                  {After: "1"},
	` { "eventType" : "A" , "payload" : { "entityId" : 5 , "own" : true } } `: {EntityID: "5", After: `{ "entityId" : 5 , "own" : true }`},
}

func TestDecodeReadsByShape(t *testing.T) {
	for value, want := range readable {
		got, err := delivered(value).Decode()
		require.NoError(t, err, value)
		want.ID, want.Action, want.OccurredAt = got.ID, "A", producedAt
		if want.EntityID == "" {
			want.EntityID = "key"
		}
		assert.Equal(t, want, got, value)
	}
}

func TestDecodeNamesTheCause(t *testing.T) {
	for value, cause := range map[string]string{
		``:                                    "not JSON",
		`{"action":"A","skipped":[1,,]}`:      "not JSON",
		"{\"action\":\"\xff\"}":               "UTF-8",
		`[{"action":"A"}]`:                    "not an event",
		`null`:                                "neither an action",
		`{"entityId":"1","payload":"action"}`: "neither an action",
		`{"action":"A","entityId":"` + strings.Repeat("x", 501) + `"}`: "at most 500 bytes",
	} {
		_, err := delivered(value).Decode()
		assert.ErrorContains(t, err, cause, value)
	}
}

func FuzzDecodeGivesWhatPostgresCanStore(f *testing.F) {
	for value := range readable {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		PeekType([]byte(value))
		e, err := delivered(value).Decode()
		if err != nil {
			return
		}
		for _, field := range []string{e.ID, e.Producer, e.Action, e.EntityType, e.EntityID, e.ActorID, e.ActorRole, e.ActorName, e.Reason, e.Before, e.After} {
			require.True(t, utf8.ValidString(field) && !strings.Contains(field, "\x00"), "%q", field)
		}
		for _, state := range []string{e.Before, e.After} {
			require.True(t, state == "" || stdjson.Valid([]byte(state)), "%q", state)
		}
	})
}

func journalChange(status enrollment.Status, cause enrollment.Cause, replaces string) *enrollment.Change {
	c := &enrollment.Change{
		Version: enrollment.Format, UserID: "STU-00001", Moves: []enrollment.Move{{CourseID: "ART", Status: status, Replaces: replaces}},
		Cause: cause, Stamp: enrollment.Stamp{Epoch: 1, Seq: 2},
		Time: producedAt, Actor: enrollment.Actor{ID: "STU-00001", Role: enrollment.Student, Name: "Demo Student 00001"},
	}
	if status == enrollment.Confirmed && replaces != "" {
		c.Moves = append(c.Moves, enrollment.Move{CourseID: replaces, Status: enrollment.Cancelled})
	}
	return c
}

func journalRow(status enrollment.Status, cause enrollment.Cause, replaces string, effects ...Effect) []byte {
	return EncodeJournaled([]Journaled{{RecordOf(journalChange(status, cause, replaces)), effects}})
}

func TestEachMoveThatChangesSomethingIsOneEvent(t *testing.T) {
	const confirmed, waitlisted, cancelled = enrollment.Confirmed, enrollment.Waitlisted, enrollment.Cancelled
	for _, tc := range []struct {
		row  []byte
		want []Kind
	}{
		{journalRow(confirmed, enrollment.ByStudent, "", Parked), nil},
		{journalRow(cancelled, enrollment.ByStaff, "", Effect(cancelled)), nil},
		{journalRow(cancelled, enrollment.ByStudent, "", Created), []Kind{Dropped}},
		{journalRow(confirmed, enrollment.ByReplay, "", Created), []Kind{StaffEnrolled}},
		{journalRow(waitlisted, enrollment.ByStudent, "BIO", Created), []Kind{JoinedWaitlist}},
		{journalRow(confirmed, enrollment.ByPromotion, "BIO", Effect(waitlisted), Effect(confirmed)), []Kind{Promoted, Dropped}},
	} {
		events, err := AppendChanges(nil, tc.row)
		require.NoError(t, err)
		var got []Kind
		for move, e := range events {
			received, err := Delivery{Value: e.Value}.Decode()
			require.NoError(t, err)
			assert.Equal(t, journalChange(confirmed, "", "").EventID(move), received.ID)
			got = append(got, Kind{string(PeekType(e.Value)), received.Action, received.EntityType})
		}
		assert.Equal(t, tc.want, got, "%s", tc.row)
	}
}

func BenchmarkEvent(b *testing.B) {
	row := journalRow(enrollment.Confirmed, enrollment.ByStudent, "", Created)
	events, _ := AppendChanges(nil, row)
	b.Run("derive", func(b *testing.B) {
		for b.Loop() {
			events, _ = AppendChanges(events[:0], row)
		}
	})
	b.Run("decode", func(b *testing.B) {
		for b.Loop() {
			_, _ = Delivery{Value: events[0].Value}.Decode()
		}
	})
	b.Run("peek", func(b *testing.B) {
		for b.Loop() {
			PeekType(events[0].Value)
		}
	})
}
