package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"registrar/internal/enrollment"
)

var sectionJoint = regexp.MustCompile(`[,;|/\n]| and | & `)

// crossListings are sets of sections that share a room, kept as a forest.
type crossListings map[*member]*member

func (c crossListings) root(m *member) *member {
	for c[m] != nil {
		if above := c[c[m]]; above != nil {
			c[m] = above
		}
		m = c[m]
	}
	return m
}

func (c crossListings) join(a, b *member) {
	if a, b = c.root(a), c.root(b); a != b {
		c[b] = a
	}
}

// directory finds a section by its class number, its code and section, or its code.
type directory map[string][]*member

func newDirectory(members []*member) directory {
	d := directory{}
	for _, m := range members {
		code := enrollment.CodeKey(m.Code)
		for _, k := range []string{"#" + m.Number, code, code + " " + sectionKey(m.Section)} {
			d[k] = append(d[k], m)
		}
	}
	return d
}

// find returns nil unless the name leaves no doubt. Among several, it takes the one that is most like the asker.
func (d directory) find(name string, asker *member) *member {
	found := d["#"+label(name)]
	if len(found) == 0 {
		found = d[enrollment.CodeKey(name)]
	}
	if m := wholeCode.FindStringSubmatch(name); len(found) == 0 && m != nil {
		if found = d[enrollment.CodeKey(strings.ReplaceAll(m[1], "*", ""))]; m[2] != "" {
			found = d[enrollment.CodeKey(strings.ReplaceAll(m[1], "*", ""))+" "+sectionKey(m[2])]
		}
	}
	if len(found) == 1 {
		return found[0]
	}
	if len(found) > triesPerSection {
		return nil
	}
	found = slices.DeleteFunc(slices.Clone(found), func(m *member) bool {
		return m.Component != asker.Component || !slices.EqualFunc(m.Meetings, asker.Meetings, enrollment.Meeting.SameTime)
	})
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(m *member) bool { return sectionKey(m.Section) != sectionKey(asker.Section) })
	}
	if len(found) == 1 {
		return found[0]
	}
	return nil
}

// findCrossListings joins the sections that name each other, or have one cross-list id.
func (p *termPlan) findCrossListings() [][]*member {
	c, d, listed := crossListings{}, newDirectory(p.members), p.members[:len(p.sections)]
	var unknown enrollment.Warnings
	named := false
	for _, m := range listed {
		for _, name := range sectionJoint.Split(m.section.combinedWith, -1) {
			if name = spaced(name); nobody.MatchString(plain(name)) || isYesOrNo(name) {
				continue
			}
			if other := d.find(name, m); other != nil {
				c.join(m, other)
				named = true
			} else {
				unknown.Add(m.row(), "%s is combined with %s, which matches no one section.", m.title(), quote(name))
			}
		}
	}
	// A column such as Cross List may hold ids in place of names.
	ids := !named && !p.table.has("poolId") && !slices.ContainsFunc(listed, func(m *member) bool {
		return strings.ContainsAny(m.section.combinedWith, " ,;")
	})
	if ids {
		for _, m := range listed {
			m.section.crossList = label(m.section.combinedWith)
		}
	} else {
		for _, sentence := range unknown.Sentences() {
			p.table.warn("%s", sentence)
		}
	}
	for _, same := range groupBy(listed, func(m *member) string {
		if id := plain(m.section.crossList); id != "0" && !nobody.MatchString(id) && !isYesOrNo(id) {
			return id
		}
		return ""
	}) {
		if len(same) == 1 && same[0].PoolID == "" {
			p.table.warnings.Add(same[0].row(), "The cross-list %s of %s matches no other section.", quote(same[0].section.crossList), same[0].title())
		}
		for _, m := range same {
			c.join(same[0], m)
		}
	}
	var sets [][]*member
	for _, set := range groupBy(p.members, func(m *member) string { return c.root(m).ID }) {
		if len(set) > 1 {
			sets = append(sets, splitByComponent(set)...)
		}
	}
	return sets
}

// splitByComponent keeps a lecture out of the pool of its own lab, since nobody may hold two courses of a pool.
func splitByComponent(set []*member) [][]*member {
	kinds := map[enrollment.Offering]string{}
	for _, m := range set {
		if kind, seen := kinds[m.Offering()]; seen && kind != m.Component {
			return slices.DeleteFunc(groupBy(set, func(m *member) string { return "kind " + m.Component }), func(part []*member) bool { return len(part) < 2 })
		}
		kinds[m.Offering()] = m.Component
	}
	return [][]*member{set}
}

func (p *termPlan) inferPools() {
	stored := map[string]int{}
	for _, pool := range p.Pools {
		stored[pool.ID] = pool.Capacity
	}
	pooled, taken := map[*member]bool{}, map[string]bool{}
	for _, set := range p.findCrossListings() {
		if len(set) > enrollment.MaxPoolCourses {
			p.table.warnings.Add(set[0].row(), "%s is combined with %d sections, and a pool may have %d, so none is made.", set[0].title(), len(set)-1, enrollment.MaxPoolCourses)
			continue
		}
		id := p.poolID(set, taken)
		_, exists := stored[id]
		for _, m := range set {
			// A course outside a pool that was made earlier may have been taken out of it.
			if pooled[m] = true; m.stored == nil || p.Reinfer || !exists && m.PoolID == "" {
				m.PoolID = id
			} else if m.PoolID != id {
				p.inferred.Kept.add("poolId of %s (%s)", m.ID, m.title())
			}
		}
	}
	for _, m := range p.members[:len(p.sections)] {
		if pooled[m] || m.PoolID == "" || m.section.crossList+m.section.combinedWith != "" || !p.table.has("poolId") && !p.table.has("combinedWith") {
			continue
		}
		if p.Reinfer {
			m.PoolID = ""
		} else {
			p.inferred.Kept.add("poolId of %s (%s)", m.ID, m.title())
		}
	}
	before := map[string][]*member{}
	for _, m := range p.members {
		if m.stored != nil {
			before[m.stored.PoolID] = append(before[m.stored.PoolID], &member{Course: *m.stored})
		}
	}
	for _, pool := range groupBy(p.members, func(m *member) string { return m.PoolID }) {
		if pool[0].section != nil {
			p.sizePool(pool, before[pool[0].PoolID], stored)
		}
	}
}

// poolID keeps the id that a set's courses have, and otherwise names the pool after the first of them.
func (p *termPlan) poolID(set []*member, taken map[string]bool) string {
	set = slices.SortedFunc(slices.Values(set), func(a, b *member) int { return cmp.Or(cmp.Compare(a.title(), b.title()), cmp.Compare(a.ID, b.ID)) })
	var ids []string
	for _, m := range set {
		ids = append(ids, m.PoolID)
	}
	// A slash would not survive in a route's path.
	ids = append(ids, p.Term.ID+":"+hyphenate(strings.ReplaceAll(set[0].title(), "/", " ")))
	id := set[0].ID
	if i := slices.IndexFunc(ids, func(id string) bool { return !taken[id] && enrollment.CheckID("poolId", id) == nil }); i >= 0 {
		id = ids[i]
	}
	taken[id] = true
	return id
}

func (p *termPlan) sizePool(pool, before []*member, stored map[string]int) {
	id, capacity := pool[0].PoolID, sharedCapacity(pool)
	var stated []int
	var titles []string
	for _, m := range pool {
		// Some systems write 0 for no limit of the cross-listing's own.
		if titles = append(titles, m.title()); m.section != nil && m.section.poolCapacity != nil && *m.section.poolCapacity > 0 {
			stated = append(stated, *m.section.poolCapacity)
		}
	}
	has, exists := stored[id]
	switch {
	case len(stated) > 0:
		if capacity = slices.Min(stated); capacity != slices.Max(stated) {
			p.table.warnings.Add(pool[0].row(), "The sections of pool %s give it different capacities, so the least, %d, is taken.", id, capacity)
		}
	case !exists && len(before) > 0:
		return // Staff made this pool, and have given it no capacity.
	case exists && has != capacity && has != sharedCapacity(before) && !p.Reinfer:
		capacity = has
		p.inferred.Kept.add("capacity of pool %s", id)
	}
	if !exists || has != capacity {
		p.capacities = append(p.capacities, enrollment.Pool{ID: id, Capacity: capacity})
	}
	p.inferred.Pools.add("%s: %s share %d seats", id, strings.Join(titles, ", "), capacity)
}

// sharedCapacity is the courses' limit if they all have the same one, and otherwise the sum.
func sharedCapacity(pool []*member) int {
	const most = 1_000_000
	offered := slices.DeleteFunc(slices.Clone(pool), func(m *member) bool { return !m.Active })
	if len(offered) == 0 {
		offered = pool
	}
	sum, same := 0, true
	for _, m := range offered {
		sum, same = sum+m.Capacity, same && m.Capacity == offered[0].Capacity
	}
	if same && sum > 0 {
		return offered[0].Capacity
	}
	return min(sum, most)
}
