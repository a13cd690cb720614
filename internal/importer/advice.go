package importer

import "fmt"

// These say how to give a field its column, in the wording that was asked for.

// byMap reads on from "name one" or "choose".
func (t *table) byMap(field, column string) string {
	return t.wording.Pick(fmt.Sprintf("with map, as %s=%s", field, column), "under Columns")
}

// mapIt is a whole order.
func (t *table) mapIt(field, column string) string {
	return t.wording.Pick(fmt.Sprintf("map %s=%s", field, column), "choose it under Columns")
}

// leaveOut is a whole order. label is the form's name for the field.
func (t *table) leaveOut(field, label string) string {
	return t.wording.Pick("map "+field+"=", "leave out “"+label+"” under Columns")
}

// as ends advice that has named a column to choose. The form has no need of it.
func (t *table) as(entries string) string { return t.wording.Pick(", as "+entries, "") }

// goWithout says how to import with no column for a field.
func (t *table) goWithout(field string) string {
	return t.wording.Pick("go without it, as "+field+"=", "choose “Leave out” there")
}
