package report

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/internal/chart"
	"github.com/playtree/playtree/internal/diagram"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// A situation is what a brain is asked: a state, and a value for each input.
// The sides of a report declare the same inputs, so one serves both.
type situation struct {
	state string
	in    runtime.Inputs
}

// with returns the situation with one input changed.
func (s situation) with(input int, value float64) situation {
	s.in = slices.Clone(s.in)
	s.in[input] = value
	return s
}

// policy returns the actions that a side can take, the likeliest first.
func (s *side) policy(at situation) []chart.Share {
	state := slices.IndexFunc(s.def.States, func(state runtime.State) bool { return state.Name == at.state })
	var shares []chart.Share
	for i, odds := range s.brain.Odds(state, at.in, nil) {
		if odds == 0 {
			continue
		}
		action := compare.NoAction
		if i < len(s.def.Actions) {
			action = s.def.Actions[i].Name
		}
		shares = append(shares, chart.Share{Action: action, Odds: math.Round(odds*1e9) / 1e9})
	}
	slices.SortFunc(shares, func(a, b chart.Share) int {
		return cmp.Or(cmp.Compare(b.Odds, a.Odds), cmp.Compare(a.Action, b.Action))
	})
	return shares
}

// questions returns, by input, the tests that the sides ask of it.
func questions(sides []side) map[string][]runtime.Test {
	asked := map[string][]runtime.Test{}
	for _, s := range sides {
		s.eachQuestion(func(t runtime.Test, _ int) { asked[t.Input] = append(asked[t.Input], t) })
	}
	return asked
}

// eachQuestion visits each test that names an input, with its line.
func (s *side) eachQuestion(visit func(t runtime.Test, line int)) {
	var test func(*runtime.Test, int)
	test = func(t *runtime.Test, line int) {
		if t == nil {
			return
		}
		if len(t.Of) == 0 {
			visit(*t, line)
		}
		for i := range t.Of {
			test(&t.Of[i], line)
		}
	}
	var node func(*runtime.Node)
	node = func(n *runtime.Node) {
		if n == nil {
			return
		}
		test(n.Test, n.Line)
		for _, b := range n.Branches {
			test(b.Test, b.Line)
			node(&b.Body)
		}
		for i := range n.Children {
			node(&n.Children[i])
		}
	}
	trees := slices.Clone(s.def.Trees)
	for _, state := range s.def.States {
		trees = append(trees, state.Tree)
		for _, t := range state.Transitions {
			test(t.If, t.Line)
		}
	}
	for _, t := range trees {
		node(&t.Body)
		node(t.Fallback)
	}
}

// valueNames lists the values of a bool or an enum, and is nil for a number.
func valueNames(in runtime.Input) []string {
	if in.Type == runtime.TypeBool {
		return []string{"false", "true"}
	}
	return in.Values
}

// spell says a value in words.
func spell(in runtime.Input, v float64) string {
	switch names := valueNames(in); {
	case math.IsNaN(v):
		return "missing"
	case names == nil:
		return wording.Number(v)
	case v < 0 || int(v) >= len(names):
		return "unlisted"
	default:
		return diagram.Visible(names[int(v)])
	}
}

// A field is one input on the form. Its Name, and the Value of each choice, are
// JSON, because HTML cannot hold every character.
type field struct {
	Name, Label string
	Value, Step string
	Choices     []choice
}

type choice struct {
	Value, Label string
	Selected     bool
}

func newField(in runtime.Input, v float64) field {
	f := field{Name: quote(in.Name), Label: diagram.Visible(in.Name), Value: fieldValue(in, v), Step: "any"}
	if in.Type == runtime.TypeInteger {
		f.Step = "1"
	}
	for i := range valueNames(in) {
		f.Choices = append(f.Choices, choice{fieldValue(in, float64(i)), spell(in, float64(i)), float64(i) == v})
	}
	if f.Choices != nil && (in.Optional || f.Value == "") {
		f.Choices = append(f.Choices, choice{"", "(missing)", f.Value == ""})
	}
	return f
}

// fieldValue is a value as its field holds it. Missing is empty.
func fieldValue(in runtime.Input, v float64) string {
	switch {
	case math.IsNaN(v), in.Type == runtime.TypeEnum && (v < 0 || int(v) >= len(in.Values)):
		return ""
	case in.Type == runtime.TypeEnum:
		return quote(in.Values[int(v)])
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

// stateChoices lists the states of all sides.
func stateChoices(sides []side, selected string) []choice {
	var choices []choice
	for _, s := range sides {
		for _, state := range s.def.States {
			if c := (choice{quote(state.Name), diagram.Visible(state.Name), state.Name == selected}); !slices.Contains(choices, c) {
				choices = append(choices, c)
			}
		}
	}
	return choices
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // every string can be encoded
	return string(quoted)
}
