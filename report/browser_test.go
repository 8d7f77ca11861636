package report_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/internal/testkit/browser"
	"github.com/playtree/playtree/report"
)

// TestInBrowser drives pages in Chromium. Every step also fails if the page
// throws an error or asks for another file.
func TestInBrowser(t *testing.T) {
	tab := browser.Start(t)
	page := pageOf(t, guardSubject(t))
	onGuard := func(test func(*testing.T, *browser.Tab)) func(*testing.T, *browser.Tab) {
		return func(t *testing.T, tab *browser.Tab) {
			tab.Open(t, page, 390)
			test(t, tab)
		}
	}
	for name, test := range map[string]func(*testing.T, *browser.Tab){
		"names stay text":                     onGuard(namesStayText),
		"the keyboard does it all":            onGuard(keyboardDoesItAll),
		"text has contrast":                   onGuard(expectContrast),
		"every width shows all":               everyWidthShowsAll,
		"a chosen line comes into view":       choosingShowsTheLineAndKeepsTheFocus,
		"the key and the odds are plain":      theKeyAndTheOddsArePlain,
		"a difference keeps its number":       onGuard(differenceKeepsItsNumber),
		"the form sets memory":                formSetsMemory,
		"edits are followed at once":          editsAreFollowedAtOnce,
		"downloads keep an editor's file":     downloadsKeepAnEditorsFile,
		"downloads keep the file":             downloadsKeepTheFile,
		"300 leaves unfold on demand":         largeTreeUnfolds,
		"the form agrees with Odds":           formAgreesWithOdds,
		"numbers are read as typed":           numbersAreReadAsTyped,
		"edits are warned of":                 editsAreWarnedOf,
		"no live line is called dead":         onGuard(noLiveLineIsCalledDead),
		"a double click applies once":         onGuard(aDoubleClickAppliesOnce),
		"leaving asks first":                  onGuard(leavingAsksFirst),
		"memory cannot contradict itself":     memoryCannotContradictItself,
		"a lit line is seen or pointed to":    aLitLineIsSeenOrPointedTo,
		"the timeline explains a moment":      theTimelineExplainsAMoment,
		"a digest needs no design":            aDigestNeedsNoDesign,
		"formulas give the core's bits":       onGuard(formulasGiveTheCoresBits),
		"a list is tried and a lead is saved": aListIsTriedAndALeadIsSaved,
		"the script agrees with Odds":         onGuard(scriptAgreesWithOdds),
	} {
		t.Run(name, func(t *testing.T) { test(t, tab) })
	}
}

// shown returns the text of the visible elements that match a selector.
func shown(t *testing.T, tab *browser.Tab, selector string) []string {
	t.Helper()
	return browser.Eval[[]string](t, tab, `[...document.querySelectorAll(`+browser.Quote(selector)+`)]
		.filter((e) => e.checkVisibility()).map((e) => e.textContent.trim())`)
}

func expect(t *testing.T, tab *browser.Tab, selector string, want ...string) {
	t.Helper()
	if got := shown(t, tab, selector); !slices.Equal(got, want) {
		t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

// tabTo presses the tab key until the focus is on an element that matches.
func tabTo(t *testing.T, tab *browser.Tab, selector string) {
	t.Helper()
	for range 30 {
		tab.Do(t, chromedp.KeyEvent(kb.Tab))
		if browser.Eval[bool](t, tab, `document.activeElement.matches(`+browser.Quote(selector)+`)`) {
			return
		}
	}
	t.Fatalf("the tab key does not reach %s", selector)
}

func namesStayText(t *testing.T, tab *browser.Tab) {
	expect(t, tab, "h1", "</title>.tree against <i>built")
	expect(t, tab, ".pane .root .what", "tree <main>", "tree <main>")
	for _, selector := range []string{".pane .what .action", "td"} {
		got := shown(t, tab, selector)
		for _, name := range hostileNames {
			if !slices.Contains(got, name) {
				t.Errorf("no %s shows %q", selector, name)
			}
		}
	}
	if got := browser.Eval[int](t, tab, `document.querySelectorAll("img, b, i, s, u, main main, main script").length`); got > 0 {
		t.Errorf("%d elements were made from names", got)
	}
	if got := browser.Eval[[]string](t, tab, `[...fields[1].options].map((o) => o.text)`); !slices.Equal(got, []string{"cave, north", "<b>", "(missing)"}) {
		t.Errorf("the enum offers %q", got)
	}
}

// The key has only the marks that the tree has, and no name can turn its odds round.
func theKeyAndTheOddsArePlain(t *testing.T, tab *browser.Tab) {
	const src = `action "a\u202eb": commit` + "\ntree t: " + `"a\u202eb"`
	tab.Open(t, pageOf(t, report.Subject{Brain: parse(t, src)}), 390)
	expect(t, tab, "output", `a\u202eb 100%`)
	expect(t, tab, ".key li", "▶ the path on these inputs", "action runs to its end")
}

func keyboardDoesItAll(t *testing.T, tab *browser.Tab) {
	tabTo(t, tab, "#inputs input")
	tab.Do(t, chromedp.KeyEvent("1"))
	browser.Eval[bool](t, tab, `fields[0].value = "0", fields[0].dispatchEvent(new Event("input", {bubbles: true}))`)
	expect(t, tab, "output", "hit & run 100%", "hit & run 100%")
	expect(t, tab, "#outcome", "= Same first action")
	expect(t, tab, ".row.blamed, [aria-pressed=true]")

	tabTo(t, tab, "[data-fold=shut]")
	tab.Do(t, chromedp.KeyEvent(kb.Enter))
	expect(t, tab, ".pane:first-child .line", "4")
	tabTo(t, tab, "summary.row")
	tab.Do(t, chromedp.KeyEvent(kb.Enter))
	expect(t, tab, ".pane:first-child .line", "4", "5", "6", "7", "8")
	tab.Do(t, chromedp.KeyEvent(kb.Enter))

	// From 4 to 6 the design goes on to line 7, and the build stops on line 6.
	browser.Eval[bool](t, tab, `!Object.assign(document.querySelector("h1"), {tabIndex: -1}).focus()`)
	tabTo(t, tab, ".finding")
	tab.Do(t, chromedp.KeyEvent(kb.Enter))
	expect(t, tab, "[aria-pressed=true] .kind", "moved threshold")
	expect(t, tab, ".pane:first-child .lit .line", "4", "7")
	expect(t, tab, ".pane:last-child .lit .line", "4", "6")
	expect(t, tab, ".pane:first-child .blamed .line", "6")
	expect(t, tab, ".pane:first-child .row:has(.number) .line", "6")
	expect(t, tab, "output", `say "hi" 100%`, "hit & run 100%")
	expect(t, tab, "#outcome", "≠ First actions differ")
}

func differenceKeepsItsNumber(t *testing.T, tab *browser.Tab) {
	tab.Do(t, chromedp.Click(chromedp.CSS("#differences summary")), chromedp.Click(chromedp.CSS("#differences .finding")))
	expect(t, tab, "[aria-pressed=true] .number", "1")
	if got := shown(t, tab, "#showing")[0]; !strings.HasPrefix(got, "Difference 1 ") {
		t.Errorf("the page is showing %q", got)
	}
}

// leastContrast is the lowest WCAG contrast ratio between any text on the page,
// in charts too, and the nearest background behind it.
const leastContrast = `(() => {
	const light = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map((c) => c / 255)
		.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
		.reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
	const behind = (e) => getComputedStyle(e).backgroundColor.replace("rgba(0, 0, 0, 0)", "") || behind(e.parentElement);
	return Math.min(...[...document.querySelectorAll("main *")]
		.filter((e) => e.checkVisibility() && [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
		.map((e) => [light(getComputedStyle(e)[e instanceof SVGElement ? "fill" : "color"]), light(behind(e))])
		.map(([a, b]) => Math.max(a / b, b / a)));
})()`

func expectContrast(t *testing.T, tab *browser.Tab) {
	backgrounds := map[string]bool{}
	for _, scheme := range []string{"dark", "light"} {
		tab.Prefer(t, scheme)
		backgrounds[browser.Eval[string](t, tab, `getComputedStyle(document.body).backgroundColor`)] = true
		if ratio := browser.Eval[float64](t, tab, leastContrast); ratio < 4.5 {
			t.Errorf("%s: some text has a contrast of %.2f", scheme, ratio)
		}
	}
	if len(backgrounds) != 2 {
		t.Error("light and dark look the same")
	}
}

func largeTreeUnfolds(t *testing.T, tab *browser.Tab) {
	var src strings.Builder
	var grow func(low, high int, indent string)
	grow = func(low, high int, indent string) {
		if high-low == 1 {
			fmt.Fprintf(&src, " act%d\n", low)
			return
		}
		fmt.Fprintf(&src, "\n%sif x < %d:", indent, (low+high)/2)
		grow(low, (low+high)/2, indent+" ")
		fmt.Fprintf(&src, "%selse:", indent)
		grow((low+high)/2, high, indent+" ")
	}
	grow(0, 300, " ")
	a := "input x: integer\ntree t:" + src.String()
	b := strings.Replace(a, "act250\n", "changed\n", 1)
	c := must(compare.Brains(t.Context(), parse(t, a), parse(t, b), nil, compare.Options{}))(t)
	tab.Open(t, pageOf(t, report.Subject{Comparison: c}), 390)

	expectGoodLayout(t, tab)
	if n := len(shown(t, tab, ".pane:first-child .row")); n > 100 {
		t.Errorf("%d rows are unfolded at first", n)
	}
	expect(t, tab, ".blamed .action", "act250", "changed")
	if !browser.Eval[bool](t, tab, `all(document, ".row.blamed").every((row) => {
		const box = row.closest(".rows").getBoundingClientRect(), at = row.getBoundingClientRect();
		return at.top >= box.top && at.bottom <= box.bottom })`) {
		t.Error("the changed leaf is not scrolled into view")
	}
	browser.Eval[bool](t, tab, `!document.querySelector("[data-fold=open]").click()`)
	if n := len(shown(t, tab, ".pane:first-child .what .action")); n != 300 {
		t.Errorf("unfolding all shows %d leaves", n)
	}
}
