package play_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/play"
	"github.com/playtree/playtree/runtime"
)

func read(t *testing.T, src, csv string) (*runtime.Brain, *dataset.Table) {
	t.Helper()
	brain, err := design.Parse("brain.tree", []byte(src))
	if err != nil {
		t.Fatal(err)
	}
	log, err := dataset.Read(t.Context(), []string{"-"},
		dataset.Options{Brain: new(brain.Definition()), EveryRow: true, Stdin: strings.NewReader(csv)})
	if err != nil {
		t.Fatal(err)
	}
	return brain, log
}

func actions(t *testing.T, brain *runtime.Brain, log *dataset.Table) (names []string) {
	t.Helper()
	ticks, err := play.Ticks(brain, log, play.Options{Seed: 7})
	if err != nil {
		t.Fatal(err)
	}
	for tick := range ticks {
		names = append(names, tick.Action)
	}
	return names
}

func TestInterleavedAgentsPlayAsIfAlone(t *testing.T) {
	const src = `input near: bool
input previous_action: optional jab | hook | rest
tree t:
  if near:
    jab
    wait 1.5
    hook
  elif previous_action == rest: jab
  else:
    random:
      1: rest
      1: hook
`
	dice := rand.New(rand.NewPCG(1, 2))
	csv := "agent,dt,result,near\n"
	for range 300 {
		csv += fmt.Sprintf("%d,1,%s,%t\n", dice.IntN(3), []string{"running", "success"}[dice.IntN(2)], dice.IntN(4) > 0)
	}
	brain, log := read(t, src, csv)
	together := actions(t, brain, log)
	if len(log.Sequences()) != 3 {
		t.Fatalf("the log has %d agents", len(log.Sequences()))
	}
	for agent, rows := range log.Sequences() {
		var got []string
		for _, row := range rows {
			got = append(got, together[row])
		}
		if alone := actions(t, brain, log.Subset(rows)); !slices.Equal(got, alone) {
			t.Errorf("agent %d plays %q among the others, and %q alone", agent, got, alone)
		}
	}
}

func TestALogOfOtherInputsIsRefused(t *testing.T) {
	_, log := read(t, "input a: bool\ntree t: idle\n", "a\ntrue\n")
	other, _ := read(t, "input b: bool\ntree t: idle\n", "b\ntrue\n")
	if _, err := play.Predict(other, log); err == nil {
		t.Error("Predict took it")
	}
	if _, err := play.Ticks(other, log, play.Options{}); err == nil {
		t.Error("Ticks took it")
	}
}
