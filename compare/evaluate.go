package compare

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/replay/scores"
	"github.com/playtree/playtree/runtime"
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

// Evaluate scores a brain's likeliest action against each action that began in a
// log. The brain is replayed along each agent's rows, so that after a combo's
// first step it predicts the second. Ties go to the first action by name.
func Evaluate(ctx context.Context, brain *runtime.Brain, log *dataset.Table) (*Evaluation, error) {
	play, err := playOf(ctx, brain, log)
	if err != nil {
		return nil, err
	}
	counted := scores.Evaluate(ctx, play)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if counted.Rows == 0 {
		return nil, errors.New("no action begins on any row of the log")
	}
	return evaluation(counted, play.Actions), nil
}

func evaluation(s *scores.Scores, actions []string) *Evaluation {
	cells := slices.SortedFunc(maps.Keys(s.Confusion), func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
	played, predicted := map[int32]float64{}, map[int32]float64{}
	for _, cell := range cells {
		played[cell[0]] += s.Confusion[cell]
		predicted[cell[1]] += s.Confusion[cell]
		played[cell[1]] += 0 // it is listed too
	}
	order := slices.SortedFunc(maps.Keys(played), func(a, b int32) int {
		return cmp.Or(cmp.Compare(played[b], played[a]), cmp.Compare(a, b))
	})
	e := &Evaluation{
		Rows:              s.Rows,
		Possible:          s.Possible / s.Rows,
		Changes:           s.Rows - s.Repeats,
		AccuracyOnChanges: odds.Ratio(s.RightOnChanges, s.Rows-s.Repeats),
		Baselines:         Baselines{Commonest: played[order[0]] / s.Rows, Repeat: s.Repeats / s.Rows},
		Traffic:           s.Traffic.ByLine(),
	}
	places := map[int32]int{}
	for i, a := range order {
		right := s.Confusion[[2]int32{a, a}]
		e.Accuracy, places[a] = e.Accuracy+right, i
		recall, precision := odds.Ratio(right, played[a]), odds.Ratio(right, predicted[a])
		e.Actions = append(e.Actions, ActionScore{odds.Name(actions, a), played[a], recall, precision})
		e.Confusion = append(e.Confusion, make([]float64, len(order)))
	}
	for _, cell := range cells {
		e.Confusion[places[cell[0]]][places[cell[1]]] = s.Confusion[cell]
	}
	e.Accuracy /= s.Rows
	return e
}
