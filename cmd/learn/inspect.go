package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

func defineInspect(c *command) {
	c.Use = "inspect LOG..."
	c.Short = "Show how a log is read, and what each column says about the action"
	c.Long = `inspect shows what was understood of a log: its format, rows, episodes and clock,
the balance of its actions, each input's type, range and gain, and the columns
that were left out. Each guess has a flag that overrides it, here and in every
other command that reads logs.

Entropy is the doubt about a row's action, in bits. An input's gain is how much
of that doubt one test on it removes.`
	c.Example = `  learn inspect data/bandit_playtest.csv
  learn inspect playtests/ --action up,down,fire --ignore score
  gunzip -c session.jsonl.gz | learn inspect - --json`
	c.takes(0, 1, many)
	c.jsonFlag("print JSON")
	c.Flags().BoolVar(&c.reading.Previous, "previous", false, "add the previous action as an input")
	c.readingFlags()
	c.reading.Timeless = true
	c.run = func() error {
		log, err := c.readLogs()
		if err != nil {
			return err
		}
		if log.Remote != nil && !c.asJSON {
			total, err := log.Total(c.Context())
			if err != nil {
				return err
			}
			c.linef("the table has %d rows; all below is of the sample", total)
		}
		in := inspect(log)
		return c.print(in, log, func() { c.inspection(in) })
	}
}

type inspection struct {
	Files []dataset.File `json:"files"`
	Rows  int            `json:"rows"`
	// Decisions counts the rows where an action started.
	Decisions int               `json:"decisions"`
	Episodes  int               `json:"episodes"`
	Agents    int               `json:"agents"`
	Timeline  inspectedTimeline `json:"timeline"`
	States    []string          `json:"states"`
	Action    string            `json:"action"`
	Entropy   float64           `json:"entropy"`
	Actions   []actionShare     `json:"actions"`
	Columns   []inspectedColumn `json:"columns"`
	Ignored   []dataset.Ignored `json:"ignored"`
	Notes     []dataset.Note    `json:"notes"`
}

type inspectedTimeline struct {
	Lives    int `json:"lives"`
	PickedUp int `json:"picked_up"`
	dataset.Timeline
}

type actionShare struct {
	Name string `json:"name"`
	// Rows counts weights, where the log has them.
	Rows  float64 `json:"rows"`
	Share float64 `json:"share"`
}

type inspectedColumn struct {
	id3.Gain
	Type    runtime.Type   `json:"type"`
	Missing int            `json:"missing"`
	Range   *runtime.Range `json:"range,omitempty"`
	Values  []string       `json:"values,omitempty"`
	// Fields describes the things of a list, whose Range and gain are those of its size.
	Fields []inspectedColumn `json:"fields,omitempty"`
	// SlotOf names the list of which it is one position's field.
	SlotOf string `json:"slot_of,omitempty"`
}

func inspect(t *dataset.Table) inspection {
	count := func(numbers []int32) int { return int(slices.Max(append([]int32{0}, numbers...))) + 1 }
	lives := t.Lives()
	pickedUp := lists.Count(lives, func(life dataset.Life) bool { return life.PickedUp })
	in := inspection{
		Files: t.Files, Rows: t.CountChosen(), Timeline: inspectedTimeline{len(lives), pickedUp, t.Timeline},
		Episodes: count(t.Episodes), Agents: count(t.Agents), States: []string{},
		Action: t.Action.Name, Entropy: id3.Entropy(t), Columns: []inspectedColumn{},
		Ignored: append([]dataset.Ignored{}, t.Ignored...), Notes: t.Notes,
	}
	if t.State != nil {
		in.States = t.State.Values
	}
	in.Actions, in.Decisions = actionShares(t)
	for i, gain := range id3.Gains(t) {
		in.Columns = append(in.Columns, inspectColumn(t.Inputs[i], gain))
	}
	return in
}

// actionShares returns the actions, the commonest first, and the rows they
// started on.
func actionShares(t *dataset.Table) (shares []actionShare, decisions int) {
	for _, name := range t.Action.Values {
		shares = append(shares, actionShare{Name: name})
	}
	total := 0.0
	for row := range t.Len() {
		if t.Decided(row) {
			weight := 1.0
			if t.Weights != nil {
				weight = t.Weights[row]
			}
			shares[t.Action.Code(row)].Rows += weight
			decisions, total = decisions+1, total+weight
		}
	}
	for i := 0; i < len(shares) && total > 0; i++ {
		shares[i].Share = shares[i].Rows / total
	}
	slices.SortStableFunc(shares, func(a, b actionShare) int { return cmp.Compare(b.Rows, a.Rows) })
	return shares, decisions
}

func inspectColumn(c *dataset.Column, gain id3.Gain) inspectedColumn {
	in := inspectedColumn{Gain: gain, Type: c.Type, Missing: c.Missing, Values: c.Values, SlotOf: c.SlotOf}
	for i, field := range c.Fields {
		in.Fields = append(in.Fields, inspectColumn(c.Field(i), id3.Gain{Input: field.Name}))
	}
	if c.Type == runtime.TypeBool || c.Type == runtime.TypeEnum || c.Missing == c.Len() {
		return in
	}
	in.Range = &runtime.Range{Min: math.Inf(1), Max: math.Inf(-1)}
	for row := range c.Len() {
		if v := c.At(row); !math.IsNaN(v) {
			in.Range.Min, in.Range.Max = min(in.Range.Min, v), max(in.Range.Max, v)
		}
	}
	return in
}

func (p page) inspection(in inspection) {
	const mostFiles, mostActions = 10, 30
	for _, f := range in.Files[:min(len(in.Files), mostFiles)] {
		p.linef("%s: %s", f.Name, strings.Join(append([]string{f.Format}, f.Dialect...), ", "))
	}
	if len(in.Files) > mostFiles {
		p.linef("and %d more files", len(in.Files)-mostFiles)
	}
	p.linef("rows: %d%s", in.Rows, textIf(in.Decisions < in.Rows, " (an action starts on %d)", in.Decisions))
	p.linef("episodes: %d", in.Episodes)
	if in.Agents > 1 {
		p.linef("agents: %d", in.Agents)
	}
	p.timeline(in.Timeline)
	if len(in.States) > 0 {
		p.linef("states: %s", someOf(in.States))
	}
	p.linef("action: column %q, entropy %.3f bits", in.Action, in.Entropy)
	actions, ignored := table{{"action", "rows", "share"}}, table{{"left out", "why"}}
	for _, a := range in.Actions[:min(len(in.Actions), mostActions)] {
		actions.add(printable(a.Name), strconv.FormatFloat(a.Rows, 'g', 12, 64), fmt.Sprintf("%5.1f%%", 100*a.Share))
	}
	p.linef("")
	p.columns("<<<", actions)
	if len(in.Actions) > mostActions {
		p.linef("and %d more", len(in.Actions)-mostActions)
	}
	p.linef("")
	p.columns("<<<<<<", inputTable(in.Columns))
	for _, c := range in.Ignored {
		ignored.add(printable(c.Name), c.Reason)
	}
	if len(in.Ignored) > 0 {
		p.linef("")
		p.columns("<<", ignored)
	}
}

func (p page) timeline(l inspectedTimeline) {
	p.linef("lives: %d%s", l.Lives, textIf(l.PickedUp > 0, " (%d picked up in mid-play)", l.PickedUp))
	if l.Clock == "" {
		p.linef("clock: none, so times are counted in rows")
	} else {
		rate := textIf(l.FrameRate > 0, ", %.4g frames a second", l.FrameRate)
		spread := textIf(l.Coarse, ", spread over the frames that share a time")
		p.linef("clock: column %q, in %s%s%s", l.Clock, l.Unit, rate, spread)
	}
	order := cmp.Or(textIf(l.Order != "", "by column %q", l.Order), "the file's")
	found := func(count int, noun, rest string) {
		order += textIf(count > 0, ", %s%s", wording.Counted(count, noun), rest)
	}
	found(l.Gaps, "gap", "")
	found(l.Pauses, "pause", "")
	found(l.Reordered, "row", " reordered")
	found(l.Repeated, "repeated row", " dropped")
	found(l.Paused, "paused row", " dropped")
	p.linef("order: %s", order)
}

// inputTable lists the inputs. The slots of a list share a line, where they are many.
func inputTable(columns []inspectedColumn) table {
	const few = 12
	slots := map[string][]string{}
	for _, c := range columns {
		if c.SlotOf != "" {
			slots[c.SlotOf] = append(slots[c.SlotOf], c.Input)
		}
	}
	rows := table{{"input", "type", "missing", "gain", "gain ratio", "values"}}
	for _, c := range columns {
		if len(slots[c.SlotOf]) > few {
			continue
		}
		gain, ratio := fmt.Sprintf("%.3f", c.Gain.Gain), fmt.Sprintf("%.3f", c.Ratio)
		rows.add(printable(c.Input), string(c.Type), strconv.Itoa(c.Missing), gain, ratio, c.values())
		for _, f := range c.Fields {
			rows.add("  "+printable(f.Input), string(f.Type), strconv.Itoa(f.Missing), "", "", f.values())
		}
		if names := slots[c.Input]; len(names) > few {
			rows.add("  by position", "", "", "", "", someOf(names))
		}
	}
	return rows
}

func (c inspectedColumn) values() string {
	switch {
	case c.Type == runtime.TypeList:
		return fmt.Sprintf("%g to %g things", c.Range.Min, c.Range.Max)
	case c.Type == runtime.TypeBool:
		return "false, true"
	case c.Range != nil:
		return fmt.Sprintf("%.7g to %.7g", c.Range.Min, c.Range.Max)
	}
	return someOf(c.Values)
}

// someOf lists the first values, as many as fit in half a line.
func someOf(values []string) string {
	var shown []string
	for width := 0; len(shown) < len(values) && width < 40; width += len(shown[len(shown)-1]) + 2 {
		shown = append(shown, printable(values[len(shown)]))
	}
	more := len(values) - len(shown)
	return strings.Join(shown, ", ") + textIf(more > 0, " and %d more", more)
}

// printable quotes text that would upset a table, a list or a terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r == ',' || !strconv.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(text)
	}
	return text
}
