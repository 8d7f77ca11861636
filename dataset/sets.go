package dataset

import (
	"cmp"
	"context"
	"errors"

	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/dataset/internal/sets"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/hint"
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
	by, err := sets.Field(&r.Log, "--by", split.By)
	player, err2 := sets.Field(&r.Log, "--player", split.Player)
	if err = cmp.Or(err, err2); err != nil {
		return nil, err
	}
	player = cmp.Or(player, role.FindPlayer(r.Fields.Without(by), r.table.lives()))
	s := &Sets{Table: r.table, By: by.Shown(), Player: player.Shown()}
	s.Inputs = lists.Without(s.Inputs, []*Column{by.Typed(), player.Typed()})
	if by != nil {
		s.Set, err = sets.OfColumn(&r.Log, by)
	} else if s.Set, err = sets.OfPaths(&r.Log, paths); err == nil {
		s.Inputs, err = sets.Shared(&r.Log, s.Inputs, s.Set)
	}
	if err != nil {
		return nil, err
	}
	s.Sessions = sets.Sessions(&r.Log, player, s.Set, s.Episodes)
	_, _, s.Notes = r.provenance()
	return s, nil
}
