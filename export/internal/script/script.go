// Package script makes test vectors: ticks of a brain, with what the Go runtime's
// interpreter gives on each.
package script

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/playtree/playtree/export/internal/tuning"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/runtime"
)

// GoOn is the Seed of a tick that goes on with the same agent.
const GoOn = -1

// A Tick is one call of Tick, and of Decide before it.
type Tick struct {
	// Seed and Entry make a new agent in that state, unless Seed is GoOn.
	Seed, Entry int
	Inputs      runtime.Inputs
	Result      runtime.Result
	DT          float64
	// Tuning is nil for the brain's own numbers.
	Tuning *Tuning

	// What the runtime gives. Action and Decision are indexes of actions, the second
	// for the state before the tick; Previous is the value for the input of that name.
	Action, State, Decision int
	Started                 bool
	Instants                []int
	Previous                float64
	Path                    string
	Picks                   map[string]int     // the position that each gives, or -1
	Sent                    map[string]float64 // by control
}

// A Tuning has a value for each of a program's numbers, and a file that gives them.
type Tuning struct {
	Values []float64
	Text   string
}

// Run fills in what the runtime gives on each tick. The first must make an agent.
func Run(b *runtime.Brain, ticks []Tick) {
	p := lowering.Of(b)
	var memory core.Memory
	for i := range ticks {
		t := &ticks[i]
		if t.Seed != GoOn {
			memory = p.Fresh(int32(t.Entry), core.NewDice(uint32(t.Seed)))
		}
		t.Decision = b.Decide(int(memory.State), t.Inputs).Index
		t.run(p, &memory)
	}
}

func (t *Tick) run(p *lowering.Lowered, memory *core.Memory) {
	s := core.Scope{
		Program: p.Program, In: t.Inputs, Past: make([]float64, len(p.Readings)), Tuned: p.Values,
		Dt: core.Micros(t.DT), Memory: memory, Found: &core.Found{},
	}
	if t.Tuning != nil {
		s.Tuned = t.Tuning.Values
	}
	for _, slot := range p.Slots {
		if slot.Started && memory.Clock == 0 { // as in an agent of the brain that has these numbers
			memory.Cells[slot.Cell] = core.Micros(s.Tuned[slot.Least])
		}
	}
	mayLast := memory.Action != core.None && p.Actions[memory.Action].Lasts != core.None && t.Result != runtime.Failure
	t.Started = s.Tick(core.Result(t.Result))
	t.Action, t.State = int(memory.Action), int(memory.State)
	t.Instants = lists.Map(memory.Steps[:memory.StepCount], func(step uint8) int { return int(step) })
	t.Path = p.Path(memory.State, memory.Leaf)
	t.Previous, t.Picks, t.Sent = math.NaN(), map[string]int{}, map[string]float64{}
	if memory.Cells[core.PreviousCell] != 0 && !mayLast {
		t.Previous = float64(memory.Cells[core.PreviousCell] - 2)
	}
	for id, scan := range p.Scans {
		if t.Picks[scan.Name] = core.None; !math.IsNaN(s.Scanned(int32(id))) {
			t.Picks[scan.Name] = int(s.Scanned(int32(id)))
		}
	}
	if t.Action != core.None {
		for _, send := range p.Def.Actions[t.Action].Sends {
			t.Sent[send.Name] = send.Value
		}
	}
}

// A maker knows which values matter to a brain.
type maker struct {
	*lowering.Lowered
	rng    *rand.Rand
	values map[*runtime.Input][]float64
	times  []float64
}

// Make returns ticks for b, the same each time: first up to probes that try each
// test at, just below and just above its threshold, and then walk ticks on which
// inputs, and now and then the brain's numbers, change at random.
func Make(b *runtime.Brain, probes, walk int) []Tick {
	m := maker{Lowered: lowering.Of(b), rng: rand.New(rand.NewPCG(b.Hash(), 1))}
	m.gatherValues()
	ticks := append(m.probes(probes), m.walk(walk, tuning.Of(b))...)
	Run(b, ticks)
	return ticks
}

// An agent of a walk lives for lifeTicks. The numbers change every tuningTicks, so
// mostly in the middle of a life, and every other time back to the brain's own.
const lifeTicks, tuningTicks = 50, 35

func (m *maker) walk(count int, sheet *tuning.Sheet) []Tick {
	results := []runtime.Result{
		runtime.Running, runtime.Running, runtime.Running, runtime.Success, runtime.Success, runtime.Failure,
	}
	ticks := make([]Tick, count)
	var numbers *Tuning
	for i := range ticks {
		if i%lifeTicks == 0 {
			ticks[i] = m.fresh(i/lifeTicks%len(m.States), m.anyInputs())
		} else {
			in := slices.Clone(ticks[i-1].Inputs)
			// Inputs mostly stand still, so that sequences get to their ends.
			for len(in) > 0 && m.rng.IntN(5) < 2 {
				in = m.change(in, m.rng.IntN(len(m.Def.Inputs)))
			}
			ticks[i] = Tick{Seed: GoOn, Inputs: in, Result: pick(m.rng, results), DT: pick(m.rng, m.times)}
		}
		if i%tuningTicks == 0 {
			if numbers = nil; i/tuningTicks%2 == 1 {
				numbers = m.retune(sheet)
			}
		}
		ticks[i].Tuning = numbers
	}
	return ticks
}

// maxRetuned keeps a tuning's text inside every compiler's limit on a string.
const maxRetuned = 40

// retune changes some of the numbers, to values that exported code takes.
func (m *maker) retune(sheet *tuning.Sheet) *Tuning {
	t := &Tuning{Values: slices.Clone(m.Values), Text: "shape = " + sheet.Shape}
	for _, i := range m.rng.Perm(len(sheet.Entries))[:min(len(sheet.Entries), maxRetuned)] {
		e := sheet.Entries[i]
		switch {
		case e.Kinds == core.AsOperand:
			e.Value = pick(m.rng, []float64{0, 0.3, 1, -2.5, math.Round(math.Mod(e.Value, 1e6)) + 1})
		case core.Micros(e.Value) == 0:
			continue
		case e.Kinds == core.AsWeight:
			e.Value = min(e.Value, float64(m.rng.IntN(4)))
		case e.Kinds&core.AsCount != 0:
			e.Value = float64(m.rng.IntN(4))
		default:
			e.Value = pick(m.rng, []float64{0, 0.1, 0.5, 1.25, 3})
		}
		before := t.Values[e.ID]
		if t.Values[e.ID] = e.Value; m.canRoll(t.Values) {
			t.Text += "\n" + e.Line()
		} else {
			t.Values[e.ID] = before
		}
	}
	return t
}

func (m *maker) canRoll(values []float64) bool {
	hasWeight := func(child int32) bool { return values[m.Nodes[child].Weight] > 0 }
	return !slices.ContainsFunc(m.Nodes, func(n core.Node) bool {
		return n.Kind == core.Roll && !slices.ContainsFunc(n.Children, hasWeight)
	})
}

func pick[T any](rng *rand.Rand, list []T) T { return list[rng.IntN(len(list))] }
