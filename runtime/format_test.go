package runtime_test

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

func schemaCheck(t *testing.T) func(data []byte) error {
	schema, err := jsonschema.NewCompiler().Compile("brain.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(data []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}
}

func TestJSONRoundTripsAndFitsTheSchema(t *testing.T) {
	fits := schemaCheck(t)
	for seed := range braintest.Seeds(30, 100) {
		b := braintest.Parse(t, "# top\n\n# above\n"+string(design.Print(braintest.Brain(seed, braintest.Mixed(seed)))))
		again, err := runtime.Parse(b.JSON())
		if err != nil || !bytes.Equal(again.JSON(), b.JSON()) {
			t.Fatalf("seed %d: the brain changed on loading: %v", seed, err)
		}
		if err := fits(b.JSON()); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestVersion2RoundTripsAndFitsTheSchema(t *testing.T) {
	fits := schemaCheck(t)
	for seed := range braintest.Seeds(20, 60) {
		b := braintest.Brain(seed, braintest.Mixed2(seed))
		again, err := runtime.Parse(b.JSON())
		if err != nil || !bytes.Equal(again.JSON(), b.JSON()) || !bytes.Contains(b.JSON(), []byte(`"version": 2`)) || b.Strip().Hash() != b.Hash() {
			t.Fatalf("seed %d: the brain changed on loading: %v", seed, err)
		}
		if err := fits(b.JSON()); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if _, err := runtime.Parse(bytes.Replace(b.JSON(), []byte(`"version": 2`), []byte(`"version": 1`), 1)); err == nil {
			t.Fatalf("seed %d: it loads as version 1", seed)
		}
	}
}

func TestStrip(t *testing.T) {
	b := braintest.Parse(t, "# secret\ninput x: number\nconst secret = 2\ntree secret_a:\n if x < secret: use secret_b # secret\ntree secret_b: go")
	stripped, err := runtime.Parse(b.Strip().JSON())
	if text := string(b.Strip().JSON()); err != nil || strings.Contains(text, "secret") || strings.Contains(text, `"line"`) {
		t.Fatalf("%v\n%s", err, text)
	}
	if stripped.Hash() != b.Hash() || stripped.Decide(0, runtime.Inputs{1}).Action != "go" || stripped.Decide(0, runtime.Inputs{2}).Action != "" {
		t.Error("stripping changed the brain")
	}
	if braintest.Parse(t, "input x: number\ntree t:\n if x < 3: use u\ntree u: go").Hash() == b.Hash() {
		t.Error("a moved threshold left the hash as it was")
	}
}

func withBody(body string) string {
	return `{"format":"playtree","version":1,"inputs":[{"name":"x","type":"number"},{"name":"e","type":"enum","values":["a"]}],
"actions":[],"trees":[{"name":"t","body":` + body + `}]}`
}

var malformed = []struct {
	text, want string
	shape      bool // the schema can see the fault too
}{
	{"", "empty", true},
	{"[1]", "not a brain", true},
	{`{"version":1}`, "not a brain", true},
	{`{"format":"playtree","version":4,"novelty":1}`, "newer than this playtree", true},
	{`{"format":"playtree","version":1,"inputs":[],"actions":[]}`, "no tree", true},
	{withBody(`{"kind":"action"}`), `trees[0].body: "action" needs "name"`, true},
	{withBody(`{"kind":"jump"}`), `unknown kind of node "jump"`, true},
	{withBody(`{"kind":"pass","nick":"a"}`), `line 2, column 62: unknown key "nick"`, true},
	{withBody(`{"kind":"pass","kind":"fail"}`), "given twice", false},
	{withBody(`{"kind":"pass","name":"a"}`), `takes no "name"`, true},
	{withBody(`null`), "expected an object", true},
	{withBody(`{"kind":"use","name":"t"}`), "uses itself: t -> t", false},
	{withBody(`{"kind":"wait","seconds":{}}`), `lacks "value"`, true},
	{withBody(`{"kind":"wait","seconds":{"value":"2"}}`), `"value" must hold a number, not string`, true},
	{withBody(`{"kind":"wait","seconds":{"value":-1}}`), "a time must be", false},
	{withBody(`{"kind":"invert","children":[{"kind":"pass"},{"kind":"pass"}]}`), "takes one child", true},
	{withBody(`{"kind":"random","branches":[{"weight":0.5,"body":{"kind":"pass"}}]}`), "whole number", true},
	{withBody(`{"kind":"random","branches":[{"body":{"kind":"pass"}}]}`), "every weight is 0", false},
	{withBody(`{"kind":"if","branches":[{"body":{"kind":"pass"}}]}`), `needs "test"`, false},
	{withBody(`{"kind":"check","test":{"op":"true","input":"x"}}`), "does not fit number input", false},
	{withBody(`{"kind":"check","test":{"op":"missing","input":"y"}}`), `trees[0].body.test: unknown input "y"`, false},
	{withBody(`{"kind":"check","test":{"op":"in","input":"e","values":["b"]}}`), `has no value "b"`, false},
	{withBody(`{"kind":"do","name":"wave"}`), "uses what version 2 added", false},
	{withBody(`{"kind":"repeat","count":{"value":0},"children":[{"kind":"pass"}]}`), "whole number from 1", false},
	{withBody(`{"kind":"limit","count":{"value":1},"on":"end","children":[{"kind":"pass"}]}`), "unknown trigger", true},
	{withBody(`{"kind":"wait","seconds":{"value":1},"count":{"value":1}}`), `takes no "seconds"`, true},
	{withBody(`{"kind":"parallel","children":[{"kind":"pass"},{"kind":"action","name":"a"}]}`), "one main child", false},
	{withBody(`{"kind":"set","name":"x","value":"true"}`), `unknown variable "x"`, false},
	{withBody(`{"kind":"check","test":{"op":"doing","action":"fly"}}`), `unknown action "fly"`, false},
	{withBody(`{"kind":"check","test":{"op":"missing","left":{"op":"abs"}}}`), `test.left: "abs" needs "of"`, true},
	{withBody(`{"kind":"check","test":{"op":"missing","left":{"op":"+","of":[{"op":"age"}]}}}`), "takes 2 values, not 1", true},
	{withBody(`{"kind":"check","test":{"op":"<","input":"x","right":{"op":"name","name":"e"}}}`), "arithmetic needs a number", false},
	{strings.Replace(withBody(`{"kind":"pass"}`), `"actions"`, `"lets":[{"name":"a","value":{"op":"name","name":"a"}}],"actions"`, 1), `let "a" uses itself`, false},
	{withBody(strings.Repeat(`{"kind":"invert","children":[`, 100_000) + `{"kind":"pass"}` + strings.Repeat(`]}`, 100_000)), "levels deep", false},
}

func TestMalformedJSON(t *testing.T) {
	fits := schemaCheck(t)
	for _, c := range malformed {
		if _, err := runtime.Parse([]byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.200s\ngot %v, want %q", c.text, err, c.want)
		}
		if c.shape && fits([]byte(c.text)) == nil {
			t.Errorf("the schema takes %.200s", c.text)
		}
	}
}

func TestWholeNumbersWithAPoint(t *testing.T) {
	b := braintest.Parse(t, "action a: priority 2\ntree t:\n random:\n  70: a\n  30: b")
	resaved := regexp.MustCompile(`: \d+`).ReplaceAll(b.JSON(), []byte("${0}.0"))
	if again, err := runtime.Parse(resaved); err != nil || !bytes.Equal(again.JSON(), b.JSON()) {
		t.Errorf("%v\n%s", err, resaved)
	}
}

func TestCutOffJSON(t *testing.T) {
	data := braintest.Brain(1, braintest.Options{Depth: 1}).JSON()
	for end := 1; end < len(data)-1; end++ {
		if _, err := runtime.Parse(data[:end]); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Fatalf("cut at %d of %d: %v", end, len(data), err)
		}
	}
}

func TestDefinitionIsCopied(t *testing.T) {
	def := braintest.Definition(3, braintest.Everything)
	b, _ := runtime.New(def)
	before := b.JSON()
	def.Inputs[4].Values[0], b.Definition().States[0].Transitions[0].To = "changed", "changed"
	if !bytes.Equal(before, b.JSON()) {
		t.Error("the brain shares memory with a definition")
	}
}

func TestComparisonsAtTheEdges(t *testing.T) {
	edges := []float64{0, math.Copysign(0, -1), 5e-324, -5e-324, 0.3, -0.3, math.MaxFloat64, -math.MaxFloat64}
	for _, threshold := range edges {
		for _, op := range []string{"<", "<=", ">", ">=", "=="} {
			b := braintest.Parse(t, fmt.Sprintf("input x: number\ntree t:\n if x %s %v: yes", op, threshold))
			def := b.Definition()
			for _, x := range append([]float64{math.Inf(1), math.Inf(-1), math.NaN(), math.Copysign(math.NaN(), -1), math.Nextafter(0.3, 1)}, edges...) {
				in := runtime.Inputs{x}
				if got := b.Decide(0, in).Action == "yes"; got != braintest.Holds(*def.Trees[0].Body.Branches[0].Test, def.Inputs, in) {
					t.Errorf("%v %s %v: got %v", x, op, threshold, got)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for seed := range uint64(6) {
		f.Add(braintest.Brain(seed, braintest.Options{Dice: true, Behaviour: true, States: seed%2 == 0, Depth: 1}).JSON())
	}
	for _, c := range malformed[:len(malformed)-1] {
		f.Add([]byte(c.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := runtime.Parse(data)
		if err != nil {
			return
		}
		if again, err := runtime.Parse(b.JSON()); err != nil || again.Hash() != b.Hash() {
			t.Fatalf("does not load again: %v", err)
		}
		if _, err := design.Parse("printed", design.Print(b)); err != nil {
			t.Fatalf("its text does not parse: %v", err)
		}
		a := b.NewAgent(0)
		for _, tick := range braintest.Script(0, b.Definition().Inputs, 20) {
			b.Explain(&a, tick.Inputs, tick.Result, tick.DT)
			b.Decide(0, tick.Inputs)
		}
	})
}
