package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// A page prints lines after a margin, with users' control characters spelled out.
type page struct {
	out    io.Writer
	margin string
}

func (p *page) linef(format string, args ...any) {
	var line strings.Builder
	for _, r := range p.margin + fmt.Sprintf(format, args...) {
		if unicode.IsControl(r) {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			line.WriteRune(r)
		}
	}
	fmt.Fprintln(p.out, strings.TrimRight(line.String(), " "))
}

// table prints rows in columns. align has "<" or ">" for each.
func (p *page) table(indent, align string, rows [][]string) {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if align[i] == '<' {
				cells[i] = fmt.Sprintf("%-*s", widths[i], cell)
			} else {
				cells[i] = fmt.Sprintf("%*s", widths[i], cell)
			}
		}
		p.linef("%s%s", indent, strings.Join(cells, "  "))
	}
}

const (
	mostListed = 8
	mostLines  = 4
)

func printComparison(p *page, c *compare.Comparison, opts compare.Options, all bool) {
	names := [2]string{opts.NameA, opts.NameB}
	inputs := c.A.Definition().Inputs
	p.linef("%s", c.Verdict)
	if c.Design != "" {
		p.linef("")
		printReview(p, &c.Review, names[slices.Index([]compare.Side{compare.SideA, compare.SideB}, c.Design)])
	}
	printDifferences(p, c, names, inputs, all)
	if !c.Equivalent {
		printTransitions(p, c.Transitions, names, all)
	}
	for i, s := range c.Later {
		if i < 2 || all {
			printScript(p, s, names, inputs)
		} else {
			p.linef("")
			p.linef("--all shows %s.", wording.Counted(len(c.Later)-i, "more script"))
			break
		}
	}
	if n := c.NotCompared; n != nil {
		p.linef("")
		p.linef("Not everything was compared: %s. --effort raises the budget.", n.Reason)
		for side, lines := range [][]int{n.LinesA, n.LinesB} {
			if len(lines) > 0 {
				p.linef("  %s: %s", names[side], wording.Lines(lines, 3*mostLines))
			}
		}
	}
}

// printReview prints the findings on a design, the most played first.
func printReview(p *page, r *compare.Review, design string) {
	if len(r.Findings) == 0 {
		p.linef("No findings: %s explains %s of %s in play.", design, explained(r), wording.Counted(r.Decisions, "decision"))
	} else {
		p.linef("Play strays from %s in %s:", design, wording.Counted(len(r.Findings), "way"))
		printFindings(p, r.Findings)
		if r.Unexplained > 0 {
			p.linef("  Another %s of %s stray, in no clear pattern.", wording.Count(r.Unexplained), wording.Counted(r.Decisions, "decision"))
		}
	}
	if len(r.Unreached) > 0 {
		p.linef("No play reached %s.", wording.Lines(r.Unreached, 3*mostLines))
	}
}

func explained(r *compare.Review) string {
	if r.Strayed == 0 {
		return "all"
	}
	return wording.FinePercent(1 - r.Strayed/r.Decisions)
}

func printFindings(p *page, findings []compare.Finding) {
	width := 0
	for _, f := range findings {
		width = max(width, len(fmt.Sprintf("line %d:", f.Line)))
	}
	for _, f := range findings {
		p.linef("  %-*s %s (%s)", width, fmt.Sprintf("line %d:", f.Line), f.Text, wording.Counted(f.Rows, "row"))
		switch {
		case f.Kind == compare.MovedThreshold && f.When != "":
			p.linef("  %*s   where %s", width, "", f.When)
			p.linef("  %*s   the design does %s", width, "", f.Designed)
			p.linef("  %*s   play did %s", width, "", f.Played)
		case f.Kind == compare.ExtraBranch, f.Kind == compare.UnusedInput:
			p.linef("  %*s   there the design does %s", width, "", f.Designed)
		case len(f.Shares) > 2:
			p.linef("  %*s   the design has %s", width, "", f.Designed)
			p.linef("  %*s   play did %s", width, "", f.Played)
		}
	}
}

func printDifferences(p *page, c *compare.Comparison, names [2]string, inputs []runtime.Input, all bool) {
	if len(c.Differences) > 0 {
		p.linef("")
		p.linef("Where the policies differ:")
	}
	var more, moreRows, unplayed int
	for i, d := range c.Differences {
		switch {
		case !all && c.Agreement != nil && d.Rows == 0:
			unplayed++
		case !all && i >= mostListed:
			more, moreRows = more+1, moreRows+int(d.Rows)
		default:
			printDifference(p, d, c.Agreement != nil, names, inputs, all)
		}
	}
	if more > 0 && c.Agreement != nil {
		p.linef("  %s, with %s; --all lists them.", wording.Counted(more, "more region"), wording.Counted(moreRows, "row"))
	} else if more > 0 {
		p.linef("  %s; --all lists them.", wording.Counted(more, "more region"))
	}
	if unplayed > 0 {
		p.linef("  %s where nobody played; --all lists them.", wording.Counted(unplayed, "region"))
	}
}

func printDifference(p *page, d compare.Difference, logged bool, names [2]string, inputs []runtime.Input, all bool) {
	const longest = 200
	head := "when " + d.When
	if d.Everywhere {
		head, d.When = "on any inputs", ""
	} else if cut := []rune(head); len(cut) > longest && !all {
		head = string(cut[:longest]) + "..."
	}
	if d.State != "" {
		head = "in " + d.State + ", " + head
	}
	if logged {
		head += " (" + wording.Counted(d.Rows, "row") + ")"
	}
	p.linef("  %s", head)
	rows := sideBySide(names, d.A, d.B, d.LinesA, d.LinesB)
	if d.Played != nil {
		rows = append(rows, []string{"play", d.Played.String()})
	}
	if example := spellInputs(d.Example, inputs, d.When); example != "" {
		rows = append(rows, []string{"example", example})
	}
	p.table("    ", "<<", rows)
}

func sideBySide(names [2]string, a, b compare.Odds, linesA, linesB []int) [][]string {
	return [][]string{
		{names[0], fmt.Sprintf("%s (%s)", a, wording.Lines(linesA, mostLines))},
		{names[1], fmt.Sprintf("%s (%s)", b, wording.Lines(linesB, mostLines))},
	}
}

// spellInputs spells the values of the inputs that a test names.
func spellInputs(example compare.Example, inputs []runtime.Input, test string) string {
	words := strings.FieldsFunc(test, func(r rune) bool { return strings.ContainsRune(" (),", r) })
	var parts []string
	for _, in := range inputs {
		if !slices.Contains(words, in.Name) && !strings.Contains(test, strconv.Quote(in.Name)) {
			continue
		}
		switch value := example[in.Name].(type) {
		case nil:
			parts = append(parts, in.Name+"=missing")
		case float64:
			parts = append(parts, in.Name+"="+wording.Number(value))
		default:
			parts = append(parts, fmt.Sprintf("%s=%v", in.Name, value))
		}
	}
	return strings.Join(parts, " ")
}

func printTransitions(p *page, transitions []compare.Transition, names [2]string, all bool) {
	if len(transitions) > 0 {
		p.linef("")
		p.linef("Where the transitions differ:")
	}
	for i, t := range transitions {
		if i == mostListed && !all {
			p.linef("  %s; --all lists them.", wording.Counted(len(transitions)-i, "more transition"))
			break
		}
		head := "in " + t.State
		if t.After > 0 {
			head += fmt.Sprintf(", after %s s", wording.Number(t.After))
		}
		if t.When != "" {
			head += ", when " + t.When
		}
		p.linef("  %s", head)
		goes := func(to string, line int) string {
			if line == 0 {
				return "stays"
			}
			return fmt.Sprintf("goes to %s (line %d)", to, line)
		}
		p.table("    ", "<<", [][]string{{names[0], goes(t.A, t.LineA)}, {names[1], goes(t.B, t.LineB)}})
	}
}

func printScript(p *page, s compare.Script, names [2]string, inputs []runtime.Input) {
	p.linef("")
	p.linef("A script on which later steps differ:")
	rows := [][]string{{"tick", "last action", "dt", "both do", "inputs"}}
	for i, t := range s.Ticks {
		result := t.Result
		if i == 0 || s.Ticks[i-1].Action == compare.NoAction {
			result = ""
		}
		if t.Action == "" {
			t.Action = "?"
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), result, wording.Number(t.Dt), t.Action, spellInputs(t.Inputs, inputs, t.When)})
	}
	p.table("  ", "><><<", rows)
	p.table("    ", "<<", sideBySide(names, s.A, s.B, s.LinesA, s.LinesB))
}
