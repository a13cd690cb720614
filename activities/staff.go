package activities

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/temporal"

	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// RefusedType is the type of an activity's error that no retry could end. Its message is a sentence for the admin.
const RefusedType = "Refused"

// final keeps Temporal from retrying what was decided against.
func final(err error) error {
	if _, invalid := errors.AsType[*enrollment.InvalidError](err); err != nil && (invalid || !undecided(err)) {
		return temporal.NewNonRetryableApplicationError(err.Error(), RefusedType, nil)
	}
	return err
}

// onceFor gives an event an id that every try of one piece of work agrees on, so that consumers take it once.
func onceFor(work string, e event.Event) event.Event {
	e.ID = uuid.NewSHA1(uuid.NameSpaceOID, []byte(e.Type+"\x1f"+work)).String()
	return e
}

// staff makes changes in an admin's name. The API has checked their access, and losing it must not strand the work half way.
type staff struct {
	admitter *admission.Admitter
	actorID  string
	reason   string
	waivers  []enrollment.Waiver
}

func (s staff) request(userID string, item rules.Item) ledger.Request {
	return ledger.Request{
		Request: rules.Request{Items: []rules.Item{item}, Waivers: s.waivers},
		UserID:  userID, ActorID: s.actorID, Access: access.Anyone, Cause: enrollment.ByStaff, Reason: s.reason,
	}
}

func (s staff) admit(ctx context.Context, requests ...ledger.Request) ([]admission.Answer, error) {
	return admitAll(ctx, s.admitter, requests...)
}

// admitAll asks until each request is decided. One with no key, whose outcome was open, may so be refused for what it did itself.
func admitAll(ctx context.Context, admitter *admission.Admitter, requests ...ledger.Request) ([]admission.Answer, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	answers := admitter.AdmitAll(requests)
	for patience := time.Now().Add(roundTime); ; {
		var open []int
		var again []ledger.Request
		for i, answer := range answers {
			// A cancellation must outwait a draw, or it would drop the students that it was to move.
			waits := undecided(answer.Err) || (answer.Refusal() != nil && answer.Refusal().Code == enrollment.DrawRunning)
			if errors.Is(answer.Err, enrollment.ErrInternal) || (waits && time.Now().After(patience)) {
				return nil, fmt.Errorf("admission decided nothing: %s", answer.Err.Error())
			}
			if waits {
				open, again = append(open, i), append(again, requests[i])
			}
		}
		if len(open) == 0 {
			return answers, nil
		}
		if err := sleep(ctx, 100*time.Millisecond); err != nil {
			return nil, err
		}
		for k, answer := range admitter.AdmitAll(again) {
			answers[open[k]] = answer
		}
	}
}

// drop ends pairs, each with its linked set. It fails if the ledger had none of them, lest a workflow go round for ever.
func (s staff) drop(ctx context.Context, pairs []enrollment.Pair, ifStatus enrollment.Status) error {
	var refusal error
	accepted := len(pairs) == 0
	for some := range slices.Chunk(pairs, ledger.MaxBatch) {
		requests := make([]ledger.Request, len(some))
		for i, pair := range some {
			requests[i] = s.request(pair.UserID, rules.Item{CourseID: pair.CourseID, Drop: true, IfStatus: ifStatus})
		}
		answers, err := s.admit(ctx, requests...)
		if err != nil {
			return err
		}
		for _, answer := range answers {
			accepted, refusal = accepted || answer.Err == nil, answer.Err
		}
	}
	if !accepted {
		// Not wrapped: the next try reads the rows anew.
		return fmt.Errorf("the ledger refused all of %d drops: %s", len(pairs), refusal.Error())
	}
	return nil
}
