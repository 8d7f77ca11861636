package regroup

import "sync"

// A room is the memory of one search, which the next one uses again. A short log
// has a dozen searches, and fresh pages would cost a quarter of their time.
type room struct {
	words   slab[uint64]
	pieces  slab[piece]
	lists   slab[uint16]
	options slab[option]
	nodes   slab[group]
	groups  map[uint64]*group
}

var rooms = sync.Pool{New: func() any { return &room{groups: map[uint64]*group{}} }}

// leave gives r back. Nothing that was taken from it may be used afterwards.
func (r *room) leave() {
	clear(r.groups)
	*r = room{r.words.emptied(), r.pieces.emptied(), r.lists.emptied(), r.options.emptied(), r.nodes.emptied(), r.groups}
	rooms.Put(r)
}

// A slab hands out slices of a few large blocks.
type slab[T uint16 | uint64 | piece | option | group] struct {
	blocks [][]T
	// free is what is left of the block before next.
	free []T
	next int
}

func (s *slab[T]) emptied() slab[T] { return slab[T]{blocks: s.blocks} }

// take returns n zeros.
func (s *slab[T]) take(n int) []T {
	const firstBlock, doublings = 512, 6
	for ; len(s.free) < n; s.next++ {
		if s.next == len(s.blocks) {
			s.blocks = append(s.blocks, make([]T, max(n, firstBlock<<min(s.next, doublings))))
		}
		s.free = s.blocks[s.next]
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	clear(taken)
	return taken
}

func (s *slab[T]) clone(from []T) []T {
	taken := s.take(len(from))
	copy(taken, from)
	return taken
}
