package split

import (
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/internal/parallel"
)

// A Histogram holds, column after column and bin after bin, the weight of each
// action. Wide enums have no place in it.
type Histogram []int32

// Subtract takes the rows of a part out of h, which leaves those of the rest.
func (h Histogram) Subtract(part Histogram) {
	for i, n := range part[:len(h)] {
		h[i] -= n
	}
}

// A layout says where each column lies in a histogram.
type layout struct {
	m *matrix.Matrix
	// starts has an entry for each column, and then the histogram's length.
	starts []int
	// counted lists the columns that have a place.
	counted []int
}

func newLayout(m *matrix.Matrix, columns []int) layout {
	l := layout{m: m, starts: make([]int, len(m.Columns)+1)}
	for _, j := range columns {
		if c := &m.Columns[j]; !c.Wide() {
			l.counted = append(l.counted, j)
			l.starts[j+1] = (c.Bins + 1) * m.Actions
		}
	}
	for j := range m.Columns {
		l.starts[j+1] += l.starts[j]
	}
	return l
}

func (l *layout) column(h Histogram, j int) []int32 { return h[l.starts[j]:l.starts[j+1]] }

// Cells returns the length of a histogram.
func (l *layout) Cells() int { return l.starts[len(l.starts)-1] }

// Count fills h from rows.
func (l *layout) Count(h Histogram, rows []int32) {
	clear(h)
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
const group = 4

func (l *layout) countGroup(h Histogram, rows []int32, g int) {
	columns := l.counted[g*group : min((g+1)*group, len(l.counted))]
	if len(columns) == group && l.m.Weights == nil {
		l.countFour(h, rows, columns)
		return
	}
	for _, j := range columns {
		l.countOne(h, rows, j)
	}
}

func (l *layout) countOne(h Histogram, rows []int32, j int) {
	cells, codes, labels, actions := l.column(h, j), l.m.Columns[j].Codes, l.m.Labels, l.m.Actions
	for _, row := range rows {
		cells[int(codes[row])*actions+int(labels[row])] += l.m.Weight(row)
	}
}

func (l *layout) countFour(h Histogram, rows []int32, columns []int) {
	labels, actions := l.m.Labels, l.m.Actions
	codes := func(i int) []uint8 { return l.m.Columns[columns[i]].Codes[:len(labels)] }
	a, b, c, d := codes(0), codes(1), codes(2), codes(3)
	atA, atB, atC, atD := l.starts[columns[0]], l.starts[columns[1]], l.starts[columns[2]], l.starts[columns[3]]
	for _, row := range rows {
		label := int(labels[row])
		h[atA+int(a[row])*actions+label]++
		h[atB+int(b[row])*actions+label]++
		h[atC+int(c[row])*actions+label]++
		h[atD+int(d[row])*actions+label]++
	}
}
