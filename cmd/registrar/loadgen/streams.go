package loadgen

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// streams are the notification streams of open pages.
type streams struct {
	conns []net.Conn
	ended atomic.Int64
}

// open spreads the plan's streams evenly over its students.
func (s *streams) open(ctx context.Context, p *Plan, w *wire) error {
	s.conns = make([]net.Conn, *p.Streams)
	opening, ctx := errgroup.WithContext(ctx)
	opening.SetLimit(32)
	for i := range s.conns {
		opening.Go(func() error {
			student, c := i*p.Students/len(s.conns), connection{wire: w}
			if err := c.dial(ctx); err != nil {
				return err
			}
			s.conns[i] = c.conn
			return s.listen(&c, int32(student), "/users/"+p.studentID(student)+"/notifications/stream")
		})
	}
	if err := opening.Wait(); err != nil {
		return fmt.Errorf("opening %d streams, which --streams sets: %w", len(s.conns), err)
	}
	return nil
}

func (s *streams) listen(c *connection, student int32, path string) error {
	_ = c.conn.SetDeadline(time.Now().Add(answerTimeout))
	_, err := c.conn.Write(c.compose(student, http.MethodGet, path, "", ""))
	if err == nil {
		err = c.response.Header.Read(c.reader)
	}
	if err != nil {
		return err
	}
	if status := c.response.StatusCode(); status != http.StatusOK {
		return &refusedError{request: "GET " + path, status: status, Message: http.StatusText(status)}
	}
	_ = c.conn.SetDeadline(time.Time{})
	go func() {
		for {
			if _, err := c.reader.Discard(c.reader.Size()); err != nil {
				if !errors.Is(err, net.ErrClosed) {
					s.ended.Add(1)
				}
				return
			}
		}
	}()
	return nil
}

func (s *streams) close() {
	for _, conn := range s.conns {
		if conn != nil {
			_ = conn.Close()
		}
	}
}
