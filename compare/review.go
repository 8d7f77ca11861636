package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/internal/wording"
)

// review returns the findings, and some rows of each.
func (a *auditor) review() (Review, [][]int32) {
	c := a.count()
	found := c.findings()
	r := Review{
		Findings: each(found, func(f finding) Finding { return f.Finding }), Unreached: c.unreached(),
		Decisions: c.decisions, Strayed: c.strayed, Unexplained: c.unexplained, Caveats: c.caveats(),
	}
	return r, each(found, func(f finding) []int32 { return f.samples })
}

// A finding is a Finding with what it is about.
type finding struct {
	Finding
	subject
	samples []int32
}

func (c *census) findings() []finding {
	c.claimLostFallbacks()
	subjects := slices.Collect(maps.Keys(c.covers))
	found := make([]finding, len(subjects))
	parallel.Each(len(subjects), func(i int) {
		if cover := c.covers[subjects[i]]; len(cover.samples) > 0 {
			if f, ok := c.describe(subjects[i], cover); ok {
				found[i] = finding{f, subjects[i], cover.samples}
			}
		}
	})
	found = slices.DeleteFunc(found, func(f finding) bool { return f.samples == nil })
	slices.SortFunc(found, func(x, y finding) int {
		return cmp.Or(cmp.Compare(y.Rows, x.Rows), cmp.Compare(x.Line, y.Line), cmp.Compare(x.kind, y.kind), cmp.Compare(x.id, y.id))
	})
	return found
}

// claimLostFallbacks counts unexplained rows with a security leaf's action as hits
// on it, unless they are a small part of all that is unexplained, as noise would be.
func (c *census) claimLostFallbacks() {
	for about, lost := range maps.Clone(c.covers) {
		if about.kind == aboutLostFallback {
			delete(c.covers, about)
			if lost.rows > c.unexplained/2 {
				c.cover(subject{aboutFallback, about.id}).merge(lost)
				c.unexplained -= lost.rows
			}
		}
	}
}

// unreached returns the topmost lines under which no row ended.
func (c *census) unreached() []int {
	p := c.program
	through := c.traffic.through(p)
	// wanted says that a row could end on or under a node, and should.
	wanted := make([]bool, len(p.Nodes))
	reached := map[int]bool{}
	for id, n := range slices.Backward(p.Nodes) {
		wanted[id] = wanted[id] || (n.Op == unfold.Action || n.Op == unfold.Wait || n.Op == unfold.Exit) && c.secured[id] == 0
		for _, test := range []int32{n.Guard, n.Test} {
			wanted[id] = wanted[id] && (test == unfold.None || !p.Tests[test].Fixed)
		}
		if n.Parent != unfold.None && wanted[id] {
			wanted[n.Parent] = true
		}
		reached[n.FirstLine()] = reached[n.FirstLine()] || through[id] > 0 && n.Op != unfold.If && n.Op != unfold.Sequence
	}
	var lines []int
	for id, n := range p.Nodes {
		if wanted[id] && through[id] == 0 && !reached[n.FirstLine()] && (n.Parent == unfold.None || through[n.Parent] > 0) {
			lines = append(lines, n.FirstLine())
		}
	}
	return sortedSet(lines)
}

func (c *census) caveats() []string {
	var caveats []string
	say := func(when bool, text string) {
		if when {
			caveats = append(caveats, text)
		}
	}
	l := c.log
	say(l.Runs && len(c.program.Dice) > 0, `the log has no "started" column and its actions come in runs, so odds are judged only where a roll is certain`)
	say(l.Dt == nil && c.program.Timed(), `the log has no "dt" column or timestamp, so times are not judged`)
	say(l.Unordered, "the rows do not seem to be in the order of play, so transitions and later steps are not judged")
	say(len(l.Strangers) > 0, fmt.Sprintf("the design has no %s %s", wording.Plural(len(l.Strangers), "state"), wording.List(each(l.Strangers, strconv.Quote), "or")))
	say(c.unexplained > c.decisions/2, "most of the play fits neither the design nor a finding; is this the design that was played?")
	own := actionNames(c.design.Def)
	unplayed := without(own, c.playedActions())
	for _, name := range l.Actions[len(own):] {
		near, ok := hint.Nearest(name, unplayed)
		say(ok, fmt.Sprintf("the log's action %q has no partner in the design; the nearest is %q, and a map can pair them", name, near))
	}
	say(c.exhausted, "play strays in more ways than are listed; mend these and look again")
	return caveats
}

// playedActions lists the actions in the sample.
func (c *census) playedActions() []string {
	played := make([]bool, len(c.log.Actions))
	var names []string
	for i := range c.steps {
		if action := c.steps[i].Action; action != unfold.None && !played[action] {
			played[action], names = true, append(names, c.log.Actions[action])
		}
	}
	return names
}
