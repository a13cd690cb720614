package enrollment

import (
	"crypto/sha256"
	"fmt"
)

// What an erasure leaves in place of a name, and of free text.
const (
	ErasedName = "Erased user"
	ErasedText = "[erased]"
)

// ErasedEmail is an address that reaches nobody. Each user has their own, since no two may share one.
func ErasedEmail(userID string) string {
	return fmt.Sprintf("%.8x@erased.invalid", sha256.Sum256([]byte(userID)))
}

// Erased returns the user as an erasure leaves them.
func (u User) Erased() User {
	u.Name, u.Email, u.Active = ErasedName, ErasedEmail(u.ID), false
	return u
}

// WithNameCut returns the course with a name that fits, for one that has grown by ErasedText.
func (c Course) WithNameCut() Course {
	c.Name = fmt.Sprintf("%.*s", maxCourseName, c.Name)
	return c
}
