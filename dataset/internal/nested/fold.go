package nested

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/cell"
)

// A family is the columns whose names differ only in a number and a member.
type family struct {
	stem string
	// isArray says that the stem is an array's own name, as in "enemies[1].x".
	isArray bool
	members []string
	things  map[int]map[string]*frame.Column // by number, and then by member
}

// numberings match "enemy1_x", "enemies[1].x", "Enemy1X", "enemies.1.0" and
// "enemy_x1". They leave out the cells of a grid, such as "ray1" and "r1c1".
var numberings = sync.OnceValue(func() []*regexp.Regexp {
	const stem, number = `^(?P<stem>.*?\pL)`, `(?P<number>\d{1,5})`
	return []*regexp.Regexp{
		regexp.MustCompile(stem + `[._\[ ]?` + number + `\]?[._ ]?(?P<member>\pL\D*)$`),
		regexp.MustCompile(stem + `\.` + number + `\.(?P<member>(?:\pL\D*\.)?\d)$`),
		regexp.MustCompile(stem + `[._ ](?P<member>\pL+)[._ ]?` + number + `$`),
	}
})

func families(columns []*frame.Column) (all []*family) {
	byStem := map[string]*family{}
	for _, c := range columns {
		if !strings.ContainsAny(c.Name, "0123456789") {
			continue
		}
		for kind, pattern := range numberings() {
			found := pattern.FindStringSubmatch(c.Name)
			if found == nil {
				continue
			}
			stem, member := found[pattern.SubexpIndex("stem")], found[pattern.SubexpIndex("member")]
			number, _ := strconv.Atoi(found[pattern.SubexpIndex("number")]) // it is a few digits
			key := stem + strconv.Itoa(kind/2)                              // a last number counts other things
			if byStem[key] == nil {
				byStem[key] = &family{stem: stem, things: map[int]map[string]*frame.Column{}}
				all = append(all, byStem[key])
			}
			byStem[key].add(number, member, c)
			break
		}
	}
	return all
}

func (f *family) add(number int, member string, c *frame.Column) {
	if f.things[number] == nil {
		f.things[number] = map[string]*frame.Column{}
	}
	f.things[number][member], f.isArray = c, strings.ContainsAny(c.Name[len(f.stem):][:1], ".[")
	if !slices.Contains(f.members, member) {
		f.members = append(f.members, member)
	}
}

// dropOddMembers keeps the members that most of the things have.
func (f *family) dropOddMembers() {
	f.members = slices.DeleteFunc(f.members, func(member string) bool {
		having := 0
		for _, thing := range f.things {
			having += cell.Bit(thing[member] != nil)
		}
		return 2*having <= len(f.things)
	})
}

// isPlaces reports whether the things were arrays of two or three numbers.
func (f *family) isPlaces() bool {
	return slices.Equal(f.members, []string{"0", "1"}) || slices.Equal(f.members, []string{"0", "1", "2"})
}

// isLikelyList is false for two sides such as p1 and p2, for the rows of a grid,
// and for a row of readings such as "wall_dist1".
func (f *family) isLikelyList() bool {
	const fewest = 3
	isGrid := slices.Contains(f.members, "0") && !f.isPlaces()
	return len(f.things) >= fewest && len(f.members) >= 2 && !isGrid
}

// names returns what the list may be called, the likeliest first.
func (f *family) names() []string {
	stem, last := f.stem, strings.ToLower(f.stem[max(len(f.stem)-2, 0):])
	switch {
	case f.isArray:
		return []string{stem, stem + "_list"}
	case len(stem) < 3:
		return []string{stem + "_list", stem}
	case last == "ss" || last == "ch" || last == "sh" || last[1] == 'x':
		return []string{stem + "es", stem + "_list", stem}
	case last[1] == 's':
		return []string{stem, stem + "_list"}
	case last[1] == 'y' && !strings.ContainsAny(last[:1], "aeiou"):
		return []string{stem[:len(stem)-1] + "ies", stem + "_list", stem}
	}
	return []string{stem + "s", stem + "_list", stem}
}

// Fold finds the lists among numbered columns. A thing whose cells are all empty is
// absent from its row. declared names the lists that a brain has, and taken all that
// a new list may not be called.
func Fold(columns []*frame.Column, rows int, declared, taken []string) (lists []List) {
	isDeclared, isColumn := cell.NewMatcher(declared).Has, cell.NewMatcher(taken).Has
	isTaken := func(name string) bool {
		return isColumn(name) || slices.ContainsFunc(lists, func(l List) bool { return l.Name == name })
	}
	for _, f := range families(columns) {
		f.dropOddMembers()
		names := slices.DeleteFunc(f.names(), isTaken)
		at := slices.IndexFunc(names, isDeclared)
		if at >= 0 || len(names) > 0 && f.isLikelyList() {
			lists = append(lists, f.fold(names[max(at, 0)], rows))
		}
	}
	return lists
}

func (f *family) fold(name string, rows int) List {
	list := List{Column: &frame.Column{Name: name, Things: &frame.Batch{}}}
	var things [][]Slot
	for _, number := range slices.Sorted(maps.Keys(f.things)) {
		var slots []Slot
		for i, key := range f.members {
			name := key
			if f.isPlaces() {
				name = "xyz"[i : i+1]
			}
			if c := f.things[number][key]; c != nil {
				member := list.Things.Column(name)
				member.Mark, member.Kind = c.Mark, cmp.Or(member.Kind, c.Kind)
				slots = append(slots, Slot{Column: c, Member: member})
			}
		}
		things = append(things, slots)
	}
	for row := range rows {
		first := list.Things.Rows
		for _, slots := range things {
			present := false
			for _, slot := range slots {
				present = slot.Member.CopyCell(list.Things.Rows, slot.Column, row) || present
			}
			list.Things.Rows += cell.Bit(present)
		}
		list.Numbers.Set(row, float64(list.Things.Rows-first))
	}
	kept := slotted(list.Column, rows)
	for position, slots := range things {
		for _, slot := range slots {
			slot.Spare = position >= kept && len(things) > short
			list.Slots = append(list.Slots, slot)
		}
	}
	return list
}
