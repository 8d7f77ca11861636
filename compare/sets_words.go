package compare

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/compare/internal/contrast"
	"github.com/playtree/playtree/internal/audit"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// setName returns what to call the set that has a value.
func (d *differ) setName(value string) string {
	switch {
	case d.By == "":
		return value
	case value == "true":
		return strconv.Quote(d.By)
	case value == "false":
		return strconv.Quote("not " + d.By)
	}
	return strconv.Quote(d.By + " " + value)
}

// episodeNames says of each episode which set it begins in.
func (d *differ) episodeNames() (names []string) {
	for row, episode := range d.Episodes {
		if int(episode) < len(names) {
			continue
		}
		name := strconv.Itoa(int(episode) + 1)
		if int(episode) < len(d.EpisodeNames) {
			name = d.EpisodeNames[episode]
		}
		if set := d.Set.Text(row); set != "" {
			name += " of " + d.setName(set)
		}
		names = append(names, name)
	}
	return names
}

// names returns what to call a set, and the sets that it is compared with.
func (d *differ) names(set int) (own, rest string) {
	if sets := d.Contrast.Sets; len(sets) == 2 {
		return sets[set].Name, sets[1-set].Name
	}
	return d.Contrast.Sets[set].Name, "the rest"
}

func (d *differ) finding(found contrast.Difference) Finding {
	own, rest := d.names(found.Set)
	choice := &Choice{
		Action: d.Action.Values[found.Action],
		Set:    Rate{Name: own, Share: found.Rates[0], Met: found.Met[0], Often: found.Nearer[0]},
		Rest:   Rate{Name: rest, Share: found.Rates[1], Met: found.Met[1], Often: found.Nearer[1]},
	}
	row, lead := int(d.rows[found.Example]), found.Lead()
	f := Finding{
		Kind: OtherChoice, Choice: choice, Row: row, Place: d.Place(row),
		Rows: float64(found.Rows * d.stride), Share: math.Abs(lead) * float64(found.Rows) / float64(len(d.rows)),
		Example: audit.ExampleOf(d.Log.Declarations(), d.Log.Row(row, nil)),
	}
	f.Decisions = f.Rows
	var phrases, tests []string
	for _, c := range found.Where {
		phrase, test := d.quantities[c.Axis].spell(c, d.play.Axes[c.Axis])
		phrases, tests = append(phrases, phrase), append(tests, test)
	}
	when, subject := "in like situations", "everywhere"
	if key, ok := d.play.Key(&found); ok {
		when, subject = "when "+wording.List(phrases, "and"), "by "+d.quantities[key.Axis].name
	}
	f.When = strings.Join(tests, " and ")
	way := "more"
	if lead < 0 {
		way = "less"
	}
	f.ID = fmt.Sprintf("choice: %s does %s %s, %s", own, choice.Action, way, subject)
	f.Text = fmt.Sprintf("%s, %s does %s %s of the time and %s %s (%d of %s against %d of %d)",
		when, own, choice.Action, wording.Percent(choice.Set.Share), rest, wording.Percent(choice.Rest.Share),
		choice.Set.Often, wording.Counted(choice.Set.Met, d.Unit), choice.Rest.Often, choice.Rest.Met)
	return f
}

// spell returns a condition on a quantity in words, and as a test in the .tree language.
func (q quantity) spell(c contrast.Condition, axis *contrast.Axis) (phrase, test string) {
	switch {
	case c.From == axis.Missing():
		return q.name + " is missing", q.name + " is missing"
	case q.kind == runtime.TypeBool && c.From == 1:
		return q.name, q.name
	case q.kind == runtime.TypeBool && strings.ContainsAny(q.name, "<=>"):
		return "not (" + q.name + ")", "not (" + q.name + ")"
	case q.kind == runtime.TypeBool:
		return "not " + q.name, "not " + q.name
	case q.kind == runtime.TypeEnum && c.Not:
		return q.name + " is not " + q.labels[c.From], q.name + " != " + spellName(q.labels[c.From])
	case q.kind == runtime.TypeEnum:
		return q.name + " is " + q.labels[c.From], q.name + " == " + spellName(q.labels[c.From])
	case c.From == 0 && c.To == axis.Missing():
		return q.name + " is not missing", q.name + " is not missing"
	case c.From == 0:
		high := wording.Number(axis.Edges[c.To-1])
		return q.name + " is under " + high, q.name + " < " + high
	}
	low := wording.Number(axis.Edges[c.From-1])
	if c.To == axis.Missing() {
		return q.name + " is " + low + " or more", q.name + " >= " + low
	}
	high := axis.Edges[c.To-1]
	test = fmt.Sprintf("%s >= %s and %s < %s", q.name, low, q.name, wording.Number(high))
	if q.isWhole() {
		if high = math.Ceil(high) - 1; high <= axis.Edges[c.From-1] {
			return q.name + " is " + low, test
		}
	}
	return q.name + " is " + low + " to " + wording.Number(high), test
}

func (q quantity) isWhole() bool {
	return !slices.ContainsFunc(q.values, func(v float64) bool { return v-math.Floor(v) > 0 })
}
