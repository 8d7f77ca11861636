package runtime

import "maps"

// A Visitor hears of the parts of a brain as they are written, without following "use".
// It hears of a part before those under it, and may change it. Any function may be nil.
type Visitor struct {
	Node func(*Node)
	// Test hears of each test that names an input, a let, a variable or a field.
	Test func(*Test)
	// Expr hears of each expression, and of each part of one.
	Expr func(*Expr)
	// Name hears of each name that a test or an expression reads, lists and fields such as
	// "target.hp" and "e.hp" included.
	Name func(*string)
	// Number hears of each threshold, operand, time and count, whether or not it names a constant.
	Number func(*Number)
	// Action hears of each action that a leaf, a "doing" or a "since" names.
	Action func(*string)

	everyTest func(*Test)
	source    func(*Source)
	// copies has each list and pointer replaced with a copy, before it is visited.
	copies bool
}

// Walk visits a definition's actions, its lets, its trees, then its states with their transitions.
func (d *Definition) Walk(v Visitor) {
	each(&v, &d.Inputs, v.input)
	each(&v, &d.Approximated, nil)
	each(&v, &d.Consts, func(k *Const) { tell(v.source, &k.Source) })
	each(&v, &d.Settings, func(s *Settings) {
		if tell(v.source, &s.Source); v.copies {
			s.Values = maps.Clone(s.Values)
		}
	})
	each(&v, &d.Variables, func(x *Variable) {
		tell(v.source, &x.Source)
		each(&v, &x.Values, nil)
	})
	each(&v, &d.Actions, func(a *Action) {
		tell(v.source, &a.Source)
		maybe(&v, &a.Lasts, v.Number)
		each(&v, &a.Sends, nil)
	})
	each(&v, &d.Lets, func(let *Let) {
		tell(v.source, &let.Source)
		v.expr(&let.Value)
	})
	each(&v, &d.Trees, func(t *Tree) { t.Walk(v) })
	each(&v, &d.States, func(s *State) {
		s.Walk(v)
		each(&v, &s.Transitions, func(t *Transition) {
			tell(v.source, &t.Source)
			maybe(&v, &t.After, v.Number)
			maybe(&v, &t.If, v.test)
		})
	})
}

// Walk visits a tree's body, then its fallback.
func (t *Tree) Walk(v Visitor) {
	tell(v.source, &t.Source)
	v.node(&t.Body)
	maybe(&v, &t.Fallback, v.node)
}

// Walk visits a test, unless it is nil.
func (t *Test) Walk(v Visitor) { maybe(&v, &t, v.test) }

// Walk visits an expression, unless it is nil.
func (e *Expr) Walk(v Visitor) { maybe(&v, &e, v.expr) }

func (v *Visitor) input(in *Input) {
	tell(v.source, &in.Source)
	maybe(v, &in.Range, nil)
	each(v, &in.Values, nil)
	each(v, &in.Fields, v.input)
}

func (v *Visitor) node(n *Node) {
	tell(v.Node, n)
	tell(v.source, &n.Source)
	if n.Kind == KindAction {
		tellName(v.Action, &n.Name)
	}
	for _, number := range []**Number{&n.Seconds, &n.MaxSeconds, &n.Count, &n.MaxCount} {
		maybe(v, number, v.Number)
	}
	maybe(v, &n.Test, v.test)
	each(v, &n.Branches, func(b *Branch) {
		tell(v.source, &b.Source)
		maybe(v, &b.Test, v.test)
		v.node(&b.Body)
	})
	each(v, &n.Children, v.node)
}

func (v *Visitor) test(t *Test) {
	if tell(v.everyTest, t); t.Input != "" {
		tell(v.Test, t)
	}
	tellName(v.Name, &t.Input)
	tellName(v.Action, &t.Action)
	maybe(v, &t.Number, v.Number)
	maybe(v, &t.Left, v.expr)
	maybe(v, &t.Right, v.expr)
	each(v, &t.Values, nil)
	each(v, &t.Of, v.test)
}

func (v *Visitor) expr(e *Expr) {
	if tell(v.Expr, e); e.Op == ExprName {
		tellName(v.Name, &e.Name)
	} else {
		tellName(v.Action, &e.Name)
	}
	each(v, &e.Actions, v.Action)
	tellName(v.Name, &e.List)
	maybe(v, &e.Number, v.Number)
	maybe(v, &e.Test, v.test)
	each(v, &e.Of, v.expr)
}

func each[T any](v *Visitor, list *[]T, visit func(*T)) {
	if v.copies {
		*list = append([]T(nil), *list...)
	}
	for i := 0; visit != nil && i < len(*list); i++ {
		visit(&(*list)[i])
	}
}

func maybe[T any](v *Visitor, part **T, visit func(*T)) {
	if v.copies && *part != nil {
		*part = new(**part)
	}
	tell(visit, *part)
}

func tell[T any](hear func(*T), part *T) {
	if hear != nil && part != nil {
		hear(part)
	}
}

func tellName(hear func(*string), name *string) {
	if *name != "" {
		tell(hear, name)
	}
}
