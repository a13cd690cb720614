package catalog

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// CheckErase refuses to erase a user who is unknown, the last admin, or the one who asks.
func (c *Catalog) CheckErase(ctx context.Context, actor enrollment.Actor, userID string) error {
	if _, err := c.store.User(ctx, userID); err != nil || actor.ID != userID {
		return err
	}
	if others, err := c.store.OtherAdminExists(ctx, userID); err != nil || !others {
		return cmp.Or(err, errLastAdmin(userID))
	}
	return enrollment.Refuse(enrollment.Forbidden, "Nobody may erase themselves; ask another admin")
}

// EraseUser removes a user for good, and takes the name and the email out of their row. Its events have neither.
func (c *Catalog) EraseUser(ctx context.Context, actor enrollment.Actor, userID string, releaseSeats bool) error {
	erase := edit[enrollment.User]{id: userID, apply: func(old *enrollment.User) (enrollment.User, error) {
		if old == nil {
			return enrollment.User{}, Update.permit(false, "User", userID, enrollment.UserNotFound)
		}
		return old.Erased(), nil
	}}
	_, err := editor[enrollment.User]{
		part: users, equal: enrollment.User.Equal, describe: describeUser,
		events: func(r userRevision) (events []event.Event) {
			if before := r.after; r.before.Active {
				before.Active = true
				events = append(events, event.New(event.UserRemoved, actor, userID, before, r.after))
			}
			return append(events, event.New(event.UserErased, actor, userID, nil, r.after))
		},
		prepare: func(tx postgres.Tx) error { return tx.BeginErasure(ctx, actor.ID, userID, releaseSeats) },
		finish: func(tx postgres.Tx, revisions []userRevision, number int64, refuse func(int, error)) error {
			withdrawn, err := takeAwayUsers(ctx, tx, revisions, number, refuse)
			if err != nil {
				return err
			}
			return c.withdraw(ctx, tx, ledger.Users, withdrawn)
		},
	}.run(ctx, c, Options{Actor: actor}, []edit[enrollment.User]{erase})
	return err
}

// Redact deletes an erased user's holds and permits, and takes their name out of everyone else's and out of the courses,
// archived ones too. It gives no events, whose states before would have the name.
func (c *Catalog) Redact(ctx context.Context, userID string, r *event.Redactor) error {
	found, err := c.store.Mentions(ctx, r)
	if err != nil {
		return err
	}
	return cmp.Or(
		courses.redact(ctx, c, r, found.Courses, enrollment.Course.WithNameCut),
		holds.redact(ctx, c, r, append(found.Holds, userID), emptyFor[hold](userID)),
		permits.redact(ctx, c, r, append(found.Permits, userID), emptyFor[permit](userID)),
		standings.redact(ctx, c, r, found.Standings, func(s enrollment.Standing) enrollment.Standing {
			if s.UserID == userID {
				s.Hold = ""
			}
			return s
		}),
	)
}

func emptyFor[T any](userID string) func(enrollment.List[T]) enrollment.List[T] {
	return func(list enrollment.List[T]) enrollment.List[T] {
		if list.UserID == userID {
			list.Items = []T{}
		}
		return list
	}
}

// redact rewrites some rows in Postgres alone. Compare gives them to the ledger.
func (p part[T]) redact(ctx context.Context, c *Catalog, r *event.Redactor, ids []string, finish func(T) T) error {
	for chunk := range slices.Chunk(ids, 500) {
		err := p.table.Edit(ctx, c.store, chunk, func(tx postgres.Tx, found map[string]postgres.Revised[T]) error {
			var changed []T
			for _, row := range found {
				var redacted T
				before := event.Encode(row.Value)
				if err := json.Unmarshal(r.JSON(before), &redacted); err != nil {
					return err
				}
				if redacted = finish(redacted); !bytes.Equal(event.Encode(redacted), before) {
					changed = append(changed, redacted)
				}
			}
			number, err := tx.NextRevision(ctx)
			if err != nil {
				return err
			}
			return p.table.Save(ctx, tx, changed, number)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// refuseErased refuses the revisions that would say something new of an erased user, whom userIDs picks out.
func refuseErased[T any](ctx context.Context, tx postgres.Tx, revisions []revision[T], userIDs func(revision[T]) []string, refuse func(int, error)) error {
	rowOf, ids := map[string]int{}, []string{}
	for _, r := range revisions {
		for _, id := range userIDs(r) {
			rowOf[id], ids = r.row, append(ids, id)
		}
	}
	erased, err := tx.ErasedAmong(ctx, ids)
	for _, id := range erased {
		refuse(rowOf[id], enrollment.Refuse(enrollment.UserErased, "User %s was erased; leave them out, or add the person under a new id", id))
	}
	return err
}

func editedWhileRemoved(r userRevision) []string {
	if r.before == nil || r.before.Active {
		return nil
	}
	return []string{r.after.ID}
}

func namedInstructors(r courseRevision) (ids []string) {
	for _, instructor := range r.after.Instructors {
		if instructor.UserID != "" && instructor.Name != enrollment.ErasedName {
			ids = append(ids, instructor.UserID)
		}
	}
	return ids
}

func givenHold(r standingRevision) []string {
	if r.after.Hold == "" {
		return nil
	}
	return []string{r.after.UserID}
}

// warnOfErasedInstructors is all that can be done about a name with no id, since nothing knows the erased one any more.
func warnOfErasedInstructors(revisions []courseRevision, w *enrollment.Warnings) {
	erased := func(i enrollment.Instructor) bool { return i.Name == enrollment.ErasedName }
	for _, r := range revisions {
		if r.before == nil || !slices.ContainsFunc(r.before.Instructors, erased) {
			continue
		}
		if slices.ContainsFunc(r.after.Instructors, func(i enrollment.Instructor) bool {
			return i.UserID == "" && !erased(i) && !slices.Contains(r.before.Instructors, i)
		}) {
			w.Add(r.row, "An instructor of %s was erased. Check that the new name is not theirs.", r.after.ID)
		}
	}
}
