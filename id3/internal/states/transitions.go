package states

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/fit"
	"github.com/playtree/playtree/id3/internal/grow"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/render"
	"github.com/playtree/playtree/id3/internal/sizing"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// An exit is a transition that might be one of a state's.
type exit struct {
	runtime.Transition
	// fires reports whether it holds on a tick, given by its index.
	fires func(i int32) bool
	// size counts its comparisons.
	size int
	// Of the ticks on which it holds: those that went where it leads, those
	// that stayed, and those that went elsewhere.
	right, stayed, stolen int
}

func (e exit) worth() int { return e.right - e.stayed - e.stolen }

// A transitionLearner finds the ways out of one state.
type transitionLearner struct {
	Problem
	ctx   context.Context
	from  int
	ticks []tick
	// inputs has a row for each tick.
	inputs *matrix.Matrix
	// open lists the ticks that no transition has taken yet.
	open []int32
}

// learnState learns the ways out of a state, one at a time. The first that holds
// is taken, so each is learned from the ticks that the earlier ones left, and
// need not rule those out.
func (p Problem) learnState(ctx context.Context, from int, ticks []tick, names []string) State {
	rows := lists.Map(ticks, func(t tick) int32 { return t.row })
	l := transitionLearner{
		Problem: p, ctx: ctx, from: from, ticks: ticks, inputs: matrix.Of(p.Table), open: lists.Range(len(ticks)),
	}
	l.inputs = l.inputs.Take(rows)
	l.inputs.Labels, l.inputs.Actions = make([]uint16, len(ticks)), 2
	l.inputs = l.inputs.Binned(matrix.BinsFor(len(ticks)))
	s := State{Name: names[from], Code: from}
	_, s.Exits = l.targets()
	const maxTransitions = 16
	for len(s.Transitions) < maxTransitions && ctx.Err() == nil {
		best, ok := l.next(names)
		if !ok {
			break
		}
		best.Note = fmt.Sprintf("taken %d of %d times", best.right, best.right+best.stayed+best.stolen)
		s.Transitions = append(s.Transitions, best.Transition)
		l.open = slices.DeleteFunc(l.open, best.fires)
	}
	_, s.Missed = l.targets()
	return s
}

// targets returns the states that open ticks most often lead to, and how many
// lead out at all.
func (l *transitionLearner) targets() (targets []int, exits int) {
	var times [maxStates]int
	for _, i := range l.open {
		if to := int(l.ticks[i].to); to != l.from {
			if exits++; times[to] == 0 {
				targets = append(targets, to)
			}
			times[to]++
		}
	}
	slices.SortFunc(targets, func(a, b int) int { return cmp.Or(times[b]-times[a], a-b) })
	const most = 8
	return targets[:min(len(targets), most)], exits
}

// next returns the transition to put next: of each target's best, the one that
// takes the fewest ticks from the others, and then the simplest.
func (l *transitionLearner) next(names []string) (best exit, found bool) {
	targets, _ := l.targets()
	for _, to := range targets {
		own := exit{}
		for _, e := range []exit{l.byTest(to), l.whenDone(), l.byTimer(to)} {
			if e = l.count(e, to); e.worth() > own.worth() {
				own = e
			}
		}
		own.To = names[to]
		if own.worth() > 0 && (!found || cmp.Or(own.stolen-best.stolen, own.size-best.size) < 0) {
			best, found = own, true
		}
	}
	return best, found
}

func (l *transitionLearner) count(e exit, to int) exit {
	for _, i := range l.open {
		switch went := int(l.ticks[i].to); {
		case e.fires == nil || !e.fires(i):
		case went == to:
			e.right++
		case went == l.from:
			e.stayed++
		default:
			e.stolen++
		}
	}
	return e
}

// whenDone counts as large, since it is only looked at after all others.
func (l *transitionLearner) whenDone() exit {
	return exit{Transition: runtime.Transition{Done: true}, size: math.MaxInt16, fires: func(i int32) bool {
		return l.ticks[i].done
	}}
}

// byTimer returns the time from which the most ticks lead to a state.
func (l *transitionLearner) byTimer(to int) exit {
	worth := map[int64]int{0: 0}
	for _, i := range l.open {
		if t := l.ticks[i]; int(t.to) == to {
			worth[t.elapsed]++
		} else if int(t.to) == l.from {
			worth[t.elapsed]--
		}
	}
	times := slices.Sorted(maps.Keys(worth))
	// The longest stay always ends, so one is no evidence.
	at, most, sum := 0, 1, 0
	for i := len(times) - 1; i > 0; i-- {
		if sum += worth[times[i]]; sum > most {
			at, most = i, sum
		}
	}
	if at == 0 {
		return exit{}
	}
	after := &runtime.Number{Value: round.Between(float64(times[at-1]+1)/1e6, float64(times[at])/1e6)}
	return exit{Transition: runtime.Transition{After: after}, size: 1, fires: func(i int32) bool {
		return l.ticks[i].elapsed >= times[at]
	}}
}

// byTest learns a tree of whether a tick leads to a state, and returns its test.
func (l *transitionLearner) byTest(to int) exit {
	m := *l.inputs
	m.Labels = lists.Map(l.ticks, func(t tick) uint16 { return uint16(cell.Bit(int(t.to) == to)) })
	rows := slices.Clone(l.open)
	learn := func(level int) *tree.Node {
		const maxDepth, work = 8, 20e6
		settings := grow.Settings{Tariff: sizing.Tariff(&m, level), MaxDepth: maxDepth}
		settings.Columns, settings.MinWeight, settings.Priced = l.Columns, 1, true
		grower := grow.New(l.ctx, &m, settings)
		return grower.Search(grower.Extend(&tree.Node{}, rows), rows, grow.Budget{Usual: work, Most: work})
	}
	root := learn(0)
	// A short log has few exits; a small tree that explains all of them will do.
	const short, small = 1000, 3
	if root.Errors() > 0 && m.Len() < short {
		if exact := learn(sizing.LowestLevel); exact.Errors() == 0 && exact.Leaves() <= small {
			root = exact
		}
	}
	root = fit.Fitter{Matrix: &m, MinWeight: 1}.Round(root, rows)
	l.Word(root)
	test, size := render.Condition(l.Inputs, root)
	if size == 0 {
		return exit{}
	}
	return exit{Transition: runtime.Transition{If: &test}, size: size, fires: func(i int32) bool {
		return root.Find(&m, i).Counts.Top() == 1
	}}
}
