package contrast

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Condition holds on some bins of an axis or, with not, on all the others.
type Condition struct {
	*Axis
	from, to int
	not      bool
}

func (c Condition) has(bin int) bool { return (c.from <= bin && bin < c.to) != c.not }

func (c Condition) opposite() Condition { return Condition{c.Axis, c.from, c.to, !c.not} }

// isBand reports whether a condition is a range of numbers with two ends.
func (c Condition) isBand() bool { return c.Labels == nil && c.from > 0 && c.to < c.missing }

// widened returns a range of numbers with as much again on each side, since some people's
// thresholds lie outside it. Other conditions stay as they are.
func (c Condition) widened() Condition {
	if width := c.to - c.from; c.Labels == nil && c.to <= c.missing {
		c.from, c.to = max(c.from-width, 0), min(c.to+width, c.missing)
	}
	return c
}

// Test returns the condition in the .tree language.
func (c Condition) Test() string {
	switch isBool := slices.Equal(c.Labels, Bools); {
	case c.from == c.missing:
		return c.Name + " is missing"
	case isBool && c.from == 1:
		return c.Name
	case isBool && strings.ContainsAny(c.Name, "<=>"):
		return "not (" + c.Name + ")"
	case isBool:
		return "not " + c.Name
	case c.not:
		return c.Name + " != " + Quoted(c.Labels[c.from])
	case c.Labels != nil:
		return c.Name + " == " + Quoted(c.Labels[c.from])
	case c.isBand():
		return fmt.Sprintf("%s >= %s and %s < %s", c.Name, c.edge(c.from), c.Name, c.edge(c.to))
	case c.from > 0:
		return c.Name + " >= " + c.edge(c.from)
	case c.to < c.missing:
		return c.Name + " < " + c.edge(c.to)
	}
	return c.Name + " is not missing"
}

// Phrase returns the condition in words.
func (c Condition) Phrase() string {
	switch {
	case c.from == c.missing, slices.Equal(c.Labels, Bools):
	case c.not:
		return c.Name + " is not " + c.Labels[c.from]
	case c.Labels != nil:
		return c.Name + " is " + c.Labels[c.from]
	case c.isBand():
		high := c.edges[c.to-1]
		if !slices.ContainsFunc(c.Values, func(v float64) bool { return v > math.Floor(v) }) {
			high = math.Ceil(high) - 1
		}
		if high <= c.edges[c.from-1] {
			return c.Name + " is " + c.edge(c.from)
		}
		return c.Name + " is " + c.edge(c.from) + " to " + wording.Number(high)
	case c.from > 0:
		return c.Name + " is " + c.edge(c.from) + " or more"
	case c.to < c.missing:
		return c.Name + " is under " + c.edge(c.to)
	}
	return c.Test()
}

// edge spells the least value of a bin.
func (a *Axis) edge(bin int) string { return wording.Number(a.edges[bin-1]) }

// Quoted returns a name as the .tree language spells it.
func Quoted(name string) string {
	return design.PrintExpr(runtime.Expr{Op: runtime.ExprName, Name: name}, nil)
}

// A Region is conditions that all hold, each on an axis of its own.
type Region []Condition

func (r Region) and(c Condition) Region { return append(slices.Clip(r), c) }

func (r Region) limits(a *Axis) bool {
	return slices.ContainsFunc(r, func(c Condition) bool { return c.Axis == a })
}

func (r Region) holds(row int32) bool {
	for _, c := range r {
		if !c.has(int(c.bins[row])) {
			return false
		}
	}
	return true
}

// among returns those of some rows that are in the region.
func (r Region) among(rows []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { return !r.holds(row) })
}

// Key returns the narrowest condition of a region that has any. That one names a difference,
// whichever lesser conditions other play adds or drops.
func (r Region) Key() Condition {
	count := func(c Condition) int { return lists.Count(c.bins, func(bin uint8) bool { return c.has(int(bin)) }) }
	return slices.MinFunc(r, func(a, b Condition) int { return count(a) - count(b) })
}
