package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// maxActions is far above any game's, and below what a column of measurements has.
const maxActions = 4096

// findAction picks the action's columns, reads them, and says which they are.
func (r *reader) findAction() error {
	how := ""
	if r.actions == nil {
		how = r.guessAction()
	} else if len(r.opts.Action) == 1 && strings.HasPrefix(cell.Lower(r.actions[0].raw.Name), cell.Lower(r.opts.Action[0])+".") {
		r.prefix = vectorPrefix(r.actions[0].raw.Name, strings.Count(r.opts.Action[0], "."))
	}
	for _, f := range r.actions {
		f.take(roleAction, "")
	}
	if r.opts.EveryRow {
		if !r.derivesPrevious() {
			r.actions = nil
		}
		return r.readAction()
	}
	if r.actions == nil {
		return hint.With(fmt.Errorf("%s: there is no action column", r.place()), "name it with --action")
	}
	if err := r.readAction(); err != nil {
		return err
	}
	switch name := r.table.Action.Name; {
	case len(r.actions) == 1:
		r.Notef("the action is column %q%s", name, how)
		if how == asTheLast && !looksLikeActions(r.table.Action) {
			r.Warnf("column %q does not look like actions; name the action column with --action", name)
		}
	case r.prefix != "":
		r.Notef("the action is the vector %q, of %d columns", name, len(r.actions))
	default:
		r.Notef("the action is made of columns %s", format.List(fieldNames(r.actions)))
	}
	return nil
}

// vectorPrefix returns name up to and with the dot that follows that many others.
func vectorPrefix(name string, dots int) string {
	return strings.Join(strings.SplitAfter(name, ".")[:dots+1], "")
}

func fieldNames(fields []*field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.raw.Name
	}
	return names
}

// guessAction picks the action by name, or else the last column. It returns
// what to tell the user of a guess that may be wrong.
func (r *reader) guessAction() string {
	open := slices.DeleteFunc(slices.Clone(r.fields), func(f *field) bool { return f.role != roleInput || f.use || f.declared != nil })
	for _, name := range actionNames {
		if at := slices.IndexFunc(open, func(f *field) bool { return cell.Lower(f.raw.Name) == name }); at >= 0 {
			r.actions = open[at : at+1]
			return ""
		}
		if r.findVector(open, name+".") || r.findVector(open, name+"_") || r.findVector(open, name+"[") {
			return ""
		}
	}
	if len(open) == 0 || r.opts.EveryRow {
		return ""
	}
	last := open[len(open)-1]
	after := r.fields[slices.Index(r.fields, last)+1:]
	if !r.namesActions(last) {
		if at := slices.IndexFunc(open, r.namesActions); at >= 0 {
			r.actions = open[at : at+1]
			return ", which holds the brain's actions (--action picks another)"
		}
		if slices.ContainsFunc(after, func(f *field) bool { return f.declared != nil }) {
			return ""
		}
	}
	name := cell.Lower(last.raw.Name)
	if stem := strings.TrimRight(name, "0123456789"); stem == name || !strings.HasSuffix(stem, ".") || !r.findVector(open, stem) {
		r.actions = []*field{last}
	}
	return asTheLast
}

const asTheLast = ", the last (--action picks another)"

// looksLikeActions is false for a column of times, episodes or measurements.
func looksLikeActions(c *Column) bool {
	const few = 20
	return !isTimeName(c.Name) && !isEpisodeName(c.Name) && !oneOf(cell.Lower(c.Name), "dt started frame tick") &&
		(len(c.Values) <= few || !slices.ContainsFunc(c.Values, func(text string) bool {
			v, numeral := cell.Numeral(text)
			return numeral && v != math.Trunc(v)
		}))
}

// namesActions reports whether most of a column's first cells are actions of the brain.
func (r *reader) namesActions(f *field) bool {
	actions := r.declaredActions()
	if actions == nil {
		return false
	}
	matcher, rows, named := cell.NewMatcher(actions), min(r.Rows, 50), 0
	for row := range rows {
		named += bit(matcher.Has(f.raw.Text(row)))
	}
	return 2*named > rows
}

// findVector looks for an action that was an array or an object, among the
// columns whose names start with prefix.
func (r *reader) findVector(open []*field, prefix string) bool {
	parts := slices.DeleteFunc(slices.Clone(open), func(f *field) bool {
		return len(f.raw.Name) <= len(prefix) || !strings.EqualFold(f.raw.Name[:len(prefix)], prefix)
	})
	if len(parts) > 1 && !slices.ContainsFunc(parts, func(f *field) bool { return r.survey(f.raw, "", nil).kind != runtime.TypeBool }) {
		r.actions, r.prefix = parts, parts[0].raw.Name[:len(prefix)]
		return true
	}
	if len(parts) == 0 || !strings.HasSuffix(prefix, ".") {
		return false
	}
	at := slices.IndexFunc(parts, func(f *field) bool { return oneOf(cell.Lower(f.raw.Name[len(prefix):]), "name type kind id") })
	if at < 0 {
		r.actions, r.prefix = parts, parts[0].raw.Name[:len(prefix)]
		return true
	}
	for _, f := range parts {
		f.take(roleIgnored, "a detail of the action")
	}
	r.actions = parts[at : at+1]
	return true
}

func (r *reader) declaredActions() []string {
	var names []string
	for _, a := range r.opts.declared().Actions {
		names = append(names, a.Name)
	}
	return names
}

// readAction sets the table's action from its columns, if it has any.
func (r *reader) readAction() error {
	if r.actions == nil {
		return nil
	}
	raw := r.actions[0].raw
	if len(r.actions) > 1 {
		raw = r.joinButtons()
	}
	s := r.survey(raw, runtime.TypeEnum, &runtime.Input{Values: r.declaredActions()})
	if !raw.Overflow {
		r.table.Action = s.enumColumn(r.opts.Rename, false)
	}
	if raw.Overflow || len(r.table.Action.Values) > maxActions+len(s.declared.Values) {
		return hint.With(fmt.Errorf("%s: column %q has more than %d distinct values, too many for actions", r.place(), raw.Name, maxActions),
			"name the action column with --action; round a continuous action to a few steps")
	}
	r.actions[0].survey = s
	return nil
}

// joinButtons returns a column with what each row holds down, such as
// "down+fire" or "none". A column that is no button adds its value.
func (r *reader) joinButtons() *frame.Column {
	joined := &frame.Column{Name: cmp.Or(strings.TrimRight(r.prefix, "._["), strings.Join(fieldNames(r.actions), ","))}
	type part struct {
		raw    *frame.Column
		labels []string
		known  []bool
	}
	var parts []part
	for _, f := range r.actions {
		name := f.raw.Name
		if r.prefix != "" {
			name = strings.TrimSuffix(name[len(r.prefix):], "]")
		}
		p := part{raw: f.raw}
		for _, w := range r.survey(f.raw, runtime.TypeEnum, nil).words {
			p.labels, p.known = append(p.labels, buttonLabel(name, w)), append(p.known, w.kind != missingWord)
		}
		joined.Overflow = joined.Overflow || f.raw.Overflow
		parts = append(parts, p)
	}
	var text []byte
	for row := range r.Rows {
		text = text[:0]
		known := false
		for _, p := range parts {
			if code := p.raw.Codes.At(row); code >= 0 && p.known[code] {
				if known = true; len(text) > 0 && p.labels[code] != "" {
					text = append(text, '+')
				}
				text = append(text, p.labels[code]...)
			}
		}
		if known && len(text) == 0 {
			text = append(text, "none"...)
		}
		joined.SetWord(row, text)
	}
	return joined
}

func buttonLabel(name string, w word) string {
	v, numeral := cell.Numeral(w.text)
	switch {
	case w.kind == boolWord && w.value == 1 || numeral && v == 1:
		return name
	case w.kind == boolWord || w.kind == blankWord || numeral && v == 0:
		return ""
	case numeral:
		return name + "=" + w.text
	}
	return w.text
}

// dropIdleRows drops the rows that say nothing: those without an action, unless
// they count for time, and a last row that stops in the middle of a word.
func (r *reader) dropIdleRows() error {
	if err := r.dropCutOff(); err != nil {
		return err
	}
	action := r.table.Action
	if r.opts.EveryRow || action.Missing == 0 {
		return nil
	}
	if action.Missing == r.Rows {
		return hint.With(fmt.Errorf("%s: no row has an action in column %q", r.place(), action.Name), "name the action column with --action")
	}
	if r.table.Started != nil {
		return nil
	}
	first := 0
	for action.Code(first) >= 0 {
		first++
	}
	r.Notef("skipped %s without an action, the first at %s", wording.Counted(action.Missing, "row"), r.Places.Text(first))
	_, err := r.keepRows(func(row int) bool { return action.Code(row) >= 0 })
	return err
}

// dropCutOff drops a file's last row if no line end follows it and its last
// word, which no other row has, is the start of a word that many have.
func (r *reader) dropCutOff() error {
	const often = 5
	cut := map[int]bool{}
	for _, end := range r.Unended {
		row, found := r.Places.Find(end.Place, r.Rows)
		code := end.Column.Codes.At(row)
		if !found || code < 0 || r.opts.EveryRow {
			continue
		}
		words := end.Column.Words()
		counts := end.Column.Codes.Count(len(words))
		if _, numeral := cell.Numeral(words[code]); numeral || counts[code] > 1 {
			continue
		}
		for other, word := range words {
			if counts[other] >= often && !cut[row] && strings.HasPrefix(word, words[code]) {
				cut[row] = true
				r.Warnf("%s: the last row is cut off, at %q; it was left out", r.Places.Text(row), words[code])
			}
		}
	}
	if len(cut) == 0 {
		return nil
	}
	_, err := r.keepRows(func(row int) bool { return !cut[row] })
	return err
}
