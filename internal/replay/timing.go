package replay

import (
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/outcome"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/timeline"
)

// Timing says how a brain was ticked as the log was written.
type Timing struct {
	timeline.Timing
	// Brief has some actions end on every frame, where the log does not say: those of no fixed
	// length under a die with a rare branch, or in a long count. Little else gives those a meaning.
	Brief bool
	// Unordered has each row judged alone, in the state that it names.
	Unordered bool
}

// with returns the same play under another timing.
func (p *Play) with(t Timing) *Play {
	q := *p
	q.Timing, q.ticks = t, p.timeline.Ticks(t.Timing)
	q.PerFrame = p.Action != nil && !t.Unordered && (p.Started != nil || p.Results != nil || p.Lengths != nil)
	return &q
}

// InOrder returns the same play with a tick on every row, in order, whatever timing fits its brain best.
func (p *Play) InOrder(lag int) *Play { return p.with(Timing{Timing: timeline.Timing{Lag: lag}}) }

// timed returns the play under the timing that fits a sample best.
func (p *Play) timed(ctx context.Context) *Play {
	if p.brief != nil && p.isBrief(ctx) {
		p = p.with(Timing{Brief: true})
	}
	const sampleRows, few, fewest, mostJumps = 12_000, 0.02, 10, 0.1
	sample := Sample(p.Stretches, sampleRows)
	plain := p.Design().Tally(ctx, sample)
	if plain.AnyFaults() <= few*plain.Decisions {
		return p
	}
	if p.stepwise {
		// A game's own recorder writes the same columns as an editor's, but a tick on each row.
		ticking := *p
		if ticking.stepwise = false; ticking.Design().Tally(ctx, sample).AnyFaults() < plain.AnyFaults()/2 {
			return &ticking
		}
	}
	if p.Started == nil && p.Results == nil && p.Dt == nil && p.Timeline.Order == "" {
		// Without a clock, the rows may be in no order at all.
		shuffled, mended := p.with(Timing{Unordered: true}), 0.0
		if model := shuffled.Design(); !model.Forgets {
			mended = plain.AnyFaults() - model.Tally(ctx, sample).AnyFaults()
		}
		if plain.jumps > mostJumps*plain.Rows || mended > max(few*plain.Rows, plain.AnyFaults()/2) {
			return shuffled
		}
	}
	if delay := lowering.Of(p.Brain).Def.Delay; p.PerFrame && delay > 0 && p.Frame > 0 {
		return p.with(Timing{Timing: timeline.Timing{Lag: int(math.Round(delay / p.Frame))}, Brief: p.Brief})
	}
	if !p.PerFrame || plain.AnyFaults() < fewest {
		return p
	}
	// Only a timing that mends half of the faults is no chance.
	best, least := p, plain.AnyFaults()/2
	for _, t := range p.timings() {
		trial := p.with(Timing{Timing: t, Brief: p.Brief})
		if faults := trial.Design().Tally(ctx, sample).AnyFaults(); faults < least {
			best, least = trial, faults
		}
	}
	return best
}

func (p *Play) findBrief(program *core.Program) {
	brief := make([]bool, len(p.Actions))
	for id, n := range program.Nodes {
		if !isLongCount(program, &n) && !hasRareBranch(program, &n) {
			continue
		}
		for _, under := range program.Nodes[id:n.End] {
			if under.Kind != core.Act || p.lengthOf(under.Action).Kind != timeline.Endless {
				continue
			}
			if a := &program.Actions[under.Action]; !a.Held && a.Lasts == None {
				brief[under.Action], p.brief = true, brief
			}
		}
	}
}

// many is the rounds of a long count, and the rolls in which a rare branch comes once.
const many = 20

// isLongCount reports whether a node repeats one action many times.
func isLongCount(p *core.Program, n *core.Node) bool {
	if n.Kind != core.Loop || n.Test == None || p.Nodes[n.Children[0]].Kind != core.Act {
		return false
	}
	return p.Values[RangeOf(p, &p.Tests[n.Test]).Least] >= many
}

func hasRareBranch(p *core.Program, n *core.Node) bool {
	return n.Kind == core.Roll && many*slices.Min(outcome.Shares(p, n, p.Values)) <= 1+odds.Tie
}

// isBrief reports whether the play is about as likely, or more so, if actions end on every
// frame. The other account is free to end one at any moment, and pays for that here. The
// price lets a rare branch come some three times too seldom, and no more.
func (p *Play) isBrief(ctx context.Context) bool {
	const sampleRows, price = 40_000, 3.5
	m, sample := p.Design(), Sample(p.Stretches, sampleRows)
	if slices.ContainsFunc(m.Nodes, func(n core.Node) bool { return isLongCount(m.Program, &n) }) {
		return true // no other account can follow the count
	}
	plain, brief := m.Tally(ctx, sample), p.with(Timing{Brief: true}).Design().Tally(ctx, sample)
	return brief.Cost < plain.Cost+price*plain.unforeseen
}

// timings lists those worth trying: a logger that is a few rows late, and the period that
// the runs of actions show, with a lag of a few rows or of a few thoughts.
func (p *Play) timings() (all []timeline.Timing) {
	const mostLag = 3
	for lag := 1; lag <= mostLag; lag++ {
		all = append(all, timeline.Timing{Lag: lag})
	}
	if period := p.timeline.Period(); period > 1 {
		for _, lag := range []int{0, 1, 2, period, 2 * period} {
			all = append(all, timeline.Timing{Lag: lag, Period: period})
		}
	}
	return all
}
