package api

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"

	"registrar/hotpath/ledger"
	"registrar/internal/postgres"
	"registrar/temporal"
)

var outages = []error{
	context.Canceled, io.EOF, io.ErrUnexpectedEOF,
	ledger.ErrClosed, ledger.ErrDamaged, ledger.ErrOutdated, ledger.ErrNoAnswer, temporal.ErrNoAnswer,
}

// outage reports whether an error is known to pass with time. Any other is a defect, which no client should retry.
func outage(err error) bool {
	_, network := errors.AsType[net.Error](err) // A deadline is one too.
	return network || postgres.Outage(err) || slices.ContainsFunc(outages, func(known error) bool { return errors.Is(err, known) })
}
