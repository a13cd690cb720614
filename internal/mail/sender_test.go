package mail

import (
	"context"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/time/rate"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/tests/mailpit"
	"registrar/tests/teststore"
)

// office has the users ann, bob and cat, and a server that takes only addresses at example.edu.
type office struct {
	t      *testing.T
	store  *postgres.Store
	db     *pgxpool.Pool
	pit    *mailpit.Server
	sender *Sender
}

func newOffice(t *testing.T) office {
	t.Helper()
	t.Parallel()
	url, pit := teststore.Postgres(t), mailpit.Start(t, `--smtp-allowed-recipients=@example\.edu$`)
	store, err := postgres.New(url)
	require.NoError(t, err)
	t.Cleanup(store.Close)
	require.NoError(t, store.Migrate(t.Context(), "ADMIN"))
	db, err := pgxpool.New(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(db.Close)
	o := office{t, store, db, pit, senderFor(t, "smtp://"+pit.Addr, nil)}
	o.exec("INSERT INTO users (user_id, username, email) SELECT id, id, id || '@example.edu' FROM unnest('{ann,bob,cat}'::text[]) id")
	return o
}

func (o office) exec(sql string) {
	o.t.Helper()
	_, err := o.db.Exec(o.t.Context(), sql)
	require.NoError(o.t, err)
}

// queue names the event and the subject alike.
func (o office) queue(subject string, kind Kind, userIDs ...string) {
	o.t.Helper()
	var notices []postgres.Notice
	for _, id := range userIDs {
		notices = append(notices, postgres.Notice{
			Notification: postgres.Notification{Payload: []byte("{}"), CreatedAt: time.Now()}, EventID: subject, To: postgres.Audience{UserID: id},
			Mail: &postgres.Heading{Kind: string(kind), Subject: subject, Urgent: kind == Waitlists},
		})
	}
	require.NoError(o.t, o.store.Notify(o.t.Context(), notices))
}

func (o office) try() (Tally, error) { return o.sender.Send(o.t.Context(), o.t.Context(), o.store) }

func (o office) send() Tally {
	o.t.Helper()
	tally, err := o.try()
	require.NoError(o.t, err)
	return tally
}

func (o office) latest(userID string) postgres.Mail {
	o.t.Helper()
	messages, _, err := o.store.Outbox(o.t.Context(), "", userID, postgres.Page{Size: 1})
	require.NoError(o.t, err)
	require.Len(o.t, messages, 1)
	return messages[0]
}

func (o office) backlog() postgres.MailBacklog {
	o.t.Helper()
	backlog, err := o.store.MailBacklog(o.t.Context())
	require.NoError(o.t, err)
	return backlog
}

func TestWhatIsTemporaryIsRetriedAndWhatIsPermanentRecorded(t *testing.T) {
	o := newOffice(t)
	o.exec("UPDATE users SET email = 'bob@example.org' WHERE user_id = 'bob'; UPDATE users SET email = 'cat@@example.edu' WHERE user_id = 'cat'")
	o.queue("first", Holds, "ann")
	o.pit.Refuse("Recipient", 451)
	assert.Equal(t, Tally{Deferred: 1}, o.send())
	deferred := o.latest("ann")
	assert.Contains(t, deferred.Detail, "451")
	assert.Equal(t, 5*time.Second, deferred.DueAt.Sub(deferred.UpdatedAt))
	o.exec("UPDATE mail_outbox SET due_at = now() + interval '1 hour'")

	o.pit.Refuse("Recipient", 0)
	o.queue("second", Holds, "bob", "cat", "ann")
	assert.Equal(t, Tally{Sent: 1, Failed: 2}, o.send(), "one that waits or fails holds up no other")
	assert.Contains(t, o.latest("bob").Detail, "550")
	assert.Contains(t, o.latest("cat").Detail, "not an address")

	o.exec("UPDATE mail_outbox SET due_at = now()")
	assert.Equal(t, Tally{Sent: 1}, o.send())
	assert.Equal(t, letterhead.messageID(deferred), o.pit.Read("ann@example.edu")[1].MessageID)
	assert.Equal(t, postgres.MailBacklog{Mode: "OFF", Sent: 2, Failed: 2}, o.backlog())
}

func TestAFaultOfTheServerIsNoMessages(t *testing.T) {
	o := newOffice(t)
	o.queue("news", Holds, "ann", "bob")
	waits := func(problem string) {
		t.Helper()
		_, err := o.try()
		require.ErrorContains(t, err, problem)
		backlog := o.backlog()
		assert.Contains(t, backlog.Problem, problem)
		assert.Equal(t, []int64{2, 0, 0}, []int64{backlog.Queued, backlog.Deferred, backlog.Failed})
	}
	o.pit.Refuse("Sender", 550)
	waits("MAIL FROM: 550")
	o.pit.Refuse("Recipient", 421)
	waits("RCPT TO: 421")
	o.pit.Kill()
	waits("connecting")

	require.NoError(t, o.pit.Restart(t.Context()))
	assert.Equal(t, Tally{Sent: 2}, o.send())
	o.queue("more", Holds, "ann")
	assert.Empty(t, o.backlog().Problem)
}

func TestAServerThatHangsIsLeftWhenTheWorkerStops(t *testing.T) {
	o := newOffice(t)
	o.queue("news", Holds, "ann")
	o.pit.Pause()
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := o.sender.Send(ctx, ctx, o.store)
		ended <- err
	}()
	require.Eventually(t, func() bool { return o.latest("ann").State == postgres.MailSending }, time.Minute, 10*time.Millisecond)
	cancel()
	require.ErrorIs(t, <-ended, context.Canceled)

	o.pit.Resume()
	assert.Equal(t, Tally{Sent: 1}, o.send(), "the next round takes over what was in hand")
}

func TestAnEarlierRoundTakesNothing(t *testing.T) {
	o := newOffice(t)
	o.queue("news", Holds, "ann")
	earlier, err := o.store.BeginMailRound(t.Context())
	require.NoError(t, err)
	_, err = o.store.BeginMailRound(t.Context())
	require.NoError(t, err)
	_, found, err := o.store.TakeMail(t.Context(), earlier)
	require.NoError(t, err)
	assert.False(t, found)
}

func TestTheUserIsReadWhenTheMessageGoes(t *testing.T) {
	o := newOffice(t)
	o.queue("hold", Holds, "ann", "bob", "cat")
	o.queue("permit", Permits, "cat")
	o.exec("UPDATE users SET email = 'new@example.edu' WHERE user_id = 'ann'; UPDATE users SET is_active = false WHERE user_id = 'bob'")
	_, err := SetPreferences(t.Context(), o.store, enrollment.Actor{}, "cat", Wanted{Holds: false})
	require.NoError(t, err)
	assert.Equal(t, Tally{Sent: 2, Skipped: 2}, o.send())
	assert.Len(t, o.pit.Read("new@example.edu"), 1)
	assert.Equal(t, "permit", o.pit.Read("cat@example.edu")[0].Subject)
}

func TestUrgentMailGoesFirstAndAllKeepsThePace(t *testing.T) {
	o := newOffice(t)
	o.queue("draw", Draws, "ann", "bob", "cat")
	o.queue("offer", Waitlists, "cat")
	// The fourth token is an hour off, and the round ends before that.
	o.sender.Pace = rate.NewLimiter(rate.Every(time.Hour), 3)
	stop, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	tally, err := o.sender.Send(t.Context(), stop, o.store)
	require.NoError(t, err)
	assert.Equal(t, Tally{Sent: 3}, tally)
	toCat := o.pit.Read("cat@example.edu")
	require.Len(t, toCat, 1)
	assert.Equal(t, "offer", toCat[0].Subject)
}

func TestOldRowsExpireAndGo(t *testing.T) {
	o := newOffice(t)
	o.queue("sent", Holds, "ann", "bob")
	o.send()
	o.queue("waiting", Holds, "bob", "cat")
	o.exec(`UPDATE mail_outbox SET updated_at = now() - interval '31 days' WHERE user_id = 'ann';
		UPDATE mail_outbox SET queued_at = now() - interval '4 days', detail = '452 Full' WHERE user_id = 'cat'`)
	require.NoError(t, Tidy(t.Context(), o.store))
	left, _, err := o.store.Outbox(t.Context(), "", "", postgres.Page{Size: 10})
	require.NoError(t, err)
	var told []string
	for _, m := range left {
		told = append(told, m.UserID+" "+string(m.State)+" "+m.Detail)
	}
	assert.ElementsMatch(t, []string{"bob SENT ", "bob QUEUED ", "cat FAILED Not sent within three days. 452 Full"}, told)
}

func TestRetryDelaysGrowToAnHour(t *testing.T) {
	assert.Equal(t, []time.Duration{5 * time.Second, 45 * time.Second, time.Hour, time.Hour},
		[]time.Duration{retryDelay(0), retryDelay(2), retryDelay(6), retryDelay(1000)})
}
