// Package harness has what the benchmark commands share: their parts, their goals and their errors.
package harness

import (
	"context"
	"flag"
	"fmt"
	"log"
	"slices"

	"github.com/playtree/playtree/dataset"
)

// A Part is one set of measurements, which the command line may name.
type Part struct {
	Name string
	Run  func()
}

// Run runs the parts that the command line names, or else all.
func Run(parts []Part) {
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(parts, func(p Part) bool { return p.Name == name }) {
			log.Fatalf("there is no part %q", name)
		}
	}
	for _, part := range parts {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), part.Name) {
			fmt.Printf("\n%s\n", part.Name)
			part.Run()
		}
	}
}

// Goals remembers whether any goal was missed.
type Goals struct{ Missed bool }

// Goal prints a measured figure beside its verdict.
func (g *Goals) Goal(met bool, format string, args ...any) {
	verdict := "met   "
	if !met {
		verdict, g.Missed = "MISSED", true
	}
	fmt.Printf("  %s  %s\n", verdict, fmt.Sprintf(format, args...))
}

// Check ends the command on an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Must is [Check] for a call that also returns a value.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Read reads one log.
func Read(path string, opts dataset.Options) *dataset.Table {
	return Must(dataset.Read(context.Background(), []string{path}, opts))
}
