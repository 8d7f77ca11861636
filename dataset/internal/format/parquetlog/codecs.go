package parquetlog

import (
	"encoding/binary"
	"sync"

	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/pierrec/lz4/v4"
)

// addCodecs teaches Arrow's Parquet reader the two codecs of LZ4, unless the
// program has done so itself, and the pages of nulls that Spark writes.
var addCodecs = sync.OnceFunc(func() {
	if snappy, err := compress.GetCodec(compress.Codecs.Snappy); err == nil {
		compress.RegisterCodec(compress.Codecs.Snappy, mayBeEmpty{snappy})
	}
	const lz4Raw = compress.Compression(7)
	for id, codec := range map[compress.Compression]compress.Codec{lz4Raw: rawLZ4{}, compress.Codecs.Lz4: hadoopLZ4{}} {
		if _, err := compress.GetCodec(id); err != nil {
			compress.RegisterCodec(id, codec)
		}
	}
})

// mayBeEmpty takes no bytes at all for no values.
type mayBeEmpty struct{ compress.Codec }

func (c mayBeEmpty) Decode(dst, src []byte) []byte {
	if len(src) == 0 {
		return dst[:0]
	}
	return c.Codec.Decode(dst, src)
}

// These have only the method that reading calls. It panics on a damaged page,
// as the library's own codecs do; see [source.Guard].
type (
	rawLZ4    struct{ compress.Codec }
	hadoopLZ4 struct{ compress.Codec }
)

func (rawLZ4) Decode(dst, src []byte) []byte {
	n, err := lz4.UncompressBlock(src, dst)
	if err != nil {
		panic(err)
	}
	return dst[:n]
}

// Decode also takes the bare block that older C++ writers stored under this codec.
func (hadoopLZ4) Decode(dst, src []byte) []byte {
	if unframe(dst, src) {
		return dst
	}
	return rawLZ4{}.Decode(dst, src)
}

// unframe reports whether src fills dst as Hadoop's frames: the size of each once
// unpacked, and then its blocks, each after its own size.
func unframe(dst, src []byte) bool {
	for owed := 0; len(src) >= 4; {
		size := int(binary.BigEndian.Uint32(src))
		if src = src[4:]; owed == 0 {
			owed = size
			continue
		}
		if size < 0 || size > len(src) || owed < 0 || owed > len(dst) {
			return false
		}
		n, err := lz4.UncompressBlock(src[:size], dst[:owed])
		if err != nil {
			return false
		}
		src, dst, owed = src[size:], dst[n:], owed-n
	}
	return len(src) == 0 && len(dst) == 0
}
