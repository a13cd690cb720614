package importer

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"registrar/internal/enrollment"
)

// A source is what an upload holds.
type source struct {
	sheets []sheet
	// beside holds, by name in lower case, the files of a zip that go with the one that is read.
	beside map[string][]sheet
	// unread names the other files of a zip.
	unread []string
}

// UnpackedSize is the size of a file's content, up to MaxBytes. The memory that an import takes grows with it.
func UnpackedSize(file []byte) int64 {
	size := uint64(len(file))
	if archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file))); err == nil {
		for _, part := range archive.File {
			size += min(part.UncompressedSize64, MaxBytes)
		}
	}
	return int64(min(size, MaxBytes))
}

func isPacked(file []byte) bool {
	// The second is the container of .xls and of encrypted workbooks.
	return bytes.HasPrefix(file, []byte("PK\x03\x04")) || bytes.HasPrefix(file, []byte("\xD0\xCF\x11\xE0"))
}

func open(file []byte, encoding string, s schema) (source, error) {
	if !isPacked(file) {
		sheets, err := textSheets(file, encoding)
		return source{sheets: sheets}, err
	}
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return source{}, unreadableWorkbook()
	}
	texts := slices.DeleteFunc(slices.Clone(archive.File), func(f *zip.File) bool {
		name := baseName(f)
		return strings.HasPrefix(name, ".") || !slices.Contains([]string{".csv", ".tsv", ".txt"}, path.Ext(name))
	})
	if len(texts) > 0 && !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "[Content_Types].xml" }) {
		return openTexts(archive, texts[:min(len(texts), headSheets)], encoding, s)
	}
	sheets, err := workbookSheets(file, archive)
	return source{sheets: sheets}, err
}

func baseName(f *zip.File) string {
	return strings.ToLower(path.Base(strings.ReplaceAll(f.Name, `\`, "/")))
}

// openTexts offers the file that the schema names, or else all of them, as the sheets of a workbook.
func openTexts(archive *zip.Reader, texts []*zip.File, encoding string, s schema) (source, error) {
	src := source{beside: map[string][]sheet{}}
	named := slices.ContainsFunc(texts, func(f *zip.File) bool { return baseName(f) == s.member })
	room := uint64(MaxBytes)
	for _, f := range texts {
		name := baseName(f)
		if named && name != s.member && name != s.companion {
			src.unread = append(src.unread, f.Name)
			continue
		}
		if f.UncompressedSize64 > room {
			return src, enrollment.Refuse(enrollment.TooLarge, "The files in the zip are larger than %d MiB unpacked.", MaxBytes>>20)
		}
		room -= f.UncompressedSize64
		content, err := fs.ReadFile(archive, path.Clean(strings.ReplaceAll(f.Name, `\`, "/")))
		if err != nil {
			return src, enrollment.Invalid("file", "is a zip in which %s cannot be read; make it again, without a password", quote(f.Name))
		}
		sheets, err := textSheets(content, encoding)
		if err != nil {
			return src, err
		}
		for i := range sheets {
			sheets[i].name = f.Name
		}
		if named && name == s.companion {
			src.beside[name] = sheets
		} else {
			src.sheets = append(src.sheets, sheets...)
		}
	}
	return src, nil
}
