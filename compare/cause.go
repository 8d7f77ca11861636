package compare

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/internal/wording"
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
	rows := func(group []Difference) float64 {
		return floats.Sum(each(group, func(d Difference) float64 { return d.Rows }))
	}
	slices.SortStableFunc(groups, func(x, y []Difference) int { return cmp.Compare(rows(y), rows(x)) })
	return groups
}

// One moved threshold, or one branch more, can make many differences: one for each
// pair of leaves that it sets side by side. A tracer finds that edit by undoing
// each likely one on some points of a difference.
type tracer struct {
	*comparer
	machines [2]*unfold.Machine
	// tests counts how often each brain has each whole test, by its text.
	tests [2]map[string]int
	texts [2][]string // by test

	states   [2]int32
	outcomes []unfold.Outcome
}

func (c *comparer) newTracer() *tracer {
	t := &tracer{comparer: c}
	for side, p := range c.programs {
		t.machines[side], t.tests[side], t.texts[side] = unfold.NewMachine(p), map[string]int{}, make([]string, len(p.Tests))
		for id, test := range p.Tests {
			if !test.Timer() && test.Parent == unfold.None {
				t.texts[side][id] = design.PrintTest(*test.Source, c.space.Inputs)
				t.tests[side][t.texts[side][id]]++
			}
		}
	}
	return t
}

// cause returns the edit behind a gap, or "" if no one edit is found.
func (t *tracer) cause(g *gap) string {
	const points = 4
	var causes []string
	t.states = t.partners[g.partners].states
	for i := 0; i < len(g.witness); i += len(g.witness)/points + 1 {
		found := t.causesAt(g, t.space.Example(g.witness[i]))
		if i > 0 {
			found = without(causes, without(causes, found))
		}
		if causes = found; len(causes) == 0 {
			return ""
		}
	}
	return causes[0]
}

func (t *tracer) odds(side int, whatIf unfold.WhatIf) spread {
	m := t.machines[side]
	fresh := m.Fresh(t.states[side])
	m.WhatIf = whatIf
	t.outcomes = m.Tick(t.outcomes[:0], &fresh, runtime.Success)
	return spread{}.of(t.outcomes)
}

// causesAt lists the edits whose undoing makes the brains agree on a point.
func (t *tracer) causesAt(g *gap, point runtime.Inputs) []string {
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
			x, y := &t.programs[0].Tests[a.Test], &t.programs[1].Tests[b.Test]
			if a.Answer == b.Answer || !x.Threshold() || !y.Threshold() || x.Input != y.Input || x.Source.Op != y.Source.Op || !t.moved(a.Test, b.Test) {
				continue
			}
			from, to := &t.programs[0].Knobs[x.Knob], &t.programs[1].Knobs[y.Knob]
			move := t.movedText(x, y, from, to)
			moves[0][a.Test], moves[1][b.Test] = move, move
			if t.odds(0, unfold.WhatIf{Knob: x.Knob, Value: to.Value, Test: unfold.None}).equal(g.odds[1]) {
				causes = append(causes, move)
			} else {
				partly = append(partly, move)
			}
		}
	}
	if partly = distinct(partly); len(partly) == 1 && t.learned == [2]bool{} {
		causes = append(causes, partly...)
	}
	for side := range asked {
		if t.learned[side] {
			continue // nobody edited it, and few of its tests are the other's
		}
		for _, a := range slices.Backward(asked[side]) {
			text := t.texts[side][a.Test]
			undo := unfold.WhatIf{Knob: unfold.None, Test: a.Test, Answer: !a.Answer}
			if t.tests[side][text] > t.tests[1-side][text] && t.odds(side, undo).equal(g.odds[1-side]) {
				only := fmt.Sprintf("only %s tests %s (line %d)", t.names[side], text, t.programs[side].Tests[a.Test].Line)
				causes = append(causes, cmp.Or(moves[side][a.Test], only))
			}
		}
	}
	return causes
}

// moved reports whether two tests can be one that was edited: a constant of the
// same name, or tests that each brain has more often than the other.
func (t *tracer) moved(a, b int32) bool {
	var consts [2]string
	own := true
	for side, id := range [2]int32{a, b} {
		p := t.programs[side]
		consts[side] = p.Knobs[p.Tests[id].Knob].Const
		for p.Tests[id].Parent != unfold.None {
			id = p.Tests[id].Parent
		}
		own = own && t.tests[side][t.texts[side][id]] > t.tests[1-side][t.texts[side][id]]
	}
	return own || consts[0] != "" && consts[0] == consts[1]
}

func (t *tracer) movedText(x, y *unfold.Test, from, to *unfold.Knob) string {
	if from.Const != "" && from.Const == to.Const {
		return fmt.Sprintf("%s is %s in %s (line %d), and %s in %s (line %d)",
			from.Const, wording.Number(from.Value), t.names[0], from.Line, wording.Number(to.Value), t.names[1], to.Line)
	}
	spelled := func(test *unfold.Test, knob *unfold.Knob) string {
		plain := *test.Source
		plain.Number = &runtime.Number{Value: knob.Value}
		return design.PrintTest(plain, t.space.Inputs)
	}
	return fmt.Sprintf("%s in %s (line %d) is %s in %s (line %d)", spelled(x, from), t.names[0], from.Line, spelled(y, to), t.names[1], to.Line)
}
