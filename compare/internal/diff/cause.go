package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Tracer finds the edit behind a gap, by undoing each likely one on some points of
// it. One moved threshold, or one branch more, can make many gaps: one for each pair
// of leaves that it sets side by side.
type Tracer struct {
	pair     *pair.Pair
	machines [2]*outcome.Machine
	// tests counts how often each brain has each whole test, by its text.
	tests [2]map[string]int
	texts [2][]string // by test
	rolls []reweighing

	states [2]int32
}

// An asked is a test that a tick met, with its answer.
type asked struct {
	test   int32
	answer bool
}

// NewTracer returns a tracer of the gaps between two brains.
func NewTracer(brains *pair.Pair) *Tracer {
	t := &Tracer{pair: brains, machines: brains.Machines(), rolls: reweighed(brains)}
	for side, p := range brains.Programs {
		t.tests[side], t.texts[side] = map[string]int{}, make([]string, len(p.Tests))
		for id, test := range p.TestOf {
			if test != nil && p.Tests[id].Parent == core.None {
				t.texts[side][id] = design.PrintTest(*test, brains.Inputs)
				t.tests[side][t.texts[side][id]]++
			}
		}
	}
	return t
}

// Cause returns the edit behind a gap, or "" if no one edit is found.
func (t *Tracer) Cause(g *Gap) string {
	const more = 4
	if len(g.boxes)+len(g.paths) == 0 {
		return ""
	}
	t.states = t.pair.States[g.States].Of
	causes, boxes := t.causesAt(g, g.Example), slices.Concat(g.boxes, g.samples)
	for i := 0; i < len(boxes) && len(causes) > 0; i += len(boxes)/more + 1 {
		if point, ok := t.pair.Example(boxes[i]); ok && !slices.Equal(point, g.Example) {
			causes = lists.Without(causes, lists.Without(causes, t.causesAt(g, point)))
		}
	}
	if len(causes) == 0 {
		return ""
	}
	return causes[0]
}

// odds returns a brain's policy on the machine's inputs, while hear has a say in each test.
func (t *Tracer) odds(side int, hear func(test int32, answer bool) bool) odds.Spread {
	m := t.machines[side]
	m.Scope.Hooks.Hear = hear
	return m.FirstOdds(t.states[side])
}

// agreesWith reports whether the first brain has the second one's odds in a gap, once it has some other numbers.
func (t *Tracer) agreesWith(g *Gap, numbers []int32, values []float64) bool {
	m := t.machines[0]
	defer copy(m.Scope.Tuned, m.Values)
	for i, number := range numbers {
		m.Scope.Tuned[number] = values[i]
	}
	m.Scope.Hooks.Hear = nil
	return outcome.OddsOf(nil, m.Tick(nil, m.Sure(t.states[0]), runtime.Success)).Equal(g.Odds[1])
}

// causesAt lists the edits whose undoing makes the brains agree on a point.
func (t *Tracer) causesAt(g *Gap, point runtime.Inputs) []string {
	const nearest = 32 // tests to the leaf, of which a long chain has too many
	var met [2][]asked
	for side, m := range t.machines {
		m.Scope.In = point
		t.odds(side, func(test int32, answer bool) bool {
			met[side] = append(met[side], asked{test, answer})
			return answer
		})
		met[side] = met[side][max(0, len(met[side])-nearest):]
	}
	// partly are moved thresholds whose undoing leads on to another edit.
	var causes, partly []string
	for _, r := range t.rolls {
		if t.agreesWith(g, r.numbers, r.weights) {
			causes = append(causes, r.text)
		}
	}
	moves := [2]map[int32]string{{}, {}} // by side and test
	for _, a := range met[0] {
		for _, b := range met[1] {
			if a.answer == b.answer {
				continue
			}
			numbers, ok := t.moved([2]int32{a.test, b.test})
			if !ok {
				continue
			}
			move := t.movedText([2]int32{a.test, b.test}, numbers)
			moves[0][a.test], moves[1][b.test] = move, move
			if t.agreesWith(g, numbers[:1], []float64{t.pair.Programs[1].Values[numbers[1]]}) {
				causes = append(causes, move)
			} else {
				partly = append(partly, move)
			}
		}
	}
	if partly = lists.Distinct(partly); len(partly) == 1 && t.pair.Learned == [2]bool{} {
		causes = append(causes, partly...)
	}
	for side := range met {
		if t.pair.Learned[side] {
			continue // nobody edited it, and few of its tests are the other's
		}
		for _, a := range slices.Backward(met[side]) {
			text := t.texts[side][a.test]
			undo := func(test int32, answer bool) bool { return answer != (test == a.test) }
			if t.tests[side][text] > t.tests[1-side][text] && t.odds(side, undo).Equal(g.Odds[1-side]) {
				line := t.pair.Programs[side].Tests[a.test].Line
				only := fmt.Sprintf("only %s tests %s (line %d)", t.pair.Names[side], text, line)
				causes = append(causes, cmp.Or(moves[side][a.test], only))
			}
		}
	}
	return causes
}

// moved returns the thresholds of two tests, if they can be one test that was edited:
// the same order on the same axis, and either a constant of the same name, or tests that
// each brain has more often than the other.
func (t *Tracer) moved(tests [2]int32) (numbers [2]int32, ok bool) {
	var consts [2]string
	var restated [2]runtime.Test
	own := true
	for side, id := range tests {
		p := t.pair.Programs[side]
		if test := &p.Tests[id]; test.Op > core.GreaterEqual || p.Exprs[test.Right].Op != core.NumberValue {
			return numbers, false
		}
		if restated[side], ok = t.pair.OnAxis(p.Program, id, axes.AllPast); !ok {
			return numbers, false
		}
		numbers[side] = p.Exprs[p.Tests[id].Right].Index
		consts[side] = p.Numbers[numbers[side]].Const
		for p.Tests[id].Parent != core.None {
			id = p.Tests[id].Parent
		}
		own = own && t.tests[side][t.texts[side][id]] > t.tests[1-side][t.texts[side][id]]
	}
	sameQuestion := restated[0].Input == restated[1].Input && restated[0].Op == restated[1].Op
	sameConst := consts[0] != "" && consts[0] == consts[1]
	return numbers, sameQuestion && (own || sameConst)
}

func (t *Tracer) movedText(tests, numbers [2]int32) string {
	var values, spelled, where [2]string
	for side, p := range t.pair.Programs {
		plain := *p.TestOf[tests[side]]
		plain.Number = &runtime.Number{Value: p.Values[numbers[side]]}
		values[side], spelled[side] = wording.Number(plain.Number.Value), design.PrintTest(plain, t.pair.Inputs)
		where[side] = fmt.Sprintf("in %s (line %d)", t.pair.Names[side], p.Numbers[numbers[side]].Line)
	}
	name := t.pair.Programs[0].Numbers[numbers[0]].Const
	if name != "" && name == t.pair.Programs[1].Numbers[numbers[1]].Const {
		return fmt.Sprintf("%s is %s %s, and %s %s", name, values[0], where[0], values[1], where[1])
	}
	return fmt.Sprintf("%s %s is %s %s", spelled[0], where[0], spelled[1], where[1])
}
