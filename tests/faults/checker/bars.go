package checker

import (
	"slices"
	"time"
)

// Bar is an edit that stops adds, joins and promotions, or lets them go on: a hold on a student, the removal
// of a course, or the closing of the term. Those of one subject are sent one after another.
type Bar struct {
	Subject string
	Lifts   bool
	Attempt
	// Sure means that it counted from its answer on. Any other may have counted at once, later or never.
	Sure bool
}

// mayLandAfter reports whether the edit could take effect after a moment. One without an answer may still
// be on its way.
func (b Bar) mayLandAfter(moment time.Duration) bool { return b.Status == 0 || b.Ended > moment }

// surelyBarred returns a bar that was in force for the whole of a span.
func (h *History) surelyBarred(subject string, s span) (Bar, bool) {
	for _, bar := range h.Bars {
		if bar.Subject == subject && !bar.Lifts && h.holds(bar, s) {
			return bar, true
		}
	}
	return Bar{}, false
}

// maybeBarred reports whether a bar could have been in force at some moment of a span.
func (h *History) maybeBarred(subject string, s span) bool {
	placed, lifted := false, false
	for _, bar := range h.Bars {
		if bar.Subject == subject {
			placed = placed || (!bar.Lifts && bar.Sent <= s.until)
			lifted = lifted || (bar.Lifts && h.holds(bar, s))
		}
	}
	return placed && !lifted
}

// holds reports whether an edit counted before a span, and nothing can have undone it by the span's end.
func (h *History) holds(edit Bar, s span) bool {
	return edit.Sure && edit.Ended <= s.from && !slices.ContainsFunc(h.Bars, func(other Bar) bool {
		return other.Subject == edit.Subject && other.Lifts != edit.Lifts && other.Sent <= s.until && other.mayLandAfter(edit.Sent)
	})
}
