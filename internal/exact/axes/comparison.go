package axes

import (
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// A comparison is a test without parts, as one expression against a number.
type comparison struct {
	form
	left, right int32
	op          runtime.Op
	with        float64
}

var mirrored = map[runtime.Op]runtime.Op{
	runtime.OpLess: runtime.OpGreater, runtime.OpLessEqual: runtime.OpGreaterEqual, runtime.OpEqual: runtime.OpEqual,
	runtime.OpGreater: runtime.OpLess, runtime.OpGreaterEqual: runtime.OpLessEqual,
}

// comparison is not ok for a test that has parts, that stands within an expression,
// or whose answer neither inputs nor the past can change.
func (f *forms) comparison(id int32) (c comparison, ok bool) {
	t := &f.Tests[id]
	if t.Left == core.None || f.TestOf[id] == nil || f.inner[id] {
		return c, false
	}
	c = comparison{form: f.of[t.Left], left: t.Left, right: core.None, op: f.TestOf[id].Op}
	switch {
	case f.Exprs[t.Left].Op == core.SlotValue:
		return c, false
	case t.Right == core.None:
	case f.of[t.Right].constant():
		c.with = f.value(t.Right)
	case c.constant():
		c.form, c.left, c.op, c.with = f.of[t.Right], t.Right, mirrored[c.op], f.value(t.Left)
	default:
		c.form, c.right = combined(core.Subtract, c.form, f.of[t.Right]), t.Right
	}
	return c, !c.constant() && !math.IsNaN(c.with)
}

// written returns a comparison's expression, or nil for that of "doing".
func (f *forms) written(c comparison) *runtime.Expr {
	switch {
	case c.op == runtime.OpDoing:
		return nil
	case c.right == core.None:
		return new(f.expr(c.left))
	}
	return &runtime.Expr{Op: runtime.ExprSubtract, Of: []runtime.Expr{f.expr(c.left), f.expr(c.right)}}
}

// expr writes an expression with numbers for its constants. A let that means something
// else in another brain is written out or, if that would be long, gets its brain's letter.
func (f *forms) expr(id int32) runtime.Expr {
	const mostWrittenOut = 12
	e, scan := &f.Exprs[id], f.ScanOf(id)
	switch {
	case e.Op == core.InputValue:
		return named(f.Def.Inputs[e.Index].Name)
	case e.Op == core.NumberValue:
		return runtime.Expr{Op: runtime.ExprNumber, Number: &runtime.Number{Value: f.Values[e.Index]}}
	case e.Op == core.EachField:
		return named(e.Name)
	case e.Op == core.PickField:
		pick := f.Scans[e.Index].Name
		return named(f.letName(pick) + strings.TrimPrefix(e.Name, pick))
	case scan != nil && scan.Name != "":
		return named(f.letName(scan.Name))
	case e.Op == core.Let && (f.lets[e.Name] != "" || f.parts(id) > mostWrittenOut):
		return named(f.letName(e.Name))
	case e.Op == core.Let:
		return f.expr(e.Of[0])
	}
	out := *f.ExprOf[id]
	if len(out.Of) > 0 {
		out.Of = lists.Map(e.Of, f.expr)
	}
	if out.Test != nil && f.isPaired {
		out.Test = new(f.within(int32(slices.Index(f.TestOf, out.Test))))
	}
	return out
}

func named(name string) runtime.Expr { return runtime.Expr{Op: runtime.ExprName, Name: name} }

// within writes a test that stands in an expression, in the same way.
func (f *forms) within(id int32) runtime.Test {
	t, out := &f.Tests[id], *f.TestOf[id]
	if out.Of = lists.Map(t.Of, f.within); t.Left == core.None || out.Op == runtime.OpDoing {
		return out
	}
	if left := f.expr(t.Left); left.Op == runtime.ExprName {
		out.Input, out.Left = left.Name, nil
	} else {
		out.Input, out.Left = "", &left
	}
	if out.Right != nil {
		out.Right = new(f.expr(t.Right))
	} else if out.Number != nil {
		out.Number = &runtime.Number{Value: f.value(t.Right)}
	}
	return out
}

func (f *forms) isPick(id int32) bool {
	scan := f.ScanOf(id)
	return scan != nil && scan.Picks()
}

// Key is the same for two of the brains' expressions that are sure to have one value.
func (a *Axes) Key(p *core.Program, expr int32) string { return a.brains[p].of[expr].signedKey() }

// parts counts those of an expression, with its lets written out.
func (f *forms) parts(id int32) int {
	count := 1
	for _, part := range f.Exprs[id].Of {
		count += f.parts(part)
	}
	return count
}

func (f *forms) letName(let string) string {
	if f.lets[let] == "" {
		return Lettered(let, f.side)
	}
	return let
}

// Lettered returns what a let is called where another brain has a different one of that name: aim_a, aim_b.
func Lettered(let string, side int) string { return let + "_" + string(rune('a'+side)) }
