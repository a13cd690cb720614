package loadgen

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/identity"
)

func plannedDay(t *testing.T, students, sections int, seed uint64) *Plan {
	t.Helper()
	p := &Plan{Scenario: Day, Name: "BENCH-T", Duration: time.Second, Connections: 4, Students: students, Courses: sections, Seed: seed, Streams: new(0)}
	require.NoError(t, p.Complete(t.Context(), Target{URL: "http://127.0.0.1"}))
	return p
}

func TestAGeneratedUniversityHasVirginiasShape(t *testing.T) {
	p := plannedDay(t, 1000, 8000, 0)
	counts, codes := map[string]int{}, map[string]bool{}
	for _, c := range p.day.courses {
		codes[c.Code] = true
		for what, has := range map[string]bool{"linked": c.Needs != nil, "pooled": c.PoolID != "", "untimed": c.Meetings == nil} {
			if has {
				counts[what]++
			}
		}
	}
	counts["offerings"] = len(codes)
	for what, virginia := range map[string]int{"offerings": 2926, "linked": 1206, "pooled": 432, "untimed": 3605} {
		require.InEpsilon(t, virginia, counts[what], 0.15, what)
	}
	require.Len(t, p.day.pools, counts["pooled"]/2)
}

func TestADayOfAnySizeIsValidAndFollowsItsSeed(t *testing.T) {
	for seed := range uint64(40) {
		sections := 5 + int(seed*seed)/4
		p := plannedDay(t, 1+int(seed), sections, seed)
		require.Len(t, p.day.courses, sections)
		for _, c := range p.day.courses {
			require.NoError(t, c.Check())
		}
		for _, v := range p.day.visits {
			require.NotEmpty(t, v.cart)
			require.NoError(t, enrollment.CheckWishes(v.cart))
		}
		require.Equal(t, p.day.visits, plannedDay(t, 1+int(seed), sections, seed).day.visits)
		require.NotEqual(t, p.day.courses, plannedDay(t, 1+int(seed), sections, seed+1).day.courses)
	}
}

func sendDayTo(ctx context.Context, t *testing.T, p *Plan, handler http.HandlerFunc) (*Rush, Report) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	rush, err := p.Connect(ctx, Target{URL: server.URL, Identify: func(id string) (string, string) { return identity.UserHeader, id }})
	require.NoError(t, err)
	return rush, rush.Send(ctx, io.Discard, false)
}

// The server answers each change with 503, and its retry with a 409 that says it was accepted. Only first items get seats.
func TestADayRetriesWithTheSameKeyAndFollowsSwapsAndDrops(t *testing.T) {
	p := plannedDay(t, 30, 100, 0)
	var mutex sync.Mutex
	tried, seats, givenUp := map[string]bool{}, map[string][]string{}, map[string]string{}
	rush, report := sendDayTo(t.Context(), t, p, func(w http.ResponseWriter, r *http.Request) {
		user, key := r.Header.Get(identity.UserHeader), r.Header.Get("Idempotency-Key")
		var body struct {
			enrollment.Choice
			Items []enrollment.Choice
		}
		_ = json.NewDecoder(r.Body).Decode(&body)
		mutex.Lock()
		defer mutex.Unlock()
		switch {
		case key == "":
		case !tried[user+key]:
			tried[user+key] = true
			w.WriteHeader(http.StatusServiceUnavailable)
		case body.Items != nil:
			seats[user] = sectionsOf(body.Items[0])
			w.WriteHeader(http.StatusConflict)
			_, _ = fmt.Fprintf(w, `{"original": {"status": 202}, "items": [{"courseId": %q, "outcome": "CONFIRMED"}]}`, seats[user][0])
		default:
			if givenUp[user], seats[user] = seats[user][0], nil; body.CourseID != "" {
				seats[user] = sectionsOf(body.Choice)
			}
			w.WriteHeader(http.StatusConflict)
			_, _ = fmt.Fprint(w, `{"original": {"status": 202}}`)
		}
	})
	require.NoError(t, report.Err())
	require.Equal(t, map[string]int{"503": 30, "409": 30}, report.Day.Kinds["checkout"].Answers)
	require.GreaterOrEqual(t, report.Day.Kinds["checkout"].Latency.P50, 500.0, "the wait before a retry counts")
	require.Len(t, givenUp, 2)

	check := func() Check {
		check, err := rush.Check(t.Context(), 0, func(_ context.Context, visit func(courseID, userID string) bool) error {
			for user, courses := range seats {
				for _, id := range courses {
					visit(id, user)
				}
			}
			return nil
		})
		require.NoError(t, err)
		return check
	}
	require.NoError(t, check().Err())
	lost := 0
	for user, id := range givenUp {
		lost, seats[user] = lost+len(seats[user]), []string{id}
	}
	require.Equal(t, []int{2, lost}, []int{check().Unexpected, check().Missing}, "as if the swap and the drop were lost")
}

// The server gives only alternates. In so small a term, many are also what the student would swap to.
func TestNoSeatIsSwappedForItself(t *testing.T) {
	_, report := sendDayTo(t.Context(), t, plannedDay(t, 1500, 30, 0), func(w http.ResponseWriter, r *http.Request) {
		var body struct {
			enrollment.Wish
			Items []enrollment.Wish
		}
		_ = json.NewDecoder(r.Body).Decode(&body)
		if body.Replaces != "" && body.Replaces == body.CourseID {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		items := make([]decided, len(body.Items))
		for i, wish := range body.Items {
			for _, choice := range wish.Alternates {
				items[i] = decided{CourseID: choice.CourseID, Outcome: enrollment.Confirmed}
			}
		}
		w.WriteHeader(http.StatusAccepted)
		_ = json.NewEncoder(w).Encode(decision{Items: items})
	})
	require.Positive(t, report.Day.Kinds["swap"].Answers["202"])
	require.Zero(t, report.Day.Kinds["swap"].Answers["400"])
}

func TestAStudentWithOnlyA429IsNotAnswered(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, report := sendDayTo(ctx, t, plannedDay(t, 3, 10, 0), func(w http.ResponseWriter, _ *http.Request) {
		cancel()
		w.WriteHeader(http.StatusTooManyRequests)
	})
	require.ErrorContains(t, report.Err(), "3 students never got a decided answer")
}

// These are the steps of docs/rehearsing.md.
func TestAnIssuerMayBeTwoFiles(t *testing.T) {
	dir := t.TempDir()
	issuer := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer issuer.Close()
	write := func(name, text string) {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	write(".well-known/openid-configuration", fmt.Sprintf(`{"issuer": "%[1]s", "jwks_uri": "%[1]s/keys.json"}`, issuer.URL))
	write("keys.json", `{"keys": []}`)
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	der, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	signIn := SignIn{filepath.Join(t.TempDir(), "key.pem"), issuer.URL, "staging", "uid"}
	require.NoError(t, os.WriteFile(signIn.SigningKey, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), 0o600))

	_, err = signIn.Identifier(t.Context())
	require.Error(t, err)
	_, public, _ := strings.Cut(err.Error(), "which is ")
	write("keys.json", `{"keys": [`+public+`]}`)
	identify, err := signIn.Identifier(t.Context())
	require.NoError(t, err)

	server, err := identity.Discover(t.Context(), identity.Config{Issuer: issuer.URL, Audience: "staging", UserClaim: "uid"})
	require.NoError(t, err)
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
	request.Header.Set(identify("BENCH-1"))
	user, err := server.Authenticate(request)
	require.NoError(t, err)
	require.Equal(t, "BENCH-1", user)
}
