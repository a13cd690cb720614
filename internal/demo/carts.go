package demo

import (
	"fmt"
	"slices"

	"registrar/internal/enrollment"
)

// carts enters the students with no schedule, but for the first few, in the open term's draw. Many of them want the same
// small courses, so that a rehearsal has something to show.
func carts(courses []enrollment.Course) (entered []enrollment.Cart) {
	const first, last, wishes, popular = 101, 300, 4, 12
	open := slices.DeleteFunc(slices.Clone(courses), func(c enrollment.Course) bool {
		return c.TermID != OpenTerm || len(c.Needs) > 0 || isGuarded(c) || !c.Prerequisites.IsZero()
	})
	small := slices.DeleteFunc(slices.Clone(open), func(c enrollment.Course) bool { return c.Capacity > 20 })
	for n := first; n <= last; n++ {
		cart := enrollment.Cart{UserID: studentID(n), TermID: OpenTerm, EnterDraw: true}
		anyCourse := func(rank int) enrollment.Choice {
			return enrollment.Choice{CourseID: open[pick(fmt.Sprint(n, " wishes ", rank), len(open))].ID}
		}
		favourite := min(pick(fmt.Sprint(n, " likes"), popular), pick(fmt.Sprint("liked by ", n*n), popular))
		top := enrollment.Wish{Choice: enrollment.Choice{CourseID: small[favourite*len(small)/popular].ID}, Waitlist: true}
		if n%2 == 0 {
			top.Alternates = []enrollment.Choice{anyCourse(0)}
		}
		for cart.Wishes = append(cart.Wishes, top); len(cart.Wishes) < wishes; {
			cart.Wishes = append(cart.Wishes, enrollment.Wish{Choice: anyCourse(len(cart.Wishes))})
		}
		entered = append(entered, cart)
	}
	return entered
}
