package postgres

import (
	"context"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
	"registrar/internal/rules"
)

// Course is a course with its counts.
type Course struct {
	enrollment.Course
	// Enrolled counts the seats taken, and Offered those of them that are yet to be accepted.
	Enrolled, Offered int
	Waitlisted        int
	// Available is the lesser of the seats that the course and its pool have left.
	Available int
	// Reserved counts those of the available that reserves keep, and OverCapacity those of the enrolled who are marked so.
	Reserved, OverCapacity int
	Archived               bool
	CreatedAt              time.Time
	UpdatedAt              time.Time
	Revision               int64
}

// counted takes a query's results, and reads what the courses' pools have left.
func (r Reader) counted(ctx context.Context, rows []db.Course, err error) ([]Course, error) {
	if err != nil {
		return nil, err
	}
	var poolIDs []string
	for _, row := range rows {
		if row.PoolID != "" {
			poolIDs = append(poolIDs, row.PoolID)
		}
	}
	pools, err := r.PoolsByID(ctx, poolIDs)
	return convert(rows, func(row db.Course) Course { return withCounts(courseOf(row), &row, pools) }), err
}

func withCounts(course enrollment.Course, row *db.Course, pools map[string]Pool) Course {
	available := course.Capacity - row.Enrolled
	if pool, limited := pools[course.PoolID]; limited {
		available = min(available, pool.Capacity-pool.Enrolled)
	}
	available = max(available, 0)
	return Course{
		course, row.Enrolled, row.Offered, row.Waitlisted, available, max(0, available-max(0, row.AvailableSeats-unusedReserves(course, row.ReservesTaken))),
		row.OverCapacity, row.Archived, row.CreatedAt.UTC(), row.UpdatedAt.UTC(), row.Revision,
	}
}

// Course reads one course, even a removed one.
func (r Reader) Course(ctx context.Context, id string) (Course, error) {
	row, err := r.q.Course(ctx, id)
	courses, err := r.counted(ctx, []db.Course{row}, orNotFound(err, enrollment.CourseNotFound, "Course", id))
	if err != nil {
		return Course{}, err
	}
	return courses[0], nil
}

// CoursesByID reads those of some courses that exist.
func (r Reader) CoursesByID(ctx context.Context, ids []string) ([]Course, error) {
	rows, err := r.q.CoursesByID(ctx, ids)
	return r.counted(ctx, rows, err)
}

// CountCatalog counts the courses and the users, removed ones too.
func (r Reader) CountCatalog(ctx context.Context) (courses, users int64, err error) {
	row, err := r.q.CountCatalog(ctx)
	return row.Courses, row.Users, err
}

// Facets are what the catalog can be narrowed by.
type Facets struct {
	Departments   []string
	Terms         []string
	ArchivedTerms []string
}

// Facets lists the departments of a term's active courses, or of all that are not archived, and the terms.
func (r Reader) Facets(ctx context.Context, termID string) (Facets, error) {
	row, err := r.q.Facets(ctx, termID)
	return Facets(row), err
}

// EachCourseIn passes the courses of a term, or all if termID is empty, to visit, some at a time.
func (r Reader) EachCourseIn(ctx context.Context, termID string, visit func([]Revised[enrollment.Course]) error) error {
	if termID == "" {
		return Courses.Each(ctx, r, visit)
	}
	return scan(func(last Revised[enrollment.Course]) ([]Revised[enrollment.Course], error) {
		rows, err := r.q.TermCoursesAfter(ctx, termID, last.Value.ID, pageSize)
		return convert(rows, revisedCourse), err
	}, visit)
}

// User is a user with the time at which they were added.
type User struct {
	enrollment.User
	CreatedAt time.Time
	Revision  int64
	// RemovedBy is the admin who last removed them, if one did.
	RemovedBy string
	ErasedAt  *time.Time
	// KeepsSeats is true of an erased user, unless an admin has asked to drop their courses.
	KeepsSeats bool
}

func datedUser(row db.User) User {
	return User{revisedUser(row).Value, row.CreatedAt.UTC(), row.Revision, row.RemovedBy, enrollment.Moment(row.ErasedAt), row.KeepsSeats}
}

// User reads one user, even a removed one.
func (r Reader) User(ctx context.Context, id string) (User, error) {
	row, err := r.q.User(ctx, id)
	return datedUser(row), orNotFound(err, enrollment.UserNotFound, "User", id)
}

// UsersByID reads those of some users who exist.
func (r Reader) UsersByID(ctx context.Context, ids []string) ([]User, error) {
	rows, err := r.q.UsersByID(ctx, ids)
	return convert(rows, datedUser), err
}

func termOf(row db.Term) enrollment.Term             { return revisedTerm(row).Value }
func standingOf(row db.Standing) enrollment.Standing { return revisedStanding(row).Value }

// Term reads one term.
func (r Reader) Term(ctx context.Context, id string) (enrollment.Term, error) {
	term, err := r.RevisedTerm(ctx, id)
	return term.Value, err
}

// RevisedTerm reads one term with its revision.
func (r Reader) RevisedTerm(ctx context.Context, id string) (Revised[enrollment.Term], error) {
	row, err := r.q.Term(ctx, id)
	return revisedTerm(row), orNotFound(err, enrollment.NotFound, "Term", id)
}

// RevisedStanding reads one standing with its revision. One that was never set is empty, at revision 0.
func (r Reader) RevisedStanding(ctx context.Context, termID, userID string) (Revised[enrollment.Standing], error) {
	rows, err := r.q.StandingsOfUser(ctx, userID)
	for _, row := range rows {
		if row.TermID == termID {
			return revisedStanding(row), err
		}
	}
	return Revised[enrollment.Standing]{Value: enrollment.Standing{TermID: termID, UserID: userID}}, err
}

// Terms lists every term.
func (r Reader) Terms(ctx context.Context) ([]enrollment.Term, error) {
	rows, err := r.q.Terms(ctx)
	return convert(rows, termOf), err
}

// StandingsOfUser lists a student's standing in each term that has one.
func (r Reader) StandingsOfUser(ctx context.Context, userID string) ([]enrollment.Standing, error) {
	rows, err := r.q.StandingsOfUser(ctx, userID)
	return convert(rows, standingOf), err
}

// StandingsOfTerm returns a page of a term's standings, and how many there are in all.
func (r Reader) StandingsOfTerm(ctx context.Context, termID string, page Page) ([]enrollment.Standing, int64, error) {
	total, err := r.q.CountStandings(ctx, termID)
	if err != nil {
		return nil, 0, err
	}
	rows, err := r.q.StandingsOfTerm(ctx, termID, page.skip(), page.most())
	return convert(rows, standingOf), total, err
}

// Places lists a student's rows, cancelled and archived ones too.
func (r Reader) Places(ctx context.Context, userID string) ([]enrollment.Place, error) {
	rows, err := r.q.Places(ctx, userID)
	if err != nil {
		return nil, err
	}
	world := rules.World{Catalog: rules.Catalog{Courses: map[string]*rules.Course{}}, Now: time.Now()}
	world.Terms, err = r.TermsByID(ctx)
	places := convert(rows, func(row db.PlacesRow) enrollment.Place {
		world.Courses[row.Course.CourseID] = rules.NewCourse(courseOf(row.Course))
		return enrollment.Place{
			CourseID: row.Course.CourseID, Status: enrollment.Status(row.Status), Position: row.Position,
			Replaces: row.Replaces, With: row.WaitsWith, Credits: row.Credits, OfferExpiresAt: enrollment.Moment(row.OfferExpiresAt),
			Seat: enrollment.Seat{Reserve: row.Reserve, OverCapacityBy: row.OverCapacityBy},
		}
	})
	world.Describe(places)
	return places, err
}

// Attendee is a student in a course, or on its waitlist.
type Attendee struct {
	CourseID  string
	UserID    string
	Username  string
	Email     string
	Status    string
	CreatedAt time.Time
	// Credits is what the student chose, or 0 for the course's own.
	Credits        float64
	Reserve        string
	OverCapacityBy string
	OfferExpiresAt *time.Time
	TermID         string
}

// Roster returns a page of a course's students with one status, by name or in the order in which they got it.
func (r Reader) Roster(ctx context.Context, courseID string, status enrollment.Status, byName bool, page Page) ([]Attendee, error) {
	rows, err := r.q.Roster(ctx, db.RosterParams{CourseID: courseID, Status: string(status), ByName: byName, Skip: page.skip(), Most: page.most()})
	return convert(rows, func(row db.RosterRow) Attendee { return Attendee(row) }), err
}

// AttendeeFilter narrows and orders the students of courses. An empty field lets everything through.
type AttendeeFilter struct {
	CourseID string
	TermID   string
	// ByName puts each course's students in alphabetical order, and then its waitlist in its own.
	ByName bool
}

// EachAttendee passes students to visit, course by course. It reads no row of a term other than the one named.
func (r Reader) EachAttendee(ctx context.Context, f AttendeeFilter, visit func([]Attendee) error) error {
	if f.TermID == "" && !f.ByName {
		return scan(func(last Attendee) ([]Attendee, error) {
			rows, err := r.q.EnrollmentsAfter(ctx, db.EnrollmentsAfterParams{
				AfterCourse: max(last.CourseID, f.CourseID), AfterUser: last.UserID, OnlyCourse: f.CourseID, Most: pageSize,
			})
			return convert(rows, func(row db.EnrollmentsAfterRow) Attendee { return Attendee(row) }), err
		}, visit)
	}
	const coursesAtOnce = 50
	return scan(func(last string) ([]string, error) {
		return r.q.AttendedCoursesAfter(ctx, db.AttendedCoursesAfterParams{After: last, OnlyCourse: f.CourseID, OnlyTerm: f.TermID, Most: coursesAtOnce})
	}, func(courseIDs []string) error {
		rows, err := r.q.AttendeesOfCourses(ctx, courseIDs, f.ByName)
		if err != nil {
			return err
		}
		return visit(convert(rows, func(row db.AttendeesOfCoursesRow) Attendee { return Attendee(row) }))
	})
}
