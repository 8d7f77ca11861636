package runtime

import (
	"fmt"
	"math"
	"slices"
)

// A NumberKey writes a number or an integer to a [Blackboard]: an input, or a field of a list's thing.
type NumberKey struct{ position }

// A BoolKey writes a bool.
type BoolKey struct{ position }

// An EnumKey writes an enum.
type EnumKey struct {
	position
	codes map[string]int
}

// A ListKey stands for a list. On each frame, [ListKey.Clear] it, and then write the
// fields of its things through keys such as that of [ListKey.NumberKey].
type ListKey struct{ list position }

// NumberKey resolves a number or an integer input.
func (b *Brain) NumberKey(name string) (NumberKey, error) { return b.position(None).number(name) }

// BoolKey resolves a bool input.
func (b *Brain) BoolKey(name string) (BoolKey, error) { return b.position(None).bool(name) }

// EnumKey resolves an enum input.
func (b *Brain) EnumKey(name string) (EnumKey, error) { return b.position(None).enum(name) }

// ListKey resolves a list input.
func (b *Brain) ListKey(name string) (ListKey, error) {
	p, err := b.position(None).resolve(name, TypeList)
	return ListKey{p}, err
}

// NumberKey resolves a field that is a number or an integer, of the list's first thing.
func (l ListKey) NumberKey(field string) (NumberKey, error) { return l.list.number(field) }

// BoolKey resolves a field that is a bool, of the list's first thing.
func (l ListKey) BoolKey(field string) (BoolKey, error) { return l.list.bool(field) }

// EnumKey resolves a field that is an enum, of the list's first thing.
func (l ListKey) EnumKey(field string) (EnumKey, error) { return l.list.enum(field) }

// At returns the key of the same field of another thing, counted from 0. Writing it
// makes the list long enough; fields that are not written are missing.
func (k NumberKey) At(thing int) NumberKey { return NumberKey{k.at(thing)} }

// At is like [NumberKey.At].
func (k BoolKey) At(thing int) BoolKey { return BoolKey{k.at(thing)} }

// At is like [NumberKey.At].
func (k EnumKey) At(thing int) EnumKey { return EnumKey{k.at(thing), k.codes} }

// Set writes a number. NaN is missing.
func (k NumberKey) Set(w *Blackboard, v float64) { w.write(k.position, v) }

// Set writes a bool.
func (k BoolKey) Set(w *Blackboard, v bool) {
	if v {
		w.write(k.position, 1)
	} else {
		w.write(k.position, 0)
	}
}

// Set writes a value by name. One that the enum does not list is [Unlisted].
func (k EnumKey) Set(w *Blackboard, value string) {
	if k.brain == w.brain {
		w.write(k.position, float64(codeIn(k.codes, value)))
	} else if p, ok := k.in(w.brain); ok {
		w.write(p, float64(slices.Index(p.declaration().Values, value)))
	}
}

// SetMissing makes the value missing.
func (p position) SetMissing(w *Blackboard) { w.write(p, math.NaN()) }

// Clear empties the list.
func (l ListKey) Clear(w *Blackboard) {
	if k, ok := l.list.in(w.brain); ok {
		w.markSet(k.index)
		w.lists[k.index] = w.lists[k.index][:0]
	}
}

// A position is that of an input in one brain, or None for the brain as a whole. For a field
// of a list, it also has the positions of the field and of the thing.
type position struct {
	brain               *Brain
	index, field, thing int
}

func (b *Brain) position(index int) position { return position{brain: b, index: index, field: None} }

func (p position) at(thing int) position { return position{p.brain, p.index, p.field, thing} }

func (p position) declaration() *Input {
	in := &p.brain.def.Inputs[p.index]
	if p.field == None {
		return in
	}
	return &in.Fields[p.field]
}

// resolve finds an input of a brain, or a field of a list.
func (p position) resolve(name string, want Type) (position, error) {
	owner, what, found := "list", "field", &p.field
	var inputs []Input
	if p.index == None {
		owner, what, found, inputs = "brain", "input", &p.index, p.brain.def.Inputs
	} else if p.brain != nil {
		inputs = p.declaration().Fields
	}
	if *found = slices.IndexFunc(inputs, func(in Input) bool { return in.Name == name }); *found < 0 {
		return position{}, fmt.Errorf("the %s has no %s %q", owner, what, name)
	}
	if t := p.declaration().Type; !t.like(want) {
		return position{}, fmt.Errorf("%s %q is of type %s, not %s", what, name, t, want)
	}
	return p, nil
}

func (p position) number(name string) (NumberKey, error) {
	p, err := p.resolve(name, TypeNumber)
	return NumberKey{p}, err
}

func (p position) bool(name string) (BoolKey, error) {
	p, err := p.resolve(name, TypeBool)
	return BoolKey{p}, err
}

func (p position) enum(name string) (EnumKey, error) {
	p, err := p.resolve(name, TypeEnum)
	if err != nil {
		return EnumKey{}, err
	}
	return EnumKey{p, positions(p.declaration().Values)}, nil
}

// in returns the position that a brain would resolve. A key outlives a change of brain: on
// another brain's board it finds its input by name, more slowly, and writes nothing
// if that brain has no such input of a like type.
func (p position) in(b *Brain) (position, bool) {
	if p.brain == b || p.brain == nil {
		return p, p.brain == b
	}
	found := b.position(findLike(b.def.Inputs, &p.brain.def.Inputs[p.index]))
	if found.index < 0 || p.field == None {
		return found, found.index >= 0
	}
	found.field, found.thing = findLike(found.declaration().Fields, p.declaration()), p.thing
	return found, found.field >= 0
}

// findLike returns the position of the input that has the same name and a like type, or -1.
func findLike(inputs []Input, in *Input) int {
	return slices.IndexFunc(inputs, func(other Input) bool { return other.Name == in.Name && other.Type.like(in.Type) })
}
