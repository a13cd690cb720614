package bench

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"registrar/cmd/registrar/loadgen"
)

// searchable stores 30,000 courses and some people, whose names are made of a few dozen syllables.
const searchable = `
CREATE FUNCTION pg_temp.word(n bigint) RETURNS text LANGUAGE sql AS $$
    SELECT initcap(s[1 + n % 24] || s[1 + n / 24 % 24] || s[1 + n / 576 % 3])
    FROM string_to_array('an bel cor da el fin gra hu is jo ka lem mor ni os pe qui ro sa tu ul vi wen yo', ' ') s $$;
INSERT INTO courses (course_id, course_name, department, total_capacity)
SELECT upper(pg_temp.word(i % 150)) || '-' || 1000 + i / 150,
    (ARRAY['Introduction to', 'Advanced', 'Topics in', 'History of'])[1 + i % 4] || ' ' || pg_temp.word(i * 7) || ' ' || pg_temp.word(i * 13 / 5),
    pg_temp.word(i % 150) || ' Studies', least(i % 5, 1) * 50
FROM generate_series(0, 29999) i;
INSERT INTO users (user_id, username, email)
SELECT 'S' || i, pg_temp.word(i) || ' ' || pg_temp.word(i / 300), 's' || i || '@bench.invalid' FROM generate_series(1, PEOPLE) i`

// BenchmarkSearch asks for one word or two, the starts of words, codes, and the whole list, in equal shares.
func BenchmarkSearch(b *testing.B) {
	b.Run("courses", func(b *testing.B) { search(b, 50_000, 16, "/courses/search?q=") })
	b.Run("open-courses", func(b *testing.B) { search(b, 50_000, 16, "/courses/search?open=true&q=") })
	b.Run("people", func(b *testing.B) { search(b, 500_000, 1, "/admin/users?q=") })
}

func search(b *testing.B, people, clients int, path string) {
	b.Helper()
	s := newStack(b)
	execute(b, s.DB, strings.Replace(searchable, "PEOPLE", fmt.Sprint(people), 1))
	execute(b, s.DB, "VACUUM ANALYZE")
	p := s.Serve("", "REGISTRAR_OTHER_RATE=1000000", "REGISTRAR_OTHER_BURST=1000000")
	var words []string
	assert.NoError(b, s.DB.QueryRow(b.Context(), "SELECT array_agg(DISTINCT split_part(username, ' ', 1)) FROM users").Scan(&words))
	typed := func(i int) string {
		word, other := words[i/8*31%len(words)], words[i/8*17%len(words)]
		return url.QueryEscape([]string{word, word[:3], word + " " + other[:2], fmt.Sprint(word, 1000+i%200), "intro " + word[:4], "topics", word[:1], ""}[i%8])
	}
	began := time.Now()
	p.As(admin).Get("/api/v1" + path)
	b.ReportMetric(time.Since(began).Seconds(), "first-s")
	took := ask(b, clients, func(i int) string { return p.URL + "/api/v1" + path + typed(i) })
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(took))/askFor.Seconds(), "per-s")
	b.ReportMetric(loadgen.PercentilesOf(took).P95, "p95-ms")
}

const askFor = 10 * time.Second

// ask has some clients get one address after another, and returns how long each took.
func ask(b *testing.B, clients int, address func(i int) string) (took []time.Duration) {
	b.Helper()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	defer client.CloseIdleConnections()
	var mutex sync.Mutex
	var group sync.WaitGroup
	until := time.Now().Add(askFor)
	for n := range clients {
		group.Go(func() {
			for i := n * 1001; time.Now().Before(until); i++ {
				request, _ := http.NewRequestWithContext(b.Context(), http.MethodGet, address(i), nil)
				request.Header.Set("X-User-Id", admin)
				began := time.Now()
				response, err := client.Do(request)
				if !assert.NoError(b, err) {
					return
				}
				_, _ = io.Copy(io.Discard, response.Body)
				_ = response.Body.Close()
				if !assert.Equal(b, http.StatusOK, response.StatusCode) {
					return
				}
				mutex.Lock()
				took = append(took, time.Since(began))
				mutex.Unlock()
			}
		})
	}
	group.Wait()
	return took
}
