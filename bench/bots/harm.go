package main

import (
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/testkit/bots"
	"github.com/playtree/playtree/internal/testkit/workload"
	"github.com/playtree/playtree/runtime"
)

// harm counts the brains that have a derived test or a memory, among logs that call for neither.
func (b *bench) harm() {
	const seeds = 10
	skewed := workload.Standard
	skewed.Skewed = true
	for _, c := range []struct {
		name string
		log  func(seed uint64) *dataset.Table
	}{
		{"planted policies, 20,000 rows", func(seed uint64) *dataset.Table {
			return harness.Must(workload.New(workload.Standard, seed).Table(20_000, seed))
		}},
		{"planted policies, 1,000 rows", func(seed uint64) *dataset.Table {
			return harness.Must(workload.New(workload.Standard, seed).Table(1000, seed))
		}},
		{"planted policies on correlated inputs", func(seed uint64) *dataset.Table {
			return harness.Must(workload.New(skewed, seed).Table(20_000, seed))
		}},
		{"planted policies, as frames", func(seed uint64) *dataset.Table {
			return harness.Must(workload.New(workload.Standard, seed).Bot(30_000, seed))
		}},
		{"play that nothing explains", b.aimless},
	} {
		harmed := 0
		for seed := range uint64(seeds) {
			if !isPlain(b.train(c.log(100*b.seed + seed)).Brain) {
				harmed++
			}
		}
		b.Goal(harmed == 0, "%-38s %d of %d brains test more than the log's own columns", c.name, harmed, seeds)
	}
}

// aimless returns the log of a bot whose actions are replaced by a coin that is tossed now and then.
func (b *bench) aimless(seed uint64) *dataset.Table {
	bot, random := bots.Practice[seed%uint64(len(bots.Practice))], rand.New(rand.NewPCG(seed, 3))
	frames, action := bot.Play(20_000, seed), "left"
	for i := range frames {
		if random.Float64() < 1.5*frames[i].Dt {
			action = []string{"left", "right", "wait"}[random.IntN(3)]
		}
		frames[i].Action = action
	}
	return harness.Read(b.write(bot.Format, frames), dataset.Options{})
}

func isPlain(brain *runtime.Brain) bool {
	def, plain := brain.Definition(), true
	def.Walk(runtime.Visitor{Expr: func(*runtime.Expr) { plain = false }, Node: func(n *runtime.Node) {
		for _, b := range n.Branches {
			plain = plain && (b.Test == nil || !asksDoing(*b.Test))
		}
	}})
	return plain
}

func asksDoing(t runtime.Test) bool {
	return t.Op == runtime.OpDoing || slices.ContainsFunc(t.Of, asksDoing)
}
