package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"maps"
	"math"
	"slices"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/world"
	"github.com/playtree/playtree/runtime"
)

// bandit learns the designed Bandit back from its own simulated play, and lets
// both fight the same duels.
func (b *bench) bandit() {
	const decisions, duels = 200_000, 10_000
	ctx := context.Background()
	duel, designed := harness.Must(world.Named("duel")), harness.Must(design.Load("data/bandit.tree"))
	var csv bytes.Buffer
	recorder := harness.Must(designed.NewRecorder(&csv))
	harness.Must(duel.Run(ctx, designed, world.Options{Decisions: decisions, Seed: b.options.Seed, Recorder: recorder}))
	if err := recorder.Flush(); err != nil {
		log.Fatal(err)
	}
	played := harness.Must(dataset.Read(ctx, []string{"-"}, dataset.Options{
		Stdin: &csv, Like: new(designed.Definition()), Previous: true,
	}))
	options := b.options
	options.Like = designed
	learned := harness.Must(id3.Train(ctx, played, options)).Brain

	want, got := outlineOf(designed), outlineOf(learned)
	b.Goal(slices.Equal(got.transitions, want.transitions), "states and transitions %q", got.transitions)
	b.Goal(maps.Equal(got.thresholds, want.thresholds), "thresholds %v", slices.Sorted(maps.Keys(got.thresholds)))
	furthest := 0.0
	for actions, odds := range got.odds {
		furthest = max(furthest, math.Abs(odds-want.odds[actions]))
	}
	b.Goal(len(got.odds) == len(want.odds) && furthest <= 0.02, "%d odds, at most %.1f points off (2)", len(got.odds),
		100*furthest)
	winRate := func(brain *runtime.Brain) float64 {
		return 100 * harness.Must(duel.Run(ctx, brain, world.Options{Episodes: duels, Seed: ^b.options.Seed})).WinRate()
	}
	own, designs := winRate(learned), winRate(designed)
	b.Goal(math.Abs(own-designs) <= 3, "it wins %.1f%% of %d duels, and the design %.1f%% (within 3 points)", own,
		duels, designs)
}

// An outline is what a brain has, whatever the order of its tests.
type outline struct {
	// transitions has the two states of each; its numbers are among thresholds.
	transitions []string
	thresholds  map[string]bool
	// odds holds those of each face of each dice.
	odds map[string]float64
}

func outlineOf(brain *runtime.Brain) outline {
	o, def := outline{thresholds: map[string]bool{}, odds: map[string]float64{}}, brain.Definition()
	for _, t := range def.Trees {
		o.node(t.Body)
	}
	for _, s := range def.States {
		o.node(s.Body)
		for _, t := range s.Transitions {
			o.transitions = append(o.transitions, s.Name+" -> "+t.To)
			if o.test(t.If); t.After != nil {
				o.thresholds[fmt.Sprint("after ", t.After.Value)] = true
			}
		}
	}
	return o
}

func (o *outline) node(n runtime.Node) {
	var actions []string
	total := 0
	for _, b := range n.Branches {
		actions, total = append(actions, b.Body.Name), total+b.Weight
	}
	slices.Sort(actions)
	for _, b := range n.Branches {
		o.test(b.Test)
		if o.node(b.Body); n.Kind == runtime.KindRandom {
			o.odds[fmt.Sprint(b.Body.Name, actions)] = float64(b.Weight) / float64(total)
		}
	}
}

// test notes a threshold with the side that its own value is on.
func (o *outline) test(t *runtime.Test) {
	if t == nil {
		return
	}
	switch t.Op {
	case runtime.OpLess, runtime.OpGreaterEqual:
		o.thresholds[fmt.Sprint(t.Input, " < ", t.Number.Value)] = true
	case runtime.OpLessEqual, runtime.OpGreater:
		o.thresholds[fmt.Sprint(t.Input, " <= ", t.Number.Value)] = true
	case runtime.OpEqual, runtime.OpIn, runtime.OpTrue, runtime.OpMissing, runtime.OpDoing, runtime.OpNot,
		runtime.OpAnd, runtime.OpOr:
	}
	for i := range t.Of {
		o.test(&t.Of[i])
	}
}
