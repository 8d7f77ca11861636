package parquetlog

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/apache/arrow/go/v17/parquet/metadata"
	"github.com/apache/thrift/lib/go/thrift"
)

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
