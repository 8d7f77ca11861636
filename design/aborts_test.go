package design_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

// A slowTask ticks as Behavior Designer's documentation says of conditional aborts: a conditional
// that is watched, and whose answer has changed, stops what runs, and the tree goes on from there.
type slowTask struct {
	kind, abort string
	parent      *slowTask
	children    []*slowTask

	running bool
	current int
	asked   bool
	answer  bool
}

func randomTask(rng *rand.Rand, parent *slowTask, depth int) *slowTask {
	t := &slowTask{parent: parent}
	opens := parent != nil && len(parent.children) == 0
	switch roll := rng.IntN(10); {
	case depth > 0 && (depth == 3 || roll < 6 && !opens || roll < 2):
		t.kind = []string{"~Sequence", "~Selector"}[rng.IntN(2)]
		t.abort = []string{"None", "Self", "LowerPriority", "Both"}[rng.IntN(4)]
		for range 2 + rng.IntN(2) {
			t.children = append(t.children, randomTask(rng, t, depth-1))
		}
	case opens || roll == 9:
		t.kind = "IsX" + fmt.Sprint(rng.IntN(4))
	default:
		t.kind = "Act" + fmt.Sprint(rng.IntN(1000))
	}
	return t
}

func (t *slowTask) outline(indent string) string {
	text := "\n" + indent + strings.TrimSuffix(t.kind+"; "+t.abort, "; ")
	for _, child := range t.children {
		text += child.outline(indent + " ")
	}
	return text
}

func (t *slowTask) all() []*slowTask {
	all := []*slowTask{t}
	for _, child := range t.children {
		all = append(all, child.all()...)
	}
	return all
}

// run returns the task's result and, if that is running, its action.
func (t *slowTask) run(inputs logRow, result runtime.Result) (runtime.Result, *slowTask) {
	switch {
	case strings.HasPrefix(t.kind, "Is"):
		t.asked, t.answer = true, inputs[t.kind] == true
		return map[bool]runtime.Result{true: runtime.Success, false: runtime.Failure}[t.answer], nil
	case t.children == nil:
		if t.running = !t.running || result == runtime.Running; t.running {
			return runtime.Running, t
		}
		return result, nil
	case !t.running:
		for _, under := range t.all() {
			under.asked, under.current = false, 0
		}
	}
	goOn := map[string]runtime.Result{"~Sequence": runtime.Success, "~Selector": runtime.Failure}[t.kind]
	for ; t.current < len(t.children); t.current++ {
		if got, action := t.children[t.current].run(inputs, result); got != goOn {
			t.running = got == runtime.Running
			return got, action
		}
	}
	t.running = false
	return goOn, nil
}

// watcher returns the running composite under which a conditional is asked again, or nil.
func (t *slowTask) watcher() *slowTask {
	if t.parent.running {
		if t.parent.abort == "Self" || t.parent.abort == "Both" {
			return t.parent
		}
		return nil
	}
	above := t.parent
	for ; !above.running; above = above.parent {
		if above.abort != "LowerPriority" && above.abort != "Both" {
			return nil
		}
	}
	return above
}

// abortAt sends the tree back to the first conditional that has changed, and reports whether there
// is one. idle says that it has turned false in a branch whose action had failed, so that it only starts
// the lower task again. The importer leaves that out, as its page says.
func (t *slowTask) abortAt(inputs logRow) (aborted, idle bool) {
	all := t.all()
	for i, c := range all {
		if !t.running || !c.asked || c.answer == (inputs[c.kind] == true) || c.watcher() == nil {
			continue
		}
		top := c.watcher()
		idle = c.answer && c.parent.kind == "~Sequence" && top.kind == "~Selector"
		for _, later := range all[i:] {
			later.asked, later.running = false, false
		}
		for ; c != top; c = c.parent {
			c.parent.running, c.parent.current = true, slices.Index(c.parent.children, c)
		}
		return true, idle
	}
	return false, false
}

func TestConditionalAbortsAgreeWithTheDocumentation(t *testing.T) {
	exact, aborts, seeds := 0, 0, braintest.Seeds(150, 5000)
	for seed := range seeds {
		rng := rand.New(rand.NewPCG(seed, 1))
		root := randomTask(rng, nil, 3)
		f := open(t, "t.asset", externalTree(root.outline("")[1:]))
		def := f.Brain.Definition()
		if def.Approximated != nil {
			continue
		}
		exact++
		agent, inputs := f.Brain.NewAgent(1), logRow{"IsX0": false, "IsX1": true, "IsX2": false, "IsX3": true}
		for tick := range 60 {
			inputs["IsX"+fmt.Sprint(rng.IntN(8))] = rng.IntN(2) == 0
			result := []runtime.Result{runtime.Running, runtime.Running, runtime.Success, runtime.Failure}[rng.IntN(4)]
			aborted, idle := root.abortAt(inputs)
			if idle {
				break
			}
			_, action := root.run(inputs, result)
			want := ""
			if action != nil {
				want = action.kind
			}
			if aborted {
				aborts++
			}
			if got := f.Brain.Tick(&agent, inputsOf(def.Inputs, inputs), result, 1).Action; got != want {
				t.Fatalf("seed %d, tick %d, %v: got %q, want %q from%s\n%s", seed, tick, inputs, got, want, root.outline(""), printed(f))
			}
		}
	}
	if t.Logf("%d trees are exact, with %d aborts", exact, aborts); exact < 30 || aborts < 30 {
		t.Error("too few")
	}
}
