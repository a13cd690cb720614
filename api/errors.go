package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/time/rate"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/identity"
	"registrar/internal/telemetry"
)

func init() {
	// Huma reads both when an operation is registered.
	huma.NewError = newError
	huma.DefaultArrayNullable = false

	huma.NewErrorWithContext = func(ctx huma.Context, status int, message string, causes ...error) huma.StatusError {
		return problemOf(ctx.Context(), newError(status, message, causes...))
	}
}

// problem is the body of every error.
type problem struct {
	Message    string               `json:"error" doc:"A sentence that names the cause." example:"Course is full"`
	Code       enrollment.Code      `json:"code" doc:"What a program should go by." example:"COURSE_FULL"`
	RetryAfter int                  `json:"retryAfter,omitempty" doc:"With 429 and 503: seconds to wait. Then retry with the same Idempotency-Key."`
	Original   *originalAnswer      `json:"original,omitempty" doc:"With DUPLICATE_REQUEST: what was decided the first time."`
	Rows       []enrollment.RowNote `json:"rows,omitempty" doc:"For an import: each bad row."`
	Header     []string             `json:"header,omitempty" doc:"For an import: the columns that were found."`
	Items      []itemOutcome        `json:"items,omitempty" doc:"For a checkout that was decided, now or before: what became of each item."`
	Fields     []fieldProblem       `json:"fields,omitempty" doc:"With INVALID_REQUEST: the fields at fault, where that is known."`
	status     int
}

type originalAnswer struct {
	Status int             `json:"status" example:"202"`
	Code   enrollment.Code `json:"code" doc:"ACCEPTED, or the code of the refusal." example:"ACCEPTED"`
	Items  []itemOutcome   `json:"items,omitempty" doc:"For a checkout: each item's outcome and code, without its sentence."`
}

func (p *problem) Error() string  { return p.Message }
func (p *problem) GetStatus() int { return p.status }

// GetHeaders implements huma.HeadersError.
func (p *problem) GetHeaders() http.Header {
	if p.RetryAfter == 0 {
		return nil
	}
	return http.Header{"Retry-After": {strconv.Itoa(p.RetryAfter)}}
}

// statuses is the one map from refusals to HTTP. A code that is not here is a 400.
var statuses = map[enrollment.Code]int{
	enrollment.Unauthenticated:       http.StatusUnauthorized,
	enrollment.Forbidden:             http.StatusForbidden,
	enrollment.NotFound:              http.StatusNotFound,
	enrollment.CourseNotFound:        http.StatusNotFound,
	enrollment.UserNotFound:          http.StatusNotFound,
	enrollment.DuplicateRequest:      http.StatusConflict,
	enrollment.KeyReused:             http.StatusConflict,
	enrollment.AlreadyExists:         http.StatusConflict,
	enrollment.CapacityBelowEnrolled: http.StatusConflict,
	enrollment.UserErased:            http.StatusConflict,
	enrollment.LastAdmin:             http.StatusConflict,
	enrollment.TermLocked:            http.StatusConflict,
	enrollment.StatusChanged:         http.StatusConflict,
	enrollment.CursorExpired:         http.StatusGone,
	enrollment.EditedMeanwhile:       http.StatusPreconditionFailed,
	enrollment.TooLarge:              http.StatusRequestEntityTooLarge,
	enrollment.RateLimited:           http.StatusTooManyRequests,
	enrollment.Internal:              http.StatusInternalServerError,
	enrollment.Unavailable:           http.StatusServiceUnavailable,
}

// StatusOf returns the HTTP status of a refusal.
func StatusOf(code enrollment.Code) int {
	if status, listed := statuses[code]; listed {
		return status
	}
	return http.StatusBadRequest
}

var errInternal = &problem{status: http.StatusInternalServerError, Code: enrollment.Internal, Message: enrollment.ErrInternal.Message}

// outageLog keeps an outage during a rush from writing a line for each request.
var outageLog = rate.Sometimes{Interval: time.Second}

// unadmitted are the codes of an add or drop that admission never saw, or had no known user to charge for.
var unadmitted = map[enrollment.Code]bool{
	enrollment.InvalidRequest: true, enrollment.TooLarge: true, enrollment.Unauthenticated: true, enrollment.NotFound: true,
}

// problemOf maps any error to its answer, and notes the code for the metrics.
func problemOf(ctx context.Context, err error) *problem {
	p := classify(ctx, err)
	if charge := identity.From(ctx).Charge; charge != nil && unadmitted[p.Code] {
		if err := charge(); err != nil {
			p = classify(ctx, err)
		}
	}
	telemetry.NoteCode(ctx, p.Code)
	return p
}

// classify shows only refusals to the client, and logs the rest.
func classify(ctx context.Context, err error) *problem {
	if refusal, ok := errors.AsType[*enrollment.Refusal](err); ok {
		p := &problem{status: StatusOf(refusal.Code), Code: refusal.Code, Message: refusal.Message, RetryAfter: refusal.RetryAfterSeconds}
		if refusal.Original != "" {
			p.Original = &originalAnswer{Status: StatusOf(refusal.Original), Code: refusal.Original}
		} else if refusal.Code == enrollment.DuplicateRequest {
			p.Original = &originalAnswer{Status: http.StatusAccepted, Code: "ACCEPTED"}
		}
		// Admission works in batches, and logs no request's id.
		if refusal.Code == enrollment.Unavailable && identity.From(ctx).Unchecked {
			outageLog.Do(func() { slog.WarnContext(ctx, "an add or drop was told to retry", "cause", refusal.Message) })
		}
		return p
	}
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if invalid, ok := errors.AsType[*enrollment.InvalidError](err); ok {
		return &problem{status: http.StatusBadRequest, Code: enrollment.InvalidRequest, Message: invalid.Error(), Fields: []fieldProblem{fieldProblem(*invalid)}}
	}
	if rows, ok := errors.AsType[*enrollment.RowsError](err); ok {
		return &problem{status: StatusOf(rows.Code), Code: rows.Code, Message: rows.Error(), Rows: rows.Rows}
	}
	if !outage(err) {
		slog.ErrorContext(ctx, "a request failed", "error", err)
		return errInternal
	}
	message := "Seat counts are being rebuilt; try again shortly"
	if !errors.Is(err, ledger.ErrClosed) {
		message = "A store that this request needs is not answering; try again shortly"
		if !errors.Is(err, context.Canceled) {
			outageLog.Do(func() { slog.WarnContext(ctx, "a request found a store unavailable", "error", err) })
		}
	}
	return &problem{status: http.StatusServiceUnavailable, Code: enrollment.Unavailable, Message: message, RetryAfter: 1}
}

// newError shapes the errors that Huma finds by itself.
func newError(status int, message string, causes ...error) huma.StatusError {
	if message == "cannot read request body" { // Huma takes the blame for a body that was cut off.
		status = http.StatusBadRequest
	}
	if status >= http.StatusInternalServerError {
		return errInternal
	}
	p := &problem{status: status, Code: enrollment.InvalidRequest, Message: message}
	var details []string
	for _, cause := range causes[:min(len(causes), 5)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
			// Without the value, which may be long, and is the client's own.
			details = append(details, fmt.Sprintf("%s: %s", detail.Location, detail.Message))
			p.Fields = append(p.Fields, fieldProblemOf(detail))
		} else if cause != nil {
			details = append(details, cause.Error())
		}
	}
	if len(details) > 0 {
		p.Message = "Invalid request: " + strings.Join(details, "; ")
	}
	switch status {
	case http.StatusUnprocessableEntity:
		p.status = http.StatusBadRequest
	case http.StatusRequestEntityTooLarge:
		p.Code = enrollment.TooLarge
	}
	return p
}

// Fail writes an error from outside an operation.
func Fail(w http.ResponseWriter, r *http.Request, err error) {
	p := problemOf(r.Context(), err)
	if p.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(p.RetryAfter))
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(p.status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // As Huma writes it.
	_ = encoder.Encode(p)
}
