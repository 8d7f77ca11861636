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
	newer   *bool              // if set, becomes true on meeting what version 1 cannot say
}

// version returns the first version of the format that can say def.
func version(def Definition) int {
	newer := false
	copier{newer: &newer}.definition(def)
	if newer {
		return 2
	}
	return 1
}

func (c copier) needsVersion2(needs bool) {
	if needs && c.newer != nil {
		*c.newer = true
	}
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

func each[T, U any](list []T, change func(T) U) []U {
	if len(list) == 0 {
		return nil
	}
	out := make([]U, len(list))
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
	c.needsVersion2(len(d.Lets)+len(d.Variables)+len(d.Approximated) > 0 || d.RestartNextTick || d.Delay != 0)
	d.Approximated = each(d.Approximated, same)
	d.Consts = each(d.Consts, func(k Const) Const {
		k.Source = c.source(k.Source)
		return k
	})
	d.Lets = each(d.Lets, func(let Let) Let {
		let.Value, let.Source = c.expr(let.Value), c.source(let.Source)
		return let
	})
	d.Variables = each(d.Variables, func(v Variable) Variable {
		if v.Initial == "false" && v.Type == TypeBool || len(v.Values) > 0 && v.Initial == v.Values[0] {
			v.Initial = ""
		}
		v.Values, v.Source = each(v.Values, same), c.source(v.Source)
		return v
	})
	d.Actions = each(d.Actions, func(a Action) Action {
		c.needsVersion2(a.Held)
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
	c.needsVersion2(s.File != "" || s.Node != "")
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

var kindsOfVersion1 = []Kind{
	KindAction, KindIf, KindUse, KindCheck, KindPass, KindFail, KindRandom, KindSequence, KindSelector,
	KindPriority, KindInvert, KindUntilFail, KindTimeout, KindCooldown, KindWait,
}

func (c copier) node(n Node) Node {
	if n.Kind == KindAction && c.actions != nil {
		c.actions[n.Name] = true
	}
	if n.Kind == KindUse && c.renamed != nil {
		n.Name = c.renamed[n.Name]
	}
	c.needsVersion2(!slices.Contains(kindsOfVersion1, n.Kind) || n.Count != nil || n.On != OnEnd || n.Reactive || n.NextTick || n.Late || n.Early || n.Cooled)
	n.Count, n.MaxCount = maybe(n.Count, c.number), maybe(n.MaxCount, c.number)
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
	if t.Left != nil && t.Left.Op == ExprName {
		t.Input, t.Left = t.Left.Name, nil
	}
	if t.Right != nil && t.Right.Op == ExprNumber {
		t.Number, t.Right = t.Right.Number, nil
	}
	c.needsVersion2(t.Left != nil || t.Right != nil || t.Op == OpDoing)
	t.Left, t.Right = maybe(t.Left, c.expr), maybe(t.Right, c.expr)
	t.Number, t.Values, t.Of = maybe(t.Number, c.number), each(t.Values, same), each(t.Of, c.test)
	return t
}

func (c copier) expr(e Expr) Expr {
	e.Number, e.Test, e.Of = maybe(e.Number, c.number), maybe(e.Test, c.test), each(e.Of, c.expr)
	return e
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
