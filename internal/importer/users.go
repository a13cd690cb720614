package importer

import (
	"reflect"
	"slices"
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
	{name: "tags", keys: "tags tag studenttags usertags", optional: true},
	// No other name gives rights.
	{name: "grants", keys: "grants", optional: true, fits: parses(parseGrants)},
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
	if (t.has("tags") || t.has("grants")) && !slices.ContainsFunc([]string{"username", "givenName", "familyName", "email"}, t.has) {
		return nil // It is about users who exist.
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
	e.Tags, e.Grants = optionalValue(r, "tags", parseTags), optionalValue(r, "grants", parseGrants)
	if r.fail(checkUser(e)); r.err == nil {
		skipped = u.keep(r, e)
	}
	// Other systems write STAFF too, on rows that need not be whole.
	if r.err != nil && isStaff(e) && !r.has("grants") && !r.has("tags") {
		r.warn("this STAFF row is skipped, because %v.", r.err)
		skipped, r.err = "role STAFF, but "+r.err.Error(), nil
	}
	return skipped
}

func isStaff(e enrollment.UserEdit) bool { return e.Role != nil && *e.Role == enrollment.Staff }

// standIn has the fields that an edit lacks, so that only its own are judged.
var standIn = enrollment.User{ID: "-", Name: "-", Email: "-@-", Role: enrollment.Student}

func checkUser(e enrollment.UserEdit) error {
	stored := standIn
	stored.ID = e.ID
	_, err := e.Apply(&stored)
	return err
}

func (u *roster) keep(r *record, e enrollment.UserEdit) (skipped string) {
	_, known := u.index[e.ID]
	if e.Email != nil && !known {
		address := strings.ToLower(*e.Email)
		if row, taken := u.emails[address]; taken {
			r.fail(enrollment.Invalid("email", "%s is also in row %d, for another user", quote(*e.Email), row))
			return ""
		}
		u.emails[address] = e.Row
	}
	earlier, restDiffers := u.put(r, e.ID, e)
	if earlier == nil {
		return ""
	}
	e.Row = earlier.Row
	// A student may work on campus too.
	if isStaff(*earlier) && e.Role != nil {
		earlier.Role = e.Role
	} else if isStaff(e) && earlier.Role != nil {
		e.Role = earlier.Role
	}
	agree(r, "grants", e.Row, &earlier.Grants, &e.Grants)
	more := r.addTags(earlier, &e)
	if skipped = r.repeats(e.ID, earlier.Row, reflect.DeepEqual(*earlier, e), restDiffers && !more); more {
		return ""
	}
	return skipped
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
	case "staff":
		if text == string(enrollment.Staff) {
			return new(enrollment.Staff), ""
		}
		return nil, "role " + quote(text) + " is not a student; write STAFF to add one of the staff"
	case "student", "learner", "undergraduate", "graduate":
		return new(enrollment.Student), ""
	case "admin":
		return new(enrollment.Admin), ""
	case "administrator", "districtadministrator", "siteadministrator", "systemadministrator":
		return nil, "role " + quote(text) + " does not make an admin; write ADMIN to make one"
	case "teacher", "instructor", "faculty", "professor", "ta", "aide", "proctor",
		"counselor", "principal", "parent", "guardian", "relative", "observer":
		return nil, "role " + quote(text) + " is not a student"
	}
	r.fail(enrollment.Invalid("role", "%s must be %s, %s or %s", quote(text), enrollment.Student, enrollment.Staff, enrollment.Admin))
	return nil, ""
}
