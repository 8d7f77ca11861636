package replay

import (
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// BlockRows is the most rows that are routed at once. More share the cost of
// each hop, and fewer stay in the processor's cache.
const BlockRows = 1 << 12

// A Router takes a log's rows along a program's shortcuts. It parts a block of
// rows at each hop in turn, on the cells as the log stores them, so that the
// processor has nothing to convert and no branch to guess. It never changes.
type Router struct {
	*unfold.Shortcuts
	// Gives holds each node's action, or None.
	Gives []int32

	// sure holds for each node the guess that it runs, and that nothing else is remembered.
	sure    []Guess
	log     *Log
	gates   []gate    // by hop
	columns [][]int32 // the fixed-point numbers that are tested
}

// A gate is a hop's test on stored cells: a row passes if its fixed-point number
// is in the window, or if passes has its code. With neither, the row's value has to
// be worked out.
type gate struct {
	ints []int32
	window
	codes  []uint8
	passes *[256]uint8
}

// A window is span fixed-point numbers from first on.
type window struct{ first, span int64 }

func (w window) side(raw int32) uint8 { return bit(uint64(int64(raw)-w.first) < uint64(w.span)) }

// NewRouter returns a router for a program as it now stands, which has the inputs
// that the log was bound to.
func (l *Log) NewRouter(p *unfold.Program) *Router {
	r := &Router{Shortcuts: p.Shortcuts(), log: l, Gives: make([]int32, len(p.Nodes))}
	r.sure = make([]Guess, len(p.Nodes))
	for id := range r.Gives {
		r.Gives[id], r.sure[id].Leaf, r.sure[id].Odds = p.ActionAt(int32(id)), int32(id), 1
	}
	r.gates = make([]gate, len(r.Hops))
	for i, h := range r.Hops {
		switch s, g := &l.sources[h.Input], &r.gates[i]; {
		case s.ints != nil:
			g.ints, g.first = s.ints, leastRaw(h.Low, s.scale)
			g.span = max(0, leastRaw(math.Nextafter(h.High, math.Inf(1)), s.scale)-g.first)
		case s.codes != nil:
			g.codes, g.passes = s.codes, new([256]uint8)
			for code, x := range s.values[:min(len(s.values), dataset.MissingByte)] {
				g.passes[code] = h.Side(x)
			}
		}
	}
	for _, input := range Tested(p) {
		if ints := l.sources[input].ints; ints != nil {
			r.columns = append(r.columns, ints)
		}
	}
	return r
}

// leastRaw returns the least fixed-point number that stands for x or more.
func leastRaw(x, scale float64) int64 {
	const least, end = dataset.MissingInt + 1, math.MaxInt32 + 1
	raw := int64(min(max(x*scale-2, least), end))
	for raw < end && float64(raw)/scale < x {
		raw++
	}
	return raw
}

// A Block is where some rows' shortcuts lead. It can be used again and again, by
// one goroutine.
type Block struct {
	// Entries holds a node for each row, for [unfold.Machine.Entry].
	Entries []int32

	rows []int32
	// unbroken says that the rows follow each other in the log.
	unbroken      bool
	places, spare []uint16
	doubtful      []doubtfulRow
	fetched       int32 // keeps the compiler from dropping fetch
}

// Route fills a block from at most [BlockRows] rows, each in the state that stateOf
// gives it.
func (r *Router) Route(b *Block, rows []int32, stateOf func(row int32) int32) {
	b.reset(rows)
	for i := range b.places {
		b.places[i] = uint16(i)
	}
	r.start(b, b.places, stateOf)
}

func (b *Block) reset(rows []int32) {
	n := len(rows)
	b.rows, b.Entries = rows, slices.Grow(b.Entries[:0], n)[:n]
	var breaks int32
	for i, row := range rows {
		breaks |= row - rows[0] - int32(i)
	}
	b.unbroken = breaks == 0
	b.places, b.spare = slices.Grow(b.places[:0], n)[:n], slices.Grow(b.spare[:0], n)[:n]
}

// start routes the rows at some places of a block.
func (r *Router) start(b *Block, places []uint16, stateOf func(row int32) int32) {
	if len(places) > len(b.rows)/4 {
		const perLine = 16
		b.fetched += r.fetch(b.rows, perLine)
	}
	if len(r.Starts) == 1 {
		r.descend(b, r.Starts[0], places, b.spare[:len(places)])
		return
	}
	byState := make([][]uint16, len(r.Starts))
	for _, place := range places {
		state := stateOf(b.rows[place])
		byState[state] = append(byState[state], place)
	}
	for state, places := range byState {
		r.descend(b, r.Starts[state], places, b.spare[:len(places)])
	}
}

// fetch brings the numbers of every nth row into the cache, with those beside them.
// Together, that is quicker than when the hops come to them one by one.
func (r *Router) fetch(rows []int32, nth int) (sum int32) {
	for _, ints := range r.columns {
		for i := 0; i < len(rows); i += nth {
			sum += ints[rows[i]]
		}
	}
	return sum
}

// descend takes the rows at some places of a block onward from a hop. It overwrites
// places, and spare, which is as long.
func (r *Router) descend(b *Block, at int32, places, spare []uint16) {
	for at >= 0 && len(places) > 0 {
		passed, next := r.part(b, at, places, spare), r.Hops[at].Next
		r.descend(b, next[1], spare[:passed], places[:passed])
		at, places, spare = next[0], spare[passed:], places[passed:]
	}
	for _, place := range places {
		b.Entries[place] = ^at
	}
}

// part copies places to parted, with those first whose rows pass a hop, and counts those.
// Each place is written to both ends, and kept by one.
func (r *Router) part(b *Block, at int32, places, parted []uint16) (passed int) {
	g, rows, last := &r.gates[at], b.rows, len(places)-1
	switch {
	case g.ints != nil && b.unbroken:
		return partInts(g.ints[rows[0]:], g.window, places, parted)
	case g.ints != nil:
		ints, window := g.ints, g.window
		for i, place := range places {
			parted[passed], parted[last-i+passed] = place, place
			passed += int(window.side(ints[rows[place]]))
		}
	case g.codes != nil:
		codes, passes := g.codes, g.passes
		for i, place := range places {
			parted[passed], parted[last-i+passed] = place, place
			passed += int(passes[codes[rows[place]]])
		}
	default:
		for i, place := range places {
			parted[passed], parted[last-i+passed] = place, place
			passed += int(r.side(at, rows[place]))
		}
	}
	return passed
}

// partIntsPortable is part for rows that follow each other. It fills parted from both ends.
//
//go:noinline
func partIntsPortable(ints []int32, w window, places, parted []uint16) (passed int) {
	last := len(parted) - 1
	for _, place := range places {
		parted[passed], parted[last] = place, place
		side := int(w.side(ints[place]))
		passed, last = passed+side, last+side-1
	}
	return passed
}

// side is [unfold.Hop.Side] for one row.
func (r *Router) side(at, row int32) uint8 {
	if g := &r.gates[at]; g.ints != nil {
		return g.side(g.ints[row])
	}
	h := &r.Hops[at]
	return h.Side(r.log.Value(int(h.Input), row))
}

// actionAfter returns the action that a row's shortcuts lead to if a test which its
// tick asked gives some answer, or None if they cannot tell.
func (r *Router) actionAfter(test int32, answer bool, row int32) int32 {
	at, sure := r.After(test, answer)
	if !sure {
		return unfold.None
	}
	for at >= 0 {
		at = r.Hops[at].Next[r.side(at, row)]
	}
	return r.Gives[^at]
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// Tested returns the inputs that some programs with the same inputs test.
func Tested(programs ...*unfold.Program) []int {
	used := make([]bool, len(programs[0].Def.Inputs))
	for _, p := range programs {
		for i := range p.Tests {
			if input := p.Tests[i].Input; input != unfold.None {
				used[input] = true
			}
		}
	}
	var inputs []int
	for input := range used {
		if used[input] {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// Load sets some of the inputs in dst to a row's values.
func (l *Log) Load(dst runtime.Inputs, inputs []int, row int32) {
	for _, input := range inputs {
		dst[input] = l.Value(input, row)
	}
}
