package bench

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/loadgen"
)

// openPages is what a limit of 20,000 open files leaves for streams, beside the rush's connections.
const openPages = 18_000

// habit is a request that each open page repeats, and the mean time between two. web/e2e/rush.spec.ts counts a real page's.
type habit struct {
	path  string
	every time.Duration
}

var (
	// The server ends a stream after 10 to 15 minutes, and the page resumes it some 16 s later.
	idlePage = []habit{{"/users/{user}/notifications/stream", 766 * time.Second}}
	// The catalog polls the most. A poll comes a tenth early on average.
	pageInUse = append([]habit{
		{"/catalog/offerings?termId=BENCH", 9 * time.Second},
		{"/users/{user}/enrollments?current=true", 27 * time.Second},
		{"/me", 54 * time.Second},
	}, idlePage...)
)

// BenchmarkPages measures what open pages of the web app cost a rush with all rules. At a countdown's end every page is
// as an idle one. In use is the worst case: each student keeps touching the catalog, away from their own opening time.
func BenchmarkPages(b *testing.B) {
	rush := saturating(loadgen.Rules)
	rush.Students = max(rush.Students, openPages)
	var c comparison
	c.add("none", func(b *testing.B) measurement {
		b.Helper()
		return onKafka(b, rush).rush(b, false)
	})
	add := func(name string, habits []habit) {
		c.add(name, func(b *testing.B) measurement {
			b.Helper()
			s := onKafka(b, rush)
			userIDs, _ := s.openStreams(b, openPages)
			s.as(admin).Get("/api/v1/terms/BENCH/offerings").Want(http.StatusOK) // The first search reads the whole table.
			defer s.keepPagesOpen(b, userIDs, habits)()
			return s.rush(b, false)
		})
	}
	add("idle", idlePage)
	add("in-use", pageInUse)
	c.run(b, min(*rounds, 2))
	c.ratio("idle", "none")
	c.ratio("in-use", "none")
}

// keepPagesOpen sends the pages' requests until it is stopped, and then reports how many were answered. They share
// 256 connections, as behind a proxy. One that finds them all busy is not sent, as a page skips a poll while it waits.
func (s system) keepPagesOpen(b *testing.B, userIDs []string, habits []habit) (stop func()) {
	b.Helper()
	const connections = 256
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: connections}}
	ctx, cancel := context.WithCancel(b.Context())
	var wg sync.WaitGroup
	var due, answered, refused atomic.Int64
	busy, began := make(chan struct{}, connections), time.Now()
	send := func(path string) {
		defer func() { <-busy }()
		switch status := s.askAsPage(ctx, client, userIDs[rand.N(len(userIDs))], path); {
		case status == http.StatusOK:
			answered.Add(1)
		case ctx.Err() == nil:
			refused.Add(1)
		}
	}
	for _, h := range habits {
		wg.Go(func() {
			for next := began; ctx.Err() == nil; next = next.Add(h.every / time.Duration(len(userIDs))) {
				time.Sleep(time.Until(next))
				due.Add(1)
				select {
				case busy <- struct{}{}:
					wg.Go(func() { send(h.path) })
				default:
				}
			}
		})
	}
	return func() {
		seconds := time.Since(began).Seconds()
		cancel()
		wg.Wait()
		client.CloseIdleConnections()
		require.Greater(b, answered.Load(), refused.Load(), "the pages' requests are there to be answered")
		b.ReportMetric(float64(due.Load())/seconds, "page-due/s")
		b.ReportMetric(float64(answered.Load())/seconds, "page-answers/s")
		b.ReportMetric(float64(refused.Load()), "page-errors")
	}
}

// askAsPage returns the status, or 0. A resumed stream is closed at once, in place of the one that it would replace.
func (s system) askAsPage(ctx context.Context, client *http.Client, userID, path string) int {
	url := fmt.Sprint(s.target.URL, "/api/v1", strings.Replace(path, "{user}", userID, 1))
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return 0
	}
	request.Header.Set(s.target.Identify(userID))
	isStream := strings.HasSuffix(path, "/stream")
	if isStream {
		request.Header.Set("Last-Event-ID", "0")
	}
	response, err := client.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	if !isStream {
		_, _ = io.Copy(io.Discard, response.Body)
	}
	return response.StatusCode
}
