package region

import (
	"slices"

	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// A Cell is a region on which a fresh agent's first tick goes one way, its dice apart.
type Cell struct {
	Region Region
	// Odds are as [runtime.Brain.Odds] gives them: one for each action, and
	// last that of no action.
	Odds []float64
	// Lines are the source lines that the tick runs or takes, in order of number.
	Lines []int
}

// Policy cuts the space of a brain's inputs into cells, in the order of the
// brain's branches. state is a position in the definition's States, or 0. With
// [ErrBudget] come the cells found until then.
func Policy(b *runtime.Brain, state int, budget *Budget) ([]Cell, error) {
	def := b.Definition()
	program := unfold.Compile(&def)
	explorer := NewSpace(def.Inputs).NewExplorer(budget)
	machine := explorer.Machine(program)
	var (
		cells    []Cell
		outcomes []unfold.Outcome
		lines    []int
	)
	machine.Visit = func(id int32) {
		lines = append(lines, int(program.Nodes[id].Line), int(program.Nodes[id].Head))
	}
	fresh := program.Fresh(int32(state))
	err := explorer.Explore(func() {
		lines = append(lines[:0], 0)
		outcomes = machine.Tick(outcomes[:0], &fresh, runtime.Success)
		budget.Spend(len(lines) + len(def.Actions)/2)
	}, func(r Region) {
		odds := make([]float64, len(def.Actions)+1)
		for _, o := range outcomes {
			odds[(int(o.Action)+len(odds))%len(odds)] += o.Odds
		}
		slices.Sort(lines)
		cells = append(cells, Cell{r, odds, slices.Clone(slices.Compact(lines)[1:])})
	})
	if machine.Overflow {
		return nil, ErrBudget
	}
	return cells, err
}
