package printer

import (
	"cmp"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/lists"
)

// A writer spells the functions, constants and tables of one program.
type writer struct {
	*Language
	moduleName string
	// outside comes before public names, and inside before private ones.
	outside, inside string
	// bodyOf returns the language's own body for a function, or "".
	bodyOf func(f *form.Func) string

	// scratch is the size of the largest list of scratch so far.
	scratch form.Int
	// shown holds the exported values of the tuned numbers on the line being spelled.
	shown []string

	lines []string
	depth int
	in    *form.Func
}

// statements are spelled so, unless the language says otherwise. A pattern may have several lines.
var statements = map[form.Verb]string{
	form.Set: "{0} = {1}", form.Write: "{0} += {1}", form.Do: "{0}", form.Return: "return {0}", form.Stop: "return",
	form.If: "if ({0}) {", form.While: "while ({0}) {",
}

// flush returns the lines so far.
func (w *writer) flush() string {
	text := strings.Join(w.lines, "\n")
	w.lines = nil
	return strings.Trim(text, "\n")
}

func (w *writer) line(lines ...string) {
	for line := range strings.SplitSeq(strings.Join(lines, "\n"), "\n") {
		if line != "" {
			line = strings.Repeat(w.indent, w.depth) + line
		}
		if w.shown != nil {
			line, w.shown = line+" "+w.comment+" "+strings.Join(w.shown, ", "), nil
		}
		w.lines = append(w.lines, line)
	}
}

func (w *writer) funcs(funcs []*form.Func) string {
	for _, f := range funcs {
		w.function(f, w.funcName(f, len(f.Params)))
		if takesTuning(f) && w.overloads {
			w.function(withoutTuning(f), f.ID)
		}
	}
	w.inside = ""
	return w.flush()
}

// withoutTuning returns the function that calls f with the exported numbers.
func withoutTuning(f *form.Func) *form.Func {
	short, last := *f, len(f.Params)-1
	short.Params, short.Doc = f.Params[:last], "does the same with the numbers that were exported."
	args := lists.Map(f.Params, func(p *form.Var) form.Expr { return p })
	args[last] = form.Zero(f.Params[last].Type)
	short.Body = []form.Stmt{{Verb: form.Return, Args: []form.Expr{f.Apply(args...)}}}
	return &short
}

func (w *writer) function(f *form.Func, name string) {
	head := function{name: name, result: w.typeOf(f.Result), public: f.Public, void: f.Result == form.TypeVoid}
	if w.in, w.inside = f, ""; f.Public {
		w.inside = w.privateQualifier
	}
	if f.Doc != "" {
		head.doc = paragraph(name + " " + f.Doc)
	}
	own, body := w.bodyOf(f), f.Body
	for _, p := range f.Params {
		param := local{name: p.ID, typ: w.typeOf(p.Type), used: own != "" || form.Uses(body, p)}
		param.optional = f.Public && p.Type.Kind() == form.TypeTuning
		if isRecord(p.Type) && w.byReference != nil {
			param.typ = w.byReference(f, p, param.typ)
		}
		head.params = append(head.params, param)
	}
	if own != "" {
		body = nil
	} else if takesTuning(f) && head.params[len(f.Params)-1].used {
		own = w.orExported
	}
	if w.line(w.signature(head)...); own != "" {
		w.line(indented(w.indent, own))
	}
	w.block(body)
	w.line(w.gap)
}

func (w *writer) block(body []form.Stmt) {
	w.depth++
	for _, s := range body {
		w.stmt(s)
	}
	w.depth--
	if w.end != "" {
		w.line(w.end)
	}
}

func (w *writer) stmt(s form.Stmt) {
	if s.Verb == form.Comment {
		w.line(strings.TrimSpace(w.comment + " " + remark(string(s.Args[0].(form.Text)))))
		return
	}
	args := append(lists.Map(s.Args, w.expr), "", "")
	pairs := []string{"0", args[0], "1", args[1]}
	switch s.Verb { //nolint:exhaustive // the rest declare nothing
	case form.Let:
		v := local{name: s.Var.ID, typ: w.typeOf(s.Var.Type), value: args[0], changes: w.in.Changes(s.Var)}
		_, isInt := s.Args[0].(form.Int)
		_, isReal := s.Args[0].(form.Real)
		v.literal, v.record = isInt || isReal, isRecord(s.Var.Type)
		w.line(w.let(v) + w.semicolon)
		return
	case form.Scratch:
		w.scratch, pairs = max(w.scratch, s.Args[0].(form.Int)), append(pairs, "id", s.Var.ID)
	case form.NewList:
		pairs = append(pairs, "id", s.Var.ID, "type", w.typeOf(s.Var.Type.(form.List).Of))
	case form.For:
		pairs = append(pairs, "id", s.Var.ID)
	}
	text := fill(cmp.Or(w.statements[s.Verb], statements[s.Verb]), pairs...)
	if s.Verb < form.If {
		w.line(text + w.semicolon)
		return
	}
	w.line(text)
	w.block(s.Body)
}

// data spells the constants, and then the tables.
func (w *writer) data(globals []*form.Var) string {
	declare := func(pattern string, v *form.Var, value string) {
		if strings.HasPrefix(v.ID, crowdPrefix) {
			pattern = strings.TrimPrefix(pattern, "local ")
		}
		w.line(fill(pattern, "id", v.ID, "type", w.typeOf(v.Type), "0", value))
	}
	for _, v := range globals {
		if v.Initial != nil {
			declare(w.constPattern, v, w.expr(v.Initial))
		}
	}
	for _, v := range globals {
		if v.Initial == nil {
			w.line("", doc(w.comment+" ", v.ID, v.Doc))
			declare(w.tableOpen, v, "")
			w.line(list(w.indent, v.Items, w.expr), w.tableClose)
		}
	}
	return w.flush()
}
