// Package tuning names the numbers of a brain, and writes them as the text file
// that exported code reads while a game runs.
package tuning

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Sheet lists the numbers that a brain uses.
type Sheet struct {
	// Shape is the same for brains that differ only in the values of their numbers,
	// and in their lines and comments.
	Shape   string
	Entries []Entry
}

// An Entry is one number.
type Entry struct {
	core.Number
	// ID is its position in the program's numbers.
	ID    int32
	Name  string
	Value float64
}

// Of returns the sheet of b.
func Of(b *runtime.Brain) *Sheet {
	p, sheet, hash := lowering.Of(b), &Sheet{}, fnv.New64a()
	for id, name := range names(p) {
		if p.Numbers[id].Kinds != 0 {
			sheet.Entries = append(sheet.Entries, Entry{p.Numbers[id], int32(id), name, p.Values[id]})
			fmt.Fprintln(hash, name)
		}
	}
	// 1 is a valid threshold, time, count and weight. Only a brain at the limits on
	// size can fail with it, and such a one shares its shape with no other.
	if blank, err := runtime.New(p.WithValues(slices.Repeat([]float64{1}, len(p.Values)))); err == nil {
		b = blank
	}
	fmt.Fprintln(hash, b.Hash())
	sheet.Shape = fmt.Sprintf("%016x", hash.Sum64())
	return sheet
}

// Text returns the tuning file.
func (s *Sheet) Text() string {
	var text strings.Builder
	text.WriteString("# Tuning for a playtree brain. Change the numbers, and load the file in your game.\n")
	text.WriteString("# Times are in seconds. A number that you leave out stays as it was exported.\n")
	fmt.Fprintf(&text, "shape = %s\n", s.Shape)
	lines, width := make([]string, len(s.Entries)), 0
	for i, e := range s.Entries {
		lines[i] = e.Line()
		width = max(width, utf8.RuneCountInString(lines[i]))
	}
	for i, e := range s.Entries {
		if i == 0 || e.Tree != s.Entries[i-1].Tree {
			text.WriteString("\n")
		}
		if e.Number.Line > 0 {
			lines[i] = fmt.Sprintf("%-*s  # line %d", width, lines[i], e.Number.Line)
		}
		text.WriteString(lines[i] + "\n")
	}
	return text.String()
}

// Line returns the entry as a line of the file, without a comment or a line end.
func (e Entry) Line() string { return e.Name + " = " + wording.Number(e.Value) }
