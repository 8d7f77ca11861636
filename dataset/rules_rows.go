package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/runtime"
)

// readRuleRows reads a rule from each row, and returns the inputs.
func (r *reader) readRuleRows(t *TruthTable, declared []runtime.Input) ([]*ruleInput, error) {
	action, state, odds, err := r.findRuleColumns(declared)
	if err != nil {
		return nil, err
	}
	t.Action = action.Name
	if !r.fields[0].raw.Headerless && slices.ContainsFunc(fieldNames(r.fields), isRange) {
		r.Warnf("%s: the header holds ranges; if one input runs along the top, use --grid", r.place())
	}
	chances, err := r.readOdds(odds)
	if err != nil {
		return nil, err
	}
	fields := slices.DeleteFunc(slices.Clone(r.fields), func(f *field) bool { return f.role != roleInput })
	inputs := make([]*ruleInput, len(fields))
	for i, f := range fields {
		inputs[i] = &ruleInput{Input: runtime.Input{Name: f.raw.Name}, enum: f.enum || f.raw.Declared != nil && !areBools(f.raw.Declared)}
	}
	actions, states := newVocabulary(r.declaredActions(), r.opts.KeepCase), newVocabulary(nil, r.opts.KeepCase)
	for row := range r.Rows {
		rule := r.newRule(row)
		rule.Action, rule.Odds = ruleAction(action.Text(row), actions), chances[row]
		for _, rule.State = range ruleStates(state, row, states) {
			t.Rules = append(t.Rules, rule)
			for i, in := range inputs {
				in.add(fields[i].raw.Text(row), row)
			}
		}
	}
	t.States = states.values
	return inputs, nil
}

// ruleStates returns the states in which a row holds; "" is all of them.
func ruleStates(f *field, row int, states *vocabulary) []string {
	if f == nil {
		return []string{""}
	}
	var names []string
	for _, o := range parseOptions(f.raw.Text(row), func(string) float64 { return nan }) {
		if o.kind == anyOption || o.text == "" {
			return []string{""}
		}
		names = append(names, states.spell(o))
	}
	return names
}

// findRuleColumns gives roles to the columns of a truth table that are no inputs.
func (r *reader) findRuleColumns(declared []runtime.Input) (action *frame.Column, state, odds *field, err error) {
	isDeclared := cell.NewMatcher(inputNames(declared)).Has
	// Where an input has the name of a role, the header has that name twice.
	last := func(name string) *field {
		if r.named(name) != nil && r.named(name+"_2") != nil || isDeclared(name) {
			return r.named(name + "_2")
		}
		return r.named(name)
	}
	if odds = last("odds"); odds != nil && !slices.ContainsFunc(odds.raw.Words(), looksLikeRule) {
		odds.take(roleWeight, "")
	}
	if state = r.named("state"); state != nil && r.opts.State == "" {
		if twin := r.named("state_2"); twin != nil {
			state.take(roleState, "")
			twin.raw.Name = "state"
		} else if !isDeclared("state") && areStateNames(state.raw.Words()) {
			state.take(roleState, "")
		}
	}
	for _, f := range r.fields {
		if name := f.raw.Name; f.free() && !isDeclared(name) && r.isRuleLabel(f) {
			f.take(roleIgnored, "")
			r.Notef("left out as a remark on the rules: %s (--use brings a column back)", name)
		}
	}
	if f := last("action"); f != nil && r.actions == nil {
		r.actions = []*field{f}
	} else if r.actions == nil {
		r.guessAction()
	}
	if r.actions == nil {
		return nil, nil, nil, hint.With(fmt.Errorf("%s: there is no action column", r.place()), "name it with --action")
	}
	for _, f := range r.actions {
		f.take(roleAction, "")
	}
	if action = r.actions[0].raw; action.Name == "action_2" && r.named("action") != nil {
		action.Name = "action"
	}
	if len(r.actions) > 1 {
		action = r.joinButtons()
	}
	r.Notef("the action is column %q", action.Name)
	return action, r.having(roleState), r.having(roleWeight), nil
}

// areStateNames tells the names of states from the cells of an input.
func areStateNames(words []string) bool {
	return !slices.ContainsFunc(words, func(text string) bool {
		_, isBool := cell.Bool(text)
		_, isNumber := cell.Numeral(text)
		return isBool && len(text) > 1 || isNumber || text != "*" && looksLikeRule(text)
	})
}

// isRuleLabel reports whether a column numbers the rules or comments on them.
func (r *reader) isRuleLabel(f *field) bool {
	words, name := f.raw.Words(), cell.Lower(f.raw.Name)
	if slices.ContainsFunc(words, looksLikeRule) || len(r.fields) < 3 {
		return false
	}
	numbered := cell.IsRuleNumberName(name) || f.raw.Unnamed && !f.raw.Headerless
	return numbered && len(words) == r.Rows && r.Rows > 2 || cell.IsRemarkName(name)
}

// readOdds returns each row's odds: "0.75", "75%", "3/4", or 75 among numbers
// that go above 1.
func (r *reader) readOdds(f *field) ([]float64, error) {
	odds := slices.Repeat([]float64{1}, r.Rows)
	if f == nil {
		return odds, nil
	}
	number := r.ruleNumber(runtime.Input{})
	percents := slices.ContainsFunc(f.raw.Words(), func(text string) bool { return number(text) > 1 })
	for row := range odds {
		text := f.raw.Text(row)
		switch above, below, fraction := strings.Cut(text, "/"); {
		case text == "" || text == "-":
		case fraction:
			odds[row] = number(above) / number(below)
		case percents && !strings.HasSuffix(text, "%"):
			odds[row] = number(text + "%")
		default:
			odds[row] = number(text)
		}
		if math.IsNaN(odds[row]) || odds[row] < 0 || odds[row] > 1 {
			return nil, hint.With(fmt.Errorf("%s: %q in column %q is not odds", r.Places.Text(row), format.Clip(text), f.raw.Name), "odds look like 0.75, 75% or 3/4")
		}
	}
	return odds, nil
}
