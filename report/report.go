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
	"slices"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/replay"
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
	// File and OtherFile are the files that those were opened from. The page lets
	// its reader change the numbers in the design's file, and save it. Where that
	// is nil, it saves .tree text.
	File, OtherFile *design.File

	// Log adds traffic and, if it has actions, each brain's score. It may be nil.
	Log     *dataset.Table
	LogName string

	// Training is set where Brain, or the side of the Comparison that is not
	// its design, was learned from Log.
	Training *id3.Result

	// Digest heads the page in place of a verdict on the Review. The Brain is then one that was learned from the Log.
	Digest *Digest
}

// A Digest says what a page is about where no design stands behind its findings, as with [compare.Diff].
type Digest struct {
	Title, Verdict string
	// Notes stand under the findings.
	Notes []string
}

// A Report is a subject that has been worked through, ready to be drawn.
type Report struct {
	subject Subject
	sides   []*side
	// review is of the design, which is one of the sides.
	review compare.Review
	design *side
	// findings are those of the review; differences those between the sides.
	findings, differences []finding

	// inputs are those that all sides declare, and states those of any side.
	inputs []runtime.Input
	states []string
	// memories are what some side remembers, which the form, the examples and the map can set.
	memories []field
	// isRead has the names that some side reads. The page holds no other input.
	isRead map[string]bool
	atlas  *atlas
	// editing is nil where no number can be changed.
	editing *editing
	// play is a few rows from all over the log, or one that is made up. The form starts with the first.
	play []situation
	// timeline is nil without a log of actions in order.
	timeline *compare.Timeline
}

// A side is one brain as the report shows it.
type side struct {
	*lowering.Lowered
	index int
	name  string
	brain *runtime.Brain
	// general has the brain's nodes and numbers, and the policy that the page follows.
	general *lowering.Lowered
	// training is what came of learning this side, or nil.
	training *id3.Result
	// traffic counts play by line. It is nil without a log.
	traffic compare.LineRows
	// score is how well it predicts the log, where that has actions.
	score *compare.Evaluation

	readings []reading
	sources  map[core.Text]int
}

// isHeldOut reports whether the side's scores are those of its training, on play that was held back.
// The page then shows no others, since a replay of its own rows flatters it.
func (s *side) isHeldOut() bool { return s.training != nil && s.training.Validation.Rows > 0 }

// New works out all that a report shows and its subject does not yet hold.
func New(ctx context.Context, subject Subject) (*Report, error) {
	r := &Report{subject: subject, isRead: map[string]bool{}}
	err := r.findSides()
	if err != nil {
		return nil, err
	}
	r.atlas, r.play = newAtlas(r.sides), []situation{r.fresh("", madeUp(r.inputs))}
	if subject.Log != nil {
		if err := r.readLog(ctx, subject.Log); err != nil {
			return nil, err
		}
	}
	if r.editing, err = r.newEditing(); err != nil {
		return nil, err
	}
	r.findings, r.differences = r.listFindings(), r.listDifferences()
	return r, r.followLives(ctx)
}

func (r *Report) findSides() error {
	switch s, c := r.subject, r.subject.Comparison; {
	case c != nil && c.A != nil && c.B != nil:
		a, b := r.addSide(cmp.Or(s.Name, "A"), c.A), r.addSide(cmp.Or(s.OtherName, "B"), c.B)
		if a.name == b.name {
			a.name, b.name = a.name+" (A)", b.name+" (B)"
		}
		if c.Design == compare.SideB {
			a, b = b, a
		}
		r.review, r.design, b.training = c.Review, a, s.Training
	case c == nil && s.Brain != nil:
		brain, err := replay.WithLines(s.Brain)
		if err != nil {
			return err
		}
		r.review, r.design = *cmp.Or(s.Review, new(compare.Review)), r.addSide(cmp.Or(s.Name, "the brain"), brain)
		r.design.training = s.Training
	default:
		return errors.New("a report needs a brain, or a comparison that compare.Brains made")
	}
	return nil
}

func (r *Report) addSide(name string, brain *runtime.Brain) *side {
	s := &side{
		Lowered: lowering.Of(brain), index: len(r.sides), name: name, brain: brain, general: generalize(brain),
		sources: map[core.Text]int{},
	}
	r.sides, r.inputs = append(r.sides, s), s.Def.Inputs
	s.Def.Walk(runtime.Visitor{Name: func(name *string) { r.isRead[*name] = true }})
	for _, state := range s.Def.States {
		if !slices.Contains(r.states, state.Name) {
			r.states = append(r.states, state.Name)
		}
	}
	for _, what := range s.Readings {
		r.addMemory(s, what)
	}
	return s
}

// readLog scores the sides on a log, and samples its rows.
func (r *Report) readLog(ctx context.Context, log *dataset.Table) (err error) {
	for _, s := range r.sides {
		if log.Action != nil && !s.isHeldOut() {
			if s.score, err = compare.Evaluate(ctx, s.brain, log); err != nil {
				return err
			}
			s.traffic = s.score.Traffic
		} else if s.traffic, err = compare.Traffic(ctx, s.brain, log); err != nil {
			return err
		}
	}
	rows, err := replay.Bind(r.design.brain, log)
	if err != nil {
		return err
	}
	r.play = make([]situation, 12)
	for i := range r.play {
		row := int32((log.Len()/2 + i*(log.Len()/len(r.play))) % log.Len())
		r.play[i] = r.fresh("", rows.Fill(make(runtime.Inputs, len(r.inputs)), row))
		if state := int(rows.StateAt(row)); state >= 0 && state < len(r.design.Def.States) {
			r.play[i].state = r.design.Def.States[state].Name
		}
	}
	return nil
}
