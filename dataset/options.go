package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/dataset/internal/lives"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// Options overrides what [Read] would guess. The zero value guesses everything.
// A column is given by its name, or by its position from 1. In a list,
// "FIRST..LAST" is a run of columns, and "player" stands for "player.x" and all
// else that is nested in it.
type Options struct {
	// Action is the action column, or several buttons and axes that make one
	// action. Many numbers are cut into a few [Table.Levels].
	Action []string
	// Ignore leaves columns out; Use brings back columns that would be left
	// out; Enum reads columns as enums, whatever they hold.
	Ignore, Use, Enum []string
	// The columns that play these roles, where their names do not say so.
	Episode, Agent, State, Time, Dt, Weight string
	// TimeUnit is that of the clock or of dt: "s", "ms", "us", "ns" or "ticks". Where the
	// log leaves it open, reading fails unless it is given, or Timeless says that
	// nothing will depend on it.
	TimeUnit string
	Timeless bool

	// Brain reads the log as a brain declares: the table has that brain's
	// inputs and no others. An input without a column is an error.
	Brain *runtime.Definition
	// Like reads a brain's inputs as it declares them, and other columns as
	// usual. An input without a column is missing on every row.
	Like *runtime.Definition
	// Rename maps the log's names of columns, values, actions and states to
	// the brain's.
	Rename map[string]string
	// EveryRow reads inputs to run a brain on: the action is not guessed
	// at, and no row is skipped for want of an action.
	EveryRow bool
	// Script says that the rows are ticks to play, so that columns named result
	// and dt must hold results and seconds. It goes with EveryRow.
	Script bool
	// Previous adds the input [runtime.PreviousAction]. It is also added
	// where a brain declares it and the log lacks it. (With EveryRow, in a log
	// without actions, it is then missing on every row.)
	Previous bool

	// Where chooses the rows that are learned from or judged; see [Table.Chosen].
	// It may name any column.
	Where Filter
	// Sample keeps at most this many rows, in whole episodes or long runs.
	Sample int
	// SkipBadRows counts and skips the rows that would be errors.
	SkipBadRows bool
	// Separator is the character between fields; a space stands for any run of
	// spaces and tabs. Decimal is the decimal mark, a point or a comma.
	Separator, Decimal byte
	// Encoding names that of text which is not UTF-8 and has no byte order mark,
	// such as "windows-1252".
	Encoding string
	// HeaderLine is the line that names the columns, or [NoHeader].
	HeaderLine int
	// Missing lists more spellings of a missing value, such as "-999".
	Missing []string
	// KeepCase keeps values apart that differ only in case.
	KeepCase bool
	// MaxMemory is the most bytes that the table may take. The default is a
	// third of the memory that is free, which leaves room to learn from it.
	MaxMemory int64
	// Sheet is the sheet of a workbook, by name or position from 1.
	Sheet string
	// Grid makes [ReadRules] read one input down the side and one along the top.
	Grid bool
	// Parse reads the declarations above a truth table's header. Set it to design.Parse.
	Parse func(file string, text []byte) (*runtime.Brain, error)

	// Stdin is read for the path "-".
	Stdin io.Reader
	// Progress is called now and then with the bytes read so far and in all
	// (0 where that is not known), from one goroutine at a time.
	Progress func(done, total int64)
	// Status is told likewise what a warehouse is doing, and "" when it is done.
	Status func(text string)
}

// NoHeader is the [Options.HeaderLine] of a file whose first line is a row.
const NoHeader = -1

// declared returns the brain that was given, or an empty one.
func (o *Options) declared() *runtime.Definition {
	return cmp.Or(o.Brain, o.Like, &runtime.Definition{})
}

func (o *Options) validate() error {
	switch {
	case o.Brain != nil && o.Like != nil:
		return errors.New("a log is read as one brain declares, or like one, but not both")
	case o.Sample < 0:
		return errors.New("the size of a sample cannot be negative")
	case o.Decimal != 0 && o.Decimal != '.' && o.Decimal != ',':
		return errors.New("the decimal mark is a point or a comma")
	case o.Separator >= utf8.RuneSelf || strings.ContainsRune("\"\r\n", rune(o.Separator)):
		return fmt.Errorf("%q cannot be a separator", o.Separator)
	}
	_, err := lives.ParseUnit(o.TimeUnit)
	return err
}

func (o *Options) requests() []role.Request {
	return []role.Request{
		{Flag: role.Action, Columns: o.Action}, {Flag: role.Episode, Columns: []string{o.Episode}},
		{Flag: role.Agent, Columns: []string{o.Agent}}, {Flag: role.State, Columns: []string{o.State}},
		{Flag: role.Time, Columns: []string{o.Time}}, {Flag: role.Dt, Columns: []string{o.Dt}},
		{Flag: role.Weight, Columns: []string{o.Weight}},
		{Flag: role.Ignore, Columns: o.Ignore}, {Flag: role.Use, Columns: o.Use}, {Flag: role.Enum, Columns: o.Enum},
	}
}

// names returns the names of the columns that flags and the brain give.
func (o *Options) names() (names []string) {
	for _, r := range o.requests() {
		names = append(names, r.Columns...)
	}
	return append(names, role.Inputs(o.declared().Inputs)...)
}

// mentioned returns a text with all the names of columns that the options hold.
func (o *Options) mentioned() string {
	all := slices.AppendSeq(append(o.names(), fmt.Sprint(o.Where)), maps.Keys(o.Rename))
	return cell.Lower(strings.Join(all, "\n"))
}

// inputsOf returns the names of the brain's inputs of one type.
func (o *Options) inputsOf(t runtime.Type) []string {
	isOther := func(in runtime.Input) bool { return in.Type != t }
	return role.Inputs(slices.DeleteFunc(slices.Clone(o.declared().Inputs), isOther))
}

// formatOptions returns what the readers of files need to know.
func (o *Options) formatOptions() format.Options {
	expected := slices.Concat(role.ActionNames, o.names())
	if o.EveryRow {
		expected = append(expected, "result", "dt")
	}
	expected = slices.DeleteFunc(expected, func(name string) bool {
		_, numeral := cell.Numeral(name)
		return name == "" || numeral
	})
	return format.Options{
		Separator: o.Separator, Decimal: o.Decimal, HeaderLine: o.HeaderLine, Sheet: o.Sheet, Encoding: o.Encoding,
		SkipBadRows: o.SkipBadRows, BlankRows: o.EveryRow, Expected: expected, IsAction: role.IsActionName,
		Verbatim: o.labelColumns, Sample: o.Sample, Episode: o.episodeColumn, Rename: o.Rename,
		MaxBytes: cmp.Or(o.MaxMemory, freeMemory()/3), Stdin: o.Stdin, Progress: o.Progress,
	}
}

// labelColumns reports which of a file's columns will be enums, whose numerals
// must keep their spelling: "1.10" is not the label "1.1".
func (o *Options) labelColumns(names []string) []bool {
	refs := slices.Concat(o.Enum, o.inputsOf(runtime.TypeEnum))
	labels := make([]bool, len(names))
	if len(refs) == 0 {
		return labels
	}
	finder := role.NewFinder(names)
	for _, ref := range refs {
		if at := finder.One(ref); at >= 0 {
			labels[at] = true
		}
	}
	return labels
}

// episodeColumn picks the column whose episodes a sample keeps whole.
func (o *Options) episodeColumn(columns []*frame.Column) *frame.Column {
	at := slices.IndexFunc(frame.Names(columns), role.IsEpisodeName)
	if o.Episode != "" {
		at = role.NewFinder(frame.Names(columns)).One(o.Episode)
	}
	if at < 0 {
		return nil
	}
	return columns[at]
}

// freeMemory returns the bytes that this process can count on, or 0 where the
// system does not say: the least of what Linux has free, the limits of the
// process and of its container, and GOMEMLIMIT.
func freeMemory() int64 {
	least := debug.SetMemoryLimit(-1)
	for _, limit := range []struct {
		file, label string
		unit        int64
	}{
		{"/proc/meminfo", "MemAvailable:", 1024},
		{"/proc/self/limits", "Max address space", 1},
		{"/proc/self/limits", "Max data size", 1},
		{"/sys/fs/cgroup/memory.max", "", 1},
		{"/sys/fs/cgroup/memory/memory.limit_in_bytes", "", 1},
	} {
		if n, ok := numberAfter(limit.file, limit.label); ok {
			if limit.label == "Max address space" {
				// Go reserves about a gigabyte that it never touches, more as
				// threads start, and keeps the addresses of what it has freed.
				reserved, _ := numberAfter("/proc/self/status", "VmSize:")
				n = max((n-1024*reserved)/3, 32<<20)
			}
			least = min(least, n*limit.unit)
		}
	}
	if least == math.MaxInt64 {
		return 0
	}
	return least
}

func numberAfter(file, label string) (int64, bool) {
	text, _ := os.ReadFile(file) // a system without the file sets no such limit
	_, rest, _ := strings.Cut(string(text), label)
	for word := range strings.FieldsSeq(rest) {
		n, err := strconv.ParseInt(word, 10, 64)
		return n, err == nil && n > 0
	}
	return 0, false
}
