// Package folds decides which rows of a log are held out together, so that a
// tree is never judged on near copies of the rows that it was learned from.
//
// Rows are judged along each agent's own sequence. Episodes are held out whole where
// there are enough, and otherwise long stretches of frames that cut no long run of
// one action. Whatever repeats earlier play goes with what it repeats.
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
	// A run may be cut if shortRuns of it fit in a unit.
	shortRuns = 10
	// mostInOne is the largest share of the rows that is held out as one episode or run.
	mostInOne = 0.6
)

// A Plan is a sample of a log's rows, cut into units that are independent of
// each other. Fold k holds out the units whose number is k modulo Folds.
type Plan struct {
	Order Order
	// Sample is the whole log unless that is large, with each agent's rows together.
	// In a log of counted rows, a row's count is spread over several of the sample.
	Sample *matrix.Matrix
	// Origin holds the log's row for each of the sample's.
	Origin []int32
	// Unit holds the unit of each row of the sample.
	Unit         []uint8
	Units, Folds int
	// Partial says that the sample leaves some of the log out.
	Partial bool
	// Copies is how many rows there are for each that is no near copy of another.
	Copies float64
	// Unbroken says that the log is hardly more than one run of each action.
	Unbroken bool
	// fewRuns says that most rows lie in runs that had to be cut.
	fewRuns bool
}

// A Log is what is known of how rows belong together.
type Log struct {
	// Episodes and Agents hold each row's, numbered from 0, or are nil.
	Episodes, Agents []int32
	// Counted says that a row's weight is a count of independent rows.
	Counted bool
	// Frames says that a clock shows the rows to be successive frames.
	Frames bool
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
	all, order := arrange(m, s.Log)
	p := &Plan{Order: order, Partial: m.Len() > s.MaxRows, Sample: m, Copies: 1}
	p.Origin = sample(all.rows, s.MaxRows, order.Dependent(), random)
	if p.Partial || !slices.IsSorted(p.Origin) {
		p.Sample = m.Take(p.Origin)
	}
	p.Unit = make([]uint8, len(p.Origin))
	if s.Counted && !order.Dependent() {
		p.byCount(random)
	} else {
		p.byKind(m, all.Log, random)
	}
	p.dropEmptyUnits()
	p.Folds = min(p.Units, maxFolds)
	return p
}

// byKind deals the sample of m into units, as suits its order.
func (p *Plan) byKind(m *matrix.Matrix, log Log, random *rand.Rand) {
	runs := slices.Collect(sequences{log, p.Origin}.runs(m.Labels))
	original, copies := originals(p.Sample, runs, p.Order)
	p.Copies = float64(len(p.Origin)) / float64(len(p.Origin)-copies)
	if p.Order == Episodes && p.byEpisode(log.Episodes, original, random) {
		return
	}
	if p.Order.Dependent() {
		// Agents that act alike at one time are held out together.
		if sticky(m, ActionRuns(m.Labels)) {
			slices.SortStableFunc(runs, func(a, b run) int { return int(p.Origin[a.from] - p.Origin[b.from]) })
		}
		p.Order = Frames
		p.byRun(runs, original)
	} else {
		p.byRow(random)
	}
	for row, from := range original {
		p.Unit[row] = p.Unit[from]
	}
}

// Describe says how rows were held out: by "episodes", "runs" or "rows", and in words
// that complete "held out: ...".
func (p *Plan) Describe() (method, text string) {
	switch p.Order {
	case Episodes:
		method, text = "episodes", "whole episodes"
	case Frames:
		method, text = "runs", "long runs of rows, as neighbouring rows are alike"
		if p.fewRuns {
			text = "parts of a few long runs of one action, which flatters the tree; log more play"
		}
	case SortedByAction:
		method, text = "rows", "random rows, as the log is only sorted by action"
	case Listed:
		method, text = "rows", "random rows, as the log only lists its cases in order"
	case Independent:
		method, text = "rows", "random rows, as they look independent"
	}
	if p.Copies > 1 {
		text += "; near copies together"
	}
	return method, text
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

// sample returns about most of the rows, in order: singly, or in long runs.
func sample(rows []int32, most int, inRuns bool, random *rand.Rand) []int32 {
	if len(rows) <= most {
		return rows
	}
	run := 1
	if inRuns {
		run = runRows / 2
	}
	// One run is drawn from each of equal stretches of the log.
	stretches := most / run
	picked := make([]int32, 0, stretches*run)
	for i := range stretches {
		from, to := i*len(rows)/stretches, (i+1)*len(rows)/stretches
		picked = append(picked, rows[from+random.IntN(to-from-run+1):][:run]...)
	}
	return picked
}

// byEpisode gives each episode with its near copies, the longest first, to the
// emptiest unit. It reports whether that leaves enough to learn from.
func (p *Plan) byEpisode(episodes, original []int32, random *rand.Rand) bool {
	groups := make([]int32, len(p.Origin))
	for i, row := range p.Origin {
		groups[i] = episodes[row]
	}
	sizes := make([]int, slices.Max(groups)+1)
	joined := joinEpisodes(groups, original, len(sizes))
	for i, episode := range groups {
		groups[i] = joined[episode]
		sizes[groups[i]]++
	}
	if float64(slices.Max(sizes)) > mostInOne*float64(len(groups)) || p.splitsActions(groups) {
		return false
	}
	order := slices.DeleteFunc(random.Perm(len(sizes)), func(group int) bool { return sizes[group] == 0 })
	slices.SortStableFunc(order, func(a, b int) int { return sizes[b] - sizes[a] })
	p.Units = min(len(order), maxUnits)
	filled, unitOf := make([]int, p.Units), make([]uint8, len(sizes))
	for _, group := range order {
		unit := slices.Index(filled, slices.Min(filled))
		filled[unit] += sizes[group]
		unitOf[group] = uint8(unit)
	}
	for i, group := range groups {
		p.Unit[i] = unitOf[group]
	}
	return true
}

// splitsActions reports whether much of the play is of actions that only one group of rows has.
// No tree could learn those without that group.
func (p *Plan) splitsActions(groups []int32) bool {
	const much = 0.5
	groupOf, shared := slices.Repeat([]int32{-1}, p.Sample.Actions), make([]bool, p.Sample.Actions)
	for row, label := range p.Sample.Labels {
		shared[label] = shared[label] || groupOf[label] >= 0 && groupOf[label] != groups[row]
		groupOf[label] = groups[row]
	}
	alone := 0
	for _, label := range p.Sample.Labels {
		if !shared[label] {
			alone++
		}
	}
	return float64(alone) > much*float64(len(groups))
}

// byRun cuts the runs, in their order, into stretches with equally many rows that
// are no copies. A run stays whole unless it is too short to matter. But where runs are
// very few, or one has most of its action's rows, a fold that held it out could not
// learn it at all. It is then cut into parts.
func (p *Plan) byRun(runs []run, original []int32) {
	fresh := func(r run) (rows int) {
		for row := r.from; row < r.to; row++ {
			if original == nil || original[row] == row {
				rows++
			}
		}
		return rows
	}
	labels, rowsOf, all, before, cut := p.Sample.Labels, make([]int, p.Sample.Actions), 0, 0, 0
	for _, r := range runs {
		rows := fresh(r)
		rowsOf[labels[r.from]] += rows
		all += rows
	}
	p.Units = min(max(all/runRows/maxFolds, 2)*maxFolds, maxUnits)
	for _, r := range runs {
		rows, length := fresh(r), int(r.to-r.from)
		alone := len(runs) <= blocksPerAction*len(rowsOf) || float64(rows) > mostInOne*float64(rowsOf[labels[r.from]])
		if alone {
			cut += rows
		}
		for i := range length {
			at := before + rows/2
			switch {
			case alone:
				at = i * all / length
			case rows*shortRuns*p.Units < all:
				at = before + i*rows/length
			}
			p.Unit[int(r.from)+i] = uint8(min(at*p.Units/all, p.Units-1))
		}
		before += rows
	}
	p.fewRuns, p.Unbroken = cut > all/2, len(runs) <= len(rowsOf)+1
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
	learn = make([]int32, 0, len(p.Unit))
	for row, unit := range p.Unit {
		if int(unit)%p.Folds == k {
			heldOut = append(heldOut, int32(row))
		} else {
			learn = append(learn, int32(row))
		}
	}
	return learn, heldOut
}
