package runtime_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

// Each script is worked out by hand from docs/runtime.md.
func TestRulesOfVersion3(t *testing.T) {
	const lasting = "action a: lasts 2\n"
	for name, c := range map[string][]string{
		"lasts, on success": {lasting + "tree t:\n a\n b", "=> a!", "=> a", "=> b!"},
		"lasts, on running": {lasting + "tree t:\n a\n b", "=> a!", "running => a", "running => b!"},
		"lasts, on failure": {lasting + "tree t:\n selector:\n  a\n  b", "=> a!", "failure => b!"},
		"lasts, and again":  {lasting + "tree t: a", "=> a!", "=> a", "=> a!", "=> a"},
		"lasts, cut into":   {lasting + "tree t:\n if p: b\n else: a", "=> a!", "p => b!", "=> a!", "=> a"},
		"lasts, committed":  {"action a: commit, lasts 2\ntree t:\n if p: b\n else: a", "=> a!", "p => a", "p => b!"},
		"a shared cooldown": {
			"tree t:\n if since(a, b) < 2: c\n elif p: a\n else: b", "p => a!", "=> c!", "=> b!", "p => c!",
		},
		"a chosen value": {"tree t:\n if (if p then 1 else 1 / x) > 0: a\n else: b", "p x=0 => a!", "x=0 => b!"},
	} {
		t.Run(name, func(t *testing.T) {
			braintest.Play(t, braintest.Parse(t, "input p: bool\ninput x: number\n"+c[0]), 0, c[1:]...)
		})
	}
}

const hunter = `input foes: list of x: number, alive: bool, kind: imp | orc
input reach: number
let near = least f in foes if f.alive by abs(f.x)
let far = most f in foes by f.x - near.x
action go: sends stick_x = -0.64
tree t:
  if near is missing: rest
  elif near.kind == orc: flee
  elif (count f in foes if abs(f.x) < reach) >= 2: sweep
  else: go
`

type foe struct {
	x     float64
	alive bool
	kind  string
}

// foeWriter returns what writes a list of foes to a board.
func foeWriter(t *testing.T, b *runtime.Brain) func(*runtime.Blackboard, ...foe) {
	list, err := b.ListKey("foes")
	if err != nil {
		t.Fatal(err)
	}
	x, _ := list.NumberKey("x")
	alive, _ := list.BoolKey("alive")
	kind, _ := list.EnumKey("kind")
	return func(board *runtime.Blackboard, foes ...foe) {
		list.Clear(board)
		for i, f := range foes {
			x.At(i).Set(board, f.x)
			alive.At(i).Set(board, f.alive)
			kind.At(i).Set(board, f.kind)
		}
	}
}

func TestAGameFillsAListAndAsksForThePick(t *testing.T) {
	b := braintest.Parse(t, hunter)
	board, agent, write := b.NewBlackboard(), b.NewAgent(0), foeWriter(t, b)
	reach, _ := b.NumberKey("reach")
	reach.Set(board, 3)
	for _, c := range []struct {
		foes []foe
		want string
	}{
		{nil, "rest -1 -1 0"},
		{[]foe{{1, false, "orc"}}, "rest -1 -1 0"},
		{[]foe{{9, true, "imp"}, {-2, true, "orc"}, {2, true, "imp"}}, "flee 1 0 0"}, // a tie goes to the first
		{[]foe{{1, false, "orc"}, {2, true, "imp"}}, "sweep 1 1 0"},
		{[]foe{{math.NaN(), true, "orc"}, {5, true, "troll"}}, "go 1 1 -0.64"},
	} {
		var step runtime.Step
		play := func() {
			write(board, c.foes...)
			step = b.Tick(&agent, board.Inputs(), runtime.Success, 1)
		}
		if allocations := testing.AllocsPerRun(1, play); allocations != 0 {
			t.Errorf("%v: %v allocations", c.foes, allocations)
		}
		got := fmt.Sprint(step.Action, " ", b.Picked(&agent, "near"), b.Picked(&agent, "far"), b.Sends(step, "stick_x"))
		if got != c.want {
			t.Errorf("%v: got %s, want %s", c.foes, got, c.want)
		}
	}
}

func TestAListComesFromTheWorldAndOutlastsASwap(t *testing.T) {
	old := braintest.Parse(t, hunter)
	next := braintest.Parse(t, "input foes: list of kind: orc | imp, hp: number, x: integer\ntree t: a")
	world, write := old.NewBlackboard(), foeWriter(t, old)
	board := world.ForAgent()
	check := func(want string) {
		t.Helper()
		if got := fmt.Sprint(board.Inputs().List(0, 3)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	write(world, foe{4, true, "orc"})
	check("[4 1 1]")
	board.Swap(next)
	check("[0 NaN 4]")
	world.Swap(next)
	check("[0 NaN 4]")
	write(board, foe{7, true, "imp"}, foe{8, true, "orc"})
	check("[1 NaN 7 0 NaN 8]")
}

func TestAListThatPointsNowhereIsEmpty(t *testing.T) {
	b := braintest.Parse(t, hunter)
	for _, in := range []runtime.Inputs{nil, {0}, {9, 0}, {-1, 0}, {2, 0, 2, 1, 1, 1}, {2, 0, -1}, {math.Inf(1)}} {
		if got := b.Decide(0, in).Action; got != "rest" {
			t.Errorf("%v gives %q", in, got)
		}
	}
}

func TestAControllerLetsAnActionLast(t *testing.T) {
	c := braintest.Parse(t, "action a: lasts 3\ntree t:\n a\n b").NewController(0)
	var played []string
	for range 5 {
		for _, e := range c.Update(nil, 1) {
			c.Finish(e.Ticket, runtime.Success)
		}
		played = append(played, c.Row(0, 0).Step.Action)
	}
	if want := []string{"a", "a", "a", "b", "a"}; !slices.Equal(played, want) {
		t.Errorf("got %v, want %v", played, want)
	}
}

func TestVersion3TicksAsTheReference(t *testing.T) {
	for seed := range braintest.Seeds(100, 300) {
		b := braintest.Brain(seed, braintest.Mixed3(seed))
		fast, traced, slow := b.NewAgent(1), b.NewAgent(1), braintest.NewReference(b, 1)
		for i, tick := range braintest.Script(seed, b.Definition().Inputs, 25) {
			step := b.Tick(&fast, tick.Inputs, tick.Result, tick.DT)
			got := fmt.Sprint(b.State(&fast), step.Action, step.Started, b.Picked(&fast, "target"), b.Picked(&fast, "rival"))
			state, action, started := slow.Tick(tick)
			if want := fmt.Sprint(state, action, started, slow.Picked("target"), slow.Picked("rival")); got != want {
				t.Fatalf("seed %d, tick %d: got %s, want %s", seed, i, got, want)
			}
			b.Explain(&traced, tick.Inputs, tick.Result, tick.DT)
			if saved, _ := traced.MarshalBinary(); traced.UnmarshalBinary(saved) != nil || traced != fast {
				t.Fatalf("seed %d, tick %d: the agent changed on explaining or saving", seed, i)
			}
		}
	}
}

func TestVersion3RoundTripsAndFitsTheSchema(t *testing.T) {
	fits := schemaCheck(t)
	for seed := range uint64(20) {
		b := braintest.Brain(seed, braintest.Mixed3(seed))
		again, err := runtime.Parse(b.JSON())
		if err != nil || !bytes.Equal(again.JSON(), b.JSON()) || b.Strip().Hash() != b.Hash() {
			t.Fatalf("seed %d: the brain changed on loading: %v", seed, err)
		}
		if err := fits(b.JSON()); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestEachNewThingNeedsVersion3(t *testing.T) {
	for _, line := range []string{
		"input l: list of x: number", "let v = sign(1)", "let v = if doing a then 1 else 2", "let v = since(a, a)",
		"action a: lasts 1", "action a: sends x = 1",
	} {
		saved := string(braintest.Parse(t, line+"\ntree t: a").JSON())
		_, err := runtime.Parse([]byte(strings.Replace(saved, `"version": 3`, `"version": 2`, 1)))
		if err == nil || !strings.Contains(err.Error(), "what version 3 added") {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestMisusedListsInJSON(t *testing.T) {
	const (
		count = `{"op":"count","each":"e","list":"l"}`
		least = `{"op":"least","each":"e","list":"l","of":[{"op":"name","name":"e.x"}]}`
	)
	for value, want := range map[string]string{
		`{"op":"count","each":"e","list":"m"}`:                        `unknown list "m"`,
		`{"op":"count","list":"l"}`:                                   `needs "each"`,
		`{"op":"name","name":"l"}`:                                    "of type list",
		`{"op":"name","name":"e.x"}`:                                  `unknown input "e.x"`,
		`{"op":"abs","of":[` + least + `]}`:                           "whole value of a let",
		`{"op":"abs","of":[{"op":"any","each":"e","list":"l"}]}`:      "where a number is needed",
		`{"op":"most","each":"f","list":"l","of":[` + count + `]}`:    "cannot stand within",
		`{"op":"most","each":"v","list":"l","of":[{"op":"age"}]}`:     "already in use",
		strings.Replace(least, "e.x", "v.x", 1):                       "uses itself",
		`{"op":"if","of":[{"op":"age"},{"op":"age"}]}`:                `needs "test"`,
		`{"op":"since","actions":["a"]}`:                              "two or more",
		`{"op":"since","test":{"op":"true","left":` + count + `}}`:    `"true" needs "input"`,
		`{"op":"since","test":{"op":"missing","left":` + least + `}}`: "whole value of a let",
		`{"op":"since","test":{"op":"missing","input":"l"}}`:          "does not fit list",
	} {
		_, err := runtime.Parse([]byte(`{"format":"playtree","version":3,"actions":[],
			"inputs":[{"name":"l","type":"list","fields":[{"name":"x","type":"number"}]}],
			"lets":[{"name":"v","value":` + value + `}],"trees":[{"name":"t","body":{"kind":"action","name":"a"}}]}`))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", value, err, want)
		}
	}
}

func TestExplainVersion3(t *testing.T) {
	b := braintest.Parse(t, hunter)
	agent := b.NewAgent(0)
	in := runtime.Inputs{0, 3}.AppendList(0, 3, []float64{9, 1, 1, 2, 1, 0})
	_, why := b.Explain(&agent, in, runtime.Running, 0)
	want := "[line 7: near is missing? no, near is foes[1] line 8: near.kind == orc? no, near.kind is imp " +
		"line 9: (count f in foes if abs(f.x) < reach) >= 2? no, it is 1 line 10: do go]"
	if fmt.Sprint(why) != want {
		t.Errorf("got %v", why)
	}
}
