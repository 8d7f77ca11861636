package compare

import (
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/runtime"
)

// plainGrunt lacks the combo, so that it remembers nothing.
func plainGrunt() string {
	combo := grunt[strings.Index(grunt, "    slash_right"):]
	return strings.Replace(grunt, "  else:\n"+combo, "  elif hit: stab\n  fallback: shrug\n", 1)
}

func TestSkimmingChangesNoCount(t *testing.T) {
	plain := plainGrunt()
	for seed := range uint64(2 * len(games)) {
		p := randomPlant(rand.New(rand.NewPCG(seed, 7)))
		log := games[int(seed)%len(games)].play(parse(strings.Replace(plain, p.from, p.to, 1)), 4000, seed)
		checkSkimming(t, seed, must(replayBrain(t.Context(), parse(plain), log)).audit())
	}
	for seed := range uint64(6) {
		a := editedPlay(t, seed).audit()
		if len(a.rules) == 0 || len(a.fits) == 0 {
			t.Errorf("seed %d: %d rules and %d moved thresholds", seed, len(a.rules), len(a.fits))
		}
		checkSkimming(t, seed, a)
	}
}

func checkSkimming(t *testing.T, seed uint64, a *auditor) {
	t.Helper()
	skimmed, slow, original := a.count(), a.newCensus(), a.original()
	if !a.program.Plain {
		t.Fatal("no row can be skimmed")
	}
	for _, part := range gather(a.replayer, a.stretches, func(f *replay.Follower) *census {
		f.Versus = original
		return a.newCensus()
	}, (*census).add) {
		slow.merge(part)
	}
	counts := func(c *census) [3]float64 { return [3]float64{c.decisions, c.strayed, c.unexplained} }
	if counts(skimmed) != counts(slow) || !reflect.DeepEqual(skimmed.traffic, slow.traffic) ||
		!reflect.DeepEqual(skimmed.covers, slow.covers) || !reflect.DeepEqual(skimmed.dice.dice, slow.dice.dice) {
		t.Errorf("seed %d: skimming counts %v and %v; want %v and %v", seed, counts(skimmed), skimmed.traffic, counts(slow), slow.traffic)
	}
}

// editedPlay replays a tree of 100 leaves on the noisy play of an edit of it.
func editedPlay(t *testing.T, seed uint64) *replayer {
	path := filepath.Join(t.TempDir(), "log.csv")
	if err := writeBigLog(path, must(runtime.New(retouched(bigTree(seed, 100), 25))), 15_000, 0.05); err != nil {
		t.Fatal(err)
	}
	log := must(dataset.Read(t.Context(), []string{path}, dataset.Options{}))
	return must(replayBrain(t.Context(), must(runtime.New(bigTree(seed, 100))), log))
}
