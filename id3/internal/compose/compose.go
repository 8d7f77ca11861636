// Package compose turns a tree of choices into one that plays as the log does. The
// tree of choices only says which action to start. This adds the later steps of combos,
// keeps its tests from cutting into what the log shows running on, and has dice rolled
// as often as they were.
//
// Tests name features by their keys throughout.
package compose

import (
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/runtime"
)

// A Log is a play, with a column for each feature that a tree may test.
type Log struct {
	*choices.Play
	Rounder
	// Skip is nil, or marks the rows that were not learned from.
	Skip []bool
}

func (l Log) column(key string) *dataset.Column {
	return l.Columns[slices.IndexFunc(l.Columns, func(c *dataset.Column) bool { return c.Name == key })]
}

func (l Log) skipped(row int32) bool { return l.Skip != nil && l.Skip[row] || l.Told[row] }

// A Draft is the trees of one brain while they are being composed: one for each code of
// the state column, or a single one. Its methods change them in place.
type Draft struct {
	Log
	bodies []*runtime.Node
	roots  []*fork
	leaves []*leaf
}

// A fork is a test of a tree, or else a leaf.
type fork struct {
	test            *runtime.Test
	holds           func(row int32) bool
	then, otherwise *fork
	leaf            *leaf
}

// A leaf is an action or dice.
type leaf struct {
	node  *runtime.Node
	state int
	// actions has one entry, or one for each face.
	actions []int
	path    []turn
	// every is the seconds after which its dice are rolled again, or 0.
	every float64
}

// A turn is a test on the way to a leaf, and the answer that leads there.
type turn struct {
	*fork
	answer bool
	// branch is the position, in the tree's outermost chain, of the branch that it is in.
	branch int
}

// New returns a draft of trees that hold only "if", "random", actions and "pass".
func New(log Log, bodies []*runtime.Node) *Draft {
	d := &Draft{Log: log, bodies: bodies}
	for state, body := range bodies {
		d.roots = append(d.roots, d.index(body, state, nil))
	}
	return d
}

func (d *Draft) index(n *runtime.Node, state int, path []turn) *fork {
	if n.Kind != runtime.KindIf {
		l := &leaf{node: n, state: state, path: path}
		for _, face := range faces(n) {
			l.actions = append(l.actions, slices.Index(d.Names, face.Name))
		}
		d.leaves = append(d.leaves, l)
		return &fork{leaf: l}
	}
	var first *fork
	next, outermost := &first, path == nil
	for i := range n.Branches {
		b := &n.Branches[i]
		if b.Test == nil {
			*next = d.index(&b.Body, state, path)
			break
		}
		f, branch := &fork{test: b.Test, holds: feature.Asker(*b.Test, d.column)}, i
		if !outermost {
			branch = path[len(path)-1].branch
		}
		f.then = d.index(&b.Body, state, append(slices.Clip(path), turn{f, true, branch}))
		*next, next, path = f, &f.otherwise, append(slices.Clip(path), turn{f, false, branch})
	}
	return first
}

// faces returns the actions of a leaf.
func faces(n *runtime.Node) (all []*runtime.Node) {
	if n.Kind == runtime.KindAction {
		return []*runtime.Node{n}
	}
	for i := range n.Branches {
		all = append(all, &n.Branches[i].Body)
	}
	return all
}

// leafOf returns the leaf that a row reaches, or nil if it is in no state.
func (d *Draft) leafOf(row int32) *leaf {
	f := d.roots[0]
	if len(d.roots) > 1 {
		state := d.Table.State.Code(int(row))
		if state < 0 {
			return nil
		}
		f = d.roots[state]
	}
	for f.leaf == nil {
		if f.holds(row) {
			f = f.then
		} else {
			f = f.otherwise
		}
	}
	return f.leaf
}

// origin returns the leaf that chose what goes on at a row, or nil if none explains it.
func (d *Draft) origin(row int32) *leaf {
	choice := d.Choice[row]
	if choice < 0 || d.Told[choice] {
		return nil
	}
	if l := d.leafOf(choice); l != nil && slices.Contains(l.actions, d.Action(choice)) {
		return l
	}
	return nil
}

// departure returns the position of the first turn to a leaf that a row does not take, or -1.
func (l *leaf) departure(row int32) int {
	return slices.IndexFunc(l.path, func(t turn) bool { return t.holds(row) != t.answer })
}

// Commits returns the actions that a log with results shows going on, time and again,
// where the tree would have chosen another, and next to never cut short.
func (d *Draft) Commits() (actions []int) {
	wentOn, cut := make([]int, len(d.Names)), make([]int, len(d.Names))
	for _, r := range d.Runs {
		if d.Endless(r.Action) || r.Next < 0 {
			continue
		}
		if d.Results[r.Next] == runtime.Running {
			cut[r.Action]++
		} else if from := d.origin(r.Rows[0]); from != nil && slices.ContainsFunc(r.Rows[1:], func(row int32) bool {
			now := d.leafOf(row)
			return now != from && now != nil && !slices.Contains(now.actions, r.Action)
		}) {
			wentOn[r.Action]++
		}
	}
	const fewest, rarely = 3, 20
	for action := range d.Names {
		if wentOn[action] >= fewest && rarely*cut[action] <= wentOn[action] {
			actions = append(actions, action)
		}
	}
	return actions
}
