package report_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/testkit/browser"
	"github.com/playtree/playtree/report"
	"github.com/playtree/playtree/runtime"
)

// wolf bites within 3 in its design, and within 5 in play.
const wolf = `input distance: number 0..20
input luck: number
tree wolf:
  if distance < 3 and since(roam) > 0.5:
    bite
    "<b>back off"
  elif distance < 12: chase
  else: roam
`

// wolfSubject reviews a design against wolfPlay.
func wolfSubject(t *testing.T, src string, lives, rows int) report.Subject {
	t.Helper()
	s := wolfPlay(t, src, lives, rows)
	s.Review = must(compare.Audit(t.Context(), s.Brain, s.Log))(t)
	return s
}

// wolfPlay returns a design and simulated play, in which "< 3 and" is "< 5 and". Each life is
// a person's, and the log lies in a folder with a person's name.
func wolfPlay(t *testing.T, src string, lives, rows int, changes ...func(*dataset.Options)) report.Subject {
	t.Helper()
	designed, built := parse(t, src), parse(t, strings.Replace(src, "< 3 and", "< 5 and", 1))
	var text strings.Builder
	text.WriteString("agent,dt,result,started,distance,luck,action\n")
	for life := range lives {
		agent := built.NewAgent(uint32(life))
		for row := range rows {
			distance := math.Round(1000+950*math.Sin(float64(row)/(9+float64(life)))) / 100
			result := []runtime.Result{runtime.Success, runtime.Running, runtime.Running}[row%3]
			step := built.Tick(&agent, runtime.Inputs{distance}, result, 0.1)
			fmt.Fprintf(&text, "ann%d@example.org,0.1,%s,%t,%g,%d,%s\n",
				life, result, step.Started, distance, 7654321+row%2, step.Action)
		}
	}
	path := filepath.Join(t.TempDir(), "ann_smith", "play.csv")
	if err := os.Mkdir(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	options := dataset.Options{Like: new(designed.Definition()), Agent: "agent"}
	for _, change := range changes {
		change(&options)
	}
	log := must(dataset.Read(t.Context(), []string{path}, options))(t)
	return report.Subject{Brain: designed, Log: log}
}

func theTimelineExplainsAMoment(t *testing.T, tab *browser.Tab) {
	s := wolfSubject(t, wolf, 3, 400)
	tab.Open(t, pageOf(t, s), 390)
	expect(t, tab, ".strip p :first-child", "agent 1", "agent 2", "agent 3")
	expectWhy := func() *compare.Explanation {
		t.Helper()
		at := browser.Eval[[2]float64](t, tab, `[timeline.at.strip + 1, shown.beat.time]`)
		e := must(compare.Why(t.Context(), s.Brain, s.Log, compare.Question{Who: fmt.Sprint(at[0]), At: at[1]}))(t)
		e.Place = filepath.Base(e.Place)
		var want []string
		for _, p := range e.Paragraphs() {
			want = append(want, p.Sentences...)
			for _, row := range p.Rows {
				want = append(want, strings.Join(row, ""))
			}
		}
		expect(t, tab, "#why p", want...)
		return e
	}

	tabTo(t, tab, "[data-moment]")
	tab.Do(t, chromedp.KeyEvent(kb.Enter))
	if e := expectWhy(); e.Agrees || !onScreen(t, tab, `document.querySelector(".track:focus .stray .cursor")`) {
		t.Errorf("the finding leads to %+v, which is no stray or is not on the screen", e.Moment)
	}
	expectGoodLayout(t, tab)
	expectContrast(t, tab)

	// A combo's second step is lit, which no inputs of the form lead to.
	tab.Do(t, chromedp.KeyEvent(kb.ArrowDown))
	for i := 0; i < 40 && expectWhy().Line != 6; i++ {
		tab.Do(t, chromedp.KeyEvent(kb.ArrowRight))
	}
	expect(t, tab, ".lit .line", "3", "4", "5", "6")
	if since := browser.Eval[float64](t, tab, `Number(fields.at(-1).value)`); since <= 0.5 || since > 10 {
		t.Errorf("in a bite, the form has %v for the time since it roamed", since)
	}
	tab.Do(t, chromedp.KeyEvent(kb.Enter))
	if !onScreen(t, tab, `document.querySelector(".row[data-lines='6']:focus")`) {
		t.Error("Enter does not lead to the line")
	}
	tab.Do(t, chromedp.KeyEvent(kb.Escape), chromedp.KeyEvent(kb.PageDown))
	if expectWhy().Agrees {
		t.Error("Escape and Page Down do not lead to a stray")
	}

	tab.ClickAt(t, ".track", 1)
	middle := expectWhy().Time
	tab.ClickAt(t, "[data-step=ArrowRight]", 1)
	if next := expectWhy().Time; middle > 20.1 || next <= 20 {
		t.Errorf("a click at 20 s chooses %v, and the moment after is %v", middle, next)
	}
	fill(t, tab, "distance", "15")
	expect(t, tab, "#why p, .cursor")
	expect(t, tab, ".lit .line", "3", "8")
}

func TestThePageHoldsNothingPersonal(t *testing.T) {
	s := wolfSubject(t, wolf, 3, 400)
	s.Review.Findings[0].Text += s.Log.Place(0)
	s.Log.Notes = append(s.Log.Notes, dataset.Note{Text: s.Log.Place(1) + ": a note"})
	page := string(pageOf(t, s))
	for text, want := range map[string]bool{"play.csv:": true, "example.org": false, "ann_smith": false, "765432": false} {
		if strings.Contains(page, text) != want {
			t.Errorf("the page has %q: %t", text, !want)
		}
	}
}

// Forty tests on every path make each moment long, so that the bound on bytes is what holds.
func TestTheTimelineIsBounded(t *testing.T) {
	var tests string
	for i := range 40 {
		tests += fmt.Sprintf("  elif distance * %d.123 < -1: never\n", i+1)
	}
	s := wolfPlay(t, strings.Replace(wolf, "  elif", tests+"  elif", 1), 6, 1500)
	s.Digest, s.Review = new(report.Digest), new(compare.Review)
	for life := range 6 {
		found := compare.Finding{Kind: compare.OtherChoice, Example: compare.Example{}, Row: 1790 * life}
		s.Review.Findings = append(s.Review.Findings, found)
	}
	page := string(pageOf(t, s))
	if len(page) > 1_400_000 || len(page) < 500_000 {
		t.Errorf("the page has %d bytes", len(page))
	}
	if n := strings.Count(page, `data-moment="`); n != 6 {
		t.Errorf("%d of 6 findings lead to a moment", n)
	}
}

func aDigestNeedsNoDesign(t *testing.T, tab *browser.Tab) {
	s := wolfPlay(t, wolf, 2, 200)
	found := compare.Finding{Kind: compare.OtherChoice, Text: "B flees", Example: compare.Example{"distance": 15.0}, Row: 250}
	digest := &report.Digest{Title: "A and B", Verdict: "They differ.", Notes: []string{"few"}}
	review := &compare.Review{Findings: []compare.Finding{found}}
	tab.Open(t, pageOf(t, report.Subject{Digest: digest, Review: review, Brain: s.Brain, Log: s.Log}), 390)
	expect(t, tab, "h1, .verdict p, .says", "A and B", "They differ.", "B flees")
	if !slices.Contains(shown(t, tab, ".notes li"), "few") {
		t.Error("the note is not shown")
	}
	expect(t, tab, "output", "roam 100%")
	tab.ClickAt(t, "[data-moment]", 1)
	if got := shown(t, tab, "#why p")[0]; !strings.Contains(got, "play.csv:252") {
		t.Errorf("the entry leads to %q", got)
	}
}
