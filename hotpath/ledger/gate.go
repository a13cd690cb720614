package ledger

import (
	"context"

	"registrar/internal/enrollment"
)

// Bucket is the size of a token bucket. The zero Bucket sets no limit.
type Bucket struct {
	PerSecond float64
	Burst     int
}

func (b Bucket) refillMicros() int64 {
	if b.PerSecond == 0 {
		return 0
	}
	return max(1, int64(1e6/b.PerSecond))
}

func rateLimited(waitMillis int64) error {
	return &enrollment.Refusal{Code: enrollment.RateLimited, Message: "Too many requests", RetryAfterSeconds: int((waitMillis + 999) / 1000)}
}

// Visit is one request at the gateway.
type Visit struct {
	// UserID is empty for an anonymous request, which is charged to its Address.
	UserID  string
	Address string
	Bucket  Bucket
}

// Clearance is the ledger's answer to one visit.
type Clearance struct {
	// Actor is zero for an unknown user.
	Actor enrollment.Actor
	// Err is a refusal with RateLimited, or ErrClosed: the token was taken, but the ledger can't say who the user is.
	Err error
}

// Gate takes a token for each of up to a few hundred visits, in order.
func (l *Ledger) Gate(ctx context.Context, visits []Visit) ([]Clearance, error) {
	args := make([]any, 0, 4*len(visits))
	for _, v := range visits {
		args = append(args, v.UserID, v.Address, v.Bucket.refillMicros(), v.Bucket.Burst)
	}
	reply, err := l.run(ctx, gateScript, args...)
	if err != nil {
		return nil, err
	}
	r, clearances := list(reply), make([]Clearance, len(visits))
	for i, v := range visits {
		switch wait, entry := number(r[1+2*i]), text(r[2+2*i]); {
		case wait > 0:
			clearances[i].Err = rateLimited(wait)
		case number(r[0]) == 0:
			clearances[i].Err = ErrClosed
		case entry != "":
			clearances[i].Actor, _ = decodeUser(v.UserID, entry)
		}
	}
	return clearances, nil
}
