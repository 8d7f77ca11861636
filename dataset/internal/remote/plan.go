package remote

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/sqlprint"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// A Plan is what the user has said of how to read a table, as in dataset.Options.
type Plan struct {
	// Where may be nil. Filter returns a brain that acts where it holds, given the columns that it may name.
	Where  fmt.Stringer
	Filter func(columns []runtime.Input) (*runtime.Brain, error)
	// Size is the most rows of the sample, or 0.
	Size int
	// Verbatim reports which columns are labels, whose numerals keep their spelling.
	Verbatim   func(names []string) []bool
	NeedsOrder bool
	Missing    []string
	Rename     map[string]string
	Status     func(text string)
}

// NewLog returns a log of the table, without rows or columns.
func (t *Table) NewLog() *format.Log {
	return &format.Log{Mark: '.', Files: []format.File{{Name: t.name, Format: t.engine}}}
}

// Header returns a column without cells for each of the table's.
func (t *Table) Header() []*frame.Column {
	header := lists.Map(t.columns, func(c *Column) *frame.Column { return &frame.Column{Name: cell.Clean(c.Name)} })
	for i, isLabel := range t.plan.Verbatim(frame.Names(header)) {
		t.of[header[i]], t.columns[i].isLabel = t.columns[i], isLabel
	}
	return header
}

// Has reports whether a field is one of the table's columns, and not a part of one.
func (t *Table) Has(f *role.Field) bool { return t.of[f.Raw] != nil }

// only returns the columns of those fields that are of one of the kinds, or of any.
func (t *Table) only(fields role.Fields, kinds ...Kind) (columns []*Column) {
	for _, f := range fields {
		if c := t.of[f.Raw]; kinds == nil || slices.Contains(kinds, c.Kind) {
			columns = append(columns, c)
		}
	}
	return columns
}

// prepare finds the table's keys and its condition, and returns the columns to fetch.
func (t *Table) prepare(log *role.Log) (read []*Column, err error) {
	if err := t.findKeys(log.Fields); err != nil {
		return nil, err
	}
	if t.plan.Where != nil {
		if t.where, err = t.condition(log.Fields); err != nil {
			return nil, err
		}
	}
	if t.order == nil {
		if err := t.doWithoutOrder(log); err != nil {
			return nil, err
		}
	}
	declared := cell.NewMatcher(role.Inputs(log.Brain.Inputs))
	for _, f := range log.Fields {
		switch c, isInput := t.of[f.Raw], log.ForBrain && declared.Has(f.Raw.Name); {
		case f.Given == role.Ignore && !isInput:
		case c.Kind != Unreadable:
			read = append(read, c)
		case !log.ForBrain || isInput || f.Given != "":
			return nil, hint.With(fmt.Errorf("column %q has the type %s, which cannot be read", c.Name, c.Type),
				fmt.Sprintf("leave it out with --ignore %q, or give its parts columns of their own in a view", c.Name))
		}
	}
	if read == nil {
		return nil, errors.New("it has no column to read")
	}
	return read, nil
}

// findKeys goes by names and types alone, since the sample is chosen before any row is read.
func (t *Table) findKeys(fields role.Fields) error {
	episodes := fields.Filter(func(f *role.Field) bool { return f.Given == role.Episode })
	if len(episodes) == 0 {
		episodes = fields.Filter(func(f *role.Field) bool { return f.Open() && role.IsEpisodeName(f.Raw.Name) })
	}
	t.episode = t.only(episodes, Integer, Float, Text, Time)
	index, clock, counter := role.OrderColumns(fields.Without(episodes...))
	// Row numbers come first, as they give the order of a file, unless the user named the time.
	times := t.only(clock, Integer, Float, Time)
	t.order = slices.Concat(t.only(index, Integer), times, t.only(counter, Integer))
	switch given := fields.Given(role.Time); {
	case given != nil && times == nil:
		return fmt.Errorf("column %q, given to --time, holds neither numbers nor timestamps", given.Raw.Name)
	case given != nil:
		t.order = slices.Concat(times, t.only(counter, Integer), t.only(index, Integer))
	case len(t.order) == 0:
		t.order = t.only(fields.Filter((*role.Field).Open), Time)
	}
	return nil
}

// doWithoutOrder drops the fields that speak of the row before.
func (t *Table) doWithoutOrder(log *role.Log) error {
	const advice = "--time names a column of times or row numbers"
	brain, err := runtime.New(*log.Brain)
	if remembers := err == nil && !sqlprint.IsTree(lowering.Of(brain).Program); remembers || t.plan.NeedsOrder {
		return hint.With(errors.New("no column orders its rows, which states, combos and memory need"), advice)
	}
	log.Notef("no column orders the table's rows, so each is taken by itself (%s)", advice)
	log.Fields = log.Fields.Without(log.Fields.Named("dt"))
	if started := log.Fields.Named("started"); started != nil {
		log.Notef("only the rows where an action started are read")
		t.where = cmp.Or(t.where, "TRUE") + " AND " + t.of[started.Raw].isTrue(nil)
		log.Fields = log.Fields.Without(started, log.Fields.Named("result"))
	}
	return nil
}
