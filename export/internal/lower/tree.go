package lower

import "github.com/playtree/playtree/internal/core"

// A node is a node of the core, less the parts that its exported numbers rule out.
//
// The nodes that can be running are its leaves. They are numbered from 1 in order,
// so an agent resumes a node if its running leaf lies from first to last. Saved
// agents hold these numbers, so the rule for them never changes.
type node struct {
	core.Node
	id          int32 // its position in the program
	children    []*node
	first, last int // first > last where there is no leaf
	size        int
	acts        bool // has an action
	plain       bool // has only tests and actions, and so nothing to resume
}

func (n *node) hasLeaves() bool { return n.first <= n.last }

// canRun reports whether the node itself can be running.
func (n *node) canRun() bool { return n.IsLeaf() || n.Kind == core.Loop }

// each visits the node, and then those under it in order.
func (n *node) each(visit func(*node)) {
	visit(n)
	for _, c := range n.children {
		c.each(visit)
	}
}

// isInstant reports whether the node ends at once, whatever the inputs are.
func (n *node) isInstant() bool { return isBare(&n.Node) && n.Test == core.None }

// isCheck reports whether the node only asks a test.
func (n *node) isCheck() bool { return isBare(&n.Node) && n.Test != core.None && n.Writes == nil }

func isBare(n *core.Node) bool {
	return n.Kind == core.Gate && n.Children == nil && n.Inner != core.Running
}

var (
	unchanged = [3]core.Result{core.Running, core.Success, core.Failure}
	swapped   = [3]core.Result{core.Running, core.Failure, core.Success}
)

func isInversion(n *core.Node) bool {
	return n.Kind == core.Gate && n.Gives == swapped && n.Test == core.None && n.Writes == nil
}

// A pruner makes nodes. It leaves out a branch of weight 0, and all under a timer of no time.
type pruner struct {
	*core.Program
	leaves int
	// fixed holds the numbers that have to stay 0 for that to be right.
	fixed map[int32]bool
}

func (p *pruner) node(id int32) *node {
	n := &node{Node: p.simplified(p.Nodes[id]), id: id, first: p.leaves + 1, size: 1}
	if n.canRun() {
		p.leaves++
	}
	n.acts = n.Kind == core.Act
	n.plain = n.acts || n.Kind == core.Branch || n.Retry == core.RetryFallback || isBare(&n.Node) && n.Writes == nil
	for _, id := range n.Children {
		if weight := p.Nodes[id].Weight; weight != core.None && p.Values[weight] == 0 {
			p.fixed[weight] = true
			continue
		}
		c := p.node(id)
		n.children, n.size = append(n.children, c), n.size+c.size
		n.acts, n.plain = n.acts || c.acts, n.plain && c.plain
	}
	n.last = p.leaves
	return n
}

// simplified takes the child away from an inverted check, and from a gate that is
// open for no time.
func (p *pruner) simplified(n core.Node) core.Node {
	if isInversion(&n) {
		if c := (node{Node: p.Nodes[n.Children[0]]}); c.isCheck() && !c.Origin.Top {
			n.Test, n.Inner, n.Else, n.Gives, n.Children = c.Test, c.Else, c.Inner, unchanged, nil
		}
		return n
	}
	if n.Test == core.None || p.Tests[n.Test].Op != core.Pending {
		return n
	}
	t := &p.Tests[n.Test]
	if _, most := core.Limits(p.Values, t.Least, t.Most); most == 0 {
		p.fixed[t.Least], p.fixed[t.Most] = true, true
		n.Test, n.Inner, n.Slot, n.Writes, n.Children = core.None, n.Else, core.None, nil, nil
	}
	return n
}
