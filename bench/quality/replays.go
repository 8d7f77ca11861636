package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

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
	for _, path := range must(filepath.Glob(filepath.Join(folder, "*.csv"))) {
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

// replays runs the test of play on the half of the replays that is for practice.
func (b *bench) replays() {
	var all []score
	for _, paths := range b.replayLogs("practice") {
		for _, path := range paths {
			t := read(path, dataset.Options{})
			all = append(all, b.score(t, lastRows(t)))
		}
		fmt.Printf("  %-28s %v\n", gameOf(paths[0]), mean(all[len(all)-len(paths):]))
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
		for _, path := range paths {
			t := read(path, dataset.Options{})
			own, others = append(own, b.score(t, lastRows(t))), append(others, r.c50(t, lastRows(t)))
		}
		printRace(fmt.Sprintf("%s, %d logs", gameOf(paths[0]), len(paths)), mean(own[from:]), mean(others[from:]))
	}
	if own != nil {
		printRace("mean", mean(own), mean(others))
	}
}
