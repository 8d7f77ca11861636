//go:build !purego

#include "textflag.h"

// Eight places at a time are shuffled and written to both ends of the room that is
// left. The next eight overwrite the surplus.
//
// func partIntsAVX2(ints *int32, first, span uint32, places, parted *uint16, n int, shuffles *[256][16]uint8) int
TEXT ·partIntsAVX2(SB), NOSPLIT, $0-56
	MOVQ ints+0(FP), R8
	MOVQ places+16(FP), SI
	MOVQ parted+24(FP), DI
	MOVQ n+32(FP), CX
	MOVQ shuffles+40(FP), R9

	// With their top bits flipped, unsigned numbers compare as signed ones.
	MOVL         first+8(FP), AX
	XORL         $0x80000000, AX
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	MOVL         span+12(FP), AX
	XORL         $0x80000000, AX
	VMOVD        AX, X1
	VPBROADCASTD X1, Y1

eight:
	VMOVDQU    (SI), X2
	VPMOVZXWD  X2, Y3
	VPCMPEQD   Y4, Y4, Y4
	VPXOR      Y5, Y5, Y5
	VPGATHERDD Y4, (R8)(Y3*4), Y5
	VPSUBD     Y0, Y5, Y5
	VPCMPGTD   Y5, Y1, Y5
	VMOVMSKPS  Y5, AX
	POPCNTL    AX, BX
	SHLL       $4, AX
	VPSHUFB    (R9)(AX*1), X2, X2
	VMOVDQU    X2, (DI)
	VMOVDQU    X2, -16(DI)(CX*2)
	LEAQ       (DI)(BX*2), DI
	ADDQ       $16, SI
	SUBQ       $8, CX
	JNZ        eight

	SUBQ parted+24(FP), DI
	SHRQ $1, DI
	MOVQ DI, ret+48(FP)
	VZEROUPPER
	RET
