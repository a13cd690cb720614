package mail

import (
	"context"
	"maps"
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// Kind is a group of notices that a user turns on or off together.
type Kind string

// The kinds. Postgres and events keep these names.
const (
	Waitlists   Kind = "waitlists"
	Courses     Kind = "courses"
	Staff       Kind = "staff"
	Holds       Kind = "holds"
	Permits     Kind = "permits"
	Checkouts   Kind = "checkouts"
	Draws       Kind = "draws"
	DeadLetters Kind = "deadLetters"
)

var kinds = []Kind{Waitlists, Courses, Staff, Holds, Permits, Checkouts, Draws, DeadLetters}

// Wanted says of each kind whether a user gets it.
type Wanted map[Kind]bool

func allBut(muted []string) Wanted {
	wanted := Wanted{}
	for _, kind := range kinds {
		wanted[kind] = !slices.Contains(muted, string(kind))
	}
	return wanted
}

// Preferences reads what a user wants. Everything is on until they say otherwise.
func Preferences(ctx context.Context, store *postgres.Store, userID string) (Wanted, error) {
	muted, err := store.MutedMail(ctx, userID)
	return allBut(muted), err
}

// SetPreferences replaces what a user wants. A kind that is left out is on.
func SetPreferences(ctx context.Context, store *postgres.Store, actor enrollment.Actor, userID string, given Wanted) (after Wanted, err error) {
	type state struct {
		UserID string `json:"userId"`
		Email  Wanted `json:"email"`
	}
	err = store.Transact(ctx, func(tx postgres.Tx) error {
		muted, err := tx.LockMutedMail(ctx, userID)
		if err != nil {
			return err
		}
		before := allBut(muted)
		after = allBut(nil)
		if maps.Copy(after, given); maps.Equal(before, after) {
			return nil
		}
		muted = nil
		for _, kind := range kinds {
			if !after[kind] {
				muted = append(muted, string(kind))
			}
		}
		if err := tx.SetMutedMail(ctx, userID, muted); err != nil {
			return err
		}
		return tx.Journal(ctx, event.New(event.PreferencesSet, actor, userID, state{userID, before}, state{userID, after}))
	})
	return after, err
}
