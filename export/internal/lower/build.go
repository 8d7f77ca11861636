package lower

import (
	"slices"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
)

// Short words for the parts of the neutral form.

func public(name, doc string, result form.Type, body []form.Stmt, params ...*form.Var) *form.Func {
	return &form.Func{Name: name, Doc: doc, Public: true, Params: params, Result: result, Body: body}
}

func private(name, doc string, result form.Type, body []form.Stmt, params ...*form.Var) *form.Func {
	return &form.Func{Name: name, Doc: doc, Helper: true, Params: params, Result: result, Body: body}
}

func variable(name string, t form.Type) *form.Var { return &form.Var{Name: name, Type: t} }

// argument returns a parameter for an outline or a helper, whose call passes value for it.
func argument(name string, t form.Type, value form.Expr) *form.Var {
	return &form.Var{Name: name, Type: t, Initial: value}
}

func constant(name string, t form.Type, value form.Expr) *form.Var {
	return &form.Var{Name: name, Type: t, Initial: value, Global: true}
}

func table(name, doc string, t form.Type, items ...form.Expr) *form.Var {
	return &form.Var{Name: name, Doc: doc, Type: t, Items: items, Global: true}
}

// item returns that of a table or a list at a position counted from 0.
func item(list, at form.Expr) form.Expr { return form.Index.Apply(list, form.ToIndex.Apply(at)) }

func stmt(verb form.Verb, args ...form.Expr) form.Stmt { return form.Stmt{Verb: verb, Args: args} }
func block(body ...form.Stmt) []form.Stmt              { return body }
func give(value form.Expr) form.Stmt                   { return stmt(form.Return, value) }
func set(target, value form.Expr) form.Stmt            { return stmt(form.Set, target, value) }
func do(call form.Expr) form.Stmt                      { return stmt(form.Do, call) }
func comment(text string) form.Stmt                    { return stmt(form.Comment, form.Text(text)) }

func let(v *form.Var, value form.Expr) form.Stmt {
	return form.Stmt{Verb: form.Let, Var: v, Args: []form.Expr{value}}
}

func when(test form.Expr, then ...form.Stmt) form.Stmt {
	return form.Stmt{Verb: form.If, Args: []form.Expr{test}, Body: then}
}

func while(test form.Expr, body ...form.Stmt) form.Stmt {
	return form.Stmt{Verb: form.While, Args: []form.Expr{test}, Body: body}
}

func countTo(v *form.Var, count form.Expr, body ...form.Stmt) form.Stmt {
	return form.Stmt{Verb: form.For, Var: v, Args: []form.Expr{count}, Body: body}
}

// provided is when, for a test that may be a literal and a body that may be empty.
func provided(test form.Expr, then ...form.Stmt) []form.Stmt {
	switch {
	case len(then) == 0, test == never:
		return nil
	case test == always && !hasVerb(then, form.Return):
		return then
	}
	return block(when(test, then...))
}

func hasVerb(body []form.Stmt, verb form.Verb) bool {
	return slices.ContainsFunc(body, func(s form.Stmt) bool { return s.Verb == verb })
}

// declare returns those of the declarations whose variables body uses.
func declare(body []form.Stmt, lets ...form.Stmt) []form.Stmt {
	return slices.DeleteFunc(lets, func(s form.Stmt) bool { return !form.Uses(body, s.Var) })
}

// remarks returns the lines of the designer's comments on a line.
func remarks(t core.Text) []string {
	return strings.FieldsFunc(t.Above+"\n"+t.Note, func(r rune) bool { return r == '\n' })
}

func comments(texts ...core.Text) (body []form.Stmt) {
	for _, t := range texts {
		for _, line := range remarks(t) {
			body = append(body, comment(line))
		}
	}
	return body
}

var (
	always, never form.Expr = form.Bool(true), form.Bool(false)

	is, isNot          = form.Equal.Apply, form.NotEqual.Apply
	below, atMost      = form.Less.Apply, form.LessEqual.Apply
	above, atLeast     = form.Greater.Apply, form.GreaterEqual.Apply
	not, all, anyOf    = form.Not.Apply, form.And.Apply, form.Or.Apply
	plus, minus, times = form.Add.Apply, form.Subtract.Apply, form.Multiply.Apply
)
