package replay

import (
	"math"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// A Reader reads the inputs that some programs test, a block of rows at a time.
type Reader struct {
	log    *Log
	tested []int
	block  unfold.Block
}

// NewReader returns a reader for programs that have the inputs that the log was bound to.
func (l *Log) NewReader(programs ...*unfold.Program) *Reader {
	return &Reader{l, Tested(programs...), make(unfold.Block, len(programs[0].Def.Inputs))}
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

// Read reads at most [unfold.BlockRows] rows. The block lasts until the next call.
func (r *Reader) Read(rows []int32) unfold.Block {
	for _, input := range r.tested {
		s, dst := &r.log.sources[input], r.block[input][:len(rows)]
		if s.column == nil || s.values != nil || s.numerals != nil || s.column.Cells().Ints == nil {
			for i, row := range rows {
				dst[i] = r.log.Value(input, row)
			}
			continue
		}
		cells := s.column.Cells()
		for i, row := range rows {
			if dst[i] = float64(cells.Ints[row]) / cells.Scale; cells.Ints[row] == dataset.MissingInt {
				dst[i] = math.NaN()
			}
		}
	}
	return r.block
}

// Row copies one row of the last block into in.
func (r *Reader) Row(in runtime.Inputs, i int) {
	for _, input := range r.tested {
		in[input] = r.block[input][i]
	}
}
