// Package scores adds up a replay: how well a brain foresees the play, and how much of the play
// went through each of its lines.
package scores

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/replay"
)

// Scores is how well a brain's likeliest action predicts the rows on which one began.
type Scores struct {
	// Possible counts the rows whose action the brain could have given, and Repeats those
	// with the action of the row before.
	Rows, Possible, Repeats, RightOnChanges float64
	// Confusion counts rows by the action played and the action predicted.
	Confusion map[[2]int32]float64
	Traffic   *Traffic
}

type scorer struct {
	Scores
	machine *replay.Machine
	spread  odds.Spread
}

// Evaluate scores a brain along each life. It leaves out the rows that the brain gives
// only by memory from before the life was picked up.
func Evaluate(ctx context.Context, play *replay.Play) *Scores {
	m := play.Design()
	start := func() *scorer {
		scores := Scores{Confusion: map[[2]int32]float64{}, Traffic: NewTraffic(m.Program)}
		return &scorer{Scores: scores, machine: m.NewMachine()}
	}
	total := start()
	for _, part := range replay.Gather(ctx, m, play.Stretches, start, (*scorer).add) {
		total.Rows += part.Rows
		total.Possible += part.Possible
		total.Repeats += part.Repeats
		total.RightOnChanges += part.RightOnChanges
		total.Traffic.Merge(part.Traffic)
		for cell, rows := range part.Confusion {
			total.Confusion[cell] += rows
		}
	}
	return &total.Scores
}

func (k *scorer) add(s *replay.Step) {
	play := k.machine.Model().Play
	weight := play.Weight(s.Row)
	k.Traffic.Add(s, weight)
	if !play.Decided(int(s.Deed)) || play.Started != nil && s.Action == core.None || play.RestsOnUnknown(s) {
		return
	}
	if s.Fault == replay.Late {
		// One late frame is no finding, but nor did the brain foresee it.
		missed := *s
		missed.Fault, s = replay.Missed, &missed
	}
	k.spread = expected(k.machine, k.spread[:0], s, func(int32, float64) {})
	predicted := likeliest(k.spread, play.Actions)
	k.Rows += weight
	k.Confusion[[2]int32{s.Action, predicted}] += weight
	if slices.ContainsFunc(k.spread, func(c odds.Chance) bool { return c.Action == s.Action }) {
		k.Possible += weight
	}
	if s.Action == s.Previous {
		k.Repeats += weight
	} else if predicted == s.Action {
		k.RightOnChanges += weight
	}
}

// expected adds the odds of what the brain does on a step to dst. visit hears of each place.
func expected(k *replay.Machine, dst odds.Spread, s *replay.Step, visit func(node int32, odds float64)) odds.Spread {
	m := k.Model()
	if leaf := k.Direct(s.Row); leaf != core.None {
		visit(leaf, 1)
		return dst.Plus(m.Nodes[leaf].Action, 1)
	}
	// The log alone can say on which frame a timer ran out, and where a rounded value fell.
	waiting := s.Before.Action == core.None && s.Before.Leaf != core.None
	rolled := s.Detail != nil && len(s.Detail.Picks) > 0
	onlyLogTells := s.Fault.Ordinary() || (waiting || s.Guessed) && s.Fault == replay.NoFault && !rolled
	if onlyLogTells && !m.Forgets {
		visit(s.Spot, 1)
		return dst.Plus(s.Action, 1)
	}
	at := *s
	if m.Forgets || s.WrongState {
		at.Before = m.Fresh(max(0, s.State))
	}
	expired := s.Detail != nil && s.Detail.Expired != core.None
	k.Choices(&at, func() {
		if !expired || k.Way.Expired != core.None {
			visit(k.Place(), k.Way.Odds)
			dst = dst.Plus(k.Way.Action, k.Way.Odds)
		}
	})
	if len(dst) == 0 {
		return dst.Plus(s.Action, 1)
	}
	return dst
}

// likeliest breaks ties as [runtime.Brain.Decide] does.
func likeliest(s odds.Spread, actions []string) int32 {
	best := s[0]
	for _, c := range s[1:] {
		comesFirst := best.Action == core.None || c.Action != core.None && actions[c.Action] < actions[best.Action]
		if c.Odds > best.Odds+odds.Tie || c.Odds >= best.Odds-odds.Tie && comesFirst {
			best = c
		}
	}
	return best.Action
}

// A group is the decisions on which the brain could end on the same leaves.
type group struct{ designed, played odds.Spread }

type grouper struct {
	machine *replay.Machine
	groups  map[uint64]group
	spread  odds.Spread
}

func (k *grouper) add(s *replay.Step) {
	play := k.machine.Model().Play
	if !s.Decided && s.Stalled != 2 && play.Lengths == nil {
		return
	}
	key, weight := uint64(0), play.Weight(s.Row)
	if s.Fault < replay.Overstayed && (!s.Decided || s.HidesARoll()) {
		k.spread = k.spread[:0].Plus(s.Action, 1)
	} else {
		k.spread = expected(k.machine, k.spread[:0], s, func(node int32, p float64) {
			key = odds.Mix(odds.Mix(key, uint64(node)), math.Float64bits(p))
		})
	}
	g, total := k.groups[key], k.spread.Total()
	for _, c := range k.spread {
		g.designed = g.designed.Plus(c.Action, weight*c.Odds/total)
	}
	k.groups[key] = group{g.designed, g.played.Plus(s.Action, weight)}
}

// Agreement groups the log's decisions by the leaves that a version of the brain could
// end on, and returns the odds that it shares with the play in each group. In a log that does
// not mark starts, a frame on which the action merely goes on counts too.
func Agreement(ctx context.Context, play *replay.Play, p *core.Program) float64 {
	m, all := play.Model(p, replay.LeastRates), map[uint64]group{}
	start := func() *grouper { return &grouper{machine: m.NewMachine(), groups: map[uint64]group{}} }
	for _, part := range replay.Gather(ctx, m, play.Stretches, start, (*grouper).add) {
		for key, g := range part.groups {
			all[key] = group{all[key].designed.Sum(g.designed), all[key].played.Sum(g.played)}
		}
	}
	var shared, rows float64
	for _, key := range slices.Sorted(maps.Keys(all)) {
		shared += all[key].designed.Shared(all[key].played)
		rows += all[key].played.Total()
	}
	return odds.Ratio(shared, rows)
}
