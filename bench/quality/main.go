// Command quality measures the trees that the default options learn: against the
// policies that simulated logs were drawn from, and on public logs. Run it from
// the root of the checkout:
//
//	go run ./bench/quality [-seed N] [-shared DIR] [-rscript PATH] [-replays DIR] [PART...]
//
// The parts are policies, play, classic, logic, bandit, weak, people, replays, practice,
// blind and blind-replays. The last three need an R that has the packages modeldata,
// kernlab, C50 and mlbench. Those of replays need the logs that replays.py writes.
// It exits with status 1 if a goal is missed.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3"
)

// A bench runs the parts, and remembers whether any goal was missed.
type bench struct {
	harness.Goals
	shared, rscript, replayDir string
	options                    id3.Options
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.shared, "shared", "../shared/data", "the folder of public logs")
	flag.StringVar(&b.rscript, "rscript", "", "the Rscript that has C5.0 and its public sets")
	flag.StringVar(&b.replayDir, "replays", "", "the folder that replays.py wrote")
	flag.Uint64Var(&b.options.Seed, "seed", 0, "the seed of the policies, the logs and the learner")
	flag.BoolVar(&b.options.Greedy, "greedy", false, "do not look ahead")
	flag.Parse()
	harness.Run([]harness.Part{
		{Name: "policies", Run: b.policies},
		{Name: "play", Run: b.onPublicLogs(b.play)},
		{Name: "classic", Run: b.onPublicLogs(b.classic)},
		{Name: "logic", Run: b.onPublicLogs(b.logic)},
		{Name: "bandit", Run: b.bandit},
		{Name: "weak", Run: b.weak},
		{Name: "people", Run: b.people},
		{Name: "replays", Run: b.replays},
		{Name: "practice", Run: b.practice},
		{Name: "blind", Run: b.onPublicLogs(b.blind)},
		{Name: "blind-replays", Run: b.blindReplays},
	})
	if b.Missed {
		os.Exit(1)
	}
}

// onPublicLogs returns a part that is skipped where the public logs are not at hand.
func (b *bench) onPublicLogs(run func()) func() {
	if _, err := os.Stat(b.shared); err != nil {
		return func() { fmt.Printf("  skipped: the public logs are not in %s\n", b.shared) }
	}
	return run
}

func (b *bench) read(name string, opts dataset.Options) *dataset.Table {
	return harness.Read(filepath.Join(b.shared, name), opts)
}

func (b *bench) train(t *dataset.Table) *id3.Result {
	return harness.Must(id3.Train(context.Background(), t, b.options))
}
