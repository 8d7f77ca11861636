package parquetlog

import (
	"encoding/binary"
	"testing"

	"github.com/apache/arrow/go/v17/parquet/compress"
)

func TestHadoopLZ4(t *testing.T) {
	size := func(n int) string { return string(binary.BigEndian.AppendUint32(nil, uint32(n))) }
	// A block of under 15 literals is their count, in the high half of a byte, and them.
	block := func(text string) string { return string([]byte{byte(len(text) << 4)}) + text }
	for name, src := range map[string]string{
		"one frame":           size(6) + size(7) + block("attack"),
		"two frames":          size(2) + size(3) + block("at") + size(4) + size(5) + block("tack"),
		"two blocks in frame": size(6) + size(3) + block("at") + size(5) + block("tack"),
		"a bare block":        block("attack"),
	} {
		addCodecs()
		codec, err := compress.GetCodec(compress.Codecs.Lz4)
		if err != nil {
			t.Fatal(err)
		}
		if got := codec.Decode(make([]byte, 6), []byte(src)); string(got) != "attack" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAnEmptySnappyPage(t *testing.T) {
	addCodecs()
	if codec, err := compress.GetCodec(compress.Codecs.Snappy); err != nil || len(codec.Decode(nil, nil)) != 0 {
		t.Error(err)
	}
}
