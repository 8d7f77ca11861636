package role

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/playtree/playtree/dataset/internal/evidence"
	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/lives"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// firstRows is how many rows are enough to tell the order of a log.
const firstRows = 4000

// holdsLabels is false for bools that are spelled out, and for measurements.
func holdsLabels(f *Field) bool {
	c := f.Column
	return c != nil && (c.Type != runtime.TypeNumber || f.Survey.Time || f.Survey.Numbers.Min >= 1<<53) &&
		(c.Type != runtime.TypeBool || f.Survey.Numbers.Count > 0)
}

// holdsKinds tells words such as "scout" and "tank" from ids such as "npc7".
func holdsKinds(c *column.Column) bool {
	return c.Type == runtime.TypeEnum && len(c.Values) < c.Len() &&
		!strings.ContainsAny(strings.Join(c.Values, ""), "0123456789")
}

// findSequences finds the episodes and the agents, as the rows now stand.
func (l *Log) findSequences() {
	l.leaveOutPlain()
	l.Marks = l.findEpisodes()
	leave(theEpisode, l.Marks...)
	episodes := l.marked(l.InFile)
	l.Agents = nil
	if l.Agent, l.agentIsSure = l.findAgent(episodes); l.Agent != nil {
		l.Agents = group.Of(l.Agent.Column, l.Rows)
	}
	l.setEpisodes(episodes)
}

func (l *Log) setEpisodes(episodes group.Groups) {
	l.Episodes, l.Sequences = episodes, group.Cross(episodes, l.Agents)
	l.clocks = map[*Field]*lives.Clock{}
}

// findEpisodes returns the columns that mark episodes.
func (l *Log) findEpisodes() Fields {
	if l.Fields.Given(Episode) != nil {
		return l.Fields.Filter(func(f *Field) bool { return f.Given == Episode || f == l.hiddenEpisode })
	}
	return l.Fields.Filter(func(f *Field) bool {
		if !f.Open() || !IsEpisodeName(f.Raw.Name) || !holdsLabels(f) {
			return f == l.hiddenEpisode
		}
		// Episodes come one after another, unless a server ran several at once.
		word, numbered := subject(f.Raw.Name)
		g, pieces := group.Of(f.Column, min(l.Rows, firstRows)), group.Cross(l.InFile, l.Pieces)
		mayBeInput := word == "match" && !numbered
		inTurn := g.Runs() <= 2*group.Cross(pieces[:min(len(pieces), len(g))], g).Count()
		switch {
		case l.isRecorded(), inTurn && (g.Count() < len(g) || word != "match"):
			return true
		case len(l.orderKeys()) > 0:
			return !mayBeInput || f.Column.Type != runtime.TypeBool && !holdsKinds(f.Column)
		}
		return g.Count() > 2 && !mayBeInput
	})
}

// marked returns the episodes that the marks give, within some files.
func (l *Log) marked(files group.Groups) group.Groups {
	episodes := group.Cross(files, l.Pieces)
	for _, f := range l.Marks {
		episodes = group.Cross(episodes, group.Of(f.Column, l.Rows))
	}
	return episodes
}

// findAgent returns the column that tells agents apart, or nil: by its name, or
// else the one along whose values the rows follow each other best. sure says that
// its values show it.
func (l *Log) findAgent(episodes group.Groups) (agent *Field, sure bool) {
	fields := l.Fields.Without(l.Marks...)
	if f := fields.Given(Agent); f != nil {
		return f, true
	}
	rows := min(l.Rows, firstRows)
	labels := fields.Filter(func(f *Field) bool { return f.Given == "" && holdsLabels(f) })
	var signals []*column.Column
	var clock *column.Column
	for _, f := range fields {
		isNamedClock := isTimeName(f.Raw.Name) || isCounterName(f.Raw.Name) && !isIDName(f.Raw.Name)
		if f.isNumeric() && (f.Survey.Time || isNamedClock) {
			clock = f.Column
		} else if f.Column != nil && f.LeftOut == "" {
			signals = append(signals, f.Column)
		}
	}
	order := evidence.NewOrder(signals, l.Action, clock, episodes, rows)
	named := labels.Filter(func(f *Field) bool {
		// An id that is new on every row is the row's.
		return isAgentName(f.Raw.Name) && (l.isRecorded() || group.Of(f.Column, rows).Count() < rows)
	})
	for _, f := range append(Fields{named.Named("agent")}.Without(nil), named...) {
		if _, sure = order.Interleaves(f.Column); sure || f.Open() {
			return f, sure
		}
	}
	const firstColumns = 40
	least := math.Inf(1)
	for _, f := range labels[:min(len(labels), firstColumns)] {
		name := f.Raw.Name
		hasOtherUse := f.Column == clock || isMeasureName(name) || cell.OneOf(cell.Lower(name), "state result started")
		if f.LeftOut != "" && f.LeftOut != Personal || hasOtherUse {
			continue
		}
		if jumps, ok := order.Interleaves(f.Column); ok && jumps < least {
			agent, least = f, jumps
		}
	}
	return cmp.Or(agent, l.hiddenAgent), true
}

// Names returns what a field calls each group, by its number. People's accounts are
// called 1, 2 and so on.
func Names(f *Field, groups group.Groups) (names []string) {
	isPrivate := IsPrivate(f)
	for i, row := range groups.Firsts() {
		if names = append(names, f.Column.Text(int(row))); isPrivate {
			names[i] = strconv.Itoa(i + 1)
		}
	}
	return names
}

// FindPlayer returns the field that names who played, or nil. It has a name that says so,
// one value in each life, and more values than a game has sides.
func FindPlayer(fields Fields, lives group.Groups) *Field {
	const sides = 2
	return fields.First(func(f *Field) bool {
		word, _ := subject(f.Raw.Name)
		isNamed := isAccountName(f.Raw.Name) || cell.OneOf(word, "player person subject")
		if !isNamed || f.Given != "" && f.Given != Agent && f.Given != Episode || !holdsLabels(f) {
			return false
		}
		people := group.Of(f.Column, f.Column.Len())
		return f.Column.Type != runtime.TypeList && people.Count() > sides &&
			group.Cross(lives, people).Count() == group.Renumber(lives).Count()
	})
}
