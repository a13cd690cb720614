package activities

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/sdk/temporal"

	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/movein"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

// wavePatience is how long a wave asks again before it reports to Temporal, which shows the cause and tries anew.
const wavePatience = 10 * time.Second

// wave is the admission of some items of an import. Each has an idempotency key, so a second try learns what the
// first one did, and puts in the log what that one could not.
type wave struct {
	*Mover
	job        MoveIn
	workflowID string
	outcomes   postgres.Outcomes
	// late means that the patience has run out.
	late bool
}

// attempt is an item that has no outcome yet.
type attempt struct {
	movein.Item
	// keyless asks again for what was refused, since a key remembers the code and not the reason.
	keyless bool
}

func (w *wave) admit(ctx context.Context, items []movein.Item) error {
	open := make([]attempt, len(items))
	for i, item := range items {
		open[i].Item = item
	}
	for began := time.Now(); ; {
		requests := make([]ledger.Request, len(open))
		for i, a := range open {
			requests[i] = w.request(a)
		}
		var again []attempt
		var cause error
		for i, answer := range w.admitter.AdmitAll(requests) {
			done, err := w.conclude(ctx, &open[i], answer)
			if err != nil {
				return err
			}
			if !done {
				again, cause = append(again, open[i]), answer.Err
			}
		}
		if open = again; len(open) == 0 {
			return nil
		}
		if w.late {
			return fmt.Errorf("%d requests of a wave are undecided: %w", len(open), cause)
		}
		w.late = time.Since(began) > wavePatience
		if err := sleep(ctx, 100*time.Millisecond); err != nil {
			return err
		}
	}
}

func (w *wave) request(a attempt) ledger.Request {
	request := ledger.Request{
		Request: a.Request(w.job.Waivers), UserID: a.UserID, ActorID: w.job.Actor.ID, Access: access.Admins,
		Cause: enrollment.ByImport, Reason: importReason(w.workflowID),
	}
	if !a.keyless {
		request.Key = fmt.Sprintf("%s, %d from row %d, amend %t", w.workflowID, len(a.Rows), a.Rows[0].Number, a.Amend)
	}
	return request
}

// conclude notes an item's outcome, or readies it to be asked for again.
func (w *wave) conclude(ctx context.Context, a *attempt, answer admission.Answer) (done bool, err error) {
	refusal := answer.Refusal()
	switch {
	case answer.Err == nil:
		a.Accepted(&w.outcomes, answer.Moves[0].Status)
	case w.late && errors.Is(answer.Err, rules.ErrLeaving): // One student's parked drop must not hold up the campus.
		a.Refused(&w.outcomes, enrollment.Refuse(refusal.Code, "The student's drop of this course is not recorded yet; import the row again once it is"))
	case undecided(answer.Err) || refusal.Code == enrollment.Internal:
		a.keyless = false
		return false, nil
	case refusal.Code == enrollment.Unauthenticated || refusal.Code == enrollment.Forbidden:
		return false, temporal.NewNonRetryableApplicationError(w.job.Actor.ID+" is no longer an admin; send the file again as one", string(refusal.Code), nil)
	case refusal.Code == enrollment.DuplicateRequest && refusal.Original != "":
		a.keyless = true
		return false, nil
	case refusal.Code == enrollment.DuplicateRequest && !a.Wait:
		a.Accepted(&w.outcomes, enrollment.Confirmed)
	case refusal.Code == enrollment.DuplicateRequest, refusal.Code == enrollment.AlreadyEnrolled, refusal.Code == enrollment.AlreadyWaitlisted:
		return w.lookUp(ctx, a, refusal.Code == enrollment.DuplicateRequest)
	default:
		a.Refused(&w.outcomes, refusal)
	}
	return true, nil
}

// lookUp is for an answer that does not say where the student stands, or not in every course of the item.
func (w *wave) lookUp(ctx context.Context, a *attempt, accepted bool) (done bool, err error) {
	if !accepted && len(a.Rows) == 1 {
		w.outcomes.Counts.Unchanged++
		return true, nil
	}
	statuses, err := w.stores.Ledger.ByStudent(ctx, []string{a.UserID})
	if err != nil {
		return false, err
	}
	statusIn := func(courseID string) enrollment.Status {
		return statuses[enrollment.Pair{CourseID: courseID, UserID: a.UserID}]
	}
	if accepted {
		a.Accepted(&w.outcomes, statusIn(a.Rows[0].CourseID))
		return true, nil
	}
	a.Item = a.Rest(&w.outcomes, statusIn)
	return len(a.Rows) == 0, nil
}
