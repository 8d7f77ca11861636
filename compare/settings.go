package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Setting is an argument, a property or a starting value in which two editors' trees
// differ. Only the game's own code reads it, so what it changes in play is not known.
type Setting struct {
	// Node is the editor's, and Name that of the setting.
	Node string `json:"node"`
	Name string `json:"name"`
	// A and B are its values. One is empty where that tree leaves it out.
	A     string `json:"a"`
	B     string `json:"b"`
	LineA int    `json:"line_a,omitempty"`
	LineB int    `json:"line_b,omitempty"`
	// Text says all that in a sentence.
	Text string `json:"text"`
}

// scriptFolder is a setting that tells two scripts apart only within one editor.
const scriptFolder = "script folder"

// compareSettings lists the settings that differ. A brain that is from no editor says
// nothing of them, so it gets a note. differ says that the brains act differently; a node
// that the other has too, or has none of, is then no more than a sign of that.
func compareSettings(brains *pair.Pair, differ bool) (found []Setting, notes []string) {
	defs := [2]*runtime.Definition{brains.Programs[0].Def, brains.Programs[1].Def}
	for side, def := range defs {
		if def.Editor != "" || def.Settings != nil {
			continue
		}
		if others := defs[1-side].Settings; others != nil && !differ {
			names := lists.Distinct(lists.Map(others, func(s runtime.Settings) string { return s.Of }))
			notes = append(notes, fmt.Sprintf("not compared, since only %s has them: the settings of %s",
				brains.Names[1-side], strings.Join(names, ", ")))
		}
		return []Setting{}, notes
	}
	twoEditors := defs[0].Editor != defs[1].Editor && defs[0].Editor != "" && defs[1].Editor != ""
	found = []Setting{}
	for _, nodes := range partners(brains, differ) {
		both := maps.Clone(nodes[0].Values)
		if both == nil {
			both = map[string]string{}
		}
		maps.Copy(both, nodes[1].Values)
		for _, name := range slices.Sorted(maps.Keys(both)) {
			if nodes[0].Values[name] != nodes[1].Values[name] && (!twoEditors || name != scriptFolder) {
				found = append(found, setting(brains.Names, nodes, name))
			}
		}
	}
	return lists.Distinct(found), nil
}

// partners pairs the nodes of each name in their order. Where one tree has fewer, its last
// stands for the rest, as a single entry does for several nodes that are alike.
func partners(brains *pair.Pair, differ bool) (pairs [][2]runtime.Settings) {
	var names []string
	byName := [2]map[string][]runtime.Settings{{}, {}}
	for side, p := range brains.Programs {
		for _, s := range p.Def.Settings {
			names, byName[side][s.Of] = append(names, s.Of), append(byName[side][s.Of], s)
		}
	}
	for _, name := range lists.Distinct(names) {
		nodes := [2][]runtime.Settings{byName[0][name], byName[1][name]}
		if differ {
			inOne := slices.Contains(brains.Used[0], name) != slices.Contains(brains.Used[1], name)
			if inOne || len(nodes[0]) != len(nodes[1]) && max(len(nodes[0]), len(nodes[1])) > 1 {
				continue
			}
		}
		for i := range max(len(nodes[0]), len(nodes[1])) {
			var two [2]runtime.Settings
			for side, list := range nodes {
				if list != nil {
					two[side] = list[min(i, len(list)-1)]
				}
			}
			pairs = append(pairs, two)
		}
	}
	return pairs
}

func setting(names [2]string, nodes [2]runtime.Settings, name string) Setting {
	a, b := nodes[0], nodes[1]
	s := Setting{Node: cmp.Or(a.Node, b.Node, a.Of, b.Of), Name: name}
	s.A, s.B, s.LineA, s.LineB = a.Values[name], b.Values[name], a.Line, b.Line
	var sides [2]string
	for side, n := range nodes {
		sides[side] = cmp.Or(n.Values[name], "not set") + " in " + names[side]
		if n.Line > 0 {
			sides[side] += " (" + strings.TrimSpace(n.File+" "+wording.Lines([]int{n.Line}, 1)) + ")"
		}
	}
	s.Text = fmt.Sprintf("%s: %s is %s, and %s", s.Node, name, sides[0], sides[1])
	return s
}

// compareSends lists the actions of both brains that send different values.
func compareSends(brains *pair.Pair) (found []Setting) {
	for i, name := range brains.Actions {
		var sides [2]runtime.Settings
		for side, p := range brains.Programs {
			action := p.Def.Actions[i]
			sides[side] = runtime.Settings{Of: name, Values: map[string]string{"what it sends": sendsText(action)}}
			sides[side].Line = action.Line
		}
		inBoth := slices.Contains(brains.Used[0], name) && slices.Contains(brains.Used[1], name)
		if s := setting(brains.Names, sides, "what it sends"); inBoth && s.A != s.B {
			found = append(found, s)
		}
	}
	return found
}

// sendsText leaves out a control at 0, which is what a game gets for one that is not named.
func sendsText(a runtime.Action) string {
	var parts []string
	for _, send := range a.Sends {
		if send.Value != 0 {
			parts = append(parts, send.Name+" = "+wording.Number(send.Value))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, ", ")
}

// A pick is a let that takes one thing of a list. Those of one key are sure to take the same.
type pick struct {
	runtime.Let
	key string
}

func picksOf(brains *pair.Pair, side int) (picks []pick) {
	p := brains.Programs[side]
	for id, e := range p.Exprs {
		if scan := p.ScanOf(int32(id)); e.Op == core.Let && scan != nil && scan.Picks() {
			at := slices.IndexFunc(p.Def.Lets, func(let runtime.Let) bool { return let.Name == e.Name })
			picks = append(picks, pick{p.Def.Lets[at], brains.Key(p.Program, int32(id))})
		}
	}
	return picks
}

// comparePicks lists the picks that go by different rules. They pair by name, then by rule,
// and the rest in their order.
func comparePicks(brains *pair.Pair) (found []Setting) {
	first, second := picksOf(brains, 0), picksOf(brains, 1)
	for _, alike := range []func(x, y pick) bool{
		func(x, y pick) bool { return x.Name == y.Name },
		func(x, y pick) bool { return x.key == y.key },
		func(_, _ pick) bool { return true },
	} {
		first = slices.DeleteFunc(first, func(x pick) bool {
			i := slices.IndexFunc(second, func(y pick) bool { return alike(x, y) })
			if i < 0 {
				return false
			}
			if y := second[i]; x.key != y.key {
				a, b := design.PrintExpr(x.Value, brains.Inputs), design.PrintExpr(y.Value, brains.Inputs)
				text := fmt.Sprintf("%s in %s (line %d) and %s in %s (line %d) are picked by different rules",
					x.Name, brains.Names[0], x.Line, y.Name, brains.Names[1], y.Line)
				found = append(found, Setting{x.Name, "pick", a, b, x.Line, y.Line, text})
			}
			second = slices.Delete(second, i, i+1)
			return true
		})
	}
	return found
}
