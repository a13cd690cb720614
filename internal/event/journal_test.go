package event

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A row that can't be read stops the relay, and every rebuild for a day.
func TestTheJournalCanBeReadWithAnyRecordThatWasTaken(t *testing.T) {
	const head = `{"userId":"S1","courseId":"ART","status":"CONFIRMED","stamp":{"epoch":1,"seq":1},"timestamp":"2026-08-24T09:00:00Z","extra":`
	taken := 0
	for _, depth := range []int{1, 1000, 9997, 9998, 9999, 10000} {
		record := []byte(head + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "}")
		change, err := DecodeChange(record)
		if err != nil {
			continue
		}
		taken++
		events, err := AppendChanges(nil, EncodeJournaled([]Journaled{{Record{change, record}, []Effect{Created}}}))
		require.NoError(t, err, "depth %d", depth)
		assert.Len(t, events, 1)
	}
	assert.GreaterOrEqual(t, taken, 2, "an unknown field is no reason to park a record")
}
