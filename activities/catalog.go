package activities

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"registrar/hotpath/catalog"
	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
)

// ReconcileCatalog gives the ledger Postgres's courses, users, terms and standings wherever they differ,
// and drops what removed users still hold.
func (a *Activities) ReconcileCatalog(ctx context.Context) (Pass, error) {
	s := a.stores
	return s.runPass(ctx, "catalog", func(pass *Pass, _ ledger.Status) error {
		comparison := catalog.Comparison{Mend: true, Pause: s.pacer(ctx)}
		if err := catalog.New(s.Postgres, s.Ledger).Compare(ctx, &comparison); err != nil {
			return err
		}
		pass.Checked = comparison.Checked
		pass.found(comparison.Differences...)
		dropped, err := a.ReleaseSeats(ctx, "")
		if dropped > 0 {
			pass.found(fmt.Sprintf("dropped %d enrollments of removed users", dropped))
		}
		return err
	})
}

// ReleaseSeats drops every course of a removed user, or of all removed users if userID is empty. The
// drops are admitted like any other. It returns how many there were.
func (a *Activities) ReleaseSeats(ctx context.Context, userID string) (int64, error) {
	var dropped atomic.Int64
	release := func(userIDs []string) error {
		group, ctx := errgroup.WithContext(ctx)
		for _, id := range userIDs {
			group.Go(func() error { return a.dropAll(ctx, id, &dropped) })
		}
		return group.Wait()
	}
	var err error
	if userID != "" {
		err = release([]string{userID})
	} else {
		err = a.stores.Postgres.EachRemovedUserWithPlaces(ctx, release)
	}
	return dropped.Load(), err
}

func (a *Activities) dropAll(ctx context.Context, userID string, dropped *atomic.Int64) error {
	places, err := a.stores.Ledger.Places(ctx, userID)
	if err != nil {
		return err
	}
	for _, place := range places {
		if place.Status == enrollment.Cancelled {
			continue
		}
		pair := enrollment.Pair{CourseID: place.CourseID, UserID: userID}
		_, err := a.admitter.Admit(&ledger.Request{Pair: pair, Drop: true, Cause: enrollment.ByUserRemoval})
		if undecided(err) {
			return err
		}
		if err == nil {
			dropped.Add(1)
		}
	}
	return nil
}

// undecided reports whether an admission has to be tried again.
func undecided(err error) bool {
	refusal, refused := errors.AsType[*enrollment.Refusal](err)
	return err != nil && (!refused || refusal.Code == enrollment.Unavailable)
}
