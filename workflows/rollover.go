package workflows

import (
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

// RollOverTerm copies a term's active courses into another term, with no students.
func RollOverTerm(ctx workflow.Context, job activities.RolloverJob) (result activities.RolledOver, err error) {
	s, err := newSteps(ctx)
	if err != nil {
		return result, err
	}
	if err := s.run("Find the courses that the new term lacks", &result, copier.PlanRollover, job); err != nil {
		return result, err
	}
	// In one step, so that nobody finds a lecture without its labs, or half a pool.
	if err := s.runAt(Progress{"Copy them, with their pools", 0, result.Created}, nil, copier.CopyCourses, job); err != nil {
		return result, err
	}
	if err := s.run("Record the rollover", nil, copier.RecordRollover, job, workflow.GetInfo(ctx).OriginalRunID, result); err != nil {
		return result, err
	}
	return result, s.done(result.Created)
}
