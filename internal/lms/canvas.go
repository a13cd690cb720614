package lms

import (
	"cmp"
	"context"
	"io"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// Canvas writes a zip for Canvas's SIS import, which keeps whatever a file leaves out. So what has ended is listed as deleted.
func (s Source) Canvas(ctx context.Context, w io.Writer) error {
	status := func(active bool) string { return either(active, "active", "deleted") }
	return newArchive(w, true).fill(ctx,
		fileOf("terms", "term_id,name,status,start_date,end_date", s.eachTerm, func(t enrollment.Term) []string {
			return []string{t.ID, text(cmp.Or(t.Name, t.ID)), "active", timestamp(t, t.StartsOn+" 00:00:00"), timestamp(t, t.EndsOn+" 23:59:59")}
		}),
		fileOf("users", "user_id,login_id,full_name,email,status", s.eachPerson, func(u enrollment.User) []string {
			// Deleting the user would take their work in other terms along.
			return []string{u.ID, u.ID, text(u.Name), u.Email, either(u.Active, "active", "suspended")}
		}),
		fileOf("courses", "course_id,short_name,long_name,term_id,status", s.eachCourse, func(c enrollment.Course) []string {
			return []string{c.ID, label(c), text(c.Name), c.TermID, status(c.Active)}
		}),
		fileOf("sections", "section_id,course_id,name,status", s.eachCourse, func(c enrollment.Course) []string {
			return []string{c.ID, c.ID, label(c), status(c.Active)}
		}),
		fileOf("enrollments", "course_id,section_id,user_id,role,status", s.eachMember, func(m postgres.Member) []string {
			return []string{m.CourseID, m.CourseID, m.UserID, role(m), status(m.Active)}
		}),
	)
}

// timestamp gives a reading of the term's clock in UTC, or nothing if it has no date.
func timestamp(t enrollment.Term, reading string) string {
	at, err := time.ParseInLocation(time.DateTime, reading, t.Zone())
	if err != nil {
		return ""
	}
	return at.UTC().Format(time.RFC3339)
}
