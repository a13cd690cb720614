package gateway

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"github.com/goccy/go-json"

	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
)

// AdmitPath is where an enrollment service takes batches of requests from gateways.
const AdmitPath = "/gateway/admit"

const (
	// admitTimeout is a little more than admission takes to give up by itself.
	admitTimeout = 3 * time.Second
	// maxBatchBody has room for a full batch of the largest requests.
	maxBatchBody = 8 << 20
)

// Forwarder has requests admitted by the instances of a pool, many in one call.
type Forwarder struct {
	// Only a batch in which every request has a key may be sent again.
	keyed, unkeyed batcher[ledger.Request, admission.Answer]
}

// Forwarder returns what stands in for admission in a process without it.
func (p *Pool) Forwarder() *Forwarder {
	const maxWait = 4 * time.Millisecond
	return &Forwarder{
		keyed:   batcher[ledger.Request, admission.Answer]{call: p.forward, timeout: admitTimeout, maxWait: maxWait},
		unkeyed: batcher[ledger.Request, admission.Answer]{call: p.forward, timeout: admitTimeout, maxWait: maxWait},
	}
}

// Room is always nil: each instance refuses what it has no room for.
func (*Forwarder) Room() error { return nil }

// Admit takes about 3 s at most, whatever is down.
func (f *Forwarder) Admit(request ledger.Request) admission.Answer {
	batches := &f.keyed
	if request.Key == "" {
		batches = &f.unkeyed
	}
	answer, err := batches.do(request)
	if err != nil {
		answer.Err = err
	}
	return answer
}

func (p *Pool) forward(ctx context.Context, requests []ledger.Request) ([]admission.Answer, error) {
	sent := make([]wireRequest, len(requests))
	for i := range requests {
		sent[i] = toWire(&requests[i])
	}
	body, err := json.Marshal(sent)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, AdmitPath, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set(keyHeader, p.ServiceKey)
	keyed := requests[0].Key != ""
	if keyed {
		request.Header.Set(idempotencyHeader, "each")
	}
	response, err := p.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, enrollment.Retry("The %s service refused the gateway's call with status %d; try again shortly", p.Role, response.StatusCode)
	}
	var received []wireAnswer
	if body, err = io.ReadAll(response.Body); err != nil || json.Unmarshal(body, &received) != nil || len(received) != len(requests) {
		return nil, p.unanswered(keyed)
	}
	answers := make([]admission.Answer, len(received))
	for i, answer := range received {
		if answers[i].Moves, answers[i].Outcomes = answer.Moves, answer.Outcomes; answer.Code != "" {
			answers[i].Err = &enrollment.Refusal{Code: answer.Code, Message: answer.Message, RetryAfterSeconds: answer.RetryAfter, Original: answer.Original}
		}
	}
	return answers, nil
}

// ServeBatches is a service's side of a Forwarder. admit answers each request with moves or a refusal.
func ServeBatches(admit func([]ledger.Request) []admission.Answer, fail func(http.ResponseWriter, *http.Request, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		requests, err := readBatch(http.MaxBytesReader(w, r.Body, maxBatchBody))
		if err != nil {
			fail(w, r, enrollment.Invalid("body", "is no batch of requests: %v", err))
			return
		}
		answers := make([]wireAnswer, len(requests))
		for i, answer := range admit(requests) {
			if refusal := answer.Refusal(); refusal != nil {
				answers[i] = wireAnswer{nil, refusal.Code, refusal.Message, refusal.RetryAfterSeconds, refusal.Original, answer.Outcomes}
			} else {
				answers[i] = wireAnswer{Moves: answer.Moves, Outcomes: answer.Outcomes}
			}
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(answers)
	}
}

func readBatch(body io.Reader) ([]ledger.Request, error) {
	var received []wireRequest
	decoder := json.NewDecoder(body)
	decoder.DisallowUnknownFields() // Or part of a later release's request would be left out unnoticed.
	if err := decoder.Decode(&received); err != nil {
		return nil, err
	}
	requests := make([]ledger.Request, len(received))
	for i := range received {
		requests[i] = received[i].request()
		if err := requests[i].Check(); err != nil {
			return nil, err
		}
	}
	return requests, nil
}
