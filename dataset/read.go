package dataset

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/hint"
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
		r.claimDeclared, r.findAction, r.findGroups, r.dropIdleRows, r.convert, r.readReserved, r.chooseInputs,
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
		return fmt.Sprintf("%s and %s", r.Files[0].Name, format.Count(len(r.Files)-1, "other file"))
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

// convert gives a type to each column that may be needed.
func (r *reader) convert() error {
	fields := slices.DeleteFunc(slices.Clone(r.fields), func(f *field) bool { return !r.needs(f) })
	for {
		inParallel(fields, r.Rows, func(f *field) { f.survey = r.survey(f.raw, r.wantedType(f), f.declared) })
		dropped, err := r.dropStrays(fields)
		if err == nil && dropped == 0 {
			dropped, err = r.dropWeightless()
		}
		if err != nil {
			return err
		}
		if dropped == 0 {
			break
		}
	}
	inParallel(fields, r.Rows, func(f *field) {
		if !f.raw.Overflow {
			f.column = f.survey.column()
		}
	})
	for _, f := range fields {
		if f.raw.Overflow && !f.free() {
			return r.tooManyValues(f)
		}
	}
	return nil
}

func (r *reader) tooManyValues(f *field) error {
	return fmt.Errorf("%s: column %q has more than %d distinct values", r.place(), f.raw.Name, frame.MaxWords)
}

// needs reports whether a field is to be converted. For a brain, the columns
// that it does not declare matter only if they may order the rows.
func (r *reader) needs(f *field) bool {
	switch name := f.raw.Name; {
	case f.declared != nil || f.role == roleState || f.role == roleTime || f.role == roleWeight:
		return true
	case f.role != roleInput:
		return false
	case r.opts.Brain != nil:
		return oneOf(cell.Lower(name), "state dt result") || f.raw.Unnamed || f.raw.Kind == frame.Time || isCounterName(name) || isTimeName(name)
	}
	return true
}

func (r *reader) wantedType(f *field) runtime.Type {
	switch {
	case f.declared != nil:
		return f.declared.Type
	case f.role == roleTime || f.role == roleWeight || r.opts.EveryRow && f == r.named("dt") && f.raw.Numbers.Len() > 0:
		return runtime.TypeNumber
	case f.enum || f.role == roleState:
		return runtime.TypeEnum
	}
	return ""
}

// dropStrays drops the rows with a cell that does not fit its column, if the
// user allows that. Otherwise the first of them is an error.
func (r *reader) dropStrays(fields []*field) (int, error) {
	var faulty []*survey
	for _, f := range fields {
		s := f.survey
		optional := f.free() && (r.opts.Brain != nil && r.wantedType(f) == "" || isIDName(f.raw.Name))
		switch {
		case optional && (s.fault != nil || s.doubt != nil):
			f.survey = r.survey(f.raw, runtime.TypeEnum, nil)
		case s.doubt != nil && s.kind != runtime.TypeEnum:
			return 0, s.doubt
		case s.fault != nil:
			faulty = append(faulty, s)
		}
	}
	strayIn := func(row int) int { return slices.IndexFunc(faulty, func(s *survey) bool { return s.isStray(row) }) }
	for row := 0; row < r.Rows && faulty != nil; row++ {
		at := strayIn(row)
		if at < 0 {
			continue
		}
		first := fmt.Errorf("%s: %w", r.Places.Text(row), faulty[at].fault(faulty[at].raw.Text(row)))
		if !r.opts.SkipBadRows {
			return 0, first
		}
		dropped, err := r.keepRows(func(row int) bool { return strayIn(row) < 0 })
		if err != nil {
			return 0, hint.With(first, "every row is bad, so --skip-bad-rows leaves none")
		}
		r.Warnf("skipped %s; the first: %v", format.Count(dropped, "bad row"), first)
		return dropped, nil
	}
	return 0, nil
}

// inParallel does work for each field, on all cores if there are many rows.
func inParallel(fields []*field, rows int, work func(*field)) {
	var next atomic.Int64
	drain := func() {
		for i := next.Add(1) - 1; i < int64(len(fields)); i = next.Add(1) - 1 {
			work(fields[i])
		}
	}
	var workers sync.WaitGroup
	for n := 1; n < goruntime.GOMAXPROCS(0) && rows > 10_000; n++ {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
}
