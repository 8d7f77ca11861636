package dataset

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/remote"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// A Remote is a table in a warehouse, of which a [Table] holds a sample. Package
// warehouse learns from and scores all of it. It is not for several goroutines.
type Remote struct{ sample *reader }

// Name returns a log's path as it may be shown: a table's address loses its user,
// its password and its parameters.
func Name(path string) string {
	if strings.Contains(path, "://") {
		return remote.Name(path)
	}
	return path
}

// openRemote reads the cells of a sample of a table.
func (r *reader) openRemote(ctx context.Context, paths []string, verbatim func([]string) []bool) (err error) {
	if len(paths) > 1 {
		err := errors.New("a table in a warehouse is read alone, with no other log")
		return hint.With(err, "join tables in a view")
	}
	o := r.opts
	plan := remote.Plan{
		Where: o.Where, Filter: r.filterBrain, Size: o.Sample, Verbatim: verbatim, Status: o.Status,
		NeedsOrder: o.Previous || o.Script || o.State != "", Missing: o.Missing, Rename: o.Rename,
	}
	if r.remote, err = remote.Open(ctx, paths[0], plan); err != nil {
		return err
	}
	columns := r.remote.Header()
	rename(columns, o.Rename)
	r.Log.Log = r.remote.NewLog()
	if err := r.Assign(columns, o.requests()); err != nil {
		return err
	}
	if err := r.remote.Sample(ctx, &r.Log); err != nil {
		return err
	}
	if r.isSample, r.opts.Where = !r.remote.Whole, nil; slices.Contains(frame.Names(r.Columns), remote.Wanted) {
		r.opts.Where = engineFilter{o.Where}
	}
	return nil
}

// An engineFilter chooses the rows that the engine did.
type engineFilter struct{ fmt.Stringer }

func (engineFilter) Test([]runtime.Input) (runtime.Test, error) {
	return runtime.Test{Op: runtime.OpTrue, Input: remote.Wanted}, nil
}

// Cost returns how often the table has been scanned, and how many rows were fetched.
func (r *Remote) Cost() (scans, fetched int) { return r.sample.remote.Scans, r.sample.remote.Fetched }

// Total returns how many rows the logs have. That is Len, but where the table is
// a sample of a warehouse's, which may then have to be counted.
func (t *Table) Total(ctx context.Context) (rows int64, err error) {
	if t.Remote == nil {
		return int64(t.rows), nil
	}
	return t.Remote.sample.remote.Rows(ctx)
}

// ErrNotCountable is in the chain of the error for a brain that an engine cannot
// follow a row at a time. The error's text says why.
var ErrNotCountable = remote.ErrNotCountable

// Counts says what a brain does on all the rows of a table.
type Counts struct {
	// Examples holds rows drawn at random from each cell. Its inputs are the
	// sample's, and then the columns that did not vary there.
	Examples *Table
	// IDs holds a name for each example that is the same whenever it is drawn.
	IDs   []string
	Cells []Cell
}

// A Cell is the rows that come to one leaf and take one action.
type Cell struct {
	// Leaf counts from 0 in the order of the brain's text. Dice are one leaf.
	Leaf   int
	Action string
	// Rows counts them, by their weights if they have any.
	Rows float64
	// Examples are rows of [Counts.Examples]; there is at least one.
	Examples []int32
}

// Count has the engine run a brain on every row where an action started, in one
// scan. It fetches about that many examples, or with 0 one of each cell.
func (r *Remote) Count(ctx context.Context, brain *runtime.Brain, examples int) (*Counts, error) {
	if r.sample.levels != nil {
		return nil, fmt.Errorf("%w: its actions are cut from sticks", ErrNotCountable)
	}
	inputs := r.inputs()
	drawn, cells, err := r.sample.remote.Count(ctx, &r.sample.Log, inputs, brain, examples)
	if err != nil {
		return nil, err
	}
	c := &Counts{IDs: lists.Map(drawn, func(e remote.Example) string { return e.ID })}
	if c.Examples, err = r.typeExamples(cells, inputs, brain); err != nil {
		return nil, err
	}
	// Several spellings of an action are one cell.
	keys := group.By(len(drawn), func(row int) [2]int { return [2]int{drawn[row].Leaf, c.Examples.Action.Code(row)} })
	for _, rows := range keys.Rows(len(drawn)) {
		played := Cell{Leaf: drawn[rows[0]].Leaf, Action: c.Examples.Action.Text(int(rows[0])), Examples: rows}
		for _, row := range rows {
			played.Rows += drawn[row].Weight
		}
		if isNone := played.Action == cell.NoAction && r.sample.Started != nil; played.Action != "" && !isNone {
			c.Cells = append(c.Cells, played)
		}
	}
	return c, nil
}

// inputs returns the fields of the sample's inputs, and then those that did not
// vary in it, since a rare branch may hang on one of them.
func (r *Remote) inputs() (inputs role.Fields) {
	read := r.sample.Fields.Filter(r.sample.remote.Has)
	for _, c := range r.sample.table.Inputs {
		inputs = append(inputs, read.Filter(func(f *role.Field) bool { return f.InputName() == c.Name })...)
	}
	return append(inputs, read.Filter(isUnvaried)...)
}

func isUnvaried(f *role.Field) bool {
	return (f.LeftOut == role.Constant || f.LeftOut == role.Empty) && f.Open() && !role.IsPrivate(f)
}

// Widened returns the sample with the inputs of [Counts.Examples].
func (r *Remote) Widened() *Table {
	t := *r.sample.table
	t.Inputs = slices.Concat(t.Inputs, r.inputs().Filter(isUnvaried).Columns())
	return &t
}

// typeExamples reads cells as the sample's were read. Their columns start with those of
// the inputs and the action.
func (r *Remote) typeExamples(cells *format.Log, inputs role.Fields, brain *runtime.Brain) (*Table, error) {
	again := reader{Log: role.Log{Log: cells, Brain: new(brain.Definition()), Choice: r.sample.Choice}}
	for i, f := range slices.Concat(inputs, again.Choice.Parts) {
		field := &role.Field{Raw: cells.Columns[i], Given: f.Given, Enum: f.Enum, Declared: f.Declared}
		// Only enums keep their type: a column of 0 and 1 may have a 2 elsewhere.
		if field.Raw.Name = f.Raw.Name; i < len(inputs) && f.Column != nil && len(f.Column.Values) > 0 {
			field.Declared = &f.Column.Input
		}
		again.Fields = append(again.Fields, field)
	}
	again.opts, again.Choice.Parts = r.sample.opts, again.Fields[len(inputs):]
	again.survey()
	if err := again.readAction(); err != nil {
		return nil, err
	}
	var typed []*Column
	for i, f := range again.Fields[:len(inputs)] {
		if f.Survey.HasStrays() && f.Declared != nil {
			const cause = "outside the sample, column %q has values that are no %s"
			return nil, again.Errorf(cause, f.Raw.Name, f.Declared.Type)
		}
		typed = append(typed, f.Survey.Column())
		typed[i].Name = inputs[i].InputName()
	}
	return New(again.Action, typed...)
}
