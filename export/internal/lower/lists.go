package lower

import (
	"cmp"
	"fmt"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
)

// Each of the core's scans is a function with one loop. Tick and Decide call it once, and
// hand its result down as a parameter, so a list is gone through once for each scan.

// scanWords has, for each kind of scan, the type of its result and the patterns that name
// that result and its function.
var scanWords = map[core.ScanOp]struct {
	typ              form.Kind
	result, function string
}{
	core.Least: {form.TypeInt, "%s index", "pick %s"},
	core.Most:  {form.TypeInt, "%s index", "pick %s"},
	core.Count: {form.TypeValue, "%s total", "count %s"},
	core.Any:   {form.TypeBool, "%s found", "find %s"},
}

func (l *lowerer) scanName(id int) string {
	s := &l.Scans[id]
	return cmp.Or(s.Name, fmt.Sprint(l.Def.Inputs[s.List].Name, " ", id+1))
}

func (l *lowerer) declareScans() {
	l.each = variable("i", form.TypeInt)
	for id, s := range l.Scans {
		words := scanWords[s.Op]
		l.scanned = append(l.scanned, variable(fmt.Sprintf(words.result, l.scanName(id)), words.typ))
	}
}

// withScans joins blocks of statements. Before each, it works out the scans that it is the first to use.
func (r reader) withScans(blocks ...[]form.Stmt) []form.Stmt {
	var body []form.Stmt
	declared := make([]bool, len(r.scanned))
	var add func(statements []form.Stmt)
	add = func(statements []form.Stmt) {
		for id, v := range r.scanned {
			if !declared[id] && form.Uses(statements, v) {
				declared[id] = true
				add(block(let(v, r.scan(id))))
			}
		}
		body = append(body, statements...)
	}
	for _, statements := range blocks {
		add(statements)
	}
	return body
}

// scan returns a call of a scan's function.
func (r reader) scan(id int) form.Expr {
	s, words := &r.Scans[id], scanWords[r.Scans[id].Op]
	doc := fmt.Sprintf("goes through %q.", r.input(s.List).Name)
	if s.Picks() {
		doc += " It returns a position from 0, or -1 for none."
	}
	return r.once(fmt.Sprint("scan ", id), func() form.Call {
		return r.outline(fmt.Sprintf(words.function, r.scanName(id)), doc, words.typ, r.scanBody(s))
	})
}

func (r reader) scanBody(s *core.Scan) []form.Stmt {
	takesPart := always
	if s.Filter != core.None {
		takesPart = r.test(s.Filter, 0)
	}
	size := form.Length.Apply(r.input(s.List))
	if takesPart == never {
		size, takesPart = form.Int(0), always
	}
	eachThat := func(body ...form.Stmt) form.Stmt { return countTo(r.each, size, provided(takesPart, body...)...) }
	r.brain.Computes = r.brain.Computes || s.Op != core.Any
	switch {
	case s.Op == core.Any && takesPart == always:
		return block(give(above(size, form.Int(0))))
	case s.Op == core.Any:
		return block(eachThat(give(always)), give(never))
	case s.Op == core.Count && takesPart == always:
		return block(give(form.ToReal.Apply(size)))
	case s.Op == core.Count:
		count := variable("count", form.TypeValue)
		return block(let(count, form.Real(0)), eachThat(set(count, plus(count, form.Real(1)))), give(count))
	}
	at := variable("picked", form.TypeInt)
	score, best := variable("key", form.TypeValue), variable("best", form.TypeValue)
	beats := below(score, best)
	if s.Op == core.Most {
		beats = above(score, best)
	}
	isBest := all(not(form.ValueMissing.Apply(score)), anyOf(below(at, form.Int(0)), beats))
	return block(
		let(at, form.Int(-1)),
		let(best, form.Real(0)),
		eachThat(let(score, r.value(s.Key, 0)), when(isBest, set(at, r.each), set(best, score))),
		give(at))
}

// thingField returns what a PickField or an EachField reads, and its type. A pick's bool
// can be read only where there is a pick.
func (r reader) thingField(e *core.Expr) (form.Expr, form.Type) {
	list := r.input(r.Scans[e.Index].List)
	field := form.Field{Of: item(list, r.scanned[e.Index]), Var: list.Type.(form.List).Of.Fields[e.Field]}
	if e.Op == core.EachField {
		field.Of = item(list, r.each)
	}
	if e.Op == core.EachField || isBool(field.Type) {
		return field, field.Type
	}
	return r.once(fmt.Sprint("field ", e.Index, e.Field), func() form.Call {
		body := block(when(r.pickedNone(e.Index), give(form.Zero(field.Type))), give(field))
		return r.outline("read "+e.Name, "", field.Type, body)
	}), field.Type
}

func isBool(t form.Type) bool { return t == form.TypeBool || t == form.TypeFlag }

func (l *lowerer) pickedNone(scan int32) form.Expr {
	return form.Short.Apply(l.scanned[scan], form.Int(0))
}

// picked comes before a pick's name in that of the agent's field for it.
const picked = "picked "

// notePicks returns the part of a tick that tells the game what was picked.
func (l *lowerer) notePicks() []form.Stmt {
	var body []form.Stmt
	for id, s := range l.Scans {
		if s.Picks() {
			doc := fmt.Sprintf("the position in %q of what the last tick picked", l.Def.Inputs[s.List].Name)
			body = append(body, set(l.field(picked+s.Name, form.TypePick, doc), form.ToPick.Apply(l.scanned[id])))
		}
	}
	return body
}
