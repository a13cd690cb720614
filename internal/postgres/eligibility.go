package postgres

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
	"registrar/internal/rules"
)

// eligibilityOf leaves out a tree that plain SQL wrote in another shape, rather than hide its course.
func eligibilityOf(row db.Course) enrollment.Eligibility {
	e := enrollment.Eligibility{RestrictedTo: orNil(row.RestrictedTo), Consent: row.Consent, Reserves: listOf[enrollment.Reserve](row.Reserves)}
	if len(row.Prerequisites) > len("{}") && (json.Unmarshal(row.Prerequisites, &e.Prerequisites) != nil || e.Prerequisites.Check() != nil) {
		e.Prerequisites = enrollment.Prerequisite{}
	}
	return e
}

// unusedReserves counts the seats that a course's reserves still keep.
func unusedReserves(c enrollment.Course, stored []byte) (unused int) {
	if len(c.Reserves) == 0 {
		return 0
	}
	var bySpelling map[string]int
	_ = json.Unmarshal(stored, &bySpelling) // Only a trigger writes it.
	taken := map[string]int{}
	for tag, n := range bySpelling {
		taken[enrollment.TagKey(tag)] += n
	}
	for _, r := range c.Reserves {
		if r.Until == nil || r.Until.After(time.Now()) {
			unused += max(0, r.Seats-taken[enrollment.TagKey(r.Tag)])
		}
	}
	return unused
}

// CoursesTaughtBy lists the active courses that name a user as an instructor.
func (r Reader) CoursesTaughtBy(ctx context.Context, userID string) ([]Course, error) {
	rows, err := r.q.CoursesTaughtBy(ctx, userID)
	return r.counted(ctx, rows, err)
}

// Teaches reports whether a user is an instructor of a course, or of any if courseID is empty.
func (r Reader) Teaches(ctx context.Context, userID, courseID string) (bool, error) {
	return r.q.Teaches(ctx, userID, courseID)
}

// CodedSeats lists, by student, their seats in the active courses of some terms that have a code or prerequisites.
func (r Reader) CodedSeats(ctx context.Context, termIDs ...string) (map[string][]*rules.Course, error) {
	rows, err := r.q.CodedSeatsOfTerms(ctx, termIDs)
	seats := map[string][]*rules.Course{}
	for _, row := range rows {
		course := rules.NewCourse(courseOf(row.Course))
		for _, userID := range row.UserIds {
			seats[userID] = append(seats[userID], course)
		}
	}
	return seats, err
}

// Lack is a seat whose student does not meet its prerequisites.
type Lack struct {
	UserID  string
	Course  *enrollment.Course
	Missing string
}

// LacksInTerm judges every seat of a term again, and lists those that fail, by student.
func (r Reader) LacksInTerm(ctx context.Context, termID string, scale enrollment.Grades) (lacks []Lack, err error) {
	world := rules.World{Catalog: rules.Catalog{Courses: map[string]*rules.Course{}}, Grades: scale}
	if world.Terms, err = r.TermsByID(ctx); err != nil {
		return nil, err
	}
	termIDs := []string{termID}
	for id, term := range world.Terms {
		if term.State != enrollment.Archived && world.Before(id, termID) {
			termIDs = append(termIDs, id)
		}
	}
	seats, err := r.CodedSeats(ctx, termIDs...)
	if err != nil {
		return nil, err
	}
	judged := func(c *rules.Course) bool { return c.TermID == termID && !c.Prerequisites.IsZero() }
	maps.DeleteFunc(seats, func(_ string, courses []*rules.Course) bool { return !slices.ContainsFunc(courses, judged) })
	for userIDs := range slices.Chunk(slices.Sorted(maps.Keys(seats)), pageSize) {
		students, err := r.students(ctx, userIDs)
		if err != nil {
			return nil, err
		}
		for _, student := range students {
			for _, course := range seats[student.ID] {
				world.Courses[course.ID] = course
				student.Pairs = append(student.Pairs, rules.Pair{CourseID: course.ID, Status: enrollment.Confirmed})
			}
			for _, course := range slices.DeleteFunc(seats[student.ID], func(c *rules.Course) bool { return !judged(c) }) {
				if missing := world.Lacks(&student, course.ID); missing != "" {
					lacks = append(lacks, Lack{student.ID, &course.Course, missing})
				}
			}
		}
	}
	return lacks, nil
}

func (r Reader) students(ctx context.Context, userIDs []string) ([]rules.Student, error) {
	completions, err := r.CompletionsOf(ctx, userIDs...)
	if err != nil {
		return nil, err
	}
	permits, err := r.PermitsOf(ctx, userIDs...)
	return convert(userIDs, func(id string) rules.Student {
		return rules.Student{ID: id, Completions: convert(completions[id], rules.CompletionOf), Permits: permits[id]}
	}), err
}

// IsOffered reports whether a course outside the archived terms has a code.
func (r Reader) IsOffered(ctx context.Context, code string) (bool, error) {
	return r.q.IsOffered(ctx, code)
}
