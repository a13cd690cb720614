package api

import (
	"context"
	"encoding/json"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/notify"
	"registrar/internal/postgres"
)

func (s *Server) notificationRoutes(api huma.API) {
	const tag, inbox = "Notifications", "/users/{userId}/notifications"
	handle(api, route{id: "listNotifications", at: "GET " + inbox, tag: tag, access: access.Owner, summary: "List a user's notifications, newest first"}, s.listNotifications)
	handle(api, route{
		id: "markNotificationsRead", at: "POST " + inbox + "/read", tag: tag, access: access.Owner, summary: "Mark some or all notifications as read",
		doc: "An id that is not one of the user's is ignored.",
	}, s.markNotificationsRead)
	handle(api, route{id: "markNotificationRead", at: "POST " + inbox + "/{id}/read", tag: tag, access: access.Owner, summary: "Mark one notification as read"}, s.markNotificationRead)
	events := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString}}
	handle(api, route{
		id: "streamNotifications", at: "GET " + inbox + "/stream", tag: tag, access: access.Owner, summary: "Follow a user's notifications",
		doc: "Server-sent events named `notification`, whose data is an item of the list. " +
			"When the stream ends, connect again with the last id that it sent, and nothing is missed.",
		responses: map[string]*huma.Response{"200": {Description: "Server-sent events", Content: map[string]*huma.MediaType{"text/event-stream": events}}},
	}, s.streamNotifications)
}

type notification struct {
	ID        int64               `json:"id"`
	Type      string              `json:"type" enum:"COURSE_REMOVED,COURSE_RESTORED,ENROLLED_BY_STAFF,DROPPED_BY_STAFF,WAITLIST_PROMOTED,WAITLIST_PASSED_OVER,REQUEST_PURGED,DEAD_LETTERS,TIME_CHANGED,ROOM_CHANGED,HOLD_PLACED,HOLD_LIFTED,PERMIT_GRANTED,DRAW_RESULT,SEAT_OFFERED,OFFER_ENDING,OFFER_EXPIRED"`
	Message   string              `json:"message"`
	Payload   notificationPayload `json:"payload"`
	Read      bool                `json:"read"`
	CreatedAt time.Time           `json:"createdAt" doc:"When its event occurred."`
}

type notificationPayload notify.Payload

func notificationOf(n postgres.Notification) notification {
	out := notification{ID: n.ID, Type: n.Type, Message: n.Message, Read: n.Read, CreatedAt: n.CreatedAt}
	_ = json.Unmarshal(n.Payload, &out.Payload) // It was encoded from this type.
	return out
}

type notificationPage struct {
	Page[notification]
	UnreadCount int64 `json:"unreadCount" doc:"In every term."`
}

func (s *Server) listNotifications(ctx context.Context, in *struct {
	UserPath
	Unread bool `query:"unread" doc:"Only those that are not read."`
	TermFilter
	Paging
},
) (*reply[notificationPage], error) {
	filter := postgres.InboxFilter{TermID: in.TermID, UnreadOnly: in.Unread}
	rows, err := s.Postgres.Inbox(ctx, in.UserID, filter, in.page())
	if err != nil {
		return nil, err
	}
	total, unread, err := s.Postgres.CountInbox(ctx, in.UserID, filter)
	return replyWith(notificationPage{pageOf(in.Paging, rows, total, notificationOf), unread}, err)
}

type notificationChoice struct {
	IDs []int64 `json:"ids,omitempty" maxItems:"1000"`
	All bool    `json:"all,omitempty"`
}

type unreadNotifications struct {
	UnreadCount int64 `json:"unreadCount"`
}

func (s *Server) markNotificationsRead(ctx context.Context, in *struct {
	UserPath
	Body notificationChoice
},
) (*reply[unreadNotifications], error) {
	if in.Body.All == (len(in.Body.IDs) > 0) {
		return nil, enrollment.Invalid("ids", "or all must be given, and not both")
	}
	if _, err := s.Postgres.MarkRead(ctx, in.UserID, in.Body.IDs, in.Body.All); err != nil {
		return nil, err
	}
	return s.countUnread(ctx, in.UserID)
}

func (s *Server) markNotificationRead(ctx context.Context, in *struct {
	UserPath
	ID int64 `path:"id"`
},
) (*reply[unreadNotifications], error) {
	found, err := s.Postgres.MarkRead(ctx, in.UserID, []int64{in.ID}, false)
	if err != nil {
		return nil, err
	}
	if found == 0 {
		return nil, enrollment.Refuse(enrollment.NotFound, "Notification %d was not found", in.ID)
	}
	return s.countUnread(ctx, in.UserID)
}

func (s *Server) countUnread(ctx context.Context, userID string) (*reply[unreadNotifications], error) {
	_, unread, err := s.Postgres.CountInbox(ctx, userID, postgres.InboxFilter{})
	return replyWith(unreadNotifications{unread}, err)
}
