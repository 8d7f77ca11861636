package parquetlog

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/float16"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/schema"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/internal/wording"
)

// A leaf is a column of a Parquet file. In a list it has a column of the frame
// for each position, named prefix, the position, and suffix.
type leaf struct {
	*schema.Column
	index          int
	prefix, suffix string
	// itemLevel is the definition level from which a list has an item.
	itemLevel int16
	columns   []*frame.Column
	given     int // how many of them the batch has
	rows      int // in the row group being read
}

func (s *reader) parquetLeaves(file *schema.Schema) ([]*leaf, error) {
	var leaves, flat []*leaf
	var names []string
	for i := range file.NumColumns() {
		switch l := newLeaf(file.Column(i), i); l.MaxRepetitionLevel() {
		case 0:
			leaves, flat, names = append(leaves, l), append(flat, l), append(names, l.prefix)
		case 1:
			leaves = append(leaves, l)
		default:
			s.Warnf("%s: column %q has lists within lists, and is not read", s.Name, l.Path())
		}
	}
	columns, err := s.NewColumns(names)
	for i, c := range columns {
		flat[i].columns = []*frame.Column{c}
	}
	return leaves, err
}

// newLeaf names a column as JSON would, without the two levels that a list adds.
func newLeaf(column *schema.Column, index int) *leaf {
	var nodes []schema.Node
	for n := column.SchemaNode(); n.Parent() != nil; n = n.Parent() {
		nodes = append(nodes, n)
	}
	slices.Reverse(nodes)
	l := &leaf{Column: column, index: index}
	var names []string
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		if l.prefix == "" && n.RepetitionType() != parquet.Repetitions.Required {
			l.itemLevel++
		}
		if n.RepetitionType() != parquet.Repetitions.Repeated || l.prefix != "" {
			names = append(names, n.Name())
			continue
		}
		if group, ok := n.(*schema.GroupNode); ok && group.NumFields() == 1 && i > 0 {
			i++
		} else if i == 0 {
			names = append(names, n.Name())
		}
		l.prefix, names = strings.Join(names, ".")+".", []string{""}
	}
	if l.prefix == "" {
		l.prefix = strings.Join(names, ".")
	} else {
		l.suffix = strings.Join(names, ".")
	}
	return l
}

// column returns the column for a position in the list, or 0 outside one.
func (l *leaf) column(position int) *frame.Column {
	for len(l.columns) <= position {
		l.columns = append(l.columns, &frame.Column{Name: l.prefix + strconv.Itoa(len(l.columns)) + l.suffix, Mark: '.'})
	}
	return l.columns[position]
}

func (l *leaf) read(group *file.RowGroupReader, f *parquetFile) error {
	chunk, err := group.MetaData().ColumnChunk(l.index)
	if err != nil || chunk.TotalCompressedSize() > f.size {
		return errors.New("damaged Parquet file: a column lies outside it")
	}
	pages, err := group.GetColumnPageReader(l.index)
	if err != nil {
		return l.unreadable(err)
	}
	reader := file.NewColumnReader(l.Column, &checkedPages{PageReader: pages, column: l.Column}, f.allocator, f.BufferPool())
	if l.rows = int(group.NumRows()); l.MaxRepetitionLevel() == 0 {
		l.columns[0].Reserve(l.rows + 1)
	}
	switch r := reader.(type) {
	case *file.BooleanColumnChunkReader:
		err = readLeaf(l, r, (*frame.Column).SetBools)
	case *file.Int32ColumnChunkReader:
		err = readLeaf(l, r, wholeSetter[int32](l))
	case *file.Int64ColumnChunkReader:
		err = readLeaf(l, r, wholeSetter[int64](l))
	case *file.Float32ColumnChunkReader:
		err = readLeaf(l, r, each(func(c *frame.Column, row int, v float32) { c.Numbers.Set32(row, v) }))
	case *file.Float64ColumnChunkReader:
		err = readLeaf(l, r, func(c *frame.Column, row int, values []float64) { c.Numbers.SetAll(row, values) })
	case *file.Int96ColumnChunkReader:
		err = readLeaf(l, r, each(func(c *frame.Column, row int, v parquet.Int96) { c.SetTime(row, cell.Seconds(v.ToTime())) }))
	case *file.ByteArrayColumnChunkReader:
		err = readLeaf(l, r, bytesSetter[parquet.ByteArray](l))
	case *file.FixedLenByteArrayColumnChunkReader:
		err = readLeaf(l, r, bytesSetter[parquet.FixedLenByteArray](l))
	}
	if err != nil && !errors.Is(err, frame.ErrTooManyColumns) {
		return l.unreadable(err)
	}
	return err
}

func (l *leaf) unreadable(err error) error {
	return hint.With(fmt.Errorf("cannot read column %q: %w", l.Path(), err),
		"if the file is not damaged, write it again with its writer's default encoding and compression")
}

// A setter sets successive rows of a column.
type setter[T any] func(c *frame.Column, row int, values []T)

func each[T any](set func(c *frame.Column, row int, v T)) setter[T] {
	return func(c *frame.Column, row int, values []T) {
		for i, v := range values {
			set(c, row+i, v)
		}
	}
}

type columnReader[T any] interface {
	ReadBatch(size int64, values []T, defined, repeated []int16) (levels int64, present int, err error)
	// Err reports a bad page, after which ReadBatch may never return.
	Err() error
}

// readLeaf reads one column of a row group, and places its values by their
// definition and repetition levels (Melnik et al., "Dremel", 2010).
func readLeaf[T any](l *leaf, r columnReader[T], set setter[T]) error {
	size := min(l.rows, 2048)
	values, defined, repeated := make([]T, size), make([]int16, size), make([]int16, size)
	rows, position := 0, 0
	for rows <= l.rows {
		levels, present, err := r.ReadBatch(int64(size), values, defined, repeated)
		if err = cmp.Or(r.Err(), err); err != nil {
			return err
		}
		if levels == 0 {
			break
		}
		if l.MaxRepetitionLevel() == 0 && present == int(levels) {
			set(l.columns[0], rows, values[:present])
			rows += present
			continue
		}
		next := values
		for i, level := range defined[:levels] {
			if position++; l.MaxRepetitionLevel() == 0 || repeated[i] == 0 || rows == 0 {
				rows, position = rows+1, 0
			}
			switch {
			case position > frame.MaxColumns:
				return frame.ErrTooManyColumns
			case level == l.MaxDefinitionLevel():
				set(l.column(position), rows-1, next[:1])
				next = next[1:]
			case level >= l.itemLevel:
				l.column(position)
			}
		}
	}
	if rows != l.rows {
		return fmt.Errorf("it has %s, not %d", wording.Counted(rows, "row"), l.rows)
	}
	return nil
}

var secondsIn = map[schema.TimeUnitType]float64{schema.TimeUnitMillis: 1e-3, schema.TimeUnitMicros: 1e-6, schema.TimeUnitNanos: 1e-9}

func wholeSetter[T int32 | int64](l *leaf) setter[T] {
	switch t := l.LogicalType().(type) {
	case interface{ TimeUnit() schema.TimeUnitType }:
		unit := secondsIn[t.TimeUnit()]
		return each(func(c *frame.Column, row int, v T) { c.SetTime(row, float64(v)*unit) })
	case schema.DateLogicalType:
		return each(func(c *frame.Column, row int, v T) { c.SetTime(row, float64(v)*86400) })
	case interface{ Scale() int32 }:
		return each(func(c *frame.Column, row int, v T) { setDecimal(c, row, big.NewInt(int64(v)), t.Scale()) })
	case interface {
		IsSigned() bool
		BitWidth() int8
	}:
		if !t.IsSigned() && t.BitWidth() >= 32 {
			mask := uint64(1)<<t.BitWidth() - 1
			return each(func(c *frame.Column, row int, v T) { c.SetText(row, strconv.AppendUint(nil, uint64(v)&mask, 10)) })
		}
	}
	return frame.SetWholes[T]
}

func bytesSetter[T ~[]byte](l *leaf) setter[T] {
	switch t := l.LogicalType().(type) {
	case interface{ Scale() int32 }:
		return each(func(c *frame.Column, row int, v T) {
			units := new(big.Int).SetBytes(v)
			if len(v) > 0 && v[0] >= 0x80 {
				units.Sub(units, new(big.Int).Lsh(big.NewInt(1), uint(8*len(v))))
			}
			setDecimal(c, row, units, t.Scale())
		})
	case schema.Float16LogicalType:
		return each(func(c *frame.Column, row int, v T) {
			c.Numbers.Set32(row, float16.FromBits(binary.LittleEndian.Uint16(v)).Float32())
		})
	case schema.UUIDLogicalType:
		return each(func(c *frame.Column, row int, v T) { c.SetWord(row, fmt.Appendf(nil, "%x", []byte(v))) })
	}
	return frame.SetTexts[T]
}

func setDecimal(c *frame.Column, row int, units *big.Int, scale int32) {
	c.SetText(row, fmt.Appendf(nil, "%de%d", units, -scale))
}
