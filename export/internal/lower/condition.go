package lower

import (
	"reflect"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/runtime"
)

// maxBrackets is how deep a test nests before a part of it becomes a function.
const maxBrackets = 8

var comparisons = map[runtime.Op]form.Op{
	runtime.OpLess: form.Less, runtime.OpLessEqual: form.LessEqual,
	runtime.OpGreater: form.Greater, runtime.OpGreaterEqual: form.GreaterEqual,
	runtime.OpEqual: form.NumberEqual,
}

var connectives = map[runtime.Op]form.Op{runtime.OpAnd: form.And, runtime.OpOr: form.Or}

func (l *lowerer) condition(t *runtime.Test) form.Expr { return l.nested(t, 0) }

func (l *lowerer) nested(t *runtime.Test, depth int) form.Expr {
	if t.Input != "" {
		return l.atom(t)
	}
	if depth == maxBrackets {
		return l.outlineTest(l.nested(t, 0))
	}
	var parts []form.Expr
	for i := range t.Of {
		part := l.nested(&t.Of[i], depth+1)
		if inner, ok := part.(form.Operation); ok && t.Op != runtime.OpNot && inner.Op == connectives[t.Op] {
			parts = append(parts, inner.Args...)
		} else {
			parts = append(parts, part)
		}
	}
	if t.Op == runtime.OpNot {
		return not(parts[0])
	}
	return l.join(connectives[t.Op], parts)
}

// join applies "and" or "or" to any number of parts.
func (l *lowerer) join(op form.Op, parts []form.Expr) form.Expr {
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
	pinned := map[form.Field]bool{}
	for _, part := range parts {
		if slices.ContainsFunc(kept, func(other form.Expr) bool { return reflect.DeepEqual(other, part) }) {
			continue
		}
		if o, ok := part.(form.Operation); ok && slices.Contains(clashing, o.Op) {
			subject := o.Args[0]
			if value, ok := subject.(form.Operation); ok {
				subject = value.Args[0]
			}
			if pinned[subject.(form.Field)] {
				part = l.outlineTest(part)
			}
			pinned[subject.(form.Field)] = true
		}
		kept = append(kept, part)
	}
	return kept
}

func (l *lowerer) outlineTest(test form.Expr) form.Expr {
	return l.outline(l.numbered("part of test"), "", form.TypeBool, block(give(test)))
}

// atom lowers a test of one input.
func (l *lowerer) atom(t *runtime.Test) form.Expr {
	v := l.inputByName[t.Input]
	field := form.Field{Of: l.inputs, Field: v}
	enum, isEnum := v.Type.(*form.Enum)
	switch {
	case t.Op == runtime.OpMissing && v.Type == form.TypeNumber:
		return form.NumberMissing.Apply(field)
	case t.Op == runtime.OpMissing:
		return form.Matches.Apply(field, form.Zero(v.Type))
	case v.Type == form.TypeNumber:
		return l.compare(t, l.number(t.Number))
	case isEnum:
		var parts []form.Expr
		for _, value := range t.Values {
			parts = append(parts, is(field, l.members[memberKey{enum, value}]))
		}
		return l.join(form.Or, parts)
	}
	wanted := t.Op == runtime.OpTrue || t.Number.Value == 1
	switch {
	case v.Type == form.TypeFlag:
		return form.Matches.Apply(field, form.Flag(wanted))
	case wanted:
		return field
	}
	return form.Matches.Apply(field, form.Bool(false))
}

func (l *lowerer) compare(t *runtime.Test, threshold form.Expr) form.Expr {
	field := form.Field{Of: l.inputs, Field: l.inputByName[t.Input]}
	return comparisons[t.Op].Apply(form.ValueOf.Apply(field), threshold)
}

func (l *lowerer) number(n *runtime.Number) form.Expr {
	if n.Const != "" {
		return l.consts[n.Const]
	}
	return form.Real(n.Value)
}
