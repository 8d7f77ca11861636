package chart

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/playtree/playtree/internal/wording"
)

// Confusion draws rows[played][chosen] for at least one action. A cell's shade
// is its share of its row, and the cells where both agree are outlined.
func Confusion(actions []string, rows [][]float64, chooser string) Figure {
	n := len(actions)
	p := newPlot("chosen by "+chooser, "played")
	var across, down plot.ConstantTicks
	var nameWidth, countWidth vg.Length
	count := textStyle(8.5, ink, draw.XCenter)
	for i, name := range actions {
		name = fit(name, p.Y.Tick.Label, 110)
		across = append(across, plot.Tick{Value: float64(i) + 0.5, Label: name})
		down = append(down, plot.Tick{Value: float64(n-i) - 0.5, Label: name})
		nameWidth = max(nameWidth, p.Y.Tick.Label.Width(name))
		countWidth = max(countWidth, count.Width(wording.Count(floats.Max(rows[i]))))
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = across, down
	p.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		for i, row := range rows {
			for j, v := range row {
				cell := vg.Rectangle{
					Min: vg.Point{X: x(float64(j)) + 0.7, Y: y(float64(n-i-1)) + 0.7},
					Max: vg.Point{X: x(float64(j+1)) - 0.7, Y: y(float64(n-i)) - 0.7},
				}
				if i == j {
					stroke(c, cell, draw.LineStyle{Color: muted, Width: 0.6})
				}
				if v > 0 {
					fill(c, cell, tint(hueOfCell(i == j), 0.08+0.52*v/floats.Sum(row)))
					c.FillText(count, middle(cell), wording.Count(v))
				}
			}
		}
	}))
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, float64(n), 0, float64(n)
	cellWidth := max(countWidth+6, 380/vg.Length(n))
	height := vg.Length(n)*max(17, 170/vg.Length(n)) + 60
	if nameWidth+6 > cellWidth {
		label := &p.X.Tick.Label
		label.Rotation, label.XAlign, label.YAlign = math.Pi/4, draw.XRight, draw.YCenter
		height += nameWidth * 0.7
	}
	return Figure{vg.Length(n)*cellWidth + nameWidth + 50, height, p.Draw}
}

func hueOfCell(agreed bool) int {
	if agreed {
		return 0
	}
	return 1
}

func middle(r vg.Rectangle) vg.Point { return r.Min.Add(r.Size().Scale(0.5)) }
