// Package arrowlog reads Arrow IPC.
package arrowlog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/lists"
)

// Read reads Arrow IPC: a file (Feather 2) or a stream.
func Read(s *source.Source) error {
	s.Format, s.Mark = "arrow", '.'
	records, err := open(s)
	if err != nil {
		return fmt.Errorf("damaged Arrow file: %w", err)
	}
	tops, err := s.NewColumns(lists.Map(records.Schema().Fields(), func(f arrow.Field) string { return f.Name }))
	if err != nil {
		return err
	}
	var batch frame.Batch
	for {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("damaged Arrow file: %w", err)
		}
		rows := int(record.NumRows())
		if err := s.Afford(rows, int64(rows)*int64(len(tops))); err != nil {
			return err
		}
		for i, values := range record.Columns() {
			if !isNested(values) {
				batch.Add(tops[i])
			}
			n := batch.Root().Member([]byte(tops[i].Name))
			for row := range rows {
				if err := set(n, row, values, row, false); err != nil {
					return err
				}
			}
		}
		if err := s.AddNumbered(&batch, rows); err != nil {
			return err
		}
	}
}

type arrowRecords interface {
	Schema() *arrow.Schema
	Read() (arrow.Record, error)
}

func open(s *source.Source) (arrowRecords, error) {
	isFile := bytes.HasPrefix(s.In.Ahead, []byte("ARROW1"))
	content, err := s.RandomAccess()
	if err != nil {
		return nil, err
	}
	allocator := ipc.WithAllocator(s.Allocator(content.Size()))
	if isFile {
		if err := checkArrowFile(content); err != nil {
			return nil, err
		}
		return ipc.NewFileReader(content, allocator)
	}
	if err := checkArrowStream(content); err != nil {
		return nil, err
	}
	return ipc.NewReader(content, allocator)
}

func isNested(values arrow.Array) bool {
	switch a := values.(type) {
	case *array.Dictionary:
		return isNested(a.Dictionary())
	case *array.Struct, array.ListLike:
		return true
	}
	return false
}

// set sets a row to item i of values, in columns with dotted names. A list of structs
// becomes a list, unless it lies within another.
func set(n *frame.Nest, row int, values arrow.Array, i int, inList bool) (err error) {
	if values.IsNull(i) {
		if !isNested(values) {
			n.Column(row)
		}
		return nil
	}
	switch a := values.(type) {
	case *array.Dictionary:
		return set(n, row, a.Dictionary(), a.GetValueIndex(i), inList)
	case *array.RunEndEncoded:
		return set(n, row, a.Values(), a.GetPhysicalIndex(i), inList)
	case *array.Struct:
		fields := a.DataType().(*arrow.StructType)
		for k := 0; k < a.NumField() && err == nil; k++ {
			err = set(n.Member([]byte(fields.Field(k).Name)), row, a.Field(k), i, inList)
		}
	case *array.Map:
		for k, end := a.ValueOffsets(i); k < end && err == nil; k++ {
			err = set(n.Member([]byte(a.Keys().ValueStr(int(k)))), row, a.Items(), int(k), inList)
		}
	case array.ListLike:
		err = setItems(n, row, a, i, inList)
	default:
		setPlain(n.Column(row), row, values, i)
	}
	return cmp.Or(err, n.Check())
}

// setItems is set for a list.
func setItems(n *frame.Nest, row int, list array.ListLike, i int, inList bool) (err error) {
	start, end := list.ValueOffsets(i)
	items, size := list.ListValues(), int(max(end-start, 0))
	if inList || items.DataType().ID() != arrow.STRUCT {
		for k := 0; k < size && err == nil; k++ {
			err = cmp.Or(set(n.Item(k), row, items, int(start)+k, inList), n.Check())
		}
		return err
	}
	return n.SetList(row, func(thing *frame.Nest, first int) (int, error) {
		for k := 0; k < min(size, frame.MaxThings) && err == nil; k++ {
			err = set(thing, first+k, items, int(start)+k, true)
		}
		return size, err
	})
}

// setPlain is set for a value that is not nested.
func setPlain(c *frame.Column, row int, values arrow.Array, i int) {
	switch a := values.(type) {
	case *array.Null:
	case *array.Float64:
		c.Numbers.Set(row, a.Value(i))
	case *array.Float32:
		c.Numbers.Set32(row, a.Value(i))
	case *array.Float16:
		c.Numbers.Set16(row, a.Value(i).Uint16())
	case *array.Int64:
		c.SetWhole(row, a.Value(i))
	case *array.Int32:
		c.SetWhole(row, int64(a.Value(i)))
	case *array.Timestamp:
		c.SetTime(row, float64(a.Value(i))*a.DataType().(*arrow.TimestampType).Unit.Multiplier().Seconds())
	case *array.Duration:
		c.Numbers.Set(row, float64(a.Value(i))/perSecond(a.DataType().(*arrow.DurationType)))
	case *array.MonthInterval:
		c.Numbers.SetInterval(row, int64(a.Value(i)), 0, 0)
	case *array.DayTimeInterval:
		c.Numbers.SetInterval(row, 0, int64(a.Value(i).Days), float64(a.Value(i).Milliseconds)/1e3)
	case *array.MonthDayNanoInterval:
		v := a.Value(i)
		c.Numbers.SetInterval(row, int64(v.Months), int64(v.Days), float64(v.Nanoseconds)/1e9)
	case interface{ Value(int) []byte }:
		c.SetText(row, a.Value(i))
	default:
		c.SetText(row, []byte(values.ValueStr(i)))
	}
}
