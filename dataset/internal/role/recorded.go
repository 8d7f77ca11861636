package role

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/dataset/internal/evidence"
	"github.com/playtree/playtree/dataset/internal/lives"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// isRecorded reports whether a log has most of the names that recorders write.
func (l *Log) isRecorded() bool { return lists.Count(l.Fields.Names(), isRecorderName) >= 4 }

func isRecorderName(name string) bool {
	return cell.OneOf(name, "episode agent state dt result started")
}

// isRecorders reports whether a recorder added a field.
func (l *Log) isRecorders(f *Field) bool { return isRecorderName(f.Raw.Name) && l.isRecorded() }

// misfit deals with a column whose values do not fit the role of its name. meant says that most of
// them do. Only a script must have it fit, unless it is a log with uses of its own for that name.
func (l *Log) misfit(f *Field, why error, meant bool) error {
	isForeign := func(f *Field) bool {
		return f.Given == Action || f.Open() && !cell.OneOf(cell.Lower(f.Raw.Name), "dt result state")
	}
	if f.Given != "" || l.Script && (meant || l.Fields.First(isForeign) == nil) {
		return why
	}
	if l.Script {
		l.Warnf("%v; column %q is not read", why, f.Raw.Name)
	}
	return nil
}

// findDt finds the column of frame times. Under any name but "dt" its values must be those
// of frames: all of about one length.
func (l *Log) findDt() error {
	f := cmp.Or(l.Fields.Given(Dt), l.Fields.Named("dt"))
	if f == nil {
		f = l.Fields.First(func(f *Field) bool {
			return f.Open() && isDtName(f.Raw.Name) && f.Column != nil && lives.HoldsFrames(f.Column)
		})
	}
	if f == nil {
		return nil
	}
	isBits := f.holds(runtime.TypeBool) && holdsLabels(f)
	if !f.isNumeric() && !isBits || f.Survey.Time {
		return l.misfit(f, l.Errorf("column %q does not hold seconds", f.Raw.Name), false)
	}
	for row := range l.Rows {
		if f.Column.At(row) < 0 {
			why := fmt.Errorf("%s: dt is %s, but time cannot go back", l.Places.Text(row), f.Column.Text(row))
			return l.misfit(f, why, true)
		}
	}
	l.Dt = f
	leave(aStep, f)
	return nil
}

var resultsByName = map[string]runtime.Result{
	"running": runtime.Running, "success": runtime.Success, "failure": runtime.Failure,
}

// findResults reads how each row's last action stood, and returns the field that says so, or nil.
func (l *Log) findResults() (*Field, error) {
	f := l.Fields.Named("result")
	c := f.Typed()
	if c == nil || c.Missing == l.Rows {
		return nil, nil
	}
	isResult := func(text string) bool { _, ok := resultsByName[cell.Lower(text)]; return ok }
	if known := lists.Count(c.Values, isResult); known == 0 || known < len(c.Values) {
		row := 0
		for row < l.Rows-1 && (c.Text(row) == "" || isResult(c.Text(row))) {
			row++
		}
		why := fmt.Errorf("%s: unknown result %q", l.Places.Text(row), c.Text(row))
		return nil, l.misfit(f, hint.With(why, "a result is running, success or failure"), known > 0)
	}
	byCode := []runtime.Result{runtime.Success} // an empty cell comes first
	for _, value := range c.Values {
		byCode = append(byCode, resultsByName[cell.Lower(value)])
	}
	l.Results = make([]runtime.Result, l.Rows)
	for row := range l.Results {
		l.Results[row] = byCode[c.Code(row)+1]
	}
	leave("how the last action stood", f)
	return f, nil
}

// findStarted reads a column of bools that is true wherever the action changes.
func (l *Log) findStarted() {
	f := l.Fields.Named("started")
	if !f.holds(runtime.TypeBool) {
		return
	}
	started := make([]bool, l.Rows)
	for row := range started {
		started[row] = f.Column.Code(row) == 1
	}
	if l.Action == nil || l.isRecorded() || l.announcesActions(started) {
		l.Started = started
		leave("whether the action started", f)
	}
}

func (l *Log) announcesActions(started []bool) bool {
	changes, unannounced, none := 0, 0, slices.Index(l.Action.Values, cell.NoAction)
	for previous, row := range l.Sequences.Steps(l.Rows, nil) {
		if code := l.Action.Code(row); code >= 0 && code != none && code != l.Action.Code(previous) {
			changes, unannounced = changes+1, unannounced+cell.Bit(!started[row])
		}
	}
	// A flag for the start of the match is false at first, and then stays true.
	first := slices.Index(started, true)
	staysTrue := first != 0 && (first < 0 || !slices.Contains(started[first:], false))
	return !staysTrue && 50*unannounced <= changes
}

// findState returns the column of states, or nil. In a log that has none named
// state, that is one which holds only states of the brain.
func (l *Log) findState() *Field {
	states := cell.NewMatcher(l.States())
	named := l.Fields.Named("state")
	return cmp.Or(l.Fields.Given(State), l.Fields.First(func(f *Field) bool {
		if f.Column == nil || !f.Open() {
			return false
		}
		known := lists.Count(f.Column.Values, states.Has)
		if named == nil {
			return known > 1 && known == len(f.Column.Values)
		}
		return f == named && l.holdsStates(f.Column, known > 0)
	}))
}

// holdsStates reports whether a column names the states of a state machine:
// a few words, each of which lasts for some rows.
func (l *Log) holdsStates(c *column.Column, hasBrains bool) bool {
	const most = 64
	switch {
	case l.isRecorded() && l.Started != nil && c.Type != runtime.TypeNumber:
		return true
	case c.Type != runtime.TypeEnum || len(c.Values) > most:
		return false
	case l.Started != nil || hasBrains:
		return true
	case l.Dt == nil && l.Results == nil && l.Sequences.Count() == 1 && isListedBy(c):
		return false
	}
	shares := make([]float64, len(c.Values)+1)
	for row := range l.Rows {
		shares[c.Code(row)+1] += 1 / float64(l.Rows)
	}
	byChance := (1 - floats.Dot(shares, shares)) * float64(l.Rows-l.Sequences.Count())
	return float64(l.changes(c)) <= max(0.6*byChance, 0)
}

// changes counts the steps on which a column of words changes.
func (l *Log) changes(c *column.Column) (n int) {
	for previous, row := range l.Sequences.Steps(l.Rows, nil) {
		n += cell.Bit(c.Code(previous) != c.Code(row))
	}
	return n
}

// isListedBy reports whether a column's values last only because the rows are
// sorted by it, or list combinations: none comes back, or all last equally long.
func isListedBy(c *column.Column) bool {
	lengths := []int{1}
	for row := 1; row < c.Len(); row++ {
		if c.Code(row) != c.Code(row-1) {
			lengths = append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	return len(lengths) > 1 && (len(lengths) <= len(c.Values) || slices.Min(lengths) == slices.Max(lengths))
}

// isStateInDoubt reports whether the state may be one that the game tells the brain, such as
// "airborne". Its own is named after its actions, changes with an input, or lasts for
// seconds of frames.
func (l *Log) isStateInDoubt(inputs Fields) bool {
	const frames = 40
	const body = "air airborne ground grounded falling swimming underwater water ladder stunned frozen day night"
	isVouchedFor := l.Started != nil || len(l.Brain.States) > 0 || l.isRecorded()
	if l.State == nil || !l.State.Open() || l.Action == nil || isVouchedFor {
		return false
	}
	c, changes := l.State.Column, l.changes(l.State.Column)
	lasts := changes > 0 && l.Rows >= frames*changes && !cell.HasWord(strings.Join(c.Values, " "), body)
	explains := func(f *Field) bool { return evidence.ExplainsChanges(f.Column, c, l.Sequences) }
	return len(inputs) == 0 || !lasts && !namesAction(c, l.Action) && inputs.First(explains) == nil
}
