package compare

import (
	"slices"

	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
)

// skim is [census.add] without a tick, for rows that tests alone bring to an action
// in both versions. It stops at a row that needs one.
func (c *census) skim(arrivals []replay.Arrival) (taken int) {
	var decisions, strayed, unexplained float64
	unruled := false
	for ; taken < len(arrivals); taken++ {
		a := &arrivals[taken]
		if c.secured[a.Place] > 0 || len(c.securing) > 0 && a.Missed && c.securing[a.Action] > 0 {
			break
		}
		weight, decided, missed, ruled := c.log.Weight(a.Row), a.Decided || c.log.Runs, a.Missed, false
		if a.Place != a.Earlier || len(c.near[a.Place]) > 0 {
			var ok bool
			if ruled, ok = c.skimSubjects(a); !ok {
				break
			}
			missed = c.coverArrival(a, decided)
		}
		c.traffic[a.Place], unruled = c.traffic[a.Place]+weight, unruled || !ruled
		if decided {
			if decisions += weight; missed {
				strayed += weight
			}
			if a.Missed && !ruled {
				unexplained += weight
			}
		}
	}
	if unruled {
		c.dice.add(nil, 0) // so that the next roll follows none
	}
	c.decisions, c.strayed, c.unexplained = c.decisions+decisions, c.strayed+strayed, c.unexplained+unexplained
	return taken
}

// skimSubjects lists the rule that covers a row, or else the edited tests on its way
// that the design answers otherwise. It fails where only a tick can tell.
func (c *census) skimSubjects(a *replay.Arrival) (ruled, ok bool) {
	c.subjects = c.subjects[:0]
	for _, i := range c.near[a.Place] {
		if r := c.rules[i]; r.state == unfold.None && c.within(r, a.Place, a.Row) {
			c.subjects = append(c.subjects, subject{aboutRule, int32(i)})
			return true, true
		}
	}
	if a.Place == a.Earlier {
		return false, true
	}
	at := c.edits.last[a.Place]
	for ; at >= 0; at = c.edits.turnings[at].before {
		turning := &c.edits.turnings[at]
		t, about := &c.program.Tests[turning.test], subject{aboutTest, turning.test}
		if c.turned(t.Knob) {
			if t.Fixed || len(c.program.Knobs[t.Knob].Tests) > 1 {
				return false, false
			}
			about = subject{aboutKnob, t.Knob}
		}
		if c.original.Answer(turning.test, c.log.Value(int(t.Input), a.Row)) != turning.answer && !slices.Contains(c.subjects, about) {
			c.subjects = append(c.subjects, about)
		}
	}
	return false, at == noTurning
}

// coverArrival adds a row to its subjects, and reports whether it counts as missed: by
// the design, if it has any.
func (c *census) coverArrival(a *replay.Arrival, decided bool) (missed bool) {
	if len(c.subjects) == 0 {
		return a.Missed
	}
	weight, designed := c.log.Weight(a.Row), c.design.Nodes[a.Earlier].Arg
	missed = designed != a.Action
	for _, about := range c.subjects {
		if cover := c.cover(about); cover.addPlayed(a.Row, a.Action, a.Place, weight, decided, missed) {
			cover.addDesigned(designed, a.Earlier, weight)
		}
	}
	return missed
}
