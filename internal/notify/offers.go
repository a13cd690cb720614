package notify

import (
	"fmt"

	"registrar/internal/enrollment"
)

// endedOffer leaves out the seats that an expiry only brought along.
func endedOffer(s *subject) bool { return leads(s) && s.statusBefore() == enrollment.Offered }

func saysOffered(s *subject) string {
	return fmt.Sprintf("A seat came free in %s, and is held for you. Accept it by %s, or it goes to the next student.", s.about(), s.when(s.state.OfferExpiresAt))
}

func saysOfferEnding(s *subject) string {
	return fmt.Sprintf("Your seat in %s is held only until %s. Accept it, or decline it so that the next student can have it.", s.about(), s.when(s.state.OfferExpiresAt))
}
