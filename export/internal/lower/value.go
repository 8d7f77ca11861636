package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/export/internal/tuning"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
)

// Arithmetic. Its numbers always come from a tuning, since a compiler would work
// out a sum of literals by rules of its own.

func (r reader) value(id int32, depth int) form.Expr {
	e := &r.Exprs[id]
	if depth == maxBrackets && e.Of != nil {
		return r.outline(r.numbered("part of sum"), "", form.TypeValue, block(give(r.value(id, 0))))
	}
	r.brain.Computes = r.brain.Computes || e.Op != core.NumberValue && e.Op != core.Literal
	switch e.Op {
	case core.InputValue:
		return form.Operand.Apply(r.input(e.Index))
	case core.NumberValue:
		if r.fresh {
			return r.exported[e.Index]
		}
		return r.numbers[e.Index]
	case core.ReadingValue:
		return r.reading(r.Readings[e.Index])
	case core.Literal:
		return form.Real(e.Index)
	case core.Let:
		return r.let(id)
	case core.Choose:
		return r.outline(r.numbered("chosen value"), "", form.TypeValue, r.returning(id))
	case core.ScanValue:
		return r.scanned[e.Index]
	case core.PickField, core.EachField:
		field, _ := r.thingField(e)
		return form.Operand.Apply(field)
	case core.SlotValue:
		return r.slot(e.Index)
	case core.Add, core.Subtract, core.Multiply, core.Divide, core.Negate, core.Abs, core.Min, core.Max, core.Length,
		core.Sqrt, core.Sign, core.Sin, core.Cos, core.Atan2, core.Wrap, core.Mod:
	}
	operands := []form.Expr{r.lifted(e.Of[0], depth+1)}
	for _, part := range e.Of[1:] {
		operands = append(operands, r.value(part, depth+1))
	}
	return r.arithmetic(e.Op, operands)
}

func (l *lowerer) arithmetic(op core.ExprOp, operands []form.Expr) form.Expr {
	switch op { //nolint:exhaustive // the rest are formulas
	case core.Add:
		return plus(operands...)
	case core.Subtract:
		return minus(operands...)
	case core.Multiply:
		return form.Product.Apply(operands...)
	case core.Negate:
		return minus(form.Real(0), operands[0])
	case core.Divide:
		v := values(operands...)
		body := block(when(is(v[1], form.Real(0)), give(missing)), give(form.Divide.Apply(v[0], v[1])))
		return l.helper("divide", "gives missing for a division by zero.", form.TypeValue, body, v...)
	case core.Abs:
		return l.magnitude(operands[0])
	case core.Min:
		return l.extreme("smaller", form.Less, form.GreaterEqual, operands)
	case core.Max:
		return l.extreme("larger", form.Greater, form.LessEqual, operands)
	case core.Length:
		v := values(operands...)
		squares := lists.Map(v, func(x *form.Var) form.Expr { return form.Product.Apply(x, x) })
		body := block(give(form.Root.Apply(plus(squares...))))
		return l.helper(fmt.Sprint("length of ", len(v)), "returns the length of a vector.", form.TypeValue, body, v...)
	}
	return l.formula(core.FormulaOf[op]).Apply(operands...)
}

// lifted is value, for the operand that settles which operator a language takes.
func (r reader) lifted(id int32, depth int) form.Expr {
	if r.Exprs[id].Op == core.NumberValue {
		r.brain.Computes = true
		return form.Lift.Apply(r.value(id, depth))
	}
	return r.value(id, depth)
}

// let returns a call of the function for a let.
func (r reader) let(id int32) form.Expr {
	e := &r.Exprs[id]
	if r.ScanOf(id) != nil {
		return r.value(e.Of[0], 0)
	}
	return r.once("let "+e.Name, func() form.Call {
		doc := fmt.Sprintf("works out %q. %s", e.Name, strings.Join(remarks(e.Text), " "))
		return r.outline("value of "+e.Name, doc, form.TypeValue, r.returning(e.Of[0]))
	})
}

// returning returns statements that give an expression's value.
func (r reader) returning(id int32) []form.Stmt {
	e := &r.Exprs[id]
	if e.Op != core.Choose {
		return block(give(r.value(id, 0)))
	}
	return append(provided(r.test(e.Index, 0), give(r.value(e.Of[0], 0))), r.returning(e.Of[1])...)
}

// once returns the call of that key, which build makes on first use. Decide, which is
// lowered after Tick, shares Tick's function unless that reads the agent.
func (r reader) once(key string, build func() form.Call) form.Expr {
	call, made := r.calls[key]
	if r.fresh && (!made || slices.Contains(call.Params, r.agent)) {
		key = "first " + key
		call, made = r.calls[key]
	}
	if !made {
		if call = build(); r.fresh {
			call.Name = "first " + call.Name
		}
		r.calls[key] = call
	}
	if at := slices.Index(call.Params, r.tuning); at >= 0 && r.fresh {
		call.Args = slices.Replace(slices.Clone(call.Args), at, at+1, form.Zero(r.brain.Tuning))
	}
	return call
}

func (r reader) reading(of core.Reading) form.Expr {
	longAgo := form.Lift.Apply(form.Real(-float64(core.LongAgo) / 1e6))
	switch {
	case !r.fresh && of.Kind == core.Age:
		return r.secondsSince(form.Int(0))
	case !r.fresh:
		return r.secondsSince(r.slot(of.Slot))
	}
	// A function also hides a literal from the compiler's own arithmetic.
	return r.once(fmt.Sprint("reading ", of), func() form.Call {
		body := block(give(longAgo))
		switch of.Kind {
		case core.Age:
			body = block(give(form.Real(0)))
		case core.SinceTest:
			body = append(provided(r.test(of.Of, 0), give(form.Real(0))), body...)
		case core.SinceAction, core.LastAction:
		}
		const doc = "returns that time as a fresh agent has it: what has never happened is longer ago than any time."
		return r.outline(tuning.ReadingName(r.Lowered, of), doc, form.TypeValue, body)
	})
}

func (l *lowerer) secondsSince(time form.Expr) form.Expr {
	moment := argument("moment", form.TypeLong, time)
	micros := form.Lift.Apply(form.ToReal.Apply(minus(l.clock(), moment)))
	body := block(give(form.Divide.Apply(micros, form.Real(1e6))))
	return l.helper("seconds since", "returns the time since a moment on the clock.", form.TypeValue, body, moment)
}

// values returns the arguments for up to three operands.
func values(operands ...form.Expr) (v []*form.Var) {
	for i, name := range []string{"first", "second", "third"}[:len(operands)] {
		v = append(v, argument(name, form.TypeValue, operands[i]))
	}
	return v
}

var missing = form.Zero(form.TypeValue)

func (l *lowerer) magnitude(operand form.Expr) form.Expr {
	x := argument("x", form.TypeValue, operand)
	body := block(when(below(x, form.Real(0)), give(minus(form.Real(0), x))), give(x))
	return l.helper("magnitude", "drops the sign.", form.TypeValue, body, x)
}

// extreme takes the operands by halves, so that calls nest only a little.
func (l *lowerer) extreme(name string, firstWins, secondWins form.Op, operands []form.Expr) form.Expr {
	middle := len(operands) / 2
	if middle == 0 {
		return operands[0]
	}
	part := func(operands []form.Expr) form.Expr { return l.extreme(name, firstWins, secondWins, operands) }
	v := values(part(operands[:middle]), part(operands[middle:]))
	return l.helper(name, "returns that of two values, or missing if either is.", form.TypeValue, block(
		when(firstWins.Apply(v[0], v[1]), give(v[0])),
		when(secondWins.Apply(v[0], v[1]), give(v[1])),
		give(missing)), v...)
}

// sum adds whole numbers, in groups if they are many.
func (l *lowerer) sum(terms []form.Expr) form.Expr {
	if len(terms) <= maxOperands {
		return plus(terms...)
	}
	var groups []form.Expr
	for group := range slices.Chunk(terms, maxOperands) {
		groups = append(groups, l.outline(l.numbered("part of sum"), "", form.TypeReal, block(give(plus(group...)))))
	}
	return l.sum(groups)
}
