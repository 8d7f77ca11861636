// Package frame gathers the cells of logs in narrow columns, before their types
// and roles are known. A reader fills a [Batch] on each of its goroutines, and
// adds the batches to one [Frame] in the order of the file.
package frame

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
)

// MaxColumns is the most columns that logs may have between them.
const MaxColumns = 20_000

// ErrTooManyColumns is the error past MaxColumns.
var ErrTooManyColumns error = LimitError{hint.With(fmt.Errorf("more than %d columns", MaxColumns),
	"each key of an object and each position in a list is a column; write an id or a time as a value, not as a key")}

// A Frame is all the rows read so far.
type Frame struct {
	// Rename lets a column of one file go on under another name in the next.
	Rename  map[string]string
	Columns []*Column
	Rows    int
	Places  Places
	// Seen counts the rows added, those that sampling dropped included.
	Seen int
	// MaxBytes limits the memory that the columns take, unless it is 0.
	MaxBytes int64
	// Sampler, if set, thins the rows as they come.
	Sampler *Sampler

	expected int
	// ofFile finds the columns that the current file has, by its names.
	ofFile map[string]*Column
}

// StartFile says that the batches to come are from a new file.
func (f *Frame) StartFile(name string) {
	f.Places.Files = append(f.Places.Files, name)
	f.ofFile = map[string]*Column{}
}

// Expect says how many rows there will probably be in all. A column takes that
// much room when it next has to grow.
func (f *Frame) Expect(rows int) {
	if f.MaxBytes > 0 {
		rows = int(min(int64(rows), f.MaxBytes/int64(4*len(f.Columns)+1)))
	}
	if f.Sampler == nil {
		f.expected = rows
	}
}

// Add moves a batch's cells to the frame. Its line 0 is the file's firstLine.
func (f *Frame) Add(b *Batch, firstLine int) error {
	if err := f.match(b.Columns); err != nil {
		return err
	}
	for _, from := range b.Columns {
		to := f.ofFile[from.Name]
		if to.Len() > f.Rows {
			return fmt.Errorf("two columns are both named %q once nested names are joined", from.Name)
		}
		to.Reserve(f.expected)
		to.join(f.Rows, from)
	}
	for _, r := range b.Lines.runs {
		f.Places.Set(f.Rows+r.row, Place{len(f.Places.Files) - 1, firstLine + r.Line})
	}
	f.Rows, f.Seen = f.Rows+b.Rows, f.Seen+b.Rows
	if f.Sampler != nil {
		f.Sampler.thin(f)
	}
	var size int64
	for _, c := range f.Columns {
		size += int64(c.bytes())
	}
	// A column that few rows have is padded to full length in the end.
	return f.Afford(f.Rows, max(size, int64(f.Rows)*int64(len(f.Columns))))
}

// match finds or adds a column of the frame for each that the file has newly.
func (f *Frame) match(columns []*Column) error {
	fresh := slices.DeleteFunc(slices.Clone(columns), func(c *Column) bool { return f.ofFile[c.Name] != nil })
	if len(fresh) == 0 {
		return nil
	}
	taken := f.FileColumns()
	free := slices.DeleteFunc(slices.Clone(f.Columns), func(c *Column) bool { return taken[c] })
	renamed := func(c *Column) string { return cmp.Or(f.Rename[c.Name], c.Name) }
	for i, at := range cell.Pair(lists.Map(fresh, renamed), lists.Map(free, renamed)) {
		if at >= 0 {
			f.ofFile[fresh[i].Name] = free[at]
			continue
		}
		c := fresh[i].Blank()
		f.Columns, f.ofFile[c.Name] = append(f.Columns, c), c
	}
	if len(f.Columns) > MaxColumns {
		return ErrTooManyColumns
	}
	return nil
}

// FileColumns returns the set of columns that the current file has.
func (f *Frame) FileColumns() map[*Column]bool {
	has := map[*Column]bool{}
	for _, c := range f.ofFile {
		has[c] = true
	}
	return has
}

// ByFileName returns the column that the current file calls name, or nil.
func (f *Frame) ByFileName(name string) *Column { return f.ofFile[name] }

// Names returns the names of columns.
func Names(columns []*Column) []string {
	return lists.Map(columns, func(c *Column) string { return c.Name })
}

// Blank returns a column like c without rows.
func (c *Column) Blank() *Column {
	return &Column{
		Name: c.Name, Unnamed: c.Unnamed, Headerless: c.Headerless,
		Kind: c.Kind, Declared: c.Declared, Verbatim: c.Verbatim, Mark: c.Mark,
	}
}

// join moves the rows of from to c, starting at row.
func (c *Column) join(row int, from *Column) {
	c.joinSparse(row, from)
	if from.Things != nil {
		c.Things = cmp.Or(c.Things, &Batch{})
		c.Things.join(from.Things)
	}
	if from.Kind == Time {
		c.Kind = Time
	}
	if c.Overflow = c.Overflow || from.Overflow; c.Overflow {
		c.Codes, c.dictionary, from.Overflow = Codes{}, dictionary{}, true
	}
	if row == 0 && c.Numbers.Len() == 0 && from.Numbers.room > 0 && from.Numbers.room >= c.Numbers.room {
		// A batch that reserved room is a whole file, not worth copying.
		c.Numbers, from.Numbers = from.Numbers, Numbers{}
	}
	c.Numbers.join(row, &from.Numbers)
	for _, word := range from.Words()[min(len(from.recode), len(from.Words())):] {
		from.recode = append(from.recode, c.Code([]byte(word)))
	}
	if !c.Overflow {
		c.Codes.allow(len(c.Words()))
		c.Codes.join(row, &from.Codes, from.recode)
	}
	from.keep(nil)
	if len(from.recode) > manyWords {
		// Words that hardly repeat are not worth keeping twice.
		from.dictionary, from.recode = dictionary{}, nil
	}
}

// Keep keeps the given rows, which rise.
func (f *Frame) Keep(rows []int32) {
	Settle(f.Columns)
	for _, c := range f.Columns {
		c.keep(rows)
	}
	if f.Sampler != nil {
		f.Sampler.keys = keep(f.Sampler.keys, rows)
	}
	f.Places, f.Rows = f.Places.Subset(rows), len(rows)
}

// Afford returns an error if that many rows, or bytes of columns, are too many.
func (f *Frame) Afford(rows int, bytes int64) error {
	if rows < math.MaxInt32 && (f.MaxBytes == 0 || bytes <= f.MaxBytes) {
		return nil
	}
	return hint.With(errors.New("too many rows to fit in memory"),
		"--sample N keeps N rows, in whole episodes; --weight COL takes rows that are already grouped and counted")
}
