package compare

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
)

// A subject is something that a finding may be about.
type subject struct {
	kind subjectKind
	// id is a knob, a test, a die, a rule, or a security leaf's line.
	id int32
}

type subjectKind uint8

const (
	aboutKnob subjectKind = iota
	aboutTest
	aboutDie
	aboutRule
	aboutFallback
	// aboutLostFallback is rows that the design does not explain, with an action
	// that only a security leaf has.
	aboutLostFallback
)

// A cover is the play that one subject covers.
type cover struct {
	rows             float64
	designed, played spread
	// carried stands in for played where no action began.
	carried spread
	// samples are some of its rows. shown is one that the design could not give, or None.
	samples []int32
	shown   int32
	// nodes marks where its rows ended, in the design and in play.
	nodes []bool
}

const maxSamples = 40

func (c *cover) merge(other *cover) {
	c.rows += other.rows
	c.designed, c.played = c.designed.sum(other.designed), c.played.sum(other.played)
	c.carried = c.carried.sum(other.carried)
	c.samples = append(c.samples, other.samples...)
	if c.shown == unfold.None {
		c.shown = other.shown
	}
	for id, ended := range other.nodes {
		c.nodes[id] = c.nodes[id] || ended
	}
}

// A census counts the whole log, or a part, under the mended program.
type census struct {
	*auditor
	// original judges rows by the design as it is.
	original *replay.Follower
	// securing maps an action that only a security leaf has to that leaf's line.
	securing map[int32]int32
	secured  []int32 // by node: the line of the security leaf that it is under, or 0
	// edits has the edited tests on the way to each node.
	edits *ways

	covers                          map[subject]*cover
	dice                            *diceTally
	traffic                         nodeRows
	decisions, strayed, unexplained float64
	asked                           []unfold.Asked
	subjects                        []subject
}

func (a *auditor) newCensus() *census {
	c := &census{
		auditor: a, original: a.log.NewFollower(a.design), covers: map[subject]*cover{},
		dice: newDiceTally(a.program), traffic: make(nodeRows, len(a.program.Nodes)),
		securing: map[int32]int32{}, secured: make([]int32, len(a.program.Nodes)),
	}
	for id, n := range a.program.Nodes {
		if n.Parent != unfold.None {
			c.secured[id] = c.secured[n.Parent]
			if parent := &a.program.Nodes[n.Parent]; parent.Op == unfold.Fallback && parent.Children[1] == int32(id) {
				c.secured[id] = int32(n.FirstLine())
			}
		}
		if line, seen := c.securing[n.Arg]; n.Op == unfold.Action && (!seen || line > 0) {
			c.securing[n.Arg] = c.secured[id]
		}
	}
	maps.DeleteFunc(c.securing, func(_, line int32) bool { return line == 0 })
	c.edits = newWays(a.program, func(id int32) bool { return a.edited(&a.program.Tests[id]) })
	return c
}

func (c *census) cover(s subject) *cover {
	found := c.covers[s]
	if found == nil {
		found = &cover{shown: unfold.None, nodes: make([]bool, len(c.program.Nodes))}
		c.covers[s] = found
	}
	return found
}

func (c *census) add(f *replay.Follower, s *replay.Step) {
	weight := c.log.Weight(s.Row)
	c.traffic.add(f, s)
	c.subjects = c.subjects[:0]
	rule := c.ruleOver(s)
	if rule >= 0 {
		c.subjects = append(c.subjects, subject{aboutRule, int32(rule)})
	} else {
		c.dice.add(f.Rolls, weight)
		c.findSubjects(f, s)
	}
	// Any frame of a log that does not tell may be a decision.
	decided := s.Decided || c.log.Runs
	strayed := decided && s.Odds == 0
	if len(c.subjects) > 0 {
		c.original.LoadFrom(f, s.Row)
		strayed = c.original.Judge(s).Odds == 0 && decided
		for _, about := range c.subjects {
			if cover := c.cover(about); cover.addPlayed(s.Row, s.Action, s.Place, weight, decided, strayed) {
				for i := range c.original.Outcomes {
					o := &c.original.Outcomes[i]
					cover.addDesigned(o.Action, c.original.Place(&o.Memory), weight*o.Odds)
				}
			}
		}
	}
	if decided {
		c.decisions += weight
	}
	if strayed {
		c.strayed += weight
	}
	if decided && s.Odds == 0 && rule < 0 {
		c.unexplained += weight
	}
}

// addPlayed counts a row, and reports whether it is a decision. If so, what the
// design does there is to be added too.
func (c *cover) addPlayed(row, action, place int32, weight float64, decided, strayed bool) bool {
	c.rows += weight
	if !decided {
		if len(c.samples) == 0 {
			c.samples, c.carried = append(c.samples, row), c.carried.plus(action, weight)
		}
		return false
	}
	c.played, c.nodes[place] = c.played.plus(action, weight), true
	if len(c.samples) < maxSamples {
		c.samples = append(c.samples, row)
	}
	if strayed && c.shown == unfold.None {
		c.shown = row
	}
	return true
}

func (c *cover) addDesigned(action, place int32, weight float64) {
	c.designed, c.nodes[place] = c.designed.plus(action, weight), true
}

// findSubjects lists what, other than a rule, covers a step.
func (c *census) findSubjects(f *replay.Follower, s *replay.Step) {
	if line := c.secured[s.Place]; line > 0 && s.Odds > 0 {
		c.subjects = append(c.subjects, subject{aboutFallback, line})
	} else if s.Strayed() && c.securing[s.Action] > 0 {
		c.subjects = append(c.subjects, subject{aboutLostFallback, c.securing[s.Action]})
	}
	for id := s.Place; id != unfold.None && len(c.program.Dice) > 0 && s.Odds > 0; id = c.program.Nodes[id].Parent {
		if n := &c.program.Nodes[id]; n.Op == unfold.Random {
			cover := c.cover(subject{aboutDie, n.Arg})
			if cover.rows += c.log.Weight(s.Row); len(cover.samples) < maxSamples {
				cover.samples = append(cover.samples, s.Row)
			}
		}
	}
	if len(f.Asked) > 0 {
		c.findEdits(f, s)
	}
}

// findEdits lists the edits without which a step's tick would end elsewhere.
func (c *census) findEdits(f *replay.Follower, s *replay.Step) {
	c.asked = append(c.asked[:0], f.Asked...)
	mended := signature(f.Outcomes)
	for _, asked := range c.asked {
		about, undo := subject{aboutTest, asked.Test}, unfold.WhatIf{Knob: unfold.None, Test: asked.Test, Answer: !asked.Answer}
		if !asked.Overruled {
			knob := f.Tests[asked.Test].Knob
			if !c.turned(knob) {
				continue
			}
			from, to := c.design.Knobs[knob].Value, f.Knobs[knob].Value
			about, undo = subject{aboutKnob, knob}, unfold.WhatIf{Knob: knob, Value: from, Test: unfold.None}
			if !(min(from, to) <= asked.Value && asked.Value <= max(from, to)) {
				continue
			}
		}
		if !slices.Contains(c.subjects, about) {
			f.WhatIf = undo
			if f.Judge(s); signature(f.Outcomes) != mended {
				c.subjects = append(c.subjects, about)
			}
			f.WhatIf = unfold.AsItIs
		}
	}
}

func (c *census) merge(part *census) {
	for about, cover := range part.covers {
		c.cover(about).merge(cover)
	}
	c.dice.merge(part.dice)
	floats.Add(c.traffic, part.traffic)
	c.decisions, c.strayed, c.unexplained = c.decisions+part.decisions, c.strayed+part.strayed, c.unexplained+part.unexplained
}

func (a *auditor) edited(t *unfold.Test) bool { return t.Fixed || a.turned(t.Knob) }

func (a *auditor) turned(knob int32) bool {
	return knob != unfold.None && a.program.Knobs[knob].Value != a.design.Knobs[knob].Value
}

// original returns the design as a version of the mended program, or nil if that
// would neither tell nor save anything.
func (a *auditor) original() *replay.Version {
	edited := slices.ContainsFunc(a.program.Tests, func(t unfold.Test) bool { return a.edited(&t) })
	var entries []int32
	if a.program.Plain {
		entries = a.entries
	}
	if !edited && (entries == nil || len(a.program.Dice) > 0) {
		return nil
	}
	return &replay.Version{Detours: replay.NewDetours(a.log.NewRouter(a.design), a.log.NewRouter(a.program)), Entries: entries}
}

func (a *auditor) count() *census {
	whole, original := a.newCensus(), a.original()
	for _, part := range gather(a.replayer, a.stretches, func(f *replay.Follower) *census {
		c := a.newCensus()
		f.Versus, f.Skim = original, c.skim
		return c
	}, (*census).add) {
		whole.merge(part)
	}
	return whole
}
