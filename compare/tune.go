package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/audit"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/replay/scores"
	"github.com/playtree/playtree/runtime"
)

// A Tuning is a design fitted to play.
type Tuning struct {
	// Changes are in the order of their lines.
	Changes []Change `json:"changes"`
	// Before and After are the agreement with the log: wherever the design
	// decides, the odds that it shares with the play there.
	Before float64 `json:"agreement_before"`
	After  float64 `json:"agreement_after"`
	// Suggestion is the new branch that would help most, if any would. It has
	// not been applied.
	Suggestion *Finding `json:"suggestion"`
	// Left are the other findings that no number can mend.
	Left    []Finding `json:"left"`
	Caveats []string  `json:"caveats,omitempty"`
	// Brain is the design with the changes. design.File.Rewrite puts them into its file.
	Brain *runtime.Brain `json:"-"`
}

// A Change is one number that [Tune] has rewritten.
type Change struct {
	Edit
	// Kind is MovedThreshold or ChangedOdds.
	Kind Kind    `json:"kind"`
	Rows float64 `json:"rows"`
	// Finding is the one behind the change.
	Finding Finding `json:"-"`
}

// Tune rewrites the thresholds, times, counts and weights of a design that a log clearly
// contradicts: those that [Audit] reports. A constant moves once, for all its uses.
func Tune(ctx context.Context, design *runtime.Brain, log *dataset.Table) (*Tuning, error) {
	play, err := playOf(ctx, design, log)
	if err != nil {
		return nil, err
	}
	report := audit.Run(ctx, play)
	t := &Tuning{Changes: []Change{}, Left: []Finding{}, Caveats: report.Caveats, Brain: design}
	t.Before = scores.Agreement(ctx, play, lowering.Of(play.Brain).Program)
	for _, f := range report.Findings {
		for _, edit := range f.Edits {
			t.Changes = append(t.Changes, Change{edit, f.Kind, f.Rows, f})
		}
		switch {
		case f.Edits != nil:
		case f.Branch != "" && t.Suggestion == nil:
			t.Suggestion = &f
		default:
			t.Left = append(t.Left, f)
		}
	}
	slices.SortStableFunc(t.Changes, func(x, y Change) int { return cmp.Compare(x.Line, y.Line) })
	if t.After = t.Before; len(t.Changes) == 0 {
		return t, ctx.Err()
	}
	if t.Brain, err = audit.Tuned(play.Brain, report.Findings); err != nil {
		return nil, fmt.Errorf("the numbers that fit the play do not make a brain: %w", err)
	}
	t.After = scores.Agreement(ctx, play, lowering.Of(t.Brain).Program)
	return t, ctx.Err()
}
