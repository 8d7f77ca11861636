package dataset

import (
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/runtime"
)

// chooseInputs leaves out the columns that nothing can be learned from, and
// puts the others in the table.
func (r *reader) chooseInputs() error {
	t := r.table
	t.rows = r.Rows
	for _, f := range r.fields {
		if f.free() && f.survey != nil {
			f.reason = r.uselessness(f)
		}
	}
	r.findClocks()
	r.spareLastInputs()
	if r.episodes.count() > 1 {
		t.Episodes = r.episodes
	}
	if r.agents.count() > 1 {
		t.Agents = r.agents
	}
	t.Inputs = r.declaredInputs()
	for _, f := range r.fields {
		used := f.declared != nil || f.role == roleInput && f.reason == "" && r.opts.Brain == nil
		switch {
		case f.declared != nil || f.role == roleAction:
		case used:
			t.Inputs = append(t.Inputs, f.column)
		case f.reason == "":
			t.Ignored = append(t.Ignored, Ignored{f.raw.Name, "not an input of the brain"})
		default:
			t.Ignored = append(t.Ignored, Ignored{f.raw.Name, f.reason})
		}
		if f.survey != nil && (used || f.role == roleAction && !r.opts.EveryRow) {
			r.Notes = append(r.Notes, f.survey.notes...)
		}
	}
	if t.Action != nil && r.derivesPrevious() && !slices.ContainsFunc(t.Inputs, func(c *Column) bool { return c.Name == runtime.PreviousAction }) {
		t.Inputs = append(t.Inputs, r.previousAction())
	}
	if r.opts.EveryRow {
		t.Action = nil
	}
	r.noteIgnored()
	r.noteUnlisted()
	return nil
}

const (
	reasonID       = "an id, new on nearly every row"
	reasonIndex    = "an index"
	reasonConstant = "constant"
	reasonEmpty    = "empty"
)

// uselessness returns why a column is no input, whatever the order of the rows.
func (r *reader) uselessness(f *field) string {
	c, name := f.column, f.raw.Name
	switch {
	case c == nil:
		return "free text or an id, with too many values to keep"
	case c.Missing == r.Rows:
		return reasonEmpty
	case c.Missing == 0 && isConstant(c):
		return reasonConstant
	case c.Type == runtime.TypeInteger && isIDName(name) && !isIndexName(name) && r.Rows >= 8 && nearlyUnique(c):
		return reasonID
	case c.Type != runtime.TypeEnum:
		return ""
	}
	present, distinct, spaces := r.Rows-c.Missing, len(c.Values), 0
	for _, value := range c.Values {
		spaces += strings.Count(value, " ")
	}
	unique := 10*distinct >= 9*present
	switch {
	case isTextName(name) && (spaces >= 2*distinct || 2*distinct > present && (spaces > 0 || 2*present < r.Rows)), spaces >= 3*distinct && 2*distinct > present:
		return "free text"
	case isIDName(name) && unique && present > 2:
		return reasonID
	case r.table.Weights == nil && (unique && present >= 12 || 2*distinct > present && present >= 200):
		return reasonID
	}
	return ""
}

func isConstant(c *Column) bool {
	for row := range c.Len() {
		if c.At(row) != c.At(0) {
			return false
		}
	}
	return true
}

// nearlyUnique judges by the first rows.
func nearlyUnique(c *Column) bool {
	rows, seen := min(c.Len(), 10_000), map[float64]bool{}
	for row := range rows {
		seen[c.At(row)] = true
	}
	return 10*len(seen) >= 9*rows
}

// spareLastInputs takes back the guesses that would leave nothing to learn from.
func (r *reader) spareLastInputs() {
	hasInput := func() bool {
		return r.opts.Brain != nil || slices.ContainsFunc(r.fields, func(f *field) bool { return f.role == roleInput && f.reason == "" })
	}
	if hasInput() {
		return
	}
	var constants []*field
	for _, f := range r.fields {
		certain := f.reason == reasonEmpty || isIDName(f.raw.Name) || isIndexName(f.raw.Name)
		switch {
		case f.role != roleInput || f.column == nil || certain || f.survey.time || len(f.column.Values) > 1000:
		case f.reason == reasonConstant:
			constants = append(constants, f)
		default:
			r.Notef("column %q looks like %s, but is kept, as there is no other input", f.raw.Name, f.reason)
			f.reason = ""
		}
	}
	if !hasInput() && constants != nil {
		r.Warnf("no input ever changes, so none can explain the action: %s", format.List(fieldNames(constants)))
		for _, f := range constants {
			f.reason = ""
		}
	}
}

// noteIgnored gives the columns that were left out by a guess, by reason.
func (r *reader) noteIgnored() {
	if r.opts.Brain != nil {
		return
	}
	var reasons, recorded []string
	names := map[string][]string{}
	for _, f := range r.fields {
		switch {
		case f.reason == "" || f.forced || f.declared != nil:
		case f.role != roleInput && f.role != roleIgnored && r.isRecorded():
			recorded = append(recorded, f.raw.Name)
		default:
			if names[f.reason] == nil {
				reasons = append(reasons, f.reason)
			}
			names[f.reason] = append(names[f.reason], f.raw.Name)
		}
	}
	if recorded != nil {
		r.Notef("a recorder's columns are no inputs: %s", format.List(recorded))
	}
	for i, reason := range reasons {
		mend := ""
		if i == len(reasons)-1 {
			mend = " (--use brings a column back)"
		}
		r.Notef("left out as %s: %s%s", reason, format.List(names[reason]), mend)
	}
}
