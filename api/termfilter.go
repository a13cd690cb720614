package api

import (
	"context"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// TermFilter limits a list or a file to one term.
type TermFilter struct {
	TermID string `query:"termId" maxLength:"50" doc:"Every term if left out."`
}

// TermScope picks the courses that are summed up.
type TermScope struct {
	TermID string `query:"termId" maxLength:"50" doc:"If left out, every course that is not archived."`
}

// checkTerm keeps a mistyped term from giving an empty file, or figures that are all zero.
func (s *Server) checkTerm(ctx context.Context, termID string) error {
	if termID == "" {
		return nil
	}
	known, _, err := s.Postgres.LookUpTerm(ctx, termID)
	if err == nil && !known {
		return enrollment.Refuse(enrollment.NotFound, "Term %s was not found", termID)
	}
	return err
}

func checkInTerm(c postgres.Course, termID string) error {
	if termID != "" && c.TermID != termID {
		return enrollment.Refuse(enrollment.CourseNotFound, "Course %s was not found in term %s", c.ID, termID)
	}
	return nil
}
