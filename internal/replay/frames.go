package replay

import (
	"iter"

	"github.com/playtree/playtree/internal/text/cell"
)

// An Ending is what a log says of how the previous frame's action stands.
type Ending uint8

// The endings. The first three are those of [core.Result].
const (
	Running Ending = iota
	Succeeded
	Failed
	// Ended is either way.
	Ended
	// MayHaveEnded is where the action has lasted its usual time.
	MayHaveEnded
	// Changed is where another action follows, and may have cut in.
	Changed
)

// A Frame is one tick of an agent, as the log has it.
type Frame struct {
	// Row holds the inputs, and Deed the action. Earlier is the Row of the frame before, or None.
	Row, Deed, Earlier int32
	// Action and State are what the agent did, and Previous is the action before.
	Action, State, Previous int32
	// Clock and Dt are in microseconds. The rows of one step of an editor share both.
	Clock, Dt int64
	// Instants are the rows of the same tick that came before Row: its instant steps.
	Instants []int32
	Ending   Ending
	// Decided says that an action or a state began here.
	Decided bool
	// Gap says that the row before may be missing.
	Gap bool
	// MayRepeat says that the previous action may have ended and begun again unseen.
	MayRepeat bool
}

var noFrame = Frame{Row: None, Action: None, State: None}

// Frames yields the frames of a stretch.
func (p *Play) Frames(s Stretch) iter.Seq[*Frame] {
	return func(yield func(*Frame) bool) {
		f := noFrame
		var instants []int32
		for tick := range p.ticks(s.Rows) {
			action := p.ActionAt(tick.Deed)
			if _, isInstant := p.instants[action]; isInstant {
				instants = append(instants, tick.Deed)
				continue
			}
			last, dt := f, tick.Clock-f.Clock
			if p.Dt == nil {
				dt = int64(cell.Bit(f.Row != None)) // some time, which the machine takes for any
			}
			if p.Unordered {
				last = noFrame
			}
			f = Frame{Row: tick.Row, Deed: tick.Deed, Action: action, State: p.StateAt(tick.Deed), Dt: dt}
			f.Instants, instants = instants, nil
			if p.follow(&last, &f); !yield(&f) {
				return
			}
		}
	}
}

// follow fills in what a frame takes from the one before.
func (p *Play) follow(last, f *Frame) {
	f.Earlier, f.Previous, f.Clock = last.Row, last.Action, last.Clock+f.Dt
	f.Ending = p.ending(f)
	f.MayRepeat = p.mayRepeat != nil && p.mayRepeat[f.Deed]
	movedOn := f.State != last.State && f.State != None && last.State != None
	switch {
	case f.Action != f.Previous || movedOn || f.Earlier == None || !p.PerFrame || f.Instants != nil:
		f.Decided = true
	case p.Started != nil:
		f.Decided = p.Started[f.Deed]
	case p.Results != nil:
		f.Decided = f.Action != None && f.Ending != Running
	default:
		f.Decided = f.Action != None && p.mayEnd[f.Deed]
	}
	if f.Earlier == None {
		return
	}
	f.Gap = p.PerFrame && p.lostRow(f)
	if p.stepwise && f.Dt == 0 && f.Ending != Running && p.Started[last.Deed] {
		// The action before took no time. A wait that begins now counts the whole step, as the first would.
		f.Dt = last.Dt
	}
}

func (p *Play) ending(f *Frame) Ending {
	switch {
	case f.Instants != nil:
		// The results on the later rows are those of the steps.
		if first := f.Instants[0]; p.Results != nil && Ending(p.Results[first]) != Running {
			return Ending(p.Results[first])
		}
		return MayHaveEnded
	case p.Results != nil:
		return Ending(p.Results[f.Deed])
	case !p.PerFrame, p.mayEnd != nil && p.mayEnd[f.Deed]:
		return MayHaveEnded
	case p.Brief && f.Previous != None && p.brief[f.Previous]:
		return Succeeded
	case f.Action != f.Previous, f.Earlier == None:
		return Changed
	case p.Started != nil && p.Started[f.Deed]:
		return Ended
	}
	return Running
}

// lostRow reports whether a row may be missing before a frame.
func (p *Play) lostRow(f *Frame) bool {
	const longStep = 1.5 // frames
	// A recorder marks each start, so an action that changes without one has lost its first row.
	changed := f.Action != f.Previous && (f.Action != None || f.Ending == Running)
	if p.Started != nil && !p.Started[f.Deed] && changed {
		return true
	}
	return p.Frame > 0 && float64(f.Dt)/1e6 > longStep*p.Frame*float64(max(1, p.Period))
}
