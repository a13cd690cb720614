package enrollment

import (
	"errors"
	"fmt"
	"strings"
)

// InProgress stands in for the grade of a course that is still being taken.
const InProgress = "IP"

// DefaultGrades is the scale of a campus that sets none.
const DefaultGrades = "A+ A A- B+ B B- C+ C C- D+ D D- P=PASS=S=CR / F FAIL NP NC U W WF WP I AU"

const maxGrade = 10

// Grades is a scale. The zero Grades is DefaultGrades.
type Grades struct {
	// ranks is higher for a better grade, and 0 for one that never counts.
	ranks map[string]int
}

var defaultGrades, _ = ParseGrades(DefaultGrades)

// ParseGrades reads the passing grades from best to worst, a slash, and those that never count. Equal ones are joined by =.
func ParseGrades(scale string) (Grades, error) {
	passing, failing, _ := strings.Cut(GradeKey(scale), "/")
	steps, g := strings.Fields(passing), Grades{map[string]int{}}
	if len(steps) == 0 {
		return Grades{}, errors.New("has no passing grade")
	}
	for i, step := range append(steps, strings.Fields(failing)...) {
		for grade := range strings.SplitSeq(step, "=") {
			if _, twice := g.ranks[grade]; twice || grade == InProgress {
				return Grades{}, fmt.Errorf("must not have a grade twice, nor %s, but has %s", InProgress, grade)
			}
			if checkRequired("grade", grade, maxGrade) != nil || strings.ContainsAny(grade, ",;/") {
				return Grades{}, fmt.Errorf("must be grades of 1 to %d characters with spaces between them, but has %q", maxGrade, step)
			}
			g.ranks[grade] = max(0, len(steps)-i)
		}
	}
	return g, nil
}

var minusSigns = strings.NewReplacer("−", "-", "–", "-")

// GradeKey is the one spelling of a grade.
func GradeKey(grade string) string {
	return minusSigns.Replace(strings.ToUpper(strings.TrimSpace(grade)))
}

// Rank is higher for a better grade. It is 0 for one that never counts, or that the scale lacks.
func (g Grades) Rank(grade string) (rank int, known bool) {
	if g.ranks == nil {
		g = defaultGrades
	}
	rank, known = g.ranks[grade]
	return rank, known
}

// Meets reports whether a grade passes, and is no worse than least. If the scale has lost least, only that very grade does.
func (g Grades) Meets(grade, least string) bool {
	rank, _ := g.Rank(grade)
	wanted, known := g.Rank(least)
	return (rank > 0 && (least == "" || (known && rank >= wanted))) || (!known && grade == least)
}

// Check returns an InvalidError for a grade that the scale lacks.
func (g Grades) Check(field, grade string) error {
	if _, known := g.Rank(grade); !known && grade != InProgress {
		return Invalid(field, "%.20q is not on the grade scale, which REGISTRAR_GRADES sets", grade)
	}
	return nil
}

// WithArticle gives "an A" or "a B".
func WithArticle(grade string) string {
	if strings.IndexAny(grade, "AEFHILMNORSX8") == 0 && (len(grade) <= 2 || grade[0] == 'A') {
		return "an " + grade
	}
	return "a " + grade
}
