package audit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/replay"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const guard = "input distance: number\ntree t:\n  if distance < 3: stab\n  elif distance < 7: chase\n  else: patrol\n"

// A frame is one row of a simulated game of three guards in four matches, each of 30 s.
type frame struct {
	match, enemy   int
	time, distance float64
	action         string
}

// audited returns the report on the guard's raw log, after each frame has been changed.
func audited(t *testing.T, change func(*frame, *rand.Rand)) Review {
	var log strings.Builder
	log.WriteString("match,enemy_id,time,distance,action\n")
	rng := rand.New(rand.NewPCG(1, 1))
	for life := range 12 {
		for i := range 600 {
			f := frame{match: 11 + life/3, enemy: 1 + life%3, time: float64(i) / 20, action: "patrol"}
			if f.distance = 5 + 4*math.Sin(float64(i)/(9+float64(life))+float64(life)); f.distance < 3 {
				f.action = "stab"
			} else if f.distance < 7 {
				f.action = "chase"
			}
			change(&f, rng)
			fmt.Fprintf(&log, "%d,%d,%.2f,%.2f,%s\n", f.match, f.enemy, f.time, f.distance, f.action)
		}
	}
	return review(t, guard, log.String())
}

func review(t *testing.T, text, log string) Review {
	brain := must(design.Parse("guard.tree", []byte(text)))
	opts := dataset.Options{Stdin: strings.NewReader(log), Like: new(brain.Definition())}
	table := must(dataset.Read(t.Context(), []string{"-"}, opts))
	return Run(t.Context(), must(replay.NewPlay(t.Context(), brain, table)))
}

func TestPlayThatTheDesignCannotExplain(t *testing.T) {
	when := func(action string, holds func(*frame, *rand.Rand) bool) func(*frame, *rand.Rand) {
		return func(f *frame, rng *rand.Rand) {
			if holds(f, rng) {
				f.action = action
			}
		}
	}
	for want, change := range map[string]func(*frame, *rand.Rand){
		"":                                      when("stab", func(_ *frame, rng *rand.Rand) bool { return rng.IntN(2000) == 0 }),
		"agent 2 does nothing in every episode": when("", func(f *frame, _ *rand.Rand) bool { return f.enemy == 2 }),
		"agents 1, 2 and 3 keep doing patrol in episodes 13 and 14": when("patrol", func(f *frame, _ *rand.Rand) bool {
			return f.match > 12 && f.time > 10
		}),
		"agent 3 does nothing in episode 12 from 20.3 s to 21.95 s": when("", func(f *frame, _ *rand.Rand) bool {
			return f.match == 12 && f.enemy == 3 && f.time >= 20 && f.time < 22
		}),
		"agent 1 plays otherwise in episode 11": func(f *frame, rng *rand.Rand) {
			if f.match == 11 && f.enemy == 1 && f.time < 10 {
				f.action = []string{"stab", "chase", "patrol"}[rng.IntN(3)]
			}
		},
		"stray from the design in no clear pattern": when("stab", func(_ *frame, rng *rand.Rand) bool { return rng.IntN(60) == 0 }),
		"100% of the times that play does sneeze":   when("sneeze", func(f *frame, _ *rand.Rand) bool { return f.time == 15 }),
	} {
		found := audited(t, change).Findings
		if len(found) != min(1, len(want)) || want != "" && (found[0].Kind != Misfit || !strings.Contains(found[0].Text, want)) {
			t.Errorf("want %q, got %d findings", want, len(found))
			for _, f := range found {
				t.Log(f.Text)
			}
		}
	}
}

func TestAMovedThresholdIsNoMisfit(t *testing.T) {
	r := audited(t, func(f *frame, _ *rand.Rand) {
		if f.action == "chase" && f.distance < 4.5 {
			f.action = "stab"
		}
	})
	if len(r.Findings) != 1 || !slices.Equal(r.Findings[0].Edits, []Edit{{0, 3, 3, 4.5, "distance"}}) {
		t.Errorf("got %+v", r.Findings)
	}
}

// Play crosses the threshold only four times, which is too few for decisions to convince.
func TestFramesShowAMovedThresholdInAShortLog(t *testing.T) {
	log := "time,distance,action\n"
	for row := range 700 {
		distance, action := math.Round(500+400*math.Sin(float64(row)/60))/100, "patrol"
		if distance < 4.5 {
			action = "stab"
		} else if distance < 7 {
			action = "chase"
		}
		log += fmt.Sprintf("%.4f,%.2f,%s\n", float64(row)/60, distance, action)
	}
	if found := review(t, guard, log).Findings; len(found) != 1 || !slices.Equal(found[0].Edits, []Edit{{0, 3, 3, 4.5, "distance"}}) {
		t.Errorf("got %q", found)
	}
}

// Both a moved threshold and a missing branch would give more of the action that the die now favours.
func TestALopsidedDieIsNoOtherFinding(t *testing.T) {
	const text = "input x: number\ntree t:\n  if x < 2: stab\n  elif x > 6:\n    random:\n      50: run\n      50: taunt\n  else: run\n"
	for seed := range uint64(12) {
		rng, taunting := rand.New(rand.NewPCG(seed, 2)), []float64{0.1, 0.1, 0.03, 0.015}[seed%4]
		log := "x,action,started\n"
		for range 2000 {
			x, action := float64(rng.IntN(1000))/100, "run"
			if x < 2 {
				action = "stab"
			} else if x > 6 && rng.Float64() < taunting {
				action = "taunt"
			}
			log += fmt.Sprintf("%.2f,%s,true\n", x, action)
		}
		if found := review(t, text, log).Findings; len(found) != 1 || found[0].Kind != ChangedOdds {
			t.Errorf("seed %d, odds of %v: got %q", seed, taunting, found)
		}
	}
}

func TestWeightsAreRoundAndKeepTheirSum(t *testing.T) {
	for _, c := range []struct {
		share, rolls float64
		sum          int
		want         []int
	}{
		{0.74, 200, 4, []int{3, 1}},
		{0.58, 200, 4, []int{60, 40}},
		{0.58, 20_000, 100, []int{58, 42}},
		{0.0003, 100_000, 500, []int{3, 9997}},
	} {
		shares := []Share{{Played: c.share}, {Played: 1 - c.share}}
		for i := range shares {
			shares[i].Low, shares[i].High = interval(shares[i].Played, c.rolls)
		}
		if got := roundWeights(shares, c.sum); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
