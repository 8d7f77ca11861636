// Package xlsx reads a sheet of a workbook.
package xlsx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/playtree/playtree/dataset/internal/format/delimited"
	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
)

// Read reads one sheet as the delimited text that it would be saved as,
// so that titles, headers and blank rows are found in the same way.
func Read(s *source.Source) error {
	s.Format = "xlsx"
	data, err := s.ReadAll(maxWorkbook)
	if err != nil {
		return err
	}
	book, err := open(data)
	if err != nil {
		return err
	}
	defer book.Close() //nolint:errcheck // it was only read
	sheet, err := chooseSheet(s, book)
	if err != nil {
		return err
	}
	s.Describe(fmt.Sprintf("sheet %q", sheet))
	rows, err := sheetRows(s, book, sheet, excelize.TotalRows)
	if err != nil {
		return err
	}
	merges, err := spellCells(book, sheet, rows)
	if err != nil {
		return fmt.Errorf("damaged xlsx file: %w", err)
	}
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	if err := s.Afford(len(rows), int64(len(rows))*int64(width)); err != nil {
		return err
	}
	if len(rows)*width > maxWorkbook/4 {
		return fmt.Errorf("sheet %q has %d rows of %d columns, which is too many cells", sheet, len(rows), width)
	}
	for i, row := range rows {
		rows[i] = append(row, make([]string, width-len(row))...)
	}
	fillMerges(rows, merges)
	return delimited.ReadTable(s, rows, false)
}

// maxWorkbook is the most bytes that a workbook may unpack to.
const maxWorkbook = 1 << 30

func open(data []byte) (*excelize.File, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("damaged xlsx file: %w", err)
	}
	var size uint64
	for _, f := range archive.File {
		if size += min(f.UncompressedSize64, maxWorkbook+1); size > maxWorkbook {
			return nil, hint.With(fmt.Errorf("the workbook unpacks to more than %d MB", maxWorkbook>>20),
				"save the sheet as CSV")
		}
	}
	isWorkbook := func(f *zip.File) bool { return strings.HasSuffix(strings.ToLower(f.Name), "workbook.xml") }
	if !slices.ContainsFunc(archive.File, isWorkbook) {
		return nil, hint.With(errors.New("it is a zip archive, but not an xlsx workbook"),
			"unpack it and give the folder, or save the sheet as .xlsx or .csv")
	}
	// With these limits, every part is unpacked in memory.
	limits := excelize.Options{UnzipSizeLimit: maxWorkbook, UnzipXMLSizeLimit: maxWorkbook}
	book, err := excelize.OpenReader(bytes.NewReader(data), limits)
	if err != nil {
		return nil, fmt.Errorf("damaged xlsx file: %w", err)
	}
	return book, nil
}

// chooseSheet returns the sheet asked for; or else the first that is shown and
// has an expected name near its top; or else the one of those with most there.
func chooseSheet(s *source.Source, book *excelize.File) (string, error) {
	sheets := book.GetSheetList()
	if ref := s.Options.Sheet; ref != "" {
		if at, ok := cell.NewMatcher(sheets).Find(ref); ok {
			return sheets[at], nil
		}
		if n, err := strconv.Atoi(ref); err == nil && n >= 1 && n <= len(sheets) {
			return sheets[n-1], nil
		}
		return "", hint.With(fmt.Errorf("no sheet %q", ref),
			cmp.Or(hint.DidYouMean(ref, sheets), "the sheets are "+wording.Names(sheets)))
	}
	if len(sheets) == 1 {
		return sheets[0], nil
	}
	expected := cell.NewMatcher(s.Options.Expected)
	var filled []string
	best, bestScore := "", 0
	for _, sheet := range sheets {
		rows, err := sheetRows(s, book, sheet, delimited.TopRows)
		if err != nil || len(rows) == 0 {
			continue // a chart, say
		}
		filled = append(filled, sheet)
		// A cover sheet has a line or two of text; a table has rows of several cells.
		score := 1 + min(len(slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return len(row) < 2 })), 3)
		isHeader := func(row []string) bool { return len(row) > 1 && slices.ContainsFunc(row, expected.Has) }
		if slices.ContainsFunc(rows, isHeader) {
			score += 4
		}
		if shown, _ := book.GetSheetVisible(sheet); shown {
			score += 8
		}
		if score > bestScore {
			best, bestScore = sheet, score
		}
	}
	if best == "" {
		return "", source.EmptyError(s.Name + ": the workbook is empty")
	}
	if len(filled) > 1 {
		s.Notef("%s: read sheet %q, of %s (--sheet picks another)", s.Name, best, wording.Names(filled))
	}
	return best, nil
}

// sheetRows returns up to that many rows, with numbers as they are stored and
// not as they are shown, which may be rounded.
func sheetRows(s *source.Source, book *excelize.File, sheet string, most int) ([][]string, error) {
	stored, err := book.Rows(sheet)
	if err != nil {
		return nil, fmt.Errorf("damaged xlsx file: %w", err)
	}
	defer stored.Close() //nolint:errcheck // it was only read
	var rows [][]string
	filled, cells := 0, 0
	for len(rows) < most && stored.Next() && s.Ctx.Err() == nil {
		row, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, fmt.Errorf("damaged xlsx file: %w", err)
		}
		if rows, cells = append(rows, row), cells+len(row); len(row) > 0 {
			filled = len(rows)
		}
		if cells > maxWorkbook/16 {
			return nil, hint.With(fmt.Errorf("sheet %q has too many cells", sheet), "save the sheet as CSV")
		}
	}
	if err := cmp.Or(s.Ctx.Err(), stored.Error()); err != nil {
		return nil, err
	}
	return rows[:filled], nil
}
