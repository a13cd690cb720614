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
	admitScript   = compose("", "bucket", "catalog", "pairs", "rules", "changes", "fill", "decide", "../admit")
	settleScript  = compose("allow-oom", "catalog", "pairs", "rules", "changes", "fill", "../settle")
	gateScript    = compose("allow-oom", "bucket", "catalog", "../gate")
	putScript     = compose("allow-oom", "catalog", "pairs", "../put")
	rebuildScript = compose("allow-oom", "catalog", "pairs", "../rebuild")
	statusScript  = compose("no-writes", "../status")
	studentScript = compose("no-writes", "catalog", "pairs", "../student")
	inspectScript = compose("no-writes", "catalog", "pairs", "../inspect")
)

// compose joins files of lua/lib into one script, after the key names and the check of the state.
func compose(flags string, parts ...string) *redis.Script {
	var b strings.Builder
	b.WriteString("#!lua flags=" + flags + "\n" + luaKeys())
	for _, part := range append([]string{"state"}, parts...) {
		source, err := luaFiles.ReadFile(path.Join("lua/lib", part+".lua"))
		if err != nil {
			panic(err)
		}
		b.Write(source)
	}
	return redis.NewScript(b.String())
}

var (
	// ErrClosed means that the ledger can't be believed until a rebuild has opened it.
	ErrClosed = errors.New("the ledger is closed")
	// ErrDamaged means that the ledger holds something that no script wrote.
	ErrDamaged = errors.New("the ledger is damaged")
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
	case redis.HasErrorPrefix(err, "WRONGTYPE"):
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return fmt.Errorf("redis: %w", err)
}

// The scripts' headers fix the shape of their replies.

func list(reply any) []any   { v, _ := reply.([]any); return v }
func text(reply any) string  { v, _ := reply.(string); return v }
func number(reply any) int64 { v, _ := reply.(int64); return v }
