// Package axes lets the algebra of regions reason about brains.
//
// A region limits each axis by itself. So each input is an axis, and so is each
// distinct expression that a brain tests; "a < b" tests the axis a - b. Regions then
// hold more than can happen, since axes depend on each other. What is true on a
// whole region is true, but that a region has a real point must be shown:
// [Axes.Example] looks for one.
//
// A list is no axis, but what is worked out from it is. A pick's axis is a bool: whether
// it is missing. The axes of its fields say what they are where it is not.
package axes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/runtime"
)

// Axes are those of some brains that have the same inputs and actions. Nothing
// changes them once they are made.
type Axes struct {
	// Space has the inputs, and then an input with a made-up name for each of Derived.
	Space   *region.Space
	Inputs  []runtime.Input
	Derived []Axis

	brains map[*core.Program]*forms
	byKey  map[string]int
	// fields has, for each list among the inputs, the space of one of its things.
	fields map[int]*region.Space
}

// An Axis is an expression, or the previous tick's action.
type Axis struct {
	// Expr is nil for the action: an enum of all actions, missing where there was none.
	Expr *runtime.Expr
	// Past says that it reads the agent's past.
	Past bool
	// Pick says that it is whether Expr, a pick's name, is missing.
	Pick bool

	form
	program *core.Program
	// It is the program's expression left, less right unless that is None.
	left, right int32
}

// New finds the axes of some brains.
func New(brains ...*lowering.Lowered) *Axes {
	a := &Axes{Inputs: brains[0].Def.Inputs, brains: map[*core.Program]*forms{}, byKey: map[string]int{}}
	a.fields = map[int]*region.Space{}
	for i, in := range a.Inputs {
		if in.Type == runtime.TypeList {
			a.fields[i] = region.NewSpace(in.Fields)
		}
	}
	lets := map[string]string{}
	for side, b := range brains {
		a.brains[b.Program] = newForms(b, side, lets)
		a.brains[b.Program].isPaired = len(brains) > 1
	}
	all := slices.Clone(a.Inputs)
	add := func(f *forms, c comparison) {
		if _, known := a.byKey[c.key]; known || c.input != core.None {
			return
		}
		x := Axis{Expr: f.written(c), Past: c.past, Pick: f.isPick(c.left), form: c.form}
		x.program, x.left, x.right = f.Program, c.left, c.right
		a.byKey[c.key], a.Derived = len(a.Derived), append(a.Derived, x)
		all = append(all, declaration(&x, len(all), f.Lowered))
	}
	for _, b := range brains {
		f := a.brains[b.Program]
		for id := range b.Tests {
			c, ok := f.comparison(int32(id))
			if !ok {
				continue
			}
			for _, pick := range c.needs {
				add(f, comparison{form: f.of[f.scans[pick]], left: f.scans[pick], right: core.None})
			}
			add(f, c)
		}
	}
	a.Space = region.NewSpace(all)
	return a
}

func declaration(x *Axis, position int, b *lowering.Lowered) runtime.Input {
	in := runtime.Input{Name: fmt.Sprint("\x00", position), Type: runtime.TypeNumber, Optional: x.optional}
	field, scan := lowering.Declaration(b, x.left), b.ScanOf(x.left)
	switch alone := x.right == core.None; {
	case x.Expr == nil:
		in.Type, in.Optional = runtime.TypeEnum, true
		in.Values = lists.Map(b.Def.Actions, func(a runtime.Action) string { return a.Name })
	case alone && field != nil:
		in.Type, in.Values, in.Range = field.Type, field.Values, field.Range
	case alone && scan != nil && scan.Op != core.Count:
		in.Type = runtime.TypeBool
	default:
		if in.Range = x.bounds(); x.whole {
			in.Type = runtime.TypeInteger
		}
	}
	return in
}

func (f form) bounds() *runtime.Range {
	most := cmp.Or(f.most, math.Inf(1))
	switch {
	case f.size:
		return &runtime.Range{Min: 0, Max: most}
	case f.most > 0:
		return &runtime.Range{Min: -most, Max: most}
	}
	return nil
}

// Within returns the same axes over a smaller space of the same inputs.
func (a *Axes) Within(space *region.Space) *Axes {
	narrow := *a
	narrow.Space = space
	return &narrow
}

// A Reach says how much of the past is left open, as axes.
type Reach uint8

// The reaches. The rest of the past is known.
const (
	NoPast  Reach = iota // but for expressions that mix it with inputs
	Times                // "since" and the age
	AllPast              // and the previous tick's action
)

// Restate returns a brain's test as a test of the space. It is not ok if some part
// of the test lies on no axis: it reads a slot, only numbers, or a past that is known.
func (a *Axes) Restate(p *core.Program, id int32, open Reach) (t runtime.Test, ok bool) {
	f, test := a.brains[p], &p.Tests[id]
	if len(test.Of) > 0 {
		t = runtime.Test{Op: f.TestOf[id].Op, Of: make([]runtime.Test, len(test.Of))}
		for i, part := range test.Of {
			if t.Of[i], ok = a.Restate(p, part, open); !ok {
				break
			}
		}
		return t, ok
	}
	if t, ok = a.OnAxis(p, id, open); !ok {
		return t, false
	}
	c, _ := f.comparison(id)
	for _, pick := range slices.Backward(c.needs) {
		axis := a.Space.Inputs[len(a.Inputs)+a.byKey[f.of[f.scans[pick]].key]]
		missing := runtime.Test{Op: runtime.OpTrue, Input: axis.Name}
		if c.op == runtime.OpMissing {
			t = runtime.Test{Op: runtime.OpOr, Of: []runtime.Test{missing, t}}
		} else {
			t = runtime.Test{Op: runtime.OpAnd, Of: []runtime.Test{not(missing), t}}
		}
	}
	return t, true
}

func not(t runtime.Test) runtime.Test { return runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{t}} }

// OnAxis is Restate for a test without parts, where no pick that it reads is missing.
func (a *Axes) OnAxis(p *core.Program, id int32, open Reach) (t runtime.Test, ok bool) {
	f, test := a.brains[p], &p.Tests[id]
	c, ok := f.comparison(id)
	if !ok || len(c.reads) == 0 && (open == NoPast || open == Times && c.op == runtime.OpDoing) {
		return t, false
	}
	axis, negated := int(c.input), c.negated
	if c.input == core.None {
		axis, negated = len(a.Inputs)+a.byKey[c.key], c.negated != a.Derived[a.byKey[c.key]].negated
	}
	t = runtime.Test{Op: c.op, Input: a.Space.Inputs[axis].Name, Values: f.TestOf[id].Values}
	switch {
	case c.op == runtime.OpDoing:
		t.Op, t.Values = runtime.OpIn, []string{f.TestOf[id].Action}
	case f.isPick(c.left):
		t.Op = runtime.OpTrue
	case test.Right != core.None && negated:
		t.Op, t.Number = mirrored[c.op], &runtime.Number{Value: -c.with}
	case test.Right != core.None:
		t.Number = &runtime.Number{Value: c.with}
	}
	return t, true
}

// Written returns a test of the space as a designer would write it.
func (a *Axes) Written(t runtime.Test) runtime.Test {
	if len(a.Derived) == 0 {
		return t
	}
	t.Of = slices.Clone(t.Of)
	for i := range t.Of {
		t.Of[i] = a.Written(t.Of[i])
	}
	at, _ := a.Space.Index(t.Input)
	if at < len(a.Inputs) {
		return t
	}
	axis := &a.Derived[at-len(a.Inputs)]
	switch e := axis.Expr; {
	case e == nil && t.Op == runtime.OpMissing:
		return not(doing(a.Space.Inputs[at].Values))
	case e == nil:
		return doing(t.Values)
	case (axis.Pick || e.Op == runtime.ExprAny) && t.Op != runtime.OpTrue:
		return not(a.Written(runtime.Test{Op: runtime.OpTrue, Input: t.Input}))
	case axis.Pick:
		t.Op, t.Input = runtime.OpMissing, e.Name
	case e.Op == runtime.ExprName:
		t.Input = e.Name
	case e.Op == runtime.ExprSubtract && t.Number != nil && t.Number.Value == 0:
		t.Input, t.Number, t.Left, t.Right = "", nil, &e.Of[0], &e.Of[1]
	default:
		t.Input, t.Left = "", e
	}
	return t
}

func doing(actions []string) runtime.Test {
	either := runtime.Test{Op: runtime.OpOr}
	for _, action := range actions {
		either.Of = append(either.Of, runtime.Test{Op: runtime.OpDoing, Action: action})
	}
	if len(actions) == 1 {
		return either.Of[0]
	}
	return either
}

// Reads returns the inputs that an axis of the space depends on.
func (a *Axes) Reads(axis int) []int {
	if axis < len(a.Inputs) {
		return []int{axis}
	}
	return a.Derived[axis-len(a.Inputs)].reads
}

// ReadBy returns the inputs that a brain's test reads, other than through its parts.
func (a *Axes) ReadBy(p *core.Program, id int32) []int {
	t, f := &p.Tests[id], a.brains[p]
	switch {
	case t.Left == core.None:
		return nil
	case t.Right == core.None || len(f.of[t.Right].reads) == 0:
		return f.of[t.Left].reads
	}
	return slices.Concat(f.of[t.Left].reads, f.of[t.Right].reads)
}

// Point returns the point of the space at which a fresh agent is, on some inputs.
func (a *Axes) Point(in runtime.Inputs) runtime.Inputs {
	point := slices.Clip(in[:len(a.Inputs)])
	for i := range a.Derived {
		point = append(point, a.Derived[i].value(in, nil))
	}
	return point
}

// Pasts holds, for each brain, its readings on a tick on which no test of a "since" holds.
// A brain that it lacks has those of a fresh agent.
type Pasts map[*core.Program][]float64

func (x *Axis) value(in runtime.Inputs, pasts Pasts) float64 {
	if x.Expr == nil {
		return math.NaN()
	}
	s := core.Scope{Program: x.program, In: in, Tuned: x.program.Values}
	if x.Past {
		var room [core.MaxReadings]float64
		if known := pasts[x.program]; known == nil {
			s.Past = x.program.FreshPast(in, room[:])
		} else {
			s.Past = append(room[:0], known...)
			for i, r := range s.Readings {
				if r.Kind == core.SinceTest && s.Holds(r.Of) {
					s.Past[i] = 0
				}
			}
		}
	}
	switch left := s.Value(x.left); {
	case x.Pick && math.IsNaN(left):
		return 1
	case x.Pick:
		return 0
	case x.right == core.None:
		return left
	default:
		return left - s.Value(x.right)
	}
}
