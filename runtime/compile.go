package runtime

import (
	"fmt"
	"math"
)

// A program is a brain laid flat, with every "use" written out. Nodes are in
// pre-order, so a node's first child follows it and each child's end is its next
// sibling. That makes one number, the running leaf, enough to resume a whole
// path: a node is being resumed if the leaf lies between it and its end.
type program struct {
	nodes  []node
	atoms  []atom
	states []state // a brain without states has one, nameless
	// The debug data of nodes and atoms stands apart, out of a tick's way.
	nodeOrigins, atomOrigins []origin
}

type opcode uint8

const (
	opAction opcode = iota
	opPass
	opFail
	opIf
	opCheck
	opRandom
	opSequence
	opSelector
	opPriority
	opFallback
	opInvert
	opUntilFail
	opTimeout
	opCooldown
	opWait
)

var opcodes = map[Kind]opcode{
	KindAction: opAction, KindPass: opPass, KindFail: opFail, KindIf: opIf, KindCheck: opCheck,
	KindRandom: opRandom, KindSequence: opSequence, KindSelector: opSelector, KindPriority: opPriority,
	KindInvert: opInvert, KindUntilFail: opUntilFail, KindTimeout: opTimeout, KindCooldown: opCooldown,
	KindWait: opWait,
}

type node struct {
	op  opcode
	end int32
	// arg is an action, a timer, a priority's first mark, or a random node's
	// total weight.
	arg int32
	// weight is this node's own, under a random parent.
	weight int32
	test   jump
	// micros is a time, and spread is how much longer a wait may be.
	micros, spread int64
}

type state struct {
	name string
	root int32
	// decision is the jump that leads through the root's leading tests.
	decision jump
	exits    []exit // the "if" and "after" transitions
	done     exit   // to is -1 where there is no "when done"
}

type exit struct {
	to     int32
	timed  bool
	test   jump
	micros int64
	line   int
}

type origin struct {
	tree string
	line int
	test *Test
	// continues says that the atom's "no" leads to more values of the same test.
	continues bool
}

type compiler struct {
	program
	def     *Definition
	inputs  map[string]int32
	values  []map[string]int
	actions map[string]int32
	trees   map[string]*Tree
	tree    string // the one being compiled
	// Each cooldown has its own timer. Timeouts and priorities need theirs
	// only while they run, so theirs go by how many enclose them.
	cooldowns, timeouts, mostTimeouts, marks int32
	err                                      error
}

func compile(d *Definition) (program, error) {
	c := compiler{def: d, inputs: map[string]int32{}, actions: map[string]int32{}, trees: map[string]*Tree{}}
	for i, in := range d.Inputs {
		c.inputs[in.Name] = int32(i)
		c.values = append(c.values, positions(in.Values))
	}
	for i, a := range d.Actions {
		c.actions[a.Name] = int32(i)
	}
	for i := range d.Trees {
		c.trees[d.Trees[i].Name] = &d.Trees[i]
	}
	if len(d.States) == 0 {
		c.state("", &d.Trees[0], nil, nil)
	}
	names := make([]string, len(d.States))
	for i, s := range d.States {
		names[i] = s.Name
	}
	places := positions(names)
	for i := range d.States {
		c.state(names[i], &d.States[i].Tree, d.States[i].Transitions, places)
	}
	return c.program, c.err
}

func positions(names []string) map[string]int {
	m := make(map[string]int, len(names))
	for i, name := range names {
		m[name] = i
	}
	return m
}

func (c *compiler) state(name string, t *Tree, transitions []Transition, places map[string]int) {
	s := state{name: name, root: c.inline(t), done: exit{to: -1}}
	s.decision = c.enter(s.root)
	if c.nodes[s.root].op == opFallback {
		s.decision = c.enter(s.root + 1)
	}
	c.tree = t.Name
	for _, tr := range transitions {
		e := exit{to: int32(places[tr.To]), line: tr.Line}
		switch {
		case tr.If != nil:
			e.test = c.test(tr.If, tr.Line, holds, holdsNot)
			s.exits = append(s.exits, e)
		case tr.After != nil:
			e.timed, e.micros = true, micros(tr.After.Value)
			s.exits = append(s.exits, e)
		case s.done.to < 0:
			s.done = e
		}
	}
	c.states = append(c.states, s)
}

// micros rounds seconds to whole microseconds. What is not a time counts as 0.
func micros(seconds float64) int64 {
	if seconds > 0 {
		// The conversion keeps the product from being fused with the sum,
		// which would round differently on some processors.
		return int64(float64(math.Min(seconds, maxSeconds)*1e6) + 0.5)
	}
	return 0
}

func (c *compiler) add(op opcode, line int) int32 {
	id := int32(len(c.nodes))
	c.nodes = append(c.nodes, node{op: op, end: id + 1})
	c.nodeOrigins = append(c.nodeOrigins, origin{tree: c.tree, line: line})
	return id
}

func (c *compiler) inline(t *Tree) int32 {
	outer := c.tree
	c.tree = t.Name
	defer func() { c.tree = outer }()
	if t.Fallback == nil {
		return c.node(&t.Body)
	}
	id := c.add(opFallback, t.Fallback.Line)
	c.node(&t.Body)
	c.node(t.Fallback)
	c.nodes[id].end = int32(len(c.nodes))
	return id
}

func (c *compiler) node(n *Node) int32 {
	if n.Kind == KindUse {
		return c.inline(c.trees[n.Name])
	}
	flat := node{op: opcodes[n.Kind]}
	id := c.add(flat.op, n.Line)
	if n.Seconds != nil {
		flat.micros = micros(n.Seconds.Value)
	}
	if n.MaxSeconds != nil {
		flat.spread = micros(n.MaxSeconds.Value) - flat.micros
	}
	timeouts, marks := c.timeouts, c.marks
	switch n.Kind {
	case KindAction:
		flat.arg = c.actions[n.Name]
	case KindCheck:
		flat.test = c.test(n.Test, n.Line, holds, holdsNot)
	case KindIf:
		flat.test = c.branches(n)
	case KindRandom:
		for i := range n.Branches {
			child := c.node(&n.Branches[i].Body)
			c.nodes[child].weight = int32(n.Branches[i].Weight)
			flat.arg += c.nodes[child].weight
		}
	case KindCooldown:
		flat.arg = c.cooldowns
		c.cooldowns++
	case KindTimeout:
		c.timeouts++
		flat.arg, c.mostTimeouts = maxTimers-c.timeouts, max(c.mostTimeouts, c.timeouts)
	case KindPriority:
		flat.arg = c.marks
		c.marks += int32(len(n.Children))
	}
	c.checkMemory(n.Line)
	for i := range n.Children {
		c.node(&n.Children[i])
	}
	c.timeouts, c.marks = timeouts, marks
	flat.end = int32(len(c.nodes))
	c.nodes[id] = flat
	return id
}

func (c *compiler) checkMemory(line int) {
	switch {
	case c.err != nil:
	case c.cooldowns+c.mostTimeouts > maxTimers:
		c.err = &Error{Line: line, Message: fmt.Sprintf(
			"the brain needs more than %d timers: one for each use of a cooldown, and one for each level of nested timeouts", maxTimers)}
	case c.marks > maxMarks:
		c.err = &Error{Line: line, Message: fmt.Sprintf(
			"a priority and those around it have more than %d children; an if/elif chain has no such limit", maxMarks)}
	}
}

// branches compiles an "if" to jumps that end at the chosen child, or further
// down where that child is an "if" too.
func (c *compiler) branches(n *Node) jump {
	bodies := make([]jump, len(n.Branches))
	for i := range n.Branches {
		bodies[i] = c.enter(c.node(&n.Branches[i].Body))
	}
	last := len(bodies) - 1
	next := bodies[last]
	if n.Branches[last].Test == nil {
		last--
	} else {
		next = arriveAt(c.add(opFail, n.Line))
	}
	for i := last; i >= 0; i-- {
		next = c.test(n.Branches[i].Test, n.Branches[i].Line, bodies[i], next)
	}
	return next
}

func (c *compiler) enter(id int32) jump {
	if c.nodes[id].op == opIf {
		return c.nodes[id].test
	}
	return arriveAt(id)
}
