package enrollment

import (
	"cmp"
	"strings"
)

// Role decides what a user may do.
type Role string

// The roles.
const (
	Student Role = "STUDENT"
	Admin   Role = "ADMIN"
)

// User is a student or an admin. Its JSON form is the state carried by events.
type User struct {
	ID     string `json:"userId"`
	Name   string `json:"username"`
	Email  string `json:"email"`
	Role   Role   `json:"role"`
	Active bool   `json:"isActive"`
}

// Check returns an InvalidError for the first field that is out of bounds.
func (u User) Check() error {
	err := cmp.Or(
		CheckUserID("userId", u.ID),
		checkRequired("username", u.Name, maxUsername),
		checkRequired("email", u.Email, maxEmail),
	)
	if err != nil {
		return err
	}
	if name, host, _ := strings.Cut(u.Email, "@"); name == "" || host == "" || strings.Contains(u.Email, " ") {
		return Invalid("email", "must be an address such as name@example.edu")
	}
	if u.Role != Student && u.Role != Admin {
		return Invalid("role", "must be %s or %s", Student, Admin)
	}
	return nil
}

// UserEdit names a user and the fields to give them. A nil field is left as it is.
type UserEdit struct {
	// Row is the edit's row in an imported file, or 0.
	Row    int
	ID     string
	Name   *string
	Email  *string
	Role   *Role
	Active *bool
}

// Apply returns the edited user. A nil user is one that does not exist yet.
func (e UserEdit) Apply(old *User) (User, error) {
	u := User{ID: e.ID, Role: Student, Active: true}
	set(&u, old)
	set(&u.Name, e.Name)
	set(&u.Email, e.Email)
	set(&u.Role, e.Role)
	set(&u.Active, e.Active)
	return u, u.Check()
}

// Actor is who made a change, as they were at the time. The zero Actor is the system.
type Actor struct {
	ID   string `json:"id"`
	Role Role   `json:"role"`
	Name string `json:"name"`
}
