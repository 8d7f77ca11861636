package design_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

func checkRoundTrip(t *testing.T, b *runtime.Brain) {
	t.Helper()
	text := design.Print(b)
	if again := braintest.Parse(t, string(text)); again.Hash() != b.Hash() || !bytes.Equal(design.Print(again), text) {
		t.Fatalf("printed as\n%s\nwhich reads back as\n%s", text, design.Print(again))
	}
}

func TestRandomBrainsRoundTrip(t *testing.T) {
	for seed := range braintest.Seeds(100, 500) {
		checkRoundTrip(t, braintest.Brain(seed, braintest.Either(seed)))
	}
}

func TestAnyNameRoundTrips(t *testing.T) {
	for _, name := range []string{
		`say "hi"`, `back\slash`, "hit & run", "</script>", "*/", "=1+1", "cave, north", "hp<50", "2nd", "体力", "किक", "a.b", "a..b", ".5", "1",
		"#x", "a\nb", "\u202e", "😀", " ", "pass", "fail", "if", "elif", "else", "not", "and", "or", "in", "is", "missing", "true",
		"use", "wait", "fallback", "number", "bool", "optional", "input", "tree", "state", "done", "when", "after", "random",
		"do", "let", "var", "set", "since", "doing", "limit", "min", "abs", "age", "action", "paced", "ticks", "early", "on", "reactive", "-1", "a-b",
	} {
		text := `input N: bool
input e: N | x
input only: N
input maybe: optional x | N
const N = 1
action N: commit
state N:
  if N and not N or (N is missing and e == N): N
  elif e in (N, x) and only != N: use N
  N
  wait N .. N
  do N
  repeat N paced: cooldown N on start: wait N ticks
  check doing N and since(N) < since(action N) and not doing N
  fallback: N
  -> N if N
  -> N after N
tree N: N
`
		b := braintest.Parse(t, strings.ReplaceAll(text, "N", strconv.Quote(name)))
		if got := b.Definition().Actions[0].Name; got != name {
			t.Errorf("got %q, want %q", got, name)
		}
		checkRoundTrip(t, b)
	}
}

func TestSpellingsThatMeanTheSame(t *testing.T) {
	const head = "input x: number\ninput p: bool\ninput e: a | b | 3\ninput not: bool\nconst lo = 1\nconst hi = 2\n"
	for _, pair := range [][2]string{
		{"if x != 1: a", "if not (x == 1): a"},
		{"if x in (1, hi,): a", "if x == 1 or x == 2: a"},
		{"if e not in (a, 3): a", `if not e in (a, "3"): a`},
		{"if x is not missing: a", "if not x is missing: a"},
		{"if not p and p or p: a", "if ((not p) and p) or p: a"},
		{"if not not: a", `if not "not": a`},
		{"if (p and # why\n      x < .5): a", "if p and x<0.5:\n   a"},
		{"random:\n  12.5%: a\n  87.5%: b", "random:\n  125: a\n  875: b"},
		{"wait lo..hi", "wait 1..2"},
		{"wait lo..2.5", "wait 1..25e-1"},
		{"a\n b", "sequence:\n  a\n  b"},
		{"invert: timeout 1: a", "invert:\n  timeout 1:\n   a"},
		{"if p: a\n else", `if p: a` + "\n" + ` "else"`},
		{"wait", `"wait"`},
	} {
		if braintest.Parse(t, head+"tree t:\n "+pair[0]).Hash() != braintest.Parse(t, head+"tree t:\n "+pair[1]).Hash() {
			t.Errorf("%q and %q differ", pair[0], pair[1])
		}
	}
}

func TestHoweverItWasSaved(t *testing.T) {
	src, err := os.ReadFile("../data/bandit.tree")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(src), "shrug", "épée")
	want := braintest.Parse(t, text).JSON()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	json16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(want)
	for name, saved := range map[string]string{
		"crlf": strings.ReplaceAll(text, "\n", "\r\n"), "cr": strings.ReplaceAll(text, "\n", "\r"), "bom": "\uFEFF" + text,
		"tabs": strings.ReplaceAll(text, "  ", "\t"), "four spaces": strings.ReplaceAll(text, "  ", "    "),
		"no-break spaces": strings.ReplaceAll(text, "  ", "\u00a0 "), "trailing spaces": strings.ReplaceAll(text, "\n", " \t\n"),
		"all indented": "  " + strings.ReplaceAll(text, "\n", "\n  "), "no last line end": strings.TrimSpace(text),
		"utf-16": utf16, "json in utf-16": string(json16), "json with a bom": "\uFEFF" + string(want),
	} {
		path := filepath.Join(t.TempDir(), "brain.txt")
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if b, err := design.Load(path); err != nil || !bytes.Equal(b.JSON(), want) {
			t.Errorf("%s: another brain, or %v", name, err)
		}
	}
}

func TestCommentsAreKept(t *testing.T) {
	const text = `# file

# input
input p: bool  # its note

# tree
tree t:  # its note
  # if
  if p: a  # leaf
  else:  # branch
    # block
    random:  # dice
      # weight
      1: b  # leaf
  # fallback
  fallback: c  # leaf
`
	b, err := runtime.Parse(braintest.Parse(t, text).JSON())
	if err != nil || string(design.Print(b)) != text {
		t.Errorf("%v\n%s", err, design.Print(b))
	}
}

var faulty = []struct{ text, want, hint string }{
	{"tree t:\n  if distnce < 4: a", `5:6: unknown input "distnce"`, `did you mean "distance"?`},
	{"tree t:\n  if e == blokc: a", `5:11: unknown value "blokc"`, `did you mean "block"?`},
	{"tree t:\n  if distance < far: a", `5:17: unknown const "far"`, "const NAME = 4"},
	{"tree t:\n  if distance < p: a", `5:17: "p" is no number`, "like this: p"},
	{"tree t:\n  wait distance", "is an input", "since(leap) >= distance"},
	{"tree t:\n  if distance: a", "is no bool", "distance > 0"},
	{"tree t:\n  if e < 1: a", "no order", "e == stand"},
	{"tree t:\n  if e = stand: a", `5:8: unexpected "="`, `"=="`},
	{"tree t:\n  if p && p: a", "unexpected character '&'", `"and"`},
	{"tree t:\n  if < 4: a", "expected an input", "hp < 20"},
	{"tree t:\n  if distance + 1: a", "5:18: expected a comparison", ""},
	{"tree t:\n  if distance * < 1: a", "5:17: expected an input or a number", ""},
	{"tree t:\n  if lengh(distance, 1) < 1: a", `5:6: unknown function "lengh"`, `did you mean "length"?`},
	{"tree t:\n  if abs(1, 2) < 1: a", "wrong number of operands", "abs(x)"},
	{"tree t:\n  if since(lep) < 1: leap", `5:12: unknown action "lep"`, `did you mean "leap"?`},
	{"tree t:\n  if since(distance) < 1: a", "neither an action nor a bool", "distance > 0"},
	{"tree t:\n  if doing chse: chase", `5:12: unknown action "chse"`, `did you mean "chase"?`},
	{"let a = b\nlet b = a\ntree t: x", "uses itself", ""},
	{"let near = distance < 4\ntree t: a", "4:21: a let names a number", ""},
	{"let p = 1\ntree t: a", `4:5: let "p" is declared twice`, ""},
	{"var n: number\ntree t: a", `4:8: expected "bool" or a list`, "var alert: bool"},
	{"var m: a | b = c\ntree t: a", `4:16: unknown value "c"`, ""},
	{"tree t:\n  set p = true", `5:7: "p" is no variable`, `"var"`},
	{"tree t:\n  p = true", "unknown step", "set p = VALUE"},
	{"tree t:\n  cooldown 2 seconds: a", `5:14: "seconds" is no option of "cooldown"`, `"on" and "cooled"`},
	{"tree t:\n  limit 2 on win: a", "expected success, failure", ""},
	{"tree t:\n  repeat 1.5: a", "5:3: the count must be a whole number", ""},
	{"tree t:\n  reactive priority: a", `expected "sequence" or "selector"`, ""},
	{"tree t:\n  parallel:\n    a\n    b", "5:3: a parallel has one main child", ""},
	{"tree t:\n  a // why", `5:5: unexpected "//"`, `"#"`},
	{"tree t:\n  hit-and-run", `unknown step "hit"`, "double quotes"},
	{"restart\ntree t: a", `expected "restart next tick"`, ""},
	{"tree t:\n  if p\n    a", `5:7: expected ":", found the end of the line`, ""},
	{"tree t:\n  if p:\n  a", "5:8: expected an indented block", `"pass"`},
	{"tree t:\n  if (p: a\n  else: b", "5:6: this bracket is never closed", ""},
	{"tree t:\n  if p: a\n  else if p: b", `expected ":"`, `"elif"`},
	{"tree t:\n  a\n  else: b", `6:3: "else" has no "if"`, "line it up"},
	{"tree t:\n  if p:\n      a\n    b", "7:5: this line's indentation", "tabs and spaces"},
	{"tree t:\n  a\n\tb", "6:2: this line's indentation", "tabs and spaces"},
	{"tree t: a\n  b", "5:3: this line's indentation", ""},
	{"input z: bool\n  b\ntree t: a", "5:3: this line's indentation", ""},
	{"tree t:\n  run away", `5:3: unknown step "run"`, "double quotes"},
	{"tree t:\n  sequnce:\n    a", "unknown step", `did you mean "sequence"?`},
	{"tree t:\n  wait 2s", "neither a number nor a name", "no units"},
	{"tree t:\n  wait 2..1", "5:3: the wait's range is empty", ""},
	{"tree t:\n  use cmbo\ntree combo: a", `unknown tree "cmbo"`, `did you mean "combo"?`},
	{"tree t:\n  use u\ntree u:\n  use t", `7:3: tree "t" uses itself: t -> u -> t`, ""},
	{"tree t:\n  a\n  fallback: b\n  c", "7:3: the fallback must be last", ""},
	{"tree t:\n  a\n  -> s if p", "a transition stands", ""},
	{"state s:\n  a\n  -> z when p", `unknown state "z"`, ""},
	{"tree t:\n  random:\n    a", "expected a weight", "75: run"},
	{"tree t:\n  random:\n    0: a", "5:3: every weight is 0", ""},
	{"tree t: a\ntree t: b", `5:1: tree "t" is declared twice`, ""},
	{"tree t: \"a", "never closed", ""},
	{`tree t: "a\q"`, "bad escape", "backslash"},
	{"input hp: float\ntree t: a", `4:11: unknown type "float"`, `did you mean "number"?`},
	{"input hp: number 9..1\ntree t: a", "is empty", ""},
	{"action a: comit\ntree t: a", "expected commit", `did you mean "commit"?`},
	{"if p: a", "expected input, const", ""},
	{"", "t.tree: the brain has no tree", ""},
}

const faultyHead = "input distance: number\ninput p: bool\ninput e: stand | block\n"

func TestErrors(t *testing.T) {
	for _, c := range faulty {
		_, err := design.Parse("t.tree", []byte(faultyHead+c.text))
		var fault *design.Error
		if !errors.As(err, &fault) || !strings.Contains(err.Error(), c.want) || !strings.Contains(hint.Of(err), c.hint) {
			t.Errorf("%q\ngot  %v (%s)\nwant %s (%s)", c.text, err, hint.Of(err), c.want, c.hint)
		}
	}
}

func lines(n int, format string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("THIS", strconv.Itoa(i), "NEXT", strconv.Itoa(i+1)).Replace(format))
	}
	return b.String()
}

func TestHugeBrainsAreRefused(t *testing.T) {
	const n = 100_000
	for name, c := range map[string]struct{ text, want string }{
		"nested nodes":    {"tree t: " + strings.Repeat("invert: ", n) + "a", "nested"},
		"nested brackets": {"tree t: check " + strings.Repeat("(", n) + "p" + strings.Repeat(")", n), "nested"},
		"nested nots":     {"tree t: check " + strings.Repeat("not ", n) + "p", "nested"},
		"chained uses":    {lines(n/10, "tree tTHIS: use tNEXT\n") + fmt.Sprintf("tree t%d: a", n/10), "nested more than 250"},
		"doubling uses":   {lines(60, "tree tTHIS:\n use tNEXT\n use tNEXT\n") + "tree t60: a", "more than 2000000 nodes"},
		"a deeper use":    {"tree t:\n use u\n " + strings.Repeat("invert: ", 200) + "use u\ntree u: " + strings.Repeat("invert: ", 60) + "a", "nested more than 250"},
		"cooldowns":       {"tree t:\n" + lines(33, " cooldown 1: a\n"), "more than 32 timers"},
		"priorities":      {"tree t:\n priority:\n" + lines(257, "  a\n"), "more than 256 children"},
	} {
		if _, err := design.Parse("t.tree", []byte("input p: bool\n"+c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestLongChainIsOrdinary(t *testing.T) {
	b := braintest.Parse(t, "input x: integer\ntree t:\n if x < 0: low\n"+lines(5000, " elif x < NEXT: aTHIS\n")+" else: high")
	b, err := runtime.Parse(b.JSON())
	if err != nil || b.Decide(0, runtime.Inputs{4321}).Action != "a4321" {
		t.Fatal(err)
	}
	checkRoundTrip(t, b)
	if table, err := design.Table(b); err != nil || bytes.Count(table, []byte("\n")) != 5003 || len(design.Check(b)) > 0 {
		t.Errorf("table: %v; findings: %v", err, design.Check(b))
	}
}

func TestRewrite(t *testing.T) {
	const text = "\uFEFFinput x : number\r\nconst near=4.0 # keep 4\r\nstate s:\r\n\tif x<near or x >  1e1:\r\n\t\trandom:\r\n\t\t\t12.5%: a\r\n\t\t\t87.5%: wait near\r\n\t-> s after 3"
	f := open(t, "t.tree", text)
	def := f.Brain.Definition()
	if same, err := f.Rewrite(def); err != nil || string(same.Source) != text {
		t.Fatalf("with no change: %q, %v", same.Source, err)
	}
	branch := def.States[0].Body.Branches[0]
	def.Consts[0].Value, def.States[0].Transitions[0].After.Value = 3.2, 5
	branch.Body.Branches[0].Weight, branch.Body.Branches[1].Weight = 400, 600
	*branch.Body.Branches[1].Body.Seconds = runtime.Number{Value: 2}
	want := strings.NewReplacer("4.0", "3.2", "12.5", "40", "87.5", "60", "wait near", "wait 2", "after 3", "after 5").Replace(text)
	if got, err := f.Rewrite(def); err != nil || string(got.Source) != want {
		t.Errorf("got %q, %v\nwant %q", got.Source, err, want)
	}
	def.Consts = nil
	if _, err := f.Rewrite(def); err == nil {
		t.Error("a change of structure was accepted")
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everything))
	for seed := range uint64(8) {
		f.Add(design.Print(braintest.Brain(seed, braintest.Options{Dice: true, Behaviour: true, States: seed%2 == 0, Version2: seed > 3, Depth: 2})))
	}
	for _, c := range faulty {
		f.Add([]byte(faultyHead + c.text))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		b, err := design.Parse("t.tree", src)
		if err != nil {
			return
		}
		if again := braintest.Parse(t, string(design.Print(b))); again.Hash() != b.Hash() {
			t.Fatalf("reads back as\n%s", design.Print(again))
		}
		if same, err := open(t, "t.tree", string(src)).Rewrite(b.Definition()); err != nil || !bytes.Equal(same.Source, src) {
			t.Fatalf("rewriting nothing changed it: %v", err)
		}
		design.Check(b)
	})
}
