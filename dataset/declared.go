package dataset

import (
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/dataset/internal/typing"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

func isPrevious(in runtime.Input) bool {
	return in.Name == runtime.PreviousAction && in.Type == runtime.TypeEnum
}

// claimDeclared gives each input of the brain its column.
func (r *reader) claimDeclared() error {
	inputs := r.Brain.Inputs
	wanted, open := role.Inputs(inputs), r.Fields.Without(r.Named...)
	// In JSON, an input that is always missing leaves no trace.
	omits := !slices.ContainsFunc(r.Files, func(f format.File) bool {
		return f.Format != "json" && f.Format != "jsonl"
	})
	for i, at := range cell.Pair(wanted, open.Names()) {
		switch {
		case at >= 0 && (open[at].Given != role.Ignore || r.ForBrain):
			if open[at].Declared = &inputs[i]; open[at].Given == role.Ignore {
				open[at].Given = ""
			}
			if err := r.checkShape(open[at]); err != nil {
				return err
			}
		case at >= 0 || isPrevious(inputs[i]):
		case r.ForBrain && (!inputs[i].Optional || !omits):
			others := lists.Without(open.Names(), wanted)
			if len(others) == 0 {
				others = r.Fields.Names()
			}
			return r.Errorf("%w", role.NewFinder(others).Unknown("for the brain's input of that name", wanted[i]))
		default:
			r.Warnf("%s: no column for the brain's input %q; it is missing on every row", r.Name(), wanted[i])
		}
	}
	return nil
}

// previousAction returns the last action to have ended before each row. An action
// that the brain declares held never ends.
func (r *reader) previousAction() *Column {
	t := r.table
	in := runtime.Input{Name: runtime.PreviousAction, Type: runtime.TypeEnum, Optional: true}
	if t.Action == nil {
		return column.Coded(in, t.rows, func(int) int { return -1 })
	}
	action := withoutNoAction(t.Action, slices.Index(t.Action.Values, cell.NoAction))
	in.Values = action.Values
	sequences := t.lives()
	held := map[string]bool{}
	for _, a := range r.Brain.Actions {
		held[a.Name] = a.Held
	}
	type memory struct{ latest, ended int }
	memories := slices.Repeat([]memory{{-1, -1}}, sequences.Count())
	return column.Coded(in, t.rows, func(row int) int {
		m := &memories[sequences.At(row)]
		ended := t.Started == nil || t.Started[row]
		if t.Results != nil {
			ended = t.Results[row] != runtime.Running
		}
		if ended && m.latest >= 0 && !held[in.Values[m.latest]] {
			m.ended = m.latest
		}
		// Without results, an action that a pause follows has ended by the next start.
		if code := action.Code(row); code >= 0 || t.Results != nil {
			m.latest = code
		}
		return m.ended
	})
}

// declaredInput returns the column for an input of the brain.
func (r *reader) declaredInput(in *runtime.Input) *Column {
	switch f := r.Fields.For(in); {
	case in.Type == runtime.TypeList:
		return r.declaredList(f, *in)
	case f != nil && role.IsPrivate(f) && in.Type == runtime.TypeEnum:
		return r.conform(r.hideUnlisted(f.Column, *in), *in)
	case f != nil:
		r.Notes = append(r.Notes, f.Survey.Notes...)
		return r.conform(f.Column, *in)
	case isPrevious(*in):
		r.table.AddedPrevious = true
		return r.conform(typing.Relabel(r.previousAction(), in.Values, nil), *in)
	}
	c := missing(*in, r.Rows)
	c.Input = *in
	return c
}

func missing(in runtime.Input, rows int) *Column {
	return Coded(in, slices.Repeat([]float64{math.NaN()}, rows))
}

// hideUnlisted takes the values that a brain does not list out of a column. For a
// brain to run on they become one, and to learn from they are missing.
func (r *reader) hideUnlisted(c *Column, in runtime.Input) *Column {
	listed, other := len(in.Values), -1
	if r.ForBrain && len(c.Values) > listed {
		in.Values, other = append(slices.Clip(in.Values), "(another)"), listed
	}
	return column.Coded(in, c.Len(), func(row int) int {
		if code := c.Code(row); code < listed {
			return code
		}
		return other
	})
}

// conform gives a column its declaration. To learn from, the declaration grows
// to fit the log; to run a brain on, it stays as it is.
func (r *reader) conform(found *Column, in runtime.Input) *Column {
	c := *found
	c.Input = in
	switch extra := found.Values[min(len(in.Values), len(found.Values)):]; {
	case len(extra) > 0 && r.ForBrain:
		c.Unlisted = extra
	case len(extra) > 0 && isPrevious(in):
		// The brain chose which actions to remember; the rest are like none.
		return r.hideUnlisted(found, in)
	case len(extra) > 0:
		c.Values = found.Values
		r.Warnf("input %q has values that the brain does not list: %s", in.Name, wording.Names(extra))
	}
	if in.Type == runtime.TypeInteger && found.Type == runtime.TypeNumber {
		r.Warnf("input %q is declared an integer, but the log has fractions", in.Name)
		if !r.ForBrain {
			c.Type = runtime.TypeNumber
		}
	}
	if c.Missing > 0 && !in.Optional {
		r.Warnf("input %q is not declared optional, but is missing in %s", in.Name, wording.Counted(c.Missing, "row"))
		c.Optional = !r.ForBrain
	}
	return &c
}

// noteUnlisted counts the rows with values that the brain does not list.
func (r *reader) noteUnlisted() {
	columns := slices.DeleteFunc(slices.Clone(r.table.Inputs), func(c *Column) bool { return c.Unlisted == nil })
	if len(columns) == 0 {
		return
	}
	var examples []string
	for _, c := range columns {
		for _, value := range c.Unlisted {
			examples = append(examples, fmt.Sprintf("%s %q", c.Name, wording.Clip(value)))
		}
	}
	rows := group.Where(r.Rows, func(row int) bool {
		return slices.ContainsFunc(columns, func(c *Column) bool { return c.At(row) < 0 })
	})
	r.Notef("%s with a value that the brain does not list, for which every comparison is false: %s",
		wording.Counted(len(rows), "row"), wording.Names(examples))
}
