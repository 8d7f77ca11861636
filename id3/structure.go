package id3

import (
	"context"
	"slices"

	"github.com/playtree/playtree/id3/internal/grow"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/id3/internal/tree"
)

// A sketch is the tree of a matrix as far as it has been worked out.
type sketch struct {
	*matrix.Matrix
	// greedy is the tree of the first level.
	greedy *tree.Node
	// searched is what the searcher has made of it, at the first level and then,
	// if settled, at the one chosen.
	searched *tree.Node
	searcher searcher
	settled  bool
}

func (l *learner) sketch(m *matrix.Matrix, first int, onlyGreedy bool, budget grow.Budget) sketch {
	s := sketch{Matrix: m, greedy: l.extend(m, l.seed, tariff(m, first))}
	if !onlyGreedy {
		s.searcher = l.searcher(m, s.greedy, budget.Over(2))
		s.searched = s.searcher.search(l.ctx, s.greedy, tariff(m, first))
	}
	return s
}

// settle returns s searched at a level, and leaves s as it was.
func (s sketch) settle(ctx context.Context, level int) sketch {
	s.searcher.rows = slices.Clone(s.searcher.rows)
	s.searched, s.settled = s.searcher.search(ctx, s.searched, tariff(s.Matrix, level)), true
	return s
}

// sketchAhead begins a sketch while its level is still being chosen, which keeps
// all cores at work. It returns a function that waits for the sketch, given the
// level. That is settled already if the level is the likely one.
func (l *learner) sketchAhead(m *matrix.Matrix, first, likely int) func(level int) sketch {
	ctx, cancel := context.WithCancel(l.ctx)
	var begun, settled sketch
	done := make(chan struct{})
	go func() {
		defer close(done)
		begun = l.sketch(m, first, false, l.searchBudget())
		settled = begun.settle(ctx, likely)
	}()
	return func(level int) sketch {
		defer cancel()
		if level == likely {
			<-done
			return settled
		}
		cancel()
		<-done
		return begun
	}
}

// structure finishes a sketch at the chosen level.
func (l *learner) structure(s sketch, c choice) *tree.Node {
	greedy := l.limit(tariff(s.Matrix, c.level).Prune(s.greedy))
	if c.greedy {
		return greedy
	}
	if !s.settled {
		s = s.settle(l.ctx, c.level)
	}
	grown := s.searched
	if l.MaxLeaves == 0 || grown.Leaves() <= l.MaxLeaves {
		return l.limit(grown)
	}
	// The best tree of a size is seldom the top of a larger one, so search again
	// at the levels that give about that size.
	cuts := []*tree.Node{l.limit(grown), greedy}
	for level := c.level + 1; grown.Leaves() > l.MaxLeaves && level < levels; level++ {
		if price := tariff(s.Matrix, level); price.Prune(grown).Leaves() <= 2*l.MaxLeaves {
			grown = s.searcher.search(l.ctx, grown, price)
			cuts = append(cuts, l.limit(grown))
		}
	}
	return slices.MinFunc(cuts, func(a, b *tree.Node) int { return int(a.Errors() - b.Errors()) })
}
