//go:build !amd64 || purego

package replay

func partInts(ints []int32, w window, places, parted []uint16) int {
	return partIntsPortable(ints, w, places, parted)
}
