// Package role works out what each column of a log is for. [Log.Assign] applies what
// the user said, [Log.ChooseAction] finds the action, and [Log.Judge] finds the episodes,
// the agents, the clock and the inputs among the rest.
//
// A name alone gives no role: the values must fit it too. Nor does a role keep a
// column from being an input, where it clearly explains play that was held out.
package role

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/dataset/internal/typing"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Flag is an option that names columns, spelled as on the command line.
type Flag string

// The flags. Use and Enum go together with any other.
const (
	Action  Flag = "action"
	Episode Flag = "episode"
	Agent   Flag = "agent"
	State   Flag = "state"
	Time    Flag = "time"
	Dt      Flag = "dt"
	Weight  Flag = "weight"
	Ignore  Flag = "ignore"
	Use     Flag = "use"
	Enum    Flag = "enum"
)

// List is given to every list, so that it has no other role.
const List Flag = "list"

// A Field is a column, with what the user and the brain say of it.
type Field struct {
	Raw *frame.Column
	// Given is the role that a flag gives it, or "".
	Given     Flag
	Use, Enum bool
	Declared  *runtime.Input
	// Survey and Column are nil until its cells have been typed. Column stays
	// so where there are too many words to keep.
	Survey *typing.Survey
	Column *column.Column
	// LeftOut says why it is no input, or is "".
	LeftOut Reason
	// A list has Members, and each of those has Slots: the log's columns for it
	// at single positions. A slot's SlotOf is the list.
	Members, Slots Fields
	SlotOf         *Field
}

// Open reports whether all about a field is left to a guess.
func (f *Field) Open() bool { return f.Given == "" && !f.Use && !f.Enum && f.Declared == nil }

// InputName returns what a brain calls the field.
func (f *Field) InputName() string {
	if f.Declared != nil {
		return f.Declared.Name
	}
	return f.Raw.Name
}

// Shown returns the field's name as it may be shown, or "" for no field.
func (f *Field) Shown() string {
	if f == nil {
		return ""
	}
	return cell.MaskAddresses(f.Raw.Name, "(address)")
}

// Typed returns the field's column, or nil for no field.
func (f *Field) Typed() *column.Column {
	if f == nil {
		return nil
	}
	return f.Column
}

func (f *Field) holds(t runtime.Type) bool { return f.Typed() != nil && f.Column.Type == t }

func (f *Field) isNumeric() bool { return f.Column != nil && column.IsNumeric(f.Column) }

// IsIndex reports whether a header has no name for a column, as pandas has none for its index.
func (f *Field) IsIndex() bool { return f.Raw.Unnamed && !f.Raw.Headerless }

// Fields are the columns of a log, in its order.
type Fields []*Field

// Names returns the fields' names.
func (fs Fields) Names() []string { return lists.Map(fs, func(f *Field) string { return f.Raw.Name }) }

// Columns returns the typed columns of the fields that have one.
func (fs Fields) Columns() []*column.Column {
	return slices.DeleteFunc(lists.Map(fs, (*Field).Typed), func(c *column.Column) bool { return c == nil })
}

// Filter returns the fields that pass.
func (fs Fields) Filter(pass func(*Field) bool) Fields {
	return slices.DeleteFunc(slices.Clone(fs), func(f *Field) bool { return !pass(f) })
}

// Without returns all fields but some.
func (fs Fields) Without(some ...*Field) Fields {
	return fs.Filter(func(f *Field) bool { return !slices.Contains(some, f) })
}

// First returns the first field that passes, or nil.
func (fs Fields) First(pass func(*Field) bool) *Field {
	if at := slices.IndexFunc(fs, pass); at >= 0 {
		return fs[at]
	}
	return nil
}

// Given returns the first field that a flag names, or nil.
func (fs Fields) Given(flag Flag) *Field {
	return fs.First(func(f *Field) bool { return f.Given == flag })
}

// For returns the field that holds a brain's input, or nil.
func (fs Fields) For(in *runtime.Input) *Field {
	return fs.First(func(f *Field) bool { return f.Declared == in })
}

// Named returns the open field with that name, in any case, or nil.
func (fs Fields) Named(name string) *Field {
	return fs.First(func(f *Field) bool { return f.Open() && cell.Lower(f.Raw.Name) == name })
}

// A Request is a flag with the columns that the user gave it.
type Request struct {
	Flag    Flag
	Columns []string
}

// Assign gives the log a field for each column, with the roles that flags give them.
func (l *Log) Assign(columns []*frame.Column, requests []Request) error {
	l.Fields = lists.Map(columns, func(c *frame.Column) *Field { return &Field{Raw: c} })
	l.Named = nil
	finder := NewFinder(l.Fields.Names())
	for _, r := range requests {
		for _, ref := range r.Columns {
			found := finder.many(ref)
			if ref != "" && found == nil {
				return l.Errorf("%w", finder.Unknown("for --"+string(r.Flag), ref))
			}
			for _, at := range found {
				switch f := l.Fields[at]; {
				case r.Flag == Enum:
					f.Enum = true
				case r.Flag == Use && f.Given == Ignore:
					f.Use, f.Given = true, ""
				case r.Flag == Use && f.Given != Action:
					f.Use = true
				case r.Flag == f.Given || f.Given != "" && len(found) > 1:
					// One of many gives way to another flag.
				case f.Given != "":
					return l.Errorf("column %q is given to both --%s and --%s", f.Raw.Name, f.Given, r.Flag)
				default:
					if f.Given = r.Flag; r.Flag == Action {
						l.Named = append(l.Named, f)
					}
				}
			}
		}
	}
	return nil
}

// A Finder finds the columns that the user refers to.
type Finder struct {
	names   []string
	matcher *cell.Matcher
}

// NewFinder returns a Finder of columns with those names.
func NewFinder(names []string) Finder { return Finder{names, cell.NewMatcher(names)} }

// One finds a column by its name or its position from 1, or returns -1.
func (f Finder) One(ref string) int {
	if at, ok := f.matcher.Find(ref); ok {
		return at
	}
	if n, err := strconv.Atoi(strings.TrimSpace(ref)); err == nil && n >= 1 && n <= len(f.names) {
		return n - 1
	}
	return -1
}

// many also finds "FIRST..LAST", and the columns nested under a name.
func (f Finder) many(ref string) []int {
	if at := f.One(ref); at >= 0 {
		return []int{at}
	}
	var found []int
	from, to, _ := strings.Cut(ref, "..")
	first, last := f.One(from), f.One(to)
	for at, name := range f.names {
		isInRun := 0 <= first && first <= at && at <= last
		if isInRun || strings.HasPrefix(cell.Lower(name), cell.Lower(ref)+".") {
			found = append(found, at)
		}
	}
	return found
}

// Unknown is the error for a name that no column has.
func (f Finder) Unknown(what, name string) error {
	return hint.With(fmt.Errorf("no column %q %s", name, what),
		cmp.Or(hint.DidYouMean(name, f.names), "the columns are "+wording.Names(f.names)))
}
