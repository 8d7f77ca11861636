package compare

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// Rows is a log as one brain sees it.
type Rows struct {
	log    *replay.Log
	inputs int
}

// Bind matches a log's columns to a brain's inputs by name. It fails if the log
// lacks one that the brain tests and that is not optional.
func Bind(brain *runtime.Brain, log *dataset.Table) (*Rows, error) {
	def := brain.Definition()
	bound, err := replay.Bind(&def, testedInputs(&def), log)
	if err != nil {
		return nil, err
	}
	return &Rows{bound, len(def.Inputs)}, nil
}

// Inputs returns the brain's inputs on a row, reusing dst if it is large enough.
func (r *Rows) Inputs(row int, dst runtime.Inputs) runtime.Inputs {
	return r.log.Fill(slices.Grow(dst[:0], r.inputs)[:r.inputs], int32(row))
}

// State returns the place among the brain's states of the one that a row names, or -1.
func (r *Rows) State(row int) int { return int(r.log.StateAt(int32(row))) }

// A replayer is a program and a log with actions, ready to be followed.
type replayer struct {
	ctx       context.Context
	program   *unfold.Program
	log       *replay.Log
	stretches []replay.Stretch
	// entries, if set, holds where the program's shortcuts lead on each row.
	entries []int32
}

var errNoActions = errors.New("the log has no actions")

func replayBrain(ctx context.Context, brain *runtime.Brain, table *dataset.Table) (*replayer, error) {
	def, err := withLines(brain)
	if err != nil {
		return nil, err
	}
	r, err := newReplayer(ctx, unfold.Compile(&def), table)
	if err == nil && table.Action == nil {
		return nil, errNoActions
	}
	return r, err
}

func newReplayer(ctx context.Context, p *unfold.Program, table *dataset.Table) (*replayer, error) {
	log, err := replay.Bind(p.Def, testedInputs(p.Def), table)
	if err != nil {
		return nil, err
	}
	r := &replayer{ctx: ctx, program: p, log: log, stretches: log.Stretches(p)}
	log.Unordered = log.HasStates() && r.jumpsAbout() || r.fitsBetterAlone()
	return r, nil
}

// jumpsAbout reports whether so many rows change state against the brain's
// transitions that they cannot be in the order of play.
func (r *replayer) jumpsAbout() bool {
	const enough, tooMany = 5000, 0.1
	var rows, jumps float64
	r.log.NewFollower(r.program).Follow(replay.Sample(r.stretches, enough), func(s *replay.Step) {
		if rows++; s.WrongState && s.State != s.Before[0].State {
			jumps++
		}
	})
	return jumps > tooMany*rows
}

// fitsBetterAlone reports whether a log with no sign of time or order is a list of
// separate situations: a fresh agent explains clearly more of its rows than one
// that remembers the row before.
func (r *replayer) fitsBetterAlone() bool {
	const enough, margin = 5000, 0.01
	l := r.log
	if r.program.Plain || l.Action == nil || l.Started != nil || l.Results != nil || l.Dt != nil {
		return false
	}
	misses := func(unordered bool) (missed, rows float64) {
		trial := *l
		trial.Unordered = unordered
		trial.NewFollower(r.program).Follow(replay.Sample(r.stretches, enough), func(s *replay.Step) {
			if rows++; s.Odds == 0 {
				missed++
			}
		})
		return missed, rows
	}
	inOrder, rows := misses(false)
	if inOrder <= margin*rows {
		return false
	}
	alone, _ := misses(true)
	return inOrder-alone > margin*rows
}

// gather follows stretches in parallel. Each part has its own tally, from start.
func gather[Tally any](r *replayer, stretches []replay.Stretch, start func(*replay.Follower) Tally, add func(Tally, *replay.Follower, *replay.Step)) []Tally {
	router := r.log.NewRouter(r.program)
	return replay.InParts(r.ctx, stretches, func(part []replay.Stretch) Tally {
		f := r.log.NewFollower(r.program)
		f.Router = router
		tally := start(f)
		f.Follow(part, func(s *replay.Step) { add(tally, f, s) })
		return tally
	})
}

// Traffic replays a brain along a log, and counts the rows on each of its lines.
// A row that the brain could not have given counts where the brain would have been.
func Traffic(ctx context.Context, brain *runtime.Brain, log *dataset.Table) (LineRows, error) {
	def, err := withLines(brain)
	if err != nil {
		return nil, err
	}
	r, err := newReplayer(ctx, unfold.Compile(&def), log)
	if err != nil {
		return nil, err
	}
	return r.traffic(), ctx.Err()
}

func (r *replayer) traffic() LineRows {
	total := make(nodeRows, len(r.program.Nodes))
	start := func(f *replay.Follower) nodeRows {
		rows := make(nodeRows, len(total))
		f.Skim = func(arrivals []replay.Arrival) int {
			for _, a := range arrivals {
				rows[a.Place] += r.log.Weight(a.Row)
			}
			return len(arrivals)
		}
		return rows
	}
	for _, part := range gather(r, r.stretches, start, nodeRows.add) {
		floats.Add(total, part)
	}
	return total.byLine(r.program)
}

// nodeRows counts the rows that ended on each node or took each transition.
type nodeRows []float64

func (n nodeRows) add(f *replay.Follower, s *replay.Step) {
	weight := f.Log.Weight(s.Row)
	if s.Odds > 0 || len(f.Outcomes) == 1 {
		n[s.Place] += weight
	} else {
		for i := range f.Outcomes {
			n[f.Place(&f.Outcomes[i].Memory)] += weight * f.Outcomes[i].Odds
		}
	}
	for _, exit := range s.Exits {
		if exit != unfold.None {
			n[exit] += weight
		}
	}
}

// through returns the rows on or under each node.
func (n nodeRows) through(p *unfold.Program) nodeRows {
	n = slices.Clone(n)
	for id, node := range slices.Backward(p.Nodes) {
		if node.Parent != unfold.None {
			n[node.Parent] += n[id]
		}
	}
	return n
}

func (n nodeRows) byLine(p *unfold.Program) LineRows {
	lines := LineRows{}
	for id, rows := range n.through(p) {
		node := &p.Nodes[id]
		above := int32(0)
		if node.Parent != unfold.None && !borrowsLine(p, node.Parent) {
			above = p.Nodes[node.Parent].Line
		}
		if node.Head > 0 && node.Head != above {
			lines[int(node.Head)] += rows
		}
		if node.Line != node.Head && node.Line != above && !borrowsLine(p, int32(id)) {
			lines[int(node.Line)] += rows
		}
	}
	return lines
}

// borrowsLine reports whether a node's line is really that of its first branch or
// step, as an "if"'s and a block's are.
func borrowsLine(p *unfold.Program, id int32) bool {
	n := &p.Nodes[id]
	return n.Op == unfold.If || n.Op == unfold.Sequence && p.Nodes[id+1].Line == n.Line
}
