package compare

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// An audit mends a copy of the design until it explains the play. Each round
// replays a sample of the log, and tries edits (turn a knob, skip a test, weigh a
// die anew) and rules (set aside a region where play does something else). What
// makes the play likelier than chance could is kept. A last replay of the whole
// log then counts the rows behind each finding.
//
// Gains are logarithms of likelihood ratios, in nats. If the design is right, the
// odds that an edit ever gains g are under exp(-g), wherever its threshold is put.

// Audit finds the ways in which the play in a log strays from a design.
func Audit(ctx context.Context, design *runtime.Brain, log *dataset.Table) (*Review, error) {
	r, err := replayBrain(ctx, design, log)
	if err != nil {
		return nil, err
	}
	review, _ := r.audit().review()
	return &review, ctx.Err()
}

const (
	// The search is of at most this many rows, and this many that the design misses.
	sampleRows, sampleMisses = 60_000, 10_000
	maxRounds                = 6
	maxRules                 = 12
	// The odds that chance alone gives a finding: of changed odds, and of each other kind.
	oddsRisk, otherRisk = 0.01, 0.002
)

type auditor struct {
	// The replayer's program is the one being mended. design has the same nodes.
	*replayer
	design *unfold.Program
	// steps, index and router are those of the last replay.
	steps  []step
	index  stepIndex
	router *replay.Router
	// noise is the odds that whatever causes the steps that nothing explains gives
	// any one action on any row.
	noise float64
	// fits holds the latest fit of each knob that was turned.
	fits  map[int32]fit
	rules []*rule
	// near lists, by node, the rules whose scope has it.
	near [][]int
	// cases is the space that each grower uses in turn.
	cases []ruleCase
	// exhausted says that the search stopped at one of its limits.
	exhausted bool
}

// A step is a row of the sample.
type step struct {
	replay.Step
	rolls []replay.Roll
	// evidence is how many independent rows this one is worth.
	evidence float64
	// could has a bit for each action that the brain could give, modulo 64.
	could uint64
	// ruled says that a rule has set the row aside.
	ruled bool
}

// An edit is one change to the program.
type edit struct {
	gain    float64
	effects []effect
	apply   func()
}

// An effect is what an edit gains on one step, for each unit of its evidence.
type effect struct {
	step  int32
	value float64 // of the input or the timer
	shift float64
	// face is the shift if all odds are taken at their word.
	face float64
}

// shift returns the gain in going from one verdict on a row to another.
func shift(from, to replay.Verdict, noise float64) float64 {
	if !from.Fair || !to.Fair {
		from.Odds, to.Odds = math.Ceil(from.Odds-tie), math.Ceil(to.Odds-tie)
	}
	if math.Abs(from.Odds-to.Odds) <= tie {
		return 0
	}
	return math.Log((to.Odds + noise) / (from.Odds + noise))
}

func (r *replayer) newAuditor() *auditor {
	mended := *r
	mended.program = unfold.Compile(r.program.Def)
	a := &auditor{replayer: &mended, design: r.program, fits: map[int32]fit{}}
	a.setRules(nil)
	return a
}

func (r *replayer) audit() *auditor {
	a, sample := r.newAuditor(), replay.Sample(r.stretches, sampleRows)
	retried := false
	for round := range maxRounds {
		// Each missed row is costly to try, and where there are many, fewer will do.
		if a.replay(sample); round == 0 && len(a.index.missed) > sampleMisses {
			sample = replay.Sample(sample, len(a.steps)*sampleMisses/len(a.index.missed))
			a.replay(sample)
		}
		var edits []edit
		if round < maxRounds-1 {
			edits = a.edits(a.everyTrial())
		}
		// A draft may have taken the rows of an edit that an earlier one was hiding.
		if len(edits) == 0 {
			if freed := a.dropDrafts(); freed != nil && !retried && round < maxRounds-2 {
				edits, retried = a.edits(a.trialsHelpedBy(freed)), true
			}
		}
		a.addRules(edits)
		if len(edits) == 0 || r.ctx.Err() != nil {
			a.exhausted = a.exhausted || round == maxRounds-1
			break
		}
		a.applyApart(edits)
	}
	return a
}

// edits returns the edits that play calls for, the best first. It tries tests as far as they reach.
func (a *auditor) edits(reaches []reach) []edit {
	edits := slices.Concat(a.testEdits(reaches), a.diceEdits())
	slices.SortStableFunc(edits, func(x, y edit) int { return cmp.Compare(y.gain, x.gain) })
	return edits
}

// replay fills a.steps, and estimates the noise.
func (a *auditor) replay(sample []replay.Stretch) {
	// Each stretch fills its own range of steps, which are kept from round to round.
	places, rows := map[int32]int{}, 0
	for _, stretch := range sample {
		places[stretch.Rows[0]], rows = rows, rows+len(stretch.Rows)
	}
	a.steps = slices.Grow(a.steps[:0], rows)[:rows]
	a.router = a.log.NewRouter(a.program)
	parts := replay.InParts(a.ctx, sample, func(part []replay.Stretch) []step {
		if len(part) == 0 {
			return nil
		}
		return a.keepSteps(part, a.steps[places[part[0].Rows[0]]:][:0])
	})
	// A part is short of any rows in a state that the brain lacks.
	a.steps = a.steps[:0]
	for _, part := range parts {
		a.steps = append(a.steps, part...)
	}
	a.weighEvidence()
	a.indexSteps()
	a.estimateNoise()
}

// newFollower returns a follower of the program as it was at the last replay.
func (a *auditor) newFollower() *replay.Follower {
	f := a.log.NewFollower(a.program)
	f.Router = a.router
	return f
}

func (a *auditor) keepSteps(stretches []replay.Stretch, steps []step) []step {
	f := a.newFollower()
	var guesses store[replay.Guess]
	var rolls store[replay.Roll]
	f.Follow(stretches, func(s *replay.Step) {
		steps = steps[:len(steps)+1]
		kept := &steps[len(steps)-1]
		kept.Step, kept.rolls, kept.could, kept.ruled = *s, rolls.keep(f.Rolls), 0, a.ruleOver(s) >= 0
		if kept.Before = f.Lasting(s.Before); kept.Before == nil {
			kept.Before = guesses.keep(s.Before)
		}
		for i := range f.Outcomes {
			kept.could |= actionBit(f.Outcomes[i].Action)
		}
	})
	return steps
}

// A store copies short slices into few allocations.
type store[T any] struct{ free []T }

func (s *store[T]) keep(items []T) []T {
	const chunk = 512
	if len(items) > len(s.free) {
		s.free = make([]T, max(chunk, len(items)))
	}
	kept := s.free[:copy(s.free, items)]
	s.free = s.free[len(kept):]
	return kept
}

func actionBit(action int32) uint64 { return 1 << (uint32(action) % 64) }

// weighEvidence counts a decision in full, and all the frames on which its action
// goes on as half a one. Some games finish an action before they think again, and
// their frames alone must not outvote their decisions.
func (a *auditor) weighEvidence() {
	for from := 0; from < len(a.steps); {
		to, share := from+1, 1.0
		if !a.steps[from].Decided {
			for to < len(a.steps) && !a.steps[to].Decided {
				to++
			}
			share = 0.5 / float64(to-from)
		}
		for ; from < to; from++ {
			a.steps[from].evidence = share * a.log.Weight(a.steps[from].Row)
		}
	}
}

func (a *auditor) estimateNoise() {
	const least, most = 0.002, 0.5
	var misses float64
	for _, m := range a.index.missed {
		misses += m.evidence
	}
	rate := min(max(ratio(misses, a.index.open), least), most)
	a.noise = rate / (1 - rate) / float64(max(2, len(a.log.Actions)))
}

// applyApart applies, best first, the edits whose gain is mostly on rows that no
// rule or better edit has taken. The others are tried again in the next round.
func (a *auditor) applyApart(edits []edit) {
	const mostShared = 0.1
	taken := make([]bool, len(a.steps))
	for _, e := range edits {
		var own, shared float64
		for _, ef := range e.effects {
			if gain := max(0, ef.shift) * a.steps[ef.step].evidence; taken[ef.step] || a.steps[ef.step].ruled {
				shared += gain
			} else {
				own += gain
			}
		}
		if shared <= mostShared*own {
			e.apply()
			for _, ef := range e.effects {
				taken[ef.step] = true
			}
		}
	}
}
