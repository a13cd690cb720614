package importer

import (
	"cmp"
	"reflect"
	"strings"

	"registrar/internal/enrollment"
)

// Users reads a roster.
func Users(file []byte, o Options) (Result[enrollment.UserEdit], error) {
	u := roster{emails: map[string]int{}}
	return read(file, o, userSchema, &u.editList, u.add)
}

var userID = field{"userId", "userid sourcedid studentid studentnumber studentno sisuserid sisid emplid id idnumber netid"}

var userSchema = schema{
	fields: []field{
		userID,
		{"username", "username name fullname displayname studentname"},
		{"email", "email emailaddress mail studentemail"},
		{"role", "role userrole"},
		{"isActive", "isactive active"},
		{"givenName", "givenname firstname first forename"},
		{"familyName", "familyname lastname last surname"},
		{"enabledUser", "enableduser"},
		{"status", "status"},
	},
	review: reviewUserColumns,
}

func reviewUserColumns(t *table, mapped map[string]string) error {
	if t.find("sourcedid") < 0 {
		t.unbind("status") // Outside OneRoster it may mean anything.
	} else if _, leftOut := mapped["role"]; !leftOut && !t.has("role") {
		// OneRoster 1.2 keeps roles in another file, so its teachers and parents would become students.
		return t.missing("role")
	}
	if t.has("givenName") || t.has("familyName") {
		return t.need("email", mapped)
	}
	return cmp.Or(t.need("username", mapped), t.need("email", mapped))
}

type roster struct {
	editList[enrollment.UserEdit]
	// emails gives the row of each address, in lower case.
	emails map[string]int
}

func (u *roster) add(r *record) string {
	role, skipped := r.role()
	if skipped != "" {
		return skipped
	}
	// Removing a user drops their seats, which is too much to infer from another system's flags.
	if enabled := filledValue(r, "enabledUser", parseFlag); enabled != nil && !*enabled {
		return "enabledUser is false"
	}
	if status := strings.ToLower(r.text("status")); status == "tobedeleted" || status == "inactive" {
		return "status is " + status
	}
	e := enrollment.UserEdit{
		Row:    r.row.number,
		ID:     r.id(),
		Name:   r.username(),
		Email:  value(r, "email", parseText),
		Role:   role,
		Active: filledValue(r, "isActive", parseFlag),
	}
	// The stand-in fills the fields that the file lacks, so that only its own are judged.
	standIn := enrollment.User{ID: e.ID, Name: "-", Email: "-@-", Role: enrollment.Student}
	if _, err := e.Apply(&standIn); err != nil || r.err != nil {
		r.fail(err)
		return ""
	}
	if earlier := u.put(e.ID, e); earlier != nil {
		e.Row = earlier.Row
		return r.repeats(e.ID, earlier.Row, reflect.DeepEqual(*earlier, e))
	}
	if e.Email != nil {
		address := strings.ToLower(*e.Email)
		if row, taken := u.emails[address]; taken {
			r.fail(enrollment.Invalid("email", "%s is also in row %d, for another user", quote(*e.Email), row))
			return ""
		}
		u.emails[address] = e.Row
	}
	return ""
}

func (r *record) username() *string {
	name := r.text("username")
	if name == "" && (r.has("givenName") || r.has("familyName")) {
		return new(strings.TrimSpace(r.text("givenName") + " " + r.text("familyName")))
	}
	return value(r, "username", parseLine)
}

// role makes an admin only of our own word for one. Another system's "administrator" is a
// principal or an office worker, whom nobody chose to give the run of this one.
func (r *record) role() (role *enrollment.Role, skipped string) {
	text := r.text("role")
	switch plain(text) {
	case "":
		return nil, ""
	case "student", "learner", "undergraduate", "graduate":
		return new(enrollment.Student), ""
	case "admin":
		return new(enrollment.Admin), ""
	case "administrator", "districtadministrator", "siteadministrator", "systemadministrator":
		return nil, "role " + quote(text) + " does not make an admin; write ADMIN to make one"
	case "teacher", "instructor", "faculty", "professor", "staff", "ta", "aide", "proctor",
		"counselor", "principal", "parent", "guardian", "relative", "observer":
		return nil, "role " + quote(text) + " is not a student"
	}
	r.fail(enrollment.Invalid("role", "%s must be %s or %s", quote(text), enrollment.Student, enrollment.Admin))
	return nil, ""
}
