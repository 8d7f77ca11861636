package dataset

import (
	"math"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
)

// freeMemory returns the bytes that this process can count on, or 0 where the
// system does not say: the least of what Linux has free, the limits of the
// process and of its container, and GOMEMLIMIT.
func freeMemory() int64 {
	least := debug.SetMemoryLimit(-1)
	for _, limit := range []struct {
		file, label string
		unit        int64
	}{
		{"/proc/meminfo", "MemAvailable:", 1024},
		{"/proc/self/limits", "Max address space", 1},
		{"/proc/self/limits", "Max data size", 1},
		{"/sys/fs/cgroup/memory.max", "", 1},
		{"/sys/fs/cgroup/memory/memory.limit_in_bytes", "", 1},
	} {
		if n, ok := numberAfter(limit.file, limit.label); ok {
			if limit.label == "Max address space" {
				// Go reserves about a gigabyte that it never touches, more as
				// threads start, and keeps the addresses of what it has freed.
				reserved, _ := numberAfter("/proc/self/status", "VmSize:")
				n = max((n-1024*reserved)/3, 32<<20)
			}
			least = min(least, n*limit.unit)
		}
	}
	if least == math.MaxInt64 {
		return 0
	}
	return least
}

func numberAfter(file, label string) (int64, bool) {
	text, _ := os.ReadFile(file) // a system without the file sets no such limit
	_, rest, _ := strings.Cut(string(text), label)
	for word := range strings.FieldsSeq(rest) {
		n, err := strconv.ParseInt(word, 10, 64)
		return n, err == nil && n > 0
	}
	return 0, false
}
