package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"registrar/hotpath/ledger"
	"registrar/internal/postgres"
)

// Comparison is one walk over both copies of the catalog.
type Comparison struct {
	// Mend has the ledger take Postgres's content wherever they differ.
	Mend bool
	// Pause is called between pages, so that the walk can leave the stores to a rush.
	Pause func()

	Checked     int
	Differences []string
	// epoch is that of the ledger when the walk began, or 0 if it was closed.
	epoch int64
}

// Compare finds where the ledger's content differs from Postgres's: after plain SQL, tampering, or an
// edit that reached only one of them. It ends with ledger.ErrClosed if a rebuild comes in between, since every entry
// would then seem to be missing.
func (c *Catalog) Compare(ctx context.Context, comparison *Comparison) error {
	status, err := c.ledger.Status(ctx)
	if err != nil {
		return err
	}
	comparison.epoch = status.Epoch
	for _, m := range mirrors {
		if err := m.compare(ctx, c, comparison); err != nil {
			return err
		}
	}
	return nil
}

func (p part[T]) compare(ctx context.Context, c *Catalog, comparison *Comparison) error {
	var suspects []string
	mirrored := 0
	err := p.each(ctx, c.store.Reader, func(_ ledger.Kind, wanted []ledger.Entry) error {
		defer comparison.Pause()
		found, err := c.ledger.Entries(ctx, p.kind, idsOf(wanted))
		for i, entry := range found {
			if !entry.Same(wanted[i]) {
				suspects = append(suspects, entry.ID)
			}
			if entry.Exists() {
				mirrored++
			}
		}
		comparison.Checked += len(found)
		return err
	})
	if err != nil {
		return err
	}
	strays, err := p.strays(ctx, c, mirrored)
	if err != nil {
		return err
	}
	for ids := range slices.Chunk(append(suspects, strays...), 5000) {
		if status, err := c.ledger.Status(ctx); err != nil || status.Epoch != comparison.epoch {
			return cmp.Or(err, ledger.ErrClosed)
		}
		differing, err := p.recheck(ctx, c, ids, comparison.Mend)
		if err != nil {
			return err
		}
		for _, id := range differing {
			comparison.Differences = append(comparison.Differences, fmt.Sprintf("%s %q: the ledger's entry differs from Postgres's row", p.kind, id))
		}
	}
	return nil
}

// strays lists the entries that have no row, if the ledger has more than were accounted for.
func (p part[T]) strays(ctx context.Context, c *Catalog, accounted int) ([]string, error) {
	if total, err := c.ledger.CountEntries(ctx, p.kind); err != nil || total == accounted {
		return nil, err
	}
	stored := map[string]bool{}
	err := p.each(ctx, c.store.Reader, func(_ ledger.Kind, entries []ledger.Entry) error {
		for _, entry := range entries {
			stored[entry.ID] = true
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var strays []string
	err = c.ledger.EachEntry(ctx, p.kind, func(entries []ledger.Entry) error {
		strays = append(strays, slices.DeleteFunc(idsOf(entries), func(id string) bool { return stored[id] })...)
		return nil
	})
	return strays, err
}

// recheck compares rows under their locks, where no edit can be halfway, and returns those that differ.
func (p part[T]) recheck(ctx context.Context, c *Catalog, ids []string, mend bool) (differing []string, err error) {
	err = p.live.Edit(ctx, c.store, ids, func(tx postgres.Tx, rows map[string]postgres.Revised[T]) error {
		if _, err := tx.HoldFence(ctx); err != nil {
			return err
		}
		revision, err := tx.NextRevision(ctx)
		if err != nil {
			return err
		}
		found, err := c.ledger.Entries(ctx, p.kind, ids)
		if err != nil {
			return err
		}
		var reissued []ledger.Entry
		for _, entry := range found {
			row, stored := rows[entry.ID]
			if wanted := p.entry(row.Value, revision); stored && !entry.Same(wanted) {
				reissued = append(reissued, wanted.Over(entry))
			} else if !stored && entry.Exists() {
				reissued = append(reissued, entry.Erased())
			}
		}
		if differing = idsOf(reissued); !mend {
			return nil
		}
		return c.ledger.Put(ctx, p.kind, reissued)
	})
	return differing, err
}

// mend makes the ledger's entries of some ids what they should be.
func (p part[T]) mend(ctx context.Context, c *Catalog, ids ...string) error {
	for chunk := range slices.Chunk(ids, 5000) {
		if _, err := p.recheck(ctx, c, chunk, true); err != nil {
			return err
		}
	}
	return nil
}

func idsOf(entries []ledger.Entry) []string {
	ids := make([]string, len(entries))
	for i, entry := range entries {
		ids[i] = entry.ID
	}
	return ids
}
