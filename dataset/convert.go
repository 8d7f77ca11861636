package dataset

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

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
	case f.role == roleTime || f.role == roleWeight || r.opts.Script && f == r.named("dt") && f.raw.Numbers.Len() > 0:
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
		r.Warnf("skipped %s; the first: %v", wording.Counted(dropped, "bad row"), first)
		return dropped, nil
	}
	return 0, nil
}

// inParallel does work for each field, on all cores if there are many rows.
func inParallel(fields []*field, rows int, work func(*field)) {
	parallel.EachIf(rows > 10_000, len(fields), func(i int) { work(fields[i]) })
}
