package ledger

import (
	"strconv"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

// us, the unit separator, joins fields. rs, the record separator, joins lists of them.
const us, rs = "\x1f", "\x1e"

// gs and fs do the same within one field.
const gs, fs = "\x1d", "\x1c"

func join(fields ...string) string { return strings.Join(fields, us) }

// clean guards a field against text that reached Postgres by plain SQL, unchecked.
var clean = strings.NewReplacer(us, " ", rs, " ", gs, " ", fs, " ").Replace

func decimal[T int | int64](n T) string { return strconv.FormatInt(int64(n), 10) }

func integer(field string) int64 {
	if field == "" { // The usual case, and an error would allocate.
		return 0
	}
	n, _ := strconv.ParseInt(field, 10, 64)
	return n
}

func instant(millis string) time.Time { return time.UnixMilli(integer(millis)).UTC() }

func flag(on bool) string {
	if on {
		return "1"
	}
	return "0"
}

func millis(t *time.Time) string {
	if t == nil {
		return ""
	}
	return decimal(t.UnixMilli())
}

func credits(c *float64) string {
	if c == nil {
		return ""
	}
	return decimal(enrollment.Hundredths(*c))
}

// fields is what is left to read of some joined fields. Past its end they are empty.
type fields string

func (f *fields) next() string {
	field, rest, _ := strings.Cut(string(*f), us)
	*f = fields(rest)
	return field
}

func (f *fields) moment() *time.Time {
	if field := f.next(); field != "" {
		return new(instant(field))
	}
	return nil
}

func (f *fields) credits() *float64 {
	if field := f.next(); field != "" {
		return new(float64(integer(field)) / 100)
	}
	return nil
}

func hours(h *float64) string {
	if h == nil {
		return ""
	}
	return strconv.FormatFloat(*h, 'g', -1, 64)
}

func (f *fields) hours() *float64 {
	if h, err := strconv.ParseFloat(f.next(), 64); err == nil {
		return &h
	}
	return nil
}
