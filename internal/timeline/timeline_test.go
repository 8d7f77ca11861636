package timeline_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/timeline"
)

// play logs random choices among a commit action of 0.4 s, one of 1 s that is cut
// short a third of the time, an instant one and an endless one.
func play(t *testing.T, seed uint64, dt func(*rand.Rand) float64) (*dataset.Table, []bool) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	var actions []string
	var dts []float64
	var starts []bool
	step, last := dt(random), ""
	for range 600 {
		name, seconds := "slash", 0.4
		switch roll := random.IntN(4); {
		case roll == 0 && last != "chase":
			name, seconds = "chase", 0.05+2*random.ExpFloat64()
		case roll == 1 && last != "taunt":
			name, seconds = "taunt", min(3*random.Float64(), 1)
		case roll == 2 && last != "fire":
			name, seconds = "fire", 0
		}
		for elapsed := 0.0; elapsed == 0 || elapsed < seconds-1e-9; elapsed += step {
			actions, dts, starts = append(actions, name), append(dts, step), append(starts, elapsed == 0)
			step = dt(random)
		}
		last = name
	}
	table, err := dataset.New(dataset.Words("action", actions))
	if err != nil {
		t.Fatal(err)
	}
	table.Dt = dts
	return table, starts
}

func TestLengthsAndStartsAreFound(t *testing.T) {
	for name, c := range map[string]struct {
		dt     func(*rand.Rand) float64
		missed float64
	}{
		"20 a second": {func(*rand.Rand) float64 { return 0.05 }, 0},
		"60 a second": {func(*rand.Rand) float64 { return 1.0 / 60 }, 0},
		"unsteady":    {func(r *rand.Rand) float64 { return 0.02 + 0.01*r.Float64() }, 0.15},
	} {
		for seed := range uint64(5) {
			table, want := play(t, seed, c.dt)
			log := timeline.New(table)
			lengths := log.Lengths()
			chase, fire, slash, taunt := lengths[0], lengths[1], lengths[2], lengths[3]
			if chase.Kind != timeline.Endless || fire.Kind != timeline.Instant ||
				slash.Kind != timeline.Timed || !slash.Commit || math.Abs(slash.Seconds-0.4) > log.Frame ||
				taunt.Kind != timeline.Timed || taunt.Commit || math.Abs(taunt.Seconds-1) > log.Frame {
				t.Errorf("%s, seed %d: lengths %+v", name, seed, lengths)
			}
			var missed, found float64
			for row, start := range log.Starts(lengths) {
				if start {
					found++
				} else if want[row] {
					missed++
				}
			}
			if found != 600 || missed > c.missed*600 {
				t.Errorf("%s, seed %d: %v starts of 600, and %v on the wrong row", name, seed, found, missed)
			}
		}
	}
}

func TestRunsOfAnyLengthAreEndless(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 2))
		usual := 3 + 30*random.Float64()*random.Float64()
		var actions []string
		for run := range 14 + random.IntN(400) {
			rows := 1 + int(usual*random.ExpFloat64())
			if seed%2 == 0 {
				rows = 1 + int(usual*(1+2*random.Float64()))
			}
			actions = append(actions, slices.Repeat([]string{[]string{"a", "b"}[run%2]}, rows)...)
		}
		table, _ := dataset.New(dataset.Words("action", actions))
		for _, n := range timeline.New(table).Lengths() {
			if n.Kind == timeline.Timed {
				t.Errorf("seed %d, runs of about %.1f rows: %+v", seed, usual, n)
			}
		}
	}
}

func TestALagKeepsAgentsApart(t *testing.T) {
	table, _ := dataset.New(dataset.Words("action", []string{"a", "x", "b", "y", "c", "z"}), dataset.Numbers("n", []float64{0, 1, 2, 3, 4, 5}))
	table.Agents = []int32{0, 1, 0, 1, 0, 1}
	shifted, rows := timeline.Retime(table, timeline.Timing{Lag: 1})
	var got []string
	for row := range shifted.Len() {
		got = append(got, shifted.Inputs[0].Text(row)+shifted.Action.Text(row))
	}
	if want := []string{"0b", "1y", "2c", "3z"}; !slices.Equal(got, want) || !slices.Equal(rows, []int32{0, 1, 2, 3}) {
		t.Errorf("got %v from rows %v, want %v", got, rows, want)
	}
}

func TestAPeriodKeepsTheRowsOnWhichAgentsThink(t *testing.T) {
	actions := strings.Split("aaaabbbcccccc", "")
	table, _ := dataset.New(dataset.Words("action", actions))
	table.Dt = slices.Repeat([]float64{0.5}, len(actions))
	for _, c := range []struct {
		timing  timeline.Timing
		rows    []int32
		actions string
		dt      []float64
	}{
		{timeline.Timing{Period: 3}, []int32{1, 4, 7, 10}, "abcc", []float64{1, 1.5, 1.5, 1.5}},
		{timeline.Timing{Period: 3, Lag: 2}, []int32{2, 5, 8}, "bcc", []float64{1.5, 1.5, 1.5}},
	} {
		retimed, rows := timeline.Retime(table, c.timing)
		got := ""
		for row := range retimed.Len() {
			got += retimed.Action.Text(row)
		}
		if !slices.Equal(rows, c.rows) || got != c.actions || !slices.Equal(retimed.Dt, c.dt) {
			t.Errorf("%+v: rows %v, actions %s, dt %v", c.timing, rows, got, retimed.Dt)
		}
	}
}

func TestALeastLengthIsNoFixedOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var actions []string
	for run := range 2000 {
		frames := max(7, int(8*random.ExpFloat64()))
		actions = append(actions, slices.Repeat([]string{[]string{"press", "rest"}[run%2]}, frames)...)
	}
	table, err := dataset.New(dataset.Words("action", actions))
	if err != nil {
		t.Fatal(err)
	}
	for _, length := range timeline.New(table).Lengths() {
		if length.Kind != timeline.Endless {
			t.Errorf("%+v", length)
		}
	}
}
