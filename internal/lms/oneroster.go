package lms

import (
	"cmp"
	"context"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// schoolID is that of the one organization.
const schoolID = "campus"

// OneRoster writes a OneRoster 1.1 bulk zip. That is the whole truth, so what has ended is left out.
func (s Source) OneRoster(ctx context.Context, w io.Writer, school string) error {
	for _, t := range s.terms {
		if t.StartsOn == "" || t.EndsOn == "" {
			return enrollment.Refuse(enrollment.InvalidRequest, "OneRoster needs a term's first and last day; give term %s a startsOn and an endsOn", t.ID)
		}
	}
	const start = "sourcedId,status,dateLastModified,"
	a, offerings := newArchive(w, false), map[string]bool{}
	return a.fill(ctx,
		file{"orgs", start + "name,type,identifier,parentSourcedId", func(_ context.Context, write func([]string) error) error {
			return write(record(schoolID, text(school), "school", "", ""))
		}},
		fileOf("academicSessions", start+"title,type,startDate,endDate,parentSourcedId,schoolYear", s.eachTerm, func(t enrollment.Term) []string {
			return record(sourcedID(t.ID), text(cmp.Or(t.Name, t.ID)), "term", t.StartsOn, t.EndsOn, "", schoolYear(t))
		}),
		fileOf("courses", start+"schoolYearSourcedId,title,courseCode,grades,orgSourcedId,subjects,subjectCodes", s.eachCourse, func(c enrollment.Course) []string {
			id := offeringID(c)
			if !c.Active || offerings[id] {
				return nil
			}
			offerings[id] = true
			return record(id, "", text(c.Name), text(cmp.Or(c.Code, c.ID)), "", schoolID, "", "")
		}),
		fileOf("classes", start+"title,grades,courseSourcedId,classCode,classType,location,schoolSourcedId,termSourcedIds,subjects,subjectCodes,periods", s.eachCourse, class),
		fileOf("users", start+"enabledUser,orgSourcedIds,role,username,userIds,givenName,familyName,middleName,identifier,email,sms,phone,agentSourcedIds,grades,password", s.eachPerson, user),
		fileOf("enrollments", start+"classSourcedId,schoolSourcedId,userSourcedId,role,primary,beginDate,endDate", s.eachMember, func(m postgres.Member) []string {
			if !m.Active {
				return nil
			}
			return record(derivedID("enrollment", m.CourseID, m.UserID, role(m)), sourcedID(m.CourseID), schoolID, sourcedID(m.UserID), role(m), "", "", "")
		}),
		// It comes last, since a file with no rows must be left out and called absent.
		file{"manifest", "propertyName,value", func(_ context.Context, write func([]string) error) error { return inTurn(write)(manifest(a.written)) }},
	)
}

// record leaves status and dateLastModified empty, as a bulk file must.
func record(id string, cells ...string) []string { return append([]string{id, "", ""}, cells...) }

func manifest(written []string) [][]string {
	rows := [][]string{{"manifest.version", "1.0"}, {"oneroster.version", "1.1"}}
	for _, name := range []string{
		"academicSessions", "categories", "classes", "classResources", "courses", "courseResources", "demographics",
		"enrollments", "lineItems", "orgs", "resources", "results", "users",
	} {
		rows = append(rows, []string{"file." + name, either(slices.Contains(written, name), "bulk", "absent")})
	}
	return append(rows, []string{"source.systemName", "Registrar"})
}

func class(c enrollment.Course) []string {
	if !c.Active {
		return nil
	}
	var room string
	for _, m := range c.Meetings {
		room = cmp.Or(room, m.Room)
	}
	return record(sourcedID(c.ID), text(c.Name), "", offeringID(c), label(c), "scheduled", text(room), schoolID, sourcedID(c.TermID), "", "", "")
}

func user(u enrollment.User) []string {
	given, family := splitName(u.Name)
	return record(sourcedID(u.ID), strconv.FormatBool(u.Active), schoolID, either(u.Role == enrollment.Student, "student", "teacher"),
		u.ID, "", text(given), text(family), "", u.ID, u.Email, "", "", "", "", "")
}

// splitName reads "Family, Given" or "Given Family". Both parts are required, so a single word is both.
func splitName(name string) (given, family string) {
	family, given, _ = strings.Cut(name, ",")
	if given, family = strings.TrimSpace(given), strings.TrimSpace(family); given != "" && family != "" {
		return given, family
	}
	words := strings.Fields(name)
	if len(words) < 2 {
		return name, name
	}
	return strings.Join(words[:len(words)-1], " "), words[len(words)-1]
}

// schoolYear is the year in which the term's school year ends, if that runs from July to June.
func schoolYear(t enrollment.Term) string {
	first, _ := time.Parse(time.DateOnly, t.StartsOn)
	if first.Month() >= time.July {
		return strconv.Itoa(first.Year() + 1)
	}
	return strconv.Itoa(first.Year())
}

// offeringID is that of OneRoster's course, which has a class for each section.
func offeringID(c enrollment.Course) string {
	if c.Code == "" {
		return derivedID("course", c.ID)
	}
	return derivedID("offering", c.TermID, enrollment.CodeKey(c.Code))
}

var plainID = regexp.MustCompile(`^[\w.@/-]+$`)

// sourcedID replaces an id that a reader might refuse, or split at a comma.
func sourcedID(id string) string {
	if plainID.MatchString(id) {
		return id
	}
	return derivedID("id", id)
}

// derivedID must never change: the other system knows its records by it.
func derivedID(parts ...string) string {
	return uuid.NewSHA1(uuid.NameSpaceOID, []byte("registrar\x1f"+strings.Join(parts, "\x1f"))).String()
}
