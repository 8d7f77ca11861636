package lower

import (
	"cmp"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
)

// The small functions that trees call. The numbers are those of package core.

const (
	modulus    = 2147483647
	multiplier = 48271
	half       = 46340
)

func remainder(a form.Expr, b form.Int) form.Expr { return form.Remainder.Apply(a, b) }
func quotient(a form.Expr, b form.Int) form.Expr  { return form.Quotient.Apply(a, b) }

func (l *lowerer) scramble(from form.Expr) form.Expr {
	const doc, wrap = "turns the low 32 bits of a seed into dice, so that near seeds roll differently.", 1 << 32
	long := func(name string) *form.Var { return variable(name, form.TypeLong) }
	seed, start, high, low := argument("seed", form.TypeLong, from), long("folded"), long("high part"), long("low part")
	turn, key, mixed := variable("turn", form.TypeInt), long("key"), long("mixed")
	return l.helper("scramble", doc, form.TypeLong, block(
		let(start, remainder(plus(remainder(form.Whole.Apply(seed), wrap), form.Int(wrap)), wrap)),
		let(high, quotient(remainder(start, half*half), half)),
		let(low, remainder(start, half)),
		countTo(turn, form.Int(6),
			let(key, plus(low, times(form.Int(7919), form.Widen.Apply(plus(turn, form.Int(1)))))),
			let(mixed, remainder(plus(high, remainder(times(key, key), 65521)), half)),
			set(high, low),
			set(low, mixed)),
		give(plus(times(high, form.Int(half)), low, form.Int(1)))), seed)
}

func (l *lowerer) rollDice(count form.Expr) form.Expr {
	sides := argument("sides", form.TypeLong, count)
	return l.helper("roll dice", "returns a number from 0 to sides - 1, by the MINSTD generator.", form.TypeLong, block(
		set(l.dice, remainder(times(form.Whole.Apply(l.dice), form.Int(multiplier)), modulus)),
		give(quotient(times(minus(l.dice, form.Int(1)), sides), modulus-1))), sides)
}

// rollBelow is rollDice for a tuned number of sides.
func (l *lowerer) rollBelow(total form.Expr) form.Expr {
	sides := argument("sides", form.TypeReal, total)
	body := block(give(form.ToReal.Apply(l.rollDice(form.Floor.Apply(sides)))))
	return l.helper("roll below", "rolls dice whose sides are the total of some weights.", form.TypeReal, body, sides)
}

// rollOnEntry rolls for a node, unless that keeps an earlier pick.
func (l *lowerer) rollOnEntry(n *node, total form.Expr) form.Expr {
	if !n.hasLeaves() {
		return l.rollBelow(total)
	}
	const doc = "rolls the dice, unless a leaf from first to last is running: then it returns sides, " +
		"which no roll reaches."
	first, last := n.leafArguments()
	sides := argument("sides", form.TypeReal, total)
	body := block(when(l.leafFrom(first, last), give(sides)), give(l.rollBelow(sides)))
	return l.helper("roll on entry", doc, form.TypeReal, body, first, last, sides)
}

// limits returns the numbers that give the length of a slot's timer or count.
func (l *lowerer) limits(s *core.Slot) (least, most form.Expr) {
	return l.numbers[s.Least], cmp.Or(l.numbers[s.Most], l.numbers[s.Least])
}

func limitArguments(from, to form.Expr) (least, most *form.Var) {
	return argument("least", form.TypeReal, from), argument("most", form.TypeReal, to)
}

func (l *lowerer) rollCount(from, to form.Expr) form.Expr {
	least, most := limitArguments(from, to)
	return l.helper("roll count", "returns a whole number from least to most.", form.TypeReal, block(
		when(atMost(most, least), give(least)),
		give(plus(least, l.rollBelow(plus(minus(most, least), form.Real(1)))))), least, most)
}

func (l *lowerer) rollTime(from, to form.Expr) form.Expr {
	const doc = "returns microseconds from least to most seconds. A time that is rolled is never 0."
	least, most := limitArguments(from, to)
	span, spread := variable("span", form.TypeLong), variable("spread", form.TypeLong)
	return l.helper("roll time", doc, form.TypeLong, block(
		let(span, l.micros(least)),
		let(spread, minus(l.micros(most), span)),
		when(above(spread, form.Int(0)),
			set(span, plus(span, quotient(times(spread, l.rollDice(form.Int(1001))), 1000))),
			when(is(span, form.Int(0)), give(form.Int(1)))),
		give(span)), least, most)
}

func (l *lowerer) untried(number, mark form.Expr) form.Expr {
	weight, tried := argument("weight", form.TypeReal, number), argument("tried", form.TypeBool, mark)
	body := block(when(tried, give(form.Real(0))), give(weight))
	const doc = "returns a child's weight, or 0 once it has been tried."
	return l.helper("untried", doc, form.TypeReal, body, weight, tried)
}

func (n *node) leafArguments() (first, last *form.Var) {
	return argument("first", form.TypeInt, form.Int(n.first)), argument("last", form.TypeInt, form.Int(n.last))
}

func (l *lowerer) leafFrom(first, last form.Expr) form.Expr {
	return all(atLeast(l.leaf(), first), atMost(l.leaf(), last))
}

// resumes tests whether the running leaf is in n.
func (l *lowerer) resumes(n *node) form.Expr {
	switch {
	case !n.hasLeaves():
		return never
	case n.first == n.last:
		return is(l.leaf(), form.Int(n.first))
	}
	return l.leafFrom(form.Int(n.first), form.Int(n.last))
}

func (l *lowerer) resumeAt(n *node) form.Expr {
	const doc = "returns the running leaf if that is one from first to last, or else 0."
	first, last := n.leafArguments()
	body := block(when(l.leafFrom(first, last), give(l.leaf())), give(form.Int(0)))
	return l.helper("resume at", doc, form.TypeInt, body, first, last)
}

func (l *lowerer) micros(time form.Expr) form.Expr {
	seconds := argument("seconds", form.TypeReal, time)
	rounded := form.Floor.Apply(plus(form.Rounded.Apply(times(seconds, form.Real(1e6))), form.Real(0.5)))
	return l.helper("micros", "rounds seconds to microseconds. What is not a time counts as 0.", form.TypeLong, block(
		when(above(seconds, form.Real(core.MaxSeconds)), give(form.Int(core.MaxSeconds*1e6))),
		when(above(seconds, form.Real(0)), give(rounded)),
		give(form.Int(0))), seconds)
}

func (l *lowerer) duration(seconds int32) form.Expr { return l.micros(l.numbers[seconds]) }

func (l *lowerer) act(n *node) form.Expr {
	leaf := argument("leaf", form.TypeInt, form.Int(n.first))
	action := argument("action", l.brain.Actions, l.action(n.Action))
	doc, body := "hands out a leaf's action.", block(set(l.leaf(), leaf), set(l.lastAction, action), give(l.running))
	if !l.plain {
		doc = "hands out a leaf's action until the game says that it has ended."
		body = append(block(when(all(is(l.leaf(), leaf), isNot(l.result, l.running)), give(l.result))), body...)
	}
	return l.helper("act", doc, l.brain.Results, body, leaf, action)
}
