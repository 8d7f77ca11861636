package design

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/design/internal/syntax"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/csvout"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// Table returns a brain's policy as a truth table in CSV, which dataset.ReadRules
// reads. It has a state column if the brain has states, and an odds column if any
// rule is not certain. Each rule covers as much as it can, with "*" for any value.
// Each expression that the brain tests has a column, in place of the inputs that
// only it reads, and so has the action that the agent is doing.
// It fails only where the rules are too many to list.
func Table(b *runtime.Brain) ([]byte, error) {
	def := b.Definition()
	a := axes.New(lowering.Of(b))
	def.Inputs = columns(a)
	t := table{def: &def, space: a.Space, spans: make([]bool, len(def.Inputs))}
	t.values = lists.Map(def.Inputs, func(in runtime.Input) []string {
		if in.Type == runtime.TypeBool {
			return []string{"false", "true"}
		}
		return cell.InRules(in.Values)
	})
	budget := region.NewBudget(region.DefaultWork)
	for state := range max(len(def.States), 1) {
		cells, err := a.Policy(b, state, budget)
		if err != nil {
			return nil, err
		}
		t.add(state, cells)
	}
	return t.csv(t.shown(a)), nil
}

// columns declares a column for each axis.
func columns(a *axes.Axes) []runtime.Input {
	all := slices.Clone(a.Space.Inputs)
	for i, axis := range a.Derived {
		in := &all[len(a.Inputs)+i]
		switch in.Range = nil; {
		case axis.Expr == nil:
			in.Name = "doing"
		case axis.Pick:
			in.Name = axis.Expr.Name + " is missing"
		case axis.Expr.Op == runtime.ExprName:
			in.Name = axis.Expr.Name
		default:
			in.Name = PrintExpr(*axis.Expr, a.Inputs)
		}
		taken := func(other runtime.Input) bool { return other.Name == in.Name }
		for slices.ContainsFunc(all[:len(a.Inputs)+i], taken) {
			in.Name += "_"
		}
	}
	return all
}

// shown returns the axes that get a column.
func (t *table) shown(a *axes.Axes) (shown []int) {
	hidden := map[int]bool{}
	for i := range a.Derived {
		for _, input := range a.Reads(len(a.Inputs) + i) {
			hidden[input] = true
		}
	}
	for _, r := range t.rules {
		for _, term := range r.box {
			hidden[term.Input] = false
		}
	}
	for axis, in := range t.def.Inputs {
		if !hidden[axis] && in.Type != runtime.TypeList {
			shown = append(shown, axis)
		}
	}
	return shown
}

type table struct {
	def   *runtime.Definition
	space *region.Space
	rules []rule
	// spans says, for each integer input, whether any rule gives it a range.
	spans []bool
	dice  bool
	// values holds the values of each enum and bool as a cell spells them.
	values [][]string
}

type rule struct {
	state int
	box   region.Box
	odds  odds.Spread
}

// add makes rules of a state's cells, joining those with the same odds.
func (t *table) add(state int, cells []axes.Cell) {
	var groups []axes.Cell
	places := map[string]int{}
	for _, c := range cells {
		key := ""
		for _, chance := range c.Odds {
			key += fmt.Sprintf("%d:%.12g ", chance.Action, chance.Odds)
		}
		if _, seen := places[key]; !seen {
			places[key], groups = len(groups), append(groups, axes.Cell{Odds: c.Odds})
		}
		g := &groups[places[key]]
		g.Region = append(g.Region, c.Region...)
	}
	isRange := func(v region.Interval) bool { return v.Min != v.Max }
	for _, g := range groups {
		t.dice = t.dice || len(g.Odds) > 1
		for _, box := range t.space.Merge(g.Region) {
			t.rules = append(t.rules, rule{state, box, g.Odds})
			for i, in := range t.def.Inputs {
				if in.Type == runtime.TypeInteger && !t.spans[i] {
					t.spans[i] = slices.ContainsFunc(t.space.Intervals(i, t.space.Set(box, i)), isRange)
				}
			}
		}
	}
}

func (t *table) csv(shown []int) []byte {
	var out bytes.Buffer
	line := func(state string, inputs []string, action, odds string) {
		var cells []string
		if len(t.def.States) > 0 {
			cells = append(cells, state)
		}
		for _, axis := range shown {
			cells = append(cells, inputs[axis])
		}
		if cells = append(cells, action); t.dice {
			cells = append(cells, odds)
		}
		out.WriteString(csvout.Line(cells...))
	}
	names := lists.Map(t.def.Inputs, func(in runtime.Input) string { return in.Name })
	states := cell.InRules(lists.Map(entries(t.def), func(s runtime.Tree) string { return s.Name }))
	actions := cell.ActionsInRules(lists.Map(t.def.Actions, func(a runtime.Action) string { return a.Name }))
	actions = append(actions, cell.NoAction)
	out.WriteString(t.declarations(shown))
	line("state", names, "action", "odds")
	for _, r := range t.rules {
		cells := slices.Repeat([]string{"*"}, len(names))
		for _, term := range r.box {
			cells[term.Input] = t.condition(term)
		}
		chances := r.odds
		if chances[0].Action == runtime.None { // no action comes last
			none := odds.Chance{Action: int32(len(actions) - 1), Odds: chances[0].Odds}
			chances = append(slices.Clone(chances[1:]), none)
		}
		for _, c := range chances {
			line(states[r.state], cells, actions[c.Action], strconv.FormatFloat(c.Odds, 'g', 12, 64))
		}
	}
	return out.Bytes()
}

// declarations returns the comments that go above the header. There are none
// unless a reader would take an input's column for something else by its name, or
// the rules rest on an input's being whole or within its range.
func (t *table) declarations(shown []int) string {
	mistakable := func(in runtime.Input) bool {
		name := cell.Lower(in.Name)
		return name == "state" || name == "odds" || cell.IsRemarkName(name) || cell.IsRuleNumberName(name)
	}
	if !slices.ContainsFunc(t.def.Inputs, mistakable) && !t.restsOnDeclarations() {
		return ""
	}
	var text strings.Builder
	for _, axis := range shown {
		text.WriteString("# " + syntax.InputLine(t.def.Inputs[axis]) + "\n")
	}
	return text.String()
}

// restsOnDeclarations reports whether some test would cut the numbers elsewhere than
// the rules do, were its input any number.
func (t *table) restsOnDeclarations() (rests bool) {
	t.def.Walk(runtime.Visitor{Test: func(test *runtime.Test) {
		at, isInput := t.space.Index(test.Input)
		if !isInput || test.Number == nil {
			return
		}
		in, x := t.def.Inputs[at], test.Number.Value
		cutsBelow := test.Op == runtime.OpLess || test.Op == runtime.OpGreaterEqual
		rests = rests || in.Range != nil && (x <= in.Range.Min || x >= in.Range.Max) ||
			in.Type == runtime.TypeInteger && (x != math.Floor(x) || !cutsBelow)
	}})
	return rests
}

func (t *table) condition(term region.Term) string {
	var parts []string
	switch t.def.Inputs[term.Input].Type {
	case runtime.TypeBool, runtime.TypeEnum:
		for code := range term.Set.Codes() {
			parts = append(parts, t.values[term.Input][code])
		}
	case runtime.TypeNumber, runtime.TypeInteger:
		for _, v := range t.space.Intervals(term.Input, term.Set) {
			if t.spans[term.Input] {
				v = gapless(v, t.space.Domain(term.Input))
			}
			parts = append(parts, intervalText(v))
		}
	case runtime.TypeList: // it has no column
	}
	if term.Set.HasMissing() {
		parts = append(parts, "missing")
	}
	return strings.Join(parts, "|")
}

// gapless widens an integer's interval to meet its neighbours. A reader cannot tell
// an integer from a number, and would see a gap between "<=3" and ">=4".
func gapless(v region.Interval, domain region.Set) region.Interval {
	if !domain.Contains(v.Min - 1) {
		v.Min = math.Inf(-1)
	}
	if v.Max, v.MaxOpen = v.Max+1, true; !domain.Contains(v.Max) {
		v.Max = math.Inf(1)
	}
	return v
}

func intervalText(v region.Interval) string {
	var ends []string
	end := func(op string, x float64, open bool) {
		if !open {
			op += "="
		}
		if !math.IsInf(x, 0) {
			ends = append(ends, op+wording.Number(x))
		}
	}
	end(">", v.Min, v.MinOpen)
	end("<", v.Max, v.MaxOpen)
	switch {
	case v.Min == v.Max:
		return wording.Number(v.Min)
	case ends == nil:
		return "<0|>=0" // any number, but not missing
	}
	return strings.Join(ends, " ")
}
