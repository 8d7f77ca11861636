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
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3"
)

// A bench runs the parts, and remembers whether any goal was missed.
type bench struct {
	shared, rscript, replayDir string
	options                    id3.Options
	missed                     bool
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
	parts := []struct {
		name   string
		public bool
		run    func()
	}{
		{"policies", false, b.policies},
		{"play", true, b.play},
		{"classic", true, b.classic},
		{"logic", true, b.logic},
		{"bandit", false, b.bandit},
		{"weak", false, b.weak},
		{"people", false, b.people},
		{"replays", false, b.replays},
		{"practice", false, b.practice},
		{"blind", true, b.blind},
		{"blind-replays", false, b.blindReplays},
	}
	for _, part := range parts {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), part.name) {
			continue
		}
		fmt.Printf("\n%s\n", part.name)
		if _, err := os.Stat(b.shared); part.public && err != nil {
			fmt.Printf("  skipped: the public logs are not in %s\n", b.shared)
			continue
		}
		part.run()
	}
	if b.missed {
		os.Exit(1)
	}
}

// goal prints a measured figure beside its goal.
func (b *bench) goal(met bool, format string, args ...any) {
	verdict := "met"
	if !met {
		verdict, b.missed = "MISSED", true
	}
	fmt.Printf("  %s: %s\n", verdict, fmt.Sprintf(format, args...))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func (b *bench) read(name string, opts dataset.Options) *dataset.Table {
	return read(filepath.Join(b.shared, name), opts)
}

func read(path string, opts dataset.Options) *dataset.Table {
	return must(dataset.Read(context.Background(), []string{path}, opts))
}

func (b *bench) train(t *dataset.Table) *id3.Result {
	return must(id3.Train(context.Background(), t, b.options))
}
