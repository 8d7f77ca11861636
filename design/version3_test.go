package design_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

const tank = `input me.x: number
input me.y: number
input me.angle: number
input target_vx: number
input scatter: bool
input player.x: number
input hp: number
input tick: integer
input enemies: list of x: number, y: number, hp: number
input crates: list of size: integer 1..3, open: optional bool, kind: ammo | mine
let target = least e in enemies by length(e.x - me.x, e.y - me.y)
let crowd = count e in enemies if length(e.x - me.x, e.y - me.y) < 5
let aim = wrap(atan2(target.y - me.y, target.x + 0.5 * target_vx - me.x) - me.angle)
let goal_x = if scatter then 25 else player.x
let loot = most c in crates if c.open == false and c.kind != mine by c.size - crowd
let mined = any c in crates if c.kind == mine
action slash: lasts 0.5
action stick_up_left: sends stick_x = -0.64, stick_y = 0.64

tree tank:
  if target is missing: roam
  elif crowd >= 3 or target.hp > 2 * hp: retreat
  elif mod(tick, 13) == 0: lay_mine
  elif abs(aim) < 0.1 and since(fire_left, fire_right) > 0.4: fire_left
  elif mined or (any e in enemies if e.hp < 7) or (count c in crates) > goal_x: fire_right
  elif aim > 0: turn_left
  else: turn_right
`

func TestVersion3PrintsAsWritten(t *testing.T) {
	b, err := runtime.Parse(braintest.Parse(t, tank).JSON())
	if err != nil || string(design.Print(b)) != tank {
		t.Errorf("%v\n%s", err, design.Print(b))
	}
	unfolded := strings.NewReplacer("list of ", "list of\n  ", "number, ", "number,\n  ").Replace(tank)
	if braintest.Parse(t, unfolded).Hash() != b.Hash() {
		t.Error("fields on lines of their own give another brain")
	}
}

func TestRandomBrainsOfVersion3RoundTrip(t *testing.T) {
	for seed := range braintest.Seeds(40, 150) {
		checkRoundTrip(t, braintest.Brain(seed, braintest.Mixed3(seed)))
	}
}

func TestWordsOfVersion3AreStillNames(t *testing.T) {
	const words = "list of least most count any by if then else in not doing lasts sends priority mod sin optional a,b"
	for word := range strings.FieldsSeq(words) {
		for _, text := range []string{
			"input W: list of W: W | x, n: number\nlet v = count W in W if F == W\n" +
				"action W: lasts 1, sends W = 1, x = 2, minor\ntree t: check since(W, W) < v",
			"input W: bool\ninput l: list of n: number\nlet v = least e in l if W by if (W) then 1 else e.n\ntree t: a",
			"input W: number\nlet v = if (W < W) then W else -W\ntree t: check W < v and W in (1, 2)",
		} {
			names := strings.NewReplacer("W", strconv.Quote(word), "F", strconv.Quote(word+"."+word))
			checkRoundTrip(t, braintest.Parse(t, names.Replace(text)))
		}
	}
}

func TestNumbersInExpressionsAreRewrittenInPlace(t *testing.T) {
	f := open(t, "t.tree", tank)
	lowered := lowering.Of(f.Brain)
	for _, want := range []float64{0.5, 5, 25, 13, 7} {
		if !slices.Contains(lowered.Values, want) {
			t.Errorf("%v is not among the numbers", want)
		}
	}
	for number := range lowered.Values {
		values := slices.Clone(lowered.Values)
		values[number] += 0.25
		r, err := f.Rewrite(lowered.WithValues(values))
		if err != nil || !slices.Equal(lowering.Of(braintest.Parse(t, string(r.Source))).Values, values) {
			t.Errorf("number %d gives %v\n%s", number, err, r.Source)
		}
	}
}

func TestErrorsOfVersion3(t *testing.T) {
	const head = "input l: list of x: number, up: bool\nvar v: bool\nlet t = least e in l by e.x\ntree main: a\n"
	for _, c := range []struct{ text, want, hint string }{
		{"input m: list of x, y", `5:19: expected ":" and the field's type`, "list of x: number"},
		{"input m: list of x: float", `unknown type "float"`, `"number"`},
		{"input m: list of x: bool, x: bool", `5:27: field "x" is declared twice`, ""},
		{"input m: list of x: list of y: bool", "cannot hold lists", "of its own"},
		{"input m: optional list of x: bool", "cannot be optional", "empty"},
		{"input t.x: number", `3:5: "t.x" is already declared`, "another name"},
		{"let a = least e in m by e.x", `5:20: unknown list "m"`, ""},
		{"let a = least e in v by e.x", `"v" is no list`, "list of"},
		{"let a = least e in l", `expected "by"`, "by NUMBER"},
		{"let a = least e in l by e.x if e.up", `"if" comes before "by"`, "if TEST by"},
		{"let a = count e in l where e.up", `takes no "where"`, `"if TEST"`},
		{"let a = least e in l by e.y", `"e" has no field "y"`, "e.x, e.up"},
		{"let a = least e in l by e", "a whole thing", "e.x"},
		{"let a = least t in l by t.x", `"t.x" is already in use`, "other than"},
		{"let a = least e in l by count f in l", "cannot stand within", "let of its own"},
		{"let a = count e in l if since(e.up) < 1", `"since" cannot read "e.up"`, ""},
		{"let a = 1 + least e in l by e.x", "whole of a let", "let target = least"},
		{"let a = 1 + any e in l", "is a test", `"count"`},
		{"let a = sum e in l by e.x", `unknown input "sum"`, "count e in LIST"},
		{"let a = count l", `unknown input "count"`, "count e in LIST"},
		{"let a = len(l)", `unknown function "len"`, "count e in LIST"},
		{"let a = l[0].x", `unexpected character '['`, "least e in LIST"},
		{"let a = t.up ? 1 : 2", `unexpected character '?'`, "if TEST then"},
		{"let a = count e in l if e.x % 2 == 0", `unexpected "%"`, "mod(a, n)"},
		{"let a = pi / 2", `unknown input "pi"`, "const pi"},
		{"let a = t + 1", `"t" is no number`, "t.x"},
		{"let a = t.y", `"t" has no field "y"`, "t.x, t.up"},
		{"let a = l.x", `"l" is a list`, "least e in l"},
		{"let a = if t.up then 1", `expected "else"`, "if TEST then A else B"},
		{"let a = if v then 1 else 2", `cannot read the variable "v"`, "in the tree"},
		{"let a = atan2(1)", "wrong number of operands", "atan2(y, x)"},
		{"let a = since(a, b)", `unknown action "b"`, ""},
		{"tree u: check t", "a whole thing", "t is missing"},
		{"tree u: check l is missing", "is a list", "count e in l"},
		{"tree u: check count e in l if e.up >= 2", "no order", "in brackets"},
		{"action a: lasts 0.5 s", `unexpected "s"`, "no unit"},
		{"action a: lasts -1", "a time must be", ""},
		{"action a: held, lasts 1", "is held", ""},
		{"action a: sends x 1", `expected "="`, "stick_x = -1"},
		{"action a: sends x = 1, x = 2", "declared twice", ""},
	} {
		_, err := design.Parse("t.tree", []byte(head+c.text))
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(hint.Of(err), c.hint) {
			t.Errorf("%s\ngot  %v (%s)\nwant %s (%s)", c.text, err, hint.Of(err), c.want, c.hint)
		}
	}
}
