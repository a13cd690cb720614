package e2e_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

func (c campus) user(name, role string, grants ...string) string {
	c.t.Helper()
	id := c.id(name)
	c.sendFields(firstAdmin, http.MethodPost, "/admin/users",
		fields{"userId": id, "username": name, "email": id + "@example.edu", "role": role, "grants": append([]string{}, grants...)}).is(201)
	return id
}

func (c campus) patchUser(user string, patch fields) answer {
	c.t.Helper()
	return c.sendFields(firstAdmin, http.MethodPatch, "/admin/users/"+user, patch)
}

func (c campus) giveTag(tag string, userIDs ...string) {
	c.t.Helper()
	for _, user := range userIDs {
		c.patchUser(user, fields{"tags": []string{tag}}).is(200)
	}
}

func taughtBy(userIDs ...string) fields {
	list := []fields{}
	for _, id := range userIDs {
		list = append(list, fields{"name": "Instructor " + id, "userId": id})
	}
	return fields{"instructors": list}
}

func requiring(code, minGrade string) fields {
	return fields{"prerequisites": fields{"code": code, "minGrade": minGrade}}
}

func reserving(tag string, seats int, until time.Time) fields {
	return fields{"reserves": []fields{{"tag": tag, "seats": seats, "until": until}}}
}

// complete imports a student's completions, each as "code,grade,termId".
func (c campus) complete(student string, completions ...string) {
	c.t.Helper()
	c.imported("completions", "", completionsFile(student, completions...))
}

func completionsFile(student string, completions ...string) string {
	return "userId,code,grade,termId\n" + student + "," + strings.Join(completions, "\n"+student+",") + "\n"
}

const permitReason = "Agreed in person"

func (c campus) permit(by, student, course string, waives ...string) answer {
	c.t.Helper()
	return c.permitWith(by, student, fields{"courseId": course, "waives": waives})
}

func (c campus) permitWith(by, student string, terms fields) answer {
	c.t.Helper()
	terms["userId"], terms["reason"] = student, permitReason
	return c.sendFields(by, http.MethodPost, "/admin/permits", terms)
}

func (c campus) revoke(by, permitID string) answer {
	c.t.Helper()
	return c.raw(by, http.MethodDelete, "/admin/permits/"+permitID+"?reason=Given+in+error", "")
}

// placeHold gives the reason "Ask" and the source.
func (c campus) placeHold(by, student, source string, more fields) answer {
	c.t.Helper()
	more["source"], more["reason"] = source, "Ask "+source
	return c.sendFields(by, http.MethodPost, "/admin/users/"+student+"/holds", more)
}

func (c campus) liftHold(by, student, holdID string) answer {
	c.t.Helper()
	return c.raw(by, http.MethodDelete, "/admin/users/"+student+"/holds/"+holdID+"?reason=Settled", "")
}

func (c campus) enrollBeyond(student, course string) answer {
	c.t.Helper()
	return c.sendFields(firstAdmin, http.MethodPost, "/admin/enrollments", fields{"userId": student, "courseId": course, "reason": "Last term", "overCapacity": true})
}

func (a answer) createdID() string {
	a.c.t.Helper()
	return decoded[struct{ ID string }](a.is(http.StatusCreated)).ID
}

func decoded[T any](a answer) (value T) {
	a.c.t.Helper()
	require.NoError(a.c.t, json.Unmarshal([]byte(a.body), &value), a.body)
	return value
}

// fetch reads a path under /api/v1 as a user.
func fetch[T any](c campus, user, path string) T {
	c.t.Helper()
	return decoded[T](c.raw(user, http.MethodGet, path, "").is(http.StatusOK))
}

// seatMarks has the reserve, or who allowed a seat beyond the capacity, by student.
type seatMarks map[string]string

// awaitMarks waits until exactly these seats of a roster are not ordinary ones.
func (c campus) awaitMarks(course string, want seatMarks) {
	c.t.Helper()
	type seat struct{ UserID, Reserve, OverCapacityBy string }
	awaitValue(c, want, func() seatMarks {
		marks := seatMarks{}
		for _, s := range fetch[struct{ Content []seat }](c, firstAdmin, "/admin/courses/"+course+"/roster?size=200").Content {
			if mark := s.Reserve + s.OverCapacityBy; mark != "" {
				marks[s.UserID] = mark
			}
		}
		return marks
	})
}

// soon is a moment that a test can wait for. A slow machine may be past it at once, so nothing may count on being before it.
func (c campus) soon() time.Time { return c.me(firstAdmin).ServerTime.Add(1500 * time.Millisecond) }

func (c campus) termFrom(name, startsOn string) string {
	c.t.Helper()
	return c.term(name, client.TermRules{StartsOn: &startsOn})
}
