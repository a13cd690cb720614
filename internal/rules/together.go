package rules

import (
	"slices"

	"registrar/internal/enrollment"
)

// pick is one choice of one wish.
type pick struct{ wish, choice int }

func (j *judge) coursesOf(choice *enrollment.Choice) (courses []*Course) {
	for _, id := range append([]string{choice.CourseID}, choice.With...) {
		if course := j.active(id); course != nil {
			courses = append(courses, course)
		}
	}
	return courses
}

func (c *cart) hasConcurrent(choice *enrollment.Choice) bool {
	return slices.ContainsFunc(c.coursesOf(choice), func(course *Course) bool { return len(course.concurrent) > 0 })
}

func (c *cart) picked(p pick) []*Course { return c.coursesOf(c.wishes[p.wish].Nth(p.choice)) }

// lacking lists the courses of a pick whose prerequisites the plan so far does not meet.
func (c *cart) lacking(p pick) (courses []*Course) {
	c.consider(Item{CourseID: c.item(p.wish, p.choice).CourseID, With: c.item(p.wish, p.choice).With})
	for i := range c.parts {
		if c.part = &c.parts[i]; c.course != nil && !c.meets(&c.course.Prerequisites) && c.permit(enrollment.WaivePrerequisite) == nil {
			courses = append(courses, c.course)
		}
	}
	return courses
}

// tryTogether takes a pick along with the other wishes that it needs in the same term, and that can't be had without it
// either. It returns nil, or the reason against the pick itself.
func (c *cart) tryTogether(first pick, alone *enrollment.Refusal) *enrollment.Refusal {
	if !c.hasConcurrent(c.wishes[first.wish].Nth(first.choice)) {
		return alone
	}
	before, partners := c.mark(), c.partnersOf(first)
	if refusal := c.tryHoping(first, partners); refusal != nil {
		if refusal.Code == enrollment.PrerequisiteMissing {
			return alone
		}
		return refusal
	}
	group := []pick{first}
	for i := 0; i < len(group); {
		lacking := c.lacking(group[i])
		if len(lacking) == 0 {
			i++
			continue
		}
		found := slices.IndexFunc(partners, func(p pick) bool {
			unpicked := !slices.ContainsFunc(group, func(g pick) bool { return g.wish == p.wish })
			return unpicked && slices.ContainsFunc(c.picked(p), lacking[0].takesWith) && c.tryHoping(p, partners) == nil
		})
		if found < 0 {
			c.back(before)
			return alone
		}
		group = append(group, partners[found])
	}
	for _, p := range group[1:] {
		c.joinsGroup(p)
	}
	return nil
}

func (c *Course) takesWith(other *Course) bool {
	return slices.Contains(c.concurrent, other.offering.CodeKey)
}

// partnersOf lists the choices of the other open wishes that lack a prerequisite too.
func (c *cart) partnersOf(first pick) (partners []pick) {
	for i := range c.wishes {
		if i == first.wish || c.outcomes[i].Status != "" || c.wishes[i].MustWait || c.alreadyHad(i) != nil {
			continue
		}
		for n := range c.wishes[i].Choices() {
			if c.hasConcurrent(c.wishes[i].Nth(n)) && len(c.lacking(pick{i, n})) > 0 {
				partners = append(partners, pick{i, n})
			}
		}
	}
	return partners
}

// tryHoping is try, as if the student had the partners' seats already.
func (c *cart) tryHoping(p pick, partners []pick) *enrollment.Refusal {
	for _, partner := range partners {
		c.hoped = append(c.hoped, c.picked(partner)...)
	}
	defer func() { c.hoped = nil }()
	return c.try(c.item(p.wish, p.choice))
}

// joinsGroup records a partner's seat. Its earlier choices were passed over for the sake of the group.
func (c *cart) joinsGroup(p pick) {
	o := enrollment.Outcome{Status: enrollment.Confirmed, Choice: p.choice}
	for n := range p.choice {
		before := c.mark()
		refusal := c.try(c.item(p.wish, n))
		if c.back(before); refusal == nil {
			refusal = prerequisiteMissing.refuse("Another item needs %s in its place", c.labelOf(c.item(p.wish, p.choice).CourseID))
		}
		o.Reasons = append(o.Reasons, refusal.Reason())
	}
	c.outcomes[p.wish] = o
}
