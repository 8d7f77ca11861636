package compare

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/world"
	"github.com/playtree/playtree/runtime"
)

// record returns the log that a game writes, read as it would be for a design.
func record(t *testing.T, brain, designed *runtime.Brain, play func(*runtime.Recorder), ignore ...string) *dataset.Table {
	var csv bytes.Buffer
	recorder := must(brain.NewRecorder(&csv))
	play(recorder)
	if err := recorder.Flush(); err != nil {
		t.Fatal(err)
	}
	return must(dataset.Read(t.Context(), []string{"-"}, dataset.Options{Stdin: &csv, Like: new(designed.Definition()), Ignore: ignore}))
}

func duel(t *testing.T, build string, decisions int, ignore ...string) *dataset.Table {
	brain := parse(build)
	return record(t, brain, parse(exampleText(t, "bandit.tree")), func(r *runtime.Recorder) {
		must(must(world.Named("duel")).Run(t.Context(), brain, world.Options{Decisions: decisions, Seed: 3, Recorder: r}))
	}, ignore...)
}

func TestABrainExplainsItsOwnPlay(t *testing.T) {
	for seed := range braintest.Seeds(20, 1500) {
		brain := braintest.Brain(seed, braintest.Mixed3(seed))
		isPrevious := func(in runtime.Input) bool { return in.Name == runtime.PreviousAction }
		previous, acted := slices.IndexFunc(brain.Definition().Inputs, isPrevious), false
		play := func(r *runtime.Recorder) {
			for episode := range 4 {
				agent := brain.NewAgent(uint32(episode))
				for _, tick := range braintest.Script(seed+uint64(episode), brain.Definition().Inputs, 150) {
					if previous >= 0 && tick.Inputs[previous] == runtime.Unlisted {
						tick.Inputs[previous] = 0 // a log's unlisted action is read as none
					}
					step := brain.Tick(&agent, tick.Inputs, tick.Result, tick.DT)
					acted = acted || step.Started
					if err := r.Record(runtime.Row{Episode: episode, Inputs: tick.Inputs, Result: tick.Result, DT: tick.DT, Step: step, State: brain.State(&agent)}); err != nil {
						t.Fatal(err)
					}
				}
			}
		}
		if play(must(brain.NewRecorder(&bytes.Buffer{}))); !acted {
			continue
		}
		review := must(Audit(t.Context(), brain, record(t, brain, brain, play)))
		if review.Strayed > 0 || slices.ContainsFunc(review.Findings, func(f Finding) bool { return f.Kind != FallbackHit && f.Kind != ChangedOdds }) {
			t.Errorf("seed %d: %v of %v decisions stray: %v", seed, review.Strayed, review.Decisions, review.Findings)
		}
	}
}

func TestChangesToTheBandit(t *testing.T) {
	bandit := exampleText(t, "bandit.tree")
	for _, c := range []struct {
		from, to string
		want     []string
	}{
		{"", "", nil},
		{"after 10", "after 6", []string{"investigate goes to idle after 10 s, in play 6 s"}},
		{"after 10", "after 13", []string{"investigate goes to idle after 10 s, in play 13 s"}},
		{"distance > 10", "distance > 14", []string{"the test has distance > 10, in play distance > 14"}},
		{"  -> investigate if heard_noise\n", "", []string{"idle goes to investigate when heard_noise, but play has no such transition"}},
		{"  fallback: shrug\n", "  fallback: shrug\n  -> idle if stunned and hp < 50\n", []string{"play goes to idle"}},
		{"  check hit_landed\n", "", []string{"play skips the check of hit_landed, and goes on to do stab"}},
		{"  stab\n", "  headbutt\n", []string{"does stab here, but play does headbutt"}},
		{"  slash_left\n", "  slash_up\n", []string{"does slash_left here, but play does slash_up"}},
		{"  elif has_path: run_toward\n  else: single_shot\n", "  elif has_path: run_toward\n", []string{"but play does shrug"}},
		{"25: taunt", "25: laugh", []string{"laugh"}},
	} {
		decisions := int(braintest.Seeds(4000, 8000))
		if strings.Contains(c.from, "has_path") { // play seldom gets there
			decisions = 8000
		}
		found := must(Audit(t.Context(), parse(bandit), duel(t, edited(t, bandit, c.from, c.to), decisions))).Findings
		if !slices.EqualFunc(found, c.want, func(f Finding, want string) bool { return strings.Contains(f.Text, want) }) {
			t.Errorf("%q to %q: %q, want %q", c.from, c.to, found, c.want)
		}
	}
}

// Without "started", 75/25 dice between a short action and a long one fill the
// log at other odds, which is no finding.
func TestBareFrames(t *testing.T) {
	bandit := exampleText(t, "bandit.tree")
	lacks := [][]string{{"started", "result", "dt", "state"}, {"started"}, {"result"}, {"started", "result"}}
	for _, ignore := range lacks[:braintest.Seeds(2, 4)] {
		if found := must(Audit(t.Context(), parse(bandit), duel(t, bandit, int(braintest.Seeds(1000, 6000)), ignore...))).Findings; len(found) > 0 {
			t.Errorf("without %v, the design's own play gives %q", ignore, found)
		}
		found := must(Audit(t.Context(), parse(bandit), duel(t, exampleText(t, "bandit_build.tree"), int(braintest.Seeds(6000, 12_000)), ignore...))).Findings
		kinds := lists.Map(found, func(f Finding) Kind { return f.Kind })
		if slices.Sort(kinds); !slices.Equal(kinds, []Kind{MissingBranch, ChangedOdds, MovedThreshold}) {
			t.Errorf("without %v, the build's play gives %q", ignore, found)
		}
	}
}

// A timer and a die that give the same action cannot be told apart without a clock.
func TestWithoutAClockTimersSpoilNeitherOddsNorScores(t *testing.T) {
	brain := parse("input near: bool\ntree t:\n  if since(shoot) > 3: shoot\n  elif since(hide) > 5: hide\n" +
		"  elif near:\n    random:\n      50: shoot\n      50: stab\n  else: walk\n")
	var csv bytes.Buffer
	csv.WriteString("near,started,action\n")
	agent, rng := brain.NewAgent(1), rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		near := rng.IntN(2)
		fmt.Fprintf(&csv, "%d,true,%s\n", near, brain.Tick(&agent, runtime.Inputs{float64(near)}, runtime.Success, 0.7).Action)
	}
	log := must(dataset.Read(t.Context(), []string{"-"}, dataset.Options{Stdin: &csv, Like: new(brain.Definition())}))
	if found := must(Audit(t.Context(), brain, log)).Findings; len(found) > 0 {
		t.Errorf("the design's own play gives %q", found)
	}
	if e := must(Evaluate(t.Context(), brain, log)); e.Accuracy < 0.7 {
		t.Errorf("accuracy is %.3f, though only about a third of the rows are rolls", e.Accuracy)
	}
}

func TestTheWrongDesignGetsNoEdits(t *testing.T) {
	wrong := parse("input distance: number\ntree t:\n  if distance < 100: chase\n  else: wander\n")
	review := must(Audit(t.Context(), wrong, duel(t, exampleText(t, "bandit.tree"), 4000)))
	if slices.ContainsFunc(review.Findings, func(f Finding) bool { return f.Kind == MissingBranch || f.Kind == MovedThreshold }) {
		t.Errorf("%q", review.Findings)
	}
}

func TestLaterStepsAreTuned(t *testing.T) {
	const combo = "tree grunt:\n  lunge\n  random:\n    1: stab\n    1: kick\n  if distance < 5: bite\n  else: spit\n"
	const openAlike = "tree grunt:\n  random:\n    1:\n      lunge\n      stab\n    1:\n      lunge\n      kick\n"
	inputs := grunt[:strings.Index(grunt, "const")]
	for designed, want := range map[string][]float64{combo: {3, 1, 8}, openAlike: {3, 1}} {
		build := strings.NewReplacer("1: stab", "3: stab", "1:\n      lunge\n      stab", "3:\n      lunge\n      stab", "< 5", "< 8").Replace(designed)
		tuning := must(Tune(t.Context(), parse(inputs+designed), games[1].play(parse(inputs+build), 20_000, 1)))
		got := lists.Map(tuning.Changes, func(c Change) float64 { return c.To })
		if len(got) != len(want) || math.Abs(got[0]/(got[0]+got[1])-0.75) > 0.03 || !slices.Equal(got[2:], want[2:]) {
			t.Errorf("%s is tuned to %+v", designed, tuning.Changes)
		}
	}
}

func TestTrafficAndCoverage(t *testing.T) {
	brain := parse(`input x: number
tree t:
  if x < 1: a
  elif x < 2:
    b
    c
  elif x < 3: d
  fallback: shrug
`)
	log := must(dataset.New(dataset.Words("action", strings.Fields("a b c b shrug a")), dataset.Numbers("x", []float64{0, 1, 1, 1, 9, 0})))
	log.Weights = []float64{1, 1, 1, 1, 1, 10}
	traffic := must(Traffic(t.Context(), brain, log))
	for line, want := range map[int]float64{2: 15, 3: 11, 4: 3, 5: 2, 6: 1, 7: 0, 8: 1} {
		if traffic[line] != want {
			t.Errorf("line %d has %v rows, want %v", line, traffic[line], want)
		}
	}
	review := must(Audit(t.Context(), brain, log))
	if !slices.Equal(review.Unreached, []int{7}) || len(review.Findings) != 1 || review.Findings[0].Kind != FallbackHit || review.Findings[0].Line != 8 {
		t.Errorf("unreached %v, findings %q", review.Unreached, review.Findings)
	}
}

// A plain brain's score is that of the runtime's Decide, row by row.
func TestEvaluateAgreesWithDecide(t *testing.T) {
	for seed := range braintest.Seeds(4, 20) {
		brain, player := braintest.Brain(seed, braintest.Options{Dice: true}), braintest.Brain(seed+100, braintest.Options{})
		inputs := brain.Definition().Inputs
		var points []runtime.Inputs
		var actions []string
		right := 0.0
		for _, point := range braintest.AllInputs(inputs) {
			if action := player.Decide(0, point).Action; action != "" {
				if points, actions = append(points, point), append(actions, action); brain.Decide(0, point).Action == action {
					right++
				}
			}
		}
		e := must(Evaluate(t.Context(), brain, tableOf(inputs, points, actions)))
		if e.Rows != float64(len(points)) || e.Accuracy != right/e.Rows {
			t.Errorf("seed %d: accuracy %v on %v rows, want %v of %d", seed, e.Accuracy, e.Rows, right, len(points))
		}
	}
}

// Brains reuses its own pass over the log for the review, and Audit does not.
func TestBrainsReviewsAsAuditDoes(t *testing.T) {
	designed, build := must(runtime.New(bigTree(1, 60))), must(runtime.New(retouched(bigTree(1, 60), 8)))
	path := filepath.Join(t.TempDir(), "log.csv")
	if err := writeBigLog(path, build, 8000, 0.02); err != nil {
		t.Fatal(err)
	}
	log := must(dataset.Read(t.Context(), []string{path}, dataset.Options{}))
	got := must(Brains(t.Context(), designed, build, log, Options{})).Review
	for i := range got.Findings {
		got.Findings[i].LinesB = nil
	}
	if want := *must(Audit(t.Context(), designed, log)); len(want.Findings) < 4 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestACancelledComparisonSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	bandit, log := parse(exampleText(t, "bandit.tree")), duel(t, exampleText(t, "bandit_build.tree"), 500)
	_, compared := Brains(ctx, bandit, parse(exampleText(t, "bandit_build.tree")), log, Options{})
	_, audited := Audit(ctx, bandit, log)
	_, tuned := Tune(ctx, bandit, log)
	_, evaluated := Evaluate(ctx, bandit, log)
	for _, err := range []error{compared, audited, tuned, evaluated} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("error %v", err)
		}
	}
}
