// Package ledger knows who has a seat. It reads that from Redis, has package rules decide, and commits the
// plan with a script of the lua folder. It can be thrown away and rebuilt from Postgres at any moment.
package ledger

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"golang.org/x/time/rate"

	"registrar/internal/enrollment"
)

// chunkSize bounds the items in one call: a script blocks every other client, and Lua can't unpack
// many more.
const chunkSize = 500

// Ledger is a client of the ledger, safe for concurrent use.
type Ledger struct {
	// Grades is the scale that prerequisites go by. Set it before any other use.
	Grades enrollment.Grades

	redis *redis.Client
	// copy is the newest copy of the catalog, and copying lets one caller at a time make the next.
	copy    atomic.Pointer[catalogCopy]
	copying chan struct{}
	// exactReserves rations the searches that read the counters of every course with reserves. The others use lastReserves.
	exactReserves *rate.Limiter
	lastReserves  atomic.Pointer[reserveCounts]
}

func newLedger(client *redis.Client) *Ledger {
	l := &Ledger{redis: client, copying: make(chan struct{}, 1), exactReserves: rate.NewLimiter(2, 100)}
	l.copy.Store(&catalogCopy{})
	return l
}

func init() {
	// Every failure reaches a caller as an error, and the client would repeat it on stderr.
	logging.Disable()
}

// errURL stands in for the parsers' errors, which may quote the password.
var errURL = errors.New("not a Redis URL: check its scheme, database number and options, and percent-encode any password")

// New prepares a client without dialling. A URL with a master_name parameter names sentinels.
func New(redisURL string) (*Ledger, error) { return NewWithTLS(redisURL, nil) }

// NewWithTLS is New with TLS, whatever the URL's scheme, unless secure is nil.
func NewWithTLS(redisURL string, secure *tls.Config) (*Ledger, error) {
	parsed, err := url.Parse(redisURL)
	if err != nil {
		return nil, errURL
	}
	// A script whose reply was lost may have run, so only the user's own retry may run it again.
	const noRetries = -1
	if parsed.Query().Has("master_name") {
		options, err := redis.ParseFailoverURL(redisURL)
		if err != nil {
			return nil, errURL
		}
		if options.TLSConfig != nil {
			options.TLSConfig.ServerName = "" // Or every server would have to bear the first sentinel's name.
		}
		options.TLSConfig = cmp.Or(secure, options.TLSConfig)
		options.MaxRetries, options.ContextTimeoutEnabled = noRetries, true
		options.DialTimeout, options.DialerRetries = time.Second, 1
		return newLedger(redis.NewFailoverClient(options)), nil
	}
	options, err := redis.ParseURL(redisURL)
	if err != nil {
		return nil, errURL
	}
	options.TLSConfig = cmp.Or(secure, options.TLSConfig)
	options.MaxRetries, options.ContextTimeoutEnabled = noRetries, true
	options.DialTimeout, options.DialerRetries = time.Second, 1
	return newLedger(redis.NewClient(options)), nil
}

// Disconnect closes the client's connections.
func (l *Ledger) Disconnect() { _ = l.redis.Close() }

// ErrUnfit means that a Redis server answers, but can't keep the ledger's promises.
var ErrUnfit = errors.New("this Redis can't hold the ledger")

// infoProbe returns why a script can't read the replication id, so that an error of the call itself is an outage.
const infoProbe = `local info = redis.pcall('INFO', 'replication')
if type(info) == 'table' then return info.err end
return string.match(info, 'master_replid:%x') and '' or 'no master_replid'`

// CheckServer returns ErrUnfit for a server that is too old, that evicts keys, or that hides its replication
// id from scripts. It reads INFO, since hosted services often block CONFIG.
func (l *Ledger) CheckServer(ctx context.Context) error {
	problem, err := l.redis.Eval(ctx, infoProbe, nil).Text()
	if err != nil {
		return wrap(err)
	}
	if problem != "" {
		return fmt.Errorf("%w: a script must be able to call INFO, to notice a restart or failover. "+
			"Redis Cloud and Redis Enterprise forbid that, and so may an ACL. It answered: %s", ErrUnfit, problem)
	}
	info := l.redis.InfoMap(ctx)
	if err := info.Err(); err != nil {
		return wrap(err)
	}
	version := info.Item("Server", "redis_version")
	if major, _, _ := strings.Cut(version, "."); integer(major) < 7 {
		return fmt.Errorf("%w: it is version %s, and 7.0 or later is needed", ErrUnfit, version)
	}
	if policy := info.Item("Memory", "maxmemory_policy"); policy != "noeviction" {
		return fmt.Errorf("%w: maxmemory-policy is %s, which forgets seats and keys; set it to noeviction", ErrUnfit, policy)
	}
	return nil
}

// Status describes the ledger at one moment.
type Status struct {
	// Epoch is 0 while the ledger is closed.
	Epoch int64
	Now   time.Time
	// Pending counts changes, Due the courses that fill should look at, and PassOvers those not yet recorded.
	Pending   int
	Due       int
	PassOvers int
	// Closed says why it is, for people to read.
	Closed string
}

// Open reports whether the ledger admits requests.
func (s Status) Open() bool { return s.Epoch > 0 }

// Status reads the ledger's state and Redis's clock, which is the one that the rules go by.
func (l *Ledger) Status(ctx context.Context) (Status, error) {
	reply, err := l.run(ctx, statusScript)
	if err != nil {
		return Status{}, err
	}
	r := list(reply)
	return Status{
		Epoch: number(r[0]), Now: time.UnixMilli(number(r[1])).UTC(),
		Pending: int(number(r[2])), Due: int(number(r[3])), PassOvers: int(number(r[4])), Closed: text(r[5]),
	}, nil
}

// stillIn returns ErrClosed unless the ledger is open in an epoch. Plain commands can't tell, so this follows
// any read that no commit will check.
func (l *Ledger) stillIn(ctx context.Context, epoch int64) error {
	status, err := l.Status(ctx)
	if err == nil && (!status.Open() || status.Epoch != epoch) {
		return ErrClosed
	}
	return err
}
