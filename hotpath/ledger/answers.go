package ledger

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// KeyLifetime is how long an idempotency key is remembered.
const KeyLifetime = 24 * time.Hour

// maxRefusals is how many keys of refused requests one user keeps, so that nobody can fill Redis with them.
const maxRefusals = 32

// What is stored under a key is its time, the request's fingerprint, and then either a refusal's code, padded,
// or us and a change's rank. A checkout's outcomes come before the us, or after briefMark in place of the code.
const (
	keyBytes, timeBytes, fingerprintBytes, codeBytes = 20, 10, 8, rules.MaxCodeBytes

	refusalBytes = keyBytes + timeBytes + fingerprintBytes + codeBytes
)

const briefMark = "*"

func acceptedAnswer(fingerprint, brief string) string { return fingerprint + clean(brief) + us }

func refusedAnswer(fingerprint string, code enrollment.Code, brief string) string {
	if brief != "" {
		code = enrollment.Code(briefMark + brief)
	}
	const padding = "                        "
	return (fingerprint + string(code) + padding)[:fingerprintBytes+codeBytes]
}

// digests make a key's cost in Redis independent of what the client sent. The journal has those of earlier
// releases, so the same request must go on giving the same two.
func (r *Request) digests() (key, fingerprint string) {
	if r.Key == "" {
		return "", ""
	}
	parts := make([]string, 0, 5)
	for _, item := range r.Items {
		verb := "a"
		switch {
		case item.Drop:
			verb = "d" + string(item.IfStatus)
		case item.Waitlist:
			verb = "w"
		case item.Amend:
			verb = "c"
		}
		if item.Credits != nil || len(item.With) > 0 {
			verb += credits(item.Credits) + rs + strings.Join(item.With, rs)
		}
		if slices.Contains(r.Waivers, enrollment.WaiveCapacity) {
			verb = "o" + verb
		}
		parts = append(parts, verb, r.UserID, item.CourseID, item.Replaces)
	}
	if r.Checkout != nil {
		parts = append(parts, r.UserID, string(event.Encode(r.Checkout)))
	}
	return digest(keyBytes, r.ActorID, r.Key), digest(fingerprintBytes, append(parts, r.Reason)...)
}

func digest(length int, fields ...string) string {
	sum := sha256.Sum256([]byte(join(fields...)))
	return base64.RawURLEncoding.EncodeToString(sum[:length/4*3])
}

var errKeyReused = enrollment.Refuse(enrollment.KeyReused, "This Idempotency-Key was already used for a different request")

// repeated answers a request whose key has an answer. The change comes with it if that may not have reached the log.
func repeated(r *Request, fingerprint, answer, pending string) Decision {
	if len(answer) < timeBytes+fingerprintBytes {
		return Decision{Err: fmt.Errorf("%w: a key's answer reads %q", ErrDamaged, answer)}
	}
	first, same := strings.CutPrefix(answer[timeBytes:], fingerprint)
	if !same {
		return Decision{Err: errKeyReused}
	}
	refusal := enrollment.Refuse(enrollment.DuplicateRequest, "Conflict: Request already processed or in progress")
	decision := Decision{Err: refusal}
	told, rank, accepted := strings.Cut(strings.TrimSpace(first), us)
	brief, listed := strings.CutPrefix(told, briefMark)
	if listed {
		refusal.Original = enrollment.NothingEnrolled
	} else if !accepted {
		refusal.Original = enrollment.Code(told)
	}
	if r.Checkout != nil && (listed || accepted) {
		decision.Outcomes = rules.Unbrief(brief, r.Checkout.Wishes)
	}
	if pending == "" {
		return decision
	}
	var err error
	if decision.Record, err = decodePending(rank, pending); err != nil {
		return Decision{Err: err}
	}
	return decision
}

func decodePending(rank, draft string) (event.Record, error) {
	record, err := event.DecodeDraft([]byte(draft), enrollment.StampOf(integer(rank)))
	if err != nil {
		return event.Record{}, fmt.Errorf("%w: a pending change reads %q", ErrDamaged, draft)
	}
	return record, nil
}
