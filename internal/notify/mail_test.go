package notify

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"registrar/internal/enrollment"
	"registrar/internal/event"
)

func TestEveryNoticeHasAHeading(t *testing.T) {
	for _, r := range append([]rule{checkoutRule}, rules...) {
		assert.Contains(t, headings, r.typ)
	}
}

func TestTimesAreInTheTermsZone(t *testing.T) {
	known := &catalog{terms: map[string]enrollment.Term{
		"OVER": {ID: "OVER", TimeZone: "Europe/Paris", StartsOn: "2001-01-01", EndsOn: "2001-06-01"},
		"FALL": {ID: "FALL", TimeZone: "America/New_York"}, "SPRING": {ID: "SPRING", TimeZone: "Asia/Tokyo"},
	}}
	in := func(termID string, e event.Received) *subject {
		e.TermID, e.OccurredAt = termID, time.Now()
		return &subject{Received: &e, catalog: known}
	}
	permit := event.Received{After: `{"code": "ART 1", "waives": ["CONSENT"], "expiresAt": "2099-01-02T03:04:00Z"}`}
	assert.Contains(t, saysPermit(in("FALL", permit)), "It expires on Thu 1 Jan 2099 at 22:04 EST.")
	assert.Contains(t, saysPermit(in("", permit)), "It expires on Fri 2 Jan 2099 at 12:04 JST.", "with no term, the latest one's")

	const refusal, local = "Registration opens at 2099-07-02T03:04:00Z", "Registration opens on Wed 1 Jul 2099 at 23:04 EDT"
	assert.Equal(t, local, in("FALL", event.Received{Action: event.PassedOver.Action, Reason: refusal}).reason())
	assert.Equal(t, refusal, in("FALL", event.Received{Action: event.StaffDropped.Action, Reason: refusal}).reason(), "staff's own words stay")
	drawn := in("FALL", event.Received{})
	drawn.state.Items = []enrollment.Told{{CourseID: "ART", Outcome: enrollment.Refused, Message: refusal}}
	assert.Contains(t, saysDrawn(drawn), local)
}
