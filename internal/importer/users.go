package importer

import (
	"reflect"
	"strings"

	"registrar/internal/enrollment"
)

// Users reads a roster.
func Users(file []byte, o Options) (Result[enrollment.UserEdit], error) {
	u := roster{emails: map[string]int{}, login: -1}
	s := schema{
		fields: userFields, fillers: "student user campus of", member: "users.csv", companion: rolesFile, review: u.review,
	}
	return read(file, o, s, &u.editList, u.add)
}

var userID = field{
	name: "userId", keys: "userid sourcedid studentid studentnumber studentno sisuserid sisid emplid id idnumber netid",
	words: "id, student number, user number, student code", fillers: "number campus", needed: true,
}

var userFields = []field{
	userID,
	// "Username" comes last, since outside our own exports it is a login.
	{name: "username", keys: "name fullname displayname studentname username", words: "name", fillers: "full"},
	{name: "email", keys: "email emailaddress mail studentemail", words: "email", fillers: "address", fits: hasAt, loose: true, needed: true},
	{name: "role", keys: "role userrole", words: "role"},
	{name: "isActive", keys: "isactive active"},
	{name: "givenName", keys: "givenname firstname first forename", words: "first name", loose: true},
	{name: "familyName", keys: "familyname lastname last surname", words: "last name", loose: true},
	{name: "enabledUser", keys: "enableduser"},
	{name: "status", keys: "status"},
}

func hasAt(cell string) bool { return strings.Contains(cell, "@") }

type roster struct {
	editList[enrollment.UserEdit]
	// emails gives the row of each address, in lower case.
	emails map[string]int
	// roles gives each person's role, if those came in a file of their own.
	roles map[string]string
	// login is the column that names those who have no other name, or -1.
	login int
}

func (u *roster) review(t *table, mapped map[string]string) (err error) {
	if sheets, ok := t.beside[rolesFile]; ok {
		if u.roles, err = readRoles(sheets); err != nil {
			return err
		}
	}
	if t.find("sourcedid") < 0 {
		t.unbind("status") // Outside OneRoster it may mean anything.
	} else if _, leftOut := mapped["role"]; !leftOut && !t.has("role") && u.roles == nil {
		// Its teachers and parents would become students.
		return t.missing("role", "import the whole zip with its "+rolesFile+", or, if all are students")
	}
	if i, ok := t.columns["username"]; ok && mapped["username"] == "" && key(t.header.cells[i]) == "username" && t.has("givenName") && t.has("familyName") {
		u.login = i
		t.unbind("username")
	}
	if !t.has("username") && t.has("givenName") != t.has("familyName") {
		t.warn("Only one of givenName and familyName has a column, so names are read in part. If the other has one, map it.")
	}
	const otherwise = "or, if every user exists already"
	if !t.has("givenName") && !t.has("familyName") && t.lacks("username", mapped) {
		return t.missing("username", otherwise)
	}
	if u.login >= 0 && len(t.columns)+1 == len(t.names()) {
		return nil // Every column is understood.
	}
	if t.lacks("email", mapped) {
		return t.missing("email", otherwise)
	}
	return nil
}

func (u *roster) add(r *record) string {
	roleName := r.text("role")
	if roleName == "" && u.roles != nil {
		if roleName = u.roles[r.id()]; roleName == "" {
			return "has no role in " + rolesFile
		}
	}
	role, skipped := r.role(roleName)
	if skipped != "" {
		return skipped
	}
	// Removing a user drops their seats, which is too much to infer from another system's flags.
	if enabled := filledValue(r, "enabledUser", parseFlag); enabled != nil && !*enabled {
		return "enabledUser is false"
	}
	if status := strings.ToLower(r.text("status")); isWithdrawn(status) {
		return "status is " + status
	}
	e := enrollment.UserEdit{
		Row:    r.row.number,
		ID:     r.id(),
		Name:   r.username(u.login),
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
	if earlier, restDiffers := u.put(r, e.ID, e); earlier != nil {
		e.Row = earlier.Row
		return r.repeats(e.ID, earlier.Row, reflect.DeepEqual(*earlier, e), restDiffers)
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

func (r *record) username(login int) *string {
	name := r.text("username")
	if name == "" && (r.has("givenName") || r.has("familyName")) {
		name = strings.Join(strings.Fields(r.text("givenName")+" "+r.text("familyName")), " ")
		if name == "" && r.row.cell(login) != "" {
			name = r.row.cell(login)
			r.warn("there is no given or family name, so the user is named %s.", quote(name))
		}
		return &name
	}
	return value(r, "username", parseLine)
}

// role makes an admin only of our own word for one. Another system's "administrator" is a
// principal or an office worker, whom nobody chose to give the run of this one.
func (r *record) role(text string) (role *enrollment.Role, skipped string) {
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
