package lower

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/export/internal/tuning"
	"github.com/playtree/playtree/internal/core"
)

// slot returns the field for one of the core's slots.
func (l *lowerer) slot(id int32) form.Field {
	if field, ok := l.slots[id]; ok {
		return field
	}
	var field form.Field
	switch s := &l.Slots[id]; s.Kind {
	case core.Deadline:
		field = l.moment(l.numbered(s.Word), fmt.Sprintf("when a %s runs out", l.Nodes[s.Owner].Origin.Word))
	case core.Counter:
		field = l.field(l.numbered(s.Word), form.TypeReal,
			fmt.Sprintf("the count of a %s", l.Nodes[s.Owner].Origin.Word))
	case core.Moment:
		if id == l.Began {
			field = l.field("began", form.TypeLong, "when its action started")
			break
		}
		r := l.Readings[slices.IndexFunc(l.Readings, func(r core.Reading) bool { return r.Slot == id })]
		field = l.field(l.numbered(tuning.ReadingName(l.Lowered, r)), form.TypeLong,
			`the moment that a "since" counts from`)
	case core.BoolVariable:
		field = l.field("var "+s.Word, form.TypeBool, "a variable of the brain")
	case core.EnumVariable:
		values := enum("var "+s.Word+" value", fmt.Sprintf("is a value of the variable %q.", s.Word), "", s.Values...)
		l.brain.Variables = append(l.brain.Variables, values)
		field = l.field("var "+s.Word, values, "a variable of the brain")
	case core.Entered:
		return l.entered()
	case core.Previous:
		return l.previous()
	}
	field.Initial = literal(field.Type, l.Slots[id].Initial)
	l.slots[id] = field
	return field
}

// literal returns the value that a field has for a slot's whole number.
func literal(t form.Type, value int64) form.Expr {
	switch enum, isEnum := t.(*form.Enum); {
	case isEnum:
		return enum.Listed(int(value))
	case t == form.TypeBool:
		return form.Bool(value == 1)
	case t == form.TypeReal:
		return form.Real(value)
	}
	return form.Int(value)
}

// observe returns the parts of a tick that note which tests of a "since" hold.
func (l *lowerer) observe() [][]form.Stmt {
	var parts [][]form.Stmt
	for _, r := range l.Readings {
		switch r.Kind {
		case core.SinceTest:
			parts = append(parts, provided(l.condition(r.Of), set(l.slot(r.Slot), l.clock())))
		case core.LastAction:
			parts = append(parts, block(set(l.doing(), l.lastAction)))
		case core.SinceAction, core.Age:
		}
	}
	return parts
}

// remember returns the part of a tick that notes the start of an action.
func (l *lowerer) remember() []form.Stmt {
	var body []form.Stmt
	for _, r := range l.Readings {
		if r.Kind == core.SinceAction {
			starts := all(l.started, is(l.lastAction, l.action(r.Of)))
			body = append(body, when(starts, set(l.slot(r.Slot), l.clock())))
		}
	}
	if l.Began != core.None {
		body = append(body, when(l.started, set(l.slot(l.Began), l.clock())))
	}
	if body == nil {
		return nil
	}
	return block(do(l.outline("note start", "notes the time at which an action has started.", form.TypeVoid, body)))
}

// startTimers gives the timers that run from an agent's birth their tuned lengths.
func (l *lowerer) startTimers() []form.Stmt {
	var body []form.Stmt
	for id, s := range l.Slots {
		if s.Started {
			body = append(body, when(is(l.clock(), form.Int(0)), set(l.slot(int32(id)), l.duration(s.Least))))
		}
	}
	return body
}

// instant returns the field for a tick's instant step at a place counted from 0.
// A list in their stead would not be copied with the agent.
func (l *lowerer) instant(place int) form.Field {
	return l.field(fmt.Sprint("instant ", place+1), l.brain.Instants, "room for one of those steps")
}

func (l *lowerer) instantCount() form.Field {
	return l.field("instant count", form.TypeInt, "how many instant steps the last tick gave")
}

func (l *lowerer) doInstant(which *form.Member) form.Call {
	step, count := argument("instant", l.brain.Instants, which), l.instantCount()
	var body []form.Stmt
	for place := range l.MostSteps {
		body = append(body, when(is(count, form.Int(place)), set(l.instant(place), step)))
	}
	body = append(body, set(count, plus(count, form.Int(1))))
	return l.helper("do instant", "adds an instant step to those of this tick.", form.TypeVoid, body, step)
}

func (l *lowerer) instantAt() *form.Func {
	const doc = "returns one of the last tick's instant steps. Do them in order, before that tick's action begins."
	index, place, none := variable("index", form.TypeInt), variable("place", form.TypeInt), l.brain.Instants.Absent
	body := block(let(place, form.FromZero.Apply(index)), when(atLeast(place, l.instantCount()), give(none)))
	for i := range l.MostSteps {
		body = append(body, when(is(place, form.Int(i)), give(l.instant(i))))
	}
	return public("instant at", doc, l.brain.Instants, append(body, give(none)), l.agent, index)
}
