package sizing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/id3/internal/folds"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/parallel"
)

// A choice is the level that held-out rows settled on.
type choice struct {
	// grown holds each fold's tree at the level first, and trials an entry for
	// each level from there up.
	grown  []*tree.Node
	trials []Trial
	// level is the one to prune at.
	first, level int
	// repeats is about how many rows make one independent observation.
	repeats float64
	// searched says that the trees are not only greedy.
	searched bool
	// guessing says that held-out rows support no test at all.
	guessing bool
}

func (c choice) trial() Trial { return c.trials[c.level-c.first] }

// chooseGreedy grows a greedy tree for each fold, and chooses the level for those.
func chooseGreedy(g grower, cv *crossValidation) choice {
	first := LowestLevel
	for rows := cv.Sample.Size(); rows > noisyRows && first < -2; rows /= 2 {
		first += 2
	}
	trees := slices.Repeat([]*tree.Node{g.start}, len(cv.folds))
	for ; ; first -= 2 {
		parallel.Each(len(trees), func(k int) {
			trees[k] = g.extend(cv.folds[k].learn, trees[k], Tariff(cv.Sample, first))
		})
		c := choose(g, cv, trees, first)
		// A tree of a sample grows on from the other rows instead.
		if first == LowestLevel || len(trees) == 0 || cv.Partial || !stillRising(c.trials[0], c.trials[1]) {
			return c
		}
	}
}

// stillRising reports whether the largest trees are so much better than the next
// that larger ones are worth growing.
func stillRising(largest, next Trial) bool {
	saved := floats.Sum(next.errors) - floats.Sum(largest.errors)
	return !next.asGoodAs(largest) && saved >= worthwhileShare*largest.cv.weight
}

// choose prunes each fold's tree at every level from first up, and picks a level.
//
// Levels that do within a standard error of the best cannot be told from it. Of
// those it takes the nearest to the expected one. That keeps real branches which
// are too rare for held-out rows to vouch for, and none that only luck favours.
func choose(g grower, cv *crossValidation, trees []*tree.Node, first int) choice {
	c := choice{grown: trees, first: first, level: first, repeats: 1}
	c.trials = cv.tryCuts(g, trees, func(n *tree.Node, step int) *tree.Node {
		return Tariff(cv.Sample, first+step).Prune(n)
	})
	if len(trees) == 0 {
		return c
	}
	lowest, highest := asGoodAsBest(c.trials)
	step := min(max(expectedLevel(cv.Plan)-first, lowest), highest)
	step = explainingAll(c.trials, step, max(-first, 0))
	c.level = first + step
	// Where the trees explain little, even their first tests may be chance.
	guess := g.guess(cv.Sample)
	baseline := cv.try(g, func(int) *tree.Node { return guess })
	missed := floats.Sum(baseline.errors)
	if missed >= noisyErrors*g.unit && floats.Sum(c.trial().errors) > weakShare*missed {
		for step < len(c.trials)-1 && !supported(c.trials[step], baseline) {
			step++
		}
		if c.level, c.guessing = first+step, step == len(c.trials)-1; c.guessing {
			c.trials[step] = baseline
		}
	}
	if cv.Order.Dependent() {
		c.repeats = max(math.Exp2(float64(c.level)/2), g.run)
	}
	return c
}

// explainingAll returns the step of the largest trees, from step lowest up, that explain next to
// all their frames and are not much larger than the chosen ones; or else the chosen step. A rare
// branch of a script may lie in one episode, and then no other can vouch for it.
func explainingAll(trials []Trial, chosen, lowest int) int {
	cv := trials[chosen].cv
	runs := runsIn(cv.Sample)
	if !cv.Order.Dependent() || runs < enoughRuns {
		return chosen
	}
	allowed := slipsPerRun * runs * cv.Sample.Unit
	slips := func(n *tree.Node) bool { return float64(n.Errors()) > allowed }
	for step := lowest; step < chosen; step++ {
		t := trials[step]
		if t.Leaves() <= notMuchLarger*trials[chosen].Leaves() && !slices.ContainsFunc(t.Trees, slips) {
			return step
		}
	}
	return chosen
}

// supported reports whether held-out rows speak for a trial against one that only
// guesses: it is more often right, or about as often and clearly has better odds.
// Independent rows must show that clearly too. Frames fall into too few units for
// that, and their trees have paid a higher price already.
func supported(t, guess Trial) bool {
	right, overall := lead(t.errors, guess.errors), lead(t.loss, guess.loss)
	if t.cv.Order.Dependent() && right >= 0 && overall > 0 {
		return true
	}
	return right > sureErrors || right >= -1 && overall > sureOdds
}

// asGoodAsBest returns the first and last of trials that is as good as the best.
func asGoodAsBest(trials []Trial) (lowest, highest int) {
	best := floats.MinIdx(lists.Map(trials, func(t Trial) float64 { return floats.Sum(t.loss) }))
	lowest, highest = best, best
	for step, t := range trials {
		if t.asGoodAs(trials[best]) {
			lowest, highest = min(lowest, step), max(highest, step)
		}
	}
	return lowest, highest
}

// expectedLevel is the level to take unless held-out rows speak against it. In a
// small log of independent rows it is lower than theory's: a real branch often
// has too few rows there to prove itself, and costs more to miss than a false one
// does to keep. A log of a few dozen rows was most likely typed, and has no noise.
func expectedLevel(plan *folds.Plan) int {
	level, rows := 0, plan.Sample.Size()/plan.Copies
	switch {
	case plan.Order.Dependent():
	case rows < typedRows:
		level = typedLevel
	default:
		level = min(max(int(math.Round(math.Log2(rows/largeRows))), smallLevel), 0)
	}
	// Copies of a row multiply what it seems to prove.
	return level + int(math.Round(2*math.Log2(plan.Copies)))
}
