package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/odds"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// A Tracer finds the edit behind a gap, by undoing each likely one on some points of
// it. One moved threshold, or one branch more, can make many gaps: one for each pair
// of leaves that it sets side by side.
type Tracer struct {
	pair     *pair.Pair
	machines [2]*unfold.Machine
	// tests counts how often each brain has each whole test, by its text.
	tests [2]map[string]int
	texts [2][]string // by test

	states   [2]int32
	outcomes []unfold.Outcome
}

// NewTracer returns a tracer of the gaps between two brains.
func NewTracer(brains *pair.Pair) *Tracer {
	t := &Tracer{pair: brains}
	for side, p := range brains.Programs {
		t.machines[side], t.tests[side], t.texts[side] = unfold.NewMachine(p), map[string]int{}, make([]string, len(p.Tests))
		for id, test := range p.Tests {
			if !test.Timer() && test.Parent == unfold.None {
				t.texts[side][id] = design.PrintTest(*test.Source, brains.Space.Inputs)
				t.tests[side][t.texts[side][id]]++
			}
		}
	}
	return t
}

// Cause returns the edit behind a gap, or "" if no one edit is found.
func (t *Tracer) Cause(g *Gap) string {
	const points = 4
	if len(g.areas) > 1 {
		return ""
	}
	var causes []string
	t.states = t.pair.States[g.States].Of
	for i := 0; i < len(g.Witness); i += len(g.Witness)/points + 1 {
		found := t.causesAt(g, t.pair.Space.Example(g.Witness[i]))
		if i > 0 {
			found = lists.Without(causes, lists.Without(causes, found))
		}
		if causes = found; len(causes) == 0 {
			return ""
		}
	}
	return causes[0]
}

func (t *Tracer) odds(side int, whatIf unfold.WhatIf) odds.Spread {
	m := t.machines[side]
	fresh := m.Fresh(t.states[side])
	m.WhatIf = whatIf
	t.outcomes = m.Tick(t.outcomes[:0], &fresh, runtime.Success)
	return pair.OddsOf(nil, t.outcomes)
}

// causesAt lists the edits whose undoing makes the brains agree on a point.
func (t *Tracer) causesAt(g *Gap, point runtime.Inputs) []string {
	const nearest = 32 // tests to the leaf, of which a long chain has too many
	var asked [2][]unfold.Asked
	for side, m := range t.machines {
		m.In, m.Listen, m.Asked = point, true, nil
		t.odds(side, unfold.AsItIs)
		m.Listen, asked[side] = false, m.Asked[max(0, len(m.Asked)-nearest):]
	}
	// partly are moved thresholds whose undoing leads on to another edit.
	var causes, partly []string
	moves := [2]map[int32]string{{}, {}} // by side and test
	for _, a := range asked[0] {
		for _, b := range asked[1] {
			x, y := &t.pair.Programs[0].Tests[a.Test], &t.pair.Programs[1].Tests[b.Test]
			if a.Answer == b.Answer || !x.Threshold() || !y.Threshold() || x.Input != y.Input || x.Source.Op != y.Source.Op || !t.moved(a.Test, b.Test) {
				continue
			}
			from, to := &t.pair.Programs[0].Knobs[x.Knob], &t.pair.Programs[1].Knobs[y.Knob]
			move := t.movedText(x, y, from, to)
			moves[0][a.Test], moves[1][b.Test] = move, move
			if t.odds(0, unfold.WhatIf{Knob: x.Knob, Value: to.Value, Test: unfold.None}).Equal(g.Odds[1]) {
				causes = append(causes, move)
			} else {
				partly = append(partly, move)
			}
		}
	}
	if partly = lists.Distinct(partly); len(partly) == 1 && t.pair.Learned == [2]bool{} {
		causes = append(causes, partly...)
	}
	for side := range asked {
		if t.pair.Learned[side] {
			continue // nobody edited it, and few of its tests are the other's
		}
		for _, a := range slices.Backward(asked[side]) {
			text := t.texts[side][a.Test]
			undo := unfold.WhatIf{Knob: unfold.None, Test: a.Test, Answer: !a.Answer}
			if t.tests[side][text] > t.tests[1-side][text] && t.odds(side, undo).Equal(g.Odds[1-side]) {
				only := fmt.Sprintf("only %s tests %s (line %d)", t.pair.Names[side], text, t.pair.Programs[side].Tests[a.Test].Line)
				causes = append(causes, cmp.Or(moves[side][a.Test], only))
			}
		}
	}
	return causes
}

// moved reports whether two tests can be one that was edited: a constant of the
// same name, or tests that each brain has more often than the other.
func (t *Tracer) moved(a, b int32) bool {
	var consts [2]string
	own := true
	for side, id := range [2]int32{a, b} {
		p := t.pair.Programs[side]
		consts[side] = p.Knobs[p.Tests[id].Knob].Const
		for p.Tests[id].Parent != unfold.None {
			id = p.Tests[id].Parent
		}
		own = own && t.tests[side][t.texts[side][id]] > t.tests[1-side][t.texts[side][id]]
	}
	return own || consts[0] != "" && consts[0] == consts[1]
}

func (t *Tracer) movedText(x, y *unfold.Test, from, to *unfold.Knob) string {
	if from.Const != "" && from.Const == to.Const {
		return fmt.Sprintf("%s is %s in %s (line %d), and %s in %s (line %d)",
			from.Const, wording.Number(from.Value), t.pair.Names[0], from.Line, wording.Number(to.Value), t.pair.Names[1], to.Line)
	}
	spelled := func(test *unfold.Test, knob *unfold.Knob) string {
		plain := *test.Source
		plain.Number = &runtime.Number{Value: knob.Value}
		return design.PrintTest(plain, t.pair.Space.Inputs)
	}
	return fmt.Sprintf("%s in %s (line %d) is %s in %s (line %d)", spelled(x, from), t.pair.Names[0], from.Line, spelled(y, to), t.pair.Names[1], to.Line)
}
