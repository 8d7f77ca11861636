package compare

import (
	"cmp"
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

const (
	// usualStrips is how many strips a timeline has, unless the rows that were asked for take more.
	usualStrips = 16
	// stripBeats is the most beats in a strip.
	stripBeats = 150
)

// A Timeline is a bounded choice of the lives in a log, explained from moment to moment.
type Timeline struct {
	// Lives counts all those in the log.
	Lives int
	// Strips come the most wanted first: those with the rows that were asked for, in that order.
	Strips []Strip
}

// A Strip is one agent's life, or one part of a long one.
type Strip struct {
	// Life counts the log's lives from 0. Part counts this life's Parts from 0.
	Life, Part, Parts int
	Beats             []Beat
	// End is the time at which the last beat is over.
	End float64
}

// A Beat is a moment at which the action, the state or the line changes, or at which play
// begins or ceases to stray. A row that was asked for is a beat too.
type Beat struct {
	*Explanation
	// Row has the beat's inputs.
	Row int
	// Node is where its path ends in the lowered brain, and Past has the values of that brain's
	// readings: what it remembers.
	Node int
	Past []float64
}

// Lives explains some lives of a log as [Why] would: those that have the given rows, such as
// each [Finding.Row], and others that are spread evenly over the log. It returns nil for a log
// whose rows are in no order.
func Lives(ctx context.Context, brain *runtime.Brain, log *dataset.Table, rows []int) (*Timeline, error) {
	play, err := playOf(ctx, brain, log)
	if err != nil || !isInOrder(play) {
		return nil, err
	}
	c := chronicler{model: play.Design(), times: timeline.Times(play.Table), asked: map[int32]int{}}
	for rank, row := range slices.Backward(rows) {
		c.asked[int32(row)] = rank
	}
	lives := log.Lives()
	var plans []*stripPlan
	for _, life := range c.chooseLives(lives) {
		plans = append(plans, c.cut(life, lives[life])...)
	}
	slices.SortStableFunc(plans, func(a, b *stripPlan) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.turn, b.turn))
	})
	plans = plans[:min(len(plans), max(usualStrips, len(rows)))]
	return &Timeline{Lives: len(lives), Strips: lists.Map(plans, c.explain)}, ctx.Err()
}

// isInOrder reports whether anything shows that one row follows another. Nothing does in a truth table.
func isInOrder(play *replay.Play) bool {
	hasLives := play.Dt != nil || play.Episodes != nil || play.Agents != nil
	return !play.Unordered && (hasLives || play.PerFrame && play.Weights == nil)
}

// A chronicler finds the beats of lives, and explains those that are shown.
type chronicler struct {
	model *replay.Model
	times []float64
	// asked ranks the rows that were asked for, from 0.
	asked map[int32]int
}

// A stripPlan is a strip that is yet to be explained.
type stripPlan struct {
	Strip
	beats []replay.Mark
	// rank is the best among its beats, or past all ranks if none was asked for.
	rank int
	// turn orders the parts of a life so that any first few are spread over it.
	turn int
}

func (c *chronicler) isAsked(row int32) bool {
	_, asked := c.asked[row]
	return asked
}

// chooseLives returns the positions of the lives to follow, in order.
func (c *chronicler) chooseLives(lives []dataset.Life) (chosen []int) {
	for i, life := range lives {
		if slices.ContainsFunc(life.Rows, c.isAsked) {
			chosen = append(chosen, i)
		}
	}
	// One is drawn from each equal share, since even steps would keep meeting the same agent of each match.
	dice := rand.New(rand.NewPCG(1, 1))
	for i := range usualStrips {
		if from, to := i*len(lives)/usualStrips, (i+1)*len(lives)/usualStrips; to > from {
			chosen = append(chosen, from+dice.IntN(to-from))
		}
	}
	slices.Sort(chosen)
	return slices.Compact(chosen)
}

// cut finds the beats of a life, and shares them out evenly among strips.
func (c *chronicler) cut(life int, rows dataset.Life) (plans []*stripPlan) {
	var beats []replay.Mark
	var last, beforeLast replay.Step
	c.model.Marks(rows, recentDecisions, func(m replay.Mark) {
		if beats == nil {
			last = m.Step
		}
		if beats == nil || isBeat(&last, &m.Step) || c.isAsked(m.Row) {
			beats = append(beats, m)
		}
		last, beforeLast = m.Step, last
	})
	starts := lists.Map(beats, func(m replay.Mark) float64 { return c.times[m.Deed] })
	starts = append(starts, 2*c.times[last.Deed]-c.times[beforeLast.Deed])
	parts := (len(beats) + stripBeats - 1) / stripBeats
	for part := range parts {
		from, to := part*len(beats)/parts, (part+1)*len(beats)/parts
		plan := &stripPlan{beats: beats[from:to], rank: len(c.times)}
		plan.Strip = Strip{Life: life, Part: part, Parts: parts, End: starts[to]}
		for _, m := range plan.beats {
			if rank, asked := c.asked[m.Row]; asked {
				plan.rank = min(plan.rank, rank)
			}
		}
		plans = append(plans, plan)
	}
	// Read backwards, the numbers in binary go 0, a half, a quarter, three quarters and so on.
	spread := func(p *stripPlan) uint32 { return bits.Reverse32(uint32(p.Part)) }
	slices.SortFunc(plans, func(a, b *stripPlan) int { return cmp.Compare(spread(a), spread(b)) })
	for turn, plan := range plans {
		plan.turn = turn
	}
	return plans
}

func isBeat(last, s *replay.Step) bool {
	strays, strayed := s.Fault >= replay.Overstayed, last.Fault >= replay.Overstayed
	moved := s.After.Leaf != last.After.Leaf || s.After.State != last.After.State
	return s.Action != last.Action || strays != strayed || moved && !strays
}

func (c *chronicler) explain(plan *stripPlan) Strip {
	plan.Beats = lists.Map(plan.beats, func(m replay.Mark) Beat {
		told := c.model.Narrate(&m.Step)
		return Beat{explain(c.model, m, c.times), int(m.Row), int(told.Node), told.Past}
	})
	return plan.Strip
}
