package compare

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/playtree/playtree/compare/internal/diff"
	"github.com/playtree/playtree/compare/internal/equiv"
	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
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
}

func (o Options) pair(a, b *runtime.Brain) (*pair.Pair, error) {
	renamed := maps.Clone(o.Rename)
	maps.DeleteFunc(renamed, func(_, to string) bool { return to == NoAction }) // only a log has those names
	return pair.New([2]*runtime.Brain{a, b}, [2]string{cmp.Or(o.NameA, "A"), cmp.Or(o.NameB, "B")}, renamed)
}

// Brains compares two brains, and weighs the result by a log unless that is nil.
func Brains(ctx context.Context, a, b *runtime.Brain, log *dataset.Table, opts Options) (*Comparison, error) {
	if opts.Design != "" && opts.Design != SideA && opts.Design != SideB {
		return nil, fmt.Errorf("the design is side %q or %q, not %q", SideA, SideB, opts.Design)
	}
	brains, err := opts.pair(a, b)
	if err != nil {
		return nil, err
	}
	c := &Comparison{A: brains.Brains[0], B: brains.Brains[1], Notes: append([]string{}, brains.Notes...)}
	c.Review = Review{Findings: []Finding{}, Unreached: []int{}}
	policies, transitions, later := compareExactly(ctx, brains, opts.work())
	c.SamePolicy, c.Equivalent = policies.Same(), later.Equivalent
	actions := brains.Actions
	if log != nil {
		if actions, err = c.play(ctx, brains, policies, log, opts); err != nil {
			return nil, err
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c.Differences = differences(brains, policies.Gaps, actions)
	c.Transitions = lists.Map(transitions, func(t diff.Transition) Transition { return transition(brains, t) })
	c.Later = lists.Map(later.Scripts, func(s equiv.Script) Script { return script(brains, s) })
	if u := cmp.Or(policies.Unproven, later.Unproven, approximated(brains)); u != nil {
		linesA, linesB := append([]int{}, u.Lines[0]...), append([]int{}, u.Lines[1]...)
		c.Equivalent, c.NotCompared = false, &NotCompared{u.Reason, linesA, linesB, u.Budget}
	}
	if narrow, where := brains.Narrowed(); narrow != nil && c.Differs() && c.NotCompared == nil {
		if _, _, within := compareExactly(ctx, narrow, opts.work()/4); within.Equivalent {
			c.AlikeWhere = where
		}
	}
	if !c.Equivalent {
		c.Edits = diff.Edits(brains)
	}
	settings, notes := compareSettings(brains, c.Differs() && c.AlikeWhere == "")
	settings = append(settings, slices.Concat(comparePicks(brains), compareSends(brains))...)
	if c.Settings, c.Notes = settings, append(c.Notes, notes...); len(settings) > 0 {
		c.Equivalent, c.SamePolicy, c.AlikeWhere = false, false, ""
	}
	c.Verdict = verdict(c, brains.Names)
	return c, nil
}

// approximated returns the lines on which an imported brain does not tick as its editor's tree does, if there are any.
func approximated(brains *pair.Pair) *pair.Unproven {
	u := &pair.Unproven{Reason: "some nodes of an editor's tree are only approximated"}
	for side, p := range brains.Programs {
		lines := lists.Map(p.Def.Approximated, func(a runtime.Approximation) int { return a.Line })
		u.Lines[side] = lists.SortedSet(lines)
	}
	if len(u.Lines[0])+len(u.Lines[1]) == 0 {
		return nil
	}
	return u
}

func (o Options) work() int {
	if !(o.Effort > 0) {
		return region.DefaultWork
	}
	return int(region.DefaultWork * min(o.Effort, 1e6))
}

func compareExactly(
	ctx context.Context, brains *pair.Pair, work int,
) (diff.Policies, []diff.Transition, equiv.Result) {
	if brains.Brains[0].Hash() == brains.Brains[1].Hash() || equiv.StructurallyEqual(brains, work/10) {
		return diff.Policies{}, nil, equiv.Result{Equivalent: true}
	}
	policies, transitions := diff.Compare(ctx, brains, work), diff.Transitions(brains, work)
	if policies.Unproven != nil && policies.Unproven.Budget {
		return policies, transitions, equiv.Result{}
	}
	known := equiv.Known{SamePolicy: policies.Same(), TransitionsDiffer: len(transitions) > 0}
	return policies, transitions, equiv.Walk(ctx, brains, known, work)
}

// ways words how two brains differ.
func ways(r *Comparison) (ways []string) {
	// Brains that differ in more ways than this were hardly made one from the other.
	const fewEdits = 10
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
	if n := len(r.Settings); n > 0 {
		ways = append(ways, "in "+wording.Counted(n, "setting"))
	}
	return ways
}

func verdict(r *Comparison, names [2]string) string {
	both, how := names[0]+" and "+names[1], wording.List(ways(r), "and")
	agree := ""
	if r.Agreement != nil {
		agree = fmt.Sprintf("agree on %s of %s", wording.FinePercent(*r.Agreement), wording.Counted(r.Rows, "row"))
	}
	switch {
	case r.Equivalent:
		return both + " are equivalent."
	case r.AlikeWhere != "":
		return fmt.Sprintf("%s act alike only where %s. Elsewhere they differ %s.", both, r.AlikeWhere, how)
	case how == "" && r.Edits != nil:
		return both + " have " + wording.Counted(len(r.Edits), "number") + " changed, and were not fully compared."
	case how == "" && r.SamePolicy && r.NotCompared.Budget:
		return both + " have the same policy, but their later steps were not all compared."
	case how == "":
		return both + " were not fully compared; they agree as far as they were."
	case r.SamePolicy && agree != "":
		return fmt.Sprintf("%s have the same policy, but differ %s, and %s.", both, how, agree)
	case r.SamePolicy:
		return both + " have the same policy, but differ " + how + "."
	case agree != "":
		return fmt.Sprintf("%s %s, and differ %s.", both, agree, how)
	}
	return both + " differ " + how + "."
}
