package event

import "registrar/internal/enrollment"

// DrawResultState is what a draw gave one student.
type DrawResultState struct {
	UserID string            `json:"userId"`
	TermID string            `json:"termId"`
	DrawID string            `json:"drawId"`
	Place  int               `json:"place"`
	Items  []enrollment.Told `json:"items"`
}

// NewDrawResult returns the event that tells a student of their entry.
func NewDrawResult(d *enrollment.Draw, e *enrollment.Entry) Event {
	state := DrawResultState{e.UserID, d.TermID, d.ID, e.Place, enrollment.Tell(e.Wishes, e.Outcomes)}
	return New(DrawResult, enrollment.Actor{}, e.UserID, nil, state).In(d.TermID)
}
