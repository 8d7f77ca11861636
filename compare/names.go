package compare

import (
	"slices"

	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/walk"
	"github.com/playtree/playtree/runtime"
)

func each[From, To any](list []From, change func(From) To) []To {
	out := make([]To, len(list))
	for i, v := range list {
		out[i] = change(v)
	}
	return out
}

// distinct drops repeats in place, and keeps the order.
func distinct[T comparable](list []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(list, func(v T) bool {
		repeat := seen[v]
		seen[v] = true
		return repeat
	})
}

func actionNames(def *runtime.Definition) []string {
	return each(def.Actions, func(a runtime.Action) string { return a.Name })
}

func testedInputs(def *runtime.Definition) []string {
	var names []string
	walk.Brain(def, walk.Visitor{Test: func(t *runtime.Test) { names = append(names, t.Input) }})
	return distinct(names)
}

func without(names, others []string) []string { return lists.Without(names, others) }

// WithLines returns the brain whose lines this package's results mean: b itself,
// or if it has no lines, b with those that design.Print gives it.
func WithLines(b *runtime.Brain) (*runtime.Brain, error) { return pair.WithLines(b) }

func withLines(b *runtime.Brain) (runtime.Definition, error) {
	b, err := WithLines(b)
	if err != nil {
		return runtime.Definition{}, err
	}
	return b.Definition(), nil
}
