package ledger

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

// us, the unit separator, joins the fields of a record.
const us = "\x1f"

func join(fields ...string) string { return strings.Join(fields, us) }

// clean guards a field against text that reached Postgres by plain SQL, unchecked.
func clean(field string) string { return strings.ReplaceAll(field, us, " ") }

func decimal[T int | int64](n T) string { return strconv.FormatInt(int64(n), 10) }

func integer(field string) int64 {
	n, _ := strconv.ParseInt(field, 10, 64)
	return n
}

func instant(millis string) time.Time { return time.UnixMilli(integer(millis)).UTC() }

func flag(on bool) string {
	if on {
		return "1"
	}
	return "0"
}

func pairField(p enrollment.Pair) string { return p.CourseID + us + p.UserID }

// The states of a pair, as lua/lib/pairs.lua describes them.
const (
	stateConfirmed   = "C"
	stateWaiting     = "W"
	stateLeavingSeat = "L"
	stateLeavingList = "X"
)

// stateOf is the state of a pair that agrees with its row. A cancelled pair has none.
func stateOf(row enrollment.Row) string {
	if row.Status == enrollment.Waitlisted {
		return join(stateWaiting, row.Replaces, "")
	}
	if row.Status == enrollment.Confirmed {
		return stateConfirmed
	}
	return ""
}

func statusOf(state string) enrollment.Status {
	switch {
	case state == stateConfirmed:
		return enrollment.Confirmed
	case strings.HasPrefix(state, stateWaiting):
		return enrollment.Waitlisted
	}
	return enrollment.Cancelled
}

func encodeChange(c *enrollment.Change) string {
	return join(decimal(c.Stamp.Rank()), decimal(c.Time.UnixMilli()), string(c.Status), c.UserID, c.CourseID, c.Replaces,
		c.Key, c.Fingerprint, string(c.Cause), clean(c.Reason), c.Actor.ID,
		UserEntry(enrollment.User{Role: c.Actor.Role, Name: c.Actor.Name}, 0).encode())
}

// decodeActor reads a user's entry: revision, whether active, role, name.
func decodeActor(id, entry string) enrollment.Actor {
	_, entry, _ = strings.Cut(entry, us)
	_, entry, _ = strings.Cut(entry, us)
	role, name, _ := strings.Cut(entry, us)
	return enrollment.Actor{ID: id, Role: enrollment.Role(role), Name: name}
}

func decodeChange(record string) (*enrollment.Change, error) {
	var f [12]string
	rest, complete := record, true
	for i := 0; i < len(f)-1 && complete; i++ {
		f[i], rest, complete = strings.Cut(rest, us)
	}
	if !complete {
		return nil, fmt.Errorf("%w: a change reads %q", ErrDamaged, record)
	}
	c := &enrollment.Change{
		Stamp: enrollment.StampOf(integer(f[0])), Time: instant(f[1]), Status: enrollment.Status(f[2]),
		UserID: f[3], CourseID: f[4], Replaces: f[5], Key: f[6], Fingerprint: f[7], Cause: enrollment.Cause(f[8]),
		Reason: f[9], Actor: decodeActor(f[10], rest),
	}
	c.EventID = enrollment.EventIDOf(c.Time, c.Stamp, 0)
	return c, nil
}

func decodeChanges(reply any) ([]*enrollment.Change, error) {
	var changes []*enrollment.Change
	for _, record := range list(reply) {
		change, err := decodeChange(text(record))
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}
