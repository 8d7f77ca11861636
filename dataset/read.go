package dataset

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/dataset/internal/remote"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// Read reads logs into one table. A path is a file, a folder, "-", or the address
// of a table in a warehouse; see [Remote]. The table has at least one row.
//
// An error that can be mended has a method Hint() string
// somewhere in its chain, which says how.
func Read(ctx context.Context, paths []string, opts Options) (*Table, error) {
	r, err := read(ctx, paths, opts)
	if err != nil {
		return nil, err
	}
	return r.table, nil
}

// Files returns the files that [Read] would open for paths, with folders and
// patterns expanded. It keeps "-", and leaves out what does not exist.
func Files(paths []string) []string { return format.Files(paths...) }

// A reader makes a table in stages.
type reader struct {
	role.Log
	opts Options
	// remote is nil for files. isSample says that only some of the rows were read.
	remote   *remote.Table
	isSample bool
	// levels are the actions that were cut from sticks.
	levels []runtime.Action
	table  *Table
}

func read(ctx context.Context, paths []string, opts Options) (*reader, error) {
	r, err := open(ctx, paths, opts, opts.formatOptions())
	if err != nil {
		return nil, err
	}
	stages := []func() error{r.claimDeclared, r.typeColumns, r.Judge, r.assemble, r.keepRows, r.addInputs, r.check}
	for _, stage := range stages {
		if err := cmp.Or(stage(), ctx.Err()); err != nil {
			return nil, err
		}
	}
	r.table.Files, r.table.places, r.table.Notes = r.provenance()
	if r.remote != nil && r.isSample {
		r.table.Remote = &Remote{r}
	}
	return r, nil
}

// open reads the cells of files, or else of a sample of one table, and gives each column a field.
func open(ctx context.Context, paths []string, opts Options, files format.Options) (r *reader, err error) {
	if err := opts.validate(); err != nil {
		return nil, err
	}
	r = &reader{opts: opts}
	r.Brain, r.ForBrain, r.EveryRow, r.Script = opts.declared(), opts.Brain != nil, opts.EveryRow, opts.Script
	if slices.ContainsFunc(paths, remote.Is) {
		err = r.openRemote(ctx, paths, files.Verbatim)
	} else {
		r.Log.Log, err = format.Read(ctx, paths, files)
	}
	if err != nil {
		return nil, err
	}
	if r.Rows < r.Seen {
		r.isSample = true
		r.Notef("sampled %d of %d rows", r.Rows, r.Seen)
	}
	return r, r.makeFields()
}

func (r *reader) tooManyValues(f *role.Field) error {
	return r.Errorf("column %q has more than %d distinct values", f.Raw.Name, frame.MaxWords)
}

// provenance returns how the logs were read. Findings and reports show all of it,
// so it holds no e-mail address, not even in the name of a file.
func (r *reader) provenance() (files []File, places frame.Places, notes []Note) {
	mask := func(i int, name string) string { return cell.MaskAddresses(name, fmt.Sprintf("(address %d)", i+1)) }
	for i, f := range r.Files {
		files = append(files, File{mask(i, f.Name), f.Format, append([]string{}, f.Dialect...), f.Rows})
	}
	places = r.Places
	places.Files = slices.Clone(places.Files)
	for i, name := range places.Files {
		places.Files[i] = mask(i, name)
	}
	for _, n := range r.Notes {
		notes = append(notes, Note{cell.MaskAddresses(n.Text, "(address)"), n.Warning})
	}
	return files, places, notes
}
