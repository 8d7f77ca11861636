package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets garbage grow by a fixed amount, unless GOGC says otherwise. Go
// would let it grow as large as the log, which doubles the peak for a long one,
// and would collect every few megabytes for a short one. A log holds no pointers,
// so its size adds nothing to the cost of collecting.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	const garbage, leastPercent, mostPercent = 24 << 20, 15, 1000
	debug.SetGCPercent(int(min(max(100*garbage/max(heap[0].Value.Uint64(), 1), leastPercent), mostPercent)))
}
