// Package lms writes terms as the zips of CSV files that learning systems import. It holds one page of
// rows at a time.
package lms

import (
	"archive/zip"
	"context"
	"encoding/csv"
	"io"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/export/guard"
	"registrar/internal/postgres"
)

// Source is some terms. Its reader must be a snapshot, or one file could name what another lacks.
type Source struct {
	reader postgres.Reader
	terms  []enrollment.Term
}

// Open finds terms. One that only its courses name has no more than an id.
func Open(ctx context.Context, snapshot postgres.Reader, termIDs []string) (Source, error) {
	set, err := snapshot.Terms(ctx)
	if err != nil {
		return Source{}, err
	}
	s := Source{reader: snapshot}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(termIDs))) {
		if err := enrollment.CheckID("termId", id); err != nil {
			return s, err
		}
		term := enrollment.Term{ID: id}
		if i := slices.IndexFunc(set, func(t enrollment.Term) bool { return t.ID == id }); i >= 0 {
			term = set[i]
		} else if known, _, err := snapshot.LookUpTerm(ctx, id); err != nil {
			return s, err
		} else if !known {
			return s, enrollment.Refuse(enrollment.NotFound, "Term %s was not found", id)
		}
		s.terms = append(s.terms, term)
	}
	return s, nil
}

// A walk passes each of some things to visit, until that fails.
type walk[T any] func(ctx context.Context, visit func(T) error) error

func inTurn[T any](visit func(T) error) func([]T) error {
	return func(page []T) error {
		for _, item := range page {
			if err := visit(item); err != nil {
				return err
			}
		}
		return nil
	}
}

func (s Source) eachTerm(_ context.Context, visit func(enrollment.Term) error) error {
	return inTurn(visit)(s.terms)
}

func (s Source) eachCourse(ctx context.Context, visit func(enrollment.Course) error) error {
	return s.eachTerm(ctx, func(t enrollment.Term) error {
		return s.reader.EachCourseIn(ctx, t.ID, inTurn(func(c postgres.Revised[enrollment.Course]) error { return visit(c.Value) }))
	})
}

func (s Source) eachMember(ctx context.Context, visit func(postgres.Member) error) error {
	return s.eachTerm(ctx, func(t enrollment.Term) error { return s.reader.EachMemberIn(ctx, t.ID, inTurn(visit)) })
}

func (s Source) eachPerson(ctx context.Context, visit func(enrollment.User) error) error {
	ids := make([]string, len(s.terms))
	for i, t := range s.terms {
		ids[i] = t.ID
	}
	return s.reader.EachPersonIn(ctx, ids, inTurn(visit))
}

// file is one CSV file of a zip.
type file struct {
	name string
	// header has commas between the columns.
	header string
	rows   walk[[]string]
}

// fileOf has a row for each thing, unless cells returns nil.
func fileOf[T any](name, header string, each walk[T], cells func(T) []string) file {
	return file{name, header, func(ctx context.Context, write func([]string) error) error {
		return each(ctx, func(item T) error {
			if row := cells(item); row != nil {
				return write(row)
			}
			return nil
		})
	}}
}

// archive is a zip that is being written.
type archive struct {
	*zip.Writer
	// keepsEmpty has a file with no rows written, as its header.
	keepsEmpty bool
	written    []string
}

func (a *archive) add(ctx context.Context, f file) error {
	var rows *csv.Writer
	start := func() error {
		w, err := a.CreateHeader(&zip.FileHeader{Name: f.name + ".csv", Method: zip.Deflate, Modified: time.Now()})
		if err != nil {
			return err
		}
		rows, a.written = csv.NewWriter(w), append(a.written, f.name)
		rows.UseCRLF = true
		return rows.Write(strings.Split(f.header, ","))
	}
	err := f.rows(ctx, func(cells []string) error {
		if rows == nil {
			if err := start(); err != nil {
				return err
			}
		}
		return rows.Write(cells)
	})
	if err == nil && rows == nil && a.keepsEmpty {
		err = start()
	}
	if err != nil || rows == nil {
		return err
	}
	rows.Flush()
	return rows.Error()
}

func newArchive(w io.Writer, keepsEmpty bool) *archive {
	return &archive{Writer: zip.NewWriter(w), keepsEmpty: keepsEmpty}
}

// fill adds the files and ends the zip. One that fails is left without its end, and so can't be opened.
func (a *archive) fill(ctx context.Context, files ...file) error {
	if err := inTurn(func(f file) error { return a.add(ctx, f) })(files); err != nil {
		return err
	}
	return a.Close()
}

// text joins words into a name, which a spreadsheet won't run. Ids and addresses are never guarded, since the
// other system matches them.
func text(words ...string) string {
	return guard.Add(strings.Join(strings.Fields(strings.Join(words, " ")), " "))
}

// label tells a course from the others of its name, as in CS 2150 101 LAB.
func label(c enrollment.Course) string {
	if c.Code == "" {
		return text(c.ID)
	}
	return text(c.Code, c.Section, c.Component)
}

func role(m postgres.Member) string { return either(m.Teaches, "teacher", "student") }

func either(condition bool, then, otherwise string) string {
	if condition {
		return then
	}
	return otherwise
}
