package gateway

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"registrar/internal/enrollment"
)

// Service describes a role that runs in other processes.
type Service struct {
	Role       string
	URLs       []*url.URL
	ServiceKey string
}

// Pool spreads requests over the instances of a service.
type Pool struct {
	Service
	instances []*instance
	transport *http.Transport
	turn      atomic.Uint32
}

// NewPool returns a pool, which is ready once Watch has found an instance that is.
func NewPool(service Service) *Pool {
	p := &Pool{Service: service, transport: &http.Transport{
		DialContext:         (&net.Dialer{Timeout: time.Second}).DialContext,
		TLSHandshakeTimeout: time.Second,
		DisableCompression:  true,
		MaxIdleConnsPerHost: 1024,
		// Below the service's own, so that it is never the one to close a connection that is about to be used.
		IdleConnTimeout: time.Minute,
	}}
	for _, address := range service.URLs {
		p.instances = append(p.instances, newInstance(address))
	}
	return p
}

// Watch probes the instances until ctx ends.
func (p *Pool) Watch(ctx context.Context) {
	var group sync.WaitGroup
	for _, i := range p.instances {
		group.Go(func() { p.watch(ctx, i) })
	}
	group.Wait()
	p.transport.CloseIdleConnections()
}

// Ready returns nil if an instance is ready.
func (p *Pool) Ready() error {
	if slices.ContainsFunc(p.instances, func(i *instance) bool { return i.is(ready) }) {
		return nil
	}
	return enrollment.Retry("No instance of the %s service is ready; try again shortly", p.Role)
}

// pick takes turns among the healthiest instances that have not been tried. It returns nil if there is none.
func (p *Pool) pick(tried []*instance) *instance {
	for _, h := range []health{ready, unready, silent} {
		choice := make([]*instance, 0, 8)
		for _, i := range p.instances {
			if i.is(h) && !slices.Contains(tried, i) {
				choice = append(choice, i)
			}
		}
		if len(choice) > 0 {
			return choice[p.turn.Add(1)%uint32(len(choice))]
		}
	}
	return nil
}

// RoundTrip sends a request to one instance after another, for as long as that can't make it act twice.
func (p *Pool) RoundTrip(r *http.Request) (*http.Response, error) {
	reads := r.Method == http.MethodGet || r.Method == http.MethodHead
	keyed := r.Header.Get(idempotencyHeader) != ""
	rewinds := r.Body == nil || r.GetBody != nil
	var tried []*instance
	mayHaveActed := false
	for i := p.pick(nil); i != nil && r.Context().Err() == nil; i = p.pick(tried) {
		response, err := p.send(r, i)
		if err == nil {
			return response, nil
		}
		tried = append(tried, i)
		if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" && !keyed {
			continue // Nothing was sent. With a key, net/http may have sent it once before it dialled.
		}
		refused := errors.Is(err, errKeyRefused)
		mayHaveActed = !reads && (mayHaveActed || !refused)
		if !rewinds || (mayHaveActed && !keyed) {
			break
		}
	}
	if !mayHaveActed {
		return nil, enrollment.Retry("The %s service is not answering; try again shortly", p.Role)
	}
	return nil, p.unanswered(keyed)
}

// unanswered is for a write that reached an instance.
func (p *Pool) unanswered(keyed bool) error {
	if keyed {
		return enrollment.Retry("The outcome is open; retry with the same Idempotency-Key to learn it")
	}
	return enrollment.Retry("The %s service did not answer, and the request may have taken effect", p.Role)
}

func (p *Pool) send(r *http.Request, i *instance) (*http.Response, error) {
	ctx, cancel := context.WithCancel(r.Context())
	stop := context.AfterFunc(i.waits.Load().Context, cancel)
	context.AfterFunc(ctx, func() { stop() })

	out, target := r.WithContext(ctx), *r.URL
	target.Scheme, target.Host = i.url.Scheme, i.url.Host
	out.URL, out.Host = &target, ""
	if r.GetBody != nil {
		out.Body, _ = r.GetBody() // It reads from memory.
	} else if r.Body != nil {
		out.Body = io.NopCloser(r.Body) // A failed dial would close it for the next instance.
	}
	response, err := p.transport.RoundTrip(out)
	if err != nil {
		// A client that went away, or broke off its upload, says nothing about the instance.
		if !errors.Is(r.Context().Err(), context.Canceled) && (r.Body == nil || r.GetBody != nil) {
			i.mark(silent)
		}
		return nil, err
	}
	if refusesKey(response) {
		i.mark(unfit)
		return nil, errors.Join(errKeyRefused, response.Body.Close())
	}
	return response, nil
}
