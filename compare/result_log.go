package compare

import "github.com/playtree/playtree/internal/audit"

// A Review is what [Audit] found.
type Review struct {
	// Findings come in order of the play that they cover, most first.
	Findings []Finding `json:"findings"`
	// Unreached lists the first line of each part of the design that no play
	// reached. A fallback is never listed: it should not be reached.
	Unreached []int `json:"unreached"`
	// Parts counts the design's actions, waits and transitions, and Reached those that play met.
	Parts   int `json:"parts"`
	Reached int `json:"reached"`
	// Decisions counts the rows on which an action or a state began, or all rows
	// if the log does not tell. Strayed
	// counts those that the design could not have given, and Unexplained those
	// of them that no change to the design and no [Stretch] accounts for.
	Decisions   float64 `json:"decisions"`
	Strayed     float64 `json:"strayed"`
	Unexplained float64 `json:"unexplained"`
	// Caveats say what the log cannot show.
	Caveats []string `json:"caveats,omitempty"`
}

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

// An Evaluation is how well a brain predicts a log.
type Evaluation struct {
	// Rows counts the rows that were judged: those on which an action began.
	Rows float64 `json:"rows"`
	// Accuracy is the share of them on which it was the brain's likeliest.
	Accuracy float64 `json:"accuracy"`
	// Possible is the share on which the brain could have given it, dice and all.
	Possible float64 `json:"possible"`
	// Changes counts the judged rows whose action differs from the one before,
	// and AccuracyOnChanges is the accuracy on those.
	Changes           float64 `json:"changes"`
	AccuracyOnChanges float64 `json:"accuracy_on_changes"`
	// Actions are those that were played or predicted, the most played first.
	Actions []ActionScore `json:"actions"`
	// Confusion[i][j] counts the rows where Actions[i] was played and
	// Actions[j] predicted.
	Confusion [][]float64 `json:"confusion"`
	Baselines Baselines   `json:"baselines"`
	Traffic   LineRows    `json:"-"`
}

// An ActionScore is how well one action is predicted.
type ActionScore struct {
	Name      string  `json:"name"`
	Rows      float64 `json:"rows"`
	Recall    float64 `json:"recall"`
	Precision float64 `json:"precision"`
}

// Baselines are the accuracies of guesses that need no brain.
type Baselines struct {
	// Commonest always guesses the most played action.
	Commonest float64 `json:"commonest"`
	// Repeat guesses the agent's last action.
	Repeat float64 `json:"repeat"`
}
