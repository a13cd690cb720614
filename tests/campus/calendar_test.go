package campus_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/stack"
)

// checkCalendar has the first student ask for an address, which must be the gateway's and need no sign-in.
func checkCalendar(t *testing.T, gateway *stack.Process, asStudent stack.Client) {
	t.Helper()
	address := asStudent.Post("/api/v1/users/"+student(0)+"/calendar", nil).Want(http.StatusOK).JSON()["url"].(string)
	path, ours := strings.CutPrefix(address, gateway.URL)
	require.True(t, ours, address)
	assert.Contains(t, string(gateway.Get(path).Want(http.StatusOK).Body), "BEGIN:VCALENDAR")
}
