package dataset

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/hint"
)

// A finder finds the columns that the user refers to.
type finder struct {
	names   []string
	matcher *cell.Matcher
}

func newFinder(names []string) finder { return finder{names, cell.NewMatcher(names)} }

// one finds a column by its name or its position from 1.
func (f finder) one(ref string) (int, bool) {
	if at, ok := f.matcher.Find(ref); ok {
		return at, true
	}
	n, err := strconv.Atoi(strings.TrimSpace(ref))
	return n - 1, err == nil && n >= 1 && n <= len(f.names)
}

// many also finds "FIRST..LAST", and the columns nested under a name.
func (f finder) many(ref string) []int {
	if at, ok := f.one(ref); ok {
		return []int{at}
	}
	var found []int
	from, to, _ := strings.Cut(ref, "..")
	first, hasFirst := f.one(from)
	last, hasLast := f.one(to)
	for at, name := range f.names {
		if hasFirst && hasLast && first <= at && at <= last || strings.HasPrefix(cell.Lower(name), cell.Lower(ref)+".") {
			found = append(found, at)
		}
	}
	return found
}

// unknown is the error for a name that no column has.
func (f finder) unknown(place, what, name string) error {
	return hint.With(fmt.Errorf("%s: no column %q %s", place, name, what),
		cmp.Or(hint.DidYouMean(name, f.names), "the columns are "+format.List(f.names)))
}

// actionNames are the names of an action column, the likeliest first.
var actionNames = []string{"action", "class", "label"}

// subject returns a name without a last word such as "id", and whether it had one.
func subject(name string) (string, bool) {
	words := cell.Tokens(name)
	if n := len(words); n > 1 && oneOf(words[n-1], "id uuid guid no nr num number index idx") {
		return strings.Join(words[:n-1], " "), true
	}
	joined := strings.Join(words, " ")
	if bare, ok := strings.CutSuffix(joined, "id"); ok && oneOf(bare, "episode session match game run agent npc entity row frame") {
		return bare, true
	}
	return joined, false
}

// oneOf reports whether word is in a list that spaces divide.
func oneOf(word, list string) bool {
	for other := range strings.FieldsSeq(list) {
		if other == word {
			return true
		}
	}
	return false
}

func isEpisodeName(name string) bool {
	word, numbered := subject(name)
	return oneOf(strings.TrimPrefix(word, "game "), "episode session match ep playthrough") || numbered && oneOf(word, "game run round trial replay recording")
}

func isAgentName(name string) bool {
	word, numbered := subject(name)
	return word == "agent" || word == "agent name" || numbered && oneOf(word, "npc entity actor bot enemy unit instance player monster")
}

func isIDName(name string) bool {
	words := cell.Tokens(name)
	return len(words) > 0 && oneOf(words[len(words)-1], "id uuid guid uid hash rowid")
}

// isIndexName reports whether a name can only mean the number of the row.
func isIndexName(name string) bool {
	word, _ := subject(name)
	return name == "#" || oneOf(word, "index idx id row rownum unnamed") || word == "unnamed 0" || word == "index level 0"
}

func isCounterName(name string) bool {
	word, _ := subject(name)
	for _, affix := range []string{"count", "counter", "game", "physics", "global", "current", "time"} {
		word = strings.TrimPrefix(strings.TrimSuffix(word, " "+affix), affix+" ")
	}
	return isIndexName(name) || isIDName(name) ||
		oneOf(word, "frame frames framecount tick ticks step timestep turn i n no nr seq sequence sample record line iteration iter counter t")
}

// isTimeName tells "game_time_ms" from "time_since_hit" and "timeLeft".
func isTimeName(name string) bool {
	const core = "time timestamp ts t date datetime clock elapsed gametime realtime walltime created logged seconds millis"
	const other = "s sec secs ms msec us usec ns milliseconds utc unix epoch game real world sim wall local server client event log at stamp total since startup start"
	words := cell.Tokens(name)
	return slices.ContainsFunc(words, func(w string) bool { return oneOf(w, core) }) &&
		!slices.ContainsFunc(words, func(w string) bool { return !oneOf(w, core) && !oneOf(w, other) })
}

func isTextName(name string) bool {
	return slices.ContainsFunc(cell.Tokens(name), func(w string) bool {
		return oneOf(w, "note notes comment comments message msg description remark remarks text chat")
	})
}
