package ledger

import (
	"context"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

const MaxRefusals = maxRefusals

// Decide is the first half of Admit, and returns the second.
func (l *Ledger) Decide(ctx context.Context, epoch int64, requests []*Request) (func(context.Context) ([]Decision, bool, error), error) {
	b, err := l.decide(ctx, epoch, requests)
	if err != nil {
		return nil, err
	}
	return b.finish, nil
}

// PlanFill is the first half of Fill, and returns the second.
func (l *Ledger) PlanFill(ctx context.Context, courseIDs ...string) (func(context.Context) (Filled, error), error) {
	f, err := l.planFill(ctx, courseIDs)
	if err != nil {
		return nil, err
	}
	return f.finish, nil
}

// PlantBug rewrites a piece of the commit script until the test ends.
func PlantBug(t *testing.T, right, wrong string) {
	t.Helper()
	lua := source("", commitParts...)
	require.Equal(t, 1, strings.Count(lua, right), "the script no longer has %q", right)
	admit, commit := admitScript, commitScript
	t.Cleanup(func() { admitScript, commitScript = admit, commit })
	admitScript = redis.NewScript(strings.Replace(lua, right, wrong, 1))
	commitScript = admitScript
}
