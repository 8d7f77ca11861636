package compare

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
)

// A diceTally counts how each die of a program fell.
type diceTally struct {
	program *unfold.Program
	dice    []dieTally
	// before and now hold the picks of the last two rows.
	before, now []int32
}

type dieTally struct {
	// fair counts by branch the rolls that were surely made. all adds the rows of
	// a log of frames that may only have carried on.
	fair, all []float64
	// pairs counts rows that follow one on the same die; repeats, on the same branch.
	pairs, repeats float64
}

func newDiceTally(p *unfold.Program) *diceTally {
	return &diceTally{program: p, dice: each(p.Dice, func(d unfold.Die) dieTally {
		return dieTally{fair: make([]float64, len(d.Odds)), all: make([]float64, len(d.Odds))}
	})}
}

// branchOf returns the die that a node is a child of, and its place there.
func branchOf(p *unfold.Program, child int32) (die int32, branch int) {
	parent := &p.Nodes[p.Nodes[child].Parent]
	branch, _ = slices.BinarySearch(parent.Children, child)
	return parent.Arg, branch
}

// add counts one row's rolls.
func (t *diceTally) add(rolls []replay.Roll, weight float64) {
	t.before, t.now = t.now, t.before[:0]
	for _, r := range rolls {
		id, branch := branchOf(t.program, r.Child)
		d := &t.dice[id]
		if d.all[branch] += weight * r.Share; r.Fair {
			d.fair[branch] += weight * r.Share
		}
		for _, earlier := range t.before {
			if t.program.Nodes[earlier].Parent == t.program.Nodes[r.Child].Parent {
				if d.pairs++; earlier == r.Child {
					d.repeats++
				}
			}
		}
		t.now = append(t.now, r.Child)
	}
}

func (t *diceTally) merge(other *diceTally) {
	for i, d := range other.dice {
		floats.Add(t.dice[i].fair, d.fair)
		floats.Add(t.dice[i].all, d.all)
		t.dice[i].pairs += d.pairs
		t.dice[i].repeats += d.repeats
	}
}

// minRolls is the fewest on which a die is judged.
const minRolls = 20

// counts returns all rows if they look like fresh rolls, and else the sure ones.
func (d *dieTally) counts() []float64 {
	if d.pairs >= minRolls && !replay.RepeatsBeyondChance(d.all, d.pairs, d.repeats) {
		return d.all
	}
	return d.fair
}

// contradicts returns the gain in fitting a die's odds to its rolls, or 0 if they
// may be chance. It is a G-test with Williams's correction, at a risk that is
// shared among all dice that were rolled.
func (t *diceTally) contradicts(die int, odds []float64) float64 {
	// However many the rolls, stray rows can shift odds by this much.
	const leastChange, leastRatio = 0.02, 2
	counts := t.dice[die].counts()
	rolls := floats.Sum(counts)
	var gain, sides float64
	matters := false
	for i, n := range counts {
		if odds[i] == 0 {
			continue
		}
		share := n / rolls
		matters = matters || math.Abs(share-odds[i]) >= leastChange || share >= leastRatio*odds[i] || leastRatio*share <= odds[i]
		if sides++; n > 0 {
			gain += n * math.Log(share/odds[i])
		}
	}
	if rolls < minRolls || sides < 2 || !matters || gain <= 0 {
		return 0
	}
	judged := 0.0
	for i := range t.dice {
		if floats.Sum(t.dice[i].counts()) >= minRolls {
			judged++
		}
	}
	if (distuv.ChiSquared{K: sides - 1}).Survival(2*gain/(1+(sides+1)/(6*rolls))) > oddsRisk/judged {
		return 0
	}
	return gain
}

// diceEdits returns the changes of odds that the sample calls for. They keep a
// changed die from passing for a moved threshold; the findings on odds come from
// the whole log.
func (a *auditor) diceEdits() []edit {
	tally := newDiceTally(a.program)
	rolled := make([][]effect, len(a.program.Dice))
	for i := range a.steps {
		if s := &a.steps[i]; !s.ruled {
			tally.add(s.rolls, a.log.Weight(s.Row))
			for _, r := range s.rolls {
				die, branch := branchOf(a.program, r.Child)
				rolled[die] = append(rolled[die], effect{step: int32(i), value: float64(branch)})
			}
		}
	}
	var edits []edit
	for id, die := range a.program.Dice {
		gain := tally.contradicts(id, die.Odds)
		if gain == 0 {
			continue
		}
		odds := slices.Clone(tally.dice[id].counts())
		for i := range odds {
			odds[i] += die.Odds[i] // so that no branch becomes impossible
		}
		floats.Scale(1/floats.Sum(odds), odds)
		for i, ef := range rolled[id] {
			rolled[id][i].shift = math.Log(odds[int(ef.value)] / die.Odds[int(ef.value)])
		}
		edits = append(edits, edit{gain, rolled[id], func() { a.program.Dice[id].Odds = odds }})
	}
	return edits
}

// interval returns Wilson's 95% interval for a share of some rolls.
func interval(share, rolls float64) (low, high float64) {
	z := distuv.UnitNormal.Quantile(0.975)
	pull := z * z / rolls
	middle := (share + pull/2) / (1 + pull)
	half := z * math.Sqrt(share*(1-share)/rolls+pull/(4*rolls)) / (1 + pull)
	return max(0, middle-half), min(1, middle+half)
}
