package upgrade_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/tests/stack"
)

func TestAReleasesDevFolderOpensWhole(t *testing.T) {
	t.Parallel()
	for _, release := range releases {
		t.Run(release.commit, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			c := &campus{t: t, api: stack.DevOf(t, stack.Released(t, release.commit), folder, "--other-rate=100000", "--other-burst=100000")}
			c.addStudents("newcomer")
			c.step("store rows", storeRows)
			c.step("store rules", storeRules)
			courses := c.countCourses()
			// Nothing waits for this one to reach Postgres.
			c.accept(add("STU-00001", "LIGHT"))
			c.api.Term()

			c.api = stack.Dev(t, folder, "--other-rate=100000", "--other-burst=100000", "--enroll-rate=100000", "--enroll-burst=100000")
			assert.Equal(t, courses, c.countCourses(), "the folder is not seeded again")
			c.awaitPlaces("STU-00001", places{"LIGHT": "CONFIRMED"})
			c.step("the keys are known", checkKeys)
			c.step("the rows hold, and the waitlist is served in order", checkRows)
			c.step("the rules hold", checkRules)

			settings, err := os.ReadFile(filepath.Join(folder, "env"))
			require.NoError(t, err)
			stack.Run(t, strings.Fields(string(settings)), "verify", "--wait", "60s").Want(0)
		})
	}
}

func (c *campus) countCourses() int64 {
	c.t.Helper()
	var page client.PageCourse
	c.admin(http.MethodGet, "/courses", nil).Want(http.StatusOK).Into(&page)
	return page.TotalElements
}
