package importer

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"registrar/internal/enrollment"
)

// maxRowBytes is far above any valid row. Without it, one line of commas takes gigabytes to split.
const maxRowBytes = 1 << 20

var errLongRow = errors.New("row is too long")

// textSheets offers the text once for each separator. The one that shows a header is the right one.
func textSheets(file []byte, encoding string) ([]sheet, error) {
	text, err := decode(file, encoding)
	if err != nil {
		return nil, err
	}
	// Excel for Mac can end lines with CR alone.
	if firstLine, _, _ := bytes.Cut(text, []byte("\n")); bytes.Contains(bytes.TrimRight(firstLine, "\r"), []byte("\r")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	lastRow := countLines(bytes.TrimSpace(text)) + 1
	var sheets []sheet
	for _, separator := range ",;\t|" {
		sheets = append(sheets, sheet{rows: textRows(text, separator), delimited: true, lastRow: lastRow})
	}
	return sheets, nil
}

func decode(file []byte, name string) ([]byte, error) {
	var decoder transform.Transformer = transform.Nop
	if name != "" {
		encoding, err := htmlindex.Get(name)
		if err != nil {
			return nil, enrollment.Invalid("encoding", "%s is not known; use a name such as windows-1252 or utf-16le", quote(name))
		}
		decoder = encoding.NewDecoder()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(decoder), file)
	if name != "" && (err != nil || bytes.Contains(text, []byte("\uFFFD"))) {
		return nil, enrollment.Invalid("encoding", "%s does not fit the file; name another, or save the file as UTF-8", quote(name))
	}
	// UTF-16 can pass for UTF-8, but has a NUL in nearly every character.
	if err != nil || !utf8.Valid(text) || bytes.Contains(text[:min(len(text), 8)], []byte{0}) {
		return nil, enrollment.Invalid("encoding",
			"is needed, because the file is not UTF-8 text; name one such as windows-1252, or save the file as CSV UTF-8 or xlsx")
	}
	return text, nil
}

// countLines counts the line ends outside quotes, much faster than reading the rows would.
func countLines(text []byte) int {
	lines, quoted := 0, false
	for part := range bytes.SplitSeq(text, []byte(`"`)) {
		if !quoted {
			lines += bytes.Count(part, []byte("\n"))
		}
		quoted = !quoted
	}
	return lines
}

func textRows(text []byte, separator rune) rows {
	return func(yield func(row, error) bool) {
		budget := &io.LimitedReader{R: bytes.NewReader(text)}
		reader := newCSVReader(rowLimiter{budget}, separator)
		for number := 1; ; number++ {
			budget.N = maxRowBytes
			start := reader.InputOffset()
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			// The reader passes over empty lines, but a spreadsheet numbers them.
			raw := text[start:reader.InputOffset()]
			line := bytes.TrimLeft(raw, "\r\n")
			number += bytes.Count(raw[:len(raw)-len(line)], []byte("\n"))
			if budget.N == 0 {
				yield(row{}, enrollment.Refuse(enrollment.TooLarge, "Row %d is longer than 1 MiB. Is a quote left open?", number))
				return
			}
			if errors.Is(err, csv.ErrBareQuote) {
				cells, err = readBareQuotes(line, separator)
			}
			r := row{number: number, cells: cells, badQuotes: err != nil}
			if (r.trim() || r.badQuotes) && !yield(r, nil) {
				return
			}
		}
	}
}

// rowLimiter fails, where a LimitedReader would pretend that the file had ended.
type rowLimiter struct{ *io.LimitedReader }

func (l rowLimiter) Read(p []byte) (int, error) {
	if l.N <= 0 {
		return 0, errLongRow
	}
	return l.LimitedReader.Read(p)
}

// readBareQuotes accepts a line such as `Robert "Bob" Lee`. Reading the whole file so leniently
// would let one unclosed quote swallow the rows after it.
func readBareQuotes(line []byte, separator rune) ([]string, error) {
	reader := newCSVReader(strings.NewReader(string(line)+"\nnext"), separator)
	reader.LazyQuotes = true
	records, err := reader.ReadAll()
	if err != nil || len(records) != 2 || !slices.Equal(records[1], []string{"next"}) {
		return nil, csv.ErrQuote
	}
	return records[0], nil
}

func newCSVReader(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t' // It would trim the tabs of empty cells.
	return reader
}
