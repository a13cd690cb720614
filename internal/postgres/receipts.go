package postgres

import (
	"cmp"
	"context"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// AddReceiptBatch counts an event's receipts, unless it has before.
func (s *Store) AddReceiptBatch(ctx context.Context, eventID string, receipts []enrollment.Receipt) error {
	return s.Transact(ctx, func(tx Tx) error {
		if fresh, err := tx.q.NoteReceiptBatch(ctx, eventID); fresh == 0 || err != nil {
			return err
		}
		return tx.AddReceipts(ctx, receipts)
	})
}

// AddReceipts adds refusals to those that their students have had. It skips the users that there are none of, and erased ones.
func (tx Tx) AddReceipts(ctx context.Context, receipts []enrollment.Receipt) error {
	if len(receipts) == 0 {
		return nil
	}
	var arg db.AddReceiptsParams
	for _, r := range receipts {
		arg.UserIds, arg.CourseIds = append(arg.UserIds, r.UserID), append(arg.CourseIds, r.CourseID)
		arg.Codes, arg.Messages = append(arg.Codes, string(r.Code)), append(arg.Messages, r.Message)
		arg.Firsts, arg.Lasts, arg.Counts = append(arg.Firsts, r.First), append(arg.Lasts, r.Last), append(arg.Counts, int64(r.Count))
	}
	return tx.q.AddReceipts(ctx, arg)
}

// TrimReceipts deletes the refusals that were last given before a time.
func (s *Store) TrimReceipts(ctx context.Context, before time.Time) error {
	return s.q.TrimReceipts(ctx, before)
}

// Receipt is a refusal, or a change that a student asked for.
type Receipt struct {
	enrollment.Receipt
	Outcome            enrollment.Status
	CourseName, TermID string
}

var outcomes = map[string]enrollment.Status{
	"": enrollment.Refused, event.JoinedWaitlist.Action: enrollment.Waitlisted, event.DrawnToWait.Action: enrollment.Waitlisted,
	event.Dropped.Action: enrollment.Cancelled, event.LeftWaitlist.Action: enrollment.Cancelled, event.OfferDeclined.Action: enrollment.Cancelled,
}

// ReceiptsOfUser returns a page of a student's receipts, newest first, and how many there are in all.
func (r Reader) ReceiptsOfUser(ctx context.Context, userID, termID string, page Page) (receipts []Receipt, total int64, err error) {
	rows, err := r.q.ReceiptsOfUser(ctx, db.ReceiptsOfUserParams{
		UserID: userID, TermID: termID, Producer: event.Producer, Drawn: []string{event.Drawn.Action, event.DrawnToWait.Action}, Skip: page.skip(), Most: page.most(),
	})
	if err == nil && len(rows) == 0 && page.Number > 0 { // Only a row carries the total.
		_, total, err = r.ReceiptsOfUser(ctx, userID, termID, Page{Size: 1})
	}
	for _, row := range rows {
		receipt := enrollment.Receipt{
			UserID: userID, CourseID: row.XCourseID, Reason: enrollment.Reason{Code: enrollment.Code(row.XCode), Message: row.XMessage},
			First: row.XFirstAt.UTC(), Last: row.XLastAt.UTC(), Count: int(row.XCount),
		}
		receipts, total = append(receipts, Receipt{receipt, cmp.Or(outcomes[row.XAction], enrollment.Confirmed), row.CourseName, row.TermID}), row.Total
	}
	return receipts, total, err
}
