package enrollment

import "slices"

// Limits on a cart.
const (
	MaxCartItems  = 15
	maxAlternates = 3
)

// Choice is a course with what goes with it.
type Choice struct {
	CourseID string   `json:"courseId"`
	With     []string `json:"with,omitempty"`
	// Credits is nil for the course's own.
	Credits *float64 `json:"credits,omitempty"`
}

// Wish is one item of a cart. Keys' fingerprints digest its JSON form, so a new field must be left out while it is empty.
type Wish struct {
	Choice
	Alternates []Choice `json:"alternates,omitempty"`
	// Replaces is a course to give up for whichever choice is had.
	Replaces string `json:"replaces,omitempty"`
	// Waitlist joins the first choice's list if no choice can be had.
	Waitlist bool `json:"waitlist,omitempty"`
	// MustWait joins it at once. A draw has given the free seats to others, whose changes may come later.
	MustWait bool `json:"mustWait,omitempty"`
}

// Choices counts the first choice and the alternates.
func (w *Wish) Choices() int { return 1 + len(w.Alternates) }

// Nth is the first choice for 0, and then each alternate.
func (w *Wish) Nth(n int) *Choice {
	if n == 0 {
		return &w.Choice
	}
	return &w.Alternates[n-1]
}

// Courses yields every course that a cart might add. One may come twice.
func Courses(wishes []Wish) func(func(string) bool) {
	return func(yield func(string) bool) {
		for i := range wishes {
			for n := range wishes[i].Choices() {
				choice := wishes[i].Nth(n)
				if !yield(choice.CourseID) || slices.ContainsFunc(choice.With, func(id string) bool { return !yield(id) }) {
					return
				}
			}
		}
	}
}

// CheckWishes returns an InvalidError for a cart that is malformed, or that might not fit one change.
func CheckWishes(wishes []Wish) error {
	if len(wishes) > MaxCartItems {
		return Invalid("items", "must be at most %d", MaxCartItems)
	}
	moves := 0
	for i := range wishes {
		w, largest := &wishes[i], 0
		if len(w.Alternates) > maxAlternates {
			return Invalid("alternates", "must be at most %d for an item", maxAlternates)
		}
		for n := range w.Choices() {
			choice := w.Nth(n)
			move := Move{CourseID: choice.CourseID, Status: Confirmed, Replaces: w.Replaces, With: choice.With}
			set(&move.Credits, choice.Credits)
			if err := move.Check(); err != nil {
				return err
			}
			largest = max(largest, 1+len(choice.With))
		}
		if moves += largest; w.Replaces != "" { // A linked set gives up a set like it.
			moves += largest
		}
	}
	if moves > MaxMoves {
		return Invalid("items", "could come to %d moves, and a cart may have %d", moves, MaxMoves)
	}
	return nil
}

// Cart is a student's saved wishes for one term, in their order. Its JSON form is the state carried by events.
type Cart struct {
	UserID    string `json:"userId"`
	TermID    string `json:"termId"`
	Wishes    []Wish `json:"items"`
	EnterDraw bool   `json:"enterDraw"`
}
