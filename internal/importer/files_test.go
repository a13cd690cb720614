package importer_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"registrar/internal/enrollment"
	"registrar/internal/importer"
)

func TestWaysToSaveOneTable(t *testing.T) {
	const base = "Code,Title,Seats\nA 1,\"Díaz, Seminar\",30\nB 2,Logic,5\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(base)
	require.NoError(t, err)
	for name, file := range map[string]string{
		"BOM and CRLF":  "\uFEFF" + strings.ReplaceAll(base, "\n", "\r\n"),
		"CR":            strings.ReplaceAll(base, "\n", "\r"),
		"UTF-16":        utf16,
		"semicolons":    "sep=;\nCODE;TITLE;SEATS;\nA 1;Díaz, Seminar;30;\nB 2;Logic;5;",
		"tabs":          "\tcode\troom\ttitle\tseats\n\tA 1\t\tDíaz, Seminar\t30\n\tB 2\t\tLogic\t5",
		"spaces":        " Code , Title , Seats \n A 1 , \"Díaz, Seminar\", 30 \nB 2,Logic\u00a0,5",
		"wrapped name":  strings.Replace(base, ", S", ",\nS", 1),
		"fenced":        "```csv\n" + base + "```\n",
		"headings":      strings.Replace(base, "B 2", "Philosophy\nB 2", 1),
		"title rows":    "The \"Spring\" list\nTerm:,Spring,Department:,All\n,,\n" + base,
		"footers":       base + "Grand Total,,35\n\nConfidential\nExported on Jan 5, 2027\nPage 1 of 1\n",
		"printed pages": "Code,Title,Seats\n----,-----,-----\nA 1,\"Díaz, Seminar\",30\nSubtotal,,30\nCode,Title,Seats\nB 2,Logic,5\n(2 rows)",
	} {
		var got []string
		for _, e := range readCourses(t, file).Edits {
			got = append(got, fmt.Sprintf("%s/%s/%d", e.ID, *e.Name, *e.Capacity))
		}
		assert.Equal(t, []string{"A-1/Díaz, Seminar/30", "B-2/Logic/5"}, got, name)
	}
}

func TestRowsAreNumberedAsInASpreadsheet(t *testing.T) {
	result := readCourses(t, "Catalog\n\nid,description\nA,\"two\n\nlines\"\n\n\nB,The \"best\" one\nTotal,2\n\n")
	assert.Equal(t, []enrollment.CourseEdit{
		{Row: 4, ID: "A", Description: new("two\n\nlines")},
		{Row: 7, ID: "B", Description: new(`The "best" one`)},
	}, result.Edits)
	assert.Equal(t, []enrollment.RowNote{
		{Row: 1, Reason: "above the header"},
		{Row: 2, Reason: "blank row"},
		{Row: 5, Reason: "blank rows, through row 6"},
		{Row: 8, Reason: `a total: "Total"`},
	}, result.Skipped)
}

func TestEveryBadRowIsNamed(t *testing.T) {
	result, err := importer.Courses([]byte(strings.Join([]string{
		"id,title,seats",
		"A,Fine,1",
		",No id,1",
		"B,Logic,many",
		"C,Logic, and more,5",
		"D,NUL\x00,5",
		strings.Repeat("E", 51) + ",Long,5",
		"1.23457E+11,Rounded,5",
		"F;Another separator here;5",
		`G,"Never closed,5`,
		"H,Swallowed,5",
	}, "\n")), importer.Options{})
	assert.Equal(t, []int{3, 4, 5, 6, 7, 8, 9, 10}, rowsOf(badRows(t, err)))
	assert.Empty(t, result.Edits)
	assert.Equal(t, []string{"id", "title", "seats"}, result.Header)
}

func TestNotesAreBounded(t *testing.T) {
	assert.Len(t, badRows(t, courseError("id,seats\n"+strings.Repeat("A,x\n", 1500))), 1000)

	skipped := readCourses(t, "id,seats\n"+strings.Repeat("A,1\n", 1501)).Skipped
	require.Len(t, skipped, 1000)
	assert.Contains(t, skipped[999].Reason, "500 more")
}

func TestEncoding(t *testing.T) {
	file := []byte("id,title\nA,D\xedaz\n")
	for _, name := range []string{"", "utf-8", "klingon"} {
		_, err := importer.Courses(file, importer.Options{Encoding: name})
		assert.Equal(t, "encoding", invalidField(t, err), name)
	}
	result, err := importer.Courses(file, importer.Options{Encoding: "windows-1252"})
	require.NoError(t, err)
	assert.Equal(t, "Díaz", *result.Edits[0].Name)

	assert.Equal(t, "encoding", invalidField(t, courseError("i\x00d\x00,\x00")))
}

func TestFilesWithNoTable(t *testing.T) {
	for _, file := range []string{"", "\uFEFF\n \n", "PK\x03\x04 cut short", "\xD0\xCF\x11\xE0 an xls file"} {
		assert.Equal(t, "file", invalidField(t, courseError(file)), file)
	}
}

func TestLimits(t *testing.T) {
	var inflated bytes.Buffer
	archive := zip.NewWriter(&inflated)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: 512<<20 + 1})
	require.NoError(t, err)
	require.NoError(t, archive.Close())

	for limit, file := range map[string][]byte{
		"64 MiB":         make([]byte, importer.MaxBytes+1),
		"512 MiB":        inflated.Bytes(),
		"1,000,000 rows": []byte("id,seats\n" + strings.Repeat("A,1\n", 1_000_001)),
		"more than 1,0":  []byte("id,seats" + strings.Repeat("\n", 1_000_001) + "A,1"),
		"Row 2 is long":  []byte("id,seats\n" + strings.Repeat(",", 2<<20)),
	} {
		_, err := importer.Courses(file, importer.Options{})
		var refusal *enrollment.Refusal
		require.ErrorAs(t, err, &refusal, limit)
		assert.Equal(t, enrollment.TooLarge, refusal.Code)
		assert.Contains(t, refusal.Message, limit)
	}
}

// workbook has a cover sheet, and then a table whose cells do not show their values.
func workbook(tb testing.TB) []byte {
	tb.Helper()
	book := excelize.NewFile()
	require.NoError(tb, book.SetCellValue("Sheet1", "A1", "Read me first"))
	_, err := book.NewSheet("Data")
	require.NoError(tb, err)
	require.NoError(tb, book.SetSheetRow("Data", "B2", &[]any{"ID", "Opens", "Time", "Max Credits"}))
	require.NoError(tb, book.SetSheetRow("Data", "B3", &[]any{42, time.Date(2027, 2, 1, 0, 0, 0, 0, time.UTC), 14.5 / 24, 18.5}))
	for cell, style := range map[string]excelize.Style{
		"B3": {CustomNumFmt: new("00000")},
		"C3": {CustomNumFmt: new("dd/mm/yy")},
		"D3": {NumFmt: 18},
		"E3": {NumFmt: 1},
	} {
		id, err := book.NewStyle(&style)
		require.NoError(tb, err)
		require.NoError(tb, book.SetCellStyle("Data", cell, cell, id))
	}
	file, err := book.WriteToBuffer()
	require.NoError(tb, err)
	return file.Bytes()
}

func TestWorkbookCutShort(t *testing.T) {
	whole := workbook(t)
	parts, err := zip.NewReader(bytes.NewReader(whole), int64(len(whole)))
	require.NoError(t, err)
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, part := range parts.File {
		content, err := fs.ReadFile(parts, part.Name)
		require.NoError(t, err)
		content, _, _ = bytes.Cut(content, []byte(`<row r="3"`))
		w, err := archive.Create(part.Name)
		require.NoError(t, err)
		_, err = w.Write(content)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	_, err = importer.Standings(file.Bytes(), importer.Options{}, time.UTC)
	assert.Equal(t, "file", invalidField(t, err))
}

func TestWorkbookCellsReadAsTheirValues(t *testing.T) {
	result, err := importer.Standings(workbook(t), importer.Options{}, time.UTC)
	require.NoError(t, err)
	assert.Equal(t, []enrollment.StandingEdit{{
		Row: 3, UserID: "00042", OpensAt: new(new(time.Date(2027, 2, 1, 14, 30, 0, 0, time.UTC))), MaxCredits: new(new(18.5)),
	}}, result.Edits)
	assert.Equal(t, `sheet "Sheet1": only sheet "Data" is read`, result.Skipped[0].Reason)
}
