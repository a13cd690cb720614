package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"registrar/hotpath/ledger"
	"registrar/internal/catalog"
	"registrar/internal/demo"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/internal/search"
)

const seededCreditLimit = 18.0

// seedTerm makes a term that is open from today. One that exists keeps the rules that it was given.
func (p *process) seedTerm(ctx context.Context, id string) error {
	if id == "" {
		return nil
	}
	terms, err := p.Postgres.Terms(ctx)
	if err != nil || slices.ContainsFunc(terms, func(t enrollment.Term) bool { return t.ID == id }) {
		return err
	}
	term := enrollment.Term{ID: id, OpensAt: new(time.Now().UTC().Truncate(24 * time.Hour)), MaxCredits: new(seededCreditLimit), TimeZone: "UTC"}
	if _, err := catalog.New(p.Postgres, p.Ledger).PutTerm(ctx, catalog.Options{}, term); err != nil {
		return fmt.Errorf("making the term: %w", err)
	}
	return nil
}

// seedDemo gives generated users to a database that has only its first admin, and a generated campus to one that has
// no courses or terms, and no catalog to load. It runs before the roles start, so that their first rebuild loads it.
func (s *DevSettings) seedDemo(ctx context.Context) error {
	if s.NoDemo {
		return nil
	}
	c, err := s.connect(postgresSetting, redisSetting)
	if err != nil {
		return err
	}
	defer c.close()
	courseCount, userCount, err := c.Postgres.CountCatalog(ctx)
	if err != nil {
		return err
	}
	if userCount == 1 {
		if _, err := catalog.New(c.Postgres, c.Ledger).EditUsers(ctx, catalog.Options{Mode: catalog.Import}, demo.Users()...); err != nil {
			return err
		}
	}
	terms, err := c.Postgres.Terms(ctx)
	if err != nil || courseCount > 0 || len(terms) > 0 || s.Catalog != "" {
		return err
	}
	campus := demo.NewCampus(time.Now())
	if userCount > 1 {
		campus.Seats, campus.Completions, campus.Holds, campus.Carts = nil, nil, nil, nil // The users may be other than the generated ones.
	}
	// A Redis that was running already may have an open ledger.
	if _, err := c.Ledger.Close(ctx); err != nil {
		return err
	}
	return c.Postgres.Seed(ctx, postgres.Seed(campus))
}

func (p *process) seedCatalog(ctx context.Context, courses []enrollment.CourseEdit) error {
	editor, options := catalog.New(p.Postgres, p.Ledger), catalog.Options{Mode: catalog.Import}
	result, err := editor.EditCourses(ctx, options, courses...)
	// Lowering a capacity, or leaving a term, has to wait for the rebuild.
	if errors.Is(err, ledger.ErrClosed) && p.settings.has(Worker) && p.awaitReady(ctx) {
		result, err = editor.EditCourses(ctx, options, courses...)
	}
	if err != nil {
		return fmt.Errorf("loading the catalog: %w", err)
	}
	for _, warning := range result.Warnings {
		slog.WarnContext(ctx, "the catalog may have a mistake", "warning", warning)
	}
	return nil
}

func (p *process) awaitReady(ctx context.Context) bool {
	for p.ready(ctx) != nil {
		select {
		case <-time.After(100 * time.Millisecond):
		case <-ctx.Done():
			return false
		}
	}
	return true
}

// welcome says where everything is, once it works.
func (p *process) welcome(ctx context.Context, settings *DevSettings, out io.Writer) {
	if !p.awaitReady(ctx) {
		return
	}
	var url string
	if len(settings.Roles) > 0 {
		select {
		case address := <-p.listening:
			url = dialable(address)
		case <-ctx.Done():
			return
		}
	}
	var text strings.Builder
	line := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&text, "  %-16s%s\n", label, value)
		}
	}
	text.WriteString("\nRegistrar is running. Ctrl-C stops it.\n\n")
	if settings.has(Gateway) {
		line("Web app", url+"/")
		line("API reference", url+"/docs")
		if settings.has(Notifications) && settings.mailMode() == postgres.MailCatching {
			line("Caught email", url+"/admin/mail")
		}
	}
	line("Temporal UI", settings.TemporalUIURL)
	line("Store settings", filepath.Join(settings.Data, "env"))
	open, _, _ := p.search.Courses(ctx, search.CourseFilter{OpenOnly: true}, postgres.Page{Size: 100})
	open = slices.DeleteFunc(open, func(c postgres.Course) bool {
		return len(c.Needs)+len(c.RestrictedTo)+len(c.Reserves) > 0 || c.Consent || !c.Prerequisites.IsZero() || c.TermID == demo.PastTerm
	})
	if settings.has(Gateway) && !settings.NoDemo && len(open) > 0 {
		body := strings.ReplaceAll(`{"courseId":`+strconv.Quote(open[0].ID)+`}`, "'", `'\''`)
		fmt.Fprintf(&text, "\nEnroll a generated student, and see it confirmed:\n\n"+
			"  curl -i %[1]s/api/v1/enrollments -H 'X-User-Id: STU-00001' -H 'Idempotency-Key: first' \\\n"+
			"    -H 'Content-Type: application/json' -d '%[2]s'\n"+
			"  curl %[1]s/api/v1/users/STU-00001/enrollments -H 'X-User-Id: STU-00001'\n", url, body)
	}
	_, _ = fmt.Fprintln(out, text.String())
}
