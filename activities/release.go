package activities

import (
	"context"
	"errors"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

// Releaser frees what removed users hold.
type Releaser struct {
	stores   Stores
	admitter *admission.Admitter
}

// ReleaseSeats drops every course of a removed user, or of all removed users if userID is empty. The
// drops are admitted like any other. It returns how many there were.
func (r *Releaser) ReleaseSeats(ctx context.Context, userID string) (int64, error) {
	var dropped atomic.Int64
	release := func(userIDs []string) error {
		users, err := r.stores.Postgres.UsersByID(ctx, userIDs)
		if err != nil {
			return err
		}
		group, ctx := errgroup.WithContext(ctx)
		for _, user := range users {
			group.Go(func() error { return r.dropAll(ctx, user, &dropped) })
		}
		return group.Wait()
	}
	var err error
	if userID != "" {
		err = release([]string{userID})
	} else {
		err = r.stores.Postgres.EachRemovedUserWithPlaces(ctx, release)
	}
	return dropped.Load(), err
}

// dropAll leaves the terms that are history alone, and the seats that an erased user keeps.
func (r *Releaser) dropAll(ctx context.Context, user postgres.User, dropped *atomic.Int64) error {
	// A drop may take others along, so a few at a time keep a change within its size.
	const atOnce = enrollment.MaxMoves / (enrollment.MaxWith + 1)
	for {
		places, err := r.stores.Ledger.Places(ctx, user.ID)
		if err != nil {
			return err
		}
		var drops []rules.Item
		for _, place := range places {
			kept := place.History || (user.KeepsSeats && place.Status == enrollment.Confirmed)
			if place.Status != enrollment.Cancelled && !kept && len(drops) < atOnce {
				drops = append(drops, rules.Item{CourseID: place.CourseID, Drop: true})
			}
		}
		if len(drops) == 0 {
			return nil
		}
		answer := r.admitter.Admit(ledger.Request{
			Request: rules.Request{Items: drops, Waivers: rules.StaffDropWaivers, IfRemoved: true},
			UserID:  user.ID, ActorID: user.RemovedBy, Access: access.Anyone, Cause: enrollment.ByUserRemoval,
		})
		switch {
		case undecided(answer.Err):
			return answer.Err
		case len(answer.Moves) == 0:
			// The user is back, or someone else is dropping their courses. The catalog pass finds whatever that leaves.
			return nil
		}
		dropped.Add(int64(len(answer.News())))
	}
}

// undecided reports whether an admission has to be tried again.
func undecided(err error) bool {
	refusal, refused := errors.AsType[*enrollment.Refusal](err)
	return err != nil && (!refused || refusal.Code == enrollment.Unavailable)
}
