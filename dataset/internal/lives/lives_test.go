package lives

import (
	"fmt"
	"testing"

	"github.com/playtree/playtree/dataset/internal/typing"
)

// count returns the numbers of some ranges, each up to its end.
func count(ends ...int) (numbers []float64) {
	for i := 0; i < len(ends); i += 2 {
		for n := ends[i]; n < ends[i+1]; n++ {
			numbers = append(numbers, float64(n))
		}
	}
	return numbers
}

func clockOf(name string, stamps []float64) *Clock {
	c := typing.Numbers(name, stamps)
	return &Clock{Column: c, Pace: PaceOf(c, nil), Greatest: stamps[len(stamps)-1]}
}

func differ(int, int) bool { return false }

func TestArrange(t *testing.T) {
	for _, c := range []struct {
		name          string
		frames        []float64
		moved, voided int
		sorted        bool
	}{
		{"in order", count(0, 100), 0, 0, false},
		{"two episodes", count(0, 50, 0, 50), 0, 0, false},
		{"a late row", count(0, 40, 41, 45, 40, 41, 45, 100), 1, 0, true},
		{"three frames played again", count(0, 60, 57, 100), 0, 3, true},
	} {
		order, ok := Arrange(Rows{Same: differ}, clockOf("frame", c.frames))
		if !ok || order.Moved != c.moved || order.Voided != c.voided || (order.Rows != nil) != c.sorted {
			t.Errorf("%s: got %v, with %d moved and %d void in %v", c.name, ok, order.Moved, order.Voided, order.Rows)
		}
	}
}

func TestSettle(t *testing.T) {
	for _, c := range []struct {
		name           string
		frames, tenths []float64
		want           string
	}{
		{"steady", count(0, 100), count(0, 100), "0 gaps, 0 pauses, 0.1 s"},
		{"one lost row", count(0, 50, 51, 101), count(0, 50, 51, 101), "0 gaps, 0 pauses, 0.2 s"},
		{"a gap", count(0, 50, 80, 130), count(0, 50, 80, 130), "1 gaps, 0 pauses, 3.1 s"},
		{"a pause", count(0, 100), count(0, 50, 80, 130), "0 gaps, 1 pauses, 0.1 s"},
	} {
		for i := range c.tenths {
			c.tenths[i] *= 100
		}
		line, err := Settle(Log{
			Rows: 100, Clock: clockOf("time_ms", c.tenths), Counter: clockOf("frame", c.frames),
			Same: differ, Cut: func(int) bool { return false },
		})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%d gaps, %d pauses, %v s", line.Summary.Gaps, line.Summary.Pauses, line.Seconds[50]); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
