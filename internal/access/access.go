// Package access says who may do what. Each operation declares a Level, and Check is the one place that
// enforces it.
package access

import (
	"slices"

	"registrar/internal/enrollment"
)

// Level says who may call an operation. The zero value is the narrowest.
type Level int

// The levels.
const (
	Admins Level = iota
	// Owner is the user whom the request is about, or an admin.
	Owner
	Students
	AnyUser
	Anyone
)

var names = []string{"admin", "owner", "student", "user", "public"}

// String is the level's name in the OpenAPI document, and between processes.
func (l Level) String() string { return names[l] }

// Named returns the level with a name, or else the narrowest.
func Named(name string) Level { return Level(max(slices.Index(names, name), 0)) }

var (
	errAnonymous = enrollment.Refuse(enrollment.Unauthenticated,
		"The request names no user: sign in or send a bearer token, or X-User-Id where sign-in is off")
	errUnknown      = enrollment.Refuse(enrollment.Unauthenticated, "Unknown or removed user")
	errOnlyStudents = enrollment.Refuse(enrollment.Forbidden, "Only students may do this")
	errOnlyAdmins   = enrollment.Refuse(enrollment.Forbidden, "Only admins may do this")
	errNotOwner     = enrollment.Refuse(enrollment.Forbidden, "This belongs to another user")
)

// Check returns an *enrollment.Refusal unless the caller may make a request about the user ownerID.
// A caller who is unknown or removed has no role.
func (l Level) Check(caller enrollment.Actor, ownerID string) error {
	switch {
	case l == Anyone:
		return nil
	case caller.ID == "":
		return errAnonymous
	case caller.Role == "":
		return errUnknown
	case l == Students && caller.Role != enrollment.Student:
		return errOnlyStudents
	case l == Admins && caller.Role != enrollment.Admin:
		return errOnlyAdmins
	case l == Owner && caller.Role != enrollment.Admin && caller.ID != ownerID:
		return errNotOwner
	}
	return nil
}
