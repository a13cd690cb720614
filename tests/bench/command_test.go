package bench

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/internal/loadgen"
	"registrar/tests/stack"
)

func TestTheCommandChecksItsRushAndCleansUp(t *testing.T) {
	s := stack.New(t, stack.Options{})
	url := s.Serve(allRoles).URL
	output := stack.Run(t, nil, "bench", "--url", url, "--json", "--rate", "100", "--duration", "2s", "--connections", "8", "--courses", "10").Want(0).Output
	require.Contains(t, output, "This adds 200 generated students and 10 generated courses")

	var report loadgen.Report
	require.NoError(t, json.NewDecoder(strings.NewReader(output[strings.Index(output, "\n{")+1:])).Decode(&report))
	require.Positive(t, report.Answers["202"])
	require.Positive(t, report.Check.Persisted)

	var left int
	require.NoError(t, s.DB.QueryRow(t.Context(), `SELECT (SELECT count(*) FROM users WHERE is_active AND role = 'STUDENT')
		+ (SELECT count(*) FROM courses WHERE is_active) + (SELECT count(*) FROM enrollments WHERE status <> 'CANCELLED')`).Scan(&left))
	require.Zero(t, left)
}
