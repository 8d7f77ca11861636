package chart

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// pngMark is the type and data of a text chunk that names the software.
const pngMark = "tEXtSoftware\x00playtree"

// IsOurs reports whether a file holds a chart from [Figure.SVG] or [Figure.PNG].
func IsOurs(file []byte) bool {
	return bytes.Contains(file, []byte(pngMark)) || bytes.Contains(file, []byte(svgFonts))
}

// markPNG adds pngMark after the header chunk of a PNG file.
func markPNG(file []byte) []byte {
	const headerEnd, typeSize = 33, 4
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(pngMark)-typeSize)), pngMark...)
	return slices.Insert(file, headerEnd, binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE([]byte(pngMark)))...)
}
