package postgres

import (
	"errors"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"registrar/internal/enrollment"
)

// SQLSTATE codes.
const (
	uniqueViolation = "23505"
	readOnly        = "25006"
	undefinedTable  = "42P01"
)

func sqlState(err error) string {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pgErr.Code
	}
	return ""
}

// poisonous reports whether an error is provably the fault of the data: a bad value, a constraint, or
// a trigger's exception. Anything else may heal, and parking for it would dead-letter a whole outage.
func poisonous(err error) bool {
	const sequenceExhausted, rowTooLarge, raised = "2200H", "54000", "P0001"
	code := sqlState(err)
	return code != sequenceExhausted &&
		(strings.HasPrefix(code, "22") || strings.HasPrefix(code, "23") || code == rowTooLarge || code == raised)
}

// Outage reports whether an error is one of Postgres's that may pass with time.
func Outage(err error) bool {
	_, unreached := errors.AsType[*pgconn.ConnectError](err)
	if code := sqlState(err); code != "" && !unreached {
		return !poisonous(err) && !strings.HasPrefix(code, "42")
	}
	return unreached || pgconn.SafeToRetry(err) || errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, ErrNotMigrated) || errors.Is(err, ErrOutdated)
}

// orNotFound turns an empty result into a refusal.
func orNotFound(err error, code enrollment.Code, entity, id string) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return enrollment.Refuse(code, "%s %s was not found", entity, id)
	}
	return err
}
