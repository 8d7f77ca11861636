// Package lower turns a brain's core program into the neutral form. All that exported
// code does on a tick is written here, once, after the interpreter in package core.
// Of the brain's definition it reads only the declarations and the comment.
package lower

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/export/internal/tuning"
	"github.com/playtree/playtree/internal/lowering"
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
	*lowering.Lowered
	agentHead
	brain *form.Brain
	roots []*node // one for each state
	// plain is set where tests alone lead to an action. Resuming and starting afresh
	// then come to the same, so only the agent's path reads its leaf.
	plain bool
	// The parameters that functions hand down.
	agent, inputs, result, tuning *form.Var
	// scanned holds the result of each scan, and each the position that one is looking at.
	scanned []*form.Var
	each    *form.Var
	// Members of the brain's enums.
	none, running, success, failure *form.Member

	// Each number stands in the tick's tuning, in the exported one, and as it was written.
	numbers, exported, written map[int32]form.Expr
	slots                      map[int32]form.Field
	// These are by name.
	helpers        map[string]*form.Func
	calls          map[string]form.Call
	fields, consts map[string]*form.Var
	counts         map[string]int
}

// Brain lowers b. If there is a logHeader, it adds a recorder.
func Brain(b *runtime.Brain, logHeader string) *form.Brain {
	l := &lowerer{
		Lowered: lowering.Of(b),
		numbers: map[int32]form.Expr{}, exported: map[int32]form.Expr{}, written: map[int32]form.Expr{},
		slots: map[int32]form.Field{}, helpers: map[string]*form.Func{}, calls: map[string]form.Call{},
		fields: map[string]*form.Var{}, consts: map[string]*form.Var{}, counts: map[string]int{},
	}
	l.brain = &form.Brain{Comment: l.Def.Comment, Hash: b.Hash(), Delay: l.Def.Delay, LogHeader: logHeader}
	p := pruner{Program: l.Program, fixed: map[int32]bool{}}
	l.plain = !l.RestartNextTick
	for i, s := range l.States {
		l.roots = append(l.roots, p.node(s.Root))
		l.plain = l.plain && l.roots[i].plain && s.Done == nil
	}
	l.declareEnums()
	l.declareRecords()
	l.declareInputs()
	l.declareScans()
	l.declareAgent()
	l.declareTuning(tuning.Of(b), p.fixed)
	l.brain.Funcs = append(l.publicFuncs(), fromFloat32())
	if logHeader != "" {
		l.brain.Funcs = append(l.brain.Funcs, l.logRow())
	}
	return l.brain
}

// outline makes a private function of body, and returns a call of it. It takes
// those of the usual parameters, and of its own, that body uses.
func (l *lowerer) outline(name, doc string, result form.Type, body []form.Stmt, own ...*form.Var) form.Call {
	call := form.Call{Func: &form.Func{Name: name, Doc: doc, Result: result, Body: body}}
	usual := slices.Concat([]*form.Var{l.agent, l.inputs, l.result, l.tuning}, l.scanned)
	if !hasVerb(body, form.For) {
		usual = append(usual, l.each)
	}
	for _, v := range append(usual, own...) {
		if form.Uses(body, v) {
			call.Params, call.Args = append(call.Params, v), append(call.Args, cmp.Or(v.Initial, form.Expr(v)))
		}
	}
	return call
}

// helper is outline for a function that is no part of a tree. All calls of one name share it.
func (l *lowerer) helper(name, doc string, result form.Type, body []form.Stmt, own ...*form.Var) form.Call {
	call := l.outline(name, doc, result, body, own...)
	if l.helpers[name] == nil {
		l.helpers[name], call.Helper = call.Func, true
	}
	return l.helpers[name].Apply(call.Args...)
}

// numbered returns name with the count of the times that it was asked for.
func (l *lowerer) numbered(name string) string {
	l.counts[name]++
	return fmt.Sprintf("%s %d", name, l.counts[name])
}
