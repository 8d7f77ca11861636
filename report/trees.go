package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/diagram"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

const (
	// openRows is about how many rows a pane shows at first. Deeper levels start folded.
	openRows = 90
	// markedDifferences is how many differences are marked on the trees, where play has given no findings to mark.
	markedDifferences = 9
	// numeralDigits is how many digits of a numeral give its number's index.
	numeralDigits = 7
)

// A pane is a side's outline as foldable rows. The outline is drawn with a long numeral in place of each
// number, to know where each stands in the text.
type pane struct {
	*side
	Name string
	// Counted is set where the rows show traffic.
	Counted bool
	Rows    []*row

	marks    map[int][]finding // by line
	editable map[int]*rule
	first    int // the numeral of number 0
	numeral  *regexp.Regexp
	busiest  float64
	all      []*row
}

// A row is one branch or node, with the leaf that stands beside it.
type row struct {
	Class, LeafClass string
	Text, Leaf       []part
	Note, Line       string
	// Lines and Sources list those that the row stands for, between spaces.
	Lines, Sources string
	Depth          int
	// Traffic is a count, or empty, and Percent the length of its bar.
	Traffic string
	Percent int
	Marks   []finding
	Open    bool
	Under   []*row
	// Idle says that no play ended on it or under it, though it has an action.
	Idle bool
}

// A part is a piece of a row's text. If it has a Label it is a field, which
// changes Number. If it is a Share, it follows the odds that that weight gives.
type part struct {
	Text, Label string
	Number      int
	Share       bool
	// Unsigned says that the number cannot be below 0.
	Unsigned bool
}

func (r *Report) newPane(s *side) *pane {
	p := &pane{side: s, Name: s.name, Counted: s.traffic != nil, marks: map[int][]finding{}}
	marked := r.findings
	if len(marked) == 0 {
		marked = r.differences[:min(len(r.differences), markedDifferences)]
	}
	for _, f := range marked {
		if lines := f.blamed[s.index]; len(lines) > 0 {
			p.marks[lines[0]] = append(p.marks[lines[0]], f)
		}
	}
	if r.editing != nil && s == r.design {
		p.editable = r.editing.Numbers
	}
	p.busiest = slices.Max(append(slices.Collect(maps.Values(s.traffic)), 0))
	p.addRows(p.withNumerals())
	slices.SortFunc(p.all, func(a, b *row) int { return a.Depth - b.Depth })
	for _, each := range p.all {
		each.Open = len(p.all) <= openRows || each.Depth < max(p.all[openRows].Depth-1, 1)
	}
	return p
}

// withNumerals returns the definition with numerals that nothing else in it begins like.
func (p *pane) withNumerals() runtime.Definition {
	text, prefix := string(p.brain.JSON()), 10_000_000
	for strings.Contains(text, strconv.Itoa(prefix)) {
		prefix += 7
	}
	p.first = prefix * int(math.Pow10(numeralDigits))
	p.numeral = regexp.MustCompile(fmt.Sprintf(`%d\d{%d}`, prefix, numeralDigits))
	values := make([]float64, len(p.Values))
	for i := range values {
		values[i] = float64(p.first + i)
	}
	return p.WithValues(values)
}

func (p *pane) addRows(def runtime.Definition) {
	picture := diagram.Outline(def, p.traffic)
	for _, c := range def.Consts {
		text := "const " + c.Name + " = " + wording.Number(c.Value)
		box := diagram.Box{Shape: diagram.ShapePlain, Text: text, Source: c.Source}
		p.Rows = append(p.Rows, p.row(&box, diagram.Uncounted, 0))
	}
	for _, e := range picture.Names.Edges {
		p.Rows = append(p.Rows, p.row(e.To, diagram.Uncounted, 0))
	}
	for i, root := range picture.Panels[:len(def.States)+len(def.Trees)] {
		// The traffic of a tree or a state is that of its branches.
		traffic := floats.Sum(lists.Map(root.Edges, func(e diagram.Edge) float64 { return max(e.Rows, 0) }))
		top := p.row(root, max(traffic, p.traffic[root.Source.Line]), 0)
		p.Rows = append(p.Rows, top)
		if i >= len(def.States) {
			continue
		}
		for n, e := range picture.States[i].Edges {
			text, source := "→ "+e.To.Text+" "+e.Label, def.States[i].Transitions[n].Source
			arrow := p.row(&diagram.Box{Shape: diagram.ShapeTest, Text: text, Source: source}, e.Rows, 1)
			top.Under, arrow.Idle = append(top.Under, arrow), e.Rows == 0
		}
	}
}

func (p *pane) row(box *diagram.Box, traffic float64, depth int) *row {
	r := &row{Class: string(box.Shape), Text: p.parts(box), Depth: depth}
	p.all = append(p.all, r)
	p.standFor(r, box.Source)
	leaf := new(diagram.Box)
	if box.Shape == diagram.ShapeAction || box.Shape == diagram.ShapeUse {
		r.Class, r.Text, leaf = "step", nil, box
	}
	for _, e := range box.Edges {
		if e.Side == diagram.Under {
			r.Under = append(r.Under, p.row(e.To, e.Rows, depth+1))
		} else {
			leaf = e.To
			p.standFor(r, leaf.Source)
		}
	}
	r.LeafClass, r.Leaf = string(leaf.Shape), p.parts(leaf)
	if leaf.Action.Minor {
		r.LeafClass += " minor"
	}
	if leaf.Action.Commit {
		r.LeafClass += " commit"
	}
	p.showOdds(box, r.Under)
	// Play may pass through a row of tests, waits or instant steps, and make no decision there.
	acts := leaf.Shape == diagram.ShapeAction
	r.Idle = traffic == 0 && (acts || slices.ContainsFunc(r.Under, func(under *row) bool { return under.Idle }))
	// A branch of dice with several steps has more decisions than rolls, which would belie its odds.
	if traffic > 0 && (box.Weight == nil || acts) {
		r.Traffic = wording.Count(float64(diagram.Whole(traffic)))
		r.Percent = int(math.Ceil(100 * min(traffic/p.busiest, 1)))
	}
	return r
}

// standFor adds a line to those that a row stands for.
func (p *pane) standFor(r *row, source runtime.Source) {
	r.Note = cmp.Or(source.Note, r.Note)
	if source.Line == 0 {
		return
	}
	line := strconv.Itoa(source.Line)
	if !slices.Contains(strings.Fields(r.Lines), line) {
		r.Lines, r.Marks = strings.TrimSpace(r.Lines+" "+line), slices.Concat(r.Marks, p.marks[source.Line])
	}
	r.Line, r.Sources = cmp.Or(r.Line, line), strings.TrimSpace(fmt.Sprint(r.Sources, " ", p.source(core.Text(source))))
}

// parts cuts a box's text at its numbers.
func (p *pane) parts(box *diagram.Box) (parts []part) {
	text, done := box.Text, 0
	for _, at := range p.numeral.FindAllStringIndex(text, -1) {
		numeral, _ := strconv.Atoi(text[at[0]:at[1]]) // it is all digits
		parts, done = append(parts, part{Text: text[done:at[0]]}, p.number(numeral-p.first)), at[1]
	}
	return append(parts, part{Text: text[done:]})
}

func (p *pane) number(id int) part {
	made := part{Text: wording.Number(p.Values[id]), Number: id}
	if n := p.Numbers[id]; p.editable[id] != nil {
		kinds := map[core.NumberKind]string{core.AsSeconds: "time", core.AsCount: "count", core.AsWeight: "weight"}
		if n.Tree != "" {
			kinds[core.AsOperand] = "threshold"
		}
		made.Label = fmt.Sprintf("Line %d, %s", n.Line, cmp.Or(n.Const, kinds[n.Kinds], "number"))
		made.Unsigned = p.editable[id].Allowed[0] >= 0
	}
	return made
}

// showOdds gives each branch, if a box is dice, its share, after its weight where that can be changed.
func (p *pane) showOdds(dice *diagram.Box, branches []*row) {
	total := 0.0
	for _, e := range dice.Edges {
		// In a tree that is never used, the weights are as written.
		if e.To.Weight == nil || *e.To.Weight < p.first {
			return
		}
		total += p.Values[*e.To.Weight-p.first]
	}
	for i, e := range dice.Edges {
		id := *e.To.Weight - p.first
		share := part{Text: fmt.Sprintf("%.3g%%", 100*p.Values[id]/total), Number: id, Share: p.editable != nil}
		branches[i].Text = []part{share}
		if p.editable[id] != nil {
			branches[i].Text = []part{p.number(id), {Text: " → "}, share}
		}
	}
}
