package runtime

import (
	"math"
	"slices"
)

func (v *validator) declarations(d *Definition) {
	names, consts, trees := map[string]bool{}, map[string]bool{}, map[string]bool{}
	checkEach(v, "inputs", d.Inputs, func(in *Input) {
		v.unique("input", in.Name, names)
		v.input(in)
	})
	checkEach(v, "variables", d.Variables, func(x *Variable) {
		v.unique("variable", x.Name, names)
		v.variable(x)
	})
	checkEach(v, "lets", d.Lets, func(let *Let) {
		if v.unique("let", let.Name, names); let.Value.kind() == typePick {
			for _, field := range v.lookUp(let.Value.List).Fields {
				v.unique("the pick's field", let.Name+"."+field.Name, names)
			}
		}
	})
	checkEach(v, "consts", d.Consts, func(k *Const) {
		v.unique("const", k.Name, consts)
		v.finite(k.Value)
		v.consts[k.Name] = k.Value
	})
	checkEach(v, "lets", d.Lets, func(let *Let) { v.useLet(let, 0) })
	v.at("delay", None, 0, func() { v.seconds(&Number{Value: d.Delay}) })
	checkEach(v, "actions", d.Actions, v.action)
	checkEach(v, "trees", d.Trees, func(t *Tree) {
		v.unique("tree", t.Name, trees)
		v.trees[t.Name] = len(v.trees)
	})
}

func (v *validator) input(in *Input) {
	switch {
	case !among(in.Type, TypeNumber, TypeInteger, TypeBool, TypeEnum, TypeList):
		v.failf("input %q has unknown type %q; the types are number, integer, bool, enum and list", in.Name, in.Type)
	case (in.Type == TypeEnum) != (len(in.Values) > 0):
		v.failf("input %q: an enum needs values, and no other type takes them", in.Name)
	case in.isList() != (len(in.Fields) > 0):
		v.failf("input %q: a list needs fields, and no other type takes them", in.Name)
	case in.isList() && in.Optional:
		v.failf("input %q: a list cannot be optional; one that is not given is empty", in.Name)
	case len(in.Fields) > maxFields:
		v.failf("input %q has more than %d fields", in.Name, maxFields)
	case in.Range != nil && !in.Type.numeric():
		v.failf("input %q: only a number or an integer takes a range", in.Name)
	}
	seen := map[string]bool{}
	for _, value := range in.Values {
		v.unique("value", value, seen)
	}
	checkEach(v, "fields", in.Fields, func(field *Input) {
		if v.unique("field", field.Name, seen); field.isList() {
			v.failf("field %q: a list cannot hold lists", field.Name)
		}
		v.input(field)
	})
	if r := in.Range; r != nil {
		v.finite(r.Min)
		v.finite(r.Max)
		if r.Min > r.Max || in.Type == TypeInteger && math.Ceil(r.Min) > r.Max {
			v.failf("input %q: the range %v..%v is empty", in.Name, r.Min, r.Max)
		}
	}
}

func (v *validator) variable(x *Variable) {
	if x.Type != TypeBool && x.Type != TypeEnum {
		v.failf("variable %q must be a bool or an enum", x.Name)
	}
	v.input(&Input{Name: x.Name, Type: x.Type, Values: x.Values})
	if x.Initial != "" && !slices.Contains(x.input().Values, x.Initial) {
		v.failf("variable %q has no value %q", x.Name, x.Initial)
	}
}

func (v *validator) action(a *Action) {
	v.unique("action", a.Name, v.actions)
	switch {
	case a.Held && a.Commit:
		v.failf("action %q is both held and commit, so nothing could ever end it", a.Name)
	case a.Priority < -maxPriority || a.Priority > maxPriority:
		v.failf("priority %d is beyond ±%d", a.Priority, maxPriority)
	case a.Held && a.Lasts != nil:
		v.failf(`action %q is held, so it has no end, and cannot have "lasts"`, a.Name)
	case a.Lasts != nil:
		v.seconds(a.Lasts)
	}
	seen := map[string]bool{}
	for _, send := range a.Sends {
		v.unique("control", send.Name, seen)
		v.finite(send.Value)
	}
}
