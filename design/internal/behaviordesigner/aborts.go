package behaviordesigner

import (
	"cmp"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// aborts returns a composite's abort type. With self, its conditionals are asked again while
// its own later children run; with lower, while the tasks to its right do.
func (t *task) aborts() (self, lower bool) {
	switch t.Get("abortType").String() {
	case "Self", "1":
		return true, false
	case "LowerPriority", "2":
		return false, true
	case "Both", "3":
		return true, true
	case "None", "0", "null":
	default:
		t.Asked["abortType"] = false
	}
	return false, false
}

// undecorated returns the first task at or under t that is no decorator.
func (t *task) undecorated() *task {
	for t.is(decorators...) && len(t.children) == 1 {
		t = t.children[0]
	}
	return t
}

// conditionalsOf counts the conditionals that are asked again while tasks to the right of t
// run. own says that t's parent watches its own.
func (c *converter) conditionalsOf(t *task, own bool) (count int) {
	t = t.undecorated()
	if t.children == nil {
		if own && c.role(t) == editor.Condition {
			return 1
		}
		return 0
	}
	if _, lower := t.aborts(); lower {
		for _, child := range t.children {
			count += c.conditionalsOf(child, true)
		}
	}
	return count
}

// checkNoAborts lists a composite whose children have no fixed order, if it has aborts.
func (c *converter) checkNoAborts(t *task) {
	self, _ := t.aborts()
	watched := func(child *task) bool { return c.conditionalsOf(child, self) > 0 }
	if len(t.children) > 1 && slices.ContainsFunc(t.children, watched) {
		c.Approximate(t.Origin, "conditionals under it abort its other children; here they do not")
	}
}

// A step is a child of a sequence or a selector. If again, it is asked again on each tick
// while later ones run. reset, if there is one, comes once before that.
type step struct {
	node  runtime.Node
	again bool
	reset []runtime.Node
}

func (t *task) kind() runtime.Kind { return runtime.Kind(strings.ToLower(t.class)) }

// join returns a sequence or a selector. Each run of steps that are asked again makes
// a reactive node with all that comes after it.
func (c *converter) join(o editor.Origin, kind runtime.Kind, steps []step) runtime.Node {
	var once, again, resets []runtime.Node
	for ; len(steps) > 0 && (!steps[0].again || len(steps) == 1); steps = steps[1:] {
		once = append(once, steps[0].node)
	}
	for ; len(steps) > 1 && steps[0].again; steps = steps[1:] {
		again, resets = append(again, steps[0].node), append(resets, steps[0].reset...)
	}
	if again == nil {
		return c.Series(o, kind, once)
	}
	again = append(again, c.join(o.Bare(), kind, steps))
	if once == nil && resets == nil {
		return c.Reactive(o, kind, again...)
	}
	reactive := c.Sequence(o.Bare(), append(resets, c.Reactive(o.Bare(), kind, again...))...)
	return c.Series(o, kind, append(once, reactive))
}

// steps converts t's children. followed says that they are written out in a parent of the
// same kind, whose later children they abort.
func (c *converter) steps(t *task, followed bool) (steps []step) {
	self, _ := t.aborts()
	var afterwards []step
	for i, child := range t.children {
		isLast := i == len(t.children)-1
		if isLast && !followed || c.conditionalsOf(child, self || followed) == 0 {
			steps = append(steps, step{node: c.node(child)})
			continue
		}
		if child.is(t.class) && child.instant && !c.isQuestion(child, true) {
			inner := c.steps(child, true)
			c.keepRest(child)
			steps = append(steps, inner...)
			continue
		}
		s := c.aborting(t, child)
		if s.again && !self && child.undecorated().children == nil {
			c.Approximate(child.Origin, "if it changes while its own branch runs, it aborts the next task "+
				"on that task's second tick; here on its first")
			afterwards, s.again = append(afterwards, s), false
		}
		steps = append(steps, s)
	}
	return append(steps, afterwards...)
}

// isQuestion reports whether a task is made of nothing but conditionals that are asked again.
func (c *converter) isQuestion(t *task, own bool) bool {
	if !t.instant {
		return false
	}
	if t.is("Inverter") && len(t.children) == 1 {
		return c.isQuestion(t.children[0], own)
	}
	if t.children == nil {
		return own && c.role(t) == editor.Condition
	}
	_, lower := t.aborts()
	return t.is("Sequence", "Selector") && lower &&
		!slices.ContainsFunc(t.children, func(child *task) bool { return !c.isQuestion(child, true) })
}

// aborting converts a child of parent that has conditionals which abort the tasks after it.
func (c *converter) aborting(parent, t *task) step {
	count, opening := c.conditionalsOf(t, true), 0
	if c.isQuestion(t, true) {
		if count > 1 && !t.undecorated().is(parent.class) {
			c.Approximate(t.Origin, startsAgain)
		}
		return step{node: c.node(t), again: true}
	}
	for t.is("Sequence", "Selector") && t.instant && c.isQuestion(t.children[opening], true) {
		count -= c.conditionalsOf(t.children[opening], true)
		opening++
	}
	if count > 0 {
		c.Approximate(t.Origin, "conditionals in it that come after an action or under a decorator "+
			"abort the tasks to its right; here they do not")
	}
	if opening == 0 {
		return step{node: c.node(t)}
	}
	steps := c.steps(t, false)
	c.keepRest(t)
	takesOver := t.is("Sequence") && !atOnce(c.join(t.Bare(), t.kind(), steps[opening:])).fails
	if c.conditionalsOf(t, true)-count > 1 || !takesOver {
		c.Approximate(t.Origin, startsAgain)
	}
	return c.branch(t, steps, opening)
}

const startsAgain = "a change in any of its conditionals starts the task to its right again; " +
	"here that goes on unless the branch takes over"

// branch returns a sequence in a selector, or the reverse, whose first steps are conditionals.
// Where those let it in and the rest then gives up, it is not tried again until they have changed.
func (c *converter) branch(t *task, steps []step, opening int) step {
	bare, kind := t.Bare(), t.kind()
	if kind == runtime.KindSequence && !c.MayFail(c.join(bare, kind, steps[opening:])) {
		return step{node: c.join(t.Origin, kind, steps), again: true}
	}
	tried := c.AddVariable(bare, editor.Join("tried", cmp.Or(t.Note, c.firstAction(t))), nil)
	wasTried := runtime.Test{Op: runtime.OpTrue, Input: tried}
	forget, remember := c.Assign(bare, tried, "false"), c.Assign(bare, tried, "true")
	questions := c.Series(bare, kind, lists.Map(steps[:opening], func(s step) runtime.Node { return s.node }))
	gate := step{again: slices.ContainsFunc(steps[:opening], func(s step) bool { return s.again })}
	var once []step
	if kind == runtime.KindSequence {
		gate.node = c.Selector(bare, questions, c.Plain(bare, runtime.KindInvert, forget))
		once = []step{{node: c.Check(bare, editor.Not(wasTried))}, {node: remember}}
	} else {
		gate.node = c.Sequence(bare, questions, forget)
		once = []step{{node: c.Check(bare, wasTried)}, {node: c.Plain(bare, runtime.KindInvert, remember)}}
	}
	steps = slices.Concat([]step{gate}, once, steps[opening:])
	return step{node: c.join(t.Origin, kind, steps), again: true, reset: []runtime.Node{forget}}
}

// firstAction returns the class of the first action under a task, or "".
func (c *converter) firstAction(t *task) (class string) {
	if t.children == nil && c.role(t) == editor.Action && !t.is("Wait") {
		return t.class
	}
	for _, child := range t.children {
		class = cmp.Or(class, c.firstAction(child))
	}
	return class
}

// An ending says how a node may end on the tick that starts it.
type ending struct{ fails, succeeds bool }

// atOnce errs on the side of "may".
func atOnce(n runtime.Node) ending {
	var some ending
	all := ending{true, true}
	children := slices.Concat(n.Children, lists.Map(n.Branches, func(b runtime.Branch) runtime.Node { return b.Body }))
	for _, child := range children {
		e := atOnce(child)
		some = ending{some.fails || e.fails, some.succeeds || e.succeeds}
		all = ending{all.fails && e.fails, all.succeeds && e.succeeds}
		if n.Kind == runtime.KindSequence && !e.succeeds || n.Kind == runtime.KindSelector && !e.fails {
			break
		}
	}
	endings := map[runtime.Kind]ending{
		runtime.KindAction: {}, runtime.KindWait: {succeeds: n.Seconds != nil && n.Seconds.Value == 0},
		runtime.KindDo: {succeeds: true}, runtime.KindSet: {succeeds: true}, runtime.KindPass: {succeeds: true},
		runtime.KindSequence: {some.fails, all.succeeds}, runtime.KindRandomSequence: {some.fails, all.succeeds},
		runtime.KindSelector: {all.fails, some.succeeds}, runtime.KindRandomSelector: {all.fails, some.succeeds},
		runtime.KindInvert: {some.succeeds, some.fails}, runtime.KindSucceed: {succeeds: some != ending{}},
		runtime.KindRepeat: some, runtime.KindRetry: some, runtime.KindParallel: some, runtime.KindTimeout: some,
	}
	if e, known := endings[n.Kind]; known {
		return e
	}
	return ending{true, true}
}
