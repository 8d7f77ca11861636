package compare

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/runtime"
)

const benchInputs, benchActions = 20, 8

// bigTree returns a random tree over numbers from 0 to 100, all of whose leaves can be reached.
func bigTree(seed uint64, leaves int) runtime.Definition {
	rng := rand.New(rand.NewPCG(seed, 3))
	var def runtime.Definition
	var ranges [benchInputs][2]int
	for i := range ranges {
		def.Inputs, ranges[i] = append(def.Inputs, runtime.Input{Name: fmt.Sprint("x", i), Type: runtime.TypeNumber}), [2]int{0, 1000}
	}
	var grow func(leaves int, ranges [benchInputs][2]int) runtime.Node
	grow = func(leaves int, ranges [benchInputs][2]int) runtime.Node {
		if leaves == 1 {
			return runtime.Node{Kind: runtime.KindAction, Name: fmt.Sprint("a", rng.IntN(benchActions))}
		}
		input, share := rng.IntN(benchInputs), 0.3+0.4*rng.Float64()
		cut, below := ranges[input][0]+int(share*float64(ranges[input][1]-ranges[input][0])), max(1, int(share*float64(leaves)))
		low, high := ranges, ranges
		low[input][1], high[input][0] = cut, cut
		test := &runtime.Test{Op: runtime.OpLess, Input: def.Inputs[input].Name, Number: &runtime.Number{Value: float64(cut) / 10}}
		return runtime.Node{Kind: runtime.KindIf, Branches: []runtime.Branch{{Test: test, Body: grow(below, low)}, {Body: grow(leaves-below, high)}}}
	}
	def.Trees = []runtime.Tree{{Name: "big", Body: grow(leaves, ranges)}}
	return def
}

// retouched moves some thresholds of a big tree and changes some actions.
func retouched(def runtime.Definition, edits int) runtime.Definition {
	rng := rand.New(rand.NewPCG(1, 4))
	var nodes []*runtime.Node
	def.Walk(runtime.Visitor{Node: func(n *runtime.Node) { nodes = append(nodes, n) }})
	for range edits {
		if n := nodes[rng.IntN(len(nodes))]; n.Kind == runtime.KindIf {
			n.Branches[0].Test.Number.Value += 5
		} else {
			n.Name = fmt.Sprint("a", rng.IntN(benchActions))
		}
	}
	return def
}

func writeBigLog(path string, brain *runtime.Brain, rows int, noise float64) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w, rng, in := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 5)), make(runtime.Inputs, benchInputs)
	for i := range in {
		fmt.Fprintf(w, "x%d,", i)
	}
	fmt.Fprintln(w, "action")
	for range rows {
		line := w.AvailableBuffer()
		for i := range in {
			cents := rng.IntN(10_000)
			in[i], line = float64(cents)/100, append(strconv.AppendInt(line, int64(cents/100), 10), '.', byte('0'+cents/10%10), byte('0'+cents%10), ',')
		}
		action := brain.Decide(0, in).Action
		if rng.Float64() < noise {
			action = fmt.Sprint("a", rng.IntN(benchActions))
		}
		fmt.Fprintf(w, "%s%s\n", line, action)
	}
	return errors.Join(w.Flush(), file.Close())
}

// BenchmarkBrains compares two brains of 1,000 leaves on a simulated log of a
// million rows, and reports the time as a multiple of that to read the log.
func BenchmarkBrains(b *testing.B) {
	const leaves, rows = 1000, 1_000_000
	designed := must(replay.WithLines(must(runtime.New(bigTree(1, leaves)))))
	for _, c := range []struct {
		name  string
		build runtime.Definition
		noise float64
	}{
		{"10 edits", retouched(bigTree(1, leaves), 10), 0},
		{"10 edits and noise", retouched(bigTree(1, leaves), 10), 0.05},
		{"100 edits and noise", retouched(bigTree(1, leaves), 100), 0.05},
		{"unrelated", bigTree(2, leaves), 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			build, path := must(replay.WithLines(must(runtime.New(c.build)))), filepath.Join(b.TempDir(), "log.csv")
			if err := writeBigLog(path, build, rows, c.noise); err != nil {
				b.Fatal(err)
			}
			var reading, comparing time.Duration
			var result *Comparison
			for b.Loop() {
				start := time.Now()
				log := must(dataset.Read(b.Context(), []string{path}, dataset.Options{}))
				read := time.Now()
				result = must(Brains(b.Context(), designed, build, log, Options{}))
				reading, comparing = reading+read.Sub(start), comparing+time.Since(read)
			}
			b.ReportMetric(reading.Seconds()/float64(b.N), "s/read")
			b.ReportMetric(comparing.Seconds()/reading.Seconds(), "reads/compare")
			b.ReportMetric(float64(len(result.Differences)), "differences")
			b.ReportMetric(float64(len(result.Findings)), "findings")
		})
	}
}
