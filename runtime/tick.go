package runtime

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
	switch r {
	case Running:
		return "running"
	case Success:
		return "success"
	}
	return "failure"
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
	return b.tick(a, in, result, dt, nil)
}

// SetPrevious keeps the [PreviousAction] input up to date, if the brain has one.
// Call it before Tick, with the same arguments, on inputs that last from tick to
// tick. A [Controller] does this itself.
func (b *Brain) SetPrevious(a *Agent, in Inputs, result Result) {
	if uint(b.previous) < uint(len(in)) && result != Running && b.Owns(a) && a.action != None {
		in[b.previous] = b.asPrevious[a.action]
	}
}

func (b *Brain) step(action int32, started bool) Step {
	if action == None {
		return Step{Index: None}
	}
	return Step{Action: b.def.Actions[action].Name, Index: int(action), Started: started}
}

func (b *Brain) tick(a *Agent, in Inputs, result Result, dt float64, trace *[]Reason) Step {
	if !b.Owns(a) {
		*a = b.NewAgent(uint32(a.dice))
	}
	a.clock += micros(dt)
	goingOn := int32(None)
	if result == Running {
		goingOn = a.action
	}
	if goingOn != None && b.def.Actions[goingOn].Commit {
		if trace != nil {
			*trace = append(*trace, b.committed(goingOn))
		}
		return b.step(goingOn, false)
	}
	// Where tests alone lead to an action, resuming and starting afresh come to
	// the same, so plain decision trees need none of the ticker.
	if s := &b.states[a.state]; len(s.exits) == 0 && s.done.to < 0 && trace == nil {
		if id := b.follow(s.decision, in).node(); b.nodes[id].op == opAction {
			a.leaf, a.action = id, b.nodes[id].arg
			return b.step(a.action, a.action != goingOn)
		}
	}
	t := ticker{brain: b, agent: a, in: in, result: result, resume: a.leaf, trace: trace}
	a.leaf, a.action = None, None
	t.runState()
	return b.step(a.action, a.action != goingOn)
}

// A ticker holds one tick's work. A node writes its memory only when it returns
// Running, so a child that a priority tries in vain cannot disturb the running
// one, though they share timers and marks.
type ticker struct {
	brain  *Brain
	agent  *Agent
	in     Inputs
	result Result
	resume int32 // the leaf that was running, or None once that is over
	trace  *[]Reason
}

func (t *ticker) runState() {
	a, states := t.agent, t.brain.states
	e := t.firstExit(&states[a.state], a.clock-a.entered)
	moved := e != nil
	if moved {
		t.take(e)
	}
	for {
		s, resumed := &states[a.state], t.resume != None
		if t.run(s.root) == Running {
			return
		}
		switch {
		case s.done.to >= 0:
			t.take(&s.done)
			if moved {
				return
			}
			moved = true
		case resumed:
			t.resume = None
			t.tell(s.root, "the tree has ended, and starts again")
		default:
			return
		}
	}
}

func (t *ticker) firstExit(s *state, elapsed int64) *exit {
	for i := range s.exits {
		e := &s.exits[i]
		if e.timed && elapsed >= e.micros || !e.timed && t.follow(e.test) == holds {
			return e
		}
	}
	return nil
}

func (t *ticker) take(e *exit) {
	if t.trace != nil {
		t.tellExit(e)
	}
	t.agent.state, t.agent.entered, t.resume = e.to, t.agent.clock, None
}

func (t *ticker) follow(j jump) jump {
	if t.trace != nil {
		return t.followAloud(j)
	}
	return t.brain.follow(j, t.in)
}

func (t *ticker) resumes(id int32) bool {
	return id <= t.resume && t.resume < t.brain.nodes[id].end
}

// resumedChild returns the child of id that was running, or None.
func (t *ticker) resumedChild(id int32) int32 {
	if t.resume == id || !t.resumes(id) {
		return None
	}
	child := id + 1
	for !t.resumes(child) {
		child = t.brain.nodes[child].end
	}
	return child
}

func (t *ticker) run(id int32) Result {
	n := &t.brain.nodes[id]
	switch n.op {
	case opAction:
		return t.act(id, n)
	case opPass:
		return Success
	case opIf:
		return t.run(t.follow(n.test).node())
	case opCheck:
		if t.follow(n.test) == holds {
			return Success
		}
	case opRandom:
		return t.random(id, n)
	case opSequence:
		return t.inOrder(id, n, Success)
	case opSelector:
		return t.inOrder(id, n, Failure)
	case opPriority:
		return t.priority(id, n)
	case opFallback:
		return t.fallback(id)
	case opInvert:
		return [...]Result{Running: Running, Success: Failure, Failure: Success}[t.run(id+1)]
	case opUntilFail:
		return t.untilFail(id)
	case opTimeout:
		return t.timeout(id, n)
	case opCooldown:
		return t.cooldown(id, n)
	case opWait:
		return t.wait(id, n)
	}
	return Failure
}
