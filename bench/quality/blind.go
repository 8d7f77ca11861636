package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/runtime"
)

// But for LetterRecognition, the logs here played no part in settling any rule of the
// learner. A change that is chosen by these figures needs other logs to vouch for it.

//go:embed peer.R
var peerScript []byte

// blindPlay is every other log of play in the shared folder that can be read.
var blindPlay = []publicLog{
	{"streetfighter_honda.csv", dataset.Options{Action: []string{
		"p1_up", "p1_down", "p1_left", "p1_right", "p1_select", "p1_start",
		"p1_Y", "p1_B", "p1_X", "p1_A", "p1_L", "p1_R"}}},
	{"pacman_events_jsonl.json", dataset.Options{}},
	{"monster_bt_wander_chase.csv", dataset.Options{}},
	{"snake_onehot.json", dataset.Options{}},
	{"unity_kart.csv", dataset.Options{}},
}

// blindSets is every classification set of R's mlbench (Leisch and Dimitriadou,
// from the UCI repository) that the shared folder lacks.
var blindSets = []string{
	"BreastCancer", "DNA", "Glass", "Ionosphere", "LetterRecognition", "PimaIndiansDiabetes",
	"Satellite", "Shuttle", "Sonar", "Vehicle", "Vowel", "Zoo",
}

// blind runs the tests of play and classic on other logs, beside C5.0.
func (b *bench) blind() {
	r, ok := b.peer()
	if !ok {
		return
	}
	defer os.RemoveAll(r.dir) //nolint:errcheck // it is temporary
	var own, others []score
	race := func(name string, t *dataset.Table, foldOf folding) {
		own, others = append(own, b.score(t, foldOf)), append(others, r.c50(t, foldOf))
		printRace(name, own[len(own)-1], others[len(others)-1])
	}
	sum := func(what string) {
		printRace("mean of "+what, mean(own), mean(others))
		own, others = nil, nil
	}
	for _, l := range blindPlay {
		t := b.read("play/"+l.name, l.opts)
		race(l.name, t, lastRows(t))
	}
	sum("play")
	r.run(append([]string{"sets", r.dir}, blindSets...)...)
	for _, name := range blindSets {
		opts := dataset.Options{}
		if name == "LetterRecognition" {
			opts.Action = []string{"lettr"}
		}
		race(name, harness.Read(filepath.Join(r.dir, name+".csv"), opts), tenFolds)
	}
	sum("sets")
}

func printRace(name string, own, c50 score) { fmt.Printf("  %-28s %v   C5.0 %v\n", name, own, c50) }

// A peer runs peer.R, with its files in dir.
type peer struct{ rscript, dir string }

// peer returns a peer with a new folder, if there is an R to run.
func (b *bench) peer() (peer, bool) {
	if b.rscript == "" {
		fmt.Println("  skipped: it needs -rscript")
		return peer{}, false
	}
	return peer{b.rscript, harness.Must(os.MkdirTemp("", "playtree-quality"))}, true
}

func (p peer) write(name string, content []byte) string {
	path := filepath.Join(p.dir, name)
	if err := os.WriteFile(path, content, 0o666); err != nil {
		log.Fatal(err)
	}
	return path
}

func (p peer) run(args ...string) string {
	cmd := exec.Command(p.rscript, append([]string{p.write("peer.R", peerScript)}, args...)...)
	cmd.Stderr = os.Stderr
	return string(harness.Must(cmd.Output()))
}

// c50 scores C5.0 on the very inputs that a table has, under names that it can take.
func (p peer) c50(t *dataset.Table, foldOf folding) (s score) {
	var csv bytes.Buffer
	csv.WriteString("fold,action")
	for j := range t.Inputs {
		fmt.Fprintf(&csv, ",x%d", j)
	}
	for row := range t.Len() {
		fmt.Fprintf(&csv, "\n%d,a%d", foldOf(row), t.Action.Code(row))
		for _, c := range t.Inputs {
			switch x := c.At(row); {
			case math.IsNaN(x):
				csv.WriteByte(',')
			case c.Type == runtime.TypeEnum || c.Type == runtime.TypeBool:
				fmt.Fprintf(&csv, ",v%d", c.Code(row))
			default:
				fmt.Fprintf(&csv, ",%v", x)
			}
		}
	}
	harness.Must(fmt.Sscan(p.run("c50", p.write("log.csv", append(csv.Bytes(), '\n'))), &s.accuracy, &s.leaves))
	return s
}
