package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/dataset/internal/typing"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// Sets are play that is to be compared: two logs, or the parts of one.
type Sets struct {
	// Table holds them all, with the inputs that they share.
	*Table
	// By is the column that tells the sets apart, or "" for two logs.
	By string
	// Set is an enum of the sets' names, which are "A" and "B" for two logs. A row in no set has none.
	Set *Column
	// Sessions numbers each row's session, within which rows may depend on each other.
	Sessions []int32
	// Player is the column that names people, if one does. A session is then all of one's play.
	Player string
}

// A Split says how [ReadSets] finds the sets and their sessions.
type Split struct {
	// By is the column that tells the sets apart. Without it there are two paths, a set each.
	By string
	// Player is the column that names who played, where its name does not say so.
	Player string
}

// ReadSets reads logs as [Read] does, and tells their sets and sessions apart. Two logs
// are read as one, so that their columns get the same types.
func ReadSets(ctx context.Context, paths []string, split Split, opts Options) (*Sets, error) {
	if split.By == "" && len(paths) != 2 {
		return nil, hint.With(errors.New("there must be two logs, or a column that tells the sets apart"),
			"put the files of each set in a folder, or name the column with --by")
	}
	r, err := read(ctx, paths, opts)
	if err != nil {
		return nil, err
	}
	by, err := r.fieldFor("--by", split.By)
	player, err2 := r.fieldFor("--player", split.Player)
	if err = cmp.Or(err, err2); err != nil {
		return nil, err
	}
	player = cmp.Or(player, role.FindPlayer(r.Fields.Without(by), r.table.lives()))
	s := &Sets{Table: r.table, By: by.Shown(), Player: player.Shown()}
	s.Inputs = lists.Without(s.Inputs, []*Column{by.Typed(), player.Typed()})
	if by != nil {
		s.Set, err = r.setsOfColumn(by)
	} else if s.Set, err = r.setsOfPaths(paths); err == nil {
		s.Inputs, err = r.sharedInputs(s.Inputs, s.Set)
	}
	if err != nil {
		return nil, err
	}
	s.Sessions = r.sessions(player, s.Set)
	_, _, s.Notes = r.provenance()
	return s, nil
}

// fieldFor returns the field that a flag names, or nil for "".
func (r *reader) fieldFor(flag, name string) (*role.Field, error) {
	if name == "" {
		return nil, nil
	}
	finder := role.NewFinder(r.Fields.Names())
	at := finder.One(name)
	if at < 0 {
		return nil, r.Errorf("%w", finder.Unknown("for "+flag, name))
	}
	f := r.Fields[at]
	if f.Column == nil || f.Given == role.Action || f.Given == role.List {
		return nil, r.Errorf("column %q cannot be given to %s", f.Raw.Name, flag)
	}
	return f, nil
}

// setsOfPaths puts the rows of two paths in the sets "A" and "B".
func (r *reader) setsOfPaths(paths []string) (*Column, error) {
	inFirst, files := len(format.Files(paths[0])), r.Places.FileOfRows(r.Rows)
	names := runtime.Input{Type: runtime.TypeEnum, Values: []string{"A", "B"}}
	sets := column.Coded(names, r.Rows, func(row int) int { return cell.Bit(int(files[row]) >= inFirst) })
	if column.IsConstant(sets) {
		return nil, hint.With(fmt.Errorf("%s: no row has an action in column %q, so the logs have nothing in common",
			paths[1-sets.Code(0)], r.Action.Name), "pair the names of the two logs with --map")
	}
	return sets, nil
}

// setsOfColumn makes a set of each of a field's values. Private ones are called 1, 2 and so on.
func (r *reader) setsOfColumn(by *role.Field) (*Column, error) {
	const most = 12
	if values := group.Of(by.Column, r.Rows).Count(); values > most+cell.Bit(by.Column.Missing > 0) {
		err := r.Errorf("column %q has %d values, too many for --by", by.Raw.Name, values)
		return nil, hint.With(err, fmt.Sprintf("it may have %d; --where chooses some", most))
	}
	sets := typing.Relabel(by.Column, nil, nil)
	if by.Column.Type == runtime.TypeBool {
		names := runtime.Input{Type: runtime.TypeEnum, Values: []string{"false", "true"}}
		sets = column.Coded(names, r.Rows, by.Column.Code)
	}
	if sets = column.Trim(sets, 0); len(sets.Values) < 2 {
		return nil, r.Errorf("column %q has only one value, so there is nothing to compare", by.Raw.Name)
	}
	for i := 0; i < len(sets.Values) && role.IsPrivate(by); i++ {
		sets.Values[i] = fmt.Sprint(i + 1)
	}
	return sets, nil
}

// sharedInputs leaves out the inputs that one of two logs lacks.
func (r *reader) sharedInputs(inputs []*Column, sets *Column) ([]*Column, error) {
	for set, name := range sets.Values {
		var lacked []string
		inputs = slices.DeleteFunc(inputs, func(c *Column) bool {
			for row := range r.Rows {
				if v := c.At(row); sets.Code(row) == set && !math.IsNaN(v) && (v > 0 || !column.IsList(c)) {
					return false
				}
			}
			lacked = append(lacked, c.Name)
			return true
		})
		if lacked != nil {
			r.Notef("not compared, since %s lacks them: %s", name, wording.Names(lacked))
		}
	}
	if len(inputs) == 0 {
		err := errors.New("the two logs have no input in common")
		return nil, hint.With(err, "pair the names of their columns with --map")
	}
	return inputs, nil
}

// sessions groups the rows by their player, or else by the widest stretch of play that the log
// names. A file is one, unless its episodes are numbered on from those of the other files.
func (r *reader) sessions(player *role.Field, sets *Column) group.Groups {
	if player != nil {
		return group.Of(player.Column, r.Rows)
	}
	var widest group.Groups
	for _, f := range r.Marks {
		if g := group.Of(f.Column, r.Rows); widest == nil || g.Count() > 1 && g.Count() < widest.Count() {
			widest = g
		}
	}
	inSets := group.Of(sets, r.Rows)
	files := group.Cross(inSets, r.InFile)
	areApart := group.Cross(files, widest).Count() > group.Cross(inSets, widest).Count()
	switch {
	case files.Count() > len(sets.Values) && areApart:
		return files
	case widest.Count() > 1:
		return widest
	}
	return group.By(r.Rows, group.Groups(r.table.Episodes).At)
}
