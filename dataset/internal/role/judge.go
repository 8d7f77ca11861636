package role

import (
	"slices"

	"github.com/playtree/playtree/dataset/internal/evidence"
	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// Judge puts the rows in the game's order, and finds the role of every field.
func (l *Log) Judge() error {
	l.arrange()
	leave("the agent", l.Agent)
	if err := l.findDt(); err != nil {
		return err
	}
	result, err := l.findResults()
	if err != nil {
		return err
	}
	l.findStarted()
	l.State = l.findState()
	leave("the state", l.State)
	clocks := l.findClocks()
	inputs := l.Fields.Filter(func(f *Field) bool { return f.LeftOut == "" && f.Column != nil })
	doubted := l.doubtedRoles(result, clocks)
	if l.isStateInDoubt(inputs) {
		doubted = append(doubted, l.State)
	} else if l.State != nil && len(inputs) > 0 {
		inputs = append(inputs, l.State)
	}
	for _, f := range l.deciders(doubted, inputs) {
		// What the agent is told is no state of its own, and no result of its actions.
		switch f.LeftOut = ""; {
		case f == l.State:
			l.State = nil
		case f == result:
			l.Results = nil
		case f == l.Agent && !l.agentIsSure:
			l.Agent, l.Agents = nil, nil
			l.setEpisodes(l.Episodes)
		case slices.Contains(l.Marks, f):
			l.Marks = l.Marks.Without(f)
			l.setEpisodes(l.marked(l.InFile))
		}
	}
	l.chooseClocks(clocks)
	l.splitEpisodes(clocks)
	l.findPaused(inputs)
	if f := l.State; f != nil && f.Given == "" && l.Fields.Named("state") != f {
		l.Notef("the state is column %q, which holds the brain's states (--state picks another)", f.Raw.Name)
	}
	return nil
}

// leave makes fields no inputs, unless the user or the brain has spoken for them.
func leave(why Reason, fields ...*Field) {
	for _, f := range fields {
		if f != nil && f.Open() && f.LeftOut != Personal {
			f.LeftOut = why
		}
	}
}

// doubtedRoles returns the columns with a role that a game could also pass to a
// brain. It has no use for a date, for the id of a past episode, or for what
// recorders add.
func (l *Log) doubtedRoles(result *Field, clocks []clock) Fields {
	doubted := l.Marks.Filter(func(f *Field) bool {
		g := group.Of(f.Column, min(l.Rows, firstRows))
		return holdsKinds(f.Column) || g.Runs() > 2*g.Count()
	})
	doubted = append(doubted, l.Agent)
	for _, c := range clocks {
		if c.reason != anIndex && !c.isDate() {
			doubted = append(doubted, c.Field)
		}
	}
	if l.Started == nil && !slices.Contains(l.Results, runtime.Running) {
		doubted = append(doubted, result)
	}
	return doubted.Without(nil).Filter(func(f *Field) bool {
		added := l.isRecorders(f) && (f != l.Agent || !holdsKinds(f.Column))
		return f.Open() && f.LeftOut != Personal && !added
	})
}

// deciders returns the doubted fields that clearly explain play beyond what the
// inputs do, or all but an agent's id if there is no input.
func (l *Log) deciders(doubted, inputs Fields) Fields {
	const short = 200
	if len(doubted) == 0 || l.Action == nil || l.ForBrain {
		return nil
	}
	if len(inputs) == 0 {
		isAgentID := func(f *Field) bool { return isAgentName(f.Raw.Name) && !holdsKinds(f.Column) }
		return doubted.Filter(func(f *Field) bool { return !column.IsConstant(f.Column) && !isAgentID(f) })
	}
	trial := evidence.NewTrial(l.Action, l.Started, inputs.Columns(), l.Sequences)
	return doubted.Filter(func(f *Field) bool {
		// A short table has too few rows to hold out. An agent that no name gave
		// away has the benefit of the doubt.
		isShortKind := l.Rows < short && holdsKinds(f.Column) && cell.Lower(f.Raw.Name) != "state"
		return isShortKind && evidence.Settles(f.Column, l.Action) ||
			trial.Admit(f.Column, f != l.Agent || isAgentName(f.Raw.Name))
	})
}
