package diagram

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/playtree/playtree/internal/lists"
)

// DOT prints the picture for Graphviz. It has no clusters, since with them
// Graphviz ignores the order of a box's edges.
func (p *Picture) DOT() []byte {
	out := fmt.Appendf(nil, `digraph brain {
  graph [rankdir=%s, nodesep=0.2, ranksep=0.35];
  node [fontname="Helvetica", fontsize=12, height=0.35];
  edge [fontname="Helvetica", fontsize=10, fontcolor="%s", arrowsize=0.7];
`, p.direction, muted)
	if len(p.States) > 0 {
		out = fmt.Appendf(out, "  start [shape=point, width=0.12];\n  start -> %s;\n", p.States[0].ID)
	}
	for _, b := range p.boxes() {
		look := b.look()
		shape, style := look.dot, "filled"
		if shape == "box" {
			style += ",rounded"
		}
		if look.dashed {
			style += ",dashed"
		}
		if len(b.Edges) > 1 && b.Shape != ShapeState {
			shape += ", ordering=out"
		}
		out = fmt.Appendf(out,
			"  %s [label=%s, shape=%s, style=%q, fillcolor=%q, color=%q, fontcolor=%q, penwidth=%g];\n",
			b.ID, dotText(b.Text), shape, style, look.fill, look.stroke, look.text, look.width)
		for i, e := range b.Edges {
			colour, width := p.pen(e)
			out = fmt.Appendf(out, "  %s -> %s [label=%s, color=%q, penwidth=%g];\n",
				b.ID, e.To.ID, dotText(b.numbered(i)), colour, width)
		}
		if b.Link != nil {
			out = fmt.Appendf(out, "  %s -> %s [style=dotted, arrowhead=open, color=%q];\n", b.ID, b.Link.ID, linkInk)
		}
	}
	return append(out, "}\n"...)
}

// Graphviz reads backslash escapes and HTML entities in a label.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

func dotText(text string) string {
	return `"` + dotEscapes.Replace(strings.Join(wrap(text), "\n")) + `"`
}

// Mermaid prints the picture as a Mermaid flowchart.
func (p *Picture) Mermaid() []byte {
	out := fmt.Appendf(nil, "flowchart %s\n", p.direction)
	if len(p.States) > 0 {
		out = fmt.Appendf(out, "  subgraph states [\" \"]\n    entry((start)) --> %s\n", p.States[0].ID)
	}
	var links []byte
	var paints []paint
	painted := map[paint][]string{}
	for i, b := range p.boxes() {
		out = p.appendMermaid(out, b)
		if i == len(p.States)-1 {
			out = fmt.Appendf(out, "  end\n  style states fill:none,stroke:%s\n", quietInk)
		}
		if b.Link != nil {
			links = fmt.Appendf(links, "  %s -.-> %s\n", b.ID, b.Link.ID)
		}
		paint := b.look().paint
		paints, painted[paint] = append(paints, paint), append(painted[paint], b.ID)
	}
	out = append(out, links...)
	for i, paint := range lists.Distinct(paints) {
		out = fmt.Appendf(out, "  classDef c%d fill:%s,stroke:%s,color:%s,stroke-width:%gpx",
			i, paint.fill, paint.stroke, paint.text, paint.width)
		if paint.dashed {
			out = append(out, ",stroke-dasharray:5 3"...)
		}
		out = fmt.Appendf(out, "\n  class %s c%d\n", strings.Join(painted[paint], ","), i)
	}
	return out
}

func (p *Picture) appendMermaid(out []byte, b *Box) []byte {
	out = fmt.Appendf(out, "  %s"+b.look().mermaid+"\n", b.ID, mermaidText(b.Text))
	for i, e := range b.Edges {
		arrow := "-->"
		if e.Rows > p.busiest/4 {
			arrow = "==>"
		}
		if caption := b.numbered(i); caption != "" {
			arrow += "|" + mermaidText(caption) + "|"
		}
		out = fmt.Appendf(out, "  %s %s %s\n", b.ID, arrow, e.To.ID)
	}
	return out
}

// mermaidText quotes a label. Mermaid reads HTML, Markdown, maths and icons in
// one, so every character that could begin any of them becomes an entity.
func mermaidText(text string) string {
	lines := wrap(text)
	for n, line := range lines {
		var b strings.Builder
		runes := []rune(line)
		wordAt := func(i int) bool {
			return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
		}
		for i, r := range runes {
			switch {
			case r == ' ' && strings.HasSuffix(strings.ToLower(string(runes[:i])), "direction"):
				b.WriteString("#32;") // or the whole line is taken for the command "direction LR"
			case wordAt(i), strings.ContainsRune(" ,(=·…", r),
				strings.ContainsRune("_.-", r) && wordAt(i-1) && wordAt(i+1),
				r == '%' && wordAt(i-1), r == ')' && i == len(runes)-1:
				b.WriteRune(r)
			default:
				fmt.Fprintf(&b, "#%d;", r)
			}
		}
		lines[n] = b.String()
	}
	return `"` + strings.Join(lines, "<br>") + `"`
}

// boxes returns the states and then the boxes of each panel, each before those that it leads to.
func (p *Picture) boxes() []*Box {
	all := slices.Clone(p.States)
	var add func(*Box)
	add = func(box *Box) {
		all = append(all, box)
		for _, e := range box.Edges {
			add(e.To)
		}
	}
	for _, root := range p.Panels {
		add(root)
	}
	return all
}

// numbered is the caption of the box's ith edge for a program that may lay the
// rows of an outline out in any order.
func (b *Box) numbered(i int) string {
	e := b.Edges[i]
	if e.Side == Under && len(b.Edges) > 1 && b.Shape != ShapeDice && b.ID != namesID {
		e.Label = "#" + strconv.Itoa(i+1)
	}
	return e.caption()
}
