package e2e_test

import (
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/tests/stack"
)

func TestDev(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	dev := stack.Dev(t, folder)
	c := campusAt(t, dev.URL)
	awaitValue(c, true, func() bool { return strings.Contains(dev.Log(), "curl -i "+dev.URL) })

	seeded, err := c.as("").ListCoursesWithResponse(t.Context(), &client.ListCoursesParams{Open: new(true)})
	c.answer(seeded, err).is(http.StatusOK)
	assert.InDelta(t, 1350, seeded.JSON200.TotalElements, 50)
	const course = "COMPSCI-50"
	before := c.getCourse(course).EnrollmentCount
	assert.EqualValues(t, 1, c.getCourse("COMPSCI-250").AvailableSeats)
	assert.Equal(t, client.ProfileRoleADMIN, c.me("ADMIN-005").Role)
	c.enroll("STU-00001", course).accepted()
	c.awaitPlaces("STU-00001", places{course: "CONFIRMED"})

	c.enroll("STU-00002", "COMPSCI-30-100").refused(http.StatusBadRequest, "LINK_REQUIRED")
	c.enroll("STU-00002", "DEMO-PAST:COMPSCI-10").refused(http.StatusBadRequest, "TERM_ARCHIVED")
	c.enroll("STU-00002", "PHIL-250").refused(http.StatusBadRequest, "COURSE_FULL")

	c.enroll("STU-00001", "COMPSCI-101").refused(http.StatusBadRequest, "PREREQUISITE_MISSING", "you have a D in COMPSCI 11")
	c.enroll("STU-00001", "COMPSCI-140").refused(http.StatusBadRequest, "RESTRICTED")
	c.enroll("STU-00001", "COMPSCI-141").refused(http.StatusBadRequest, "SEATS_RESERVED")
	c.enroll("STU-00001", "COMPSCI-160").refused(http.StatusBadRequest, "CONSENT_REQUIRED")
	c.enroll("STU-HELD", course).refused(http.StatusBadRequest, "ON_HOLD", "See your adviser")
	c.enroll("STU-00002", "COMPSCI-141").accepted()
	c.enroll("STU-00027", "COMPSCI-100").accepted()

	again := c.imported("courses", "", c.export("courses"))
	assert.Zero(t, again.Created+again.Updated, "an export imports back, archived courses too")

	second := stack.Run(t, nil, "dev", "--data", folder, "--listen", "127.0.0.1:0").Want(1)
	assert.Contains(t, second.Output, "already in use")

	c.enroll("STU-00500", course).accepted()
	dev.Kill()
	dev.Restart()
	dev.AwaitReady()
	c.awaitPlaces("STU-00500", places{course: "CONFIRMED"})
	awaitValue(c, before+2, func() int64 { return c.getCourse(course).EnrollmentCount })

	file, err := os.ReadFile(filepath.Join(folder, "env"))
	require.NoError(t, err)
	settings := strings.Fields(string(file))
	require.Len(t, settings, 4)
	stack.Run(t, settings, "verify").Want(0)

	dev.Term()
	for _, setting := range settings {
		name, address, _ := strings.Cut(setting, "=")
		if parsed, err := url.Parse(address); err == nil {
			address = parsed.Host
		}
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", address)
		require.NoError(t, err, "the store in %s still holds its port", name)
		require.NoError(t, listener.Close())
	}
}

func TestDevLoadsACatalogIntoATerm(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "sections.csv")
	require.NoError(t, os.WriteFile(file, []byte("Nr,Title,Room for,Units,Days\n"+
		"1,Caf\xe9s,5,10,Mo 9:00am - 9:50am\n2,Heavy,5,10,TBA\n3,Clashing,5,1,Mo 9:30am - 10:20am\n"), 0o600))
	reading := []string{"--catalog", file, "--map", "courseId=Nr", "--map", "totalCapacity=Room for", "--encoding", "windows-1252"}

	for message, args := range map[string][]string{
		"need --catalog":  {"--term", "FALL"},
		"--term must not": append([]string{"--term", ".."}, reading...),
	} {
		refused := stack.Run(t, nil, append([]string{"dev", "--data", t.TempDir(), "--listen", "127.0.0.1:0"}, args...)...).Want(1)
		assert.Contains(t, refused.Output, message)
	}

	dev := stack.Dev(t, t.TempDir(), append(reading, "--term", "FALL")...)
	c := campusAt(t, dev.URL)
	assert.Equal(t, "Cafés", c.getCourse("1").CourseName)
	c.enroll("STU-00001", "1").accepted()
	c.enroll("STU-00001", "2").refused(http.StatusBadRequest, "CREDIT_LIMIT", "18")
	c.enroll("STU-00001", "3").refused(http.StatusBadRequest, "TIME_CONFLICT")

	// A term that exists keeps its rules.
	dev.As(firstAdmin).Do(http.MethodPut, "/api/v1/admin/terms/FALL", `{"maxCredits": 20}`).Want(http.StatusOK)
	dev.Term()
	dev.Restart()
	dev.AwaitReady()
	c.enroll("STU-00001", "2").accepted()
}

func TestDevNamesThePortThatItWasGiven(t *testing.T) {
	t.Parallel()
	log := stack.Background(t, "dev", "--data", t.TempDir(), "--no-demo", "--listen", "127.0.0.1:0")
	welcome := regexp.MustCompile(`Web app +(http://\S+)/\n`)
	stack.Eventually(t, func(c *assert.CollectT) { assert.Regexp(c, welcome, log()) })
	campusAt(t, welcome.FindStringSubmatch(log())[1]).raw(firstAdmin, http.MethodGet, "/me", "").is(http.StatusOK)
}
