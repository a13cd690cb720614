package api

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"registrar/internal/enrollment"
	"registrar/internal/notify"
)

const (
	// keepAliveEvery is well within the time that proxies give a silent connection.
	keepAliveEvery = 15 * time.Second
	// streamLife makes a client connect again, and so show that it still may.
	streamLife  = 10 * time.Minute
	sendTimeout = 3 * time.Second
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
		defer stream.Close()
		_, w := humachi.Unwrap(hc)
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Accel-Buffering", "no") // Or nginx holds events back.
		// Streams that began together, as after a restart, do not all end together.
		ctx, cancel := context.WithTimeout(hc.Context(), streamLife+rand.N(streamLife/2))
		defer cancel()
		s.push(ctx, w, stream)
	}}, nil
}

// push sends events until anything fails. The client then resumes, here or at another process.
func (s *Server) push(ctx context.Context, w http.ResponseWriter, stream *notify.Stream) {
	controller := http.NewResponseController(w)
	send := func(lines []byte) bool {
		_ = controller.SetWriteDeadline(time.Now().Add(sendTimeout))
		defer func() { _ = controller.SetWriteDeadline(time.Time{}) }()
		_, err := w.Write(lines)
		return err == nil && controller.Flush() == nil
	}
	// An id with no data is no event, but lets a client resume that has had none yet.
	lines := fmt.Appendf(nil, ": open\nretry: 2000\nid: %d\n\n", stream.Position())
	for keepAlive := time.Tick(keepAliveEvery); len(lines) == 0 || send(lines); {
		lines = nil
		select {
		case <-stream.News():
			next, err := stream.Next(ctx)
			if err != nil {
				return
			}
			for _, n := range next {
				data, err := json.Marshal(notificationOf(n))
				if err != nil {
					return
				}
				lines = fmt.Appendf(lines, "id: %d\nevent: notification\ndata: %s\n\n", n.ID, data)
			}
		case <-keepAlive:
			lines = []byte(": keep-alive\n\n")
		case <-s.Notifications.Stopped():
			return
		case <-ctx.Done():
			return
		}
	}
}
