// Package nested gives columns to what logs nest in cells, and finds their lists.
//
// A list is an array of objects, or numbered columns such as "enemy1_x". Whether
// a thing's position in it means anything cannot be told from the log: it does for
// the players of a match, and does not for the enemies in sight. So a short list
// is read in both ways, as a list and as a column for each position, its slots,
// and the learner chooses. A long one has slots for its first two things only,
// unless it is a board: always of one length, and without coordinates.
package nested

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/cell"
)

// A List is a column of things, with the columns for its positions.
type List struct {
	*frame.Column
	Slots []Slot
}

// A Slot is the column for one member of the thing at one position.
type Slot struct {
	*frame.Column
	Member *frame.Column
	// Spare says that the list stands for it, unless somebody names it.
	Spare bool
}

// short is the most things that a short list has, on all but a few rows.
const short = 16

// slotted returns how many of a list's first positions have slots.
func slotted(list *frame.Column, rows int) int {
	const first, largestBoard, rare = 2, 5000, 20
	having := make([]int, short+1) // the rows that have each position
	isFixed := true
	for row := range rows {
		for position := range min(list.Size(row), len(having)) {
			having[position]++
		}
		isFixed = isFixed && list.Size(row) == list.Size(0)
	}
	if usual := slices.IndexFunc(having, func(n int) bool { return rare*n < rows }); usual >= 0 {
		return max(usual, first)
	}
	members := list.Things.Columns
	hasPlaces := slices.ContainsFunc(members, func(m *frame.Column) bool {
		return cell.HasWord(m.Name, "x pos position")
	})
	if isFixed && !hasPlaces && list.Size(0)*len(members) <= largestBoard {
		return list.Size(0)
	}
	return first
}

// Unfold takes the lists out of columns, and puts their slots in their place, with
// names such as "enemies.0.x". Any position that mentioned names has slots too.
func Unfold(columns []*frame.Column, rows int, mentioned string) (flat []*frame.Column, lists []List) {
	taken := map[string]bool{}
	for _, c := range columns {
		taken[c.Name] = c.Len() > 0
	}
	for _, c := range columns {
		if c.Things == nil {
			flat = append(flat, c)
			continue
		}
		isItem := func(other *frame.Column) bool { return strings.HasPrefix(other.Name, c.ListName()+".0") }
		if c.Things.Rows == 0 && slices.ContainsFunc(columns, isItem) {
			continue // an empty array, where other rows have one of values
		}
		list := List{Column: c}
		for _, slot := range slotsOf(c, rows, positions(c, rows, mentioned)) {
			if slot.Len() > 0 && !taken[slot.Name] {
				list.Slots, flat = append(list.Slots, slot), append(flat, slot.Column)
			}
		}
		for c.Name = c.ListName(); c.Name == "" || taken[c.Name]; {
			c.Name += "_list"
		}
		taken[c.Name] = true
		lists = append(lists, list)
	}
	// A null where other rows have the list made a column of its own.
	return slices.DeleteFunc(flat, func(c *frame.Column) bool {
		return c.Len() == 0 && slices.ContainsFunc(lists, func(l List) bool { return l.Name == c.Name })
	}), lists
}

func positions(list *frame.Column, rows int, mentioned string) []int {
	var all []int
	for position := range slotted(list, rows) {
		all = append(all, position)
	}
	mention := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(strings.ToValidUTF8(list.ListName(), "")) + `\.(\d{1,5})\b`)
	for _, found := range mention.FindAllStringSubmatch(mentioned, -1) {
		position, _ := strconv.Atoi(found[1]) // it is a few digits
		all = append(all, position)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func slotsOf(list *frame.Column, rows int, positions []int) (slots []Slot) {
	for _, position := range positions {
		for _, member := range list.Things.Columns {
			slot := member.Blank()
			slot.Name = fmt.Sprintf("%s.%d.%s", list.ListName(), position, member.Name)
			for row, first := 0, 0; row < rows; row++ {
				size := list.Size(row)
				if position < size {
					slot.CopyCell(row, member, first+position)
				}
				first += size
			}
			slots = append(slots, Slot{Column: slot, Member: member})
		}
	}
	return slots
}
