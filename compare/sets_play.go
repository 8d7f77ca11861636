package compare

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/playtree/playtree/compare/internal/contrast"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// prepare learns one brain from all the play, and lays the choices out for the search.
func (d *differ) prepare(ctx context.Context) error {
	skipped, err := d.unsharedActions()
	if err != nil {
		return err
	}
	d.Log = d.pooled()
	learned, err := id3.Train(ctx, d.Log, id3.Options{})
	if err != nil {
		return err
	}
	d.Brain = learned.Brain
	table, origins := timeline.Retime(d.Log, timeline.Timing{Lag: learned.Lag})
	picked := d.pickChoices(table, origins, skipped)
	if isInOrder := learned.AccuracyOnChanges != nil; isInOrder {
		d.play.Before = lists.Map(column.Pick(timeline.New(table).Before, picked), func(before int32) int {
			if before < 0 {
				return -1
			}
			return table.Action.Code(int(before))
		})
	}
	d.play.Axes, err = axesOf(table, d.Brain, picked)
	return err
}

// unsharedActions notes the actions that only one of two logs has, and returns those to leave out. If
// each has some of its own they may be the same under other names. Otherwise they are choices too.
func (d *differ) unsharedActions() ([]string, error) {
	const most = 6
	if d.By != "" {
		return nil, nil
	}
	taken := make([][2]bool, len(d.Action.Values))
	for row := range d.Len() {
		if d.Decided(row) {
			taken[d.Action.Code(row)][d.Set.Code(row)] = true
		}
	}
	own := map[[2]bool][]string{}
	for action, by := range taken {
		own[by] = append(own[by], d.Action.Values[action])
	}
	switch a, b := own[[2]bool{true, false}], own[[2]bool{false, true}]; {
	case own[[2]bool{true, true}] == nil:
		return nil, hint.With(errors.New("the two logs have no action in common"),
			"pair the names of their actions with --map")
	case a != nil && b != nil:
		d.caveat("not compared: only A does %s, and only B does %s (--map pairs actions that were renamed)",
			wording.Some(a, most), wording.Some(b, most))
		return slices.Concat(a, b), nil
	case a != nil:
		d.caveat("only A ever does %s", wording.Some(a, most))
	case b != nil:
		d.caveat("only B ever does %s", wording.Some(b, most))
	}
	return nil, nil
}

// pooled returns the play of all sets with the set as its last input, so that a tree need not
// explain their difference by something that merely goes with it. A state is an input too:
// the one that the agent was in when it chose. An episode's name says which set it begins in.
func (d *differ) pooled() *dataset.Table {
	pooled := new(*d.Table)
	pooled.Inputs, pooled.State, pooled.EpisodeNames = slices.Clone(d.Inputs), nil, nil
	add := func(name string, c dataset.Column) {
		c.Name = name
		for slices.ContainsFunc(pooled.Inputs, func(other *dataset.Column) bool { return other.Name == c.Name }) {
			c.Name += "_"
		}
		pooled.Inputs = append(pooled.Inputs, &c)
	}
	if d.State != nil {
		before := make([]float64, d.Len())
		for row, earlier := range timeline.New(d.Table).Before {
			if before[row] = d.State.At(row); earlier >= 0 {
				before[row] = d.State.At(int(earlier))
			}
		}
		add("state", *dataset.Coded(runtime.Input{Type: runtime.TypeEnum, Values: d.State.Values}, before))
	}
	add(cmp.Or(d.By, "log"), *d.Set)
	for row, episode := range d.Episodes {
		if int(episode) < len(pooled.EpisodeNames) {
			continue
		}
		name := strconv.Itoa(int(episode) + 1)
		if int(episode) < len(d.EpisodeNames) {
			name = d.EpisodeNames[episode]
		}
		if set := d.Set.Text(row); set != "" {
			name += " of " + d.setName(set)
		}
		pooled.EpisodeNames = append(pooled.EpisodeNames, name)
	}
	return pooled
}

// setName returns what to call the set that has a value.
func (d *differ) setName(value string) string {
	switch {
	case d.By == "":
		return value
	case value == "true":
		return strconv.Quote(d.By)
	case value == "false":
		return strconv.Quote("not " + d.By)
	}
	return strconv.Quote(d.By + " " + value)
}

// pickChoices fills in the play's actions and sessions, and returns the table's rows that they are of.
// origins gives the row of the log that each came from, or is nil if that is the same.
func (d *differ) pickChoices(table *dataset.Table, origins []int32, skipped []string) (picked []int32) {
	const mostRows = 150_000
	d.Contrast.Sets = lists.Map(d.Set.Values, func(value string) Set { return Set{Name: d.setName(value)} })
	d.play.Kinds, d.play.Sets = len(table.Action.Values), len(d.Set.Values)
	d.stride = 1 + table.Len()/mostRows
	numbers := map[[2]int]int{} // by set and session
	for row := range table.Len() {
		origin := int(timeline.CellOr(origins, row, int32(row)))
		set := d.Set.Code(origin)
		if set < 0 || !table.Decided(row) || slices.Contains(skipped, table.Action.Text(row)) {
			continue
		}
		session := [2]int{set, int(d.Sessions[origin])}
		if _, known := numbers[session]; !known {
			numbers[session], d.play.SetOf = len(d.play.SetOf), append(d.play.SetOf, set)
			d.Contrast.Sets[set].Sessions++
		}
		// The multiplier keeps the choice of rows out of step with agents that take turns.
		if d.Contrast.Sets[set].Rows++; int(uint32(row)*2654435761>>8)%d.stride == 0 {
			picked, d.rows = append(picked, int32(row)), append(d.rows, origin)
			d.play.Actions = append(d.play.Actions, table.Action.Code(row))
			d.play.Sessions = append(d.play.Sessions, numbers[session])
		}
	}
	return picked
}

// axesOf returns, on some rows, a pooled table's inputs but the set, and what else a brain tests.
// Of a list it gives the size.
func axesOf(table *dataset.Table, brain *runtime.Brain, rows []int32) (all []*contrast.Axis, err error) {
	inputs, set := table.Inputs[:len(table.Inputs)-1], table.Inputs[len(table.Inputs)-1]
	for _, c := range inputs {
		a := &contrast.Axis{Name: contrast.Quoted(c.Name), Labels: c.Values}
		a.Values = lists.Map(rows, func(row int32) float64 { return c.At(int(row)) })
		if c.Type == runtime.TypeList {
			a.Name = "count e in " + a.Name
		}
		if c.Type == runtime.TypeBool {
			a.Labels = contrast.Bools
		}
		all = append(all, a)
	}
	l := lowering.Of(brain)
	space := axes.New(l)
	for id, test := range l.TestOf {
		if _, isQuestion := space.OnAxis(l.Program, int32(id), axes.AllPast); !isQuestion || test.Input == set.Name {
			continue
		}
		a, value := subjectOf(*test, l.Def.Inputs)
		if at := slices.IndexFunc(all, func(other *contrast.Axis) bool { return other.Name == a.Name }); at >= 0 {
			a = all[at]
		} else if a.Values, err = timeline.Values(table, *l.Def, value, rows); err != nil {
			return nil, err
		} else {
			all = append(all, a)
		}
		if a.Tested = true; test.Number != nil {
			a.Thresholds = append(a.Thresholds, test.Number.Value)
		}
		if !a.Remembered {
			continue
		}
		for i, v := range a.Values {
			if v > core.MaxSeconds {
				a.Values[i] = math.Inf(1) // it has never happened
			}
		}
	}
	return all, nil
}

// subjectOf returns what a test asks about, and the expression for its value. That is the
// side which it compares with a number, an input, or else the test's own answer.
func subjectOf(test runtime.Test, inputs []runtime.Input) (*contrast.Axis, runtime.Expr) {
	isInput := slices.ContainsFunc(inputs, func(in runtime.Input) bool { return in.Name == test.Input })
	value := *cmp.Or(test.Left, &runtime.Expr{Op: runtime.ExprName, Name: test.Input})
	a := &contrast.Axis{Name: design.PrintExpr(value, inputs)}
	a.Remembered = value.Op == runtime.ExprSince || value.Op == runtime.ExprAge || test.Op == runtime.OpDoing
	if test.Number != nil || isInput && test.Right == nil {
		return a, value
	}
	a.Name, a.Labels = design.PrintTest(test, inputs), contrast.Bools
	answers := lists.Map([]float64{1, 0}, func(v float64) runtime.Expr {
		return runtime.Expr{Op: runtime.ExprNumber, Number: &runtime.Number{Value: v}}
	})
	return a, runtime.Expr{Op: runtime.ExprIf, Test: &test, Of: answers}
}
