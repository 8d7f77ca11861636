package design_test

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

const everything = `restart next tick
delay 0.2
approximated "Move" in "sub.tres" at line 12: "it runs two actions"

input x: number
input y: integer
input seen: bool
const far = 8
let d = length(x - y, -x) / (2 * (y + -1))  # its note
var alert: bool = true
var mood: calm | angry = angry
action chase: held

tree t:
  reactive selector:
    if d < far * 1.5 and (x - (y - 1)) * 2 >= y: chase
    elif doing chase and since(seen) < 3 and since(chase) > age(): set mood = calm
    elif since(not seen or x > 4) < 5 and min(x, y, 3) != abs(y): set alert = false
    elif x / y is missing or -(2) < x or mood == calm or alert == false: do shout
    cooldown 5 on success cooled: leap
    limit 2 on failure:
      repeat 2..4 paced: slash
    retry:
      timeout 3 ticks late: wait 0.5..1 early
    random selector:
      3: wait 1 tick
      1:
        succeed: fail
    random sequence:
      1: a
      2:
        parallel:
          move
          do animate
    reactive sequence:
      until_fail paced: b
`

func TestVersion2PrintsAsWritten(t *testing.T) {
	b, err := runtime.Parse(braintest.Parse(t, everything).JSON())
	if err != nil || string(design.Print(b)) != everything {
		t.Errorf("%v\n%s", err, design.Print(b))
	}
}

func TestArithmetic(t *testing.T) {
	// x is 6 and y is 2.
	for _, test := range []string{
		"x-1 == 5", "x -1 == 5", "x - -1 == 7", "x+1e1 == 16", "x-y-1 == 3", "x/y/3 == 1", "x+y*2 == 10", "(x+y)*2 == 16", "x -1*y == 4",
		"-x < -5", "-x*-y == 12", "7 > x", "x<-1+8", "((x) > (y))", "(x > y) and (x - y) / 2 == y", "not x - y < 4", "k * y == x", "k < x",
		"length(k, 4) == 5", "max(x, y) - min(x, y) == abs(y - x)", "x / (y - 2) is missing", "twice == 12",
	} {
		b := braintest.Parse(t, "input x: number\ninput y: number\nconst k = 3\ntree t:\n if "+test+": yes\n else: no\nlet twice = 2*x")
		if got := b.Decide(0, runtime.Inputs{6, 2}).Action; got != "yes" {
			t.Errorf("%s does not hold", test)
		}
		checkRoundTrip(t, b)
	}
}

// The words that version 2 uses were free names in version 1.
func TestNewWordsAreStillNames(t *testing.T) {
	for word := range strings.FieldsSeq("do let var set since doing limit min max abs length age held repeat retry succeed parallel reactive restart delay approximated ticks tick early late paced on cooled") {
		for _, text := range []string{
			"input W: bool\ninput p: bool\naction W: commit\ntree W:\n if W and not W or W is missing or W not in (true) or W in (false): W\n elif p and W: W\n W",
			"input W: number -1..W\nconst W = 2\nstate W:\n if W < W and W >-1: wait W\n timeout W: cooldown W: wait W..W\n -> W after W",
		} {
			b := braintest.Parse(t, strings.ReplaceAll(text, "W", word))
			if !strings.Contains(string(b.JSON()), `"version": 1`) || b.Definition().Inputs[0].Name != word {
				t.Errorf("%s:\n%s", word, b.JSON())
			}
			checkRoundTrip(t, b)
		}
	}
}

func TestRewriteReachesEveryNumber(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.tree")
	if err := os.WriteFile(path, []byte(everything), 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := design.Open(path, design.Options{})
	if err != nil {
		t.Fatal(err)
	}
	lowered := lowering.Of(f.Brain)
	for number, value := range lowered.Values {
		values := slices.Clone(lowered.Values)
		values[number] = math.Floor(value + 1)
		r, err := f.Rewrite(lowered.WithValues(values))
		if err != nil || len(r.Changes) != 1 || r.Changes[0].Number != number {
			t.Fatalf("number %d: %+v, %v", number, r.Changes, err)
		}
		text := string(r.Source)
		if !slices.Equal(lowering.Of(braintest.Parse(t, text)).Values, values) || numeral.ReplaceAllString(text, "") != numeral.ReplaceAllString(everything, "") {
			t.Errorf("number %d gives\n%s", number, text)
		}
	}
}

var numeral = regexp.MustCompile(`-?\d+(\.\d+)?`)

func TestFilter(t *testing.T) {
	inputs := []runtime.Input{{Name: "won", Type: runtime.TypeBool}, {Name: "build", Type: runtime.TypeInteger}, {Name: "map name", Type: runtime.TypeEnum, Values: []string{"cave"}}}
	for text, want := range map[string]string{
		`won and build==42`:      "won and build == 42",
		` "map name" != cave `:   `"map name" != cave`,
		"biuld > 1":              `no column "biuld"`,
		"won won":                `expected the end of the line, found "won"`,
		"won\nand won":           "won and won",
		"won\rwon":               "a test stands on one line",
		"  ":                     "the test is empty",
		"won && won":             "unexpected character '&'",
		"since(won) < build / 2": "since(won) < build / 2",
	} {
		test, err := design.Filter(text).Test(inputs)
		if err != nil && err.Error() != want || err == nil && design.PrintTest(test, inputs) != want {
			t.Errorf("%q: got %+v, %v; want %s", text, test, err, want)
		}
	}
}

func TestEncodingIsNamedAndKept(t *testing.T) {
	const text = "input x: number\ntree t:\n  if x < 4: épée\n"
	saved, _ := charmap.Windows1252.NewEncoder().String(text)
	path := filepath.Join(t.TempDir(), "t.tree")
	if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := design.Load(path); err == nil || !strings.Contains(err.Error(), "t.tree:3") || !strings.Contains(hint.Of(err), "--encoding") {
		t.Errorf("with no encoding: %v (%s)", err, hint.Of(err))
	}
	f, err := design.Open(path, design.Options{Encoding: "windows-1252"})
	if err != nil || f.Brain.Hash() != braintest.Parse(t, text).Hash() {
		t.Fatalf("another brain, or %v", err)
	}
	if r, err := f.Rewrite(lowering.Of(f.Brain).WithValues([]float64{5})); err != nil || string(r.Source) != strings.Replace(saved, "4", "5", 1) {
		t.Errorf("rewritten as %q, %v", r.Source, err)
	}
}

func TestWrongKindOfFileIsNamed(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"play.csv": {"hp,action\n3,flee\n", "not a brain"},
		"dog.tree": {"import bark:\"com.example.BarkTask\"\nroot\n  selector\n    bark\n", "libGDX"},
		"a.npz":    {"PK\x03\x04\x14\x00\xff\xfe", "zip archive"},
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := design.Load(path); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
