package script

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/runtime"
)

// gatherValues finds the times, and the values of each input and field, that matter to the brain.
func (m *maker) gatherValues() {
	m.values, m.times = map[*runtime.Input][]float64{}, []float64{0, 1.0 / 60, 1.0 / 60, 0.1, 0.25, 0.5, 1}
	m.addPlainValues(m.Def.Inputs)
	for id, n := range m.Numbers {
		if n.Kinds&core.AsSeconds != 0 {
			m.times = append(m.times, m.Values[id], m.Values[id]/2)
		}
	}
	for id := range m.Tests {
		t := &m.Tests[id]
		switch limit, ok := m.threshold(t); {
		case ok && lowering.Declaration(m.Lowered, t.Left) != nil:
			in := lowering.Declaration(m.Lowered, t.Left)
			m.values[in] = append(m.values[in], around(limit)...)
		case ok && m.Exprs[t.Left].Op == core.ReadingValue && 0 < limit && limit < core.MaxSeconds:
			m.times = append(m.times, limit, limit/2)
		case m.computes(t):
			m.addOperands(t.Left, t.Right)
		}
	}
	for _, s := range m.Scans {
		m.addOperands(s.Key)
	}
}

func (m *maker) addPlainValues(inputs []runtime.Input) {
	for i := range inputs {
		in, values := &inputs[i], []float64{0, 1}
		if in.Type == runtime.TypeEnum {
			values = []float64{runtime.Unlisted}
			for j := range in.Values {
				values = append(values, float64(j))
			}
		}
		// A bool that is not optional has no missing value in exported code.
		if in.Type != runtime.TypeBool || in.Optional {
			values = append(values, math.NaN())
		}
		m.values[in] = values
		m.addPlainValues(in.Fields)
	}
}

// addOperands adds values for the numbers that some expressions read.
func (m *maker) addOperands(exprs ...int32) {
	for _, expr := range m.Parts(exprs...) {
		in := lowering.Declaration(m.Lowered, expr)
		if in == nil || in.Type != runtime.TypeNumber && in.Type != runtime.TypeInteger {
			continue
		}
		// Tenths are not exact in binary, so each step of a sum rounds them.
		m.values[in] = append(m.values[in], float64(m.rng.IntN(200)-100)/10, float64(m.rng.IntN(2000))/10)
		if m.rng.IntN(4) == 0 {
			m.values[in] = append(m.values[in], float64(m.rng.IntN(2000)-1000)*1e12)
		}
	}
}

// around returns x and the doubles next to it. It stays clear of the subnormal
// ones, which a fast-math build takes for 0, and of infinity.
func around(x float64) []float64 {
	if x == 0 {
		return []float64{-1e-30, 0, 1e-30}
	}
	return []float64{math.Nextafter(x, -math.MaxFloat64), x, math.Nextafter(x, math.MaxFloat64)}
}

func (m *maker) anyInputs() runtime.Inputs {
	in := make(runtime.Inputs, len(m.Def.Inputs))
	for i := range m.Def.Inputs {
		in = m.change(in, i)
	}
	return in
}

// MaxThings is the most things that a list is given.
const MaxThings = 4

// change gives one input another value. A list's earlier things stay in the row, unused.
func (m *maker) change(in runtime.Inputs, input int) runtime.Inputs {
	declared := &m.Def.Inputs[input]
	if declared.Type != runtime.TypeList {
		in[input] = pick(m.rng, m.values[declared])
		return in
	}
	var things, thing []float64
	for range m.rng.IntN(MaxThings + 1) {
		// Some things are alike, so that picks tie.
		if thing == nil || m.rng.IntN(4) > 0 {
			thing = nil
			for i := range declared.Fields {
				thing = append(thing, pick(m.rng, m.values[&declared.Fields[i]]))
			}
		}
		things = slices.Concat(things, thing)
	}
	return in.AppendList(input, len(declared.Fields), things)
}
