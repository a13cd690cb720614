package checker

import (
	"net/http"
	"testing"
)

func TestTheCheckerSeesEachItemOfACheckout(t *testing.T) {
	var (
		cart     = Request{Student: "ann", Course: "X", Items: []Item{{Course: "X", Alternate: "A"}, {Course: "Y", Waitlist: true}, {Course: "B"}}}
		told     = []Told{{"A", Confirmed, ""}, {"Y", Waitlisted, ""}, {"B", Refused, "COURSE_FULL"}}
		nothing  = []Told{{"X", Refused, "COURSE_FULL"}, {"Y", Refused, "WAITLIST_FULL"}, told[2]}
		accepted = Attempt{Status: http.StatusAccepted, Told: told}
		seat     = Move{Course: "A", Status: Confirmed}
		wait     = Move{Course: "Y", Status: Waitlisted}
	)
	checkOut := func(answer Attempt, moves ...Move) func(*story) {
		return func(s *story) {
			s.Carted = []string{"A", "B", "X", "Y"}
			if r := s.ask(cart, answer); moves != nil {
				s.commit(Change{Student: "ann", Moves: moves, KeyDigest: r.digest()})
			}
		}
	}
	retry := func(learns ...Told) func(*story) {
		return func(s *story) {
			checkOut(accepted, seat, wait)(s)
			s.attempt(s.Requests[0], Attempt{Status: http.StatusConflict, Original: http.StatusAccepted, Told: learns})
		}
	}
	tellAll(t, map[string]telling{
		"an alternate, a wait, a refusal and a retry": {tell: retry(told...)},
		"nothing enrolled":                            {tell: checkOut(Attempt{Status: http.StatusBadRequest, Told: nothing})},
		"unanswered, and it acted":                    {tell: checkOut(Attempt{}, seat)},
		"all is lost":                                 {checkOut(accepted), []Rule{Lost}},
		"an item is lost":                             {checkOut(accepted, seat), []Rule{ItemLost}},
		"a refused item acts":                         {checkOut(accepted, seat, wait, Move{Course: "B", Status: Confirmed}), []Rule{ItemUngiven}},
		"unanswered, and it waits unasked":            {checkOut(Attempt{}, Move{Course: "X", Status: Waitlisted}), []Rule{ItemUngiven}},
		"a 400 that gives something":                  {checkOut(Attempt{Status: http.StatusBadRequest, Told: told}), []Rule{Misreported}},
		"a retry that learns nothing":                 {retry(), []Rule{Misreported, RetryDiffers}},
		"a retry that learns another choice":          {retry(Told{"X", Confirmed, ""}, told[1], told[2]), []Rule{RetryDiffers}},
		"a retry that learns another refusal":         {retry(told[0], told[1], Told{"B", Refused, "ON_HOLD"}), []Rule{RetryDiffers}},
		"an item's row is lost": {func(s *story) {
			checkOut(accepted, seat, wait)(s)
			s.lastCommit().Rows = s.lastCommit().Rows[:1]
		}, []Rule{InPart, WrongState}},
	})
}

func TestTheCheckerSeesASwapInACheckout(t *testing.T) {
	swap := func(moves ...Move) func(*story) {
		return func(s *story) {
			s.Carted = []string{"A", "B", "X"}
			s.do("ann", "B", Confirmed)
			cart := Request{Student: "ann", Course: "X", Items: []Item{{Course: "X", Alternate: "A", Replaces: "B", Waitlist: true}}}
			s.commit(Change{Student: "ann", Moves: moves, KeyDigest: s.ask(cart, Attempt{}).digest()})
		}
	}
	seat, wait, drop := Move{Course: "A", Status: Confirmed}, Move{Course: "X", Status: Waitlisted}, Move{Course: "B", Status: Cancelled}
	tellAll(t, map[string]telling{
		"a seat for the old one":        {tell: swap(seat, drop)},
		"a wait beside the old one":     {tell: swap(wait)},
		"a seat beside the old one":     {swap(seat), []Rule{NotAsAsked}},
		"a wait that costs the old one": {swap(wait, drop), []Rule{NotAsAsked}},
	})
}
