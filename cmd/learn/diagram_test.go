package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A chain of n tests has 2n edges, and one from the tree's name.
func TestMermaidLimitIsWarnedOf(t *testing.T) {
	for tests, warned := range map[int]bool{249: false, 250: true} {
		src := "input x: number\ntree t:\n  if x < 0: a\n"
		for i := 1; i < tests; i++ {
			src += fmt.Sprintf("  elif x >= %d: a\n", -i)
		}
		path := filepath.Join(t.TempDir(), "chain.tree")
		if err := os.WriteFile(path, []byte(src), 0o600); err != nil {
			t.Fatal(err)
		}
		var stderr strings.Builder
		status := run(t.Context(), []string{"export", path, "--to", "mermaid"}, nil, io.Discard, &stderr)
		if status != 0 || strings.Contains(stderr.String(), "Mermaid draws at most") != warned {
			t.Errorf("%d tests: status %d, %q", tests, status, &stderr)
		}
	}
}
