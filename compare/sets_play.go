package compare

import (
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/compare/internal/contrast"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/internal/walk"
	"github.com/playtree/playtree/runtime"
)

// A quantity is one thing about a situation: an input, or what a learned brain works out.
type quantity struct {
	// name is as a test in the .tree language spells it.
	name string
	kind runtime.Type
	// labels names the values of an enum.
	labels []string
	// values are by row of the play.
	values     []float64
	thresholds []float64
	tested     bool
	// remembered marks what follows from the agent's own past, and so is not something it meets.
	remembered bool
}

// prepare learns one brain from all the play, and lays the choices out for the search.
func (d *differ) prepare(ctx context.Context) error {
	pooled, sets := d.pool()
	learned, err := id3.Train(ctx, pooled, id3.Options{})
	if err != nil {
		return err
	}
	d.Brain, d.Log = learned.Brain, pooled
	table, origins := timeline.Retime(pooled, timeline.Timing{Lag: learned.Lag})
	picked := d.pickChoices(table, origins)
	if isInOrder := learned.AccuracyOnChanges != nil; isInOrder {
		d.play.Before = actionsBefore(table, picked)
	}
	d.quantities = inputQuantities(table, picked, sets.Name)
	if err := d.addTested(table, picked); err != nil {
		return err
	}
	for _, q := range d.quantities {
		axis := contrast.Labelled(q.values, max(len(q.labels), 2))
		if q.kind != runtime.TypeBool && q.kind != runtime.TypeEnum {
			axis = contrast.Numeric(q.values, q.thresholds)
		}
		axis.Tested = q.tested
		d.play.Axes = append(d.play.Axes, axis)
	}
	return nil
}

// pool returns the play of all sets with the set as an input, so that a tree need not
// explain their difference by something that merely goes with it. A state is an input too:
// the one that the agent was in when it chose.
func (d *differ) pool() (pooled *dataset.Table, sets *dataset.Column) {
	pooled, sets = new(*d.Table), new(*d.Set)
	freeName := func(name string) string {
		for slices.ContainsFunc(pooled.Inputs, func(c *dataset.Column) bool { return c.Name == name }) {
			name += "_"
		}
		return name
	}
	pooled.Inputs, pooled.State = slices.Clone(pooled.Inputs), nil
	if d.State != nil {
		before := slices.Repeat([]float64{math.NaN()}, d.Len())
		for _, rows := range d.Sequences() {
			for i, row := range rows {
				before[row] = d.State.At(int(rows[max(i-1, 0)]))
			}
		}
		state := runtime.Input{Name: freeName("state"), Type: runtime.TypeEnum, Values: d.State.Values}
		pooled.Inputs = append(pooled.Inputs, dataset.Coded(state, before))
	}
	if sets.Name = freeName("log"); d.By != "" {
		sets.Name = freeName(d.By)
	}
	pooled.Inputs, pooled.EpisodeNames = append(pooled.Inputs, sets), d.episodeNames()
	return pooled, sets
}

// pickChoices fills in the play's actions and sessions, and returns the table's rows that they are of.
// origins gives the row of the log that each came from, or is nil if that is the same.
func (d *differ) pickChoices(table *dataset.Table, origins []int32) (picked []int32) {
	const mostRows = 150_000
	for _, value := range d.Set.Values {
		d.Contrast.Sets = append(d.Contrast.Sets, Set{Name: d.setName(value)})
	}
	d.play.Kinds, d.play.Sets = len(table.Action.Values), len(d.Set.Values)
	d.stride = 1 + table.Len()/mostRows
	type session struct{ set, id int32 }
	numbers := map[session]int32{}
	for row := range table.Len() {
		origin := int(timeline.CellOr(origins, row, int32(row)))
		set := d.Set.Code(origin)
		if set < 0 || !table.Decided(row) || d.skipped[table.Action.Code(row)] {
			continue
		}
		key := session{int32(set), d.Sessions[origin]}
		if _, known := numbers[key]; !known {
			numbers[key], d.play.SetOf = int32(len(numbers)), append(d.play.SetOf, key.set)
			d.Contrast.Sets[set].Sessions++
		}
		// The multiplier keeps the choice of rows out of step with agents that take turns.
		if d.Contrast.Sets[set].Rows++; int(uint32(row)*2654435761>>8)%d.stride == 0 {
			picked, d.rows = append(picked, int32(row)), append(d.rows, int32(origin))
			d.play.Actions = append(d.play.Actions, int32(table.Action.Code(row)))
			d.play.Sessions = append(d.play.Sessions, numbers[key])
		}
	}
	return picked
}

// actionsBefore returns the action on the row before each of some rows, in its life, or -1.
func actionsBefore(table *dataset.Table, rows []int32) []int32 {
	before := slices.Repeat([]int32{-1}, table.Len())
	for _, life := range table.Sequences() {
		for i := 1; i < len(life); i++ {
			before[life[i]] = int32(table.Action.Code(int(life[i-1])))
		}
	}
	return lists.Map(rows, func(row int32) int32 { return before[row] })
}

// inputQuantities returns a table's inputs on some rows, but for one. Of a list it gives the size.
func inputQuantities(table *dataset.Table, rows []int32, except string) (all []quantity) {
	for _, c := range table.Inputs {
		if c.Name == except {
			continue
		}
		q := quantity{name: spellName(c.Name), kind: c.Type, labels: c.Values}
		q.values = lists.Map(rows, func(row int32) float64 { return c.At(int(row)) })
		if c.Type == runtime.TypeList {
			q.name, q.kind = "count e in "+q.name, runtime.TypeInteger
		}
		all = append(all, q)
	}
	return all
}

func spellName(name string) string {
	return design.PrintExpr(runtime.Expr{Op: runtime.ExprName, Name: name}, nil)
}

// addTested marks the quantities that the brain tests, and adds those that are no inputs.
func (d *differ) addTested(table *dataset.Table, rows []int32) (err error) {
	def := d.Brain.Definition()
	trees := runtime.Definition{Trees: def.Trees}
	eachTest(&trees, func(test runtime.Test) {
		q, value := subjectOf(test, def)
		at := slices.IndexFunc(d.quantities, func(other quantity) bool { return other.name == q.name })
		if isSet := test.Input == table.Inputs[len(table.Inputs)-1].Name; isSet || err != nil {
			return
		}
		if at < 0 {
			q.values, err = timeline.Values(table, def, value, rows)
			for i, v := range q.values {
				if q.remembered && v > core.MaxSeconds {
					q.values[i] = math.Inf(1) // it has never happened
				}
			}
			at, d.quantities = len(d.quantities), append(d.quantities, q)
		}
		found := &d.quantities[at]
		if found.tested = true; test.Number != nil && q.kind == runtime.TypeNumber {
			found.thresholds = append(found.thresholds, test.Number.Value)
		}
	})
	return err
}

// eachTest visits the single questions that a definition's nodes ask.
func eachTest(def *runtime.Definition, visit func(runtime.Test)) {
	var each func(test *runtime.Test)
	each = func(test *runtime.Test) {
		if test != nil && len(test.Of) == 0 {
			visit(*test)
		}
		for i := 0; test != nil && i < len(test.Of); i++ {
			each(&test.Of[i])
		}
	}
	walk.Brain(def, walk.Visitor{Node: func(n *runtime.Node) {
		each(n.Test)
		for _, branch := range n.Branches {
			each(branch.Test)
		}
	}})
}

// subjectOf returns what a test asks about, and the expression for its value. That is the
// side which it compares with a number, an input, or else the test's own answer.
func subjectOf(test runtime.Test, def runtime.Definition) (quantity, runtime.Expr) {
	isInput := slices.ContainsFunc(def.Inputs, func(in runtime.Input) bool { return in.Name == test.Input })
	value := runtime.Expr{Op: runtime.ExprName, Name: test.Input}
	if test.Left != nil {
		value = *test.Left
	}
	q := quantity{name: design.PrintExpr(value, def.Inputs), kind: runtime.TypeNumber}
	q.remembered = value.Op == runtime.ExprSince || value.Op == runtime.ExprAge || test.Op == runtime.OpDoing
	if test.Number != nil || isInput && test.Right == nil {
		return q, value
	}
	q.name, q.kind = design.PrintTest(test, def.Inputs), runtime.TypeBool
	answers := lists.Map([]float64{1, 0}, func(v float64) runtime.Expr {
		return runtime.Expr{Op: runtime.ExprNumber, Number: &runtime.Number{Value: v}}
	})
	return q, runtime.Expr{Op: runtime.ExprIf, Test: &test, Of: answers}
}
