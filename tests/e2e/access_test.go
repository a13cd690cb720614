package e2e_test

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/tests/stack"
)

const allowedOrigin = "https://portal.example.edu"

// audience is a set of callers.
type audience uint

const (
	// strangers are nobody, an unknown user and a removed one.
	strangers audience = 1 << iota
	students
	plainStaff
	instructors
	advisers
	viewers
	operators
	admins
	// oneself is any user, for their own data.
	oneself
	// itsInstructor is an instructor, for a course of their own.
	itsInstructor
	// neverOneself takes their own data away from the others.
	neverOneself

	users = students | plainStaff | instructors | advisers | viewers | operators | admins
)

// audiences says who may call each operation. It is written apart from all that the product says of itself.
var audiences = map[string]audience{
	"listCourses":      strangers | users,
	"searchCourses":    strangers | users,
	"getCourse":        strangers | users,
	"getOffering":      strangers | users,
	"searchOfferings":  strangers | users,
	"searchCatalog":    strangers | users,
	"getCourses":       strangers | users,
	"getCatalogFacets": strangers | users,
	"getMe":            users,
	"enroll":           students,
	"drop":             students,
	"changeCredits":    students,
	"checkOut":         students,
	"checkCart":        students,

	"getStudent":            oneself | advisers | viewers | admins,
	"listEnrollments":       oneself | advisers | viewers | admins,
	"getEnrollment":         oneself | advisers | viewers | admins,
	"listCompletions":       oneself | advisers | viewers | admins,
	"getEligibility":        oneself | advisers | viewers | admins,
	"listHolds":             oneself | advisers | viewers | admins,
	"listPermits":           oneself | advisers | viewers | admins,
	"getCart":               oneself | advisers | viewers | admins,
	"listReceipts":          oneself | advisers | viewers | admins,
	"listOwnDraws":          oneself | advisers | viewers | admins,
	"putCart":               oneself | admins,
	"searchStudents":        advisers | viewers | admins,
	"exportPerson":          oneself | viewers | admins,
	"listTeaching":          oneself | viewers | admins,
	"listNotifications":     oneself | viewers | admins,
	"streamNotifications":   oneself | viewers | admins,
	"markNotificationRead":  oneself | admins,
	"markNotificationsRead": oneself | admins,

	"getPreferences": oneself | viewers | admins,
	"putPreferences": oneself | admins,
	"listMail":       viewers | admins,
	"retryMail":      operators | admins,

	"readCalendar":    strangers | users,
	"getCalendar":     oneself | viewers | admins,
	"issueCalendar":   oneself | admins,
	"revokeCalendar":  oneself | admins,
	"listEvents":      viewers | admins,
	"exportCanvas":    viewers | admins,
	"exportOneRoster": viewers | admins,

	"getRoster":         itsInstructor | viewers | admins,
	"listCoursePermits": itsInstructor | advisers | viewers | admins,
	"grantPermit":       itsInstructor | advisers | admins | neverOneself,
	"revokePermit":      itsInstructor | advisers | admins,
	"placeHold":         advisers | admins,
	"liftHold":          advisers | admins | neverOneself,

	"getSystem":         operators | viewers | admins,
	"getWorkflow":       operators | viewers | admins,
	"listDeadLetters":   operators | viewers | admins,
	"reconcile":         operators | admins,
	"replayDeadLetters": operators | admins,
	"purgeDeadLetters":  operators | admins,

	"getSetup":               viewers | admins,
	"getAnalytics":           viewers | admins,
	"getCourseAnalytics":     viewers | admins,
	"getDepartmentAnalytics": viewers | admins,
	"getTimeSeries":          viewers | admins,
	"searchAudit":            viewers | admins,
	"exportAudit":            viewers | admins,
	"exportCourses":          viewers | admins,
	"exportEnrollments":      viewers | admins,
	"exportUsers":            viewers | admins,
	"listPools":              viewers | admins,
	"getPool":                viewers | admins,
	"listTerms":              viewers | admins,
	"getTerm":                viewers | admins,
	"listClashes":            viewers | admins,
	"listUnmetPrerequisites": viewers | admins,
	"listStandings":          viewers | admins,
	"getStanding":            viewers | admins,
	"listDraws":              viewers | admins,
	"getDraw":                viewers | admins,
	"listDrawEntries":        viewers | admins,
	"getDemand":              viewers | admins,
	"listUsers":              viewers | admins,
	"getUser":                viewers | admins,

	"createCourse":      admins,
	"updateCourse":      admins,
	"removeCourse":      admins,
	"cancelCourse":      admins,
	"putPool":           admins,
	"putTerm":           admins,
	"deleteTerm":        admins,
	"archiveTerm":       admins,
	"unarchiveTerm":     admins,
	"rollOverTerm":      admins,
	"startDraw":         admins,
	"cancelDraw":        admins,
	"resumeDraw":        admins,
	"putStanding":       admins,
	"createUser":        admins,
	"updateUser":        admins,
	"removeUser":        admins,
	"eraseUser":         admins,
	"enrollStudent":     admins,
	"dropStudent":       admins,
	"importCourses":     admins,
	"importSections":    admins,
	"importUsers":       admins,
	"importStandings":   admins,
	"importEnrollments": admins,
	"importCompletions": admins,
	"importHolds":       admins,
}

// subject is what a call is about.
type subject struct{ user, course string }

// realCalls are for the operations that need a body or an id to get as far as their check. Every other write is sent
// with no body and a stale If-Match, so that it changes nothing.
var realCalls = map[string]func(c campus, about subject) (id, body string){
	"enroll":        func(c campus, _ subject) (_, body string) { return "", `{"courseId":"` + c.id("X") + `"}` },
	"checkOut":      cartOfNoCourse,
	"checkCart":     cartOfNoCourse,
	"changeCredits": func(campus, subject) (_, body string) { return "", `{"credits":1}` },
	"eraseUser":     func(campus, subject) (_, body string) { return "", `{"releaseSeats":"no flag"}` },
	"placeHold":     func(campus, subject) (_, body string) { return "", `{"source":"advising","reason":"See your adviser"}` },
	"liftHold": func(c campus, about subject) (id, _ string) {
		return c.placeHold(firstAdmin, about.user, "advising", fields{}).createdID(), ""
	},
	"grantPermit": func(_ campus, about subject) (_, body string) {
		return "", fmt.Sprintf(`{"userId":%q,"courseId":%q,"waives":["CONSENT"],"reason":"Asked"}`, about.user, about.course)
	},
	"revokePermit": func(c campus, about subject) (id, _ string) {
		return c.permit(firstAdmin, about.user, about.course, "CONSENT").createdID(), ""
	},
}

func cartOfNoCourse(c campus, _ subject) (_, body string) {
	return "", `{"items":[{"courseId":"` + c.id("X") + `"}]}`
}

type operation struct{ method, path string }

// operations are those of the served document, by id.
func (c campus) operations() map[string]operation {
	c.t.Helper()
	response, err := c.Do(c.request("", http.MethodGet, "/openapi.json", ""))
	require.NoError(c.t, err)
	defer response.Body.Close()
	var document struct {
		Paths map[string]map[string]struct{ OperationID string }
	}
	require.NoError(c.t, json.NewDecoder(response.Body).Decode(&document))
	operations := map[string]operation{}
	for path, methods := range document.Paths {
		for method, described := range methods {
			require.NotContains(c.t, operations, described.OperationID)
			operations[described.OperationID] = operation{strings.ToUpper(method), path}
		}
	}
	return operations
}

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// statusOf reads no body, since a stream has no end. It claims a role and rights, which must count for nothing.
func (c campus) statusOf(caller, operationID string, op operation, about subject) int {
	c.t.Helper()
	id, body := "", ""
	if prepare := realCalls[operationID]; prepare != nil {
		id, body = prepare(c, about)
	}
	path := pathParameter.ReplaceAllStringFunc(op.path, func(name string) string {
		return cmp.Or(map[string]string{"{userId}": about.user, "{courseId}": about.course, "{id}": id}[name], c.id("X"))
	})
	response, err := c.Do(c.request(caller, op.method, path, body, "Idempotency-Key", rand.Text(), "If-Match", `"0"`,
		"X-User-Role", "ADMIN", "X-Registrar-Role", "ADMIN", "X-Registrar-Grants", "ADVISER,VIEWER,OPERATOR"))
	require.NoError(c.t, err)
	require.NoError(c.t, response.Body.Close())
	return response.StatusCode
}

type caller struct {
	name, id string
	kind     audience
}

func (c campus) everyKindOfCaller() []caller {
	c.t.Helper()
	removed := c.user("REMOVED", "ADMIN", "ADVISER", "VIEWER", "OPERATOR")
	c.removeUser(removed).is(204)
	return []caller{
		{"nobody", "", strangers},
		{"an unknown user", c.id("GHOST"), strangers},
		{"a removed user", removed, strangers},
		{"a student", c.student(), students},
		{"plain staff", c.user("STAFF", "STAFF"), plainStaff},
		{"an instructor", c.user("INSTRUCTOR", "STAFF"), instructors},
		{"an adviser", c.user("ADVISER", "STAFF", "ADVISER"), advisers},
		{"a viewer", c.user("VIEWER", "STAFF", "VIEWER"), viewers},
		{"an operator", c.user("OPERATOR", "STAFF", "OPERATOR"), operators},
		{"an admin", c.user("ADMIN", "ADMIN"), admins},
	}
}

func (a audience) admits(kind audience, ownData, ownCourse bool) bool {
	if ownData && a&neverOneself != 0 {
		return false
	}
	return a&kind != 0 || (a&oneself != 0 && ownData && kind != strangers) || (a&itsInstructor != 0 && ownCourse && kind == instructors)
}

func testEveryOperation(c campus) {
	operations := c.operations()
	require.ElementsMatch(c.t, slices.Collect(maps.Keys(operations)), slices.Collect(maps.Keys(audiences)), "each operation has a row, and each row an operation")
	callers, other := c.everyKindOfCaller(), c.student()
	taught := c.section("TAUGHT", 1, taughtBy(c.id("INSTRUCTOR"), c.id("REMOVED")))
	untaught := c.section("UNTAUGHT", 1, taughtBy(c.user("COLLEAGUE", "STAFF")))

	for id, op := range operations {
		for _, caller := range callers {
			userIDs, courses := []string{other}, []string{taught}
			if exists := caller.id != "" && caller.id != c.id("GHOST"); exists && (strings.Contains(op.path, "{userId}") || id == "grantPermit") {
				userIDs = append(userIDs, caller.id)
			}
			if caller.kind == instructors {
				courses = append(courses, untaught)
			}
			for _, user := range userIDs {
				for _, course := range courses {
					want := []int{403}
					if audiences[id].admits(caller.kind, user == caller.id, course == taught) {
						want = []int{200, 201, 202, 204, 400, 404, 412}
					} else if caller.kind == strangers {
						want = []int{401}
					}
					assert.Contains(c.t, want, c.statusOf(caller.id, id, op, subject{user, course}), "%s by %s, about %s and %s", id, caller.name, user, course)
				}
			}
		}
	}
}

var accessCases = sharedCases{
	"a request that is meant for someone else does nothing": func(c campus) {
		s, course := c.students(2), c.course("ART", 1)
		add := func(expected string) answer {
			return c.raw(s[0], http.MethodPost, "/enrollments", `{"courseId":"`+course+`"}`, "Idempotency-Key", "k", "X-Expected-User", expected)
		}
		add(s[1]).refused(401, "UNAUTHENTICATED", "signed in")
		add(strings.ReplaceAll(s[0], "-", "%2D")).decision().accepted()
	},

	"every operation checks who is asking": testEveryOperation,

	"a change of role counts at once": func(c campus) {
		user := c.student()
		for role, status := range map[client.UserPatchRole]int{client.UserPatchRoleADMIN: 200, client.UserPatchRoleSTUDENT: 403} {
			c.answer(c.admin().UpdateUserWithResponse(c.t.Context(), user, client.UserPatch{Role: &role})).is(200)
			c.answer(c.as(user).ListTermsWithResponse(c.t.Context())).is(status)
		}
	},

	"only the configured origins may call from a page": func(c campus) {
		preflight := func(origin string) http.Header {
			return c.raw("", http.MethodOptions, "/enrollments", "", "Origin", origin,
				"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "content-type,idempotency-key,if-match,x-user-id").header
		}
		assert.Equal(c.t, allowedOrigin, preflight(allowedOrigin).Get("Access-Control-Allow-Origin"))
		assert.Contains(c.t, preflight(allowedOrigin).Get("Access-Control-Allow-Headers"), "Idempotency-Key")
		assert.Empty(c.t, preflight(allowedOrigin+".example.com").Get("Access-Control-Allow-Origin"))

		refusal := c.raw("", http.MethodGet, "/me", "", "Origin", allowedOrigin).is(401).header
		assert.Equal(c.t, allowedOrigin, refusal.Get("Access-Control-Allow-Origin"), "a page can read a refusal too")
		assert.Contains(c.t, refusal.Get("Access-Control-Expose-Headers"), "Retry-After")
		assert.Contains(c.t, strings.ToLower(refusal.Get("Access-Control-Expose-Headers")), "etag")
	},
}

// No store is named, so a process that got past the check would stop before it listens, with another message.
func TestHeaderIdentityIsRefusedOnAPublicAddress(t *testing.T) {
	t.Parallel()
	for _, address := range []string{"0.0.0.0:0", ":0", "[::]:0"} {
		assert.Contains(t, stack.Run(t, nil, "serve", "--listen", address).Want(1).Output, "REGISTRAR_OIDC_ISSUER")
	}
	loopback := stack.Run(t, nil, "serve", "--listen", "127.0.0.1:0").Want(1).Output
	assert.Regexp(t, `REGISTRAR_\w+: not set`, loopback)
}
