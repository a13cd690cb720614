package catalog

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// PutPool sets a pool's capacity.
func (c *Catalog) PutPool(ctx context.Context, actor enrollment.Actor, pool enrollment.Pool) error {
	_, err := c.EditSections(ctx, Options{Actor: actor}, []enrollment.Pool{pool})
	return err
}

func changesPool(r courseRevision) bool { return r.before != nil && r.before.PoolID != r.after.PoolID }

// poolEdit is what an edit of courses does to pools.
//
// A course that changes pools is paused in the ledger while its students are counted in the new one, and they stay
// counted in the old one until Postgres has the edit. So whichever way it ends, neither pool was ever undercounted.
type poolEdit struct {
	catalog *Catalog
	actor   enrollment.Actor
	wanted  []enrollment.Pool

	// revision is below that of the edit's courses, whose entries so end the pause.
	revision int64
	// entries has the wanted pools, and those that courses join.
	entries map[string]ledger.Entry
	// cut are pools with courses whose capacity falls or is new, and fresh those with none.
	cut, fresh []ledger.Entry
	// begun means that the ledger may have some of the edit.
	begun    bool
	students []string
}

func (p *poolEdit) save(ctx context.Context, tx postgres.Tx, terms map[string]enrollment.Term, revisions []courseRevision) (err error) {
	var wantedIDs, ids []string
	for _, pool := range p.wanted {
		if err := pool.Check(); err != nil {
			return err
		}
		wantedIDs = append(wantedIDs, pool.ID)
	}
	for _, r := range revisions {
		if changesPool(r) {
			ids = append(ids, r.before.PoolID, r.after.PoolID)
		}
	}
	if len(ids)+len(wantedIDs) == 0 {
		return nil
	}
	members, err := tx.CoursesOfPools(ctx, wantedIDs)
	if err != nil {
		return err
	}
	found, err := lockPools(ctx, tx, members, append(ids, wantedIDs...))
	if err != nil {
		return err
	}
	if p.revision, err = tx.NextRevision(ctx); err != nil {
		return err
	}
	p.entries = map[string]ledger.Entry{}
	for id, pool := range found {
		p.entries[id] = ledger.PoolEntry(pool.Value, pool.Revision)
	}
	return p.saveWanted(ctx, tx, terms, members, found, poolTerms(members, revisions))
}

// poolTerms gives the term of each pool that has a course, or gets one in this edit.
func poolTerms(members map[string][]enrollment.Course, revisions []courseRevision) map[string]string {
	termIDs := map[string]string{}
	for id, courses := range members {
		termIDs[id] = courses[0].TermID
	}
	for _, r := range revisions {
		termIDs[r.after.PoolID] = r.after.TermID
	}
	return termIDs
}

// lockPools takes their courses first, so that a new pool's first count misses no row that is being written.
func lockPools(ctx context.Context, tx postgres.Tx, members map[string][]enrollment.Course, ids []string) (map[string]postgres.Revised[enrollment.Pool], error) {
	var courseIDs []string
	for _, pool := range members {
		for _, course := range pool {
			courseIDs = append(courseIDs, course.ID)
		}
	}
	if _, err := postgres.Courses.Lock(ctx, tx, courseIDs); err != nil {
		return nil, err
	}
	return postgres.Pools.Lock(ctx, tx, ids)
}

func (p *poolEdit) saveWanted(
	ctx context.Context, tx postgres.Tx, terms map[string]enrollment.Term,
	members map[string][]enrollment.Course, found map[string]postgres.Revised[enrollment.Pool], termIDs map[string]string,
) error {
	var changed []enrollment.Pool
	var events []event.Event
	for _, pool := range p.wanted {
		var before *enrollment.Pool
		if old, exists := found[pool.ID]; exists {
			before = &old.Value
		}
		if before != nil && *before == pool {
			continue
		}
		changed, events = append(changed, pool), append(events, event.New(event.PoolSet, p.actor, pool.ID, before, pool).In(termIDs[pool.ID]))
		entry, courses := ledger.PoolEntry(pool, p.revision), members[pool.ID]
		if p.entries[pool.ID] = entry; len(courses) == 0 {
			p.fresh = append(p.fresh, entry)
		} else if err := checkLive(terms[courses[0].TermID]); err != nil {
			return err
		} else if before == nil || pool.Capacity < before.Capacity {
			p.cut = append(p.cut, entry)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	if err := postgres.Pools.Save(ctx, tx, changed, p.revision); err != nil {
		return err
	}
	return tx.Journal(ctx, events...)
}

// reviewPools looks at the pools that courses join, or are in as they change terms.
func reviewPools(ctx context.Context, tx postgres.Tx, revisions []courseRevision, w *enrollment.Warnings, refuse func(int, error)) error {
	joins := func(r courseRevision) bool {
		return r.after.PoolID != "" && (r.before == nil || changesPool(r) || r.before.TermID != r.after.TermID)
	}
	var ids []string
	for _, r := range revisions {
		if joins(r) {
			ids = append(ids, r.after.PoolID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	members, err := tx.CoursesOfPools(ctx, ids)
	if err != nil {
		return err
	}
	limits, err := tx.PoolsByID(ctx, ids)
	for _, r := range revisions {
		if !joins(r) {
			continue
		}
		id, pool := r.after.PoolID, members[r.after.PoolID]
		if len(pool) > enrollment.MaxPoolCourses {
			refuse(r.row, enrollment.Invalid("poolId", "%s would have %d courses, and a pool may have %d", id, len(pool), enrollment.MaxPoolCourses))
		} else if i := slices.IndexFunc(pool, func(c enrollment.Course) bool { return c.TermID != r.after.TermID }); i >= 0 {
			refuse(r.row, enrollment.Invalid("poolId", "%s would span terms: %s is in %s, and %s in %s",
				id, r.after.ID, termName(r.after), pool[i].ID, termName(pool[i])))
		} else if _, limited := limits[id]; !limited {
			w.Add(r.row, "Pool %s has no capacity yet, so only each course's own limits it.", id)
		}
	}
	return err
}

// takeAway gives the ledger every limit that the edit brings, and fails if its students don't fit them.
func (p *poolEdit) takeAway(ctx context.Context, tx postgres.Tx, revisions []courseRevision, refuse func(int, error)) error {
	var paused []ledger.Entry
	guarded := slices.Clone(p.cut)
	for _, r := range revisions {
		if changesPool(r) {
			paused = append(paused, ledger.CourseEntry(r.after, p.revision).Paused())
			if entry, limited := p.entries[r.after.PoolID]; limited {
				guarded = append(guarded, entry)
			}
		}
	}
	p.begun = len(paused)+len(guarded)+len(p.fresh) > 0
	if err := p.catalog.withdraw(ctx, tx, ledger.Pools, p.fresh); err != nil {
		return err
	}
	if len(paused) > 0 {
		epoch, held, err := p.catalog.ledger.Shrink(ctx, ledger.Courses, paused)
		if refuseOverfull(revisions, held, refuse); err != nil || len(held) > 0 {
			return err
		}
		if err := cmp.Or(checkEpoch(ctx, tx, epoch), p.countStudents(ctx, tx, idsOf(paused))); err != nil {
			return err
		}
	}
	if len(guarded) == 0 {
		return nil
	}
	epoch, held, err := p.catalog.ledger.Shrink(ctx, ledger.Pools, guarded)
	for _, id := range slices.Sorted(maps.Keys(held)) {
		return enrollment.Refuse(enrollment.CapacityBelowEnrolled, "Pool %s would have %d students, which is more than its capacity", id, held[id])
	}
	return cmp.Or(err, checkEpoch(ctx, tx, epoch))
}

// countStudents counts the students of paused courses in their new pools. Whoever holds a seat in one has a pending
// change or a confirmed row, and the edit's locks keep the rows still.
func (p *poolEdit) countStudents(ctx context.Context, tx postgres.Tx, courseIDs []string) error {
	students, err := tx.StudentsOfCourses(ctx, courseIDs)
	if err != nil {
		return err
	}
	slices.Sort(courseIDs)
	err = p.catalog.ledger.EachPending(ctx, func(records []event.Record) error {
		for _, record := range records {
			for _, move := range record.Moves {
				if _, paused := slices.BinarySearch(courseIDs, move.CourseID); paused {
					students = append(students, record.UserID)
				}
			}
		}
		return nil
	})
	if p.students = slices.Compact(slices.Sorted(slices.Values(students))); err != nil {
		return err
	}
	return p.catalog.ledger.JoinPools(ctx, p.students)
}

// conclude tells the ledger how the edit ended, once its courses' entries are right again.
func (p *poolEdit) conclude(ctx context.Context, committed bool) (notInForce error) {
	ctx, cancel := afterward(ctx, len(p.entries)+len(p.students))
	defer cancel()
	var err error
	if committed {
		if err = p.catalog.put(ctx, ledger.Pools, slices.Collect(maps.Values(p.entries)), 0); err != nil {
			notInForce = errNotInForce
		}
	} else if p.begun {
		err = pools.mend(ctx, p.catalog, slices.Collect(maps.Keys(p.entries))...)
	}
	if err == nil && len(p.students) > 0 {
		err = p.catalog.ledger.FitPools(ctx, p.students)
	}
	if err != nil {
		slog.WarnContext(ctx, "the ledger missed an edit of pools; the next rebuild or passes bring it", "error", err)
	}
	return notInForce
}
