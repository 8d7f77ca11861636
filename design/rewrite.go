package design

import (
	"errors"
	"slices"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/text/charset"
	"github.com/playtree/playtree/runtime"
)

// Rewritten is a brain's file with other numbers.
type Rewritten struct {
	// Source is the new file, in the format and the encoding of the old.
	Source []byte
	// Changes lists each number that differs, in the order of the definition.
	Changes []Change
}

// A Change is a new value for one of a brain's numbers.
type Change struct {
	// Number is its index among the numbers of the lowered brain, or -1.
	Number int
	// From and To are as the file spells them: a weight of 12.5%, a wait of 300 ms.
	From, To float64
	// Written is false for a number that the file does not hold. It lives in a
	// script or a map, or in the file that Elsewhere names.
	Written   bool
	Elsewhere string
}

// Rewrite returns the file with the constants, thresholds, times, counts and
// weights of changed, and every other byte as it was. changed is the file's own
// definition with only such numbers edited. A use of a constant keeps its name
// unless its Const has been cleared. A JSON brain is written anew.
func (f *File) Rewrite(changed runtime.Definition) (Rewritten, error) {
	before, after := f.slots(), slotsOf(&changed)
	if len(after) != len(before) {
		return Rewritten{}, errors.New("the changed brain differs in more than its numbers")
	}
	brain, err := runtime.New(changed)
	if err != nil {
		return Rewritten{}, err
	}
	r := Rewritten{Source: f.Source}
	var edits []editor.Edit
	for i, s := range before {
		isSame := func(a, b slot) bool { return a.value == b.value }
		unchanged := slices.EqualFunc(s.group(before, i), s.group(after, i), isSame)
		followsShare := s.Branch != nil && i > s.firstWeight && before[s.firstWeight].Share
		if after[i].value.Const != "" || unchanged || followsShare {
			continue
		}
		edit := s.edit(after, i)
		c := Change{Number: s.index, From: s.edit(before, i).Value, To: edit.Value}
		if c.Written = f.Format == FormatJSON || s.Span.File == f.file; c.Written {
			edits = append(edits, edit)
		} else if s.Span.File != nil {
			c.Elsewhere = s.Span.File.Path
		}
		r.Changes = append(r.Changes, c)
	}
	if edits != nil && f.Format == FormatJSON {
		r.Source = brain.JSON()
	} else if edits != nil {
		r.Source, err = f.apply(edits)
	}
	return r, err
}

func (f *File) apply(edits []editor.Edit) ([]byte, error) {
	text := editor.Apply(f.file, edits)
	if f.Format == FormatTree {
		if _, err := Parse(f.file.Path, []byte(text)); err != nil {
			return nil, err
		}
	}
	e := charset.NewEncoder(f.Source, f.file.Text, f.encoding)
	data := e.Encode(text)
	return append(e.Mark, data...), e.Err
}

// A slot is one of a definition's numbers, as its file has it.
type slot struct {
	editor.Slot
	editor.Spot
	value runtime.Number
	// index is among the numbers of the lowered brain. It is -1 for a use of a const, and in an unused tree.
	index int
	// The weights of one node are slots side by side. A weight has the first's place, and their count.
	firstWeight, weights int
}

// slotsOf lists a definition's numbers, in an order that depends only on its structure.
func slotsOf(def *runtime.Definition) (all []slot) {
	for _, k := range def.Consts {
		all = append(all, slot{Slot: editor.Slot{Const: k.Name}, value: runtime.Number{Value: k.Value}})
	}
	def.Walk(runtime.Visitor{
		Number: func(n *runtime.Number) { all = append(all, slot{Slot: editor.Slot{Number: n}, value: *n}) },
		Node: func(n *runtime.Node) {
			s := slot{firstWeight: len(all), weights: len(n.Branches)}
			for i := 0; i < len(n.Branches) && n.Kind != runtime.KindIf; i++ {
				s.Branch, s.value.Value = &n.Branches[i], float64(n.Branches[i].Weight)
				all = append(all, s)
			}
		},
	})
	return all
}

// slots lists the file's own, with their spots and indexes.
func (f *File) slots() []slot {
	all := slotsOf(&f.tree.Definition)
	for i, marked := range slotsOf(f.marked()) {
		all[i].Spot, all[i].index = f.tree.Spots[all[i].Slot], -1
		if marked.value.Const == "" && marked.value != all[i].value {
			all[i].index = int(marked.value.Value - mark)
		}
	}
	return all
}

// mark is a number that no file has by chance, and a weight can hold.
const mark = 1_987_654_321

// marked returns a copy of the definition in which each number of the lowered brain is mark plus its index.
func (f *File) marked() *runtime.Definition {
	lowered := lowering.Of(f.Brain)
	values := make([]float64, len(lowered.Values))
	for i := range values {
		values[i] = float64(mark + i)
	}
	return new(lowered.WithValues(values))
}

// group returns the slots of which a change to any is a change to s. That is the i-th of all, or of their like.
func (s slot) group(all []slot, i int) []slot {
	if s.Together || s.Share {
		return all[s.firstWeight:][:s.weights]
	}
	return all[i : i+1]
}

// edit returns the i-th number of all, as the file would hold it at the spot of s.
func (s slot) edit(all []slot, i int) editor.Edit {
	if s.Share {
		s.Scale = 0
		for _, weight := range s.group(all, i) {
			s.Scale += weight.value.Value
		}
	}
	return s.Edit(all[i].value.Value)
}
