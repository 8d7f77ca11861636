package runtime

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// What each kind of node is, in the core's terms. This is the one place that
// knows its tick rule.

func (l *lowerer) node(n *Node, parent int32) int32 {
	if n.Kind == KindUse {
		id := l.inline(l.trees[n.Name], parent)
		l.Nodes[id].Origin.Uses = slices.Insert(l.Nodes[id].Origin.Uses, 0, core.Text(n.Source))
		return id
	}
	id, outer := l.add(parent, n, core.Origin{Word: string(n.Kind), Text: core.Text(n.Source)}), l.depths
	children := l.rule(id, n)
	for i := range children {
		l.node(&children[i], id)
	}
	l.branches(id, n)
	l.depths, l.Nodes[id].End = outer, int32(len(l.Nodes))
	return id
}

// rule fills in a node, which begins as a gate that lets all through. It returns
// the children that are nodes of their own.
func (l *lowerer) rule(id int32, n *Node) []Node {
	c := &l.Nodes[id]
	switch n.Kind {
	case KindAction:
		c.Kind, c.Action = core.Act, l.actions[n.Name]
	case KindPass, KindUse:
	case KindFail:
		c.Inner = core.Failure
	case KindCheck:
		c.Test = l.test(n.Test, n.Line)
	case KindDo, KindSet:
		c.Writes = []core.Write{l.instant(n)}
	case KindParallel:
		for i := range n.Children[1:] {
			c.Writes = append(c.Writes, l.instant(&n.Children[i+1]))
		}
		return n.Children[:1]
	case KindIf:
		c.Kind = core.Branch
	case KindRandom:
		c.Kind, c.GoOn = core.Roll, core.Running
	case KindRandomSelector:
		c.Kind, c.GoOn, c.Mark = core.Roll, core.Failure, l.marksFor(len(n.Branches), n.Line)
	case KindRandomSequence:
		c.Kind, c.GoOn, c.Mark = core.Roll, core.Success, l.marksFor(len(n.Branches), n.Line)
	case KindSequence:
		c.Kind, c.GoOn = core.Series, core.Success
	case KindSelector:
		c.Kind, c.GoOn = core.Series, core.Failure
	case KindPriority:
		c.Kind, c.GoOn, c.Retry = core.Series, core.Failure, core.RetryUnacted
		c.Mark = l.marksFor(len(n.Children), n.Line)
	case KindInvert:
		c.Gives[core.Success], c.Gives[core.Failure] = core.Failure, core.Success
	case KindSucceed:
		c.Gives[core.Failure] = core.Success
	case KindUntilFail:
		l.loop(id, n, core.Success)
		c.Gives[core.Failure] = core.Success
	case KindRepeat:
		l.loop(id, n, core.Success)
	case KindRetry:
		l.loop(id, n, core.Failure)
	case KindWait:
		c.Inner, c.Else = core.Running, core.Success
		l.timed(id, n)
	case KindTimeout:
		l.timed(id, n)
	case KindCooldown:
		l.cooldown(id, n)
	case KindLimit:
		runs := l.slot(newSlot(core.Counter, "runs", id, l.lastingCell(n.Line)))
		c.Test = l.countTest(runs, n)
		c.Writes = []core.Write{{When: triggers[n.On], Op: core.Increase, Target: runs, Value: 1}}
	}
	if n.Reactive {
		c.Retry = core.RetryAll
	}
	return n.Children
}

var triggers = map[Trigger]core.When{
	OnEnd: core.OnEnd, OnSuccess: core.OnSuccess, OnFailure: core.OnFailure, OnStart: core.OnStart,
}

func (l *lowerer) branches(id int32, n *Node) {
	for i := range n.Branches {
		b := &n.Branches[i]
		guard, weight := int32(None), int32(None)
		if b.Test != nil {
			guard = l.test(b.Test, b.Line)
		} else if n.Kind != KindIf {
			weight = l.weight(b)
		}
		child := l.node(&b.Body, id)
		c := &l.Nodes[child]
		c.Guard, c.Weight, c.Origin.Head = guard, weight, core.Text(b.Source)
	}
	if n.Kind == KindIf && n.Branches[len(n.Branches)-1].Test != nil {
		otherwise := l.add(id, nil, core.Origin{Text: core.Text{Line: n.Line}})
		l.Nodes[otherwise].Inner = core.Failure
	}
}

// instant returns the write of a "do" or a "set".
func (l *lowerer) instant(n *Node) core.Write {
	if n.Kind == KindSet {
		v := l.names[n.Name]
		slot := l.Exprs[v.expr].Index
		return core.Write{When: core.OnEntry, Op: core.Store, Target: slot, Value: int64(v.code(n.Value))}
	}
	if _, ok := l.steps[n.Name]; !ok {
		l.steps[n.Name] = int32(len(l.steps))
	}
	return core.Write{When: core.OnEntry, Op: core.DoStep, Target: l.steps[n.Name]}
}

// timed makes a wait or a timeout: a gate that is open for a time, or for some ticks.
func (l *lowerer) timed(id int32, n *Node) {
	c := &l.Nodes[id]
	if c.Ask = core.AskEachTick; n.Late {
		c.Ask = core.AskAfterChild
	}
	if n.Count != nil {
		l.countUp(id, n, "ticks", core.OnRunning)
		return
	}
	slot := core.Slot{Kind: core.Deadline, Word: "wakes", Owner: id, Scoped: true, Cell: core.WaitCell}
	if n.Kind == KindTimeout {
		slot.Word, slot.Cell = "deadline", l.timeoutCell(n.Line)
	}
	slot.Least, slot.Most = l.number(n.Seconds, core.AsSeconds, n.Line), l.number(n.MaxSeconds, core.AsSeconds, n.Line)
	start := core.Write{When: core.OnEntry, Op: core.StartTimer, Target: l.slot(slot)}
	if n.Early {
		start.Op = core.StartEarly
	}
	c.Writes, c.Test = []core.Write{start}, l.timerTest(core.Pending, start.Target, slot.Least, slot.Most, n.Line)
}

func (l *lowerer) cooldown(id int32, n *Node) {
	slot := newSlot(core.Deadline, "ready", id, l.cooldownCell(n.Line))
	slot.Least = l.number(n.Seconds, core.AsSeconds, n.Line)
	if n.Cooled {
		slot.Started, slot.Initial = true, core.Micros(n.Seconds.Value)
	}
	c, ready := &l.Nodes[id], l.slot(slot)
	c.Test = l.timerTest(core.Due, ready, slot.Least, None, n.Line)
	c.Writes = []core.Write{{When: triggers[n.On], Op: core.StartTimer, Target: ready}}
}

func (l *lowerer) loop(id int32, n *Node, goOn core.Result) {
	c := &l.Nodes[id]
	c.Kind, c.GoOn, c.NextTick = core.Loop, goOn, n.NextTick
	switch {
	case n.MaxCount != nil:
		left := l.slot(core.Slot{
			Kind: core.Counter, Word: "rounds left", Owner: id, Scoped: true, Cell: l.countCell(n.Line),
			Least: l.number(n.Count, core.AsCount, n.Line), Most: l.number(n.MaxCount, core.AsCount, n.Line),
		})
		c.Test = l.slotTest(left, core.Greater, l.addExpr(core.Expr{Op: core.Literal}, nil), n.Line)
		c.Writes = []core.Write{
			{When: core.OnEntry, Op: core.StartCount, Target: left},
			{When: core.EachRound, Op: core.Increase, Target: left, Value: -1},
		}
	case n.Count != nil:
		l.countUp(id, n, "rounds", core.EachRound)
	}
}

// countUp has a node count some moments from its entry on, and test that they are fewer than its count.
func (l *lowerer) countUp(id int32, n *Node, word string, when core.When) {
	c, count := &l.Nodes[id], l.slot(core.Slot{
		Kind: core.Counter, Word: word, Owner: id, Scoped: true, Least: None, Most: None, Cell: l.countCell(n.Line),
	})
	c.Test = l.countTest(count, n)
	c.Writes = []core.Write{
		{When: core.OnEntry, Op: core.Store, Target: count},
		{When: when, Op: core.Increase, Target: count, Value: 1},
	}
}

func (l *lowerer) countTest(slot int32, n *Node) int32 {
	count := l.addExpr(core.Expr{Op: core.NumberValue, Index: l.number(n.Count, core.AsCount, n.Line)}, nil)
	return l.slotTest(slot, core.Less, count, n.Line)
}
