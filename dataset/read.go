package dataset

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// Read reads logs into one table. A path is a file, a folder, or "-". The table
// has at least one row. An error that can be mended has a method Hint() string
// somewhere in its chain, which says how.
func Read(ctx context.Context, paths []string, opts Options) (*Table, error) {
	r, err := newReader(ctx, paths, opts, opts.formatOptions())
	if err != nil {
		return nil, err
	}
	for _, step := range []func() error{
		r.claimDeclared, r.findAction, r.findDeclaredStates, r.findGroups, r.dropIdleRows, r.convert, r.readReserved, r.chooseInputs,
	} {
		if err := cmp.Or(step(), ctx.Err()); err != nil {
			return nil, err
		}
	}
	r.checkTable()
	r.table.rows, r.table.places, r.table.Notes = r.Rows, r.Places, r.notes()
	for _, f := range r.Files {
		r.table.Files = append(r.table.Files, File{f.Name, f.Format, append([]string{}, f.Dialect...), f.Rows})
	}
	return r.table, nil
}

// A reader works out what the columns of a log mean.
type reader struct {
	*format.Log
	opts   Options
	table  *Table
	fields []*field
	finder finder

	// actions are the fields that make the action, and prefix starts their
	// names where they are one vector.
	actions []*field
	prefix  string
	// episodes and agents are as files, samples and named columns give them.
	episodes, agents groups
}

// A field is one column on its way from cells to a role.
type field struct {
	raw  *frame.Column
	role role
	// forced says that the user gave the role; use and enum are those options.
	forced, use, enum bool
	declared          *runtime.Input

	survey *survey
	column *Column
	reason string // why it is no input
}

type role string

const (
	roleInput   role = ""
	roleIgnored role = "ignore"
	roleAction  role = "action"
	roleEpisode role = "episode"
	roleAgent   role = "agent"
	roleState   role = "state"
	roleTime    role = "time"
	roleWeight  role = "weight"
	roleDt      role = "dt"
	roleResult  role = "result"
	roleStarted role = "started"
)

// free reports whether a field's role is still open to a guess.
func (f *field) free() bool { return f.role == roleInput && !f.use && !f.enum && f.declared == nil }

func (f *field) take(as role, reason string) { f.role, f.reason = as, reason }

func newReader(ctx context.Context, paths []string, opts Options, formatOpts format.Options) (*reader, error) {
	if err := opts.validate(); err != nil {
		return nil, err
	}
	log, err := format.Read(ctx, paths, formatOpts)
	if err != nil {
		return nil, err
	}
	r := &reader{Log: log, opts: opts, table: &Table{}}
	if log.Rows < log.Seen {
		r.Notef("sampled %d of %d rows", log.Rows, log.Seen)
	}
	renamed := slices.Sorted(maps.Keys(opts.Rename))
	for i, at := range cell.Pair(renamed, frame.Names(log.Columns)) {
		if at >= 0 {
			log.Columns[at].Name = opts.Rename[renamed[i]]
		}
	}
	for _, c := range log.Columns {
		r.fields = append(r.fields, &field{raw: c})
	}
	r.finder = newFinder(frame.Names(log.Columns))
	if err := r.applyOptions(); err != nil {
		return nil, err
	}
	// Separators at the ends of rows make columns that nobody meant, and so does
	// a null where other rows have an object.
	nests := map[string]bool{}
	for _, c := range log.Columns {
		for name := c.Name; strings.Contains(name, "."); {
			name = name[:strings.LastIndexByte(name, '.')]
			nests[name] = true
		}
	}
	r.fields = slices.DeleteFunc(r.fields, func(f *field) bool {
		return f.free() && f.raw.Len() == 0 && !f.raw.Overflow && (f.raw.Unnamed || nests[f.raw.Name])
	})
	if f := r.named(format.ArrayColumn); f != nil {
		r.episodes = groupsOf(f.raw, r.Rows)
		r.fields = slices.DeleteFunc(r.fields, func(other *field) bool { return other == f })
	}
	return r, nil
}

// place names the logs in a message about them all.
func (r *reader) place() string {
	if len(r.Files) > 1 {
		return fmt.Sprintf("%s and %s", r.Files[0].Name, wording.Counted(len(r.Files)-1, "other file"))
	}
	return r.Files[0].Name
}

func (r *reader) notes() []Note {
	var notes []Note
	for _, n := range r.Notes {
		notes = append(notes, Note(n))
	}
	return notes
}

// applyOptions gives columns the roles that the user named.
func (r *reader) applyOptions() error {
	o := &r.opts
	for _, option := range []struct {
		role role
		refs []string
	}{
		{roleAction, o.Action}, {roleEpisode, []string{o.Episode}}, {roleAgent, []string{o.Agent}}, {roleState, []string{o.State}},
		{roleTime, []string{o.Time}}, {roleWeight, []string{o.Weight}}, {roleIgnored, o.Ignore}, {"use", o.Use}, {"enum", o.Enum},
	} {
		for _, ref := range option.refs {
			found := r.finder.many(ref)
			if ref != "" && found == nil {
				return r.finder.unknown(r.place(), "for --"+string(option.role), ref)
			}
			for _, at := range found {
				if err := r.assign(r.fields[at], option.role, len(found) > 1); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// assign applies one option to a field. One of many gives way to another option.
func (r *reader) assign(f *field, as role, ofMany bool) error {
	switch {
	case as == "enum":
		f.enum = true
	case as == "use" && (f.role == roleInput || f.role == roleIgnored):
		f.use, f.role, f.reason = true, roleInput, ""
	case as == f.role || f.forced && ofMany:
	case f.forced:
		return fmt.Errorf("%s: column %q is given to both --%s and --%s", r.place(), f.raw.Name, f.role, as)
	default:
		f.forced = true
		f.take(as, "given to --"+string(as))
		if as == roleAction {
			r.actions = append(r.actions, f)
		}
	}
	return nil
}

// having returns the first field with a role, or nil.
func (r *reader) having(as role) *field {
	for _, f := range r.fields {
		if f.role == as {
			return f
		}
	}
	return nil
}

// named returns the free field with that name, in any case, or nil.
func (r *reader) named(name string) *field {
	for _, f := range r.fields {
		if f.free() && cell.Lower(f.raw.Name) == name {
			return f
		}
	}
	return nil
}

// keepRows drops all but the rows that pass, and returns how many it dropped.
func (r *reader) keepRows(pass func(row int) bool) (dropped int, err error) {
	var rows []int32
	for row := range r.Rows {
		if pass(row) {
			rows = append(rows, int32(row))
		}
	}
	if dropped = r.Rows - len(rows); dropped == 0 {
		return 0, nil
	}
	if len(rows) == 0 {
		return 0, fmt.Errorf("%s: no rows are left to read", r.place())
	}
	r.Keep(rows)
	r.episodes, r.agents = renumber(pick(r.episodes, rows)), renumber(pick(r.agents, rows))
	r.table.Started = pick(r.table.Started, rows)
	// Read again, the actions lose the values that only those rows had.
	return dropped, r.readAction()
}
