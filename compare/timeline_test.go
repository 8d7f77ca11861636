package compare_test

import (
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
)

func TestLivesSayWhatWhySays(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := design.Open(filepath.Join("..", "data", "bandit.tree"), design.Options{})
	check(err)
	paths := []string{filepath.Join("..", "data", "bandit_playtest.csv")}
	log, err := dataset.Read(t.Context(), paths, dataset.Options{Like: new(file.Brain.Definition())})
	check(err)
	asked := []int{15000, 777}
	timeline, err := compare.Lives(t.Context(), file.Brain, log, asked)
	check(err)
	for i, row := range asked {
		if !slices.ContainsFunc(timeline.Strips[i].Beats, func(b compare.Beat) bool { return b.Row == row }) {
			t.Errorf("strip %d has no beat on row %d", i, row)
		}
	}
	var beats []compare.Beat
	for _, strip := range slices.Backward(timeline.Strips) {
		beats = append(beats, strip.Beats[min(11, len(strip.Beats)):]...)
	}
	for kind, is := range map[string]func(compare.Beat) bool{
		"strays":     func(b compare.Beat) bool { return !b.Agrees },
		"has a lead": func(b compare.Beat) bool { return len(b.Lead) > 0 },
		"is plain":   func(b compare.Beat) bool { return b.Agrees && len(b.Lead) == 0 },
	} {
		at := slices.IndexFunc(beats, is)
		if at < 0 {
			t.Fatalf("no beat %s", kind)
		}
		beat := beats[at]
		want, err := compare.Why(t.Context(), file.Brain, log, compare.Question{At: beat.Time, Who: beat.Agent, Episode: beat.Episode})
		check(err)
		if !reflect.DeepEqual(beat.Explanation, want) {
			t.Fatalf("the timeline has\n%+v\nand Why says\n%+v", beat.Explanation, want)
		}
	}
}
