package contrast

import (
	"cmp"
	"slices"

	"github.com/playtree/playtree/internal/lists"
)

// mostConditions is the most that a region has.
const mostConditions = 3

// A candidate is one action in one region.
type candidate struct {
	action int
	where  Region
	// spread says how much more the sessions differ there than dice would make them.
	spread float64
}

func bySpread(a, b candidate) int { return cmp.Compare(b.spread, a.spread) }

// candidates lists the regions in which sessions differ most, without a look at the sets.
func (r *pass) candidates() []candidate {
	const narrowed, most, beside = 6, 150, 3
	var anywhere, last, all []candidate
	for action := range r.Kinds {
		anywhere = append(anywhere, candidate{action: action})
		last = append(last, r.narrow(anywhere[action], beside)...)
	}
	for range mostConditions - 1 {
		slices.SortStableFunc(last, bySpread)
		seeds := last[:min(len(last), narrowed)]
		all, last = append(all, last...), nil
		for _, seed := range seeds {
			if found := r.narrow(seed, 1); len(found) > 0 {
				last = append(last, slices.MinFunc(found, bySpread))
			}
		}
	}
	all = append(all, last...)
	slices.SortStableFunc(all, bySpread)
	return append(all[:min(len(all), most)], anywhere...)
}

// narrow returns, for each axis that a candidate leaves free, so many of the conditions that
// give it most spread, if that is more than it has. Those do not overlap. The spread is a
// chi-squared of the sessions' residuals.
func (r *pass) narrow(c candidate, count int) (found []candidate) {
	rows := slices.DeleteFunc(c.where.among(r.rows), func(row int32) bool { return r.variance(row, c.action) == 0 })
	for _, a := range r.Axes {
		if len(rows) == 0 || c.where.limits(a) {
			continue
		}
		within := a.sums(rows, 2*len(r.SetOf), func(row int32, sums []float64) {
			sums[2*r.Sessions[row]] += r.residual(row, c.action)
			sums[2*r.Sessions[row]+1] += r.variance(row, c.action)
		})
		scored := lists.Map(a.conditions, func(w Condition) candidate {
			spread := 0.0
			for sums := range slices.Chunk(within(w), 2) {
				// One more in the divisor keeps a few rows of a rare action from counting for much.
				if residual, variance := sums[0], sums[1]; variance > 1e-9 {
					spread += (residual*residual - variance) / (variance + 1)
				}
			}
			return candidate{c.action, c.where.and(w), spread}
		})
		scored = slices.DeleteFunc(scored, func(x candidate) bool { return x.spread <= c.spread })
		for left := count; left > 0 && len(scored) > 0; left-- {
			best := slices.MinFunc(scored, bySpread)
			found = append(found, best)
			scored = slices.DeleteFunc(scored, func(x candidate) bool {
				w, taken := x.where[len(c.where)], best.where[len(c.where)]
				return w.from < taken.to && taken.from < w.to
			})
		}
	}
	return found
}

// fit moves the edges of a region to where a set differs most from the others, and adds or
// drops conditions for as long as that tells clearly more.
func (r *pass) fit(set, action int, where Region) Region {
	const passes, clearly = 2, 1.2
	where = slices.Clone(where)
	for range passes {
		for i := 0; i < len(where); i++ {
			others := slices.Delete(slices.Clone(where), i, i+1)
			best, with, without := r.bestCondition(others.among(r.rows), set, action, where[i].Axis)
			if where[i] = best; with < clearly*without {
				where, i = others, i-1
			}
		}
		rows, added, most := where.among(r.rows), where, 0.0
		for _, a := range r.Axes {
			if len(where) == mostConditions || where.limits(a) {
				continue
			}
			if best, with, without := r.bestCondition(rows, set, action, a); with > max(most, clearly*without) {
				added, most = where.and(best), with
			}
		}
		where = added
	}
	return where
}

// bestCondition returns the condition on an axis under which a set differs most from the
// others on some rows. with and without score that difference, under it and on all the rows.
func (r *pass) bestCondition(rows []int32, set, action int, a *Axis) (best Condition, with, without float64) {
	const plainer = 1.05 // a condition that is open at an end reads better, and so may tell a little less
	within := a.sums(rows, 2, func(row int32, sums []float64) {
		lead := r.weight(row, set) * r.residual(row, action)
		if r.SetOf[r.Sessions[row]] != set {
			lead = -lead
		}
		sums[0], sums[1] = sums[0]+lead, sums[1]+r.weight(row, set)
	})
	score := func(c Condition) float64 {
		sums := within(c)
		return sums[0] * sums[0] / (sums[1] + 1)
	}
	worth := func(c Condition) float64 {
		if c.from == 0 || c.to == a.missing {
			return plainer * score(c)
		}
		return score(c)
	}
	best = slices.MaxFunc(a.conditions, func(x, y Condition) int { return cmp.Compare(worth(x), worth(y)) })
	return best, score(best), score(Condition{to: a.missing + 1})
}
