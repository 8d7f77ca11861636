package lower

import (
	"cmp"

	"github.com/playtree/playtree/export/internal/form"
)

// agentVersion is raised when the fields of an agent, or their meaning, change
// for the same brain.
const agentVersion = 1

// An agentHead holds the fields that come first in every agent, whatever the trees ask for.
type agentHead struct {
	dice, state, lastAction, started form.Field
	// foreign tests whether the agent was made by other code than this.
	foreign form.Expr
}

func (l *lowerer) declareAgent() {
	version := l.field("version", form.TypeInt, "of this layout")
	version.Initial = constant("agent version", form.TypeInt, form.Int(agentVersion))
	if l.plain {
		// Agents of plain brains were released without a leaf. Here it fills the padding
		// before the hash, so those that C++ saved as bytes still fit.
		l.leaf()
	}
	owner := l.field("brain", form.TypeHash, "the hash of the brain that made the agent")
	owner.Initial = constant("brain hash", form.TypeHash, form.Hash(l.brain.Hash))
	l.foreign = anyOf(isNot(version, version.Initial), isNot(owner, owner.Initial))
	l.dice = l.field("dice", form.TypeLong, "the state of its random numbers")
	if l.brain.States != nil {
		l.state = l.field("state", l.brain.States, "the state after the last tick")
	}
	l.lastAction = l.field("action", l.brain.Actions, "what the last tick handed out")
	l.started = l.field("started", form.TypeBool, "whether that action began on that tick")
}

// field returns a field of the agent. An agent has those that were asked for, in that
// order. A C++ game may have saved its bytes, so for a released brain the order never changes.
func (l *lowerer) field(name string, t form.Type, doc string) form.Field {
	if l.fields[name] == nil {
		l.fields[name] = &form.Var{Name: name, Type: t, Doc: doc}
		l.brain.Agent.Fields = append(l.brain.Agent.Fields, l.fields[name])
	}
	return form.Field{Of: l.agent, Var: l.fields[name]}
}

func (l *lowerer) leaf() form.Field {
	return l.field("leaf", form.TypeInt, "the number of the running leaf, or 0")
}

func (l *lowerer) clock() form.Field {
	return l.field("clock", form.TypeLong, "its age in microseconds")
}

// moment is field for a time on the clock.
func (l *lowerer) moment(name, doc string) form.Field {
	l.clock()
	return l.field(name, form.TypeLong, doc)
}

func (l *lowerer) entered() form.Field { return l.moment("entered", "when it entered its state") }
func (l *lowerer) lastClock() form.Field {
	return l.moment("last clock", "its age before the last tick")
}

func (l *lowerer) previous() form.Field {
	return l.field("previous", l.brain.Previous.Type, "the last action to have ended")
}

func (l *lowerer) doing() form.Field {
	return l.field("doing", l.brain.Actions, "what the tick before that handed out")
}

// restart returns a statement that sets every field, so all must be known.
func (l *lowerer) restart(from form.Expr) form.Stmt {
	seed := argument("seed", form.TypeLong, from)
	l.dice.Initial = l.scramble(seed)
	var body []form.Stmt
	for _, v := range l.brain.Agent.Fields {
		body = append(body, set(form.Field{Of: l.agent, Var: v}, cmp.Or(v.Initial, form.Zero(v.Type))))
	}
	return do(l.helper("restart", "makes the agent a fresh one.", form.TypeVoid, body, seed))
}

func (l *lowerer) constructors() []*form.Func {
	const doc = "returns a fresh agent. Agents with the same seed roll alike, " +
		"and agents with different seeds do not, however near the seeds are."
	seed, agent := variable("seed", form.TypeLong), l.brain.Agent
	body := block(let(l.agent, form.Zero(agent)), l.restart(seed), give(l.agent))
	newAgent := public("new agent", doc, agent, body, seed)
	if l.brain.States == nil {
		return []*form.Func{newAgent}
	}
	state := variable("state", l.brain.States)
	body = block(let(l.agent, newAgent.Apply(seed)), set(l.state, state), give(l.agent))
	inState := public("new agent in", "returns a fresh agent that has just entered a state.", agent, body, state, seed)
	return []*form.Func{newAgent, inState}
}
