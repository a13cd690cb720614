package importer

import (
	"strings"

	"registrar/internal/enrollment"
)

// rolesFile is where OneRoster 1.2 keeps the roles of the people in users.csv.
const rolesFile = "roles.csv"

var roleSchema = schema{fields: []field{{name: "userId", keys: "usersourcedid"}, {name: "role", keys: "role"}, {name: "status", keys: "status"}}}

// readRoles gives each person's role. One who has several, such as an aide who also studies, is a student.
func readRoles(sheets []sheet) (map[string]string, error) {
	t, err := findTable(sheets, roleSchema, nil)
	if err != nil || roleSchema.bind(t, nil) != nil || !t.has("role") {
		return nil, enrollment.Invalid("file", "has a %s without the columns userSourcedId and role", rolesFile)
	}
	roles := map[string]string{}
	_, err = t.walk(func(r *record) string {
		if id := r.id(); !isWithdrawn(r.text("status")) && (roles[id] == "" || plain(r.text("role")) == "student") {
			roles[id] = r.text("role")
		}
		return ""
	})
	if err != nil {
		return nil, enrollment.Invalid("file", "has a %s that cannot be read: %v", rolesFile, err)
	}
	return roles, nil
}

func isWithdrawn(status string) bool {
	return strings.EqualFold(status, "tobedeleted") || strings.EqualFold(status, "inactive")
}
