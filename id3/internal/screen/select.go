package screen

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/fit"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/runtime"
)

// A Selection is the features that have paid for themselves so far.
type Selection struct {
	// Base can always be tested, and Extra is what was chosen besides.
	Base, Extra []*feature.Feature
	Draft       Draft
	sample      *Sample
}

// Begin returns the selection of nothing but some inputs.
func (s *Sample) Begin(ctx context.Context, inputs []*feature.Feature) Selection {
	sel := Selection{Base: inputs, Draft: s.Draft(ctx, inputs), sample: s}
	// The telling inputs go first, and of very many the others are dropped.
	const mostInputs = 24
	sel.Base = feature.Distinct(sel.Draft.Features, inputs)
	sel.Base = sel.Base[:min(len(sel.Base), max(mostInputs, len(sel.Draft.Features)))]
	return sel
}

// price returns the bits that a feature must save a draft to be worth a reader's while.
// Of very many candidates one always fits some of the noise, so part of it is a share.
func price(f *feature.Feature, d Draft) float64 {
	if f.Cost == 0 {
		return 0
	}
	return d.leaf + 0.02*d.Bits
}

// Offer returns the selection with those of some candidates that pay for themselves,
// and without any earlier feature that they make needless.
func (sel Selection) Offer(ctx context.Context, candidates []*feature.Feature) Selection {
	const mostExtra = 12
	if len(candidates) == 0 || sel.Draft.Bits < 2*sel.Draft.leaf {
		return sel
	}
	try := func(extra []*feature.Feature) Selection {
		next := sel
		next.Draft = sel.sample.Draft(ctx, slices.Concat(sel.Base, extra))
		next.Extra = slices.DeleteFunc(slices.Clone(next.Draft.Features), func(f *feature.Feature) bool {
			return slices.Contains(sel.Base, f)
		})
		return next
	}
	best := try(feature.Distinct(sel.Extra, candidates))
	// A greedy draft that is spoilt for choice may be no better, though one candidate is right.
	fresh := slices.ContainsFunc(best.Extra, func(f *feature.Feature) bool {
		return !slices.ContainsFunc(sel.Extra, f.Same)
	})
	if !fresh {
		return sel
	}
	// The newcomers are tried first, against all that was there before, and of each kind the
	// least telling.
	pool := feature.Distinct(sel.Extra, best.Extra[:min(len(best.Extra), mostExtra)])
	if len(best.Extra) > mostExtra {
		best = try(pool)
	}
	for _, f := range slices.Backward(slices.Clone(pool)) {
		rest := slices.DeleteFunc(slices.Clone(pool), f.Same)
		if !slices.ContainsFunc(best.Extra, f.Same) {
			pool = rest
		} else if without := try(rest); without.Draft.Bits < best.Draft.Bits+price(f, best.Draft) {
			best, pool = without, rest
		}
	}
	if best.total() >= sel.total() {
		return sel
	}
	return best
}

// With returns the selection with some features in place of its extra ones. They have been judged already.
func (sel Selection) With(ctx context.Context, extra []*feature.Feature) Selection {
	sel.Extra, sel.Draft = extra, sel.sample.Draft(ctx, slices.Concat(sel.Base, extra))
	return sel
}

// total returns the cost of a selection's draft, and of its features.
func (sel Selection) total() float64 {
	bits := sel.Draft.Bits
	for _, f := range sel.Extra {
		bits += price(f, sel.Draft)
	}
	return bits
}

// A Question is a test of a draft's on one feature.
type Question struct {
	Of   *feature.Feature
	Test runtime.Test
}

// repeats reports whether only the log's rounding can tell q from an earlier question.
func (q Question) repeats(earlier Question) bool {
	own, other := q.Test.Number, earlier.Test.Number
	return q.Of == earlier.Of && (other == nil || math.Abs(own.Value-other.Value) < 3*q.Of.Rounding)
}

// Questions returns the draft's most telling tests on numbers and enums that remember nothing.
func (d Draft) Questions(most int) (questions []Question) {
	nodes := fit.Fitter{Matrix: d.matrix, MinWeight: 1}.Round(d.root, d.matrix.Rows()).AllSplits()
	slices.SortStableFunc(nodes, func(a, b *tree.Node) int { return cmp.Compare(b.Gain(), a.Gain()) })
	for _, n := range nodes {
		f := d.offered[n.Split.Column]
		q := Question{f, runtime.Test{
			Op: runtime.OpLess, Input: f.Key, Number: &runtime.Number{Value: n.Wording.Value},
		}}
		switch {
		case f.Remembers || len(questions) == most || slices.ContainsFunc(questions, q.repeats):
			continue
		case f.Op == runtime.ExprMod: // a beat is a timer already
			continue
		case !f.IsNumber() && (f.Input == nil || f.Input.Type == runtime.TypeBool):
			continue
		case !f.IsNumber():
			q.Test = runtime.Test{Op: runtime.OpIn, Input: f.Key}
			for code, value := range f.Input.Values {
				if n.Split.Sides[code] == 0 {
					q.Test.Values = append(q.Test.Values, value)
				}
			}
			if q.Test.Values == nil {
				continue
			}
		case n.Wording.OrEqual:
			q.Test.Op = runtime.OpLessEqual
		}
		questions = append(questions, q)
	}
	return questions
}
