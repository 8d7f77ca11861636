// Package browser lets a test drive a page in headless Chromium.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/playtree/playtree/internal/testkit/shareddata"
)

// patience bounds a browser's whole life, so that a hung page fails its test.
const patience = 8 * time.Minute

// A Tab is the one page of a browser. Its methods fail the test that they are
// given if the browser does not answer, or if the page throws an error, breaks
// its security policy or asks for another file.
type Tab struct {
	ctx context.Context

	mu      sync.Mutex
	address string
	faults  []string
	// asked counts the times that a page asked before it was left.
	asked int
}

// Start starts the Chromium on PATH, and stops it when the test ends. Without
// one it skips the test, or fails it where PLAYTREE_REQUIRE_TOOLS is set.
func Start(t *testing.T) *Tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(Find(t, "chromium", "chromium-browser", "google-chrome")), chromedp.DisableGPU,
		chromedp.StartTimeout(patience), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		// Otherwise much of the time goes to processes and pages that are kept ready, or kept to go back to.
		chromedp.Flag("disable-features", "site-per-process,Translate,BackForwardCache,RenderDocument,"+
			"SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup"))
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	tab := new(Tab)
	tab.ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(tab.judge))
	t.Cleanup(cancel)
	tab.Do(t)
	return tab
}

// Find returns the path of the first of some programs that is on PATH. Without
// one it skips the test, or fails it where PLAYTREE_REQUIRE_TOOLS is set.
func Find(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if shareddata.Required() {
		t.Fatalf("%s is not on PATH", names[0])
	}
	t.Skipf("%s is not on PATH", names[0])
	return ""
}

// judge keeps the events that no page should cause.
func (tab *Tab) judge(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		details, _ := json.Marshal(e.ExceptionDetails) // it came as JSON
		tab.faults = append(tab.faults, string(details))
	case *log.EventEntryAdded:
		tab.faults = append(tab.faults, e.Entry.Text)
	case *page.EventJavascriptDialogOpening:
		if e.Type == page.DialogTypeBeforeunload {
			tab.asked++
		} else {
			tab.faults = append(tab.faults, "a dialog opened: "+e.Message)
		}
		go tab.acceptDialog()
	case *network.EventRequestWillBeSent:
		if e.Request.URL != tab.address {
			tab.faults = append(tab.faults, "the page asked for "+e.Request.URL)
		}
	}
}

func (tab *Tab) acceptDialog() {
	// If this fails, so does the step that waits for it.
	_, _ = chromedp.Call(tab.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
}

// Reload loads the page again, and reports whether it asked before it was left.
func (tab *Tab) Reload(t *testing.T) (asked bool) {
	t.Helper()
	count := func() int {
		tab.mu.Lock()
		defer tab.mu.Unlock()
		return tab.asked
	}
	before := count()
	tab.Do(t, chromedp.Reload())
	return count() > before
}

// ClickAt presses the mouse on one point of the screen: the middle of what a selector matches at first.
// It does so once, or twice for a double click.
func (tab *Tab) ClickAt(t *testing.T, selector string, times int) {
	t.Helper()
	at := Eval[[2]float64](t, tab, `((e) => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.left + box.width / 2, box.top + box.height / 2];
	})(document.querySelector(`+Quote(selector)+`))`)
	for n := range times {
		tab.Do(t, chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(n+1)))
	}
}

// check fails the test on an error, or on any fault since the last check.
func (tab *Tab) check(t *testing.T, err error) {
	t.Helper()
	tab.mu.Lock()
	defer tab.mu.Unlock()
	faults := tab.faults
	if tab.faults = nil; err != nil || faults != nil {
		t.Fatalf("in chromium: %v %s", err, faults)
	}
}

// Do runs actions, such as chromedp.Click and chromedp.KeyEvent.
func (tab *Tab) Do(t *testing.T, actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	tab.check(t, chromedp.Do(tab.ctx, actions...))
}

// Open saves a page as a file, and loads it in a window of the given width.
func (tab *Tab) Open(t *testing.T, html []byte, width int64) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	tab.check(t, os.WriteFile(path, html, 0o600))
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	tab.mu.Lock()
	tab.address = address
	tab.mu.Unlock()
	tab.Do(t, chromedp.EmulateViewport(width, 900), chromedp.Navigate(address))
}

// Prefer sets the reader's colour scheme: "light" or "dark".
func (tab *Tab) Prefer(t *testing.T, scheme string) {
	t.Helper()
	_, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	tab.check(t, err)
}

// Download clicks what matches a selector, and returns the file that it saves.
func (tab *Tab) Download(t *testing.T, selector string) (name string, data []byte) {
	t.Helper()
	dir := t.TempDir()
	_, err := chromedp.Call(tab.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: cdpbrowser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir, EventsEnabled: new(true),
	})
	tab.check(t, err)
	ended := func(e cdpbrowser.EventDownloadProgress) bool {
		return e.State != cdpbrowser.DownloadProgressStateInProgress
	}
	_, err = chromedp.Run(tab.ctx, chromedp.WaitEvent(cdpbrowser.DownloadProgress, ended, chromedp.Click(chromedp.CSS(selector))))
	tab.check(t, err)
	files, err := os.ReadDir(dir)
	if err != nil || len(files) != 1 {
		t.Fatalf("the page saved %v: %v", files, err)
	}
	data, err = os.ReadFile(filepath.Join(dir, files[0].Name()))
	tab.check(t, err)
	return files[0].Name(), data
}

// Eval returns the value of a JavaScript expression.
func Eval[Value any](t *testing.T, tab *Tab, expression string) Value {
	t.Helper()
	value, err := chromedp.Run(tab.ctx, chromedp.Evaluate[Value](expression))
	if err != nil {
		err = fmt.Errorf("%.200s: %w", expression, err)
	}
	tab.check(t, err)
	return value
}

// Quote spells text as a string of JSON, and so of JavaScript.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // every string can be encoded
	return string(quoted)
}
