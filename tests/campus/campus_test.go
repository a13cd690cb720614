// Package campus_test covers what a campus adds to one process on loopback: sign-in, separate services,
// and stores that want TLS and credentials.
package campus_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"registrar/tests/stack"
)

const (
	admin       = "ADMIN-001"
	enrollments = "/api/v1/enrollments"
)

// unlimited takes the rate limits out of a test's way.
var unlimited = []string{
	"REGISTRAR_ENROLL_RATE=10000", "REGISTRAR_ENROLL_BURST=10000", "REGISTRAR_OTHER_RATE=10000", "REGISTRAR_OTHER_BURST=10000",
}

func student(n int) string { return fmt.Sprintf("STU-%05d", n) }

func addStudents(tb testing.TB, asAdmin stack.Client, count int) {
	tb.Helper()
	var roster strings.Builder
	roster.WriteString("userId,username,email\n")
	for n := range count {
		fmt.Fprintf(&roster, "%s,student%d,student%[2]d@example.edu\n", student(n), n)
	}
	asAdmin.Post("/api/v1/admin/import/users", roster.String()).Want(http.StatusOK)
}

func addCourse(tb testing.TB, asAdmin stack.Client, id string, seats int) {
	tb.Helper()
	asAdmin.Post("/api/v1/courses", map[string]any{"courseId": id, "courseName": id, "totalCapacity": seats}).Want(http.StatusCreated)
}

func course(id string) map[string]string { return map[string]string{"courseId": id} }
