package loadgen

import (
	"cmp"
	"math"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"

	"registrar/internal/enrollment"
)

const (
	// dayTerm is the same for every rehearsal, as rulesTerm is.
	dayTerm = "BENCH-DAY"

	dayStudents, daySections = 50_000, 8000
	// One student in so many browses before the checkout, comes back after it, and has a stream open.
	browsesEvery, returnsEvery, streamsEvery = 5, 10, 10
	// One item in so many has an alternate, lacks its prerequisites, and is asked for by a student whom its reserve is for.
	alternateEvery, unpreparedEvery, reservedForEvery = 3, 20, 5

	completionsEach = 30
	// skew is the standard deviation of the logarithm of an offering's popularity.
	skew = 0.8
)

// day is a term, and what each student will do in it. All of it is decided before the clock starts.
type day struct {
	termID  string
	courses []enrollment.Course
	pools   []enrollment.Pool
	numbers map[string]int32

	offerings [][]lead
	// places has the offering of each course that is a lead.
	places []int
	// wanted has the running sum of the offerings' popularity.
	wanted []float64
	visits []visit
}

// visit is one student's part in the day.
type visit struct {
	cart []enrollment.Wish
	body string
	// searches come before a check of the cart, if there are any.
	searches []string
	// then is what follows the checkout, if anything.
	then kind
	// instead has, for each item, what a swap would ask for.
	instead []enrollment.Choice

	tags   []string
	passed []string
}

// planDay takes the term's courses, or generates some if there are none.
func (p *Plan) planDay(courses []enrollment.Course) {
	d := &day{termID: cmp.Or(p.Term, dayTerm), courses: courses, numbers: map[string]int32{}, visits: make([]visit, p.Students)}
	if p.Term == "" {
		d.courses, d.pools = p.generateUniversity()
	}
	// The check goes by each section here, and not by linked sets.
	p.day, p.Courses, p.courses, p.with = d, len(d.courses), nil, nil
	for i, c := range d.courses {
		p.courses, d.numbers[c.ID] = append(p.courses, c.ID), int32(i)
	}
	random := rand.New(rand.NewPCG(p.Seed, 2))
	d.weigh(random)
	for i := range d.visits {
		d.visits[i] = d.fillCart(random)
	}
	for _, i := range random.Perm(p.Students)[:p.Students/browsesEvery] {
		d.visits[i].searches = []string{d.search(random), d.search(random)}
	}
	for n, i := range random.Perm(p.Students)[:p.Students/returnsEvery] {
		v := &d.visits[i]
		if v.then = []kind{retrying, swapping, dropping}[n%3]; v.then == swapping {
			for _, wish := range v.cart {
				v.instead = append(v.instead, d.other(random, wish.CourseID))
			}
		}
	}
}

func (d *day) course(id string) *enrollment.Course { return &d.courses[d.numbers[id]] }

// weigh makes an offering as popular as it is large, times a skewed factor.
func (d *day) weigh(random *rand.Rand) {
	places := map[enrollment.Offering]int{}
	d.places = make([]int, len(d.courses))
	for _, l := range leadsOf(d.courses) {
		place, known := places[l.Offering()]
		if !known || l.Code == "" {
			place, d.offerings = len(d.offerings), append(d.offerings, nil)
			places[l.Offering()] = place
		}
		d.offerings[place], d.places[d.numbers[l.ID]] = append(d.offerings[place], l), place
	}
	total := 0.0
	for _, leads := range d.offerings {
		seats := 0.0
		for _, l := range leads {
			// A campus writes 9999 for no limit. And few take what never meets, such as independent study.
			size := float64(min(max(l.Capacity, 1), 1000))
			if len(l.Meetings) == 0 {
				size /= 10
			}
			seats += size
		}
		total += seats * math.Exp(skew*random.NormFloat64())
		d.wanted = append(d.wanted, total)
	}
}

func (d *day) popular(random *rand.Rand) []lead {
	i, _ := slices.BinarySearch(d.wanted, random.Float64()*d.wanted[len(d.wanted)-1])
	return d.offerings[i]
}

func choose(random *rand.Rand, offering []lead) enrollment.Choice {
	l := pick(random, offering)
	choice := enrollment.Choice{CourseID: l.ID}
	for _, fitting := range l.fitting {
		choice.With = append(choice.With, pick(random, fitting).ID)
	}
	return choice
}

// other is another section of a course's offering if a few tries find one, or else something popular.
func (d *day) other(random *rand.Rand, courseID string) enrollment.Choice {
	offering := d.offerings[d.places[d.numbers[courseID]]]
	for try := range 8 {
		if try >= 3 || len(offering) == 1 {
			offering = d.popular(random)
		}
		if choice := choose(random, offering); choice.CourseID != courseID {
			return choice
		}
	}
	return enrollment.Choice{}
}

func sectionsOf(c enrollment.Choice) []string { return append([]string{c.CourseID}, c.With...) }

// overlap is how a student would spot a clash, at a glance and with no regard to dates. The server is the judge.
func overlap(a, b *enrollment.Course) bool {
	for _, m := range a.Meetings {
		for _, o := range b.Meetings {
			if m.Start < o.End && o.Start < m.End && slices.ContainsFunc(m.Days, func(day string) bool { return slices.Contains(o.Days, day) }) {
				return true
			}
		}
	}
	return false
}

// fillCart picks five offerings that fit one week. A term that has too few gives a cart with clashes, or a shorter one.
func (d *day) fillCart(random *rand.Rand) (v visit) {
	const carefulTries, tries = 40, 100
	var week []*enrollment.Course
	for try := 0; len(v.cart) < coursesPerRules && try < tries; try++ {
		wish, before, fits := enrollment.Wish{Choice: choose(random, d.popular(random))}, len(week), true
		for _, id := range sectionsOf(wish.Choice) {
			c := d.course(id)
			fits = fits && !slices.ContainsFunc(week[:before], func(had *enrollment.Course) bool {
				return had == c || (c.Code != "" && had.Code == c.Code) || (try < carefulTries && overlap(had, c))
			})
			week = append(week, c)
		}
		if !fits || len(week) > enrollment.MaxMoves {
			week = week[:before]
			continue
		}
		v.cart = append(v.cart, wish)
	}
	for i := range v.cart {
		wish := &v.cart[i]
		if random.IntN(alternateEvery) == 0 {
			if other := d.other(random, wish.CourseID); other.CourseID != "" && !v.names(other.CourseID) {
				wish.Alternates = []enrollment.Choice{other}
			}
		}
		for n := range wish.Choices() {
			v.qualify(random, d.course(wish.Nth(n).CourseID))
		}
	}
	v.body = bodyText(map[string]any{"items": v.cart})
	return v
}

func (v *visit) names(courseID string) bool {
	for id := range enrollment.Courses(v.cart) {
		if id == courseID {
			return true
		}
	}
	return false
}

// qualify gives the student the record and the tags for a course, as most who ask for one have them.
func (v *visit) qualify(random *rand.Rand, c *enrollment.Course) {
	tag := func(tag string) {
		if !enrollment.HasTag(v.tags, tag) {
			v.tags = append(v.tags, tag)
		}
	}
	if len(c.Reserves) > 0 && random.IntN(reservedForEvery) == 0 {
		tag(pick(random, c.Reserves).Tag)
	}
	if random.IntN(unpreparedEvery) == 0 {
		return
	}
	if len(c.RestrictedTo) > 0 {
		tag(pick(random, c.RestrictedTo))
	}
	v.pass(random, c.Prerequisites)
}

func (v *visit) pass(random *rand.Rand, p enrollment.Prerequisite) {
	for _, part := range p.All {
		v.pass(random, part)
	}
	if len(p.Any) > 0 {
		v.pass(random, pick(random, p.Any))
	}
	if p.Code != "" && !slices.Contains(v.passed, p.Code) {
		v.passed = append(v.passed, p.Code)
	}
}

// search is the query of one search on the web app's catalog page.
func (d *day) search(random *rand.Rand) string {
	c := pick(random, d.popular(random))
	words, teacher := strings.Fields(c.Name), ""
	subject, _, _ := strings.Cut(c.Code, " ")
	last := []rune(words[len(words)-1])
	if len(c.Instructors) > 0 {
		teacher = c.Instructors[0].Name
	}
	typed := []rune(pick(random, []string{
		cmp.Or(c.Code, c.ID), cmp.Or(c.Code, c.ID), subject, pick(random, words), string(last[:min(len(last), 4)]), words[0] + " " + string(last), teacher, "",
	}))
	query := url.Values{"termId": {d.termID}, "page": {"0"}, "q": {strings.ToLower(string(typed[:min(len(typed), 100)]))}}
	filter := func(percent int, name string, values ...string) {
		if random.IntN(100) < percent {
			query[name] = values
		}
	}
	filter(30, "open", "true")
	filter(15, "fits", "true")
	filter(15, "eligible", "true")
	filter(10, "department", c.Department)
	filter(10, "days", pick(random, []pattern{tuesdayThursday, threeDays}).days...)
	filter(10, "from", "10:00")
	filter(5, "until", "17:00")
	return query.Encode()
}

// transcript has what a student's cart needs, and is filled up with other codes of the term.
func (p *Plan) transcript(student int) []enrollment.Completion {
	random, codes := rand.New(rand.NewPCG(p.Seed, 3+uint64(student))), slices.Clone(p.day.visits[student].passed)
	for try := 0; len(codes) < completionsEach && try < 4*completionsEach; try++ {
		c := pick(random, p.day.offerings)[0]
		if code := cmp.Or(c.Code, c.ID); !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	record := make([]enrollment.Completion, len(codes))
	for i, code := range codes {
		// A real term's grades may be of any scale, and one in progress meets them all.
		if record[i] = enrollment.NewCompletion(code, "", ""); p.Term == "" {
			record[i] = enrollment.NewCompletion(code, pick(random, passingGrades), pick(random, pastTerms))
		}
	}
	return enrollment.SortCompletions(record)
}

var (
	passingGrades = []string{"A", "A-", "B+", "B", "B-", "C+", "C"}
	pastTerms     = []string{"BENCH-PAST1", "BENCH-PAST2", "BENCH-PAST3", "BENCH-PAST4", "BENCH-PAST5", "BENCH-PAST6"}
)

func (p *Plan) dayCampus(c *Campus) {
	for i := range c.Students {
		c.Students[i].Tags = p.day.visits[i].tags
	}
	if c.Transcript = p.transcript; p.Term == "" {
		c.Courses, c.Pools, c.Term = p.day.courses, p.day.pools, openTerm(dayTerm, 18)
	}
}
