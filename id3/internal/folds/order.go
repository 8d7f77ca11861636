package folds

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/internal/column"
)

// An Order is what the order of a log's rows says about them.
type Order int

// The orders, of which Episodes and Frames have rows that are near copies.
const (
	Independent Order = iota
	SortedByAction
	Listed
	Frames
	Episodes
)

// Dependent reports whether neighbouring rows must be held out together.
func (o Order) Dependent() bool { return o >= Frames }

// blocksPerAction is the most runs of each action in a log that is sorted by
// action, perhaps in several batches.
const blocksPerAction = 3

// examined is the most rows that are looked at to tell the order.
const examined = 4096

// fewRows is where a log is more likely typed than recorded.
const fewRows = 30

// OrderOf tells the order of a log's rows.
func OrderOf(m *matrix.Matrix, log Log) Order {
	_, order := arrange(m, log)
	return order
}

// arrange returns a log's sequences, and their order.
func arrange(m *matrix.Matrix, log Log) (sequences, Order) {
	s := sequencesOf(m.Len(), log)
	// Where each file is one action, no file can be held out.
	order, runs := Episodes, ActionRuns(column.Pick(m.Labels, s.rows))
	if log.Episodes == nil || largestShare(log.Episodes) > mostInOne || runs == m.Actions {
		order = orderOf(m, s.rows, runs)
	}
	if log.Frames && (order == SortedByAction || order == Listed) {
		order = Frames
	}
	if log.Agents != nil || log.Frames || order == SortedByAction || order == Listed {
		return s, order
	}
	// A few cases that are typed over and over take turns too.
	if log.Agents = unnamedAgents(m); log.Agents != nil {
		if _, distinct := firstEqual(m, min(m.Len(), examined)); distinct >= fewRows {
			return sequencesOf(m.Len(), log), max(order, Frames)
		}
	}
	return s, order
}

func largestShare(ids []int32) float64 {
	sizes := make([]int, slices.Max(ids)+1)
	for _, id := range ids {
		sizes[id]++
	}
	return float64(slices.Max(sizes)) / float64(len(ids))
}

// orderOf tells the order of a log's rows, which have so many runs when they are laid out as
// given. Taking independent rows for frames does no harm, so any doubt goes to frames.
func orderOf(m *matrix.Matrix, rows []int32, runs int) Order {
	if m.Len() < fewRows {
		return Independent
	}
	// A few long runs may be a slow game, and then its inputs creep.
	likeness := neighbourLikeness(m, rows)
	const creeping, alike = 0.3, 0.75
	switch {
	case runs <= blocksPerAction*m.Actions && likeness.mean > creeping:
		return SortedByAction
	case likeness.least > alike && !sticky(m, runs):
		return Independent
	case listed(m.Take(rows[:min(len(rows), examined)])):
		return Listed
	}
	return Frames
}

// ActionRuns counts the runs of one label.
func ActionRuns(labels []uint16) int {
	runs := min(len(labels), 1)
	for i := 1; i < len(labels); i++ {
		runs += int(min(labels[i]^labels[i-1], 1))
	}
	return runs
}

// sticky reports whether actions come in clearly longer runs than chance gives.
func sticky(m *matrix.Matrix, runs int) bool {
	counts, n := make([]int, m.Actions), float64(m.Len())
	for _, label := range m.Labels {
		counts[label]++
	}
	expected := n
	for _, count := range counts {
		expected -= float64(count) * float64(count) / n
	}
	return float64(runs) < 0.9*expected-3*math.Sqrt(expected)
}

// cell returns a value that is equal only for equal cells, and keeps the order
// of numbers.
func cell(c *matrix.Column, row int32) float64 {
	if !c.Numeric {
		return float64(c.Code(row))
	}
	if raw := c.Raw(row); !math.IsNaN(raw) {
		return raw
	}
	return math.MaxFloat32
}

// likeness compares, for each column, how far apart neighbouring rows are with
// how far apart any two are: 1 for independent rows, and near 0 for frames.
type likeness struct{ mean, least float64 }

// neighbourLikeness takes the closest of several lags, since a log may
// interleave agents without naming them.
func neighbourLikeness(m *matrix.Matrix, order []int32) likeness {
	const maxLag = 16
	rows := min(m.Len(), examined/4, max(m.Len()/4, 256))
	from := (m.Len() - rows) / 2
	random := rand.New(rand.NewPCG(1, 1))
	result, columns := likeness{least: 1}, 0
	near, far := make([]float64, rows), make([]float64, rows)
	for j := range m.Columns {
		c := &m.Columns[j]
		for i := range near {
			near[i], far[i] = cell(c, order[from+i]), cell(c, int32(random.IntN(m.Len())))
		}
		apart := distance(c, near, far)
		if apart.count < 20 { // too nearly constant to tell
			continue
		}
		closest := 1.0
		for lag := 1; lag <= min(maxLag, rows/8); lag++ {
			closest = min(closest, distance(c, near[lag:], near).mean/apart.mean)
		}
		columns++
		result.mean += closest
		// A column that seldom varies can look alike by chance.
		result.least = min(result.least, closest+2/math.Sqrt(float64(apart.count)))
	}
	result.mean /= float64(max(columns, 1))
	return result
}

type difference struct {
	mean  float64
	count int
}

// distance measures how a differs from b, row by row. The square root keeps one
// leap of a number from outweighing its many small steps.
func distance(c *matrix.Column, a, b []float64) difference {
	var d difference
	if !c.Numeric {
		for i, x := range a {
			d.count += int(-(math.Float64bits(x) ^ math.Float64bits(b[i])) >> 63) // a branch would be guessed wrong
		}
		return difference{float64(d.count) / float64(len(a)), d.count}
	}
	for i, x := range a {
		if y := b[i]; x != y {
			d.count++
			if x != math.MaxFloat32 && y != math.MaxFloat32 {
				d.mean += math.Sqrt(math.Abs(x/2 - y/2))
			} else {
				d.mean++
			}
		}
	}
	d.mean /= float64(len(a))
	return d
}

// listed reports whether the rows are a sorted list, as of every combination of
// the inputs. Taking the columns from the slowest to the fastest, a list never
// comes back to a combination of the first few that it has left; play does.
func listed(m *matrix.Matrix) bool {
	rows := m.Len()
	var columns []varying
	for j := range m.Columns {
		v := varying{column: &m.Columns[j]}
		for row := int32(1); int(row) < rows; row++ {
			if cell(v.column, row) != cell(v.column, row-1) {
				v.changes++
			}
		}
		if v.changes > 0 {
			columns = append(columns, v)
		}
	}
	// In a list with gaps, the later columns all change about as often, so the order
	// that they are written in is tried too. Play is also in the order of its clock,
	// but that has many values.
	const fewValues = 16
	backwards := slices.Clone(columns)
	slices.Reverse(backwards)
	if listedBy(columns, rows, fewValues) || listedBy(backwards, rows, fewValues) {
		return true
	}
	slices.SortStableFunc(columns, func(a, b varying) int { return cmp.Compare(a.changes, b.changes) })
	return listedBy(columns, rows, rows)
}

type varying struct {
	column  *matrix.Column
	changes int
}

// listedBy reports whether the first rows are sorted by columns, none of which
// multiplies the combinations of those before it by more than most.
func listedBy(columns []varying, rows, most int) bool {
	type prefix struct {
		before int
		value  float64
	}
	prefixes, combinations, telling := make([]int, rows), 1, 0
	for _, v := range columns {
		ids, runs := map[prefix]int{}, 0
		for row := range prefixes {
			p := prefix{prefixes[row], cell(v.column, int32(row))}
			if _, ok := ids[p]; !ok {
				ids[p] = len(ids)
			}
			if prefixes[row] = ids[p]; row == 0 || prefixes[row] != prefixes[row-1] {
				runs++
			}
		}
		if runs > len(ids)+len(ids)/10 || len(ids) > most*combinations {
			return false
		}
		combinations = len(ids)
		if len(ids) <= rows/2 && recurs(v.column, rows, v.changes) {
			telling++
		}
	}
	// Columns that never come back, such as a score, show nothing.
	return telling > 0
}

// recurs reports whether a column's values each come back, on average.
func recurs(c *matrix.Column, rows, changes int) bool {
	values := map[float64]bool{}
	for row := range int32(rows) {
		values[cell(c, row)] = true
	}
	return 2*len(values) <= changes+1
}
