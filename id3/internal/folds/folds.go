// Package folds decides which rows of a log are held out together, so that a
// tree is never judged on near copies of the rows that it was learned from.
package folds

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/playtree/playtree/id3/internal/matrix"
)

const (
	maxFolds = 5
	// maxUnits is enough to estimate a standard error from.
	maxUnits = 50
	// runRows is about the length of a run of frames.
	runRows = 1000
)

// A Plan is a sample of a log's rows, cut into units that are independent of
// each other. Fold k holds out the units whose number is k modulo Folds.
type Plan struct {
	Order Order
	// Sample is the whole log unless that is large. In a log of counted rows,
	// a row's count is spread over several rows of the sample.
	Sample *matrix.Matrix
	// Origin holds the log's row for each of the sample's.
	Origin []int32
	// Unit holds the unit of each row of the sample.
	Unit         []uint8
	Units, Folds int
	// Partial says that the sample leaves some of the log out.
	Partial bool
}

// A Log is what is known of how rows belong together.
type Log struct {
	// Episodes and Agents hold each row's, numbered from 0, or are nil.
	Episodes, Agents []int32
	// Counted says that a row's weight is a count of independent rows.
	Counted bool
}

// Settings are what a plan needs besides the rows.
type Settings struct {
	Log
	// MaxRows is about the most rows in the sample.
	MaxRows int
	Seed    uint64
}

// New returns the plan for a log of at least one row.
func New(m *matrix.Matrix, s Settings) *Plan {
	random := rand.New(rand.NewPCG(s.Seed, 0x666f6c6473))
	p := &Plan{Order: Episodes, Partial: m.Len() > s.MaxRows}
	if !usable(s.Episodes, m.Labels) {
		p.Order = orderOf(m)
	}
	p.Origin = sample(m.Len(), s.MaxRows, p.Order.Dependent(), random)
	p.Sample = m
	if p.Partial {
		p.Sample = m.Take(p.Origin)
	}
	p.Unit = make([]uint8, len(p.Origin))
	switch {
	case p.Order == Episodes:
		p.byEpisode(s.Episodes, random)
	case p.Order == Frames:
		p.byRun()
	case s.Counted:
		p.byCount(random)
	default:
		p.byRow(random)
	}
	p.dropEmptyUnits()
	p.Folds = min(p.Units, maxFolds)
	return p
}

func (p *Plan) dropEmptyUnits() {
	var used [maxUnits]bool
	for _, unit := range p.Unit {
		used[unit] = true
	}
	var before [maxUnits]uint8
	p.Units = 0
	for unit, isUsed := range used {
		if before[unit] = uint8(p.Units); isUsed {
			p.Units++
		}
	}
	for i, unit := range p.Unit {
		p.Unit[i] = before[unit]
	}
}

// usable reports whether holding out episodes leaves enough to learn from.
func usable(episodes []int32, labels []uint16) bool {
	if episodes == nil {
		return false
	}
	sizes := make([]int, slices.Max(episodes)+1)
	for _, episode := range episodes {
		sizes[episode]++
	}
	runs, actions := actionRuns(labels) // as where each file is one action
	const mostInOne = 0.6
	return float64(slices.Max(sizes)) <= mostInOne*float64(len(episodes)) && runs > actions
}

// sample returns about most of n rows, in order: singly, or in long runs.
func sample(n, most int, inRuns bool, random *rand.Rand) []int32 {
	run := 1
	if inRuns {
		run = runRows / 2
	}
	if n <= most {
		run, most = n, n
	}
	// One run is drawn from each of equal stretches of the log.
	stretches := most / run
	rows := make([]int32, 0, stretches*run)
	for i := range stretches {
		from, to := i*n/stretches, (i+1)*n/stretches
		from += random.IntN(to - from - run + 1)
		for row := from; row < from+run; row++ {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// byEpisode gives each episode, the longest first, to the emptiest unit.
func (p *Plan) byEpisode(episodes []int32, random *rand.Rand) {
	sizes := make([]int, slices.Max(episodes)+1)
	for _, row := range p.Origin {
		sizes[episodes[row]]++
	}
	order := slices.DeleteFunc(random.Perm(len(sizes)), func(episode int) bool { return sizes[episode] == 0 })
	slices.SortStableFunc(order, func(a, b int) int { return sizes[b] - sizes[a] })
	p.Units = min(len(order), maxUnits)
	filled, unitOf := make([]int, p.Units), make([]uint8, len(sizes))
	for _, episode := range order {
		unit := slices.Index(filled, slices.Min(filled))
		filled[unit] += sizes[episode]
		unitOf[episode] = uint8(unit)
	}
	for i, row := range p.Origin {
		p.Unit[i] = unitOf[episodes[row]]
	}
}

func (p *Plan) byRun() {
	p.Units = min(max(len(p.Unit)/runRows/maxFolds, 2)*maxFolds, maxUnits)
	for i := range p.Unit {
		p.Unit[i] = uint8(i * p.Units / len(p.Unit))
	}
	if runs, actions := actionRuns(p.Sample.Labels); runs > blocksPerAction*actions {
		return
	}
	// Each action was taken only once or twice, so a fold that held out a whole
	// run of it could not learn it at all. Each is cut into parts instead.
	p.Units = min(len(p.Unit), maxUnits)
	rows, before := make([]int, p.Sample.Actions), make([]int, p.Sample.Actions)
	for _, label := range p.Sample.Labels {
		rows[label]++
	}
	for i, label := range p.Sample.Labels {
		p.Unit[i] = uint8(before[label] * p.Units / rows[label])
		before[label]++
	}
}

// byRow deals the rows of each action in turn, so that every fold has its share.
func (p *Plan) byRow(random *rand.Rand) {
	byAction := make([][]int, p.Sample.Actions)
	for _, row := range random.Perm(len(p.Unit)) {
		label := p.Sample.Labels[row]
		byAction[label] = append(byAction[label], row)
	}
	p.Units = min(len(p.Unit), maxUnits)
	for i, row := range slices.Concat(byAction...) {
		p.Unit[row] = uint8(i % p.Units)
	}
}

// byCount spreads each row's count over the units, as the rows would fall if
// they were written out. Holding out the row whole would judge the tree only on
// combinations that it had never seen.
func (p *Plan) byCount(random *rand.Rand) {
	const few = 2000
	if p.Units = maxFolds; len(p.Origin) < few {
		p.Units *= 4
	}
	var rows, origin, weights []int32
	p.Unit = nil
	for row, from := range p.Origin {
		weight := p.Sample.Weight(int32(row))
		count := max(math.Round(float64(weight)/p.Sample.Unit), 1)
		left := count
		for unit := 0; left > 0; unit++ {
			share := left
			if unit < p.Units-1 {
				share = distuv.Binomial{N: left, P: 1 / float64(p.Units-unit), Src: random}.Rand()
			}
			if left -= share; share > 0 {
				rows, origin, p.Unit = append(rows, int32(row)), append(origin, from), append(p.Unit, uint8(unit))
				weights = append(weights, int32(max(float64(weight)*share/count, 1)))
			}
		}
	}
	p.Sample, p.Origin = p.Sample.Take(rows), origin
	p.Sample.Weights = weights
}

// Fold returns the rows of the sample that fold k learns from and holds out.
func (p *Plan) Fold(k int) (learn, heldOut []int32) {
	for row, unit := range p.Unit {
		if int(unit)%p.Folds == k {
			heldOut = append(heldOut, int32(row))
		} else {
			learn = append(learn, int32(row))
		}
	}
	return learn, heldOut
}
