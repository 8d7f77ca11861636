package export

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/export/internal/script"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/testkit/shareddata"
	"github.com/playtree/playtree/runtime"
)

func load(t testing.TB, path string) *runtime.Brain {
	t.Helper()
	b, err := design.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// sized returns a size for everyday runs, or for those with PLAYTREE_LONG.
func sized(usual, long int) int { return int(braintest.Seeds(uint64(usual), uint64(long))) }

func trialsIn(t *testing.T, pattern string) []trial {
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no brains in %s", pattern)
	}
	var trials []trial
	for _, path := range paths {
		trials = append(trials, newTrial(filepath.Base(path), load(t, path), 200, sized(150, 400)))
	}
	return trials
}

func exampleTrials(t *testing.T) []trial {
	return trialsIn(t, filepath.Join(shareddata.Root(t), "data", "*.tree"))
}

// lines joins what format gives for each number from 0 to n-1.
func lines(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func awkwardTrials(t *testing.T) []trial {
	trials := append(trialsIn(t, "testdata/*.tree"), keywordTrial(t), listKeywordTrial(t), parityTrial(t), literalTrial(t), waitTrial(t),
		arithmeticTrial(t), fineDiceTrial(t), formulaTrial(t))
	for _, p := range paddings {
		trials = append(trials, p.trial(t, "odds.tree, padded", load(t, "testdata/odds.tree").Definition()))
	}
	return trials
}

// waitTrial ticks so finely that it sees the very roll of each wait.
func waitTrial(t *testing.T) trial {
	b := braintest.Parse(t, "tree t:\n  wait 0..1\n  a\n")
	ticks := make([]script.Tick, 4000)
	for i := 1; i < len(ticks); i++ {
		ticks[i] = script.Tick{Seed: script.GoOn, Result: runtime.Success, DT: 0.001}
	}
	script.Run(b, ticks)
	return trial{title: "waits", brain: b, ticks: ticks}
}

// troublesomeWords are keywords, built-in names and macros of the targets, and
// names that exported code itself uses.
const troublesomeWords = `and await break check class const constructor continue default delete do else end
	enum error export extends far func function goto if import in inf init int is len load local main match max
	min name nan near new nil not null object operator os pass pi position print private range reference rid
	script seed self signal static str string super switch this to_string toString tool type typeof undefined
	valueOf var verify void when while yield __proto__ NULL EOF errno linux Action act agent at blank_agent
	brain brain_hash decide detail dice equals flag get_type inputs leaf line log_row math micros missing none
	number parse replay restart result roll running state status step system text_cell tick unlisted value
	tuning shape size exported_tuning parse_tuning rounded scratch errors pairs word json`

// keywordTrial uses each troublesome word as an input, a value, a constant, an
// action, a tree and a state.
func keywordTrial(t *testing.T) trial {
	words := strings.Fields(troublesomeWords)
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	text := "input x: number\ninput all: " + strings.Join(quoted, " | ") + "\n"
	for i, word := range quoted {
		next := quoted[(i+1)%len(quoted)]
		kind, test := "number", word+" < "+word
		if i%2 == 0 {
			kind, test = word+" | other", word+" == "+word
		}
		text += fmt.Sprintf("input %[1]s: %[2]s\nconst %[1]s = %[3]d\n", word, kind, i)
		text += fmt.Sprintf("tree %[1]s:\n  check %[2]s or x < %[1]s\n  %[1]s\n", word, test)
		text += fmt.Sprintf("state %[1]s:\n  use %[1]s\n  -> %[2]s if all == %[1]s\n", word, next)
	}
	return newTrial("keywords", braintest.Parse(t, text), 60, 50)
}

// listKeywordTrial uses troublesome words as the names of lists, fields, scans and controls.
func listKeywordTrial(t *testing.T) trial {
	var fields, tests []string
	for _, word := range strings.Fields(troublesomeWords) {
		fields = append(fields, strconv.Quote(word)+": number")
		tests = append(tests, strconv.Quote("e."+word)+" < 1")
	}
	text := "input wide: list of " + strings.Join(fields, ", ") + "\n"
	tree := "tree t:\n  if (count e in wide if " + strings.Join(tests, " or ") + ") == 1: a\n"
	lists := strings.Fields("list class inputs item things number flag sequence length math")
	for i, word := range strings.Fields("i at key best count picked result tuning instant index") {
		text += fmt.Sprintf("input %[1]q: list of %[1]s_item: a | b, %[1]s: bool, seen: optional bool\n", lists[i])
		text += fmt.Sprintf("let %q = most e in %q if e.%s by 1\n", word, lists[i], lists[i])
		text += fmt.Sprintf("action %[1]q: sends %[1]q = %[2]d\n", word, i)
		tree += fmt.Sprintf("  elif %q == a: %q\n", word+"."+lists[i]+"_item", word)
	}
	return newTrial("keywords in lists", braintest.Parse(t, text+tree), 0, 50)
}

// parityTrial has names that collide once cleaned, and tries all 32 rows.
func parityTrial(t *testing.T) trial {
	names := []string{`"class"`, `"is-alive"`, "is_alive", `"2nd"`, "体力"}
	var tree func(depth, ones int) string
	tree = func(depth, ones int) string {
		pad := strings.Repeat("  ", depth+1)
		if depth == len(names) {
			return pad + []string{"even", "odd"}[ones%2] + "\n"
		}
		return pad + "if " + names[depth] + ":\n" + tree(depth+1, ones+1) + pad + "else:\n" + tree(depth+1, ones)
	}
	b := braintest.Parse(t, "input "+strings.Join(names, ": bool\ninput ")+": bool\ntree parity:\n"+tree(0, 0))
	ticks := make([]script.Tick, 32)
	for row := range ticks {
		for bit := range names {
			ticks[row].Inputs = append(ticks[row].Inputs, float64(row>>bit&1))
		}
	}
	script.Run(b, ticks)
	return trial{title: "parity", brain: b, ticks: ticks}
}

// literalTrial tests for equality with numbers that are hard to spell.
func literalTrial(t *testing.T) trial {
	rng := rand.New(rand.NewPCG(1, 2))
	numbers := []float64{
		0, 0.3, 0.6715, 2e-6, 0.1 + 0.2, -1.5, 1 << 31, 1 << 53, 1 << 63, 1e15, 1e22, 1e23, 1e300, -1e-300,
		math.MaxFloat64,
	}
	for range 60 {
		x := rng.NormFloat64() * math.Pow(10, float64(rng.IntN(24)-12))
		short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', rng.IntN(15), 64), 64)
		numbers = append(numbers, x, short)
	}
	text := "input x: number\ntree t:\n  if x is missing: nothing\n"
	for i, x := range numbers {
		text += fmt.Sprintf("  elif x == %v: hit%d\n", x, i%3)
	}
	return newTrial("literals", braintest.Parse(t, text), 1000, 0)
}

// balanced returns a tree of that many leaves on four numbers, in which every
// leaf can be reached.
func balanced(leaves int, leaf func(pad string, i int) string) string {
	var text strings.Builder
	count := 0
	var grow func(leaves, depth int, low, high [4]float64)
	grow = func(leaves, depth int, low, high [4]float64) {
		pad, i := strings.Repeat("  ", depth+1), depth%4
		if leaves == 1 {
			text.WriteString(leaf(pad, count))
			count++
			return
		}
		below, above := high, low
		below[i] = math.Round((low[i]+high[i])*5) / 10
		above[i] = below[i]
		fmt.Fprintf(&text, "%sif x%d < %v:\n", pad, i, below[i])
		grow(leaves/2, depth+1, low, below)
		text.WriteString(pad + "else:\n")
		grow(leaves-leaves/2, depth+1, above, high)
	}
	grow(leaves, 0, [4]float64{}, [4]float64{100, 100, 100, 100})
	return lines(4, "input x%d: number\n") + "tree big:\n" + text.String()
}

func plainLeaf(pad string, i int) string { return fmt.Sprintf("%sa%d\n", pad, i%15) }

func diceLeaf(pad string, i int) string {
	return fmt.Sprintf("%[1]srandom:\n%[1]s  3: a%[2]d\n%[1]s  1: b\n", pad, i%15)
}

// nest returns levels of one kind of block around a last line.
func nest(levels int, head func(i int) string, last string) string {
	text := "input x: number\ntree deep:\n"
	for i := range levels {
		text += strings.Repeat(" ", i+1) + head(i) + "\n"
	}
	return text + strings.Repeat(" ", levels+1) + last + "\n"
}

// fallingThrough returns a selector whose branches can each fail in two ways.
func fallingThrough(branches int) string {
	return "input x: number\ninput y: number\ntree t:\n  selector:\n" +
		lines(branches, "    if x < %d:\n      if y == %[1]d: a\n      elif y == %[1]d.5: b\n")
}

// bigTrials go beyond the limits that languages have on blocks, locals and jumps.
func bigTrials(t *testing.T) []trial {
	above := func(i int) string { return fmt.Sprintf("if x > %d:", i) }
	brackets := "x > 0"
	for i := range 45 {
		brackets = fmt.Sprintf("not (x == %d %s %s)", i, []string{"and", "or"}[i%2], brackets)
	}
	var trials []trial
	for _, c := range []struct {
		title, text string
		probes      int
	}{
		{"2,000 leaves", balanced(2000, plainLeaf), 6000},
		{"300 leaves with dice", balanced(300, diceLeaf), 300},
		{"5,000 elifs", "input x: number\ntree t:\n  if x is missing: b\n" +
			lines(2500, "  elif x < %d: a\n  elif x == %[1]d: b\n"), 60},
		{"240 nested ifs", nest(240, above, "a"), 100},
		{"240 nested ifs around a wait", nest(240, above, "wait 1"), 100},
		{"241 nested inverts", nest(241, func(int) string { return "invert:" }, "a"), 0},
		{"90 nested brackets", "input x: number\ntree t:\n  if " + brackets + ": a\n", 150},
		{"300 inputs", lines(300, "input x%d: number\n") + "tree t:\n  if x0 is missing: b\n" + lines(300,
			"  elif x%d == 7: a\n"), 30},
		{"300 values", "input e: first" + lines(300, " | v%d") + "\ntree t:\n  if e in (first" + lines(150,
			", v%d") + "): a\n  else: b\n", 10},
		{"40 commit actions", lines(40, "action a%d: commit\n") + "tree t:\n" + lines(40, "  a%d\n"), 0},
		{"dice that pick again among 7 tests", lines(7, "input b%d: "+
			"bool\n") + "tree t:\n  random selector:\n" + lines(7, "    1%d:\n      if b%[1]d: a%[1]d\n"), 30},
		{"100 branches that fall through", fallingThrough(100), 100},
		{"too many that do for a function each", fallingThrough(sized(300, 1100)), 30},
		{"dice over 30 tests", lines(30, "input b%d: bool\n") + "tree t:\n  random:\n" + lines(30,
			"    1:\n      if b%d: a\n      else: b\n"), 60},
	} {
		trials = append(trials, newTrial(c.title, braintest.Parse(t, c.text), c.probes, 50))
		trials[len(trials)-1].big = true
	}
	return trials
}

// randomTrials are seeded brains, from plain trees to all that the language has.
func randomTrials(first, count uint64) []trial {
	var trials []trial
	for seed := first; seed < first+count; seed++ {
		options := braintest.Mixed(seed)
		switch seed % 4 {
		case 0:
			options = braintest.Everything
		case 2:
			options = braintest.Mixed2(seed)
		case 3:
			options = braintest.Mixed3(seed)
		}
		trials = append(trials, newTrial(fmt.Sprint("random brain ", seed), braintest.Brain(seed, options), 50, sized(150, 300)))
	}
	return trials
}

// A padding puts so much around a tree that Decide takes a form for big trees,
// whose code has the words in sign.
type padding struct {
	around func(runtime.Node) runtime.Node
	sign   string
}

var paddings = []padding{{padWithTests, "decide_further_1"}, {padWithDice, "weighs each action"}}

func (p padding) trial(t *testing.T, title string, def runtime.Definition) trial {
	def.Inputs = append(def.Inputs, runtime.Input{Name: "pad", Type: runtime.TypeNumber})
	for i := range def.States {
		def.States[i].Body = p.around(def.States[i].Body)
	}
	b, err := runtime.New(def)
	check(t, err)
	if code, _ := Source(b, Lua, SourceOptions{}); !strings.Contains(string(code), p.sign) {
		t.Errorf("%s does not say %q", title, p.sign)
	}
	return newTrial(title, b, 50, sized(100, 400))
}

func paddedTrials(t *testing.T, first, count uint64) []trial {
	var trials []trial
	for seed := first; seed < first+count; seed++ {
		trials = append(trials, paddings[seed%2].trial(t, fmt.Sprint("padded brain ", seed),
			braintest.Definition(seed, braintest.Everything)))
	}
	return trials
}

// padIf leads to body unless the input "pad" is x.
func padIf(x int, body runtime.Node) runtime.Node {
	equal := runtime.Test{Op: runtime.OpEqual, Input: "pad", Number: &runtime.Number{Value: float64(x)}}
	return runtime.Node{Kind: runtime.KindIf, Branches: []runtime.Branch{
		{Test: &runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{equal}}, Body: body},
		{Body: runtime.Node{Kind: runtime.KindAction, Name: fmt.Sprint("padding", x%2)}},
	}}
}

func padWithTests(body runtime.Node) runtime.Node {
	for i := range 60 {
		body = padIf(i+2, body)
	}
	return body
}

func padWithDice(body runtime.Node) runtime.Node {
	dice := runtime.Node{Kind: runtime.KindRandom, Branches: []runtime.Branch{{Weight: 100, Body: body}}}
	for i := range 20 {
		dice.Branches = append(dice.Branches,
			runtime.Branch{Weight: 1, Body: padIf(i, runtime.Node{Kind: runtime.KindFail})})
	}
	return dice
}
