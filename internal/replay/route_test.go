package replay

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/braintest"
	"github.com/playtree/playtree/internal/unfold"
	"github.com/playtree/playtree/runtime"
)

// randomLog returns a random program, and a log in which it acts on random inputs
// and now and then does something else.
func randomLog(t *testing.T, seed uint64) (*unfold.Program, *Log) {
	brain := braintest.Brain(seed, braintest.Mixed(seed))
	def, rng := brain.Definition(), rand.New(rand.NewPCG(seed, 1))
	var csv bytes.Buffer
	recorder, err := brain.NewRecorder(&csv)
	if err != nil {
		t.Fatal(err)
	}
	agent := brain.NewAgent(1)
	for i, tick := range braintest.Script(seed, def.Inputs, 200) {
		tick.Inputs[4] = max(tick.Inputs[4], 0) // a log cannot spell an unlisted value
		step := brain.Tick(&agent, tick.Inputs, tick.Result, tick.DT)
		if i == 0 || rng.IntN(10) == 0 {
			step.Action, step.Started = "stray", true
		}
		if err := recorder.Record(runtime.Row{Inputs: tick.Inputs, Result: tick.Result, DT: tick.DT, Step: step, State: brain.State(&agent)}); err != nil {
			t.Fatal(err)
		}
	}
	if err := recorder.Flush(); err != nil {
		t.Fatal(err)
	}
	table, err := dataset.Read(t.Context(), []string{"-"}, dataset.Options{Stdin: &csv, Like: &def})
	if err != nil {
		t.Fatal(err)
	}
	log, err := Bind(&def, nil, table)
	if err != nil {
		t.Fatal(err)
	}
	return unfold.Compile(&def), log
}

// editedCopy turns some of a program's knobs, and fixes some of its tests.
func editedCopy(p *unfold.Program, rng *rand.Rand) *unfold.Program {
	edited := unfold.Compile(p.Def)
	for i := range edited.Knobs {
		if rng.IntN(3) == 0 {
			edited.Knobs[i].Value += float64(rng.IntN(5)) / 2
		}
	}
	for i := range edited.Tests {
		edited.Tests[i].Fixed, edited.Tests[i].Answer = rng.IntN(12) == 0, rng.IntN(2) == 0
	}
	return edited
}

func TestBlocksGoWhereEachRowGoes(t *testing.T) {
	var first, second Block
	for seed := range uint64(300) {
		p, log := randomLog(t, seed)
		rng := rand.New(rand.NewPCG(seed, 2))
		rows := slices.DeleteFunc(slices.Clone(log.sequences[0]), func(int32) bool { return seed%3 > 0 && rng.IntN(4) == 0 })
		stateOf := func(row int32) int32 { return max(0, log.StateAt(row)) }
		from, to := log.NewRouter(p), log.NewRouter(editedCopy(p, rng))
		from.Route(&first, rows, stateOf)
		NewDetours(from, to).Route(&second, rows, first.Entries, stateOf)
		for i, row := range rows {
			in, state := log.Fill(make(runtime.Inputs, len(p.Def.Inputs)), row), stateOf(row)
			got, want := [2]int32{first.Entries[i], second.Entries[i]}, [2]int32{from.Follow(from.Starts[state], in), to.Follow(to.Starts[state], in)}
			if got != want {
				t.Fatalf("seed %d: row %d comes to nodes %v, want %v", seed, row, got, want)
			}
		}
	}
}

func TestLeastRawIsTheFirstThatReaches(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for range 20_000 {
		scale := math.Pow10(rng.IntN(10))
		near := float64(rng.Int64N(1<<rng.IntN(34))*int64(2*rng.IntN(2)-1)) / scale
		for _, x := range []float64{near, math.Nextafter(near, 1e99), math.Nextafter(near, -1e99), math.Inf(1), math.Inf(-1)} {
			raw := leastRaw(x, scale)
			if raw <= math.MaxInt32 && float64(raw)/scale < x || raw-1 > dataset.MissingInt && float64(raw-1)/scale >= x || raw <= dataset.MissingInt {
				t.Fatalf("the least number from %v on, over %v, is not %d", x, scale, raw)
			}
		}
	}
}

func TestJudgeIfIsJudgeUnderTheChange(t *testing.T) {
	changed := 0
	for seed := range uint64(200) {
		p, log := randomLog(t, seed)
		quick, slow := log.NewFollower(p), log.NewFollower(p)
		log.NewFollower(p).Follow(log.Stretches(p), func(s *Step) {
			quick.Load(s.Row)
			slow.Load(s.Row)
			quick.WhatIf, quick.Listen, quick.Asked = unfold.AsItIs, true, nil
			quick.Judge(s)
			quick.Listen = false
			for _, asked := range quick.Asked {
				slow.WhatIf = unfold.WhatIf{Knob: unfold.None, Test: asked.Test, Answer: !asked.Answer}
				got, want := quick.JudgeIf(s, slow.WhatIf), slow.Judge(s)
				if got != want {
					t.Fatalf("seed %d, row %d, test %d: %v, want %v", seed, s.Row, asked.Test, got, want)
				}
				if got != s.Verdict {
					changed++
				}
			}
		})
	}
	if changed == 0 {
		t.Error("no change mattered")
	}
}

func TestSkimmingChangesNoOtherStep(t *testing.T) {
	skimmed := 0
	for seed := range uint64(300) {
		p, log := randomLog(t, seed)
		steps := map[int32]Step{}
		log.NewFollower(p).Follow(log.Stretches(p), func(s *Step) { steps[s.Row] = *s })
		f := log.NewFollower(p)
		met := 0
		f.Skim = func(arrivals []Arrival) int {
			for _, a := range arrivals {
				if s := steps[a.Row]; a != (Arrival{s.Row, s.Action, s.Place, s.Place, s.Decided, s.Odds == 0}) {
					t.Fatalf("seed %d: %+v, want %+v", seed, a, s)
				}
			}
			taken := min(int(arrivals[0].Row%4), len(arrivals))
			met, skimmed = met+taken, skimmed+taken
			return taken
		}
		f.Follow(log.Stretches(p), func(s *Step) {
			met++
			got, want := *s, steps[s.Row]
			if got.Before, want.Before = nil, nil; !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: %+v, want %+v", seed, got, want)
			}
		})
		if met != len(steps) {
			t.Fatalf("seed %d: met %d of %d rows", seed, met, len(steps))
		}
	}
	if skimmed == 0 {
		t.Error("no row could be skimmed")
	}
}

func TestPartingPutsEachPlaceOnItsSide(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 4))
	edges := []int64{dataset.MissingInt, dataset.MissingInt + 1, -1, 0, 1, 7, math.MaxInt32 - 1, math.MaxInt32, math.MaxInt32 + 1}
	for range 2000 {
		ints, places := make([]int32, 100), make([]uint16, rng.IntN(100))
		for i := range ints {
			ints[i] = int32(edges[rng.IntN(len(edges)-1)])
		}
		first, end := edges[1+rng.IntN(len(edges)-1)], edges[1+rng.IntN(len(edges)-1)]
		var want [2][]uint16
		for i := range places {
			places[i] = uint16(rng.IntN(len(ints)))
			side := bit(first <= int64(ints[places[i]]) && int64(ints[places[i]]) < end)
			want[side] = append(want[side], places[i])
		}
		for _, part := range []func([]int32, window, []uint16, []uint16) int{partInts, partIntsPortable} {
			parted := make([]uint16, len(places))
			passed := part(ints, window{first, max(end-first, 0)}, places, parted)
			for side, got := range [2][]uint16{parted[passed:], parted[:passed]} {
				if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want[side]))) {
					t.Fatalf("from %d to %d, side %d has %v, want %v", first, end, side, got, want[side])
				}
			}
		}
	}
}
