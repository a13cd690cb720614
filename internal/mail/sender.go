package mail

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	gomail "github.com/wneessen/go-mail"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"registrar/internal/postgres"
)

// Sender empties the outbox.
type Sender struct {
	Letterhead
	// Server is nil to catch messages in place of sending them.
	Server *Server
	// Pace has a token for each message that is tried.
	Pace        *rate.Limiter
	Connections int
}

// Tally counts what became of messages.
type Tally struct {
	Sent     int `json:"sent"`
	Deferred int `json:"deferred"`
	Failed   int `json:"failed"`
	Skipped  int `json:"skipped"`
}

const storeTimeout = 10 * time.Second

// Send works through the messages that are due, until there is none, the server fails, or stop ends. Those in hand then
// finish under ctx. A server that fails is an error only if it took none.
func (s *Sender) Send(ctx, stop context.Context, store *postgres.Store) (Tally, error) {
	r := &round{Sender: s, store: store}
	lanes, taking := errgroup.WithContext(stop)
	lanes.SetLimit(s.Connections)
	err := r.each(ctx, taking, func(m postgres.Mail) { lanes.Go(func() error { return r.deliver(ctx, m) }) })
	err = errors.Join(err, lanes.Wait())
	for _, idle := range r.idle {
		idle.close()
	}
	if r.problem == nil || r.tally.Sent > 0 {
		return r.tally, r.apartFromServer(err)
	}
	slog.WarnContext(ctx, "mail is waiting for its server", "error", r.problem)
	return r.tally, errors.Join(r.problem, r.write(ctx, func(ctx context.Context) error { return store.NoteMailProblem(ctx, r.problem.Error()) }))
}

// round is one call of Send.
type round struct {
	*Sender
	store *postgres.Store

	mu      sync.Mutex
	idle    []*session
	tally   Tally
	problem error
	// recovered is done once the server has answered for a message.
	recovered sync.Once
}

func (r *round) apartFromServer(err error) error {
	if r.problem != nil && errors.Is(err, r.problem) {
		return nil
	}
	return err
}

func (r *round) write(ctx context.Context, statement func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return statement(ctx)
}

// each passes on the messages that someone should get, at the pace.
func (r *round) each(ctx, taking context.Context, deliver func(postgres.Mail)) error {
	var number int64
	err := r.write(ctx, func(ctx context.Context) (err error) {
		number, err = r.store.BeginMailRound(ctx)
		return err
	})
	// The wait comes first, so that the user is read just before the message goes. One that is skipped needs no token.
	for paid := false; err == nil && taking.Err() == nil && (paid || r.Pace.Wait(taking) == nil); {
		var m postgres.Mail
		var found bool
		err = r.write(ctx, func(ctx context.Context) (err error) {
			m, found, err = r.store.TakeMail(ctx, number)
			return err
		})
		switch paid = true; {
		case !found:
			return err
		case !m.Active:
			err = r.end(ctx, m, &r.tally.Skipped, postgres.MailSkipped, "The user has been removed")
		case m.Muted:
			err = r.end(ctx, m, &r.tally.Skipped, postgres.MailSkipped, "The user has turned this kind of email off")
		default:
			paid = false
			deliver(m)
		}
	}
	return err
}

func (r *round) count(counter *int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	*counter++
}

func (r *round) end(ctx context.Context, m postgres.Mail, counter *int, state postgres.MailState, detail string) error {
	r.count(counter)
	return r.write(ctx, func(ctx context.Context) error { return r.store.SetMailState(ctx, m.ID, state, detail) })
}

// deliver sends first and records after, so a crash in between sends the message twice, and never loses it.
func (r *round) deliver(ctx context.Context, m postgres.Mail) error {
	msg, err := r.compose(m)
	switch {
	case err != nil:
		return r.end(ctx, m, &r.tally.Failed, postgres.MailFailed, "Not sent: "+err.Error())
	case r.Server == nil:
		return r.end(ctx, m, &r.tally.Sent, postgres.MailCaught, "")
	}
	err = r.transmit(ctx, msg)
	refused, _ := errors.AsType[*refusal](err)
	switch {
	case err == nil:
		return errors.Join(r.end(ctx, m, &r.tally.Sent, postgres.MailSent, ""), r.noteRecovery(ctx))
	case ctx.Err() != nil:
		return ctx.Err()
	case refused == nil:
		return errors.Join(r.noteProblem(err), r.write(ctx, func(ctx context.Context) error {
			return r.store.SetMailState(ctx, m.ID, postgres.MailQueued, m.Detail)
		}))
	case refused.permanent:
		return errors.Join(r.end(ctx, m, &r.tally.Failed, postgres.MailFailed, refused.reply), r.noteRecovery(ctx))
	}
	// One that breaks the connection is put off too, or it could keep its place before all others for ever.
	r.count(&r.tally.Deferred)
	err = r.write(ctx, func(ctx context.Context) error {
		return r.store.DeferMail(ctx, m.ID, retryDelay(m.Deferrals), refused.reply)
	})
	if refused.broke != nil {
		return errors.Join(r.noteProblem(refused.broke), err)
	}
	return errors.Join(err, r.noteRecovery(ctx))
}

// noteProblem returns the round's first, which stands for all.
func (r *round) noteProblem(err error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.problem == nil {
		r.problem = err
	}
	return r.problem
}

func (r *round) noteRecovery(ctx context.Context) (err error) {
	r.recovered.Do(func() {
		err = r.write(ctx, func(ctx context.Context) error { return r.store.NoteMailProblem(ctx, "") })
	})
	return err
}

// retryDelay is 5 s, 15 s, 45 s and so on, up to an hour.
func retryDelay(deferrals int) time.Duration {
	delay := 5 * time.Second
	for range min(deferrals, 6) {
		delay *= 3
	}
	return min(delay, time.Hour)
}

// transmit opens a connection only if all that are open are busy.
func (r *round) transmit(ctx context.Context, msg *gomail.Msg) (err error) {
	var s *session
	r.mu.Lock()
	if last := len(r.idle) - 1; last >= 0 {
		s, r.idle = r.idle[last], r.idle[:last]
	}
	r.mu.Unlock()
	if s == nil {
		if s, err = r.Server.connect(ctx); err != nil {
			return err
		}
	}
	if err := s.send(ctx, msg); err != nil {
		s.close()
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.idle = append(r.idle, s)
	return nil
}

// SendTest sends one message past the outbox, to try the settings.
func (s *Sender) SendTest(ctx context.Context, address string) error {
	msg, err := s.compose(postgres.Mail{
		Heading: postgres.Heading{Subject: "A test of Registrar's email", Link: "/"}, EventID: rand.Text(), OccurredAt: time.Now(),
		Name: "operator", Email: address, Message: "The mail settings work.",
	})
	if err != nil {
		return errors.New("that is not one address, such as name@example.edu")
	}
	session, err := s.Server.connect(ctx)
	if err != nil {
		return err
	}
	defer session.close()
	err = session.send(ctx, msg)
	if refused, ok := errors.AsType[*refusal](err); ok {
		return errors.New("the message was not taken: " + refused.reply)
	}
	return err
}

const day = 24 * time.Hour

// Tidy gives up on what has waited for three days, and deletes what ended 30 days ago.
func Tidy(ctx context.Context, store *postgres.Store) error {
	return errors.Join(store.ExpireMail(ctx, 3*day, "Not sent within three days."), store.TrimMail(ctx, 30*day))
}
