// Package parquetlog reads Parquet, with Arrow's reader of pages and columns.
package parquetlog

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/metadata"
	"github.com/apache/thrift/lib/go/thrift"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/parallel"
)

// Read reads a row group at a time, and its columns at the same time.
func Read(s *source.Source) error {
	s.Format, s.Mark = "parquet", '.'
	content, err := s.RandomAccess()
	if err != nil {
		return err
	}
	addCodecs()
	r := &parquetFile{size: content.Size(), allocator: s.Allocator(content.Size())}
	meta, unknown, err := readFooter(content)
	if err == nil {
		props := parquet.NewReaderProperties(r.allocator)
		r.Reader, err = file.NewParquetReader(content, file.WithMetadata(meta), file.WithReadProps(props))
	}
	if err != nil {
		return fmt.Errorf("damaged Parquet file: %w", err)
	}
	leaves, err := findLeaves(s, meta, unknown)
	if err != nil {
		return err
	}
	if len(leaves) == 0 {
		return errors.New("no column can be read")
	}
	if s.Sampler == nil {
		if err := s.Afford(s.Rows+int(r.NumRows()), r.NumRows()*int64(len(leaves))); err != nil {
			return err
		}
		s.Expect(s.Rows + int(r.NumRows()) + 1)
	}
	for i := range r.NumRowGroups() {
		if err := r.readRowGroup(s, r.RowGroup(i), leaves); err != nil {
			return err
		}
		s.ReportShare(i+1, r.NumRowGroups())
	}
	return nil
}

type parquetFile struct {
	*file.Reader
	size      int64
	allocator memory.Allocator
}

func (f *parquetFile) readRowGroup(s *source.Source, group *file.RowGroupReader, leaves []*leaf) error {
	rows := int(group.NumRows())
	if err := s.Afford(rows, int64(rows)*int64(len(leaves))); err != nil || rows <= 0 {
		return err
	}
	errs := make([]error, len(leaves))
	parallel.Each(len(leaves), func(i int) {
		if errs[i] = s.Ctx.Err(); errs[i] == nil {
			errs[i] = source.Guard("Parquet", func() error { return leaves[i].read(group, f) })
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	var batch frame.Batch
	for _, l := range leaves {
		batch.Columns = append(batch.Columns, l.own.Columns...)
	}
	return s.AddNumbered(&batch, rows)
}

// readFooter returns a file's metadata, and the positions in its flattened schema
// of the fields whose logical type is newer than the library, which would refuse
// the whole file for them. They are left with no logical type.
func readFooter(content *io.SectionReader) (meta *metadata.FileMetaData, unknown map[int]bool, err error) {
	var tail [8]byte
	_, err = content.ReadAt(tail[:], content.Size()-8)
	size := int64(binary.LittleEndian.Uint32(tail[:]))
	if err != nil || string(tail[4:]) != "PAR1" || size > content.Size()-8 {
		return nil, nil, errors.New("its end is cut off")
	}
	footer := thrift.NewTMemoryBuffer()
	if _, err := footer.ReadFrom(io.NewSectionReader(content, content.Size()-8-size, size)); err != nil {
		return nil, nil, err
	}
	meta = &metadata.FileMetaData{}
	raw := allocate(&meta.FileMetaData)
	// No list is longer than the bytes that hold it.
	limits := &thrift.TConfiguration{MaxMessageSize: int32(min(size+1, math.MaxInt32))}
	if err := raw.Read(context.Background(), thrift.NewTCompactProtocolConf(footer, limits)); err != nil {
		return nil, nil, err
	}
	if raw.IsSetEncryptionAlgorithm() {
		return nil, nil, errors.New("it is encrypted")
	}
	unknown = map[int]bool{}
	for i, field := range raw.Schema {
		if field.LogicalType != nil && field.LogicalType.CountSetFieldsLogicalType() == 0 {
			field.LogicalType, unknown[i] = nil, true
		}
	}
	raw.ColumnOrders = nil // they serve statistics, and new ones cannot be written back
	mended, err := meta.Serialize(context.Background())
	if err != nil {
		return nil, nil, err
	}
	meta, err = metadata.NewFileMetaData(mended, nil)
	return meta, unknown, err
}

// allocate makes a value of a type that the library does not export.
func allocate[T any](field **T) *T {
	*field = new(T)
	return *field
}
