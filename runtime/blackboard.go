package runtime

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// A Blackboard holds one agent's inputs, or the world's. Keys, resolved by name
// once, write to it. Every input is missing, and every list empty, until it is set.
// A list allocates only when it is longer than it has ever been.
//
// Many goroutines may call Inputs on their own agents' boards at once, as long as
// none writes to the world's meanwhile.
type Blackboard struct {
	brain  *Brain
	values Inputs
	lists  [][]float64 // by input; nil if the brain has none
	isSet  []bool
	set    []int // the positions where isSet is true
	world  *Blackboard
}

// NewBlackboard returns an empty blackboard for this brain's inputs.
func (b *Brain) NewBlackboard() *Blackboard {
	n := len(b.def.Inputs)
	w := &Blackboard{brain: b, values: slices.Repeat(Inputs{math.NaN()}, n)}
	w.isSet, w.set = make([]bool, n), make([]int, 0, n)
	if slices.ContainsFunc(b.def.Inputs, Input.isList) {
		w.lists = make([][]float64, n)
	}
	return w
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
	if w.world != nil {
		for _, from := range w.world.set {
			if to, ok := w.world.brain.position(from).in(w.brain); ok && !w.isSet[to.index] {
				w.copyInput(to.index, w.world, from)
			}
		}
	}
	w.values = w.values[:len(w.isSet)]
	for i, things := range w.lists {
		if fields := len(w.brain.def.Inputs[i].Fields); fields > 0 {
			w.values = w.values.AppendList(i, fields, things)
		}
	}
	return w.values
}

// Swap makes w a board for another brain, and keeps the values that were set,
// matched by name. Swap a world's board along with those of its agents. Keys
// stay good, though resolving them again makes them faster.
func (w *Blackboard) Swap(b *Brain) {
	old := *w
	*w = *b.NewBlackboard()
	w.world = old.world
	for from, isSet := range old.isSet {
		to, ok := old.brain.position(from).in(b)
		if ok && (isSet || from == int(old.brain.lowered.Previous)) {
			w.markSet(to.index)
			w.copyInput(to.index, &old, from)
		}
	}
}

// copyInput gives an input the value that it has on another board, which may be another brain's.
func (w *Blackboard) copyInput(to int, other *Blackboard, from int) {
	mine, theirs := &w.brain.def.Inputs[to], &other.brain.def.Inputs[from]
	switch {
	case mine.Type != TypeList:
		w.values[to] = recode(other.values[from], theirs, mine)
	case mine == theirs:
		w.lists[to] = append(w.lists[to][:0], other.lists[from]...)
	default:
		w.lists[to] = w.lists[to][:0]
		for thing := range slices.Chunk(other.lists[from], len(theirs.Fields)) {
			for i := range mine.Fields {
				value := math.NaN()
				if at := findLike(theirs.Fields, &mine.Fields[i]); at >= 0 {
					value = recode(thing[at], &theirs.Fields[at], &mine.Fields[i])
				}
				w.lists[to] = append(w.lists[to], value)
			}
		}
	}
}

// recode returns a value of one input as a value of another of a like type.
func recode(v float64, from, to *Input) float64 {
	if from != to && v >= 0 && v < float64(len(from.Values)) {
		return float64(slices.Index(to.Values, from.Values[int(v)]))
	}
	return v
}

// markSet makes an input the board's own. A list that it had from the world's board is dropped.
func (w *Blackboard) markSet(input int) {
	if w.isSet[input] {
		return
	}
	w.isSet[input], w.set = true, append(w.set, input)
	if w.lists != nil {
		w.lists[input] = w.lists[input][:0]
	}
}

func (w *Blackboard) write(p position, v float64) {
	found := p.brain == w.brain
	if !found {
		p, found = p.in(w.brain)
	}
	if !found || p.thing < 0 {
		return
	}
	w.markSet(p.index)
	if p.field == None {
		w.values[p.index] = v
		return
	}
	fields := len(w.brain.def.Inputs[p.index].Fields)
	for len(w.lists[p.index]) < (p.thing+1)*fields {
		w.lists[p.index] = append(w.lists[p.index], math.NaN())
	}
	w.lists[p.index][p.thing*fields+p.field] = v
}

// Inputs holds one value for each of a brain's inputs, in the order of their
// declarations: a number as it is, a bool as 0 or 1, an enum value as its
// position in [Input.Values] or as [Unlisted], and a missing value as NaN. Values
// past the end of the slice are missing. A [Blackboard] fills one by name.
//
// Lists follow those values, in the same slice. A list's own value is the position
// of its count, and after the count come its things, each with one value for each
// of [Input.Fields]. A list whose own value is missing is empty.
type Inputs []float64

// Unlisted stands for a value that its enum does not list.
const Unlisted = -1

// List returns the values of a list's things, one thing after another. input is
// the list's position among the inputs, and fields is how many each thing has.
func (in Inputs) List(input, fields int) []float64 { return core.List(in, input, fields) }

// AppendList gives a list its things, and returns the longer slice, as append does.
// in must already have a value for each input. The arguments are as for [Inputs.List].
func (in Inputs) AppendList(input, fields int, values []float64) Inputs {
	in[input] = float64(len(in))
	return append(append(in, float64(len(values)/fields)), values...)
}
