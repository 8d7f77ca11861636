package folds

import (
	"math/rand/v2"
	"testing"

	"github.com/playtree/playtree/id3/internal/matrix"
)

func randomLabels(rows int) *matrix.Matrix {
	m, random := &matrix.Matrix{Actions: 3, Unit: 1}, rand.New(rand.NewPCG(1, 1))
	for range rows {
		m.Labels = append(m.Labels, uint16(random.IntN(3)))
	}
	return m
}

func TestNoEpisodeIsOnBothSidesOfAFold(t *testing.T) {
	m := randomLabels(30_000)
	for _, length := range []int{7, 4000} {
		episodes := make([]int32, m.Len())
		for row := range episodes {
			episodes[row] = int32(row / length)
		}
		p := New(m, Settings{Log: Log{Episodes: episodes}, MaxRows: 10_000})
		if p.Order != Episodes || p.Folds != maxFolds || p.Sample.Len() != 10_000 {
			t.Fatalf("order %v, %d folds of %d rows", p.Order, p.Folds, p.Sample.Len())
		}
		for k := range p.Folds {
			learn, heldOut := p.Fold(k)
			learned := map[int32]bool{}
			for _, row := range learn {
				learned[episodes[p.Origin[row]]] = true
			}
			for _, row := range heldOut {
				if episode := episodes[p.Origin[row]]; learned[episode] {
					t.Fatalf("fold %d learns from episode %d and holds it out", k, episode)
				}
			}
		}
	}
}

func TestACountIsSpreadOverTheFolds(t *testing.T) {
	m := randomLabels(2)
	m.Weights = []int32{1, 100_000}
	p := New(m, Settings{Log: Log{Counted: true}, MaxRows: 100})
	var total int32
	for k := range p.Folds {
		_, heldOut := p.Fold(k)
		weight := p.Sample.Count(heldOut).Total()
		if total += weight; weight < 19_000 || weight > 21_000 {
			t.Errorf("fold %d holds out %d rows", k, weight)
		}
	}
	if total != 100_001 {
		t.Errorf("the folds hold out %d rows in all", total)
	}
}
