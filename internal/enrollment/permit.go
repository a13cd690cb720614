package enrollment

import (
	"cmp"
	"slices"
	"time"
)

// Permittable lists the rules that a permit can waive.
var Permittable = []Waiver{WaivePrerequisite, WaiveRestriction, WaiveConsent, WaiveReserve, WaiveTimeConflict, WaiveCreditLimit, WaiveCapacity}

// Permit lets one student break some rules, for one course or one code. Its JSON form is the state carried by events.
type Permit struct {
	ID        string     `json:"id"`
	UserID    string     `json:"userId"`
	CourseID  string     `json:"courseId,omitempty"`
	Code      string     `json:"code,omitempty"`
	Waives    []Waiver   `json:"waives"`
	Reason    string     `json:"reason"`
	ExpiresAt *time.Time `json:"expiresAt,omitempty"`
	GrantedBy string     `json:"grantedBy"`
	GrantedAt time.Time  `json:"grantedAt"`
}

// Check returns an InvalidError for the first field that is out of bounds.
func (p Permit) Check() error {
	named := CheckID("courseId", p.CourseID)
	switch {
	case (p.CourseID == "") == (p.Code == ""):
		return Invalid("courseId", "or code must be given, and not both")
	case len(p.Waives) == 0 || slices.ContainsFunc(p.Waives, func(w Waiver) bool { return !slices.Contains(Permittable, w) }):
		return Invalid("waives", "must be one or more of %v", Permittable)
	case p.Code != "":
		named = checkCode("code", p.Code)
	}
	return cmp.Or(CheckUserID("userId", p.UserID), named, CheckReason("reason", p.Reason), checkMoment("expiresAt", p.ExpiresAt))
}

// Covers reports whether the permit names a course, or its code.
func (p Permit) Covers(c *Course) bool {
	return p.CourseID == c.ID || (p.Code != "" && CodeKey(p.Code) == CodeKey(c.Code))
}

// Expired reports whether the permit no longer waives anything.
func (p Permit) Expired(now time.Time) bool { return p.ExpiresAt != nil && !now.Before(*p.ExpiresAt) }

// Says reports whether two permits are one person's same decision, whenever it was made.
func (p Permit) Says(o Permit) bool {
	return p.CourseID == o.CourseID && p.Code == o.Code && slices.Equal(p.Waives, o.Waives) && p.Reason == o.Reason &&
		equalTime(p.ExpiresAt, o.ExpiresAt) && p.GrantedBy == o.GrantedBy
}
