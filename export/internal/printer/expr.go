package printer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/text/wording"
)

// A level says how tightly an expression binds.
type level uint8

const (
	logic level = iota
	negation
	comparison
	sum
	product
	atom
)

// operators are spelled as C spells them, unless the language says otherwise. One that has
// no pattern here or there leaves its first operand as it is.
var operators = map[form.Op]string{
	form.Or: " || ", form.And: " && ", form.Not: "!{0}", form.Equal: " == ", form.NotEqual: " != ",
	form.Less: " < ", form.LessEqual: " <= ", form.Greater: " > ", form.GreaterEqual: " >= ",
	form.Add: " + ", form.Subtract: " - ", form.Multiply: " * ", form.Divide: " / ", form.Remainder: " % ",
	form.Index: "{0}[{1}]", form.Length: "len({0})",
}

var levels = map[form.Op]level{
	form.Not: negation, form.Equal: comparison, form.NotEqual: comparison,
	form.Less: comparison, form.LessEqual: comparison, form.Greater: comparison, form.GreaterEqual: comparison,
	form.Add: sum, form.Subtract: sum, form.Multiply: product, form.Divide: product, form.Remainder: product,
}

// plainerOps gives, for some operators, another that binds alike and is spelled alike in most languages.
var plainerOps = map[form.Op]form.Op{
	form.NumberEqual: form.Equal, form.Matches: form.Equal, form.TextEqual: form.Equal, form.TextDiffers: form.NotEqual,
	form.Reached: form.GreaterEqual, form.Short: form.Less, form.NumberMissing: form.ValueMissing,
	form.Join: form.Add, form.Product: form.Multiply, form.Quotient: form.Divide, form.Modulo: form.Remainder,
}

// types and blanks are spelled so, unless the language says otherwise.
var (
	types = map[form.Kind]string{
		form.TypeVoid: "void", form.TypeBool: "bool", form.TypeInt: "int", form.TypeReal: "double",
		form.TypeText: "string", form.TypeThing: "{q}{id}",
	}
	blanks = map[form.Kind]string{form.TypePick: "-1", form.TypeLine: `""`}
)

// plainerKinds is plainerOps for types and their blanks.
var plainerKinds = map[form.Kind]form.Kind{
	form.TypeID: form.TypeLong, form.TypeLong: form.TypeInt, form.TypePick: form.TypeInt,
	form.TypeNumber: form.TypeValue, form.TypeValue: form.TypeReal, form.TypeSingle: form.TypeReal,
	form.TypeLine: form.TypeRow, form.TypeRow: form.TypeText, form.TypeDigits: form.TypeText,
	form.TypeHash: form.TypeText, form.TypeName: form.TypeText,
	form.TypeEnum: form.TypeThing, form.TypeStep: form.TypeThing, form.TypeInputs: form.TypeThing,
	form.TypeAgent: form.TypeThing, form.TypeTuning: form.TypeThing,
}

// patternFor returns a language's own pattern for key, or else the usual one, or else that for a plainer key.
func patternFor[K comparable](key K, own, usual map[K]string, plainer map[K]K) string {
	pattern := cmp.Or(own[key], usual[key])
	if next, ok := plainer[key]; ok && pattern == "" {
		return patternFor(next, own, usual, plainer)
	}
	return pattern
}

func (w *writer) expr(e form.Expr) string { return w.operand(e, logic) }

// operand spells e, in brackets if it binds less tightly than least.
func (w *writer) operand(e form.Expr, least level) string {
	o, ok := e.(form.Operation)
	if !ok {
		return w.term(e)
	}
	pattern := patternFor(o.Op, w.operators, operators, plainerOps)
	binds := max(levels[o.Op], levels[plainerOps[o.Op]])
	if w.compare != nil && binds == comparison {
		pattern = cmp.Or(w.compare(o.Op, o.Args[1]), pattern)
	}
	var text string
	switch isSign := !strings.Contains(pattern, "{"); {
	case pattern == "", isSign && len(o.Args) == 1:
		return w.operand(o.Args[0], least)
	case isSign:
		text = w.infix(o.Args, pattern, binds)
	case isOneTerm(pattern):
		return w.apply(pattern, o.Args)
	default:
		text = w.apply(pattern, o.Args)
	}
	if binds < least {
		return "(" + text + ")"
	}
	return text
}

// infix puts a sign between operands. Only arithmetic goes from the left without brackets.
func (w *writer) infix(operands []form.Expr, sign string, binds level) string {
	texts := make([]string, len(operands))
	for i, operand := range operands {
		if i == 0 && binds >= sum {
			texts[i] = w.operand(operand, binds)
		} else {
			texts[i] = w.operand(operand, binds+1)
		}
	}
	return strings.Join(texts, sign)
}

// enclosed matches the places of a pattern that are a whole argument or index.
var enclosed = [2]*regexp.Regexp{regexp.MustCompile(`\(\{0}[,)]`), regexp.MustCompile(`(\[|, )\{1}[\])]`)}

// apply puts operands in the places of a pattern.
func (w *writer) apply(pattern string, operands []form.Expr) string {
	var texts [2]string
	for i, operand := range operands {
		if enclosed[i].MatchString(pattern) {
			texts[i] = w.expr(operand)
		} else {
			texts[i] = w.operand(operand, atom)
		}
	}
	return fill(pattern, "0", texts[0], "1", texts[1])
}

// isOneTerm reports whether a pattern has no space outside its brackets.
func isOneTerm(pattern string) bool {
	for i, c := range pattern {
		if c == ' ' && strings.Count(pattern[:i], "(") == strings.Count(pattern[:i], ")") {
			return false
		}
	}
	return true
}

func (w *writer) term(e form.Expr) string {
	switch e := e.(type) {
	case form.Bool:
		return cmp.Or(w.bools[e], strconv.FormatBool(bool(e)))
	case form.Int:
		return strconv.FormatInt(int64(e), 10)
	case form.Real:
		if w.real == nil {
			return wording.Number(float64(e))
		}
		return w.real(float64(e))
	case form.Text:
		return w.quote(string(e))
	case form.Hash:
		return fmt.Sprintf(w.hash, uint64(e))
	case form.Blank:
		pattern := cmp.Or(patternFor(e.Type.Kind(), w.blanks, blanks, plainerKinds), w.blanks[form.TypeThing])
		return fill(pattern, "type", w.typeOf(e.Type), "inside", w.inside)
	case form.Field:
		if e.Shown && !w.in.Helper {
			w.shown = append(w.shown, wording.Number(float64(e.Initial.(form.Real))))
		}
		return w.expr(e.Of) + "." + e.ID
	case form.NameOf:
		return fill(cmp.Or(w.nameOf, "{0}"), "0", w.expr(e.Value), "id", e.Enum.NamerID)
	case form.Call:
		return w.call(e)
	case *form.Member:
		return w.memberOf(e)
	}
	if v := e.(*form.Var); !v.Global {
		return v.ID
	}
	return w.inside + e.(*form.Var).ID
}

func (w *writer) memberOf(m *form.Member) string {
	switch {
	case w.memberPattern != "":
		return w.outside + fill(w.memberPattern, "id", m.Enum.ID, "0", m.ID)
	case m == m.Enum.Absent:
		return w.blanks[form.TypeFlag] // the language's null
	}
	return w.quote(m.Text)
}

func (w *writer) call(c form.Call) string {
	args := make([]string, len(c.Args))
	for i, arg := range c.Args {
		args[i] = w.expr(arg)
		if t := c.Params[i].Type; isRecord(t) && w.reference != nil {
			v, isVar := arg.(*form.Var)
			args[i] = w.reference(c.Func, t.Kind(), isVar && !slices.Contains(w.in.Params, v)) + args[i]
		}
	}
	qualifier := w.inside
	if c.Public {
		qualifier = w.outside
	}
	return qualifier + w.funcName(c.Func, len(args)) + "(" + strings.Join(args, ", ") + ")"
}

// funcName returns the name by which f takes that many arguments.
func (w *writer) funcName(f *form.Func, args int) string {
	if takesTuning(f) && args == len(f.Params) {
		return f.ID + w.tunedSuffix
	}
	return f.ID
}

// takesTuning reports whether a function's last parameter is a tuning that a game may leave out.
func takesTuning(f *form.Func) bool {
	return f.Public && f.Params[len(f.Params)-1].Type.Kind() == form.TypeTuning
}

func isRecord(t form.Type) bool { return t.Kind() >= form.TypeThing }

func (w *writer) typeOf(t form.Type) string {
	var id string
	switch t := t.(type) {
	case *form.Enum:
		id = t.ID
	case *form.Record:
		id = t.ID
	case form.List:
		id = w.typeOf(t.Of)
	}
	return fill(patternFor(t.Kind(), w.types, types, plainerKinds), "id", id, "q", w.outside, "name", w.moduleName)
}
