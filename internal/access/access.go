// Package access says who may do what. Each operation declares a Level, and Check is the one place that
// enforces it.
package access

import (
	"slices"
	"strings"

	"registrar/internal/enrollment"
)

// Level says who may call an operation: admins, and those whom its bits add.
type Level uint

// Admins is the narrowest level.
const Admins Level = 0

// Who else may call.
const (
	// Owner is the user whom the request is about.
	Owner Level = 1 << iota
	Advisers
	Viewers
	Operators
	// Instructors are those of the course that the request is about. Check can't know them: see ErrUnlessTeaching.
	Instructors
	// Students is for them alone, and not for admins.
	Students
	AnyUser
	Anyone
)

var names = []string{"owner", "adviser", "viewer", "operator", "instructor", "student", "user", "public"}

var granted = map[Level]enrollment.Grant{Advisers: enrollment.Adviser, Viewers: enrollment.Viewer, Operators: enrollment.Operator}

// Has reports whether the level has any of some bits.
func (l Level) Has(bits Level) bool { return l&bits != 0 }

func (l Level) names() (list []string) {
	for i, name := range names {
		if l.Has(1 << i) {
			list = append(list, name)
		}
	}
	return list
}

// String is the level's name in the OpenAPI document, and between processes.
func (l Level) String() string {
	if l == Admins {
		return "admin"
	}
	return strings.Join(l.names(), "+")
}

// Named returns the level with a name. What it does not know lets nobody in.
func Named(name string) (l Level) {
	for part := range strings.SplitSeq(name, "+") {
		if i := slices.Index(names, part); i >= 0 {
			l |= 1 << i
		}
	}
	return l
}

var (
	errAnonymous = enrollment.Refuse(enrollment.Unauthenticated,
		"The request names no user: sign in or send a bearer token, or X-User-Id where sign-in is off")
	errUnknown      = enrollment.Refuse(enrollment.Unauthenticated, "Unknown or removed user")
	errOnlyStudents = enrollment.Refuse(enrollment.Forbidden, "Only students may do this")
	errNotOwner     = enrollment.Refuse(enrollment.Forbidden, "This belongs to another user")

	// ErrUnlessTeaching stands unless the catalog shows that the caller teaches the course.
	ErrUnlessTeaching = enrollment.Refuse(enrollment.Forbidden, "Only the course's instructors, and staff with the right, may do this")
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
	case l == Students || l == AnyUser || caller.Role == enrollment.Admin || (l.Has(Owner) && caller.ID == ownerID) || l.grants(caller):
		return nil
	case l.Has(Instructors):
		return ErrUnlessTeaching
	case l.Has(Owner):
		return errNotOwner
	}
	return enrollment.Refuse(enrollment.Forbidden, "Only %ss may do this", strings.Join(append([]string{"admin"}, l.names()...), "s and "))
}

func (l Level) grants(caller enrollment.Actor) bool {
	for bit, grant := range granted {
		if l.Has(bit) && caller.Grants.Has(grant) {
			return true
		}
	}
	return false
}
