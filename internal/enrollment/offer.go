package enrollment

import "time"

const maxOfferHours = 720

// OfferEnd is when an offer that was made until some time runs out. closesAt may have been brought forward since.
func (t *Term) OfferEnd(until *time.Time) *time.Time {
	if until != nil && t.ClosesAt != nil && t.ClosesAt.Before(*until) {
		return t.ClosesAt
	}
	return until
}

func checkOfferHours(hours *float64) error {
	if hours != nil && !(*hours >= 0 && *hours <= maxOfferHours) {
		return Invalid("offerHours", "must be between 0 and %d", maxOfferHours)
	}
	return nil
}
