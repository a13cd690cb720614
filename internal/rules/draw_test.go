package rules_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func entrant(id, cart string, tags ...string) rules.Entrant {
	return rules.Entrant{Student: rules.Student{ID: id, Role: enrollment.Student, Tags: tags}, Wishes: cartOf(cart).Wishes}
}

// withSeats offers the courses C0, C1… with some capacities, in a term that has not opened.
func withSeats(capacities ...int) *scene {
	s := newScene(early)
	for i, capacity := range capacities {
		s.offer(fmt.Sprint("C", i))
		s.courses[fmt.Sprint("C", i)].Capacity = capacity
	}
	return s
}

func (s *scene) draw(d enrollment.Draw, entrants ...rules.Entrant) []enrollment.Entry {
	w := s.world()
	d.ID, d.TermID, w.Counters = "draw", "T", maps.Clone(w.Counters)
	entries, _ := w.Draw(&d, entrants)
	return entries
}

func results(entries []enrollment.Entry) (lines []string) {
	for _, e := range entries {
		lines = append(lines, e.UserID+" "+told(e.Wishes, e.Outcomes))
	}
	return lines
}

// The order is what `printf 2027:u1 | sha256sum` and its like give, sorted.
func TestTheOrderFollowsTheSeedAndReversesEachRound(t *testing.T) {
	const cart = "C0 C1 C2?"
	entries := withSeats(3, 1, 1).draw(enrollment.Draw{Seed: "2027"}, entrant("u1", cart), entrant("u2", cart), entrant("u3", cart))
	assert.Equal(t, []string{
		"u3 C0:seat C1:COURSE_FULL C2:waits", "u2 C0:seat C1:COURSE_FULL C2:seat", "u1 C0:seat C1:seat C2:waits",
	}, results(entries))
}

func TestATierHasAllItsRoundsBeforeTheNext(t *testing.T) {
	d := enrollment.Draw{Seed: "any", Tiers: []string{"Senior", "Junior"}}
	entries := withSeats(1, 1, 2).draw(d, entrant("a", "C2"), entrant("b", "C1 C2", "JUNIOR"), entrant("c", "C0 C1 C2", "JUNIOR", "SENIOR"))
	assert.Equal(t, []string{"c C0:seat C1:seat C2:seat", "b C1:COURSE_FULL C2:seat", "a C2:COURSE_FULL"}, results(entries))
	assert.Equal(t, []string{"Senior", "Junior", ""}, []string{entries[0].Tier, entries[1].Tier, entries[2].Tier})
}

func TestEveryRuleButTheOpeningHoldsInADraw(t *testing.T) {
	s, blocked, swapping := withSeats(1, 1, 1), entrant("held", "C0", "1"), entrant("swaps", "C1-C2", "2")
	blocked.Holds = []enrollment.Hold{{Reason: "Fees"}}
	swapping.Pairs, s.counters[rules.Seats.Of("C2")] = []rules.Pair{rules.PairOf("C2", "", enrollment.Row{Status: enrollment.Confirmed})}, 1
	s.courses["A"].TermID = ""
	entries := s.draw(enrollment.Draw{Seed: "any", Tiers: []string{"1", "2"}}, blocked, swapping, entrant("last", "C2 A C0"))
	assert.Equal(t, []string{"held C0:ON_HOLD", "swaps C1:seat", "last C2:COURSE_FULL A:COURSE_NOT_FOUND C0:seat"}, results(entries),
		"a seat that the draw frees waits for its end")
}

func TestAWhatIfLeavesTheCatalogAlone(t *testing.T) {
	w := withSeats(1).world()
	d := &enrollment.Draw{ID: "draw", TermID: "T", Seed: "any", Capacities: map[string]int{"C0": 2}}
	entries, free := w.Draw(d, []rules.Entrant{entrant("a", "C0/A"), entrant("b", "C0/A"), entrant("c", "C0/A")})
	tally := enrollment.NewTally(free)
	for i := range entries {
		tally.Add(&entries[i])
	}
	assert.Equal(t, enrollment.DrawTotals{Students: 3, Seated: 3, TopChoice: 2, AllFirstChoices: 2}, tally.DrawTotals)
	assert.Equal(t, []enrollment.DrawnCourse{{CourseID: "C0", Free: 2, Wanted: 3, Seated: 2, Short: 1}, {CourseID: "A", Free: 2, Wanted: 1, Seated: 1}}, tally.Courses())
	assert.Equal(t, 1, w.Courses["C0"].Capacity)
	assert.Empty(t, w.Terms["T"].DrawID)
}

// Whoever is refused a course in their nth turn lost it only to students who got it in their own nth turn or before. With n = 1,
// nobody got a second course before everyone had had a turn.
func TestNobodyGetsAnotherCourseBeforeEveryoneHasHadTheirTurn(t *testing.T) {
	random, contests := rand.New(rand.NewPCG(2027, 3)), 0
	for seed := range 200 {
		capacities := make([]int, 6)
		for i := range capacities {
			capacities[i] = random.IntN(8)
		}
		var entrants []rules.Entrant
		for i := range 12 {
			var cart []string
			for _, n := range random.Perm(len(capacities))[:1+random.IntN(5)] {
				cart = append(cart, fmt.Sprint("C", n))
			}
			entrants = append(entrants, entrant(fmt.Sprint("u", i), strings.Join(cart, " ")))
		}
		wonIn, lostIn := map[string][]int{}, map[string][]int{}
		for _, e := range withSeats(capacities...).draw(enrollment.Draw{Seed: fmt.Sprint(seed)}, entrants...) {
			turn := 1
			for i, o := range e.Outcomes {
				if id := e.Wishes[i].CourseID; o.Status == enrollment.Confirmed {
					wonIn[id], turn = append(wonIn[id], turn), turn+1
				} else {
					lostIn[id] = append(lostIn[id], turn)
				}
			}
		}
		for n, capacity := range capacities {
			won, lost := wonIn[fmt.Sprint("C", n)], lostIn[fmt.Sprint("C", n)]
			require.Len(t, won, min(capacity, len(won)+len(lost)), "no seat is wasted, and none is made up")
			if len(won) > 0 && len(lost) > 0 {
				contests++
				require.LessOrEqual(t, slices.Max(won), slices.Min(lost), "seed %d, course %d", seed, n)
			}
		}
	}
	require.Greater(t, contests, 500)
}

func TestOverManySeedsEachPlaceIsEquallyLikely(t *testing.T) {
	const students, seeds = 6, 3000
	var entrants []rules.Entrant
	for i := range students {
		entrants = append(entrants, entrant(fmt.Sprint("STU-0000", i), "C0"))
	}
	s, times := withSeats(1), map[string]float64{}
	for seed := range seeds {
		for _, e := range s.draw(enrollment.Draw{Seed: fmt.Sprint(seed)}, entrants...) {
			times[fmt.Sprint(e.UserID, " ", e.Place)]++
		}
	}
	require.Len(t, times, students*students)
	const expected = seeds / students
	chiSquared := 0.0
	for _, n := range times {
		chiSquared += (n - expected) * (n - expected) / expected
	}
	// Whole orders make the cells depend on each other. Scaled so, a fair draw passes 52.6 once in a thousand, with 25 degrees of freedom.
	assert.Less(t, chiSquared*(students-1)/students, 52.6)
}
