package catalog_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/catalog"
	"registrar/internal/enrollment"
)

var (
	registrar = enrollment.Actor{ID: "ADMIN", Role: enrollment.Admin}
	importing = catalog.Options{Actor: registrar, Mode: catalog.Import}
)

// importRecord takes rows of S1, each a code, a grade and perhaps a term, and returns the record that they leave.
func (f *fixture) importRecord(replace bool, rows ...string) (catalog.Result, []string) {
	f.t.Helper()
	var edits []enrollment.CompletionEdit
	for _, row := range rows {
		cells := append(strings.Fields(row), "")
		edits = append(edits, enrollment.CompletionEdit{UserID: "S1", Completion: enrollment.NewCompletion(cells[0], cells[1], cells[2])})
	}
	result, err := f.ImportCompletions(f.t.Context(), importing, replace, edits...)
	require.NoError(f.t, err)
	stored, err := f.store.CompletionsOf(f.t.Context(), "S1")
	require.NoError(f.t, err)
	var record []string
	for _, c := range stored["S1"] {
		record = append(record, strings.TrimSpace(c.Code+" "+c.Grade+" "+c.TermID))
	}
	return result, record
}

func TestAGradeTakesThePlaceOfItsOwnAttemptAlone(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	first := []string{"CS1 F SPRING", "CS1 IP FALL", "CS2 IP FALL", "CS3 F", "CS3 B"}
	result, _ := f.importRecord(false, first...)
	assert.Equal(t, catalog.Result{Created: 5}, result)
	journaled := f.journalRows()
	result, _ = f.importRecord(false, first...)
	assert.Equal(t, catalog.Result{Unchanged: 5}, result)
	assert.Equal(t, journaled, f.journalRows())

	result, record := f.importRecord(false, "cs-1 A FALL", "CS2 D", "CS4 IP")
	assert.Equal(t, catalog.Result{Created: 1, Updated: 2}, result)
	assert.ElementsMatch(t, []string{"CS1 F SPRING", "cs-1 A FALL", "CS2 D", "CS3 F", "CS3 B", "CS4 IP"}, record)

	result, record = f.importRecord(true, "CS2 D")
	assert.Equal(t, catalog.Result{Unchanged: 1, Updated: 5, Removed: 5}, result)
	assert.Equal(t, []string{"CS2 D"}, record)
	f.assertInStep()
}

func TestAHoldOrARevocationThatTheLedgerMissedIsNoSuccess(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	permit, _, err := f.GrantPermit(t.Context(), registrar, enrollment.Permit{UserID: "S1", CourseID: "ART", Waives: enrollment.Permittable, Reason: "Why not"})
	require.NoError(t, err)
	require.NoError(t, f.editUsers(enrollment.UserEdit{ID: "S2", Grants: &[]enrollment.Grant{enrollment.Viewer}}))
	f.redis.Kill()
	for range 2 {
		_, err := f.PlaceHold(t.Context(), registrar, enrollment.Hold{UserID: "S1", Source: "bursar", Reason: "Fees"})
		assertRefused(t, enrollment.Unavailable, err)
	}
	assert.Equal(t, 1, f.number("SELECT jsonb_array_length(items) FROM holds"), "a retry adds no second hold")

	require.Error(t, f.RevokePermit(t.Context(), registrar, permit, ""))
	require.Error(t, f.editUsers(enrollment.UserEdit{ID: "S2", Grants: new([]enrollment.Grant)}))
	assert.Equal(t, 2, f.number("SELECT (SELECT jsonb_array_length(items) FROM permits) + sum(cardinality(grants)) FROM users"), "both stay, for the retry to take")
}

func TestAnExpiredPermitMakesRoomAtTheLimit(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.exec(fmt.Sprintf(`INSERT INTO permits (user_id, items) SELECT 'S1', jsonb_agg(jsonb_build_object('id', n::text, 'code', 'X',
		'expiresAt', CASE n WHEN 7 THEN '2001-01-01T00:00:00Z' END)) FROM generate_series(1, %d) n`, enrollment.MaxPermits))
	grant := func(reason string) error {
		_, _, err := f.GrantPermit(t.Context(), registrar, enrollment.Permit{UserID: "S1", CourseID: "ART", Waives: enrollment.Permittable, Reason: reason})
		return err
	}
	require.NoError(t, grant("First"))
	assert.EqualError(t, grant("Second"), "permits of S1 must be at most 100")
	f.assertInStep()
}

func TestNobodyLiftsTheHoldOfTheirOwnStanding(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.inTerm()
	_, err := f.hold(registrar.ID)
	require.NoError(t, err)
	_, err = f.EditStandings(t.Context(), catalog.Options{Actor: registrar}, "T", enrollment.StandingEdit{UserID: registrar.ID, Hold: new("")})
	assertRefused(t, enrollment.Forbidden, err)
}

func TestACartIsSavedWhileAnImportHoldsItsUser(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	tx, err := f.sql.Begin(t.Context())
	require.NoError(t, err)
	defer func() { require.NoError(t, tx.Rollback(t.Context())) }()
	_, err = tx.Exec(t.Context(), "UPDATE users SET username = 'Renamed'")
	require.NoError(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	cart := enrollment.Cart{UserID: "S1", TermID: "T", Wishes: []enrollment.Wish{{Choice: enrollment.Choice{CourseID: "ART"}}}}
	saved, _, err := f.SaveCart(ctx, catalog.Options{}, cart)
	require.NoError(t, err)
	assert.Equal(t, cart, saved.Cart)
}
