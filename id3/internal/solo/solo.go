// Package solo ticks a brain along a log on its own memory. Unlike a replay it never tells the
// brain what the log did, so a brain that only repeats its last action gains nothing by that.
package solo

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// Luck says how the dice of a brain that plays alone fall.
type Luck int

// The kinds of luck.
const (
	// OwnDice fall at random.
	OwnDice Luck = iota
	// Likeliest dice fall the likeliest way. But where they could start the log's action, and
	// that ends by itself, they do: otherwise one roll would put the agent out of step for good.
	Likeliest
	// LoggedDice give the log's action wherever they can.
	LoggedDice
)

// A Tick is what a brain that plays alone did on one row.
type Tick struct {
	// Action is what it did, or -1. Lucky says that this came of dice that fell as in the
	// log, and not the likeliest way.
	Action int
	Lucky  bool
	// Node is where the tick ended, and Face the child that dice picked on the way, or None.
	Node, Face int32
}

// A Player ticks one brain. It serves one goroutine.
type Player struct {
	*choices.Play
	Program *core.Program
	// Forgiven is nil, or says on which rows an agent that goes wrong is put back in step.
	Forgiven func(row int32) bool

	log *replay.Log
	// loaded lists the inputs that come from the log, and codes the log's code for each of
	// the brain's actions. idle is its code for no action.
	loaded, codes []int
	idle          int
}

// New returns a player of a brain.
func New(brain *runtime.Brain, p *choices.Play) (*Player, error) {
	log, err := replay.Bind(brain, p.Table)
	if err != nil {
		return nil, err
	}
	s := &Player{Play: p, Program: lowering.Of(brain).Program, log: log, idle: slices.Index(p.Names, cell.NoAction)}
	s.loaded = slices.DeleteFunc(slices.Clone(log.Tested), func(input int) bool {
		return log.Declared[input].Name == runtime.PreviousAction
	})
	for _, action := range s.Program.Actions {
		s.codes = append(s.codes, slices.Index(p.Names, action.Name))
	}
	return s, nil
}

// Follow ticks a fresh agent along some rows of a life, and visits those on which it is asked.
func (s *Player) Follow(rows []int32, luck Luck, visit func(row int32, t Tick)) {
	a := s.newAgent(uint32(rows[0]), luck)
	for _, a.row = range rows {
		a.scope.In = s.log.Load(a.scope.In, s.loaded, a.row)
		a.scope.Dt = core.Micros(s.Table.Step(int(a.row)))
		inStep := a.began == a.logged && a.action == s.Action(a.began)
		if s.Starts[a.row] {
			a.logged = a.row
		}
		if s.Told[a.row] {
			a.tell()
			continue
		}
		before := a.mind
		visit(a.row, a.tick(inStep))
		if a.action != s.Action(a.row) && s.Forgiven != nil && s.Forgiven(a.row) {
			a.catchUp(before, inStep)
		}
	}
}

// An agent is one life of a [Player].
type agent struct {
	*Player
	mind
	scope core.Scope
	// logged is the row on which the log's action started.
	row, logged int32
}

// A mind is all that a tick changes.
type mind struct {
	memory core.Memory
	action int
	// began is the row on which the action started.
	began int32
	// face is the child that the last dice picked, and likeliest the one that they favour.
	face, likeliest int32
	rolled          bool
}

func (s *Player) newAgent(seed uint32, luck Luck) *agent {
	p := s.Program
	a := &agent{Player: s, logged: core.None}
	a.mind = mind{memory: p.Fresh(0, core.NewDice(seed)), action: -1, began: core.None, face: core.None}
	a.scope = core.Scope{
		Program: p, Tuned: p.Values, Memory: &a.memory,
		In: slices.Repeat([]float64{math.NaN()}, p.Inputs), Past: make([]float64, len(p.Readings)),
	}
	if a.scope.Hooks = new(core.Hooks); luck != OwnDice {
		a.scope.Hooks.Pick = func(dice int32, _ uint64) int { return a.pick(p.Nodes[dice].Children, luck) }
	}
	return a
}

func (a *agent) pick(faces []int32, luck Luck) int {
	a.likeliest = slices.MaxFunc(faces, func(f, g int32) int { return cmp.Compare(a.weight(f), a.weight(g)) })
	a.face, a.rolled = a.likeliest, true
	if at := slices.IndexFunc(faces, func(face int32) bool { return a.gives(face, a.row, luck) }); at >= 0 {
		a.face = faces[at]
	}
	return slices.Index(faces, a.face)
}

// tick asks the agent. inStep says that the log times its running action.
func (a *agent) tick(inStep bool) Tick {
	result := a.Results[a.row]
	if !inStep && a.action >= 0 && a.began != core.None {
		result = a.result(a.action, a.Clock[a.row]-a.Clock[a.began])
	}
	a.rolled = false
	started := a.scope.Tick(core.Result(result))
	if a.action = a.idle; a.memory.Action != core.None {
		a.action = a.codes[a.memory.Action]
	}
	if started || a.memory.Action == core.None {
		a.began = a.row
	}
	if a.face != core.None && !a.Program.Under(a.face, a.memory.Leaf) {
		a.face = core.None
	}
	t := Tick{Action: a.action, Node: a.memory.Leaf, Face: core.None}
	t.Lucky = a.face != core.None && a.face != a.likeliest
	if a.rolled {
		t.Face = a.face
	}
	return t
}

// catchUp makes a tick again, with each test in turn overruled until it gives the log's action.
// That keeps the agent's place in a combo. If none does, the agent is told.
func (a *agent) catchUp(before mind, inStep bool) {
	const mostOverruled = 64
	hooks := a.scope.Hooks
	defer func() { hooks.Hear = nil }()
	for overruled, asked := 0, 1; overruled < min(asked, mostOverruled); overruled++ {
		a.mind, asked = before, 0
		hooks.Hear = func(_ int32, answer bool) bool {
			asked++
			return answer != (asked == overruled+1)
		}
		if a.tick(inStep); a.action == a.Action(a.row) {
			return
		}
	}
	a.mind = before
	a.tell()
}

// tell has the agent remember what the log did, in place of a tick.
func (a *agent) tell() {
	a.action, a.began, a.face = a.Action(a.row), a.logged, core.None
	a.scope.Observe(core.Result(a.Results[a.row]))
	a.scope.Remember(int32(slices.Index(a.codes, a.action)), a.Starts[a.row])
	a.memory.Leaf, a.memory.State = core.None, max(a.log.StateAt(a.row), 0)
}

// result returns how an action stands that the log does not time for the agent.
func (s *Player) result(action int, seconds float64) runtime.Result {
	if !s.Endless(action) && seconds >= s.Lengths[action].Seconds-s.Frame/2 {
		return runtime.Success
	}
	return runtime.Running
}

func (s *Player) weight(face int32) float64 { return s.Program.Values[s.Program.Nodes[face].Weight] }

// opening returns the first action under a node.
func (s *Player) opening(node int32) int {
	for _, n := range s.Program.Nodes[node:s.Program.Nodes[node].End] {
		if n.Kind == core.Act {
			return s.codes[n.Action]
		}
	}
	return s.idle
}

// gives reports whether dice are to pick a face, since it begins with what the log chose for a row.
func (s *Player) gives(face, row int32, luck Luck) bool {
	action := s.opening(face)
	chosen := action >= 0 && (action == s.Action(row) || action == s.Action(s.Choice[row]))
	return chosen && (luck == LoggedDice || !s.Endless(action))
}
