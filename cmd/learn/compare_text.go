package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// Without --all, a list has at most mostListed entries. A leaf's lines are cut at mostLines.
const (
	mostListed = 8
	mostLines  = 4
)

// A comparisonPage prints a comparison.
type comparisonPage struct {
	page
	*compare.Comparison
	names [2]string
	all   bool
	// reads has the names that each let reads.
	reads  map[string][]string
	inputs []runtime.Input
}

func (p page) comparison(c *compare.Comparison, opts compare.Options, all bool) {
	names := [2]string{opts.NameA, opts.NameB}
	cp := comparisonPage{p, c, names, all, map[string][]string{}, c.B.Definition().Inputs}
	for side, brain := range []*runtime.Brain{c.A, c.B} {
		for _, let := range brain.Definition().Lets {
			read := func(name *string) { cp.reads[let.Name] = append(cp.reads[let.Name], *name) }
			let.Value.Walk(runtime.Visitor{Name: read})
			cp.reads[axes.Lettered(let.Name, side)] = []string{let.Name}
		}
	}
	p.linef("%s", c.Verdict)
	if c.Design != "" {
		p.linef("")
		p.review(&c.Review, map[compare.Side]string{compare.SideA: names[0], compare.SideB: names[1]}[c.Design])
	}
	cp.edits()
	cp.differences()
	cp.transitions()
	cp.scripts()
	if n := c.NotCompared; n != nil {
		p.paragraph("Not everything was compared: %s.", n.Reason)
		if n.Budget {
			p.linef("--effort raises the budget.")
		}
		for side, lines := range [][]int{n.LinesA, n.LinesB} {
			if len(lines) > 0 {
				p.linef("  %s: %s", names[side], wording.Lines(lines, 3*mostLines))
			}
		}
	}
}

// list prints a heading over so many entries, if there are any, and counts those that are too many to print.
func (p comparisonPage) list(heading, noun string, entries int, printEntry func(i int)) {
	for i := range entries {
		if i == 0 {
			p.paragraph("%s:", heading)
		}
		if i == mostListed && !p.all {
			p.linef("  %s; --all lists them.", wording.Counted(entries-i, "more "+noun))
			break
		}
		printEntry(i)
	}
}

// edits lists the changed numbers that no region is listed under, and the settings.
func (p comparisonPage) edits() {
	causes := lists.Map(p.Differences, func(d compare.Difference) string { return d.Cause })
	edits := lists.Map(p.Settings, func(s compare.Setting) string { return s.Text })
	if len(lists.Without(lists.Distinct(causes), []string{""})) < len(p.Edits) {
		edits = append(lists.Without(p.Edits, causes), edits...)
	}
	p.list("What was changed", "change", len(edits), func(i int) { p.linef("  %s", edits[i]) })
}

func (p comparisonPage) isLogged() bool { return p.Rows+p.Unreadable > 0 }

func (p comparisonPage) differences() {
	if len(p.Differences) > 0 {
		p.paragraph("Where the policies differ:")
	}
	p.page = p.indented()
	var more, unplayed []compare.Difference
	for i, group := range compare.ByCause(p.Differences) {
		switch {
		case !p.all && p.isLogged() && compare.RowsIn(group) == 0:
			unplayed = append(unplayed, group...)
		case !p.all && i >= mostListed:
			more = append(more, group...)
		case group[0].Cause == "":
			p.difference(group[0])
		default:
			p.cause(group)
		}
	}
	if more != nil {
		p.linef("%s; --all lists them.", p.regions(more, "more region"))
	}
	if unplayed != nil {
		p.linef("%s where nobody played; --all lists them.", wording.Counted(len(unplayed), "region"))
	}
}

func (p comparisonPage) cause(group []compare.Difference) {
	p.linef("%s: %s", group[0].Cause, p.regions(group, "region"))
	p.page = p.indented()
	for i, d := range group {
		if i > 0 && !p.all {
			p.linef("and %s; --all lists them.", p.regions(group[i:], "more region"))
			break
		}
		p.difference(d)
	}
}

// regions counts some differences and, if there is a log, their rows.
func (p comparisonPage) regions(differences []compare.Difference, noun string) string {
	return wording.Counted(len(differences), noun) + p.played(compare.RowsIn(differences))
}

func (p comparisonPage) played(rows float64) string {
	return textIf(p.isLogged(), " (%s)", wording.Counted(rows, "row"))
}

func (p comparisonPage) difference(d compare.Difference) {
	const longest = 200
	head := "when " + d.When
	if d.Everywhere {
		head, d.When = "on any inputs", ""
	} else if cut := []rune(head); len(cut) > longest && !p.all {
		head = string(cut[:longest]) + "..."
	}
	p.linef("%s%s%s", textIf(d.State != "", "in %s, ", d.State), head, p.played(d.Rows))
	rows := p.sideBySide(d.A, d.B, d.LinesA, d.LinesB)
	if d.Played != nil {
		rows.add("play", d.Played.String())
	}
	if example := p.example(d.Example, d.When); example != "" {
		rows.add("example", example)
	}
	p.indented().columns("<<", rows)
}

func (p comparisonPage) sideBySide(a, b compare.Odds, linesA, linesB []int) table {
	return table{
		{p.names[0], fmt.Sprintf("%s (%s)", a, wording.Lines(linesA, mostLines))},
		{p.names[1], fmt.Sprintf("%s (%s)", b, wording.Lines(linesB, mostLines))},
	}
}

func (p comparisonPage) transitions() {
	if p.Equivalent {
		return
	}
	goes := func(to string, line int) string {
		if line == 0 {
			return "stays"
		}
		return fmt.Sprintf("goes to %s (line %d)", to, line)
	}
	p.list("Where the transitions differ", "transition", len(p.Transitions), func(i int) {
		t := p.Transitions[i]
		after := textIf(t.After > 0, ", after %s s", wording.Number(t.After))
		p.linef("  in %s%s%s", t.State, after, textIf(t.When != "", ", when %s", t.When))
		rows := table{{p.names[0], goes(t.A, t.LineA)}, {p.names[1], goes(t.B, t.LineB)}}
		p.indented().indented().columns("<<", rows)
	})
}

func (p comparisonPage) scripts() {
	for n, s := range p.Later {
		if n == 2 && !p.all {
			p.paragraph("--all shows %s.", wording.Counted(len(p.Later)-n, "more script"))
			break
		}
		p.paragraph("A script on which later steps differ:")
		rows := table{{"tick", "last action", "dt", "both do", "inputs"}}
		for i, t := range s.Ticks {
			if i == 0 || s.Ticks[i-1].Action == compare.NoAction {
				t.Result = ""
			}
			inputs := p.example(t.Inputs, t.When)
			rows.add(strconv.Itoa(i+1), t.Result, wording.Number(t.Dt), cmp.Or(t.Action, "?"), inputs)
		}
		p.indented().columns("><><<", rows)
		p.indented().indented().columns("<<", p.sideBySide(s.A, s.B, s.LinesA, s.LinesB))
	}
}

// example spells the values of the inputs that a test reads, by their names or through lets.
func (p comparisonPage) example(values compare.Example, test string) string {
	words := strings.Fields(strings.NewReplacer(" -", " ", "(", " ", ")", " ", ",", " ").Replace(" " + test))
	for _, name := range slices.Concat(slices.Collect(maps.Keys(p.reads)), slices.Collect(maps.Keys(values))) {
		if strings.Contains(test, strconv.Quote(name)) {
			words = append(words, name)
		}
	}
	for i := 0; i < len(words); i++ {
		pick, _, _ := strings.Cut(words[i], ".")
		words = append(words, lists.Without(slices.Concat(p.reads[words[i]], p.reads[pick]), words)...)
	}
	isUnread := func(in runtime.Input) bool { return !slices.Contains(words, in.Name) }
	return spellValues(slices.DeleteFunc(slices.Clone(p.inputs), isUnread), values)
}

// spellValues spells some inputs as "hp=3 enemies=[(x=1 y=2) (x=3 y=4)]".
func spellValues(inputs []runtime.Input, values compare.Example) string {
	return strings.Join(lists.Map(inputs, func(in runtime.Input) string {
		switch value := values[in.Name].(type) {
		case nil:
			return in.Name + "=missing"
		case float64:
			return in.Name + "=" + wording.Number(value)
		case []compare.Example:
			spell := func(thing compare.Example) string { return "(" + spellValues(in.Fields, thing) + ")" }
			return in.Name + "=[" + strings.Join(lists.Map(value, spell), " ") + "]"
		default:
			return fmt.Sprintf("%s=%v", in.Name, value)
		}
	}), " ")
}
