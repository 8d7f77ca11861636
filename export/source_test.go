package export

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/playtree/playtree/internal/testkit/braintest"
)

func source(t *testing.T, text string, lang Language, opts SourceOptions) string {
	t.Helper()
	code, err := Source(braintest.Parse(t, text), lang, opts)
	check(t, err)
	return string(code)
}

func TestAPlainTreeIsPlainIfs(t *testing.T) {
	code := source(t, `input hp: number
input enemy: orc | troll | bat
const low = 0.3
tree t:
  if enemy in (orc, troll):
    # Live to fight another day.
    if hp <= low: flee
    else: fight
  else: wander
`, Go, SourceOptions{})
	want := `func Decide(inputs *Inputs) Action {
	if inputs.Enemy == EnemyOrc || inputs.Enemy == EnemyTroll {
		// Live to fight another day.
		if inputs.Hp <= low {
			return ActionFlee
		}
		return ActionFight
	}
	return ActionWander
}`
	if !strings.Contains(code, want) {
		t.Errorf("got\n%s", code)
	}
}

func TestSameBytesEachTime(t *testing.T) {
	b := load(t, "testdata/names.tree")
	for lang := range printers {
		var first []byte
		for range sized(2, 5) {
			code, err := Source(b, lang, SourceOptions{Recorder: true})
			check(t, err)
			_, test, err := SourceTest(b, lang, SourceOptions{})
			check(t, err)
			if code = append(code, test...); first != nil && !bytes.Equal(code, first) {
				t.Fatalf("%s differs from run to run", lang)
			}
			first = code
		}
	}
}

// A retrained brain has other trees, but the same declarations.
func TestTreesDoNotChangeTheInterface(t *testing.T) {
	const declarations = "input hp: number\ninput enemy: orc | bat\naction flee\naction fight\n"
	public := regexp.MustCompile(`(?m)^(func [A-Z].*|\t(Action|Enemy)\w+ +\w+ = .*|\t(Hp|Enemy) .*)$`)
	before := source(t, declarations+"tree a:\n  if hp < 3: flee\n  else: fight\n", Go, SourceOptions{})
	after := source(t, declarations+"tree b:\n  cooldown 2:\n    random:\n      9: fight\n      1: flee\n", Go,
		SourceOptions{})
	got, want := public.FindAllString(after, -1), public.FindAllString(before, -1)
	if len(want) < 10 || strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJavaScriptCannotEndAScriptElement(t *testing.T) {
	code, err := Source(load(t, "testdata/names.tree"), JavaScript, SourceOptions{Recorder: true})
	check(t, err)
	if bad := regexp.MustCompile(`.*(</script|<!--).*`).Find(code); bad != nil {
		t.Errorf("%s", bad)
	}
}

// A C# game may pass arguments by name.
func TestParametersKeepTheirReleasedNames(t *testing.T) {
	code, err := Source(load(t, "testdata/guard.tree"), CSharp, SourceOptions{Recorder: true})
	check(t, err)
	for _, want := range []string{
		"LogRow(long episode, long id, Inputs inputs, Result result, Number dt, Action action, bool started, State state)",
		"Tick(ref Agent agent, Inputs inputs, Result result, double dt, Tuning tuning)",
	} {
		if !strings.Contains(string(code), want) {
			t.Errorf("the code lacks %s", want)
		}
	}
}

// Every code page agrees on ASCII.
func TestCPPIsASCII(t *testing.T) {
	b := load(t, "testdata/names.tree")
	code, err := Source(b, CPP, SourceOptions{Recorder: true})
	check(t, err)
	code = append(code, source(t, "input hp: number\ntree t:\n  if hp < 20:\n    # 逃跑吧\n    flee\n", CPP,
		SourceOptions{})...)
	if bad := regexp.MustCompile(`.*[^[:ascii:]].*`).Find(code); bad != nil ||
		!bytes.Contains(code, []byte(`// \u9003\u8dd1\u5427`)) {
		t.Errorf("the comment is lost, or this is not ASCII: %s", bad)
	}
}

func TestNames(t *testing.T) {
	for _, c := range []struct {
		lang       Language
		name, file string
		want       string // in the code, or in the error
	}{
		{Go, "", "", "\npackage brain\n"},
		{Go, "", "Coin-Guard.go", "\npackage coinguard\n"},
		{Go, "", "main.go", "\npackage mainbrain\n"},
		{Go, "main", "", "\npackage main\n"},
		{Go, "func", "", `the name "func" is a keyword`},
		{Go, "a.b", "", "only C# and C++"},
		{CSharp, "", "agent.cs", "class AgentBrain\n"},
		{CSharp, "", "2nd try.cs", "class N2ndTry\n"},
		{CSharp, "Game.Action.Bandit", "", "namespace Game.Action\n"},
		{CSharp, "Tick", "", "is used in the exported code"},
		{CSharp, "my brain", "", "is not an identifier"},
		{CPP, "a..b", "", "is not an identifier"},
		{GDScript, "Bandit", "", "\nclass_name Bandit\n"},
		{GDScript, "", "bandit.gd", `const Bandit = preload("bandit.gd")`},
		{GDScript, "Tree", "", `the name "Tree" is a keyword, or is used in the exported code, the engine`},
		{GDScript, "", "tree.gd", `const TreeBrain = preload("tree.gd")`},
		{Lua, "", "math.lua", "\nlocal math_brain = {}\n"},
		{"cobol", "", "", `unknown language "cobol"`},
	} {
		code, err := Source(braintest.Parse(t, "tree t: idle"), c.lang, SourceOptions{Name: c.name, File: c.file})
		if err != nil {
			code = []byte(err.Error())
		}
		if !strings.Contains(string(code), c.want) {
			t.Errorf("%s, name %q, file %q: want %q in %.300q", c.lang, c.name, c.file, c.want, code)
		}
	}
}
