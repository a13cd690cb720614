package api

import (
	"encoding/json"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/postgres"
)

// reply is an answer with a JSON body.
type reply[T any] struct {
	Body T
}

func replyWith[T any](body T, err error) (*reply[T], error) { return &reply[T]{body}, err }

// Paging picks a page of a list. Like the other embedded inputs, it is exported because Huma reads no
// others.
type Paging struct {
	Page int `query:"page" minimum:"0" maximum:"1000000000" doc:"From 0."`
	Size int `query:"size" minimum:"1" maximum:"200" default:"20"`
}

func (p Paging) page() postgres.Page { return postgres.Page{Number: p.Page, Size: p.Size} }

// cut takes a page from a whole list.
func cut[T any](p Paging, all []T) []T {
	return all[min(p.Page*p.Size, len(all)):min((p.Page+1)*p.Size, len(all))]
}

// Page is part of a list.
type Page[T any] struct {
	Content       []T   `json:"content"`
	TotalElements int64 `json:"totalElements"`
	Page          int   `json:"page"`
	Size          int   `json:"size"`
}

func pageOf[Row, T any](p Paging, rows []Row, total int64, to func(Row) T) Page[T] {
	return Page[T]{convert(rows, to), total, p.Page, p.Size}
}

func convert[From, To any](rows []From, to func(From) To) []To {
	converted := make([]To, len(rows))
	for i, row := range rows {
		converted[i] = to(row)
	}
	return converted
}

// CoursePath names a course in the path.
type CoursePath struct {
	CourseID string `path:"courseId" maxLength:"50" example:"COMPSCI-50"`
}

// UserPath names a user in the path.
type UserPath struct {
	UserID string `path:"userId" maxLength:"255" example:"STU-00001"`
}

// clearable is a field of a patch that tells null, which clears it, from absence, which leaves it.
type clearable[T any] struct {
	sent  bool
	value *T
}

func (c *clearable[T]) UnmarshalJSON(data []byte) error {
	c.sent = true
	return json.Unmarshal(data, &c.value)
}

// Schema implements huma.SchemaProvider.
func (*clearable[T]) Schema(r huma.Registry) *huma.Schema {
	schema := r.Schema(reflect.TypeFor[T](), true, "")
	schema.Nullable = true
	return schema
}

// edit returns the field as an edit takes it, for a value that may itself be absent.
func (c *clearable[T]) edit() **T {
	if !c.sent {
		return nil
	}
	return &c.value
}

// editOrZero is edit for a value whose absence is its zero.
func (c *clearable[T]) editOrZero() *T {
	if c.sent && c.value == nil {
		return new(T)
	}
	return c.value
}
