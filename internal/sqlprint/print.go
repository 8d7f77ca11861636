// Package sqlprint spells a brain's tests and leaves as SQL that PostgreSQL and
// Trino both run, with the brain's own rules for missing values.
//
// NULL and NaN are missing. A test may come out NULL where it does not hold, which
// CASE, WHERE, AND and OR all take as false; only NOT needs more. PostgreSQL holds
// NaN to be above every number, so the larger side of a comparison is guarded.
package sqlprint

import (
	"strconv"
	"strings"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
)

const (
	nan      = "CAST('NaN' AS DOUBLE PRECISION)"
	infinity = "CAST('Infinity' AS DOUBLE PRECISION)"
)

// Name quotes the name of a column or a table.
func Name(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// Text quotes a value.
func Text(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// Number spells v so that an engine which compares it with a double gets v. A
// bare numeral is a decimal, which converts exactly only while it is short.
func Number(v float64) string {
	if text := strconv.FormatFloat(v, 'f', -1, 64); len(text) <= 15 {
		return text
	}
	return Double(Text(strconv.FormatFloat(v, 'g', -1, 64)))
}

// Double casts a value to a double.
func Double(value string) string { return "CAST(" + value + " AS DOUBLE PRECISION)" }

// A Source says where a brain's input, or a reading of its past, comes from.
type Source struct {
	Value string
	// Spellings lists, for each code of a bool or an enum, the literals that stand
	// for it. It is nil for a number.
	Spellings [][]string
	// Missing lists the literals that are missing, besides NULL.
	Missing []string
}

// A Printer prints the parts of one program.
type Printer struct {
	*core.Program
	// Inputs and Past are parallel to the program's inputs and readings.
	Inputs, Past []Source

	exprs map[int32]string
	// TooLong says that something came to more than [MaxSize], and was cut.
	TooLong bool
	// Scan is set if something goes through a list, which cannot be printed.
	Scan *core.Scan
}

// MaxSize is the longest query that Trino takes by default.
const MaxSize = 1_000_000

func (p *Printer) bounded(text string) string {
	if len(text) > MaxSize {
		p.TooLong = true
		return ""
	}
	return text
}

// Test returns a condition that is true just where the test holds.
func (p *Printer) Test(id int32) string {
	t := &p.Tests[id]
	if t.Left != core.None && p.readsList(t.Left) {
		return "NULL"
	}
	switch t.Op {
	case core.Less:
		return p.number(t.Left) + " < " + p.guarded(t.Right)
	case core.LessEqual:
		return p.number(t.Left) + " <= " + p.guarded(t.Right)
	case core.Greater:
		return p.guarded(t.Left) + " > " + p.number(t.Right)
	case core.GreaterEqual:
		return p.guarded(t.Left) + " >= " + p.number(t.Right)
	case core.Equal:
		if v, _ := p.constant(t.Right); p.source(t.Left).Spellings != nil {
			return p.source(t.Left).is(int32(v))
		}
		return p.number(t.Left) + " = " + p.guarded(t.Right)
	case core.In:
		return p.source(t.Left).is(t.Codes...)
	case core.True:
		return p.source(t.Left).is(1)
	case core.Missing:
		if s := p.source(t.Left); s.Value != "" {
			return s.IsMissing()
		}
		return Not(p.number(t.Left) + " <= " + infinity)
	case core.Not:
		return Not(p.Test(t.Of[0]))
	case core.And:
		return p.bounded(join(" AND ", lists.Map(t.Of, p.Test)...))
	case core.Or:
		return p.bounded(join(" OR ", lists.Map(t.Of, p.Test)...))
	case core.Due, core.Pending:
	}
	panic("sqlprint: neither a policy nor a tree without memory tests a timer")
}

// readsList reports whether an expression is a scan's result or a field of its pick, and notes that scan.
func (p *Printer) readsList(id int32) bool {
	scan := p.ScanOf(id)
	if e := &p.Exprs[id]; e.Op == core.PickField {
		scan = &p.Scans[e.Index]
	}
	if p.Scan == nil {
		p.Scan = scan
	}
	return scan != nil
}

// All returns the condition that several hold.
func All(tests ...string) string {
	if len(tests) == 1 {
		return tests[0]
	}
	return join(" AND ", tests...)
}

// Not returns the condition that another is false or NULL.
func Not(test string) string { return "NOT COALESCE(" + test + ", FALSE)" }

func join(word string, parts ...string) string { return "(" + strings.Join(parts, word) + ")" }

// IsMissing returns the condition that the value is missing.
func (s Source) IsMissing() string {
	switch {
	case s.Spellings == nil:
		return Not(s.number() + " <= " + infinity)
	case s.Missing == nil:
		return s.Value + " IS NULL"
	}
	return join(" OR ", s.Value+" IS NULL", s.among(s.Missing))
}

func (s Source) number() string {
	for _, literal := range s.Missing {
		s.Value = "NULLIF(" + s.Value + ", " + literal + ")"
	}
	return s.Value
}

func (s Source) is(codes ...int32) string {
	var literals []string
	for _, code := range codes {
		literals = append(literals, s.Spellings[code]...)
	}
	return s.among(literals)
}

func (s Source) among(literals []string) string {
	switch {
	case len(literals) == 0:
		return "FALSE"
	case len(literals) > 1:
		return s.Value + " IN " + join(", ", literals...)
	case literals[0] == "TRUE":
		return s.Value
	}
	return s.Value + " = " + literals[0]
}

// source returns that of an input or a reading, and the zero Source otherwise.
func (p *Printer) source(id int32) Source {
	if e := &p.Exprs[id]; e.Op == core.InputValue {
		return p.Inputs[e.Index]
	} else if e.Op == core.ReadingValue {
		return p.Past[e.Index]
	}
	return Source{}
}

func (p *Printer) constant(id int32) (float64, bool) {
	e := &p.Exprs[id]
	if e.Op == core.NumberValue {
		return p.Values[e.Index], true
	}
	return float64(e.Index), e.Op == core.Literal
}

func (p *Printer) guarded(id int32) string {
	if _, ok := p.constant(id); ok {
		return p.number(id)
	}
	return "NULLIF(" + p.number(id) + ", " + nan + ")"
}

// number returns an expression's value, of any numeric type.
func (p *Printer) number(id int32) string {
	if v, ok := p.constant(id); ok {
		return Number(v)
	}
	if s := p.source(id); s.Value != "" {
		return s.number()
	}
	if p.readsList(id) {
		return "NULL"
	}
	if p.exprs == nil {
		p.exprs = map[int32]string{}
	}
	if _, done := p.exprs[id]; !done {
		p.exprs[id] = p.bounded(p.arithmetic(&p.Exprs[id]))
	}
	return p.exprs[id]
}
