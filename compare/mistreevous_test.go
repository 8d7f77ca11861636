package compare

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/testkit/editortest"
	"github.com/playtree/playtree/runtime"
)

const (
	gunnerTests = "HpBelow(limit) = hp < limit\nWithin(reach) = distance < reach\nHasAmmo = ammo > 0\n"
	gunnerSteps = "Aim = do\nShoot = do\nBlink = do\n"
)

// randomGunner returns a node for the game in testdata/mistreevous.
func randomGunner(rng *rand.Rand, depth int) string {
	one := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	condition := func() string { return one("HasAmmo", "HasAmmo", "HpBelow, 50", "Within, 6", "Within, 10") }
	guard := ""
	if rng.IntN(4) == 0 {
		guard = " " + one("while", "until") + "(" + condition() + ")" + one("", "", " then succeed")
	}
	if depth == 0 || depth < 3 && rng.IntN(3) == 0 {
		instant, lasting := one("Aim", "Shoot", "Shoot", "Blink"), one("Reload", "Heal", "Walk")
		wait := "wait [" + one("20", "150", "400", "1000", "200, 600") + "]"
		leaf := one("action ["+instant+"]", "action ["+instant+"]", "action ["+lasting+"]", wait, "condition ["+condition()+"]")
		return leaf + guard + "\n"
	}
	kind, children := one("sequence", "sequence", "sequence", "selector", "selector", "lotto"), 2+rng.IntN(3)
	if depth < 3 && rng.IntN(5) == 0 {
		kind, children = one("flip", "succeed", "repeat [2]", "repeat [1, 3]", "retry [2]"), 1
	}
	text := kind + guard + " {\n"
	for range children {
		text += randomGunner(rng, depth-1)
	}
	return text + "}\n"
}

// playInMistreevous returns the recorder's log of each tree.
func playInMistreevous(t *testing.T, trees ...string) (logs []string) {
	out := editortest.Mistreevous(t, "compare/testdata/mistreevous/game.mjs", must(json.Marshal(trees)))
	if err := json.Unmarshal(out, &logs); err != nil {
		t.Fatal(err)
	}
	return logs
}

// openGunner imports a tree with a map, and reads a log for it.
func openGunner(t *testing.T, tree, leaves, log string) (*runtime.Brain, *dataset.Table) {
	dir := t.TempDir()
	for name, text := range map[string]string{"t.mdsl": tree, "t.map": leaves} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	brain := must(design.Open(filepath.Join(dir, "t.mdsl"), design.Options{Map: filepath.Join(dir, "t.map")})).Brain
	opts := dataset.Options{Stdin: strings.NewReader(log), Like: new(brain.Definition())}
	return brain, must(dataset.Read(t.Context(), []string{"-"}, opts))
}

func TestRandomMistreevousTreesPassOnTheirOwnPlay(t *testing.T) {
	var trees []string
	for seed := range braintest.Seeds(5, 150) {
		// The last branch makes sure that something is played.
		node := randomGunner(rand.New(rand.NewPCG(seed, 5)), 3)
		trees = append(trees, "root { sequence {\nsucceed {\n"+node+"}\naction [Walk]\n} }")
	}
	for seed, log := range playInMistreevous(t, trees...) {
		for i, leaves := range []string{"", gunnerTests, gunnerTests + gunnerSteps} {
			brain, table := openGunner(t, trees[seed], leaves, log)
			tuned := must(Tune(t.Context(), brain, table))
			if len(tuned.Changes)+len(tuned.Left) > 0 || tuned.Suggestion != nil {
				t.Errorf("seed %d, map %d: %q", seed, i, must(Audit(t.Context(), brain, table)).Findings)
			}
		}
	}
}

func TestChangesAroundInstantActionsAreFound(t *testing.T) {
	const tree = `root { selector {
		sequence while(HasAmmo) { action [Aim] wait [400] action [Shoot] wait [700] }
		action [Reload] } }`
	cases := []struct{ from, to, leaves, want string }{
		{"400", "600", "", "lasts 0.4 s, in play 0.6 s"},
		{"700", "500", gunnerTests + gunnerSteps, "lasts 0.7 s, in play 0.5 s"},
		{"action [Aim]", "", gunnerSteps, "the design does the step Aim, but play skips it"},
		{"action [Aim]", "", "Aim = do\n", "the design does the step Aim, but play skips it"},
		{"action [Aim]", "lotto { action [Aim] wait [0] }", gunnerSteps, "step Aim, but play skips it 4"},
	}
	var builds []string
	for _, c := range cases {
		builds = append(builds, edited(t, tree, c.from, c.to))
	}
	for i, log := range playInMistreevous(t, builds...) {
		brain, table := openGunner(t, tree, cases[i].leaves, log)
		found := must(Audit(t.Context(), brain, table)).Findings
		if len(found) != 1 || !strings.Contains(found[0].Text, cases[i].want) {
			t.Errorf("got %q, want %q", found, cases[i].want)
		}
	}
}

func TestTheAgreementOnAnEditorsLogCountsWhatPlayMet(t *testing.T) {
	const tree = `root { selector {
		sequence { condition [HpBelow, -5] action [Heal] wait [900] }
		sequence while(HasAmmo) { action [Aim] wait [400] action [Shoot] wait [700] }
		action [Reload] } }`
	log := playInMistreevous(t, tree)[0]
	for _, leaves := range []string{gunnerTests, gunnerTests + gunnerSteps} {
		a, table := openGunner(t, tree, leaves, log)
		for wait, isMet := range map[string]bool{"400": true, "900": false} {
			b, _ := openGunner(t, edited(t, tree, wait, "600"), leaves, log)
			ab, ba := must(Brains(t.Context(), a, b, table, Options{})), must(Brains(t.Context(), b, a, table, Options{}))
			if *ab.Agreement != *ba.Agreement || (*ab.Agreement < 1) != isMet {
				t.Errorf("%s But swapped: %s", ab.Verdict, ba.Verdict)
			}
		}
	}
}
