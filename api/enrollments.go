package api

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/identity"
	"registrar/internal/rules"
)

// Who may call the operations below. Each request takes that along, to be checked against the ledger.
const ownAccess, staffAccess = access.Students, access.Admins

func (s *Server) admitting(r route) route {
	r.tag, r.status, r.timeout, r.admits = cmp.Or(r.tag, "Enrollments"), http.StatusAccepted, ownTimeout, true
	r.errors, r.room = []int{http.StatusNotFound, http.StatusConflict}, func() error { return s.Admitter.Room() }
	return r
}

func (s *Server) enrollmentRoutes(api huma.API) {
	handle(api, s.admitting(route{
		id: "enroll", at: "POST /enrollments", access: ownAccess, summary: "Enroll in a course",
		doc: "A 202 is a promise: the change is in Kafka, and will take effect. After a 503 or a lost answer, " +
			"retry with the same key. A 409 then says what was decided.",
	}), s.enroll)
	handle(api, s.admitting(route{
		id: "drop", at: "DELETE /enrollments/{courseId}", access: ownAccess, summary: "Drop a course, or leave its waitlist",
		doc: "The courses that are linked to it go too, and the answer lists them.",
	}), s.drop)
	handle(api, s.admitting(route{
		id: "changeCredits", at: "PATCH /enrollments/{courseId}", access: ownAccess, summary: "Change the credits of a seat",
	}), s.changeCredits)
	handle(api, s.admitting(route{
		id: "enrollStudent", at: "POST /admin/enrollments", access: staffAccess, summary: "Enroll a student, or swap their course",
		doc: "Waives the window, the drop deadline, holds, the credit limit, clashes, prerequisites, restrictions, consent and reserves, and with " +
			"overCapacity the capacity. It never waives links, one course a component, or a seat that is owed to the waitlist.",
	}), s.enrollStudent)
	handle(api, s.admitting(route{
		id: "dropStudent", at: "DELETE /admin/enrollments/{courseId}/{userId}", access: staffAccess, summary: "Drop a student",
		doc: "Waives the drop deadline and holds. The reason is required, in the query or in the body.",
	}), s.dropStudent)
}

type enrollmentRequest struct {
	CourseID string `json:"courseId" minLength:"1" maxLength:"50" example:"COMPSCI-50"`
	Waitlist bool   `json:"waitlist,omitempty" doc:"Join the waitlist if the course is full."`
	Choices
}

// Choices go with the course that is asked for.
type Choices struct {
	With     []string `json:"with,omitempty" maxItems:"7" doc:"Courses to take along with it, such as its lab: all of them, or none."`
	Credits  *float64 `json:"credits,omitempty" minimum:"0" maximum:"1000" doc:"For a course with creditsMax. Its credits if left out."`
	Replaces string   `json:"replaces,omitempty" maxLength:"50" doc:"A course to give up for this one, in the same step or not at all."`
}

func (c Choices) item(courseID string, waitlist bool) rules.Item {
	return rules.Item{CourseID: courseID, Waitlist: waitlist, With: c.With, Credits: c.Credits, Replaces: c.Replaces}
}

type acceptance struct {
	Message string            `json:"message" example:"Enrollment accepted"`
	Status  string            `json:"status" enum:"PROCESSING"`
	Outcome enrollment.Status `json:"outcome" enum:"CONFIRMED,WAITLISTED,CANCELLED" doc:"What the status will become."`
	Moves   []move            `json:"moves,omitempty" doc:"Every course that the request moved, the one that it named first."`
}

type move struct {
	CourseID string            `json:"courseId" example:"COMPSCI-50"`
	Outcome  enrollment.Status `json:"outcome" enum:"CONFIRMED,WAITLISTED,CANCELLED"`
}

type accepted struct {
	Location string `header:"Location" doc:"The enrollment, to poll."`
	Body     acceptance
}

// RequiredKey is the idempotency key of an operation that takes seats.
type RequiredKey struct {
	Key string `header:"Idempotency-Key" required:"true" minLength:"1" maxLength:"255" doc:"One for each intent, such as a UUID. It is remembered for 24 hours."`
}

// OptionalKey is the idempotency key of an operation that does not need one.
type OptionalKey struct {
	Key string `header:"Idempotency-Key" maxLength:"255" doc:"Makes a retry safe for 24 hours."`
}

// ExpectedStatus makes a drop conditional.
type ExpectedStatus struct {
	IfStatus enrollment.Status `query:"ifStatus" enum:"CONFIRMED,WAITLISTED,OFFERED" doc:"Drop only if this is still the student's status in the course."`
}

func (e ExpectedStatus) drop(courseID string) rules.Item {
	return rules.Item{CourseID: courseID, Drop: true, IfStatus: e.IfStatus}
}

func (s *Server) enroll(ctx context.Context, in *struct {
	RequiredKey
	Body enrollmentRequest
},
) (*accepted, error) {
	return s.admit(s.ownRequest(ctx, in.Body.item(in.Body.CourseID, in.Body.Waitlist), in.Key))
}

func (s *Server) drop(ctx context.Context, in *struct {
	CoursePath
	OptionalKey
	ExpectedStatus
},
) (*accepted, error) {
	return s.admit(s.ownRequest(ctx, in.drop(in.CourseID), in.Key))
}

type creditsChange struct {
	Credits float64 `json:"credits" minimum:"0" maximum:"1000" example:"3"`
}

func (s *Server) changeCredits(ctx context.Context, in *struct {
	CoursePath
	OptionalKey
	Body creditsChange
},
) (*accepted, error) {
	return s.admit(s.ownRequest(ctx, rules.Item{CourseID: in.CourseID, Amend: true, Credits: &in.Body.Credits}, in.Key))
}

func (s *Server) ownRequest(ctx context.Context, item rules.Item, key string) ledger.Request {
	return s.requestOfCaller(ctx, rules.Request{Items: []rules.Item{item}}, key)
}

func (s *Server) requestOfCaller(ctx context.Context, asked rules.Request, key string) ledger.Request {
	caller := identity.From(ctx)
	request := ledger.Request{
		Request: asked, UserID: caller.ID, ActorID: caller.ID, Access: ownAccess, Cause: enrollment.ByStudent, Key: key,
	}
	if caller.Unchecked {
		request.Bucket = s.EnrollBucket
	}
	return request
}

type staffEnrollment struct {
	UserID       string `json:"userId" minLength:"1" maxLength:"255" example:"STU-00001"`
	CourseID     string `json:"courseId" minLength:"1" maxLength:"50" example:"COMPSCI-50"`
	Reason       string `json:"reason" minLength:"1" maxLength:"500" doc:"Goes into the audit trail." example:"Needed to graduate"`
	OverCapacity bool   `json:"overCapacity,omitempty" doc:"Seat the student even if the course or its pool is full. The row then names the admin."`
	Choices
}

func (s *Server) enrollStudent(ctx context.Context, in *struct {
	OptionalKey
	Body staffEnrollment
},
) (*accepted, error) {
	b, waivers := in.Body, rules.StaffAddWaivers
	if b.Replaces != "" {
		waivers = rules.StaffSwapWaivers
	}
	if b.OverCapacity {
		waivers = append(slices.Clip(waivers), enrollment.WaiveCapacity)
	}
	return s.admitAsStaff(ctx, b.UserID, b.item(b.CourseID, false), waivers, b.Reason, in.Key)
}

type staffDrop struct {
	// A client may send the same body as for enrolling.
	_      struct{} `additionalProperties:"true"`
	Reason string   `json:"reason,omitempty" maxLength:"500"`
}

func (s *Server) dropStudent(ctx context.Context, in *struct {
	CoursePath
	UserPath
	OptionalKey
	ExpectedStatus
	Reason string `query:"reason" maxLength:"500" doc:"Goes into the audit trail."`
	Body   *staffDrop
},
) (*accepted, error) {
	if in.Body != nil {
		in.Reason = cmp.Or(in.Body.Reason, in.Reason)
	}
	return s.admitAsStaff(ctx, in.UserID, in.drop(in.CourseID), rules.StaffDropWaivers, in.Reason, in.Key)
}

func (s *Server) admitAsStaff(ctx context.Context, userID string, item rules.Item, waivers []enrollment.Waiver, reason, key string) (*accepted, error) {
	if err := cmp.Or(enrollment.CheckUserID("userId", userID), enrollment.CheckReason("reason", reason)); err != nil {
		return nil, err
	}
	return s.admit(ledger.Request{
		Request: rules.Request{Items: []rules.Item{item}, Waivers: waivers},
		UserID:  userID, ActorID: actor(ctx).ID, Access: staffAccess, Cause: enrollment.ByStaff, Reason: reason, Key: key,
	})
}

func (s *Server) admit(request ledger.Request) (*accepted, error) {
	if err := request.Check(); err != nil {
		return nil, err
	}
	answer := s.Admitter.Admit(request)
	if answer.Err != nil {
		return nil, answer.Err
	}
	return &accepted{enrollmentURL(request.UserID, answer.Moves[0].CourseID), acceptanceOf(answer.News())}, nil
}

func enrollmentURL(userID, courseID string) string {
	return Prefix + "/users/" + url.PathEscape(userID) + "/enrollments/" + url.PathEscape(courseID)
}

func movesOf(news []enrollment.Move) []move {
	return convert(news, func(m enrollment.Move) move { return move{m.CourseID, m.Status} })
}

func acceptanceOf(news []enrollment.Move) acceptance {
	moves := movesOf(news)
	if outcome := news[0].Status; outcome != enrollment.Cancelled {
		return acceptance{"Enrollment accepted", processing, outcome, moves}
	}
	return acceptance{"Drop accepted", processing, enrollment.Cancelled, moves}
}
