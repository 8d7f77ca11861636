package export

import (
	"fmt"

	"github.com/playtree/playtree/internal/diagram"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// A DiagramFormat is a kind of file that [Diagram] writes.
type DiagramFormat string

// The formats of diagram.
const (
	SVG     DiagramFormat = "svg"     // laid out here, with no need of Graphviz
	DOT     DiagramFormat = "dot"     // for Graphviz
	Mermaid DiagramFormat = "mermaid" // for wikis and Markdown
)

// A Layout is a way to draw a tree.
type Layout string

// The layouts.
const (
	// Flow draws a box for each test, with a "yes" and a "no" edge.
	Flow Layout = "flow"
	// Outline draws the branches in the order that they are tried, each with
	// its leaf beside it or its own branches under it.
	Outline Layout = "outline"
)

// DiagramOptions says how to draw a brain.
type DiagramOptions struct {
	// Layout is Flow if empty.
	Layout Layout
	// Traffic counts a log's rows by the line of the brain that they went
	// through. Where it is not nil, each edge shows its count.
	Traffic map[int]float64
}

// Diagram draws a brain: its states with their transitions, and each of its
// trees once, linked from wherever it is used. The same brain and options
// always give the same bytes.
func Diagram(brain *runtime.Brain, format DiagramFormat, opts DiagramOptions) ([]byte, error) {
	var picture *diagram.Picture
	switch opts.Layout {
	case Flow, "":
		picture = diagram.Flow(brain.Definition(), opts.Traffic)
	case Outline:
		picture = diagram.Outline(brain.Definition(), opts.Traffic)
	default:
		return nil, hint.With(fmt.Errorf("unknown layout %q", opts.Layout), "the layouts are flow and outline")
	}
	switch format {
	case SVG:
		return picture.SVG(), nil
	case DOT:
		return picture.DOT(), nil
	case Mermaid:
		return picture.Mermaid(), nil
	}
	return nil, hint.With(fmt.Errorf("unknown diagram format %q", format), "the formats are svg, dot and mermaid")
}
