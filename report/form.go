package report

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A field is one input on the form.
type field struct {
	runtime.Input
	// Position counts the report's inputs, then its memories, then the state. It is -1 for a field of a list.
	Position int
	// Empty says what no value means, unless there must be one.
	Empty string
	// Role is empty for an input. See inputOf in assets/form.js.
	Role string
}

// IsTime reports whether it is a time that the agent remembers.
func (f field) IsTime() bool { return f.Role != "" && f.Type == runtime.TypeNumber }

// Choices are the values of a bool or an enum.
func (f field) Choices() []string { return replay.Spellings(f.Input) }

// Each returns the fields of each thing in a list.
func (f field) Each() []field {
	return lists.Map(f.Fields, func(in runtime.Input) field { return field{in, -1, f.Empty, ""} })
}

// fields returns a field for the state, for each input that is read, and for each memory. The lists come last.
func (r *Report) fields() []field {
	var fields, things []field
	if r.states != nil {
		state := runtime.Input{Name: "in state", Values: r.states}
		fields = append(fields, field{state, len(r.inputs) + len(r.memories), "", "state"})
	}
	for i, in := range r.inputs {
		if f := (field{in, i, "missing", ""}); r.isRead[in.Name] && in.Type == runtime.TypeList {
			things = append(things, f)
		} else if r.isRead[in.Name] {
			fields = append(fields, f)
		}
	}
	return slices.Concat(fields, r.memories, things)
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
