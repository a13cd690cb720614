package ledger

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// student is what a read found about one user.
type student struct {
	rules.Student
	actor   enrollment.Actor
	version int64
	// marks has one for each of the pairs.
	marks []mark
	// damage is set if a schedule could not be read.
	damage error

	// terms are the schedules to read, and standings the terms to read standings in.
	terms, standings []string
	// judged has the read find their holds and permits, and graded their completions.
	judged, graded bool
}

// mark is what the ledger keeps of a pair beyond what the rules need.
type mark struct {
	// term names the schedule that the pair is in.
	term string
	// rank is that of the pair's last change, and taken that of the last one to take its seat.
	rank, taken int64
	// passedOver is why fill last did so.
	passedOver enrollment.Code
}

// markOf is the mark of a pair that agrees with its row.
func markOf(termID string, row enrollment.Row) mark {
	return mark{term: termID, rank: row.Stamp.Rank(), taken: row.Stamp.Rank()}
}

// thisChange stands for the rank that a commit has yet to give. The script writes that at the schedule's
// start, and so need not understand the rest.
const thisChange = -1

var statusLetters = map[enrollment.Status]byte{enrollment.Confirmed: 'C', enrollment.Waitlisted: 'W', enrollment.Offered: 'O', enrollment.Cancelled: 'X'}

func statusOf(letter string) enrollment.Status {
	switch letter {
	case "C":
		return enrollment.Confirmed
	case "W":
		return enrollment.Waitlisted
	case "O":
		return enrollment.Offered
	case "X":
		return enrollment.Cancelled
	}
	return ""
}

func scheduleField(termID, userID string) string { return termID + us + userID }

func appendPair(b []byte, pair rules.Pair, m mark) []byte {
	b = append(append(append(b, rs...), pair.CourseID...), us[0], statusLetters[pair.Status], us[0])
	b = append(strconv.AppendInt(b, m.rank, 10), us...)
	if m.taken != m.rank {
		b = strconv.AppendInt(b, m.taken, 10)
	}
	b = append(append(append(append(b, us...), pair.Replaces...), us...), m.passedOver...)
	for _, counter := range pair.Holds {
		b = append(append(b, us...), counter...)
	}
	for _, courseID := range pair.With {
		b = append(append(b, us+withMark...), courseID...)
	}
	if pair.Credits != 0 {
		b = append(append(b, us+creditsMark...), credits(&pair.Credits)...)
	}
	if pair.Reserve != "" {
		b = append(append(b, us+reserveMark...), clean(pair.Reserve)...)
	}
	if pair.OverCapacityBy != "" {
		b = append(append(b, us+overMark...), clean(pair.OverCapacityBy)...)
	}
	if pair.OfferExpiresAt != nil {
		b = append(append(b, us+offerMark...), millis(pair.OfferExpiresAt)...)
	}
	return b
}

// What few pairs have follows their counters, whose names start otherwise.
const withMark, creditsMark, reserveMark, overMark, offerMark = "+", "=", "#", "!", "@"

func (s *student) appendSchedule(b []byte, termID string) []byte {
	for i, m := range s.marks {
		if m.term == termID {
			b = appendPair(b, s.Pairs[i], m)
		}
	}
	return b
}

func (s *student) readSchedule(termID, schedule string) {
	start, pairs, found := strings.Cut(schedule, rs)
	if !found {
		return
	}
	n := strings.Count(pairs, rs) + 2 // One more than it has, for an add.
	s.Pairs, s.marks = slices.Grow(s.Pairs, n), slices.Grow(s.marks, n)
	rankOf := func(field string) int64 {
		if rank := integer(field); rank != thisChange {
			return rank
		}
		return integer(start)
	}
	holds := make([]rules.Counter, 0, n)
	for text := range strings.SplitSeq(pairs, rs) {
		f := fields(text)
		pair := rules.Pair{CourseID: f.next(), Status: statusOf(f.next())}
		m := mark{term: termID, rank: rankOf(f.next())}
		m.taken = m.rank
		if taken := f.next(); taken != "" {
			m.taken = rankOf(taken)
		}
		pair.Replaces, m.passedOver = f.next(), enrollment.Code(f.next())
		for holds = holds[len(holds):]; f != ""; {
			switch field := f.next(); field[:min(len(field), 1)] {
			case withMark:
				pair.With = append(pair.With, field[1:])
			case creditsMark:
				pair.Credits = float64(integer(field[1:])) / 100
			case reserveMark:
				pair.Reserve = field[1:]
			case overMark:
				pair.OverCapacityBy = field[1:]
			case offerMark:
				pair.OfferExpiresAt = new(fields(field[1:])).moment()
			default:
				holds = append(holds, rules.Counter(field))
			}
		}
		if pair.Holds = slices.Clip(holds); pair.Status == "" {
			s.damage = fmt.Errorf("%w: a schedule of %q reads %q", ErrDamaged, s.ID, schedule)
		}
		s.Pairs, s.marks = append(s.Pairs, pair), append(s.marks, m)
	}
}

// pair returns the zero values if the student has none in the course.
func (s *student) pair(courseID string) (rules.Pair, mark) {
	if i := s.index(courseID); i >= 0 {
		return s.Pairs[i], s.marks[i]
	}
	return rules.Pair{}, mark{}
}

func (s *student) index(courseID string) int {
	return slices.IndexFunc(s.Pairs, func(p rules.Pair) bool { return p.CourseID == courseID })
}

// hasWideOffer reports whether accepting an offer would move some other course, which a request need not name.
func (s *student) hasWideOffer() bool {
	for i := range s.Pairs {
		if p := &s.Pairs[i]; p.Status == enrollment.Offered && (len(p.With) > 0 || p.Replaces != "") {
			return true
		}
	}
	return false
}

// holdsBeside reports whether another of the student's pairs holds a counter.
func (s *student) holdsBeside(courseID string, counter rules.Counter) bool {
	for i := range s.Pairs {
		if s.Pairs[i].CourseID != courseID && slices.Contains(s.Pairs[i].Holds, counter) {
			return true
		}
	}
	return false
}

// set replaces a pair, or adds it. One with no status is removed.
func (s *student) set(pair rules.Pair, m mark) {
	if i := s.index(pair.CourseID); i >= 0 {
		s.Pairs, s.marks = slices.Delete(s.Pairs, i, i+1), slices.Delete(s.marks, i, i+1)
	}
	if pair.Status != "" {
		s.Pairs, s.marks = append(s.Pairs, pair), append(s.marks, m)
	}
}
