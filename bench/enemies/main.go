//go:build unix

// Command enemies measures how well the default options give back random enemies that aim
// and pick targets, from their raw frames. All its play is simulated.
//
//	go run ./bench/enemies [-first N] [-count N] [-names LANGUAGE,...] [-show] [-keep DIR]
//	go run ./bench/enemies -scaling [-first N]
//
// An enemy has come back if its brain has at most 1.25 times its leaves, and takes its action
// on 99% of fresh frames. The command exits with status 1 unless nine in ten do.
//
// With -scaling it learns one enemy from ten times the frames, the columns and the list.
// Times are the CPU time of training, over all cores, without that of reading the log.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/testkit/enemies"
	"github.com/playtree/playtree/play"
	"github.com/playtree/playtree/runtime"
)

const usualFrames, freshFrames = 60_000, 12_000

type bench struct {
	dir  string
	show bool
}

func main() {
	log.SetFlags(0)
	var b bench
	first := flag.Uint64("first", 1, "the seed of the first enemy")
	count := flag.Uint64("count", 30, "how many enemies")
	names := flag.String("names", "english,finnish,letters", "the languages of the columns, which enemies take in turn")
	scaling := flag.Bool("scaling", false, "learn the first enemy from larger logs")
	flag.BoolVar(&b.show, "show", false, "print each enemy and its learned brain")
	keep := flag.String("keep", "", "a folder to leave the logs in")
	flag.Parse()
	if b.dir = *keep; b.dir == "" {
		b.dir = harness.Must(os.MkdirTemp("", "playtree-enemies"))
	}
	met := true
	if *scaling {
		b.scale(*first)
	} else {
		met = b.survey(*first, *count, strings.Split(*names, ","))
	}
	if *keep == "" {
		harness.Check(os.RemoveAll(b.dir))
	}
	if !met {
		os.Exit(1)
	}
}

// enemy returns that of a seed. Successive seeds spread over the sizes from 6 to 30.
func enemy(seed uint64) *enemies.Enemy { return enemies.New(seed, 6+int(seed*7%25), enemies.Usual) }

// survey learns some enemies, and reports whether nine in ten came back.
func (b bench) survey(first, count uint64, languages []string) bool {
	var back uint64
	fmt.Println("seed  names    leaves  learned  agreement  CPU seconds")
	for seed := first; seed < first+count; seed++ {
		s := enemies.Usual
		s.Names = enemies.Names(languages[seed%uint64(len(languages))])
		o := b.learn(enemy(seed).In(s), fmt.Sprint(seed), usualFrames)
		if fmt.Printf("%4d  %-7s  %s\n", seed, s.Names, o); o.cameBack() {
			back++
		}
	}
	fmt.Printf("%d of %d came back\n", back, count)
	return 10*back >= 9*count
}

func (b bench) scale(seed uint64) {
	const numbers = 20
	wide, crowded := enemies.Usual, enemies.Usual
	wide.Idle, crowded.Others = wide.Idle+9*numbers, 10*crowded.Others
	e := enemy(seed)
	fmt.Println("log              times as long  leaves  learned  agreement  CPU seconds")
	usual := b.learn(e, "scaled", usualFrames)
	row := func(name string, o outcome) {
		fmt.Printf("%-15s  %13.1f  %s\n", name, o.took.Seconds()/usual.took.Seconds(), o)
	}
	row("usual", usual)
	row("10 x the frames", b.learn(e, "scaled", 10*usualFrames))
	row("10 x the columns", b.learn(e.In(wide), "scaled", usualFrames))
	row("10 x the list", b.learn(e.In(crowded), "scaled", usualFrames))
}

// An outcome is how an enemy came back.
type outcome struct {
	leaves, learned int
	agreement       float64
	took            time.Duration
}

func (o outcome) cameBack() bool { return 4*o.learned <= 5*o.leaves && o.agreement >= 0.99 }

func (o outcome) String() string {
	text := fmt.Sprintf("%6d  %7d  %8.2f%%  %11.1f", o.leaves, o.learned, 100*o.agreement, o.took.Seconds())
	if !o.cameBack() {
		text += "  MISSED"
	}
	return text
}

func (b bench) learn(e *enemies.Enemy, name string, frames int) outcome {
	learning := b.record(e, name, 1, frames, dataset.Options{})
	began := cpuTime()
	result := harness.Must(id3.Train(context.Background(), learning, id3.Options{}))
	took := cpuTime() - began
	if b.show {
		fmt.Printf("\n%s\n%s\n", e, design.Print(result.Brain))
	}
	fresh := b.record(e, "fresh", 2, freshFrames, dataset.Options{Brain: new(result.Brain.Definition())})
	return outcome{e.Leaves, result.Leaves, agreement(result.Brain, fresh), took}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	harness.Check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// agreement returns the share of a log's rows on which a brain, on its own memory, does the same.
func agreement(brain *runtime.Brain, t *dataset.Table) float64 {
	var row, same int
	for tick := range harness.Must(play.Ticks(brain, t, play.Options{})) {
		if tick.Action == t.Action.Text(row) {
			same++
		}
		row++
	}
	return float64(same) / float64(row)
}

// record writes a log as the enemy's game would, and reads it.
func (b bench) record(e *enemies.Enemy, name string, seed uint64, frames int, opts dataset.Options) *dataset.Table {
	path := filepath.Join(b.dir, name+e.Extension())
	f := harness.Must(os.Create(path))
	harness.Check(e.Log(f, seed, frames))
	harness.Check(f.Close())
	return harness.Read(path, opts)
}
