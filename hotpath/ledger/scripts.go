package ledger

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/redis/go-redis/v9"
)

//go:embed lua
var luaFiles embed.FS

// With a "#!lua" line Redis refuses a script before it starts if it is out of memory or a replica.
// Scripts that free memory or only read must run even then.
var (
	admitScript     = compose("", commitParts...)
	commitScript    = compose("allow-oom", commitParts...)
	gateScript      = compose("allow-oom", "bucket", "../gate")
	putScript       = compose("allow-oom", "columns", "waitlists", "../put")
	rebuildScript   = compose("allow-oom", "waitlists", "../rebuild")
	lookAgainScript = compose("allow-oom", "waitlists", "../look_again")
	statusScript    = compose("no-writes", "../status")

	commitParts = []string{"bucket", "columns", "keys", "waitlists", "../commit"}
)

func compose(flags string, parts ...string) *redis.Script {
	return redis.NewScript(source(flags, parts...))
}

// source joins files of lua/lib into one script, after the key names and the check of the state.
func source(flags string, parts ...string) string {
	var b strings.Builder
	b.WriteString("#!lua flags=" + flags + "\n" + luaNames())
	for _, part := range append([]string{"state"}, parts...) {
		lua, err := luaFiles.ReadFile(path.Join("lua/lib", part+".lua"))
		if err != nil {
			panic(err)
		}
		b.Write(lua)
	}
	return b.String()
}

var (
	// ErrClosed means that the ledger can't be believed until a rebuild has opened it.
	ErrClosed = errors.New("the ledger is closed")
	// ErrDamaged means that the ledger holds something that no script wrote.
	ErrDamaged = errors.New("the ledger is damaged")
	// ErrScript means that a script has a defect.
	ErrScript = errors.New("a script of the ledger failed")
	// ErrNoAnswer is any other failure of Redis.
	ErrNoAnswer = errors.New("redis")
	// ErrOutdated means that a later release has rebuilt the ledger.
	ErrOutdated = errors.New("the ledger is in a later format than this program's: upgrade it")
)

func (l *Ledger) run(ctx context.Context, script *redis.Script, args ...any) (any, error) {
	reply, err := script.Run(ctx, l.redis, nil, args...).Result()
	return reply, wrap(err)
}

func wrap(err error) error {
	switch {
	case err == nil:
		return nil
	case redis.HasErrorPrefix(err, "CLOSED"):
		return ErrClosed
	case redis.HasErrorPrefix(err, "OUTDATED"):
		return ErrOutdated
	case redis.HasErrorPrefix(err, "WRONGTYPE"):
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	case redis.HasErrorPrefix(err, "user_script"):
		return fmt.Errorf("%w: %w", ErrScript, err)
	}
	return fmt.Errorf("%w: %w", ErrNoAnswer, err)
}

// The scripts' headers fix the shape of their replies.

func list(reply any) []any   { v, _ := reply.([]any); return v }
func text(reply any) string  { v, _ := reply.(string); return v }
func number(reply any) int64 { v, _ := reply.(int64); return v }

// scanHash passes a hash to visit in pages of alternating names and values.
func (l *Ledger) scanHash(ctx context.Context, key string, visit func(fields []string) error) error {
	for cursor := uint64(0); ; {
		fields, next, err := l.redis.HScan(ctx, key, cursor, "", chunkSize).Result()
		if err != nil {
			return wrap(err)
		}
		if len(fields) > 0 {
			if err := visit(fields); err != nil {
				return err
			}
		}
		if cursor = next; cursor == 0 {
			return nil
		}
	}
}
