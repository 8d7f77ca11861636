package chart

import "slices"

// A region is a block of cells of one kind, up to but not including x1 and y1.
type region struct{ x0, x1, y0, y1, kind int }

// blocks covers a grid with regions. It joins runs of one kind along each row,
// and then a run to an equal one in the row before.
func blocks(columns, rows int, kindAt func(x, y int) int) []region {
	var all []region
	for y := range rows {
		for x := 0; x < columns; {
			run := region{x, x + 1, y, y + 1, kindAt(x, y)}
			for run.x1 < columns && kindAt(run.x1, y) == run.kind {
				run.x1++
			}
			i := slices.IndexFunc(all, func(r region) bool { return r == region{run.x0, run.x1, r.y0, y, run.kind} })
			if i >= 0 {
				all[i].y1++
			} else {
				all = append(all, run)
			}
			x = run.x1
		}
	}
	return all
}
