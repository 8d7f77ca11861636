// Package browser lets a test drive a page in headless Chromium, through the
// DevTools protocol on a pair of pipes.
package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
	"testing"
	"time"
)

// patience bounds a browser's whole life, so that a hung page fails its test.
const patience = 4 * time.Minute

// A Tab is the one page of a browser. Its methods fail the test that they are
// given if the browser does not answer, or if the page throws an error, breaks
// its security policy or asks for another file.
type Tab struct {
	in      *os.File
	out     *bufio.Reader
	session string
	calls   int
	address string
	loaded  bool
}

// Start starts the Chromium on PATH, and stops it when the test ends. Without
// one it skips the test, or fails it where PLAYTREE_REQUIRE_TOOLS is set.
func Start(t *testing.T) *Tab {
	t.Helper()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, find(t), args...)
	theirIn, in, err := os.Pipe()
	must(t, err)
	out, theirOut, err := os.Pipe()
	must(t, err)
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	// Wait returns once every process of the browser has let go of this pipe,
	// and so of the folder that the test then removes.
	cmd.Stderr, cmd.WaitDelay = io.Discard, 10*time.Second
	must(t, cmd.Start())
	must(t, errors.Join(theirIn.Close(), theirOut.Close()))
	t.Cleanup(func() {
		// Chromium exits when its input ends. How it exits tests nothing of ours.
		_ = errors.Join(in.Close(), cmd.Wait(), out.Close())
	})

	tab := &Tab{in: in, out: bufio.NewReader(out)}
	target := call[struct{ TargetID string }](t, tab, "Target.createTarget", `{"url":"about:blank"}`)
	attach := fmt.Sprintf(`{"targetId":%s,"flatten":true}`, Quote(target.TargetID))
	tab.session = call[struct{ SessionID string }](t, tab, "Target.attachToTarget", attach).SessionID
	for _, domain := range []string{"Page", "Runtime", "Network", "Log"} {
		call[struct{}](t, tab, domain+".enable", "{}")
	}
	return tab
}

func find(t *testing.T) string {
	t.Helper()
	if goruntime.GOOS == "windows" {
		t.Skip("Go cannot pass pipes to a browser on Windows")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("PLAYTREE_REQUIRE_TOOLS") != "" {
		t.Fatal("chromium is not on PATH")
	}
	t.Skip("chromium is not on PATH")
	return ""
}

// Open saves a page as a file, and loads it in a window of the given width.
func (tab *Tab) Open(t *testing.T, page []byte, width int) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	must(t, os.WriteFile(path, page, 0o600))
	tab.address, tab.loaded = (&url.URL{Scheme: "file", Path: path}).String(), false
	call[struct{}](t, tab, "Emulation.setDeviceMetricsOverride",
		fmt.Sprintf(`{"width":%d,"height":900,"deviceScaleFactor":1,"mobile":false}`, width))
	call[struct{}](t, tab, "Page.navigate", `{"url":`+Quote(tab.address)+`}`)
	for !tab.loaded {
		tab.read(t)
	}
}

// Prefer sets the reader's colour scheme: "light" or "dark".
func (tab *Tab) Prefer(t *testing.T, scheme string) {
	t.Helper()
	call[struct{}](t, tab, "Emulation.setEmulatedMedia", `{"features":[{"name":"prefers-color-scheme","value":`+Quote(scheme)+`}]}`)
}

// The keys that Press takes.
const (
	KeyTab   = `"key":"Tab","windowsVirtualKeyCode":9`
	KeyEnter = `"key":"Enter","windowsVirtualKeyCode":13,"text":"\r"`
)

// Press presses a key and lets it go.
func (tab *Tab) Press(t *testing.T, key string) {
	t.Helper()
	for _, event := range []string{"keyDown", "keyUp"} {
		call[struct{}](t, tab, "Input.dispatchKeyEvent", fmt.Sprintf(`{"type":%q,%s}`, event, key))
	}
}

// Type types text into whatever has the focus.
func (tab *Tab) Type(t *testing.T, text string) {
	t.Helper()
	call[struct{}](t, tab, "Input.insertText", `{"text":`+Quote(text)+`}`)
}

// Eval returns the value of a JavaScript expression.
func Eval[Value any](t *testing.T, tab *Tab, expression string) Value {
	t.Helper()
	reply := call[struct {
		Result           struct{ Value Value }
		ExceptionDetails json.RawMessage
	}](t, tab, "Runtime.evaluate", `{"returnByValue":true,"expression":`+Quote(expression)+`}`)
	if reply.ExceptionDetails != nil {
		t.Fatalf("%.200s: %s", expression, reply.ExceptionDetails)
	}
	return reply.Result.Value
}

// Quote spells text as a string of JSON, and so of JavaScript.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // every string can be encoded
	return string(quoted)
}

type message struct {
	ID                    int
	Method                string
	Params, Result, Error json.RawMessage
}

func call[Result any](t *testing.T, tab *Tab, method, params string) (result Result) {
	t.Helper()
	tab.calls++
	_, err := fmt.Fprintf(tab.in, `{"id":%d,"sessionId":%q,"method":%q,"params":%s}`+"\x00", tab.calls, tab.session, method, params)
	must(t, err)
	m := tab.read(t)
	for m.ID != tab.calls {
		m = tab.read(t)
	}
	if m.Error != nil {
		t.Fatalf("%s: %s", method, m.Error)
	}
	must(t, json.Unmarshal(m.Result, &result))
	return result
}

// read returns the next message, and judges it if it is an event.
func (tab *Tab) read(t *testing.T) (m message) {
	t.Helper()
	data, err := tab.out.ReadBytes(0)
	must(t, err)
	must(t, json.Unmarshal(data[:len(data)-1], &m))
	switch m.Method {
	case "Page.loadEventFired":
		tab.loaded = true
	case "Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening":
		t.Fatalf("%s: %s", m.Method, m.Params)
	case "Network.requestWillBeSent":
		var event struct{ Request struct{ URL string } }
		must(t, json.Unmarshal(m.Params, &event))
		if event.Request.URL != tab.address {
			t.Errorf("the page asked for %s", event.Request.URL)
		}
	}
	return m
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("driving chromium: %v", err)
	}
}
