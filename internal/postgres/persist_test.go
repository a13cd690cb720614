package postgres

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/tests/teststore"
)

// partition feeds Persist, on a database with the students S1 to S200 and the courses ART and BIO.
type partition struct {
	*Store
	t      *testing.T
	offset int64
	seq    int64
}

func newPartition(t *testing.T, capacity int) *partition {
	t.Helper()
	store, err := New(teststore.Postgres(t))
	require.NoError(t, err)
	t.Cleanup(store.Close)
	require.NoError(t, store.Migrate(t.Context(), "ADMIN"))
	p := &partition{Store: store, t: t}
	p.exec("INSERT INTO users (user_id, username, email) SELECT 'S' || n, 'Student', n || '@example.edu' FROM generate_series(1, 200) n")
	p.exec("INSERT INTO courses (course_id, course_name, total_capacity) VALUES ('ART', 'Art', $1), ('BIO', 'Biology', $1)", capacity)
	return p
}

func (p *partition) exec(sql string, args ...any) {
	p.t.Helper()
	_, err := p.pool.Exec(p.t.Context(), sql, args...)
	require.NoError(p.t, err)
}

// change makes the next change of epoch 1.
func (p *partition) change(user, course string, status enrollment.Status) enrollment.Change {
	p.seq++
	return enrollment.Change{
		Version: enrollment.Format, UserID: user, Moves: []enrollment.Move{{CourseID: course, Status: status}},
		Stamp: enrollment.Stamp{Epoch: 1, Seq: p.seq}, Time: time.Now(),
	}
}

func replacing(course string, c enrollment.Change) enrollment.Change {
	if c.Moves[0].Replaces = course; c.Moves[0].Status == enrollment.Confirmed {
		c.Moves = append(c.Moves, enrollment.Move{CourseID: course, Status: enrollment.Cancelled})
	}
	return c
}

func (p *partition) batch(changes ...enrollment.Change) Batch {
	batch := Batch{TopicID: "log", Stored: p.offset, Next: p.offset + int64(len(changes))}
	for i, change := range changes {
		batch.Records = append(batch.Records, Record{Offset: p.offset + int64(i), Value: event.RecordOf(&change).Bytes})
	}
	return batch
}

// persist returns the counts alone.
func (p *partition) persist(changes ...enrollment.Change) Persisted {
	p.t.Helper()
	batch := p.batch(changes...)
	persisted, err := p.Persist(p.t.Context(), batch)
	require.NoError(p.t, err)
	p.offset, persisted.Rows, persisted.Done = batch.Next, nil, nil
	return persisted
}

func (p *partition) texts(sql string) []string {
	p.t.Helper()
	rows, _ := p.pool.Query(p.t.Context(), sql)
	texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(p.t, err)
	return texts
}

func (p *partition) rows() []string {
	return p.texts("SELECT concat_ws(' ', course_id, user_id, status) FROM enrollments ORDER BY course_id, user_id")
}

// counters lists each course's seats taken, seats free and students waiting.
func (p *partition) counters() []string {
	return p.texts("SELECT concat_ws(' ', course_id, enrolled, available_seats, waitlisted) FROM courses ORDER BY course_id")
}

func (p *partition) onlyDeadLetter() DeadLetter {
	p.t.Helper()
	letters, err := p.OpenDeadLetters(p.t.Context(), "", "", Page{Size: 2})
	require.NoError(p.t, err)
	require.Len(p.t, letters, 1)
	return letters[0]
}

func (p *partition) reject(condition string) {
	p.exec("ALTER TABLE enrollments DROP CONSTRAINT IF EXISTS rejected, ADD CONSTRAINT rejected CHECK (NOT (" + condition + ")) NOT VALID")
}

func TestAnyOrderAndRepetitionComesToTheSameRows(t *testing.T) {
	p := newPartition(t, 10)
	log := []enrollment.Change{
		p.change("S1", "ART", enrollment.Confirmed), p.change("S1", "ART", enrollment.Cancelled), p.change("S1", "ART", enrollment.Confirmed),
		p.change("S2", "ART", enrollment.Confirmed), p.change("S2", "BIO", enrollment.Waitlisted), p.change("S2", "BIO", enrollment.Confirmed),
		p.change("S3", "BIO", enrollment.Waitlisted), p.change("S3", "BIO", enrollment.Cancelled), p.change("S3", "BIO", enrollment.Waitlisted),
	}
	log[4], log[5] = replacing("ART", log[4]), replacing("ART", log[5])
	for seed := range uint64(15) {
		p.exec("DELETE FROM enrollments")
		random, delivered := rand.New(rand.NewPCG(seed, 0)), slices.Repeat(log, 2)
		random.Shuffle(len(delivered), func(i, j int) { delivered[i], delivered[j] = delivered[j], delivered[i] })
		for batch := range slices.Chunk(delivered, 1+random.IntN(6)) {
			p.persist(batch...)
		}
		assert.Equal(t, []string{"ART S1 CONFIRMED", "ART S2 CANCELLED", "BIO S2 CONFIRMED", "BIO S3 WAITLISTED"}, p.rows(), "seed %d", seed)
		assert.Equal(t, []string{"ART 1 9 0", "BIO 1 9 1"}, p.counters(), "seed %d", seed)
	}
}

func TestPoisonIsParkedOnceAndTheRestOfItsBatchCommits(t *testing.T) {
	p := newPartition(t, 200)
	p.reject("user_id = 'S78'")
	var changes []enrollment.Change
	for i := range 200 {
		changes = append(changes, p.change(fmt.Sprint("S", i+1), "ART", enrollment.Confirmed))
	}
	assert.Equal(t, Persisted{Applied: 199, Parked: 1}, p.persist(changes...))
	assert.Equal(t, Persisted{Superseded: 199}, p.persist(changes...))
	assert.Equal(t, []string{"ART 199 1 0", "BIO 0 200 0"}, p.counters())
	letter := p.onlyDeadLetter()
	assert.Equal(t, []any{"S78", "23514", int64(77)}, []any{letter.UserID, letter.Code, letter.Offset})
}

func TestATransientErrorParksNothing(t *testing.T) {
	p := newPartition(t, 1)
	p.exec("CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$")
	p.exec("CREATE TRIGGER stall BEFORE INSERT ON enrollments EXECUTE FUNCTION stall()")
	change := p.change("S1", "ART", enrollment.Confirmed)
	_, err := p.Persist(t.Context(), p.batch(change))
	require.Equal(t, "53100", sqlState(err))
	p.exec("DROP TRIGGER stall ON enrollments")
	assert.Equal(t, Persisted{Applied: 1}, p.persist(change))
	assert.Empty(t, p.texts("SELECT error_code FROM dead_letters"))
}

func TestASwapIsParkedWhole(t *testing.T) {
	for _, half := range []string{"course_id = 'BIO'", "status = 'CANCELLED'"} {
		p := newPartition(t, 1)
		p.persist(p.change("S1", "ART", enrollment.Confirmed))
		p.reject(half)
		swap := replacing("ART", p.change("S1", "BIO", enrollment.Confirmed))
		assert.Equal(t, Persisted{Parked: 1}, p.persist(swap), half)
		assert.Equal(t, []string{"ART S1 CONFIRMED"}, p.rows(), half)
	}
}

func TestOnlyTheReplayOfAnOpenDeadLetterPassesTheFence(t *testing.T) {
	p := newPartition(t, 2)
	p.reject("true")
	parked, late := p.change("S1", "ART", enrollment.Confirmed), p.change("S2", "ART", enrollment.Confirmed)
	p.persist(parked)
	p.reject("false")
	require.NoError(t, p.RaiseFence(t.Context(), 2))
	require.NoError(t, p.RaiseFence(t.Context(), 1), "it never falls")

	replay := parked
	replay.DeadLetterID, late.DeadLetterID = p.onlyDeadLetter().ID, p.onlyDeadLetter().ID
	assert.Equal(t, Persisted{Fenced: 2}, p.persist(parked, late))
	assert.Equal(t, Persisted{Applied: 1}, p.persist(replay))
	assert.Equal(t, Persisted{Fenced: 1}, p.persist(replay))
	assert.Equal(t, []string{"ART S1 CONFIRMED"}, p.rows())
	assert.Equal(t, []string{"RESOLVED"}, p.texts("SELECT state FROM dead_letters"))
}

func TestAPurgeVoidsItsStampAndNoLaterOne(t *testing.T) {
	p := newPartition(t, 1)
	p.reject("true")
	purged := p.change("S1", "ART", enrollment.Confirmed)
	p.persist(purged)
	id := p.onlyDeadLetter().ID
	require.NoError(t, p.Transact(t.Context(), func(tx Tx) error {
		_, err := tx.CloseDeadLetters(t.Context(), []int64{id}, Purged)
		return err
	}))
	p.reject("false")
	assert.Equal(t, Persisted{Superseded: 1}, p.persist(purged))
	assert.Empty(t, p.rows())
	assert.Equal(t, Persisted{Applied: 1}, p.persist(p.change("S1", "ART", enrollment.Confirmed)))
}

func TestAWorkerThatFellBehindWritesNothing(t *testing.T) {
	p := newPartition(t, 2)
	stale := p.batch(p.change("S1", "ART", enrollment.Confirmed))
	p.persist(p.change("S2", "ART", enrollment.Confirmed))
	_, err := p.Persist(t.Context(), stale)
	require.ErrorIs(t, err, ErrOffsetMoved)
	assert.Equal(t, []string{"ART S2 CONFIRMED"}, p.rows())
}

func TestNoWriterCanOverbook(t *testing.T) {
	p := newPartition(t, 3)
	results := make(chan error)
	for i := range 20 {
		go func() {
			_, err := p.pool.Exec(t.Context(), "INSERT INTO enrollments (course_id, user_id) VALUES ('ART', $1)", fmt.Sprint("S", i+1))
			results <- err
		}()
	}
	for range 20 {
		if err := <-results; err != nil {
			assert.ErrorContains(t, err, "courses_never_overbooked")
		}
	}
	p.exec("INSERT INTO enrollments (course_id, user_id, status) VALUES ('ART', 'S100', 'WAITLISTED'), ('BIO', 'S101', 'CONFIRMED')")
	for _, sql := range []string{
		"UPDATE enrollments SET status = 'CONFIRMED'",
		"UPDATE enrollments SET course_id = 'ART'",
		"UPDATE courses SET total_capacity = 2",
	} {
		_, err := p.pool.Exec(t.Context(), sql)
		assert.ErrorContains(t, err, "courses_never_overbooked", sql)
	}
	assert.Equal(t, Persisted{Parked: 1}, p.persist(p.change("S200", "ART", enrollment.Confirmed)))
	assert.Equal(t, []string{"ART 3 0 1", "BIO 1 2 0"}, p.counters())
}

func TestASettledJournalRowWaitsForTheBatchesUnderWay(t *testing.T) {
	p := newPartition(t, 10)
	p.persist(p.change("S1", "ART", enrollment.Confirmed))
	settled := make(chan int64, 1)
	require.NoError(t, p.transact(t.Context(), begin(time.Minute, lockFenceShared), func(tx Tx) error {
		go func() {
			row, err := p.SettledJournalRow(t.Context())
			assert.NoError(t, err)
			settled <- row
		}()
		for len(p.texts("SELECT mode FROM pg_locks JOIN pg_database d ON d.oid = database WHERE NOT granted AND datname = current_database()")) == 0 {
			require.Empty(t, settled, "it did not wait")
		}
		return tx.q.WriteJournal(t.Context(), journalChanges, []byte("[]"))
	}))
	assert.Equal(t, p.texts("SELECT max(journal_id)::text FROM journal"), []string{fmt.Sprint(<-settled)})
}
