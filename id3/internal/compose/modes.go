package compose

import (
	"reflect"
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/runtime"
)

// SpellOutModes turns each test on a feature of [feature.While] into tests on its two parts.
func SpellOutModes(n *runtime.Node, features []*feature.Feature) {
	for i := range n.Branches {
		b := &n.Branches[i]
		if SpellOutModes(&b.Body, features); b.Test != nil {
			b.Test = new(SpellOut(*b.Test, features))
		}
	}
	putModeFirst(n, features)
}

// SpellOut is [SpellOutModes] for one test.
func SpellOut(t runtime.Test, features []*feature.Feature) runtime.Test {
	if t.Of != nil {
		parts := make([]runtime.Test, len(t.Of))
		for i, part := range t.Of {
			parts[i] = SpellOut(part, features)
		}
		if t.Op == runtime.OpNot {
			return feature.Opposite(parts[0], true)
		}
		return withoutRepeats(joined(t.Op, parts...))
	}
	at := slices.IndexFunc(features, func(f *feature.Feature) bool { return f.Key == t.Input && f.Op == feature.OpWhile })
	if at < 0 {
		return t
	}
	doing := runtime.Test{Op: runtime.OpTrue, Input: features[at].Of[0].Key}
	if t.Op == runtime.OpMissing {
		return feature.Opposite(doing, false)
	}
	t.Input = features[at].Of[1].Key
	return joined(runtime.OpAnd, doing, t)
}

// withoutRepeats shortens "not a or (a and b)" to "not a or b", and "a and a" to "a".
func withoutRepeats(t runtime.Test) runtime.Test {
	if t.Op != runtime.OpAnd && t.Op != runtime.OpOr {
		return t
	}
	var parts []runtime.Test
	has := func(tests []runtime.Test, want runtime.Test) bool {
		return slices.ContainsFunc(tests, func(t runtime.Test) bool { return reflect.DeepEqual(t, want) })
	}
	for _, part := range t.Of {
		if t.Op == runtime.OpOr && part.Op == runtime.OpAnd && has(t.Of, feature.Opposite(part.Of[0], true)) {
			part = joined(runtime.OpAnd, part.Of[1:]...)
		}
		if !has(parts, part) {
			parts = append(parts, part)
		}
	}
	return joined(t.Op, parts...)
}

// putModeFirst swaps the last two leaves of a chain where that turns "not doing" into "doing".
func putModeFirst(n *runtime.Node, features []*feature.Feature) {
	if n.Kind != runtime.KindIf {
		return
	}
	var negates func(t runtime.Test) bool
	negates = func(t runtime.Test) bool {
		if t.Op != runtime.OpNot {
			return slices.ContainsFunc(t.Of, negates)
		}
		if t = t.Of[0]; t.Op == runtime.OpAnd {
			t = t.Of[0]
		}
		return slices.ContainsFunc(features, func(f *feature.Feature) bool { return f.Key == t.Input && f.Test != nil })
	}
	last, otherwise := &n.Branches[len(n.Branches)-2], &n.Branches[len(n.Branches)-1]
	if last.Body.Kind != runtime.KindIf && negates(*last.Test) {
		last.Test, last.Body, otherwise.Body = new(negated(*last.Test, features)), otherwise.Body, last.Body
	}
}

// negated applies De Morgan's laws.
func negated(t runtime.Test, features []*feature.Feature) runtime.Test {
	dual := map[runtime.Op]runtime.Op{runtime.OpAnd: runtime.OpOr, runtime.OpOr: runtime.OpAnd}[t.Op]
	if dual == "" {
		return feature.Opposite(t, slices.ContainsFunc(features, func(f *feature.Feature) bool { return f.Key == t.Input && f.Optional() }))
	}
	parts := make([]runtime.Test, len(t.Of))
	for i, part := range t.Of {
		parts[i] = negated(part, features)
	}
	return joined(dual, parts...)
}
