package script

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/runtime"
)

// A maker knows which values matter to a brain.
type maker struct {
	def    *runtime.Definition
	rng    *rand.Rand
	inputs map[string]int
	values [][]float64 // by input
	times  []float64
	sites  []site
	// visited holds the trees that have been surveyed, each at its first use.
	visited map[string]bool
	state   int
}

// A site is a test of one input, with the tests that lead to it.
type site struct {
	test  *runtime.Test
	state int
	path  *step
}

// A step is a test that must hold, or not, after those before it.
type step struct {
	test   *runtime.Test
	holds  bool
	before *step
}

func (m *maker) survey() {
	m.inputs, m.visited = map[string]int{}, map[string]bool{}
	m.times = []float64{0, 1.0 / 60, 1.0 / 60, 0.1, 0.25, 0.5, 1}
	for i, in := range m.def.Inputs {
		m.inputs[in.Name] = i
		values := []float64{0, 1}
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
		m.values = append(m.values, values)
	}
	if len(m.def.States) == 0 {
		m.tree(&m.def.Trees[0], nil)
	}
	for m.state = range m.def.States {
		s := &m.def.States[m.state]
		var path *step
		for _, t := range s.Transitions {
			m.time(t.After)
			if t.If != nil {
				m.test(t.If, path)
				path = &step{t.If, false, path}
			}
		}
		m.tree(&s.Tree, path)
	}
}

func (m *maker) time(n *runtime.Number) {
	if n != nil {
		m.times = append(m.times, n.Value, n.Value/2)
	}
}

func (m *maker) tree(t *runtime.Tree, path *step) {
	m.node(&t.Body, path)
	if t.Fallback != nil {
		m.node(t.Fallback, path)
	}
}

func (m *maker) node(n *runtime.Node, path *step) {
	if n.Kind == runtime.KindUse && !m.visited[n.Name] {
		m.visited[n.Name] = true
		m.tree(&m.def.Trees[slices.IndexFunc(m.def.Trees, func(t runtime.Tree) bool { return t.Name == n.Name })], path)
	}
	m.time(n.Seconds)
	if n.Test != nil {
		m.test(n.Test, path)
	}
	for i := range n.Children {
		m.node(&n.Children[i], path)
	}
	for i := range n.Branches {
		b := &n.Branches[i]
		if b.Test == nil {
			m.node(&b.Body, path)
			continue
		}
		m.test(b.Test, path)
		m.node(&b.Body, &step{b.Test, true, path})
		path = &step{b.Test, false, path}
	}
}

func (m *maker) test(t *runtime.Test, path *step) {
	if t.Input != "" {
		m.sites = append(m.sites, site{t, m.state, path})
		if i := m.inputs[t.Input]; m.isThreshold(t) {
			m.values[i] = append(m.values[i], around(t.Number.Value)...)
		}
	}
	for i := range t.Of {
		m.test(&t.Of[i], path)
		if t.Op != runtime.OpNot {
			path = &step{&t.Of[i], t.Op == runtime.OpAnd, path}
		}
	}
}

func (m *maker) isThreshold(t *runtime.Test) bool {
	return t.Number != nil && m.def.Inputs[m.inputs[t.Input]].Type != runtime.TypeBool
}

// around returns x and the doubles next to it. It stays clear of the subnormal
// ones, which a fast-math build takes for 0, and of infinity.
func around(x float64) []float64 {
	if x == 0 {
		return []float64{-1e-30, 0, 1e-30}
	}
	return []float64{math.Nextafter(x, -math.MaxFloat64), x, math.Nextafter(x, math.MaxFloat64)}
}

// probes returns ticks for each site, or for an even sample where they are too many.
func (m *maker) probes(limit int) []Tick {
	var ticks []Tick
	for _, i := range m.rng.Perm(len(m.sites)) {
		s := m.sites[i]
		input := m.inputs[s.test.Input]
		values := slices.Clone(m.values[input][:min(len(m.values[input]), 8)])
		if m.isThreshold(s.test) {
			values = around(s.test.Number.Value)
		}
		if len(ticks)+len(values) > limit {
			break
		}
		in := m.anyInputs()
		m.reach(s.path, in)
		for _, value := range values {
			in[input] = value
			ticks = append(ticks, m.fresh(s.state, slices.Clone(in)))
		}
	}
	return ticks
}

// reach sets inputs so as to follow a path. Later tests overrule earlier ones,
// which suits a tree that narrows a range step by step.
func (m *maker) reach(s *step, in runtime.Inputs) {
	if s != nil {
		m.reach(s.before, in)
		m.force(s.test, s.holds, in)
	}
}

func (m *maker) force(t *runtime.Test, holds bool, in runtime.Inputs) {
	if m.holds(t, in) == holds {
		return
	}
	if t.Input == "" {
		for i := 0; i < len(t.Of) && m.holds(t, in) != holds; i++ {
			m.force(&t.Of[i], holds != (t.Op == runtime.OpNot), in)
		}
		return
	}
	input := m.inputs[t.Input]
	values := m.values[input]
	if m.isThreshold(t) {
		values = around(t.Number.Value)
	}
	for i := 0; i < len(values) && m.holds(t, in) != holds; i++ {
		in[input] = values[i]
	}
}

// holds only steers the choice of inputs. What is expected comes from the runtime.
func (m *maker) holds(t *runtime.Test, in runtime.Inputs) bool {
	switch t.Op {
	case runtime.OpNot:
		return !m.holds(&t.Of[0], in)
	case runtime.OpAnd, runtime.OpOr:
		settles := t.Op == runtime.OpOr
		return slices.ContainsFunc(t.Of, func(part runtime.Test) bool { return m.holds(&part, in) == settles }) == settles
	}
	x := in[m.inputs[t.Input]]
	switch t.Op {
	case runtime.OpMissing:
		return math.IsNaN(x)
	case runtime.OpTrue:
		return x == 1
	case runtime.OpIn:
		return x >= 0 && slices.Contains(t.Values, m.def.Inputs[m.inputs[t.Input]].Values[int(x)])
	case runtime.OpLess:
		return x < t.Number.Value
	case runtime.OpLessEqual:
		return x <= t.Number.Value
	case runtime.OpGreater:
		return x > t.Number.Value
	case runtime.OpGreaterEqual:
		return x >= t.Number.Value
	}
	return x == t.Number.Value
}
