// Package lists has the few functions on slices that package slices lacks. Only [Median] changes its argument.
package lists

import (
	"cmp"
	"slices"
)

// Map returns a function's result for each item.
func Map[From, To any](list []From, change func(From) To) []To {
	out := make([]To, len(list))
	for i, v := range list {
		out[i] = change(v)
	}
	return out
}

// Range returns the numbers from 0 to n-1, such as all the rows of a table.
func Range(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

// Distinct returns each item once, in the order of their first places.
func Distinct[T comparable](list []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Clone(list), func(v T) bool {
		repeat := seen[v]
		seen[v] = true
		return repeat
	})
}

// Without returns the items that are not among others.
func Without[T comparable](list, others []T) []T {
	drop := map[T]bool{}
	for _, v := range others {
		drop[v] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(v T) bool { return drop[v] })
}

// SortedSet returns each item once, in order. It never returns nil.
func SortedSet[T cmp.Ordered](list []T) []T {
	sorted := append([]T{}, list...)
	slices.Sort(sorted)
	return slices.Compact(sorted)
}

// Count returns how many of a list's values pass.
func Count[T any](list []T, passes func(T) bool) (n int) {
	for _, v := range list {
		if passes(v) {
			n++
		}
	}
	return n
}

// Median returns the middle of some values, the higher of two, or zero of none. It sorts them.
func Median[T cmp.Ordered](values []T) (middle T) {
	if len(values) == 0 {
		return middle
	}
	slices.Sort(values)
	return values[len(values)/2]
}
