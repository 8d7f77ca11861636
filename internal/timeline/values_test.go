package timeline_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// randomPlay returns interleaved rows of three agents, with a recorder's starts.
func randomPlay(t *testing.T, seed uint64) *dataset.Table {
	const rows = 300
	random := rand.New(rand.NewPCG(seed, 1))
	x, y, actions := make([]float64, rows), make([]float64, rows), make([]string, rows)
	agents, dt, started, last := make([]int32, rows), make([]float64, rows), make([]bool, rows), map[int32]string{}
	for row := range rows {
		x[row], y[row] = float64(random.IntN(9)-4)/2, random.NormFloat64()*1e3
		if random.IntN(20) == 0 {
			x[row] = math.NaN()
		}
		agents[row], dt[row] = int32(row%3), float64(1+random.IntN(50))/1000
		actions[row] = []string{"roam", "roam", "roam", "shoot"}[random.IntN(4)]
		started[row], last[agents[row]] = actions[row] != last[agents[row]] || random.IntN(3) == 0, actions[row]
	}
	table, err := dataset.New(dataset.Words("action", actions), dataset.Numbers("x", x), dataset.Numbers("y", y))
	if err != nil {
		t.Fatal(err)
	}
	table.Agents, table.Dt, table.Started = agents, dt, started
	return table
}

// byCore returns an expression's value on every row.
func byCore(t *testing.T, table *dataset.Table, expression string) []float64 {
	t.Helper()
	const brain = "input x: optional number\ninput y: number\nlet v = ?\ntree t:\n  if v > 0: roam\n  else: shoot\n"
	def := braintest.Parse(t, strings.Replace(brain, "?", expression, 1)).Definition()
	rows := make([]int32, table.Len())
	for row := range rows {
		rows[row] = int32(row)
	}
	values, err := timeline.Values(table, def, runtime.Expr{Op: runtime.ExprName, Name: "v"}, rows)
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func TestSinceAgreesWithTheCore(t *testing.T) {
	for seed := range uint64(10) {
		table := randomPlay(t, seed)
		line := timeline.New(table)
		shoots := func(row int32) bool { return row >= 0 && table.Action.Text(int(row)) == "shoot" }
		for expression, since := range map[string]func(int32) float64{
			"since(x > 1)":       line.Since(0, func(row int32) bool { return table.Inputs[0].At(int(row)) > 1 }),
			"since(shoot)":       line.Since(1, func(row int32) bool { return table.Started[row] && shoots(row) }),
			"since(doing shoot)": line.Since(0, func(row int32) bool { return shoots(line.Before[row]) }),
		} {
			for row, want := range byCore(t, table, expression) {
				const never = 1e9
				if got := since(int32(row)); min(got, never) != min(want, never) {
					t.Fatalf("seed %d, row %d: %s is %v, and %v in the core", seed, row, expression, got, want)
				}
			}
		}
	}
}

func TestApplyAgreesWithTheCore(t *testing.T) {
	table := randomPlay(t, 1)
	x, y := byCore(t, table, "x + 0"), byCore(t, table, "y + 0")
	for expression, got := range map[string][]float64{
		"y + x":        timeline.Apply(runtime.ExprAdd, y, x),
		"y - x":        timeline.Apply(runtime.ExprSubtract, y, x),
		"y * x":        timeline.Apply(runtime.ExprMultiply, y, x),
		"y / x":        timeline.Apply(runtime.ExprDivide, y, x),
		"-x":           timeline.Apply(runtime.ExprNegate, x),
		"abs(x)":       timeline.Apply(runtime.ExprAbs, x),
		"min(y, x)":    timeline.Apply(runtime.ExprMin, y, x),
		"max(y, x)":    timeline.Apply(runtime.ExprMax, y, x),
		"length(y, x)": timeline.Apply(runtime.ExprLength, y, x),
		"sqrt(x)":      timeline.Apply(runtime.ExprSqrt, x),
		"sign(x)":      timeline.Apply(runtime.ExprSign, x),
		"sin(y)":       timeline.Apply(runtime.ExprSin, y),
		"cos(y)":       timeline.Apply(runtime.ExprCos, y),
		"atan2(y, x)":  timeline.Apply(runtime.ExprAtan2, y, x),
		"wrap(y)":      timeline.Apply(runtime.ExprWrap, y),
		"mod(y, x)":    timeline.Apply(runtime.ExprMod, y, x),
	} {
		for row, want := range byCore(t, table, expression) {
			if cmp.Compare(got[row], want) != 0 {
				t.Errorf("%s is %v for x = %v and y = %v, and %v in the core", expression, got[row], x[row], y[row], want)
				break
			}
		}
	}
}

func TestSinceDoesNotReachAcrossAGap(t *testing.T) {
	log := "frame,time,x,action\n"
	for _, frame := range []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "50", "51", "52", "53"} {
		log += frame + "," + frame + "e-1," + frame[len(frame)-1:] + ",roam\n"
	}
	table, err := dataset.Read(t.Context(), []string{"-"}, dataset.Options{Stdin: strings.NewReader(log)})
	if err != nil {
		t.Fatal(err)
	}
	since := timeline.New(table).Since(0, func(row int32) bool { return table.Inputs[0].At(int(row)) == 2 })
	for row, want := range map[int32]float64{1: math.Inf(1), 11: 0.9, 13: math.Inf(1), 15: 0.1} {
		if got := since(row); got != want {
			t.Errorf("row %d: got %v, want %v", row, got, want)
		}
	}
}
