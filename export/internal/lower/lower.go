// Package lower turns a brain into the neutral form. All that exported code does
// on a tick is written here, once, after the rules of package runtime.
package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/runtime"
)

// Limits on one function, well inside those of every target. Lua is the
// tightest: near 200 nested blocks, and in LuaJIT 32,767 instructions in a block.
const (
	maxNesting  = 32
	maxBranches = 256
	maxOperands = 32
)

// A lowerer holds what the parts of one program share.
type lowerer struct {
	def   runtime.Definition
	brain *form.Brain
	roots []*node // one for each state, or the entry tree alone
	// The parameters that functions hand down.
	agent, inputs, result *form.Var

	running, success, failure, none *form.Member

	stamps      [2]*form.Const // the version and the hash
	inputByName map[string]*form.Var
	members     map[memberKey]*form.Member
	consts      map[string]*form.Const
	helpers     map[string]*form.Func
	fields      map[string]*form.Var
	counts      map[string]int
}

type memberKey struct {
	enum *form.Enum
	name string
}

// Brain lowers b.
func Brain(b *runtime.Brain) *form.Brain {
	l := &lowerer{
		def:         b.Definition(),
		inputByName: map[string]*form.Var{},
		members:     map[memberKey]*form.Member{},
		consts:      map[string]*form.Const{},
		helpers:     map[string]*form.Func{},
		fields:      map[string]*form.Var{},
		counts:      map[string]int{},
	}
	l.brain = &form.Brain{Comment: l.def.Comment, Hash: b.Hash()}
	l.roots = expand(&l.def)
	l.declareEnums()
	l.declareInputs()
	l.agent = &form.Var{Name: "agent", Type: form.TypeAgent}
	l.inputs = &form.Var{Name: "inputs", Type: form.TypeInputs}
	l.result = &form.Var{Name: "result", Type: l.brain.Results}
	for _, k := range l.def.Consts {
		l.consts[k.Name] = &form.Const{Name: k.Name, Type: form.TypeReal, Value: form.Real(k.Value)}
	}
	l.brain.Funcs = l.publicFuncs()
	return l.brain
}

func (l *lowerer) declareEnums() {
	b := l.brain
	b.Results = &form.Enum{Name: "result", Doc: "says how an action stands."}
	l.running, l.success, l.failure = l.add(b.Results, "running"), l.add(b.Results, "success"), l.add(b.Results, "failure")
	b.Actions = &form.Enum{Name: "action", Doc: "is something that the brain can tell the game to do."}
	l.none = b.Actions.Add("none", form.Absent)
	for _, a := range l.def.Actions {
		l.add(b.Actions, a.Name)
	}
	if len(l.def.States) > 0 {
		b.States = &form.Enum{Name: "state", Doc: "is a state of the brain. The first is the entry."}
	}
	for _, s := range l.def.States {
		l.add(b.States, s.Name)
	}
}

func (l *lowerer) add(e *form.Enum, name string) *form.Member {
	m := e.Add(name, form.Named)
	l.members[memberKey{e, name}] = m
	return m
}

func (l *lowerer) action(name string) *form.Member {
	return l.members[memberKey{l.brain.Actions, name}]
}
func (l *lowerer) state(name string) *form.Member { return l.members[memberKey{l.brain.States, name}] }

func (l *lowerer) declareInputs() {
	testedMissing := map[string]bool{}
	eachTest(&l.def, func(t *runtime.Test) {
		testedMissing[t.Input] = testedMissing[t.Input] || t.Op == runtime.OpMissing
	})
	for _, in := range l.def.Inputs {
		v := &form.Var{Name: in.Name, Doc: describe(in), Type: form.TypeNumber}
		switch {
		case in.Type == runtime.TypeEnum:
			v.Type = l.valuesOf(in)
			if in.Name == runtime.PreviousAction {
				l.brain.Previous = v
			}
		case in.Type == runtime.TypeBool && (in.Optional || testedMissing[in.Name]):
			v.Type = form.TypeFlag
		case in.Type == runtime.TypeBool:
			v.Type = form.TypeBool
		}
		l.inputByName[in.Name] = v
		l.brain.Inputs = append(l.brain.Inputs, v)
	}
}

// valuesOf returns an input's enum: missing, its values, and last unlisted.
func (l *lowerer) valuesOf(in runtime.Input) *form.Enum {
	e := &form.Enum{Name: in.Name, Doc: fmt.Sprintf("is a value of the input %q.", in.Name), OfInput: true}
	e.Add("missing", form.Absent)
	for _, value := range in.Values {
		l.add(e, value)
	}
	e.Add("unlisted", form.Unlisted)
	return e
}

// describe says what an input's type in the code leaves unsaid.
func describe(in runtime.Input) string {
	var facts []string
	if in.Optional {
		facts = append(facts, "may be missing")
	}
	if in.Type == runtime.TypeInteger {
		facts = append(facts, "a whole number")
	}
	if in.Range != nil {
		facts = append(facts, fmt.Sprintf("from %v to %v", in.Range.Min, in.Range.Max))
	}
	return strings.Join(append(facts, remarks(in.Source)...), "; ")
}

// remarks returns the lines of the designer's comments on a line.
func remarks(src runtime.Source) []string {
	return strings.FieldsFunc(src.Above+"\n"+src.Note, func(r rune) bool { return r == '\n' })
}

func comments(lines []string) []form.Stmt {
	var body []form.Stmt
	for _, line := range lines {
		body = append(body, form.Comment(line))
	}
	return body
}

// outline makes a private function of body, and returns a call of it. It takes
// those of the usual parameters, and of extra, that body uses.
func (l *lowerer) outline(name, doc string, result form.Type, body []form.Stmt, extra ...*form.Var) form.Call {
	call := form.Call{Func: &form.Func{Name: name, Doc: doc, Result: result, Body: body}}
	for _, v := range slices.Concat([]*form.Var{l.agent, l.inputs, l.result}, extra) {
		if call.Func.Uses(v) {
			call.Func.Params = append(call.Func.Params, v)
			call.Args = append(call.Args, v)
		}
	}
	return call
}

// numbered returns name with the count of the times that it was asked for.
func (l *lowerer) numbered(name string) string {
	l.counts[name]++
	return fmt.Sprintf("%s %d", name, l.counts[name])
}

func block(body ...form.Stmt) []form.Stmt              { return body }
func give(value form.Expr) form.Stmt                   { return form.Return{Value: value} }
func set(target, value form.Expr) form.Stmt            { return form.Set{Target: target, Value: value} }
func let(v *form.Var, value form.Expr) form.Stmt       { return form.Let{Var: v, Value: value} }
func when(test form.Expr, then ...form.Stmt) form.Stmt { return form.If{Test: test, Then: then} }
func variable(name string, t form.Type) *form.Var      { return &form.Var{Name: name, Type: t} }

var (
	is    = form.Equal.Apply
	isNot = form.NotEqual.Apply
	not   = form.Not.Apply
	all   = form.And.Apply
	anyOf = form.Or.Apply
	plus  = form.Add.Apply
	minus = form.Subtract.Apply
	times = form.Multiply.Apply
)
