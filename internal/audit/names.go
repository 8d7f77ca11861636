package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A namer says what a designer would call the parts of a design.
type namer struct {
	*lowering.Lowered
	inputs []runtime.Input
	// owners holds what each whole test belongs to, in its first use.
	owners map[int32]owner
}

// An owner is a node that a test guards or gates, or else a transition of a state.
type owner struct {
	node  int32
	guard bool
	exit  *core.Exit
}

func newNamer(play *replay.Play) namer {
	n := namer{lowering.Of(play.Brain), play.Declared, map[int32]owner{}}
	for id, node := range slices.Backward(n.Nodes) {
		n.owners[node.Guard], n.owners[node.Test] = owner{node: int32(id), guard: true}, owner{node: int32(id)}
	}
	for i := range n.States {
		for _, exit := range n.States[i].Transitions() {
			n.owners[exit.Test] = owner{node: n.States[i].Root, exit: exit}
		}
	}
	delete(n.owners, none)
	return n
}

// ownerOf returns what a test, or the test that it is a part of, belongs to. The test of a "since" has none.
func (n namer) ownerOf(test int32) (owner, bool) {
	for n.Tests[test].Parent != none {
		test = n.Tests[test].Parent
	}
	o, ok := n.owners[test]
	return o, ok
}

// place returns the line at which a node's text begins.
func (n namer) place(id int32) core.Text {
	at := n.Nodes[id].Origin.First()
	at.Node = cmp.Or(at.Node, n.Nodes[id].Origin.Node)
	return at
}

// placeOfTest returns the line that a test is written on.
func (n namer) placeOfTest(test int32) core.Text {
	switch o, ok := n.ownerOf(test); {
	case !ok:
		return core.Text{Line: n.Tests[test].Line}
	case o.exit != nil:
		return o.exit.Origin.Text
	case o.guard:
		return n.Nodes[o.node].Origin.Head
	default:
		return n.Nodes[o.node].Origin.Text
	}
}

// nameless is the name of a node with too many first actions to list.
const nameless = "the branch"

// nameOf returns a node's action, the tree that it uses, or those of its first steps. It
// is empty if the node has none.
func (n namer) nameOf(id int32) string {
	if o := &n.Nodes[id].Origin; len(o.Uses) > 0 {
		return o.Tree
	}
	return n.firstSteps(id)
}

func (n namer) firstSteps(id int32) string {
	const most = 3
	node := &n.Nodes[id]
	switch {
	case node.Kind == core.Act:
		return n.Actions[node.Action].Name
	case node.Kind == core.Gate && node.Inner == core.Running:
		return "waiting"
	}
	var names []string
	for _, child := range node.Children {
		if name := n.nameOf(child); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
		if len(names) > most || len(names) > 0 && node.Kind != core.Roll && node.Kind != core.Branch {
			break
		}
	}
	isSeveral := func(name string) bool { return name == nameless || strings.Contains(name, " or ") }
	if len(names) <= 1 || len(names) <= most && !slices.ContainsFunc(names, isSeveral) {
		return wording.List(names, "or")
	}
	return nameless
}

// called returns a gate or a loop as "the cooldown of leap" or "the wait before stab".
func (n namer) called(id int32) string {
	node := &n.Nodes[id]
	word := "the " + node.Origin.Word
	if name := n.firstSteps(id); len(node.Children) > 0 && name != "" && name != nameless {
		return word + " of " + name
	}
	if len(node.Children) > 0 || node.Parent == none || n.Nodes[node.Parent].Kind != core.Series {
		return word
	}
	for next := node.End; next < n.Nodes[node.Parent].End; next++ {
		if n.Nodes[next].Kind == core.Act {
			return word + " before " + n.firstSteps(next)
		}
	}
	for before := id; before > node.Parent; before-- {
		if n.Nodes[before].Kind == core.Act {
			return word + " after " + n.firstSteps(before)
		}
	}
	return word
}

// topic returns what a test decides, to go before "when".
func (n namer) topic(test int32) string {
	o, ok := n.ownerOf(test)
	switch {
	case !ok:
		return `the clock of "since" starts again`
	case o.exit != nil:
		return o.exit.Origin.Tree + " goes to " + n.States[o.exit.To].Name
	case !o.guard:
		return n.called(o.node) + " passes"
	}
	if name := n.nameOf(o.node); name != "" && name != nameless {
		return "the design does " + name
	}
	return "the branch is taken"
}

func (n namer) print(t runtime.Test) string { return design.PrintTest(t, n.inputs) }

// word spells a name as the .tree language does.
func (n namer) word(name string) string {
	return n.print(runtime.Test{Op: runtime.OpTrue, Input: name})
}

// describeTest returns a test in words that hold no line, for a finding's name.
func (n namer) describeTest(test int32) string {
	t := &n.Tests[test]
	o, _ := n.ownerOf(test)
	switch {
	case n.TestOf[test] != nil:
		return strings.TrimPrefix(n.topic(test), "the design does ") + " when " + n.print(*n.TestOf[test])
	case o.exit != nil:
		return fmt.Sprintf("%s after %s s", n.topic(test), wording.Number(n.Values[t.Least]))
	}
	return n.called(o.node) + ", " + n.amount(test, n.Values)
}

// uniqueName is describeTest, numbered if an earlier test of the same tree reads alike.
func (n namer) uniqueName(test int32) string {
	name, t := n.describeTest(test), &n.Tests[test]
	lines := map[int]bool{}
	for id, other := range n.Tests[:test] {
		mayReadAlike := other.Tree == t.Tree && other.Op == t.Op && other.Line != t.Line
		if mayReadAlike && n.describeTest(int32(id)) == name {
			lines[other.Line] = true
		}
	}
	if len(lines) > 0 {
		name += fmt.Sprintf(" (%d)", len(lines)+1)
	}
	return name
}

// amount returns how long a timer lasts, or how far a count goes, under some values.
func (n namer) amount(test int32, values []float64) string {
	t := &n.Tests[test]
	r, unit := replay.RangeOf(n.Program, t), " s"
	least, most := r.Least, r.Most
	if t.Slot == none {
		word := strings.Fields(n.Slots[n.Exprs[t.Left].Index].Word)[0]
		unit = " " + wording.Plural(values[max(least, most)], strings.TrimSuffix(word, "s"))
	}
	if most == none {
		return wording.Number(values[least]) + unit
	}
	return wording.Number(values[least]) + " to " + wording.Number(values[most]) + unit
}

// likeliestFirst returns the actions of some odds, in order.
func likeliestFirst(shares map[string]float64) []string {
	return slices.SortedFunc(maps.Keys(shares), func(a, b string) int {
		return cmp.Or(cmp.Compare(shares[b], shares[a]), cmp.Compare(a, b))
	})
}

// usual leaves out the odd row.
func usual(shares map[string]float64) map[string]float64 {
	const nearlyAlways = 0.95
	for action, share := range shares {
		if share >= nearlyAlways {
			return map[string]float64{action: 1}
		}
	}
	return shares
}

// spellOdds returns odds to go after "does": "kick", "nothing", or "run (75%) or taunt (25%)".
func spellOdds(shares map[string]float64) string {
	const most = 3
	shares = usual(shares)
	names := likeliestFirst(shares)
	var parts []string
	for _, name := range names[:min(len(names), most)] {
		part := name
		if name == odds.NoAction {
			part = "nothing"
		}
		if len(names) > 1 {
			part += " (" + wording.Percent(shares[name]) + ")"
		}
		parts = append(parts, part)
	}
	if len(names) > most {
		parts = append(parts, "something else")
	}
	return wording.List(parts, "or")
}
