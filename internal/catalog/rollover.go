package catalog

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// mostSkipped bounds the courses that a rollover's result names.
const mostSkipped = 50

// Rollover says what copying a term's courses into another would do.
type Rollover struct {
	// Created counts the copies to make, and Existing those that are there already.
	Created  int `json:"created"`
	Existing int `json:"existing"`
	Pools    int `json:"pools"`
	// DatesCleared counts the copies that lose their meetings' dates, because a term has no first day to count from.
	DatesCleared int `json:"datesCleared"`
	// Skipped has the first of the courses that can't be copied.
	SkippedCount int       `json:"skippedCount"`
	Skipped      []Skipped `json:"skipped"`
}

// Skipped is a course that can't be copied.
type Skipped struct {
	CourseID string `json:"courseId"`
	Reason   string `json:"reason"`
}

// CheckRollover refuses a source that is unknown, and a target that is unknown, archived or the same.
func (c *Catalog) CheckRollover(ctx context.Context, from, to string) error {
	_, _, err := rolloverTerms(ctx, c.store.Reader, from, to)
	return err
}

func rolloverTerms(ctx context.Context, r postgres.Reader, fromID, toID string) (from, to enrollment.Term, err error) {
	if from, err = r.Term(ctx, fromID); err != nil {
		return from, to, err
	}
	if fromID == toID {
		return from, to, enrollment.Invalid("to", "must be another term than %s", fromID)
	}
	to, err = r.Term(ctx, toID)
	return from, to, cmp.Or(err, checkLive(to))
}

// PlanRollover changes nothing.
func (c *Catalog) PlanRollover(ctx context.Context, from, to string) (Rollover, error) {
	plan, err := c.planRollover(ctx, from, to)
	return plan.Rollover, err
}

// RollOver makes the copies that are missing, all or none. It refuses with AlreadyExists if someone else made one
// meanwhile, and may then be tried again.
func (c *Catalog) RollOver(ctx context.Context, actor enrollment.Actor, from, to string) error {
	plan, err := c.planRollover(ctx, from, to)
	if err != nil {
		return err
	}
	edits := make([]enrollment.CourseEdit, len(plan.copies))
	for i := range plan.copies {
		course := &plan.copies[i].Course
		edits[i] = enrollment.CourseEdit{ID: course.ID, Base: course, Capacity: &course.Capacity}
	}
	if _, err := c.EditSections(ctx, Options{Actor: actor, Mode: Create}, plan.pools, edits...); err != nil {
		return err
	}
	// This try or an earlier one may have committed, and not told the ledger.
	courseIDs, err := c.store.CourseIDsOfTerm(ctx, to)
	if err != nil {
		return err
	}
	return courses.mend(ctx, c, courseIDs...)
}

type rolloverPlan struct {
	Rollover
	from, to enrollment.Term
	copies   []courseCopy
	pools    []enrollment.Pool
}

type courseCopy struct {
	enrollment.Course
	sourceID string
}

func (c *Catalog) planRollover(ctx context.Context, from, to string) (p rolloverPlan, err error) {
	p.Skipped = []Skipped{}
	err = c.store.Snapshot(ctx, func(r postgres.Reader) (err error) {
		if p.from, p.to, err = rolloverTerms(ctx, r, from, to); err != nil {
			return err
		}
		sources, err := r.CoursesOfTerm(ctx, from)
		if err != nil {
			return err
		}
		if err := p.findMissing(ctx, r, sources); err != nil {
			return err
		}
		present, err := r.CoursesOfTerm(ctx, to)
		if err != nil {
			return err
		}
		p.skipUnlinked(present)
		return p.renamePools(ctx, r, sources)
	})
	p.Created, p.Pools = len(p.copies), len(p.pools)
	for i := range p.copies {
		var cleared, endless bool
		p.copies[i].Reserves, endless = redateReserves(p.copies[i].Reserves, p.from, p.to)
		if p.copies[i].Meetings, cleared = redate(p.copies[i].Meetings, p.from, p.to); cleared || endless {
			p.DatesCleared++
		}
	}
	return p, err
}

func (p *rolloverPlan) skip(sourceID, reason string) {
	if p.SkippedCount++; len(p.Skipped) < mostSkipped {
		p.Skipped = append(p.Skipped, Skipped{sourceID, reason})
	}
}

func (p *rolloverPlan) findMissing(ctx context.Context, r postgres.Reader, sources []enrollment.Course) error {
	// Removed courses get ids too, so that removing or restoring one changes no other's.
	ids := map[string]string{}
	for _, source := range sources {
		ids[source.ID] = ""
	}
	rename(ids, p.from.ID, p.to.ID)
	found, err := r.CoursesByID(ctx, slices.Collect(maps.Values(ids)))
	taken := make(map[string]*enrollment.Course, len(found))
	for i := range found {
		taken[found[i].ID] = &found[i].Course
	}
	for _, course := range sources {
		sourceID := course.ID
		course.ID, course.TermID = ids[sourceID], p.to.ID
		switch other := taken[course.ID]; {
		case !course.Active:
		case other == nil:
			p.copies = append(p.copies, courseCopy{course, sourceID})
		case other.TermID == p.to.ID:
			p.Existing++
		default:
			p.skip(sourceID, "The id "+course.ID+" belongs to a course in "+termName(*other))
		}
	}
	return err
}

// skipUnlinked leaves out the copies that need a component which the new term would lack. The catalog refuses those.
func (p *rolloverPlan) skipUnlinked(present []enrollment.Course) {
	type component struct {
		enrollment.Offering
		name string
	}
	for before := -1; before != len(p.copies); {
		before = len(p.copies)
		offered := map[component]bool{}
		for i := range present {
			offered[component{present[i].Offering(), present[i].Component}] = true
		}
		for i := range p.copies {
			offered[component{p.copies[i].Offering(), p.copies[i].Component}] = true
		}
		p.copies = slices.DeleteFunc(p.copies, func(c courseCopy) bool {
			i := slices.IndexFunc(c.Needs, func(need string) bool { return !offered[component{c.Offering(), need}] })
			if i >= 0 {
				p.skip(c.sourceID, "It needs a "+c.Needs[i]+" section of "+c.Code+", and there is none to copy")
			}
			return i >= 0
		})
	}
}

// renamePools puts the copies into pools of their own term. One that exists keeps its capacity.
func (p *rolloverPlan) renamePools(ctx context.Context, r postgres.Reader, sources []enrollment.Course) error {
	ids := map[string]string{}
	for _, source := range sources {
		if source.PoolID != "" {
			ids[source.PoolID] = ""
		}
	}
	rename(ids, p.from.ID, p.to.ID)
	members, err := r.CoursesOfPools(ctx, slices.Collect(maps.Values(ids)))
	if err != nil {
		return err
	}
	for oldID, id := range ids {
		if others := members[id]; len(others) > 0 && others[0].TermID != p.to.ID {
			ids[oldID] = withDigest(id, oldID)
		}
	}
	limits, err := r.PoolsByID(ctx, slices.AppendSeq(slices.Collect(maps.Keys(ids)), maps.Values(ids)))
	for i := range p.copies {
		course := &p.copies[i]
		old, limited := limits[course.PoolID]
		course.PoolID = ids[course.PoolID]
		if _, exists := limits[course.PoolID]; limited && !exists {
			limits[course.PoolID] = old
			p.pools = append(p.pools, enrollment.Pool{ID: course.PoolID, Capacity: old.Capacity})
		}
	}
	return err
}
