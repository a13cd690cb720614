package gateway

import (
	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// wireRequest is a request in a batch. Gateways and services are upgraded one at a time, so a field here
// keeps its name, and a new one is left out while it is empty.
type wireRequest struct {
	Items    []wireItem          `json:"items"`
	Checkout *rules.Checkout     `json:"checkout,omitempty"`
	Waivers  []enrollment.Waiver `json:"waivers,omitempty"`
	UserID   string              `json:"user"`
	ActorID  string              `json:"actor"`
	Access   string              `json:"access"`
	Cause    enrollment.Cause    `json:"cause"`
	Reason   string              `json:"reason,omitempty"`
	// Key may be any bytes, which a JSON string would not keep.
	Key       []byte  `json:"key,omitempty"`
	PerSecond float64 `json:"rate,omitempty"`
	Burst     int     `json:"burst,omitempty"`
}

type wireItem struct {
	CourseID string            `json:"course"`
	With     []string          `json:"with,omitempty"`
	Drop     bool              `json:"drop,omitempty"`
	Amend    bool              `json:"amend,omitempty"`
	Credits  *float64          `json:"credits,omitempty"`
	Waitlist bool              `json:"waitlist,omitempty"`
	Replaces string            `json:"replaces,omitempty"`
	IfStatus enrollment.Status `json:"ifStatus,omitempty"`
	Expire   bool              `json:"expire,omitempty"`
}

// wireAnswer has moves, or the fields of a refusal.
type wireAnswer struct {
	Moves      []enrollment.Move    `json:"moves,omitempty"`
	Code       enrollment.Code      `json:"code,omitempty"`
	Message    string               `json:"error,omitempty"`
	RetryAfter int                  `json:"retryAfter,omitempty"`
	Original   enrollment.Code      `json:"original,omitempty"`
	Outcomes   []enrollment.Outcome `json:"outcomes,omitempty"`
}

func toWire(r *ledger.Request) wireRequest {
	items := make([]wireItem, len(r.Items))
	for i, item := range r.Items {
		items[i] = wireItem(item)
	}
	return wireRequest{items, r.Checkout, r.Waivers, r.UserID, r.ActorID, r.Access.String(), r.Cause, r.Reason, []byte(r.Key), r.Bucket.PerSecond, r.Bucket.Burst}
}

func (w *wireRequest) request() ledger.Request {
	items := make([]rules.Item, len(w.Items))
	for i, item := range w.Items {
		items[i] = rules.Item(item)
	}
	return ledger.Request{
		Request: rules.Request{Items: items, Checkout: w.Checkout, Waivers: w.Waivers},
		UserID:  w.UserID, ActorID: w.ActorID, Access: access.Named(w.Access), Cause: w.Cause, Reason: w.Reason, Key: string(w.Key),
		Bucket: ledger.Bucket{PerSecond: w.PerSecond, Burst: w.Burst},
	}
}
