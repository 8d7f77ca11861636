package parquetlog

import (
	"sync"

	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/pierrec/lz4/v4"
)

// addLZ4 teaches Arrow's Parquet reader the codec LZ4_RAW, unless the program
// has done so itself.
var addLZ4 = sync.OnceFunc(func() {
	const lz4Raw = compress.Compression(7)
	if _, err := compress.GetCodec(lz4Raw); err != nil {
		compress.RegisterCodec(lz4Raw, lz4Decoder{})
	}
})

// An lz4Decoder has only the method that reading calls.
type lz4Decoder struct{ compress.Codec }

// Decode returns nothing for a damaged block, which the reader reports.
func (lz4Decoder) Decode(dst, src []byte) []byte {
	n, err := lz4.UncompressBlock(src, dst)
	if err != nil {
		return nil
	}
	return dst[:n]
}
