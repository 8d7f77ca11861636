package lower

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
)

// maxBrackets is how deep a test or a sum nests before a part of it becomes a function.
const maxBrackets = 8

var comparisons = map[core.TestOp]form.Op{
	core.Less: form.Less, core.LessEqual: form.LessEqual, core.Equal: form.Equal,
	core.Greater: form.Greater, core.GreaterEqual: form.GreaterEqual,
}

var connectives = map[core.TestOp]form.Op{core.And: form.And, core.Or: form.Or}

// A reader lowers tests and expressions. That of Decide is fresh: it has no agent and
// no tuning, and reads the memory of a new agent and the exported numbers.
type reader struct {
	*lowerer
	fresh bool
}

func (l *lowerer) condition(test int32) form.Expr { return reader{l, false}.test(test, 0) }

func (r reader) test(id int32, depth int) form.Expr {
	t := &r.Tests[id]
	switch t.Op {
	case core.Due:
		return r.due(t)
	case core.Pending:
		return not(r.due(t))
	case core.Less, core.LessEqual, core.Greater, core.GreaterEqual, core.Equal, core.In, core.True, core.Missing:
		return r.atom(t)
	case core.Not, core.And, core.Or:
	}
	if depth == maxBrackets {
		return r.outlineTest(r.test(id, 0))
	}
	parts := lists.Map(t.Of, func(part int32) form.Expr { return r.test(part, depth+1) })
	if t.Op == core.Not {
		return not(parts[0])
	}
	return r.join(connectives[t.Op], parts)
}

// join applies "and" or "or" to any number of parts.
func (l *lowerer) join(op form.Op, parts []form.Expr) form.Expr {
	whole, ok := op.Apply(parts...).(form.Operation)
	if !ok || whole.Op != op {
		return op.Apply(parts...)
	}
	parts = whole.Args
	if len(parts) <= maxOperands {
		return op.Apply(l.withoutWarnings(op, parts)...)
	}
	var groups []form.Expr
	for group := range slices.Chunk(parts, maxOperands) {
		groups = append(groups, l.outlineTest(l.join(op, group)))
	}
	return l.join(op, groups)
}

// withoutWarnings drops a part that is there twice, and hides in a function one
// that clashes with another, as in x == 1 && x == 2. Both are legal in a brain, and
// both would fail go vet, and so the game's go test.
func (l *lowerer) withoutWarnings(op form.Op, parts []form.Expr) []form.Expr {
	clashing := []form.Op{form.NotEqual}
	if op == form.And {
		clashing = []form.Op{form.Equal, form.NumberEqual, form.Matches}
	}
	var kept []form.Expr
	seen, pinned := map[string]bool{}, map[string]bool{}
	for _, part := range parts {
		if seen[key(part)] {
			continue
		}
		seen[key(part)] = true
		if o, ok := part.(form.Operation); ok && slices.Contains(clashing, o.Op) {
			if pinned[key(o.Args[0])] {
				part = l.outlineTest(part)
			}
			pinned[key(o.Args[0])] = true
		}
		kept = append(kept, part)
	}
	return kept
}

// key returns a text that equal expressions share. Variables and functions count by their addresses.
func key(e form.Expr) string { return fmt.Sprint([]form.Expr{e}) }

func (l *lowerer) outlineTest(test form.Expr) form.Expr {
	return l.outline(l.numbered("part of test"), "", form.TypeBool, block(give(test)))
}

func (r reader) due(t *core.Test) form.Expr {
	if r.Slots[t.Slot].Kind == core.Entered {
		return form.Reached.Apply(minus(r.clock(), r.entered()), r.duration(t.Least))
	}
	return form.Reached.Apply(r.clock(), r.slot(t.Slot))
}

// atom lowers a test that has no parts.
func (r reader) atom(t *core.Test) form.Expr {
	left, typ := r.subject(t.Left)
	if left == nil {
		return never
	}
	if enum, ok := typ.(*form.Enum); ok {
		if t.Op == core.Missing {
			return form.Matches.Apply(left, form.Zero(enum))
		}
		isCode := func(code int32) form.Expr { return is(left, enum.Listed(int(code))) }
		return r.join(form.Or, lists.Map(t.Codes, isCode))
	}
	switch {
	case typ == form.TypeInt: // a pick, which can only be asked whether it is missing
		return form.Short.Apply(left, form.Int(0))
	case isBool(typ):
		return r.boolAtom(t, left, typ)
	case t.Op == core.Missing && typ == form.TypeNumber:
		return form.NumberMissing.Apply(left)
	case t.Op == core.Missing && typ == form.TypeValue:
		return form.ValueMissing.Apply(left)
	case t.Op == core.Missing:
		return never
	}
	return r.compare(t, left, typ)
}

// boolAtom is atom for a bool or a flag.
func (r reader) boolAtom(t *core.Test, left form.Expr, typ form.Type) form.Expr {
	noPick := never
	if e := &r.Exprs[t.Left]; e.Op == core.PickField {
		noPick = r.pickedNone(e.Index)
	}
	switch {
	case t.Op == core.Missing && typ == form.TypeFlag:
		return anyOf(noPick, form.Matches.Apply(left, form.Zero(typ)))
	case t.Op == core.Missing:
		return noPick
	}
	switch wanted := t.Op == core.True || r.Exprs[t.Right].Index == 1; {
	case typ == form.TypeFlag:
		left = form.Matches.Apply(left, form.ToFlag.Apply(form.Bool(wanted)))
	case !wanted:
		left = form.Matches.Apply(left, never)
	}
	return all(not(noPick), left)
}

// subject returns the left side of a test, and its type. It is nil for the previous
// tick's action of an agent that has had no tick.
func (r reader) subject(id int32) (form.Expr, form.Type) {
	switch e := &r.Exprs[id]; {
	case e.Op == core.InputValue && e.Index == r.Previous && !r.fresh:
		return r.previousInput(), r.brain.Previous.Type
	case e.Op == core.InputValue:
		return r.input(e.Index), r.input(e.Index).Type
	case e.Op == core.PickField, e.Op == core.EachField:
		return r.thingField(e)
	case e.Op == core.Let && r.ScanOf(id) != nil:
		return r.subject(e.Of[0])
	case e.Op == core.ScanValue:
		return r.scanned[e.Index], r.scanned[e.Index].Type
	case e.Op == core.SlotValue:
		return r.slot(e.Index), r.slot(e.Index).Type
	case e.Op == core.ReadingValue && r.Readings[e.Index].Kind == core.LastAction:
		if r.fresh {
			return nil, r.brain.Actions
		}
		return r.doing(), r.brain.Actions
	}
	return r.value(id, 0), form.TypeValue
}

// compare is atom for a comparison of numbers. Decide shows a threshold as it was written.
func (r reader) compare(t *core.Test, left form.Expr, typ form.Type) form.Expr {
	op, right := comparisons[t.Op], r.value(t.Right, 0)
	hasThreshold := r.Exprs[t.Right].Op == core.NumberValue
	if hasThreshold && r.fresh {
		right = r.written[r.Exprs[t.Right].Index]
	}
	switch {
	case typ == form.TypeNumber && hasThreshold:
		// The input is compared as it is, since it may know that it is a 32-bit float.
		if left = form.ValueOf.Apply(left); op == form.Equal {
			op = form.NumberEqual
		}
	case typ != form.TypeReal:
		left = r.lifted(t.Left, 0)
	}
	return op.Apply(left, right)
}
