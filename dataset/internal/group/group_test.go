package group

import (
	"fmt"
	"maps"
	"testing"
)

func TestGroups(t *testing.T) {
	agents := By(5, func(row int) byte { return "babba"[row] })
	episodes := Groups{0, 0, 0, 1, 1}
	for want, got := range map[string]string{
		"[0 1 0 0 1]":          fmt.Sprint(agents),
		"[[0 2] [1] [3] [4]]":  fmt.Sprint(Cross(episodes, agents).Rows(5)),
		"[[0 1]]":              fmt.Sprint(Groups(nil).Rows(2)),
		"2 groups in 4 runs":   fmt.Sprint(agents.Count(), " groups in ", agents.Runs(), " runs"),
		"firsts [0 3]":         fmt.Sprint("firsts ", episodes.Firsts()),
		"map[0:3 1:4]":         fmt.Sprint(maps.Collect(agents.Steps(5, []bool{2: true, 4: false}))),
		"renumbered [0 1 0 2]": fmt.Sprint("renumbered ", Renumber(Groups{7, 3, 7, 0})),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
