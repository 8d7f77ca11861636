package replay

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// Play is a log with all that can be told of how it was written.
type Play struct {
	*Log
	Timing
	// Brain has lines: see [WithLines].
	Brain *runtime.Brain
	// Stretches hold all lives that have a row to judge.
	Stretches []Stretch
	// PerFrame says that an action may last for several rows. Otherwise each is a decision.
	PerFrame bool
	// Frame is the usual seconds from one row to the next, or 0 without a clock.
	Frame float64
	// Lengths is nil unless it had to be told from the runs of actions how long they
	// last. It goes by the log's codes.
	Lengths []timeline.Length
	// Recorded marks the brain's instant steps that the log has rows for. It is nil if it cannot have any.
	Recorded []bool

	timeline *timeline.Timeline
	// mayEnd and mayRepeat are by row, and go with Lengths.
	mayEnd, mayRepeat []bool
	// brief marks the actions that [Timing.Brief] is about.
	brief []bool
	// ticks yields those of a stretch, under the timing.
	ticks func(rows []int32) iter.Seq[timeline.Tick]
	// instants has the log's actions that take no time in the brain: for each its step, or None for a condition.
	instants map[int32]int32
	// stepwise says that an editor's recorder may have written the log, with several rows for a step.
	stepwise bool
}

// NewPlay binds a table to a brain, and works out its timing.
func NewPlay(ctx context.Context, brain *runtime.Brain, table *dataset.Table) (*Play, error) {
	brain, err := WithLines(brain)
	if err != nil {
		return nil, err
	}
	log, err := Bind(brain, table)
	if err != nil {
		return nil, err
	}
	program := lowering.Of(brain).Program
	p := (&Play{Log: log, Brain: brain, timeline: timeline.New(table)}).with(Timing{})
	if table.Action == nil {
		return p, nil
	}
	p.Stretches = stretches(table, forgets(program))
	if table.Dt != nil {
		p.Frame = p.timeline.Frame
	}
	p.stepwise = table.Results != nil && table.Started != nil && program.RestartNextTick
	p.findInstants()
	if !p.PerFrame && p.comesInRuns() {
		p.PerFrame = true
		p.findEndings()
		p.findBrief(program)
	}
	return p.timed(ctx), ctx.Err()
}

// Tolerance returns by how many seconds a time of that length may be off in the log,
// through frames, rounding and lost rows, without being another time.
func (p *Play) Tolerance(seconds float64) float64 {
	const frames, longest, drift = 1.25, 0.15, 0.02
	return max(min(frames*p.Frame, longest), drift*seconds)
}

// findInstants finds what an editor's recorder writes as an action, though the brain
// has it as an instant step or a condition.
func (p *Play) findInstants() {
	l := lowering.Of(p.Brain)
	names := slices.Clone(l.Steps)
	for _, in := range l.Def.Inputs {
		isCondition := in.Node != "" || len(l.Steps) > 0 || l.RestartNextTick
		if in.Type == runtime.TypeBool && isCondition {
			names = append(names, in.Name)
		}
	}
	recorded := make([]bool, len(l.Steps))
	if len(l.Steps) > 0 && p.hasSharedSteps() {
		p.Recorded = recorded // such a log would have them, so it may be that play skips all
	}
	for action, at := range cell.Pair(p.Actions, names) {
		if at < 0 || action < len(l.Actions) {
			continue
		}
		if p.instants == nil {
			p.instants = map[int32]int32{}
		}
		if p.instants[int32(action)] = None; at < len(l.Steps) {
			p.instants[int32(action)], recorded[at], p.Recorded = int32(at), true, recorded
		}
	}
}

// hasSharedSteps reports whether several actions start in one step, as only in the log of an editor's recorder.
func (p *Play) hasSharedSteps() bool {
	return p.stepwise && p.Dt != nil && slices.ContainsFunc(p.timeline.Runs, func(r timeline.Run) bool {
		return r.Whole() && p.Dt[r.Rows[0]] == 0
	})
}

// comesInRuns reports whether actions repeat well beyond chance.
func (p *Play) comesInRuns() bool {
	const enough, errors = 50_000, 3
	counts := make([]float64, len(p.Actions)+1)
	var pairs, repeats, chance float64
	for _, s := range p.Stretches {
		for i := 1; i < len(s.Rows) && pairs < enough; i++ {
			action := p.ActionAt(s.Rows[i])
			counts[action+1]++
			if pairs++; action == p.ActionAt(s.Rows[i-1]) {
				repeats++
			}
		}
	}
	for _, n := range counts {
		chance += n * n / (pairs * pairs)
	}
	return repeats-pairs*chance > errors*math.Sqrt(pairs*chance*(1-chance))
}

// findEndings tells from the lengths of the runs where actions may have ended by themselves.
func (p *Play) findEndings() {
	p.Lengths, p.mayEnd, p.mayRepeat = p.timeline.Lengths(), make([]bool, p.Len()), make([]bool, p.Len())
	starts := p.timeline.Starts(p.Lengths)
	for _, run := range p.timeline.Runs {
		length, once := p.Lengths[run.Action], true
		for _, row := range run.Rows[1:] {
			p.mayEnd[row], p.mayRepeat[row] = starts[row], length.Kind == timeline.Endless
			once = once && !starts[row]
		}
		if run.Next >= 0 {
			// An action that always comes twice seems to be one of twice the length.
			p.mayEnd[run.Next], p.mayRepeat[run.Next] = p.timeline.RanOut(run, length), once && len(run.Rows) > 1
		}
	}
}

// lengthOf returns how long one of Actions was found to last, or else the zero Length.
func (p *Play) lengthOf(action int32) timeline.Length {
	if code := slices.Index(p.actions, action); code >= 0 && p.Lengths != nil {
		return p.Lengths[code]
	}
	return timeline.Length{}
}
