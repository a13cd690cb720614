package postgres

import (
	"context"
	"slices"
	"time"

	"registrar/internal/postgres/db"
)

// Notification is what one user was told.
type Notification struct {
	ID      int64
	Type    string
	Message string
	// Payload is a JSON object.
	Payload   []byte
	Read      bool
	CreatedAt time.Time
}

func notification(row db.Notification) Notification {
	return Notification{row.NotificationID, row.Type, row.Message, row.Payload, row.Read, row.CreatedAt.UTC()}
}

// Audience is whom to tell. One field is set, or none for nobody.
type Audience struct {
	UserID string
	// CourseID means the students who are in the course or on its waitlist.
	CourseID string
	// AdminsOncePer means the admins, once for each burst of notices that are less than this apart.
	AdminsOncePer time.Duration
}

// Notice is a notification that is yet to be addressed.
type Notice struct {
	Notification
	EventID string
	ActorID string
	To      Audience
	// Personal has what some of the audience are told instead.
	Personal map[string]Notification
	// Mail, if set, also queues a message for each user who is told.
	Mail *Heading
	// MailOnly is for a user's own deed, which makes no notification.
	MailOnly bool
}

func (n Notice) toldTo(userID string) Notification {
	if personal, found := n.Personal[userID]; found {
		return personal
	}
	return n.Notification
}

// joinedBy keeps an event that is read late from those who came after it. The margin is for the stores' clocks.
func (n Notice) joinedBy() time.Time { return n.CreatedAt.Add(time.Minute) }

const lockNotifications = "SELECT pg_advisory_xact_lock(1380271945, 100)"

// notifyTimeout bounds each step of Notify. The whole has no bound, since removing a term's courses may
// make millions of notifications.
const notifyTimeout = 20 * time.Second

// Notify stores each notice for the active users in its audience, other than its actor, unless they have
// it. It commits as it goes. A notice that it has once finished is told to nobody again, whoever has come since.
func (s *Store) Notify(ctx context.Context, notices []Notice) error {
	notices, err := s.unfinished(ctx, notices)
	if err != nil || len(notices) == 0 {
		return err
	}
	w := &notifier{store: s, mailed: map[string]Notice{}}
	var own outgoing
	for _, n := range notices {
		if n.Mail != nil {
			w.mailed[n.EventID] = n
		}
		switch {
		case n.MailOnly:
			own.add(n, n.To.UserID)
		case n.To.AdminsOncePer > 0:
			err = w.admins(ctx, n)
		case n.To.CourseID != "":
			err = w.course(ctx, n)
		case n.To.UserID != "":
			err = w.user(ctx, n, n.To.UserID)
		}
		if err != nil {
			return err
		}
	}
	if err := w.flush(ctx); err != nil {
		return err
	}
	return w.write(ctx, func(ctx context.Context, q *db.Queries) error {
		if err := own.queue(ctx, q); err != nil {
			return err
		}
		return q.MarkNotified(ctx, noticeIDs(notices))
	})
}

func noticeIDs(notices []Notice) []string {
	return convert(notices, func(n Notice) string { return n.EventID })
}

func (s *Store) unfinished(ctx context.Context, notices []Notice) ([]Notice, error) {
	ctx, cancel := context.WithTimeout(ctx, notifyTimeout)
	defer cancel()
	finished, err := s.q.NotifiedEvents(ctx, noticeIDs(notices))
	slices.Sort(finished)
	return slices.DeleteFunc(slices.Clone(notices), func(n Notice) bool {
		_, found := slices.BinarySearch(finished, n.EventID)
		return found
	}), err
}

// notifier gathers addressed notices, and writes them a page at a time.
type notifier struct {
	store *Store
	page  db.NotifyStudentsParams
	// mailed has the notices that are also mail, by event. Only a new notification queues any, and in its own transaction.
	mailed map[string]Notice
}

func (w *notifier) user(ctx context.Context, n Notice, userID string) error {
	n.Notification = n.toldTo(userID)
	p := &w.page
	p.EventIds = append(p.EventIds, n.EventID)
	p.Types = append(p.Types, n.Type)
	p.Messages = append(p.Messages, n.Message)
	p.Payloads = append(p.Payloads, n.Payload)
	p.Times = append(p.Times, n.CreatedAt)
	p.ActorIds = append(p.ActorIds, n.ActorID)
	p.UserIds = append(p.UserIds, userID)
	if len(p.UserIds) < pageSize {
		return nil
	}
	return w.flush(ctx)
}

func (w *notifier) course(ctx context.Context, n Notice) error {
	return scan(func(last string) ([]string, error) {
		ctx, cancel := context.WithTimeout(ctx, notifyTimeout)
		defer cancel()
		return w.store.q.StudentsAfter(ctx, db.StudentsAfterParams{CourseID: n.To.CourseID, JoinedBy: n.joinedBy(), After: last, Most: pageSize})
	}, func(userIDs []string) error {
		for _, userID := range userIDs {
			if err := w.user(ctx, n, userID); err != nil {
				return err
			}
		}
		return nil
	})
}

func (w *notifier) admins(ctx context.Context, n Notice) error {
	return w.write(ctx, func(ctx context.Context, q *db.Queries) error {
		told, err := q.NotifyAdmins(ctx, db.NotifyAdminsParams{
			EventID: n.EventID, Type: n.Type, Message: n.Message, Payload: n.Payload, ActorID: n.ActorID, JoinedBy: n.joinedBy(),
			At: n.CreatedAt, QuietBefore: n.CreatedAt.Add(-n.To.AdminsOncePer), QuietAfter: n.CreatedAt.Add(n.To.AdminsOncePer),
		})
		if err != nil {
			return err
		}
		var mail outgoing
		for _, userID := range told {
			mail.add(n, userID)
		}
		return mail.queue(ctx, q)
	})
}

func (w *notifier) flush(ctx context.Context) error {
	page := w.page
	if w.page = (db.NotifyStudentsParams{}); len(page.UserIds) == 0 {
		return nil
	}
	return w.write(ctx, func(ctx context.Context, q *db.Queries) error {
		told, err := q.NotifyStudents(ctx, page)
		if err != nil {
			return err
		}
		var mail outgoing
		for _, row := range told {
			mail.add(w.mailed[row.EventID], row.UserID)
		}
		return mail.queue(ctx, q)
	})
}

// write takes the writers' turn, so that ids commit in order.
func (w *notifier) write(ctx context.Context, insert func(context.Context, *db.Queries) error) error {
	ctx, cancel := context.WithTimeout(ctx, notifyTimeout)
	defer cancel()
	return w.store.transact(ctx, begin(frozenAfter, byIndexOnly, lockNotifications), func(tx Tx) error { return insert(ctx, tx.q) })
}

// InboxFilter narrows a user's notifications. An empty field lets everything through.
type InboxFilter struct {
	TermID     string
	UnreadOnly bool
}

// Inbox returns a page of a user's notifications, newest first.
func (r Reader) Inbox(ctx context.Context, userID string, f InboxFilter, page Page) ([]Notification, error) {
	rows, err := r.q.Inbox(ctx, db.InboxParams{UserID: userID, TermID: f.TermID, UnreadOnly: f.UnreadOnly, Skip: page.skip(), Most: page.most()})
	return convert(rows, notification), err
}

// CountInbox counts those of a user's notifications that match, and all that are unread.
func (r Reader) CountInbox(ctx context.Context, userID string, f InboxFilter) (total, unread int64, err error) {
	row, err := r.q.CountInbox(ctx, f.UnreadOnly, f.TermID, userID)
	return row.Total, row.Unread, err
}

// MarkRead marks some or all of a user's notifications as read, and counts those that it found.
func (s *Store) MarkRead(ctx context.Context, userID string, ids []int64, all bool) (int64, error) {
	return s.q.MarkRead(ctx, userID, ids, all)
}

// NotificationsAfter returns a user's next notifications, oldest first.
func (r Reader) NotificationsAfter(ctx context.Context, userID string, after int64, most int) ([]Notification, error) {
	rows, err := r.q.NotificationsAfter(ctx, userID, after, int32(most))
	return convert(rows, notification), err
}

// NewestNotification returns the id below which no more notifications will appear.
func (r Reader) NewestNotification(ctx context.Context) (int64, error) {
	return r.q.NewestNotification(ctx)
}

// Addressed is a notification with its user.
type Addressed struct {
	Notification
	UserID string
}

// NotifiedAfter returns everyone's next notifications, oldest first.
func (r Reader) NotifiedAfter(ctx context.Context, after int64, most int) ([]Addressed, error) {
	rows, err := r.q.NotifiedAfter(ctx, after, int32(most))
	return convert(rows, func(row db.Notification) Addressed { return Addressed{notification(row), row.UserID} }), err
}
