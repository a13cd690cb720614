package api

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

var tags = []*huma.Tag{
	{Name: "Enrollments", Description: "Adding and dropping. Each is decided at once, and reaches Postgres shortly after its 202."},
	{Name: "Carts", Description: "Several courses in one request: saved, checked and checked out. And the receipts of what was asked."},
	{Name: "Draws", Description: "A term's carts, checked out in a seeded order; rehearsals; and the demand for each course."},
	{Name: "Students", Description: "A user's own profile, and the state of each of their enrollments."},
	{Name: "Courses", Description: "The catalog, which anyone may read and admins edit."},
	{Name: "Notifications", Description: "What happened to a user's courses, as an inbox and as a stream."},
	{Name: "Email", Description: "The kinds of email that a user gets, and the outbox."},
	{Name: "Calendars", Description: "A user's classes, at a secret address that a calendar app subscribes to."},
	{Name: "Users", Description: "Students, admins and other staff. Roles come from here, whichever way a caller is identified."},
	{Name: "Terms", Description: "Registration windows, credit limits and holds."},
	{Name: "Holds and permits", Description: "What keeps one student from registering, and what lets one past a rule."},
	{Name: "Files", Description: "Imports from CSV or xlsx, and exports to CSV and to learning systems."},
	{Name: "Analytics", Description: "Enrollment figures, as Postgres has them."},
	{Name: "Audit", Description: "Who changed what, and when."},
	{Name: "Dead letters", Description: "Accepted changes that Postgres refused, and that wait for an admin."},
	{Name: "System", Description: "The state of the stores, reconciliation, and workflows."},
}

// documentedError is an error as the document describes it.
type documentedError struct {
	code    enrollment.Code
	meaning string
	example string
	// only lists the operations that can give it, if not all those that have its status can.
	only string
	// orWith adds the operations that have a parameter of this name.
	orWith string
	// status is set if it is not the code's usual one.
	status int
}

const keyedOperations = "enroll drop changeCredits enrollStudent dropStudent"

// notByRulesAlone has the operations that give a code, where the list of rules does not tell them right.
var notByRulesAlone = map[enrollment.Code]string{
	enrollment.RegistrationClosed: "enroll changeCredits startDraw",
	// Staff put nobody on a waitlist, and may give a reserved seat.
	enrollment.WaitlistFull:  "enroll",
	enrollment.SeatsReserved: "enroll",
}

// errorsOfRules documents the codes that the rules describe themselves.
func errorsOfRules() (documented []documentedError) {
	operationIDs := [...]string{
		rules.OwnAdd: "enroll", rules.OwnDrop: "drop", rules.OwnAmend: "changeCredits", rules.StaffAdd: "enrollStudent", rules.StaffDrop: "dropStudent",
	}
	for _, code := range rules.Codes() {
		refused := convert(code.Refuses(), func(ask rules.Ask) string { return operationIDs[ask] })
		if only := cmp.Or(notByRulesAlone[code.Name], strings.Join(refused, " ")); code.Meaning != "" && only != "" {
			documented = append(documented, documentedError{code: code.Name, meaning: code.Meaning, example: code.Example, only: only})
		}
	}
	return documented
}

var documentedErrors = append(errorsOfRules(), otherErrors...)

var otherErrors = []documentedError{
	{code: enrollment.InvalidRequest, meaning: "The input is malformed or past a limit. The message names the field.", example: "courseId must not be empty"},
	{code: enrollment.NothingEnrolled, meaning: "No item changed anything. `items` says why.", example: "Nothing was enrolled; each item says why", only: "checkOut"},
	{
		code: enrollment.TermArchived, meaning: "The term is archived.", example: "Term 2026-FALL is archived, and takes no change",
		only: keyedOperations + " createCourse updateCourse removeCourse importCourses importSections putPool putTerm putStanding importStandings rollOverTerm cancelCourse grantPermit liftHold putCart startDraw getEligibility importEnrollments",
	},

	{code: enrollment.Unauthenticated, meaning: "The caller is missing, unknown or removed, or their token is not valid.", example: "Unknown or removed user"},
	{code: enrollment.Forbidden, meaning: "The caller lacks the role or the right, or the data is another user's.", example: "Only admins may do this"},

	{code: enrollment.NotFound, meaning: "There is no such route, term, pool, enrollment, hold, permit, notification or workflow.", example: "Term 2027-SPRING was not found"},
	{
		code: enrollment.CourseNotFound, meaning: "The course is unknown or removed.", example: "Course COMPSCI-50 was not found",
		only: keyedOperations + " grantPermit", orWith: "courseId",
	},
	{
		code: enrollment.UserNotFound, meaning: "The user is unknown, or is not a student where one is needed.", example: "User STU-00001 was not found",
		only: "enrollStudent grantPermit checkCart searchCatalog searchOfferings", orWith: "userId",
	},

	{
		code: enrollment.DuplicateRequest, meaning: "This request was decided before. `original` says how.",
		example: "Conflict: Request already processed or in progress", only: keyedOperations + " checkOut",
	},
	{code: enrollment.KeyReused, meaning: "The key belongs to a different request.", example: "This Idempotency-Key was already used for a different request", only: keyedOperations + " checkOut"},
	{
		code: enrollment.StatusChanged, meaning: "The student's status in the course is not the drop's `ifStatus`.",
		example: "The status in COMPSCI-50 is CONFIRMED, not WAITLISTED, so nothing was dropped", only: "drop dropStudent",
	},
	{code: enrollment.AlreadyExists, meaning: "The id or the email is taken.", example: "User STU-00501 already exists", only: "createCourse createUser updateUser importUsers"},
	{code: enrollment.CapacityBelowEnrolled, meaning: "A course's or pool's capacity would be below the seats that are held.", example: "totalCapacity 10 is below the 25 seats held in COMPSCI-50", only: "updateCourse importCourses importSections putPool"},
	{
		code: enrollment.TermLocked, meaning: "The course has had students, so it stays in its term; or the term is in use or over; or dead letters or a running workflow stand in the way.",
		only:    "updateCourse importCourses deleteTerm archiveTerm unarchiveTerm cancelCourse startDraw cancelDraw resumeDraw eraseUser",
		example: "COMPSCI-50 has had students in 2026-FALL, so it can't move to 2027-SPRING; give the new course an id of its own",
	},
	{code: enrollment.LastAdmin, meaning: "The edit would leave no admin.", example: "ADMIN-001 is the last admin; add another one first", only: "updateUser removeUser importUsers eraseUser"},
	{
		code: enrollment.UserErased, meaning: "The edit would restore or name an erased user, or give them a hold.",
		example: "User STU-00001 was erased; leave them out, or add the person under a new id",
		only:    "updateUser importUsers createCourse updateCourse importCourses importSections placeHold importHolds putStanding importStandings",
	},
	{code: enrollment.CursorExpired, meaning: "Events after the cursor have been deleted.", example: "Events after this cursor have been deleted from the audit trail"},
	{code: enrollment.EditedMeanwhile, meaning: "`If-Match` does not have the current `ETag`.", example: "This was edited after you read it; read it again"},

	{code: enrollment.InvalidRequest, status: http.StatusRequestTimeout, meaning: "The body took too long to arrive.", example: "request body read timeout"},
	{code: enrollment.TooLarge, meaning: "The body or the file is past a limit.", example: "The request body is over the limit of 64 KiB (65536 bytes)"},
	{code: enrollment.InvalidRequest, status: http.StatusUnsupportedMediaType, meaning: "The body is not sent as application/json.", example: "Invalid request: body: unknown content type: text/plain"},
	{code: enrollment.RateLimited, meaning: "The caller's bucket is empty. Wait, and send the same request again.", example: "Too many requests"},
	{code: errInternal.Code, status: errInternal.status, meaning: "A defect in Registrar. Its log has the cause.", example: errInternal.Message},
	{
		code: enrollment.Unavailable, meaning: "The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one.",
		example: "Seat counts are being rebuilt; try again shortly",
	},
}

// describe adds what the operations' types can't say: the tags, and the codes behind each error status.
func describe(document *huma.OpenAPI) *huma.OpenAPI {
	document.Tags = tags
	document.Components.Examples = map[string]*huma.Example{}
	for _, op := range operations(document) {
		for status, response := range op.Responses {
			if number, _ := strconv.Atoi(status); number >= http.StatusBadRequest {
				describeError(document.Components, op, number, response)
			}
		}
	}
	return document
}

func operations(document *huma.OpenAPI) []*huma.Operation {
	var all []*huma.Operation
	for _, path := range document.Paths {
		all = append(all, path.Get, path.Post, path.Put, path.Patch, path.Delete)
	}
	return slices.DeleteFunc(all, func(op *huma.Operation) bool { return op == nil })
}

func describeError(components *huma.Components, op *huma.Operation, status int, response *huma.Response) {
	var lines []string
	examples := map[string]*huma.Example{}
	for _, e := range documentedErrors {
		body, name := e.body(), string(e.code)
		if body.status != status || !e.comesFrom(op) {
			continue
		}
		lines = append(lines, fmt.Sprintf("`%s`: %s", e.code, e.meaning))
		shared := fmt.Sprintf("%d_%s", status, name)
		components.Examples[shared] = &huma.Example{Summary: name, Value: body}
		examples[name] = &huma.Example{Ref: "#/components/examples/" + shared}
		if body.RetryAfter > 0 {
			response.Headers = map[string]*huma.Header{"Retry-After": {
				Description: "Seconds to wait.", Required: true, Schema: &huma.Schema{Type: huma.TypeInteger, Minimum: new(1.0)},
			}}
		}
	}
	if len(lines) > 0 {
		response.Description, response.Content["application/json"].Examples = strings.Join(lines, "\n\n"), examples
	}
}

func (e documentedError) comesFrom(op *huma.Operation) bool {
	return e.only == "" || slices.Contains(strings.Fields(e.only), op.OperationID) ||
		slices.ContainsFunc(op.Parameters, func(p *huma.Param) bool { return p.Name == e.orWith })
}

func (e documentedError) body() *problem {
	p := &problem{status: cmp.Or(e.status, StatusOf(e.code)), Code: e.code, Message: e.example}
	if e.code == enrollment.RateLimited || e.code == enrollment.Unavailable {
		p.RetryAfter = 1
	}
	if e.code == enrollment.DuplicateRequest {
		p.Original = &originalAnswer{Status: http.StatusAccepted, Code: "ACCEPTED"}
	}
	return p
}
