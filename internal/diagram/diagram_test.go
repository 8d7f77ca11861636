package diagram

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

const guard = `input hp: number
input seen: bool
action taunt: minor
state idle:
  wait 1..2
  -> fight if seen
state fight:
  use combat
  -> idle after 10
tree combat:
  if hp < 20: flee
  elif hp < 50:
    random:
      3: shoot
      1: taunt
  elif seen:
    slash
    check hp > 90
    stab
  fallback: shrug
`

var guardTraffic = map[int]float64{4: 50, 5: 50, 6: 7, 7: 1300, 8: 1300, 9: 6, 10: 1300, 11: 1000, 12: 200, 13: 200, 14: 160, 15: 40, 16: 100, 17: 70, 19: 30}

var layouts = map[string]func(runtime.Definition, map[int]float64) *Picture{"flow": Flow, "outline": Outline}

// edges spells each edge from a box on, in order.
func edges(root *Box) (all []string) {
	for _, b := range (&Picture{Panels: []*Box{root}}).boxes() {
		for _, e := range b.Edges {
			all = append(all, fmt.Sprintf("%s [%s] %s", b.Text, strings.TrimSuffix(e.caption(), " rows"), e.To.Text))
		}
	}
	return all
}

func TestLayouts(t *testing.T) {
	for name, want := range map[string][]string{
		"flow": {
			"tree combat [1,300] hp < 20", "tree combat [fallback · 0] shrug",
			"hp < 20 [yes · 1,000] flee", "hp < 20 [no · 300] hp < 50",
			"hp < 50 [yes · 200] random", "hp < 50 [no · 100] seen",
			"random [75% · 160] shoot", "random [25% · 40] taunt",
			"seen [yes · 100] slash", "seen [no] fail",
			"slash [then] hp > 90", "hp > 90 [no] fail", "hp > 90 [yes · 30] stab",
		},
		"outline": {
			"tree combat [1,000] if hp < 20", "tree combat [200] elif hp < 50",
			"tree combat [100] elif seen", "tree combat [0] fallback",
			"if hp < 20 [] flee",
			"elif hp < 50 [200] random", "random [160] 75%", "random [40] 25%", "75% [] shoot", "25% [] taunt",
			"elif seen [first · 70] slash", "elif seen [then] check hp > 90", "elif seen [then · 30] stab",
			"fallback [] shrug",
		},
	} {
		if got := edges(layouts[name](braintest.Parse(t, guard).Definition(), guardTraffic).Panels[2]); !slices.Equal(got, want) {
			t.Errorf("%s:\n%s\nwant:\n%s", name, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

// A row that strays is shared among the branches that the dice could have taken.
func TestTrafficIsSummedBeforeItIsRounded(t *testing.T) {
	p := Flow(braintest.Parse(t, guard).Definition(), map[int]float64{11: 1.5, 12: 1.5, 16: 0.001})
	got := edges(p.Panels[2])
	for _, want := range []string{"tree combat [3] hp < 20", "hp < 50 [no · 1 row] seen"} {
		if !slices.Contains(got, want) {
			t.Errorf("no %q among %q", want, got)
		}
	}
}

func TestStatesAndUsesLinkToTheirPanels(t *testing.T) {
	p := Flow(braintest.Parse(t, guard).Definition(), guardTraffic)
	idle, fight := p.States[0], p.States[1]
	if e := idle.Edges[0]; e.To != fight || e.caption() != "if seen · 7 rows" {
		t.Errorf("idle leads to %s on %q", e.To.Text, e.caption())
	}
	if e := fight.Edges[0]; e.To != idle || e.caption() != "after 10 s · 6 rows" {
		t.Errorf("fight leads to %s on %q", e.To.Text, e.caption())
	}
	if use := fight.Link.Edges[0].To; use.Link.Text != "tree combat" {
		t.Errorf("%q links to %q", use.Text, use.Link.Text)
	}
}

func TestOnlyMinorActionsAreDashed(t *testing.T) {
	p := Flow(braintest.Parse(t, guard).Definition(), nil)
	for format, c := range map[string]struct {
		text []byte
		mark string
	}{"svg": {p.SVG(), "stroke-dasharray"}, "dot": {p.DOT(), "dashed"}} {
		for line := range strings.Lines(string(c.text)) {
			if strings.Contains(line, c.mark) != strings.Contains(line, "taunt") {
				t.Errorf("%s: %s", format, line)
			}
		}
	}
	if n := strings.Count(string(p.Mermaid()), "stroke-dasharray"); n != 1 {
		t.Errorf("mermaid has %d dashed classes", n)
	}
}

func TestWrap(t *testing.T) {
	name := `"` + strings.Repeat("long name ", 8) + `"`
	for _, c := range []struct {
		text string
		want []string
	}{
		{"a\nb\x00\u202e\uffff", []string{`a\nb\x00\u202e\uffff`}},
		{"x in (a, " + name + ")", []string{"x in (a,", name + ")"}},
		{strings.Repeat("x", 170), []string{strings.Repeat("x", 160), strings.Repeat("x", 10)}},
	} {
		if got := wrap(c.text); !slices.Equal(got, c.want) {
			t.Errorf("wrap(%q) = %q, want %q", c.text, got, c.want)
		}
	}
	if got := wrap(strings.Repeat("value, ", 10000)); len(got) != maxLines || got[maxLines-1] != "…" {
		t.Errorf("a huge set takes %d lines", len(got))
	}
}

func TestMermaidTakesNoLabelForADirection(t *testing.T) {
	brain := braintest.Parse(t, "tree t: \"turn direction LR\"\n")
	// This is how Mermaid's lexer finds the command.
	command := regexp.MustCompile(`.*direction\s+(TB|BT|RL|LR|TD)`)
	if text := Flow(brain.Definition(), nil).Mermaid(); command.Match(text) || !strings.Contains(string(text), `"turn direction#32;LR"`) {
		t.Errorf("%s", text)
	}
}

func TestVersion2IsDrawnWhole(t *testing.T) {
	brain := braintest.Parse(t, `input x: number
const far = 8
const pause = 2
let d = abs(x) * far
var alert: bool
action chase: held
tree t:
  reactive sequence:
    check since(d < far) < 3 and not alert
    set alert = true
    cooldown pause on success:
      repeat 2..4: chase
    random selector:
      3: wait 2 ticks
      1:
        parallel:
          move
          do animate
`)
	for name, layout := range layouts {
		p := layout(brain.Definition(), nil)
		var drawn []string
		for _, panel := range p.Panels {
			drawn = append(drawn, edges(panel)...)
		}
		for _, want := range []string{
			"] reactive sequence", "since(d < far) < 3 and not alert (far = 8)", "[then] set alert = true", "[then] cooldown 2 s on success",
			"] repeat 2..4", "random selector", "75%", "] wait 2 ticks", "parallel [main] move", "parallel [with] do animate",
			"where [] d = abs(x) * far (far = 8)", "where [] alert starts as false", "is chosen: chase",
		} {
			if all := strings.Join(drawn, "\n"); !strings.Contains(all, want) {
				t.Errorf("%s lacks %q:\n%s", name, want, all)
			}
		}
	}
}

func TestDiceOnOneLineCountByTheirBodies(t *testing.T) {
	def := braintest.Parse(t, "tree t:\n  random:\n    1:\n      a\n    1:\n      b\n").Definition()
	for i := range def.Trees[0].Body.Branches {
		def.Trees[0].Body.Branches[i].Line = 2
	}
	got := edges(Outline(def, map[int]float64{2: 30, 4: 10, 6: 20}).Panels[0])
	if !slices.Contains(got, "random [10] 50%") || !slices.Contains(got, "random [20] 50%") {
		t.Errorf("the edges are %q", got)
	}
}
