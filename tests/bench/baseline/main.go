// Command baseline serves what the benchmark compares Registrar with, on the same HTTP stack: with no
// database, a floor that answers 202 and does nothing; with one, Postgres alone, with or without the rules.
package main

import (
	"context"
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

	"registrar/api"
	"registrar/cmd/registrar/app"
)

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
	rules := flag.Bool("rules", false, "check the window, holds, credits and clashes")
	flag.Parse()
	app.TuneGC()
	log.Fatal(serve(context.Background(), *postgresURL, int32(*connections), *rules))
}

func serve(ctx context.Context, postgresURL string, connections int32, rules bool) error {
	work := func(context.Context, *input) error { return nil }
	if postgresURL != "" {
		db, err := connect(ctx, postgresURL, connections, rules)
		if err != nil {
			return err
		}
		work = func(ctx context.Context, in *input) error {
			return db.enroll(context.WithoutCancel(ctx), in.Body.CourseID, in.User)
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
