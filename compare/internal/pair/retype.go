package pair

import (
	"slices"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/walk"
	"github.com/playtree/playtree/runtime"
)

// narrowness ranks the types by how much they say of an input.
var narrowness = map[runtime.Type]int{runtime.TypeNumber: 0, runtime.TypeInteger: 1, runtime.TypeEnum: 2, runtime.TypeBool: 3}

// reconcile returns one declaration for an input that two brains have. The
// narrower type holds; where both list values or give a range, all count.
func reconcile(a, b runtime.Input) (runtime.Input, bool) {
	if narrowness[b.Type] > narrowness[a.Type] {
		a, b = b, a
	}
	a.Optional = a.Optional || b.Optional
	switch {
	case a.Type == runtime.TypeEnum && b.Type == runtime.TypeEnum:
		a.Values = lists.Distinct(slices.Concat(a.Values, b.Values))
	case a.Type == runtime.TypeEnum:
		return a, !slices.ContainsFunc(a.Values, func(value string) bool {
			_, ok := replay.Number(value)
			return !ok
		})
	case a.Type == runtime.TypeBool:
		return a, !slices.ContainsFunc(b.Values, func(value string) bool {
			x, ok := replay.Number(value)
			return !ok || x != 0 && x != 1
		})
	case a.Range == nil:
		a.Range = b.Range
	case b.Range != nil:
		a.Range = &runtime.Range{Min: min(a.Range.Min, b.Range.Min), Max: max(a.Range.Max, b.Range.Max)}
	}
	return a, true
}

// retype gives a brain the shared inputs. A test on one that has become a bool or
// an enum is tried on each of its values, and restated as those that pass.
func retype(def *runtime.Definition, shared []runtime.Input) {
	old, space := region.NewSpace(def.Inputs), region.NewSpace(shared)
	walk.Brain(def, walk.Visitor{Test: func(t *runtime.Test) {
		was, _ := old.Index(t.Input)
		now, _ := space.Index(t.Input)
		in := shared[now]
		if t.Op == runtime.OpMissing || in.Type == old.Inputs[was].Type || narrowness[in.Type] < narrowness[runtime.TypeEnum] {
			return
		}
		var passing []string
		for _, value := range replay.Spellings(in) {
			if x, _ := replay.Number(value); passes(t, x) {
				passing = append(passing, value)
			}
		}
		*t = amongValues(in, passing)
	}})
	def.Inputs = shared
}

func passes(t *runtime.Test, x float64) bool {
	switch t.Op {
	case runtime.OpIn:
		return slices.ContainsFunc(t.Values, func(value string) bool {
			y, _ := replay.Number(value)
			return x == y
		})
	case runtime.OpTrue:
		return x == 1
	}
	line := region.NewSpace([]runtime.Input{{Type: runtime.TypeNumber}})
	return line.Compare(0, t.Op, t.Number.Value).Contains(x)
}

func amongValues(in runtime.Input, values []string) runtime.Test {
	missing := runtime.Test{Op: runtime.OpMissing, Input: in.Name}
	present := runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{missing}}
	switch {
	case len(values) == 0:
		return runtime.Test{Op: runtime.OpAnd, Of: []runtime.Test{missing, present}}
	case in.Type == runtime.TypeEnum:
		return runtime.Test{Op: runtime.OpIn, Input: in.Name, Values: values}
	case len(values) == 2:
		return present
	}
	x, _ := replay.Number(values[0])
	return runtime.Test{Op: runtime.OpEqual, Input: in.Name, Number: &runtime.Number{Value: x}}
}
