package ledger_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func TestTheSameHoldsWithOffers(t *testing.T) {
	walk(t, offers, "offer of 1", "offer of a set", "promotion in a pool", "offer accepted", "offer declined", "offer expired", "rebuild", "STALE",
		"OFFER_EXPIRED", "STATUS_CHANGED")
}

// anyOfferHours has one so short that the offer has run out by the time that anyone sees it.
var anyOfferHours = rapid.SampledFrom([]*float64{new(24.0), new(24.0), new(1e-12), nil, new(0.0)})

// answerOffers sends acceptances, refusals and expiries of open offers, which may race within a batch and between two.
func (m *machine) answerOffers(t *rapid.T) {
	var open []enrollment.Pair
	for _, courseID := range courseIDs {
		for _, userID := range userIDs {
			if p := pair(courseID, userID); m.pairs[p].Status == enrollment.Offered {
				open = append(open, p)
			}
		}
	}
	if len(open) == 0 {
		m.freeSeat(t)
		return
	}
	var requests []*ledger.Request
	for range rapid.IntRange(1, 2).Draw(t, "answers") {
		m.keys++
		offer := rapid.SampledFrom(open).Draw(t, "offer")
		r := request(offer.UserID, fmt.Sprint(m.keys), rules.Item{CourseID: offer.CourseID})
		switch rapid.SampledFrom([]string{"accept", "expire", "decline"}).Draw(t, "answer") {
		case "decline":
			r.Items[0].Drop = true
		case "expire":
			r.Items[0] = rules.Item{CourseID: offer.CourseID, Drop: true, IfStatus: enrollment.Offered, Expire: true}
			r.ActorID, r.Access, r.Cause = "", access.Anyone, enrollment.ByExpiry
		}
		requests = append(requests, r)
	}
	m.submit(t, requests)
}

// freeSeat drops one that others wait for. Chance alone makes too few offers.
func (m *machine) freeSeat(t *rapid.T) {
	for _, courseID := range courseIDs {
		for _, userID := range userIDs {
			if m.pairs[pair(courseID, userID)].Status == enrollment.Confirmed && len(m.waitlist(courseID)) > 0 {
				m.keys++
				m.submit(t, []*ledger.Request{request(userID, fmt.Sprint(m.keys), rules.Item{CourseID: courseID, Drop: true})})
				return
			}
		}
	}
}

// noteOffer counts what a change that is about to be applied does to an offer.
func (m *machine) noteOffer(c *enrollment.Change) {
	switch first := c.Moves[0]; {
	case first.Status == enrollment.Offered && len(first.With) > 0:
		m.seen["offer of a set"]++
	case first.Status == enrollment.Offered:
		m.seen["offer of 1"]++
	case m.pairs[c.Pair(first)].Status != enrollment.Offered:
	case first.Status == enrollment.Confirmed:
		m.seen["offer accepted"]++
	case c.Cause == enrollment.ByExpiry:
		m.seen["offer expired"]++
	default:
		m.seen["offer declined"]++
	}
}
