package format

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/shareddata"
)

func TestScanAgreesWithAPlainLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		alphabet := ",\n\xac\x8a-abcdefghijklmnopqrstuvwxyz"[:1+random.IntN(30)]
		text := make([]byte, random.IntN(400))
		start := random.IntN(len(text) + 1)
		var want []uint32
		for i := range text {
			if text[i] = alphabet[random.IntN(len(alphabet))]; i >= start && (text[i] == ',' || text[i] == '\n') {
				want = append(want, uint32(i))
			}
		}
		for _, scanner := range []func([]uint32, []byte, int, byte) int{scan, scanPortable} {
			marks := make([]uint32, len(text)-start)
			if got := marks[:scanner(marks, text, start, ',')]; !slices.Equal(got, want) {
				t.Fatalf("%q from %d: got %v, want %v", text, start, got, want)
			}
		}
	}
}

func TestCSVSpectrum(t *testing.T) {
	paths, _ := filepath.Glob(shareddata.Path(t, "csv-spectrum/*.csv"))
	if len(paths) == 0 {
		t.Fatal("no files")
	}
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		answer, _ := os.ReadFile(strings.TrimSuffix(path, ".csv") + ".json")
		var got, want []map[string]string
		if err := json.Unmarshal(answer, &want); err != nil {
			t.Fatal(err)
		}
		var names []string
		for split := (splitter{separator: ','}); len(text) > 0; {
			size, _ := split.row(text)
			row := map[string]string{}
			for i, text := range split.cells {
				if len(names) <= i {
					names = append(names, string(text))
				}
				row[names[i]] = string(text)
			}
			got, text = append(got, row), text[size:]
		}
		if !reflect.DeepEqual(got[1:], want) {
			t.Errorf("%s: got %q, want %q", path, got[1:], want)
		}
	}
}

// randomRows returns a header and rows whose columns change their ways midway.
func randomRows(random *rand.Rand) [][]string {
	spellers := []func() string{
		func() string { return strconv.Itoa(random.IntN(2000) - 1000) },
		func() string { return strconv.FormatFloat(random.NormFloat64()*100, 'f', random.IntN(5), 64) },
		func() string { return cell.Format(random.Float64()) },
		func() string { return fmt.Sprint("w", random.IntN(600)) },
		func() string { return []string{"", "true", "a long word of many bytes"}[random.IntN(3)] },
		func() string { return []string{"a,b", `say "hi"`, "two\nlines", "x"}[random.IntN(4)] },
	}
	spellers = spellers[:5+random.IntN(2)]
	rows := [][]string{{"action", "b", "c", "d"}}
	var ways [4]int
	for range 1 + random.IntN(700) {
		row := []string{"go"}
		for column := 1; column < 4; column++ {
			if random.IntN(150) == 0 {
				ways[column] = random.IntN(len(spellers))
			}
			row = append(row, spellers[ways[column]]())
		}
		rows = append(rows, row)
	}
	return rows
}

// Whatever the size of blocks, cells and their lines are as they were written.
func TestBlocksGiveWhatWasWritten(t *testing.T) {
	defer func(size int) { blockSize = size }(blockSize)
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 2))
		rows := randomRows(random)
		text, lines := writeRows(rows, int(seed%4))
		blockSize = 16 << random.IntN(10)
		log, err := Read(t.Context(), []string{"-"}, Options{Stdin: iotest.HalfReader(strings.NewReader(text)), Expected: []string{"action"}})
		if err != nil || log.Rows != len(rows)-1 {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for row, cells := range rows[1:] {
			for i, want := range cells {
				if v, ok := cell.Numeral(want); ok {
					want = cell.Format(v)
				}
				if got := strings.ReplaceAll(log.Columns[i].Text(row), "\r", ""); got != want || log.Places.At(row).Line != lines[row] {
					t.Fatalf("seed %d: got %q at %s, want %q at line %d", seed, got, log.Places.Text(row), want, lines[row])
				}
			}
		}
	}
}

// writeRows writes CSV with either line end, JSON Lines or indented JSON, and
// returns the line of each row.
func writeRows(rows [][]string, form int) (string, []int) {
	var b strings.Builder
	var lines []int
	line := 1
	for i, row := range rows {
		from := b.Len()
		object := map[string]string{}
		for column, text := range row {
			object[rows[0][column]] = text
		}
		enc := json.NewEncoder(&b)
		switch {
		case form < 2:
			w := csv.NewWriter(&b)
			w.UseCRLF = form == 1
			_ = w.WriteAll([][]string{row})
		case i > 0:
			enc.SetIndent("", strings.Repeat(" ", form-2))
			_ = enc.Encode(object)
		}
		lines, line = append(lines, line), line+strings.Count(b.String()[from:], "\n")
	}
	return b.String(), lines[1:]
}

func TestALongRowIsRefused(t *testing.T) {
	text := "x,action\n" + strings.Repeat("1,a\n", 30) + `2,"` + strings.Repeat("a", maxRow+1)
	_, err := Read(t.Context(), []string{"-"}, Options{Stdin: strings.NewReader(text)})
	if err == nil || !strings.Contains(err.Error(), ":32: a row is longer than 16 MB") {
		t.Errorf("got %v", err)
	}
}
