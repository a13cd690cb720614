package movein

import (
	"context"
	"maps"
	"slices"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/importer"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

// campus is a copy of what the rules need to judge a file's rows. A rehearsal changes it.
type campus struct {
	rules.World
	// students has everyone whom the file names. One who is unknown has no role.
	students map[string]*rules.Student
}

// readCampus leaves out the standings, since staff waive all that they say.
func readCampus(ctx context.Context, r postgres.Reader, rows []importer.Enrollment, termID string) (c *campus, err error) {
	c = &campus{rules.World{Counters: map[rules.Counter]int{}, Now: time.Now()}, map[string]*rules.Student{}}
	courseIDs, termIDs := map[string]bool{}, map[string]bool{termID: true}
	for _, row := range rows {
		courseIDs[row.CourseID], courseIDs[row.Number], termIDs[row.TermID] = true, true, true
		if c.students[row.UserID] == nil {
			c.students[row.UserID] = &rules.Student{ID: row.UserID}
		}
	}
	if c.Terms, err = r.TermsByID(ctx); err != nil {
		return nil, err
	}
	courses, err := r.LiveOrNamedCourses(ctx, slices.Collect(maps.Keys(courseIDs)), slices.Collect(maps.Keys(termIDs)))
	if err != nil {
		return nil, err
	}
	if err := c.addCourses(ctx, r, courses); err != nil {
		return nil, err
	}
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(c.students)), 5000) {
		if err := c.addStudents(ctx, r, ids); err != nil {
			return nil, err
		}
	}
	var archived []string
	for _, course := range courses {
		if course.Archived {
			archived = append(archived, course.ID)
		}
	}
	for ids := range slices.Chunk(archived, 200) {
		pairs, err := r.LiveRowsOfCourses(ctx, ids)
		if err != nil {
			return nil, err
		}
		c.addPairs(pairs)
	}
	return c, nil
}

func (c *campus) addCourses(ctx context.Context, r postgres.Reader, courses []postgres.Course) error {
	c.Courses, c.Pools = make(map[string]*rules.Course, len(courses)), map[string]enrollment.Pool{}
	var poolIDs []string
	for _, stored := range courses {
		course := rules.NewCourse(stored.Course)
		c.Courses[course.ID], c.Counters[course.Seats], c.Counters[course.Waiting] = course, stored.Enrolled, stored.Waitlisted
		if course.PoolID != "" {
			poolIDs = append(poolIDs, course.PoolID)
		}
	}
	c.Index()
	pools, err := r.PoolsByID(ctx, poolIDs)
	for id, pool := range pools {
		c.Pools[id], c.Counters[rules.PoolSeats.Of(id)] = pool.Pool, pool.Enrolled
	}
	return err
}

func (c *campus) addStudents(ctx context.Context, r postgres.Reader, ids []string) error {
	active, err := r.ActiveStudents(ctx, ids)
	if err != nil {
		return err
	}
	for _, id := range active {
		c.students[id].Role = enrollment.Student
	}
	pairs, err := r.LiveRowsOfUsers(ctx, active)
	c.addPairs(pairs)
	return err
}

func (c *campus) addPairs(rows []enrollment.PairRow) {
	for _, row := range rows {
		if student, course := c.students[row.UserID], c.Courses[row.CourseID]; student != nil && course != nil {
			student.Pairs = append(student.Pairs, rules.PairOf(course.ID, course.PoolID, row.Row))
		}
	}
}

// pair is zero if the student neither has the course nor waits for it.
func (c *campus) pair(userID, courseID string) rules.Pair {
	for _, pair := range c.students[userID].Pairs {
		if pair.CourseID == courseID {
			return pair
		}
	}
	return rules.Pair{}
}

// apply is a commit and its settle at once.
func (c *campus) apply(student *rules.Student, plan *rules.Plan) {
	count := func(pair rules.Pair, by int) {
		for _, counter := range pair.Counted() {
			c.Counters[counter] += by
		}
	}
	for _, after := range plan.After {
		if i := slices.IndexFunc(student.Pairs, func(p rules.Pair) bool { return p.CourseID == after.CourseID }); i >= 0 {
			count(student.Pairs[i], -1)
			student.Pairs = slices.Delete(student.Pairs, i, i+1)
		}
		if after.Status != enrollment.Cancelled {
			count(after, 1)
			student.Pairs = append(student.Pairs, after)
		}
	}
}
