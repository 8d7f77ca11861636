package id3

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

func (r *Result) note(format string, args ...any) {
	r.Notes = append(r.Notes, dataset.Note{Text: fmt.Sprintf(format, args...)})
}

func (r *Result) warn(format string, args ...any) {
	r.Notes = append(r.Notes, dataset.Note{Text: fmt.Sprintf(format, args...), Warning: true})
}

// little is a share of accuracy that is hardly worth having.
const little = 0.02

// remark notes what may make the brain mean less than it seems to.
func (l *learned) remark(r *Result) {
	l.remarkOnFit(r)
	if l.Balance {
		r.warn("with --balance the tree shows where each action is likeliest, and does the rare ones far more " +
			"often than the log does; read it, but do not put it in a game")
	}
	l.remarkOnSample(r)
	l.remarkOnTime(r)
	usable, lists := usableColumns(l.found.Table, l.Options)
	for j, in := range l.found.Table.Inputs {
		if !slices.Contains(usable, j) && !slices.Contains(lists, j) {
			r.Ignored = append(r.Ignored, in.Name)
		}
	}
	if len(r.Ignored) > 0 {
		r.note("left out, as the brain of --like does not declare them: %s (--use brings a column back)",
			strings.Join(r.Ignored, ", "))
	}
	if given := len(r.Ignored); l.found.Echoes != nil {
		for _, j := range l.found.Echoes {
			r.Ignored = append(r.Ignored, l.Table.Inputs[j].Name)
		}
		r.note("left out, as they only show the agent's own last action: %s (--use brings a column back)",
			strings.Join(r.Ignored[given:], ", "))
	}
	for _, s := range l.writer.states {
		if s.Missed*10 > s.Exits {
			r.warn("state %q was left %d times, and no input, timer or ended action explains %d of them; "+
				"log what makes it change", s.Name, s.Exits, s.Missed)
		}
	}
}

func (l *learned) remarkOnTime(r *Result) {
	def := l.writer.def
	var dice, timers bool
	def.Walk(runtime.Visitor{
		Node: func(n *runtime.Node) {
			dice, timers = dice || n.Kind == runtime.KindRandom, timers || n.Seconds != nil && n.Seconds.Value >= 1
		},
		Expr: func(e *runtime.Expr) { timers = timers || e.Op == runtime.ExprSince || e.Op == runtime.ExprAge },
	})
	for _, s := range def.States {
		timers = timers || slices.ContainsFunc(s.Transitions, func(t runtime.Transition) bool { return t.After != nil })
	}
	if timers && l.Table.Dt == nil {
		r.note("the log has no dt or time column, so timers count each row as one second; " +
			"tick the brain with a dt of 1")
	}
	inRuns := r.Baselines.Repeat != nil && *r.Baselines.Repeat > (1+r.Baselines.Commonest)/2
	if l.Plain && dice && l.Table.Started == nil && inRuns {
		r.note("actions come in runs and the log has no started column, so the odds are shares of time, not of choices")
	}
}

func (l *learned) remarkOnFit(r *Result) {
	root := l.Tree
	const fewRows = 30
	switch {
	case len(r.Recall) == 1:
		r.warn("every row has the action %q, so there is nothing to choose between", l.Names[0])
	case l.Actions == 1: // one combo, over and over
	case l.Size() < fewRows:
		if l.Prune == PruneAuto && r.TrainingAccuracy < 1 {
			r.warn("so few rows can vouch for few branches; to fit them all use --prune none, " +
				"or --table if they are rules")
		}
	case l.Plan.Unbroken && !root.IsLeaf():
		r.warn("the log is only a few unbroken runs of one action, which vouch for nothing: " +
			"any input that drifts can tell them apart; log more play")
	case l.Guessing && l.MaxLeaves != 1:
		r.warn("the inputs explain next to nothing: no test did better than guessing on held-out play, " +
			"so the tree has none; log what the choice depends on, or more play")
	case l.MaxLeaves != 1 && l.explainsLittle(r, root):
		r.warn("the inputs explain next to nothing: on held-out rows the tree is right %.1f%% of the time, "+
			"and always %q is right %.1f%%; log what the choice depends on",
			100*r.Accuracy, r.Baselines.CommonestAction, 100*r.Baselines.Commonest)
	}
	repeat := r.Baselines.Repeat
	noBetter := repeat != nil && *repeat > 0.5 && r.Accuracy < *repeat+little && *r.AccuracyOnChanges < 0.5
	if noBetter && l.writer.tested[runtime.PreviousAction] {
		r.warn("the tree mostly repeats the last action, which alone is right %.1f%% of the time; "+
			"where the action changes, the tree is right %.1f%%",
			100**repeat, 100**r.AccuracyOnChanges)
	}
}

// remarkOnSample says when the held-out figures are those of far smaller trees.
func (l *learned) remarkOnSample(r *Result) {
	if l.Plan.Partial && float64(l.Tree.Leaves()) > 2*l.Chosen.Leaves() && r.TrainingAccuracy > r.Accuracy+little {
		r.note("the held-out figures are of far smaller trees, from a sample of %s; this one grew on from all rows, "+
			"so judge it with eval, on other play",
			wording.Counted(l.Plan.Sample.Len(), "row"))
	}
}

// explainsLittle reports whether a tree is hardly better than a guess. One that
// does not change the likeliest action may still tell different odds apart.
func (l *learned) explainsLittle(r *Result, root *tree.Node) bool {
	const someOfIt = 0.1
	tellsOdds := l.Prune == PruneAuto && root.Unexplained().Float() < (1-someOfIt)*root.Loss.Float()
	if l.Balance { // its accuracy is not meant to beat a guess
		return root.IsLeaf()
	}
	return !tellsOdds && r.Accuracy < min(r.Baselines.Commonest+little, 1-little)
}
