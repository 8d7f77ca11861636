package warehouse

import (
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// run is how many rows of the sample stay together. A log of one sequence is held out in such runs.
const run = 200

// A window is the rows that the learner sees: the sample's decisions, and the
// examples so far, each an episode of its own.
type window struct {
	*dataset.Table
	sampled int
	has     map[string]bool
}

func newWindow(log *dataset.Table) *window {
	rows := slices.DeleteFunc(lists.Range(log.Len()), func(row int32) bool { return !log.Decided(int(row)) })
	rows = thinned(rows)
	w := &window{log.Subset(rows), len(rows), map[string]bool{}}
	sequences := w.Sequences()
	w.Episodes = make([]int32, len(rows))
	for i, sequence := range sequences {
		for at, row := range sequence {
			if w.Episodes[row] = int32(i); len(sequences) == 1 {
				w.Episodes[row] = int32(at / run)
			}
		}
	}
	return w
}

// thinned keeps evenly spread runs of the sample. The learner searches only a part of a long
// log for its structure, and that part would lack most of the rare examples.
func thinned(rows []int32) (kept []int32) {
	const most = 20_000
	every := (len(rows) + most - 1) / most
	for at, row := range rows {
		if at/run%every == 0 {
			kept = append(kept, row)
		}
	}
	return kept
}

// add adds examples. Each action gets at least its true share of a leaf's rows, and
// the rarer ones together up to a tenth: enough to show where they lie, too few to
// outvote the rest.
func (w *window) add(counts *dataset.Counts, leaves []leaf) error {
	total := 0.0
	for _, l := range leaves {
		total += l.rows
	}
	var rows []int32
	for _, l := range leaves {
		for _, c := range l.cells {
			top := l.cells[0]
			seen := float64(len(top.Examples)) + top.Rows*float64(w.sampled)/total
			room := max(float64(len(top.Examples))*c.Rows/top.Rows, seen/10/float64(max(len(l.cells)-1, 1)))
			for _, row := range c.Examples[:min(len(c.Examples), int(math.Ceil(room)))] {
				if !w.has[counts.IDs[row]] {
					rows, w.has[counts.IDs[row]] = append(rows, row), true
				}
			}
		}
	}
	// In their cells' order, they would look like runs of one action.
	slices.SortFunc(rows, func(a, b int32) int { return strings.Compare(counts.IDs[a], counts.IDs[b]) })
	more := counts.Examples.Subset(rows)
	var inputs []*dataset.Column
	for _, c := range more.Inputs {
		if at := slices.IndexFunc(w.Inputs, func(old *dataset.Column) bool { return old.Name == c.Name }); at >= 0 {
			inputs = append(inputs, concat(w.Inputs[at], c))
		}
	}
	grown, err := dataset.New(concat(w.Action, more.Action), inputs...)
	if err != nil {
		return err
	}
	first := slices.Max(w.Episodes) + 1
	grown.Episodes = append(w.Episodes, lists.Map(lists.Range(len(rows)), func(i int32) int32 { return first + i })...)
	w.Table = grown
	return nil
}

// concat returns a column with the rows of both, of a type that holds them.
func concat(a, b *dataset.Column) *dataset.Column {
	values, in := make([]float64, 0, a.Len()+b.Len()), a.Input
	isWider := a.Type != runtime.TypeEnum && a.Type != runtime.TypeNumber && b.Type != runtime.TypeBool
	if a.Missing == a.Len() || isWider && b.Missing < b.Len() {
		in.Type = b.Type
	}
	in.Values, in.Range = slices.Clone(in.Values), nil
	codes := map[string]int{}
	for code, value := range in.Values {
		codes[value] = code
	}
	for _, c := range []*dataset.Column{a, b} {
		for row := range c.Len() {
			v := c.At(row)
			if in.Type == runtime.TypeEnum && !math.IsNaN(v) {
				text := c.Text(row)
				if _, known := codes[text]; !known {
					codes[text], in.Values = len(in.Values), append(in.Values, text)
				}
				v = float64(codes[text])
			}
			values = append(values, v)
		}
	}
	return dataset.Coded(in, values)
}
