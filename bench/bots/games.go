package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/play"
)

// games learns three AIs of open-source games from their logs.
func (b *bench) games() {
	dir := filepath.Join(b.shared, "games")
	if _, err := os.Stat(dir); err != nil {
		fmt.Printf("  skipped: the logs are not in %s\n", dir)
		return
	}
	dumbo := b.train(harness.Read(filepath.Join(dir, "tank_dumbo.jsonl.gz"), dataset.Options{}))
	b.Goal(dumbo.Accuracy == 1 && dumbo.Leaves <= 7, "Dumbo: %d leaves. %s", dumbo.Leaves, dumbo.Verdict.Text)
	slime := b.train(harness.Read(filepath.Join(dir, "slime.csv.gz"), dataset.Options{}))
	b.Goal(slime.Verdict.Kind == id3.VerdictMissing && slime.Leaves <= 24, "the slime: %d leaves. %s", slime.Leaves,
		slime.Verdict.Text)
	b.robot(filepath.Join(dir, "cavern_robot.jsonl.gz"))
}

// robot compares how often Cavern's robot fires and turns with its brain, ticked on the log's inputs.
func (b *bench) robot(path string) {
	const passes = 10
	result := b.train(harness.Read(path, dataset.Options{}))
	opts := dataset.Options{Brain: new(result.Brain.Definition())}
	t := harness.Read(path, opts)
	logged, played := rates(t, t.Action.Text), [2]float64{}
	for seed := range uint32(passes) {
		var actions []string
		for tick := range harness.Must(play.Ticks(result.Brain, t, play.Options{Seed: 1000 * seed})) {
			actions = append(actions, tick.Action)
		}
		for i, rate := range rates(t, func(row int) string { return actions[row] }) {
			played[i] += rate / passes
		}
	}
	b.Goal(math.Abs(played[0]/logged[0]-1) <= 0.1 && math.Abs(played[1]/logged[1]-1) <= 0.1,
		"the robot: %d leaves, %.1f shots a minute for %.1f, and %.1f turns for %.1f",
		result.Leaves, played[0], logged[0], played[1], logged[1])
}

// rates returns the shots and the turns in a minute of actions such as walk_left and fire_right.
func rates(t *dataset.Table, action func(row int) string) (perMinute [2]float64) {
	const framesAMinute = 3600
	once := framesAMinute / float64(t.Len())
	for _, rows := range t.Sequences() {
		last := ""
		for _, row := range rows {
			verb, way, _ := strings.Cut(action(int(row)), "_")
			if verb == "fire" {
				perMinute[0] += once
			}
			if last != "" && way != last {
				perMinute[1] += once
			}
			last = way
		}
	}
	return perMinute
}
