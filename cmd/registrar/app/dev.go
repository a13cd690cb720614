package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"slices"
	"strings"

	"registrar/cmd/registrar/localstack"
	"registrar/internal/enrollment"
	"registrar/internal/importer"
)

// FirstAdmin is the admin that a new database starts with, unless a setting names another.
const FirstAdmin = "ADMIN-001"

// DevSettings are those of the whole system on one machine.
type DevSettings struct {
	Settings
	Data            string   `default:".data" type:"path" help:"The folder that keeps the stores' data."`
	Catalog         string   `type:"path" help:"A CSV or xlsx file of courses, to load in place of the generated ones."`
	Map             []string `sep:"none" placeholder:"FIELD=COLUMN" help:"The catalog's column for a field whose header is not recognised. May be repeated."`
	Encoding        string   `help:"The encoding of a catalog that is not UTF-8, such as windows-1252."`
	Term            string   `help:"A term to put every course of the catalog in. If it is missing it is made, open and with a credit limit."`
	DefaultCapacity *int     `placeholder:"SEATS" help:"The capacity of new courses for which the catalog gives none."`
	NoDemo          bool     `help:"Add no generated courses or users."`
}

// Dev starts each store that no setting names, migrates and seeds, and serves until ctx ends. With the
// one role "none" it runs just the stores.
func Dev(ctx context.Context, settings *DevSettings, out io.Writer) (err error) {
	if slices.Equal(settings.Roles, []Role{"none"}) {
		settings.Roles = nil
	}
	settings.catchMail = true
	if err := settings.Check(); err != nil {
		return err
	}
	courses, err := settings.readCatalog(out)
	if err != nil {
		return err
	}
	stack, err := localstack.Start(ctx, settings.Data, localstack.Stores{
		PostgresURL: settings.PostgresURL, RedisURL: settings.RedisURL, KafkaBrokers: strings.Join(settings.KafkaBrokers, ","),
		TemporalAddress: settings.TemporalAddress, TemporalUIURL: settings.TemporalUIURL,
	}, out)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stack.Stop()) }()
	go reportDeaths(ctx, stack)
	settings.PostgresURL, settings.RedisURL = stack.Stores.PostgresURL, stack.Stores.RedisURL
	if len(settings.KafkaBrokers) == 0 {
		settings.KafkaReplicas = 1 // The embedded broker is alone.
	}
	settings.KafkaBrokers = strings.Split(stack.Stores.KafkaBrokers, ",")
	settings.TemporalAddress, settings.TemporalUIURL = stack.Stores.TemporalAddress, stack.Stores.TemporalUIURL
	if err := Migrate(ctx, &settings.Stores, FirstAdmin); err != nil {
		return err
	}
	if err := settings.seedDemo(ctx); err != nil {
		return fmt.Errorf("generating the demo: %w", err)
	}

	prepare := func(ctx context.Context, p *process) error {
		if err := p.seedTerm(ctx, settings.Term); err != nil {
			return err
		}
		if err := p.seedCatalog(ctx, courses); err != nil {
			return err
		}
		go p.welcome(ctx, settings, out)
		return stack.WriteEnv()
	}
	if len(settings.Roles) == 0 {
		return runStoresOnly(ctx, settings, prepare)
	}
	// Seeding and the welcome use stores that the roles may not.
	return serve(ctx, &settings.Settings, allStores, prepare)
}

func runStoresOnly(ctx context.Context, settings *DevSettings, prepare func(context.Context, *process) error) error {
	c, err := settings.connect(postgresSetting, redisSetting)
	if err != nil {
		return err
	}
	defer c.close()
	if err := prepare(ctx, &process{clients: c, settings: &settings.Settings}); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

// reportDeaths only reports: someone may be stopping a store on purpose, to see what happens.
func reportDeaths(ctx context.Context, stack *localstack.Stack) {
	for {
		select {
		case err := <-stack.Failed():
			slog.ErrorContext(ctx, "a store has stopped", "error", err)
		case <-ctx.Done():
			return
		}
	}
}

// readCatalog comes before the stores start, so that a bad file is refused at once.
func (s *DevSettings) readCatalog(out io.Writer) ([]enrollment.CourseEdit, error) {
	path := s.Catalog
	if path == "" {
		if s.Term != "" || s.Encoding != "" || len(s.Map) > 0 || s.DefaultCapacity != nil {
			return nil, errors.New("--term, --map, --encoding and --default-capacity need --catalog")
		}
		return nil, nil
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	scale, err := s.grades()
	if err != nil {
		return nil, err
	}
	read, err := importer.Courses(file, importer.Options{Grades: scale, Map: s.Map, Encoding: s.Encoding, TermID: s.Term, DefaultCapacity: s.DefaultCapacity})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if s.Term != "" {
		if err := enrollment.CheckID("--term", s.Term); err != nil {
			return nil, err
		}
	}
	_, _ = fmt.Fprintf(out, "Read %d courses from %s\n", len(read.Edits), path)
	for _, note := range read.Skipped {
		_, _ = fmt.Fprintf(out, "  skipped row %d: %s\n", note.Row, note.Reason)
	}
	for _, column := range read.Unused {
		_, _ = fmt.Fprintf(out, "  column %q is not used\n", column)
	}
	for _, warning := range read.Warnings {
		_, _ = fmt.Fprintf(out, "  warning: %s\n", warning)
	}
	return read.Edits, nil
}

// dialable turns an address to listen on into one to call.
func dialable(listen string) string {
	host, port, _ := net.SplitHostPort(listen)
	if ip := net.ParseIP(host); host == "" || ip.IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}
