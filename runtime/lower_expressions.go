package runtime

import (
	"encoding/json"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
)

func (l *lowerer) addExpr(e core.Expr, from *Expr) int32 {
	l.Exprs, l.ExprOf = append(l.Exprs, e), append(l.ExprOf, from)
	return int32(len(l.Exprs) - 1)
}

func (l *lowerer) name(name string) int32 {
	n := l.lookUp(name)
	switch {
	case n.expr != None:
	case n.field != None:
		pick := l.name(n.let.Name)
		scan := l.Exprs[l.Exprs[pick].Of[0]].Index
		n.expr = l.addExpr(core.Expr{Op: core.PickField, Index: scan, Field: n.field, Name: name}, nil)
	default:
		tree := l.tree
		l.tree = "" // a let belongs to no tree
		value := l.expr(&n.let.Value, n.let.Line)
		l.tree = tree
		if n.let.Value.List != "" {
			l.Scans[l.Exprs[value].Index].Name = name
		}
		n.expr = l.addExpr(core.Expr{Op: core.Let, Of: []int32{value}, Name: name, Text: core.Text(n.let.Source)}, nil)
	}
	return n.expr
}

// picks lowers every pick, since the game can ask for one that no test reads.
func (l *lowerer) picks() {
	count := 0
	for _, let := range l.Def.Lets {
		if let.Value.kind() != typePick {
			continue
		}
		l.name(let.Name)
		if count++; count > core.MaxPicks {
			l.fail(let.Line, `the brain has more than %d lets with "least" or "most"`, core.MaxPicks)
		}
	}
}

var exprOps = map[ExprOp]core.ExprOp{
	ExprAdd: core.Add, ExprSubtract: core.Subtract, ExprMultiply: core.Multiply, ExprDivide: core.Divide,
	ExprNegate: core.Negate, ExprAbs: core.Abs, ExprMin: core.Min, ExprMax: core.Max, ExprLength: core.Length,
	ExprSqrt: core.Sqrt, ExprSign: core.Sign, ExprSin: core.Sin, ExprCos: core.Cos, ExprAtan2: core.Atan2,
	ExprWrap: core.Wrap, ExprMod: core.Mod, ExprIf: core.Choose,
}

func (l *lowerer) expr(e *Expr, line int) int32 {
	switch {
	case e.Op == ExprName:
		return l.name(e.Name)
	case e.Op == ExprNumber:
		return l.addExpr(core.Expr{Op: core.NumberValue, Index: l.number(e.Number, core.AsOperand, line)}, e)
	case e.Op == ExprAge:
		return l.reading("age", e, line, plainReading(core.Age))
	case e.Op == ExprSince:
		return l.since(e, line)
	case e.List != "":
		return l.scan(e, line)
	}
	flat := core.Expr{Op: exprOps[e.Op]}
	if e.Test != nil {
		flat.Index = l.test(e.Test, line)
	}
	for i := range e.Of {
		flat.Of = append(flat.Of, l.expr(&e.Of[i], line))
	}
	return l.addExpr(flat, e)
}

var scanOps = map[ExprOp]core.ScanOp{
	ExprLeast: core.Least, ExprMost: core.Most, ExprCount: core.Count, ExprAny: core.Any,
}

func (l *lowerer) scan(e *Expr, line int) int32 {
	input, fields := l.Exprs[l.name(e.List)].Index, l.names[e.List].Fields
	scan := core.Scan{Op: scanOps[e.Op], List: input, Width: int32(len(fields)), Filter: None, Key: None, Each: e.Each}
	outer, first := l.scope, len(l.Exprs) // a let may be first used within another loop
	l.scope = l.within(e)
	for i := range fields {
		name := e.Each + "." + fields[i].Name
		l.thing[name].expr = l.addExpr(core.Expr{Op: core.EachField, Field: int32(i), Name: name}, nil)
	}
	if e.Test != nil {
		scan.Filter = l.test(e.Test, line)
	}
	if len(e.Of) > 0 {
		scan.Key = l.expr(&e.Of[0], line)
	}
	l.scope = outer

	id := int32(len(l.Scans))
	for i := range fields {
		l.Exprs[first+i].Index = id
	}
	if l.Scans = append(l.Scans, scan); len(l.Scans) > core.MaxScans {
		l.fail(line, `the brain has more than %d uses of "least", "most", "count" and "any"`, core.MaxScans)
	}
	return l.addExpr(core.Expr{Op: core.ScanValue, Index: id}, e)
}

func (l *lowerer) since(e *Expr, line int) int32 {
	switch {
	case e.Test != nil:
		key, _ := json.Marshal(e.Test) // its numbers are finite
		return l.reading("test "+string(key), e, line, func() core.Reading {
			return core.Reading{Kind: core.SinceTest, Of: l.test(e.Test, line)}
		})
	case e.Name != "":
		return l.reading("action "+e.Name, e, line, func() core.Reading {
			l.Actions[l.actions[e.Name]].Since = int32(len(l.Readings))
			return core.Reading{Kind: core.SinceAction, Of: l.actions[e.Name]}
		})
	}
	times := lists.Map(e.Actions, func(name string) int32 { return l.since(&Expr{Op: ExprSince, Name: name}, line) })
	return l.addExpr(core.Expr{Op: core.Min, Of: times}, e)
}

func plainReading(kind core.ReadingKind) func() core.Reading {
	return func() core.Reading { return core.Reading{Kind: kind, Of: None} }
}

// reading returns the expression that reads something of the past. All that read
// the same share one, and one test too, so that its numbers change together.
func (l *lowerer) reading(key string, from *Expr, line int, build func() core.Reading) int32 {
	if id, ok := l.readings[key]; ok {
		if from != nil && from.Test != nil {
			from.Test = l.ExprOf[id].Test
		}
		return id
	}
	r := build()
	if r.Slot = None; r.Of != None {
		r.Slot = l.momentSlot("last", line)
	}
	l.Readings = append(l.Readings, r)
	l.readings[key] = l.addExpr(core.Expr{Op: core.ReadingValue, Index: int32(len(l.Readings) - 1)}, from)
	return l.readings[key]
}
