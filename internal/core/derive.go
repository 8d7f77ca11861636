package core

import (
	"errors"
	"maps"
	"slices"
)

// The policy is derived by sending fresh agents through the nodes. Agents that
// stand at the same place with the same memory go on together, so the graph is no
// larger than the tree, but for variables and for dice that pick again.

// ErrTooManyWays says that a first tick can go in too many ways to list.
var ErrTooManyWays = errors.New("its variables and random selectors let a first tick go in too many ways")

// A label stands for a choice that is yet to be made.
type label int32

// A crowd holds the agents at one place: for each memory, where they go next.
type crowd map[writes]label

type deriver struct {
	*Program
	policy Policy
	// bound has each label's choice; or, if negative, the complement of a label that stands for the same.
	bound []int32
	live  liveness
	state int32 // whose tree is running
	work  int
	// comesBack keeps the slots of nodes that a first tick may come back to.
	comesBack bool
}

// PolicyMayBeLarge reports whether [Program.Policy] may fail.
func (p *Program) PolicyMayBeLarge() bool {
	return slices.ContainsFunc(p.Slots, func(s Slot) bool { return s.Values != nil || s.Kind == Counter }) ||
		slices.ContainsFunc(p.Nodes, func(n Node) bool { return n.Kind == Roll && n.GoOn != Running })
}

// Policy derives the program's policy.
func (p *Program) Policy() (*Policy, error) {
	policy, err := p.derive(true)
	startsAgain := func(s State) bool { return s.Done != nil && p.States[s.Done.To].Root == s.Root }
	if err != nil && slices.ContainsFunc(p.States, startsAgain) {
		// A state that "when done" starts again may find any set of its cooldowns running.
		return p.derive(false)
	}
	return policy, err
}

func (p *Program) derive(comesBack bool) (*Policy, error) {
	d := deriver{Program: p, live: newLiveness(p), comesBack: comesBack, work: 250_000 + 4*len(p.Nodes)}
	// arrivals holds those who enter each state on this tick, and idle those whose tree ends there.
	arrivals, idle := make([]crowd, len(p.States)), make([][3]crowd, len(p.States))
	for i := range arrivals {
		arrivals[i], idle[i] = crowd{}, [3]crowd{{}, {}, {}}
	}
	for i := range p.States {
		s, at := &p.States[i], d.newLabel()
		d.policy.Roots = append(d.policy.Roots, int32(at))
		staying := crowd{"": at}
		for _, e := range s.Exits {
			staying = d.split(e.Test, None, staying, arrivals[e.To])
		}
		won, lost := idle[i][Success], idle[i][Failure]
		if d.state, d.live.root, d.live.next = int32(i), s.Root, None; s.Done != nil {
			won, lost, d.live.next = arrivals[s.Done.To], arrivals[s.Done.To], p.States[s.Done.To].Root
		}
		d.send(s.Root, staying, won, lost)
	}
	for i, s := range p.States {
		d.state, d.live.root, d.live.next = int32(i), s.Root, None
		d.send(s.Root, arrivals[i], idle[i][Success], idle[i][Failure])
		d.stop(idle[i][Success], None, Success)
		d.stop(idle[i][Failure], None, Failure)
	}
	if d.work < 0 {
		return nil, ErrTooManyWays
	}
	d.resolve(d.policy.Roots)
	for _, c := range d.policy.Choices {
		d.resolve(c.Next)
	}
	return &d.policy, nil
}

func (d *deriver) newLabel() label {
	d.bound = append(d.bound, 0)
	return label(len(d.bound) - 1)
}

// mix makes a label's choice by dice.
func (d *deriver) mix(at label, node int32, weights ...Weight) []int32 {
	c := Choice{Kind: Mix, Action: None, Test: None, Weights: weights, Node: node}
	for _, w := range weights {
		c.Total += w.Value
	}
	return d.bind(at, c, len(weights))
}

// bind makes a label's choice, with a new label for each of its ways on.
func (d *deriver) bind(at label, c Choice, ways int) []int32 {
	for range ways {
		c.Next = append(c.Next, int32(d.newLabel()))
	}
	d.bound[at] = int32(len(d.policy.Choices))
	d.policy.Choices = append(d.policy.Choices, c)
	return c.Next
}

func (d *deriver) resolve(labels []int32) {
	for i, at := range labels {
		end := at
		for d.bound[end] < 0 {
			end = ^d.bound[end]
		}
		for d.bound[at] < 0 {
			at, d.bound[at] = ^d.bound[at], d.bound[end]
		}
		labels[i] = d.bound[end]
	}
}

func (d *deriver) add(to crowd, memory writes, at label) {
	if known, ok := to[memory]; ok {
		d.bound[at] = ^int32(known)
	} else {
		to[memory] = at
	}
}

// each visits a crowd in a fixed order, for as long as there is work left.
func (d *deriver) each(c crowd, visit func(writes, label)) {
	for _, memory := range slices.Sorted(maps.Keys(c)) {
		if d.work < 0 {
			return
		}
		visit(memory, c[memory])
	}
}

func (d *deriver) stop(c crowd, node int32, result Result) {
	all := crowd{}
	d.each(c, func(_ writes, at label) { d.add(all, "", at) })
	if at, ok := all[""]; ok {
		stop := Choice{Kind: Stop, Action: d.ActionAt(node), State: d.state, Result: result, Test: None, Node: node}
		d.bind(at, stop, 0)
	}
}

// split adds to yes the agents for which a test holds, and returns the rest.
func (d *deriver) split(id, node int32, c, yes crowd) (no crowd) {
	no = crowd{}
	switch t := &d.Tests[id]; {
	case !d.ReadsSlot(id):
		d.each(c, func(memory writes, at label) {
			next := d.bind(at, Choice{Kind: If, Action: None, Test: id, Node: node}, 2)
			d.add(yes, memory, label(next[0]))
			d.add(no, memory, label(next[1]))
		})
	case t.Op == Not:
		d.pour(d.split(t.Of[0], node, c, no), yes)
	case t.Op == Or:
		for _, part := range t.Of {
			c = d.split(part, node, c, yes)
		}
		return c
	case t.Op == And:
		for _, part := range t.Of {
			held := crowd{}
			d.pour(d.split(part, node, c, held), no)
			c = held
		}
		d.pour(c, yes)
	default:
		d.each(c, func(memory writes, at label) {
			if memory.answer(d.Program, id) {
				d.add(yes, memory, at)
			} else {
				d.add(no, memory, at)
			}
		})
	}
	return no
}

// pour moves one crowd into another.
func (d *deriver) pour(from, to crowd) {
	d.each(from, func(memory writes, at label) { d.add(to, memory, at) })
}

// send sends a crowd into a node, and adds those that succeed and fail at once to won and lost.
func (d *deriver) send(id int32, c, won, lost crowd) {
	if d.work -= len(c); len(c) == 0 {
		return
	}
	n, ends := &d.Nodes[id], [3]crowd{Success: won, Failure: lost}
	switch n.Kind {
	case Act:
		d.stop(c, id, Running)
	case Branch:
		for _, child := range n.Children {
			chosen := c
			if guard := d.Nodes[child].Guard; guard != None {
				chosen = crowd{}
				c = d.split(guard, child, c, chosen)
			}
			d.send(child, chosen, won, lost)
		}
	case Roll:
		d.roll(id, c, ends)
	case Series:
		for _, child := range n.Children {
			onward := ends
			onward[n.GoOn] = crowd{}
			d.send(child, c, onward[Success], onward[Failure])
			c = crowd{}
			d.each(onward[n.GoOn], func(memory writes, at label) {
				d.add(c, d.live.keep(memory, d.Nodes[child].End), at)
			})
		}
		d.pour(c, ends[n.GoOn])
	case Gate:
		d.gate(id, c, ends)
	case Loop:
		d.loop(id, c, ends)
	}
}

func (d *deriver) roll(id int32, c crowd, ends [3]crowd) {
	n, scope := &d.Nodes[id], Scope{Program: d.Program, Tuned: d.Values}
	for round := map[uint64]crowd{0: c}; len(round) > 0 && d.work >= 0; {
		again := map[uint64]crowd{}
		for _, tried := range slices.Sorted(maps.Keys(round)) {
			var left []int
			var weights []Weight
			for i, child := range n.Children {
				if w := scope.Weight(n, i, tried); w > 0 {
					left, weights = append(left, i), append(weights, Weight{d.Nodes[child].Weight, w})
				}
			}
			if left == nil {
				d.pour(round[tried], ends[n.GoOn])
				continue
			}
			d.each(round[tried], func(memory writes, at label) {
				for i, next := range d.mix(at, id, weights...) {
					onward := ends
					if key := tried | 1<<left[i]; n.GoOn != Running {
						if again[key] == nil {
							again[key] = crowd{}
						}
						onward[n.GoOn] = again[key]
					}
					d.send(n.Children[left[i]], crowd{memory: label(next)}, onward[Success], onward[Failure])
				}
			})
		}
		maps.DeleteFunc(again, func(_ uint64, c crowd) bool { return len(c) == 0 })
		round = again
	}
}

func (d *deriver) gate(id int32, c crowd, ends [3]crowd) {
	n := &d.Nodes[id]
	c = d.write(id, OnEntry, c)
	if n.Test != None {
		passed := crowd{}
		d.leave(id, d.split(n.Test, id, c, passed), ends[n.Else])
		c = passed
	}
	inner := [3]crowd{{}, {}, {}}
	if len(n.Children) > 0 {
		d.send(n.Children[0], c, inner[Success], inner[Failure])
	} else {
		inner[n.Inner] = c
	}
	d.stop(inner[Running], id, Running)
	succeeded := d.write(id, OnSuccess, d.write(id, OnStart, inner[Success]))
	d.leave(id, d.write(id, OnEnd, succeeded), ends[n.Gives[Success]])
	d.leave(id, d.write(id, OnEnd, d.write(id, OnFailure, inner[Failure])), ends[n.Gives[Failure]])
}

// loop follows the one round that a first tick has.
func (d *deriver) loop(id int32, c crowd, ends [3]crowd) {
	n, inner := &d.Nodes[id], [3]crowd{{}, {}, {}}
	d.send(n.Children[0], d.write(id, OnEntry, c), inner[Success], inner[Failure])
	other := Success + Failure - n.GoOn
	d.leave(id, inner[other], ends[n.Gives[other]])
	c = d.write(id, EachRound, inner[n.GoOn])
	if n.Test != None {
		again := crowd{}
		d.leave(id, d.split(n.Test, id, c, again), ends[n.GoOn])
		c = again
	}
	d.stop(c, id, Running)
}

// leave pours a crowd out of a node. A first tick does not come back to it, but
// by a "when done" that leads to its own state, so its slot is forgotten.
func (d *deriver) leave(id int32, from, to crowd) {
	slot := d.Nodes[id].Slot
	d.each(from, func(memory writes, at label) {
		if slot != None && (d.Slots[slot].Scoped || d.live.next != d.live.root || !d.comesBack) {
			memory = memory.with(d.Program, slot, d.Slots[slot].Initial)
		}
		d.add(to, memory, at)
	})
}

func (d *deriver) write(id int32, when When, c crowd) crowd {
	for _, w := range d.Nodes[id].Writes {
		if w.When != when || w.Op == DoStep {
			continue
		}
		after := crowd{}
		d.each(c, func(memory writes, at label) {
			least, most := w.Value, w.Value
			if w.Op == Increase {
				most += memory.value(d.Program, w.Target)
			} else if w.Op != Store {
				least, most = (&Scope{Program: d.Program, Tuned: d.Values}).Lengths(w.Target)
			}
			// A first tick has no time and one round, so it can only tell the least count from the rest.
			if w.Op == StartCount && least < most {
				next := d.mix(at, id, Weight{None, 1}, Weight{None, float64(most - least)})
				d.add(after, memory.with(d.Program, w.Target, least), label(next[0]))
				at = label(next[1])
			}
			d.add(after, memory.with(d.Program, w.Target, most), at)
		})
		c = after
	}
	return c
}
