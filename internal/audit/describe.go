package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/exact/region"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// edits returns the findings behind the mended design's edits.
func (d describer) edits() (findings []Finding) {
	for _, e := range d.mended.version.edits {
		c := d.counts.covers[e.subject()]
		if e.test != none {
			findings = d.add(findings, c, func(f *Finding) { d.describeTest(f, e.test, e.answer) })
		} else if matters(d.play, d.design.Program, &e) {
			// What an edit of a hidden number changes shows only on later frames.
			if c == nil && !d.mended.model.Forgets {
				c = &cover{rows: e.events, decisions: e.events, samples: []int32{e.row}, shown: none}
			}
			findings = d.add(findings, c, func(f *Finding) { d.describeMove(f, e.moves) })
		}
	}
	return findings
}

func (d describer) describeMove(f *Finding, moves []move) {
	p := d.design.Program
	values := slices.Clone(p.Values)
	moves = slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return m.to == p.Values[m.number] })
	for _, m := range moves {
		values[m.number] = m.to
	}
	m := moves[0]
	number, tests := &p.Numbers[m.number], testsOf(p, m.number)
	from, to := wording.Number(p.Values[m.number]), wording.Number(m.to)
	f.Kind, f.LinesA = MovedThreshold, lists.Map(tests, func(id int32) int { return p.Tests[id].Line })
	f.Threshold = &Threshold{Const: number.Const, From: p.Values[m.number], To: m.to, Low: m.low, High: m.high}
	var name string
	if len(tests) > 0 {
		name = d.describeMovedTest(f, tests[0], moves, values)
	} else {
		action := p.Actions[slices.IndexFunc(p.Actions, func(a core.Action) bool { return a.Lasts == m.number })].Name
		name, f.at = "lasts", core.Text{Line: number.Line}
		f.ID = identify("threshold", "", fmt.Sprintf("%s lasts %s s", action, from))
		f.Text = fmt.Sprintf("%s lasts %s s, in play %s s", action, from, to)
	}
	for _, m := range moves {
		n := &p.Numbers[m.number]
		name := cmp.Or(n.Const, replay.LetOf(p, m.number), name)
		f.Edits = append(f.Edits, Edit{int(m.number), n.Line, p.Values[m.number], m.to, name})
		f.LinesA = append(f.LinesA, n.Line)
	}
	if number.Const != "" && len(moves) == 1 {
		f.at, f.ID = core.Text(d.design.Def.Consts[m.number].Source), identify("threshold", "", number.Const+" = "+from)
		f.Text = fmt.Sprintf("%s is %s, in play %s", number.Const, from, to)
		if uses := lists.Without(lists.SortedSet(f.LinesA), []int{f.at.Line}); len(uses) > 0 {
			f.Text += ", as used on " + wording.Lines(uses, 4)
		}
	}
}

// describeMovedTest words a move by a test that reads its number, and returns what a list of
// changes calls that number. values are those of play.
func (d describer) describeMovedTest(f *Finding, id int32, moves []move, values []float64) (name string) {
	p, n, m := d.design.Program, d.names, moves[0]
	test, source := &p.Tests[id], d.design.TestOf[id]
	from, to := wording.Number(p.Values[m.number]), wording.Number(m.to)
	f.at, f.ID = n.placeOfTest(id), identify("threshold", test.Tree, n.uniqueName(id))
	if p.Threshold(test) == m.number && test.Most == none && !isCount(p, m.number) {
		f.Threshold.Around = d.histogram(id, m)
	}
	switch o, _ := n.ownerOf(id); {
	case source == nil && o.exit != nil:
		f.Text = fmt.Sprintf("%s after %s s, in play %s s", n.topic(id), from, to)
		return o.exit.Origin.Word
	case source == nil:
		verb := "is set to"
		if test.Slot != none {
			verb = "lasts"
		}
		from, to = n.amount(id, p.Values), n.amount(id, values)
		f.Text = fmt.Sprintf("%s %s %s, in play %s", n.called(o.node), verb, from, to)
		return p.Nodes[o.node].Origin.Word
	case p.Threshold(test) != m.number:
		f.at.Line, f.ID = p.Numbers[m.number].Line, f.ID+", its "+from
		f.Text = fmt.Sprintf("the %s behind the test %s is %s in play", from, n.print(*source), to)
		lets := lists.Distinct(lists.Map(moves, func(m move) string { return replay.LetOf(p, m.number) }))
		if !slices.Contains(lets, "") {
			f.Text = fmt.Sprintf("the %s in %s is %s in play", from, wording.List(lets, "and"), to)
		}
		return d.leftSide(source)
	}
	moved := *source
	moved.Number, moved.Right = &runtime.Number{Value: m.to}, nil
	f.Threshold.Input, f.When = d.leftSide(source), d.between(id, *source, moved)
	f.Text = fmt.Sprintf("%s when %s, in play when %s", n.topic(id), n.print(*source), n.print(moved))
	if _, owned := n.ownerOf(id); test.Parent != none || !owned && !isWithinSince(p, id) {
		f.Text = fmt.Sprintf("the test has %s, in play %s", n.print(*source), n.print(moved))
	}
	return f.Threshold.Input
}

func (d describer) leftSide(t *runtime.Test) string {
	if t.Left != nil {
		return design.PrintExpr(*t.Left, d.play.Declared)
	}
	return t.Input
}

// between spells the values on which two thresholds of a test disagree.
func (d describer) between(id int32, a, b runtime.Test) string {
	left := &d.design.Exprs[d.design.Tests[id].Left]
	if left.Op != core.InputValue {
		a.Number = &runtime.Number{Value: a.Number.Value}
		if (a.Op == runtime.OpLess || a.Op == runtime.OpLessEqual) == (a.Number.Value < b.Number.Value) {
			a, b = b, a
		}
		return d.names.print(runtime.Test{Op: runtime.OpAnd, Of: []runtime.Test{a, negated(b)}})
	}
	space, input := d.mended.columns, int(left.Index)
	x, y := space.Compare(input, a.Op, a.Number.Value), space.Compare(input, b.Op, b.Number.Value)
	if box, ok := space.Narrow(nil, input, x.Union(y).Subtract(x.Intersect(y))); ok && len(box) > 0 {
		return d.names.print(*space.RegionTest(region.Region{box}))
	}
	return ""
}

func negated(t runtime.Test) runtime.Test {
	return runtime.Test{Op: runtime.OpNot, Of: []runtime.Test{t}}
}

func (d describer) describeTest(f *Finding, id int32, answer bool) {
	n, test, source := d.names, &d.design.Tests[id], d.design.TestOf[id]
	o, _ := n.ownerOf(id)
	f.Kind, f.at, f.ID = MissingBranch, n.placeOfTest(id), identify("missing", test.Tree, n.uniqueName(id))
	if source == nil {
		// A count's test holds until it has run out, as a Pending does.
		amount, ends := n.amount(id, d.design.Values), "in play it never runs out"
		if answer == (test.Op == core.Due) {
			ends = "in play it runs out at once"
		}
		if f.Text = fmt.Sprintf("%s is set to %s, but %s", n.called(o.node), amount, ends); o.exit != nil {
			f.Text = fmt.Sprintf("%s after %s, but %s", n.topic(id), amount, ends)
		}
		return
	}
	text, topic, played := n.print(*source), n.topic(id), spellOdds(f.Played)
	if f.When = text; answer {
		f.When = n.print(negated(*source))
	}
	switch {
	case test.Parent != none:
		f.Text = fmt.Sprintf("play ignores the %s in this test, as if it were always %t", text, answer)
	case o.exit != nil && !answer:
		f.Text = fmt.Sprintf("%s when %s, but play has no such transition", topic, text)
	case o.exit != nil:
		f.Text = fmt.Sprintf("%s when %s, but play goes there at once", topic, text)
	case !answer:
		f.Text = fmt.Sprintf("%s when %s, but play has no such branch and does %s", topic, text, played)
	case o.guard:
		f.Text = fmt.Sprintf("%s only when %s, but play does not test that", topic, text)
	default:
		f.Text = fmt.Sprintf("play skips the check of %s, and goes on to do %s", text, played)
	}
}

// histogram bins the sample's decisions that met a moved threshold. The bins cover
// three equal spans: below both of its values, between them, and above.
func (d describer) histogram(test int32, m move) (bins []Bin) {
	p, from := d.design.Program, d.design.Values[m.number]
	span, perSpan := math.Abs(m.to-from), 8.0
	if left := p.Tests[test].Left; left != none && p.Exprs[left].Op == core.InputValue {
		if d.play.Declared[p.Exprs[left].Index].Type == runtime.TypeInteger {
			perSpan = min(perSpan, math.Ceil(span))
		}
	}
	first, width := min(from, m.to)-span, span/perSpan
	for i := 0.0; i < 3*perSpan; i++ {
		low := first + i*span/perSpan
		bins = append(bins, Bin{low, low + width, map[string]float64{}})
	}
	w, binned := d.mended.sweep, map[int32]bool{}
	for _, c := range slices.Concat(w.crossings[slot(m.number, false)], w.crossings[slot(m.number, true)]) {
		s, bin := &w.trace.samples[c.sample], (c.value-first)/width+1e-9
		if (s.Decided || d.play.Lengths != nil) && !binned[c.sample] && bin >= 0 && bin < float64(len(bins)) {
			binned[c.sample] = true
			bins[int(bin)].Actions[odds.Name(d.play.Actions, s.Action)] += s.weight
		}
	}
	return bins
}
