package derive

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/lists"
)

// A number is a column, or a field of a list, with what its name and its values say of it.
type number struct {
	*feature.Feature
	name
	// place is its position among its like.
	place int
	// values are a sample, and all but a few of them lie from low to high.
	values    []float64
	low, high float64
	// steps holds each value less that on the agent's row before. It is NaN where that is
	// unknown, and where the number has leapt, as it does when a character is born.
	steps []float64
	// pace is the mean size of a step, and trend the share of its changes that are rises less that of falls.
	pace, trend float64
}

// measure describes a number by its values on some rows, and on the rows before them.
func measure(f *feature.Feature, values, before []float64) *number {
	const tail, leapShare, leap = 50, 10, 5
	n := &number{Feature: f, values: values, steps: make([]float64, len(values))}
	if sorted := sortedKnown(values); len(sorted) > 0 {
		n.low, n.high = sorted[len(sorted)/tail], sorted[len(sorted)-1-len(sorted)/tail]
	}
	var sizes []float64
	for i, v := range values {
		if n.steps[i] = v - before[i]; n.steps[i] != 0 {
			sizes = append(sizes, math.Abs(n.steps[i]))
		}
	}
	if sizes = sortedKnown(sizes); len(sizes) == 0 {
		return n
	}
	longest := leap * sizes[len(sizes)-1-len(sizes)/leapShare]
	for i, step := range n.steps {
		if math.Abs(step) <= longest {
			n.pace += math.Abs(step) / float64(len(values))
			n.trend += float64(cmp.Compare(step, 0)) / float64(len(sizes))
		} else {
			n.steps[i] = math.NaN()
		}
	}
	return n
}

// sortedKnown returns the finite ones of some values, in order.
func sortedKnown(values []float64) []float64 {
	known := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return math.IsNaN(v - v) })
	slices.Sort(known)
	return known
}

func (n *number) width() float64 { return n.high - n.low }

// isSlot reports whether f is of one position in a list.
func isSlot(f expr) bool { return f.Input != nil && f.Input.SlotOf != "" }

func (n *number) isWhole() bool { return n.Decimals == 0 }

// isSigned reports whether n is often on either side of zero.
func (n *number) isSigned() bool { return 4*min(-n.low, n.high) > max(-n.low, n.high) }

// isRateOf reports whether n is how fast another number changes.
func (n *number) isRateOf(other *number) bool {
	isSpeed := n.low >= 0 && n.axis() < 0
	return n != other && other.pace > 0 && !isSpeed && n.goesWith(other.steps, func(v float64) float64 { return v })
}

// goesWith reports whether a function of n is closely in line with some steps.
func (n *number) goesWith(steps []float64, of func(float64) float64) bool {
	const closely, fewest = 0.8, 30
	var own, others []float64
	for i, step := range steps {
		if !math.IsNaN(step + n.values[i]) {
			own, others = append(own, of(n.values[i])), append(others, step)
		}
	}
	return len(own) >= fewest && stat.Correlation(own, others, nil) > closely
}

// isCounter reports whether n is whole, and nearly always rises by one when it changes.
func (n *number) isCounter() bool {
	const shortest, nearlyAlways = 10, 0.9
	var ones, changes float64
	for _, step := range n.steps {
		ones, changes = ones+feature.Truth(step == 1), changes+feature.Truth(math.Abs(step) > 0)
	}
	return n.isWhole() && n.width() >= shortest && ones > nearlyAlways*changes
}

// near reports whether two sizes are within a factor of about ten.
func near(a, b float64) bool { return max(a, b) <= 12*min(a, b) }

// overlap returns the length of the range that two numbers share, or less than 0.
func overlap(a, b *number) float64 { return min(a.high, b.high) - max(a.low, b.low) }

// lookAlike reports whether two numbers could measure the same thing.
func lookAlike(a, b *number) bool {
	narrow := min(a.width(), b.width())
	return narrow > 0 && overlap(a, b) >= narrow/2 && near(a.width(), b.width())
}

// bounds reports whether n is never passed by another number, and is sometimes near it.
func (n *number) bounds(other *number) bool {
	const close = 0.8
	reached := false
	for i, v := range other.values {
		if v > n.values[i] {
			return false
		}
		reached = reached || v >= close*n.values[i]
	}
	return reached && n.low > 0
}

// measureAt describes a feature by some rows. before has the agent's previous row for each, or -1.
func measureAt(f *feature.Feature, rows, before []int32) *number {
	earlier := f.Values(lists.Map(before, func(row int32) int32 { return max(row, 0) }))
	for i, row := range before {
		if row < 0 {
			earlier[i] = math.NaN()
		}
	}
	return measure(f, f.Values(rows), earlier)
}
