// Command baseline serves what the benchmark compares Registrar with, on the same HTTP stack: with no
// database, a floor that answers 202 and does nothing; with one, Postgres alone.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"registrar/api"
	"registrar/internal/app"
)

// One prepared statement, committed durably. It counts the seat itself, which is cheaper for a single row
// than the triggers that count a batch; those are switched off.
const enroll = `
WITH seat AS (
    UPDATE courses SET enrolled = enrolled + 1, available_seats = available_seats - 1
    WHERE course_id = $1 AND is_active AND available_seats > 0 RETURNING course_id)
INSERT INTO enrollments (course_id, user_id) SELECT course_id, $2 FROM seat`

type input struct {
	User string `header:"X-User-Id"`
	Key  string `header:"Idempotency-Key" required:"true" minLength:"1" maxLength:"255"`
	Body struct {
		CourseID string `json:"courseId" minLength:"1" maxLength:"50"`
	}
}

type output struct {
	Location string `header:"Location"`
	Body     struct {
		Message string `json:"message"`
		Status  string `json:"status"`
		Outcome string `json:"outcome"`
	}
}

func main() {
	postgresURL := flag.String("postgres", "", "the database; empty for the floor")
	connections := flag.Int("connections", 16, "the size of the pool")
	flag.Parse()
	app.TuneGC()
	log.Fatal(serve(context.Background(), *postgresURL, int32(*connections)))
}

func serve(ctx context.Context, postgresURL string, connections int32) error {
	work := func(context.Context, *input) error { return nil }
	if postgresURL != "" {
		pool, err := connect(ctx, postgresURL, connections)
		if err != nil {
			return err
		}
		work = func(ctx context.Context, in *input) error {
			tag, err := pool.Exec(context.WithoutCancel(ctx), enroll, in.Body.CourseID, in.User)
			if err == nil && tag.RowsAffected() == 0 {
				return errors.New("the course is full")
			}
			return err
		}
	}
	router, config := chi.NewRouter(), huma.DefaultConfig("Baseline", "1")
	config.CreateHooks = nil
	operation := huma.Operation{Method: http.MethodPost, Path: api.Prefix + "/enrollments", DefaultStatus: http.StatusAccepted}
	huma.Register(humachi.New(router, config), operation, func(ctx context.Context, in *input) (*output, error) {
		out := &output{Location: api.Prefix + "/users/" + url.PathEscape(in.User) + "/enrollments/" + url.PathEscape(in.Body.CourseID)}
		out.Body.Message, out.Body.Status, out.Body.Outcome = "Enrollment accepted", "PROCESSING", "CONFIRMED"
		return out, work(ctx, in)
	})
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Println("http://" + listener.Addr().String())
	return (&http.Server{Handler: router, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}).Serve(listener)
}

func connect(ctx context.Context, postgresURL string, connections int32) (*pgxpool.Pool, error) {
	config, err := pgxpool.ParseConfig(postgresURL)
	if err != nil {
		return nil, err
	}
	config.MinConns, config.MaxConns = connections, connections
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err == nil {
		_, err = pool.Exec(ctx, "ALTER TABLE enrollments DISABLE TRIGGER USER; ALTER TABLE courses DISABLE TRIGGER USER; ANALYZE courses, users")
	}
	return pool, err
}
