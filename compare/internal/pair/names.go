package pair

import (
	"cmp"
	"slices"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/walk"
	"github.com/playtree/playtree/runtime"
)

func inputNames(def *runtime.Definition) []string {
	return lists.Map(def.Inputs, func(in runtime.Input) string { return in.Name })
}

func actionNames(def *runtime.Definition) []string {
	return lists.Map(def.Actions, func(a runtime.Action) string { return a.Name })
}

func stateNames(def *runtime.Definition) []string {
	return lists.Map(def.States, func(s runtime.State) string { return s.Name })
}

func allNames(def *runtime.Definition) []string {
	names := slices.Concat(inputNames(def), actionNames(def), stateNames(def))
	for _, in := range def.Inputs {
		names = append(names, in.Values...)
	}
	return names
}

func testedInputs(def *runtime.Definition) []string {
	var names []string
	walk.Brain(def, walk.Visitor{Test: func(t *runtime.Test) { names = append(names, t.Input) }})
	return lists.Distinct(names)
}

func usedActions(def *runtime.Definition) []string {
	var names []string
	walk.Brain(def, walk.Visitor{Node: func(n *runtime.Node) {
		if n.Kind == runtime.KindAction {
			names = append(names, n.Name)
		}
	}})
	return lists.Distinct(names)
}

// A renaming maps old names to new. values takes an input's old name.
type renaming struct {
	inputs, actions, states map[string]string
	values                  func(input string) map[string]string
}

func (r renaming) apply(def *runtime.Definition) {
	values := func(input string, old []string) []string {
		if old == nil {
			return nil
		}
		m := r.values(input)
		return lists.Distinct(lists.Map(old, func(value string) string { return cmp.Or(m[value], value) }))
	}
	rename := func(name *string, m map[string]string) { *name = cmp.Or(m[*name], *name) }
	walk.Brain(def, walk.Visitor{
		Node: func(n *runtime.Node) {
			if n.Kind == runtime.KindAction {
				rename(&n.Name, r.actions)
			}
		},
		Test: func(t *runtime.Test) {
			t.Values = values(t.Input, t.Values)
			rename(&t.Input, r.inputs)
		},
	})
	for i := range def.Inputs {
		in := &def.Inputs[i]
		in.Values = values(in.Name, in.Values)
		rename(&in.Name, r.inputs)
	}
	for i := range def.Actions {
		rename(&def.Actions[i].Name, r.actions)
	}
	for i := range def.States {
		rename(&def.States[i].Name, r.states)
		for j := range def.States[i].Transitions {
			rename(&def.States[i].Transitions[j].To, r.states)
		}
	}
}
