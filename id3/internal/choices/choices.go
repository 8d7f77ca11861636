// Package choices finds the rows of a log on which its agents were free to choose.
//
// An endless action is chosen anew on every frame. One that ends by itself is chosen
// only where it starts, and a later step of a combo is not chosen at all. A tree that
// is learned from the choices alone has the odds of choices, not shares of time.
package choices

import (
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// A Play is a log whose rows follow each other, with what each was to its agent.
// Actions are codes of the table's action column.
type Play struct {
	*timeline.Timeline
	// Names, Lengths and Fixed have an entry for each action. Fixed marks those that always take
	// the same time, unless cut short.
	Names   []string
	Lengths []timeline.Length
	Fixed   []bool
	// Frames says that actions last over many rows. Otherwise each row is a turn.
	Frames bool
	Combos

	// The rest have an entry for each row. Results says how the action of the row before stood.
	Results        []runtime.Result
	Starts, Chosen []bool
	// Choice is the row that chose what goes on here: itself, or the start of its action or
	// combo. It is -1 where the log does not show that.
	Choice []int32
	// Told marks the rows that are no evidence: those that a filter rejects, and those that
	// rest on unknown memory. An agent is told what the log did there, and is not asked.
	Told []bool
}

// Options say what is not to be read into the runs of a log.
type Options struct {
	// Endless lists actions that have no end of their own, however regular their runs are.
	// NoLengths says that of all, unless the log reports their results.
	Endless   []int
	NoLengths bool
	// NoCombos makes a choice of every start.
	NoCombos bool
}

// New works out the choices of a log.
func New(t *dataset.Table, opts Options) *Play {
	log := timeline.New(t)
	p := &Play{Timeline: log, Names: slices.Concat(t.Action.Values, t.Action.Unlisted), Told: make([]bool, t.Len())}
	const shortFrame, longRun = 0.11, 2.5
	p.Frames = t.Dt != nil && log.Frame < shortFrame || float64(t.Len()) >= longRun*float64(len(log.Runs))
	p.measure(opts)
	p.Starts = log.Starts(p.Lengths)
	if p.Results = t.Results; t.Results == nil || t.Started == nil {
		p.Results = p.ends()
	}
	testsPrevious := slices.ContainsFunc(t.Inputs, IsPrevious) && (!p.Frames || t.Started != nil)
	if !opts.NoCombos && !testsPrevious {
		p.Combos = p.findCombos()
	}
	p.markChoices()
	for row := range p.Told {
		p.Told[row] = !t.Chosen(row)
	}
	return p
}

// Action returns a row's action, or -1. The row may be -1.
func (p *Play) Action(row int32) int {
	if row < 0 {
		return -1
	}
	return p.Table.Action.Code(int(row))
}

// Endless reports whether an action has no end of its own.
func (p *Play) Endless(action int) bool {
	return action >= 0 && p.Lengths[action].Kind == timeline.Endless
}

// IsPrevious reports whether an input holds the last action to have ended.
func IsPrevious(in *dataset.Column) bool { return in.Name == runtime.PreviousAction }

// Changes counts the rows whose action is not that of the agent's row before.
func (p *Play) Changes() (count int) {
	for _, r := range p.Runs {
		if first := r.Rows[0]; p.Action(p.Before[first]) != r.Action && p.Table.Chosen(int(first)) {
			count++
		}
	}
	return count
}

// CommonestShare returns the share of the rows that the commonest action has.
func (p *Play) CommonestShare() float64 {
	rows := make([]int, len(p.Names))
	for _, r := range p.Runs {
		rows[r.Action] += len(r.Rows)
	}
	return float64(slices.Max(rows)) / float64(p.Table.Len())
}

// ReadsLengths reports whether the runs alone say that some action lasts a fixed time.
func (p *Play) ReadsLengths() bool {
	return slices.Contains(p.Fixed, true) && (p.Table.Results == nil || p.Table.Started == nil)
}

// SameState reports whether two rows are in one state, as all are in a log without any.
func (p *Play) SameState(a, b int32) bool {
	state := p.Table.State
	return state == nil || state.Code(int(a)) == state.Code(int(b))
}

// measure sets the lengths: by the log's own results if it has them, or else by its runs.
func (p *Play) measure(opts Options) {
	p.Lengths = p.Timeline.Lengths()
	p.Fixed = make([]bool, len(p.Lengths))
	byAction := func() []float64 { return make([]float64, len(p.Lengths)) }
	runs, ends, repeats, seconds := byAction(), byAction(), byAction(), byAction()
	told := p.Table.Results != nil && p.Table.Started != nil
	for _, r := range p.Runs {
		runs[r.Action]++
		again := p.Action(r.Next) == r.Action
		n := p.Lengths[r.Action]
		if again || n.Kind == timeline.Timed && p.RanOut(r, n) && p.Seconds(r) > 1.5*n.Seconds {
			repeats[r.Action]++
		}
		if told && r.Next >= 0 && p.Table.Results[r.Next] != runtime.Running || !told && again {
			ends[r.Action], seconds[r.Action] = ends[r.Action]+1, seconds[r.Action]+p.Seconds(r)
		}
	}
	// What can be cut short, is long and never starts again is less likely an
	// animation than a spell of patrolling, which a game may never say has ended.
	const longestAnimation, someRepeats = 1.5, 0.03
	for action := range p.Lengths {
		n := &p.Lengths[action]
		timed, startsAgain := n.Kind == timeline.Timed, repeats[action] >= someRepeats*runs[action]
		spell := timed && !n.Commit && n.Seconds > longestAnimation && !startsAgain
		takenForEndless := spell || opts.NoLengths && timed || slices.Contains(opts.Endless, action)
		switch {
		case !p.Frames:
			*n = timeline.Length{Kind: timeline.Instant}
		case told && ends[action] == 0, p.Names[action] == cell.NoAction, !told && takenForEndless:
			*n = timeline.Length{}
		case n.Kind == timeline.Endless && ends[action] > 0:
			*n = timeline.Length{Kind: timeline.Timed, Seconds: seconds[action] / ends[action]}
		default:
			p.Fixed[action], n.Commit = timed, n.Commit && !told
		}
	}
}

// ends returns the results that a game would have reported.
func (p *Play) ends() []runtime.Result {
	results := make([]runtime.Result, p.Table.Len())
	for _, r := range p.Runs {
		n := p.Lengths[r.Action]
		if n.Kind == timeline.Endless {
			continue
		}
		for _, row := range r.Rows[1:] {
			if p.Starts[row] {
				results[row] = runtime.Success
			}
		}
		if r.Next >= 0 && (n.Commit || !p.Fixed[r.Action] || p.RanOut(r, n)) {
			results[r.Next] = runtime.Success
		}
	}
	return results
}

func (p *Play) markChoices() {
	p.Chosen, p.Choice = make([]bool, p.Table.Len()), slices.Repeat([]int32{-1}, p.Table.Len())
	for _, r := range p.Runs {
		// A log may begin in the middle of an action.
		unseen := r.First && p.Table.Started == nil && p.Fixed[r.Action] && !p.RanOut(r, p.Lengths[r.Action])
		for i, row := range r.Rows {
			switch step := p.IsStep(r.Action) || p.isRepeat(row); {
			case p.Endless(r.Action) || p.Starts[row] && !step && (!unseen || i > 0):
				p.Chosen[row], p.Choice[row] = true, row
			case p.Before[row] >= 0 && (!p.Starts[row] || p.Results[row] == runtime.Success):
				p.Choice[row] = p.Choice[p.Before[row]]
			}
		}
	}
}

// IsEvidence reports whether a row is a choice that may be learned from.
func (p *Play) IsEvidence(row int32) bool { return p.Chosen[row] && !p.Told[row] }

// Rows returns the rows that are evidence.
func (p *Play) Rows() []int32 {
	return slices.DeleteFunc(lists.Range(p.Table.Len()), func(row int32) bool { return !p.IsEvidence(row) })
}
