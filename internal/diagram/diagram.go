// Package diagram draws a brain. [Flow] and [Outline] lower it to a [Picture]
// of boxes and edges, which prints itself as SVG, DOT or Mermaid.
package diagram

import (
	"strconv"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Picture is a whole brain, before any box has a place.
type Picture struct {
	// States holds a box for each state, the entry first. Their edges are the
	// transitions, so unlike the panels they may form cycles.
	States []*Box
	// Panels holds the root of each state's tree, then of each named tree, then
	// Names, unless that is bare.
	Panels []*Box
	// Names has under it the lets, the variables and whatever else the trees rely on.
	Names *Box
	// busiest is the most rows on any one edge.
	busiest float64
	// direction is the way that trees grow, as DOT and Mermaid both spell it.
	direction string
}

// Shape says what a box stands for.
type Shape string

// The shapes of box.
const (
	ShapeRoot   Shape = "root"   // the name of a tree, or of a state over its tree
	ShapeState  Shape = "state"  // a state among its transitions
	ShapeTest   Shape = "test"   // a question about inputs
	ShapeDice   Shape = "dice"   // a roll, or one of its odds
	ShapeGroup  Shape = "group"  // a node that orders or wraps others
	ShapeAction Shape = "action" // what the game is told to do
	ShapeUse    Shape = "use"    // a tree that is drawn elsewhere
	ShapePlain  Shape = "plain"  // a leaf that gives no action
)

// A Box is one thing drawn.
type Box struct {
	// ID is unique in its picture, and safe as an identifier in every format.
	ID    string
	Shape Shape
	Text  string
	// Source is where the box was written, with its comments.
	Source runtime.Source
	// Action describes the action of a ShapeAction box, and Colour is its
	// place in the brain's order of actions.
	Action runtime.Action
	Colour int
	// Weight is that of a branch of dice, in an outline.
	Weight *int
	// Link is the panel that a state or a use stands for.
	Link  *Box
	Edges []Edge
}

// Side says where an edge puts the box that it leads to.
type Side int

// A box has edges to its right, then either one edge down or any number under.
const (
	Right Side = iota // in a column to the right, the first on the same row
	Down              // straight below, as the next link of a chain
	Under             // below and indented
)

// Uncounted is the Rows of an edge whose traffic is not known.
const Uncounted = -1

// An Edge leads from a box to another.
type Edge struct {
	To    *Box
	Side  Side
	Label string
	Rows  float64
}

// caption is the edge's label with its traffic.
func (e Edge) caption() string {
	switch {
	case e.Rows == Uncounted:
		return e.Label
	case e.Label == "":
		return wording.Counted(Whole(e.Rows), "row")
	}
	return e.Label + " · " + wording.Counted(Whole(e.Rows), "row")
}

// A builder holds what both layouts need to turn nodes into boxes.
type builder struct {
	def     runtime.Definition
	traffic map[int]float64
	actions map[string]int
	trees   map[string]*Box
	boxes   int
}

// build makes the states and the panels' roots, which get their edges from grow.
func build(def runtime.Definition, traffic map[int]float64, grow func(*builder, runtime.Tree) []Edge) *Picture {
	b := &builder{def: def, traffic: traffic, actions: map[string]int{}, trees: map[string]*Box{}}
	for i, a := range def.Actions {
		b.actions[a.Name] = i
	}
	p, states := &Picture{direction: "TB"}, map[string]*Box{}
	for _, s := range def.States {
		p.Panels = append(p.Panels, b.box(ShapeRoot, "state "+s.Name, s.Source))
	}
	for i, s := range def.States {
		states[s.Name] = b.box(ShapeState, s.Name, s.Source)
		p.States, states[s.Name].Link = append(p.States, states[s.Name]), p.Panels[i]
	}
	for _, t := range def.Trees {
		b.trees[t.Name] = b.box(ShapeRoot, "tree "+t.Name, t.Source)
		p.Panels = append(p.Panels, b.trees[t.Name])
	}
	for i, s := range def.States {
		p.Panels[i].Edges = grow(b, s.Tree)
		p.States[i].Edges = lists.Map(s.Transitions, func(t runtime.Transition) Edge {
			return Edge{To: states[t.To], Label: b.trigger(t), Rows: b.rows(t.Source)}
		})
	}
	for _, t := range def.Trees {
		b.trees[t.Name].Edges = grow(b, t)
	}
	if p.Names = b.names(); p.Names.Edges != nil {
		p.Panels = append(p.Panels, p.Names)
	}
	for _, rows := range traffic {
		p.busiest = max(p.busiest, rows)
	}
	return p
}

func (b *builder) trigger(t runtime.Transition) string {
	switch {
	case t.If != nil:
		return "if " + b.test(t.If)
	case t.After != nil:
		return "after " + number(t.After) + " s"
	}
	return "when done"
}

func (b *builder) box(shape Shape, text string, source runtime.Source) *Box {
	b.boxes++
	return &Box{ID: "n" + strconv.Itoa(b.boxes), Shape: shape, Text: text, Source: source}
}

func (b *builder) rows(s runtime.Source) float64 {
	if b.traffic == nil {
		return Uncounted
	}
	return b.traffic[s.Line]
}

// branchRows is the traffic into a branch.
func (b *builder) branchRows(branch runtime.Branch) float64 {
	if !lasts(branch.Body) {
		return Uncounted
	}
	return b.rows(branch.Source)
}

// armRows is the traffic into a branch of dice. In an editor's file, all of them
// may have the line of the dice.
func (b *builder) armRows(dice runtime.Node, arm runtime.Branch) float64 {
	switch {
	case arm.Line != dice.Line:
		return b.branchRows(arm)
	case arm.Body.Line != dice.Line:
		return b.nodeRows(arm.Body)
	}
	return Uncounted
}

// nodeRows is the traffic into a node. An "if" shares its line with its first
// branch, so its own traffic is that of all of them.
func (b *builder) nodeRows(n runtime.Node) float64 {
	switch {
	case b.traffic == nil, !lasts(n):
		return Uncounted
	case n.Kind != runtime.KindIf && !IsBlock(n):
		return b.rows(n.Source)
	}
	sum := 0.0
	for _, branch := range n.Branches {
		sum += b.rows(branch.Source)
	}
	for _, child := range n.Children {
		sum += max(0, b.nodeRows(child))
	}
	return sum
}
