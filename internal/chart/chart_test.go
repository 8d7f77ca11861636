package chart

import (
	"bytes"
	"image/png"
	"slices"
	"testing"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// record draws a layout, and returns what the canvas was told.
func record(l layout) []recorder.Action {
	var c recorder.Canvas
	l.draw(draw.NewCanvas(&c, l.w, l.h))
	return c.Actions
}

// twoBrains differ in a band that lies under the middle of one's widest region.
func twoBrains() Figure {
	row := func(actions ...string) (cells [][]Share) {
		for _, a := range actions {
			cells = append(cells, []Share{{a, 1}})
		}
		return cells
	}
	x, y := Axis{Name: "x", Edges: []float64{0, 40, 49, 51, 96.5, 100}}, Axis{Name: "y", Edges: []float64{0, 1}, Labels: []string{"all"}}
	return Map(x, y, []Layer{
		{"a", [][][]Share{row("patrolling", "patrolling", "patrolling", "patrolling", "an_action_whose_name_is_long")}},
		{"b", [][][]Share{row("patrolling", "patrolling", "flee", "patrolling", "an_action_whose_name_is_long")}},
	}, [][]bool{{false, false, true, false, false}})
}

func TestNoLineCrossesANameOnTheMap(t *testing.T) {
	for _, l := range twoBrains() {
		actions, names := record(l), 0
		for _, a := range actions {
			text, ok := a.(*recorder.FillString)
			if !ok || text.String != "patrolling" {
				continue
			}
			names++
			left, right := text.Point.X, text.Point.X+textStyle(fontSize, ink, draw.XLeft).Width(text.String)
			for _, b := range actions {
				line, ok := b.(*recorder.Stroke)
				for i := 1; ok && i < len(line.Path); i++ {
					from, to := line.Path[i-1].Pos, line.Path[i].Pos
					if line.Path[i].Type == vg.LineComp && max(from.X, to.X) > left && min(from.X, to.X) < right &&
						min(from.Y, to.Y) < text.Point.Y && max(from.Y, to.Y) > text.Point.Y {
						t.Errorf("at width %v, a line from %v to %v crosses the name at %v", l.w, from, to, text.Point)
					}
				}
			}
		}
		if names < 3 {
			t.Errorf("at width %v, the name is drawn %d times", l.w, names)
		}
	}
}

func TestTheKeyHasOnlyTheNumbersThatTheMapHas(t *testing.T) {
	counts := map[string]int{}
	for _, a := range record(twoBrains()[0]) {
		if text, ok := a.(*recorder.FillString); ok {
			counts[text.String]++
		}
	}
	// The long name is on both maps by its number, and so in the key.
	if counts["1"] != 0 || counts["2"] != 3 || counts["3"] != 0 {
		t.Errorf("the texts are %v", counts)
	}
}

func TestEqualSizesStayApart(t *testing.T) {
	points := plotter.XYs{{X: 1, Y: 0.5}, {X: 3, Y: 0.7}, {X: 9, Y: 0.9}}
	var width vg.Length
	var widths []vg.Length // of the two curves, in the order drawn
	for _, a := range record(Sizes(Series{"a", points}, Series{"b", points}, 3)[0]) {
		switch a := a.(type) {
		case *recorder.SetLineWidth:
			width = a.Width
		case *recorder.Stroke:
			if len(a.Path) == len(points) && !slices.ContainsFunc(a.Path[1:], func(p vg.PathComp) bool { return p.Type != vg.LineComp }) {
				widths = append(widths, width)
			}
		}
	}
	if len(widths) != 2 || widths[0] < widths[1]+4 {
		t.Errorf("the curves are %v wide, so one hides the other", widths)
	}
}

func TestChartsAreKnownAsOurs(t *testing.T) {
	picture, err := twoBrains().PNG("title")
	if err == nil {
		_, err = png.Decode(bytes.NewReader(picture))
	}
	if err != nil || !IsOurs(picture) || !IsOurs(twoBrains().SVG("title")) {
		t.Errorf("a chart is not known again: %v", err)
	}
}
