package audit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/replay"
)

// mended is a design with the edits and the rules that explain a log.
type mended struct {
	// model is the design with its edits.
	model   *replay.Model
	version version
	rules   []*rule
	columns *columns
	// sweep is of the search's sample, under model.
	sweep *sweep
	// exhausted says that the search stopped at one of its limits.
	exhausted bool
}

// risk is the odds that chance alone gives an edit, or a rule.
const risk = 0.002

// A candidate is a version with its replay, if that has been made.
type candidate struct {
	version version
	trace   *trace
	// gain is on the version that it was made from.
	gain float64
}

// A search holds the best version so far.
type search struct {
	ctx    context.Context
	play   *replay.Play
	sample []replay.Stretch
	// bar is the gain that an edit must bring.
	bar float64
	candidate
}

// mend edits a design until it explains a sample of the play.
func mend(ctx context.Context, play *replay.Play) *mended {
	p := lowering.Of(play.Brain).Program
	s := search{ctx: ctx, play: play, sample: searchSample(play)}
	s.bar = math.Log(float64(2*(len(p.Tests)+len(p.Numbers))+1) / risk)
	s.version, s.trace = version{design: p}, replayed(ctx, play.Design(), s.sample, true)
	const maxRounds = 20
	round := 0
	for round < maxRounds && ctx.Err() == nil && s.improve() {
		round++
	}
	space := newColumns(s.trace.model)
	rules, exhausted := findRules(ctx, s.trace, space)
	return &mended{s.trace.model, s.version, rules, space, s.trace.sweep(), exhausted || round == maxRounds}
}

// searchSample returns the stretches that the search reads: some tens of thousands of
// decisions, within a limit on their frames.
func searchSample(play *replay.Play) []replay.Stretch {
	const decisions, mostRows, probeRows = 40_000, 300_000, 20_000
	var rows, decided float64
	for _, s := range replay.Sample(play.Stretches, probeRows) {
		for f := range play.Frames(s) {
			if rows++; f.Decided {
				decided++
			}
		}
	}
	return replay.Sample(play.Stretches, int(min(mostRows, decisions*odds.Ratio(rows+1, decided+1))))
}

func (s *search) replay(v version, rates replay.Rates) *trace {
	return replayed(s.ctx, s.play.Model(v.program(), rates), s.sample, true)
}

// sweepIsExact reports whether a sweep's score needs no replay to bear it out: a frame
// leaves nothing to the next, or so little that a large tree is not worth a replay for each edit.
func (s *search) sweepIsExact() bool {
	const fewNumbers = 50
	p := s.version.design
	if len(p.Numbers) <= fewNumbers && (s.play.PerFrame || len(knobsOf(p, false)) > 0) {
		return false
	}
	return s.trace.model.Forgets
}

// improve makes the best edit, or several that have nothing to do with each other, and
// reports whether there was any.
func (s *search) improve() bool {
	if rates := s.trace.Rates(); !rates.Near(s.trace.model.Rates) {
		s.trace = s.replay(s.version, rates)
	}
	var next candidate
	if w := s.trace.sweep(); s.sweepIsExact() {
		convinces := func(sum *sweepScore) bool { return sum.promises(s.bar) && sum.convinces(s.bar) }
		next = s.applyApart(w.proposals(convinces))
	} else {
		next = s.tryBest(w)
	}
	if dice := s.reweigh(); dice.gain > next.gain {
		next = dice
	}
	if next.gain == 0 {
		return false
	}
	if next.trace == nil {
		next.trace = s.replay(next.version, s.trace.Rates())
	}
	s.candidate = next
	return true
}

// reweigh gives the dice the odds of play. Its gain counts the rolls that the log does not show,
// as that of an edit does; else a die that nearly always falls one way would pass for a missing branch.
func (s *search) reweigh() candidate {
	weights, gain := reweighed(s.trace)
	if gain == 0 {
		return candidate{}
	}
	v := s.version.weighted(weights)
	t := s.replay(v, s.trace.model.Rates)
	sum, _ := t.costs.against(s.trace.costs)
	return candidate{v, t, max(gain, sum.gain())}
}

// applyApart applies, best first, the edits that mostly mend samples which no better one
// has. The gain is the best one's.
func (s *search) applyApart(edits []edit) candidate {
	const mostShared = 0.1
	v, gain := s.version, 0.0
	taken, changed := make([]bool, len(s.trace.samples)), map[subject]bool{}
	for _, e := range edits {
		shared := 0.0
		for _, i := range e.mends {
			if taken[i] {
				shared++
			}
		}
		if shared <= mostShared*float64(len(e.mends)) && !changed[e.subject()] && s.allows(&e) {
			for _, i := range e.mends {
				taken[i] = true
			}
			v, gain, changed[e.subject()] = v.with(e), max(gain, e.gain), true
		}
	}
	return candidate{version: v, gain: gain}
}

// matters reports whether an edit changes more than a log can be off by.
func matters(play *replay.Play, p *core.Program, e *edit) bool {
	return e.test != none || slices.ContainsFunc(e.moves, func(m move) bool {
		own := p.Values[m.number]
		return m.to != own && (!isTime(p, m.number) || math.Abs(m.to-own) > play.Tolerance(own))
	})
}

// allows reports whether an edit matters, or corrects an earlier one.
func (s *search) allows(e *edit) bool {
	return s.version.has(e.subject()) || matters(s.play, s.version.design, e)
}

// tryBest replays the most promising edits, and returns the best of them.
func (s *search) tryBest(w *sweep) candidate {
	promises := func(sum *sweepScore) bool { return sum.promises(s.bar) }
	found := s.try(slices.Concat(w.proposals(promises), rangeProposals(s.trace)))
	// An edit that leaves few faults has no rival among the guesses.
	if !slices.ContainsFunc(found, func(c candidate) bool { return c.trace.hints() < leastEvents }) {
		found = append(found, s.try(s.guesses())...)
	}
	return slices.MaxFunc(append(found, candidate{}), func(a, b candidate) int { return cmp.Compare(a.gain, b.gain) })
}

// try replays the first few edits, and those that are rivals of one that holds. It returns those that hold.
func (s *search) try(edits []edit) (found []candidate) {
	const mostTried, mostRivals = 8, 3
	edits = slices.DeleteFunc(edits, func(e edit) bool { return !s.allows(&e) })
	slices.SortStableFunc(edits, bestFirst)
	rivals, floor := 0, 0.0
	for _, e := range edits[:min(len(edits), mostTried)] {
		if rivals == mostRivals || e.gain < floor {
			break
		}
		if floor > 0 {
			rivals++
		}
		t := s.replay(s.version.with(e), s.trace.model.Rates)
		sum, row := t.costs.against(s.trace.costs)
		needsLess := e.exact || e.test == none && s.version.has(e.subject())
		if s.bearsOut(sum, t) || needsLess && sum.gain() >= closeEnough {
			floor = max(floor, e.gain/3)
			e.events, e.row, e.mends = sum.events, row, nil
			found = append(found, candidate{s.version.with(e), t, sum.gain() + simplicity(s.version.design, &e)})
		}
	}
	return found
}

// bearsOut reports whether the replay of an edit convinces. Where much strays that no
// edit explains, as in a person's play, some edit always gains by chance, but it breaks much too.
func (s *search) bearsOut(sum score, after *trace) bool {
	const clean, mostLeft, few = 0.15, 0.6, 0.05
	left, missed := after.Strays(), s.trace.Faults[replay.Missed]
	// A game that finishes each action before it thinks again overstays, whatever the edit.
	if missed >= leastEvents && after.Faults[replay.Missed] <= clean*missed {
		return sum.sure(s.bar)
	}
	leavesLittle := left <= mostLeft*s.trace.Strays() || left <= few*after.Decisions
	return sum.convinces(s.bar) && (sum.lost <= clean*sum.won || leavesLittle)
}
