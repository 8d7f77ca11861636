package compare

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/testkit/loggers"
	"github.com/playtree/playtree/runtime"
)

// timedBrain returns a random brain of distances and timers, and the same with one time changed.
func timedBrain(random *rand.Rand) (played, designed string) {
	near, far, cooldown := 3+random.IntN(3), 7+random.IntN(3), 1+float64(random.IntN(3))/2
	rule := []string{
		"if distance < %d and since(slam) > %v: slam",
		"if distance < %d and since(distance > 6) > %v: slam",
	}[random.IntN(2)]
	text := "input distance: number\ntree t:\n  " + rule + "\n  elif distance < %d: chase\n  else: roam\n"
	return fmt.Sprintf(text, near, cooldown, far), fmt.Sprintf(text, near, 2*cooldown, far)
}

func TestAnyLoggersRowsGiveTheSameBrainAndFindings(t *testing.T) {
	seeds, tipped := braintest.Seeds(2, 60), uint64(0)
	for seed := range seeds {
		random := rand.New(rand.NewPCG(seed, 28))
		played, designed := timedBrain(random)
		brain := braintest.Parse(t, played)
		play := loggers.Wander(random, 800, func() loggers.Mind {
			agent := brain.NewAgent(0)
			return func(distance, dt float64) string {
				return brain.Tick(&agent, runtime.Inputs{distance}, runtime.Success, dt).Action
			}
		})
		learn := func(logger loggers.Logger) (log *dataset.Table, results []string) {
			dir := t.TempDir()
			for i, text := range logger.Save(play, random) {
				if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".csv")), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			log = must(dataset.Read(t.Context(), []string{dir}, dataset.Options{TimeUnit: logger.TimeUnit()}))
			results = append(results, learned(t, log))
			for _, text := range []string{played, designed} {
				for _, f := range must(Audit(t.Context(), braintest.Parse(t, text), log)).Findings {
					if results = append(results, fmt.Sprint(f.ID, f.Decisions, f.Rows)); text == played {
						t.Errorf("seed %d, %+v: the brain's own play gives %s", seed, logger, f)
					}
				}
			}
			return log, results
		}
		logger := loggers.Random(random)
		untidy, got := learn(logger)
		tidy, want := learn(loggers.Logger{})
		// A brain may test a beat of a clock, so other clocks offer other tests. Where play shows a
		// timer only once, those can tip the search. Nothing else may.
		if got[0] != want[0] {
			t.Logf("seed %d, %+v: the brains differ until the clocks are left out", seed, logger)
			got[0], want[0] = learned(t, withoutClocks(untidy)), learned(t, withoutClocks(tidy))
			tipped++
		}
		if !slices.Equal(got, want) {
			t.Errorf("seed %d, %+v:\ngot  %s\nwant %s", seed, logger, got, want)
		}
	}
	if tipped > seeds/60 {
		t.Errorf("clocks tipped the search for %d of %d seeds", tipped, seeds)
	}
}

func learned(t *testing.T, log *dataset.Table) string {
	return string(design.Print(must(id3.Train(t.Context(), log, id3.Options{})).Brain.Strip()))
}

// withoutClocks returns a log's rows, lives and seconds, but not the columns that those came from.
func withoutClocks(log *dataset.Table) *dataset.Table {
	bare := must(dataset.New(log.Action, log.Inputs...))
	bare.Episodes, bare.Agents, bare.Dt, bare.Timeline = log.Episodes, log.Agents, log.Dt, log.Timeline
	return bare
}
