package ledger_test

import (
	"slices"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// drawSection makes A a lecture, B and C its labs, and D a course of variable credits. Any but B may be in the pool.
func drawSection(t *rapid.T, id string) enrollment.Course {
	c := enrollment.Course{ID: id, Name: id, Capacity: rapid.IntRange(1, 2).Draw(t, "capacity"), Active: true, TermID: "T"}
	switch id {
	case "A":
		c.Code, c.Component, c.Needs, c.Credits, c.Capacity = "CS 1", "LEC", []string{"LAB"}, 3, c.Capacity+1
	case "B", "C":
		c.Code, c.Component, c.Needs = "CS 1", "LAB", []string{"LEC"}
	case "D":
		c.Credits, c.CreditsMax = 1, 5
	}
	if id != "B" && rapid.IntRange(0, 3).Draw(t, "pooled") < map[string]int{"A": 1, "C": 2, "D": 3}[id] {
		c.PoolID = "P"
	}
	return c
}

func (m *machine) drawChoices(t *rapid.T, userID string, item *rules.Item) {
	with := map[string]string{"A": rapid.SampledFrom([]string{"B", "C"}).Draw(t, "lab"), "B": "A", "C": "A"}[item.CourseID]
	if with != "" && with != item.Replaces && !seldom.Draw(t, "alone") {
		item.With = []string{with}
	}
	if item.CourseID == "D" {
		item.Credits = new(float64(rapid.IntRange(1, 5).Draw(t, "credits")))
		if m.pairs[pair("D", userID)].Status == enrollment.Confirmed {
			*item = rules.Item{CourseID: "D", Amend: true, Credits: item.Credits}
		}
	}
}

// editPools resizes the pool, or moves a course as package catalog does. It reports whether that was all of the edit.
func (m *machine) editPools(t *rapid.T, c enrollment.Course) bool {
	old := m.courses[c.ID]
	if c.PoolID == old.PoolID {
		pool := enrollment.Pool{ID: "P", Capacity: rapid.IntRange(1, 3).Draw(t, "pool")}
		if m.poolFits(t, pool) {
			m.pools["P"] = pool
		}
		return false
	}
	c.Capacity = old.Capacity
	m.f.put(t, ledger.Courses, ledger.CourseEntry(c, m.f.revise()).Paused())
	require.NoError(t, m.f.JoinPools(t.Context(), userIDs))
	if m.poolFits(t, m.pools["P"]) {
		m.courses[c.ID] = c
		m.seen["change of pools"]++
	}
	m.f.put(t, ledger.Courses, ledger.CourseEntry(m.courses[c.ID], m.f.revise()))
	require.NoError(t, m.f.FitPools(t.Context(), userIDs))
	return true
}

func (m *machine) poolFits(t *rapid.T, pool enrollment.Pool) bool {
	_, overfull, err := m.f.Shrink(t.Context(), ledger.Pools, []ledger.Entry{ledger.PoolEntry(pool, m.f.revise())})
	require.NoError(t, err)
	return len(overfull) == 0
}

// checkTurn finds nobody who qualifies ahead of a promoted student, for the same set or for one of its seats alone.
func (m *machine) checkTurn(t *rapid.T, w *rules.World, promoted enrollment.Pair, rivals []string) {
	own := m.pairs[promoted]
	for _, id := range rivals {
		for _, userID := range m.qualified(w, id) {
			other := m.pairs[pair(id, userID)]
			if other.With == nil || (id == promoted.CourseID && slices.Equal(other.With, own.With)) {
				require.False(t, own.Stamp.After(other.Stamp), "%v went ahead of %s in %s", promoted, userID, id)
			}
		}
	}
	if own.With != nil {
		m.seen["promotion of a set"]++
	}
	if m.courses[promoted.CourseID].PoolID != "" {
		m.seen["promotion in a pool"]++
	}
}

// checkSections also looks at the rows, which have any of the log's changes, in any order.
func (m *machine) checkSections(t *rapid.T, w *rules.World) {
	counts, err := m.f.Counts(t.Context(), rules.PoolSeats, []string{"P"})
	require.NoError(t, err)
	require.Equal(t, w.Counters[rules.PoolSeats.Of("P")], counts["P"])
	require.True(t, m.mode >= eligibility || counts["P"] <= m.pools["P"].Capacity)
	require.Empty(t, m.f.miscounts(t, userIDs...))
	for _, userID := range userIDs {
		seats := func(courseIDs ...string) int {
			return len(slices.DeleteFunc(courseIDs, func(id string) bool { return m.rows[pair(id, userID)].Status != enrollment.Confirmed }))
		}
		require.Equal(t, seats("A"), seats("B", "C"), "Postgres has half a set of %s", userID)
	}
}
