package ledger

import (
	"context"

	"registrar/internal/enrollment"
)

// Bucket is the size of a token bucket.
type Bucket struct {
	PerSecond float64
	Burst     int
}

func (b Bucket) refillMicros() int64 { return max(1, int64(1e6/b.PerSecond)) }

// Visit is one request at the gateway.
type Visit struct {
	// UserID is empty for an anonymous request, which is charged to its Address.
	UserID  string
	Address string
	// Enrolling picks the bucket that adds and drops share.
	Enrolling bool
	Bucket    Bucket
}

// Gate takes a token, or refuses with RateLimited. It returns the user, or the zero Actor if they are
// unknown. With ErrClosed the token was taken, but the ledger can't say who the user is.
func (l *Ledger) Gate(ctx context.Context, v Visit) (enrollment.Actor, error) {
	reply, err := l.run(ctx, gateScript, v.UserID, v.Address, flag(v.Enrolling), v.Bucket.refillMicros(), v.Bucket.Burst)
	if err != nil {
		return enrollment.Actor{}, err
	}
	r := list(reply)
	switch {
	case number(r[1]) > 0:
		return enrollment.Actor{}, explain(enrollment.RateLimited, decimal(number(r[1])))
	case number(r[0]) == 0:
		return enrollment.Actor{}, ErrClosed
	case text(r[2]) == "":
		return enrollment.Actor{}, nil
	}
	return decodeActor(v.UserID, text(r[2])), nil
}
