package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/internal/diagram"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// A side is one brain as the report shows it.
type side struct {
	name  string
	brain *runtime.Brain
	def   runtime.Definition
	// traffic counts rows by line. It is nil without a log.
	traffic compare.LineRows
	// score is how well it predicts the log, where that has actions.
	score *compare.Evaluation
}

// A pane is a brain as foldable rows.
type pane struct {
	Name string
	// Counted is set where the rows show traffic.
	Counted bool
	Rows    []row
}

// A row is one branch or node, with the leaf that stands beside it.
type row struct {
	Class, Text string
	Leaf        *leaf
	Note        string
	Line        string
	// Lines lists the lines that the row stands for, between spaces.
	Lines    string
	Depth    int
	Traffic  *traffic
	Findings []int
	Open     bool
	Under    []row
}

type leaf struct{ Class, Text string }

type traffic struct {
	Rows    string
	Percent int
}

// openRows is about how many rows a pane shows at first. Deeper levels start
// folded.
const openRows = 90

// A paneMaker turns a side's outline into rows.
type paneMaker struct {
	side
	findings map[int][]int // their numbers, by line
	busiest  float64
	levels   []int // how many rows there are at each depth
}

func newPane(s side, findings map[int][]int) pane {
	m := paneMaker{side: s, findings: findings, busiest: math.SmallestNonzeroFloat64}
	for _, rows := range s.traffic {
		m.busiest = max(m.busiest, rows)
	}
	picture := diagram.Outline(s.brain, s.traffic)
	var rows []row
	for _, c := range s.def.Consts {
		box := diagram.Box{Shape: diagram.ShapePlain, Text: "const " + c.Name + " = " + wording.Number(c.Value), Source: c.Source}
		rows = append(rows, m.row(&box, diagram.Uncounted, 0))
	}
	for i, root := range picture.Panels {
		r := m.row(root, m.rowsAt(root.Source.Line), 0)
		if i < len(picture.States) {
			r.Under = append(r.Under, m.transitions(picture.States[i], s.def.States[i])...)
		}
		rows = append(rows, r)
	}
	unfold(rows, m.openDepth())
	return pane{diagram.Visible(s.name), s.traffic != nil, rows}
}

func (m *paneMaker) rowsAt(line int) float64 {
	if m.traffic == nil {
		return diagram.Uncounted
	}
	return m.traffic[line]
}

func (m *paneMaker) transitions(box *diagram.Box, state runtime.State) []row {
	var rows []row
	for i, e := range box.Edges {
		arrow := diagram.Box{Shape: diagram.ShapeTest, Text: "→ " + e.To.Text + " " + e.Label, Source: state.Transitions[i].Source}
		rows = append(rows, m.row(&arrow, e.Rows, 1))
	}
	return rows
}

func (m *paneMaker) row(box *diagram.Box, rows float64, depth int) row {
	if depth == len(m.levels) {
		m.levels = append(m.levels, 0)
	}
	m.levels[depth]++
	line := box.Source.Line
	r := row{
		Class: string(box.Shape), Text: diagram.Visible(box.Text), Note: box.Source.Note,
		Line: strconv.Itoa(line), Lines: strconv.Itoa(line), Depth: depth, Findings: m.findings[line],
	}
	if box.Shape == diagram.ShapeAction || box.Shape == diagram.ShapeUse {
		r.Class, r.Text, r.Leaf = "step", "", newLeaf(box)
	}
	for _, e := range box.Edges {
		if e.Side == diagram.Under {
			r.Under = append(r.Under, m.row(e.To, e.Rows, depth+1))
			continue
		}
		r.Text, r.Leaf, r.Note = r.Text+":", newLeaf(e.To), cmp.Or(e.To.Source.Note, r.Note)
		if own := e.To.Source.Line; own != line {
			r.Lines, r.Findings = fmt.Sprint(line, own), slices.Concat(r.Findings, m.findings[own])
		}
	}
	if rows != diagram.Uncounted {
		r.Traffic = &traffic{wording.Count(float64(diagram.Whole(rows))), int(math.Ceil(100 * rows / m.busiest))}
	}
	if rows == 0 {
		r.Class += " idle"
	}
	return r
}

func newLeaf(box *diagram.Box) *leaf {
	l := leaf{string(box.Shape), diagram.Visible(box.Text)}
	if box.Action.Minor {
		l.Class += " minor"
	}
	if box.Action.Commit {
		l.Class += " commit"
	}
	return &l
}

// openDepth is how many levels can be unfolded within openRows; at least one.
func (m *paneMaker) openDepth() int {
	shown := 0
	for depth, n := range m.levels {
		if shown += n; shown > openRows {
			return max(depth-1, 1)
		}
	}
	return len(m.levels)
}

func unfold(rows []row, levels int) {
	for i := 0; i < len(rows) && levels > 0; i++ {
		rows[i].Open = true
		unfold(rows[i].Under, levels-1)
	}
}
