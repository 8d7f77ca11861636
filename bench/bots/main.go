// Command bots measures how well the default options learn, from raw logs of frames,
// characters that were written as ordinary code. All its play is simulated. Run it from
// the root of the checkout:
//
//	go run ./bench/bots [-seed N] [-show] [-shared DIR] [PART...]
//
// The parts are practice, unseen, arena, people, public, games, harm and speed. It exits with
// status 1 if a goal is missed.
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
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/testkit/bots"
	"github.com/playtree/playtree/runtime"
)

// A bench runs the parts, and remembers whether any goal was missed.
type bench struct {
	harness.Goals
	seed        uint64
	shared, dir string
	show        bool
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.Uint64Var(&b.seed, "seed", 1, "the seed of the play")
	flag.StringVar(&b.shared, "shared", "../shared/data", "the folder of public logs")
	flag.BoolVar(&b.show, "show", false, "print each learned brain")
	flag.Parse()
	b.dir = harness.Must(os.MkdirTemp("", "playtree-bots"))
	harness.Run([]harness.Part{
		{Name: "practice", Run: func() { b.small(bots.Practice) }},
		{Name: "unseen", Run: func() { b.small(bots.Unseen) }},
		{Name: "arena", Run: b.arena},
		{Name: "people", Run: b.people},
		{Name: "public", Run: b.public},
		{Name: "games", Run: b.games},
		{Name: "harm", Run: b.harm},
		{Name: "speed", Run: b.speed},
	})
	harness.Check(os.RemoveAll(b.dir))
	if b.Missed {
		os.Exit(1)
	}
}

// write saves some frames as a game would, and returns the path.
func (b *bench) write(format bots.Format, frames []bots.Frame) string {
	path := filepath.Join(b.dir, "play"+format.Extension())
	f := harness.Must(os.Create(path))
	harness.Check(format.Write(f, frames))
	harness.Check(f.Close())
	return path
}

func (b *bench) train(t *dataset.Table) *id3.Result {
	result := harness.Must(id3.Train(context.Background(), t, id3.Options{}))
	if b.show {
		fmt.Printf("\n%s\n", design.Print(result.Brain))
	}
	return result
}

// exported returns a brain as a game gets it, from its JSON.
func exported(brain *runtime.Brain) *runtime.Brain {
	return harness.Must(runtime.Parse(brain.JSON()))
}
