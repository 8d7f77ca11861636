package compose

import (
	"cmp"
	"maps"
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/round"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// A joint is a moment at which a tree could cut into what one of its leaves began:
// after an action that has a next step or, if running is set, during one.
type joint struct {
	action  int
	running bool
}

// A crossing is a joint at which one turn to a leaf is no longer taken.
type crossing struct {
	joint
	leaf *leaf
	turn int
}

// crossings counts how often play went on at each crossing, and how often it was met,
// beyond what the tree would have gone on with anyway.
type crossings map[crossing]*struct{ wentOn, met float64 }

// eachJoint visits the rows at the joints of all that a leaf explains.
func (d *Draft) eachJoint(visit func(j joint, from *leaf, row int32, wentOn bool)) {
	for _, r := range d.Runs {
		cuttable := d.Fixed[r.Action] && !d.Lengths[r.Action].Commit
		if !cuttable && d.Followers[r.Action] == nil && d.Times[r.Action] == 0 {
			continue
		}
		from := d.origin(r.Rows[len(r.Rows)-1])
		if from == nil || r.Next < 0 || !d.SameState(r.Rows[0], r.Next) {
			continue
		}
		for _, row := range r.Rows[1:] {
			switch from := d.origin(d.Before[row]); {
			case from == nil:
			case !d.Starts[row] && cuttable:
				visit(joint{r.Action, true}, from, row, true)
			case d.Starts[row] && d.Followers[r.Action] != nil: // it was chosen again
				visit(joint{r.Action, false}, from, row, false)
			}
		}
		switch {
		case d.Results[r.Next] == runtime.Running && cuttable:
			visit(joint{r.Action, true}, from, r.Next, false)
		case d.Results[r.Next] == runtime.Success && (d.Followers[r.Action] != nil || d.Finished(r.Next) < 0):
			visit(joint{r.Action, false}, from, r.Next, !d.Chosen[r.Next] && d.Action(r.Next) >= 0)
		}
	}
}

// ignored returns the crossings at which play takes no notice of the test.
func (d *Draft) ignored() map[crossing]bool {
	all := crossings{}
	d.eachJoint(func(j joint, from *leaf, row int32, wentOn bool) {
		c := crossing{j, from, from.departure(row)}
		if c.turn < 0 || d.Told[row] {
			return
		}
		if all[c] == nil {
			all[c] = &struct{ wentOn, met float64 }{}
		}
		anyway := d.oddsOfGoingOn(j, row)
		all[c].met += 1 - anyway
		all[c].wentOn += feature.Truth(wentOn) - anyway
	})
	// A next step may also be left out for a check of its own, so a lower share will do.
	const fewest, mostly, ofSteps = 3, 0.7, 0.15
	ignored := map[crossing]bool{}
	for c, n := range all {
		if share := n.wentOn / n.met; n.wentOn >= fewest && (share >= mostly || !c.running && share >= ofSteps) {
			ignored[c] = true
		}
	}
	return ignored
}

// oddsOfGoingOn returns the odds that the leaf which a row reaches keeps a running action,
// as one does that chooses the same action.
func (d *Draft) oddsOfGoingOn(j joint, row int32) float64 {
	if !j.running {
		return 0
	}
	l := d.leafOf(row)
	if l == nil || !slices.Contains(l.actions, j.action) {
		return 0
	}
	if len(l.actions) == 1 || l == d.leafOf(d.Before[row]) {
		return 1
	}
	total := 0
	for _, face := range l.node.Branches {
		total += face.Weight
	}
	return float64(l.node.Branches[slices.Index(l.actions, j.action)].Weight) / float64(total)
}

// goesOn returns the test that holds at a joint where play is to go on, or nil if that is
// left to dice. It is in a brain's own words, but for the checks.
func (d *Draft) goesOn(j joint, steps Steps) *runtime.Test {
	doing := runtime.Test{Op: runtime.OpDoing, Action: d.Names[j.action]}
	if j.running {
		seconds := d.Lengths[j.action].Seconds
		return new(feature.Join(runtime.OpAnd, doing, runtime.Test{
			Op: runtime.OpLess, Left: &runtime.Expr{Op: runtime.ExprSince, Name: doing.Action},
			Number: &runtime.Number{Value: round.Between(seconds-0.8*d.Frame, seconds-0.1*d.Frame)},
		}))
	}
	switch next, has := steps[j.action]; {
	case !has || next.choice != nil:
		return nil
	case next.check != nil:
		return new(feature.Join(runtime.OpAnd, doing, *next.check))
	}
	return &doing
}

// Finish writes the combos and timeouts into the trees. The draft is of no use afterwards.
//
// An "if" is asked again on every tick, and a game seldom does that within a combo. So
// each test that play ignores there is widened to keep the branch. That cannot be done
// for a combo which several leaves begin, as "doing" does not say which one did; its
// later steps get branches of their own instead.
func (d *Draft) Finish(steps Steps, commits []int) {
	ignored := slices.SortedFunc(maps.Keys(d.ignored()), func(a, b crossing) int {
		return cmp.Or(slices.Index(d.leaves, a.leaf)-slices.Index(d.leaves, b.leaf), a.turn-b.turn, a.action-b.action,
			cell.Bit(a.running)-cell.Bit(b.running))
	})
	type place struct {
		leaf *leaf
		turn int
	}
	widened, order := map[place][]joint{}, []place{}
	apart, at := make([][]joint, len(d.bodies)), slices.Repeat([]int{len(d.leaves)}, len(d.bodies))
	for _, c := range ignored {
		if c.running && slices.Contains(commits, c.action) {
			continue
		}
		joints := []joint{c.joint}
		if !c.running {
			joints = d.jointsOf(c.leaf, c.action)
		}
		if state, p := c.leaf.state, (place{c.leaf, c.turn}); d.leavesWith(state, c.action) > 1 {
			apart[state] = lists.Distinct(append(apart[state], joints...))
			at[state] = min(at[state], c.leaf.path[c.turn].branch)
		} else {
			if widened[p] == nil {
				order = append(order, p)
			}
			widened[p] = lists.Distinct(append(widened[p], joints...))
		}
	}
	for _, p := range order {
		d.widen(p.leaf.path[p.turn], widened[p], steps)
	}
	for _, l := range d.leaves {
		for i, face := range faces(l.node) {
			after := joint{action: l.actions[i]}
			if !slices.Contains(apart[l.state], after) || d.goesOn(after, steps) == nil {
				note := face.Note
				*face = d.combo(after.action, steps)
				face.Note = note
			}
			// Among dice, "pass" would end at once, and have them rolled again on the next tick.
			if face.Name == cell.NoAction && len(l.actions) > 1 && d.Frames {
				*face = runtime.Node{
					Kind: runtime.KindWait, Seconds: &runtime.Number{Value: cmp.Or(l.every, core.MaxSeconds)},
				}
			}
		}
		d.timeOut(l)
	}
	for state, joints := range apart {
		d.addBranches(d.bodies[state], at[state], joints, steps)
	}
}

// stepsFrom returns an action and all that may follow it.
func (d *Draft) stepsFrom(action int) []int {
	all := []int{action}
	for _, next := range d.Followers[action] {
		all = append(all, d.stepsFrom(next)...)
	}
	return all
}

// jointsOf returns all the joints between the steps of a leaf's combos that hold an action.
func (d *Draft) jointsOf(l *leaf, action int) (joints []joint) {
	for _, first := range l.actions {
		steps := d.stepsFrom(first)
		for _, step := range steps {
			if slices.Contains(steps, action) && d.Followers[step] != nil {
				joints = append(joints, joint{action: step})
			}
		}
	}
	return joints
}

func (d *Draft) leavesWith(state, action int) (count int) {
	leadsThere := func(first int) bool { return slices.Contains(d.stepsFrom(first), action) }
	for _, l := range d.leaves {
		if l.state == state && slices.ContainsFunc(l.actions, leadsThere) {
			count++
		}
	}
	return count
}

func (d *Draft) widen(t turn, joints []joint, steps Steps) {
	var tests []runtime.Test
	for _, j := range joints {
		if test := d.goesOn(j, steps); test != nil {
			tests = append(tests, *test)
		}
	}
	switch {
	case tests == nil:
	case t.answer:
		*t.test = feature.Join(runtime.OpOr, append([]runtime.Test{*t.test}, tests...)...)
	default:
		*t.test = feature.Join(runtime.OpAnd, *t.test, feature.Not(feature.Join(runtime.OpOr, tests...)))
	}
}

// addBranches gives each joint a branch of a tree's outermost chain, from some position on.
func (d *Draft) addBranches(body *runtime.Node, at int, joints []joint, steps Steps) {
	var branches []runtime.Branch
	for _, j := range joints {
		test, next := d.goesOn(j, steps), j.action
		if test == nil {
			continue
		}
		if !j.running {
			next = d.Followers[j.action][0]
		}
		b := runtime.Branch{Test: test, Body: runtime.Node{Kind: runtime.KindAction, Name: d.Names[next]}}
		if !j.running && d.goesOn(joint{action: next}, steps) == nil {
			b.Body = d.combo(next, steps)
		}
		branches = append(branches, b)
	}
	if branches != nil {
		body.Branches = slices.Insert(body.Branches, at, branches...)
	}
}
