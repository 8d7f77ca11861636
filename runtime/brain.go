package runtime

import (
	"hash/fnv"
	"math"
	"slices"
)

// A Brain is a checked, compiled [Definition]. It is immutable and safe for
// concurrent use.
type Brain struct {
	def  Definition
	hash uint64
	program
	// previous is the position of the PreviousAction input, or -1, and
	// asPrevious holds that input's value for each action.
	previous   int
	asPrevious []float64
	cooldowns  map[string][]node
}

// Inputs holds one value for each of a brain's inputs, in the order of their
// declarations: a number as it is, a bool as 0 or 1, an enum value as its
// position in [Input.Values] or as [Unlisted], and a missing value as NaN. Values
// past the end of the slice are missing. A [Blackboard] fills one by name.
type Inputs []float64

// Unlisted stands for a value that its enum does not list.
const Unlisted = -1

func (in Inputs) at(i int32) float64 {
	if uint(i) < uint(len(in)) {
		return in[i]
	}
	return math.NaN()
}

// New checks def and compiles a copy of it. Its errors are of type [*Error].
func New(def Definition) (*Brain, error) {
	if err := validate(&def); err != nil {
		return nil, err
	}
	b := &Brain{def: complete(def), previous: -1}
	var err error
	if b.program, err = compile(&b.def); err != nil {
		return nil, err
	}
	b.cooldowns = b.cooldownsByAction()
	h := fnv.New64a()
	_, _ = h.Write(encode(strip(b.def), "")) // a hash never fails
	b.hash = h.Sum64()
	for i, in := range b.def.Inputs {
		if in.Name == PreviousAction && in.Type == TypeEnum {
			b.previous = i
			for _, a := range b.def.Actions {
				b.asPrevious = append(b.asPrevious, float64(slices.Index(in.Values, a.Name)))
			}
		}
	}
	return b, nil
}

// Definition returns a copy of the brain's definition, with every action listed
// and every constant's value filled in.
func (b *Brain) Definition() Definition { return copier{}.definition(b.def) }

// Hash identifies the brain. Debug data plays no part in it, so a stripped brain
// has the same hash and takes the same saved agents.
func (b *Brain) Hash() uint64 { return b.hash }

// Strip returns the brain without debug data: lines, comments, and the names of
// constants and trees. Inputs, actions and states keep their names, because the
// game uses them.
func (b *Brain) Strip() *Brain {
	s := *b
	s.def = strip(b.def)
	s.program, _ = compile(&s.def) // the same shape has compiled before
	return &s
}
