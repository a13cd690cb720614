package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"registrar/api"
)

type exportCommand struct {
	Format string   `arg:"" enum:"canvas,oneroster" help:"canvas or oneroster."`
	File   string   `arg:"" type:"path" help:"The zip to write. It is replaced only by a whole one."`
	Term   []string `required:"" sep:"none" help:"A term's id. May be repeated."`
	School string   `help:"The campus's name, for OneRoster."`
	Remote remote   `embed:""`
}

func (c *exportCommand) Run(ctx context.Context) error {
	query := url.Values{"termId": c.Term}
	if c.School != "" && c.Format == "oneroster" {
		query.Set("school", c.School)
	}
	address := strings.TrimSuffix(c.Remote.URL, "/") + api.Prefix + "/admin/export/" + c.Format + "?" + query.Encode()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	c.Remote.authorize(request)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("no answer from %s (--url names the server): %w", c.Remote.URL, errors.Unwrap(err))
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK || response.Header.Get("Content-Type") != "application/zip" {
		var problem struct{ Error string }
		_ = json.NewDecoder(response.Body).Decode(&problem)
		return errors.New(cmp.Or(problem.Error, fmt.Sprintf("%s answered %s, and not as Registrar does", c.Remote.URL, response.Status)))
	}
	size, err := replaceFile(c.File, response.Body)
	if err != nil {
		return fmt.Errorf("%s was not written: %w", c.File, err)
	}
	fmt.Printf("Wrote %s (%d bytes).\n", c.File, size)
	return nil
}

// replaceFile never lets a job that collects the file see part of it. Only its owner may read it.
func replaceFile(path string, content io.Reader) (size int64, err error) {
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() {
		return 0, errors.New("it is not a plain file")
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".registrar-export-*")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	size, err = io.Copy(draft, content)
	if err := errors.Join(err, draft.Close()); err != nil {
		return 0, err
	}
	return size, os.Rename(draft.Name(), path)
}
