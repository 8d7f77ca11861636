package id3

import (
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/decisions"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/screen"
	"github.com/playtree/playtree/id3/internal/sizing"
	"github.com/playtree/playtree/id3/internal/states"
	"github.com/playtree/playtree/id3/internal/survey"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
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
	// brain has the line numbers of its text.
	brain   *runtime.Brain
	judged  []judged
	account account
	verdict Verdict
}

// learn learns a brain under one guess at a log, and judges it.
func learn(ctx context.Context, found survey.Findings, opts Options) (*learned, error) {
	l := &learned{Options: opts, found: found}
	t := *found.Table
	for _, in := range t.Inputs {
		l.features = append(l.features, feature.Plain(in))
	}
	if l.features = append(l.features, found.Features...); len(found.Features) > 0 {
		t.Inputs = slices.Concat(t.Inputs, feature.Columns(found.Features, lists.Range(t.Len())))
	}
	if p := found.Play; p != nil {
		t.Started = make([]bool, t.Len())
		for row := range t.Started {
			t.Started[row] = p.IsEvidence(int32(row))
		}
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
	l.writer = newWriter(ctx, l)
	l.writer.def.Delay = l.delay()
	if l.brain, err = numbered(l.writer.def); err != nil {
		return nil, err
	}
	if l.judged, err = l.judge(); err != nil {
		return nil, err
	}
	if l.account, err = l.takeAccount(); err != nil {
		return nil, err
	}
	l.verdict = l.reachVerdict()
	return l, nil
}

// lag returns by how many rows of the log its actions are late. That says nothing of a brain
// that looks at no input.
func (l *learned) lag() int {
	if len(l.writer.tested) == 0 {
		return 0
	}
	return l.found.Lag
}

// delay returns the lag in seconds if it is a person's, or else 0. A logger is a row or two
// late, and no person is as quick.
func (l *learned) delay() float64 {
	const quickestPerson = 0.08
	if l.lag() < 2 || l.found.Period > 1 || l.Table.Dt == nil {
		return 0
	}
	if seconds := float64(l.lag()) * l.found.Play.Frame; seconds >= quickestPerson {
		return math.Round(seconds*100) / 100
	}
	return 0
}

func (l *learned) problem() sizing.Problem {
	start, _ := states.Start(l.Table) // Train has seen its error
	p := sizing.Problem{Matrix: l.Matrix, Log: l.Log, Start: start, Columns: slices.Clone(l.found.Usable)}
	for j := len(l.found.Table.Inputs); j < len(l.features); j++ {
		if p.Costs == nil {
			p.Costs = make([]float64, len(l.features))
		}
		p.Columns, p.Costs[j] = append(p.Columns, j), l.features[j].Cost
		// Where a list is gone through, a position in it is the less likely to mean anything.
		for _, part := range feature.Parts(l.features[j]) {
			for slot, in := range l.found.Table.Inputs {
				if part.List != nil && in.SlotOf == part.List.Name {
					p.Costs[slot] = max(p.Costs[slot], 2*l.features[j].Cost)
				}
			}
		}
	}
	return p
}

// setAside marks the rows of the table that would bend the tree, or returns nil.
func (l *learned) setAside(ctx context.Context) []bool {
	skip, count := []bool(nil), 0
	if l.found.Table.Started != nil {
		skip, count = l.Misleading(func() *tree.Node { return sizing.Draft(ctx, l.problem()) })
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
	strays := screen.Strays(ctx, l.problem(), sampled, rounding)
	for _, row := range append(strays, screen.AtSeams(l.Matrix, l.features)...) {
		if skip == nil {
			skip = make([]bool, l.Table.Len())
		}
		skip[l.TableRow(int(row))] = true
	}
	return skip
}
