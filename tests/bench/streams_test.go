package bench

import (
	"bufio"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/shirou/gopsutil/v4/process"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/loadgen"
)

// BenchmarkStreams measures what idle notification streams cost a rush, and whether a notice in a rush reaches them all.
func BenchmarkStreams(b *testing.B) {
	var c comparison
	c.add("none", func(b *testing.B) measurement {
		b.Helper()
		return onKafka(b, saturating(loadgen.Spread)).rush(b, false)
	})
	c.add("idle", func(b *testing.B) measurement {
		b.Helper()
		s := onKafka(b, saturating(loadgen.Spread))
		s.openStreams(b, 10_000)
		return s.rush(b, false)
	})
	c.add("notified", func(b *testing.B) measurement {
		b.Helper()
		s := onKafka(b, saturating(loadgen.Spread))
		userIDs, streams := s.openStreams(b, 18_000)
		notified := make(chan error, 1)
		go func() { notified <- s.notifyInTheRush(b, userIDs) }()
		m := s.rush(b, false)
		require.NoError(b, <-notified)
		cut := 0
		for _, stream := range streams {
			if !readUntil(stream, "event: notification") {
				cut++
			}
		}
		b.ReportMetric(float64(cut), "streams-cut")
		return m
	})
	c.run(b, *rounds)
	c.ratio("idle", "none")
}

func (s system) notifyInTheRush(b *testing.B, userIDs []string) error {
	b.Helper()
	for enrolled := 0; enrolled < 5000; time.Sleep(100 * time.Millisecond) {
		if err := s.db.QueryRow(b.Context(), "SELECT sum(enrolled) FROM courses").Scan(&enrolled); err != nil {
			return err
		}
	}
	_, err := s.db.Exec(b.Context(), `INSERT INTO notifications (event_id, user_id, type, message, payload, created_at)
		SELECT 'notice', unnest($1::text[]), 'COURSE_REMOVED', 'A generated notice', '{}', now()`, userIDs)
	return err
}

func (s system) openStreams(b *testing.B, n int) (userIDs []string, streams []*bufio.Reader) {
	b.Helper()
	rows, _ := s.db.Query(b.Context(), "SELECT user_id FROM users WHERE role = 'STUDENT' LIMIT $1", n)
	userIDs, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(b, err)
	before := s.residentBytes(b)
	for _, id := range userIDs {
		conn, err := new(net.Dialer).DialContext(b.Context(), "tcp", strings.TrimPrefix(s.target.URL, "http://"))
		require.NoError(b, err)
		b.Cleanup(func() { _ = conn.Close() })
		_ = conn.SetDeadline(time.Now().Add(3 * time.Minute))
		_, _ = fmt.Fprintf(conn, "GET /api/v1/users/%[1]s/notifications/stream HTTP/1.1\r\nHost: 127.0.0.1\r\nX-User-Id: %[1]s\r\n\r\n", id)
		stream := bufio.NewReaderSize(conn, 256)
		require.True(b, readUntil(stream, ": open"))
		streams = append(streams, stream)
	}
	b.ReportMetric((s.residentBytes(b)-before)/1000/float64(n), "KB/stream")
	return userIDs, streams
}

func (s system) residentBytes(b *testing.B) float64 {
	b.Helper()
	server, err := process.NewProcess(int32(s.process.Pid()))
	require.NoError(b, err)
	memory, err := server.MemoryInfo()
	require.NoError(b, err)
	return float64(memory.RSS)
}

func readUntil(stream *bufio.Reader, wanted string) bool {
	for {
		line, err := stream.ReadString('\n')
		if err != nil || strings.TrimSpace(line) == wanted {
			return err == nil
		}
	}
}
