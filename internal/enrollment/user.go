package enrollment

import (
	"cmp"
	"slices"
	"strings"
)

// Role decides what a user may do.
type Role string

// The roles.
const (
	Student Role = "STUDENT"
	Admin   Role = "ADMIN"
	// Staff can't enroll, and may do only what their grants and their teaching allow.
	Staff Role = "STAFF"
)

// Grant is a right beside a user's role.
type Grant string

// The grants.
const (
	Adviser  Grant = "ADVISER"
	Viewer   Grant = "VIEWER"
	Operator Grant = "OPERATOR"
)

// Grants is some grants with commas between them, which keeps an Actor comparable.
type Grants string

// Has reports whether a grant is among them.
func (g Grants) Has(grant Grant) bool {
	return slices.Contains(strings.Split(string(g), ","), string(grant))
}

// User is a person. Its JSON form is the state carried by events.
type User struct {
	ID     string   `json:"userId"`
	Name   string   `json:"username"`
	Email  string   `json:"email"`
	Role   Role     `json:"role"`
	Active bool     `json:"isActive"`
	Tags   []string `json:"tags,omitempty"`
	Grants []Grant  `json:"grants,omitempty"`
}

// Equal reports whether two users have the same content.
func (u User) Equal(o User) bool {
	return u.Actor() == o.Actor() && u.Email == o.Email && u.Active == o.Active && slices.Equal(u.Tags, o.Tags)
}

// Actor is the user as one who asks.
func (u User) Actor() Actor {
	grants := make([]string, len(u.Grants))
	for i, grant := range u.Grants {
		grants[i] = string(grant)
	}
	return Actor{u.ID, u.Role, u.Name, Grants(strings.Join(grants, ","))}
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
	if u.Role != Student && u.Role != Admin && u.Role != Staff {
		return Invalid("role", "must be %s, %s or %s", Student, Staff, Admin)
	}
	if slices.ContainsFunc(u.Grants, func(g Grant) bool { return g != Adviser && g != Viewer && g != Operator }) {
		return Invalid("grants", "must each be %s, %s or %s", Adviser, Viewer, Operator)
	}
	return checkTags("tags", u.Tags...)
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
	Tags   *[]string
	Grants *[]Grant
}

// Apply returns the edited user. A nil user is one that does not exist yet.
func (e UserEdit) Apply(old *User) (User, error) {
	u := User{ID: e.ID, Role: Student, Active: true}
	set(&u, old)
	set(&u.Name, e.Name)
	set(&u.Email, e.Email)
	set(&u.Role, e.Role)
	set(&u.Active, e.Active)
	set(&u.Tags, e.Tags)
	set(&u.Grants, e.Grants)
	u.Tags, u.Grants = tidyTags(u.Tags), slices.Compact(slices.Sorted(slices.Values(u.Grants)))
	return u, u.Check()
}

// Actor is who made a change, as they were at the time. The zero Actor is the system.
type Actor struct {
	ID   string `json:"id"`
	Role Role   `json:"role"`
	Name string `json:"name"`
	// Grants is for deciding, and no record keeps it.
	Grants Grants `json:"-"`
}
