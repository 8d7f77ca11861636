package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/testkit/shareddata"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	localLink   = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
)

// TestManual takes each page in a folder of its own, made by "learn init". It
// parses the page's tree blocks, follows its links, and runs the learn commands in
// its sh blocks. A command must succeed, unless its comment says "exits 1".
func TestManual(t *testing.T) {
	root := shareddata.Root(t)
	for _, pattern := range []string{"*.md", "data/*.md", "docs/*.md", "docs/*/*.md"} {
		pages, _ := filepath.Glob(filepath.Join(root, pattern))
		if len(pages) == 0 {
			t.Errorf("no page matches %s", pattern)
		}
		for _, page := range pages {
			t.Run(strings.TrimPrefix(page, root), func(t *testing.T) {
				t.Parallel()
				checkPage(t, page)
			})
		}
	}
}

func checkPage(t *testing.T, page string) {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	for _, link := range localLink.FindAllSubmatch(fencedBlock.ReplaceAll(text, nil), -1) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(link[1]))); err != nil {
			t.Errorf("broken link: %v", err)
		}
	}
	dir := t.TempDir()
	runLine(t, dir, "learn init .")
	for _, block := range fencedBlock.FindAllSubmatch(text, -1) {
		switch string(block[1]) {
		case "tree":
			if _, err := design.Parse("the snippet", block[2]); err != nil {
				t.Errorf("%v\n%s", err, block[2])
			}
		case "sh":
			for line := range strings.Lines(strings.ReplaceAll(string(block[2]), "\\\n", " ")) {
				if line = strings.Replace(line, "go run ./cmd/learn ", "learn ", 1); strings.HasPrefix(line, "learn ") {
					shortenLogs(t, dir, line)
					runLine(t, dir, line)
				}
			}
		}
	}
}

// shortenLogs cuts each log that a line reads down to its first rows, unless PLAYTREE_LONG is set.
func shortenLogs(t *testing.T, dir, line string) {
	const mostBytes = 100_000
	if os.Getenv("PLAYTREE_LONG") != "" || strings.HasPrefix(line, "learn simulate") {
		return
	}
	for word := range strings.FieldsSeq(line) {
		path := filepath.Join(dir, word)
		log, _ := os.ReadFile(path) // most words name no file
		if filepath.Ext(word) != ".csv" || len(log) <= mostBytes {
			continue
		}
		if err := os.WriteFile(path, log[:bytes.LastIndexByte(log[:mostBytes], '\n')+1], 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// runLine runs a line in a shell, where TestMain has put learn on the path.
func runLine(t *testing.T, dir, line string) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the manual's commands need sh")
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOGC=400", "XDG_CACHE_HOME="+filepath.Join(dir, ".cache"))
	out, _ := cmd.CombinedOutput()
	want := 0
	if strings.Contains(line, "exits 1") {
		want = exitCheckFailed
	}
	if got := cmd.ProcessState.ExitCode(); got != want {
		t.Errorf("%s: exit status %d, want %d\n%.2000s", strings.TrimSpace(line), got, want, out)
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	for _, cmd := range newRootCommand().Commands() {
		if !strings.Contains(cmd.Example, "learn "+cmd.Name()+" ") {
			t.Errorf("the help of %s shows no example", cmd.Name())
		}
	}
}
