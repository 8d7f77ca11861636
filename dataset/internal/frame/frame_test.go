package frame

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// randomCells returns numbers, with a share of what only looks like them.
func randomCells(random *rand.Rand, mark byte) []string {
	cells := make([]string, 1+random.IntN(60))
	odd, size, decimals := random.IntN(30), math.Pow(10, float64(random.IntN(7))), 1+random.IntN(6)
	for i := range cells {
		cells[i] = strings.Replace(strconv.FormatFloat(random.NormFloat64()*size, 'f', random.IntN(decimals), 64), ".", string(mark), 1)
		if random.IntN(30) < odd {
			text := make([]byte, random.IntN(4)*random.IntN(7))
			for k := range text {
				text[k] = "0001234599..,--e:/ \xb5\x00"[random.IntN(21)]
			}
			cells[i] = string(text)
		}
	}
	return cells
}

func TestSetCellsAgreesWithSetText(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		mark := ".,"[random.IntN(2)]
		cells := randomCells(random, mark)
		fast := &Column{Mark: mark, Verbatim: random.IntN(4) == 0}
		fast.dictionary.recent = new([256]slot)
		slow, batch := fast.Blank(), Batch{Columns: []*Column{fast}}
		for row, text := range cells {
			// Digits follow a cell in memory, or nothing does.
			batch.SetCells([][]byte{slices.Clip([]byte(text + "77777777"[:row%9]))[:len(text)]})
			batch.Rows++
			slow.SetText(row, []byte(text))
		}
		for row, text := range cells {
			if fast.Text(row) != slow.Text(row) || fast.Codes.At(row) != slow.Codes.At(row) {
				t.Fatalf("%q is %q, not %q, in %q", text, fast.Text(row), slow.Text(row), cells)
			}
			if got := slow.Numbers.At(row); !math.IsNaN(got) {
				want, err := strconv.ParseFloat(strings.Replace(strings.Trim(text, " \x00"), string(mark), ".", 1), 64)
				if err != nil || got != want {
					t.Fatalf("%q is %v, not %v", text, got, want)
				}
			}
		}
	}
}

func TestStorageDependsOnlyOnTheValues(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		values := make([]float64, 1+random.IntN(20))
		scale := math.Pow(10, float64(random.IntN(11)))
		for i := range values {
			values[i] = float64(random.IntN(2_000_000)-1_000_000) / scale
		}
		var text Column
		var doubles, singles Numbers
		text.Mark = '.'
		doubles.Fill(len(values), func(row int) float64 { return values[row] })
		for row, v := range values {
			text.SetText(row, strconv.AppendFloat(nil, v, "fe"[row%2], 10, 64))
			singles.Set32(row, float32(v))
		}
		doubles.Narrow()
		for _, n := range []*Numbers{&text.Numbers, &singles} {
			if n.Narrow(); !slices.Equal(n.Ints, doubles.Ints) || !slices.Equal(n.Floats, doubles.Floats) || n.At(0) != values[0] {
				t.Fatalf("%v is stored as %+v and as %+v", values, *n, doubles)
			}
		}
	}
}

func TestTooManyWordsAreDropped(t *testing.T) {
	var c Column
	for row := range MaxWords + 1 {
		c.SetWord(row, strconv.AppendInt([]byte("w"), int64(row), 10))
	}
	if !c.Overflow || c.Len() != 0 {
		t.Errorf("%d rows and %d words are kept", c.Len(), len(c.Words()))
	}
}

func TestWordsThatStartAlikeStayApart(t *testing.T) {
	words := []string{"move_lef", "move_left", "move_left_1", "move_left_2", "move"}
	batch := Batch{Columns: []*Column{{}}}
	for ; batch.Rows < 2*manyLookups; batch.Rows++ {
		word := words[batch.Rows*batch.Rows/7%5]
		batch.SetCells([][]byte{[]byte(word + ",more cells")[:len(word)]})
		if got := batch.Columns[0].Text(batch.Rows); got != word {
			t.Fatalf("row %d is %q, not %q", batch.Rows, got, word)
		}
	}
}

func TestDroppedRowsDoNotWidenNumbers(t *testing.T) {
	for _, dropped := range []float64{0.125, math.Pi, 1e12} {
		var c Column
		c.Numbers.Fill(3, func(row int) float64 { return []float64{1.5, dropped, 2}[row] })
		c.keep([]int32{0, 2})
		if c.Numbers.Narrow(); !slices.Equal(c.Numbers.Ints, []int32{15, 20}) || c.Numbers.Decimals != 1 {
			t.Errorf("without %v: %+v", dropped, c.Numbers)
		}
	}
}
