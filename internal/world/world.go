// Package world holds small, seeded, headless games in which a brain plays
// against scripted players. They make the simulated example logs, and let a
// learned brain be judged by how it fares and not only by how well it copies.
package world

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// dt is the length of a frame in seconds, in the duel and at the coin.
const dt = 0.25

// unknownActionSeconds is how long an action lasts that a world has no rule for.
const unknownActionSeconds = 1

// A World is one game's rules.
type World struct {
	Name string
	// Styles names its scripted players.
	Styles []string

	inputs  []runtime.Input
	seconds map[string]float64 // how long each action lasts
	frame   float64            // in seconds
	enemies int
	limit   float64 // an episode is a draw after this many seconds
	start   func(rng *rand.Rand, style string, enemies int) scene
}

// An outcome is seen from the brain's side.
type outcome int

const (
	undecided outcome = iota
	won
	lost
)

// A scene is one episode under way.
type scene interface {
	// sense returns an enemy's inputs in the world's order, or nil if it is dead.
	sense(enemy int) runtime.Inputs
	// perform plays one frame of an action; last is true on its final frame.
	perform(enemy int, step runtime.Step, last bool) runtime.Result
	// advance plays the player's frame.
	advance() outcome
}

var worlds = []*World{duelWorld, coinWorld, tankWorld}

// Names lists the worlds.
func Names() []string { return lists.Map(worlds, func(w *World) string { return w.Name }) }

// Named returns a world by its name.
func Named(name string) (*World, error) {
	if i := slices.Index(Names(), name); i >= 0 {
		return worlds[i], nil
	}
	return nil, hint.With(fmt.Errorf("unknown world %q", name), "the worlds are "+strings.Join(Names(), ", "))
}

// Options say what to play.
type Options struct {
	// Play goes on, in whole episodes, until there have been at least this
	// many episodes and this many decisions (actions started).
	Episodes, Decisions int
	Seed                uint64
	// Style is one of the world's Styles; if empty, they take turns.
	Style string
	// Recorder, if set, gets every tick.
	Recorder *runtime.Recorder
}

// A Tally counts outcomes, from the brain's side.
type Tally struct {
	Episodes int     `json:"episodes"`
	Wins     int     `json:"wins"`
	Losses   int     `json:"losses"`
	Draws    int     `json:"draws"`
	Seconds  float64 `json:"seconds"`
}

// WinRate returns the share of episodes won.
func (t Tally) WinRate() float64 { return float64(t.Wins) / float64(max(t.Episodes, 1)) }

func (t *Tally) add(o outcome, seconds float64) {
	t.Episodes++
	t.Seconds += seconds
	*[...]*int{undecided: &t.Draws, won: &t.Wins, lost: &t.Losses}[o]++
}

// A Summary is what came of a run.
type Summary struct {
	Tally
	Rows      int              `json:"rows"`
	Decisions int              `json:"decisions"`
	ByStyle   map[string]Tally `json:"players"`
}

// UnknownActions lists the brain's actions that the world has no rule for. They
// take a second, and do nothing.
func (w *World) UnknownActions(brain *runtime.Brain) (names []string) {
	for _, a := range brain.Definition().Actions {
		if _, ok := w.seconds[a.Name]; !ok {
			names = append(names, a.Name)
		}
	}
	return names
}

// Run plays episodes in which every enemy has this brain.
func (w *World) Run(ctx context.Context, brain *runtime.Brain, o Options) (Summary, error) {
	styles := w.Styles
	if o.Style != "" {
		if styles = []string{o.Style}; !slices.Contains(w.Styles, o.Style) {
			advice := "its players are " + strings.Join(w.Styles, ", ")
			return Summary{}, hint.With(fmt.Errorf("world %s has no player %q", w.Name, o.Style), advice)
		}
	}
	inputs := brain.Definition().Inputs
	wires, err := w.wire(w.inputs, inputs, "input")
	if err != nil {
		return Summary{}, err
	}
	r := run{World: w, brain: brain, wires: wires, wanted: len(inputs), options: o}
	r.sum.ByStyle = map[string]Tally{}
	for r.sum.Episodes < o.Episodes || r.sum.Decisions < o.Decisions {
		if err := ctx.Err(); err != nil {
			return Summary{}, err
		}
		if r.sum.Episodes >= max(o.Episodes, 100) && r.sum.Decisions == 0 {
			return Summary{}, fmt.Errorf("the brain started no action in %d episodes", r.sum.Episodes)
		}
		if err := r.episode(styles[r.sum.Episodes%len(styles)]); err != nil {
			return Summary{}, err
		}
	}
	return r.sum, nil
}

type run struct {
	*World
	brain   *runtime.Brain
	wires   []wire
	wanted  int // how many inputs the brain has
	options Options
	sum     Summary
}

type enemy struct {
	agent  runtime.Agent
	inputs runtime.Inputs
	result runtime.Result
	left   float64 // seconds of the running action
}

func (r *run) episode(style string) error {
	rng := rand.New(rand.NewPCG(r.options.Seed, uint64(r.sum.Episodes)))
	s := r.start(rng, style, r.enemies)
	enemies := make([]enemy, r.enemies)
	for i := range enemies {
		enemies[i] = enemy{agent: r.brain.NewAgent(rng.Uint32()), inputs: r.brain.NewBlackboard().Inputs()}
	}
	end, seconds := undecided, 0.0
	for ; end == undecided && seconds < r.limit; seconds += r.frame {
		for i := range enemies {
			if err := r.play(s, i, &enemies[i]); err != nil {
				return err
			}
		}
		end = s.advance()
	}
	tally := r.sum.ByStyle[style]
	tally.add(end, seconds)
	r.sum.ByStyle[style] = tally
	r.sum.add(end, seconds)
	return nil
}

func (r *run) play(s scene, id int, e *enemy) error {
	sensed := s.sense(id)
	if sensed == nil {
		return nil
	}
	e.inputs = carry(r.wires, sensed, e.inputs[:r.wanted])
	r.brain.SetPrevious(&e.agent, e.inputs, e.result)
	row := runtime.Row{Episode: r.sum.Episodes + 1, Agent: id + 1, Inputs: e.inputs, Result: e.result, DT: r.frame}
	row.Step = r.brain.Tick(&e.agent, e.inputs, e.result, r.frame)
	row.State = r.brain.State(&e.agent)
	r.sum.Rows++
	if row.Step.Started {
		r.sum.Decisions++
		if e.left = r.seconds[row.Step.Action]; e.left == 0 {
			e.left = unknownActionSeconds
		}
	}
	if e.result = runtime.Running; row.Step.Index != runtime.None {
		e.left -= r.frame
		e.result = s.perform(id, row.Step, e.left <= 0)
	}
	if r.options.Recorder == nil {
		return nil
	}
	return r.options.Recorder.Record(row)
}

// A point is a place on the ground, in metres.
type point struct{ x, y float64 }

func (p point) distance(q point) float64 { return math.Hypot(p.x-q.x, p.y-q.y) }

// toward moves p by up to step toward q, and stops at gap from it. A negative
// step moves away.
func (p point) toward(q point, step, gap float64) point {
	d := p.distance(q)
	if d == 0 {
		return point{p.x - min(step, 0), p.y}
	}
	share := min(step, max(d-gap, 0)) / d
	return point{p.x + (q.x-p.x)*share, p.y + (q.y-p.y)*share}
}

func around(centre point, radius, angle float64) point {
	return point{centre.x + radius*math.Cos(angle), centre.y + radius*math.Sin(angle)}
}

func between(rng *rand.Rand, least, most float64) float64 { return least + (most-least)*rng.Float64() }

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func ended(last bool) runtime.Result {
	if last {
		return runtime.Success
	}
	return runtime.Running
}
