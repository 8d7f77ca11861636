package role

import (
	"cmp"
	"slices"

	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/lives"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// OrderColumns tells by their names alone which columns may number a log's rows, hold
// their time, and count their frames.
func OrderColumns(fields Fields) (index, time, counter Fields) {
	named := func(is func(name string) bool) Fields {
		return fields.Filter(func(f *Field) bool { return f.Given == "" && !f.Enum && is(f.Raw.Name) })
	}
	if time = named(isTimeName); fields.Given(Time) != nil {
		time = Fields{fields.Given(Time)}
	}
	return named(isIndexName), time, named(isFramesName)
}

// isFramesName reports whether a counter of that name may count frames or turns.
func isFramesName(name string) bool {
	isNumbering := isIDName(name) || isIndexName(name) || name == "n"
	return isCounterName(name) && (!isNumbering || cell.HasWord(name, "frame tick step"))
}

// surelyCountsFrames reports whether a counter of that name can mean nothing else.
func surelyCountsFrames(name string) bool {
	return isCounterName(name) && cell.HasWord(name, "frame frames framecount tick ticks timestep")
}

// orderKeys returns the fields that may order the rows, the most exact first.
func (l *Log) orderKeys() Fields {
	fields := l.Fields.Filter((*Field).isNumeric)
	index, times, counters := OrderColumns(fields)
	whole := func(f *Field) bool { return f.Column.Type == runtime.TypeInteger }
	frames := counters.Filter(func(f *Field) bool { return whole(f) && surelyCountsFrames(f.Raw.Name) })
	dates := fields.Filter(func(f *Field) bool { return f.Open() && f.Survey.Time })
	unnamed := fields.Filter(func(f *Field) bool { return f.Open() && f.IsIndex() })
	return slices.Concat(frames, times, dates, slices.Concat(counters, index, unnamed).Filter(whole))
}

// arrange puts the rows in the game's order, and finds their sequences. Frames that were
// played again keep only their last playing, unless every row is wanted.
func (l *Log) arrange() {
	if !l.findOrder() {
		l.findHiddenEpisodes()
	}
	o := &l.Order
	if o.Joined {
		l.InFile = nil
	}
	if o.Rows != nil && !l.EveryRow {
		o.Rows, o.Void = column.Pick(o.Rows, group.Where(len(o.Rows), func(at int) bool { return !o.Void[at] })), nil
	}
	if o.Agent != nil {
		l.hiddenAgent = l.Fields.First(func(f *Field) bool { return f.Column == o.Agent })
	}
	if o.Rows != nil {
		l.Select(o.Rows)
	}
	if o.Rows != nil || o.Joined {
		l.findSequences()
	}
}

// findHiddenEpisodes is for a log whose clock goes up and down. Shuffled rows that share their
// stamps may have a column of episodes that no name gave away, such as "round", so the first
// few labels are tried as one.
func (l *Log) findHiddenEpisodes() {
	const fewestStamps, mostTries = 50, 6
	disordered := l.orderKeys().First(func(f *Field) bool {
		p, stamps := lives.PaceOf(f.Column, nil), group.Of(f.Column, min(l.Rows, firstRows)).Count()
		return !l.asClock(f).Weak && 2*p.Falls > p.Rises && 2*p.Rises > p.Falls && stamps >= fewestStamps
	})
	if disordered == nil {
		return
	}
	labels := l.Fields.Filter(mayLabel)
	for _, f := range labels[:min(len(labels), mostTries)] {
		if l.hiddenEpisode = f; l.findOrder() {
			return
		}
	}
	l.hiddenEpisode = nil
	if l.findSequences(); !l.EveryRow {
		l.Warnf("column %q goes up and down, and rows share its values, so their order is not known and no timer "+
			"can be followed (log a frame counter, or name the columns of episodes and agents)", disordered.Raw.Name)
	}
}

// mayLabel reports whether a field could tell agents or episodes apart. An "id" could.
func mayLabel(f *Field) bool {
	name := f.Raw.Name
	isClock := f.Survey.Time || isTimeName(name) || isFramesName(name)
	return f.Open() && holdsLabels(f) && !isMeasureName(name) && !isClock
}

// findOrder finds the key and the order that it gives, and reports whether there is one.
func (l *Log) findOrder() bool {
	l.findSequences()
	rows := lives.Rows{
		Files: l.InFile, Episodes: l.Episodes, Agents: l.Agents, Sequences: l.Sequences,
		Marks: l.Marks.Columns(), Agent: l.Agent.Typed(), Same: l.sameRows,
		Labels: l.Fields.Without(l.Marks...).Filter(mayLabel).Columns(), Paused: l.Fields.First(mayMarkPauses).Typed(),
	}
	if l.InFile != nil {
		rows.Episodes = l.marked(nil)
	}
	// To turn a log round, or to void much of it, is the last resort: the column may only
	// count down to a shot, or number the frames of an animation.
	for _, f := range l.orderKeys().Without(l.Marks...).Without(l.Agent) {
		key := l.asClock(f)
		if key.Weak && l.Key != nil {
			break
		}
		switch order, ok := lives.Arrange(rows, key); {
		case !ok, order.Reversed && key.MayCountDown && !f.Open():
		case !order.Reversed && 3*order.Voided <= l.Rows:
			l.Order, l.Key = order, f
			return true
		case l.Key == nil:
			l.Order, l.Key = order, f
		}
	}
	return l.Key != nil
}

// sameRows reports whether two rows are alike in every column.
func (l *Log) sameRows(a, b int) bool {
	return !slices.ContainsFunc(l.Fields, func(f *Field) bool {
		return f.Column != nil && cmp.Compare(f.Column.At(a), f.Column.At(b)) != 0
	})
}
