package checker

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
)

// K has three seats: one kept for ART, one for BIO until the end, and one open.
func TestTheCheckerSeesBrokenReservesAndMarks(t *testing.T) {
	const end = 1000
	type act func(*story)
	move := func(student, status string, seat Seat) act {
		return func(s *story) {
			r := s.ask(Request{Student: student, Course: "K"}, Attempt{Status: http.StatusAccepted, Outcome: status})
			s.commit(Change{Student: student, Moves: []Move{{Course: "K", Status: status, Seat: seat}}, KeyDigest: r.digest()})
		}
	}
	open := func(student string) act { return move(student, Confirmed, Seat{}) }
	kept := func(student, tag string) act { return move(student, Confirmed, Seat{Reserve: tag}) }
	beyond := func(student, by string) act { return move(student, Confirmed, Seat{OverCapacityBy: by}) }
	drops := func(student string) act { return move(student, Cancelled, Seat{}) }
	waits := func(student string) act { return move(student, Waitlisted, Seat{}) }
	ends := func(s *story) { s.now = end }
	fills := func(s *story) { kept("art1", "ART")(s); kept("bio", "BIO")(s); open("ann")(s) }

	for name, tc := range map[string]struct {
		acts []act
		want []Rule
	}{
		"sound":                             {[]act{fills, beyond("pat", "dean"), waits("bob")}, nil},
		"no tag":                            {[]act{kept("ann", "ART")}, []Rule{WrongReserve}},
		"another's tag":                     {[]act{kept("bio", "ART")}, []Rule{WrongReserve}},
		"too many, for a moment":            {[]act{kept("art1", "ART"), kept("art2", "ART"), drops("art1")}, []Rule{WrongReserve}},
		"one after the other":               {[]act{kept("art1", "ART"), drops("art1"), kept("art2", "ART")}, nil},
		"opened early":                      {[]act{open("ann"), open("bob")}, []Rule{ReserveRobbed}},
		"opened at the end":                 {[]act{open("ann"), ends, open("bob")}, nil},
		"the lasting one opened too":        {[]act{ends, open("ann"), open("bob"), open("cat")}, []Rule{ReserveRobbed}},
		"a permit opens it":                 {[]act{open("ann"), open("exempt")}, nil},
		"unmarked":                          {[]act{fills, open("exempt")}, []Rule{Overbooked}},
		"marked with no permit":             {[]act{fills, beyond("bob", "dean")}, []Rule{WrongMark}},
		"marked with another granter":       {[]act{fills, beyond("pat", "chair")}, []Rule{WrongMark}},
		"the mark is lost":                  {[]act{kept("art1", "ART"), func(s *story) { s.lastCommit().Rows[0].Reserve = "" }}, []Rule{WrongState}},
		"an ended reserve stays shut":       {[]act{open("ann"), waits("bob")}, []Rule{Stranded}},
		"a tag waits beside its seat":       {[]act{open("ann"), kept("bio", "BIO"), waits("art1")}, []Rule{Stranded}},
		"another waits beside a kept seat":  {[]act{open("ann"), kept("bio", "BIO"), waits("bob")}, nil},
		"a marked seat counts for the rest": {[]act{fills, beyond("pat", "dean"), waits("bob"), drops("ann")}, nil},
	} {
		s := &story{stamp: Stamp{Epoch: 1}}
		s.Reserves = Reserves{
			Courses: map[string][]Reserve{"K": {{"ART", 1, false}, {"BIO", 1, true}}}, End: end,
			Tags: map[string]string{"art1": "ART", "art2": "ART", "bio": "BIO"}, Exempt: []string{"exempt"}, Granters: map[string]string{"pat": "dean"},
		}
		s.Capacities = map[string]int{"K": 3}
		s.Commits = []Commit{{Capacities: s.Capacities}}
		for _, act := range tc.acts {
			act(s)
		}
		assert.Equal(t, tc.want, s.broken(), name)
	}
}
