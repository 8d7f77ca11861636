package compare

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

const arenaInputs = "input dist: number\ninput hp: number\ninput sees: bool\ninput noise: bool\n"

// An arena is a simulated game, in which a brain with arenaInputs plays 20 or 30 frames a
// second. Actions named go... never end, those named hit... take a fixed time, and those
// named cast... take a time that varies.
type arena struct {
	seed   uint64
	frames int
	// raw has the game write its own log: a clock, rounded inputs and the action. It loses
	// one row in a hundred, and now and then a frame takes several times as long.
	raw bool
	// late has that log write each action so many rows after its inputs, and idle puts a frame
	// without an action after each that ends.
	late int
	idle bool
}

// play returns a build's log, and for each of some other values of its numbers, how often
// a brain with those would have done something else.
func (a arena) play(t testing.TB, build, design *runtime.Brain, others ...[]float64) (*dataset.Table, []int) {
	const episodeFrames = 3000
	var csv bytes.Buffer
	rng, p, recorder := rand.New(rand.NewPCG(a.seed, 11)), lowering.Of(build).Program, must(build.NewRecorder(&csv))
	if a.raw {
		csv.Reset()
		csv.WriteString("episode,time,dist,hp,sees,noise,action\n")
	}
	frame, met, in := 1/float64(20+10*(a.seed%2)), make([]int, len(others)), runtime.Inputs{10, 50, 0, 0}
	for episode := range a.frames / episodeFrames {
		agent, shadows := build.NewAgent(uint32(episode)), newShadows(p, uint32(episode), others)
		var step runtime.Step
		var clock, left, speed, healing float64
		actions, rested := make([]string, a.late), false
		for range episodeFrames {
			dt := frame
			if a.raw && rng.IntN(300) == 0 {
				dt *= 2 + 3*rng.Float64()
			}
			speed, healing = 0.97*speed+rng.NormFloat64(), 0.98*healing+2*rng.NormFloat64()
			in[0], in[1] = bounce(in[0]+speed*dt, 20, &speed), bounce(in[1]+healing*dt, 100, &healing)
			for i, seconds := range []float64{4, 3} {
				if rng.Float64() < dt/seconds {
					in[2+i] = 1 - in[2+i]
				}
			}
			result := runtime.Running
			if clock, left = clock+dt, left-dt; left < 1e-9 && step.Action != "" {
				result = runtime.Success
			}
			shown := runtime.Step{Index: runtime.None}
			if rested = a.idle && result != runtime.Running && !rested; !rested {
				step = build.Tick(&agent, in, result, dt)
				shadows.tick(in, result, dt, met)
				if shown = step; step.Started {
					left = actionSeconds(step.Action, rng)
				}
			}
			if actions = append(actions, shown.Action); !a.raw {
				_ = recorder.Record(runtime.Row{Episode: episode, Inputs: in, Result: result, DT: dt, Step: shown, State: build.State(&agent)})
			} else if rng.IntN(100) > 0 {
				fmt.Fprintf(&csv, "%d,%.3f,%.2f,%.1f,%v,%v,%s\n", episode, clock, in[0], in[1], in[2], in[3], actions[len(actions)-1-a.late])
			}
		}
	}
	if !a.raw {
		if err := recorder.Flush(); err != nil {
			t.Fatal(err)
		}
	}
	return must(dataset.Read(t.Context(), []string{"-"}, dataset.Options{Stdin: &csv, Like: new(design.Definition())})), met
}

func bounce(x, most float64, speed *float64) float64 {
	if x < 0 || x > most {
		*speed = -*speed
	}
	return most - math.Abs(most-math.Abs(x))
}

func actionSeconds(action string, rng *rand.Rand) float64 {
	switch {
	case strings.HasPrefix(action, "hit"):
		return 0.3 + 0.1*float64(action[len(action)-1]%6)
	case strings.HasPrefix(action, "cast"):
		return 0.3 + rng.Float64()
	}
	return math.Inf(1)
}

// shadows are agents that tick beside the build's, with other numbers. One that parts from
// it is counted, and put back in step.
type shadows struct {
	scopes []core.Scope
	apart  []bool
}

func newShadows(p *core.Program, seed uint32, others [][]float64) *shadows {
	s := &shadows{apart: make([]bool, len(others))}
	for _, values := range append([][]float64{p.Values}, others...) {
		s.scopes = append(s.scopes, core.Scope{Program: p, Tuned: values, Past: make([]float64, len(p.Readings)), Memory: new(p.Fresh(0, core.NewDice(seed)))})
	}
	return s
}

func (s *shadows) tick(in runtime.Inputs, result runtime.Result, dt float64, met []int) {
	for i := range s.scopes {
		s.scopes[i].In, s.scopes[i].Dt = in, core.Micros(dt)
		s.scopes[i].Tick(core.Result(result))
	}
	for i, shadow := range s.scopes[1:] {
		apart := shadow.Memory.Action != s.scopes[0].Memory.Action
		if apart && !s.apart[i] {
			met[i]++
		}
		if s.apart[i] = apart; apart {
			*shadow.Memory = *s.scopes[0].Memory
		}
	}
}

// randomDesign returns a design for the arena, with states, dice and every kind of timer.
func randomDesign(rng *rand.Rand) string {
	one := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	action := func(kinds ...string) string { return one(kinds...) + strconv.Itoa(rng.IntN(8)) }
	test := func() string {
		switch rng.IntN(6) {
		case 0:
			return "hp < " + one("25", "30", "40")
		case 1:
			return "since(" + one("sees", "noise") + ") > " + one("1", "1.5", "2")
		case 2:
			return one("sees", "noise") + " and dist < " + one("8", "10", "12")
		case 3:
			return "dist > " + one("13", "14", "15")
		}
		return "dist < " + one("4", "5", "6", "7")
	}
	bodies := []func() string{
		func() string { return action("go", "hit", "cast") },
		func() string {
			return fmt.Sprintf("random:\n  %s: %s\n  40: %s", one("40", "60", "80"), "hit"+one("0", "1", "2", "3"), "hit"+one("4", "5", "6", "7"))
		},
		func() string {
			return action("hit") + "\nwait " + one("0.4", "0.6", "1", "0.5..1") + "\n" + action("hit", "cast")
		},
		func() string {
			return "selector:\n  timeout " + one("0.8", "1", "1.5") + ": " + action("go") + "\n  " + action("hit", "cast")
		},
		func() string {
			return "priority:\n  cooldown " + one("2", "3", "4") + ": " + action("hit", "cast") + "\n  " + action("go")
		},
		func() string {
			return "repeat " + one("2", "3") + ":\n  " + action("hit") + "\n  wait 0.3\n" + action("cast")
		},
	}
	indented := func(text string) string { return "\n    " + strings.ReplaceAll(text, "\n", "\n    ") + "\n" }
	text, states := arenaInputs, 2+rng.IntN(2)
	for state := range states {
		text += fmt.Sprintf("state s%d:\n", state)
		for _, keyword := range []string{"if ", "elif "}[:1+rng.IntN(2)] {
			text += "  " + keyword + test() + ":" + indented(bodies[rng.IntN(len(bodies))]())
		}
		text += "  else:" + indented(bodies[rng.IntN(len(bodies))]())
		if state == 0 || rng.IntN(2) == 0 {
			text += fmt.Sprintf("  -> s%d after %s\n", (state+1)%states, one("5", "6", "8"))
		} else {
			text += fmt.Sprintf("  -> s%d if %s\n", (state+1)%states, one("noise and hp > 50", "not sees and dist > 10"))
		}
	}
	return text
}

// A change gives other values to some numbers: one, or both ends of a range.
type change map[int32]float64

func randomChange(p *core.Program, rng *rand.Rand) change {
	number := rng.Int32N(int32(len(p.Numbers)))
	own, either := p.Values[number], rng.IntN(2)
	switch kinds := p.Numbers[number].Kinds; {
	case kinds&core.AsWeight != 0:
		return change{number: own * []float64{0.25, 3}[either]}
	case kinds&core.AsCount != 0:
		return change{number: own + []float64{-1, 2}[either]}
	case kinds&core.AsSeconds != 0 || own <= 2:
		c, scale := change{number: own * []float64{0.5, 2}[either]}, []float64{0.5, 2}[either]
		for _, s := range p.Slots {
			if s.Most != core.None && (s.Least == number || s.Most == number) {
				c[s.Least], c[s.Most] = scale*p.Values[s.Least], scale*p.Values[s.Most]
			}
		}
		return c
	}
	return change{number: math.Round(own*[]float64{0.7, 1.25}[either]*2) / 2}
}

func (c change) on(values []float64) []float64 {
	values = slices.Clone(values)
	for number, value := range c {
		values[number] = value
	}
	return values
}

// dieOf returns the weights of the die that a number is one of, or nil.
func dieOf(p *core.Program, number int32) (weights []int32) {
	for _, n := range p.Nodes {
		if n.Weight == number {
			for _, child := range p.Nodes[n.Parent].Children {
				weights = append(weights, p.Nodes[child].Weight)
			}
			break
		}
	}
	return weights
}

// about reports whether an edit is of one of the change's numbers, or of its die.
func (c change) about(p *core.Program, edited int) bool {
	for number := range c {
		if int(number) == edited || slices.Contains(dieOf(p, number), int32(edited)) {
			return true
		}
	}
	return false
}

func (c change) foundBy(p *core.Program, f Finding) bool {
	return slices.ContainsFunc(f.Edits, func(e Edit) bool { return c.about(p, e.Number) })
}

// restoredBy reports whether some findings edit the change's numbers and no others: a time
// to within a frame, an end of a range to a tenth, odds to 7 points, and a threshold to 2%.
func (c change) restoredBy(p *core.Program, findings []Finding) bool {
	values, want := slices.Clone(p.Values), c.on(p.Values)
	for _, f := range findings {
		for _, e := range f.Edits {
			if values[e.Number] = e.To; !c.about(p, e.Number) {
				return false
			}
		}
	}
	for number := range c {
		off, room := values[number]-want[number], 0.02*want[number]
		if die := dieOf(p, number); die != nil {
			off, room = values[number]/(values[die[0]]+values[die[1]])-want[number]/(want[die[0]]+want[die[1]]), 0.07
		} else if len(c) > 1 {
			room = max(0.05, 0.1*want[number])
		} else if p.Numbers[number].Kinds&core.AsSeconds != 0 || p.Values[number] <= 2 {
			room = 0.05
		}
		if math.Abs(off) > room+1e-9 {
			return false
		}
	}
	return true
}

// planted returns a random design, and the play of a build with so many changes, each of
// which play meets at least 50 times in 45,000 frames.
func planted(t *testing.T, a arena, n int) (string, []change, *dataset.Table) {
	rng := rand.New(rand.NewPCG(a.seed, uint64(n)))
	for {
		text := randomDesign(rng)
		design := parse(text)
		l, changes := lowering.Of(design), make([]change, n)
		values, undone := l.Values, make([][]float64, n)
		for i := range changes {
			changes[i] = randomChange(l.Program, rng)
			values = changes[i].on(values)
		}
		apart := true
		for i, c := range changes {
			undone[i] = slices.Clone(values)
			for number := range c {
				undone[i][number], apart = l.Values[number], apart && (i == 0 || !changes[0].about(l.Program, int(number)))
			}
		}
		if !apart {
			continue
		}
		if log, met := a.play(t, must(runtime.New(l.WithValues(values))), design, undone...); n == 0 || slices.Min(met) >= a.frames/900 {
			return text, changes, log
		}
	}
}

func TestPlantedChangesInRandomDesigns(t *testing.T) {
	for _, raw := range []bool{false, true} {
		name := map[bool]string{false: "recorder", true: "raw"}[raw]
		for n, kind := range []string{"clean", "one", "two"} {
			t.Run(name+"/"+kind, func(t *testing.T) { sweepDesigns(t, raw, n) })
		}
	}
}

func sweepDesigns(t *testing.T, raw bool, changed int) {
	var found, restored uint64
	n := braintest.Seeds(1, 100)
	for seed := range n {
		text, changes, log := planted(t, arena{seed: seed, frames: int(braintest.Seeds(18_000, 45_000)), raw: raw}, changed)
		p, findings := lowering.Of(parse(text)).Program, must(Audit(t.Context(), parse(text), log)).Findings
		// One change must be the top finding; none must give no finding.
		top := findings
		if changed == 1 {
			top = findings[:min(1, len(findings))]
		}
		right := (changed > 0 || len(findings) == 0) && !slices.ContainsFunc(changes, func(c change) bool {
			return !slices.ContainsFunc(top, func(f Finding) bool { return c.foundBy(p, f) })
		})
		exact := changed != 1 || changes[0].restoredBy(p, findings)
		if right {
			found++
		}
		if exact {
			restored++
		}
		if !right || !exact || len(findings) > changed {
			var planted []string
			for _, c := range changes {
				for number, to := range c {
					planted = append(planted, fmt.Sprintf("line %d: %v to %v", p.Numbers[number].Line, p.Values[number], to))
				}
			}
			t.Logf("seed %d: %q gives %q", seed, planted, findings)
		}
	}
	t.Logf("right in %d of %d, restored in %d", found, n, restored)
	if 100*found < []uint64{98, 95, 90}[changed]*n || 100*restored < 90*n {
		t.Error("too few")
	}
}

func TestARepeatCutToOneRoundCanBeTuned(t *testing.T) {
	const text = arenaInputs + "tree t:\n  if dist < 8:\n    repeat %d:\n      hit1\n      wait 0.3\n    cast1\n  else: go1\n"
	designed := parse(fmt.Sprintf(text, 2))
	for _, raw := range []bool{false, true} {
		log, _ := arena{seed: 1, frames: 15_000, raw: raw}.play(t, parse(fmt.Sprintf(text, 1)), designed)
		if tuned := must(Tune(t.Context(), designed, log)); len(tuned.Changes) != 1 || tuned.Changes[0].To != 1 || len(tuned.Left) > 0 {
			t.Errorf("raw %v: changes %v, left %v", raw, tuned.Changes, tuned.Left)
		}
	}
}

// In a raw log, an action that a timeout cuts short at another time could also have failed.
func TestATimeoutIsNotTakenForFailures(t *testing.T) {
	const text = arenaInputs + "tree t:\n  if dist < 8:\n    selector:\n      timeout %v: go1\n      hit1\n  else: go2\n"
	designed := parse(fmt.Sprintf(text, 1.5))
	for _, seconds := range []float64{0.7, 3} {
		log, _ := arena{seed: 1, frames: 9000, raw: true}.play(t, parse(fmt.Sprintf(text, seconds)), designed)
		found := must(Audit(t.Context(), designed, log)).Findings
		if len(found) != 1 || len(found[0].Edits) != 1 || found[0].Edits[0].To != seconds {
			t.Errorf("%v s gives %q", seconds, found)
		}
	}
}

// A game that adds up floats could end a wait of 1.7 s on the same frame, but the tuned brain would not.
func TestATunedWaitPlaysTheFramesOfTheLog(t *testing.T) {
	const text = arenaInputs + "tree t:\n  selector:\n    repeat:\n      check sees\n      wait %v\n    hit1\n"
	designed, build := parse(fmt.Sprintf(text, 1)), parse(fmt.Sprintf(text, 1.75))
	log, _ := arena{seed: 2, frames: 9000, raw: true}.play(t, build, designed)
	if c := must(Tune(t.Context(), designed, log)).Changes; len(c) != 1 || c[0].To <= 1.7 || c[0].To > 1.75 {
		t.Errorf("got %+v", c)
	}
}

func TestAGuessedTimeHasFewDigits(t *testing.T) {
	text, _, log := planted(t, arena{seed: 75, frames: 45_000, raw: true}, 2)
	findings := must(Audit(t.Context(), parse(text), log)).Findings
	if !slices.ContainsFunc(findings, func(f Finding) bool { return len(f.Edits) == 1 && slices.Contains([]float64{2.5, 2.51}, f.Edits[0].To) }) {
		t.Errorf("got %q", findings)
	}
}
