package runtime

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/spell"
	"github.com/playtree/playtree/internal/text/wording"
)

// A Speller writes valid tests and expressions as .tree text.
type Speller struct {
	scope
	consts map[string]bool
	// byValue writes the value of each const, in place of its name.
	byValue bool
}

// Speller returns one that knows which of the definition's names would read back as something else.
func (d *Definition) Speller() Speller {
	p := Speller{scope: newScope(d), consts: map[string]bool{}}
	for _, k := range d.Consts {
		p.consts[k.Name] = true
	}
	return p
}

// Test spells a test.
func (p Speller) Test(t Test) string {
	switch t.Op {
	case OpTrue:
		if t.Left != nil {
			return p.Expr(*t.Left)
		}
		return p.left(t)
	case OpMissing:
		return p.left(t) + " is missing"
	case OpDoing:
		return "doing " + spell.Input(t.Action)
	case OpNot:
		if inner := t.Of[0]; inner.isEquality() {
			return p.left(inner) + " != " + p.right(inner)
		}
		return "not " + p.inside(t.Of[0])
	case OpAnd, OpOr:
		if t.isList() {
			return p.left(t.Of[0]) + " in (" + strings.Join(lists.Map(t.Of, p.right), ", ") + ")"
		}
		return strings.Join(lists.Map(t.Of, p.inside), " "+string(t.Op)+" ")
	case OpIn:
		if !t.isEquality() {
			return p.left(t) + " in (" + p.right(t) + ")"
		}
		t.Op = OpEqual
	case OpEqual, OpLess, OpLessEqual, OpGreater, OpGreaterEqual:
	}
	return p.left(t) + " " + string(t.Op) + " " + p.right(t)
}

func (t Test) isEquality() bool { return t.Op == OpEqual || t.Op == OpIn && len(t.Values) == 1 }

// isList reports whether t is what "x in (1, 2)" parses to.
func (t Test) isList() bool {
	return t.Op == OpOr && len(t.Of) > 1 && !slices.ContainsFunc(t.Of, func(part Test) bool {
		return part.Op != OpEqual || part.Input != t.Of[0].Input || part.Left != nil || part.Right != nil
	})
}

func (p Speller) left(t Test) string {
	if t.Left != nil {
		return p.closed(*t.Left)
	}
	return spell.Input(t.Input)
}

func (p Speller) right(t Test) string {
	switch {
	case t.Number == nil && t.Right == nil:
		return spell.Names(t.Values, ", ")
	case t.Right == nil && p.lookUp(t.Input).Type == TypeBool:
		return strconv.FormatBool(t.Number.Value == 1)
	case t.Right == nil:
		return p.Number(*t.Number)
	case t.Right.Op == ExprName && p.consts[t.Right.Name]:
		return "(" + p.Expr(*t.Right) + ")" // alone, it would be the const
	}
	return p.closed(*t.Right)
}

// inside spells a part of a larger test. An "and" within an "or" needs no
// brackets, but gets them: not every designer knows which binds tighter.
func (p Speller) inside(t Test) string {
	isAny := t.Op == OpTrue && t.Left != nil
	return bracketed(p.Test(t), isAny || among(t.Op, OpAnd, OpOr) && !t.isList())
}

// clause spells a test between two keywords, in brackets where a name could be taken for a keyword.
func (p Speller) clause(t Test) string {
	return bracketed(p.Test(t), p.consts["if"] || cmp.Or(p.names["if"], p.names["doing"], p.names["not"]) != nil)
}

func bracketed(text string, when bool) string {
	if when {
		return "(" + text + ")"
	}
	return text
}

// Number spells a threshold, a time or a count.
func (p Speller) Number(n Number) string {
	if n.Const == "" || p.byValue {
		return wording.Number(n.Value)
	}
	return spell.Name(n.Const)
}

// binding is higher for an operator that binds tighter, and 0 for no operator.
var binding = map[ExprOp]int{ExprAdd: 1, ExprSubtract: 1, ExprMultiply: 2, ExprDivide: 2}

// Expr spells an expression.
func (p Speller) Expr(e Expr) string {
	operand := func(i, least int) string {
		level := binding[e.Of[i].Op]
		return bracketed(p.closed(e.Of[i]), level > 0 && level < least)
	}
	switch level := binding[e.Op]; {
	case level > 0:
		return operand(0, level) + " " + string(e.Op) + " " + operand(1, level+1)
	case e.Op == ExprName:
		return spell.Input(e.Name)
	case e.Op == ExprNumber:
		if name := e.Number.Const; name != "" && !p.byValue && p.lookUp(name) == unknown { // an input hides a const
			return spell.Input(name)
		}
		return wording.Number(e.Number.Value)
	case e.Op == ExprNegate:
		isNumeral := e.Of[0].Op == ExprNumber && e.Of[0].Number.Const == ""
		return "-" + bracketed(operand(0, math.MaxInt), isNumeral)
	case e.Op == ExprIf:
		return "if " + p.clause(*e.Test) + " then " + p.closed(e.Of[0]) + " else " + p.Expr(e.Of[1])
	case e.List != "":
		return p.loop(e)
	case e.Test != nil:
		return "since(" + p.Test(*e.Test) + ")"
	case e.Op == ExprSince && p.lookUp(e.Name).Type == TypeBool:
		return "since(action " + spell.Name(e.Name) + ")"
	case e.Op == ExprSince:
		return "since(" + spell.Names(e.sinceActions(), ", ") + ")"
	}
	return string(e.Op) + "(" + strings.Join(lists.Map(e.Of, p.Expr), ", ") + ")"
}

// closed spells an expression that more text may follow. One that would take that in gets brackets.
func (p Speller) closed(e Expr) string { return bracketed(p.Expr(e), e.Op == ExprIf || e.List != "") }

func (p Speller) loop(e Expr) string {
	p.scope = p.within(&e)
	text := string(e.Op) + " " + spell.Input(e.Each) + " in " + spell.Name(e.List)
	if e.Test != nil {
		text += " if " + p.clause(*e.Test)
	}
	if len(e.Of) > 0 {
		text += " by " + p.Expr(e.Of[0])
	}
	return text
}
