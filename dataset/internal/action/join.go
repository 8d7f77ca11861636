// Package action makes one column of actions from a player's controls. Buttons
// give the names of those held, and sticks and triggers are cut into levels: actions
// that each send a value on every axis.
package action

import (
	"cmp"
	"strings"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// A Part is one of the columns that make the action.
type Part struct {
	// Label is what it adds to an action's name.
	Label  string
	Column *column.Column
	// Axis says that its numbers are cut into levels.
	Axis bool
}

// A control is a button, an axis or a pair of axes.
type control struct {
	// at holds each row's setting, as an index into settings.
	at       group.Groups
	settings []setting
}

type setting struct {
	// name is "" at rest.
	name  string
	known bool
	send  []runtime.Send
}

// Join returns a column with what each row holds down, such as "down+fire" or
// "none", and the values to send for each of those that move an axis. Levels that
// a brain already has keep their values.
func Join(name string, parts []Part, brain []runtime.Action) (*frame.Column, []runtime.Action) {
	controls, rest := cut(parts, brain), "rest"
	for _, p := range parts {
		if !p.Axis {
			controls, rest = append(controls, button(p)), "none"
		}
	}
	var all group.Groups
	for _, c := range controls {
		all = group.Cross(all, c.at)
	}
	all = group.Renumber(all)
	var levels []runtime.Action
	names := lists.Map(all.Firsts(), func(row int32) []byte {
		level, known := describe(controls, int(row))
		if level.Name = cmp.Or(level.Name, rest); !known {
			return nil
		}
		if level.Sends != nil {
			levels = append(levels, level)
		}
		return []byte(level.Name)
	})
	joined := &frame.Column{Name: name}
	for row, combination := range all {
		joined.SetWord(row, names[combination])
	}
	return joined, levels
}

// describe returns a row's action, and whether any of its controls has a value.
func describe(controls []control, row int) (level runtime.Action, known bool) {
	var names []string
	for _, c := range controls {
		s := c.settings[c.at[row]]
		if known, level.Sends = known || s.known, append(level.Sends, s.send...); s.name != "" {
			names = append(names, s.name)
		}
	}
	level.Name = strings.Join(names, "+")
	return level, known
}

// button returns the control of a bool. A column of another type adds its value.
func button(p Part) control {
	c := control{at: group.Of(p.Column, p.Column.Len())}
	for _, row := range c.at.Firsts() {
		text := p.Column.Text(int(row))
		s := setting{name: text, known: text != ""}
		switch _, numeral := cell.Numeral(text); {
		case text == "1" || text == "true":
			s.name = p.Label
		case text == "0" || text == "false" || cell.IsBlank(text):
			s.name = ""
		case numeral || p.Column.Type != runtime.TypeEnum:
			s.name = p.Label + "=" + text
		}
		c.settings = append(c.settings, s)
	}
	return c
}
