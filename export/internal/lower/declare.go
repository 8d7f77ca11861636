package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/runtime"
)

// enum returns an enum of some names, after a member for none of them if absent names one.
func enum(name, doc, absent string, names ...string) *form.Enum {
	e := &form.Enum{Name: name, Doc: doc}
	if absent != "" {
		e.Absent = e.Add(absent, "")
	}
	for _, name := range names {
		e.Named = append(e.Named, e.Add(name, name))
	}
	return e
}

func (l *lowerer) declareEnums() {
	b := l.brain
	b.Results = enum("result", "says how an action stands.", "", "running", "success", "failure")
	actions := lists.Map(l.Actions, func(a core.Action) string { return a.Name })
	b.Actions = enum("action", "is something that the brain can tell the game to do.", "none", actions...)
	if l.States[0].Name != "" {
		states := lists.Map(l.States, func(s core.State) string { return s.Name })
		b.States = enum("state", "is a state of the brain. The first is the entry.", "", states...)
	}
	if len(l.Steps) > 0 {
		b.Instants = enum("instant", `is a "do" step of the brain, which takes no time.`, "none", l.Steps...)
	}
	l.running, l.success, l.failure = l.status(core.Running), l.status(core.Success), l.status(core.Failure)
	l.none = b.Actions.Absent
}

func (l *lowerer) status(r core.Result) *form.Member { return l.brain.Results.Members[r] }

// action takes a position in the program's actions, or None.
func (l *lowerer) action(i int32) *form.Member { return l.brain.Actions.Listed(int(i)) }

// declareRecords declares the records that every brain has, and the parameters that hold them.
func (l *lowerer) declareRecords() {
	b := l.brain
	b.Inputs = &form.Record{Is: form.TypeInputs, ID: "Inputs"}
	b.Inputs.Doc = "holds what the game tells the brain. A comparison with a missing or unlisted value is false."
	b.Agent = &form.Record{Is: form.TypeAgent, ID: "Agent"}
	b.Agent.Doc = "is all that one enemy remembers. Read its fields, but leave the writing to a tick."
	b.Tuning = &form.Record{Is: form.TypeTuning, ID: "Tuning"}
	b.Tuning.Doc = "holds the brain's numbers. A tick reads them afresh, so they can change between ticks."
	b.Step = &form.Record{Is: form.TypeStep, ID: "Step", Doc: "is what a tick tells the game.", Fields: []*form.Var{
		{Name: "action", Type: b.Actions, Doc: "the one to perform now; any earlier one has been abandoned"},
		{Name: "started", Type: form.TypeBool, Doc: "true if it begins on this tick, false if it goes on"},
	}}
	l.agent, l.inputs = variable("agent", b.Agent), variable("inputs", b.Inputs)
	l.result, l.tuning = variable("result", b.Results), variable("tuning", b.Tuning)
}

func (l *lowerer) declareInputs() {
	testedMissing := map[*runtime.Input]bool{}
	for _, t := range l.Tests {
		if t.Op == core.Missing {
			testedMissing[lowering.Declaration(l.Lowered, t.Left)] = true
		}
	}
	l.declareFields(l.brain.Inputs, l.Def.Inputs, testedMissing)
	if l.Previous != core.None {
		l.brain.Previous = l.input(l.Previous).Var
		l.brain.Previous.Doc = "leave it missing: the agent remembers it"
	}
}

func (l *lowerer) input(i int32) form.Field {
	return form.Field{Of: l.inputs, Var: l.brain.Inputs.Fields[i]}
}

// declareFields declares the inputs, or the fields of a list's things.
func (l *lowerer) declareFields(record *form.Record, inputs []runtime.Input, testedMissing map[*runtime.Input]bool) {
	for i, in := range inputs {
		v := &form.Var{Name: in.Name, Doc: describe(in), Type: form.TypeNumber}
		switch {
		case in.Type == runtime.TypeEnum:
			v.Type = valuesOf(in)
		case in.Type == runtime.TypeBool && (in.Optional || testedMissing[&inputs[i]]):
			v.Type = form.TypeFlag
		case in.Type == runtime.TypeBool:
			v.Type = form.TypeBool
		case in.Type == runtime.TypeList:
			thing := &form.Record{Is: form.TypeThing, List: v, Doc: fmt.Sprintf("is one thing of %q.", in.Name)}
			l.declareFields(thing, in.Fields, testedMissing)
			v.Type, l.brain.Things = form.List{Of: thing}, append(l.brain.Things, thing)
		}
		record.Fields = append(record.Fields, v)
	}
}

func valuesOf(in runtime.Input) *form.Enum {
	e := enum(in.Name, fmt.Sprintf("is a value of the input %q.", in.Name), "missing", in.Values...)
	other := "(other)" // as in the logs of package runtime
	for slices.Contains(in.Values, other) {
		other += "?"
	}
	e.Unlisted = e.Add("unlisted", other)
	e.Unlisted.Code = -1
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
	return strings.Join(append(facts, remarks(core.Text(in.Source))...), "; ")
}

// fromFloat32 returns a function that only some languages need, and have a body for.
func fromFloat32() *form.Func {
	const doc = "returns the number that a 32-bit float stands for, so that the 0.3 in an engine's vector, " +
		"which is 0.30000001192092896, meets a threshold of 0.3."
	return public("from float32", doc, form.TypeReal, nil, variable("x", form.TypeSingle))
}
