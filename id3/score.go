package id3

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/id3/internal/score"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/runtime"
)

// score returns a brain's description length: the bits to write it, and then to write the play
// with its help. Brains of one log can be compared by it, whatever each assumes of the log.
//
// The play is that of brains which did not learn from it. Its choices are written with the log's
// own past at hand, which shows whether a brain knows when to change. A brain must also get there
// on its own memory, so each run of the log that it then misses, for all the luck that those
// choices have paid for, is written out as a correction.
func (l *learned) score() float64 {
	const correctionBits = 7
	if l.onlyCopies() {
		return math.Inf(1)
	}
	// Play that is logged several times over vouches for no more than it would once.
	bits := l.Plan.Copies*l.brainBits() + l.choiceBits()
	if p := l.found.Play; p != nil && !l.Balance {
		inStep := l.inStep()
		if len(l.account.rolled) > 0 { // luck may keep it out of step, but that is no worse than a guess
			inStep = max(inStep, p.CommonestShare())
		}
		bits += correctionBits * float64(p.Changes()) * (1 - inStep)
	}
	if l.found.Unscreened { // of so many timers, one always fits a little of the play
		bits *= 1.005
	}
	return bits
}

// onlyCopies reports whether a brain goes by what it was doing, and without the log's past neither
// explains the play nor foresees it much better than a guess.
func (l *learned) onlyCopies() bool {
	const nearlyAll = 0.8
	return l.verdict.Kind == VerdictPartial && l.restsOn().Modes &&
		1-l.accuracy() > nearlyAll*(1-l.found.Play.CommonestShare())
}

// choiceBits returns the bits to write every choice, at the rate of the held-out ones.
func (l *learned) choiceBits() float64 {
	p, heldOut := l.found.Play, 0.0
	choices := forecasts{map[forecast]*[3]float64{}, map[[2]int]map[int]float64{}}
	l.Chosen.HeldOut(func(row int, leaf *tree.Node, weight float64) {
		goingOn := -1
		if p != nil {
			if before := p.Action(p.Before[l.TableRow(row)]); p.Endless(before) {
				goingOn = slices.Index(l.Names, p.Names[before])
			}
		}
		choices.add(leaf.Counts, int(l.Labels[row]), goingOn, weight/l.Unit)
		heldOut += weight / l.Unit
	})
	return choices.bits(l.Actions) * l.Size() / max(heldOut, 1)
}

// brainBits returns the bits to write a brain, and what it assumes of the log.
func (l *learned) brainBits() (bits float64) {
	const kind, number = 3, 8
	def := &l.writer.def
	name, action := math.Log2(float64(len(l.found.Usable)+len(def.Lets)+1)), math.Log2(float64(l.Actions))
	ifGiven := func(n *runtime.Number) float64 {
		if n == nil {
			return 0
		}
		return number
	}
	def.Walk(runtime.Visitor{
		Node:   func(n *runtime.Node) { bits += kind + ifGiven(n.Seconds) },
		Test:   func(t *runtime.Test) { bits += kind + ifGiven(t.Number) + float64(len(t.Values)) },
		Expr:   func(e *runtime.Expr) { bits += kind + ifGiven(e.Number) },
		Name:   func(*string) { bits += name },
		Action: func(*string) { bits += action },
	})
	for _, assumed := range []int{l.found.Lag, l.found.Period} {
		bits += float64(min(assumed, 1) * (kind + number))
	}
	return bits
}

// A forecast is what a leaf says of a choice.
type forecast struct {
	// action is its likeliest, and sureness how sure of that it is, in a few steps.
	action, sureness int
	// foreseesChange says that another action is going on.
	foreseesChange bool
}

// forecasts counts what came of each forecast. To write that takes first whether it came true,
// or the last action went on, or neither; and in the last case, which other action came.
type forecasts struct {
	outcomes map[forecast]*[3]float64
	others   map[[2]int]map[int]float64
}

// add counts an action at a leaf. goingOn is the endless one that was running, or -1.
func (f forecasts) add(leaf score.Counts, action, goingOn int, weight float64) {
	const leastDoubt = 1.0 / 4096
	doubt := max(float64(leaf.Errors())/float64(max(leaf.Total(), 1)), leastDoubt)
	said := forecast{leaf.Top(), int(-2 * math.Log2(doubt)), goingOn >= 0 && goingOn != leaf.Top()}
	if f.outcomes[said] == nil {
		f.outcomes[said] = new([3]float64)
	}
	switch action {
	case said.action:
		f.outcomes[said][0] += weight
	case goingOn:
		f.outcomes[said][1] += weight
	default:
		f.outcomes[said][2] += weight
		ruledOut := [2]int{said.action, goingOn}
		if f.others[ruledOut] == nil {
			f.others[ruledOut] = map[int]float64{}
		}
		f.others[ruledOut][action] += weight
	}
}

func (f forecasts) bits(actions int) float64 {
	var parts []float64
	for said, counts := range f.outcomes {
		symbols := 2
		if said.foreseesChange {
			symbols++
		}
		parts = append(parts, codeLength(counts[:], symbols))
	}
	for _, counts := range f.others {
		parts = append(parts, codeLength(slices.Sorted(maps.Values(counts)), max(actions-1, 1)))
	}
	slices.Sort(parts) // so that the sum does not depend on the order of a map
	return floats.Sum(parts)
}

// codeLength returns the bits to write symbols that came so many times each, with odds that are
// learned along the way (Krichevsky and Trofimov, IEEE Trans. Inf. Theory 27(2), 1981).
func codeLength(counts []float64, symbols int) float64 {
	rising := func(from, steps float64) float64 {
		top, _ := math.Lgamma(from + steps)
		bottom, _ := math.Lgamma(from)
		return (top - bottom) * math.Log2E
	}
	bits := rising(float64(symbols)/2, floats.Sum(counts))
	for _, n := range counts {
		bits -= rising(0.5, n)
	}
	return bits
}
