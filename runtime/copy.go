package runtime

import (
	"maps"
	"slices"
	"strconv"
)

// A copier makes a deep copy of a valid definition, and may change it on the way.
type copier struct {
	consts  map[string]float64 // if set, fills in the values of constants
	actions map[string]bool    // if set, collects the actions that leaves name
	renamed map[string]string  // if set, drops debug data and renames trees
}

// complete copies def, fills in constants and lists every action.
func complete(def Definition) Definition {
	c := copier{consts: map[string]float64{}, actions: map[string]bool{}}
	for _, k := range def.Consts {
		c.consts[k.Name] = k.Value
	}
	def = c.definition(def)
	for _, a := range def.Actions {
		delete(c.actions, a.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(c.actions)) {
		def.Actions = append(def.Actions, Action{Name: name})
	}
	return def
}

// strip copies def without its debug data.
func strip(def Definition) Definition {
	c := copier{renamed: map[string]string{}}
	for i, t := range def.Trees {
		c.renamed[t.Name] = "t" + strconv.Itoa(i+1)
	}
	def.Comment, def.Consts = "", nil
	def = c.definition(def)
	for i := range def.Trees {
		def.Trees[i].Name = c.renamed[def.Trees[i].Name]
	}
	return def
}

func each[T any](list []T, change func(T) T) []T {
	if len(list) == 0 {
		return nil
	}
	out := make([]T, len(list))
	for i, v := range list {
		out[i] = change(v)
	}
	return out
}

func maybe[T any](p *T, change func(T) T) *T {
	if p == nil {
		return nil
	}
	v := change(*p)
	return &v
}

func same[T any](v T) T { return v }

func (c copier) definition(d Definition) Definition {
	d.Inputs = each(d.Inputs, func(in Input) Input {
		in.Range, in.Values, in.Source = maybe(in.Range, same), each(in.Values, same), c.source(in.Source)
		return in
	})
	d.Consts = each(d.Consts, same)
	d.Actions = each(d.Actions, func(a Action) Action {
		a.Source = c.source(a.Source)
		return a
	})
	d.Trees = each(d.Trees, c.tree)
	d.States = each(d.States, func(s State) State {
		return State{Tree: c.tree(s.Tree), Transitions: each(s.Transitions, c.transition)}
	})
	return d
}

func (c copier) source(s Source) Source {
	if c.renamed != nil {
		return Source{}
	}
	return s
}

func (c copier) tree(t Tree) Tree {
	t.Body, t.Fallback, t.Source = c.node(t.Body), maybe(t.Fallback, c.node), c.source(t.Source)
	return t
}

func (c copier) transition(t Transition) Transition {
	t.If, t.After, t.Source = maybe(t.If, c.test), maybe(t.After, c.number), c.source(t.Source)
	return t
}

func (c copier) node(n Node) Node {
	if n.Kind == KindAction && c.actions != nil {
		c.actions[n.Name] = true
	}
	if n.Kind == KindUse && c.renamed != nil {
		n.Name = c.renamed[n.Name]
	}
	n.Test, n.Source = maybe(n.Test, c.test), c.source(n.Source)
	n.Seconds, n.MaxSeconds = maybe(n.Seconds, c.number), maybe(n.MaxSeconds, c.number)
	n.Children = each(n.Children, c.node)
	n.Branches = each(n.Branches, func(b Branch) Branch {
		b.Test, b.Body, b.Source = maybe(b.Test, c.test), c.node(b.Body), c.source(b.Source)
		return b
	})
	return n
}

func (c copier) test(t Test) Test {
	t.Number, t.Values, t.Of = maybe(t.Number, c.number), each(t.Values, same), each(t.Of, c.test)
	return t
}

func (c copier) number(n Number) Number {
	if v, ok := c.consts[n.Const]; ok {
		n.Value = v
	}
	if c.renamed != nil {
		n.Const = ""
	}
	if n.Value == 0 {
		n.Value = 0 // not -0, which would print and hash differently
	}
	return n
}
