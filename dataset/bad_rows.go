package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// drop drops the rows that fail, and returns how many they were.
func (r *reader) drop(fails func(row int) bool) int {
	rows := group.Where(r.Rows, func(row int) bool { return !fails(row) })
	dropped := r.Rows - len(rows)
	if dropped > 0 {
		r.Keep(rows)
	}
	return dropped
}

// dropBadRows drops one kind of the rows that cannot be read, and reports whether
// there were any. A cell that does not fit its column is an error, unless the user
// allows it or the row has no action, as a line of totals has not.
func (r *reader) dropBadRows() (bool, error) {
	acts := r.Choice.Parts
	others := r.Fields.Without(acts...)
	f := others.First(func(f *role.Field) bool { return f.Survey.Doubt != nil && f.Survey.Type != runtime.TypeEnum })
	if f != nil {
		return false, f.Survey.Doubt
	}
	faulty := others.Filter(func(f *role.Field) bool { return f.Survey.HasStrays() })
	strayIn := func(row int) *role.Field {
		return faulty.First(func(f *role.Field) bool { return f.Survey.IsStray(row) })
	}
	isIdle := func(row int) bool {
		return len(acts) > 0 && !r.EveryRow &&
			acts.First(func(f *role.Field) bool { return f.Raw.Text(row) != "" }) == nil
	}
	if len(faulty) == 0 {
		return r.dropWeightless()
	}
	isBad := func(row int) bool { return strayIn(row) != nil }
	bad := group.Where(r.Rows, isBad)
	acting := slices.IndexFunc(bad, func(row int32) bool { return !isIdle(int(row)) })
	first := int(bad[max(acting, 0)])
	return true, r.skip(isBad, strayIn(first).Survey.Fault(first), r.opts.SkipBadRows || acting < 0)
}

// skip drops the bad rows if that is allowed. Otherwise the fault of the first is the error.
func (r *reader) skip(isBad func(row int) bool, first error, allowed bool) error {
	if !allowed {
		return first
	}
	dropped := r.drop(isBad)
	if r.Rows == 0 {
		return hint.With(first, "every row is bad, so none is left to read")
	}
	r.Warnf("skipped %s; the first: %v", wording.Counted(dropped, "bad row"), first)
	return nil
}

// dropWeightless drops the rows of weight 0. Any other must be above it.
func (r *reader) dropWeightless() (bool, error) {
	f := r.Fields.Given(role.Weight)
	if f == nil {
		return false, nil
	}
	for row := range r.Rows {
		if w := f.Survey.At(row); !(w >= 0 && w < cell.Huge) && !r.opts.SkipBadRows {
			return false, hint.With(fmt.Errorf("%s is not a weight", f.Survey.About(row)),
				"a weight is a number from 0 up; --skip-bad-rows goes on without such rows")
		}
	}
	dropped := r.drop(func(row int) bool { w := f.Survey.At(row); return !(w > 0 && w < cell.Huge) })
	if r.Rows == 0 {
		return false, r.Errorf("no row has a weight above 0")
	} else if dropped > 0 {
		r.Notef("skipped the rows without a weight above 0: %d", dropped)
	}
	return dropped > 0, nil
}

// dropCutOff drops a file's last row if no line end follows it and its last
// word, which no other row has, is the start of a word that many have.
func (r *reader) dropCutOff() {
	const often = 5
	cut := map[int]bool{}
	for _, end := range r.Unended {
		row, found := r.Places.Find(end.Place, r.Rows)
		code := end.Column.Codes.At(row)
		if !found || code < 0 {
			continue
		}
		words := end.Column.Words()
		counts := end.Column.Codes.Count(len(words))
		if _, numeral := cell.Numeral(words[code]); numeral || counts[code] > 1 {
			continue
		}
		shown := words[code]
		if role.IsPrivate(&role.Field{Raw: end.Column}) {
			shown = "..."
		}
		for other, word := range words {
			if counts[other] >= often && strings.HasPrefix(word, words[code]) {
				cut[row] = true
				r.Warnf("%s: the last row is cut off, at %q; it was left out", r.Places.Text(row), shown)
			}
		}
	}
	if len(cut) > 0 {
		r.drop(func(row int) bool { return cut[row] })
	}
}
