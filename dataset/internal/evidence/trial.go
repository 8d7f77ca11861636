package evidence

import (
	"slices"

	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
)

const (
	// Rows are held out in long blocks, since frames that are near each other are
	// near copies. A prime number of blocks keeps them out of step with episodes.
	blocks, folds = 23, 3
	maxActions    = 16
	maxDepth      = 8
)

// A Trial tells whether a further column explains play beyond the inputs. It
// grows small greedy trees with and without it, and compares them on held-out rows.
type Trial struct {
	rows   []int32
	labels []uint8
	// runs holds where each stretch of one action of one agent began. Each is held
	// out whole, and counts once however many frames it lasts.
	runs     []int32
	features []binned
	right    []bool // whether the features predict each row
}

// NewTrial returns a trial of an action against its inputs, on the rows where an
// action started. If started is nil, that is all of them.
func NewTrial(action *column.Column, started []bool, inputs []*column.Column, sequences group.Groups) *Trial {
	const cells, fewest = 60_000, 600
	size := min(sampleRows, max(cells/len(inputs), fewest))
	t := &Trial{rows: sample(action.Len(), size)}
	if started != nil {
		starts := group.Where(len(started), func(row int) bool { return started[row] })
		t.rows = column.Pick(starts, sample(len(starts), size))
	}
	t.labels = bin(action, t.rows, maxActions).bins
	t.runs = lists.Range(len(t.rows))
	for before, i := range column.Pick(sequences, t.rows).Steps(len(t.rows), nil) {
		if t.labels[before] == t.labels[i] {
			t.runs[i] = t.runs[before]
		}
	}
	t.features = lists.Map(inputs, func(c *column.Column) binned { return bin(c, t.rows, maxBins) })
	t.right = t.predict(t.features)
	return t
}

// Admit reports whether a column helps: it mends a fifth of the errors. To help
// clearly, it must do so in so many runs that chance is three standard deviations
// away, or mend nearly all in three runs. It then counts as an input.
func (t *Trial) Admit(c *column.Column, clearly bool) bool {
	features := append(slices.Clip(t.features), bin(c, t.rows, maxBins))
	right := t.predict(features)
	byRun := make([]int, len(t.rows))
	errors, mended := 0, 0
	for i, run := range t.runs {
		gain := cell.Bit(right[i]) - cell.Bit(t.right[i])
		byRun[run], mended, errors = byRun[run]+gain, mended+gain, errors+cell.Bit(!t.right[i])
	}
	wins, losses := 0, 0
	for _, gain := range byRun {
		wins, losses = wins+cell.Bit(gain > 0), losses+cell.Bit(gain < 0)
	}
	lead := wins - losses
	mayBeChance := lead < 3 || lead*lead < 9*(wins+losses) && 10*mended < 9*errors
	if mended <= 0 || 5*mended < errors || clearly && mayBeChance {
		return false
	}
	t.features, t.right = features, right
	return true
}

// predict returns whether each row is predicted by a tree that has not seen it.
func (t *Trial) predict(features []binned) []bool {
	right, all := make([]bool, len(t.rows)), lists.Range(len(t.rows))
	for fold := range folds {
		held, seen := partition(all, func(i int32) bool { return int(t.runs[i])*blocks/len(all)%folds == fold })
		t.grow(features, seen, held, maxDepth, right)
	}
	return right
}

// grow splits the rows seen, and sends the rows held out the same way.
func (t *Trial) grow(features []binned, seen, held []int32, depth int, right []bool) {
	var counts [maxActions]int
	for _, i := range seen {
		counts[t.labels[i]]++
	}
	if depth > 0 && len(held) > 0 {
		if passes := t.bestSplit(features, seen, counts); passes != nil {
			seenYes, seenNo := partition(seen, passes)
			heldYes, heldNo := partition(held, passes)
			t.grow(features, seenYes, heldYes, depth-1, right)
			t.grow(features, seenNo, heldNo, depth-1, right)
			return
		}
	}
	commonest := slices.Index(counts[:], slices.Max(counts[:]))
	for _, i := range held {
		right[i] = int(t.labels[i]) == commonest
	}
}

// bestSplit returns the test with the greatest gain, or nil if chance would give as much.
func (t *Trial) bestSplit(features []binned, rows []int32, counts [maxActions]int) (passes func(i int32) bool) {
	const chance = 8 // nats
	least := entropy(counts[:]) - chance
	for _, f := range features {
		if least <= 0 {
			break
		}
		var inBin [maxBins][maxActions]int
		for _, i := range rows {
			inBin[f.bins[i]][t.labels[i]]++
		}
		var yes, no [maxActions]int
		for b := range uint8(maxBins) {
			if inBin[b] == [maxActions]int{} {
				continue
			}
			for label, n := range inBin[b] {
				yes[label] = n + yes[label]*cell.Bit(f.ordered)
				no[label] = counts[label] - yes[label]
			}
			if left := entropy(yes[:]) + entropy(no[:]); left < least {
				least, passes = left, func(i int32) bool { return f.bins[i] == b || f.ordered && f.bins[i] < b }
			}
		}
	}
	return passes
}

func partition(rows []int32, passes func(int32) bool) (yes, no []int32) {
	at := 0
	for i, row := range rows {
		if passes(row) {
			rows[at], rows[i] = row, rows[at]
			at++
		}
	}
	return rows[:at], rows[at:]
}
