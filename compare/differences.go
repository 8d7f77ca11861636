package compare

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/compare/internal/diff"
	"github.com/playtree/playtree/compare/internal/equiv"
	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/audit"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// ByCause groups the differences that share a cause. One without a cause is a group
// of its own. The groups with the most rows come first, and each keeps its order.
func ByCause(differences []Difference) [][]Difference {
	var groups [][]Difference
	places := map[string]int{}
	for _, d := range differences {
		at, ok := places[d.Cause]
		if !ok || d.Cause == "" {
			at, places[d.Cause], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], d)
	}
	slices.SortStableFunc(groups, func(x, y []Difference) int { return cmp.Compare(RowsIn(y), RowsIn(x)) })
	return groups
}

// RowsIn returns the sum of some differences' Rows.
func RowsIn(group []Difference) float64 {
	return floats.Sum(lists.Map(group, func(d Difference) float64 { return d.Rows }))
}

// differences returns the gaps, the most played first.
func differences(brains *pair.Pair, gaps []*diff.Gap, actions []string) []Difference {
	const mostTraced = 300
	slices.SortStableFunc(gaps, func(a, b *diff.Gap) int { return cmp.Compare(b.Rows, a.Rows) })
	tracer, list := diff.NewTracer(brains), []Difference{}
	for i, g := range gaps {
		d := Difference{
			State: brains.States[g.States].Name, When: g.When, A: g.Odds[0].Named(actions), B: g.Odds[1].Named(actions),
			Example: audit.ExampleOf(brains.Inputs, g.Example), Rows: g.Rows, LinesA: g.Lines[0], LinesB: g.Lines[1],
		}
		if i < mostTraced {
			d.Cause = tracer.Cause(g)
		}
		if d.When == "" {
			d.When, d.Everywhere = anything(brains.Inputs), true
		}
		if g.Played != nil {
			d.Played = g.Played.Named(actions)
		}
		list = append(list, d)
	}
	return list
}

func transition(brains *pair.Pair, t diff.Transition) Transition {
	when := brains.Spell(t.Region)
	if t.Done {
		when = "done"
	}
	return Transition{
		State: t.State, When: when, After: float64(t.After) / 1e6, Example: audit.ExampleOf(brains.Inputs, t.Example),
		A: t.To[0], B: t.To[1], LineA: t.Lines[0], LineB: t.Lines[1],
	}
}

func script(brains *pair.Pair, s equiv.Script) Script {
	ticks := lists.Map(s.Ticks, func(t equiv.Tick) Tick {
		return Tick{
			When: brains.Spell(t.Region), Inputs: audit.ExampleOf(brains.Inputs, t.Inputs),
			Result: t.Result.String(), Dt: float64(t.Dt) / 1e6, Action: odds.Name(s.Labels, t.Label),
		}
	})
	ticks[len(ticks)-1].Action = ""
	return Script{
		Ticks: ticks, A: s.Odds[0].Named(s.Labels), B: s.Odds[1].Named(s.Labels),
		LinesA: s.Lines[0], LinesB: s.Lines[1],
	}
}

// anything returns a test that always holds, for which the language has no word.
func anything(inputs []runtime.Input) string {
	if len(inputs) == 0 {
		return "always"
	}
	missing := runtime.Test{Op: runtime.OpMissing, Input: inputs[0].Name}
	present := runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{missing}}
	return design.PrintTest(runtime.Test{Op: runtime.OpOr, Of: []runtime.Test{missing, present}}, inputs)
}
