package role

import (
	"cmp"

	"github.com/playtree/playtree/dataset/internal/lives"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/wording"
)

// Settle follows the rows of a log that has been judged, and notes what that took. given is the
// unit that the user named, and isSample says that any row may have lost the ones before it.
func (l *Log) Settle(given lives.Unit, timeless, isSample bool) (lives.Timeline, error) {
	log := lives.Log{
		Rows: l.Rows, Episodes: l.Episodes, Sequences: l.Sequences, Order: l.Order,
		Clock: l.asClock(l.Clock), Dt: l.asClock(l.Dt), Counter: l.asClock(l.Counter), Paused: l.Paused.Typed(),
		Action: l.Action, Started: l.Started, Recorded: l.Script || l.isRecorded(),
		Same: l.sameRows, Given: given, Timeless: timeless,
		// In a script for play, an empty cell is the default step of one second.
		Blank: float64(cell.Bit(l.EveryRow)),
	}
	firsts := l.InFile.Firsts()
	log.Cut = func(row int) bool { return isSample || l.runsOnFromFile(row, firsts) }
	line, err := lives.Settle(log)
	if err != nil {
		return line, l.Errorf("%w", err)
	}
	line.Summary.Order, line.Summary.Clock = l.Key.Shown(), cmp.Or(l.Dt, l.Clock).Shown()
	if l.Script && l.Dt == nil && l.Clock != nil && l.Clock.Given == "" {
		l.Notef("dt is the time between the rows of column %q (--ignore leaves it out)", l.Clock.Raw.Name)
	}
	if line.Doubt != "" && !l.Script {
		l.Notef("%s", line.Doubt)
	}
	if line.Doubled > 0 {
		l.Notef("column %q repeats its frame on %s; the rows differ, so they all count", l.Counter.Shown(),
			wording.Counted(line.Doubled, "row"))
	}
	l.noteTimeline(line.Summary)
	return line, nil
}

// asClock returns a field of times or frames as package lives takes it. Nil stays nil.
func (l *Log) asClock(f *Field) *lives.Clock {
	if f == nil {
		return nil
	}
	if l.clocks[f] == nil {
		name, numbers := f.Raw.Name, f.Survey.Numbers
		sure, isTime := f.Given == Time || f.isDate(), isTimeName(name) && cell.Lower(name) != "t"
		inDoubt := !sure && !surelyCountsFrames(name)
		l.clocks[f] = &lives.Clock{
			Column: f.Column, Pace: lives.PaceOf(f.Column, l.Sequences), Dates: f.Survey.Time,
			Least: numbers.Min, Greatest: numbers.Max, Sure: sure, Weak: inDoubt && !isTime, MayCountDown: inDoubt,
		}
	}
	return l.clocks[f]
}

// runsOnFromFile reports whether a row is of the episode that the file before its own ended in.
// firsts holds the first row of each file.
func (l *Log) runsOnFromFile(row int, firsts []int32) bool {
	sharesEpisode := func(other int32) bool {
		return l.Marks.First(func(f *Field) bool { return f.Column.At(row) != f.Column.At(int(other)) }) == nil
	}
	file := l.InFile.At(row)
	if file == 0 || !sharesEpisode(firsts[file]-1) {
		return false
	}
	// Each session's recorder counts episodes from the start.
	return !l.isRecorded() || !sharesEpisode(firsts[file-1])
}

func (l *Log) noteTimeline(s lives.Summary) {
	switch {
	case l.Order.Reversed:
		l.Notef("column %q falls from row to row, so the log is read from its end", s.Order)
	case s.Reordered > 0:
		l.Notef("put %s in the order of column %q", wording.Counted(s.Reordered, "row"), s.Order)
	}
	if s.Repeated > 0 {
		l.Notef("%s of frames that come again count for nothing: the last row of each frame does",
			wording.Counted(s.Repeated, "row"))
	}
	if s.Pauses > 0 {
		l.Notef("the game stands still in %s, whose time does not count", wording.Counted(s.Pauses, "pause"))
	}
	if s.Gaps > 0 {
		l.Notef("rows are missing in %s, after which an agent's memory is not known", wording.Counted(s.Gaps, "gap"))
	}
}
