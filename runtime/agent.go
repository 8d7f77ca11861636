package runtime

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// An Agent is all that one enemy remembers between ticks. It holds no pointers:
// copy it by assignment for rollback, compare it with ==, and save it with
// MarshalBinary or as JSON. An agent is stamped with its brain's hash; ticked by
// another brain, it starts afresh. [Brain.Adopt] keeps more.
type Agent struct {
	hash   uint64
	memory core.Memory
	picked picked
}

// picked holds, for each pick, its position on the last tick plus 1, or 0 for none.
type picked [core.MaxPicks]int32

// NewAgent returns an agent at the brain's entry. Agents with the same seed roll
// alike, and agents with different seeds do not, however near the seeds are.
func (b *Brain) NewAgent(seed uint32) Agent { return b.NewAgentIn(0, seed) }

// NewAgentIn returns an agent that has just entered the state at that position
// in [Definition.States], or the entry if there is no such state.
func (b *Brain) NewAgentIn(state int, seed uint32) Agent {
	return Agent{hash: b.hash, memory: b.lowered.Fresh(b.stateOrEntry(state), core.NewDice(seed))}
}

func (b *Brain) stateOrEntry(state int) int32 {
	if state < 0 || state >= len(b.lowered.States) {
		return 0
	}
	return int32(state)
}

// Owns reports whether a was made by this brain, or by one with the same hash.
func (b *Brain) Owns(a *Agent) bool {
	inRange := uint(a.memory.State) < uint(len(b.lowered.States)) && uint(a.memory.Action+1) <= uint(len(b.def.Actions))
	return a.hash == b.hash && inRange
}

// State returns the name of the agent's state, or "" if the brain has no states.
func (b *Brain) State(a *Agent) string {
	if !b.Owns(a) {
		return b.lowered.States[0].Name
	}
	return b.lowered.States[a.memory.State].Name
}

// savedAgent is what stands between a version byte and a CRC-32. Each version has more
// of it, and an agent is saved as the first that leaves out nothing but zeros.
type savedAgent struct {
	Hash                  uint64
	Clock, Entered, Wakes int64
	Dice                  core.Dice
	State, Leaf, Action   int32
	Marks                 core.Marks
	Timers                [core.MaxTimers]int64
	// Version 2 goes on with these.
	Cells     [1 + core.MaxExtra]int64
	StepCount uint16
	Steps     [core.MaxSteps]uint8
	// Version 3 goes on with this.
	Picked picked
}

// savedSizes has the bytes of a savedAgent that each version keeps, from version 1 on.
var savedSizes = []int{336, 1114, 1178}

// MarshalBinary saves the agent, stamped with a version and its brain's hash.
func (a Agent) MarshalBinary() ([]byte, error) {
	m := &a.memory
	whole, err := binary.Append(nil, binary.LittleEndian, savedAgent{
		a.hash, m.Clock, m.Cells[core.EnteredCell], m.Cells[core.WaitCell],
		m.Dice, m.State, m.Leaf, m.Action, m.Marks, [core.MaxTimers]int64(m.Cells[:]),
		[1 + core.MaxExtra]int64(m.Cells[core.PreviousCell:]), uint16(m.StepCount), m.Steps, a.picked,
	})
	shortest, _ := slices.BinarySearch(savedSizes, len(bytes.TrimRight(whole, "\x00")))
	data := append([]byte{byte(shortest + 1)}, whole[:savedSizes[shortest]]...)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), err
}

var errDamagedAgent = errors.New("the saved agent is damaged")

// UnmarshalBinary restores a saved agent. [Brain.Owns] tells whether it fits the
// brain that is loaded now.
func (a *Agent) UnmarshalBinary(data []byte) error {
	end := len(data) - 4
	if end < 1 || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return errDamagedAgent
	}
	version, kept := int(data[0]), data[1:end]
	if version < 1 || version > len(savedSizes) {
		return fmt.Errorf("the saved agent has version %d, and this runtime reads up to version %d", version, len(savedSizes))
	}
	var s savedAgent
	_, err := binary.Decode(slices.Concat(kept, make([]byte, slices.Max(savedSizes))), binary.LittleEndian, &s)
	hasDice := s.Dice.Valid() || s.Dice == 0 && s.Hash == 0 // as the zero Agent has
	if err != nil || len(kept) != savedSizes[version-1] || !hasDice || s.StepCount > core.MaxSteps {
		return errDamagedAgent
	}
	m := core.Memory{
		Clock: s.Clock, Dice: s.Dice, State: s.State, Leaf: s.Leaf, Action: s.Action,
		StepCount: int32(s.StepCount), Marks: s.Marks, Steps: s.Steps,
	}
	copy(m.Cells[:], s.Timers[:])
	m.Cells[core.WaitCell], m.Cells[core.EnteredCell] = s.Wakes, s.Entered
	copy(m.Cells[core.PreviousCell:], s.Cells[:])
	*a = Agent{s.Hash, m, s.Picked}
	return nil
}

// MarshalText is MarshalBinary in base64, which lets an agent be a field of a
// JSON saved game.
func (a Agent) MarshalText() ([]byte, error) {
	data, err := a.MarshalBinary()
	return base64.StdEncoding.AppendEncode(nil, data), err
}

// UnmarshalText restores what MarshalText saved.
func (a *Agent) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return errDamagedAgent
	}
	return a.UnmarshalBinary(data)
}

// CurrentPath returns where the agent's last tick left it, for a debug label: its state
// or tree, and each step down to the running action or wait, with its line in the
// design, as in "combat > raging:32 > whirlwind:57". Where nothing runs, it is the state
// or the tree alone. It allocates, and costs a tick nothing.
func (b *Brain) CurrentPath(a *Agent) string {
	if !b.Owns(a) {
		return b.lowered.Path(0, None)
	}
	return b.lowered.Path(a.memory.State, a.memory.Leaf)
}
