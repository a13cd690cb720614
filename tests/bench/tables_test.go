package bench

import (
	"context"
	"os"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/loadgen"
	"registrar/cmd/registrar/localstack"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// scene is a rush, and whether its students have a past in live terms, in archived ones, or as completions.
type scene struct {
	loadgen.Plan
	past, archived, transcripts bool
}

// completed is the scene with its students and courses named.
func (s scene) completed(tb testing.TB) scene {
	tb.Helper()
	require.NoError(tb, s.Complete(tb.Context(), targetAt("http://127.0.0.1")))
	return s
}

// pastTerms gives each student five courses in each of six closed terms, which had the same catalog as this one.
// It skips the triggers and does their counting itself.
const pastTerms = `
SET LOCAL session_replication_role = replica;
SET LOCAL work_mem = '64MB';
CREATE TEMP TABLE offered ON COMMIT DROP AS SELECT *, row_number() OVER (ORDER BY course_id) - 1 AS n FROM courses;
CREATE TEMP TABLE took ON COMMIT DROP AS
SELECT user_id, (7 * n + k) % (SELECT count(*) FROM offered) AS n
FROM (SELECT user_id, row_number() OVER (ORDER BY user_id) AS n FROM users WHERE role = 'STUDENT') students, generate_series(0, 4) k;
CREATE TEMP TABLE past ON COMMIT DROP AS
SELECT 'PAST' || t AS term_id, date_trunc('day', now()) - t * interval '6 months' AS began FROM generate_series(1, 6) t;

INSERT INTO terms (term_id, opens_at, closes_at, max_credits) SELECT term_id, began, began + interval '1 month', 15 FROM past;
INSERT INTO courses (course_id, course_name, department, total_capacity, enrolled, available_seats, term_id, credits, meetings, search_text)
SELECT id, course_name, department, total_capacity, taken, total_capacity - taken, past.term_id, credits, meetings, fold(id || E'\n' || course_name)
FROM offered JOIN (SELECT n, count(*) AS taken FROM took GROUP BY n) counts USING (n), past, concat(past.term_id, '-', course_id) id;
INSERT INTO enrollments (course_id, user_id, seq, created_at)
SELECT past.term_id || '-' || course_id, user_id, row_number() OVER (), began FROM took JOIN offered USING (n), past;
INSERT INTO enrollment_minutes SELECT began, 0, (SELECT count(*) FROM took) FROM past`

// store puts a completed scene straight into the tables, for the ledger's first build to load. An import
// would take several times as long, most of it spent on its events.
func (s scene) store(tb testing.TB, db *pgxpool.Pool) {
	tb.Helper()
	campus := s.Campus()
	copyRows(tb, db, "users", []string{"user_id", "username", "email", "tags"}, campus.Students, func(u enrollment.User) []any {
		return []any{u.ID, u.Name, u.Email, notNull(u.Tags)}
	})
	columns := []string{
		"course_id", "course_name", "department", "description", "total_capacity", "term_id", "credits", "credits_max", "meetings",
		"code", "component", "class_number", "section", "needs", "pool_id", "instructors", "prerequisites", "reserves",
	}
	copyRows(tb, db, "courses", columns, campus.Courses, func(c enrollment.Course) []any {
		return []any{
			c.ID, c.Name, c.Department, c.Description, c.Capacity, c.TermID, c.Credits, c.CreditsMax, notNull(c.Meetings),
			c.Code, c.Component, c.Number, c.Section, notNull(c.Needs), c.PoolID, notNull(c.Instructors), c.Prerequisites, notNull(c.Reserves),
		}
	})
	if t := campus.Term; t != nil {
		execute(tb, db, "INSERT INTO terms (term_id, opens_at, closes_at, max_credits) VALUES ($1, $2, $3, $4)", t.ID, t.OpensAt, t.ClosesAt, t.MaxCredits)
	}
	copyRows(tb, db, "standings", []string{"term_id", "user_id", "opens_at", "max_credits"}, campus.Standings, func(s enrollment.Standing) []any {
		return []any{s.TermID, s.UserID, s.OpensAt, s.MaxCredits}
	})
	// Or else autovacuum would do it during the rush. An empty table is left out, so that no plan counts on its staying empty.
	tables := "users, courses, terms, standings"
	if s.past {
		execute(tb, db, pastTerms)
	}
	if s.archived {
		execute(tb, db, archivedTerms)
	}
	if s.transcripts {
		storeTranscripts(tb, db, campus)
		tables += ", completions"
	}
	if s.Scenario == loadgen.Day {
		storeDay(tb, db, campus)
		tables += ", pools, completions, enrollments"
	} else if s.past || s.archived {
		tables += ", enrollments"
	}
	execute(tb, db, "VACUUM ANALYZE "+tables)
}

func notNull[T any](list []T) []T { return append([]T{}, list...) }

func copyRows[T any](tb testing.TB, db *pgxpool.Pool, table string, columns []string, rows []T, values func(T) []any) {
	tb.Helper()
	_, err := db.CopyFrom(tb.Context(), pgx.Identifier{table}, columns, pgx.CopyFromSlice(len(rows), func(i int) ([]any, error) { return values(rows[i]), nil }))
	require.NoError(tb, err)
}

func execute(tb testing.TB, db *pgxpool.Pool, statements string, args ...any) {
	tb.Helper()
	_, err := db.Exec(tb.Context(), statements, args...)
	require.NoError(tb, err)
}

// newDatabase starts a Postgres that holds a completed scene, and no other store.
func newDatabase(b *testing.B, s scene) (url string, db *pgxpool.Pool) {
	b.Helper()
	server, err := localstack.StartPostgres(b.Context(), localstack.Options{Dir: b.TempDir(), Progress: os.Stderr})
	require.NoError(b, err)
	b.Cleanup(func() {
		server.Kill()
		require.NoError(b, server.Close())
	})
	store, err := postgres.New(server.URL)
	require.NoError(b, err)
	defer store.Close()
	require.NoError(b, store.Migrate(b.Context(), admin))
	db, err = pgxpool.New(b.Context(), server.URL)
	require.NoError(b, err)
	b.Cleanup(db.Close)
	s.store(b, db)
	return server.URL, db
}

// seatsIn reads the seats in a rush's own courses, where the export would read every past one too.
func seatsIn(db *pgxpool.Pool) loadgen.Seats {
	return func(ctx context.Context, visit func(courseID, userID string) bool) error {
		rows, _ := db.Query(ctx, "SELECT course_id, user_id FROM enrollments WHERE course_id LIKE 'BENCH-%' AND status = 'CONFIRMED'")
		defer rows.Close()
		var courseID, userID string
		for rows.Next() {
			if err := rows.Scan(&courseID, &userID); err != nil || !visit(courseID, userID) {
				return err
			}
		}
		return rows.Err()
	}
}
