package importer

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"registrar/internal/enrollment"
)

// Columns such as Tags and Prerequisites are common in other systems' files, with values of their own. So an optional
// field's fault refuses a file only if the column is plainly meant for us. Otherwise it is a warning, and the field is left alone.

// bindOptional comes before any binding by words, which would take restrictedTo for an end time.
func (s schema) bindOptional(t *table, mapped map[string]string) {
	for _, f := range s.fields {
		if _, chosen := mapped[f.name]; !f.optional || chosen {
			continue
		}
		if t.bindFirst(f.name, f.keys); !t.has(f.name) {
			continue
		}
		column := t.columns[f.name]
		switch name := t.header.cells[column]; {
		case slices.ContainsFunc(t.header.cells[column+1:], func(other string) bool { return key(other) == key(name) }):
			t.warn("Two columns are named %s, so neither is read. Rename or delete one.", quote(name))
			t.unbind(f.name)
		// Its blank cells would clear what is stored.
		case name != f.name && f.fits != nil && t.mostly(column, func(cell string) bool { return cell != "" && !f.fits(cell) }):
			t.warn("%s does not look like %s, so it is not read. If it is, %s.", quote(name), f.name, t.mapIt(f.name, name))
			t.unbind(f.name)
		}
	}
}

// isOurs reports whether a field's column was mapped, or has the name that an export gives it.
func (t *table) isOurs(field string) bool {
	return t.mapped[field] != "" || t.has(field) && t.header.cells[t.columns[field]] == field
}

// optionalValue is value for an optional field. An InvalidError is for a cell that has the right form and breaks a rule.
func optionalValue[T any](r *record, field string, parse func(string) (T, error)) *T {
	if !r.has(field) {
		return nil
	}
	text := r.text(field)
	v, err := parse(text)
	_, invalid := errors.AsType[*enrollment.InvalidError](err)
	switch {
	case err == nil:
		return &v
	case invalid && r.isOurs(field):
		r.fail(err)
	case invalid:
		r.warn("%s is not taken, because %v. The value of "+field+" is left as it was.", quote(text), err)
	// A catalog has some prose among its prerequisites, whatever the column's name.
	case field == "prerequisites":
		r.warn("%q %v, so the course's prerequisites are left as they were.", shorten(text, longestProse), err)
	case r.mapped[field] != "":
		r.fail(enrollment.Invalid(field, "%s %v", quote(text), err))
	default:
		r.warn(field+" %s %v, so the value is left as it was.", quote(text), err)
	}
	return nil
}

const longestProse = 200

func shorten(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}

// agree gives two rows of one id the same value of an optional field. A blank cell yields to a filled one.
func agree[T any](r *record, field string, earlierRow int, earlier, later **T) {
	switch {
	case r.text(field) == "", *earlier == nil, reflect.DeepEqual(*earlier, *later):
	case reflect.ValueOf(*earlier).Elem().IsZero():
		*earlier = *later
	case *later != nil && r.isOurs(field):
		r.fail(enrollment.Invalid(field, "differs from row %d, which has the same id", earlierRow))
	default:
		r.warn(field+" differs from row %d, which has the same id, so the value is left as it was.", earlierRow)
		*earlier = nil
	}
	*later = *earlier
}
