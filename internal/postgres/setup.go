package postgres

import "context"

// Setup is what there is of the things that a term needs before it opens.
type Setup struct {
	Courses     int64
	Students    int64
	OwnOpenings int64
	Completions bool
	Holds       bool
}

// Setup counts a term's courses and opening times, and the campus's students.
func (r Reader) Setup(ctx context.Context, termID string) (Setup, error) {
	row, err := r.q.Setup(ctx, termID)
	return Setup(row), err
}
