package play

import (
	"iter"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// A Prediction is a brain's policy on one row. It is good until the next row.
type Prediction struct {
	brain *runtime.Brain
	state int32
	// scope has the row's inputs and readings, and no other memory.
	scope core.Scope
	odds  []float64
}

// Predict gives the policy on each row: what the brain chooses from the top of
// its tree, in the row's state if the log has states.
//
// What "since", "doing" and "age" read is worked out from the agent's earlier
// rows. If the log has no actions, each row's likeliest is taken to have been
// played. Cooldowns, limits and variables are those of a fresh agent.
func Predict(brain *runtime.Brain, log *dataset.Table) (iter.Seq[*Prediction], error) {
	if err := checkInputs(brain, log); err != nil {
		return nil, err
	}
	program := lowering.Of(brain).Program
	return func(yield func(*Prediction) bool) {
		scope := core.Scope{Program: program, Past: make([]float64, len(program.Readings)), Tuned: program.Values}
		p := Prediction{brain: brain, scope: scope}
		inFileOrder(log, p.readings(log), slices.Clone, func(row int, past []float64) bool {
			p.load(log, row)
			copy(p.scope.Past, past)
			return yield(&p)
		})
	}, nil
}

func (p *Prediction) load(log *dataset.Table, row int) {
	p.state, p.scope.In = 0, log.Row(row, p.scope.In)
	if log.State != nil && uint(log.State.Code(row)) < uint(len(p.scope.States)) {
		p.state = int32(log.State.Code(row))
	}
}

// readings yields each row with the readings that its agent's earlier rows give.
func (p *Prediction) readings(log *dataset.Table) iter.Seq2[int, []float64] {
	played := func(row int) int32 {
		if log.Action == nil {
			p.load(log, row)
			return int32(p.Likeliest().Index)
		}
		if code := log.Action.Code(row); code < len(p.scope.Actions) {
			return int32(code)
		}
		return core.None
	}
	return func(yield func(int, []float64) bool) {
		if len(p.scope.Readings) == 0 {
			for row := 0; row < log.Len() && yield(row, nil); row++ {
			}
			return
		}
		for row := range timeline.Follow(&p.scope, log, played) {
			if !yield(row, p.scope.Past) {
				return
			}
		}
	}
}

// Odds returns the odds of each action, as [runtime.Brain.Odds] does.
func (p *Prediction) Odds(dst []float64) []float64 {
	places := len(p.scope.Actions) + 1
	dst = slices.Grow(dst[:0], places)[:places]
	clear(dst)
	lowering.Of(p.brain).Policy().Odds(p.state, &p.scope, dst)
	return dst
}

// Likeliest returns the likeliest action, as [runtime.Brain.Decide] does.
func (p *Prediction) Likeliest() runtime.Step {
	if len(p.scope.Past) == 0 {
		return p.brain.Decide(int(p.state), p.scope.In)
	}
	p.odds = p.Odds(p.odds)
	best := p.scope.Likeliest(p.odds)
	if best == core.None {
		return runtime.Step{Index: runtime.None}
	}
	return runtime.Step{Action: p.scope.Actions[best].Name, Index: int(best), Started: true}
}

// Why returns a path that ends in the likeliest action.
func (p *Prediction) Why() (reasons []runtime.Reason) {
	// Try agents until one's dice go that way. Of n actions the likeliest has
	// odds of at least 1/n, so 100n tries all miss with odds of e^-100.
	likeliest, s := p.Likeliest(), p.scope
	s.Memory = new(core.Memory)
	for seed := range uint32(100 * (len(s.Actions) + 1)) {
		fresh := s.Fresh(p.state, core.NewDice(seed))
		*s.Memory = fresh
		if s.Run(core.Running); int(s.Memory.Action) == likeliest.Index {
			*s.Memory = fresh
			say := func(r core.Reason) { reasons = append(reasons, runtime.Reason(r)) }
			s.Hooks = lowering.Of(p.brain).Narrate(&s, say)
			s.Run(core.Running)
			break
		}
	}
	return reasons
}
