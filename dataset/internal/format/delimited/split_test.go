package delimited

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/internal/testkit/shareddata"
)

func TestPlainCellsAgreeWithAPlainSplit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		alphabet := ",\xac-+\x8aabcdefghijklmnopqrstuvwxyz"[:1+random.IntN(30)]
		line := make([]byte, random.IntN(100))
		for i := range line {
			line[i] = alphabet[random.IntN(len(alphabet))]
		}
		split := splitter{separator: ','}
		size, err := split.row(slices.Concat(line, []byte("\nthe,next,line")))
		if want := bytes.Split(line, []byte(",")); err != nil || size != len(line)+1 || !slices.EqualFunc(split.cells, want, bytes.Equal) {
			t.Fatalf("%q gives %q, in %d bytes: %v", line, split.cells, size, err)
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
