package play

import (
	"iter"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/runtime"
)

// A Prediction is a brain's policy on one row. It is good until the next row.
type Prediction struct {
	brain *runtime.Brain
	state int
	in    runtime.Inputs
}

// Predict gives the policy of a fresh agent on each row's inputs, in the row's
// state if the log has states.
func Predict(brain *runtime.Brain, log *dataset.Table) (iter.Seq[*Prediction], error) {
	if err := checkInputs(brain, log); err != nil {
		return nil, err
	}
	return func(yield func(*Prediction) bool) {
		p := Prediction{brain: brain}
		for row := range log.Len() {
			if log.State != nil {
				p.state = log.State.Code(row)
			}
			if p.in = log.Row(row, p.in); !yield(&p) {
				return
			}
		}
	}, nil
}

// Likeliest returns the likeliest action, as [runtime.Brain.Decide] does.
func (p *Prediction) Likeliest() runtime.Step { return p.brain.Decide(p.state, p.in) }

// Odds returns the odds of each action, as [runtime.Brain.Odds] does.
func (p *Prediction) Odds(dst []float64) []float64 { return p.brain.Odds(p.state, p.in, dst) }

// Why returns a path that ends in the likeliest action.
func (p *Prediction) Why() []runtime.Reason {
	// Try agents until one's dice go that way. Of n actions the likeliest has
	// odds of at least 1/n, so 100n tries all miss with odds of e^-100.
	likeliest := p.Likeliest()
	for seed := range uint32(100 * len(p.Odds(nil))) {
		agent := p.brain.NewAgentIn(p.state, seed)
		if trial := agent; p.brain.Tick(&trial, p.in, runtime.Running, 0).Index == likeliest.Index {
			_, reasons := p.brain.Explain(&agent, p.in, runtime.Running, 0)
			return reasons
		}
	}
	return nil
}
