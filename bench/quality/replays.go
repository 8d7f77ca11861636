package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/dataset"
)

// replayLogs returns the logs that replays.py wrote into one of its two folders,
// game by game.
func (b *bench) replayLogs(half string) (games [][]string) {
	if b.replayDir == "" {
		fmt.Println("  skipped: it needs -replays")
		return nil
	}
	folder := filepath.Join(b.replayDir, half)
	for _, path := range harness.Must(filepath.Glob(filepath.Join(folder, "*.csv"))) {
		if last := len(games) - 1; last >= 0 && gameOf(games[last][0]) == gameOf(path) {
			games[last] = append(games[last], path)
		} else {
			games = append(games, []string{path})
		}
	}
	if games == nil {
		log.Fatalf("%s has no logs: write them with bench/quality/replays.py", folder)
	}
	return games
}

func gameOf(path string) string {
	game, _, _ := strings.Cut(filepath.Base(path), ".")
	return game
}

// atBothEnds tests a learner on the last 30% of each log, and on its first 30%.
func atBothEnds(paths []string, test func(*dataset.Table, folding) score) (scores []score) {
	for _, path := range paths {
		t := harness.Read(path, dataset.Options{})
		firstRows := func(row int) int {
			if row < t.Len()*3/10 {
				return 0
			}
			return -1
		}
		scores = append(scores, test(t, lastRows(t)), test(t, firstRows))
	}
	return scores
}

// replays runs the test of play on the half of the replays that is for practice.
func (b *bench) replays() {
	var all []score
	for _, paths := range b.replayLogs("practice") {
		scores := atBothEnds(paths, b.score)
		fmt.Printf("  %-28s %v\n", gameOf(paths[0]), mean(scores))
		all = append(all, scores...)
	}
	if all != nil {
		printMerit(all)
	}
}

// blindReplays runs the test of play on the other half, beside C5.0.
func (b *bench) blindReplays() {
	r, ok := b.peer()
	if !ok {
		return
	}
	defer os.RemoveAll(r.dir) //nolint:errcheck // it is temporary
	var own, others []score
	for _, paths := range b.replayLogs("blind") {
		from := len(own)
		own, others = append(own, atBothEnds(paths, b.score)...), append(others, atBothEnds(paths, r.c50)...)
		printRace(fmt.Sprintf("%s, %d logs", gameOf(paths[0]), len(paths)), mean(own[from:]), mean(others[from:]))
	}
	if own != nil {
		printRace("mean", mean(own), mean(others))
	}
}
