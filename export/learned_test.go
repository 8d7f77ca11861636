package export

import (
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/export/internal/script"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/testkit/shareddata"
	"github.com/playtree/playtree/runtime"
)

func read(t *testing.T, log string, opts dataset.Options) *dataset.Table {
	t.Helper()
	opts.Stdin = strings.NewReader(log)
	table, err := dataset.Read(t.Context(), []string{"-"}, opts)
	check(t, err)
	return table
}

func train(t *testing.T, table *dataset.Table, opts id3.Options) *runtime.Brain {
	t.Helper()
	result, err := id3.Train(t.Context(), table, opts)
	check(t, err)
	return result.Brain
}

// learnedTrial tries a brain on up to limit rows of its log, besides the usual ticks.
func learnedTrial(title string, b *runtime.Brain, table *dataset.Table, limit int) trial {
	tr, inputs := newTrial(title, b, 100, 50), b.Definition().Inputs
	for row := 0; row < table.Len(); row += (table.Len() + limit - 1) / limit {
		in := make(runtime.Inputs, 0, len(table.Inputs))
		for _, declared := range inputs {
			for _, column := range table.Inputs {
				if column.Name == declared.Name {
					in = append(in, column.At(row))
				}
			}
		}
		tr.ticks = append(tr.ticks, script.Tick{Seed: script.GoOn, Inputs: in, Result: runtime.Success, DT: 1})
	}
	script.Run(b, tr.ticks)
	return tr
}

// playTrials learn from the public logs, and are empty where those are absent.
func playTrials(t *testing.T) (trials []trial) {
	buttons := strings.Fields("p1_up p1_down p1_left p1_right p1_select p1_start p1_Y p1_B p1_X p1_A p1_L p1_R")
	quick := id3.Options{Greedy: true, Prune: id3.PruneNone, MaxLeaves: 24}
	for _, c := range []struct {
		file   string
		action []string
		opts   id3.Options
		rows   int
	}{
		{"monster_bt_wander_chase.csv", nil, id3.Options{}, sized(1000, 9699)},
		{"mspacman_trainingData.txt", []string{"1"}, quick, 200},
		{"outrun_steering.csv", nil, quick, 200},
		{"mario_P2BotAgent.arff", nil, quick, 200},
		{"unity_kart.csv", nil, id3.Options{}, 296},
		{"streetfighter_honda.csv", buttons, quick, 200},
		{"pacman_events_jsonl.json", nil, quick, 200},
		{"snake_onehot.json", nil, quick, 200},
	} {
		t.Run("learn "+c.file, func(t *testing.T) {
			table, err := dataset.Read(t.Context(), []string{shareddata.Path(t, "play/"+c.file)},
				dataset.Options{Action: c.action, Sample: sized(2000, 10_000)})
			check(t, err)
			trials = append(trials, learnedTrial(c.file, train(t, table, c.opts), table, c.rows))
			trials[len(trials)-1].big = true
		})
	}
	t.Run("learn the blackjack grid", func(t *testing.T) {
		rules, err := dataset.ReadRules(t.Context(), []string{shareddata.Path(t, "play/blackjack_strategy_grid.csv")},
			dataset.Options{Grid: true})
		check(t, err)
		result, err := id3.TrainRules(t.Context(), rules, id3.Options{Greedy: true})
		check(t, err)
		trials = append(trials, newTrial("blackjack", result.Brain, 400, 100))
	})
	return trials
}

// smallTrials learn from small logs that other tools have exported wrongly.
func smallTrials(t *testing.T) (trials []trial) {
	for _, log := range []string{
		"enemy,action / orc,fight / orc,fight / orc,fight / dragon,flee / dragon,flee",
		"dist,action / 5,attack / 5,attack / 5,attack / ,patrol / ,patrol",
		"x,action / 0.000001,a / 0.000001,a / 0.000003,b / 0.000003,b",
	} {
		table := read(t, strings.ReplaceAll(log, " / ", "\n"), dataset.Options{})
		trials = append(trials,
			learnedTrial(log, train(t, table, id3.Options{Prune: id3.PruneNone}), table, table.Len()))
	}
	return append(trials, floatTrial(t))
}

// floatTrial expects the logged action on each row, as a double and as a float
// that was widened with no further care.
func floatTrial(t *testing.T) trial {
	table := read(t, "d,action\n0.671,near\n0.671,near\n0.672,far\n0.672,far\n", dataset.Options{})
	b := train(t, table, id3.Options{Prune: id3.PruneNone})
	var ticks []script.Tick
	for _, d := range []float64{0.671, float64(float32(0.671)), 0.672, float64(float32(0.672))} {
		ticks = append(ticks, script.Tick{Inputs: runtime.Inputs{d}})
	}
	script.Run(b, ticks)
	for i, want := range []string{"near", "near", "far", "far"} {
		if got := b.Definition().Actions[ticks[i].Action].Name; got != want {
			t.Errorf("d = %v: got %s, want %s", ticks[i].Inputs[0], got, want)
		}
	}
	return trial{title: "floats and doubles", brain: b, ticks: ticks}
}

// checkTrains checks that a log of guard.tree is read and learned with no options.
func checkTrains(t *testing.T, log string, guard *runtime.Brain) {
	t.Helper()
	table := read(t, log, dataset.Options{})
	declared := guard.Definition().Inputs
	if table.Len() != 300 || table.State == nil || table.Started == nil || table.Dt == nil || table.Results == nil ||
		len(table.Inputs) != len(declared) {
		t.Fatalf("the log was misread: %d rows, inputs %v, ignored %v", table.Len(), table.Declarations(),
			table.Ignored)
	}
	for i, in := range table.Declarations() {
		if in.Name != declared[i].Name || in.Type != declared[i].Type {
			t.Errorf("input %d was read as %s: %s", i, in.Name, in.Type)
		}
	}
	learned := train(t, table, id3.Options{}).Definition()
	var actions []string
	for _, a := range learned.Actions {
		actions = append(actions, a.Name)
	}
	if len(learned.States) != 2 || !slices.Contains(actions, `say "hi"`) || !slices.Contains(actions, "=1+1") {
		t.Errorf("learned %d states and the actions %q", len(learned.States), actions)
	}
}
