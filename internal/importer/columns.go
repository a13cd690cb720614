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
	// keys are the usual names of the field's column, best first, separated by spaces.
	keys string
	// words and fillers recognise any other name, as says describes.
	words, fillers string
	// fits, if set, must hold of a column's values before its words count.
	fits func(cell string) bool
	// loose lets a column that fits have unknown words too, if no other is found.
	loose bool
	// needed makes doubt between two columns an error, and not a warning.
	needed bool
	// placed leaves the field to the map and the schema's prefer. If unlisted too, its name marks no row as the header.
	placed, unlisted bool
	// optional leaves the field to the map and bindOptional.
	optional bool
}

// parses makes a field's fits from its parser.
func parses[T any](parse func(string) (T, error)) func(string) bool {
	return func(cell string) bool {
		_, err := parse(cell)
		return err == nil
	}
}

// A schema describes one kind of file. Its first field is the id.
type schema struct {
	fields []field
	// fillers are words that change no column's meaning.
	fillers string
	// member is the file to read in a zip that has it, and companion one that goes with it.
	member, companion string
	// idSuffices allows a file of nothing but ids.
	idSuffices bool
	// maxRows, if set, replaces the usual limit. It is whole millions.
	maxRows int
	// prefer, if set, may bind fields by the file's content, before the rest are bound by name.
	prefer func(s schema, t *table, mapped map[string]string)
	// review, if set, unbinds the fields that go unused, and returns an error if one is lacking.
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

// recogniser returns a function that gives the field which a column's name suggests, or "".
func (s schema) recogniser(mapped map[string]string) func(name string) string {
	fields := map[string]string{}
	for _, f := range slices.Backward(s.fields) {
		for k := range strings.FieldsSeq(f.keys) {
			if !f.unlisted {
				fields[k] = f.name
			}
		}
	}
	for _, f := range s.fields {
		if column := mapped[f.name]; column != "" {
			fields[key(column)] = f.name
		}
	}
	return func(name string) string {
		if field, ok := fields[key(name)]; ok {
			return field
		}
		words := meanings(name)
		if i := slices.IndexFunc(s.fields, func(f field) bool { return s.describes(words, f) }); i >= 0 {
			return s.fields[i].name
		}
		return ""
	}
}

func (s schema) describes(words []string, f field) bool {
	return len(words) > 0 && says(words, f.words, s.fillers+" "+f.fillers)
}

// candidates lists the free columns that could feed a field. split gives the words of a name.
func (s schema) candidates(t *table, f field, split func(string) []string) []int {
	var found []int
	keys := strings.Fields(f.keys)
	for i, name := range t.header.cells {
		if name == "" || !slices.Contains(keys, key(name)) && !s.describes(split(name), f) || t.bound(i) {
			continue
		}
		if f.fits == nil || !t.mostly(i, func(cell string) bool { return cell != "" && !f.fits(cell) }) {
			found = append(found, i)
		}
	}
	return found
}

// bindByWords binds a field that none of its usual names fed, unless two columns could.
func (s schema) bindByWords(t *table, f field) error {
	found := s.candidates(t, f, meanings)
	unsure := len(found) == 0 && f.loose
	if unsure {
		found = slices.DeleteFunc(s.candidates(t, f, knownMeanings), func(i int) bool {
			return !t.mostly(i, func(cell string) bool { return cell != "" && (f.fits == nil || f.fits(cell)) })
		})
	}
	switch {
	case len(found) == 1:
		t.columns[f.name], t.guessed[f.name], t.unsure[f.name] = found[0], true, unsure
	case len(found) > 1:
		a, b := t.header.cells[found[0]], t.header.cells[found[1]]
		if f.needed {
			return enrollment.Invalid(f.name, "could be in %s or in %s; choose %s", quote(a), quote(b), t.byMap(f.name, a))
		}
		t.warn(f.name+" could be in %s or in %s, so neither is read. Choose %s.", quote(a), quote(b), t.byMap(f.name, a))
	}
	return nil
}

// warnOfDoubts names the columns that may be wrong for their fields, and the unused ones that could have
// fed a field with other values.
func (s schema) warnOfDoubts(t *table, mapped map[string]string) {
	for _, f := range s.fields[1:] {
		if mapped[f.name] != "" || f.placed || f.optional || !t.has(f.name) {
			continue
		}
		if t.unsure[f.name] {
			t.warn(f.name+" is read from %s, whose name is only partly understood. If that is wrong, %s.", t.nameOf(f.name),
				t.wording.Pick("map "+f.name+" to another column, or to none", "choose another under Columns, or leave it out"))
		}
		rivals := s.candidates(t, f, meanings)
		if i := slices.IndexFunc(rivals, func(rival int) bool {
			return slices.ContainsFunc(t.sample, func(r row) bool { return r.cell(rival) != r.cell(t.columns[f.name]) })
		}); i >= 0 {
			rival := t.header.cells[rivals[i]]
			t.warn(f.name+" is read from %s, but could be in %s. If it is, %s.", t.nameOf(f.name), quote(rival), t.mapIt(f.name, rival))
		}
	}
}

// bind gives each field its column: by the user's map, then by content, by its usual names, and by words.
func (s schema) bind(t *table, mapped map[string]string) error {
	t.mapped, t.columns, t.guessed, t.unsure = mapped, map[string]int{}, map[string]bool{}, map[string]bool{}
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
		s.prefer(s, t, mapped)
	}
	for _, f := range s.fields {
		if _, chosen := mapped[f.name]; !chosen && !f.placed && !f.optional && !t.has(f.name) {
			t.bindFirst(f.name, f.keys)
		}
	}
	s.bindOptional(t, mapped)
	for _, f := range s.fields {
		if _, chosen := mapped[f.name]; !chosen && !f.placed && !f.optional && !t.has(f.name) {
			if err := s.bindByWords(t, f); err != nil {
				return err
			}
		}
	}
	if !t.has(t.idField) {
		return enrollment.Invalid(t.idField, "has no column; name one %s; %s", t.byMap(t.idField, "Column"), t.found())
	}
	if s.review != nil {
		if err := s.review(t, mapped); err != nil {
			return err
		}
	}
	s.warnOfDoubts(t, mapped)
	// Leaving a field out is advice that errors give, so it has to lead somewhere.
	if len(t.columns) == 1 && !s.idSuffices && !slices.Contains(slices.Collect(maps.Values(mapped)), "") {
		return enrollment.Invalid("file", "has no column for any of %s; name one %s; %s", fieldNames(s.fields[1:]), t.byMap("field", "Column"), t.found())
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
		delete(t.guessed, field)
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

// lacks is for a field that new entries require. A file may go without it when all its columns are
// understood, as an update. Otherwise the field is more likely there under another name.
func (t *table) lacks(field string, mapped map[string]string) bool {
	_, leftOut := mapped[field]
	return !t.has(field) && !leftOut && (len(t.columns) == 1 || len(t.columns) < len(t.names()))
}

// missing asks for a field's column. otherwise ends by saying when the file can do without.
func (t *table) missing(field, otherwise string) error {
	return enrollment.Invalid(field, "has no column; name one %s, %s, %s; %s", t.byMap(field, "Column"), otherwise, t.goWithout(field), t.found())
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
