package ledger

import (
	"cmp"
	"context"
	"errors"

	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// MaxBatch keeps one commit to a few milliseconds, during which Redis serves nobody else.
const MaxBatch = 256

// Request asks for a change to one student's pairs. It must have passed Check.
type Request struct {
	rules.Request
	UserID string
	// ActorID is who asks, or empty for the system. They must have the Access.
	ActorID string
	Access  access.Level
	Cause   enrollment.Cause
	Reason  string
	// Key is the actor's idempotency key, or empty.
	Key string
	// Bucket charges the actor a token, which saves the gateway a call of its own. Admit clears it then.
	Bucket Bucket
	// whole is set once a read has shown that the request depends on more than it names.
	whole bool
}

// Check returns an InvalidError for a request that the ledger could not hold.
func (r *Request) Check() error {
	const maxKeyBytes = 255
	if len(r.Key) > maxKeyBytes {
		return enrollment.Invalid("Idempotency-Key", "must be at most %d bytes", maxKeyBytes)
	}
	if r.Checkout != nil {
		return cmp.Or(r.Checkout.Check(), enrollment.CheckUserID("userId", r.UserID))
	}
	if len(r.Items) == 0 || len(r.Items) > enrollment.MaxMoves {
		return enrollment.Invalid("items", "must be from 1 to %d", enrollment.MaxMoves)
	}
	for _, item := range r.Items {
		move := enrollment.Move{CourseID: item.CourseID, Status: enrollment.Confirmed, Replaces: item.Replaces, With: item.With}
		if item.Credits != nil {
			move.Credits = *item.Credits
		}
		if err := move.Check(); err != nil {
			return err
		}
	}
	return enrollment.CheckUserID("userId", r.UserID)
}

// Decision is the ledger's answer to one request.
type Decision struct {
	// Record, if it has a change, must reach the log before the request is answered. A duplicate may have one too.
	event.Record
	// Err is nil for an accepted request, an *enrollment.Refusal, or the reason why nothing was decided.
	Err error
	// Outcomes is set for a checkout that was decided, now or before.
	Outcomes []enrollment.Outcome
}

// ErrStale means that something changed between the read and the commit, and the request should be admitted
// again. So should one that got rules.ErrOwed, after a fill of its courses.
var ErrStale = errors.New("the request was decided on a read that is out of date")

// Admit reads, decides and commits up to MaxBatch requests, if the ledger is open in the given epoch. It also
// reports whether they made a fill due.
func (l *Ledger) Admit(ctx context.Context, epoch int64, requests []*Request) (decisions []Decision, due bool, err error) {
	batch, err := l.decide(ctx, epoch, requests)
	if err != nil {
		return nil, false, err
	}
	return batch.finish(ctx)
}

// batch is some requests that are decided, and not yet committed.
type batch struct {
	*commit
	ledger       *Ledger
	requests     []*Request
	decisions    []Decision
	fingerprints []string
	// changed has the students whom an earlier plan changes, so that what was read of them is out of date.
	changed map[*student]bool
}

func (l *Ledger) decide(ctx context.Context, epoch int64, requests []*Request) (*batch, error) {
	v, err := l.read(ctx, len(requests), func(v *view) {
		for _, r := range requests {
			if v.askUser(r.ActorID); r.Checkout != nil {
				v.askCart(r.UserID, r.Checkout.Wishes)
			}
			if r.whole {
				v.askAll(r.UserID)
			}
			for _, item := range r.Items {
				v.askDecision(r.UserID, item.CourseID)
				for _, id := range item.With {
					v.askDecision(r.UserID, id)
				}
				if item.Replaces != "" {
					v.askPair(r.UserID, item.Replaces)
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if v.catalog.version.epoch != epoch {
		return nil, ErrClosed
	}
	b := &batch{v.newCommit(), l, requests, make([]Decision, len(requests)), make([]string, len(requests)), make(map[*student]bool, len(requests))}
	for i, r := range requests {
		var h heading
		h.key, b.fingerprints[i] = r.digests()
		b.decisions[i].Err = b.plan(&h, r, b.fingerprints[i])
		if b.decisions[i].Record = h.draft; h.plan != nil {
			b.decisions[i].Outcomes = h.plan.Outcomes
		}
		b.end(h)
	}
	return b, nil
}

// plan adds a request's steps, and returns the error that it gets if they commit. A refusal is committed too,
// or two copies of one key could get different answers.
func (b *batch) plan(h *heading, r *Request, fingerprint string) error {
	actor, s := b.view.students[r.ActorID], b.view.students[r.UserID]
	if actor.Role != "" { // Or made-up ids would fill Redis with buckets.
		h.actorID, h.bucket = r.ActorID, r.Bucket
	}
	if err := r.Access.Check(actor.actor, r.UserID); err != nil {
		h.key = ""
		return err
	}
	if s.damage != nil {
		return s.damage
	}
	if widens := !r.whole && s.hasWideOffer(); b.changed[s] || widens {
		r.whole = r.whole || widens
		b.add(checkNever, "", 0)
		return ErrStale
	}

	r.WaivedBy = r.ActorID
	plan := b.view.Decide(&s.Student, &r.Request)
	h.plan = &plan
	b.checkStudent(s)
	if actor != s {
		b.checkStudent(actor)
	}
	b.checkBounds(&plan)
	brief := rules.Brief(plan.Outcomes)
	if plan.Refusal != nil {
		if plan.Refusal.Code != enrollment.Unavailable && h.key != "" {
			h.answer = refusedAnswer(fingerprint, plan.Refusal.Code, brief)
		}
		return plan.Refusal
	}
	b.changed[s], h.writesTo, h.answer = true, s.ID, acceptedAnswer(fingerprint, brief)
	h.draft = b.change(s, &plan, &enrollment.Change{
		Cause: r.Cause, Actor: actor.actor, Reason: r.Reason, Waivers: r.Waivers, Key: h.key, Fingerprint: fingerprint, Outcomes: brief,
	})
	return nil
}

func (b *batch) finish(ctx context.Context) ([]Decision, bool, error) {
	results, due, err := b.ledger.send(ctx, admitScript, b.commit)
	for i, result := range results {
		decision := &b.decisions[i]
		b.requests[i].Bucket = Bucket{}
		switch rank, turned := number(result), list(result); {
		case rank > 0:
			decision.Record = decision.Stamped(enrollment.StampOf(rank))
		case rank == stale:
			*decision = Decision{Err: ErrStale}
		case turned == nil:
		case turned[0] == "LIMITED":
			*decision = Decision{Err: rateLimited(number(turned[1]))}
		default:
			*decision = repeated(b.requests[i], b.fingerprints[i], text(turned[1]), text(turned[2]))
		}
	}
	if err != nil {
		return nil, false, err
	}
	return b.decisions, due, nil
}
