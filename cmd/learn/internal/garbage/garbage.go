// Package garbage paces the garbage collector, unless GOGC says how. Go would
// collect every few megabytes for a short log, and for a long one let garbage grow
// as large as the log, which doubles the peak.
//
// It imports next to nothing, so that it starts before the libraries that fill the
// heap with their tables.
package garbage

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// allowance is how much garbage there may be.
const allowance = 24 << 20

var limited atomic.Bool

// init puts off the first collection, and then leaves it to Go.
func init() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const firstGoal = 4 << 20 // at 100 percent
	usual := debug.SetGCPercent(100 * allowance / firstGoal)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		if !limited.Load() {
			debug.SetGCPercent(percent)
		}
	}, usual)
}

// Limit lets garbage grow by a fixed amount, once a log has been read. A log holds
// no pointers, so its size adds nothing to the cost of collecting.
func Limit() {
	if os.Getenv("GOGC") != "" {
		return
	}
	limited.Store(true)
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	const leastPercent, mostPercent = 15, 1000
	debug.SetGCPercent(int(min(max(100*allowance/max(heap[0].Value.Uint64(), 1), leastPercent), mostPercent)))
}
