//go:build unix

package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"log"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/internal/lists"
)

//go:embed peers.py
var peers string

// A program is one command line to time.
type program struct {
	label string
	args  []string
	// timesItself says that it prints its own seconds, which leave out its imports.
	timesItself bool
}

func (b *bench) learn(label string, args ...string) program {
	return program{label: label, args: append([]string{b.path("learn")}, args...)}
}

func (b *bench) peer(label, task, path string) program {
	return program{label, []string{b.python, "-c", peers, task, path}, true}
}

// run returns the seconds that a program took, and its peak memory in MB.
func (p program) run() (seconds, megabytes float64) {
	cmd := exec.Command(p.args[0], p.args[1:]...)
	var stdout, stderr bytes.Buffer
	if cmd.Stderr = &stderr; p.timesItself {
		cmd.Stdout = &stdout
	}
	began := time.Now()
	if err := cmd.Run(); err != nil {
		log.Fatalf("%s: %v\n%s", p.label, err, &stderr)
	}
	seconds = time.Since(began).Seconds()
	if p.timesItself {
		var err error
		seconds, err = strconv.ParseFloat(strings.TrimSpace(stdout.String()), 64)
		harness.Check(err)
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024 // the others count kilobytes
	}
	return seconds, peak / 1e6
}

// race runs programs in turn, and prints a Markdown table of their medians, with
// each time as a multiple of the first program's.
func (b *bench) race(title string, runs int, programs ...program) {
	seconds, megabytes := make([][]float64, len(programs)), make([][]float64, len(programs))
	for range runs {
		for i, p := range programs {
			s, mb := p.run()
			seconds[i], megabytes[i] = append(seconds[i], s), append(megabytes[i], mb)
		}
	}
	median := func(values []float64) float64 { return lists.Median(slices.Clone(values)) }
	fmt.Printf("\n| %s | seconds | of the first | peak MB |\n| --- | --- | --- | --- |\n", title)
	for i, p := range programs {
		fmt.Printf("| %s | %.3f | %.2f | %.0f |\n",
			p.label, median(seconds[i]), median(seconds[i])/median(seconds[0]), median(megabytes[i]))
	}
}
