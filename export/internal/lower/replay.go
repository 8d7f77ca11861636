package lower

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/export/internal/script"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// A replayer writes a test program. That has a row of whole numbers for each tick, most of
// them positions in a table of literals. Code that needs something of a tick adds a column.
type replayer struct {
	*form.Brain
	ticks     []script.Tick
	columns   [][]int
	literals  map[form.Type]*form.Var
	positions map[form.Expr]int
	// at is where the current row starts in rows, and count is its number.
	rows, at, count, agent, inputs, result *form.Var
}

// Replay returns a program that ticks b as the script says. Its function "replay"
// returns the number of the first tick on which anything differs, or 0. Its own
// names start with "replay", to keep clear of the brain's.
func Replay(b *form.Brain, ticks []script.Tick) form.Program {
	r := replayer{
		Brain: b, ticks: ticks, literals: map[form.Type]*form.Var{}, positions: map[form.Expr]int{},
		rows: table("replay rows", "holds what each tick is given, and must give.", form.TypeInt),
		at:   variable("at", form.TypeInt), count: variable("count", form.TypeInt),
		agent: variable("agent", b.Agent), inputs: variable("inputs", b.Inputs), result: variable("result", b.Results),
	}
	replay := r.replay()
	for row := range ticks {
		for _, column := range r.columns {
			r.rows.Items = append(r.rows.Items, form.Int(column[row]))
		}
	}
	return form.Program{Extra: []form.Expr{replay.Apply()}}
}

// column adds a whole number to each row, and returns the expression that reads it.
func (r *replayer) column(of func(script.Tick) int) form.Expr {
	r.columns = append(r.columns, lists.Map(r.ticks, of))
	return item(r.rows, plus(r.at, form.Int(len(r.columns)-1)))
}

// literal is column for a literal of any type. Where of gives nil, its position is -1.
func (r *replayer) literal(t form.Type, of func(script.Tick) form.Expr) (value, position form.Expr) {
	if r.literals[t] == nil {
		r.literals[t] = table("replay values", "holds values that the rows refer to.", t)
	}
	values := r.literals[t]
	position = r.column(func(tick script.Tick) int {
		value := of(tick)
		if value == nil {
			return -1
		}
		if _, known := r.positions[value]; !known {
			r.positions[value], values.Items = len(values.Items), append(values.Items, value)
		}
		return r.positions[value]
	})
	return item(values, position), position
}

// member is literal for an enum's member, by its position among those that the brain lists.
func (r *replayer) member(e *form.Enum, of func(script.Tick) int) form.Expr {
	value, _ := r.literal(e, func(t script.Tick) form.Expr { return e.Listed(of(t)) })
	return value
}

// given is literal for a value as the runtime has it. A number or a bool that is missing has the position -1.
func (r *replayer) given(t form.Type, of func(script.Tick) float64) (value, position form.Expr) {
	e, isEnum := t.(*form.Enum)
	if isBool(t) {
		t = form.TypeBool
	} else if !isEnum {
		t = form.TypeReal
	}
	return r.literal(t, func(tick script.Tick) form.Expr {
		switch x := of(tick); {
		case isEnum && math.IsNaN(x):
			return e.Absent
		case isEnum && x == runtime.Unlisted:
			return e.Unlisted
		case math.IsNaN(x):
			return nil
		case t == form.TypeReal:
			return form.Real(x)
		default:
			return literal(t, int64(x))
		}
	})
}

// fill returns a statement that sets an input, or a thing's field, to each tick's value.
func (r *replayer) fill(field form.Field, of func(script.Tick) float64) form.Stmt {
	value, position := r.given(field.Type, of)
	if field.Type == form.TypeFlag {
		value = form.ToFlag.Apply(value)
	}
	return when(atLeast(position, form.Int(0)), set(field, value))
}

// fillList is fill for the list at a position among the inputs. Rows have room for its most things.
func (r *replayer) fillList(field form.Field, input int) []form.Stmt {
	record := field.Type.(form.List).Of
	width := len(record.Fields)
	things, thing := variable(fmt.Sprint("things ", input), field.Type), variable("thing", record)
	size := func(t script.Tick) int { return len(t.Inputs.List(input, width)) / width }
	body, count := block(form.Stmt{Verb: form.NewList, Var: things}), r.column(size)
	for i := range slices.Max(lists.Map(r.ticks, size)) {
		build := block(let(thing, form.Zero(record)))
		for j, f := range record.Fields {
			value := func(t script.Tick) float64 { return orElse(t.Inputs.List(input, width), i*width+j, math.NaN()) }
			field := form.Field{Of: thing, Var: f}
			build = append(build, set(field, form.Zero(f.Type)), r.fill(field, value))
		}
		made := private("replay thing", "", record, append(build, give(thing)), r.at)
		body = append(body, when(above(count, form.Int(i)), stmt(form.Append, things, made.Apply(r.at))))
	}
	return append(body, set(field, things))
}

// orElse returns an item of a list, or other past its end.
func orElse[T any](list []T, i int, other T) T {
	if i < len(list) {
		return list[i]
	}
	return other
}

func (r *replayer) inputsAt() form.Expr {
	body := block(let(r.inputs, form.Zero(r.Inputs)))
	for i, in := range r.Inputs.Fields {
		if field := (form.Field{Of: r.inputs, Var: in}); in.Type.Kind() == form.TypeList {
			body = append(body, r.fillList(field, i)...)
		} else {
			body = append(body, r.fill(field, func(t script.Tick) float64 { return t.Inputs[i] }))
		}
	}
	return private("replay inputs", "", r.Inputs, append(body, give(r.inputs)), r.at).Apply(r.at)
}

func (r *replayer) expect(got, want form.Expr) form.Stmt {
	return when(isNot(got, want), give(r.count))
}

// call calls one of the brain's public functions.
func (r *replayer) call(name string, args ...form.Expr) form.Call {
	return r.Funcs[slices.IndexFunc(r.Funcs, func(f *form.Func) bool { return f.Name == name })].Apply(args...)
}

func (r *replayer) memory(name string) form.Expr {
	at := slices.IndexFunc(r.Agent.Fields, func(v *form.Var) bool { return v.Name == name })
	return form.Field{Of: r.agent, Var: r.Agent.Fields[at]}
}

// before returns the part of a round that makes a new agent where one is due, reads
// the inputs and the result, and compares what a game can ask before a tick.
func (r *replayer) before() []form.Stmt {
	seed := r.column(func(t script.Tick) int { return t.Seed })
	fresh, decision := r.call("new agent", form.Widen.Apply(seed)), r.call("decide", r.inputs)
	if r.States != nil {
		entry := r.member(r.States, func(t script.Tick) int { return t.Entry })
		fresh = r.call("new agent in", entry, form.Widen.Apply(seed))
		decision = r.call("decide in", r.memory("state"), r.inputs)
	}
	body := block(
		when(isNot(seed, form.Int(script.GoOn)), set(r.agent, fresh)),
		let(r.inputs, r.inputsAt()),
		let(r.result, r.member(r.Results, func(t script.Tick) int { return int(t.Result) })),
		r.expect(decision, r.member(r.Actions, func(t script.Tick) int { return t.Decision })))
	if r.Previous != nil {
		want, _ := r.given(r.Previous.Type, func(t script.Tick) float64 { return t.Previous })
		body = append(body, r.expect(r.call("previous action", r.agent, r.result), want))
	}
	return body
}

// after returns the part that compares what a game can ask after it.
func (r *replayer) after() []form.Stmt {
	path, _ := r.literal(form.TypeText, func(t script.Tick) form.Expr { return form.Text(t.Path) })
	started, _ := r.literal(form.TypeBool, func(t script.Tick) form.Expr { return form.Bool(t.Started) })
	checks := block(
		r.expect(r.memory("action"), r.member(r.Actions, func(t script.Tick) int { return t.Action })),
		r.expect(r.memory("started"), started),
		when(form.TextDiffers.Apply(r.call("current path", r.agent), path), give(r.count)))
	if r.States != nil {
		want := r.member(r.States, func(t script.Tick) int { return t.State })
		checks = append(checks, r.expect(r.memory("state"), want))
	}
	for _, field := range r.Agent.Fields {
		if name, isPick := strings.CutPrefix(field.Name, picked); isPick {
			want := r.column(func(t script.Tick) int { return t.Picks[name] })
			checks = append(checks, r.expect(r.memory(field.Name), form.ToPick.Apply(want)))
		}
	}
	for _, f := range r.Funcs {
		if control, sends := strings.CutPrefix(f.Name, sent); sends {
			want, _ := r.given(form.TypeReal, func(t script.Tick) float64 { return t.Sent[control] })
			checks = append(checks, r.expect(f.Apply(r.memory("action")), want))
		}
	}
	if r.Instants == nil {
		return checks
	}
	count := func(t script.Tick) int { return len(t.Instants) }
	for i := range slices.Max(lists.Map(r.ticks, count)) + 1 { // the one after the last is none
		want := r.member(r.Instants, func(t script.Tick) int { return orElse(t.Instants, i, runtime.None) })
		checks = append(checks, r.expect(r.call("instant at", r.agent, form.ToIndex.Apply(form.Int(i))), want))
	}
	return append(checks, r.expect(r.memory("instant count"), r.column(count)))
}

func (r *replayer) replay() *form.Func {
	tuning, loaded, none := variable("tuning", r.Tuning), variable("loaded", form.TypeInt), form.Int(-1)
	parser := private("replay tuning", "", r.Tuning, nil, variable("text", form.TypeText))
	text, which := r.literal(form.TypeText, func(t script.Tick) form.Expr {
		if t.Tuning == nil {
			return nil
		}
		return form.Text(t.Tuning.Text)
	})
	dt, _ := r.given(form.TypeReal, func(t script.Tick) float64 { return t.DT })
	tick := block(
		when(is(which, none), do(r.call("tick", r.agent, r.inputs, r.result, dt))),
		when(isNot(which, none),
			when(isNot(which, loaded), set(loaded, which), set(tuning, parser.Apply(text))),
			do(r.call("tick", r.agent, r.inputs, r.result, dt, tuning))))
	round := slices.Concat(r.before(), tick, r.after())
	nextRow := block(let(r.at, times(r.count, form.Int(len(r.columns)))), set(r.count, plus(r.count, form.Int(1))))
	const doc = "returns the number of the first tick on which anything differs, or 0."
	return private("replay", doc, form.TypeInt, block(
		let(r.agent, r.call("new agent", form.Int(0))),
		let(r.count, form.Int(0)),
		let(loaded, none),
		let(tuning, parser.Apply(form.Text("shape = "+r.Parser.Shape))),
		while(below(r.count, form.Int(len(r.ticks))), append(nextRow, round...)...),
		give(form.Int(0))))
}
