package remote

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/sqlprint"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// source says how a column gives an input, as reading its cells would. words are
// the spellings that it is known to have. It fails for numbers that are held as text.
func (c *Column) source(in runtime.Input, words []string, opts Plan) (sqlprint.Source, bool) {
	s := sqlprint.Source{Value: c.Ref}
	// literal returns nothing for a word that the column cannot hold.
	literal := func(word string) []string {
		v, numeral := cell.Numeral(word)
		truth, isBool := cell.Bool(word)
		switch {
		case c.Kind == Text:
			return []string{sqlprint.Text(word)}
		case c.Kind == Bool && isBool:
			return []string{strings.ToUpper(strconv.FormatBool(truth))}
		case c.Kind != Bool && numeral:
			return []string{sqlprint.Number(v)}
		}
		return nil
	}
	for _, word := range opts.Missing {
		s.Missing = append(s.Missing, literal(word)...)
	}
	code := cell.NewMatcher(in.Values).Find
	switch in.Type {
	case runtime.TypeNumber, runtime.TypeInteger:
		if c.Kind == Bool {
			s = sqlprint.Source{Value: "CAST(" + c.Ref + " AS INTEGER)"}
		}
		return s, c.Kind != Text
	case runtime.TypeList:
		return s, false
	case runtime.TypeBool:
		s.Spellings = make([][]string, 2)
		words = append(slices.Clip(words), strings.Fields("0 1 false true False True FALSE TRUE")...)
		code = func(word string) (int, bool) {
			truth, ok := cell.Bool(word)
			return cell.Bit(truth), ok
		}
	case runtime.TypeEnum:
		s.Spellings = make([][]string, len(in.Values))
		words = slices.Concat(words, in.Values, slices.Sorted(maps.Keys(opts.Rename)))
	}
	for _, word := range append(words, "") {
		clean := cell.Clean(word)
		if renamed := opts.Rename[clean]; slices.Contains(in.Values, renamed) {
			clean = renamed
		}
		if at, ok := code(clean); ok && clean != "" && !slices.Contains(opts.Missing, word) {
			s.Spellings[at] = lists.SortedSet(append(s.Spellings[at], literal(word)...))
		} else if cell.IsMissing(clean) || in.Type == runtime.TypeBool && cell.IsBlank(clean) {
			s.Missing = append(s.Missing, literal(word)...)
		}
	}
	return s, true
}

// isTrue returns the condition that a column, read as a bool, is true.
func (c *Column) isTrue(words []string) string {
	s, _ := c.source(runtime.Input{Type: runtime.TypeBool}, words, Plan{}) // any column gives a bool
	return s.Value + " IN (" + list(s.Spellings[1]) + ")"
}

// condition returns the plan's filter as a condition on the table's columns.
func (t *Table) condition(fields role.Fields) (string, error) {
	// No row has been read yet, so the test itself must say which values a column of
	// text may have, and which columns it takes for bools.
	token := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[^\s()<>=!,|*/+"]+|\S`)
	tokens := lists.Map(token.FindAllString(t.plan.Where.String(), -1), func(token string) string {
		if word, err := strconv.Unquote(token); err == nil {
			return word
		}
		return token
	})
	var inputs []runtime.Input
	columns := map[string]*Column{}
	for _, f := range fields {
		in, c := runtime.Input{Name: f.Raw.Name, Type: runtime.TypeNumber, Optional: true}, t.of[f.Raw]
		switch {
		case c.Kind == Unreadable:
			continue
		case c.Kind == Bool || standsAlone(in.Name, tokens):
			in.Type = runtime.TypeBool
		case c.Kind == Text:
			in.Type, in.Values = runtime.TypeEnum, lists.Distinct(lists.Without(tokens, []string{""}))
		}
		inputs, columns[in.Name] = append(inputs, in), c
	}
	brain, err := t.plan.Filter(inputs)
	if err != nil {
		return "", err
	}
	p := sqlprint.Printer{Program: lowering.Of(brain).Program}
	if len(p.Readings) > 0 {
		return "", fmt.Errorf("--where %s: in a warehouse, the test cannot look at earlier rows", t.plan.Where)
	}
	for _, in := range brain.Definition().Inputs {
		source, _ := columns[in.Name].source(in, nil, Plan{}) // each was typed by its column
		p.Inputs = append(p.Inputs, source)
	}
	return p.Test(p.Nodes[p.Nodes[p.States[0].Root].Children[0]].Guard), nil
}

// standsAlone reports whether a name is a whole test somewhere among tokens.
func standsAlone(name string, tokens []string) bool {
	words := slices.Concat([]string{"and"}, lists.Without(tokens, []string{"(", ")"}), []string{"and"})
	for at := 1; at < len(words)-1; at++ {
		if words[at] == name && cell.OneOf(words[at-1], "and or not") && cell.OneOf(words[at+1], "and or") {
			return true
		}
	}
	return false
}
