package id3

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/rules"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// TrainRules learns a brain that reproduces every rule of a truth table, with a
// tree for each of its states. Rules that contradict each other are an error, and
// inputs that no rule covers get a note. Of the options it heeds Greedy,
// Criterion, Multiway and Like; those that would bend a rule are an error.
//
// Nothing is held out: the result's Accuracy is the share of rules that the brain
// follows.
func TrainRules(ctx context.Context, t *dataset.TruthTable, opts Options) (*Result, error) {
	opts, err := opts.complete()
	prunes := opts.Prune != PruneAuto && opts.Prune != PruneNone
	switch {
	case err != nil:
		return nil, err
	case opts.MaxLeaves+opts.MaxDepth > 0 || opts.MinRows > 1 || opts.NoRandom || prunes:
		return nil, hint.With(errors.New(
			"a truth table is reproduced exactly, so it cannot be pruned, limited or balanced"),
			"leave out those flags, or leave out --table")
	case len(t.Rules) == 0:
		return nil, errors.New("the truth table has no rules")
	}
	r := &Result{
		Decisions: len(t.Rules), Validation: Validation{Method: "none", Text: "nothing, as the rows are rules"},
		Recall: []Recall{}, Importance: []Importance{}, Curve: []Point{}, Notes: []dataset.Note{},
	}
	states := t.States
	if len(states) == 0 {
		states = []string{""}
	}
	var def runtime.Definition
	var tables []*rules.Table
	for _, state := range states {
		table, err := rules.New(t, state)
		if err != nil {
			return nil, err
		}
		body, err := table.Learn(ctx, rules.Options{
			Greedy: opts.Greedy, Ratio: opts.Criterion == CriterionGainRatio, Multiway: opts.Multiway,
		})
		if err != nil {
			return nil, err
		}
		if state == "" {
			def.Trees = []runtime.Tree{{Name: treeName, Body: body}}
		} else {
			def.States = append(def.States, runtime.State{Tree: runtime.Tree{Name: state, Body: body}})
		}
		tables, r.Notes = append(tables, table), append(r.Notes, gapNotes(table, state)...)
	}
	r.Leaves, r.Depth = size(def)
	declareRules(&def, t, opts.Like)
	if r.Brain, err = numbered(def); err != nil {
		return nil, err
	}
	r.Accuracy = shareFollowed(r.Brain, t.Inputs, tables)
	r.TrainingAccuracy = r.Accuracy
	r.Verdict = Verdict{Kind: VerdictExact, Text: "This brain follows every rule."}
	if r.Accuracy < 1 {
		r.Verdict = Verdict{Kind: VerdictPartial, Text: "This brain follows " + percent(r.Accuracy) + " of the rules."}
	}
	return r, nil
}

// declareRules declares all that like does, and the other inputs that are tested.
func declareRules(def *runtime.Definition, t *dataset.TruthTable, like *runtime.Brain) {
	var kept runtime.Definition
	if like != nil {
		kept = like.Definition()
	}
	tested := map[string]bool{}
	def.Walk(runtime.Visitor{Name: func(name *string) { tested[*name] = true }})
	for _, in := range t.Inputs {
		if tested[in.Name] || declares(kept, in.Name) {
			in.Source = runtime.Source{}
			def.Inputs = append(def.Inputs, in)
		}
	}
	for _, a := range kept.Actions {
		a.Source = runtime.Source{}
		def.Actions = append(def.Actions, a)
	}
}

func gapNotes(table *rules.Table, state string) (notes []dataset.Note) {
	const shown = 5
	if state != "" {
		state = fmt.Sprintf("in state %q, ", state)
	}
	add := func(text string) { notes = append(notes, dataset.Note{Warning: true, Text: state + text}) }
	gaps, complete := table.Gaps()
	for _, gap := range gaps[:min(len(gaps), shown)] {
		add("not covered: no rule says what to do " + table.When(gap) + "; the tree follows a rule beside it")
	}
	switch {
	case len(gaps) > shown && complete:
		add(fmt.Sprintf("%d more regions are not covered", len(gaps)-shown))
	case len(gaps) > shown:
		add("many more regions are not covered")
	case !complete:
		add("the rules overlap in too many ways to find all that they leave uncovered")
	}
	return notes
}

func shareFollowed(brain *runtime.Brain, inputs []runtime.Input, tables []*rules.Table) float64 {
	def := brain.Definition()
	actions := map[string]int{"": len(def.Actions)}
	for i, a := range def.Actions {
		actions[a.Name] = i
	}
	var from []int
	for _, in := range def.Inputs {
		from = append(from, slices.IndexFunc(inputs, func(other runtime.Input) bool { return other.Name == in.Name }))
	}
	in := make(runtime.Inputs, len(from))
	var odds []float64
	followed, all := 0, 0
	for state, table := range tables {
		f, n := table.Followed(func(point runtime.Inputs, action string) float64 {
			for i, j := range from {
				in[i] = point[j]
			}
			odds = brain.Odds(state, in, odds)
			if at, ok := actions[action]; ok {
				return odds[at]
			}
			return 0
		})
		followed, all = followed+f, all+n
	}
	return float64(followed) / float64(max(all, 1))
}
