package unfold

import (
	"math"
	"slices"

	"github.com/playtree/playtree/runtime"
)

// A Test is a test with its names resolved, any part of one, or a timer.
type Test struct {
	form form
	// Input is None for a timer and for "not", "and" and "or".
	Input int32
	// Knob is what the input or the timer is compared with, or None. A wait
	// with a range may last until Longest.
	Knob, Longest int32
	// Parent is the test that this is a part of, or None.
	Parent int32
	Line   int32
	Of     []int32
	// Source is nil for a timer.
	Source *runtime.Test
	// Fixed has the test give Answer, whatever it is asked.
	Fixed, Answer bool
	listed        []bool
}

type form uint8

const (
	less form = iota
	lessEqual
	greater
	greaterEqual
	equal
	among
	isTrue
	isMissing
	not
	and
	or
	timer
)

var forms = map[runtime.Op]form{
	runtime.OpLess: less, runtime.OpLessEqual: lessEqual, runtime.OpGreater: greater, runtime.OpGreaterEqual: greaterEqual,
	runtime.OpEqual: equal, runtime.OpIn: among, runtime.OpTrue: isTrue, runtime.OpMissing: isMissing,
	runtime.OpNot: not, runtime.OpAnd: and, runtime.OpOr: or,
}

// Timer reports whether the test asks if a time has passed.
func (t *Test) Timer() bool { return t.Source == nil }

// Threshold reports whether the test is an order between its knob and an input
// or the time.
func (t *Test) Threshold() bool {
	return t.form <= greaterEqual || t.form == timer && t.Longest == None
}

// Inclusive reports whether a value equal to the threshold goes with those above it.
func (t *Test) Inclusive() bool { return t.form != lessEqual && t.form != greater }

func (c *compiler) test(t *runtime.Test, line int) int32 {
	if id, ok := c.tests[t]; ok {
		return id
	}
	id := int32(len(c.Tests))
	c.tests[t] = id
	c.Tests = append(c.Tests, Test{})
	flat := Test{form: forms[t.Op], Input: None, Knob: None, Longest: None, Parent: None, Line: int32(line), Source: t}
	if flat.form < not {
		flat.Input = c.inputs[t.Input]
	}
	if t.Number != nil {
		flat.Knob = c.knob(t.Number, id, line)
	}
	if flat.form == among {
		flat.listed = make([]bool, len(c.Def.Inputs[flat.Input].Values))
		for _, value := range t.Values {
			if code := slices.Index(c.Def.Inputs[flat.Input].Values, value); code >= 0 {
				flat.listed[code] = true
			}
		}
	}
	for i := range t.Of {
		part := c.test(&t.Of[i], line)
		c.Tests[part].Parent = id
		flat.Of = append(flat.Of, part)
	}
	c.Tests[id] = flat
	return id
}

func (c *compiler) timer(seconds, longest *runtime.Number, line int) int32 {
	if id, ok := c.numbers[seconds]; ok {
		return id
	}
	id := int32(len(c.Tests))
	c.numbers[seconds] = id
	flat := Test{form: timer, Input: None, Knob: c.knob(seconds, id, line), Longest: None, Parent: None, Line: int32(line)}
	if longest != nil {
		flat.Longest = c.knob(longest, id, line)
	}
	c.Tests = append(c.Tests, flat)
	return id
}

func (c *compiler) knob(n *runtime.Number, test int32, line int) int32 {
	id, ok := c.consts[n.Const]
	if !ok {
		id = int32(len(c.Knobs))
		c.Knobs = append(c.Knobs, Knob{Value: n.Value, Line: line, Source: n})
	}
	c.Knobs[id].Tests = append(c.Knobs[id].Tests, test)
	return id
}

// Limits returns the least and the most that a node's timer runs, in microseconds.
func (p *Program) Limits(node int32) (least, most int64) {
	t := &p.Tests[p.Nodes[node].Test]
	least = Micros(p.Knobs[t.Knob].Value)
	if t.Longest == None {
		return least, least
	}
	return least, Micros(p.Knobs[t.Longest].Value)
}

// A WhatIf changes one thing about a program, for one machine alone.
type WhatIf struct {
	// Knob is turned to Value, unless it is None.
	Knob  int32
	Value float64
	// Test gives Answer, unless it is None.
	Test   int32
	Answer bool
}

// AsItIs changes nothing.
var AsItIs = WhatIf{Knob: None, Test: None}

// An Asked is a test that a tick met, with its answer and the input's value or
// the seconds passed.
type Asked struct {
	Test   int32
	Answer bool
	// Overruled says that the test is fixed, and would have said otherwise.
	Overruled bool
	Value     float64
}

func (m *Machine) holds(id int32) bool {
	if m.Ask != nil {
		return m.Ask(id)
	}
	t := &m.Tests[id]
	var x float64
	if t.Input != None {
		x = m.In[t.Input]
	}
	return m.say(id, t, m.answer(t, x), x)
}

// say returns what a test gives, whose own answer is known.
func (m *Machine) say(id int32, t *Test, own bool, x float64) bool {
	answer := own
	if id == m.WhatIf.Test {
		answer = m.WhatIf.Answer
	} else if t.Fixed {
		answer = t.Answer
	}
	if m.Listen {
		m.Asked = append(m.Asked, Asked{id, answer, answer != own, x})
	}
	return answer
}

// Answer returns what a test without parts says of its input's value, unless it is overruled.
func (m *Machine) Answer(id int32, x float64) bool { return m.answer(&m.Tests[id], x) }

func (m *Machine) knob(id int32) float64 {
	if id == m.WhatIf.Knob {
		return m.WhatIf.Value
	}
	return m.Knobs[id].Value
}

func (m *Machine) answer(t *Test, x float64) bool {
	switch t.form {
	case less:
		return x < m.knob(t.Knob)
	case lessEqual:
		return x <= m.knob(t.Knob)
	case greater:
		return x > m.knob(t.Knob)
	case greaterEqual:
		return x >= m.knob(t.Knob)
	case equal:
		return x == m.knob(t.Knob)
	case among:
		return x >= 0 && x < float64(len(t.listed)) && t.listed[int(x)]
	case isTrue:
		return x == 1
	case isMissing:
		return math.IsNaN(x)
	case not:
		return !m.holds(t.Of[0])
	case and, or:
		for _, part := range t.Of {
			if m.holds(part) == (t.form == or) {
				return t.form == or
			}
		}
		return t.form == and
	}
	return false
}

// due reports whether a node's timer has run out. Where that cannot be known,
// both answers are followed.
func (m *Machine) due(node int32, elapsed int64) bool {
	id := m.Nodes[node].Test
	t := &m.Tests[id]
	least := Micros(m.knob(t.Knob))
	most := least
	if t.Longest != None {
		most = Micros(m.knob(t.Longest))
	}
	if elapsed == 0 {
		return most == 0
	}
	answer := float64(elapsed) >= float64(most)*(1+m.Slack)
	if !answer && float64(elapsed) >= float64(least)*(1-m.Slack) {
		odds := 0.5
		if m.Slack == 0 {
			odds = float64(elapsed-least) / float64(most-least)
		}
		answer = m.choose([]float64{odds, 1 - odds}) == 0
		m.out.Vague = true
	}
	return m.say(id, t, answer, float64(elapsed)/1e6)
}
