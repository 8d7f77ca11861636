package dataset

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset/internal/action"
	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/dataset/internal/typing"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// typeColumns picks the action, drops or refuses the rows that cannot be read, and
// converts every column.
func (r *reader) typeColumns() error {
	if !r.EveryRow {
		r.dropCutOff()
	}
	r.survey()
	err := r.ChooseAction(r.opts.Action)
	for dropped := true; dropped && err == nil; {
		if dropped, err = r.dropBadRows(); dropped {
			r.survey()
		}
	}
	if err != nil {
		return err
	}
	r.findPieces()
	if err := r.readAction(); err != nil {
		return err
	}
	r.eachField(func(f *role.Field) {
		if f.Given != role.Action && f.Given != role.List {
			f.Column = f.Survey.Column()
		}
	})
	for _, f := range r.Fields {
		if f.Given == role.List {
			err = cmp.Or(err, r.typeList(f))
		} else if f.Column == nil && !f.Open() && f.Given != role.Ignore {
			err = cmp.Or(err, r.tooManyValues(f))
		}
	}
	return err
}

// findPieces groups the rows of each file, and those that came in one array or stretch of a sample.
func (r *reader) findPieces() {
	if len(r.Files) > 1 {
		r.InFile = group.Renumber(r.Places.FileOfRows(r.Rows))
	}
	if at := slices.Index(frame.Names(r.Columns), format.ArrayColumn); at >= 0 {
		r.Pieces = group.By(r.Rows, r.Columns[at].Text)
	}
	if r.Sampler != nil && r.isSample {
		keys := r.Sampler.Pieces()
		r.Pieces = group.Cross(r.Pieces, group.By(r.Rows, func(row int) uint64 { return keys[row] }))
	}
}

// eachField does work for each field, on all cores if there are many rows.
func (r *reader) eachField(work func(*role.Field)) {
	parallel.EachIf(r.Rows > 10_000, len(r.Fields), func(i int) { work(r.Fields[i]) })
}

func (r *reader) typing() typing.Log {
	return typing.Log{
		Rows: r.Rows, Places: &r.Places, Decimal: r.opts.Decimal, Mark: r.Mark, Missing: r.opts.Missing,
		KeepCase: r.opts.KeepCase,
	}
}

// survey finds each field's type. A column that is not needed as numbers is read
// as words where some of its cells are none.
func (r *reader) survey() {
	// For an input that the brain compares with a number above 1, "25%" is 25.
	large := map[string]bool{}
	r.Brain.Walk(runtime.Visitor{Test: func(t *runtime.Test) {
		large[t.Input] = large[t.Input] || t.Number != nil && math.Abs(t.Number.Value) > 1
	}})
	log, dt := r.typing(), r.Fields.Named("dt")
	r.eachField(func(f *role.Field) {
		want := r.want(f)
		switch isScriptsDt := r.Script && f == dt && f.Raw.Numbers.Len() > 0; {
		case f.Given == role.List:
			f.Survey = &typing.Survey{Type: runtime.TypeList}
			return
		case f.Declared != nil:
			want.Percents = large[f.Declared.Name]
		case f.Given == role.Time || f.Given == role.Dt || f.Given == role.Weight || isScriptsDt:
			want.Type = runtime.TypeNumber
		}
		f.Survey = log.Survey(f.Raw, want)
		if misfits(f.Survey) && want.Type == "" && (r.ForBrain || !role.MayBeInput(f)) {
			f.Survey = log.Survey(f.Raw, asWords)
		}
	})
}

var asWords = typing.Want{Type: runtime.TypeEnum}

func misfits(s *typing.Survey) bool { return s.HasStrays() || s.Doubt != nil }

// want returns how the user and the brain would have a field read.
func (r *reader) want(f *role.Field) typing.Want {
	want := typing.Want{Declared: f.Declared, Words: f.Enum}
	if in := f.Declared; in != nil {
		want.Type, want.Rename = in.Type, maps.Clone(r.opts.Rename)
		maps.DeleteFunc(want.Rename, func(_, to string) bool { return !slices.Contains(in.Values, to) })
	} else if f.Enum || f.Given == role.State {
		want.Type = runtime.TypeEnum
	}
	return want
}

// readAction converts the action's columns, and finds the actions that they make.
func (r *reader) readAction() error {
	parts, log := r.Choice.Parts, r.typing()
	if len(parts) == 0 {
		return nil
	}
	raw := parts[0].Raw
	if len(parts) > 1 || r.HoldsAmounts(parts[0]) {
		controls := make([]action.Part, len(parts))
		for i, f := range parts {
			label, isAxis := r.Choice.Label(f), r.HoldsAmounts(f)
			if _, numeral := cell.Numeral(label); numeral && isAxis {
				label = f.Raw.Name
			}
			if f.Survey.HasStrays() {
				f.Survey = log.Survey(f.Raw, asWords)
			}
			if f.Column = f.Survey.Column(); f.Column == nil {
				return r.tooManyValues(f)
			}
			controls[i] = action.Part{Label: label, Column: f.Column, Axis: isAxis}
		}
		raw, r.levels = action.Join(r.Choice.Name(), controls, r.Brain.Actions)
	}
	s := log.Survey(raw, typing.Want{
		Type: runtime.TypeEnum, Actions: true, Words: parts[0].Enum, Declared: &runtime.Input{Values: r.Actions()},
		Rename: r.opts.Rename,
	})
	const maxActions = 4096 // far above any game's
	if r.Action = s.Column(); r.Action == nil || len(r.Action.Values) > maxActions+len(r.Brain.Actions) {
		err := r.Errorf("column %q has more than %d distinct values, too many for actions", raw.Name, maxActions)
		return hint.With(err, "name the action column with --action")
	}
	if parts[0].Column = cmp.Or(parts[0].Column, r.Action); !r.EveryRow {
		r.Notes = append(r.Notes, s.Notes...)
	}
	return nil
}
