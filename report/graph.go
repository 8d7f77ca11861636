package report

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/diagram"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A graph is a brain's policy as the page's script follows it. assets/odds.js
// and assets/scope.js describe these types.
type graph struct {
	Roots    []way         `json:"roots"`
	Choices  []graphChoice `json:"choices"`
	Places   []place       `json:"places"`
	Tests    []graphTest   `json:"tests"`
	Exprs    []graphExpr   `json:"exprs"`
	Scans    []graphScan   `json:"scans"`
	Lets     []graphLet    `json:"lets"`
	Readings []reading     `json:"readings"`
	Values   []float64     `json:"values"`
}

type graphChoice struct {
	Test   int32   `json:"test"`
	Ways   []way   `json:"ways,omitempty"`
	Action *string `json:"action,omitempty"`
	Place  int32   `json:"place"`
}

type way struct {
	To     int32   `json:"to"`
	Place  int32   `json:"place"`
	Number int32   `json:"number"`
	Weight float64 `json:"weight,omitempty"`
}

type place struct {
	After   int32 `json:"after"`
	Sources []int `json:"sources,omitempty"`
}

func (r *Report) graph(s *side) graph {
	l := s.general
	g := graph{Places: s.places(), Readings: append([]reading{}, s.readings...)}
	g.Values = append([]float64{}, s.Values...)
	g.addConditions(s.Lowered, r.atlas)
	placeOf := func(text core.Text) int32 {
		g.Places = append(g.Places, place{core.None, []int{s.source(text)}})
		return int32(len(g.Places) - 1)
	}
	exits := map[int32]int32{} // their places, by test
	for _, state := range l.States {
		for _, e := range state.Exits {
			exits[e.Test] = placeOf(e.Origin.Text)
		}
	}
	states := []int32{0}
	if r.states != nil {
		states = lists.Map(r.states, s.stateNamed)
	}
	for _, state := range states {
		g.Roots = append(g.Roots, way{To: l.Policy().Roots[state], Place: placeOf(l.States[state].Origin.Text)})
	}
	for _, c := range l.Policy().Choices {
		g.Choices = append(g.Choices, newChoice(l, c, exits))
	}
	return g
}

func newChoice(l *lowering.Lowered, c core.Choice, exits map[int32]int32) graphChoice {
	made := graphChoice{Test: c.Test, Place: c.Node}
	for _, next := range c.Next {
		made.Ways = append(made.Ways, way{To: next, Place: core.None, Number: core.None})
	}
	switch c.Kind {
	case core.Stop:
		if c.Action != core.None {
			made.Action = new(wording.Visible(l.Actions[c.Action].Name))
		}
	case core.If:
		if at, isExit := exits[c.Test]; isExit {
			made.Ways[0].Place = at
		} else if asksGuard(l, c) {
			// A branch is entered only if its test holds.
			made.Place = l.Nodes[c.Node].Parent
			if c.Test == l.Nodes[c.Node].Guard {
				made.Ways[0].Place = c.Node
			}
		}
	case core.Mix:
		arms := l.Nodes[c.Node].Children
		for i, w := range c.Weights {
			if w.Number == core.None {
				made.Ways[i].Weight = w.Value
				continue
			}
			arms = arms[slices.IndexFunc(arms, func(arm int32) bool { return l.Nodes[arm].Weight == w.Number }):]
			made.Ways[i].Number, made.Ways[i].Place = w.Number, arms[0]
		}
	}
	return made
}

// asksGuard reports whether a choice asks the test of its node's branch, or a part of that.
func asksGuard(l *lowering.Lowered, c core.Choice) bool {
	for test := c.Test; test != core.None && c.Node != core.None; test = l.Tests[test].Parent {
		if test == l.Nodes[c.Node].Guard {
			return true
		}
	}
	return false
}

// places returns a place for each node, with the lines that stand for it.
func (s *side) places() []place {
	l := s.general
	headers := map[string]core.Text{}
	for _, t := range l.Def.Trees {
		headers[t.Name] = core.Text(t.Source)
	}
	places := make([]place, len(l.Nodes))
	for id, n := range l.Nodes {
		texts := slices.Clone(n.Origin.Uses)
		if n.Origin.Head.Line > 0 {
			texts = append(texts, n.Origin.Head)
		}
		if n.Origin.Top && len(n.Origin.Uses) > 0 {
			texts = append(texts, headers[n.Origin.Tree])
		}
		// An "if", and a block of bare lines, have only the line of their first part.
		if written := l.NodeOf[id]; written != nil && n.Kind != core.Branch && !diagram.IsBlock(*written) {
			texts = append(texts, n.Origin.Text)
		}
		for _, text := range texts {
			places[id].Sources = append(places[id].Sources, s.source(text))
		}
		for i, child := range n.Children {
			places[child].After = int32(id)
			if n.Kind == core.Series && i > 0 {
				places[child].After = n.Children[i-1]
			}
		}
	}
	for _, state := range l.States {
		places[state.Root] = place{core.None, append(places[state.Root].Sources, s.source(state.Origin.Text))}
	}
	return places
}

// source numbers the lines of a brain. In an editor's file, a line may have
// several nodes, and another file the same line.
func (s *side) source(text core.Text) int {
	key := core.Text{Line: text.Line, File: text.File, Node: text.Node}
	if _, ok := s.sources[key]; !ok {
		s.sources[key] = len(s.sources)
	}
	return s.sources[key]
}

// generalize returns the brain with no weight of 0 on plain dice. A policy leaves
// such branches out, and the page lets a reader give them a weight.
func generalize(brain *runtime.Brain) *lowering.Lowered {
	l := lowering.Of(brain)
	values := slices.Clone(l.Values)
	for _, n := range l.Nodes {
		if n.Weight != core.None && l.Nodes[n.Parent].GoOn == core.Running {
			values[n.Weight] = max(values[n.Weight], 1)
		}
	}
	if slices.Equal(values, l.Values) {
		return l
	}
	general, err := runtime.New(l.WithValues(values))
	if err != nil {
		return l // it is past a limit, so those weights are not followed
	}
	return lowering.Of(general)
}
