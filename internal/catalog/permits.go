package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"registrar/internal/enrollment"
	"registrar/internal/event"
)

type permit = enrollment.Permit

var errOwnPermit = enrollment.Refuse(enrollment.Forbidden, "Nobody may give themselves a permit")

func permitEditor(actor enrollment.Actor, termID, revokedBecause string) listEditor[permit] {
	return listEditor[permit]{
		part: permits, limit: enrollment.MaxPermits, same: func(a, b permit) bool { return a.ID == b.ID },
		events: func(userID string, granted, revoked []permit) (events []event.Event) {
			for _, p := range revoked {
				events = append(events, event.New(event.PermitRevoked, actor, userID, p, nil).Because(revokedBecause).In(termID))
			}
			for _, p := range granted {
				events = append(events, event.New(event.PermitGranted, actor, userID, nil, p).Because(p.Reason).In(termID))
			}
			return events
		},
	}
}

// GrantPermit adds a permit, unless the student has the very same. It also says what looks like a mistake.
func (c *Catalog) GrantPermit(ctx context.Context, actor enrollment.Actor, p enrollment.Permit) (_ enrollment.Permit, warnings []string, _ error) {
	now := *enrollment.Moment(new(time.Now()))
	p.ID, p.GrantedBy, p.GrantedAt, p.ExpiresAt = uuid.NewString(), actor.ID, now, enrollment.Moment(p.ExpiresAt)
	p.Code, p.Waives = strings.TrimSpace(p.Code), slices.Compact(slices.Sorted(slices.Values(p.Waives)))
	if actor.ID == p.UserID {
		return p, nil, errOwnPermit
	}
	termID, warnings, err := c.reviewPermit(ctx, p)
	if err != nil {
		return p, nil, err
	}
	editor := permitEditor(actor, termID, "It had expired, and made room for another.")
	_, err = editor.run(ctx, c, Options{Actor: actor}, listEdit[permit]{userID: p.UserID, apply: func(old []permit) ([]permit, error) {
		if i := slices.IndexFunc(old, p.Says); i >= 0 {
			p = old[i]
			return old, nil
		}
		if i := slices.IndexFunc(old, func(had permit) bool { return had.Expired(now) }); i >= 0 && len(old) >= enrollment.MaxPermits {
			old = slices.Delete(old, i, i+1)
		}
		return append(old, p), nil
	}})
	return p, warnings, err
}

// reviewPermit gives the term of the course that a permit names.
func (c *Catalog) reviewPermit(ctx context.Context, p permit) (termID string, warnings []string, err error) {
	if err := p.Check(); err != nil {
		return "", nil, err
	}
	user, err := c.store.User(ctx, p.UserID)
	if err != nil {
		return "", nil, err
	}
	if !user.Active || user.Role != enrollment.Student {
		return "", nil, enrollment.Refuse(enrollment.UserNotFound, "Student %s was not found", p.UserID)
	}
	if p.Expired(p.GrantedAt) {
		warnings = append(warnings, "The permit has expired already, so it waives nothing.")
	}
	if p.Code != "" {
		offered, err := c.store.IsOffered(ctx, p.Code)
		if !offered {
			warnings = append(warnings, fmt.Sprintf("No course outside the archived terms has the code %s.", p.Code))
		}
		return "", warnings, err
	}
	course, err := c.store.Course(ctx, p.CourseID)
	if err == nil && course.Archived {
		err = enrollment.ErrArchived(course.TermID)
	}
	return course.TermID, warnings, cmp.Or(err, Update.permit(course.Active, "Course", p.CourseID, enrollment.CourseNotFound))
}

// RevokePermit takes a permit away. A seat that it gave stays.
func (c *Catalog) RevokePermit(ctx context.Context, actor enrollment.Actor, p enrollment.Permit, reason string) error {
	courses, err := c.store.CoursesByID(ctx, []string{p.CourseID})
	if err != nil {
		return err
	}
	termID := ""
	if len(courses) > 0 {
		termID = courses[0].TermID
	}
	editor := permitEditor(actor, termID, cmp.Or(reason, "Revoked: "+p.Reason))
	editor.withdraws = true // A retry could not find whose it was.
	_, err = editor.run(ctx, c, Options{Actor: actor}, listEdit[permit]{userID: p.UserID, apply: func(old []permit) ([]permit, error) {
		return slices.DeleteFunc(old, func(had permit) bool { return had.ID == p.ID }), nil
	}})
	return err
}
