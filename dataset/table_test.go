package dataset

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/runtime"
)

func TestTableFromSlices(t *testing.T) {
	side := runtime.Input{Name: "side", Type: runtime.TypeEnum, Values: []string{"right", "left"}}
	table, err := New(Words("action", []string{"b", "a", ""}),
		Numbers("hp", []float64{1, math.NaN(), 3}), Numbers("d", []float64{math.Pi, 0, -1}), Bools("seen", []bool{true, false, true}),
		Words("level", []string{"10", "9", "boss"}), Coded(side, []float64{1, 0, -1}))
	if err != nil {
		t.Fatal(err)
	}
	table.Episodes, table.Agents = []int32{0, 1, 0}, []int32{0, 0, 0}
	if got := table.Inputs[3].Values; !slices.Equal(got, []string{"9", "10", "boss"}) {
		t.Errorf("the levels are %v", got)
	}
	if got := table.Sequences(); !reflect.DeepEqual(got, [][]int32{{0, 2}, {1}}) || !table.Decided(1) || table.Decided(2) {
		t.Errorf("the sequences are %v", got)
	}
	sub := table.Subset([]int32{1, 2})
	want := "hp:integer=_,3 d:number=0,-1 seen:bool=false,true level:enum=9,boss side:enum=right,_ ACTION=a,_ EPISODES=[0 1] AGENTS=[0 0]"
	if got := dump(sub); got != want || sub.Inputs[0].Missing != 1 || sub.Place(0) != "row 2" {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if none := table.Subset(nil); none.Len() != 0 || none.Inputs[1].Len() != 0 || none.Sequences() != nil {
		t.Errorf("no rows give %s", dump(none))
	}
	if _, err := New(table.Action, sub.Inputs...); err == nil {
		t.Error("columns of two lengths were accepted")
	}
}

func TestEnumsOfEverySize(t *testing.T) {
	for _, size := range []int{254, 255, 256, 257, 10_000} {
		// Each value has two spellings, so the codes narrow as well as widen.
		table, err := readText(t, generate("v,action", 3*size+1, func(i int) string {
			if i == 3*size {
				return ",a"
			}
			return fmt.Sprintf("%c%d,a", "vvV"[i/size], i%size)
		}), Options{})
		if err != nil {
			t.Fatal(err)
		}
		c := table.Inputs[0]
		for row := range 3 * size {
			if want := fmt.Sprint("v", row%size); c.Text(row) != want {
				t.Fatalf("of %d values, row %d is %q", size, row, c.Text(row))
			}
		}
		if len(c.Values) != size || c.Missing != 1 || c.Code(3*size) != -1 || (column.CellsOf(c).Bytes != nil) != (size <= 255) {
			t.Errorf("of %d values, %d are listed and %d missing", size, len(c.Values), c.Missing)
		}
	}
}

// BenchmarkRead reads a log of 10 numbers, 5 bools and 6 enums, beside the
// standard library's reader, which only splits it.
func BenchmarkRead(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	text := []byte("a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,u,action\n")
	for range 200_000 {
		for range 10 {
			text = append(strconv.AppendFloat(text, 100*random.Float64(), 'f', 3, 64), ',')
		}
		for range 5 {
			text = append(strconv.AppendBool(text, random.IntN(2) == 0), ',')
		}
		for range 6 {
			text = append(text, []string{"idle,", "north,", "take_cover,", "up,"}[random.IntN(4)]...)
		}
		text[len(text)-1] = '\n'
	}
	b.Run("dataset", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			must(Read(b.Context(), []string{"-"}, Options{Stdin: bytes.NewReader(text)}))
		}
	})
	b.Run("encoding-csv", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			r := csv.NewReader(bytes.NewReader(text))
			r.ReuseRecord = true
			for _, err := r.Read(); err != io.EOF; _, err = r.Read() {
			}
		}
	})
}
