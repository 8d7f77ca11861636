// Package screen answers, from quick drafts of a few thousand rows, what must be
// settled before a tree is learned in earnest: which features pay for themselves,
// whether actions are logged late, which regular actions are ended by the brain, and
// which rows only the log's rounding put on the wrong side of a threshold.
//
// Drafts are compared by their cost in bits: that of the tests, and of the actions
// that those leave unexplained.
package screen

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/sizing"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/parallel"
)

// The sizes of a sample.
const (
	ordinaryRows = 3000
	changeRows   = 1500
)

// A Sample is some rows of a table, each with a label.
type Sample struct {
	Rows []int32
	// inputRows are the rows whose inputs stand beside them.
	inputRows []int32
	labelled  matrix.Matrix
	columns   map[string]matrix.Column
	// drafts holds those grown so far, by the keys that were offered.
	drafts map[string]Draft
}

// newSample labels each of some rows with a number. Any numbers will do.
func newSample(rows []int32, label func(row int32) int) *Sample {
	return &Sample{
		Rows: rows, inputRows: rows, labelled: matrix.Labelled(rows, label),
		columns: map[string]matrix.Column{}, drafts: map[string]Draft{},
	}
}

// OfRows returns a sample of some rows of a log whose order means nothing.
func OfRows(t *dataset.Table, rows []int32, seed uint64) *Sample {
	s := newSample(matrix.Draw(rows, ordinaryRows+changeRows, rand.New(rand.NewPCG(seed, 1))), Outcome(t))
	for i := 0; t.Weights != nil && i < len(s.Rows); i++ {
		const heaviest = 100_000
		s.labelled.Weights = append(s.labelled.Weights, int32(min(max(t.Weights[s.Rows[i]], 1), heaviest)))
	}
	return s
}

// OfPlay returns a sample of a play's evidence. Nearly all that frames say of a rule is
// said where an action starts, so it is rich in those rows and the ones before them,
// and a rare action has its share.
func OfPlay(p *choices.Play, evidence []int32, seed uint64) *Sample {
	random := rand.New(rand.NewPCG(seed, 1))
	changes, kinds := make([][]int32, len(p.Names)), 0
	for _, r := range p.Runs {
		for _, row := range r.Rows {
			if (p.Starts[row] || row == r.Rows[0]) && p.IsEvidence(row) && p.Before[row] >= 0 {
				if changes[r.Action] == nil {
					kinds++
				}
				changes[r.Action] = append(changes[r.Action], row)
			}
		}
	}
	rows := matrix.Draw(evidence, ordinaryRows, random)
	// An agent's first choice is made without any memory, and may decide many after it.
	const firstRows = 200
	for _, sequence := range p.Sequences[:min(len(p.Sequences), firstRows)] {
		if p.IsEvidence(sequence[0]) && !p.Table.PickedUp(int(sequence[0])) {
			rows = append(rows, sequence[0])
		}
	}
	for _, starts := range changes {
		for _, row := range matrix.Draw(starts, changeRows/max(kinds, 1)+1, random) {
			if rows = append(rows, row); p.Endless(p.Action(p.Before[row])) && !p.Told[p.Before[row]] {
				rows = append(rows, p.Before[row])
			}
		}
	}
	slices.Sort(rows)
	return newSample(slices.Compact(rows), Outcome(p.Table))
}

// Outcome labels a row by its action and its state, so that what decides a transition
// counts too.
func Outcome(t *dataset.Table) func(row int32) int {
	return func(row int32) int {
		if t.State == nil {
			return t.Action.Code(int(row))
		}
		return t.Action.Code(int(row))<<16 + t.State.Code(int(row))
	}
}

// A Draft is a rough tree of a sample.
type Draft struct {
	// Features are those that it tests, the most telling first.
	Features []*feature.Feature
	// Bits is its cost, and leaf that of one more leaf.
	Bits, leaf float64
	root       *tree.Node
	// offered has the feature of each of the matrix's columns.
	offered []*feature.Feature
	matrix  *matrix.Matrix
}

// Draft grows a tree that may test some features.
func (s *Sample) Draft(ctx context.Context, features []*feature.Feature) Draft {
	var keys strings.Builder
	for _, f := range features {
		keys.WriteString(f.Key + "\x01")
	}
	d, grown := s.drafts[keys.String()]
	if !grown {
		d = s.grow(ctx, features)
		s.drafts[keys.String()] = d
	}
	return d
}

func (s *Sample) grow(ctx context.Context, features []*feature.Feature) Draft {
	s.load(features)
	m := s.labelled
	p := sizing.Problem{Matrix: &m}
	for j, f := range features {
		m.Columns = append(m.Columns, s.columns[f.Key])
		p.Columns, p.Costs = append(p.Columns, j), append(p.Costs, f.Cost)
	}
	root := sizing.Draft(ctx, p)
	d := Draft{
		Bits: root.Cost.Float(), leaf: sizing.Tariff(&m, 0).Leaf.Float(), root: root, offered: features, matrix: &m,
	}
	gains := map[*feature.Feature]float64{}
	for _, n := range root.AllSplits() {
		f := features[n.Split.Column]
		if _, known := gains[f]; !known {
			d.Features = append(d.Features, f)
		}
		gains[f] += n.Gain().Float()
	}
	slices.SortStableFunc(d.Features, func(a, b *feature.Feature) int { return int(gains[b] - gains[a]) })
	return d
}

// Horizon returns the longest time that a draft compares a timer with.
func (d Draft) Horizon() (seconds float64) {
	for _, n := range d.root.AllSplits() {
		f, threshold := d.offered[n.Split.Column], n.Split.Threshold/d.matrix.Columns[n.Split.Column].Scale
		if f.Remembers && n.Split.Sides == nil && threshold < feature.Never/4 {
			seconds = max(seconds, threshold)
		}
	}
	return seconds
}

// load works out the columns that the sample lacks.
func (s *Sample) load(features []*feature.Feature) {
	lacking := slices.DeleteFunc(slices.Clone(features), func(f *feature.Feature) bool {
		_, has := s.columns[f.Key]
		return has
	})
	columns := make([]matrix.Column, len(lacking))
	parallel.Each(len(lacking), func(j int) {
		rows := s.inputRows
		if lacking[j].OfActions {
			rows = s.Rows
		}
		columns[j] = matrix.NewColumn(lacking[j].Column(rows))
	})
	for j, f := range lacking {
		s.columns[f.Key] = columns[j]
	}
}
