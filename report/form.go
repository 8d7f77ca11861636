package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A field is one input on the form.
type field struct {
	runtime.Input
	// Position counts the report's inputs, then its memories, then the state. It is -1 for a field of a list.
	Position int
	// Empty says what no value means, unless there must be one.
	Empty  string
	IsTime bool
}

// Choices are the values of a bool or an enum.
func (f field) Choices() []string { return valueNames(f.Input) }

// Each returns the fields of each thing in a list.
func (f field) Each() []field {
	return lists.Map(f.Fields, func(in runtime.Input) field { return field{in, -1, f.Empty, false} })
}

// fields returns a field for the state, for each input that is read, and for each memory. The lists come last.
func (r *Report) fields() []field {
	var fields, things []field
	if r.states != nil {
		state := runtime.Input{Name: "in state", Values: r.states}
		fields = append(fields, field{state, len(r.inputs) + len(r.memories), "", false})
	}
	for i, in := range r.inputs {
		if f := (field{in, i, "missing", false}); r.isRead[in.Name] && in.Type == runtime.TypeList {
			things = append(things, f)
		} else if r.isRead[in.Name] {
			fields = append(fields, f)
		}
	}
	empty := map[core.ReadingKind]string{core.LastAction: "nothing", core.Age: "0"}
	for i, m := range r.memories {
		fields = append(fields, field{m.Input, len(r.inputs) + i, cmp.Or(empty[m.Kind], "never"), m.Name != doing})
	}
	return append(fields, things...)
}

// typed returns what to type into the form for a situation, or "" if there is none. See fillForm in assets/form.js.
func (r *Report) typed(at situation) string {
	if at.in == nil {
		return ""
	}
	var text strings.Builder
	for i, in := range r.inputs {
		if r.isRead[in.Name] && in.Type == runtime.TypeList {
			for n, v := range at.in.List(i, len(in.Fields)) {
				text.WriteString(fieldValue(in.Fields[n%len(in.Fields)], v) + ",")
			}
		} else if r.isRead[in.Name] {
			text.WriteString(fieldValue(in, at.in[i]))
		}
		text.WriteByte(';')
	}
	for i, m := range r.memories {
		text.WriteString(fieldValue(m.Input, at.past[i]) + ";")
	}
	return text.String() + strconv.Itoa(max(0, slices.Index(r.states, at.state)))
}

// fieldValue is a value as its field holds it. Missing is empty.
func fieldValue(in runtime.Input, v float64) string {
	if math.IsNaN(v) || in.Type == runtime.TypeEnum && (v < 0 || int(v) >= len(in.Values)) {
		return ""
	}
	return wording.Number(max(-math.MaxFloat64, min(v, math.MaxFloat64)))
}

// positions says which fields are no inputs. See Positions in assets/form.js.
type positions struct {
	State   int           `json:"state"`
	Doing   int           `json:"doing"`
	Age     int           `json:"age"`
	Started map[int32]int `json:"started"`
}

func (r *Report) positions() positions {
	made := positions{len(r.inputs) + len(r.memories), -1, -1, map[int32]int{}}
	for i, m := range r.memories {
		switch input := len(r.inputs) + i; m.Kind {
		case core.LastAction:
			made.Doing = input
		case core.Age:
			made.Age = input
		case core.SinceAction:
			made.Started[m.Of] = input
		case core.SinceTest:
		}
	}
	return made
}
