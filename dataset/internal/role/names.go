package role

import (
	"cmp"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/text/cell"
)

// onlyWords reports whether a name has words, and all are in the list.
func onlyWords(words []string, list string) bool {
	return len(words) > 0 && !slices.ContainsFunc(words, func(w string) bool { return !cell.OneOf(w, list) })
}

// saysOnly reports whether a name has a word of one list, and no word outside both.
func saysOnly(name, core, others string) bool {
	return cell.HasWord(name, core) && onlyWords(cell.Tokens(name), core+" "+others)
}

// lastWord returns the word that says what a name is of: "speed" in "enemy_speed2".
func lastWord(name string) string {
	words := cell.Tokens(strings.TrimRight(name, "0123456789"))
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// subject returns a name without a last word such as "id", and whether it had one.
func subject(name string) (string, bool) {
	words := cell.Tokens(name)
	if n := len(words); n > 1 && cell.OneOf(words[n-1], "id uuid guid no nr num number index idx") {
		return strings.Join(words[:n-1], " "), true
	}
	joined := strings.Join(words, " ")
	bare, ok := strings.CutSuffix(joined, "id")
	if ok && cell.OneOf(bare, "episode session match game run agent npc entity row frame") {
		return bare, true
	}
	return joined, false
}

// IsEpisodeName reports whether a column of that name may mark episodes.
func IsEpisodeName(name string) bool {
	word, numbered := subject(name)
	return cell.OneOf(strings.TrimPrefix(word, "game "), "episode session match ep playthrough") ||
		numbered && cell.OneOf(word, "game run round trial replay recording")
}

func isAgentName(name string) bool {
	word, numbered := subject(name)
	return word == "agent" || word == "agent name" ||
		numbered && cell.OneOf(word, "npc entity actor bot enemy unit instance player monster")
}

func isIDName(name string) bool { return cell.OneOf(lastWord(name), "id uuid guid uid hash rowid") }

// isIndexName reports whether a name can only mean the number of the row.
func isIndexName(name string) bool {
	word, _ := subject(name)
	return name == "#" || cell.OneOf(word, "index idx id row rownum unnamed") || word == "unnamed 0" ||
		word == "index level 0"
}

func isCounterName(name string) bool {
	word, _ := subject(name)
	for _, affix := range []string{"count", "counter", "game", "physics", "global", "current", "time"} {
		word = strings.TrimPrefix(strings.TrimSuffix(word, " "+affix), affix+" ")
	}
	return isIndexName(name) || isIDName(name) ||
		cell.OneOf(word, "frame frames framecount tick ticks step timestep turn i n no nr seq sequence sample "+
			"record line iteration iter counter t")
}

// isTimeName tells "game_time_ms" from "time_since_hit" and "timeLeft".
func isTimeName(name string) bool {
	const core = "time timestamp ts t date datetime clock elapsed gametime realtime walltime created logged " +
		"seconds ms msec millis milliseconds usec micros microseconds"
	const other = "s sec secs us ns nanos nanoseconds ticks utc unix epoch game real world sim wall local server " +
		"client event log at stamp total since startup start match episode session level load"
	return saysOnly(name, core, other)
}

// isDtName knows "deltaTime", "delta", "dt_ms" and "frame_time".
func isDtName(name string) bool {
	const other = "time t s sec secs seconds ms msec millis us usec ns fixed physics game frame tick step"
	isFrameTime := cell.HasWord(name, "frame") && saysOnly(name, "time ms duration", other)
	return isFrameTime || saysOnly(name, "dt delta deltatime frametime", other)
}

func isTextName(name string) bool {
	return cell.HasWord(name, "note notes comment comments message msg description remark remarks text chat")
}

// isMeasureName reports whether a name is that of a position or an amount.
func isMeasureName(name string) bool {
	return cell.OneOf(lastWord(name), "x y z dx dy dz vx vy vz pos position speed velocity vel distance dist range "+
		"hp health lives ammo mana stamina gold score fps count width height dt damage dmg points xp cost")
}

// pastWords mark a column as telling of earlier rows.
const pastWords = "prev previous last prior old before"

// isEndName reports whether a bool of that name says that an episode has ended.
func isEndName(name string) bool {
	const ends = "done dones terminated truncated terminal terminals terminations truncations timeouts over gameover"
	return cell.Fold(name) == "islast" || saysOnly(name, ends, "is episode game round match")
}

// isOutcomeName reports whether a name is that of something which comes of the
// action. The next waypoint, or the next piece, is something that the agent sees.
func isOutcomeName(name string) bool {
	const ahead = "waypoint checkpoint pipe obstacle piece block tile cell card platform gap corner curve turn " +
		"wave node enemy target goal"
	const ends = "reward rewards won win winner victory outcome"
	words, last := cell.Tokens(name), lastWord(name)
	switch {
	case isEndName(name):
		return true
	case len(words) == 0 || cell.HasWord(name, pastWords+" to until"):
		return false
	case len(words) > 1 && (words[0] == "next" || last == "next" || last == "after"):
		return !cell.HasWord(name, ahead)
	case last == "result":
		return len(words) > 1 && onlyWords(words, "result fight match game round episode final")
	}
	return cell.OneOf(last, "reward rewards") ||
		saysOnly(name, ends, "is has did total sum player match game round episode session final") ||
		len(words) > 1 && onlyWords(words, "final score episode return")
}

const (
	actionWords = "action actions move decision command cmd choice label behavior behaviour act"
	// plainWords add nothing to those.
	plainWords = " taken chosen selected made name type id code index idx the my ai bot agent player current"
)

// IsActionName reports whether games give their action that name.
func IsActionName(name string) bool { return nameRank(name) == usual }

// nameRank says how surely a name is that of the action.
func nameRank(name string) rank {
	switch {
	case saysOnly(name, actionWords, plainWords):
		return usual
	case cell.HasWord(name, "in can is has valid legal available num"):
		return unlikely
	case cell.OneOf(lastWord(name), actionWords+" direction dir class key keys button keypress maneuver tactic"),
		saysOnly(name, "key keys button", pressWords):
		return likely
	}
	return unlikely
}

// isAbout reports whether a name is another for an action's column, or that of
// something which only the action's choice settles, such as "move_cost".
func isAbout(name, action string) bool {
	const traits = " duration cost success result prob probability value"
	words := cell.Tokens(name)
	return onlyWords(words, actionWords+plainWords+traits) &&
		slices.ContainsFunc(words, func(w string) bool { return cell.OneOf(w, actionWords) && cell.HasWord(action, w) })
}

// areTwins reports whether two names are one thing of two players, as "p1_action"
// and "p2_action" or "red_move" and "blue_move" are.
func areTwins(a, b string) bool {
	const players = "p player agent team bot fighter"
	const sides = "red blue white black home away"
	// withoutPlayer returns the words of a name, with one mark for any player.
	withoutPlayer := func(name string) (rest []string) {
		last := ""
		for _, word := range cell.Tokens(name) {
			stem := strings.TrimRight(word, "0123456789")
			isNumbered := stem != word && cell.OneOf(cmp.Or(stem, strings.TrimSuffix(last, "s")), players)
			if last = word; isNumbered || cell.OneOf(word, sides) {
				word = "*"
			}
			rest = append(rest, word)
		}
		return rest
	}
	rest := withoutPlayer(a)
	return len(rest) > 1 && slices.Contains(rest, "*") && slices.Equal(rest, withoutPlayer(b))
}
