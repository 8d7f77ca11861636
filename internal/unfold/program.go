// Package unfold follows every way that a tick can go.
//
// The runtime rolls its dice and knows its inputs and its clock. Here the dice
// are all tried, with their odds, and the inputs and the clock may be left open.
// That is what it takes to find a brain's policy, to prove two brains alike, and
// to follow a log whose rolls were not recorded. The tests hold it to the runtime.
package unfold

import (
	"math"

	"github.com/playtree/playtree/runtime"
)

// None stands for no node, test, knob or action.
const None = -1

// A Program is a brain with every "use" written out. It points into the
// definition that it was compiled from.
type Program struct {
	Def *runtime.Definition
	// Nodes are in pre-order, state by state.
	Nodes []Node
	// Tests, Knobs and Dice stand once each, however often their tree is used.
	Tests []Test
	Knobs []Knob
	Dice  []Die
	// States has one nameless state for a brain without any.
	States []State
	// Plain says that the brain has only tests, dice and actions, so that
	// nothing outlasts an action.
	Plain bool
}

// Op says what a node does.
type Op uint8

// The kinds of node: those of the language, and three more.
const (
	Action Op = iota
	If
	Random
	Use
	Check
	Pass
	Fail
	Sequence
	Selector
	Priority
	Invert
	UntilFail
	Timeout
	Cooldown
	Wait
	Fallback // a tree's body, then its security leaf
	Exit     // a transition
	Idle     // where a state's tree has ended without an action
)

var ops = map[runtime.Kind]Op{
	runtime.KindAction: Action, runtime.KindIf: If, runtime.KindRandom: Random, runtime.KindUse: Use,
	runtime.KindCheck: Check, runtime.KindPass: Pass, runtime.KindFail: Fail, runtime.KindSequence: Sequence,
	runtime.KindSelector: Selector, runtime.KindPriority: Priority, runtime.KindInvert: Invert,
	runtime.KindUntilFail: UntilFail, runtime.KindTimeout: Timeout, runtime.KindCooldown: Cooldown,
	runtime.KindWait: Wait,
}

// A Node is one step of a written-out tree.
type Node struct {
	Op Op
	// Arg is an Action's action, a Random's die, or an Exit's state.
	Arg int32
	// Test is a Check's or an Exit's test, or the timer of any node that has one.
	Test int32
	// Guard is the test of the "if" branch whose body this is.
	Guard int32
	// End is the node after the last descendant.
	Parent, End int32
	Children    []int32
	State       int32
	// Line is the node's own; Head is that of the branch or the tree that it is
	// the body of, or 0.
	Line, Head int32
	// Uses is the tree that a "use" names.
	Uses string
}

// Holds reports whether other is the node id or lies under it.
func (p *Program) Holds(id, other int32) bool { return id <= other && other < p.Nodes[id].End }

// A State is a tree and its ways out.
type State struct {
	Name       string
	Root, Idle int32
	// Exits are the "if" and "after" transitions; Done is "when done", or None.
	Exits []int32
	Done  int32
}

// A Knob is a number that a designer can turn: a constant, or one threshold or time.
type Knob struct {
	Value float64
	Const string
	Line  int
	// Source is nil for a constant.
	Source *runtime.Number
	// Tests are those that use it.
	Tests []int32
}

// A Die is a "random" node's odds.
type Die struct {
	Source *runtime.Node
	Odds   []float64
}

type compiler struct {
	*Program
	inputs, actions map[string]int32
	trees           map[string]*runtime.Tree
	tests           map[*runtime.Test]int32
	numbers         map[*runtime.Number]int32 // timers' tests
	consts          map[string]int32
	dice            map[*runtime.Node]int32
	state           int32
}

// Compile writes out a definition that a [runtime.Brain] gave. Its inputs and
// actions may have been replaced by longer lists; an enum's values by others.
func Compile(def *runtime.Definition) *Program {
	c := compiler{
		Program: &Program{Def: def, Plain: len(def.States) == 0},
		inputs:  map[string]int32{}, actions: map[string]int32{}, trees: map[string]*runtime.Tree{},
		tests: map[*runtime.Test]int32{}, numbers: map[*runtime.Number]int32{},
		consts: map[string]int32{}, dice: map[*runtime.Node]int32{},
	}
	for i, in := range def.Inputs {
		c.inputs[in.Name] = int32(i)
	}
	for i, a := range def.Actions {
		c.actions[a.Name] = int32(i)
	}
	for i := range def.Trees {
		c.trees[def.Trees[i].Name] = &def.Trees[i]
	}
	for _, k := range def.Consts {
		c.consts[k.Name] = int32(len(c.Knobs))
		c.Knobs = append(c.Knobs, Knob{Value: k.Value, Const: k.Name, Line: k.Line})
	}
	if len(def.States) == 0 {
		c.addState("", &def.Trees[0], nil, nil)
	}
	states := map[string]int32{}
	for i, s := range def.States {
		states[s.Name] = int32(i)
	}
	for i := range def.States {
		c.addState(def.States[i].Name, &def.States[i].Tree, def.States[i].Transitions, states)
	}
	return c.Program
}

func (c *compiler) addState(name string, tree *runtime.Tree, transitions []runtime.Transition, states map[string]int32) {
	c.state = int32(len(c.States))
	s := State{Name: name, Root: c.tree(tree, None), Done: None}
	s.Idle = c.add(Idle, None, tree.Line)
	for i := range transitions {
		tr := &transitions[i]
		id := c.add(Exit, None, tr.Line)
		c.Nodes[id].Arg = states[tr.To]
		switch {
		case tr.If != nil:
			c.Nodes[id].Test = c.test(tr.If, tr.Line)
		case tr.After != nil:
			c.Nodes[id].Test = c.timer(tr.After, nil, tr.Line)
		case s.Done == None:
			s.Done = id
		}
		if !tr.Done {
			s.Exits = append(s.Exits, id)
		}
	}
	c.States = append(c.States, s)
}

func (c *compiler) add(op Op, parent int32, line int) int32 {
	id := int32(len(c.Nodes))
	c.Nodes = append(c.Nodes, Node{Op: op, Test: None, Guard: None, Parent: parent, End: id + 1, State: c.state, Line: int32(line)})
	if parent != None {
		c.Nodes[parent].Children = append(c.Nodes[parent].Children, id)
	}
	return id
}

// tree wraps a tree in a Use, or in a Fallback if it has one.
func (c *compiler) tree(t *runtime.Tree, parent int32) int32 {
	id := c.add(Use, parent, t.Line)
	c.node(&t.Body, id)
	if t.Fallback != nil {
		c.Nodes[id].Op = Fallback
		c.node(t.Fallback, id)
	}
	c.Nodes[id].End = int32(len(c.Nodes))
	return id
}

func (c *compiler) node(n *runtime.Node, parent int32) int32 {
	op := ops[n.Kind]
	id := c.add(op, parent, n.Line)
	c.Plain = c.Plain && op <= Use
	switch op {
	case Action:
		c.Nodes[id].Arg = c.actions[n.Name]
	case Use:
		c.Nodes[id].Uses = n.Name
		c.tree(c.trees[n.Name], id)
	case Random:
		c.Nodes[id].Arg = c.die(n)
	case Check:
		c.Nodes[id].Test = c.test(n.Test, n.Line)
	case Timeout, Cooldown, Wait:
		c.Nodes[id].Test = c.timer(n.Seconds, n.MaxSeconds, n.Line)
	}
	for i := range n.Branches {
		b := &n.Branches[i]
		child := c.node(&b.Body, id)
		c.Nodes[child].Head = int32(b.Line)
		if b.Test != nil {
			c.Nodes[child].Guard = c.test(b.Test, b.Line)
		}
	}
	for i := range n.Children {
		c.node(&n.Children[i], id)
	}
	c.Nodes[id].End = int32(len(c.Nodes))
	return id
}

func (c *compiler) die(n *runtime.Node) int32 {
	if id, ok := c.dice[n]; ok {
		return id
	}
	total := 0.0
	for _, b := range n.Branches {
		total += float64(b.Weight)
	}
	die := Die{Source: n}
	for _, b := range n.Branches {
		die.Odds = append(die.Odds, float64(b.Weight)/total)
	}
	c.dice[n] = int32(len(c.Dice))
	c.Dice = append(c.Dice, die)
	return c.dice[n]
}

// Micros rounds seconds to whole microseconds, as the runtime's clock does.
func Micros(seconds float64) int64 {
	if seconds > 0 {
		return int64(float64(math.Min(seconds, 1e6)*1e6) + 0.5)
	}
	return 0
}
