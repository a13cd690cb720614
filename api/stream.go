package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/notify"
)

const (
	// keepAliveEvery is well within the time that proxies give a silent connection.
	keepAliveEvery = 15 * time.Second
	// streamLife makes a client connect again, and so show that it still may.
	streamLife  = 10 * time.Minute
	sendTimeout = 10 * time.Second
)

func (s *Server) streamNotifications(ctx context.Context, in *struct {
	UserPath
	LastEventID string `header:"Last-Event-ID" maxLength:"20" doc:"Resume after this id. Without it, the stream starts from now."`
},
) (*huma.StreamResponse, error) {
	after := int64(math.MaxInt64)
	if in.LastEventID != "" {
		var err error
		if after, err = strconv.ParseInt(in.LastEventID, 10, 64); err != nil || after < 0 {
			return nil, enrollment.Invalid("Last-Event-ID", "must be an id that the stream sent")
		}
	}
	stream, err := s.Notifications.Open(ctx, in.UserID, after)
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(hc huma.Context) {
		_, w := humachi.Unwrap(hc)
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Accel-Buffering", "no")       // Or nginx holds events back.
		w.Header().Set("Transfer-Encoding", "identity") // The body ends when the connection does.
		// An id with no data is no event, but lets a client resume that has had none yet.
		_, _ = fmt.Fprintf(w, ": open\nretry: 2000\nid: %d\n\n", stream.Position())
		// Taken from net/http, an idle stream keeps one small stack, in place of two large ones, buffers and a request.
		controller := http.NewResponseController(w)
		if controller.Flush() == nil {
			if conn, _, err := controller.Hijack(); err == nil {
				go push(conn, stream, s.stillMay(actor(ctx).ID, in.UserID)) //nolint:contextcheck // It outlives the request, and the hub ends it.
				return
			}
		}
		stream.Close()
	}}, nil
}

// stillMay is asked before each event, so that one who follows another's stream loses it with their right.
func (s *Server) stillMay(callerID, ownerID string) func() bool {
	return func() bool {
		if callerID == ownerID {
			return true
		}
		ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
		defer cancel()
		caller, err := s.Postgres.User(ctx, callerID)
		return err == nil && caller.Active && access.Viewers.Check(caller.Actor(), "") == nil
	}
}

// push sends events until anything fails. The client then resumes, here or at another process.
func push(conn net.Conn, stream *notify.Stream, may func() bool) {
	defer stream.Close()
	defer conn.Close()
	// Streams that began together, as after a restart, do not all end together.
	ends := time.Now().Add(streamLife + rand.N(streamLife/2))
	// One read waits for all three: the client leaving, a keep-alive falling due, and news.
	stream.OnNews(func() { _ = conn.SetReadDeadline(time.Now()) })
	for due, unread := time.Now().Add(keepAliveEvery), make([]byte, 1); time.Now().Before(ends); {
		_ = conn.SetReadDeadline(due)
		lines, err := eventLines(stream)
		if err != nil || (len(lines) > 0 && !may()) {
			return
		}
		if len(lines) == 0 && !time.Now().Before(due) {
			lines = []byte(": keep-alive\n\n")
		}
		if len(lines) > 0 {
			_ = conn.SetWriteDeadline(time.Now().Add(sendTimeout))
			if _, err := conn.Write(lines); err != nil {
				return
			}
			due = time.Now().Add(keepAliveEvery)
		} else if _, err := conn.Read(unread); !errors.Is(err, os.ErrDeadlineExceeded) {
			return
		}
	}
}

func eventLines(stream *notify.Stream) (lines []byte, err error) {
	next, err := stream.Next(context.Background())
	for _, n := range next {
		data, err := json.Marshal(notificationOf(n))
		if err != nil {
			return nil, err
		}
		lines = fmt.Appendf(lines, "id: %d\nevent: notification\ndata: %s\n\n", n.ID, data)
	}
	return lines, err
}
