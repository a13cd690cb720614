package loadgen

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"registrar/internal/enrollment"
)

// The figures in this file follow one term's schedule of the University of Virginia, which has 8,039 sections of
// 2,926 offerings in 177 subjects. It has no reserves, so their share is a guess.
const (
	sectionsPerSubject = 45
	// One in so many lectures and seminars of one section is cross-listed, and one in so many offerings has reserves.
	crossListedEvery, reservedEvery = 7, 10
	// Two offerings in seven have prerequisites.
	prerequisitesIn, prerequisitesOf = 2, 7
	// seatsPerWish scales the sizes of the classes that meet to the number of students.
	seatsPerWish = 1.2
)

// format is a kind of offering. Each list has values that are equally likely.
type format struct {
	component string
	// share is its percentage of all sections, labs included.
	share               int
	sections, labs      []int
	sizes               []int
	credits, creditsMax float64
	// untimed is the percentage that has no meetings.
	untimed int
}

var formats = []format{
	{
		component: "LEC", share: 15, sections: []int{1, 1, 1, 1, 1, 1, 1, 2, 2, 3}, labs: []int{1, 1, 2, 2, 3, 3, 4, 6, 10, 18},
		sizes: []int{12, 16, 18, 20, 20, 20, 24, 24}, credits: 4,
	},
	{
		component: "LEC", share: 29, sections: []int{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 6},
		sizes: []int{10, 15, 20, 25, 30, 30, 40, 56, 75, 130}, credits: 3, untimed: 11,
	},
	{component: "SEM", share: 9, sections: []int{1, 1, 1, 1, 1, 1, 1, 1, 2, 3}, sizes: []int{10, 15, 15, 18, 18, 20, 20, 40}, credits: 3, untimed: 7},
	{component: "PRA", share: 8, sections: []int{1, 1, 1, 2, 2, 3, 5}, sizes: []int{6, 12, 16, 24, 30, 60}, credits: 1, untimed: 27},
	{component: "IND", share: 39, sections: []int{1, 1, 1, 1, 2, 2, 4, 7, 14, 32}, sizes: []int{5, 30, 30, 30}, credits: 1, creditsMax: 12, untimed: 100},
}

// pattern is some days, how long a class on them lasts, and when it may start, in minutes.
type pattern struct {
	days    []string
	minutes int
	starts  []int
}

var (
	tuesdayThursday = pattern{[]string{"TUE", "THU"}, 75, []int{480, 570, 570, 660, 660, 750, 750, 840, 840, 930, 1020}}
	mondayWednesday = pattern{[]string{"MON", "WED"}, 75, []int{510, 840, 840, 930, 1020}}
	threeDays       = pattern{[]string{"MON", "WED", "FRI"}, 50, []int{540, 600, 660, 720, 780}}
	// A pattern with no days meets on any one.
	longClass     = pattern{nil, 150, []int{570, 840, 930, 1080}}
	labHour       = pattern{nil, 50, []int{480, 540, 600, 660, 720, 780, 840, 930, 1020, 1080, 1140}}
	classPatterns = []pattern{tuesdayThursday, tuesdayThursday, tuesdayThursday, mondayWednesday, mondayWednesday, threeDays, longClass, longClass}

	syllables = strings.Fields("an bel cor da el fin gra hu is jo ka lem mor ni os pe qui ro sa tu ul vi wen yo")
	openings  = []string{"", "", "", "Introduction to ", "Advanced ", "Topics in ", "History of ", "Research in "}
)

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// word is a different made-up word for each number.
func word(n int) string {
	var parts []string
	for ; n > 0 || len(parts) < 2; n /= len(syllables) {
		parts = append(parts, syllables[n%len(syllables)])
	}
	text := strings.Join(parts, "")
	return strings.ToUpper(text[:1]) + text[1:]
}

// university generates a term's sections and pools.
type university struct {
	plan    *Plan
	random  *rand.Rand
	courses []enrollment.Course
	// offerings counts them all, and singles those that could be cross-listed.
	offerings, singles int
}

func (p *Plan) generateUniversity() ([]enrollment.Course, []enrollment.Pool) {
	u := &university{plan: p, random: rand.New(rand.NewPCG(p.Seed, 1))}
	// The format that is furthest behind its share comes next, so that even a small campus has them all.
	for made := make([]int, len(formats)); u.room() > 0; {
		next := 0
		for i, f := range formats {
			if made[i]*formats[next].share < made[next]*f.share {
				next = i
			}
		}
		before := len(u.courses)
		u.addOffering(formats[next])
		made[next] += len(u.courses) - before
	}
	return u.courses, u.fitToStudents()
}

func (u *university) room() int { return u.plan.Courses - len(u.courses) }

func (u *university) addOffering(f format) {
	c := u.newOffering()
	c.Component, c.Credits, c.CreditsMax, c.Capacity = f.component, f.credits, f.creditsMax, pick(u.random, f.sizes)
	most := min(u.room(), max(2, u.plan.Courses/10))
	sections, labs := min(pick(u.random, f.sections), most), 0
	if f.labs != nil && most > 1 {
		sections = min(sections, most/2)
		labs = min(max(pick(u.random, f.labs), sections), most-sections)
	}
	lab := c
	if labs > 0 {
		lab.Component, lab.Needs, lab.Credits, lab.Eligibility = pick(u.random, []string{"DIS", "DIS", "LAB"}), []string{c.Component}, 0, enrollment.Eligibility{}
		c.Needs, c.Capacity = []string{lab.Component}, lab.Capacity*labs/sections
	}
	timed := u.random.IntN(100) >= f.untimed
	for n := range sections {
		if timed {
			c.Meetings = u.meet(pick(u.random, classPatterns))
		}
		u.add(c, 1+n)
	}
	lectures := u.courses[len(u.courses)-sections:]
	for n := range labs {
		for lab.Meetings = u.meet(labHour); slices.ContainsFunc(lectures, func(l enrollment.Course) bool { return overlap(&l, &lab) }); {
			lab.Meetings = u.meet(labHour)
		}
		u.add(lab, 101+n)
	}
	if sections == 1 && labs == 0 && f.credits == 3 && u.room() > 0 {
		if u.singles++; u.singles%crossListedEvery == 1 {
			u.crossList(&u.courses[len(u.courses)-1])
		}
	}
}

// newOffering has what all sections of an offering share. Its reserve gets its seats in fitToStudents.
func (u *university) newOffering() enrollment.Course {
	number := u.random.IntN(u.plan.Courses/sectionsPerSubject + 2)
	subject := strings.ToUpper(word(number))
	c := enrollment.Course{
		Code: fmt.Sprint(subject, " ", 1000+u.offerings), Name: pick(u.random, openings) + u.words(2+u.random.IntN(2)),
		Department: word(number) + " Studies", Description: "Generated for a rehearsal. " + u.words(15+u.random.IntN(65)) + ".",
		TermID: dayTerm, Active: true,
	}
	if u.offerings%prerequisitesOf < prerequisitesIn {
		for level := range 1 + u.random.IntN(2) {
			var choice enrollment.Prerequisite
			for n := range 2 + u.random.IntN(2) {
				choice.Any = append(choice.Any, enrollment.Prerequisite{Code: fmt.Sprint(subject, " ", 110+100*level+n), MinGrade: "C-"})
			}
			c.Prerequisites.All = append(c.Prerequisites.All, choice)
		}
	}
	if u.offerings%reservedEvery == 0 {
		c.Reserves = []enrollment.Reserve{{Tag: subject + "-MAJOR"}}
	}
	u.offerings++
	return c
}

// words has a few common words and many rare ones, as titles do.
func (u *university) words(n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = word(200 + int(3000*math.Pow(u.random.Float64(), 3)))
	}
	return strings.Join(words, " ")
}

func (u *university) meet(p pattern) []enrollment.Meeting {
	clock := func(minutes int) string { return fmt.Sprintf("%02d:%02d", minutes/60, minutes%60) }
	start := pick(u.random, p.starts)
	if p.days == nil {
		p.days = []string{pick(u.random, enrollment.Weekdays[:5])}
	}
	room := fmt.Sprint(word(u.random.IntN(60)), " Hall ", 100+u.random.IntN(30))
	return []enrollment.Meeting{{Days: p.days, Start: clock(start), End: clock(start + p.minutes), Room: room}}
}

func (u *university) add(c enrollment.Course, section int) {
	teacher := u.random.IntN(u.plan.Courses/3 + 1)
	c.ID, c.Number, c.Section = u.plan.courseID(len(u.courses)), fmt.Sprint(10_000+len(u.courses)), fmt.Sprintf("%03d", section)
	c.Instructors, c.Reserves = []enrollment.Instructor{{Name: word(teacher%300) + " " + word(4000+teacher)}}, slices.Clone(c.Reserves)
	u.courses = append(u.courses, c)
}

func (u *university) crossList(c *enrollment.Course) {
	c.PoolID = c.ID + "-POOL"
	twin, other := *c, u.newOffering()
	twin.Code, twin.Department, twin.Eligibility = other.Code, other.Department, other.Eligibility
	u.add(twin, 1)
}

// fitToStudents scales every capacity alike, and gives the reserves and the pools theirs.
func (u *university) fitToStudents() (pools []enrollment.Pool) {
	seats := 0
	for _, c := range u.courses {
		if c.Credits > 0 && len(c.Meetings) > 0 {
			seats += c.Capacity
		}
	}
	scale := seatsPerWish * coursesPerRules * float64(u.plan.Students) / float64(cmp.Or(seats, 1))
	for i := range u.courses {
		c := &u.courses[i]
		if c.Capacity = min(int(math.Ceil(scale*float64(c.Capacity))), u.plan.Students); c.Reserves != nil {
			c.Reserves[0].Seats = max(1, c.Capacity/4)
		}
		if c.PoolID != "" && c.PoolID != u.courses[max(i, 1)-1].PoolID {
			pools = append(pools, enrollment.Pool{ID: c.PoolID, Capacity: c.Capacity})
		}
	}
	return pools
}
