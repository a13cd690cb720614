package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"registrar/api"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/identity"
	"registrar/internal/importer"
)

// remote names a running server, and the admin to call it as.
type remote struct {
	URL   string `name:"url" default:"http://127.0.0.1:8080" help:"The server."`
	User  string `default:"${firstAdmin}" help:"The admin to act as, where header identity is allowed."`
	Token string `help:"An admin's bearer token, where sign-in is on."`
}

func (r *remote) authorize(request *http.Request) {
	request.Header.Set(identity.UserHeader, r.User)
	if r.Token != "" {
		request.Header.Set("Authorization", "Bearer "+r.Token)
	}
}

type importCommand struct {
	Kind            string   `arg:"" enum:"courses,sections,users,standings,enrollments,completions,holds" help:"courses, sections, users, standings, enrollments, completions or holds."`
	File            *os.File `arg:"" help:"A CSV or xlsx file, or a zip of CSV files."`
	DryRun          bool     `help:"Report what would change, and change nothing."`
	Map             []string `sep:"none" placeholder:"FIELD=COLUMN" help:"The column of a field whose header is not recognised. May be repeated."`
	Encoding        string   `help:"The encoding of text that is not UTF-8, such as windows-1252."`
	Term            string   `help:"The term of the sections, standings or enrollments, one to put every course in, or one for the completions or holds that name none."`
	DefaultCapacity *int     `placeholder:"SEATS" help:"The capacity of new courses for which the file gives none."`
	FileTerm        string   `help:"A section file's own name for the term, if it holds several."`
	Reinfer         bool     `help:"Let what a section file suggests replace the links, pools and repeatable marks that staff have corrected."`
	ReleaseSeats    bool     `help:"Allow the file to remove users who hold seats."`
	Source          string   `help:"The office that a file of holds comes from, such as bursar."`
	Replace         bool     `help:"Remove what the file lacks: its students' other completions, or the source's other holds."`
	Remote          remote   `embed:""`
}

// importAnswer is the route's answer, or its error.
type importAnswer struct {
	Created, Updated, Unchanged    int
	Removed, Cleared, SkippedCount int
	UnusedColumns, Warnings        []string
	Samples                        []catalog.Sample
	Skipped, Rows                  []enrollment.RowNote
	Columns                        map[string]string
	Inferred                       *importer.Inferred
	Error                          string
	moveInAnswer
}

func (c *importCommand) Run(ctx context.Context) error {
	answer, err := c.upload(ctx)
	if err != nil {
		return err
	}
	for _, note := range answer.Rows {
		fmt.Printf("row %d: %s\n", note.Row, note.Reason)
	}
	if len(answer.Rows) > 0 {
		return fmt.Errorf("nothing was imported, because of the %d problems above", len(answer.Rows))
	}
	if answer.Error != "" {
		return errors.New(answer.Error)
	}
	if c.Kind == "enrollments" {
		return c.moveIn(ctx, answer)
	}
	answer.print()
	if c.DryRun {
		fmt.Println("This was a dry run: nothing changed.")
	}
	return nil
}

func (a importAnswer) printReading() {
	for _, field := range slices.Sorted(maps.Keys(a.Columns)) {
		fmt.Printf("%s is read from %q\n", field, a.Columns[field])
	}
	for _, column := range a.UnusedColumns {
		fmt.Printf("column %q is not used\n", column)
	}
	for _, note := range a.Skipped {
		if note.Row == 0 {
			fmt.Printf("skipped: %s\n", note.Reason)
		} else {
			fmt.Printf("skipped row %d: %s\n", note.Row, note.Reason)
		}
	}
	for _, sample := range a.Samples {
		fmt.Printf("row %d would %s %s\n", sample.Row, strings.ToLower(sample.Action), sample.ID)
		for _, change := range sample.Changes {
			fmt.Printf("  %s: %.100q -> %.100q\n", change.Field, change.Old, change.New)
		}
	}
	if a.Inferred != nil {
		printInferred(a.Inferred)
	}
	for _, warning := range a.Warnings {
		fmt.Printf("warning: %s\n", warning)
	}
}

func (a importAnswer) print() {
	a.printReading()
	fmt.Printf("%d created, %d updated, %d unchanged, %d skipped\n", a.Created, a.Updated, a.Unchanged, a.SkippedCount)
	if a.Removed > 0 {
		fmt.Printf("Removed, among the updated: %d\n", a.Removed)
	}
	if a.Cleared > 0 {
		fmt.Printf("Losing a value, among the updated: %d\n", a.Cleared)
	}
}

func printInferred(inferred *importer.Inferred) {
	list := func(what string, found importer.Finding) {
		if found.Count == 0 {
			return
		}
		fmt.Printf("%s: %d\n", what, found.Count)
		for _, example := range found.Examples {
			fmt.Printf("  %s\n", example)
		}
		if more := found.Count - len(found.Examples); more > 0 {
			fmt.Printf("  and %d more\n", more)
		}
	}
	fmt.Printf("Offerings: %d\n", inferred.Offerings)
	list("Offerings with links", inferred.Links)
	list("Offerings with groups", inferred.Groups)
	list("Pools", inferred.Pools)
	list("Offerings with repeatable sections", inferred.Repeatable)
	list("Corrections that stay", inferred.Kept)
	list("Sections that the file lacks", inferred.Missing)
}

func (c *importCommand) route() (string, error) {
	query := url.Values{"dryRun": {strconv.FormatBool(c.DryRun)}, "map": c.Map, "encoding": {c.Encoding}}
	if c.DefaultCapacity != nil && (c.Kind == "courses" || c.Kind == "sections") {
		query.Set("defaultCapacity", strconv.Itoa(*c.DefaultCapacity))
	}
	switch c.Kind {
	case "courses", "enrollments":
		query.Set("termId", c.Term)
	case "sections":
		query.Set("fileTerm", c.FileTerm)
		query.Set("reinfer", strconv.FormatBool(c.Reinfer))
	case "completions", "holds":
		query.Set("termId", c.Term)
		query.Set("replace", strconv.FormatBool(c.Replace))
	case "users":
		query.Set("releaseSeats", strconv.FormatBool(c.ReleaseSeats))
	}
	switch {
	case c.Replace && !query.Has("replace"):
		return "", errors.New("--replace is only for completions and holds")
	case c.Kind == "holds" && c.Source == "":
		return "", errors.New("holds need --source, such as --source bursar")
	case c.Kind == "holds":
		query.Set("source", c.Source)
	}
	path := []string{api.Prefix, "admin/import", c.Kind}
	if within, ok := map[string]string{"standings": "students/import", "sections": "sections/import"}[c.Kind]; ok {
		if c.Term == "" {
			return "", fmt.Errorf("%s need --term", c.Kind)
		}
		path = []string{api.Prefix, "admin/terms", url.PathEscape(c.Term), within}
	}
	route, err := url.JoinPath(c.Remote.URL, path...)
	return route + "?" + query.Encode(), err
}

func (c *importCommand) upload(ctx context.Context) (answer importAnswer, err error) {
	route, err := c.route()
	if err != nil {
		return answer, err
	}
	info, err := c.File.Stat()
	if err != nil {
		return answer, err
	}
	newBar := progressbar.DefaultBytesSilent
	if term.IsTerminal(int(os.Stderr.Fd())) {
		newBar = progressbar.DefaultBytes
	}
	// The bar has no end, since the server's work comes after the last byte.
	bar := newBar(-1, "Importing "+info.Name())
	defer func() { _ = bar.Exit() }()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, route, io.TeeReader(c.File, bar))
	if err != nil {
		return answer, err
	}
	request.ContentLength = info.Size()
	request.Header.Set("Content-Type", "application/octet-stream")
	c.Remote.authorize(request)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer, fmt.Errorf("no answer from %s (--url names the server): %w", c.Remote.URL, errors.Unwrap(err))
	}
	defer func() { _ = response.Body.Close() }()
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return answer, fmt.Errorf("%s answered %s, and not as Registrar does", c.Remote.URL, response.Status)
	}
	return answer, nil
}
