package design

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/internal/csvout"
	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/runtime"
)

// Table returns a brain's policy as a truth table in CSV, which dataset.ReadRules
// reads. It has a state column if the brain has states, and an odds column if any
// rule is not certain. Each rule covers as much as it can, with "*" for any value.
// It fails only where the rules are too many to list.
func Table(b *runtime.Brain) ([]byte, error) {
	def := b.Definition()
	t := table{def: &def, space: region.NewSpace(def.Inputs), spans: make([]bool, len(def.Inputs))}
	budget := region.NewBudget(region.DefaultWork)
	for state := range max(len(def.States), 1) {
		cells, err := region.Policy(b, state, budget)
		if err != nil {
			return nil, err
		}
		t.add(state, cells)
	}
	return t.csv(), nil
}

type table struct {
	def   *runtime.Definition
	space *region.Space
	rules []rule
	// spans says, for each input, whether any rule gives it a range.
	spans []bool
	dice  bool
}

type rule struct {
	state int
	box   region.Box
	odds  []float64
}

// add makes rules of a state's cells, joining those with the same odds.
func (t *table) add(state int, cells []region.Cell) {
	var groups []region.Cell
	places := map[string]int{}
	for _, cell := range cells {
		key := fmt.Sprintf("%.12f", cell.Odds)
		if _, seen := places[key]; !seen {
			places[key], groups = len(groups), append(groups, region.Cell{Odds: cell.Odds})
		}
		g := &groups[places[key]]
		g.Region = append(g.Region, cell.Region...)
	}
	for _, g := range groups {
		t.dice = t.dice || slices.Max(g.Odds) < 1-1e-12
		for _, box := range t.space.Merge(g.Region) {
			t.rules = append(t.rules, rule{state, box, g.Odds})
			for _, term := range box {
				if t.def.Inputs[term.Input].Type == runtime.TypeInteger {
					t.spans[term.Input] = t.spans[term.Input] ||
						slices.ContainsFunc(t.space.Intervals(term.Input, term.Set), func(v region.Interval) bool { return v.Min != v.Max })
				}
			}
		}
	}
}

func (t *table) csv() []byte {
	var out bytes.Buffer
	line := func(state string, inputs []string, action, odds string) {
		var cells []string
		if len(t.def.States) > 0 {
			cells = append(cells, state)
		}
		if cells = append(append(cells, inputs...), action); t.dice {
			cells = append(cells, odds)
		}
		out.WriteString(csvout.Line(cells...))
	}
	var names []string
	for _, in := range t.def.Inputs {
		names = append(names, in.Name)
	}
	line("state", names, "action", "odds")
	for _, r := range t.rules {
		cells := slices.Repeat([]string{"*"}, len(names))
		for _, term := range r.box {
			cells[term.Input] = t.cell(term)
		}
		for i, odds := range r.odds {
			action := "(none)"
			if i < len(t.def.Actions) {
				action = t.def.Actions[i].Name
			}
			if odds > 0 {
				line(entries(t.def)[r.state].Name, cells, action, strconv.FormatFloat(odds, 'g', 12, 64))
			}
		}
	}
	return out.Bytes()
}

// plainValues are the words that a table's reader takes for something else than
// an enum's value.
var plainValues = []string{"missing", "any", "true", "false", "yes", "no", "t", "f", "y", "n", "na", "nan", "null", "nil", "inf"}

func (t *table) cell(term region.Term) string {
	var parts []string
	switch in := t.def.Inputs[term.Input]; in.Type {
	case runtime.TypeBool:
		for code := range term.Set.Codes() {
			parts = append(parts, strconv.FormatBool(code == 1))
		}
	case runtime.TypeEnum:
		for code := range term.Set.Codes() {
			if value := in.Values[code]; slices.Contains(plainValues, strings.ToLower(value)) {
				parts = append(parts, quoted(value))
			} else {
				parts = append(parts, quoteName(value))
			}
		}
	default:
		for _, v := range t.space.Intervals(term.Input, term.Set) {
			if t.spans[term.Input] {
				// A reader cannot tell an integer from a number, and would see
				// a gap between "<=3" and ">=4".
				v.Max, v.MaxOpen = v.Max+1, true
			}
			parts = append(parts, intervalText(v))
		}
	}
	if term.Set.HasMissing() {
		parts = append(parts, "missing")
	}
	return strings.Join(parts, "|")
}

func intervalText(v region.Interval) string {
	var ends []string
	end := func(op string, x float64, open bool) {
		if !open {
			op += "="
		}
		if !math.IsInf(x, 0) {
			ends = append(ends, op+formatNumber(x))
		}
	}
	end(">", v.Min, v.MinOpen)
	end("<", v.Max, v.MaxOpen)
	switch {
	case v.Min == v.Max:
		return formatNumber(v.Min)
	case ends == nil:
		return "<0|>=0" // any number, but not missing
	}
	return strings.Join(ends, " ")
}
