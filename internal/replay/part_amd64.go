//go:build !purego

package replay

import "golang.org/x/sys/cpu"

// partInts is partIntsPortable, with AVX2 where the processor has it. The order on
// each side may differ. Every place must be one of ints.
func partInts(ints []int32, w window, places, parted []uint16) int {
	odd := len(places) % 8
	if len(places) == odd || !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return partIntsPortable(ints, w, places, parted)
	}
	passed := partIntsPortable(ints, w, places[:odd], parted)
	between := parted[passed:][:len(places)-odd]
	return passed + partIntsAVX2(&ints[0], uint32(w.first), uint32(w.span), &places[odd], &between[0], len(between), &passedFirst)
}

// passedFirst holds, for each set of eight places that pass, the shuffle of bytes
// that puts those first.
var passedFirst = func() (shuffles [256][16]uint8) {
	for set := range shuffles {
		shuffle := shuffles[set][:0]
		for _, side := range []int{1, 0} {
			for i := range uint8(8) {
				if set>>i&1 == side {
					shuffle = append(shuffle, 2*i, 2*i+1)
				}
			}
		}
	}
	return shuffles
}()

// partIntsAVX2 parts n places, a multiple of eight.
//
//go:noescape
func partIntsAVX2(ints *int32, first, span uint32, places, parted *uint16, n int, shuffles *[256][16]uint8) int
