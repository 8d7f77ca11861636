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
	groups := (len(l.counted) + group - 1) / group
	// EachIf would allocate a closure for each of the many small nodes.
	if len(rows)*len(l.counted) > manyCells {
		parallel.Each(groups, func(g int) { l.countGroup(h, rows, g) })
		return
	}
	for g := range groups {
		l.countGroup(h, rows, g)
	}
}

// Four columns share each read of a row's index and label. That also spaces out
// the updates of a bool's few counters, which would otherwise wait for each other.
// It saves about a tenth of the time on a million rows.
const group = 4

func (l *layout) countGroup(h *Histogram, rows []int32, g int) {
	columns := l.counted[g*group : min((g+1)*group, len(l.counted))]
	if len(columns) == group && l.m.Weights == nil {
		l.countFour(h, rows, columns)
		return
	}
	for _, j := range columns {
		l.countOne(h, rows, j)
	}
}

func (l *layout) countOne(h *Histogram, rows []int32, j int) {
	cells, codes, labels, actions := l.column(h, j), l.m.Columns[j].Codes, l.m.Labels, l.width
	for _, row := range rows {
		cells[int(codes[row])*actions+int(l.slot[labels[row]])] += l.m.Weight(row)
	}
}

func (l *layout) countFour(h *Histogram, rows []int32, columns []int) {
	cells, labels, slot, actions := h.cells, l.m.Labels, l.slot, l.width
	codes := func(i int) []uint8 { return l.m.Columns[columns[i]].Codes[:len(labels)] }
	a, b, c, d := codes(0), codes(1), codes(2), codes(3)
	at := func(i int) int { return l.starts[columns[i]] * actions }
	atA, atB, atC, atD := at(0), at(1), at(2), at(3)
	for _, row := range rows {
		label := int(slot[labels[row]])
		cells[atA+int(a[row])*actions+label]++
		cells[atB+int(b[row])*actions+label]++
		cells[atC+int(c[row])*actions+label]++
		cells[atD+int(d[row])*actions+label]++
	}
}
