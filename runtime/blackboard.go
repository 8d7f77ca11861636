package runtime

import (
	"fmt"
	"math"
	"slices"
)

// A Blackboard holds one agent's inputs, or the world's. Keys, resolved by name
// once, write to it. Every input is missing until it is set.
//
// Many goroutines may call Inputs on their own agents' boards at once, as long as
// none writes to the world's meanwhile.
type Blackboard struct {
	brain  *Brain
	values Inputs
	isSet  []bool
	set    []int // the positions where isSet is true
	world  *Blackboard
}

// NewBlackboard returns an empty blackboard for this brain's inputs.
func (b *Brain) NewBlackboard() *Blackboard {
	n := len(b.def.Inputs)
	return &Blackboard{brain: b, values: slices.Repeat(Inputs{math.NaN()}, n), isSet: make([]bool, n), set: make([]int, 0, n)}
}

// ForAgent makes w the world's board, and returns an agent's board under it. An
// input that was never set on the agent's board has the value set on w.
func (w *Blackboard) ForAgent() *Blackboard {
	board := w.brain.NewBlackboard()
	board.world = w
	return board
}

// Inputs returns the values for a tick. The slice is the board's own.
func (w *Blackboard) Inputs() Inputs {
	if w.world == nil {
		return w.values
	}
	for _, from := range w.world.set {
		i, v := from, w.world.values[from]
		if w.world.brain != w.brain { // halfway through a swap
			i, v = w.translate(w.world.brain, i, v)
		}
		if i >= 0 && !w.isSet[i] {
			w.values[i] = v
		}
	}
	return w.values
}

// A key is an input's position in the brain that resolved it.
type key struct {
	brain *Brain
	index int
}

// A NumberKey writes a number or an integer input.
type NumberKey struct{ key }

// A BoolKey writes a bool input.
type BoolKey struct{ key }

// An EnumKey writes an enum input.
type EnumKey struct {
	key
	codes map[string]int
}

func (b *Brain) input(name string) int {
	return slices.IndexFunc(b.def.Inputs, func(in Input) bool { return in.Name == name })
}

func (b *Brain) key(name string, types ...Type) (key, error) {
	i := b.input(name)
	if i < 0 {
		return key{}, fmt.Errorf("the brain has no input %q", name)
	}
	if t := b.def.Inputs[i].Type; !slices.Contains(types, t) {
		return key{}, fmt.Errorf("input %q is of type %s, not %s", name, t, types[0])
	}
	return key{b, i}, nil
}

// NumberKey resolves a number or an integer input.
func (b *Brain) NumberKey(name string) (NumberKey, error) {
	k, err := b.key(name, TypeNumber, TypeInteger)
	return NumberKey{k}, err
}

// BoolKey resolves a bool input.
func (b *Brain) BoolKey(name string) (BoolKey, error) {
	k, err := b.key(name, TypeBool)
	return BoolKey{k}, err
}

// EnumKey resolves an enum input.
func (b *Brain) EnumKey(name string) (EnumKey, error) {
	k, err := b.key(name, TypeEnum)
	if err != nil {
		return EnumKey{}, err
	}
	return EnumKey{k, positions(b.def.Inputs[k.index].Values)}, nil
}

// on returns the key's position on a board, or -1. A key outlives a change of
// brain: on another brain's board it finds its input by name, more slowly, and
// writes nothing if that brain has no such input of a like type.
func (k key) on(w *Blackboard) int {
	if k.brain == w.brain {
		return k.index
	}
	if k.brain == nil {
		return -1
	}
	mine := &k.brain.def.Inputs[k.index]
	i := w.brain.input(mine.Name)
	if i >= 0 {
		if t := w.brain.def.Inputs[i].Type; t != mine.Type && (!t.numeric() || !mine.Type.numeric()) {
			return -1
		}
	}
	return i
}

func (t Type) numeric() bool { return t == TypeNumber || t == TypeInteger }

func (w *Blackboard) write(i int, v float64) {
	if i < 0 {
		return
	}
	w.values[i] = v
	if !w.isSet[i] {
		w.isSet[i], w.set = true, append(w.set, i)
	}
}

// SetMissing makes the input missing.
func (k key) SetMissing(w *Blackboard) { w.write(k.on(w), math.NaN()) }

// Set writes a value. NaN is missing.
func (k NumberKey) Set(w *Blackboard, v float64) { w.write(k.on(w), v) }

// Set writes a value.
func (k BoolKey) Set(w *Blackboard, v bool) {
	x := 0.0
	if v {
		x = 1
	}
	w.write(k.on(w), x)
}

// Set writes a value by name. One that the enum does not list is [Unlisted].
func (k EnumKey) Set(w *Blackboard, value string) {
	i := k.on(w)
	code, listed := k.codes[value]
	if k.brain != w.brain && i >= 0 {
		code = slices.Index(w.brain.def.Inputs[i].Values, value)
	} else if !listed {
		code = Unlisted
	}
	w.write(i, float64(code))
}
