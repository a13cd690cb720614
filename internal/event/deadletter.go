package event

import (
	"encoding/json"
	"time"
	"unicode/utf8"

	"registrar/internal/enrollment"
)

// DeadLetter is a parked record, as the dead-letter topic and the admin routes show it.
type DeadLetter struct {
	ID     int64  `json:"id"`
	TermID string `json:"termId,omitempty"`
	// OriginalPayload is null unless the record is JSON.
	OriginalPayload any `json:"originalPayload"`
	// OriginalBytes is the record, exactly, if it is not JSON.
	OriginalBytes []byte  `json:"originalBytes,omitempty"`
	Error         Failure `json:"error"`
	Metadata      Origin  `json:"metadata"`
}

// Failure is why a record was parked.
type Failure struct {
	Message string `json:"message"`
	Code    string `json:"code"`
	Type    string `json:"type"`
}

// Origin is where and when a record was parked.
type Origin struct {
	RetryCount       int       `json:"retryCount"`
	FailedAt         time.Time `json:"failedAt"`
	SourceTopic      string    `json:"sourceTopic"`
	SourcePartition  int32     `json:"sourcePartition"`
	SourceOffset     int64     `json:"sourceOffset"`
	ConsumerGroup    string    `json:"consumerGroup,omitempty"`
	WorkerInstanceID string    `json:"workerInstanceId"`
}

// NewDeadLetter wraps a parked record.
func NewDeadLetter(id int64, payload []byte, failure Failure, origin Origin) DeadLetter {
	failure.Type = "NON_TRANSIENT" // A transient error is retried, and never parks anything.
	d := DeadLetter{ID: id, Error: failure, Metadata: origin}
	if json.Valid(payload) && utf8.Valid(payload) {
		d.OriginalPayload = json.RawMessage(payload)
	} else {
		d.OriginalBytes = payload
	}
	return d
}

// DeadLetterState is the state that a dead letter's events carry. If the dead letter is a change that the
// ledger made, it has the student, the moves, and the course of the first.
type DeadLetterState struct {
	Status    string            `json:"status"`
	ErrorCode string            `json:"errorCode"`
	UserID    string            `json:"userId,omitempty"`
	CourseID  string            `json:"courseId,omitempty"`
	TermID    string            `json:"termId,omitempty"`
	Moves     []enrollment.Move `json:"moves,omitempty"`
}

// NewParked returns the event for a batch's new dead letters. Its entity is the topic of the first of
// them, and code is that one's error.
func NewParked(topic, group, code string, count int) Event {
	return New(DeadLettersParked, enrollment.Actor{}, topic, nil, struct {
		Count         int    `json:"count"`
		ErrorCode     string `json:"errorCode"`
		ConsumerGroup string `json:"consumerGroup,omitempty"`
	}{count, code, group})
}
