package compare

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

const gruntInputs = `input hp: number 0..100
input distance: number 0..30
input ammo: integer 0..9
input stunned: bool
input player: standing | blocking | grounded
input hit: bool
input night: bool
`

const grunt = gruntInputs + `const melee = 4
tree grunt:
  if hp < 20 and distance < melee: whirlwind
  elif stunned: frenzy
  elif distance >= 15:
    random:
      75: run
      25: taunt
  elif distance >= melee:
    if ammo > 2:
      random:
        50: run
        50: shoot
    else: reload
  elif distance < 1: jump_back
  elif player == blocking: kick
  else:
    slash_right
    slash_left
    check hit
    stab
`

// A game is a way to play a brain and to log it. Actions last from 1 to 8 rows.
type game struct {
	name string
	// holds has the game finish each action before it ticks again.
	holds bool
	// The columns that the log has.
	started, results bool
	// scattered has each row a fresh agent's decision on fresh inputs.
	scattered bool
	// noise is the share of actions that are logged as some other.
	noise float64
}

var games = []game{
	{name: "recorder", started: true, results: true},
	{name: "started only", started: true},
	{name: "finishes its actions", started: true, holds: true},
	{name: "noisy", started: true, results: true, noise: 0.05},
	{name: "bare frames"},
	{name: "bare frames, finishes its actions", holds: true},
	{name: "scattered", scattered: true, noise: 0.02},
}

// drift changes the grunt's inputs a little, or wholly.
func drift(rng *rand.Rand, in runtime.Inputs, wholly bool) {
	for i, most := range []float64{100, 30} {
		if in[i] += rng.NormFloat64() * most / 40; wholly || in[i] < 0 || in[i] > most {
			in[i] = most * math.Pow(rng.Float64(), float64(i+1))
		}
		in[i] = math.Round(100*in[i]) / 100
	}
	for i, draw := range []int{rng.IntN(10), rng.IntN(10) / 9, rng.IntN(3), rng.IntN(2), rng.IntN(2)} {
		if wholly || rng.IntN(20) == 0 {
			in[2+i] = float64(draw)
		}
	}
}

// play returns a simulated log of a brain with the grunt's inputs.
func (g game) play(brain *runtime.Brain, rows int, seed uint64) *dataset.Table {
	const episodeRows = 250
	var (
		rng, def = rand.New(rand.NewPCG(seed, 2)), brain.Definition()
		in       = make(runtime.Inputs, len(def.Inputs))
		log      dataset.Table
		points   []runtime.Inputs
		actions  []string
		agent    runtime.Agent
		logged   string
		left     int
	)
	for row := range rows {
		fresh := g.scattered || row%episodeRows == 0
		if drift(rng, in, fresh); fresh {
			agent, left = brain.NewAgent(rng.Uint32()), 0
		}
		result := runtime.Running
		if left == 0 {
			result = runtime.Success
		}
		var step runtime.Step
		if !g.holds || left == 0 {
			step = brain.Tick(&agent, in, result, 0.25)
		}
		if step.Started {
			if logged, left = step.Action, 1+int(step.Action[0])%8; rng.Float64() < g.noise {
				logged = def.Actions[rng.IntN(len(def.Actions))].Name
			}
		}
		left = max(0, left-1)
		points, actions = append(points, slices.Clone(in)), append(actions, logged)
		log.Started, log.Results = append(log.Started, step.Started), append(log.Results, result)
		log.Episodes = append(log.Episodes, int32(row/episodeRows))
	}
	table := tableOf(def.Inputs, points, actions)
	if g.started {
		table.Started = log.Started
	}
	if g.results {
		table.Results, table.Dt = log.Results, slices.Repeat([]float64{0.25}, rows)
	}
	if !g.scattered {
		table.Episodes = log.Episodes
	}
	return table
}

// A plant is one change to the grunt, and how it should be found.
type plant struct {
	from, to string
	kind     Kind
	// text is part of the finding's.
	text string
}

func randomPlant(rng *rand.Rand) plant {
	either := func(choices ...float64) float64 { return choices[rng.IntN(len(choices))] }
	threshold := func(from string, to float64) plant {
		name := from[:strings.LastIndex(from, " ")]
		return plant{from, fmt.Sprint(name, " ", to), MovedThreshold, fmt.Sprint(to)}
	}
	odds := func(format string, from, to float64) plant {
		return plant{fmt.Sprintf(format, from, 100-from), fmt.Sprintf(format, to, 100-to), ChangedOdds, "in play"}
	}
	limit := either(30, 45, 60)
	plants := []plant{
		threshold("melee = 4", either(2.5, 3.2, 3.5, 4.6, 5, 7)),
		threshold("distance >= 15", either(11, 12.5, 14, 16, 18, 22)),
		threshold("hp < 20", either(8, 12, 27, 35)),
		threshold("ammo > 2", either(0, 1, 3, 5)),
		threshold("distance < 1", either(0.5, 1.5, 1.8)),
		odds("%v: run\n      %v: taunt", 75, either(50, 60, 65, 85, 90)),
		odds("%v: run\n        %v: shoot", 50, either(30, 40, 60, 70)),
		{"  elif player == blocking: kick\n", "", MissingBranch, "player == blocking"},
		{"  elif stunned: frenzy\n", "", MissingBranch, "stunned"},
		{"  elif distance < 1: jump_back\n", "", MissingBranch, "distance < 1"},
		{"  elif distance >= 15", fmt.Sprintf("  elif hp < %v and ammo < 3: flee\n  elif distance >= 15", limit), ExtraBranch, "ammo <= 2"},
		{"  else:\n    slash", "  elif player == grounded: stomp\n  else:\n    slash", ExtraBranch, "when player == grounded, play does stomp"},
		{"  elif distance >= melee", "  elif night and distance >= 10: reload\n  elif distance >= melee", UnusedInput, "never looks at night"},
		{"else: reload", "else: taunt", ChangedAction, "does reload here, but play does taunt"},
	}
	return plants[rng.IntN(len(plants))]
}

// touched returns the share of rows on which two policies differ.
func touched(t *testing.T, a, b *runtime.Brain, log *dataset.Table) (share float64) {
	inputsOnly := must(dataset.New(nil, log.Inputs...))
	for _, d := range must(Brains(t.Context(), a, b, inputsOnly, Options{Effort: 0.01})).Differences {
		share += d.Rows / float64(log.Len())
	}
	return share
}

// restores reports whether a tuned brain has a build's numbers, near enough.
func restores(tuned, build *runtime.Brain) bool {
	numbers := func(b *runtime.Brain) (thresholds, weights []float64) {
		new(b.Definition()).Walk(runtime.Visitor{
			Test: func(t *runtime.Test) {
				if t.Number != nil {
					thresholds = append(thresholds, t.Number.Value)
				}
			},
			Node: func(n *runtime.Node) {
				weights = append(weights, lists.Map(n.Branches, func(b runtime.Branch) float64 { return float64(b.Weight) })...)
			},
		})
		return thresholds, weights
	}
	thresholds, weights := numbers(tuned)
	wantThresholds, wantWeights := numbers(build)
	return slices.Equal(thresholds, wantThresholds) && slices.EqualFunc(weights, wantWeights, func(x, y float64) bool { return math.Abs(x-y) <= 5 })
}

func TestOnePlantedChangeIsTheTopFinding(t *testing.T) {
	for i, g := range games {
		t.Run(g.name, func(t *testing.T) { sweepPlants(t, g, uint64(i)) })
	}
}

func sweepPlants(t *testing.T, g game, stream uint64) {
	var top, alone, tunable, restored uint64
	n := braintest.Seeds(1, 100)
	for seed := range n {
		rng := rand.New(rand.NewPCG(seed, stream))
		var p plant
		var build *runtime.Brain
		var log *dataset.Table
		// Bare frames show too few rolls of these dice: see TestBareFrames.
		for log == nil || p.kind == ChangedOdds && !g.started && !g.scattered || touched(t, parse(grunt), build, log) < 0.01 {
			p = randomPlant(rng)
			build = parse(edited(t, grunt, p.from, p.to))
			log = g.play(build, int(braintest.Seeds(6000, 50_000)), rng.Uint64())
		}
		found := must(Audit(t.Context(), parse(grunt), log)).Findings
		if len(found) > 0 && found[0].Kind == p.kind && strings.Contains(found[0].Text, p.text) {
			if top++; len(found) == 1 {
				alone++
			} else {
				t.Logf("%s, seed %d: %q also gives %v", g.name, seed, p.to, found[1:])
			}
		} else {
			t.Logf("%s, seed %d: %q to %q gives %v", g.name, seed, p.from, p.to, found)
		}
		if p.kind == MovedThreshold || p.kind == ChangedOdds {
			tuning := must(Tune(t.Context(), parse(grunt), log))
			if tunable++; restores(tuning.Brain, build) && tuning.After > tuning.Before {
				restored++
			} else {
				t.Logf("%s, seed %d: %q is tuned to %+v", g.name, seed, p.to, tuning)
			}
		}
	}
	t.Logf("%s: top finding in %d of %d, the only one in %d; tune restores %d of %d", g.name, top, n, alone, restored, tunable)
	if 100*top < 95*n || 100*restored < 95*tunable {
		t.Errorf("%s: too few", g.name)
	}
}

func TestChanceIsNoFinding(t *testing.T) {
	for _, g := range games {
		var alarms uint64
		n := braintest.Seeds(1, 100)
		for seed := range n {
			tuning := must(Tune(t.Context(), parse(grunt), g.play(parse(grunt), int(braintest.Seeds(6000, 50_000)), seed)))
			if tuning.Brain.Hash() != parse(grunt).Hash() || tuning.Suggestion != nil || len(tuning.Left) > 0 {
				alarms++
				t.Logf("%s, seed %d: %+v", g.name, seed, tuning)
			}
		}
		t.Logf("%s: a finding in %d of %d", g.name, alarms, n)
		if 100*alarms > 5*n {
			t.Errorf("%s: too many", g.name)
		}
	}
}

func TestOneMovedThresholdDoesNotHideAnother(t *testing.T) {
	const text = gruntInputs + `tree t:
  if hp < %d: flee
  elif night and ammo > %d: shoot
  else: chase
`
	log := game{scattered: true}.play(parse(fmt.Sprintf(text, 30, 1)), 2000, 1)
	tuned := must(Tune(t.Context(), parse(fmt.Sprintf(text, 50, 5)), log))
	if to := lists.Map(tuned.Changes, func(c Change) float64 { return c.To }); !slices.Equal(to, []float64{30, 1}) || tuned.Suggestion != nil {
		t.Errorf("changes %v, suggestion %v", tuned.Changes, tuned.Suggestion)
	}
}

func TestAThresholdIsTunedInAGameThatFinishesItsActions(t *testing.T) {
	build := parse(edited(t, grunt, "distance < 1:", "distance < 1.8:"))
	for seed := range braintest.Seeds(1, 4) {
		if tuning := must(Tune(t.Context(), parse(grunt), game{holds: true}.play(build, 50_000, seed))); !restores(tuning.Brain, build) {
			t.Errorf("seed %d: %v", seed, tuning.Suggestion)
		}
	}
}
