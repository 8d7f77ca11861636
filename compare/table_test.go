package compare

import (
	"bytes"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

func TestLearnedTableHasTheSamePolicy(t *testing.T) {
	var brains []*runtime.Brain
	for _, name := range []string{"coin_guard", "shooter_monster", "bandit"} {
		brains = append(brains, must(design.Load("../data/"+name+".tree")))
	}
	for seed := range braintest.Seeds(30, 60) {
		brains = append(brains, braintest.Brain(seed, braintest.Mixed(seed)))
	}
	for i, b := range brains {
		csv := must(design.Table(b))
		rules := must(dataset.ReadRules(t.Context(), []string{"-"}, dataset.Options{Stdin: bytes.NewReader(csv), Parse: design.Parse}))
		learned := must(id3.TrainRules(t.Context(), rules, id3.Options{Greedy: i > 20})).Brain
		if c := must(Brains(t.Context(), b, learned, nil, Options{Effort: 0.1})); !c.SamePolicy {
			t.Errorf("brain %d: %s\n%+v", i, c.Verdict, c.Differences)
		}
	}
}
