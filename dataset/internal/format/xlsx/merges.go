package xlsx

import (
	"strings"

	"github.com/xuri/excelize/v2"
)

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
	filled := make([]int, len(rows))
	for i, row := range rows {
		for _, text := range row {
			if text != "" {
				filled[i]++
			}
		}
	}
	wide := map[int]bool{}
	for _, m := range merges {
		wide[m.top] = wide[m.top] || m.right > m.left
	}
	header := 0
	for header < len(rows) && (filled[header] < 2 || wide[header]) {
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
