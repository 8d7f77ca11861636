package report_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/testkit/browser"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/report"
	"github.com/playtree/playtree/runtime"
)

// randomBrain is of format version 3 for half of the seeds.
func randomBrain(seed uint64) *runtime.Brain {
	if seed%2 == 0 {
		return braintest.Brain(seed, braintest.Mixed3(seed))
	}
	return braintest.Brain(seed, braintest.Either(seed))
}

// typed returns a value as a field holds it. It first mends one that no field can hold or, if declaredOnly is
// set, that its declaration rules out.
func typed(in runtime.Input, v *float64, declaredOnly bool) string {
	undeclared := math.IsNaN(*v) && !in.Optional || *v < 0 && in.Type == runtime.TypeEnum
	if math.IsInf(*v, 0) || declaredOnly && undeclared {
		*v = 0
	}
	if declaredOnly && in.Range != nil {
		*v = max(in.Range.Min, min(*v, in.Range.Max))
	}
	if math.IsNaN(*v) {
		return ""
	}
	return strconv.FormatFloat(*v, 'g', -1, 64)
}

// A trial is one question to a brain, with the runtime's answer.
type trial struct {
	State int `json:"state"`
	// Inputs are as the form's fields hold them.
	Inputs []string `json:"inputs"`
	// Widths has the number of fields of each list.
	Widths map[int]int `json:"widths"`
	odds   map[string]float64
}

func trials(brain *runtime.Brain, seed uint64, declaredOnly bool) (all []trial) {
	def := brain.Definition()
	for n, tick := range braintest.Script(seed, def.Inputs, 24) {
		state := n % max(1, len(def.States))
		q := trial{Inputs: make([]string, len(def.Inputs)), Widths: map[int]int{}, odds: map[string]float64{}}
		q.State = state
		for i, in := range def.Inputs {
			if in.Type != runtime.TypeList {
				q.Inputs[i] = typed(in, &tick.Inputs[i], declaredOnly)
				continue
			}
			things := tick.Inputs.List(i, len(in.Fields))
			for n := range things {
				q.Inputs[i] += typed(in.Fields[n%len(in.Fields)], &things[n], declaredOnly) + ","
			}
			q.Widths[i] = len(in.Fields)
		}
		for i, odds := range brain.Odds(state, tick.Inputs, nil) {
			if odds > 0 {
				q.odds[append(def.Actions, runtime.Action{Name: cell.NoAction})[i].Name] = odds
			}
		}
		all = append(all, q)
	}
	return all
}

// agree asks the page each trial through answer, a function in JavaScript.
func agree(t *testing.T, tab *browser.Tab, seed uint64, asked []trial, answer string, within float64) {
	t.Helper()
	answers := browser.Eval[[]map[string]float64](t, tab, fmt.Sprintf("%s.map(%s)", must(json.Marshal(asked))(t), answer))
	for i, q := range asked {
		if !maps.EqualFunc(answers[i], q.odds, func(a, b float64) bool { return math.Abs(a-b) <= within }) {
			t.Fatalf("seed %d, state %d, %q: the page says %v, the runtime %v", seed, q.State, q.Inputs, answers[i], q.odds)
		}
	}
}

func formAgreesWithOdds(t *testing.T, tab *browser.Tab) {
	for seed := range uint64(4) {
		brain := randomBrain(seed)
		tab.Open(t, pageOf(t, report.Subject{Brain: brain}), 1200)
		agree(t, tab, seed, trials(brain, seed, true), `({state, inputs}) => {
			for (const {dataset} of fields) inputs[dataset.input] ??= dataset.role === "state" ? state : "";
			fillForm(inputs.join(";"));
			byId("inputs").dispatchEvent(new Event("input"));
			return Object.fromEntries(all(document, "output .action")
				.map((chip) => chip.textContent.match(/(.*) (.*)%/)).map((m) => [m[1], m[2] / 100]));
		}`, 0.00051)
	}
}

// scopeOf is a function in JavaScript that puts a trial to a graph.
const scopeOf = `((graph, {inputs, widths}, values) => new Scope(graph, {
	inputs: [...inputs, ...graph.readings.map(() => "")].map(parseFloat),
	lists: inputs.map((text, i) => {
		const flat = text.split(",").slice(0, -1).map(parseFloat);
		return Array.from({length: flat.length / widths[i]}, () => flat.splice(0, widths[i]));
	}),
}, values))`

var pageData = regexp.MustCompile(`(?s)<script id="data" type="application/json">(.*?)</script>`)

// Each brain is also tried with other numbers, wherever the page takes them and
// says that it can follow them.
func scriptAgreesWithOdds(t *testing.T, tab *browser.Tab) {
	followed := 0
	for seed := range braintest.Seeds(25, 100) {
		brain := randomBrain(seed)
		data := pageData.FindSubmatch(pageOf(t, report.Subject{Brain: brain}))[1]
		browser.Eval[bool](t, tab, "!!(globalThis.tried = "+string(data)+")")
		brain = must(replay.WithLines(brain))(t)
		dice, original := rand.New(rand.NewPCG(seed, 0)), lowering.Of(brain).Values
		for round := range 5 {
			values := slices.Clone(original)
			if round > 0 && len(values) > 0 {
				values[dice.IntN(len(values))] = []float64{-1, 0, 0, 0.5, 1, 2, 3, 7}[dice.IntN(8)]
			}
			list := string(must(json.Marshal(append([]float64{}, values...)))(t))
			verdict := browser.Eval[string](t, tab, `((draft) => {
				if (!tried.editing) return "followed";
				draft.values = `+list+`;
				return draft.changed().some((id) => draft.fault(id)) ? "refused" : draft.isFollowed() ? "followed" : "taken";
			})(new Draft(tried.editing, tried.brains[0].values))`)
			changed, err := runtime.New(lowering.Of(brain).WithValues(values))
			// WithValues cuts a weight to a whole number.
			if (err != nil || !slices.Equal(lowering.Of(changed).Values, values)) != (verdict == "refused") {
				t.Fatalf("seed %d: from %v to %v is %s by the page, and the runtime says: %v", seed, original, values, verdict, err)
			}
			if verdict != "followed" {
				continue
			}
			followed++
			agree(t, tab, seed, trials(changed, seed, false), `(trial) => {
				const {odds} = policyOf(`+scopeOf+`(tried.brains[0], trial, `+list+`), trial.state);
				return Object.fromEntries([...odds].map(([action, share]) => [action ?? "(none)", share]));
			}`, 1e-12)
		}
	}
	if followed < 3*int(braintest.Seeds(25, 100)) {
		t.Errorf("only %d sets of numbers were followed", followed)
	}
}

const raider = `input x: number 0..100
input y: number
input seen: bool
let distance = length(x, y)
action chase: held
tree raider:
  if distance < 6 and since(leap) >= 5:
    do crouch
    leap
  elif distance < 8 or (doing chase and distance < 14): chase
  elif since(seen) < 3: search
  else: patrol  # 12 rows, 97% pure
`

// fill types into the field with a label, or picks one of its choices.
func fill(t *testing.T, tab *browser.Tab, label, text string) {
	t.Helper()
	browser.Eval[bool](t, tab, fmt.Sprintf(`((label, text) => {
		const field = all(document, "input, select").find((f) => (f.ariaLabel ?? f.parentElement.firstChild.data.trim()) === label);
		field.value = field.options ? [...field.options].find((o) => o.text === text).value : text;
		return field.dispatchEvent(new Event("input", {bubbles: true}));
	})(%s, %s)`, browser.Quote(label), browser.Quote(text)))
}

func formSetsMemory(t *testing.T, tab *browser.Tab) {
	tab.Open(t, pageOf(t, report.Subject{Brain: parse(t, raider)}), 1200)
	for _, step := range []struct{ label, text, want string }{
		{"y", "0", ""}, {"seen", "false", ""}, {"x", "10", "patrol"},
		{"doing", "chase", "chase"}, {"doing", "leap", "patrol"},
		{"since(seen), s", "2", "search"}, {"since(seen), s", "4", "patrol"}, {"seen", "true", "search"},
		{"x", "3", ""}, {"since(seen), s", "", ""}, {"doing", "(nothing)", ""},
		{"since(leap), s", "4", "chase"}, {"since(leap), s", "", "leap"},
	} {
		if fill(t, tab, step.label, step.text); step.want != "" {
			expect(t, tab, "output", step.want+" 100%")
		}
	}
	expect(t, tab, ".lit .line", "6", "7", "8", "9")
	expect(t, tab, ".rows .note", "12 rows, 97% pure")

	expect(t, tab, "#inputs .remark:not(:empty)")
	fill(t, tab, "x", "150")
	expect(t, tab, "#inputs .remark:not(:empty)", "outside its range, 0 to 100")
}
