// Package parallel spreads independent jobs over the cores, however deeply the
// calls nest.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// helpers counts the goroutines that Each has running.
var helpers atomic.Int32

// Each calls job(0) to job(n-1) and returns when all are done. The caller works
// too, so nested calls cannot block each other. Jobs must not depend on the
// order in which they run.
func Each(n int, job func(i int)) {
	var next atomic.Int32
	var wg sync.WaitGroup
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			job(i)
		}
	}
	// A goroutine that waits for its own helpers leaves a core idle, so there
	// may be more helpers than cores.
	cores := runtime.GOMAXPROCS(0)
	for range min(n, cores) - 1 {
		if int(helpers.Add(1)) > 3*(cores-1) {
			helpers.Add(-1)
			break
		}
		wg.Go(func() {
			defer helpers.Add(-1)
			work()
		})
	}
	work()
	wg.Wait()
}

// EachIf is [Each] where the jobs are large enough to be worth a goroutine, and
// a plain loop where they are not.
func EachIf(large bool, n int, job func(i int)) {
	if large {
		Each(n, job)
		return
	}
	for i := range n {
		job(i)
	}
}
