// Package drift tells which inputs can match a player's habits by chance.
//
// A player leans one way for a while, for no reason that the log holds. Any input
// that is as slow, such as a score or a place on the map, then seems to explain it,
// and is wrong in later play. The gain that chance gives a test grows with the sum
// of the two autocorrelations multiplied, over all lags.
package drift

import (
	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/id3/internal/matrix"
)

const (
	bins = 16
	// pairs is about the most pairs of rows that are compared at one lag.
	pairs = 4096
)

// Repeats returns, for each of columns, about how many neighbouring rows make one
// independent observation of a test on it. odds holds the share of each action
// that was expected on each row. Rows further apart than reach are not compared.
func Repeats(m *matrix.Matrix, columns []int, odds [][]float64, reach int) []float64 {
	m = m.Only(columns).Coarsened(bins, nil)
	repeats, spreads := make([]float64, len(columns)), make([]float64, len(columns))
	for i, j := range columns {
		repeats[i], spreads[i] = 1, spread(&m.Columns[j], m.Len())
	}
	mistakes := func(a, b int) float64 {
		product := floats.Dot(odds[a], odds[b]) - odds[a][m.Labels[b]] - odds[b][m.Labels[a]]
		if m.Labels[a] == m.Labels[b] {
			product++
		}
		return product
	}
	variance := meanAt(0, m.Len(), mistakes)
	// Each lag stands for those up to the next.
	for lag, next := 1, 2; lag <= min(reach, m.Len()/4) && variance > 0; lag, next = next, next+max(next/4, 1) {
		lasting := 2 * float64(next-lag) * max(meanAt(lag, m.Len(), mistakes)/variance, 0)
		for i, j := range columns {
			if spreads[i] > 0 {
				moved := meanAt(lag, m.Len(), func(a, b int) float64 { return apart(&m.Columns[j], a, b) })
				repeats[i] += float64(lasting * max(1-moved/spreads[i], 0))
			}
		}
	}
	return repeats
}

// meanAt returns the mean of f over pairs of rows that are lag apart.
func meanAt(lag, rows int, f func(a, b int) float64) float64 {
	count, sum := min(rows-lag, pairs), 0.0
	for i := range count {
		a := i * (rows - lag) / count
		sum += f(a, a+lag)
	}
	return sum / float64(count)
}

// apart counts the thresholds that part two rows. Two values of an enum are one apart.
func apart(c *matrix.Column, a, b int) float64 {
	x, y := c.Code(int32(a)), c.Code(int32(b))
	if c.Numeric {
		return float64(max(x-y, y-x))
	}
	return float64(min(x^y, 1))
}

// spread returns how far apart any two rows are, on average.
func spread(c *matrix.Column, rows int) float64 {
	counts := make([]int, c.Bins+1)
	for row := range int32(rows) {
		counts[c.Code(row)]++
	}
	parted, below := 0, 0
	for _, count := range counts {
		if below += count; c.Numeric {
			parted += 2 * below * (rows - below)
		} else {
			parted += count * (rows - count)
		}
	}
	return float64(parted) / float64(rows*rows)
}
