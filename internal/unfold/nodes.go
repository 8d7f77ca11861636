package unfold

import (
	"slices"

	"github.com/playtree/playtree/runtime"
)

// What each kind of node does on a tick. Running always reaches the top, so a
// node writes its memory as it returns that.

func (m *Machine) run(id int32) runtime.Result {
	for {
		if m.Visit != nil {
			m.Visit(id)
		}
		n := &m.Nodes[id]
		switch n.Op {
		case If:
			if id = m.branch(n); id == None {
				return runtime.Failure
			}
		case Use:
			id++
		case Random:
			id = m.roll(id, n)
		case Action:
			if m.resume == id && m.result != runtime.Running {
				return m.result
			}
			m.out.Leaf, m.out.Action = id, n.Arg
			return runtime.Running
		default:
			return m.runComposite(id, n)
		}
	}
}

func (m *Machine) runComposite(id int32, n *Node) runtime.Result {
	switch n.Op {
	case Pass:
		return runtime.Success
	case Check:
		if m.holds(n.Test) {
			return runtime.Success
		}
	case Sequence:
		return m.inOrder(id, n, runtime.Success)
	case Selector:
		return m.inOrder(id, n, runtime.Failure)
	case Priority:
		return m.priority(id, n)
	case Fallback:
		resumed := m.Holds(id+1, m.resume)
		if r := m.run(id + 1); r != runtime.Failure || resumed {
			return r
		}
		return m.run(n.Children[1])
	case Invert:
		return [...]runtime.Result{runtime.Success: runtime.Failure, runtime.Failure: runtime.Success}[m.run(id+1)]
	case UntilFail:
		return m.untilFail(id)
	case Timeout, Wait:
		return m.timed(id, n)
	case Cooldown:
		return m.cooldown(id)
	}
	return runtime.Failure
}

func (m *Machine) branch(n *Node) int32 {
	for _, child := range n.Children {
		if guard := m.Nodes[child].Guard; guard == None || m.holds(guard) {
			return child
		}
	}
	return None
}

// resumedChild returns the place among n's children of the one that was running, or None.
func (m *Machine) resumedChild(id int32, n *Node) int {
	if m.resume == id || !m.Holds(id, m.resume) {
		return None
	}
	after, _ := slices.BinarySearch(n.Children, m.resume+1)
	return after - 1
}

func (m *Machine) roll(id int32, n *Node) int32 {
	if i := m.resumedChild(id, n); i != None {
		return n.Children[i]
	}
	child := n.Children[m.choose(m.Dice[n.Arg].Odds)]
	m.rolls = append(m.rolls, child)
	return child
}

// inOrder runs children for as long as they end in goOn.
func (m *Machine) inOrder(id int32, n *Node, goOn runtime.Result) runtime.Result {
	for _, child := range n.Children[max(0, m.resumedChild(id, n)):] {
		if r := m.run(child); r != goOn {
			return r
		}
	}
	return goOn
}

func (m *Machine) priority(id int32, n *Node) runtime.Result {
	running := m.resumedChild(id, n)
	marked := func(i int) bool { return i <= running && slices.Contains(m.before.Marks, n.Children[i]) }
	for i, child := range n.Children {
		if i < running && marked(i) {
			continue
		}
		r := m.run(child)
		if r == runtime.Running {
			for j := range i + 1 {
				if marked(j) || j == i && m.out.Action != None {
					m.out.Marks = append(m.out.Marks, n.Children[j])
				}
			}
		}
		if r != runtime.Failure {
			return r
		}
	}
	return runtime.Failure
}

func (m *Machine) untilFail(id int32) runtime.Result {
	for {
		resumed := m.Holds(id+1, m.resume)
		switch m.run(id + 1) {
		case runtime.Running:
			return runtime.Running
		case runtime.Failure:
			return runtime.Success
		}
		if !resumed {
			m.out.Leaf = id
			return runtime.Running
		}
		m.resume = None
	}
}

// timed runs a wait or a timeout.
func (m *Machine) timed(id int32, n *Node) runtime.Result {
	var elapsed int64
	if m.Holds(id, m.resume) {
		elapsed, _ = m.before.elapsed(id)
	}
	switch due := m.due(id, elapsed); {
	case due && n.Op == Wait:
		return runtime.Success
	case due:
		return runtime.Failure
	case n.Op == Wait:
		m.out.Leaf = id
	default:
		if r := m.run(id + 1); r != runtime.Running {
			return r
		}
	}
	m.out.Timers = append(m.out.Timers, Timer{id, elapsed})
	return runtime.Running
}

func (m *Machine) cooldown(id int32) runtime.Result {
	if elapsed, ok := m.out.elapsed(id); ok && !m.due(id, elapsed) {
		return runtime.Failure
	}
	r := m.run(id + 1)
	if r != runtime.Running {
		m.out.Timers = append(slices.DeleteFunc(m.out.Timers, func(t Timer) bool { return t.Node == id }), Timer{Node: id})
	}
	return r
}
