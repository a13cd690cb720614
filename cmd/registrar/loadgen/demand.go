package loadgen

import "math/rand/v2"

type verb int

const (
	enroll verb = iota
	// again repeats the last enrollment with its key, as a double click does.
	again
	drop
	search
	// checkOut asks for the cart that starts with the pair's course.
	checkOut
)

// pair is a student and a course, by number.
type pair struct {
	student, course int32
}

// demand decides what one connection asks for. A student belongs to one connection, so the order of
// their answers is known.
type demand struct {
	plan     *Plan
	students []int32
	sent     int
	last     pair
	// taken are seats that a mixed rush may drop.
	taken  []pair
	random *rand.Rand
	skew   *rand.Zipf
}

func newDemand(p *Plan, connection int) *demand {
	d := &demand{plan: p, random: rand.New(rand.NewPCG(uint64(connection), 0))}
	d.skew = rand.NewZipf(d.random, 1.1, 20, uint64(p.Courses-1))
	for student := connection; student < p.Students; student += p.Connections {
		d.students = append(d.students, int32(student))
	}
	return d
}

// next returns the next request, or false once every student has asked for every course.
func (d *demand) next() (verb, pair, bool) {
	p, n := d.plan, d.sent
	d.sent++
	student, round := d.students[n%len(d.students)], n/len(d.students)
	v, more := enroll, p.Scenario == SoldOut || round < p.Courses
	switch p.Scenario {
	case Mixed:
		return d.mixed(student)
	case Rules, Linked:
		// A student's five come one after another, and if they are generated, meet at five different hours.
		student, round = d.students[n/coursesPerRules%len(d.students)], n%coursesPerRules
		more = n/coursesPerRules < len(d.students)
	case Carts:
		v, more = checkOut, round == 0
	case Spread, Hot, SoldOut, Day:
	}
	return v, pair{student, int32((int(student)*7 + round) % p.Courses)}, more
}

func (d *demand) mixed(student int32) (verb, pair, bool) {
	switch percent := d.random.IntN(100); {
	case percent < 10 && d.sent > 1:
		return again, d.last, true
	case percent < 15 && len(d.taken) > 0:
		dropped := d.taken[0]
		d.taken = d.taken[1:]
		return drop, dropped, true
	case percent >= 95 && d.sent > 1:
		return search, pair{student, int32(d.skew.Uint64())}, true
	}
	d.last = pair{student, int32(d.skew.Uint64())}
	return enroll, d.last, true
}
