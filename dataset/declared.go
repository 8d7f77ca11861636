package dataset

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// claimDeclared gives each input of the brain its column.
func (r *reader) claimDeclared() error {
	inputs := r.opts.declared().Inputs
	names := inputNames(inputs)
	open := slices.DeleteFunc(slices.Clone(r.fields), func(f *field) bool { return f.role == roleAction })
	for i, at := range cell.Pair(names, fieldNames(open)) {
		switch {
		case at >= 0 && (open[at].role != roleIgnored || r.opts.Brain != nil):
			open[at].declared = &inputs[i]
			if open[at].role == roleIgnored {
				open[at].take(roleInput, "")
			}
		case at >= 0 || names[i] == runtime.PreviousAction && inputs[i].Type == runtime.TypeEnum:
		case r.opts.Brain != nil && (!inputs[i].Optional || !r.omitsMissing()):
			others := slices.DeleteFunc(fieldNames(open), func(name string) bool { return slices.Contains(names, name) })
			if len(others) == 0 {
				others = fieldNames(r.fields)
			}
			return newFinder(others).unknown(r.place(), "for the brain's input of that name", names[i])
		default:
			r.Warnf("%s: no column for the brain's input %q; it is missing on every row", r.place(), names[i])
		}
	}
	return nil
}

// omitsMissing reports whether the logs are JSON, where an input that is always
// missing leaves no trace.
func (r *reader) omitsMissing() bool {
	for _, f := range r.Files {
		if f.Format != "json" && f.Format != "jsonl" {
			return false
		}
	}
	return true
}

func inputNames(inputs []runtime.Input) []string {
	names := make([]string, len(inputs))
	for i, in := range inputs {
		names[i] = in.Name
	}
	return names
}

// derivesPrevious reports whether the previous action is to be worked out.
func (r *reader) derivesPrevious() bool {
	isPrevious := func(in runtime.Input) bool { return in.Name == runtime.PreviousAction && in.Type == runtime.TypeEnum }
	if slices.ContainsFunc(r.fields, func(f *field) bool {
		return f.declared != nil && isPrevious(*f.declared) || f.role == roleInput && f.raw.Name == runtime.PreviousAction
	}) {
		return false
	}
	return r.opts.Previous && r.opts.Brain == nil || slices.ContainsFunc(r.opts.declared().Inputs, isPrevious)
}

// previousAction returns the last action to have ended before each row.
func (r *reader) previousAction() *Column {
	t := r.table
	in := runtime.Input{Name: runtime.PreviousAction, Type: runtime.TypeEnum, Optional: true}
	if t.Action == nil {
		return codedBy(in, r.Rows, func(int) int { return -1 })
	}
	in.Values = t.Action.Values
	sequences := cross(t.Episodes, t.Agents)
	type memory struct{ latest, ended int }
	memories := slices.Repeat([]memory{{-1, -1}}, sequences.count())
	return codedBy(in, r.Rows, func(row int) int {
		m := &memories[sequences.at(row)]
		ended := t.Started == nil || t.Started[row]
		if t.Results != nil {
			ended = t.Results[row] != runtime.Running
		}
		if ended && m.latest >= 0 {
			m.ended = m.latest
		}
		// Without results, an action that a pause follows has ended by the next start.
		if code := t.Action.Code(row); code >= 0 || t.Results != nil {
			m.latest = code
		}
		return m.ended
	})
}

// declaredInputs returns a column for each input of the brain.
func (r *reader) declaredInputs() []*Column {
	inputs := r.opts.declared().Inputs
	columns := make([]*Column, len(inputs))
	byInput := map[*runtime.Input]*field{}
	for _, f := range r.fields {
		byInput[f.declared] = f
	}
	for i := range inputs {
		in := inputs[i]
		switch f := byInput[&inputs[i]]; {
		case f != nil:
			columns[i] = r.declare(f.column, in)
		case in.Name == runtime.PreviousAction && r.derivesPrevious():
			columns[i] = r.declare(r.relabel(r.previousAction(), in.Values, nil), in)
		default:
			columns[i] = Coded(in, slices.Repeat([]float64{nan}, r.Rows))
			columns[i].Input = in
		}
	}
	return columns
}

// declare gives a column its declaration. To learn from, the declaration grows
// to fit the log; to run a brain on, it stays as it is.
func (r *reader) declare(c *Column, in runtime.Input) *Column {
	found := c.Input
	c.Input = in
	switch extra := found.Values[min(len(in.Values), len(found.Values)):]; {
	case len(extra) > 0 && r.opts.Brain != nil:
		c.Unlisted = extra
	case len(extra) > 0 && in.Name != runtime.PreviousAction:
		c.Values = found.Values
		r.Warnf("input %q has values that the brain does not list: %s", in.Name, format.List(extra))
	case len(extra) > 0:
		// The brain chose which actions to remember; the rest are like none.
		return codedBy(in, r.Rows, func(row int) int {
			if code := c.Code(row); code < len(in.Values) {
				return code
			}
			return -1
		})
	}
	if in.Type == runtime.TypeInteger && found.Type == runtime.TypeNumber {
		r.Warnf("input %q is declared an integer, but the log has fractions", in.Name)
		if r.opts.Brain == nil {
			c.Type = runtime.TypeNumber
		}
	}
	if c.Missing > 0 && !in.Optional {
		r.Warnf("input %q is not declared optional, but is missing in %s", in.Name, wording.Counted(c.Missing, "row"))
		c.Optional = r.opts.Brain == nil
	}
	return c
}

// noteUnlisted counts the rows with values that the brain does not list.
func (r *reader) noteUnlisted() {
	var examples []string
	for _, c := range r.table.Inputs {
		for _, value := range c.Unlisted {
			examples = append(examples, fmt.Sprintf("%s %q", c.Name, format.Clip(value)))
		}
	}
	if examples != nil {
		r.Notef("%s with a value that the brain does not list, for which every comparison is false: %s",
			wording.Counted(r.table.UnlistedRows(), "row"), format.List(examples))
	}
}
