package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// Options adjusts [Brains]. The zero value is ready to use.
type Options struct {
	// NameA and NameB are what messages call the brains; "A" and "B" by default.
	NameA, NameB string
	// Rename maps names of inputs, values, actions and states in either brain to
	// the other's. Names that differ only in case, " ", "_" or "-" need no entry.
	Rename map[string]string
	// Design is the brain to review against the log. By default it is the one
	// that was not learned, or else the one from which the log strays more.
	Design Side
	// Effort multiplies the work that is done before giving up, which is some
	// seconds' worth by default.
	Effort float64
	// Traffic asks for [Comparison.TrafficA] and [Comparison.TrafficB].
	Traffic bool
}

func (o Options) names() [2]string { return [2]string{cmp.Or(o.NameA, "A"), cmp.Or(o.NameB, "B")} }

// A comparer holds the work on one pair of brains.
type comparer struct {
	*pair
	ctx      context.Context
	work     int
	space    *region.Space
	programs [2]*unfold.Program
	actions  []string
	// partners are the states whose policies are compared; the entries come first.
	partners []partners
	// located finds a difference by where both brains' ticks end.
	located map[ending]*gap
	gaps    []*gap
	// coarse are the gaps of states that differ in too many places, and classes
	// find them: see compareCoarsely.
	coarse  []*gap
	classes map[classKey]*class
	result  *Comparison
}

// partners are a state of each brain. They have a name if it is the same in both.
type partners struct {
	name   string
	states [2]int32
}

// Brains compares two brains, and weighs the result by a log unless that is nil.
func Brains(ctx context.Context, a, b *runtime.Brain, log *dataset.Table, opts Options) (*Comparison, error) {
	if opts.Design != "" && opts.Design != SideA && opts.Design != SideB {
		return nil, fmt.Errorf("the design is side %q or %q, not %q", SideA, SideB, opts.Design)
	}
	p, err := align(a, b, opts)
	if err != nil {
		return nil, err
	}
	c, err := newComparer(ctx, p, opts.Effort)
	if err != nil {
		return nil, err
	}
	if log == nil {
		c.compareExactly()
		c.listDifferences()
	} else if err := c.compareOn(log, opts); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c.result.Verdict = c.verdict()
	return c.result, nil
}

func (c *comparer) compareExactly() {
	if r := c.result; r.A.Hash() == r.B.Hash() || c.twins() {
		r.SamePolicy, r.Equivalent = true, true
		return
	}
	c.comparePolicies()
	c.compareTransitions()
	c.compareLaterSteps()
}

func newComparer(ctx context.Context, p *pair, effort float64) (*comparer, error) {
	if !(effort > 0) {
		effort = 1
	}
	c := &comparer{
		pair: p, ctx: ctx, work: int(region.DefaultWork * min(effort, 1e6)),
		space: region.NewSpace(p.defs[0].Inputs), actions: actionNames(&p.defs[0]),
		located: map[ending]*gap{}, classes: map[classKey]*class{},
		result: &Comparison{
			Differences: []Difference{}, Transitions: []Transition{}, Later: []Script{}, Notes: append([]string{}, p.notes...),
			Review: Review{Findings: []Finding{}, Unreached: []int{}},
		},
	}
	var brains [2]*runtime.Brain
	var errs [2]error
	parallel.Each(2, func(side int) {
		if brains[side], errs[side] = runtime.New(p.defs[side]); errs[side] == nil {
			c.programs[side] = unfold.Compile(&p.defs[side])
		}
	})
	for side, err := range errs {
		if err != nil {
			return nil, fmt.Errorf("%s, once renamed: %w", p.names[side], err)
		}
	}
	c.result.A, c.result.B = brains[0], brains[1]
	others := stateNames(&p.defs[1])
	for i, name := range stateNames(&p.defs[0]) {
		if j := slices.Index(others, name); j >= 0 {
			c.partners = append(c.partners, partners{name, [2]int32{int32(i), int32(j)}})
		}
	}
	if len(c.partners) == 0 || c.partners[0].states != [2]int32{} {
		c.partners = slices.Insert(c.partners, 0, partners{})
	}
	return c, nil
}

// partnersAt returns the place among c.partners of two states, or -1.
func (c *comparer) partnersAt(a, b int32) int {
	return slices.IndexFunc(c.partners, func(p partners) bool { return p.states == [2]int32{a, b} })
}

// An exploration is both brains' machines, asking one explorer.
type exploration struct {
	*region.Explorer
	budget   *region.Budget
	machines [2]*unfold.Machine
}

func (c *comparer) explore(work int) *exploration {
	e := &exploration{budget: region.NewBudget(work)}
	e.Explorer = c.space.NewExplorer(e.budget)
	e.Lazy = true
	e.machines = [2]*unfold.Machine{e.Machine(c.programs[0]), e.Machine(c.programs[1])}
	return e
}

func (e *exploration) gaveUp() bool {
	return e.budget.Spent() || e.machines[0].Overflow || e.machines[1].Overflow
}

// giveUp records the first reason why the comparison is not complete, with the
// lines of the nodes that are left open.
func (c *comparer) giveUp(reason string, open func(p *unfold.Program, side int, id int32) bool) {
	if c.result.NotCompared != nil {
		return
	}
	var lines [2][]int
	for side, p := range c.programs {
		for id := range p.Nodes {
			if open(p, side, int32(id)) {
				lines[side] = append(lines[side], int(p.Nodes[id].Line))
			}
		}
	}
	c.result.NotCompared = &NotCompared{reason, sortedSet(lines[0]), sortedSet(lines[1])}
}

func (c *comparer) verdict() string {
	r := c.result
	both := c.names[0] + " and " + c.names[1]
	// Brains that differ in more ways than this were hardly made one from the other.
	const fewEdits = 10
	var ways []string
	if n, edits := len(r.Differences), len(ByCause(r.Differences)); edits < n && edits <= fewEdits {
		ways = append(ways, fmt.Sprintf("by %s, in %s", wording.Counted(edits, "edit"), wording.Counted(n, "region")))
	} else if n > 0 {
		ways = append(ways, "in "+wording.Counted(n, "region"))
	}
	if n := len(r.Transitions); n > 0 && !r.Equivalent {
		ways = append(ways, "in "+wording.Counted(n, "transition"))
	}
	if len(r.Later) > 0 {
		ways = append(ways, "in later steps")
	}
	switch {
	case r.Equivalent:
		return both + " are equivalent."
	case len(ways) == 0 && r.SamePolicy:
		return both + " have the same policy, but their later steps were not all compared."
	case len(ways) == 0:
		return both + " were not fully compared; they agree as far as they were."
	case r.SamePolicy:
		return both + " have the same policy, but differ " + strings.Join(ways, " and ") + "."
	case r.Agreement != nil:
		return fmt.Sprintf("%s agree on %s of %s, and differ %s.", both, wording.FinePercent(*r.Agreement), wording.Counted(r.Rows, "row"), wording.List(ways, "and"))
	}
	return both + " differ " + wording.List(ways, "and") + "."
}
