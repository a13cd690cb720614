package api

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"

	"registrar/hotpath/ledger"
)

func TestOnlyAKnownOutageIsWorthARetry(t *testing.T) {
	for status, causes := range map[int][]error{
		http.StatusServiceUnavailable: {
			context.DeadlineExceeded, &net.OpError{Op: "dial", Err: errors.New("refused")}, ledger.ErrClosed, ledger.ErrNoAnswer,
			&pgconn.PgError{Code: "57P01"}, pgconn.ErrConnClosed,
		},
		http.StatusInternalServerError: {errors.New("can't scan into dest[3]"), &pgconn.PgError{Code: "42703"}, ledger.ErrScript},
	} {
		for _, cause := range causes {
			assert.Equal(t, status, classify(t.Context(), fmt.Errorf("wrapped: %w", cause)).status, "%v", cause)
		}
	}
}
