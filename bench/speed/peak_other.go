//go:build !unix

package main

import (
	"math"
	"os"
)

// peakBytes is not known here.
func peakBytes(*os.ProcessState) float64 { return math.NaN() }
