package compare

import (
	"math"
	"slices"

	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// around bins the sample's decisions that met a moved knob. The bins cover three
// equal spans: below both of its values, between them, and above.
func (a *auditor) around(id int32) []Bin {
	knob := &a.design.Knobs[id]
	from, to := knob.Value, a.program.Knobs[id].Value
	span, each := math.Abs(to-from), 8.0
	if input := a.design.Tests[knob.Tests[0]].Input; input != unfold.None && a.log.Declared[input].Type == runtime.TypeInteger {
		each = min(each, math.Ceil(span))
	}
	low, width := min(from, to)-span, span/each
	bins := make([]Bin, 3*int(each))
	for i := range bins {
		bins[i] = Bin{low + float64(i)*width, low + float64(i+1)*width, map[string]float64{}}
	}
	binOf := func(x float64) int {
		if at := (x-low)/width + 1e-9; at >= 0 && at < float64(len(bins)) {
			return int(at)
		}
		return -1
	}
	reaches := slices.Repeat([]reach{nowhere}, a.trials())
	reaches[a.turning(id, false)] = anywhere
	live, f := a.spotsOf(reaches), a.log.NewFollower(a.program)
	f.Listen = true
	for s := range a.stepsAt(live) {
		if !s.Decided && !a.log.Runs {
			continue
		}
		if input := a.design.Tests[knob.Tests[0]].Input; len(knob.Tests) == 1 && input != unfold.None && binOf(a.log.Value(int(input), s.Row)) < 0 {
			continue
		}
		f.Load(s.Row)
		f.Asked = f.Asked[:0]
		f.Judge(&s.Step)
		if met := slices.IndexFunc(f.Asked, func(asked unfold.Asked) bool { return f.Tests[asked.Test].Knob == id }); met >= 0 {
			if at := binOf(f.Asked[met].Value); at >= 0 {
				bins[at].Actions[actionName(a.log.Actions, s.Action)] += a.log.Weight(s.Row)
			}
		}
	}
	return bins
}
