package script

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/runtime"
)

// A search starts from startsPerState random rows in each state, and tries at most valuesPerTest values for a test.
const startsPerState, valuesPerTest = 3, 8

// probes returns up to limit first ticks. Each test that one of them asks for the first time adds
// ticks that differ only in an input of that test. Those take its other branch, and so ask further tests.
func (m *maker) probes(limit int) []Tick {
	var ticks []Tick
	for i := range startsPerState * len(m.States) {
		ticks = append(ticks, m.fresh(i%len(m.States), m.anyInputs()))
	}
	probed := map[int32]bool{}
	for next := 0; next < len(ticks) && len(ticks) < limit; next++ {
		from := ticks[next]
		for _, id := range m.asked(from) {
			if probed[id] {
				continue
			}
			probed[id] = true
			ticks = append(ticks, m.variants(from, id)...)
		}
	}
	return ticks[:min(len(ticks), limit)]
}

// asked returns the tests that a first tick asks.
func (m *maker) asked(t Tick) (tests []int32) {
	s := m.scope(t)
	s.Hooks = &core.Hooks{Hear: func(id int32, answer bool) bool {
		tests = append(tests, id)
		return answer
	}}
	s.Tick(core.Success)
	return tests
}

// scope returns that of a first tick, before it is run.
func (m *maker) scope(t Tick) *core.Scope {
	memory := m.Fresh(int32(t.Entry), core.NewDice(uint32(t.Seed)))
	past := m.FreshPast(t.Inputs, make([]float64, len(m.Readings)))
	return &core.Scope{Program: m.Program, In: t.Inputs, Past: past, Tuned: m.Values, Memory: &memory}
}

// variants returns copies of a tick, with values of one input that are likely to give a test both its answers.
func (m *maker) variants(from Tick, id int32) (ticks []Tick) {
	t := &m.Tests[id]
	isOther := func(expr int32) bool { return m.Exprs[expr].Op != core.InputValue }
	inputs := slices.DeleteFunc(m.Parts(t.Left, t.Right), isOther)
	if len(inputs) == 0 {
		return nil
	}
	input := m.Exprs[pick(m.rng, inputs)].Index
	values := m.values[&m.Def.Inputs[input]]
	if limit, ok := m.threshold(t); m.computes(t) {
		values = append(m.edge(from, id, input), values...)
	} else if ok {
		values = around(limit)
	}
	for _, value := range values[:min(len(values), valuesPerTest)] {
		ticks = append(ticks, from.with(input, value))
	}
	return ticks
}

func (t Tick) with(input int32, value float64) Tick {
	t.Inputs = slices.Clone(t.Inputs)
	t.Inputs[input] = value
	return t
}

func (m *maker) threshold(t *core.Test) (float64, bool) {
	if t.Right == core.None || m.Exprs[t.Right].Op != core.NumberValue {
		return 0, false
	}
	return m.Values[m.Exprs[t.Right].Index], true
}

// computes reports whether a test does more than ask one input.
func (m *maker) computes(t *core.Test) bool {
	isPlain := func(expr int32, ops ...core.ExprOp) bool {
		return expr == core.None || slices.Contains(ops, m.Exprs[expr].Op)
	}
	return !isPlain(t.Left, core.InputValue) || !isPlain(t.Right, core.NumberValue, core.Literal)
}

// edge looks for two neighbouring values of an input between which a test's answer
// changes. Code that rounds a step of its arithmetic differently is likely to fail on one.
func (m *maker) edge(from Tick, id, input int32) []float64 {
	at := func(x float64) bool { return m.scope(from.with(input, x)).Holds(id) }
	low := float64(m.rng.IntN(100)+1) / 10
	for _, high := range []float64{1e-3, 1e3, -1e-3, -10, -1e3} {
		if at(low) == at(high) {
			continue
		}
		for math.Abs(low-high) > 1e-30 && math.Nextafter(low, high) != high {
			if middle := (low + high) / 2; at(middle) == at(low) {
				low = middle
			} else {
				high = middle
			}
		}
		return []float64{low, high}
	}
	return nil
}

func (m *maker) fresh(state int, in runtime.Inputs) Tick {
	return Tick{Seed: int(m.rng.Int32()), Entry: state, Inputs: in, Result: runtime.Success}
}
