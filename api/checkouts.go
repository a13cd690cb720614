package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func (s *Server) checkoutRoute(api huma.API) {
	handle(api, s.admitting(route{
		id: "checkOut", at: "POST /checkouts", tag: "Carts", access: ownAccess, summary: "Enroll in a cart's courses",
		doc: "One token, one key and one change. Items are judged in order, each seeing the ones before it. It is 202 if anything changed, " +
			"and otherwise 400 NOTHING_ENROLLED with the same items. A retry's 409 has each item's outcome and code too.",
	}), s.checkOut)
}

func (s *Server) checkRoute(api huma.API) {
	handle(api, route{
		id: "checkCart", at: "POST /checkouts/check", tag: "Carts", access: ownAccess, status: http.StatusOK, timeout: readTimeout,
		summary: "Say what a checkout would give", doc: "It changes nothing, and gives every reason. It judges as if registration were open.",
	}, s.checkCart)
}

// CartChoice is a course with what goes with it.
type CartChoice struct {
	CourseID string   `json:"courseId" minLength:"1" maxLength:"50" example:"COMPSCI-50"`
	With     []string `json:"with,omitempty" maxItems:"7" doc:"Courses to take along with it, such as its lab."`
	Credits  *float64 `json:"credits,omitempty" minimum:"0" maximum:"1000"`
}

type cartItem struct {
	CartChoice
	Alternates []CartChoice `json:"alternates,omitempty" maxItems:"3" doc:"Tried in order, if the first choice can't be had."`
	Replaces   string       `json:"replaces,omitempty" maxLength:"50" doc:"A course to give up for whichever choice is had."`
	Waitlist   bool         `json:"waitlist,omitempty" doc:"Join the first choice's waitlist if it is full, and no alternate can be had."`
}

func wishesOf(items []cartItem) []enrollment.Wish {
	return convert(items, func(item cartItem) enrollment.Wish {
		return enrollment.Wish{
			Choice: enrollment.Choice(item.CartChoice), Replaces: item.Replaces, Waitlist: item.Waitlist,
			Alternates: convert(item.Alternates, func(c CartChoice) enrollment.Choice { return enrollment.Choice(c) }),
		}
	})
}

func cartItemOf(w enrollment.Wish) cartItem {
	return cartItem{CartChoice(w.Choice), convert(w.Alternates, func(c enrollment.Choice) CartChoice { return CartChoice(c) }), w.Replaces, w.Waitlist}
}

type checkoutRequest struct {
	Items        []cartItem `json:"items" minItems:"1" maxItems:"15" doc:"Together they may come to 32 moves."`
	TermID       string     `json:"termId,omitempty" maxLength:"50" doc:"A course of another term is refused. By default, the term that most first choices are in."`
	AllOrNothing bool       `json:"allOrNothing,omitempty" doc:"Change nothing unless every item gets a seat, or joins the waitlist that it asks for. A check ignores it."`
}

type itemOutcome struct {
	CourseID string            `json:"courseId" example:"COMPSCI-50" doc:"The choice that was given, or else the first."`
	Outcome  enrollment.Status `json:"outcome" enum:"CONFIRMED,WAITLISTED,REFUSED"`
	Code     enrollment.Code   `json:"code,omitempty" doc:"Why the first choice was refused, if the item was."`
	Message  string            `json:"error,omitempty"`
}

func itemOutcomes(wishes []enrollment.Wish, outcomes []enrollment.Outcome) []itemOutcome {
	return convert(enrollment.Tell(wishes, outcomes), func(told enrollment.Told) itemOutcome { return itemOutcome(told) })
}

type checkedOut struct {
	Message string        `json:"message" example:"Checkout accepted"`
	Status  string        `json:"status" enum:"PROCESSING"`
	Items   []itemOutcome `json:"items" doc:"In the order of the request."`
	Moves   []move        `json:"moves" doc:"Every course that it moved, labs and replaced ones too."`
}

func (s *Server) checkOut(ctx context.Context, in *struct {
	RequiredKey
	Body checkoutRequest
},
) (*reply[checkedOut], error) {
	checkout := &rules.Checkout{Wishes: wishesOf(in.Body.Items), AllOrNothing: in.Body.AllOrNothing, TermID: in.Body.TermID}
	request := s.requestOfCaller(ctx, rules.Request{Checkout: checkout}, in.Key)
	if err := request.Check(); err != nil {
		return nil, err
	}
	answer := s.Admitter.Admit(request)
	items := itemOutcomes(checkout.Wishes, answer.Outcomes)
	if answer.Err == nil {
		return replyWith(checkedOut{"Checkout accepted", processing, items, movesOf(answer.News())}, nil)
	}
	p := *classify(ctx, answer.Err)
	if p.Items = items; p.Original != nil {
		p.Original.Items = items
	}
	return nil, &p
}

type reason struct {
	Code    enrollment.Code `json:"code" example:"TIME_CONFLICT"`
	Message string          `json:"error"`
}

// CheckedChoice is all that stands against one choice.
type CheckedChoice struct {
	CourseID string   `json:"courseId" example:"COMPSCI-50"`
	Refusals []reason `json:"refusals" doc:"Every reason, given the items before it that can be had."`
}

type checkedItem struct {
	CheckedChoice
	Alternates []CheckedChoice   `json:"alternates,omitempty"`
	Outcome    enrollment.Status `json:"outcome" enum:"CONFIRMED,WAITLISTED,REFUSED" doc:"What a checkout would give, if no seat goes meanwhile."`
	Choice     string            `json:"choice,omitempty" doc:"The course that it would give."`
	OpensAt    *time.Time        `json:"opensAt,omitempty" doc:"Set until the student's registration opens."`
}

type checkedCart struct {
	Items []checkedItem `json:"items"`
}

func (s *Server) checkCart(ctx context.Context, in *struct{ Body checkoutRequest }) (*reply[checkedCart], error) {
	checkout := &rules.Checkout{Wishes: wishesOf(in.Body.Items), TermID: in.Body.TermID}
	if err := checkout.Check(); err != nil {
		return nil, err
	}
	findings, err := s.Ledger.CheckCart(ctx, actor(ctx).ID, checkout)
	items := make([]checkedItem, len(findings))
	for i, f := range findings {
		choices := make([]CheckedChoice, len(f.Every))
		for n, reasons := range f.Every {
			choices[n] = CheckedChoice{checkout.Wishes[i].Nth(n).CourseID, convert(reasons, func(r enrollment.Reason) reason { return reason(r) })}
		}
		if items[i] = (checkedItem{CheckedChoice: choices[0], Alternates: choices[1:], Outcome: enrollment.Refused, OpensAt: f.OpensAt}); f.Status != "" {
			items[i].Outcome, items[i].Choice = f.Status, choices[f.Choice].CourseID
		}
	}
	return replyWith(checkedCart{items}, err)
}
