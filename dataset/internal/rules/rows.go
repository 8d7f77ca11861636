package rules

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/action"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/dataset/internal/typing"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// readRows reads a rule from each row, and returns the inputs.
func (s *Sheet) readRows() ([]*input, error) {
	if !s.Fields[0].Raw.Headerless && slices.ContainsFunc(s.Fields.Names(), IsRange) {
		return nil, hint.With(s.Errorf("the header holds ranges"), "if one input runs along the top, use --grid")
	}
	state, odds, fields := s.findColumns()
	action, fields, err := s.findAction(fields)
	if err != nil {
		return nil, err
	}
	chances, err := s.readOdds(odds)
	if err != nil {
		return nil, err
	}
	inputs := lists.Map(fields, func(f *role.Field) *input {
		isEnum := f.Enum || f.Raw.Declared != nil && !typing.AreBools(f.Raw.Declared)
		return &input{Input: runtime.Input{Name: f.Raw.Name}, enum: isEnum}
	})
	states := newVocabulary(nil, s.KeepCase)
	for row := range s.Rows {
		rule := s.newRule(row, action.Text(row))
		rule.Odds = chances[row]
		for _, rule.State = range ruleStates(state, row, states) {
			s.Rules = append(s.Rules, rule)
			for i, in := range inputs {
				in.add(fields[i].Raw.Text(row), row)
			}
		}
	}
	s.StateNames, s.ActionName = states.values, action.Name
	return inputs, nil
}

// ruleStates returns the states in which a row holds; "" is all of them.
func ruleStates(f *role.Field, row int, states *vocabulary) []string {
	if f == nil {
		return []string{""}
	}
	var names []string
	for _, o := range parseOptions(f.Raw.Text(row), func(string) float64 { return math.NaN() }) {
		if o.kind == anyOption || o.text == "" {
			return []string{""}
		}
		names = append(names, states.spell(o))
	}
	return names
}

// twin returns the column with the name of a role. Where an input has that name
// too, the header has it twice, and the role's is the second.
func (s *Sheet) twin(fields role.Fields, name string) *role.Field {
	second := fields.Named(name + "_2")
	if second != nil && fields.Named(name) != nil || s.declares(name) {
		return second
	}
	return fields.Named(name)
}

// findColumns returns the columns of states and of odds, or nil, and those
// that are left for the inputs and the action.
func (s *Sheet) findColumns() (state, odds *role.Field, rest role.Fields) {
	odds = s.twin(s.Fields, "odds")
	if odds == nil || slices.ContainsFunc(odds.Raw.Words(), cell.LooksLikeRule) {
		odds = s.Fields.Given(role.Weight)
	}
	state = s.Fields.Given(role.State)
	if named, second := s.Fields.Named("state"), s.Fields.Named("state_2"); named != nil && state == nil {
		if second != nil {
			state, second.Raw.Name = named, "state"
		} else if !s.declares("state") && areStateNames(named.Raw.Words()) {
			state = named
		}
	}
	return state, odds, s.Fields.Without(state, odds).Filter(func(f *role.Field) bool {
		switch name := f.Raw.Name; {
		case !f.Open() || s.declares(name):
			return f.Given == ""
		case s.isRuleLabel(f):
			s.Notef("left out as a remark on the rules: %s (--use brings a column back)", name)
		case slices.ContainsFunc(f.Raw.Words(), cell.IsPersonal):
			s.Notef("left out as %s: %s (--use brings a column back)", role.Personal, name)
		default:
			return true
		}
		return false
	})
}

// findAction returns the column of actions, and the fields that are inputs. In a
// table of rules, the action is the last column unless one has its name.
func (s *Sheet) findAction(fields role.Fields) (*frame.Column, role.Fields, error) {
	log := typing.Log{Rows: s.Rows, Places: &s.Places}
	for _, f := range slices.Concat(fields, s.Named) {
		f.Survey = log.Survey(f.Raw, typing.Want{})
	}
	choice, named := role.NamedAction(fields)
	class := cmp.Or(fields.Named("class"), fields.Named("label"))
	open := fields.Filter(func(f *role.Field) bool { return !f.Use })
	switch f := s.twin(fields, "action"); {
	case s.Named != nil:
		choice = role.Choice{Parts: s.Named}
	case f != nil:
		if choice = (role.Choice{Parts: role.Fields{f}}); f.Raw.Name == "action_2" {
			f.Raw.Name = "action"
		}
	case named:
	case len(open) == 0:
		return nil, nil, hint.With(s.Errorf("there is no action column"), "name it with --action")
	default:
		last := open[len(open)-1]
		if class == nil || role.IsActionName(last.Raw.Name) {
			class = last
		}
		choice.Parts = role.Fields{class}
		s.Notef("the action is column %q (--action picks another)", class.Raw.Name)
	}
	inputs := fields.Without(slices.Concat(choice.Parts, choice.Details)...)
	if len(choice.Parts) == 1 {
		return choice.Parts[0].Raw, inputs, nil
	}
	var parts []action.Part
	for _, f := range choice.Parts {
		words := log.Survey(f.Raw, typing.Want{Type: runtime.TypeEnum}).Column()
		parts = append(parts, action.Part{Label: choice.Label(f), Column: words})
	}
	joined, _ := action.Join(choice.Name(), parts, nil)
	return joined, inputs, nil
}

// areStateNames tells the names of states from the cells of an input.
func areStateNames(words []string) bool {
	return !slices.ContainsFunc(words, func(text string) bool {
		_, isBool := cell.Bool(text)
		_, isNumber := cell.Numeral(text)
		return isBool && len(text) > 1 || isNumber || text != "*" && cell.LooksLikeRule(text)
	})
}

// isRuleLabel reports whether a column numbers the rules or comments on them.
func (s *Sheet) isRuleLabel(f *role.Field) bool {
	words, name := f.Raw.Words(), cell.Lower(f.Raw.Name)
	if slices.ContainsFunc(words, cell.LooksLikeRule) || len(s.Fields) < 3 {
		return false
	}
	numbered := cell.IsRuleNumberName(name) || f.IsIndex()
	return numbered && len(words) == s.Rows && s.Rows > 2 || cell.IsRemarkName(name)
}

// readOdds returns each row's odds: "0.75", "75%", "3/4", or 75 among numbers
// that go above 1.
func (s *Sheet) readOdds(f *role.Field) ([]float64, error) {
	odds := slices.Repeat([]float64{1}, s.Rows)
	if f == nil {
		return odds, nil
	}
	number := s.ruleNumber(runtime.Input{})
	percents := slices.ContainsFunc(f.Raw.Words(), func(text string) bool { return number(text) > 1 })
	for row := range odds {
		text := f.Raw.Text(row)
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
			return nil, hint.With(fmt.Errorf("%s: %q in column %q is not odds", s.Places.Text(row), wording.Clip(text),
				f.Raw.Name), "odds look like 0.75, 75% or 3/4")
		}
	}
	return odds, nil
}
