package catalog

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/export"
	"registrar/internal/postgres"
)

type userRevision = revision[enrollment.User]

// EditUsers adds, changes, removes and restores users. It leaves the seats of those removed to a workflow.
func (c *Catalog) EditUsers(ctx context.Context, o Options, userEdits ...enrollment.UserEdit) (Result, error) {
	edits := make([]edit[enrollment.User], len(userEdits))
	mode := o.Mode
	for i := range userEdits {
		e := &userEdits[i] // A million closures should copy nothing.
		edits[i] = edit[enrollment.User]{e.Row, e.ID, func(old *enrollment.User) (enrollment.User, error) {
			if err := mode.permit(old != nil, "User", e.ID, enrollment.UserNotFound); err != nil {
				return enrollment.User{}, err
			}
			return e.Apply(old)
		}}
	}
	return editor[enrollment.User]{
		part: users, equal: enrollment.User.Equal, describe: describeUser,
		fields: export.UserHeader, cells: export.User,
		mayWait: func(*enrollment.User, enrollment.User) bool { return true }, // What takes away is withdrawn first.
		check: func(tx postgres.Tx, revisions []userRevision, refuse func(int, error)) error {
			if o.Mode == Import && !o.ReleaseSeats {
				if err := c.checkSeatless(ctx, tx, revisions, o.Wording, refuse); err != nil {
					return err
				}
			}
			if err := refuseErased(ctx, tx, revisions, editedWhileRemoved, refuse); err != nil {
				return err
			}
			return checkEmails(ctx, tx, revisions, refuse)
		},
		review: func(tx postgres.Tx, revisions []userRevision, w *enrollment.Warnings, _ func(int, error)) error {
			return warnOfUsers(ctx, tx, o.Actor, revisions, w)
		},
		finish: func(tx postgres.Tx, revisions []userRevision, number int64, refuse func(int, error)) error {
			withdrawn, err := takeAwayUsers(ctx, tx, revisions, number, refuse)
			if err != nil || o.DryRun {
				return err
			}
			if err := noteRemovals(ctx, tx, o.Actor, revisions); err != nil {
				return err
			}
			return c.withdraw(ctx, tx, ledger.Users, withdrawn)
		},
	}.run(ctx, c, o, edits)
}

func describeUser(r userRevision) (event.Kind, string) {
	switch {
	case r.before == nil:
		return event.UserCreated, r.after.ID
	case r.before.Active == r.after.Active:
		return event.UserUpdated, r.after.ID
	case r.after.Active:
		return event.UserRestored, r.after.ID
	}
	return event.UserRemoved, r.after.ID
}

func checkEmails(ctx context.Context, tx postgres.Tx, revisions []userRevision, refuse func(int, error)) error {
	var emails []string
	for _, r := range revisions {
		if r.before == nil || !strings.EqualFold(r.before.Email, r.after.Email) {
			emails = append(emails, r.after.Email)
		}
	}
	owners, err := tx.EmailOwners(ctx, emails)
	for _, r := range revisions {
		if owner, taken := owners[r.after.Email]; taken && owner != r.after.ID {
			refuse(r.row, enrollment.Refuse(enrollment.AlreadyExists, "email %s already belongs to %s", r.after.Email, owner))
		}
	}
	return err
}

// checkSeatless refuses to remove a user who has a seat or waits for one, in either store.
func (c *Catalog) checkSeatless(ctx context.Context, tx postgres.Tx, revisions []userRevision, wording enrollment.Wording, refuse func(int, error)) error {
	rowOf := map[string]int{}
	for _, r := range revisions {
		if kind, id := describeUser(r); kind == event.UserRemoved {
			rowOf[id] = r.row
		}
	}
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(rowOf)), 1000) {
		statuses, err := c.ledger.ByStudent(ctx, ids)
		if errors.Is(err, ledger.ErrClosed) {
			statuses = ledger.Statuses{}
		} else if err != nil {
			return err
		}
		rows, err := tx.LiveRowsOfUsers(ctx, ids)
		if err != nil {
			return err
		}
		for _, row := range rows {
			statuses[row.Pair] = row.Status
		}
		over, err := inHistory(ctx, tx, statuses)
		if err != nil {
			return err
		}
		for pair, status := range statuses {
			if row, unnamed := rowOf[pair.UserID]; unnamed && status != enrollment.Cancelled && !over[pair.CourseID] {
				delete(rowOf, pair.UserID)
				refuse(row, enrollment.Invalid("isActive", "would remove %s, who is in %s; %s to allow that", pair.UserID, pair.CourseID,
					wording.Pick("set releaseSeats (--release-seats)", "tick the box above")))
			}
		}
	}
	return nil
}

// inHistory says of each course of some pairs whether its term is over, so that a removal leaves the seat alone.
func inHistory(ctx context.Context, tx postgres.Tx, statuses ledger.Statuses) (map[string]bool, error) {
	over := map[string]bool{}
	for pair := range statuses {
		over[pair.CourseID] = false
	}
	terms, err := tx.TermsByID(ctx)
	if err != nil {
		return nil, err
	}
	found, err := tx.CoursesByID(ctx, slices.Collect(maps.Keys(over)))
	for _, course := range found {
		over[course.ID] = terms[course.TermID].IsHistory(time.Now())
	}
	return over, err
}

// noteRemovals lets the drops that follow name the admin, whichever workflow comes to make them.
func noteRemovals(ctx context.Context, tx postgres.Tx, admin enrollment.Actor, revisions []userRevision) error {
	var removed []string
	for _, r := range revisions {
		if kind, id := describeUser(r); kind == event.UserRemoved {
			removed = append(removed, id)
		}
	}
	if len(removed) == 0 {
		return nil
	}
	return tx.NoteRemoval(ctx, admin.ID, removed)
}

func loses[T comparable](before, after []T) bool {
	return slices.ContainsFunc(before, func(had T) bool { return !slices.Contains(after, had) })
}

// takeAwayUsers returns the entries of those who lose their access, their role, a grant or a tag, unless that would leave no admin.
func takeAwayUsers(ctx context.Context, tx postgres.Tx, revisions []userRevision, number int64, refuse func(int, error)) ([]ledger.Entry, error) {
	var withdrawn []ledger.Entry
	var lastAdmin *userRevision
	for i, r := range revisions {
		if r.before == nil || !r.before.Active {
			continue
		}
		demoted := r.before.Role == enrollment.Admin && (r.after.Role != enrollment.Admin || !r.after.Active)
		if demoted {
			lastAdmin = &revisions[i]
		}
		narrowed := r.before.Role != r.after.Role && r.after.Role != enrollment.Admin
		if !r.after.Active || narrowed || loses(r.before.Grants, r.after.Grants) || loses(r.before.Tags, r.after.Tags) {
			withdrawn = append(withdrawn, ledger.UserEntry(r.after, number))
		}
	}
	if lastAdmin == nil {
		return withdrawn, nil
	}
	remains, err := tx.AdminExists(ctx)
	if err != nil || remains {
		return withdrawn, err
	}
	refuse(lastAdmin.row, errLastAdmin(lastAdmin.after.ID))
	return nil, nil
}

func errLastAdmin(userID string) error {
	return enrollment.Refuse(enrollment.LastAdmin, "%s is the last admin; add another one first", userID)
}

// checkUsers refuses the revisions whose user does not exist.
func checkUsers[T any](ctx context.Context, tx postgres.Tx, mode Mode, revisions []revision[T], userID func(T) string, refuse func(int, error)) error {
	ids := make([]string, len(revisions))
	for i, r := range revisions {
		ids[i] = userID(r.after)
	}
	found, err := tx.KnownUsers(ctx, ids)
	if err != nil {
		return err
	}
	code := enrollment.UserNotFound
	if mode == Import { // In a file, it is one more bad row.
		code = enrollment.InvalidRequest
	}
	slices.Sort(found)
	for i, id := range ids {
		if _, known := slices.BinarySearch(found, id); !known {
			refuse(revisions[i].row, enrollment.Refuse(code, "User %s was not found", id))
		}
	}
	return nil
}
