package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/internal/atomicfile"
	"github.com/playtree/playtree/internal/hint"
)

// Results go to standard output. Notes and warnings go to standard error, in
// lower case, with the place first, then the cause, then the mend.

func note(cmd *cobra.Command, text string) {
	fmt.Fprintf(cmd.ErrOrStderr(), "learn: note: %s\n", text)
}

func warn(cmd *cobra.Command, text string) {
	fmt.Fprintf(cmd.ErrOrStderr(), "learn: warning: %s\n", text)
}

// printJSON prints a command's result for --json.
func printJSON[Result any](cmd *cobra.Command, result Result) error {
	enc := json.NewEncoder(cmd.OutOrStdout())
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(result)
}

// writeResult writes data to path, whole or not at all, or to standard output
// where path is empty or "-".
func writeResult(cmd *cobra.Command, path string, data []byte) error {
	if path == "" || path == "-" {
		_, err := cmd.OutOrStdout().Write(data)
		return err
	}
	return atomicfile.Write(path, data)
}

// checkSpares refuses an output that would replace one of the sources, which are
// described as what.
func checkSpares(output, what string, sources ...string) error {
	if slices.ContainsFunc(sources, func(source string) bool { return sameFile(source, output) }) {
		return hint.With(fmt.Errorf("%s: the output would replace %s", output, what), "give -o another file")
	}
	return nil
}

// sameFile reports whether two paths lead to one file that exists.
func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
