package survey

import (
	"context"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/derive"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/memory"
	"github.com/playtree/playtree/id3/internal/screen"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/timeline"
)

// A reading is a log under one timing, with what has been found out about it.
type reading struct {
	table *dataset.Table
	// ended lists the actions that have no end of their own, however regular their runs.
	ended     []int
	endsTried bool
	// derived lists the derived features that have paid. The search for them is dear, so
	// it runs once without memory and once with.
	derived                      []*feature.Feature
	search                       *derive.Search
	searched, searchedWithMemory bool
}

func (s *Survey) reading(g Guess) *reading {
	if s.readings[g.Timing] == nil {
		t, _ := timeline.Retime(s.Table, g.Timing)
		s.readings[g.Timing] = &reading{table: t}
	}
	return s.readings[g.Timing]
}

// A view is a log under one guess, with the features that have been chosen so far.
type view struct {
	Findings
	*reading
	past *memory.Past
	// evidence lists the rows that may be learned from, and sample has some of them.
	evidence []int32
	sample   *screen.Sample
	// inputs has the most telling first. echoed is what the echoes would have told, and spare the
	// timers that may be tested though no draft chose them.
	inputs, lets, echoed, spare []*feature.Feature
	chosen                      screen.Selection
	survey                      *Survey
}

// look finds a log's choices, and the derived features that pay without any memory.
func (s *Survey) look(ctx context.Context, g Guess) *view {
	r := s.reading(g)
	v := &view{Findings: Findings{Guess: g, Table: r.table, Usable: s.Usable}, reading: r, survey: s}
	var given []*feature.Feature
	if s.InOrder {
		opts := choices.Options{Endless: s.held, NoLengths: !g.Lengths, NoCombos: !g.Combos}
		if g.Ends {
			opts.Endless = slices.Concat(s.held, r.ended)
		}
		v.Play = choices.New(r.table, opts)
		v.past, v.evidence = &memory.Past{Play: v.Play}, v.Play.Rows()
		v.sample = screen.OfPlay(v.Play, v.evidence, s.Seed)
		v.dropEchoes()
		given = v.past.OfState()
	} else {
		isNoDecision := func(row int32) bool { return !r.table.Decided(int(row)) }
		v.evidence = slices.DeleteFunc(lists.Range(r.table.Len()), isNoDecision)
		v.sample = screen.OfRows(r.table, v.evidence, s.Seed)
	}
	var inputs []*feature.Feature
	for _, j := range v.Usable {
		inputs = append(inputs, feature.Plain(r.table.Inputs[j]))
	}
	v.lets, v.Sampled = lets(s.Like, r.table, v.Play), v.sample.Rows
	v.chosen = v.sample.Begin(ctx, slices.Concat(inputs, v.lets, given))
	v.inputs = slices.DeleteFunc(feature.Distinct(v.chosen.Base, inputs), func(f *feature.Feature) bool {
		return !slices.Contains(inputs, f)
	})
	v.offerDerived(ctx, &r.searched)
	return v
}

// dropEchoes takes the inputs that show the agent's own last action out of the usable ones.
// They are memory: a brain that got them from the log would only seem to know what to do.
func (v *view) dropEchoes() {
	s := v.survey
	v.Usable = nil
	for _, j := range s.Usable {
		in := v.Table.Inputs[j]
		if choices.IsPrevious(in) {
			// On bare frames it is a way to copy, and "doing" says all that it could.
			if !v.Play.Frames || v.Table.Started != nil {
				v.Usable = append(v.Usable, j)
			}
			continue
		}
		groups := screen.RepeatedActions(v.Play, feature.Plain(in))
		if slices.Contains(s.Kept, in.Name) || groups == nil && !slices.Contains(s.effects, j) {
			v.Usable = append(v.Usable, j)
			continue
		}
		v.Echoes = append(v.Echoes, j)
		for _, actions := range groups {
			v.echoed = append(v.echoed, v.past.Doing(actions...))
		}
	}
}

// offerDerived offers the derived features that have paid before or, unless that has been done,
// searches for those that pay beside what is remembered. Some timers compete with them, so that
// none is chosen only because it resembles a timer.
func (v *view) offerDerived(ctx context.Context, searched *bool, timers ...*feature.Feature) {
	if !v.Derived {
		return
	}
	if *searched {
		v.chosen = v.chosen.With(ctx, feature.Distinct(v.derived, v.chosen.Extra))
		return
	}
	*searched = true
	remembered := slices.DeleteFunc(slices.Clone(v.chosen.Extra), func(f *feature.Feature) bool { return !f.Remembers })
	play := derive.Play{Rows: v.evidence, Label: screen.Outcome(v.Table)}
	if play.Given = slices.Concat(v.chosen.Base, remembered, timers); v.Play != nil {
		play.Before = v.Play.Before
	}
	if v.search == nil || !v.searchedWithMemory {
		v.search = derive.New(v.Table, slices.Concat(v.Usable, v.survey.Lists), v.survey.Seed)
	}
	found := v.search.Find(ctx, play)
	v.derived, v.chosen = feature.Distinct(found, v.derived), v.chosen.With(ctx, slices.Concat(found, remembered))
}

// features returns all that a tree may test besides the inputs.
func (v *view) features() []*feature.Feature {
	features := slices.Concat(v.lets, v.chosen.Extra, v.spare)
	for _, f := range features {
		if f.Remembers { // the time since a test must not take the place of the test itself
			features = append(features, f.Of...)
		}
	}
	return slices.DeleteFunc(feature.Distinct(features), func(f *feature.Feature) bool { return f.Input != nil })
}
