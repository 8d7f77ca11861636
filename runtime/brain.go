package runtime

import (
	"hash/fnv"
	"sync"

	"github.com/playtree/playtree/internal/core"
)

// A Brain is a checked, compiled [Definition]. It is immutable and safe for
// concurrent use.
type Brain struct {
	def     Definition
	hash    uint64
	lowered *lowered
	words   Speller
	picks   []int32 // the scans that pick
	sealed
}

// sealed holds the lowered form for the rest of playtree.
type sealed = core.Sealed[*lowered]

// New checks def and compiles a copy of it. Its errors are of type [*Error].
func New(def Definition) (*Brain, error) {
	if err := validate(&def); err != nil {
		return nil, err
	}
	b := &Brain{def: complete(def)}
	if err := b.lower(); err != nil {
		return nil, err
	}
	bare := strip(b.def)
	bare.Approximated, bare.Settings = nil, nil
	h := fnv.New64a()
	_, _ = h.Write(encode(bare, "")) // a hash never fails
	b.hash = h.Sum64()
	return b, nil
}

func (b *Brain) lower() error {
	done, err := lower(&b.def)
	if err != nil {
		return err
	}
	l := done.lowered
	derive := sync.OnceValues(l.Program.Policy)
	l.Policy = func() *core.Policy {
		policy, _ := derive()
		return policy
	}
	l.WithValues = func(values []float64) Definition { return withValues(l.Def, values) }
	l.Narrate = b.narrate
	b.lowered, b.sealed, b.words = l, core.Seal(l), Speller{scope: done.scope, byValue: true}
	for i := range l.Scans {
		if l.Scans[i].Picks() {
			b.picks = append(b.picks, int32(i))
		}
	}
	if l.PolicyMayBeLarge() {
		if _, err := derive(); err != nil {
			return &Error{Message: "the brain is too tangled: " + err.Error()}
		}
	}
	return nil
}

// Definition returns a copy of the brain's definition, with every action listed
// and every constant's value filled in.
func (b *Brain) Definition() Definition { return copied(b.def, Visitor{}) }

// Hash identifies the brain. Debug data plays no part in it, so a stripped brain
// has the same hash and takes the same saved agents.
func (b *Brain) Hash() uint64 { return b.hash }

// Strip returns the brain without debug data: lines, comments, and the names of
// constants and trees. Inputs, actions and states keep their names, because the
// game uses them.
func (b *Brain) Strip() *Brain {
	s := &Brain{def: strip(b.def), hash: b.hash}
	_ = s.lower() // the same shape has been lowered before
	return s
}
