// Package deploy_test checks the files in deploy/ without a container engine or a cluster, and tries
// the restore that docs/backups.md describes.
package deploy_test

import (
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/stack"
)

const (
	root  = "../.."
	admin = "ADMIN-001"
)

var toolFolder = sync.OnceValues(func() ([]byte, error) {
	command := exec.Command("make", "--silent", "--no-print-directory", "-C", root, "deploy-tools")
	command.Stderr = os.Stderr
	return command.Output()
})

// tool finds a program that the Makefile installs, or leaves it to the PATH.
func tool(t *testing.T, name string) string {
	t.Helper()
	folder, err := toolFolder()
	require.NoError(t, err, "make deploy-tools")
	if path, err := exec.LookPath(filepath.Join(string(bytes.TrimSpace(folder)), name)); err == nil {
		return path
	}
	return name
}

// run returns a program's output. It gets none of the developer's variables, which Compose would fill in.
func run(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = root, &complaints
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
	output, err := command.Output()
	require.NoError(t, err, "%s:\n%s%s", program, output, &complaints)
	return output
}

var settingName = regexp.MustCompile(`REGISTRAR_[A-Z_]+`)

// secretsOfOneRole must reach no other.
var secretsOfOneRole = map[string]string{
	"REGISTRAR_SMTP_URL": "notifications", "REGISTRAR_COOKIE_SECRET": "gateway", "REGISTRAR_OIDC_CLIENT_SECRET": "gateway",
}

func knownSettings(t *testing.T) []string {
	t.Helper()
	help := stack.Run(t, nil, "serve", "--help").Want(0).Output + stack.Run(t, nil, "migrate", "--help").Want(0).Output
	return slices.Compact(slices.Sorted(slices.Values(settingName.FindAllString(help, -1))))
}

// requireKnownSettings is needed because the program ignores a variable that is misspelt.
func requireKnownSettings(t *testing.T, names []string) {
	t.Helper()
	require.Subset(t, knownSettings(t), names)
}

func addStudents(asAdmin stack.Client, ids ...string) {
	for _, id := range ids {
		asAdmin.Post("/api/v1/admin/users", map[string]string{"userId": id, "username": id, "email": id + "@example.edu"}).Want(http.StatusCreated)
	}
}

func addCourse(asAdmin stack.Client, id string, seats int) {
	asAdmin.Post("/api/v1/courses", map[string]any{"courseId": id, "courseName": id, "totalCapacity": seats}).Want(http.StatusCreated)
}

func enroll(api stack.Client, userID, courseID string) stack.Response {
	return api.As(userID).Key(courseID).Post("/api/v1/enrollments", map[string]string{"courseId": courseID})
}

func awaitStatus(t *testing.T, api stack.Client, userID, courseID, status string) {
	t.Helper()
	awaitAnswer(t, api, "/api/v1/users/"+userID+"/enrollments/"+courseID, `"status":"`+status+`"`)
}

// awaitAnswer waits until what an admin reads at a path holds some text.
func awaitAnswer(t *testing.T, api stack.Client, path, text string) {
	t.Helper()
	stack.Eventually(t, func(c *assert.CollectT) {
		response, err := api.As(admin).Try(t.Context(), http.MethodGet, path, nil)
		require.NoError(c, err)
		assert.Contains(c, string(response.Body), text, path)
	})
}
