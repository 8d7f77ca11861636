package runtime

// What each kind of node does on a tick.

func (t *ticker) act(id int32, n *node) Result {
	result := Running
	if t.resume == id {
		result = min(t.result, Failure)
	}
	if t.trace != nil {
		t.tellAction(id, result)
	}
	if result == Running {
		t.agent.leaf, t.agent.action = id, n.arg
	}
	return result
}

func (t *ticker) random(id int32, n *node) Result {
	child := t.resumedChild(id)
	if child == None {
		nodes := t.brain.nodes
		roll := int32(t.agent.dice.roll(int64(n.arg)))
		for child = id + 1; roll >= nodes[child].weight; child = nodes[child].end {
			roll -= nodes[child].weight
		}
	}
	if t.trace != nil {
		t.tellPick(id, child)
	}
	return t.run(child)
}

// inOrder runs children for as long as they end in goOn.
func (t *ticker) inOrder(id int32, n *node, goOn Result) Result {
	for child := max(id+1, t.resumedChild(id)); child < n.end; child = t.brain.nodes[child].end {
		if r := t.run(child); r != goOn {
			return r
		}
	}
	return goOn
}

func (t *ticker) priority(id int32, n *node) Result {
	a, nodes := t.agent, t.brain.nodes
	running := t.resumedChild(id)
	kept := n.arg // marks from here on are left over from earlier runs
	for child, mark := id+1, n.arg; child < n.end; child, mark = nodes[child].end, mark+1 {
		if child <= running {
			kept = mark + 1
		}
		if child < running && a.marked(mark) {
			continue
		}
		r := t.run(child)
		if r == Running {
			for ; kept <= mark; kept++ {
				a.mark(kept, false)
			}
			if a.action != None {
				a.mark(mark, true)
			}
		}
		if r != Failure {
			return r
		}
	}
	return Failure
}

func (t *ticker) fallback(id int32) Result {
	body := id + 1
	resumed := t.resumes(body)
	if r := t.run(body); r != Failure || resumed {
		return r
	}
	t.tell(id, "nothing else can run, so the fallback does")
	return t.run(t.brain.nodes[body].end)
}

func (t *ticker) untilFail(id int32) Result {
	for {
		resumed := t.resumes(id + 1)
		switch t.run(id + 1) {
		case Running:
			return Running
		case Failure:
			return Success
		}
		if !resumed {
			t.tell(id, "until_fail: the round took no time, so the next one waits for the next tick")
			t.agent.leaf = id
			return Running
		}
		t.resume = None
	}
}

func (t *ticker) timeout(id int32, n *node) Result {
	a := t.agent
	deadline := a.clock + n.micros
	if t.resumes(id) {
		deadline = a.timers[n.arg]
	}
	if a.clock >= deadline {
		t.tell(id, "timeout: the time is up")
		return Failure
	}
	r := t.run(id + 1)
	if r == Running {
		a.timers[n.arg] = deadline
	}
	return r
}

func (t *ticker) cooldown(id int32, n *node) Result {
	a := t.agent
	if left := a.timers[n.arg] - a.clock; left > 0 {
		t.tellTime(id, "cooldown", left)
		return Failure
	}
	r := t.run(id + 1)
	if r != Running {
		a.timers[n.arg] = a.clock + n.micros
	}
	return r
}

func (t *ticker) wait(id int32, n *node) Result {
	a := t.agent
	wakes := a.wakes
	if t.resume != id {
		wakes = a.clock + a.dice.duration(n.micros, n.spread)
	}
	if a.clock >= wakes {
		t.tell(id, "wait: over")
		return Success
	}
	t.tellTime(id, "wait", wakes-a.clock)
	a.leaf, a.wakes = id, wakes
	return Running
}
