// Package report turns a brain, or a comparison of two, into a page for
// designers: one HTML file that needs no network.
//
// Call [New] first, with whatever is at hand: a brain, a [compare.Comparison],
// a log, or all three. Then [Report.HTML] gives the page, and [Report.Charts]
// its charts as files of their own. The same subject always gives the same bytes.
package report

import (
	"cmp"
	"context"
	"errors"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/runtime"
)

// A Subject is what a report is about. It needs a Brain or a Comparison.
type Subject struct {
	// Brain is shown where there is no Comparison, with the findings of Review
	// unless that is nil.
	Brain  *runtime.Brain
	Review *compare.Review
	// Comparison puts two brains side by side. Make it with the same Log.
	Comparison *compare.Comparison
	// Name is what to call Brain, or side A of a Comparison; OtherName is side B.
	Name, OtherName string

	// Log adds traffic and, if it has actions, each brain's score. It may be nil.
	Log     *dataset.Table
	LogName string

	// Training is set where Brain, or the side of the Comparison that is not
	// its design, was learned from Log.
	Training *Training
}

// Training says how a tree was learned.
type Training struct {
	Leaves int
	// Accuracy is on rows that were held out, and HeldOut says which they
	// were. HeldOut is empty if there were none.
	Accuracy float64
	HeldOut  string
	// Sizes are the trees that the size was chosen among, smallest first.
	Sizes []Size
	// Inputs are those that the tree uses, the most telling first.
	Inputs []Importance
	Notes  []dataset.Note
}

// A Size is the accuracy of a tree with so many leaves, from 0 to 1: on rows
// that were held out, and on those that it was learned from.
type Size struct {
	Leaves           int
	HeldOut, Learned float64
}

// Importance is an input's share, from 0 to 1, of what a tree explains.
type Importance struct {
	Input string
	Share float64
}

// A Report is a subject that has been worked through, ready to be drawn.
type Report struct {
	subject Subject
	sides   []side
	// review is of sides[design].
	review compare.Review
	design int
	// findings are those of the review; differences those between the sides.
	findings, differences []finding

	// All sides have these inputs, and ask these tests of them.
	inputs []runtime.Input
	asked  map[string][]runtime.Test
	// play is an even sample of the log's rows, and typical one of them, or
	// made up where there is no log.
	play    []situation
	typical situation
}

// New works out all that a report shows and its subject does not yet hold.
func New(ctx context.Context, subject Subject) (*Report, error) {
	r := &Report{subject: subject}
	switch c := subject.Comparison; {
	case c != nil && c.A != nil && c.B != nil:
		r.review = c.Review
		if c.Design == compare.SideB {
			r.design = 1
		}
		r.sides = []side{
			{name: cmp.Or(subject.Name, "A"), brain: c.A, traffic: c.TrafficA},
			{name: cmp.Or(subject.OtherName, "B"), brain: c.B, traffic: c.TrafficB},
		}
		if r.sides[0].name == r.sides[1].name {
			r.sides[0].name += " (A)"
			r.sides[1].name += " (B)"
		}
	case c == nil && subject.Brain != nil:
		brain, err := compare.WithLines(subject.Brain)
		if err != nil {
			return nil, err
		}
		r.sides = []side{{name: cmp.Or(subject.Name, "the brain"), brain: brain}}
		if subject.Review != nil {
			r.review = *subject.Review
		}
	default:
		return nil, errors.New("a report needs a brain, or a comparison that compare.Brains made")
	}
	for i := range r.sides {
		r.sides[i].def = r.sides[i].brain.Definition()
	}
	r.inputs, r.asked = r.sides[0].def.Inputs, questions(r.sides)
	r.typical = situation{in: region.NewSpace(r.inputs).Example(nil)}
	if subject.Log != nil {
		if err := r.readLog(ctx, subject.Log); err != nil {
			return nil, err
		}
	}
	r.findings, r.differences = r.listFindings(), r.listDifferences()
	return r, nil
}

func (r *Report) readLog(ctx context.Context, log *dataset.Table) (err error) {
	for i := range r.sides {
		s := &r.sides[i]
		if log.Action != nil {
			if s.score, err = compare.Evaluate(ctx, s.brain, log); err != nil {
				return err
			}
			s.traffic = s.score.Traffic
		}
		if s.traffic == nil {
			if s.traffic, err = compare.Traffic(ctx, s.brain, log); err != nil {
				return err
			}
		}
	}
	return r.samplePlay(log)
}

// playSample is how many rows are kept to choose and scale the map by.
const playSample = 2000

func (r *Report) samplePlay(log *dataset.Table) error {
	s := r.sides[r.design]
	rows, err := compare.Bind(s.brain, log)
	if err != nil {
		return err
	}
	n := min(playSample, log.Len())
	for i := range n {
		row := int(int64(i) * int64(log.Len()) / int64(n))
		at := situation{in: rows.Inputs(row, nil)}
		if state := rows.State(row); state >= 0 && state < len(s.def.States) {
			at.state = s.def.States[state].Name
		}
		r.play = append(r.play, at)
	}
	if n > 0 {
		r.typical = r.play[n/2]
	}
	return nil
}
