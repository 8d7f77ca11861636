package timeline

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/runtime"
)

// Values returns the value of an expression on some rows of a table, as the core works
// it out. The expression may use def's constants and lets. Its inputs are the table's
// inputs and clocks of the same names, and its memory is of the log's own actions.
func Values(t *dataset.Table, def runtime.Definition, e runtime.Expr, rows []int32) ([]float64, error) {
	ask := runtime.Node{Kind: runtime.KindCheck, Test: &runtime.Test{Op: runtime.OpMissing, Left: &e}}
	asker := runtime.Definition{
		Consts: def.Consts, Lets: def.Lets, Actions: def.Actions, Trees: []runtime.Tree{{Name: "ask", Body: ask}},
	}
	read := *t
	read.Inputs = namedColumns(t, asker)
	asker.Inputs = read.Declarations()
	for i := range asker.Inputs {
		asker.Inputs[i].Optional = asker.Inputs[i].Type != runtime.TypeList
	}
	brain, err := runtime.New(asker)
	if err != nil {
		return nil, fmt.Errorf("an expression cannot be worked out on the log: %w", err)
	}
	program := lowering.Of(brain).Program
	expr := program.Tests[program.Nodes[0].Test].Left
	s := &core.Scope{Program: program, Past: make([]float64, len(program.Readings)), Tuned: program.Values}
	isReading := func(part int32) bool { return program.Exprs[part].Op == core.ReadingValue }
	if !slices.ContainsFunc(program.Parts(expr), isReading) {
		return lists.Map(rows, func(row int32) float64 {
			s.In = read.Row(int(row), s.In)
			return s.Value(expr)
		}), nil
	}
	all := make([]float64, t.Len())
	for row := range Follow(s, &read, loggedActions(program, t)) {
		all[row] = s.Value(expr)
	}
	return column.Pick(all, rows), nil
}

// namedColumns returns the inputs and clocks of a table that a definition names.
func namedColumns(t *dataset.Table, def runtime.Definition) (columns []*dataset.Column) {
	named := map[string]bool{}
	def.Walk(runtime.Visitor{Name: func(name *string) { named[*name] = true }})
	for _, c := range slices.Concat(t.Inputs, t.Clocks()) {
		if named[c.Name] {
			columns, named[c.Name] = append(columns, c), false
		}
	}
	return columns
}

// loggedActions returns a function that gives each row's action as one of a program's, or None.
func loggedActions(p *core.Program, t *dataset.Table) func(row int) int32 {
	if t.Action == nil {
		return func(int) int32 { return core.None }
	}
	codes := []int32{core.None}
	for _, name := range slices.Concat(t.Action.Values, t.Action.Unlisted) {
		codes = append(codes, int32(slices.IndexFunc(p.Actions, func(a core.Action) bool { return a.Name == name })))
	}
	return func(row int) int32 { return codes[t.Action.Code(row)+1] }
}
