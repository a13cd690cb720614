package postgres

import (
	"context"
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

// Audience is whom to tell. One field is set.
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
}

const lockNotifications = "SELECT pg_advisory_xact_lock(1380271945, 100)"

// Notify stores each notice for the active users in its audience, other than its actor, unless they have it.
func (s *Store) Notify(ctx context.Context, notices []Notice) error {
	return s.transact(ctx, begin(frozenAfter, byIndexOnly, lockNotifications), func(tx Tx) error {
		var arg db.NotifyStudentsParams
		for _, n := range notices {
			if quiet := n.To.AdminsOncePer; quiet > 0 {
				err := tx.q.NotifyAdmins(ctx, db.NotifyAdminsParams{
					EventID: n.EventID, Type: n.Type, Message: n.Message, Payload: n.Payload, ActorID: n.ActorID,
					At: n.CreatedAt, QuietBefore: n.CreatedAt.Add(-quiet), QuietAfter: n.CreatedAt.Add(quiet),
				})
				if err != nil {
					return err
				}
				continue
			}
			arg.EventIds = append(arg.EventIds, n.EventID)
			arg.Types = append(arg.Types, n.Type)
			arg.Messages = append(arg.Messages, n.Message)
			arg.Payloads = append(arg.Payloads, n.Payload)
			arg.Times = append(arg.Times, n.CreatedAt)
			arg.ActorIds = append(arg.ActorIds, n.ActorID)
			arg.UserIds = append(arg.UserIds, n.To.UserID)
			arg.CourseIds = append(arg.CourseIds, n.To.CourseID)
		}
		return tx.q.NotifyStudents(ctx, arg)
	})
}

// CourseNames maps those of the ids that are courses to their names.
func (r Reader) CourseNames(ctx context.Context, ids []string) (map[string]string, error) {
	rows, err := r.q.CoursesByID(ctx, ids)
	names := make(map[string]string, len(rows))
	for _, row := range rows {
		names[row.CourseID] = row.CourseName
	}
	return names, err
}

// Inbox returns a page of a user's notifications, newest first.
func (r Reader) Inbox(ctx context.Context, userID string, unreadOnly bool, page Page) ([]Notification, error) {
	rows, err := r.q.Inbox(ctx, db.InboxParams{UserID: userID, UnreadOnly: unreadOnly, Skip: page.skip(), Most: page.most()})
	return convert(rows, notification), err
}

// CountInbox counts a user's notifications.
func (r Reader) CountInbox(ctx context.Context, userID string) (total, unread int64, err error) {
	row, err := r.q.CountInbox(ctx, userID)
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

// NotifiedAfter returns the users of the next notifications, and the id to go on from.
func (r Reader) NotifiedAfter(ctx context.Context, after int64) (userIDs []string, last int64, err error) {
	rows, err := r.q.NotifiedAfter(ctx, after, 10*pageSize)
	if len(rows) == 0 {
		return nil, after, err
	}
	return convert(rows, func(row db.NotifiedAfterRow) string { return row.UserID }), rows[len(rows)-1].NotificationID, err
}
