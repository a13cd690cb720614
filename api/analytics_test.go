package api

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBucketsFollowTheClocksOfAZone(t *testing.T) {
	for _, c := range []struct {
		zone, now string
		width     time.Duration
		want      []string
	}{
		// The clocks went back on 1 November.
		{"America/New_York", "2026-11-03T03:00:00Z", 24 * time.Hour, []string{"10-31 04:00", "11-01 04:00", "11-02 05:00"}},
		{"America/New_York", "2026-11-01T12:00:00Z", 6 * time.Hour, []string{"10-31 22:00", "11-01 04:00", "11-01 11:00"}},
		{"America/New_York", "2026-11-01T06:30:00Z", time.Hour, []string{"11-01 04:00", "11-01 05:00", "11-01 06:00"}},
		{"Asia/Kolkata", "2026-11-01T06:10:00Z", time.Hour, []string{"11-01 03:30", "11-01 04:30", "11-01 05:30"}},
	} {
		zone, err := time.LoadLocation(c.zone)
		require.NoError(t, err)
		now, err := time.Parse(time.RFC3339, c.now)
		require.NoError(t, err)
		starts := bucketStarts(now.In(zone), c.width, len(c.want))
		assert.Equal(t, c.want, convert(starts, func(start time.Time) string { return start.Format("01-02 15:04") }), c)
	}
}
