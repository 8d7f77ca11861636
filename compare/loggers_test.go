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
	for seed := range braintest.Seeds(2, 60) {
		random := rand.New(rand.NewPCG(seed, 28))
		played, designed := timedBrain(random)
		brain := braintest.Parse(t, played)
		play := loggers.Wander(random, 800, func() loggers.Mind {
			agent := brain.NewAgent(0)
			return func(distance, dt float64) string {
				return brain.Tick(&agent, runtime.Inputs{distance}, runtime.Success, dt).Action
			}
		})
		learn := func(logger loggers.Logger) (results []string) {
			dir := t.TempDir()
			for i, text := range logger.Save(play, random) {
				if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".csv")), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			log := must(dataset.Read(t.Context(), []string{dir}, dataset.Options{TimeUnit: logger.TimeUnit()}))
			results = append(results, string(design.Print(must(id3.Train(t.Context(), log, id3.Options{})).Brain.Strip())))
			for _, text := range []string{played, designed} {
				for _, f := range must(Audit(t.Context(), braintest.Parse(t, text), log)).Findings {
					if results = append(results, fmt.Sprint(f.ID, f.Decisions, f.Rows)); text == played {
						t.Errorf("seed %d, %+v: the brain's own play gives %s", seed, logger, f)
					}
				}
			}
			return results
		}
		logger := loggers.Random(random)
		if got, want := learn(logger), learn(loggers.Logger{}); !slices.Equal(got, want) {
			t.Errorf("seed %d, %+v:\ngot  %s\nwant %s", seed, logger, got, want)
		}
	}
}
