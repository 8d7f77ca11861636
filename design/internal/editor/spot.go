package editor

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/internal/text/wording"
)

// A Style says how a file spells a number.
type Style uint8

// The styles.
const (
	Shortest  Style = iota // 2, 2.5
	WithPoint              // 2.0, 2.5
	Whole                  // 2, and 2.5 is rounded
)

// A Spot is where a number stands in an editor's file, or would stand.
type Spot struct {
	// Span is empty where the number has been left out. It has no file where the
	// number cannot be written.
	Span Span
	// Before and After go around the numeral, where it has been left out.
	Before, After string
	// Heading goes before that, once for all the spots that share it. Footers are
	// lines that the file then needs at its end.
	Heading string
	Footers []string
	Style   Style
	// Scale is the number in the brain for a 1 in the file. Zero stands for one.
	Scale float64
	// Least is the smallest number that the editor takes at its word, if above zero.
	Least float64
	// Together says of a weight that it is written whenever any of its node's is, and
	// Share that the file holds its share of them all.
	Together, Share bool
}

// OwnSpot returns the place of a number whose Text is its numeral. It has none where the file does
// not spell it so, as in a string that is put together from parts.
func (v Value) OwnSpot() Spot {
	if v.Kind != Number || v.Span.File == nil || v.Span.Text() != v.Text {
		return Spot{}
	}
	return Spot{Span: v.Span}
}

// Compare puts spots in the order in which they are written.
func (s Spot) Compare(other Spot) int {
	return cmp.Or(s.Span.Start-other.Span.Start, strings.Compare(s.Heading, other.Heading))
}

// An Edit is a new number for a spot, as the file has it.
type Edit struct {
	Spot
	Value float64
}

// Edit returns the edit that gives the brain this number.
func (s Spot) Edit(value float64) Edit {
	if cmp.Or(s.Scale, 1) != 1 {
		// Twelve digits hide what the division adds, as in 0.7 / 0.001.
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value/s.Scale, 'g', 12, 64), 64)
	}
	if s.Style == Whole {
		value = math.Round(value)
	}
	if s.Least > 0 {
		value = max(value, s.Least)
	}
	return Edit{s, value}
}

// Apply returns the text with edits, which are all in it.
func Apply(file *File, edits []Edit) string {
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Compare(b.Spot) })
	var out strings.Builder
	var footers []string
	done, heading := 0, ""
	for _, e := range edits {
		if e.Span.Start < done {
			continue // two nodes share the number, and the first has set it
		}
		out.WriteString(file.Text[done:e.Span.Start])
		if e.Heading != heading {
			out.WriteString(e.Heading)
		}
		numeral := wording.Number(e.Value)
		if e.Style == WithPoint && !strings.ContainsAny(numeral, ".e") {
			numeral += ".0"
		}
		out.WriteString(e.Before + numeral + e.After)
		done, heading, footers = e.Span.End, e.Heading, append(footers, e.Footers...)
	}
	out.WriteString(file.Text[done:])
	slices.Sort(footers)
	for _, line := range slices.Compact(footers) {
		out.WriteString(file.LineEnd() + line + file.LineEnd())
	}
	return out.String()
}
