package report

import (
	"math"
	"slices"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/runtime"
)

// editing is what the page needs to change one side's numbers and save its file.
// assets/edit.js describes it.
type editing struct {
	Side    int              `json:"side"`
	File    *design.Template `json:"file"`
	Numbers map[int]*rule    `json:"numbers"`
	Dice    [][]int32        `json:"dice"`
	Ranges  [][2]int32       `json:"ranges"`
}

// A rule says which values a number may take, and for which the page's graph holds.
type rule struct {
	Allowed  [2]float64 `json:"allowed"`
	Whole    bool       `json:"whole,omitempty"`
	Followed [2]float64 `json:"followed"`
}

// most is the format's limit on a time, a count, and the weights of one roll together.
const most = core.MaxSeconds

// newEditing returns nil where no number of the design can be changed.
func (r *Report) newEditing() (e *editing, err error) {
	s, file := r.design, []*design.File{r.subject.File, r.subject.OtherFile}[r.design.index]
	if file == nil {
		name := "brain"
		if len(s.Def.States) == 0 {
			name = s.Def.Trees[0].Name
		}
		if file, err = design.AsFile(name+".tree", s.brain); err != nil {
			return nil, err
		}
	}
	// Pairing two brains may have rewritten a test, and so renumbered the rest.
	if !slices.Equal(lowering.Of(file.Brain).Values, s.Values) {
		return nil, nil
	}
	cut, err := file.Template()
	if err != nil || len(cut.Blanks) == 0 {
		return nil, err
	}
	e = &editing{Side: s.index, File: cut, Numbers: map[int]*rule{}, Dice: [][]int32{}, Ranges: [][2]int32{}}
	for _, b := range cut.Blanks {
		for _, id := range append([]int{b.Number}, b.Dice...) {
			e.Numbers[id] = newRule(s.general.Numbers[id].Kinds, s.general.Values[id])
		}
		e.Numbers[b.Number].Whole = e.Numbers[b.Number].Whole || b.Whole && b.Scale == 1
	}
	e.addNodes(s.general)
	return e, nil
}

// newRule follows what core.Policy says of other numbers: its graph holds unless a
// time, a weight or a count changes to or from 0, or a count to or from 1.
func newRule(kinds core.NumberKind, value float64) *rule {
	r := &rule{Allowed: [2]float64{-math.MaxFloat64, math.MaxFloat64}, Whole: kinds&(core.AsCount|core.AsWeight) != 0}
	if kinds&^core.AsOperand != 0 {
		r.Allowed = [2]float64{0, most}
	}
	r.Followed = r.Allowed
	switch {
	case kinds&core.AsCount != 0:
		r.followFrom(2, value)
	case kinds&core.AsSeconds != 0:
		r.followFrom(1e-6, value)
	case kinds&core.AsWeight != 0 && value == 0:
		r.Followed[1] = 0
	}
	return r
}

// followFrom has the graph hold from least up or, if the value is below that, for it alone.
func (r *rule) followFrom(least, value float64) {
	if r.Followed[0] = least; value < least {
		r.Followed = [2]float64{value, value}
	}
}

// addNodes adds the rules that come of where the numbers stand.
func (e *editing) addNodes(l *lowering.Lowered) {
	with := func(number int32, change func(*rule)) {
		if r := e.Numbers[int(number)]; r != nil {
			change(r)
		}
	}
	seen := map[*runtime.Node]bool{} // a tree that is used twice has its nodes twice
	for id, n := range l.Nodes {
		if seen[l.NodeOf[id]] {
			continue
		}
		seen[l.NodeOf[id]] = true
		if n.Kind == core.Roll {
			e.Dice = append(e.Dice, weightsOf(l, n))
			for _, w := range weightsOf(l, n) {
				if n.GoOn != core.Running {
					with(w, func(r *rule) { r.followFrom(1, l.Values[w]) })
				}
			}
		}
		if n.Slot == core.None {
			continue
		}
		least, longest := l.Slots[n.Slot].Least, l.Slots[n.Slot].Most
		if n.Kind == core.Loop && least == core.None {
			least = l.Exprs[l.Tests[n.Test].Right].Index
		}
		if n.Kind == core.Loop {
			with(least, func(r *rule) { r.Allowed[0] = 1 })
		}
		if longest != core.None {
			e.Ranges = append(e.Ranges, [2]int32{least, longest})
		}
		if longest != core.None && n.Kind == core.Loop && l.Values[least] == 1 {
			// The odds of a single round depend on the whole range.
			with(longest, func(r *rule) { r.followFrom(math.Inf(1), l.Values[longest]) })
		}
	}
}

func weightsOf(l *lowering.Lowered, dice core.Node) (numbers []int32) {
	for _, arm := range dice.Children {
		numbers = append(numbers, l.Nodes[arm].Weight)
	}
	return numbers
}
