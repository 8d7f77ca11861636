package audit

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/internal/timeline"
)

// MostOfThePlay is the ID of the finding that most of the play is unexplained.
const MostOfThePlay = "misfit: most of the play"

// mixed stands for a spell's action where it has no usual one.
const mixed = none - 1

// A misfit is the play that no edit and no rule explains.
type misfit struct {
	describer
	// spells are by their usual action, and inSpells covers their strays.
	spells   map[int32][]spell
	inSpells map[int32]*cover
	// elsewhere covers the other strays, by action, and starts counts all decisions there.
	elsewhere covers
	starts    map[int32]float64
	// finishing counts the rows that have that mark, and judged all that have any.
	finishing, judged float64
}

func (d describer) misfit() *misfit {
	m := &misfit{describer: d, spells: map[int32][]spell{}, inSpells: map[int32]*cover{}}
	m.elsewhere, m.starts = covers{}, map[int32]float64{}
	inSpell := make([]bool, d.play.Len())
	if !d.play.Unordered {
		for _, s := range findSpells(d.mended, d.counts.marks) {
			m.addSpell(s, inSpell)
		}
	}
	for i, mark := range d.counts.marks {
		if mark == unjudged {
			continue
		}
		row := int32(i)
		weight, action := d.play.Weight(row), d.counts.actions[row]
		if m.judged += weight; inSpell[row] {
			continue
		}
		if mark == finishes {
			m.finishing += weight
		}
		if mark == begins || mark == strays {
			m.starts[action] += weight
		}
		if mark.strays() {
			m.elsewhere.of(subject{aboutAction, action}).note(row, action, weight, mark == strays)
		}
	}
	return m
}

func (m *misfit) addSpell(s spell, inSpell []bool) {
	const nearlyAll = 0.9
	c, rows := newCover(), map[int32]float64{}
	for _, row := range s {
		mark, action, weight := m.counts.marks[row], m.counts.actions[row], m.play.Weight(row)
		if inSpell[row] = true; mark.strays() {
			c.note(row, action, weight, mark == strays)
			rows[action] += weight
		}
	}
	usual := int32(mixed)
	for action, n := range rows {
		if n >= nearlyAll*c.rows {
			usual = action
		}
	}
	if m.spells[usual] = append(m.spells[usual], s); m.inSpells[usual] == nil {
		m.inSpells[usual] = newCover()
	}
	m.inSpells[usual].merge(c)
}

// unexplained counts the decisions that stray outside all spells.
func (m *misfit) unexplained() (decisions float64) {
	for _, about := range m.elsewhere.sorted(aboutAction) {
		decisions += m.elsewhere[about].decisions
	}
	return decisions
}

func (m *misfit) findings() (findings []Finding) {
	for _, action := range slices.Sorted(maps.Keys(m.spells)) {
		findings = append(findings, m.describeSpells(action))
	}
	// A faultless game's log strays far less than this, however raw it is.
	const often = 1.0 / 15
	all, decisions := newCover(), 0.0
	for _, action := range slices.Sorted(maps.Keys(m.starts)) {
		decisions += m.starts[action]
	}
	for _, about := range m.elsewhere.sorted(aboutAction) {
		// The count has what the design does there.
		c, counted := m.elsewhere[about], m.counts.covers[about]
		c.designed, c.nodes = counted.designed, counted.nodes
		all.merge(c)
	}
	isOneSlip := all.decisions <= 1 && all.rows <= often*m.judged
	if all.decisions > often*decisions && !isOneSlip || all.rows > m.judged/2 {
		return append(findings, m.describeScatter(all, decisions))
	}
	for _, about := range m.elsewhere.sorted(aboutAction) {
		if m.isOftenUnasked(about.id) {
			findings = append(findings, m.describeAction(about.id))
		}
	}
	return findings
}

// isOftenUnasked reports whether an action strays on many of its starts, and more often than
// the other actions do. Those show how much of it may be noise.
func (m *misfit) isOftenUnasked(action int32) bool {
	const leastShare, errors = 0.15, 4
	others := []float64{0}
	for other := range m.starts {
		if other != action {
			others = append(others, m.elsewhere.of(subject{aboutAction, other}).decisions)
		}
	}
	noise, own := lists.Median(others), m.elsewhere[subject{aboutAction, action}].decisions
	return own >= leastEvents && own-noise >= max(leastShare*m.starts[action], noise+errors*math.Sqrt(noise))
}

func (m *misfit) finding(c *cover, id, text string, share float64) Finding {
	f := m.findingOn(c)
	f.Kind, f.at, f.ID, f.Text, f.Share = Misfit, m.design.States[0].Origin.Text, id, text, share
	return m.complete(f, c)
}

func (m *misfit) describeScatter(c *cover, decisions float64) Finding {
	share := odds.Ratio(c.decisions, decisions)
	if c.rows > m.judged/2 {
		const text = "most of the play fits neither the design nor a finding; " +
			"check that this is the design that was played"
		return m.finding(c, MostOfThePlay, text, share)
	}
	text := fmt.Sprintf("%s of the decisions stray from the design in no clear pattern; there play does %s",
		wording.Percent(share), spellOdds(c.played.Named(m.play.Actions)))
	return m.finding(c, identify("misfit", "", "play strays in no clear pattern"), text, share)
}

func (m *misfit) describeAction(action int32) Finding {
	c, name := m.elsewhere[subject{aboutAction, action}], m.spellAction(action)
	share := odds.Ratio(c.decisions, m.starts[action])
	text := fmt.Sprintf("%s of the times that play does %s, the design would not, in no clear pattern",
		wording.Percent(share), name)
	return m.finding(c, identify("misfit", "", "play does "+name+" unasked"), text, share)
}

func (d describer) spellAction(action int32) string {
	return spellOdds(map[string]float64{odds.Name(d.play.Actions, action): 1})
}

// describeSpells names who strays for a stretch with one usual action, and from when.
func (m *misfit) describeSpells(action int32) Finding {
	const mostListed = 100
	times := timeline.Times(m.play.Table)
	stretches := lists.Map(m.spells[action], func(s spell) Stretch {
		who := m.play.WhoAt(s[0])
		return Stretch{who.Agent, m.episodeName(who.Episode), times[s[0]], times[s[len(s)-1]], m.play.Place(int(s[0]))}
	})
	agents := lists.Distinct(lists.Map(stretches, func(s Stretch) string { return s.Agent }))
	episodes := lists.Distinct(lists.Map(stretches, func(s Stretch) string { return s.Episode }))
	verb, object := "play", "otherwise"
	if action == none {
		verb, object = "do", "nothing"
	} else if action != mixed {
		verb, object = "keep", "doing "+m.spellAction(action)
	}
	singular := map[string]string{"play": "plays ", "do": "does ", "keep": "keeps "}[verb] + object
	text := "the agent " + singular
	if len(agents) > 1 {
		text = someOf("agent", agents) + " " + verb + " " + object
	} else if agents[0] != "" {
		text = someOf("agent", agents) + " " + singular
	}
	if all := len(m.play.EpisodeNames); all > 2 && len(episodes) == all {
		text += " in every episode"
	} else if m.play.Episodes != nil {
		text += " in " + someOf("episode", episodes)
	}
	first := stretches[0]
	if len(stretches) > 1 {
		text += fmt.Sprintf(", %d times, first", len(stretches))
	}
	text += fmt.Sprintf(" from %s to %s", m.spellTime(first.From), m.spellTime(first.To))
	if first.Place != "" {
		text += " (" + first.Place + ")"
	}
	c, id := m.inSpells[action], identify("misfit", "", "an agent "+singular)
	f := m.finding(c, id, text+"; the design cannot have played that", c.rows/m.judged)
	f.Stretches = stretches[:min(len(stretches), mostListed)]
	return f
}

func (d describer) episodeName(episode int) string {
	switch {
	case d.play.Episodes == nil:
		return ""
	case d.play.EpisodeNames != nil:
		return d.play.EpisodeNames[episode-1]
	}
	return strconv.Itoa(episode)
}

func (d describer) spellTime(at float64) string {
	if !timeline.HasTimes(d.play.Table) {
		return "row " + wording.Number(at)
	}
	return wording.Number(math.Round(at*100)/100) + " s"
}

// someOf returns "agent 2" or "agents 1, 2 and 5", and counts those past the first few.
func someOf(noun string, names []string) string {
	return wording.Plural(len(names), noun) + " " + wording.Some(names, 8)
}
