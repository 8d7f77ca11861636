package pair

import (
	"cmp"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// ownNames lists the lets, the variables and the fields of things, which are no concern of another brain.
func ownNames(def *runtime.Definition) []string {
	names := lists.Map(def.Variables, func(v runtime.Variable) string { return v.Name })
	for _, let := range def.Lets {
		names = append(append(names, let.Name), fieldNames(def, pickedFrom(let), let.Name)...)
	}
	def.Walk(runtime.Visitor{Expr: func(e *runtime.Expr) {
		names = append(names, lists.Without(fieldNames(def, e.List, e.Each), inputNames(def))...)
	}})
	return names
}

// pickedFrom returns the list of which a let is one thing, or "".
func pickedFrom(let runtime.Let) string {
	if let.Value.Op == runtime.ExprLeast || let.Value.Op == runtime.ExprMost {
		return let.Value.List
	}
	return ""
}

// fieldNames returns the names by which the fields of one thing of a list are read.
func fieldNames(def *runtime.Definition, list, thing string) []string {
	if list == "" {
		return nil
	}
	fields := def.Inputs[slices.Index(inputNames(def), list)].Fields
	return lists.Map(fields, func(field runtime.Input) string { return thing + "." + field.Name })
}

// setApart renames the lets, variables and things whose names, or whose fields' names, could be those of inputs.
func setApart(def *runtime.Definition, inputs []string) {
	taken := slices.Concat(inputs, inputNames(def), ownNames(def))
	clashes := func(name string, hasFields bool, with []string) bool {
		return slices.ContainsFunc(with, func(other string) bool {
			return other == name || hasFields && strings.HasPrefix(other, name+".")
		})
	}
	// move renames one, and notes the changes that its uses need. list is its list, if it is a thing.
	move := func(name *string, list string, changed map[string]string) {
		if !clashes(*name, list != "", inputs) {
			return
		}
		old := *name
		for clashes(*name, list != "", taken) {
			*name += "_"
		}
		changed[old], taken = *name, append(taken, *name)
		for _, field := range fieldNames(def, list, old) {
			changed[field] = *name + strings.TrimPrefix(field, old)
		}
	}
	renamer := func(changed map[string]string) func(*string) {
		return func(name *string) { *name = cmp.Or(changed[*name], *name) }
	}
	def.Walk(runtime.Visitor{Expr: func(e *runtime.Expr) {
		if old, changed := e.Each, map[string]string{}; e.List != "" {
			move(&e.Each, e.List, changed)
			delete(changed, old) // the thing itself is never read
			e.Walk(runtime.Visitor{Name: renamer(changed)})
		}
	}})
	changed := map[string]string{}
	for i, let := range def.Lets {
		move(&def.Lets[i].Name, pickedFrom(let), changed)
	}
	for i := range def.Variables {
		move(&def.Variables[i].Name, "", changed)
	}
	def.Walk(runtime.Visitor{Name: renamer(changed), Node: func(n *runtime.Node) {
		if n.Kind == runtime.KindSet {
			renamer(changed)(&n.Name)
		}
	}})
}
