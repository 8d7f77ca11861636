package compare

import (
	"context"
	"errors"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/audit"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/replay/scores"
	"github.com/playtree/playtree/runtime"
)

// A Review is what [Audit] found: findings, what play reached, counts of decisions, and caveats.
type Review audit.Review

// The parts of a result that an audit makes. Their fields are described where they are defined.
type (
	Finding   = audit.Finding   // one way in which play differs from a design, or from other play
	Kind      = audit.Kind      // a kind of finding
	Threshold = audit.Threshold // a number that play has elsewhere than the design
	Bin       = audit.Bin       // the play near a threshold
	Share     = audit.Share     // how often one branch of a "random" is picked
	Stretch   = audit.Stretch   // some time in one life that the design cannot have played
	Choice    = audit.Choice    // how often a set takes an action, beside the rest
	Rate      = audit.Rate      // one side of a Choice
	Edit      = audit.Edit      // a new value for one of a design's numbers
	Odds      = audit.Odds      // the odds of actions, by name
	Example   = audit.Example   // the values of inputs, by name
)

// The kinds of finding.
const (
	MovedThreshold = audit.MovedThreshold
	ChangedOdds    = audit.ChangedOdds
	MissingBranch  = audit.MissingBranch
	ExtraBranch    = audit.ExtraBranch
	ChangedAction  = audit.ChangedAction
	UnusedInput    = audit.UnusedInput
	FallbackHit    = audit.FallbackHit
	Misfit         = audit.Misfit
	OtherChoice    = audit.OtherChoice
)

// Audit finds the ways in which the play in a log strays from a design. A brain
// without lines has those that design.Print gives it, here and in all other results.
func Audit(ctx context.Context, design *runtime.Brain, log *dataset.Table) (*Review, error) {
	play, err := playOf(ctx, design, log)
	if err != nil {
		return nil, err
	}
	return new(Review(audit.Run(ctx, play))), ctx.Err()
}

// Traffic replays a brain along a log, and counts the decisions that play made on each of
// its lines. One that the brain could not have given counts where the brain has its action.
func Traffic(ctx context.Context, brain *runtime.Brain, log *dataset.Table) (LineRows, error) {
	play, err := replay.NewPlay(ctx, brain, log)
	if err != nil {
		return nil, err
	}
	return scores.ByLine(ctx, play), ctx.Err()
}

// playOf binds a log that must have actions.
func playOf(ctx context.Context, brain *runtime.Brain, log *dataset.Table) (*replay.Play, error) {
	play, err := replay.NewPlay(ctx, brain, log)
	if err == nil && log.Action == nil {
		return nil, errors.New("the log has no actions")
	}
	return play, err
}
