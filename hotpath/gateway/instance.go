package gateway

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"
)

const (
	probeInterval = 400 * time.Millisecond
	probeTimeout  = time.Second
	// DrainTime is how long a stopping service goes on serving while it tells probes that it is not ready.
	// By then no gateway sends it a request that its closing could cut off.
	DrainTime = 3 * probeInterval
	// silenceLimit ends the requests that wait on a frozen instance. It is longer than a stopping one,
	// which is silent too, takes to finish them.
	silenceLimit = 15 * time.Second
)

// health orders instances, from the first choice to the last.
type health int32

const (
	ready health = iota
	// unready still gives better answers than the gateway could, and some requests don't need what it lacks.
	unready
	// silent is tried last, since it may have come back since the last probe.
	silent
	// unfit answers, but not as this service with this key. It gets no requests.
	unfit
)

// instance is one process of a service.
type instance struct {
	url    *url.URL
	health atomic.Int32
	// waits is the context of the requests that now wait for the instance.
	waits atomic.Pointer[cancellable]
}

type cancellable struct {
	context.Context
	cancel context.CancelFunc
}

func newInstance(address *url.URL) *instance {
	i := &instance{url: address}
	i.mark(silent)
	i.endWaits()
	return i
}

func (i *instance) is(h health) bool { return health(i.health.Load()) == h }
func (i *instance) mark(h health)    { i.health.Store(int32(h)) }

func (i *instance) endWaits() {
	ctx, cancel := context.WithCancel(context.Background())
	if old := i.waits.Swap(&cancellable{ctx, cancel}); old != nil {
		old.cancel()
	}
}

// watch probes an instance until ctx ends, and logs each change.
func (p *Pool) watch(ctx context.Context, i *instance) {
	logged, heard := ready, time.Now()
	for ticks := time.Tick(probeInterval); ; {
		found, cause := p.probe(ctx, i)
		if ctx.Err() != nil {
			return
		}
		i.mark(found)
		if found != silent {
			heard = time.Now()
		} else if time.Since(heard) > silenceLimit {
			heard = time.Now()
			i.endWaits()
		}
		if found != logged && found == ready {
			slog.InfoContext(ctx, "an instance is ready", "role", p.Role, "url", i.url.String())
		} else if found != logged {
			slog.WarnContext(ctx, "skipping an instance", "role", p.Role, "url", i.url.String(), "cause", cause)
		}
		logged = found
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

var errKeyRefused = errors.New("its REGISTRAR_SERVICE_KEY differs from the gateway's")

func (p *Pool) probe(ctx context.Context, i *instance) (health, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, i.url.String()+ProbePath(p.Role), nil)
	if err != nil {
		return unfit, err
	}
	request.Header.Set(keyHeader, p.ServiceKey)
	response, err := p.transport.RoundTrip(request)
	if err != nil {
		return silent, err
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 4<<10) // So that the connection is kept.
	switch {
	case response.StatusCode == http.StatusNoContent:
		return ready, nil
	case response.StatusCode >= http.StatusInternalServerError:
		return unready, errors.New("it is stopping, or a store that it needs is not ready")
	case refusesKey(response):
		return unfit, errKeyRefused
	}
	return unfit, fmt.Errorf("it does not run the %s role behind a gateway", p.Role)
}
