package runtime

import (
	"cmp"
	"math"
	"slices"
)

// A field is a part of a node or a test that only some kinds of them take.
type field struct {
	key         string
	has, wanted bool
}

func (v *validator) fields(of string, fields ...field) {
	for _, f := range fields {
		if f.has && !f.wanted {
			v.failf("%q takes no %q", of, f.key)
		} else if f.wanted && !f.has {
			v.failf("%q needs %q", of, f.key)
		}
	}
}

// optional is a field that may be left out even where it is allowed.
func optional(key string, has, allowed bool) field { return field{key, has, has && allowed} }

func among[T comparable](x T, list ...T) bool { return slices.Contains(list, x) }

func (v *validator) node(n *Node, depth int) {
	v.grow(1, depth)
	k := n.Kind
	named := among(k, KindAction, KindUse, KindDo, KindSet)
	branched := among(k, KindIf, KindRandom, KindRandomSelector, KindRandomSequence)
	counted, timed := among(k, KindRepeat, KindRetry), among(k, KindWait, KindTimeout)
	decorator := counted || among(k, KindInvert, KindSucceed, KindUntilFail, KindTimeout, KindCooldown, KindLimit)
	parent := decorator || among(k, KindSequence, KindSelector, KindPriority, KindParallel)
	if !named && !branched && !parent && !among(k, KindCheck, KindPass, KindFail, KindWait) {
		v.failf("unknown kind of node %q", k)
	}
	v.fields(string(k),
		field{"name", n.Name != "", named},
		field{"value", n.Value != "", k == KindSet},
		field{"test", n.Test != nil, k == KindCheck},
		field{"seconds", n.Seconds != nil, k == KindCooldown || timed && n.Count == nil},
		optional("max_seconds", n.MaxSeconds != nil, k == KindWait && n.Count == nil),
		field{"count", n.Count != nil, k == KindLimit || n.Count != nil && (counted || timed)},
		optional("max_count", n.MaxCount != nil, counted && n.Count != nil),
		optional("on", n.On != OnEnd, among(k, KindCooldown, KindLimit)),
		optional("reactive", n.Reactive, among(k, KindSequence, KindSelector)),
		optional("next_tick", n.NextTick, counted || k == KindUntilFail),
		optional("late", n.Late, k == KindTimeout),
		optional("early", n.Early, k == KindWait && n.Count == nil),
		optional("cooled", n.Cooled, k == KindCooldown),
		field{"branches", len(n.Branches) > 0, branched},
		field{"children", len(n.Children) > 0, parent})
	if decorator && len(n.Children) != 1 {
		v.failf("%q takes one child, not %d", k, len(n.Children))
	}
	if named {
		v.name(string(k), n.Name)
	}
	if v.err != nil {
		return
	}
	v.references(n, depth)
	v.amounts(n)
	v.testAt("test", n.Test, 1)
	v.branches(n, depth)
	checkEach(v, "children", n.Children, func(child *Node) { v.node(child, depth+1) })
}

// references checks what a node names, and a parallel's companions.
func (v *validator) references(n *Node, depth int) {
	switch _, isTree := v.trees[n.Name]; {
	case n.Kind == KindAction:
		v.actions[n.Name] = true
	case n.Kind == KindUse && !isTree:
		v.failf("unknown tree %q", n.Name)
	case n.Kind == KindUse:
		v.use(n.Name, depth+1)
	case n.Kind == KindSet && !v.lookUp(n.Name).variable:
		v.failf("unknown variable %q", n.Name)
	case n.Kind == KindSet && v.lookUp(n.Name).code(n.Value) == Unlisted:
		v.failf("variable %q has no value %q", n.Name, n.Value)
	case n.Kind == KindParallel && slices.ContainsFunc(n.Children[1:], takesTime):
		v.failf(`a parallel has one main child, and each after it must be a "do" or a "set"`)
	}
}

func takesTime(n Node) bool { return !among(n.Kind, KindDo, KindSet) }

func (v *validator) amounts(n *Node) {
	if _, known := triggers[n.On]; !known {
		v.failf(`unknown trigger %q; they are "success", "failure" and "start"`, n.On)
	}
	if n.Seconds != nil {
		if least := v.seconds(n.Seconds); n.MaxSeconds != nil && v.seconds(n.MaxSeconds) < least {
			v.failf("the wait's range is empty")
		}
	}
	if n.Count != nil {
		least := 0.0
		if among(n.Kind, KindRepeat, KindRetry) {
			least = 1
		}
		if least = v.count(n.Count, least); n.MaxCount != nil {
			v.count(n.MaxCount, least)
		}
	}
}

func (v *validator) count(n *Number, least float64) float64 {
	x := v.number(n)
	if x < least || x > maxCount || x != math.Floor(x) {
		v.failf("the count must be a whole number from %v to %d, not %v", least, maxCount, x)
	}
	return x
}

func (v *validator) branches(n *Node, depth int) {
	total := 0
	checkEach(v, "branches", n.Branches, func(b *Branch) {
		isElse := b.Test == nil && len(n.Branches) > 1 && b == &n.Branches[len(n.Branches)-1]
		v.fields("branch of "+string(n.Kind),
			field{"test", b.Test != nil, n.Kind == KindIf && !isElse},
			optional("weight", b.Weight != 0, n.Kind != KindIf))
		if b.Weight < 0 || b.Weight > maxWeight-total {
			v.failf("weights must be 0 or more, and add up to at most %d", maxWeight)
		}
		total += b.Weight
		v.testAt("test", b.Test, 1)
		v.at("body", None, b.Body.Line, func() { v.node(&b.Body, depth+1) })
	})
	switch v.line = cmp.Or(n.Line, v.line); {
	case n.Kind == KindIf || len(n.Branches) == 0:
	case total == 0:
		v.failf("every weight is 0")
	case n.Kind != KindRandom && len(n.Branches) > maxShuffled:
		v.failf("%q takes at most %d branches", n.Kind, maxShuffled)
	}
}
