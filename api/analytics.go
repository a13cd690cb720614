package api

import (
	"context"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

func (s *Server) analyticsRoutes(api huma.API) {
	const tag = "Analytics"
	noTerm := []int{http.StatusNotFound}
	handle(api, route{id: "getAnalytics", at: "GET /admin/analytics", tag: tag, errors: noTerm, summary: "Totals, top courses and departments"}, s.getAnalytics)
	handle(api, route{id: "getDepartmentAnalytics", at: "GET /admin/analytics/department", tag: tag, errors: noTerm, summary: "Figures for each department"}, s.getDepartments)
	handle(api, route{id: "getCourseAnalytics", at: "GET /admin/analytics/courses/{courseId}", tag: tag, summary: "Figures for one course"}, s.getCourseAnalytics)
	handle(api, route{
		id: "getTimeSeries", at: "GET /admin/analytics/timeseries", tag: tag, errors: noTerm, summary: "Enrollments over time",
		doc: "Counts the confirmed enrollments by when they began. Buckets follow the clocks of timeZone, and the last holds the present.",
	}, s.getTimeSeries)
}

func percent[T int | int64](part, whole T) float64 {
	if whole == 0 {
		return 0
	}
	return math.Round(1000*float64(part)/float64(whole)) / 10
}

type departmentFigures struct {
	Department         string  `json:"department" doc:"Empty for the courses that have none."`
	Enrollments        int64   `json:"enrollments"`
	CourseCount        int64   `json:"courseCount" doc:"Active courses."`
	Capacity           int64   `json:"capacity"`
	Waitlisted         int64   `json:"waitlisted"`
	UtilizationPercent float64 `json:"utilizationPercent"`
}

func breakdown(departments []postgres.Department) []departmentFigures {
	all := convert(departments, func(d postgres.Department) departmentFigures {
		return departmentFigures{d.Department, d.Enrolled, d.ActiveCourses, d.Capacity, d.Waitlisted, percent(d.Enrolled, d.Capacity)}
	})
	return slices.DeleteFunc(all, func(d departmentFigures) bool { return d.CourseCount == 0 && d.Enrollments == 0 })
}

// CourseFigures sums up one course.
type CourseFigures struct {
	CourseID           string  `json:"courseId"`
	CourseName         string  `json:"courseName"`
	Enrollments        int     `json:"enrollments"`
	Capacity           int     `json:"capacity" doc:"Its students and its available seats, which a pool may make fewer than its own."`
	Waitlisted         int     `json:"waitlisted"`
	UtilizationPercent float64 `json:"utilizationPercent"`
	TermID             string  `json:"termId,omitempty"`
}

func figuresOf(c postgres.Course) CourseFigures {
	capacity := c.Enrolled + c.Available
	return CourseFigures{c.ID, c.Name, c.Enrolled, capacity, c.Waitlisted, percent(c.Enrolled, capacity), c.TermID}
}

type analytics struct {
	TermID              string              `json:"termId,omitempty" doc:"The one that was asked for."`
	TotalCourses        int64               `json:"totalCourses"`
	ActiveCourses       int64               `json:"activeCourses"`
	TotalEnrollments    int64               `json:"totalEnrollments"`
	TotalWaitlisted     int64               `json:"totalWaitlisted"`
	TotalCapacity       int64               `json:"totalCapacity" doc:"A removed course counts with the seats still held in it, and a pool's seats count once."`
	UtilizationPercent  float64             `json:"utilizationPercent"`
	TopCourses          []CourseFigures     `json:"topCourses" doc:"The ten with the most students."`
	FullestCourses      []CourseFigures     `json:"fullestCourses" doc:"The ten with the greatest share of their seats taken."`
	DepartmentBreakdown []departmentFigures `json:"departmentBreakdown"`
}

func (s *Server) departments(ctx context.Context, termID string) ([]postgres.Department, error) {
	if err := s.checkTerm(ctx, termID); err != nil {
		return nil, err
	}
	return s.Postgres.Departments(ctx, termID)
}

func (s *Server) getAnalytics(ctx context.Context, in *TermScope) (*reply[analytics], error) {
	const listed = 10
	departments, err := s.departments(ctx, in.TermID)
	if err != nil {
		return nil, err
	}
	top, err := s.Postgres.TopCourses(ctx, in.TermID, listed)
	if err != nil {
		return nil, err
	}
	fullest, err := s.Postgres.FullestCourses(ctx, in.TermID, listed)
	a := analytics{TermID: in.TermID, TopCourses: convert(top, figuresOf), FullestCourses: convert(fullest, figuresOf), DepartmentBreakdown: breakdown(departments)}
	for _, d := range departments {
		a.TotalCourses += d.Courses
		a.ActiveCourses += d.ActiveCourses
		a.TotalEnrollments += d.Enrolled
		a.TotalWaitlisted += d.Waitlisted
		a.TotalCapacity += d.Capacity
	}
	a.UtilizationPercent = percent(a.TotalEnrollments, a.TotalCapacity)
	return replyWith(a, err)
}

func (s *Server) getDepartments(ctx context.Context, in *TermScope) (*reply[[]departmentFigures], error) {
	departments, err := s.departments(ctx, in.TermID)
	return replyWith(breakdown(departments), err)
}

// Span picks the length of a time series.
type Span struct {
	Range    string `query:"range" enum:"1h,24h,7d,30d" default:"7d"`
	TimeZone string `query:"timeZone" maxLength:"100" example:"America/New_York" doc:"Whose hours and days the buckets are. UTC if left out."`
}

var spans = map[string]struct {
	width   time.Duration
	buckets int
}{
	"1h":  {time.Minute, 60},
	"24h": {time.Hour, 24},
	"7d":  {6 * time.Hour, 28},
	"30d": {24 * time.Hour, 30},
}

type timeSeries struct {
	Range         string      `json:"range" example:"24h"`
	BucketSeconds int         `json:"bucketSeconds" example:"3600" doc:"A bucket in which the clocks change is that much longer or shorter."`
	Points        []timePoint `json:"points"`
	TermID        string      `json:"termId,omitempty"`
}

type timePoint struct {
	Timestamp   time.Time `json:"timestamp" doc:"The bucket's start."`
	Enrollments int64     `json:"enrollments"`
}

// bucketStarts returns the starts of the last n buckets, by the clocks of now's zone. The width divides a day.
func bucketStarts(now time.Time, width time.Duration, n int) []time.Time {
	_, offset := now.Zone()
	ahead := time.Duration(offset) * time.Second
	starts := make([]time.Time, n)
	for i := range starts {
		onClock := now.UTC().Add(ahead).Truncate(width).Add(-time.Duration(n-1-i) * width)
		starts[i] = onClock.Add(-ahead)
		if width > time.Hour { // An hour is as long as ever when the clocks change, and a day is not.
			starts[i] = time.Date(onClock.Year(), onClock.Month(), onClock.Day(), onClock.Hour(), 0, 0, 0, now.Location()).UTC()
		}
	}
	return starts
}

func (s *Server) series(ctx context.Context, termID, courseID string, in Span) (timeSeries, error) {
	span := spans[in.Range]
	zone, err := enrollment.Zone(in.TimeZone)
	if err != nil {
		return timeSeries{}, err
	}
	buckets, err := s.Postgres.Series(ctx, termID, courseID, bucketStarts(time.Now().In(zone), span.width, span.buckets))
	points := convert(buckets, func(b postgres.Bucket) timePoint { return timePoint{b.Start, b.Confirmed} })
	return timeSeries{in.Range, int(span.width.Seconds()), points, termID}, err
}

func (s *Server) getTimeSeries(ctx context.Context, in *struct {
	TermScope
	Span
},
) (*reply[timeSeries], error) {
	if err := s.checkTerm(ctx, in.TermID); err != nil {
		return nil, err
	}
	return replyWith(s.series(ctx, in.TermID, "", in.Span))
}

type courseAnalytics struct {
	CourseFigures
	TimeSeries timeSeries `json:"timeSeries"`
}

func (s *Server) getCourseAnalytics(ctx context.Context, in *struct {
	CoursePath
	TermID string `query:"termId" maxLength:"50" doc:"A course of another term is not found."`
	Span
},
) (*reply[courseAnalytics], error) {
	found, err := s.Postgres.Course(ctx, in.CourseID)
	if err != nil {
		return nil, err
	}
	if err := checkInTerm(found, in.TermID); err != nil {
		return nil, err
	}
	series, err := s.series(ctx, found.TermID, in.CourseID, in.Span)
	return replyWith(courseAnalytics{figuresOf(found), series}, err)
}
