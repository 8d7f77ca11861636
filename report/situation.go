package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/runtime"
)

// A situation is what a brain is asked. The sides declare the same inputs, so one serves both.
type situation struct {
	state string
	// in is nil where there is no situation.
	in runtime.Inputs
	// past has a value for each of the report's memories. A missing one is a fresh agent's.
	past []float64
}

// A reading says how a situation gives something that one brain remembers. See Reading in assets/scope.js.
type reading struct {
	// Input counts the report's memories after its inputs.
	Input  int     `json:"input"`
	Fresh  float64 `json:"fresh"`
	ZeroIf int32   `json:"zeroIf"`
}

const (
	// never is the time since what has not happened.
	never = -core.LongAgo / 1e6
	// doing names the previous tick's action.
	doing = "doing"
)

// addMemory adds the next of a side's readings. The sides have the same actions, and share a memory by its name.
func (r *Report) addMemory(s *side, what core.Reading) {
	m := field{runtime.Input{Type: runtime.TypeNumber}, len(r.inputs) + len(r.memories), "never", "since"}
	read := reading{Fresh: never, ZeroIf: core.None}
	switch what.Kind {
	case core.SinceTest:
		m.Name = design.PrintExpr(runtime.Expr{Op: runtime.ExprSince, Test: s.TestOf[what.Of]}, r.inputs)
		read.ZeroIf = what.Of
	case core.SinceAction:
		m.Name = design.PrintExpr(runtime.Expr{Op: runtime.ExprSince, Name: s.Actions[what.Of].Name}, r.inputs)
		m.Role = fmt.Sprint("started ", what.Of)
	case core.Age:
		m.Name, m.Empty, m.Role, read.Fresh = "age()", "0", "age", 0
	case core.LastAction:
		m.Input = runtime.Input{Name: doing, Type: runtime.TypeEnum, Values: s.actionNames()}
		m.Empty, m.Role, read.Fresh = "nothing", doing, core.None
	}
	if r.memoryNamed(m.Name) < 0 {
		r.memories = append(r.memories, m)
	}
	read.Input = len(r.inputs) + r.memoryNamed(m.Name)
	s.readings = append(s.readings, read)
}

func (r *Report) memoryNamed(name string) int {
	return slices.IndexFunc(r.memories, func(m field) bool { return m.Name == name })
}

// stateNamed returns the side's state of a name, or else its entry.
func (s *side) stateNamed(name string) int32 {
	return int32(max(0, slices.IndexFunc(s.States, func(state core.State) bool { return state.Name == name })))
}

func (s *side) actionNames() []string {
	return lists.Map(s.Actions, func(a core.Action) string { return a.Name })
}

// fresh returns the situation of an agent that remembers nothing.
func (r *Report) fresh(state string, in runtime.Inputs) situation {
	return situation{state, in, slices.Repeat([]float64{math.NaN()}, len(r.memories))}
}

// madeUp returns a row for some inputs where there is no log: the middle of each range, and one thing in each list.
func madeUp(inputs []runtime.Input) runtime.Inputs {
	row := make(runtime.Inputs, len(inputs))
	for i, in := range inputs {
		switch {
		case in.Type == runtime.TypeList:
			row = row.AppendList(i, len(in.Fields), madeUp(in.Fields))
		case in.Range != nil:
			if row[i] = in.Range.Min/2 + in.Range.Max/2; in.Type == runtime.TypeInteger {
				row[i] = math.Floor(row[i])
			}
		}
	}
	return row
}

// situation returns that of an example, with typical values for the inputs that it lacks.
func (r *Report) situation(state string, example compare.Example) situation {
	if example == nil {
		return situation{state: state}
	}
	return r.fresh(state, valuesOf(r.inputs, example, r.play[0].in))
}

// valuesOf returns an example as a row of inputs. Where it lacks one, the value is that of typical, or else missing.
func valuesOf(inputs []runtime.Input, example compare.Example, typical runtime.Inputs) runtime.Inputs {
	row := slices.Repeat(runtime.Inputs{math.NaN()}, len(inputs))
	for i, in := range inputs {
		value, given := example[in.Name]
		switch value := value.(type) {
		case float64:
			row[i] = value
		case bool, string:
			row[i] = float64(slices.Index(replay.Spellings(in), fmt.Sprint(value)))
		}
		if things, _ := value.([]compare.Example); in.Type == runtime.TypeList {
			fields := func(thing compare.Example) runtime.Inputs { return valuesOf(in.Fields, thing, nil) }
			row = row.AppendList(i, len(in.Fields), slices.Concat(lists.Map(things, fields)...))
		} else if !given && typical != nil {
			row[i] = typical[i]
		}
	}
	return row
}

// recall puts the values of the side's readings into a situation.
func (s *side) recall(at situation, past []float64) {
	for i, read := range s.readings {
		if past[i] != read.Fresh && past[i] < never {
			at.past[read.Input-len(s.Def.Inputs)] = past[i]
		}
	}
}
