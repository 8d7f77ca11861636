package runtime

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

const (
	maxTimers    = 32
	maxMarks     = 256
	agentVersion = 1
)

// An Agent is all that one enemy remembers between ticks. It holds no pointers:
// copy it by assignment for rollback, compare it with ==, and save it with
// MarshalBinary or as JSON. An agent is stamped with its brain's hash; ticked by
// another brain, it starts afresh. [Brain.Adopt] keeps more.
type Agent struct {
	hash uint64
	// Times are in microseconds: now, when the state was entered, and when the
	// running wait ends.
	clock, entered, wakes int64
	dice                  dice
	state                 int32
	leaf                  int32 // the running node, or None
	action                int32 // what the last tick handed out, or None
	// marks has a bit for each child of the running priorities, set if that
	// child has handed out an action.
	marks [maxMarks / 64]uint64
	// timers holds when each cooldown and running timeout runs out.
	timers [maxTimers]int64
}

// NewAgent returns an agent at the brain's entry. Agents with the same seed roll
// alike, and agents with different seeds do not, however near the seeds are.
func (b *Brain) NewAgent(seed uint32) Agent { return b.NewAgentIn(0, seed) }

// NewAgentIn returns an agent that has just entered the state at that position
// in [Definition.States], or the entry if there is no such state.
func (b *Brain) NewAgentIn(state int, seed uint32) Agent {
	return Agent{hash: b.hash, dice: newDice(seed), state: b.stateOrEntry(state), leaf: None, action: None}
}

func (b *Brain) stateOrEntry(state int) int32 {
	if state < 0 || state >= len(b.states) {
		return 0
	}
	return int32(state)
}

// Owns reports whether a was made by this brain, or by one with the same hash.
func (b *Brain) Owns(a *Agent) bool {
	return a.hash == b.hash && uint(a.state) < uint(len(b.states)) && uint(a.action+1) <= uint(len(b.def.Actions))
}

// State returns the name of the agent's state, or "" if the brain has no states.
func (b *Brain) State(a *Agent) string {
	if !b.Owns(a) {
		return b.states[0].name
	}
	return b.states[a.state].name
}

func (a *Agent) marked(i int32) bool { return a.marks[i/64]>>(i%64)&1 != 0 }

func (a *Agent) mark(i int32, on bool) {
	a.marks[i/64] &^= 1 << (i % 64)
	if on {
		a.marks[i/64] |= 1 << (i % 64)
	}
}

// savedAgent is the layout of version 1, between a version byte and a CRC-32.
type savedAgent struct {
	Hash                  uint64
	Clock, Entered, Wakes int64
	Dice                  dice
	State, Leaf, Action   int32
	Marks                 [maxMarks / 64]uint64
	Timers                [maxTimers]int64
}

// MarshalBinary saves the agent, stamped with a version and its brain's hash.
func (a Agent) MarshalBinary() ([]byte, error) {
	data, err := binary.Append([]byte{agentVersion}, binary.LittleEndian,
		savedAgent{a.hash, a.clock, a.entered, a.wakes, a.dice, a.state, a.leaf, a.action, a.marks, a.timers})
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
	if data[0] != agentVersion {
		return fmt.Errorf("the saved agent has version %d, and this runtime reads version %d", data[0], agentVersion)
	}
	var s savedAgent
	if n, err := binary.Decode(data[1:end], binary.LittleEndian, &s); err != nil || n != end-1 ||
		s.Dice >= modulus || s.Dice == 0 && s.Hash != 0 {
		return errDamagedAgent
	}
	*a = Agent{s.Hash, s.Clock, s.Entered, s.Wakes, s.Dice, s.State, s.Leaf, s.Action, s.Marks, s.Timers}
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
