package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/hint"
	"github.com/playtree/playtree/runtime"
)

// This file finds the columns that recorders add. A name alone gives no role:
// the values must fit it too, and some other column must be left to learn from.

// canSpare reports whether a log that is read for its inputs has another.
func (r *reader) canSpare(f *field) bool {
	return r.opts.Brain != nil || r.isRecorded() ||
		slices.ContainsFunc(r.fields, func(other *field) bool { return other != f && other.role == roleInput })
}

// isRecorded reports whether the log has most of the names that recorders write.
func (r *reader) isRecorded() bool {
	count := 0
	for _, f := range r.fields {
		count += bit(oneOf(f.raw.Name, "episode agent state dt result started"))
	}
	return count >= 4
}

// findGroups finds the episodes, the agents and the rows where actions started.
func (r *reader) findGroups() error {
	if len(r.Files) > 1 {
		r.episodes = renumber(cross(r.episodes, r.Places.FileOfRows(r.Rows)))
	}
	if r.Rows < r.Seen {
		pieces := r.Sampler.Pieces()
		r.episodes = cross(r.episodes, groupBy(r.Rows, func(row int) uint64 { return pieces[row] }))
	}
	for _, f := range r.fields {
		if (f.role == roleEpisode || f.role == roleAgent) && f.raw.Overflow {
			return r.tooManyValues(f)
		}
		switch {
		case f.role == roleEpisode:
			r.episodes = cross(r.episodes, groupsOf(f.raw, r.Rows))
		case f.role == roleAgent:
			r.agents = groupsOf(f.raw, r.Rows)
		case !f.free():
		case r.opts.Episode == "" && isEpisodeName(f.raw.Name):
			r.guessEpisodes(f)
		case r.opts.Agent == "" && r.agents == nil && isAgentName(f.raw.Name) && (r.named("agent") == nil || r.named("agent") == f):
			r.guessAgents(f)
		}
	}
	if f := r.named("started"); f != nil && r.canSpare(f) {
		r.guessStarted(f)
	}
	return nil
}

// labelsOf groups the rows by a column, or gives nil if that holds bools or
// measurements.
func (r *reader) labelsOf(f *field) groups {
	s := r.survey(f.raw, "", nil)
	if f.raw.Overflow || !s.numbers.Whole && !s.time || s.kind == runtime.TypeBool && s.tally[boolWord] > 0 || !r.canSpare(f) {
		return nil
	}
	return groupsOf(f.raw, r.Rows)
}

func (r *reader) guessEpisodes(f *field) {
	g := r.labelsOf(f)
	if g == nil {
		return
	}
	// Episodes come one after another, unless a server ran several at once.
	word, numbered := subject(f.raw.Name)
	inTurn := g.runs() <= 2*cross(r.episodes, g).count() && (g.count() < r.Rows || word != "match")
	if inTurn || r.isRecorded() || g.count() > 2 && (numbered || word != "match") {
		f.take(roleEpisode, "the episode")
		r.episodes = cross(r.episodes, g)
	}
}

func (r *reader) guessAgents(f *field) {
	g := r.labelsOf(f)
	if g == nil {
		return
	}
	// An id that is new on every row is the row's. One of a few that settle
	// the action, such as enemy_id, says what kind of enemy this is.
	numbered := cell.Lower(f.raw.Name) == "agent" && strings.ContainsAny(f.raw.Text(0), "0123456789")
	if r.isRecorded() || g.count() < r.Rows && (numbered || !r.settlesAction(g)) {
		f.take(roleAgent, "the agent")
		r.agents = g
	}
}

// settlesAction reports whether knowing a row's group removes most of the doubt
// about its action.
func (r *reader) settlesAction(g groups) bool {
	action := r.table.Action
	if action == nil || g.count()*len(action.Values) > 1<<20 {
		return false
	}
	width := len(action.Values) + 1
	all, counts := make([]int, width), make([]int, g.count()*width)
	for row, group := range g {
		all[action.Code(row)+1]++
		counts[int(group)*width+action.Code(row)+1]++
	}
	wrong := r.Rows
	for group := range slices.Chunk(counts, width) {
		wrong -= slices.Max(group)
	}
	return 2*wrong < r.Rows-slices.Max(all)
}

// guessStarted takes a column of bools that is true wherever the action changes.
func (r *reader) guessStarted(f *field) {
	s := r.survey(f.raw, "", nil)
	if s.kind != runtime.TypeBool {
		return
	}
	started := make([]bool, r.Rows)
	for row := range started {
		started[row] = s.at(row) == 1
	}
	changes, unannounced := 0, 0
	if action := r.table.Action; action != nil && !r.isRecorded() {
		cross(r.episodes, r.agents).eachStep(r.Rows, func(previous, row int) {
			if code := action.Code(row); code >= 0 && previous >= 0 && code != action.Code(previous) {
				changes, unannounced = changes+1, unannounced+bit(!started[row])
			}
		})
		// A flag for the start of the match is false at first, and then stays true.
		if first := slices.Index(started, true); first != 0 && (first < 0 || !slices.Contains(started[first:], false)) {
			return
		}
	}
	if 50*unannounced <= changes {
		f.take(roleStarted, "whether the action started")
		r.table.Started = started
	}
}

// readReserved fills the table from the converted columns that are no inputs.
func (r *reader) readReserved() error {
	if f := r.named("dt"); f != nil && r.canSpare(f) {
		if err := r.guessDt(f); err != nil {
			return err
		}
	}
	if f := r.named("result"); f != nil && r.canSpare(f) {
		if err := r.guessResults(f); err != nil {
			return err
		}
	}
	r.readStates()
	if f := r.having(roleWeight); f != nil {
		r.table.Weights = floats(f.column, math.NaN())
	}
	return nil
}

func floats(c *Column, missing float64) []float64 {
	values := make([]float64, c.Len())
	for row := range values {
		if values[row] = c.At(row); math.IsNaN(values[row]) {
			values[row] = missing
		}
	}
	return values
}

// dropWeightless drops the rows of weight 0. Any other must be above it.
func (r *reader) dropWeightless() (int, error) {
	f := r.having(roleWeight)
	if f == nil {
		return 0, nil
	}
	for row := range r.Rows {
		if w := f.survey.at(row); !(w >= 0 && w < cell.Huge) && !r.opts.SkipBadRows {
			return 0, hint.With(fmt.Errorf("%s is not a weight", f.survey.about(row)), "a weight is a number from 0 up; --skip-bad-rows goes on without such rows")
		}
	}
	dropped, err := r.keepRows(func(row int) bool { w := f.survey.at(row); return w > 0 && w < cell.Huge })
	if dropped > 0 {
		r.Notef("skipped the rows without a weight above 0: %d", dropped)
	}
	return dropped, err
}

func (r *reader) guessDt(f *field) error {
	if f.column == nil || f.column.Type == runtime.TypeEnum || f.survey.time || f.survey.tally[boolWord] > 0 {
		return r.misfit(f, fmt.Errorf("%s: column %q does not hold seconds", r.place(), f.raw.Name), false)
	}
	// In a script for play, an empty cell is the default step of one second.
	dt := floats(f.column, float64(bit(r.opts.EveryRow)))
	if row := slices.IndexFunc(dt, func(v float64) bool { return v < 0 }); row >= 0 {
		return r.misfit(f, fmt.Errorf("%s: dt is %s, but time cannot go back", r.Places.Text(row), f.column.Text(row)), true)
	}
	f.take(roleDt, "the time since the last row")
	r.table.Dt = dt
	return nil
}

// misfit deals with a column whose values do not fit the role of its name. That is
// no fault except in a script, where it is an error if the column was meant for the
// role or the log has no other purpose, and else a warning.
func (r *reader) misfit(f *field, cause error, meant bool) error {
	isForeign := func(f *field) bool {
		return f.role == roleAction || f.free() && !oneOf(cell.Lower(f.raw.Name), "dt result state")
	}
	switch {
	case !r.opts.Script:
	case meant || !slices.ContainsFunc(r.fields, isForeign):
		return cause
	default:
		r.Warnf("%v; column %q is not read", cause, f.raw.Name)
	}
	return nil
}

var results = map[string]runtime.Result{"running": runtime.Running, "success": runtime.Success, "failure": runtime.Failure}

func (r *reader) guessResults(f *field) error {
	c := f.column
	if c == nil {
		return nil
	}
	if c.Missing == r.Rows {
		f.take(roleIgnored, "empty")
		return nil
	}
	isResult := func(text string) bool { _, ok := results[cell.Lower(text)]; return ok }
	if c.Type != runtime.TypeEnum || slices.ContainsFunc(c.Values, func(text string) bool { return !isResult(text) }) {
		row := 0
		for row < r.Rows-1 && (c.Text(row) == "" || isResult(c.Text(row))) {
			row++
		}
		cause := hint.With(fmt.Errorf("%s: unknown result %q", r.Places.Text(row), c.Text(row)), "a result is running, success or failure")
		return r.misfit(f, cause, slices.ContainsFunc(c.Values, isResult))
	}
	byCode := []runtime.Result{runtime.Success} // an empty cell comes first
	for _, value := range c.Values {
		byCode = append(byCode, results[cell.Lower(value)])
	}
	f.take(roleResult, "how the last action stood")
	r.table.Results = make([]runtime.Result, r.Rows)
	for row := range r.table.Results {
		r.table.Results[row] = byCode[c.Code(row)+1]
	}
	return nil
}

// relabel returns a column as an enum that starts with the given values.
func (r *reader) relabel(c *Column, values []string, rename map[string]string) *Column {
	raw := &frame.Column{Name: c.Name}
	raw.Reserve(r.Rows + 1)
	if c.Type == runtime.TypeEnum {
		recode := make([]int32, len(c.Values))
		for code, value := range c.Values {
			recode[code] = int32(raw.Code([]byte(value)))
		}
		raw.Codes.Allow(len(recode))
		raw.Codes.Join(0, &frame.Codes{Bytes: c.cells.Bytes, Wide: c.cells.Ints}, recode)
	} else {
		for row := range r.Rows {
			raw.Numbers.Set(row, c.At(row))
		}
	}
	return r.survey(raw, runtime.TypeEnum, &runtime.Input{Values: values}).enumColumn(rename, true)
}
