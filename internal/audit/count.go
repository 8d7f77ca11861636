package audit

import (
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/replay/scores"
	"github.com/playtree/playtree/runtime"
)

// counts is the whole log, or a part of it, counted under a mended design.
type counts struct {
	// Tally leaves out the faults that a rule accounts for.
	replay.Tally
	// strayed counts the decisions that the design could not have given.
	strayed float64
	covers  covers
	rolls   rolls
	traffic *scores.Traffic
	// marks and actions are by the row of a frame's inputs, and shared by all parts.
	marks   []mark
	actions []int32
}

// count replays the whole log under a mended design.
func count(ctx context.Context, m *mended) *counts {
	play, firstUse := m.model.Play, firstUses(lowering.Of(m.model.Play.Brain))
	marks, actions := make([]mark, play.Len()), make([]int32, play.Len())
	design := play.Model(version{design: m.version.design, weights: m.version.weights}.program(), m.model.Rates)
	editsOf := map[int32][]edit{}
	for _, e := range m.version.edits {
		for _, test := range e.tests(m.version.design) {
			editsOf[test] = append(editsOf[test], e)
		}
	}
	start := func() *counter {
		k := &counter{mended: m, firstUse: firstUse, editsOf: editsOf}
		k.counts = counts{covers: covers{}, rolls: rolls{}, marks: marks, actions: actions}
		k.traffic, k.design, k.edited = scores.NewTraffic(m.model.Program), design.NewMachine(), m.model.NewMachine()
		return k
	}
	total := start()
	for _, part := range replay.Gather(ctx, m.model, play.Stretches, start, (*counter).add) {
		total.Merge(&part.Tally)
		total.strayed += part.strayed
		total.rolls.merge(part.rolls)
		total.traffic.Merge(part.traffic)
		for about, c := range part.covers {
			total.covers.of(about).merge(c)
		}
	}
	return &total.counts
}

// firstUses returns, for each node, the first that was written in the same place. A tree may be used in many.
func firstUses(l *lowering.Lowered) []int32 {
	first := map[*runtime.Node]int32{}
	for id, node := range slices.Backward(l.NodeOf) {
		first[node] = int32(id)
	}
	return lists.Map(l.NodeOf, func(node *runtime.Node) int32 { return first[node] })
}

// A counter counts a part of the log.
type counter struct {
	counts
	*mended
	firstUse []int32
	// editsOf lists those that change each test.
	editsOf map[int32][]edit
	// design has the design's tests and numbers, but the odds of play. edited has the edits too.
	design, edited *replay.Machine
	marker         marker
	subjects       []subject
}

func (k *counter) add(s *replay.Step) {
	m := k.model
	weight := m.Play.Weight(s.Row)
	k.traffic.Add(s, weight)
	k.subjects = k.subjects[:0]
	rule := slices.IndexFunc(k.rules, func(r *rule) bool { return r.covers(m, s) })
	counted := *s
	if rule >= 0 {
		k.subjects, counted.Fault = append(k.subjects, subject{aboutRule, int32(rule)}), replay.NoFault
	} else if s.Fault < replay.Overstayed {
		k.addExplained(s, weight)
	}
	k.Add(&counted, weight)
	k.marks[s.Row], k.actions[s.Row] = k.marker.mark(m, &counted), s.Action
	if k.marks[s.Row].strays() {
		k.covers.of(subject{aboutAction, s.Action}).add(k.design, s, weight)
	}
	for _, about := range k.subjects {
		k.covers.of(about).add(k.design, s, weight)
	}
	isChanged := len(k.subjects) > 0 && !counted.Fault.Ordinary()
	if s.Decided && (s.Fault == replay.Missed || isChanged && k.design.Fit(s) == 0) {
		k.strayed += weight
	}
}

// addExplained counts a step that the mended design gives, and lists its subjects.
func (k *counter) addExplained(s *replay.Step, weight float64) {
	p := k.model.Program
	k.rolls.add(k.model, s, weight)
	if id := fallbackAbove(p, s.After.Leaf); id != none && !s.Guessed {
		k.subjects = append(k.subjects, subject{aboutFallback, k.firstUse[id]})
	}
	for id := s.After.Leaf; id != none; id = p.Nodes[id].Parent {
		if p.Nodes[id].Kind == core.Roll {
			k.covers.of(subject{aboutDie, k.firstUse[id]}).note(s.Row, s.Action, weight, s.Decided)
		}
	}
	if s.Fault.Ordinary() {
		return
	}
	if s.Detail != nil {
		for _, node := range s.Detail.Steps {
			k.covers.of(subject{aboutDueStep, k.firstUse[node]}).rows += weight
		}
		for _, node := range s.Detail.Skipped {
			k.covers.of(subject{aboutStep, k.firstUse[node]}).note(s.Row, s.Action, weight, true)
		}
	}
	if len(k.version.edits) > 0 && k.design.Direct(s.Row) != s.Spot {
		k.findEdits(s)
	}
}

// fallbackAbove returns the innermost fallback that a node is under, or none.
func fallbackAbove(p *core.Program, id int32) int32 {
	for ; id != none; id = p.Nodes[id].Parent {
		parent := p.Nodes[id].Parent
		if parent != none && p.Nodes[parent].Retry == core.RetryFallback && id != parent+1 {
			break
		}
	}
	return id
}

// findEdits lists the edits that each make the design's tick on a step end elsewhere.
func (k *counter) findEdits(s *replay.Step) {
	var designed uint64
	var met []edit
	m := k.design
	for _, a := range m.Listen(func() { designed = signature(m, s) }) {
		met = append(met, k.editsOf[a.Test]...)
	}
	if met == nil || signature(k.edited, s) == designed {
		return
	}
	for _, e := range met {
		m.Force = replay.Force{Test: e.test, Answer: e.answer, Always: true}
		for _, move := range e.moves {
			m.Scope.Tuned[move.number] = move.to
		}
		if !slices.Contains(k.subjects, e.subject()) && signature(m, s) != designed {
			k.subjects = append(k.subjects, e.subject())
		}
		for _, move := range e.moves {
			m.Scope.Tuned[move.number] = k.version.design.Values[move.number]
		}
	}
	m.Force = replay.NoForce
}

// signature identifies where a step's ways end, and with what odds.
func signature(m *replay.Machine, s *replay.Step) (hash uint64) {
	m.Choices(s, func() {
		hash = odds.Mix(hash, uint64(m.Place())<<1|uint64(min(1, m.Way.Leaf+1)))
		hash = odds.Mix(hash, math.Float64bits(m.Way.Odds))
	})
	return hash
}
