package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/playtree/playtree/internal/testkit/browser"
	"github.com/playtree/playtree/internal/testkit/shareddata"
)

func mustRun(t *testing.T, args ...string) {
	t.Helper()
	var out bytes.Buffer
	if status := run(t.Context(), args, nil, &out, &out); status != 0 {
		t.Fatalf("learn %q: exit status %d\n%s", args, status, &out)
	}
}

func mustRead(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheReportSavesWhatTuneWrites(t *testing.T) {
	tab, data, dir := browser.Start(t), filepath.Join(shareddata.Root(t), "data"), t.TempDir()
	log, page, tuned := shortPlaytest(t), filepath.Join(dir, "report.html"), filepath.Join(dir, "tuned.tree")
	design := filepath.Join(dir, "bandit.tree")
	// Printing the brain anew would lose the mark, the line ends and the spacing.
	original := "\ufeff" + strings.NewReplacer("\n", "\r\n", "melee = 4", "melee  =  4").Replace(string(mustRead(t, filepath.Join(data, "bandit.tree"))))
	save := func(text string) {
		if err := os.WriteFile(design, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	applyAll := func(findings int) {
		t.Helper()
		tab.Open(t, mustRead(t, page), 1200)
		buttons := browser.Eval[[]string](t, tab, `[...document.querySelectorAll("[data-apply]")].map((b) => b.dataset.apply)`)
		if len(buttons) != findings {
			t.Fatalf("%d findings can be applied, want %d", len(buttons), findings)
		}
		for _, finding := range buttons {
			tab.Do(t, chromedp.Click(chromedp.CSS(fmt.Sprintf("[data-apply='%s']", finding))))
		}
		mustRun(t, "tune", design, log, "-o", tuned)
		if name, got := tab.Download(t, "#download"); name != "bandit.tree" || !bytes.Equal(got, mustRead(t, tuned)) || bytes.Equal(got, mustRead(t, design)) {
			t.Fatalf("the page saves %s:\n%s\ntune writes:\n%s", name, got, mustRead(t, tuned))
		}
	}

	// With the threshold mended, the odds are the one finding that a number mends.
	save(strings.Replace(original, "melee  =  4", "melee  =  3.2", 1))
	mustRun(t, "eval", design, log, "--report", page)
	applyAll(1)

	save(original)
	for _, command := range [][]string{{"train", log, "--against", design}, {"compare", filepath.Join(data, "bandit_build.tree"), design, log}} {
		mustRun(t, append(command, "--report", page)...)
		applyAll(2)
	}

	// The form and the path follow at once, and Undo puts all back.
	odds := func() string {
		return browser.Eval[string](t, tab, `document.querySelector(".pane:last-child output").textContent`)
	}
	applied := odds()
	tab.Do(t, chromedp.Click(chromedp.CSS("li:last-child [data-apply] + button")))
	if undone := odds(); undone == applied {
		t.Errorf("with and without the finding, the design does %s", undone)
	}
	tab.Do(t, chromedp.Click(chromedp.CSS("#revert")))
	if _, got := tab.Download(t, "#download"); string(got) != original {
		t.Errorf("after Undo all, the page saves:\n%s", got)
	}
}
