package ledger

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"registrar/internal/enrollment"
)

// Request asks to add or drop one pair. Its ids must have passed enrollment.CheckID.
type Request struct {
	enrollment.Pair
	Drop     bool
	Waitlist bool
	Replaces string
	// ActorID is who asks, or empty for the system. The cause decides which role they need.
	ActorID string
	Cause   enrollment.Cause
	Reason  string
	// Key is the actor's idempotency key, or empty.
	Key string
	// TakeToken charges the actor's bucket, which saves the gateway a call of its own.
	TakeToken bool
}

// Encoded is a request as the script takes it: a value for each of its columns. Callers encode their
// own, in parallel.
type Encoded [8]string

var causeLetters = map[enrollment.Cause]string{
	enrollment.ByStudent: "S", enrollment.ByStaff: "F", enrollment.ByUserRemoval: "U", enrollment.ByReplay: "R",
}

// Encode prepares the request for Admit.
func (r *Request) Encode() *Encoded {
	verb, token := "a", ""
	if r.Drop {
		verb = "d"
	} else if r.Waitlist {
		verb = "w"
	}
	if r.TakeToken {
		token = "t"
	}
	var key, keyName, fingerprint string
	if r.Key != "" {
		// Digests make a key's cost in Redis independent of what the client sent.
		key, fingerprint = digest(15, r.ActorID, r.Key), digest(6, verb, r.UserID, r.CourseID, r.Replaces, r.Reason)
		keyName = keyKey + key
	}
	origin := join(key, fingerprint, string(r.Cause), r.Reason, r.ActorID, "")
	return &Encoded{verb + causeLetters[r.Cause] + token, r.ActorID, r.UserID, r.CourseID, r.Replaces, keyName, fingerprint, origin}
}

func digest(size int, fields ...string) string {
	sum := sha256.Sum256([]byte(join(fields...)))
	return base64.RawURLEncoding.EncodeToString(sum[:size])
}

// Decision is the ledger's answer to one request.
type Decision struct {
	// Change must reach the log before the request is answered. A duplicate may have one too.
	Change *enrollment.Change
	// Err is nil for an accepted request, an *enrollment.Refusal, or the reason why nothing was decided.
	Err error
}

// ErrBusy means that a course's waitlist is being served, and has the first claim on its seats.
var ErrBusy = errors.New("the course's waitlist is being served")

// Admit decides from one to a few hundred requests in order, if the ledger is open in the given epoch. It also returns the
// promotions that they set off, which the caller must produce.
func (l *Ledger) Admit(ctx context.Context, epoch int64, bucket Bucket, requests []*Encoded) ([]Decision, []*enrollment.Change, error) {
	args := append(make([]any, 0, 3+len(requests)*len(Encoded{})), epoch, bucket.refillMicros(), bucket.Burst)
	for column := range len(Encoded{}) {
		for _, request := range requests {
			args = append(args, &request[column]) // A pointer goes into an interface without a copy.
		}
	}
	reply, err := l.run(ctx, admitScript, args...)
	if err != nil {
		return nil, nil, err
	}
	decisions := make([]Decision, len(requests))
	for i, record := range list(list(reply)[0]) {
		decisions[i] = decodeDecision(text(record))
	}
	promotions, err := decodeChanges(list(reply)[1])
	return decisions, promotions, err
}

func decodeDecision(record string) Decision {
	code, detail, _ := strings.Cut(record, us)
	switch {
	case code != "" && '0' <= code[0] && code[0] <= '9': // A change starts with its rank.
		change, err := decodeChange(record)
		return Decision{change, err}
	case code == string(enrollment.DuplicateRequest):
		return decodeDuplicate(detail)
	case code == "BUSY":
		return Decision{Err: ErrBusy}
	case code == "FAILED":
		return Decision{Err: fmt.Errorf("%w: %s", ErrDamaged, detail)}
	}
	return Decision{Err: explain(enrollment.Code(code), detail)}
}

func decodeDuplicate(detail string) Decision {
	first, pending, _ := strings.Cut(detail, us)
	refusal := explain(enrollment.DuplicateRequest, "")
	if !accepted(first) {
		refusal.Original = enrollment.Code(first)
	}
	if pending == "" {
		return Decision{Err: refusal}
	}
	change, err := decodeChange(pending)
	if err != nil {
		return Decision{Err: err}
	}
	return Decision{change, refusal}
}

func accepted(code string) bool {
	status := enrollment.Status(code)
	return status == enrollment.Confirmed || status == enrollment.Waitlisted || status == enrollment.Cancelled
}
