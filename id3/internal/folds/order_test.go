package folds

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/playtree/playtree/id3/internal/matrix"
)

func matrixOf(rows [][]int32) *matrix.Matrix {
	m := randomLabels(len(rows))
	for j := range rows[0] {
		c := matrix.Column{Numeric: true, Scale: 1}
		for _, row := range rows {
			c.Ints = append(c.Ints, row[j])
		}
		m.Columns = append(m.Columns, c)
	}
	return m
}

func TestAListWithGapsIsNoPlay(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 2))
		var rows [][]int32
		for range 150 {
			rows = append(rows, []int32{random.Int32N(3), random.Int32N(3), random.Int32N(2), random.Int32N(5),
				random.Int32N(4), random.Int32N(2)})
		}
		slices.SortFunc(rows, slices.Compare)
		m := matrixOf(rows)
		if seed%2 == 1 {
			slices.Reverse(m.Columns)
		}
		if order := OrderOf(m, Log{}); order != Listed {
			t.Errorf("seed %d: the order is %v", seed, order)
		}
	}
}

func TestPlayInTheOrderOfItsClockIsNoList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	var rows [][]int32
	var stunned int32
	for frame := range int32(3 * 4 * 100) {
		if random.IntN(20) == 0 {
			stunned = 1 - stunned
		}
		level, wave, tick := frame/400, frame/100%4, frame%100
		rows = append(rows, []int32{level, wave, tick, stunned})
	}
	if order := OrderOf(matrixOf(rows), Log{}); order != Frames {
		t.Errorf("the order is %v", order)
	}
}
