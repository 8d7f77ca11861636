package id3

import (
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/decisions"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/split"
	"github.com/playtree/playtree/internal/parallel"
)

// A Gain says how much one input tells about the action, in bits a row.
type Gain struct {
	Input string `json:"name"`
	// Gain is the fall in entropy: for an enum or a bool, with a branch for
	// each value and one for missing; for a number, at its best threshold.
	Gain float64 `json:"gain"`
	// Ratio is Gain over the entropy of the branches themselves.
	Ratio float64 `json:"gain_ratio"`
}

// Entropy returns the entropy of a log's actions, in bits a row, over the rows
// where one started. It is 0 where there are none.
func Entropy(t *dataset.Table) float64 {
	d, err := decisions.Of(t, decisions.Options{})
	if err != nil {
		return 0
	}
	return d.Counts.Loss().Float() / float64(d.Counts.Total())
}

// Gains returns the gain of each of a log's inputs, in their order, over the rows
// where an action started. All are 0 where there are none.
func Gains(t *dataset.Table) []Gain {
	gains := make([]Gain, len(t.Inputs))
	for j, in := range t.Inputs {
		gains[j].Input = in.Name
	}
	d, err := decisions.Of(t, decisions.Options{})
	if err != nil {
		return gains
	}
	m, rows := d.Binned(matrix.BinsFor(d.Len())), d.Rows()
	parallel.Each(len(gains), func(j int) {
		alone := *m // a finder has room for every column of its matrix
		alone.Columns = m.Columns[j : j+1]
		finder := split.NewFinder(&alone, split.Rules{Columns: []int{0}, MinWeight: 1, Multiway: true})
		node := split.Node{Rows: rows, Counts: d.Counts, Histogram: &split.Histogram{}}
		finder.Count(node.Histogram, rows, d.Counts)
		for _, best := range finder.Ranked(node, score.Never) {
			bits := max(d.Counts.Loss()-best.Loss, 0).Float()
			gains[j].Gain, gains[j].Ratio = bits/float64(d.Counts.Total()), bits/best.Spread.Float()
		}
	})
	return gains
}
