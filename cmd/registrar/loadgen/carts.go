package loadgen

import (
	"math/bits"
	"net/http"

	"github.com/goccy/go-json"

	"registrar/internal/enrollment"
)

// cartSize is less than five only for a term with fewer courses.
func (p *Plan) cartSize() int { return min(coursesPerRules, p.Courses) }

// item is the nth of the cart that starts with a pair. Its courses are those that Rules would ask for one by one.
func (p *Plan) item(first pair, n int) pair {
	return pair{first.student, int32((int(first.course) + n) % p.Courses)}
}

func (p *Plan) cartText(first int) string {
	items := make([]enrollment.Choice, p.cartSize())
	for n := range items {
		items[n] = p.choice(int(p.item(pair{course: int32(first)}, n).course))
	}
	return bodyText(map[string]any{"items": items})
}

// seatSet has a bit for each item of a cart that got a seat.
type seatSet uint8

func (s seatSet) count() int { return bits.OnesCount8(uint8(s)) }
func (s seatSet) first() int { return bits.TrailingZeros8(uint8(s)) }

// seatsIn reads a checkout's 202. One that can't be read promises nothing, so the check finds its seats unexpected.
func seatsIn(body []byte) (seats seatSet) {
	var answer struct {
		Items []struct {
			Outcome enrollment.Status `json:"outcome"`
		} `json:"items"`
	}
	_ = json.Unmarshal(body, &answer)
	for n, item := range answer.Items {
		if item.Outcome == enrollment.Confirmed {
			seats |= 1 << n
		}
	}
	return seats
}

func (s *sender) noteCart(first pair, a answer) {
	p := s.demand.plan
	for n := range p.cartSize() {
		switch {
		case a.undecided():
			s.outcomes = append(s.outcomes, outcome{p.item(first, n), open})
		case a.status == http.StatusAccepted && a.seats&(1<<n) != 0:
			s.outcomes = append(s.outcomes, outcome{p.item(first, n), confirmed})
		}
	}
}
