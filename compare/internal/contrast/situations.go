package contrast

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/text/cell"
)

// A Situation is something that one set meets more or less than the others do.
type Situation struct {
	*Axis
	Set int
	// Label is the value that is met so often, and is empty where Means are those of a number.
	// Means are the set's and the others'.
	Label string
	Means [2]float64
	t     float64
}

// Situations lists the axes on which the sets' sessions differ by more than chance, the clearest
// first. Call it after [Find].
func (p *Play) Situations() (found []Situation) {
	var tried []Situation
	var samples []sample
	try := func(a *Axis, code int, label string) {
		tried, samples = append(tried, Situation{Axis: a, Label: label}), append(samples, p.bySession(a, code))
	}
	for _, a := range p.Axes {
		switch {
		case a.Remembered:
		case a.Labels == nil:
			try(a, -1, "")
		case slices.Equal(a.Labels, Bools):
			try(a, 1, Bools[1])
		default:
			for code, label := range a.Labels[:a.missing] {
				try(a, code, label)
			}
		}
	}
	for _, set := range p.compared() {
		bar := p.bar(samples, set)
		for i, s := range tried {
			if s.Means, s.t = samples[i].means(p.SetOf, set); math.Abs(s.t) > bar {
				s.Set = set
				found = append(found, s)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Situation) int { return cmp.Compare(math.Abs(b.t), math.Abs(a.t)) })
	return found
}

// bySession returns how often each session has one of an axis's labels or, for -1, its mean.
func (p *Play) bySession(a *Axis, code int) sample {
	s := make(sample, len(p.SetOf))
	for row, v := range a.Values {
		if math.IsNaN(v) {
			continue
		}
		if code >= 0 {
			v = float64(cell.Bit(int(v) == code))
		}
		s[p.Sessions[row]].value += v
		s[p.Sessions[row]].weight++
	}
	for session, x := range s {
		s[session] = reading{value: odds.Ratio(x.value, x.weight), weight: min(x.weight, 1)}
	}
	return s
}
