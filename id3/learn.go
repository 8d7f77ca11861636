package id3

import (
	"context"
	"slices"

	"github.com/playtree/playtree/id3/internal/decisions"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/fit"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/screen"
	"github.com/playtree/playtree/id3/internal/sizing"
	"github.com/playtree/playtree/id3/internal/states"
	"github.com/playtree/playtree/id3/internal/survey"
	"github.com/playtree/playtree/id3/internal/tree"
)

// learned is a finished tree with what it was learned from: all that a [Result] is
// made of. Its Set is of the survey's table, with a column for each of the features.
type learned struct {
	Options
	*decisions.Set
	*sizing.Outcome
	found survey.Findings
	// features has the log's inputs first.
	features []*feature.Feature
	// choices counts the rows that were chosen; skip marks those that were set aside,
	// misleading of them because an action cut into another.
	choices, misleading int
	skip                []bool
	writer              *writer
	verdict             verdict
	shares              shares
}

// learn learns a tree that may test some features besides the log's inputs, and judges it.
func learn(ctx context.Context, found survey.Findings, extra []*feature.Feature, opts Options) (*learned, error) {
	l := &learned{Options: opts, found: found}
	t := *found.Table
	for _, in := range t.Inputs {
		l.features = append(l.features, feature.Plain(in))
	}
	if l.features = append(l.features, extra...); extra != nil {
		t.Inputs = slices.Concat(t.Inputs, feature.Columns(extra, matrix.Rows(t.Len())))
	}
	if found.Play != nil && slices.Contains(found.Play.Chosen, false) || t.Started != nil && found.Play != nil {
		t.Started = found.Play.Chosen
	}
	var err error
	if l.Set, err = decisions.Of(&t, decisions.Options{Balance: opts.Balance}); err != nil {
		return nil, err
	}
	if l.choices, l.skip = l.Len(), l.setAside(ctx); l.skip != nil {
		if l.Set, err = decisions.Of(&t, decisions.Options{Balance: opts.Balance, Skip: l.skip}); err != nil {
			return nil, err
		}
	}
	if l.Outcome = sizing.Learn(ctx, l.problem(), opts.sizing()); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	fit.GuardFloats(l.Tree, t.Inputs)
	l.writer = newWriter(ctx, l)
	if l.verdict, err = l.judge(); err == nil {
		l.shares, err = l.roll()
	}
	return l, err
}

func (l *learned) problem() sizing.Problem {
	start, _ := states.Start(l.Table) // Train has seen its error
	p := sizing.Problem{Matrix: l.Matrix, Log: l.Log, Start: start, Columns: slices.Clone(l.found.Usable)}
	for j := len(l.found.Table.Inputs); j < len(l.features); j++ {
		if p.Costs == nil {
			p.Costs = make([]float64, len(l.Columns))
		}
		p.Columns, p.Costs[j] = append(p.Columns, j), l.features[j].Cost
	}
	return p
}

// setAside marks the rows of the table that would bend the tree, or returns nil.
func (l *learned) setAside(ctx context.Context) []bool {
	skip, count := []bool(nil), 0
	if l.found.Table.Started != nil {
		skip, count = l.Misleading(func() *tree.Node {
			greedy := l.sizing()
			greedy.Greedy = true
			return sizing.Draft(ctx, l.problem(), greedy)
		})
	}
	if count == 0 || count >= l.Len()/2 {
		skip, count = nil, 0
	}
	if l.misleading = count; l.found.Play == nil {
		return skip
	}
	var sampled []int32
	for row := range l.Len() {
		if _, is := slices.BinarySearch(l.found.Sampled, int32(l.TableRow(row))); is {
			sampled = append(sampled, int32(row))
		}
	}
	rounding := make([]float64, len(l.Columns))
	for j, f := range l.features {
		rounding[j] = f.Rounding
	}
	for _, row := range screen.Strays(ctx, l.problem(), sampled, rounding) {
		if skip == nil {
			skip = make([]bool, l.Table.Len())
		}
		skip[l.TableRow(int(row))] = true
	}
	return skip
}

// tested returns the features that the brain tests, other than the log's inputs.
func (l *learned) tested() []*feature.Feature {
	return slices.DeleteFunc(slices.Clone(l.features), func(f *feature.Feature) bool { return f.Input != nil || !l.writer.tested[f.Key] })
}
