package contrast

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
)

// stratify cuts all the rows into strata, and returns the stratum of each.
func (p *Play) stratify(all []int32) (stratumOf []int) {
	const fewestRows, mostStrata = 40, 500
	// A session's own setting may tell who played, and so hide what that person does.
	axes := slices.DeleteFunc(slices.Clone(p.Axes), func(a *Axis) bool { return !a.Tested && !p.changesInSessions(a) })
	stratumOf, count := make([]int, len(all)), 0
	var grow func(rows []int32)
	grow = func(rows []int32) {
		if split := p.bestSplit(axes, rows, max(fewestRows, len(all)/mostStrata)); split.Axis != nil {
			grow(Region{split.opposite()}.among(rows))
			grow(Region{split}.among(rows))
			return
		}
		for _, row := range rows {
			stratumOf[row] = count
		}
		count++
	}
	grow(all)
	return stratumOf
}

func (p *Play) changesInSessions(a *Axis) bool {
	last := map[int]uint8{}
	for row, session := range p.Sessions {
		if bin, met := last[session]; met && bin != a.bins[row] {
			return true
		}
		last[session] = a.bins[row]
	}
	return false
}

// bestSplit returns the split that tells most of the action within each set, or one without an axis.
// Each side must hold a third of the sessions, or else a stratum would follow a few people's habits.
func (p *Play) bestSplit(axes []*Axis, rows []int32, fewestRows int) (best Condition) {
	const leastGain = 6.0 // in Gini impurity times rows, which chance seldom gives
	most, cells, sessions := leastGain, p.Sets*p.Kinds, min(len(p.SetOf), 64)
	isPure := !slices.ContainsFunc(rows, func(row int32) bool { return p.Actions[row] != p.Actions[rows[0]] })
	if len(rows) < 2*fewestRows || isPure {
		return best
	}
	for _, a := range axes {
		within := a.sums(rows, cells+sessions, func(row int32, counts []float64) {
			counts[p.SetOf[p.Sessions[row]]*p.Kinds+p.Actions[row]]++
			counts[cells+p.Sessions[row]%sessions]++
		})
		// purity is that of one side's actions, summed over the sets.
		purity := func(c Condition) (sum float64) {
			counts := within(c)
			met := floats.Count(func(rows float64) bool { return rows > 0 }, counts[cells:])
			if met < max(2, sessions/3) || floats.Sum(counts[:cells]) < float64(fewestRows) {
				return math.NaN()
			}
			for actions := range slices.Chunk(counts[:cells], p.Kinds) {
				sum += odds.Ratio(floats.Dot(actions, actions), floats.Sum(actions))
			}
			return sum
		}
		unsplit := purity(Condition{to: a.missing + 1})
		for _, c := range a.conditions {
			if isCut := c.from == 0 || c.from == a.missing || a.Labels != nil; !isCut || c.not {
				continue
			}
			gain := purity(c) + purity(c.opposite()) - unsplit
			if !a.Tested {
				gain /= 2
			}
			if gain > most {
				best, most = c, gain
			}
		}
	}
	return best
}

// A stratum is rows in like situations. odds holds each action's share of them, and sets each set's.
type stratum struct{ odds, sets []float64 }

// A pass is one search, on the rows that no difference has explained.
type pass struct {
	*Play
	rows   []int32
	strata []stratum
	// stratumOf and mass are by row of the play.
	stratumOf []int
	mass      []float64
}

// newPass fills the strata with some rows. The sessions that were in a stratum have about the
// same mass there, since how long people stay in a situation depends on what they do in it.
func (p *Play) newPass(stratumOf []int, rows []int32) *pass {
	const brief = 0.125 // of the usual stay, at which a session counts half
	r := &pass{Play: p, rows: rows, stratumOf: stratumOf, mass: make([]float64, len(stratumOf))}
	members := make([][]int32, slices.Max(stratumOf)+1)
	for _, row := range rows {
		members[stratumOf[row]] = append(members[stratumOf[row]], row)
	}
	r.strata = lists.Map(members, func(rows []int32) stratum {
		stays := map[int]float64{}
		for _, row := range rows {
			stays[p.Sessions[row]]++
		}
		s, usual := stratum{make([]float64, p.Kinds), make([]float64, p.Sets)}, float64(len(rows))/float64(len(stays))
		total := 0.0
		for _, row := range rows {
			r.mass[row] = usual * (1 + brief) / (stays[p.Sessions[row]] + usual*brief)
			s.odds[p.Actions[row]] += r.mass[row]
			s.sets[p.SetOf[p.Sessions[row]]] += r.mass[row]
			total += r.mass[row]
		}
		share := func(mass float64) float64 { return odds.Ratio(mass, total) }
		return stratum{lists.Map(s.odds, share), lists.Map(s.sets, share)}
	})
	return r
}

func (r *pass) stratum(row int32) *stratum { return &r.strata[r.stratumOf[row]] }

// residual returns 1 if a row has an action, less the odds of that in its stratum.
func (r *pass) residual(row int32, action int) float64 {
	return float64(cell.Bit(r.Actions[row] == action)) - r.stratum(row).odds[action]
}

// variance returns that of a residual, were the stratum's odds dice.
func (r *pass) variance(row int32, action int) float64 {
	odds := r.stratum(row).odds[action]
	return odds * (1 - odds)
}

// weight returns a row's mass times the other side's share of its stratum, where the sides are
// a set and the rest.
func (r *pass) weight(row int32, set int) float64 {
	share := r.stratum(row).sets[set]
	if r.SetOf[r.Sessions[row]] == set {
		share = 1 - share
	}
	return r.mass[row] * share
}
