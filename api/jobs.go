package api

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"registrar/activities"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// jobRoutes start the workflows that change a whole term or course.
func (s *Server) jobRoutes(api huma.API) {
	const accepted = http.StatusAccepted
	conflict := []int{http.StatusConflict}
	handle(api, route{
		id: "archiveTerm", at: "POST /admin/terms/{termId}/archive", tag: "Terms", status: accepted, errors: conflict, summary: "Archive a term",
		doc: "The term refuses every later change, its waitlists end, and it leaves the ledger. It is refused while the term has dead letters, " +
			"or is being unarchived. The workflow's result has termId, archived, courses, enrollments and waitsEnded.",
	}, s.archiveTerm)
	handle(api, route{
		id: "unarchiveTerm", at: "POST /admin/terms/{termId}/unarchive", tag: "Terms", status: accepted, errors: conflict, summary: "Let an archived term take changes again",
		doc: "It is refused while the term is being archived. The workflow's result is like that of archiving.",
	}, s.unarchiveTerm)
	handle(api, route{
		id: "rollOverTerm", at: "POST /admin/terms/{termId}/rollover", tag: "Terms", status: accepted, summary: "Copy a term's courses into another",
		doc: "Copies the active courses and their pools, with no students. A copy that exists is left as it is. The workflow's result has " +
			"from, to, created, existing, pools, datesCleared, skippedCount, and skipped: the first 50, each with courseId and reason.",
	}, s.rollOverTerm)
	handle(api, route{
		id: "cancelCourse", at: "POST /admin/courses/{courseId}/cancel", tag: "Courses", status: accepted, errors: conflict, summary: "Cancel a course",
		doc: "Removes the course, moves those who fit if moveTo is given, and drops the rest. The workflow's result has courseId, moveTo, enrolled, " +
			"waitlisted, moved, dropped, refusals (counts by code), and a page of notMoved, each with userId, code and reason.",
	}, s.cancelCourse)
}

func (s *Server) archiveTerm(ctx context.Context, in *TermPath) (*reply[startedWorkflow], error) {
	if err := s.Catalog.CheckArchive(ctx, in.TermID); err != nil {
		return nil, err
	}
	return s.started(s.Temporal.StartArchive(ctx, activities.TermJob{TermID: in.TermID, Actor: jobActor(ctx)}))
}

func (s *Server) unarchiveTerm(ctx context.Context, in *TermPath) (*reply[startedWorkflow], error) {
	if _, err := s.Postgres.Term(ctx, in.TermID); err != nil {
		return nil, err
	}
	return s.started(s.Temporal.StartUnarchive(ctx, activities.TermJob{TermID: in.TermID, Actor: jobActor(ctx)}))
}

type rolloverRequest struct {
	To string `json:"to" minLength:"1" maxLength:"50" example:"2028-SPRING" doc:"A term that exists, and is not archived."`
}

func (s *Server) rollOverTerm(ctx context.Context, in *struct {
	TermPath
	Body rolloverRequest
},
) (*reply[startedWorkflow], error) {
	if err := enrollment.CheckID("to", in.Body.To); err != nil {
		return nil, err
	}
	if err := s.Catalog.CheckRollover(ctx, in.TermID, in.Body.To); err != nil {
		return nil, err
	}
	return s.started(s.Temporal.StartRollover(ctx, activities.RolloverJob{From: in.TermID, To: in.Body.To, Actor: jobActor(ctx)}))
}

type cancelRequest struct {
	Reason string `json:"reason" minLength:"1" maxLength:"500" example:"The instructor is on leave" doc:"The students see it."`
	MoveTo string `json:"moveTo,omitempty" nullable:"true" maxLength:"50" doc:"A course of the same term, for the students who fit."`
}

func (s *Server) cancelCourse(ctx context.Context, in *struct {
	CoursePath
	Body cancelRequest
},
) (*reply[startedWorkflow], error) {
	b := in.Body
	if err := cmp.Or(enrollment.CheckReason("reason", b.Reason), enrollment.CheckLine("moveTo", b.MoveTo, len(b.MoveTo))); err != nil {
		return nil, err
	}
	if err := s.Catalog.CheckCancel(ctx, in.CourseID, b.MoveTo); err != nil {
		return nil, err
	}
	return s.started(s.Temporal.StartCancel(ctx, activities.CancelJob{
		Cancellation: postgres.Cancellation{CourseID: in.CourseID}, MoveTo: b.MoveTo, Reason: b.Reason, Actor: jobActor(ctx),
	}))
}

type cancelReport struct {
	activities.Cancelled
	NotMoved []notMoved `json:"notMoved"`
}

type notMoved struct {
	UserID string `json:"userId"`
	Code   string `json:"code"`
	Detail string `json:"reason"`
}

// reportCancellation adds a page of those who did not fit to a cancellation's result.
func (s *Server) reportCancellation(ctx context.Context, result any, page postgres.Page) (report cancelReport, err error) {
	encoded, err := json.Marshal(result)
	if err := cmp.Or(err, json.Unmarshal(encoded, &report)); err != nil {
		return report, err
	}
	students, err := s.Postgres.NotMoved(ctx, report.Cancellation, page)
	report.NotMoved = convert(students, func(n postgres.NotMoved) notMoved { return notMoved(n) })
	return report, err
}
