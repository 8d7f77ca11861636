package runtime

import (
	"iter"

	"github.com/playtree/playtree/internal/core"
)

// A Result says how an action stands.
type Result uint8

// The results. The game passes Running while the action goes on.
const (
	Running Result = iota
	Success
	Failure
)

// String returns the result as logs spell it.
func (r Result) String() string {
	return [...]string{"running", "success", "failure"}[min(r, Failure)]
}

// None is the [Step.Index] of no action.
const None = -1

// A Step is what a tick tells the game.
type Step struct {
	// Action is the one action to perform now, or "" for none. An earlier
	// action that is not this one has been abandoned.
	Action string
	// Index is the action's position in [Definition.Actions], or None.
	Index int
	// Started is true if the action begins on this tick, false if it goes on.
	Started bool
}

// Tick advances an agent by dt seconds and returns the action to perform. result
// says how the action from the previous tick stands; it is ignored if there was
// none. A negative dt counts as 0.
func (b *Brain) Tick(a *Agent, in Inputs, result Result, dt float64) Step {
	b.own(a)
	if started, ok := b.lowered.TickDirect(&a.memory, in, core.Result(result), core.Micros(dt)); ok {
		return b.step(a.memory.Action, started)
	}
	return b.interpret(a, in, result, dt)
}

func (b *Brain) interpret(a *Agent, in Inputs, result Result, dt float64) Step {
	var past [core.MaxReadings]float64
	p := b.lowered.Program
	s := core.Scope{Program: p, In: in, Past: past[:], Tuned: p.Values, Dt: core.Micros(dt), Memory: &a.memory}
	started := s.Tick(core.Result(result))
	return b.step(a.memory.Action, started)
}

// own starts an agent afresh if another brain made it.
func (b *Brain) own(a *Agent) {
	if !b.Owns(a) {
		*a = b.NewAgent(uint32(a.memory.Dice))
	}
}

// Steps returns the names of the instant steps that the agent's last tick gave,
// in order. The game does them before it starts that tick's action.
func (b *Brain) Steps(a *Agent) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !b.Owns(a) {
			return
		}
		for _, step := range a.memory.Steps[:a.memory.StepCount] {
			if int(step) < len(b.lowered.Steps) && !yield(b.lowered.Steps[step]) {
				return
			}
		}
	}
}

// SetPrevious writes the [PreviousAction] input, if the brain has one. A tick does
// not need that, since the agent remembers; it shows the value to the game and to
// a [Recorder]. Call it before Tick, with the same arguments, on inputs that last
// from tick to tick. A [Controller] does this itself.
func (b *Brain) SetPrevious(a *Agent, in Inputs, result Result) {
	p, action := b.lowered, a.memory.Action
	if uint(p.Previous) < uint(len(in)) && result != Running && b.Owns(a) && action != None && !p.Actions[action].Held {
		in[p.Previous] = float64(p.Actions[action].AsPrevious)
	}
}

func (b *Brain) step(action int32, started bool) Step {
	if action == None {
		return Step{Index: None}
	}
	return Step{Action: b.def.Actions[action].Name, Index: int(action), Started: started}
}
