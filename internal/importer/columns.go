package importer

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"registrar/internal/enrollment"
)

type field struct {
	name string
	// keys are the column names that feed the field, best first, separated by spaces.
	keys string
}

// A schema describes one kind of file. Its first field is the id.
type schema struct {
	fields []field
	// prefer, if set, may bind fields by the file's content, before the rest are bound by name.
	prefer func(t *table, mapped map[string]string)
	// review unbinds the fields that go unused, and returns an error if one is lacking.
	review func(t *table, mapped map[string]string) error
}

// key reduces a column's name to what matters: "Course_ID" and "course id" are one name.
func key(name string) string {
	name = strings.ReplaceAll(norm.NFKC.String(name), "#", "number")
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '%' {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func (s schema) parseMap(entries []string) (map[string]string, error) {
	mapped := map[string]string{}
	for _, entry := range entries {
		name, column, ok := strings.Cut(entry, "=")
		if !ok {
			return nil, enrollment.Invalid("map", "entry %s must have the form field=Column", quote(entry))
		}
		i := slices.IndexFunc(s.fields, func(f field) bool { return slices.Contains(strings.Fields(f.keys), key(name)) })
		if i < 0 {
			return nil, enrollment.Invalid("map", "names the unknown field %s; the fields are %s", quote(name), fieldNames(s.fields))
		}
		if _, twice := mapped[s.fields[i].name]; twice {
			return nil, enrollment.Invalid("map", "names %s twice", s.fields[i].name)
		}
		mapped[s.fields[i].name] = strings.TrimSpace(column)
	}
	return mapped, nil
}

func (s schema) fieldsByKey(mapped map[string]string) map[string]string {
	fields := map[string]string{}
	for _, f := range slices.Backward(s.fields) {
		for k := range strings.FieldsSeq(f.keys) {
			fields[k] = f.name
		}
	}
	for _, f := range s.fields {
		if column := mapped[f.name]; column != "" {
			fields[key(column)] = f.name
		}
	}
	return fields
}

// bind gives each field its column: by the user's map, then by content, then by name.
func (s schema) bind(t *table, mapped map[string]string) error {
	t.columns = map[string]int{}
	for _, f := range s.fields {
		if column := mapped[f.name]; column != "" {
			i := slices.Index(t.header.cells, column)
			if i < 0 {
				i = t.find(key(column))
			}
			if i < 0 {
				return enrollment.Invalid("map", "names the column %s, which the file lacks; %s", quote(column), t.found())
			}
			t.columns[f.name] = i
		}
	}
	if s.prefer != nil {
		s.prefer(t, mapped)
	}
	for _, f := range s.fields {
		if _, chosen := mapped[f.name]; !chosen && !t.has(f.name) {
			t.bindFirst(f.name, f.keys)
		}
	}
	if !t.has(t.idField) {
		return enrollment.Invalid(t.idField, "has no column; name one with map, as %s=Column; %s", t.idField, t.found())
	}
	if err := s.review(t, mapped); err != nil {
		return err
	}
	if len(t.columns) == 1 {
		return enrollment.Invalid("file", "has no column for any of %s; name one with map, as field=Column; %s", fieldNames(s.fields[1:]), t.found())
	}
	return t.checkDistinct(mapped)
}

// bindFirst binds a field to the first of the keys that names a free column.
func (t *table) bindFirst(field, keys string) {
	for k := range strings.FieldsSeq(keys) {
		if i := t.find(k); i >= 0 && !t.bound(i) {
			t.columns[field] = i
			return
		}
	}
}

func (t *table) bound(column int) bool {
	return slices.Contains(slices.Collect(maps.Values(t.columns)), column)
}

func (t *table) unbind(fields ...string) {
	for _, field := range fields {
		delete(t.columns, field)
	}
}

func (t *table) checkDistinct(mapped map[string]string) error {
	for _, field := range slices.Sorted(maps.Keys(t.columns)) {
		name := t.header.cells[t.columns[field]]
		for i, other := range t.header.cells {
			if i != t.columns[field] && (other == name || mapped[field] != name && key(other) == key(name)) {
				return enrollment.Invalid(field, "has two columns, %s and %s; rename or delete one", quote(name), quote(other))
			}
		}
	}
	return nil
}

// need asks for a field that new entries require. A file may go without it when all its columns are
// understood, as an update. Otherwise the field is more likely there under another name.
func (t *table) need(field string, mapped map[string]string) error {
	_, leftOut := mapped[field]
	if t.has(field) || leftOut || len(t.columns) > 1 && len(t.columns) >= len(t.names()) {
		return nil
	}
	return t.missing(field)
}

func (t *table) missing(field string) error {
	return enrollment.Invalid(field, "has no column; name one with map, as %s=Column, or go without it, as %[1]s=; %s", field, t.found())
}

func (t *table) found() string {
	const listed = 100
	names := t.names()
	more := ""
	if len(names) > listed {
		names, more = names[:listed], " and more"
	}
	for i, name := range names {
		names[i] = quote(name)
	}
	return "the columns found are " + cmp.Or(strings.Join(names, ", "), "none") + more
}

func fieldNames(fields []field) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	return strings.Join(names, ", ")
}
