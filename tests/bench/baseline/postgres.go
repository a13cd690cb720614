package main

import (
	"context"
	_ "embed"
	"errors"
	"net/http"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"registrar/internal/enrollment"
)

// Registrar's triggers are made for batches, and are switched off. For a single row it is cheaper to count
// the seat in the statement, and to have ordinary foreign keys. NOT VALID spares only the rows already there.
const plainTables = `
ALTER TABLE enrollments DISABLE TRIGGER USER;
ALTER TABLE courses DISABLE TRIGGER USER;
ALTER TABLE enrollments
    DROP CONSTRAINT IF EXISTS enrollments_course_id_fkey, ADD CONSTRAINT enrollments_course_id_fkey FOREIGN KEY (course_id) REFERENCES courses NOT VALID,
    DROP CONSTRAINT IF EXISTS enrollments_user_id_fkey, ADD CONSTRAINT enrollments_user_id_fkey FOREIGN KEY (user_id) REFERENCES users NOT VALID`

//go:embed rules.sql
var rulesSchema string

// Each is one prepared statement, committed durably.
const (
	takeSeat = `
WITH seat AS (
    UPDATE courses SET enrolled = enrolled + 1, available_seats = available_seats - 1
    WHERE course_id = $1 AND is_active AND available_seats > 0 RETURNING course_id)
INSERT INTO enrollments (course_id, user_id) SELECT course_id, $2 FROM seat`

	takeSeatByRules = "SELECT enroll($1, $2)"
)

// database is Postgres alone.
type database struct {
	pool      *pgxpool.Pool
	statement string
}

func connect(ctx context.Context, postgresURL string, connections int32, rules bool) (database, error) {
	config, err := pgxpool.ParseConfig(postgresURL)
	if err != nil {
		return database{}, err
	}
	config.MinConns, config.MaxConns = connections, connections
	d, schema := database{statement: takeSeat}, plainTables
	if rules {
		d.statement, schema = takeSeatByRules, plainTables+";"+rulesSchema
	}
	if d.pool, err = pgxpool.NewWithConfig(ctx, config); err == nil {
		_, err = d.pool.Exec(ctx, schema)
	}
	return d, err
}

// refusal is a 400.
type refusal struct {
	Code enrollment.Code `json:"code"`
}

func (r refusal) Error() string { return string(r.Code) }
func (refusal) GetStatus() int  { return http.StatusBadRequest }

func (d database) enroll(ctx context.Context, courseID, userID string) error {
	tag, err := d.pool.Exec(ctx, d.statement, courseID, userID)
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch failure.Code {
		case "P0001": // raise_exception
			return refusal{enrollment.Code(failure.Message)}
		case "23505": // unique_violation
			return refusal{enrollment.AlreadyEnrolled}
		case "23503": // foreign_key_violation
			return refusal{enrollment.UserNotFound}
		}
	}
	if err == nil && tag.RowsAffected() == 0 {
		return refusal{enrollment.CourseFull}
	}
	return err
}
