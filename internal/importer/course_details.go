package importer

import (
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/export/list"
)

// detailFields are a section's own, as an export has them. Catalogs have long had columns such as Section and Number
// with other meanings, so no name alone binds one of these.
var detailFields = func() []field {
	var fields []field
	for _, name := range []string{
		"catalogCode", "number", "sectionLabel", "component", "topic", "needs", "group", "repeatable", "poolId",
		"creditsMax", "instructors", "instructorIds", "rooms",
	} {
		fields = append(fields, field{name: name, keys: key(name), placed: true, unlisted: true})
	}
	return fields
}()

// exportedAs has the columns whose names, in a map, mean a part of the id.
var exportedAs = map[string]string{"catalogCode": "code", "sectionLabel": "section"}

// bindDetails binds the detail fields of a file that spells its columns as an export does.
func bindDetails(t *table, mapped map[string]string) {
	has := func(name string) bool { return slices.Contains(t.header.cells, name) }
	if !has("courseId") || !slices.ContainsFunc([]string{"poolId", "creditsMax", "needs"}, has) && (!has("code") || !has("component")) {
		return
	}
	for _, f := range detailFields {
		name, renamed := exportedAs[f.name]
		if !renamed {
			name = f.name
		}
		_, chosen := mapped[f.name]
		if i := slices.Index(t.header.cells, name); i >= 0 && !chosen && !t.bound(i) {
			t.columns[f.name] = i
		}
	}
}

func (r *record) readDetails(e *enrollment.CourseEdit) {
	e.Code, e.Number, e.Section = value(r, "catalogCode", parseLine), value(r, "number", parseLine), value(r, "sectionLabel", parseLine)
	e.Component, e.Topic, e.Group = value(r, "component", parseLine), value(r, "topic", parseLine), value(r, "group", parseLine)
	e.Needs, e.PoolID = value(r, "needs", parseList), value(r, "poolId", parseText)
	if e.Repeatable = filledValue(r, "repeatable", parseFlag); r.has("repeatable") && e.Repeatable == nil {
		e.Repeatable = new(false)
	}
	if r.has("instructors") {
		e.Instructors = new(r.instructors(list.Split(r.text("instructors"))))
	}
	if e.Meetings == nil {
		return
	}
	e.KeepRooms = !r.has("rooms")
	rooms := list.Split(r.text("rooms"))
	if len(rooms) > len(*e.Meetings) {
		r.fail(enrollment.Invalid("rooms", "lists more rooms than there are meetings"))
		return
	}
	for i, room := range rooms {
		(*e.Meetings)[i].Room = room
	}
}

// instructors pairs names with the user ids in the same places of their own column.
func (r *record) instructors(names []string) []enrollment.Instructor {
	ids := list.Split(r.text("instructorIds"))
	if len(ids) > len(names) {
		r.fail(enrollment.Invalid("instructorIds", "lists more ids than there are instructors"))
	}
	var instructors []enrollment.Instructor
	for i, name := range names {
		if instructors = append(instructors, enrollment.Instructor{Name: name}); i < len(ids) {
			instructors[i].UserID = ids[i]
		}
	}
	return instructors
}

func parseList(text string) ([]string, error) { return list.Split(text), nil }
