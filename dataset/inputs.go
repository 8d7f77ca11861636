package dataset

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/lives"
	"github.com/playtree/playtree/dataset/internal/remote"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/dataset/internal/rules"
	"github.com/playtree/playtree/dataset/internal/typing"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// assemble settles the timeline, and makes a table of all but the inputs.
func (r *reader) assemble() error {
	t := &Table{rows: r.Rows, Action: r.Action, Results: r.Results, Started: r.Started}
	t.Episodes, t.Agents, r.table = several(r.Episodes), several(r.Agents), t
	if r.Agent != nil {
		t.AgentNames = role.Names(r.Agent, r.Agents)
	}
	if len(r.Marks) == 1 {
		t.EpisodeNames = role.Names(r.Marks[0], r.Episodes)
	}
	if f := r.Fields.Given(role.Weight); f != nil {
		t.Weights = make([]float64, t.rows)
		for row := range t.Weights {
			t.Weights[row] = f.Column.At(row)
		}
	}
	if f, known := r.State, r.States(); f != nil && f.Column.Missing < t.rows {
		t.State = typing.Relabel(f.Column, known, r.opts.Rename)
		if unknown := t.State.Values[len(known):]; r.ForBrain && len(known) > 0 && len(unknown) > 0 {
			r.Warnf("column %q has states that the brain lacks: %s", f.Raw.Name, wording.Names(unknown))
		}
	}
	given, _ := lives.ParseUnit(r.opts.TimeUnit) // the options have been checked
	line, err := r.Settle(given, r.opts.Timeless && t.State == nil, r.isSample)
	t.Dt, t.Timeline, t.pickups, t.void = line.Seconds, line.Summary, line.Pickups, line.Void
	t.clock, t.perSecond, t.counter = r.Clock.Typed(), line.PerSecond, r.Counter.Typed()
	if r.EveryRow {
		t.inFile = r.Order.Rows
	}
	return err
}

// several returns groups, or nil if there is only one.
func several(groups group.Groups) group.Groups {
	if groups.Count() > 1 {
		return groups
	}
	return nil
}

// addInputs completes a table that has its final rows.
func (r *reader) addInputs() error {
	t := r.table
	for i := range r.Brain.Inputs {
		t.Inputs = append(t.Inputs, r.declaredInput(&r.Brain.Inputs[i]))
	}
	r.addOtherInputs()
	r.noteUnlisted()
	hasPrevious := slices.ContainsFunc(t.Inputs, func(c *Column) bool { return c.Name == runtime.PreviousAction })
	if r.opts.Previous && !r.ForBrain && !r.EveryRow && !hasPrevious {
		if previous := r.previousAction(); len(previous.Values) > 0 {
			t.Inputs = append(t.Inputs, previous)
		}
	}
	for _, name := range cmp.Or(t.Action, &Column{}).Values {
		if at := slices.IndexFunc(r.levels, func(a runtime.Action) bool { return a.Name == name }); at >= 0 {
			level := Level{Action: name, Send: map[string]float64{}, Sends: r.levels[at].Sends}
			for _, send := range level.Sends {
				level.Send[send.Name] = send.Value
			}
			t.Levels = append(t.Levels, level)
		}
	}
	return nil
}

// addOtherInputs adds the inputs that no brain declares, and lists the columns that are none.
func (r *reader) addOtherInputs() {
	if !r.ForBrain {
		r.LastResort()
	}
	t := r.table
	var headings []role.Reason
	guessed := map[role.Reason][]string{}
	for _, f := range r.Fields {
		switch {
		case f.Given == role.Action || f.Declared != nil || f.Raw.Name == remote.Wanted:
			continue
		case f.Given == role.List && !r.ForBrain:
			r.addList(f)
			continue
		case f.Column != nil && f.Column.Type == runtime.TypeEnum && len(f.Column.Values) == 0:
			f.LeftOut = role.Empty
		case r.ForBrain && (f.LeftOut == "" || f.Given == role.List):
			f.LeftOut = "not an input of the brain"
		case f.LeftOut == "":
			if f.SlotOf != nil {
				f.Column.SlotOf = f.SlotOf.Raw.Name
			}
			t.Inputs, r.Notes = append(t.Inputs, f.Column), append(r.Notes, f.Survey.Notes...)
			continue
		case !r.ForBrain && r.opts.Like == nil && f.Given == "" && r.Heading(f) != "":
			heading := r.Heading(f)
			headings, guessed[heading] = append(headings, heading), append(guessed[heading], f.Shown())
		}
		t.Ignored = append(t.Ignored, Ignored{f.Shown(), string(f.LeftOut)})
	}
	for _, why := range lists.Distinct(headings) {
		r.Notef("left out as %s: %s", why, wording.Names(guessed[why]))
	}
	if headings != nil {
		r.Notes[len(r.Notes)-1].Text += " (--use brings a column back)"
	}
}

// check refuses a truth table that was read as a log, and remarks on what would
// make a tree learned from the table mislead.
func (r *reader) check() error {
	t := r.table
	if r.EveryRow || r.ForBrain {
		return nil
	}
	if actions := len(t.Action.Values); t.rows >= 50 && 2*actions > t.rows && r.opts.Like == nil {
		r.Warnf("column %q has %d actions in %d rows; is it the action column?", t.Action.Name, actions, t.rows)
	}
	ruled := r.Fields.First(func(f *role.Field) bool {
		return f.Open() && f.Column != nil && holdsRules(f.Column) && slices.Contains(t.Inputs, f.Column)
	})
	isPlay := t.Weights != nil || t.Started != nil || t.Dt != nil || slices.ContainsFunc(t.Inputs, column.IsList)
	if isPlay || t.rows > 1<<17 {
		return nil
	}
	// Play repeats itself, or has measurements. Rules do neither.
	if ruled != nil && !slices.ContainsFunc(t.Inputs, func(c *Column) bool { return c.Type == runtime.TypeNumber }) &&
		len(t.Sequences()) == 1 && distinctRows(append(slices.Clip(t.Inputs), t.Action), t.rows) {
		err := r.Errorf("column %q holds wildcards or ranges, as a truth table does", ruled.Raw.Name)
		return hint.With(err,
			fmt.Sprintf("if the rows are rules, use --table; --enum %q reads them as plain words", ruled.Raw.Name))
	}
	if listsEachCombination(t.Inputs, t.rows) {
		r.Notef("the rows list each combination of the inputs once; " +
			"if they are rules, --table reproduces each exactly")
	}
	return nil
}

// holdsRules reports whether a column has a wildcard, or nothing but ranges.
func holdsRules(c *Column) bool {
	isPlain := func(v string) bool { return !rules.IsRange(v) }
	return slices.Contains(c.Values, "*") || len(c.Values) > 1 && !slices.ContainsFunc(c.Values, isPlain)
}

func distinctRows(columns []*Column, rows int) bool {
	var all group.Groups
	for _, c := range columns {
		all = group.Cross(all, group.Of(c, rows))
	}
	return all.Count() == rows
}

// listsEachCombination reports whether the rows are all different, and as many
// as the combinations of the inputs' values.
func listsEachCombination(inputs []*Column, rows int) bool {
	if rows < 4 || len(inputs) == 1 && column.IsNumeric(inputs[0]) {
		return false
	}
	combinations := 1
	for _, c := range inputs {
		if combinations *= group.Of(c, rows).Count(); combinations > rows || rows%combinations != 0 {
			return false
		}
	}
	return combinations == rows && distinctRows(inputs, rows)
}
