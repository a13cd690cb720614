package bench

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/loadgen"
	"registrar/internal/enrollment"
)

const completionsEach = 30

var (
	subjects  = []string{"CS", "MATH", "ECON", "PHYS", "CHEM", "BIOL", "PSYC", "STAT", "ENWR", "SPAN"}
	pastNames = []string{"2023-FALL", "2024-SPRING", "2024-FALL", "2025-SPRING", "2025-FALL", "2026-SPRING", "2026-FALL", "2027-SPRING"}
	passes    = []string{"A+", "A", "A-", "B+", "B", "B-", "C+", "C"}
)

// introduction is one of the three that a subject has. Each student has passed one of them, in every subject.
func introduction(subject string, n int) string { return fmt.Sprint(subject, " ", 1110+n) }

func transcript(random *rand.Rand) []enrollment.Completion {
	record := make([]enrollment.Completion, completionsEach)
	for i := range record {
		subject := subjects[i%len(subjects)]
		code := introduction(subject, random.IntN(3))
		if level := i / len(subjects); level > 0 {
			code = fmt.Sprint(subject, " ", 1000*(level+1)+random.IntN(1000))
		}
		record[i] = enrollment.NewCompletion(code, passes[random.IntN(len(passes))], pastNames[random.IntN(len(pastNames))])
	}
	return enrollment.SortCompletions(record)
}

// prerequisites asks for an introduction to each of one, two or three subjects.
func prerequisites(random *rand.Rand) (tree enrollment.Prerequisite) {
	for _, subject := range random.Perm(len(subjects))[:1+random.IntN(3)] {
		var choice enrollment.Prerequisite
		for n := range 3 {
			choice.Any = append(choice.Any, enrollment.Prerequisite{Code: introduction(subjects[subject], n), MinGrade: "C-"})
		}
		tree.All = append(tree.All, choice)
	}
	return tree
}

// storeTranscripts gives each student their completions, and every second course prerequisites, starting with the first.
func storeTranscripts(tb testing.TB, db *pgxpool.Pool, campus loadgen.Campus) {
	tb.Helper()
	random := rand.New(rand.NewPCG(0, 0))
	copyRows(tb, db, "completions", []string{"user_id", "items"}, campus.Students, func(u enrollment.User) []any { return []any{u.ID, transcript(random)} })
	for i := 0; i < len(campus.Courses); i += 2 {
		execute(tb, db, "UPDATE courses SET prerequisites = $2 WHERE course_id = $1", campus.Courses[i].ID, prerequisites(random))
	}
}

// BenchmarkPrerequisites has 50,000 students rush with and without transcripts that are checked, and then empties Redis.
func BenchmarkPrerequisites(b *testing.B) {
	const students = 50_000
	var c comparison
	for _, name := range []string{"none", "prerequisites"} {
		s := saturating(loadgen.Rules)
		s.Students, s.transcripts = students, name == "prerequisites"
		c.add(name, func(b *testing.B) measurement {
			b.Helper()
			s := s.completed(b)
			stores := stackWith(b, s)
			execute(b, stores.DB, "CHECKPOINT")
			running := serve(stores, s)
			atRest := running.redisBytes(b)
			m := running.rush(b, true)
			m.ledgerBytes, m.rebuild = atRest, running.rebuild(b)
			if s.transcripts {
				unprepared := running.as("WARM-UP").Key("unprepared").Post("/api/v1/enrollments", map[string]any{"courseId": s.Campus().Courses[0].ID})
				require.Equal(b, "PREREQUISITE_MISSING", unprepared.Code())
			}
			return m
		})
	}
	c.run(b, *rounds)
	c.ratio("prerequisites", "none")
	if with, without := c.results["prerequisites"], c.results["none"]; len(with) > 0 && len(without) > 0 {
		ledgerBytes := func(m measurement) float64 { return m.ledgerBytes }
		fmt.Printf("Redis grows by %.0f B a student\n", (with.median(ledgerBytes)-without.median(ledgerBytes))/students)
		fmt.Printf("rebuild %.1f s, and %.1f s with none\n", with.median(rebuildSeconds), without.median(rebuildSeconds))
	}
}
