// Package play runs a brain on the rows of a log.
//
// [Ticks] plays the rows as a game would, dice and all. [Predict] rolls no dice,
// and gives the odds of each action on each row. Both follow the game's order,
// and give a result for each chosen row, in the file's order. Read the log with [dataset.Options.Brain] and
// [dataset.Options.EveryRow].
package play

import (
	"fmt"
	"iter"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// Options are the choices for [Ticks].
type Options struct {
	// Seed seeds each agent of the first episode, and Seed+1 those of the next.
	Seed uint32
	// Why fills in [Tick.Why].
	Why bool
}

// A Tick is what an agent did on one row.
type Tick struct {
	runtime.Step
	// State is the agent's state after the tick, if the brain has states.
	State string
	// Steps are the instant steps that the tick gave, in order.
	Steps []string
	// Why is the path taken.
	Why []runtime.Reason
}

// Ticks ticks a brain once for each row. Each agent of each episode starts
// afresh, and plays as it would if no other agent's rows lay between its own.
// Where the log does not say, the last action has succeeded and dt is 1.
func Ticks(brain *runtime.Brain, log *dataset.Table, opts Options) (iter.Seq[Tick], error) {
	if err := checkLog(brain, log); err != nil {
		return nil, err
	}
	ticks := func(yield func(int, Tick) bool) {
		var in runtime.Inputs
		newAgent := func(row int) runtime.Agent {
			return brain.NewAgent(opts.Seed + uint32(timeline.CellOr(log.Episodes, row, 0)))
		}
		for row, agent := range timeline.ByAgent(log, newAgent) {
			result, dt := timeline.CellOr(log.Results, row, runtime.Success), log.Step(row)
			var tick Tick
			if in = log.Row(row, in); opts.Why {
				tick.Step, tick.Why = brain.Explain(agent, in, result, dt)
			} else {
				tick.Step = brain.Tick(agent, in, result, dt)
			}
			if tick.State, tick.Steps = brain.State(agent), slices.Collect(brain.Steps(agent)); !yield(row, tick) {
				return
			}
		}
	}
	return func(yield func(Tick) bool) {
		inFileOrder(log, ticks, func(t Tick) Tick { return t }, func(_ int, t Tick) bool { return yield(t) })
	}, nil
}

func checkLog(brain *runtime.Brain, log *dataset.Table) error {
	if err := checkInputs(brain, log); err != nil {
		return err
	}
	if row := slices.IndexFunc(log.Dt, func(dt float64) bool { return dt > core.MaxSeconds }); row >= 0 {
		return hint.With(fmt.Errorf("%s: dt is %s, and a tick lasts at most %s seconds",
			log.Place(row), wording.Number(log.Dt[row]), wording.Count(core.MaxSeconds)),
			"dt is the time since the agent's previous row, in seconds")
	}
	return nil
}

func checkInputs(brain *runtime.Brain, log *dataset.Table) error {
	for i, in := range brain.Definition().Inputs {
		if i >= len(log.Inputs) || log.Inputs[i].Name != in.Name {
			return hint.With(fmt.Errorf("input %d of the log is not the brain's %q", i+1, in.Name),
				"read the log with dataset.Options.Brain")
		}
	}
	return nil
}

// inFileOrder passes on the results of the chosen rows. If the file has its rows in
// another order than the game's, it first keeps a copy of every result.
func inFileOrder[T any](log *dataset.Table, results iter.Seq2[int, T], keep func(T) T, yield func(int, T) bool) {
	order := log.InFileOrder()
	kept := make([]T, len(order))
	for row, result := range results {
		if order != nil {
			kept[row] = keep(result)
		} else if log.Chosen(row) && !yield(row, result) {
			return
		}
	}
	for _, row := range order {
		if log.Chosen(int(row)) && !yield(int(row), kept[row]) {
			return
		}
	}
}
