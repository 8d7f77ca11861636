package bots

import (
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/runtime"
)

// Matches counts the rows of a log on which a brain does the same. The brain is ticked on its
// own memory, with the inputs of lag rows earlier, and its dice fall the likeliest way. It
// must have been learned from a table with the same declarations.
func Matches(brain *runtime.Brain, t *dataset.Table, lag int) (int, error) {
	def := brain.Definition()
	def.Walk(runtime.Visitor{Node: func(n *runtime.Node) {
		if n.Kind == runtime.KindRandom {
			n.Branches = []runtime.Branch{slices.MaxFunc(n.Branches, func(a, b runtime.Branch) int { return a.Weight - b.Weight })}
		}
	}})
	brain, err := runtime.New(def)
	if err != nil {
		return 0, err
	}
	var columns []*dataset.Column
	for _, in := range def.Inputs {
		columns = append(columns, t.Inputs[slices.IndexFunc(t.Inputs, func(c *dataset.Column) bool { return c.Name == in.Name })])
	}
	count, inputs := 0, make(runtime.Inputs, len(columns))
	for _, rows := range t.Sequences() {
		agent := brain.NewAgent(0)
		for i, row := range rows {
			for j, c := range columns {
				inputs[j] = c.At(int(rows[max(i-lag, 0)]))
			}
			if brain.Tick(&agent, inputs, runtime.Success, t.Step(int(row))).Action == t.Action.Text(int(row)) {
				count++
			}
		}
	}
	return count, nil
}
