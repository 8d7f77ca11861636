package split

import (
	"slices"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/internal/parallel"
)

// A Histogram holds, column after column and bin after bin, the weight of each
// action that it has a slot for. Wide enums have no place in it.
type Histogram struct {
	// slots lists those actions. Its weights are not used.
	slots score.Counts
	cells score.Tally
}

// Subtract takes the rows of a part out of h, which leaves those of the rest. Both
// have the same slots.
func (h *Histogram) Subtract(part *Histogram) { h.cells.Subtract(part.cells) }

// Set makes h a copy of another.
func (h *Histogram) Set(other *Histogram) {
	h.slots, h.cells = other.slots, append(h.cells[:0], other.cells...)
}

// Slots returns the actions that h has room for.
func (h *Histogram) Slots() score.Counts { return h.slots }

// A layout says where each column lies in a histogram.
type layout struct {
	m *matrix.Matrix
	// starts holds the first bin of each column, and then the number of bins.
	starts []int
	// counted lists the columns that have a place.
	counted []int
	// The histogram at hand has width slots, and slot holds that of each action.
	slot  []uint16
	width int
}

func newLayout(m *matrix.Matrix, columns []int) layout {
	l := layout{m: m, starts: make([]int, len(m.Columns)+1), slot: make([]uint16, m.Actions)}
	for _, j := range columns {
		if c := &m.Columns[j]; !c.Wide() {
			l.counted = append(l.counted, j)
			l.starts[j+1] = c.Bins + 1
		}
	}
	for j := range m.Columns {
		l.starts[j+1] += l.starts[j]
	}
	return l
}

func (l *layout) use(h *Histogram) {
	l.width = len(h.slots)
	for slot, n := range h.slots {
		l.slot[n.Action] = uint16(slot)
	}
}

func (l *layout) column(h *Histogram, j int) []int32 {
	return h.cells[l.starts[j]*l.width : l.starts[j+1]*l.width]
}

// Bins returns the number of bins in a histogram.
func (l *layout) Bins() int { return l.starts[len(l.starts)-1] }

// Count fills h from rows, with a slot for each action of slots. The rows have no others.
func (l *layout) Count(h *Histogram, rows []int32, slots score.Counts) {
	size := l.Bins() * len(slots)
	h.slots, h.cells = slots, slices.Grow(h.cells[:0], size)[:size]
	clear(h.cells)
	l.use(h)
	const manyCells = 1 << 18
	// EachIf would allocate a closure for each of the many small nodes.
	if len(rows)*len(l.counted) > manyCells {
		parallel.Each(len(l.counted), func(i int) { l.count(h, rows, l.counted[i]) })
		return
	}
	for _, j := range l.counted {
		l.count(h, rows, j)
	}
}

func (l *layout) count(h *Histogram, rows []int32, j int) {
	m, cells, codes, slot, width := l.m, l.column(h, j), l.m.Columns[j].Codes, l.slot, l.width
	for _, row := range rows {
		cells[int(codes[row])*width+int(slot[m.Labels[row]])] += m.Weight(row)
	}
}
