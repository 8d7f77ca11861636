package role

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/evidence"
	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/lives"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// A clock is a column that counts time or rows. It tells where episodes begin,
// and how long rows last.
type clock struct {
	*Field
	lives.Pace
	reason Reason
	// restarts holds the rows where it falls most of the way back.
	restarts []int
}

// findClocks returns the timestamps and the counters.
func (l *Log) findClocks() (clocks []clock) {
	for _, f := range l.Fields.Without(l.Marks...).Without(l.Agent, l.State, l.Dt) {
		if f.Given != Time && (f.Given != "" || f.LeftOut != "" || !mayCount(f)) {
			continue
		}
		c := l.follow(f)
		switch {
		case f.Given == Time || c.isTimestamp():
			c.reason = aTimestamp
		case !f.holds(runtime.TypeInteger) || !c.isCounter(f.IsIndex() && f == l.Fields[0], l.Action):
			continue
		case f.IsIndex() || isIndexName(f.Raw.Name):
			c.reason = anIndex
		default:
			c.reason = aCounter
		}
		clocks = append(clocks, c)
		leave(c.reason, f)
	}
	return clocks
}

// mayCount is a quick test that spares most columns a pass over all the rows.
func mayCount(f *Field) bool {
	if !f.isNumeric() {
		return false
	}
	rows, falls := min(f.Column.Len(), 200), 0
	for row := 1; row < rows; row++ {
		falls += cell.Bit(f.Column.At(row) < f.Column.At(row-1))
	}
	isNamed := f.Survey.Time || f.IsIndex() || isTimeName(f.Raw.Name) || isCounterName(f.Raw.Name)
	return isNamed || f.Open() && 4*falls < rows && (f.holds(runtime.TypeInteger) || f.isDate())
}

// follow measures how a column moves along each sequence.
func (l *Log) follow(f *Field) clock {
	c, least := clock{Field: f, Pace: l.asClock(f).Pace}, f.Survey.Numbers.Min
	if c.Falls == 0 {
		return c
	}
	for previous, row := range l.Sequences.Steps(l.Rows, nil) {
		from, to := f.Column.At(previous), f.Column.At(row)
		if to < from && from < cell.Huge && to-least <= (from-least)/2 {
			c.restarts = append(c.restarts, row)
		}
	}
	return c
}

func (c clock) steps() int { return c.Rises + c.Falls + c.Ties }

// rarelySlips reports whether nearly every fall is a restart.
func (c clock) rarelySlips() bool { return 10*(c.Falls-len(c.restarts)) <= c.Rises }

func (f *Field) isDate() bool {
	_, isEpoch := lives.EpochUnit(f.Survey.Numbers.Min, f.Survey.Numbers.Max)
	return f.Survey.Time || isEpoch
}

func (c clock) isTimestamp() bool {
	rising := c.Rises > 0 && c.Rises >= 3*c.Falls && c.rarelySlips()
	if isTimeName(c.Raw.Name) {
		return c.isDate() || rising || cell.HasWord(c.Raw.Name, "timestamp")
	}
	return c.Survey.Time || c.isDate() && rising && 2*c.Rises > c.steps() && c.Column.Len() >= 20
}

func (c clock) isCounter(first bool, action *column.Column) bool {
	name := c.Raw.Name
	// Rows may have been shuffled since they were numbered.
	countsUp := func() bool { return 2*c.Ones > c.steps() && (c.Falls < 4 || !evidence.Settles(c.Column, action)) }
	if (first || isIndexName(name)) && (nearlyUnique(c.Column) || countsUp()) {
		return true
	}
	if isCounterName(name) && !isIndexName(name) {
		// Interleaved agents share a frame, and a log may skip frames.
		rising := c.Rises >= max(2, 2*c.Falls) && 20*c.Rises >= c.steps() && c.rarelySlips()
		return rising && (!isIDName(name) || 2*c.Rises > c.steps()) && !c.isEnumerated()
	}
	// Under any other name it must tick on nearly every row, for long, and say
	// little of the action.
	const long = 100
	ticks := c.steps() >= long*(c.Falls+1) && 100*c.Ones >= 95*c.steps()
	return ticks && !c.isEnumerated() && !evidence.Settles(c.Column, action)
}

// isEnumerated reports whether a column goes round as the inner loop of a
// table of all combinations does. Episodes of one length look the same, so the
// name has the last word.
func (c clock) isEnumerated() bool {
	if len(c.restarts) == 0 || isCounterName(c.Raw.Name) && c.restarts[0] > 4 {
		return false
	}
	for i, row := range c.restarts {
		if row != (i+1)*c.restarts[0] {
			return false
		}
	}
	return true
}

// chooseClocks picks the timestamp that gives the time of each row, and the counter that shows
// where rows are missing. An index does so only where one agent has all the rows, and nothing
// better counts them.
func (l *Log) chooseClocks(clocks []clock) {
	const shortestLap = 20
	var index *Field
	l.Clock = l.Fields.Given(Time)
	for _, c := range clocks {
		switch runsOn := c.Rises > shortestLap*c.Falls; {
		case c.reason == aTimestamp && c.Rises > 4*c.Falls:
			l.Clock = cmp.Or(l.Clock, c.Field)
		case c.reason == aCounter && runsOn && isFramesName(c.Raw.Name):
			l.Counter = cmp.Or(l.Counter, c.Field)
		case c.reason == anIndex && runsOn:
			index = c.Field
		}
	}
	if l.Agents == nil && l.Clock == nil && l.Dt == nil {
		l.Counter = cmp.Or(l.Counter, index)
	}
}

// shortestEpisode is in rows. What starts over more often is an input, as the step of a combo is.
const shortestEpisode = 20

// splitEpisodes starts an episode for an agent wherever a clock restarts, or else after each
// row that says that one has ended. Where a column marks episodes, only the log's own time
// or frames can show that an id has been used again.
func (l *Log) splitEpisodes(clocks []clock) {
	for _, c := range clocks {
		isMain := c.Field == l.Clock || l.Clock == nil && c.Field == l.Counter && surelyCountsFrames(c.Raw.Name)
		isShuffled := c.reason == anIndex && 2*c.Ones <= c.Rises
		isLong := c.LeftOut != "" || c.steps() >= shortestEpisode*c.Falls
		startsAgain := c.Falls > 0 && c.Rises >= 2*c.Falls && !isShuffled && isLong
		if startsAgain && (isMain || len(l.Marks) == 0 && c.restarts != nil) {
			l.split(Fields{c.Field}, "starts again", func(previous, row int) bool {
				_, restarts := slices.BinarySearch(c.restarts, row)
				return restarts || c.Field == l.Key && c.Column.At(row) < c.Column.At(previous)
			})
			return
		}
	}
	ends := l.Fields.Filter(func(f *Field) bool {
		return len(l.Marks) == 0 && f.LeftOut == anOutcome && isEndName(f.Raw.Name) &&
			f.holds(runtime.TypeBool) && shortestEpisode*group.Of(f.Column, l.Rows).Runs() <= 2*l.Rows
	})
	hasEnded := func(row int) bool { return ends.First(func(f *Field) bool { return f.Column.Code(row) == 1 }) != nil }
	if len(ends) > 0 {
		l.split(ends, "turns true", func(previous, row int) bool { return hasEnded(previous) && !hasEnded(row) })
	}
}

// split starts an episode at each step that breaks, and says which fields do what there.
func (l *Log) split(fields Fields, does string, breaks func(previous, row int) bool) {
	laps, before := make(group.Groups, l.Rows), l.Episodes.Count()
	for previous, row := range l.Sequences.Steps(l.Rows, nil) {
		laps[row] = laps[previous] + int32(cell.Bit(breaks(previous, row)))
	}
	// Each lap first shows after the one before it, so laps are numbered as groups are.
	if l.setEpisodes(group.Cross(l.Episodes, laps)); !l.EveryRow && l.Episodes.Count() > before {
		l.Notef(`column "%s" %s, which marks %d episodes (--episode names another column)`,
			strings.Join(fields.Names(), `" or "`), does, l.Episodes.Count())
	}
}

func mayMarkPauses(f *Field) bool {
	isNamed := saysOnly(f.Raw.Name, "paused pause", "is game in menu")
	return isNamed && f.Open() && f.holds(runtime.TypeBool) && !column.IsConstant(f.Column)
}

// findPaused finds the bool that says that the game is paused. It is known by its name,
// and by the action and most measurements standing still while it holds.
func (l *Log) findPaused(inputs Fields) {
	paused := l.Fields.First(mayMarkPauses)
	if paused == nil || cmp.Or(l.Clock, l.Counter, l.Dt) == nil {
		return
	}
	signals := append(inputs.Filter((*Field).isNumeric), &Field{Column: l.Action}).Columns()
	steps, moves := 0, 0
	for previous, row := range l.Sequences.Steps(l.Rows, nil) {
		if paused.Column.Code(previous) == 1 && paused.Column.Code(row) == 1 {
			steps += len(signals)
			moves += lists.Count(signals, func(c *column.Column) bool { return math.Abs(c.At(row)-c.At(previous)) > 0 })
		}
	}
	if 4*moves < steps {
		l.Paused = paused
		leave("marking pauses", paused)
	}
}
