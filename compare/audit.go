package compare

import (
	"context"
	"errors"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/audit"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/runtime"
)

// Audit finds the ways in which the play in a log strays from a design. A brain
// without lines has those that design.Print gives it, here and in all other results.
func Audit(ctx context.Context, design *runtime.Brain, log *dataset.Table) (*Review, error) {
	play, err := playOf(ctx, design, log)
	if err != nil {
		return nil, err
	}
	return new(review(audit.Run(ctx, play))), ctx.Err()
}

// Traffic replays a brain along a log, and counts the decisions that play made on each of
// its lines. One that the brain could not have given counts where the brain has its action.
func Traffic(ctx context.Context, brain *runtime.Brain, log *dataset.Table) (LineRows, error) {
	play, err := replay.NewPlay(ctx, brain, log)
	if err != nil {
		return nil, err
	}
	return replay.ByLine(ctx, play), ctx.Err()
}

// playOf binds a log that must have actions.
func playOf(ctx context.Context, brain *runtime.Brain, log *dataset.Table) (*replay.Play, error) {
	play, err := replay.NewPlay(ctx, brain, log)
	if err == nil && log.Action == nil {
		return nil, errors.New("the log has no actions")
	}
	return play, err
}

func review(r *audit.Report) Review {
	return Review{
		Findings:  append([]Finding{}, r.Findings...),
		Unreached: r.Reach.Unreached, Parts: r.Reach.Parts, Reached: r.Reach.Reached,
		Decisions: r.Decisions, Strayed: r.Strayed, Unexplained: r.Unexplained, Caveats: r.Caveats,
	}
}
