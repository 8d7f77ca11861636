package audit

import (
	"slices"
	"sync"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/runtime"
)

// columns are what a rule may test: all of the log's inputs, whatever their declared ranges,
// and then those of the design's lets that follow from one row.
type columns struct {
	*region.Space
	log *replay.Log
	// lets gives the values of each let, by row, once they are asked for.
	lets []func() []float64
}

func newColumns(m *replay.Model) *columns {
	c := &columns{log: m.Play.Log}
	inputs := slices.Clone(c.log.Declared)
	for i := range inputs {
		inputs[i].Range = nil
	}
	for id := range int32(len(m.Exprs)) {
		name := m.Exprs[id].Name
		isTaken := slices.ContainsFunc(inputs, func(in runtime.Input) bool { return in.Name == name })
		if m.Exprs[id].Op != core.Let || isTaken || !isNumberOfARow(m.Program, id) {
			continue
		}
		inputs = append(inputs, runtime.Input{Name: name, Type: runtime.TypeNumber, Optional: true})
		c.lets = append(c.lets, sync.OnceValue(func() []float64 {
			values, machine := make([]float64, c.log.Len()), m.NewMachine()
			for row := range values {
				values[row] = machine.Value(id, int32(row))
			}
			return values
		}))
	}
	c.Space = region.NewSpace(inputs)
	return c
}

// isNumberOfARow reports whether an expression is a number that reads no memory.
func isNumberOfARow(p *core.Program, expr int32) bool {
	scan := p.ScanOf(expr)
	isNumber := (scan == nil || scan.Op == core.Count) && replay.Unnamed(p, expr).Op != core.InputValue
	return isNumber && !slices.ContainsFunc(p.Parts(expr), func(id int32) bool {
		return p.Exprs[id].Op == core.ReadingValue || p.Exprs[id].Op == core.SlotValue
	})
}

func (c *columns) value(input int, row int32) float64 {
	if let := input - len(c.log.Declared); let >= 0 {
		return c.lets[let]()[row]
	}
	return c.log.Value(input, row)
}

// isUnused reports whether the design never looks at a column.
func (c *columns) isUnused(input int) bool {
	return input < len(c.log.Declared) && !slices.Contains(c.log.Tested, input)
}
