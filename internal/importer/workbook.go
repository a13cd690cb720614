package importer

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"

	"registrar/internal/enrollment"
)

// maxCells bounds the work for a small file whose every row has a cell in the last column.
const maxCells = 100_000_000

func unreadableWorkbook() error {
	return enrollment.Invalid("file", "is not a readable xlsx workbook or zip of CSV files; save it as xlsx without a password, or as CSV UTF-8")
}

func workbookSheets(file []byte, archive *zip.Reader) ([]sheet, error) {
	room := uint64(maxUnpackedBytes)
	for _, part := range archive.File {
		// archive/zip never unpacks more than a part declares.
		if part.UncompressedSize64 > room {
			return nil, enrollment.Refuse(enrollment.TooLarge, "The workbook is larger than %d MiB unpacked.", maxUnpackedBytes>>20)
		}
		room -= part.UncompressedSize64
	}
	for _, part := range archive.File {
		if strings.HasSuffix(part.Name, ".xml") && part.UncompressedSize64 > maxRowBytes {
			if err := checkCellSizes(part); err != nil {
				return nil, err
			}
		}
	}
	// With equal limits excelize writes no temporary files, so there is nothing to close.
	book, err := excelize.OpenReader(bytes.NewReader(file),
		excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes})
	if err != nil || plainFormats(book) != nil {
		return nil, unreadableWorkbook()
	}
	for _, part := range book.Pkg.Range {
		content, _ := part.([]byte)
		if bytes.Count(content, []byte("</row>")) > maxRows+headRows {
			return nil, tooManyRows(maxRows)
		}
		// excelize takes the end of a sheet that was cut short for the end of its rows.
		if bytes.Contains(content, []byte("<row ")) && bytes.Contains(content, []byte("<sheetData>")) && !bytes.Contains(content, []byte("</sheetData>")) {
			return nil, unreadableWorkbook()
		}
	}
	var sheets []sheet
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); visible {
			sheets = append(sheets, sheet{name: name, rows: workbookRows(book, name)})
		}
	}
	if len(sheets) == 0 {
		return nil, unreadableWorkbook()
	}
	return sheets, nil
}

// checkCellSizes streams a part, because excelize would hold a huge cell in memory many times over.
func checkCellSizes(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return unreadableWorkbook()
	}
	defer func() { _ = content.Close() }()
	reader := bufio.NewReaderSize(content, maxRowBytes)
	inCell, size := false, 0
	for {
		// A piece is a tag, and the text up to the next one.
		piece, err := reader.ReadSlice('<')
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, bufio.ErrBufferFull), size > maxRowBytes:
			return enrollment.Refuse(enrollment.TooLarge, "The workbook has a cell larger than 1 MiB.")
		case err != nil:
			return unreadableWorkbook()
		}
		switch string(piece[:min(len(piece), 3)]) {
		case "si>", "is>": // A cell's text, which may be in many runs.
			inCell = true
		case "/si", "/is":
			inCell, size = false, 0
		}
		if inCell {
			size += len(piece)
		}
	}
}

func workbookRows(book *excelize.File, name string) rows {
	return func(yield func(row, error) bool) {
		cursor, err := book.Rows(name)
		if err != nil {
			yield(row{}, unreadableWorkbook())
			return
		}
		seen, size := 0, 0
		for number := 1; cursor.Next(); number++ {
			cells, err := cursor.Columns()
			if err != nil {
				yield(row{}, unreadableWorkbook())
				return
			}
			if seen += len(cells); seen > maxCells {
				yield(row{}, enrollment.Refuse(enrollment.TooLarge, "The sheet has more than 100,000,000 cells."))
				return
			}
			// Many cells may share one long text.
			for _, cell := range cells {
				size += len(cell)
			}
			if size > maxUnpackedBytes {
				yield(row{}, enrollment.Refuse(enrollment.TooLarge, "The sheet has more than %d MiB of text.", maxUnpackedBytes>>20))
				return
			}
			if r := (row{number: number, cells: cells}); r.trim() && !yield(r, nil) {
				return
			}
		}
		if cursor.Error() != nil {
			yield(row{}, unreadableWorkbook())
		}
	}
}

var (
	formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	paddedFormat   = regexp.MustCompile(`^0[0-]+$`)
)

// plainFormats makes cells read as their values, not as they are shown: a format may round 1.5
// credits to 2, or show a date as 01/02/27. Only the zeros that pad an id are kept.
func plainFormats(book *excelize.File) error {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return nil
	}
	custom := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = strings.ToLower(formatLiterals.ReplaceAllString(format.FormatCode, ""))
		}
	}
	styles := len(book.Styles.CellXfs.Xf)
	dateStyle, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")})
	if err != nil {
		return err
	}
	timeStyle, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("hh:mm:ss")})
	if err != nil {
		return err
	}
	dateFormat, timeFormat := book.Styles.CellXfs.Xf[dateStyle].NumFmtID, book.Styles.CellXfs.Xf[timeStyle].NumFmtID
	for i := range styles {
		style := &book.Styles.CellXfs.Xf[i]
		if style.NumFmtID == nil {
			style.NumFmtID = new(0)
		}
		// The numbers are those of the built-in formats of ECMA-376.
		switch id, code := *style.NumFmtID, custom[*style.NumFmtID]; {
		case strings.ContainsAny(code, "yd"), id >= 14 && id <= 17, id == 22:
			style.NumFmtID = dateFormat
		case strings.Contains(code, "h"), id >= 18 && id <= 21:
			style.NumFmtID = timeFormat
		case !paddedFormat.MatchString(code):
			style.NumFmtID = new(49) // Text. General would show 12 digits as 2.02612E+11.
		}
	}
	return nil
}
