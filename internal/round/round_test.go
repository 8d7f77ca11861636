package round_test

import (
	"math"
	"slices"
	"testing"

	"github.com/playtree/playtree/internal/round"
)

func TestBetween(t *testing.T) {
	for _, c := range []struct{ lo, hi, want float64 }{
		{-3, 0.2, 0}, {149.928, 150.003, 150}, {0.29, 0.31, 0.3}, {3.1, 3.3, 3.2}, {-7.9, -7.1, -7.5},
		{4, 11, 10}, {2.5, 2.5, 2.5}, {2.9e-30, 3.1e-30, 3e-30}, {1.6e308, 1.79e308, 1.7e308},
		{0.6711, 0.6719, 0.6715}, {12, 19, 15}, {1.1e-6, 2.9e-6, 2e-6}, {60, 170, 100},
		{3, math.Nextafter(4, 0), 3}, {math.Nextafter(-4, 0), -3, -3},
	} {
		if got := round.Between(c.lo, c.hi); got != c.want {
			t.Errorf("from %v to %v: got %v, want %v", c.lo, c.hi, got, c.want)
		}
	}
}

func TestApportion(t *testing.T) {
	for _, c := range []struct {
		shares      []float64
		total, step int
		want        []int
	}{
		{[]float64{0.57, 0.43}, 100, 5, []int{55, 45}},
		{[]float64{1. / 3, 1. / 3, 1. / 3}, 100, 1, []int{34, 33, 33}},
		{[]float64{0.9, 0.06, 0.04}, 4, 1, []int{4, 0, 0}},
	} {
		if got := round.Apportion(c.shares, c.total, c.step); !slices.Equal(got, c.want) {
			t.Errorf("%v of %d: got %v, want %v", c.shares, c.total, got, c.want)
		}
	}
}
