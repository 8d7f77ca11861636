package pair

import (
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// shareInputs declares all inputs in both brains, and restates the tests on
// those whose type has changed.
func (p *Pair) shareInputs(a, b *runtime.Definition, tested [2][]string) error {
	shared := slices.Clone(a.Inputs)
	for _, in := range b.Inputs {
		i := slices.IndexFunc(shared, func(other runtime.Input) bool { return other.Name == in.Name })
		if i < 0 {
			shared = append(shared, in)
			continue
		}
		switch both, ok := widen(shared[i], in); {
		case ok:
			p.narrower, shared[i] = append(p.narrower, narrowing{i, [2]runtime.Input{shared[i], in}}), both
		case !slices.Contains(tested[0], in.Name):
			shared[i] = in
		case slices.Contains(tested[1], in.Name) && in.Type == shared[i].Type:
			return fmt.Errorf("list %q has a field of one type in %s and of another in %s",
				in.Name, p.Names[0], p.Names[1])
		case slices.Contains(tested[1], in.Name):
			return hint.With(
				fmt.Errorf("input %q is of type %s in %s and of type %s in %s",
					in.Name, shared[i].Type, p.Names[0], in.Type, p.Names[1]),
				"declare it alike in both; an enum pairs with a number only if its values are numerals")
		}
	}
	retype(a, shared)
	retype(b, shared)
	return nil
}

// width ranks the types by how much they allow.
var width = map[runtime.Type]int{
	runtime.TypeBool: 0, runtime.TypeEnum: 1, runtime.TypeInteger: 2, runtime.TypeNumber: 3,
}

// numbers returns the number that each value of a bool or an enum spells, if all spell one.
func numbers(in runtime.Input) (list []float64, ok bool) {
	for _, value := range replay.Spellings(in) {
		x, ok := replay.Number(value)
		if !ok {
			return nil, false
		}
		list = append(list, x)
	}
	return list, true
}

// widen returns a declaration that allows all that two declarations of one input do.
func widen(a, b runtime.Input) (runtime.Input, bool) {
	if a.Type == runtime.TypeList || b.Type == runtime.TypeList {
		return widenList(a, b)
	}
	if width[b.Type] > width[a.Type] {
		a, b = b, a
	}
	a.Optional = a.Optional || b.Optional
	if a.Type == runtime.TypeBool || b.Type == runtime.TypeEnum && a.Type == runtime.TypeEnum {
		a.Values = lists.Distinct(slices.Concat(a.Values, b.Values))
		return a, true
	}
	spelled, ok := numbers(b)
	if a.Type == runtime.TypeEnum {
		own, ok := numbers(a)
		if ok && !slices.ContainsFunc(own, func(x float64) bool { return x != 0 && x != 1 }) {
			b.Optional = a.Optional
			return b, true
		}
		for _, x := range lists.Without(spelled, own) {
			a.Values = append(slices.Clip(a.Values), wording.Number(x))
		}
		return a, ok
	}
	if len(spelled) > 0 {
		b.Range = &runtime.Range{Min: slices.Min(spelled), Max: slices.Max(spelled)}
	}
	if slices.ContainsFunc(spelled, func(x float64) bool { return x != math.Floor(x) }) {
		a.Type = runtime.TypeNumber
	}
	if a.Range != nil && b.Range != nil {
		a.Range = &runtime.Range{Min: min(a.Range.Min, b.Range.Min), Max: max(a.Range.Max, b.Range.Max)}
	} else {
		a.Range = nil
	}
	return a, ok
}

// widenList returns a list with the fields of both. Those of one name must be of like types.
func widenList(a, b runtime.Input) (runtime.Input, bool) {
	a.Fields = slices.Clone(a.Fields)
	for _, field := range b.Fields {
		i := slices.IndexFunc(a.Fields, func(other runtime.Input) bool { return other.Name == field.Name })
		switch {
		case i < 0:
			a.Fields = append(a.Fields, field)
		case field.Type == a.Fields[i].Type,
			min(width[field.Type], width[a.Fields[i].Type]) >= width[runtime.TypeInteger]:
			a.Fields[i], _ = widen(a.Fields[i], field)
		default:
			return a, false
		}
	}
	return a, a.Type == b.Type
}

// retype gives a brain the shared inputs, and restates its tests on each bool or enum
// that now has another type.
func retype(def *runtime.Definition, shared []runtime.Input) {
	old, space := region.NewSpace(def.Inputs), region.NewSpace(shared)
	def.Walk(runtime.Visitor{Test: func(t *runtime.Test) {
		was, isInput := old.Index(t.Input)
		now, _ := space.Index(t.Input)
		sameType := isInput && shared[now].Type == old.Inputs[was].Type
		if !isInput || sameType || t.Op == runtime.OpMissing || replay.Spellings(old.Inputs[was]) == nil {
			return
		}
		passing := []float64{1}
		if t.Op == runtime.OpIn {
			passing, _ = numbers(runtime.Input{Values: t.Values})
		} else if t.Number != nil {
			passing[0] = t.Number.Value
		}
		*t = among(shared[now], passing)
	}})
	def.Inputs = shared
}

// among returns the test that an input is, or spells, one of some numbers.
func among(in runtime.Input, values []float64) runtime.Test {
	if in.Type == runtime.TypeEnum {
		t := runtime.Test{Op: runtime.OpIn, Input: in.Name}
		t.Values = slices.DeleteFunc(slices.Clone(in.Values), func(value string) bool {
			x, _ := replay.Number(value)
			return !slices.Contains(values, x)
		})
		return t
	}
	either := lists.Map(values, func(x float64) runtime.Test {
		return runtime.Test{Op: runtime.OpEqual, Input: in.Name, Number: &runtime.Number{Value: x}}
	})
	if len(either) == 1 {
		return either[0]
	}
	return runtime.Test{Op: runtime.OpOr, Of: either}
}

// A narrowing is an input as each brain declared it.
type narrowing struct {
	input    int
	declared [2]runtime.Input
}

// Narrowed returns the pair over only those values that both brains declare, and
// words for them. It returns nil where that is all, or none.
func (p *Pair) Narrowed() (*Pair, string) {
	inputs := slices.Clone(p.Space.Inputs)
	for _, n := range p.narrower {
		whole := n.declared[0].Type == runtime.TypeInteger || n.declared[1].Type == runtime.TypeInteger
		if whole && inputs[n.input].Type == runtime.TypeNumber {
			inputs[n.input].Type = runtime.TypeInteger
		}
	}
	space := region.NewSpace(inputs)
	var words []string
	for _, n := range p.narrower {
		in, all := inputs[n.input], space.Domain(n.input)
		if in.Type == runtime.TypeList {
			continue
		}
		if in.Type != p.Inputs[n.input].Type {
			words = append(words, in.Name+" is a whole number")
		}
		both := allowed(space, n.input, n.declared[0]).Intersect(allowed(space, n.input, n.declared[1]))
		if both.Empty() {
			return nil, ""
		}
		if !both.Equal(all) {
			box, _ := space.Narrow(nil, n.input, both)
			words = append(words, p.SpellTest(*space.Test(box)))
			space.Restrict(n.input, both)
		}
	}
	if words == nil {
		return nil, ""
	}
	narrow := *p
	narrow.Axes = p.Within(space)
	return &narrow, wording.List(words, "and")
}

// allowed returns the values of a shared input that one brain's declaration allows.
func allowed(space *region.Space, input int, declared runtime.Input) region.Set {
	set, shared := space.Domain(input).Present(), space.Inputs[input]
	switch spelled, _ := numbers(declared); {
	case declared.Type == runtime.TypeEnum && shared.Type == runtime.TypeEnum:
		set = space.Passing(runtime.Test{Op: runtime.OpIn, Input: shared.Name, Values: declared.Values})
	case spelled != nil:
		set = space.Passing(among(shared, spelled))
	case declared.Range != nil:
		set = space.Compare(input, runtime.OpGreaterEqual, declared.Range.Min)
		set = set.Intersect(space.Compare(input, runtime.OpLessEqual, declared.Range.Max))
	}
	if declared.Optional {
		return set.Union(region.Missing())
	}
	return set
}
