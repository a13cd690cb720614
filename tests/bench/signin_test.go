package bench

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/tests/oidctest"
	"registrar/tests/stack"
)

func keyFile(t *testing.T, key oidctest.Key) (path, text string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "key.pem")
	text = string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key.Private)}))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path, text
}

func TestTheCommandRehearsesADayWithSignInOn(t *testing.T) {
	provider, s := oidctest.Start(t), stack.New(t, stack.Options{})
	server := s.Serve(allRoles, provider.Env()...)
	office := server.With("Authorization", "Bearer "+provider.Token(admin))
	path, text := keyFile(t, provider.Key())
	signIn := []string{"--signing-key", path, "--oidc-issuer", provider.URL, "--oidc-audience", oidctest.Audience}
	day := slices.Concat(signIn, []string{"--scenario", "day", "--students", "60"})

	_, report := rehearse(t, server.URL, append(day, "--courses", "60")...)
	decided := map[string]int{}
	for name, kind := range report.Day.Kinds {
		decided[name] = kind.Decided
	}
	require.Equal(t, []int{24, 12, 60}, []int{decided["search"], decided["check"], decided["checkout"]})
	require.Equal(t, 6, decided["retry"]+decided["swap"]+decided["drop"], "one who got no seat retries")
	require.Positive(t, min(decided["retry"], decided["swap"], decided["drop"]))
	require.Equal(t, []int{6, 0, 0}, []int{report.Day.Streams, report.Day.StreamsEnded, report.Day.Unanswered})
	require.Greater(t, report.Check.Persisted, report.Seats, "labs come on top")
	require.GreaterOrEqual(t, report.Day.LastSeatSeconds, report.Day.LastAnswerSeconds)
	require.Equal(t, 60*30, count(t, s, "SELECT sum(json_array_length(items)) FROM completions"))
	require.Positive(t, count(t, s, "SELECT count(*) FROM pools"))

	// A campus's own term, in which a student needs a record and a tag.
	office.Post("/api/v1/courses", map[string]any{
		"courseId": "GEO/2", "courseName": "Rocks", "totalCapacity": 100, "termId": "FALL",
		"prerequisites": map[string]any{"code": "GEO 1", "minGrade": "B"}, "restrictedTo": []string{"GEOLOGY"},
	}).Want(http.StatusCreated)
	_, report = rehearse(t, server.URL, append(day, "--term", "FALL")...)
	require.Greater(t, report.Day.Items["first choice"], 50)
	require.Equal(t, []int{0, 1, 0}, []int{
		count(t, s, "SELECT count(*) FROM users WHERE is_active AND role = 'STUDENT'"), count(t, s, "SELECT count(*) FROM courses WHERE is_active"),
		count(t, s, "SELECT count(*) FROM enrollments WHERE status <> 'CANCELLED'"),
	})

	office.Post("/api/v1/admin/users", `{"userId": "REAL", "username": "Real", "email": "real@example.edu"}`).Want(http.StatusCreated)
	unpublished, _ := keyFile(t, oidctest.NewKey())
	for advice, args := range map[string][]string{
		"sign-in on needs --signing-key":       nil,
		"needs --oidc-issuer":                  signIn[:2],
		"must be the server's":                 slices.Concat(signIn[:4], []string{"--oidc-audience", "another"}),
		"--user must name an admin":            slices.Concat(signIn, []string{"--user", "REAL"}),
		"must include the public half":         slices.Concat(signIn[2:], []string{"--signing-key", unpublished}),
		"it must name a file that can be read": slices.Concat(signIn[2:], []string{"--signing-key=" + text}),
	} {
		output := stack.Run(t, nil, slices.Concat([]string{"bench", "--url", server.URL, "--students", "5", "--courses", "5"}, args)...).Want(1).Output
		require.Contains(t, output, advice)
		require.NotRegexp(t, `PRIVATE KEY|eyJ[\w-]+\.eyJ|"d":`, output, "a key or a token")
	}
}
