package event_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/event"
)

// FuzzDecodeChange checks that no record can stop a partition: it is either refused, and so parked, or
// a change that the journal can store and a rebuild can read back.
func FuzzDecodeChange(f *testing.F) {
	for _, seed := range []string{
		`{"eventId":"e","userId":"S","courseId":"B","status":"CONFIRMED","stamp":{"epoch":1,"seq":2},"timestamp":"2027-01-25T09:00:00Z",` +
			`"cause":"STUDENT","actor":{"id":"S","role":"STUDENT","name":"Zoë"},"replaces":"A","key":"k","fingerprint":"f","deadLetterId":3}`,
		`{"userId":"S","courseId":"A","status":"CANCELLED","stamp":{"epoch":1048575,"seq":8589934591},"timestamp":"9999-12-31T23:59:59.5-08:00","reason":"\u0000\ud800"}`,
		`{"userId":"S","courseId":"A","status":"WAITLISTED","stamp":{"epoch":1,"seq":1},"timestamp":"2027-01-25T09:00:00+24:00"}`,
		`{"version":2,"userId":"S","stamp":{"epoch":1,"seq":1},"timestamp":"2027-01-25T09:00:00Z","waivers":["HOLD"],` +
			`"moves":[{"courseId":"A","status":"CONFIRMED","replaces":"B"},{"courseId":"B","status":"CANCELLED"},{"courseId":"C","status":"CONFIRMED","restates":true}]}`,
		`{"version":3,"moves":{}}`,
		`{"userId":"S","courseId":"A","timestamp":1800000000000}`,
		`{"userId":"S","courseId":"A","other":[{"a":"\\"}]}`,
		`{"\`, `null`, ``,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, record []byte) {
		change, err := event.DecodeChange(record)
		if err != nil {
			return
		}
		require.Equal(t, change.Stamp, enrollment.StampOf(change.Stamp.Rank()))
		body := event.EncodeJournaled([]event.Journaled{{Record: event.Record{Change: change, Bytes: record}, Effects: []event.Effect{event.Created}}})
		require.True(t, json.Valid(body), "%s", body)
		journaled, err := event.DecodeJournaled(body)
		require.NoError(t, err)
		again := journaled[0].Change
		require.NoError(t, again.Check())
		require.Equal(t, change.Moves, again.Moves)
		require.Equal(t, change.Stamp, again.Stamp)
		require.True(t, change.Time.Equal(again.Time))
	})
}

// FuzzChangesGiveEvents checks that a record which is taken reads the same when it is written again, as a replay does, and
// that the relay makes of it events which the consumers take.
func FuzzChangesGiveEvents(f *testing.F) {
	const head = `{"version":2,"userId":"S","stamp":{"epoch":1,"seq":1},"timestamp":"2027-01-25T09:00:00Z","actor":{"id":"A","role":"ADMIN","name":"Zoë"},`
	for n, seed := range []string{
		head + `"cause":"PROMOTION","moves":[{"courseId":"A","status":"CONFIRMED","replaces":"B","reserve":"R"},{"courseId":"B","status":"CANCELLED"}]}`,
		head + `"cause":"STUDENT","reason":"\u0000","moves":[{"courseId":"A","status":"CONFIRMED","restates":true,"credits":2.5,"creditsBefore":1}]}`,
		head + `"cause":"DRAW","outcomes":"0wB","moves":[{"courseId":"A","status":"CONFIRMED","permits":["p"]},{"courseId":"B","status":"WAITLISTED","with":["C"]}]}`,
		head + `"moves":[{"courseId":"A","status":"OFFERED","termId":"T","offerExpiresAt":"2027-01-26T09:00:00+01:00"}]}`,
		head + `"moves":[{"courseId":"A","status":"OFFERED","offerExpiresAt":"2027-01-26T09:00:00+24:00"}]}`,
		head + `"actor":{"id":"` + strings.Repeat("x", 501) + `"},"moves":[{"courseId":"A","status":"CONFIRMED"}]}`,
		`{"userId":"S","courseId":"B","status":"CONFIRMED","replaces":"A","stamp":{"epoch":1,"seq":2},"timestamp":"2027-01-25T09:00:00Z"}`,
	} {
		f.Add([]byte(seed), uint8(n))
	}
	effects := []event.Effect{event.Created, event.Superseded, "CONFIRMED", "WAITLISTED", "OFFERED", "CANCELLED"}
	f.Fuzz(func(t *testing.T, record []byte, effect uint8) {
		change, err := event.DecodeChange(record)
		if err != nil {
			return
		}
		written := event.RecordOf(change).Bytes
		again, err := event.DecodeChange(written)
		require.NoError(t, err, "%s", written)
		require.JSONEq(t, string(written), string(event.RecordOf(again).Bytes))

		journaled := event.Journaled{Record: event.Record{Change: change, Bytes: record}}
		for n := range change.Moves {
			journaled.Effects = append(journaled.Effects, effects[(int(effect)+n)%len(effects)])
		}
		events, err := event.AppendChanges(nil, event.EncodeJournaled([]event.Journaled{journaled}))
		require.NoError(t, err)
		require.LessOrEqual(t, len(events), len(change.Moves))
		ids := map[string]bool{}
		for _, e := range events {
			received, err := event.Delivery{Topic: e.Topic, Key: e.Key, Value: e.Value}.Decode()
			require.NoError(t, err, "%s", e.Value)
			require.Equal(t, []string{e.ID, e.Type, string(e.Key)}, []string{received.ID, string(event.PeekType(e.Value)), received.EntityID})
			require.False(t, ids[e.ID], "two events have one id")
			ids[e.ID] = true
		}
	})
}
