package report_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/testkit/browser"
	"github.com/playtree/playtree/report"
)

// These tests make the slips that a reader makes.

// retype types over a field, key by key.
func retype(t *testing.T, tab *browser.Tab, selector, text string) {
	t.Helper()
	browser.Eval[bool](t, tab, `((f) => (f.focus(), !f.select()))(document.querySelector(`+browser.Quote(selector)+`))`)
	tab.Do(t, chromedp.KeyEvent(text))
}

func numbersAreReadAsTyped(t *testing.T, tab *browser.Tab) {
	tab.Open(t, pageOf(t, report.Subject{Brain: parse(t, sentry)}), 1200)
	retype(t, tab, "[data-number]", "2,5")
	if _, file := tab.Download(t, "#download"); !strings.Contains(string(file), "near = 2.5") {
		t.Errorf("2,5 is saved as\n%s", file)
	}
	retype(t, tab, "[data-input]", "2,4")
	expect(t, tab, "output", "stab 100%")
	retype(t, tab, "[data-input]", "2 m")
	expect(t, tab, "#inputs .remark:not(:empty), output", "not a number", "not known with these numbers")

	for text, want := range map[string]string{"２．５": "2.5", "−0,125": "-0.125", " 1e2 ": "100", ",5": "0.5"} {
		fill(t, tab, "Line 3, near", text)
		if got := browser.Eval[string](t, tab, `String(draft.values[0])`); got != want {
			t.Errorf("%q is read as %s", text, got)
		}
	}
	for text, want := range map[string]string{
		"1,500": "write 1500 or 1.500", "1.000,5": "not a number", "0x10": "not a number", "1 5": "not a number",
	} {
		fill(t, tab, "Line 3, near", text)
		expect(t, tab, "#edits, #download:disabled", "Line 3, near: "+want+".", "Download sentry.tree")
	}
}

func editsAreWarnedOf(t *testing.T, tab *browser.Tab) {
	const src = `input hp: integer 0..100
input x: number
input seen: bool
let distance = abs(x)
tree t:
  if hp < 20: flee
  elif hp < 40 and seen: heal
  elif distance < 5: stab
  elif distance > 8:
    random:
      3: shoot
      1: taunt
  else: wait 2
`
	tab.Open(t, pageOf(t, report.Subject{Brain: parse(t, src)}), 1200)
	for _, edit := range []struct{ label, text, want string }{
		{"Line 6, threshold", "39", ""},
		{"Line 6, threshold", "39.5", "now no inputs lead to line 7"},
		{"Line 6, threshold", "150", "hp is never above 100; now no inputs lead to lines 7, 8, 9, 10, 11, 12 and 1 more"},
		{"Line 8, threshold", "-1", "distance is never below 0; now no inputs lead to line 8"},
		{"Line 9, threshold", "5", ""},
		{"Line 9, threshold", "4", "now no inputs lead to line 13"},
		{"Line 12, weight", "0", "now no inputs lead to line 12"},
	} {
		fill(t, tab, edit.label, edit.text)
		if got := shown(t, tab, "#warnings")[0]; strings.TrimSuffix(strings.TrimPrefix(got, "Warning: "), ".") != edit.want {
			t.Errorf("%s set to %s gives %q", edit.label, edit.text, got)
		}
		tab.ClickAt(t, "#revert", 1)
		expect(t, tab, ".dead, #warnings:not(:empty)")
	}
}

// Wherever the form leads on inputs within their declarations, the search for dead lines must have come too.
func noLiveLineIsCalledDead(t *testing.T, tab *browser.Tab) {
	dead := 0
	for seed := range braintest.Seeds(10, 40) {
		brain := randomBrain(seed)
		data := pageData.FindSubmatch(pageOf(t, report.Subject{Brain: brain}))[1]
		found := browser.Eval[[2]int](t, tab, fmt.Sprintf(`(({brains: [graph]}, trials) => {
			const reached = new Reach(graph, graph.values).sources();
			const passed = trials.flatMap((trial) => [...sourcesTo(graph, policyOf(%s(graph, trial, graph.values), trial.state).places)]);
			return [passed.filter((s) => !reached.has(s)).length, sourcesTo(graph, graph.places.keys()).size - reached.size];
		})(%s, %s)`, scopeOf, data, must(json.Marshal(trials(brain, seed, true)))(t)))
		if dead += found[1]; found[0] > 0 {
			t.Errorf("seed %d: inputs lead to a line that is called dead", seed)
		}
	}
	if dead == 0 {
		t.Error("no line is ever called dead")
	}
}

func aDoubleClickAppliesOnce(t *testing.T, tab *browser.Tab) {
	// On a low screen, the bar with "Undo all" comes up under the pointer.
	for _, height := range []int64{900, 300} {
		tab.Reload(t)
		tab.Do(t, chromedp.EmulateViewport(390, height))
		tab.ClickAt(t, "[data-apply]", 2)
		expect(t, tab, ".mend button", "Applied", "Undo")
	}
	tab.Do(t, chromedp.KeyEvent(kb.Enter))
	expect(t, tab, ".mend button", "Applied", "Undo")
	tab.Do(t, chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Enter))
	expect(t, tab, ".mend button", "Apply")
}

func leavingAsksFirst(t *testing.T, tab *browser.Tab) {
	if retype(t, tab, "input[data-input]", "3"); tab.Reload(t) {
		t.Error("it asks, with no number changed")
	}
	if retype(t, tab, "[data-number]", "3"); !tab.Reload(t) {
		t.Error("a reload loses a change without asking")
	}
	retype(t, tab, "[data-number]", "3")
	if tab.Download(t, "#download"); tab.Reload(t) {
		t.Error("it asks, though the change was saved")
	}
}

func memoryCannotContradictItself(t *testing.T, tab *browser.Tab) {
	const src = `input x: number
input seen: bool
let twice = 2 * x
let calm = since(seen)
tree t:
  if doing leap and since(leap) > 9: impossible
  elif since(stab) < 1 and twice > 0: stab
  elif age() < 2 or calm < 0: wake
  else: leap
`
	tab.Open(t, pageOf(t, report.Subject{Brain: parse(t, src)}), 1200)
	const remarks = "#inputs .remark:not(:empty)"
	fill(t, tab, "x", "1.25")
	fill(t, tab, "seen", "false")
	fill(t, tab, "doing", "leap")
	expect(t, tab, "#lets span", "twice = 2.5", "calm = never")
	expect(t, tab, remarks+", output", "wake 100%")
	const leapt = `fields.find((f) => f.labels[0].textContent.startsWith("since(leap)")).placeholder`
	if got := browser.Eval[string](t, tab, leapt); got != "0" {
		t.Errorf("while it leaps, the time since it leapt reads %q", got)
	}
	fill(t, tab, "since(leap), s", "12")
	fill(t, tab, "since(stab), s", "3")
	expect(t, tab, remarks+", output",
		"counts as 3: what it is doing started last", "leap 100%")
	fill(t, tab, "doing", "stab")
	fill(t, tab, "age(), s", "20")
	expect(t, tab, remarks)
	fill(t, tab, "since(seen), s", "30")
	expect(t, tab, remarks, "counts as 30: it remembers that far back")
	fill(t, tab, "age(), s", "40")
	fill(t, tab, "seen", "true")
	expect(t, tab, remarks, "counts as 0: it is so right now")
}

// The subtree stands above the line that uses it, and far from it.
func aLitLineIsSeenOrPointedTo(t *testing.T, tab *browser.Tab) {
	src := "input x: number\ntree t:\n  if x < 0: a\n  else: use second\ntree third: last\ntree second:\n  if x < 1: a\n"
	for i := range 60 {
		src += fmt.Sprintf("  elif x < %d: b%d\n", i+2, i)
	}
	page := pageOf(t, report.Subject{Brain: parse(t, src+"  else: use third\n")})
	for _, size := range [][2]int64{{1360, 600}, {390, 500}} {
		tab.Open(t, page, size[0])
		tab.Do(t, chromedp.EmulateViewport(size[0], size[1]))
		for _, step := range []struct{ field, text, line string }{
			{"[data-input]", "30.5", "37"}, {"[data-input]", "99", "5"}, {"[data-input]", "59.5", "66"},
			{"[aria-label='Line 66, threshold']", "0", "67"}, {"[aria-label='Line 3, threshold']", "70", "3"},
			{"[aria-label='Line 3, threshold']", "0", "67"},
		} {
			retype(t, tab, step.field, step.text)
			if pointers := shown(t, tab, "#pointers button"); len(pointers) > 0 {
				tab.ClickAt(t, "#pointers button", 1)
			}
			if !onScreen(t, tab, fmt.Sprintf(`all(document, ".lit[data-lines='%s']").at(-1)`, step.line)) {
				t.Errorf("at %v, with %s in %s, line %s is out of sight", size, step.text, step.field, step.line)
			}
		}
	}
}
