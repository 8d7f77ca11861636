package axes

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/runtime"
)

// A form is what is known of an expression, however it is written.
type form struct {
	// Expressions with the same key have the same value, or its negative where
	// only one of them is negated.
	key     string
	negated bool
	// input is set where it is no more than an input, and otherwise None.
	input int32
	reads []int // inputs
	past  bool
	// needs lists the picks, by their scans, without which it is missing.
	needs []int32
	// optional says that it may be missing though it has those, whole that it is a
	// whole number, size that it is never negative, and nonzero that it is never 0.
	optional, whole, size, nonzero bool
	// most bounds its absolute value, and is 0 where no bound is known.
	most float64
}

func (f form) constant() bool { return len(f.reads) == 0 && !f.past }

func (f form) signedKey() string { return fmt.Sprint(f.negated, f.key) }

func (f form) mayBeMissing() bool { return f.optional || len(f.needs) > 0 }

// read notes that the form reads all that another does.
func (f *form) read(other form) {
	f.reads, f.past = lists.SortedSet(slices.Concat(f.reads, other.reads)), f.past || other.past
}

// forms holds the form of each expression of one brain.
type forms struct {
	*lowering.Lowered
	// side is its place among the brains, and isPaired says that there is another.
	side     int
	isPaired bool
	of       []form
	// scans has the expression of each scan. inner marks the tests within expressions.
	scans []int32
	inner []bool
	// lets has the signed key of each let of all the brains, or "" if they disagree.
	lets map[string]string
}

func newForms(b *lowering.Lowered, side int, lets map[string]string) *forms {
	f := &forms{Lowered: b, side: side, of: make([]form, len(b.Exprs)), lets: lets}
	f.scans, f.inner = make([]int32, len(b.Scans)), make([]bool, len(b.Tests))
	for id, e := range b.Exprs { // operands come first
		f.of[id] = f.form(int32(id))
		if e.Op != core.Let {
			continue
		}
		if key, seen := lets[e.Name]; seen && key != f.of[id].signedKey() {
			lets[e.Name] = ""
		} else {
			lets[e.Name] = f.of[id].signedKey()
		}
	}
	return f
}

func (f *forms) value(id int32) float64 {
	return (&core.Scope{Program: f.Program, Tuned: f.Values}).Value(id)
}

func (f *forms) form(id int32) form {
	var out form
	switch e := &f.Exprs[id]; e.Op { //nolint:exhaustive // the rest are arithmetic
	case core.InputValue:
		out = declared(fmt.Sprint("input ", e.Index), e.Index, &f.Def.Inputs[e.Index])
		out.input = e.Index
	case core.EachField:
		out = declared(fmt.Sprint("field ", e.Field), f.Scans[e.Index].List, lowering.Declaration(f.Lowered, id))
	case core.PickField:
		pick := f.of[f.scans[e.Index]]
		key := digest(fmt.Sprint("field ", e.Field), pick.key)
		out = declared(key, f.Scans[e.Index].List, lowering.Declaration(f.Lowered, id))
		out.read(pick)
		out.needs = []int32{e.Index}
	case core.ScanValue:
		f.scans[e.Index], out = id, f.scan(&f.Scans[e.Index])
	case core.ReadingValue:
		r := f.Readings[e.Index]
		out = form{key: fmt.Sprint("reading ", r.Kind, r.Of), input: core.None, past: true, size: true}
		if r.Kind == core.SinceTest {
			out.key = digest("since ", f.test(r.Of, false).key)
		}
	case core.SlotValue:
		return form{input: core.None}
	case core.Let:
		out = f.of[e.Of[0]]
	case core.Choose:
		out = chosen(f.test(e.Index, true), f.of[e.Of[0]], f.of[e.Of[1]])
	default:
		out = combined(e.Op, lists.Map(e.Of, func(part int32) form { return f.of[part] })...)
	}
	if !out.constant() {
		return out
	}
	x := f.value(id)
	return form{
		key: fmt.Sprint("number ", x), input: core.None,
		optional: math.IsNaN(x), whole: x == math.Floor(x), size: x >= 0, nonzero: x != 0, most: math.Abs(x),
	}
}

// declared returns the form of an input, or of a field of one.
func declared(key string, input int32, in *runtime.Input) form {
	r := in.Range
	return form{
		key: key, input: core.None, reads: []int{int(input)}, optional: in.Optional,
		whole: in.Type == runtime.TypeInteger,
		size:  r != nil && r.Min >= 0, nonzero: r != nil && (r.Min > 0 || r.Max < 0),
	}
}

func (f *forms) scan(c *core.Scan) form {
	out := form{input: core.None, reads: []int{int(c.List)}, whole: true, size: true}
	var filter, key form
	if c.Filter != core.None {
		filter = f.test(c.Filter, true)
	}
	if c.Key != core.None {
		key = f.of[c.Key]
	}
	out.read(filter)
	out.read(key)
	out.key = digest(fmt.Sprint("scan ", c.Op, c.List), filter.key, key.signedKey())
	return out
}

func chosen(test, yes, no form) form {
	out := form{key: digest("if", test.key, yes.signedKey(), no.signedKey()), input: core.None}
	out.read(test)
	out.read(yes)
	out.read(no)
	out.optional = yes.mayBeMissing() || no.mayBeMissing()
	out.whole, out.size = yes.whole && no.whole, yes.size && no.size
	return out
}

// combined returns the form of a step of arithmetic. It uses only those laws that
// hold in doubles, bit for bit.
func combined(op core.ExprOp, parts ...form) form {
	out := form{input: core.None, whole: true, size: true}
	var keys []string
	for _, p := range parts {
		out.read(p)
		out.needs = lists.SortedSet(slices.Concat(out.needs, p.needs))
		out.optional, out.whole, out.size = out.optional || p.optional, out.whole && p.whole, out.size && p.size
		if op == core.Abs || op == core.Length {
			p.negated = false
		}
		keys = append(keys, p.signedKey())
	}
	switch op { //nolint:exhaustive // the rest are no arithmetic, or a number
	case core.Negate:
		out.key, out.negated, out.input = parts[0].key, !parts[0].negated, parts[0].input
		out.size, out.most = false, parts[0].most
		return out
	case core.Add, core.Multiply, core.Min, core.Max:
		slices.Sort(keys)
	case core.Subtract:
		out.negated, out.size = keys[0] > keys[1], false
		slices.Sort(keys)
	case core.Divide:
		out.optional, out.whole = out.optional || !parts[1].nonzero, false
	case core.Abs:
		out.size, out.most = true, parts[0].most
	case core.Length:
		out.size, out.whole = true, false
		slices.Sort(keys[:2])
	case core.Sqrt:
		out.optional, out.size, out.whole = out.optional || !parts[0].size, true, false
	case core.Sign:
		out.whole, out.most = true, 1
	case core.Sin, core.Cos:
		out.whole, out.size, out.most = false, false, 1
	case core.Atan2, core.Wrap:
		out.whole, out.size, out.most = false, false, math.Pi
	case core.Mod:
		out.optional, out.size = out.optional || !parts[1].size || !parts[1].nonzero, true
		out.most = math.Nextafter(parts[1].most, 0)
	}
	out.key = digest(fmt.Sprint(op), keys...)
	return out
}

// digest keeps keys short, however deep the expression.
func digest(head string, parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s%q", head, parts))
	return string(sum[:])
}

// test returns a test's key and what it reads, and notes whether it is an inner one.
func (f *forms) test(id int32, inner bool) form {
	t := &f.Tests[id]
	f.inner[id] = inner
	var out form
	var keys []string
	add := func(part form) {
		out.read(part)
		keys = append(keys, part.signedKey())
	}
	for _, side := range []int32{t.Left, t.Right} {
		if side != core.None {
			add(f.of[side])
		}
	}
	for _, part := range t.Of {
		add(f.test(part, inner))
	}
	out.key = digest(fmt.Sprint(t.Op, t.Sorted), keys...)
	return out
}
