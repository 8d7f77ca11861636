package chart

import (
	"bytes"
	"image/png"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/playtree/playtree/id3"
)

type sized struct {
	*recorder.Canvas
	layout
}

func (s sized) Size() (w, h vg.Length) { return s.w, s.height() }

// record draws a layout, and returns what the canvas was told.
func record(l layout) []recorder.Action {
	var c recorder.Canvas
	l.draw(sized{&c, l}, "")
	return c.Actions
}

// twoBrains differ in a band that lies under the middle of one's widest region.
func twoBrains() Figure {
	return Plane{
		X:        Axis{Name: "x", Edges: []float64{0, 40, 49, 51, 96.5, 100}},
		Y:        Axis{Name: "y", Edges: []float64{0, 1}, Labels: []string{"all"}},
		Policies: [][]Share{{{"patrolling", 1}}, {{"an_action_whose_name_is_long", 1}}, {{"flee", 1}}},
		Layers:   []Layer{{"a", []int{0, 0, 0, 0, 1}}, {"b", []int{0, 0, 2, 0, 1}}},
	}.Figure()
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
			left, right := text.Point.X, text.Point.X+leftText.Width(text.String)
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
	points := []id3.Point{
		{Leaves: 1, Accuracy: 0.5, TrainingAccuracy: 0.5}, {Leaves: 3, Accuracy: 0.7, TrainingAccuracy: 0.7},
		{Leaves: 9, Accuracy: 0.9, TrainingAccuracy: 0.9},
	}
	var width vg.Length
	var widths []vg.Length // of the two curves, in the order drawn
	for _, a := range record(Sizes(points, 3)[0]) {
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

func TestAMarkedPictureIsStillAPNG(t *testing.T) {
	picture, err := twoBrains().PNG("title")
	if err == nil {
		_, err = png.Decode(bytes.NewReader(picture))
	}
	if err != nil {
		t.Error(err)
	}
}
