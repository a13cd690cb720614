package api

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"github.com/danielgtaylor/huma/v2"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/identity"
)

func (s *Server) enrollmentRoutes(api huma.API) {
	admitting := func(r route) route {
		r.tag, r.status, r.timeout = "Enrollments", http.StatusAccepted, ownTimeout
		r.errors, r.room = []int{http.StatusNotFound, http.StatusConflict}, s.Admitter.Room
		return r
	}
	handle(api, admitting(route{
		id: "enroll", at: "POST /enrollments", access: students, summary: "Enroll in a course",
		doc: "A 202 is a promise: the change is in Kafka, and will take effect. After a 503 or a lost answer, " +
			"retry with the same key. A 409 then says what was decided.",
	}), s.enroll)
	handle(api, admitting(route{
		id: "drop", at: "DELETE /enrollments/{courseId}", access: students, summary: "Drop a course, or leave its waitlist",
	}), s.drop)
	handle(api, admitting(route{
		id: "enrollStudent", at: "POST /admin/enrollments", summary: "Enroll a student",
		doc: "Waives the window, holds, credits, clashes and the waitlist's order, but never capacity.",
	}), s.enrollStudent)
	handle(api, admitting(route{
		id: "dropStudent", at: "DELETE /admin/enrollments/{courseId}/{userId}", summary: "Drop a student",
		doc: "Waives the drop deadline. The reason is required, in the query or in the body.",
	}), s.dropStudent)
}

type enrollmentRequest struct {
	CourseID string `json:"courseId" minLength:"1" maxLength:"50" example:"COMPSCI-50"`
	Waitlist bool   `json:"waitlist,omitempty" doc:"Join the waitlist if the course is full."`
	Replaces string `json:"replaces,omitempty" maxLength:"50" doc:"A course to give up for this one, in the same step or not at all."`
}

type acceptance struct {
	Message string            `json:"message" example:"Enrollment accepted"`
	Status  string            `json:"status" enum:"PROCESSING"`
	Outcome enrollment.Status `json:"outcome" enum:"CONFIRMED,WAITLISTED,CANCELLED" doc:"What the status will become."`
}

type accepted struct {
	Location string `header:"Location" doc:"The enrollment, to poll."`
	Body     acceptance
}

// OptionalKey is the idempotency key of an operation that does not need one.
type OptionalKey struct {
	Key string `header:"Idempotency-Key" maxLength:"255" doc:"Makes a retry safe for 24 hours."`
}

func (s *Server) enroll(ctx context.Context, in *struct {
	Key  string `header:"Idempotency-Key" required:"true" minLength:"1" maxLength:"255" doc:"One for each intent, such as a UUID. It is remembered for 24 hours."`
	Body enrollmentRequest
},
) (*accepted, error) {
	request := ownRequest(ctx, in.Body.CourseID, in.Key)
	request.Waitlist, request.Replaces = in.Body.Waitlist, in.Body.Replaces
	if request.Replaces == request.CourseID {
		return nil, enrollment.Invalid("replaces", "must differ from courseId")
	}
	if request.Replaces != "" {
		if err := enrollment.CheckID("replaces", request.Replaces); err != nil {
			return nil, err
		}
	}
	return s.admit(request)
}

func (s *Server) drop(ctx context.Context, in *struct {
	CoursePath
	OptionalKey
},
) (*accepted, error) {
	request := ownRequest(ctx, in.CourseID, in.Key)
	request.Drop = true
	return s.admit(request)
}

func ownRequest(ctx context.Context, courseID, key string) *ledger.Request {
	caller := identity.From(ctx)
	return &ledger.Request{
		Pair: enrollment.Pair{CourseID: courseID, UserID: caller.ID}, ActorID: caller.ID, Cause: enrollment.ByStudent,
		Key: key, TakeToken: caller.Unchecked,
	}
}

type staffEnrollment struct {
	UserID   string `json:"userId" minLength:"1" maxLength:"50" example:"STU-00001"`
	CourseID string `json:"courseId" minLength:"1" maxLength:"50" example:"COMPSCI-50"`
	Reason   string `json:"reason" minLength:"1" maxLength:"500" doc:"Goes into the audit trail." example:"Needed to graduate"`
}

func (s *Server) enrollStudent(ctx context.Context, in *struct {
	OptionalKey
	Body staffEnrollment
},
) (*accepted, error) {
	return s.admitAsStaff(ctx, &ledger.Request{
		Pair: enrollment.Pair{CourseID: in.Body.CourseID, UserID: in.Body.UserID}, Reason: in.Body.Reason, Key: in.Key,
	})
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
	Reason string `query:"reason" maxLength:"500" doc:"Goes into the audit trail."`
	Body   *staffDrop
},
) (*accepted, error) {
	if in.Body != nil {
		in.Reason = cmp.Or(in.Body.Reason, in.Reason)
	}
	return s.admitAsStaff(ctx, &ledger.Request{
		Pair: enrollment.Pair{CourseID: in.CourseID, UserID: in.UserID}, Drop: true, Reason: in.Reason, Key: in.Key,
	})
}

func (s *Server) admitAsStaff(ctx context.Context, request *ledger.Request) (*accepted, error) {
	if err := cmp.Or(enrollment.CheckID("userId", request.UserID), enrollment.CheckReason("reason", request.Reason)); err != nil {
		return nil, err
	}
	request.ActorID, request.Cause = actor(ctx).ID, enrollment.ByStaff
	return s.admit(request)
}

func (s *Server) admit(request *ledger.Request) (*accepted, error) {
	const maxKeyBytes = 255
	if len(request.Key) > maxKeyBytes {
		return nil, enrollment.Invalid("Idempotency-Key", "must be at most %d bytes", maxKeyBytes)
	}
	if err := enrollment.CheckID("courseId", request.CourseID); err != nil {
		return nil, err
	}
	change, err := s.Admitter.Admit(request)
	if err != nil {
		return nil, err
	}
	message := "Enrollment accepted"
	if request.Drop {
		message = "Drop accepted"
	}
	return &accepted{
		Location: Prefix + "/users/" + url.PathEscape(request.UserID) + "/enrollments/" + url.PathEscape(request.CourseID),
		Body:     acceptance{message, processing, change.Status},
	}, nil
}
