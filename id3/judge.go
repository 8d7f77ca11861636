package id3

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/playtree/playtree/id3/internal/folds"
	"github.com/playtree/playtree/id3/internal/playback"
	"github.com/playtree/playtree/id3/internal/tree"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/runtime"
)

// A verdict lists the rows that were judged by brains that had not learned from them.
type verdict []judged

// judged is one row of the table.
type judged struct {
	row int32
	// same says that the brain did as the log does, and right that it needed no luck for that.
	same, right bool
	weight      float64
}

// judge ticks each fold's brain along its held-out rows or, where the order of rows means
// nothing, asks its tree about each.
func (l *learned) judge() (v verdict, err error) {
	p := l.found.Play
	if p == nil || len(l.Chosen.Trees) == 0 {
		l.Chosen.HeldOut(func(row int, leaf *tree.Node, weight float64) {
			label := int(l.Labels[row])
			right := leaf.Counts.Top() == label
			v = append(v, judged{int32(l.TableRow(row)), right, right, weight / l.RowWeight[label]})
		})
		return v, nil
	}
	brains, errs := make([]*runtime.Brain, len(l.Chosen.Trees)), make([]error, len(l.Chosen.Trees))
	for k := range brains {
		brains[k], errs[k] = l.writer.fold(k)
	}
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	foldOf, parts, sequences := l.foldOfRows(), make([]verdict, len(brains)), l.ticked()
	parallel.Each(len(brains), func(k int) {
		player := playback.New(p, brains[k])
		for _, rows := range sequences {
			for len(rows) > 0 && int(foldOf[rows[len(rows)-1]]) != k {
				rows = rows[:len(rows)-1]
			}
			player.Follow(rows, func(row int32, t playback.Tick) {
				if same := t.Action == p.Action(row); int(foldOf[row]) == k {
					parts[k] = append(parts[k], judged{row, same, same && !t.Lucky, 1})
				}
			})
		}
	})
	return slices.Concat(parts...), nil
}

// ticked returns the sequences that brains are ticked along: all, or of a large log a part.
func (l *learned) ticked() (sequences [][]int32) {
	const mostRows = 100_000
	p, kept, passed := l.found.Play, 0, 0
	for _, rows := range p.Sequences {
		if kept*p.Table.Len() <= passed*mostRows {
			sequences, kept = append(sequences, rows[:min(len(rows), mostRows)]), kept+len(rows)
		}
		passed += len(rows)
	}
	return sequences
}

// foldOfRows returns, for each row of the table, a fold whose tree did not learn from it:
// that of its episode, or else of its agent's last sampled row up to it.
func (l *learned) foldOfRows() []int8 {
	t := l.Table
	foldOf, byEpisode := slices.Repeat([]int8{-1}, t.Len()), map[int32]int8{}
	for i, decision := range l.Plan.Origin {
		row := l.TableRow(int(decision))
		if foldOf[row] = int8(int(l.Plan.Unit[i]) % l.Plan.Folds); l.Plan.Order == folds.Episodes {
			byEpisode[t.Episodes[row]] = foldOf[row]
		}
	}
	for _, rows := range l.found.Play.Sequences {
		var last int8
		if first := slices.IndexFunc(rows, func(row int32) bool { return foldOf[row] >= 0 }); first >= 0 {
			last = foldOf[rows[first]]
		} else if l.Plan.Order == folds.Episodes {
			last = byEpisode[t.Episodes[rows[0]]]
		}
		for _, row := range rows {
			if foldOf[row] >= 0 {
				last = foldOf[row]
			}
			foldOf[row] = last
		}
	}
	return foldOf
}

// isClearWinner reports whether l does so well, and its draft was so much cheaper than a
// plainer one's, that learning with the plainer features would be a waste of time.
func (l *learned) isClearWinner(bits, plainerBits float64) bool {
	const muchCheaper, nearlyAlways = 0.7, 0.9
	var same tally
	for _, j := range l.verdict {
		same.add(j.same, j.weight)
	}
	return bits <= muchCheaper*plainerBits && same.share() >= nearlyAlways
}

// beats reports whether l is clearly more often right than a plainer rival, or as often and
// much smaller. Neighbouring rows stand or fall together, so it compares long stretches.
func (l *learned) beats(rival *learned) bool {
	const stretches, clearly, worthwhile, muchSmaller = 30, 2, 0.002, 0.7
	rows := l.Table.Len()
	theirs := slices.Repeat([]float64{math.NaN()}, rows)
	score := func(j judged) float64 { return map[bool]float64{true: 1}[j.right] }
	for _, j := range rival.verdict {
		theirs[j.row] = score(j)
	}
	leads, total := make([]float64, stretches), 0.0
	for _, j := range l.verdict {
		if !math.IsNaN(theirs[j.row]) {
			leads[int(j.row)*stretches/rows] += j.weight * (score(j) - theirs[j.row])
			total += j.weight
		}
	}
	lead, doubt := floats.Sum(leads), stat.StdDev(leads, nil)*math.Sqrt(stretches)
	leaves, _ := size(l.writer.def)
	rivalLeaves, _ := size(rival.writer.def)
	return lead > clearly*doubt && lead > worthwhile*total || lead >= 0 && float64(leaves) <= muchSmaller*float64(rivalLeaves)
}
