package event_test

import (
	"encoding/json"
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
