package derive

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// A Search looks for expressions of the inputs of one table.
type Search struct {
	table  *dataset.Table
	usable []int
	random *rand.Rand
	// inputs and catalogue are worked out by the first call of Find.
	inputs    []expr
	catalogue *catalogue
	// found is what the last call of Find returned.
	found []expr
}

// New returns a search of some of a table's inputs.
func New(t *dataset.Table, usable []int, seed uint64) *Search {
	return &Search{table: t, usable: usable, random: rand.New(rand.NewPCG(seed, 3))}
}

// A Play is the rows to be explained.
type Play struct {
	// Rows are in ascending order, and Label says what happened on each. Any numbers will do.
	Rows  []int32
	Label func(row int32) int
	// Before has the agent's previous row, or -1, for each row of the table. It is nil where
	// the order of rows means nothing.
	Before []int32
	// Given are features that may be tested besides the inputs. Nothing is made of them.
	Given []*feature.Feature
}

// Find returns the expressions that pay for themselves, the most telling first. It starts
// from those that the last call found.
func (s *Search) Find(ctx context.Context, p Play) []*feature.Feature {
	if len(p.Rows) == 0 {
		return nil
	}
	if s.catalogue == nil {
		s.survey(p)
	}
	sample := newSample(p, s.table.Weights, s.random)
	best := s.improve(ctx, sample, feature.Distinct(s.inputs, p.Given))
	s.found = best.tested()
	const roundedRows = 200
	few := sample.Part(sample.some(sample.labelled.Rows(), roundedRows))
	features := make([]*feature.Feature, len(s.found))
	for i, found := range s.found {
		f := *found
		f.Cost, f.Rounding = testCost(&f), few.Rounding(&f)
		features[i] = &f
	}
	return features
}

// survey works out the types of the inputs, and lists their expressions.
func (s *Search) survey(p Play) {
	// A position in a list may mean something, as that of the first player does. Its columns come last.
	const typedRows, mostSlots = 1000, 16
	rows := matrix.Draw(p.Rows, typedRows, s.random)
	before := slices.Repeat([]int32{-1}, len(rows))
	for i := 0; p.Before != nil && i < len(rows); i++ {
		before[i] = p.Before[rows[i]]
	}
	var numbers, slots []*number
	var columns []*dataset.Column
	slotsSoFar := map[string]int{}
	for _, j := range s.usable {
		in := s.table.Inputs[j]
		f := feature.Plain(in)
		switch {
		case in.Type == runtime.TypeList:
			columns = append(columns, in)
		case in.SlotOf == "":
			if s.inputs = append(s.inputs, f); f.IsNumber() {
				numbers = append(numbers, measureAt(f, rows, before))
			}
		case f.IsNumber() && slotsSoFar[in.SlotOf] < mostSlots:
			slotsSoFar[in.SlotOf]++
			slots = append(slots, measureAt(f, rows, before))
		}
	}
	numbers = append(numbers, slots...)
	log := layOut(numbers, lists.Map(numbers, func(n *number) string { return n.Key }))
	if len(log.bodies) > 0 {
		log.bodies[0].isCharacter = true
	}
	typed := lists.Map(columns, func(c *dataset.Column) *list { return newList(c, rows, before, log) })
	s.catalogue = newCatalogue(log, typed)
	for _, clock := range s.table.Clocks() {
		if counter := ticks(clock, rows, before); counter != nil {
			s.catalogue.usual = append(s.catalogue.usual, beats(counter)...)
		}
	}
}
