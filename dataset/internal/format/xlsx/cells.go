package xlsx

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
)

// spellCells turns the numbers in rows that stand for bools, percents, dates and
// durations into text, and returns the sheet's merged ranges. It streams the
// sheet's XML, since excelize tells a cell's style only from a sheet held whole.
func spellCells(book *excelize.File, sheet string, rows [][]string) (merges []merge, err error) {
	part, err := sheetXML(book, sheet)
	if err != nil {
		return nil, err
	}
	props, _ := book.GetWorkbookProps() // without them, dates count from 1900
	from1904 := props.Date1904 != nil && *props.Date1904
	meanings := map[string]meaning{"": plain}
	row, column := 0, 0
	for decoder := xml.NewDecoder(bytes.NewReader(part)); ; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return merges, nil
		} else if err != nil {
			return nil, err
		}
		switch tag, _ := token.(xml.StartElement); tag.Name.Local {
		case "row":
			number, _ := strconv.Atoi(attribute(tag, "r")) // without it, the row is the next
			row, column = cmp.Or(number, row+1), 0
		case "c":
			named, _, _ := excelize.CellNameToCoordinates(attribute(tag, "r")) // likewise
			if column = max(named, column+1); row < 1 || row > len(rows) || column > len(rows[row-1]) {
				continue
			}
			style, text := attribute(tag, "s"), &rows[row-1][column-1]
			if _, known := meanings[style]; !known {
				meanings[style] = meaningOfStyle(book, style)
			}
			switch v, isNumber := cell.Numeral(*text); cmp.Or(attribute(tag, "t"), "n") {
			case "b":
				*text = strconv.FormatBool(*text == "1" || *text == "true")
			case "n":
				if isNumber {
					*text = meanings[style].spell(*text, v, from1904)
				}
			}
		case "mergeCell":
			if m, ok := parseMerge(attribute(tag, "ref")); ok {
				merges = append(merges, m)
			}
		}
	}
}

func attribute(tag xml.StartElement, name string) string {
	for _, a := range tag.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// sheetXML follows the workbook's relationships to a sheet's part.
func sheetXML(book *excelize.File, sheet string) ([]byte, error) {
	var index struct {
		Parts []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	err := xml.Unmarshal(partNamed(book, "workbook.xml.rels"), &index)
	for _, s := range book.WorkBook.Sheets.Sheet {
		for _, part := range index.Parts {
			if s.Name == sheet && part.ID == s.ID {
				return partNamed(book, part.Target), nil
			}
		}
	}
	return nil, cmp.Or(err, fmt.Errorf("sheet %q has no part", sheet))
}

// partNamed returns the part of a workbook whose path ends so, or nil.
func partNamed(book *excelize.File, ending string) []byte {
	ending = strings.ToLower(path.Clean("/" + strings.ReplaceAll(ending, `\`, "/")))
	for name, content := range book.Pkg.Range {
		if strings.HasSuffix(strings.ToLower(fmt.Sprint("/", name)), ending) {
			data, _ := content.([]byte)
			return data
		}
	}
	return nil
}

// A merge is a range of cells shown as one. Its sides count from 0, and are in it.
type merge struct{ left, top, right, bottom int }

func parseMerge(ref string) (merge, bool) {
	first, last, _ := strings.Cut(ref, ":")
	left, top, err := excelize.CellNameToCoordinates(first)
	right, bottom, err2 := excelize.CellNameToCoordinates(last)
	return merge{left - 1, top - 1, right - 1, bottom - 1}, err == nil && err2 == nil
}

// fillMerges gives each cell of a merged range its value. The rows are of one
// width. A title, and the names of groups above the header, are not spread
// sideways, or they would look like a row of the table.
func fillMerges(rows [][]string, merges []merge) {
	isFilled := func(text string) bool { return text != "" }
	wide := map[int]bool{}
	for _, m := range merges {
		wide[m.top] = wide[m.top] || m.right > m.left
	}
	header := 0
	for header < len(rows) && (lists.Count(rows[header], isFilled) < 2 || wide[header]) {
		header++
	}
	for _, m := range merges {
		if m.top >= len(rows) || m.left >= len(rows[m.top]) || m.right > m.left && m.top < header {
			continue
		}
		for _, row := range rows[m.top:max(m.top, min(m.bottom+1, len(rows)))] {
			for column := m.left; column <= m.right && column < len(row); column++ {
				row[column] = rows[m.top][m.left]
			}
		}
	}
}
