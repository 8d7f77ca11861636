// Package sets tells apart the sets of play that are to be compared, and their sessions.
package sets

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/dataset/internal/typing"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// Field returns the field that a flag names, or nil for "".
func Field(log *role.Log, flag, name string) (*role.Field, error) {
	if name == "" {
		return nil, nil
	}
	finder := role.NewFinder(log.Fields.Names())
	at := finder.One(name)
	if at < 0 {
		return nil, log.Errorf("%w", finder.Unknown("for "+flag, name))
	}
	f := log.Fields[at]
	if f.Column == nil || f.Given == role.Action || f.Given == role.List {
		return nil, log.Errorf("column %q cannot be given to %s", f.Raw.Name, flag)
	}
	return f, nil
}

// OfPaths puts the rows of two paths in the sets "A" and "B".
func OfPaths(log *role.Log, paths []string) (*column.Column, error) {
	inFirst, files := len(format.Files(paths[0])), log.Places.FileOfRows(log.Rows)
	names := runtime.Input{Type: runtime.TypeEnum, Values: []string{"A", "B"}}
	sets := column.Coded(names, log.Rows, func(row int) int { return cell.Bit(int(files[row]) >= inFirst) })
	if column.IsConstant(sets) {
		return nil, hint.With(fmt.Errorf("%s: no row has an action in column %q, so the logs have nothing in common",
			paths[1-sets.Code(0)], log.Action.Name), "pair the names of the two logs with --map")
	}
	return sets, nil
}

// OfColumn makes a set of each of a field's values. Private ones are called 1, 2 and so on.
func OfColumn(log *role.Log, by *role.Field) (*column.Column, error) {
	const most = 12
	if values := group.Of(by.Column, log.Rows).Count(); values > most+cell.Bit(by.Column.Missing > 0) {
		err := log.Errorf("column %q has %d values, too many for --by", by.Raw.Name, values)
		return nil, hint.With(err, fmt.Sprintf("it may have %d; --where chooses some", most))
	}
	sets := typing.Relabel(by.Column, nil, nil)
	if by.Column.Type == runtime.TypeBool {
		names := runtime.Input{Type: runtime.TypeEnum, Values: []string{"false", "true"}}
		sets = column.Coded(names, log.Rows, by.Column.Code)
	}
	if sets = column.Trim(sets, 0); len(sets.Values) < 2 {
		return nil, log.Errorf("column %q has only one value, so there is nothing to compare", by.Raw.Name)
	}
	for i := 0; i < len(sets.Values) && role.IsPrivate(by); i++ {
		sets.Values[i] = fmt.Sprint(i + 1)
	}
	return sets, nil
}

// Shared leaves out the inputs that one of two logs lacks.
func Shared(log *role.Log, inputs []*column.Column, sets *column.Column) ([]*column.Column, error) {
	for set, name := range sets.Values {
		var lacked []string
		inputs = slices.DeleteFunc(inputs, func(c *column.Column) bool {
			for row := range log.Rows {
				if v := c.At(row); sets.Code(row) == set && !math.IsNaN(v) && (v > 0 || !column.IsList(c)) {
					return false
				}
			}
			lacked = append(lacked, c.Name)
			return true
		})
		if lacked != nil {
			log.Notef("not compared, since %s lacks them: %s", name, wording.Names(lacked))
		}
	}
	if len(inputs) == 0 {
		err := errors.New("the two logs have no input in common")
		return nil, hint.With(err, "pair the names of their columns with --map")
	}
	return inputs, nil
}

// Sessions groups the rows by their player, or else by the widest stretch of play that the log
// names. A file is one, unless its episodes are numbered on from those of the other files.
func Sessions(log *role.Log, player *role.Field, sets *column.Column, episodes group.Groups) group.Groups {
	if player != nil {
		return group.Of(player.Column, log.Rows)
	}
	var widest group.Groups
	for _, f := range log.Marks {
		if g := group.Of(f.Column, log.Rows); widest == nil || g.Count() > 1 && g.Count() < widest.Count() {
			widest = g
		}
	}
	inSets := group.Of(sets, log.Rows)
	files := group.Cross(inSets, log.InFile)
	areApart := group.Cross(files, widest).Count() > group.Cross(inSets, widest).Count()
	switch {
	case files.Count() > len(sets.Values) && areApart:
		return files
	case widest.Count() > 1:
		return widest
	}
	return group.By(log.Rows, episodes.At)
}
