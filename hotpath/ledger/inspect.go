package ledger

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"registrar/internal/enrollment"
)

// Places lists a student's pairs, with every change that was accepted. A pair that is leaving shows as
// Cancelled.
func (l *Ledger) Places(ctx context.Context, userID string) ([]enrollment.Place, error) {
	reply, err := l.run(ctx, studentScript, userID)
	if err != nil {
		return nil, err
	}
	places := make([]enrollment.Place, len(list(reply)))
	for i, item := range list(reply) {
		r := list(item)
		state := strings.Split(text(r[2])+us+us, us)
		places[i] = enrollment.Place{
			CourseID: text(r[0]), CourseName: text(r[1]), Status: statusOf(state[0]), Pending: number(r[3]) == 1,
			Position: int(number(r[4])), Replaces: state[1], PassedOver: enrollment.Code(state[2]),
		}
	}
	return places, nil
}

// Statuses maps pairs to the status that one part of the ledger gives them.
type Statuses map[enrollment.Pair]enrollment.Status

// ByCourse reads the holders and waitlists of courses. It is not atomic: Inspect has the last word.
func (l *Ledger) ByCourse(ctx context.Context, courseIDs []string) (Statuses, error) {
	cmds, err := l.redis.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		for _, id := range courseIDs {
			pipe.SMembers(ctx, keyHolders+id)
			pipe.ZRange(ctx, keyWaitlist+id, 0, -1)
		}
		return nil
	})
	if err != nil {
		return nil, wrap(err)
	}
	found := Statuses{}
	for i, cmd := range cmds {
		status := [...]enrollment.Status{enrollment.Confirmed, enrollment.Waitlisted}[i%2]
		for _, userID := range cmd.(*redis.StringSliceCmd).Val() {
			pair := enrollment.Pair{CourseID: courseIDs[i/2], UserID: userID}
			// A pair that is in both gets a status that no row has.
			found[pair] += status
		}
	}
	return found, nil
}

// ByStudent reads the pairs of students. It is not atomic either.
func (l *Ledger) ByStudent(ctx context.Context, userIDs []string) (Statuses, error) {
	cmds, err := l.redis.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		for _, id := range userIDs {
			pipe.HGetAll(ctx, keyStudent+id)
		}
		return nil
	})
	if err != nil {
		return nil, wrap(err)
	}
	found := Statuses{}
	for i, cmd := range cmds {
		for courseID, state := range cmd.(*redis.MapStringStringCmd).Val() {
			found[enrollment.Pair{CourseID: courseID, UserID: userIDs[i]}] = statusOf(state)
		}
	}
	return found, nil
}

// Inspection is all that the ledger holds about a pair at one moment.
type Inspection struct {
	Pending bool
	state   string
	holder  bool
	rank    int64
}

// Agrees reports whether the ledger holds exactly what a row says.
func (i Inspection) Agrees(row enrollment.Row) bool {
	if row.Status == enrollment.Waitlisted {
		return strings.HasPrefix(i.state, stateOf(row)) && !i.holder && i.rank == row.Stamp.Rank()
	}
	return i.state == stateOf(row) && i.holder == (row.Status == enrollment.Confirmed) && i.rank == 0
}

func (i Inspection) String() string {
	return fmt.Sprintf("listed for the student: %t, holds a seat: %t, on the waitlist: %t", i.state != "", i.holder, i.rank != 0)
}

// Inspect reads each pair atomically.
func (l *Ledger) Inspect(ctx context.Context, pairs []enrollment.Pair) ([]Inspection, error) {
	found := make([]Inspection, 0, len(pairs))
	for chunk := range slices.Chunk(pairs, chunkSize) {
		args := make([]any, 0, 2*len(chunk))
		for _, pair := range chunk {
			args = append(args, pair.CourseID, pair.UserID)
		}
		reply, err := l.run(ctx, inspectScript, args...)
		if err != nil {
			return nil, err
		}
		for _, item := range list(reply) {
			r := list(item)
			found = append(found, Inspection{number(r[0]) == 1, text(r[1]), number(r[2]) == 1, number(r[3])})
		}
	}
	return found, nil
}

// Held counts the seats held in each course, by settled and pending changes alike.
func (l *Ledger) Held(ctx context.Context, courseIDs []string) (map[string]int, error) {
	cmds, err := l.redis.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		for _, id := range courseIDs {
			pipe.SCard(ctx, keyHolders+id)
		}
		return nil
	})
	if err != nil {
		return nil, wrap(err)
	}
	held := make(map[string]int, len(cmds))
	for i, cmd := range cmds {
		held[courseIDs[i]] = int(cmd.(*redis.IntCmd).Val())
	}
	return held, nil
}
