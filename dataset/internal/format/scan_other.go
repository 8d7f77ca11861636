//go:build !amd64 || purego

package format

func scan(marks []uint32, text []byte, start int, separator byte) int {
	return scanPortable(marks, text, start, separator)
}
