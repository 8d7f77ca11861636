package parquetlog

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/schema"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
)

// A placer returns the column and the row for a leaf's item, given its number in
// the row group, its row and its position there. A nil column passes over it.
type placer func(item, row, position int) (*frame.Column, int)

// read reads a leaf's part of a row group into its columns.
func (l *leaf) read(group *file.RowGroupReader, f *parquetFile) error {
	if l.member != nil {
		return l.readMember(group, f)
	}
	if l.keys == nil {
		return l.readInto(group, f, func(_, row, position int) (*frame.Column, int) { return l.column(position), row })
	}
	// Each of a map's values reads the keys for itself, so that none waits.
	keys, keyLeaf := &frame.Column{Verbatim: true}, *l.keys
	keyLeaf.itemLevel = l.itemLevel
	if err := keyLeaf.readInto(group, f, func(item, _, _ int) (*frame.Column, int) { return keys, item }); err != nil {
		return err
	}
	if len(keys.Words()) > frame.MaxColumns || keys.Overflow {
		return frame.ErrTooManyColumns
	}
	return l.readInto(group, f, func(item, row, _ int) (*frame.Column, int) {
		if c := l.own.Column(l.prefix + keys.Text(item) + l.suffix); c.Len() <= row {
			return c, row
		}
		return nil, 0 // the key again
	})
}

// readMember reads one member of a list's things.
func (l *leaf) readMember(group *file.RowGroupReader, f *parquetFile) error {
	sizes := make([]int32, group.NumRows()+1) // a damaged leaf is refused at one row too many
	err := l.readInto(group, f, func(item, row, _ int) (*frame.Column, int) {
		sizes[min(row, len(sizes)-1)]++
		return l.member, item
	})
	for row := 0; row < l.rows && err == nil && l.own.Columns != nil; row++ {
		err = l.own.Columns[0].EndThings(row, int(sizes[row]))
	}
	return err
}

func (l *leaf) readInto(group *file.RowGroupReader, f *parquetFile, place placer) error {
	chunk, err := group.MetaData().ColumnChunk(l.index)
	if err != nil || chunk.TotalCompressedSize() > f.size {
		return errors.New("damaged Parquet file: a column lies outside it")
	}
	pages, err := group.GetColumnPageReader(l.index)
	if err != nil {
		return l.unreadable(err)
	}
	reader := file.NewColumnReader(l.Column, &checkedPages{PageReader: pages, column: l.Column}, f.allocator,
		f.BufferPool())
	if l.rows = int(group.NumRows()); l.MaxRepetitionLevel() == 0 {
		l.own.Columns[0].Reserve(l.rows + 1)
	}
	switch r := reader.(type) {
	case *file.BooleanColumnChunkReader:
		err = readLeaf(l, r, place, setBool)
	case *file.Int32ColumnChunkReader:
		err = readLeaf(l, r, place, wholeSetter[int32](l))
	case *file.Int64ColumnChunkReader:
		err = readLeaf(l, r, place, wholeSetter[int64](l))
	case *file.Float32ColumnChunkReader:
		err = readLeaf(l, r, place, func(c *frame.Column, row int, v float32) { c.Numbers.Set32(row, v) })
	case *file.Float64ColumnChunkReader:
		err = readLeaf(l, r, place, func(c *frame.Column, row int, v float64) { c.Numbers.Set(row, v) })
	case *file.Int96ColumnChunkReader:
		err = readLeaf(l, r, place, func(c *frame.Column, row int, v parquet.Int96) {
			c.SetTime(row, cell.Seconds(v.ToTime()))
		})
	case *file.ByteArrayColumnChunkReader:
		err = readLeaf(l, r, place, bytesSetter[parquet.ByteArray](l))
	case *file.FixedLenByteArrayColumnChunkReader:
		err = readLeaf(l, r, place, bytesSetter[parquet.FixedLenByteArray](l))
	}
	if err != nil && !errors.As(err, new(frame.LimitError)) {
		return l.unreadable(err)
	}
	return err
}

func (l *leaf) unreadable(err error) error {
	return hint.With(fmt.Errorf("cannot read column %q: %w", l.Path(), err),
		"if the file is not damaged, write it again with its writer's default encoding and compression")
}

// A setter sets a row of a column.
type setter[T any] func(c *frame.Column, row int, v T)

type columnReader[T any] interface {
	ReadBatch(size int64, values []T, defined, repeated []int16) (levels int64, present int, err error)
	// Err reports a bad page, after which ReadBatch may never return.
	Err() error
}

// readLeaf reads one column of a row group, and places its values by their
// definition and repetition levels (Melnik et al., "Dremel", 2010).
func readLeaf[T any](l *leaf, r columnReader[T], place placer, set setter[T]) error {
	size := min(l.rows, 2048)
	values, defined, repeated := make([]T, size), make([]int16, size), make([]int16, size)
	rows, items, position := 0, 0, 0
	for rows <= l.rows {
		levels, present, err := r.ReadBatch(int64(size), values, defined, repeated)
		if err = cmp.Or(r.Err(), err); err != nil {
			return err
		}
		if levels == 0 {
			break
		}
		if l.MaxRepetitionLevel() == 0 && present == int(levels) {
			for i, v := range values[:present] {
				set(l.own.Columns[0], rows+i, v)
			}
			rows += present
			continue
		}
		next := values
		for i, level := range defined[:levels] {
			if position++; l.MaxRepetitionLevel() == 0 || repeated[i] == 0 || rows == 0 {
				rows, position = rows+1, 0
			}
			if position > frame.MaxColumns && l.member == nil || len(l.own.Columns) > frame.MaxColumns {
				return frame.ErrTooManyColumns
			}
			if level < l.itemLevel {
				continue
			}
			c, row := place(items, rows-1, position)
			if items++; level == l.MaxDefinitionLevel() {
				if c != nil {
					set(c, row, next[0])
				}
				next = next[1:]
			}
		}
	}
	if rows != l.rows {
		return fmt.Errorf("it has %s, not %d", wording.Counted(rows, "row"), l.rows)
	}
	return nil
}

var secondsIn = map[schema.TimeUnitType]float64{
	schema.TimeUnitMillis: 1e-3, schema.TimeUnitMicros: 1e-6, schema.TimeUnitNanos: 1e-9,
}

func wholeSetter[T int32 | int64](l *leaf) setter[T] {
	if l.perSecond > 0 {
		return func(c *frame.Column, row int, v T) { c.Numbers.Set(row, float64(v)/l.perSecond) }
	}
	switch t := l.LogicalType().(type) {
	case interface{ TimeUnit() schema.TimeUnitType }:
		unit := secondsIn[t.TimeUnit()]
		return func(c *frame.Column, row int, v T) { c.SetTime(row, float64(v)*unit) }
	case schema.DateLogicalType:
		return func(c *frame.Column, row int, v T) { c.SetTime(row, float64(v)*86400) }
	case interface{ Scale() int32 }:
		return func(c *frame.Column, row int, v T) { setDecimal(c, row, big.NewInt(int64(v)), t.Scale()) }
	case interface {
		IsSigned() bool
		BitWidth() int8
	}:
		if !t.IsSigned() && t.BitWidth() >= 32 {
			mask := uint64(1)<<t.BitWidth() - 1
			return func(c *frame.Column, row int, v T) {
				c.SetText(row, strconv.AppendUint(nil, uint64(v)&mask, 10))
			}
		}
	}
	return func(c *frame.Column, row int, v T) { c.SetWhole(row, int64(v)) }
}

func bytesSetter[T ~[]byte](l *leaf) setter[T] {
	switch t := l.LogicalType().(type) {
	case interface{ Scale() int32 }:
		return func(c *frame.Column, row int, v T) {
			units := new(big.Int).SetBytes(v)
			if len(v) > 0 && v[0] >= 0x80 {
				units.Sub(units, new(big.Int).Lsh(big.NewInt(1), uint(8*len(v))))
			}
			setDecimal(c, row, units, t.Scale())
		}
	case schema.Float16LogicalType:
		return func(c *frame.Column, row int, v T) {
			c.Numbers.Set16(row, binary.LittleEndian.Uint16(v))
		}
	case schema.IntervalLogicalType:
		return func(c *frame.Column, row int, v T) {
			part := func(i int) int64 { return int64(binary.LittleEndian.Uint32(v[4*i:])) }
			c.Numbers.SetInterval(row, part(0), part(1), float64(part(2))/1e3)
		}
	case schema.UUIDLogicalType:
		return func(c *frame.Column, row int, v T) { c.SetWord(row, fmt.Appendf(nil, "%x", []byte(v))) }
	}
	return func(c *frame.Column, row int, v T) { c.SetText(row, v) }
}

func setDecimal(c *frame.Column, row int, units *big.Int, scale int32) {
	c.SetText(row, fmt.Appendf(nil, "%de%d", units, -scale))
}

func setBool(c *frame.Column, row int, v bool) { c.SetWord(row, boolWords[cell.Bit(v)]) }

// boolWords have the capacity with which words are found fastest.
var boolWords = [...][]byte{slices.Grow([]byte("false"), 8), slices.Grow([]byte("true"), 8)}
