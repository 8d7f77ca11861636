package report_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"html"
	"image/png"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/testkit/browser"
	"github.com/playtree/playtree/report"
	"github.com/playtree/playtree/runtime"
)

// hostileNames would each break a page that took them for markup.
var hostileNames = []string{
	`say "hi"`, `back\slash`, `hit & run`, `</script>`, `*/`, `=1+1`, `<img src=x onerror=alert(1)>`,
	`<!--<script>`, `</style></svg>`, `{{.Title}}`, `__proto__`, `体力`,
}

// guard is a design with hostile names. Its threshold is on line 6, and its
// dice on line 9.
func guard(threshold int) string {
	src := `input "hp<50": bool
input "</select>": "cave, north" | "<b>"
input "dist\"": number 0..20
tree "<main>":
  if "hp<50" and "</select>" == "cave, north": "</script>"
  elif "dist\"" < ` + fmt.Sprint(threshold) + `: "hit & run"
  elif "dist\"" < 12: "say \"hi\""
  else:
    random:
`
	for _, name := range hostileNames {
		src += "      1: " + browser.Quote(name) + "\n"
	}
	return src
}

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func parse(t *testing.T, src string) *runtime.Brain {
	t.Helper()
	return must(design.Parse("test.tree", []byte(src)))(t)
}

// guardSubject sets a guard that strikes under 4 against play, and a brain,
// that strikes under 6.
func guardSubject(t *testing.T) report.Subject {
	t.Helper()
	designed, built := parse(t, guard(4)), parse(t, guard(6))
	rng := rand.New(rand.NewPCG(1, 2))
	var hurt []bool
	var places, actions []string
	var distances []float64
	for i := range 3000 {
		in := runtime.Inputs{float64(rng.IntN(2)), float64(rng.IntN(2)), float64(rng.IntN(2000)) / 100}
		agent := built.NewAgent(uint32(i))
		actions = append(actions, built.Tick(&agent, in, runtime.Success, 1).Action)
		hurt, distances = append(hurt, in[0] == 1), append(distances, in[2])
		places = append(places, []string{"cave, north", "<b>"}[int(in[1])])
	}
	log := must(dataset.New(dataset.Words("action", actions),
		dataset.Bools("hp<50", hurt), dataset.Words("</select>", places), dataset.Numbers(`dist"`, distances)))(t)
	c := must(compare.Brains(t.Context(), designed, built, log, compare.Options{Design: compare.SideA}))(t)
	return report.Subject{
		Comparison: c, Name: "</title>.tree", OtherName: "<i>built", Log: log, LogName: "<u>.csv",
		Training: &id3.Result{
			Leaves: 4, Accuracy: 0.7, Validation: id3.Validation{Text: "<s>rows", Rows: 9}, AccuracyOnChanges: new(0.5),
			Recall: []id3.Recall{{Action: "*/", Rows: 9, Recall: 0.7}}, Importance: []id3.Importance{{Input: "hp<50", Share: 1}},
			Curve: []id3.Point{{Leaves: 1, Accuracy: 0.3, TrainingAccuracy: 0.3}, {Leaves: 4, Accuracy: 0.7, TrainingAccuracy: 0.71}},
		},
	}
}

func pageOf(t *testing.T, subject report.Subject) []byte {
	t.Helper()
	return must(must(report.New(t.Context(), subject))(t).HTML())(t)
}

func TestCharts(t *testing.T) {
	want := map[string][]string{
		"threshold-1": {"designed: 4", "in play: 6", "hit & run", `dist"`},
		"sizes":       {"chosen: 4", "on play held back"},
		"map":         {"hit & run", `say "hi"`, "<i>built"},
		"confusion-a": {"</script>", `back\slash`, "=1+1"},
		"confusion-b": {"*/"},
	}
	for _, c := range must(report.New(t.Context(), guardSubject(t)))(t).Charts() {
		svg := c.SVG()
		if err := xml.Unmarshal(svg, new(struct{})); err != nil {
			t.Errorf("%s: %v", c.Name, err)
		}
		for _, text := range want[c.Name] {
			if !bytes.Contains(svg, []byte(">"+html.EscapeString(text)+"</text>")) {
				t.Errorf("%s lacks %q", c.Name, text)
			}
		}
		if size := must(png.DecodeConfig(bytes.NewReader(must(c.PNG())(t))))(t); size.Width < 600 {
			t.Errorf("%s is %d pixels wide", c.Name, size.Width)
		}
		delete(want, c.Name)
	}
	if len(want) > 0 {
		t.Errorf("no charts for %v", want)
	}
}

func expectText(t *testing.T, subject report.Subject, want ...string) {
	t.Helper()
	page := html.UnescapeString(string(pageOf(t, subject)))
	for _, text := range want {
		if !strings.Contains(page, text) {
			t.Errorf("the page lacks %q", text)
		}
	}
}

func TestTransitionsAndLaterStepsAreListed(t *testing.T) {
	const states = "state calm:\n  idle\n  -> angry after %d\nstate angry:\n  roar\n  %s\n"
	a, b := parse(t, fmt.Sprintf(states, 3, "bite")), parse(t, fmt.Sprintf(states, 5, "bite"))
	c := must(compare.Brains(t.Context(), a, b, nil, compare.Options{}))(t)
	expectText(t, report.Subject{Comparison: c}, "In calm, after 3 s", "A: goes to angry. B: stays.")

	a, b = parse(t, "tree t:\n  roar\n  bite\n"), parse(t, "tree t:\n  roar\n  claw\n")
	c = must(compare.Brains(t.Context(), a, b, nil, compare.Options{}))(t)
	expectText(t, report.Subject{Comparison: c}, "After roar", "Both: roar.", "A: bite. B: claw.")
}

func TestRegionsWithOneCauseAreOneEntry(t *testing.T) {
	const src = "input hp: number\ninput near: bool\ntree t:\n  if hp < %d: flee\n  elif near: stab\n  else: shoot\n"
	c := must(compare.Brains(t.Context(), parse(t, fmt.Sprintf(src, 20)), parse(t, fmt.Sprintf(src, 25)), nil, compare.Options{}))(t)
	expectText(t, report.Subject{Comparison: c}, "1 listed", "is hp < 25 in B", "A: stab. B: flee.", "A: shoot. B: flee.")
}

func TestTheDesignMayBeSideB(t *testing.T) {
	s := guardSubject(t)
	s.Comparison = must(compare.Brains(t.Context(), s.Comparison.B, s.Comparison.A, s.Log, compare.Options{Design: compare.SideB}))(t)
	s.Name, s.OtherName = "built", "designed"
	s.Log.Notes = []dataset.Note{{Text: "the last line is cut off", Warning: true}}
	expectText(t, s, "Play strays from designed in 1 way.", "Played and foreseen: built, on play that was held back", "warning: the last line is cut off")
	if first, second, _ := strings.Cut(string(pageOf(t, s)), "</article>"); strings.Contains(first, `title="Finding 1"`) || !strings.Contains(second, `title="Finding 1"`) {
		t.Error("the finding is not marked on side B alone")
	}
}

func TestALearnedTreeGetsAVerdictAndTheTerminalsFigures(t *testing.T) {
	learned := report.Subject{Brain: parse(t, "tree t: up\n"), Training: &id3.Result{
		Verdict: id3.Verdict{Kind: id3.VerdictMissing, Text: "Something is missing."}, Validation: id3.Validation{Rows: 100},
		Accuracy: 0.543, TrainingAccuracy: 0.623, AccuracyOnChanges: new(0.101),
		Baselines: id3.Baselines{Commonest: 0.284, CommonestAction: "up", Repeat: new(0.948)},
		Recall:    []id3.Recall{{Action: "up", Rows: 50, Recall: 0.585}},
	}}
	expectText(t, learned, `verdict card bad`, "<p>Something is missing.",
		"54.3%</dt><dd>is how often its likeliest action was the one played", "10.1%</dt><dd>is the same figure for the moments",
		"28.4%</dt><dd>is what always choosing up", "94.8%</dt><dd>is what repeating", "62.3%",
		"<td>up</td><td>50</td><td>58.5%</td>")
}

// Replayed on the log's own past, a tree that repeats its last action looks far better than it plays.
func TestALearnedTreesChartHasTheFiguresOfItsText(t *testing.T) {
	s := wolfPlay(t, wolf, 4, 300)
	s.Training = &id3.Result{
		Leaves: 3, Validation: id3.Validation{Rows: 100}, Accuracy: 0.598,
		Recall: []id3.Recall{{Action: "roam", Rows: 60, Recall: 0.63}, {Action: "bite", Rows: 40, Recall: 0.55}},
	}
	expectText(t, s, "59.8%</dt>", "the likeliest: 59.8% in all", "<td>63.0%</td>", ">63%</text>", ">55%</text>")
}

func TestRoundedOddsAreExplained(t *testing.T) {
	const dice = "input x: number\ntree t:\n  random:\n    75: run\n    25: taunt\n"
	actions := slices.Concat(slices.Repeat([]string{"run"}, 171), slices.Repeat([]string{"taunt"}, 129))
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(actions), reflect.Swapper(actions))
	log := must(dataset.New(dataset.Words("action", actions), dataset.Numbers("x", make([]float64, len(actions)))))(t)
	brain := parse(t, dice)
	s := report.Subject{Brain: brain, Log: log, Review: must(compare.Audit(t.Context(), brain, log))(t)}
	expectText(t, s, "becomes 55 / 45: round odds that fit the 57% / 43% played, since 300 rolls cannot tell")
	if strings.Contains(string(pageOf(t, s)), `id="timeline"`) {
		t.Error("rows in no order have a timeline")
	}
}

func TestOnlyLinesThatNobodyPlayedAreMarkedSo(t *testing.T) {
	const src = `input distance: number
action chase: held
tree wolf:
  use alert
  if distance < 3: use attack
  elif distance < 8: chase
  elif distance < 12: chase
  elif distance > 500: use howling
  else:
    wait 0.2
    wait 0.2
    roam
tree alert: check distance >= 0
tree attack: use biting
tree biting: bite
tree howling: howl
`
	page := pageOf(t, wolfPlay(t, src, 4, 300))
	var idle []string
	for _, row := range regexp.MustCompile(`idle" data-lines="(\d+)`).FindAllSubmatch(page, -1) {
		idle = append(idle, string(row[1]))
	}
	if idle = slices.Compact(idle); !slices.Equal(idle, []string{"16"}) {
		t.Errorf("the lines that are marked as never played are %v", idle)
	}

	// Every chase begins on a row that the filter rejects.
	const held = "input distance: number\naction chase: held\ntree t:\n  if distance < 12: chase\n  else: roam\n"
	filtered := wolfPlay(t, held, 1, 300, func(o *dataset.Options) { o.Where = design.Filter("distance < 5 or distance > 13") })
	if bytes.Contains(pageOf(t, filtered), []byte(`idle" data-lines`)) {
		t.Error("under a filter, a played line is marked as never played")
	}
}

func TestOneFigureStandsOverFindings(t *testing.T) {
	page := string(pageOf(t, guardSubject(t)))
	if top, _, _ := strings.Cut(page, "<h2>Findings"); strings.Count(top, "<dt>") != 1 {
		t.Errorf("%d figures compete at the top", strings.Count(top, "<dt>"))
	}
	for _, jargon := range []string{"fresh agent", "spill over"} {
		if markup, _, _ := strings.Cut(page, "<script"); strings.Contains(markup, jargon) {
			t.Errorf("the page says %q", jargon)
		}
	}
	expectText(t, guardSubject(t), "Key to the marks")
}

func TestTheMapHasAxesForWhatIsWorkedOut(t *testing.T) {
	expectText(t, report.Subject{Brain: parse(t, raider)}, "Actions by distance and ")
	aimer := parse(t, "input aim: number\ntree t:\n  if abs(aim) < 1: fire\n  elif aim > 0: left\n  else: right\n")
	expectText(t, report.Subject{Brain: aimer}, "Actions by aim<", ">fire</text>", ">left</text>", ">right</text>")
	follower := parse(t, "input ball: number\ninput paddle: number\ntree t:\n  if ball < paddle: left\n  else: right\n")
	expectText(t, report.Subject{Brain: follower}, "Actions by ball - paddle", ">left</text>", ">right</text>")
}

func TestSameSubjectSameBytes(t *testing.T) {
	if !bytes.Equal(pageOf(t, guardSubject(t)), pageOf(t, guardSubject(t))) {
		t.Error("two pages differ")
	}
}

func TestNothingToReportOn(t *testing.T) {
	for _, subject := range []report.Subject{{}, {Comparison: &compare.Comparison{}}} {
		if _, err := report.New(t.Context(), subject); err == nil {
			t.Errorf("no error for %+v", subject)
		}
	}
}

func TestOddBrainsGiveWholePages(t *testing.T) {
	subjects := map[string]report.Subject{}
	for _, src := range []string{
		"tree t: idle\n",
		"tree t: pass\n",
		"input x: number\ntree t:\n  if x is missing: a\n",
		"input x: number\ntree t:\n  if x == 0: a\n",
		"input x: number\ntree t:\n  if x < -1e308: a\n  elif x > 1e308: b\n",
		"input x: number\ntree t:\n  if x < 1e-320: a\n  elif x < 2e-320: b\n",
		"input x: integer 5..5\ntree t:\n  if x < 1e17: a\n",
	} {
		subjects[src] = report.Subject{Brain: parse(t, src)}
	}
	for seed := range braintest.Seeds(8, 32) {
		a, b := braintest.Brain(seed, braintest.Either(seed)), braintest.Brain(seed, braintest.Options{Dice: true})
		c := must(compare.Brains(t.Context(), a, b, nil, compare.Options{Effort: 0.01}))(t)
		subjects[fmt.Sprint("seed ", seed)] = report.Subject{Comparison: c}
	}
	for name, subject := range subjects {
		page := string(pageOf(t, subject))
		markup, _, _ := strings.Cut(page, "<script")
		for _, fault := range []string{"NaN", "Inf,", "ZgotmplZ", "%!"} {
			if strings.Contains(markup, fault) {
				t.Errorf("%s: the page has %q", name, fault)
			}
		}
	}
}
