package frame

import (
	"fmt"
	"math"
	"strings"

	"github.com/playtree/playtree/internal/text/hint"
)

// The limits on a list: its things on one row, and the members that they have
// between them.
const (
	MaxThings  = 10_000
	MaxMembers = 1000
)

// listMark keeps a list's column apart from any for a plain value.
const listMark = "\x00[]"

// List returns the list of that name, adding it if it is new. Its numbers say how
// many things each row has.
func (b *Batch) List(name string) *Column {
	return b.Add(&Column{Name: name + listMark, Things: &Batch{isThings: true}})
}

// ListName returns the name that was given to [Batch.List].
func (c *Column) ListName() string { return strings.TrimSuffix(c.Name, listMark) }

// Size returns how many things a row of a list has.
func (c *Column) Size(row int) int {
	if size := c.Numbers.At(row); !math.IsNaN(size) {
		return int(size)
	}
	return 0
}

// A LimitError is a limit that the file exceeds, though it may be sound.
type LimitError struct{ error }

func (e LimitError) Unwrap() error { return e.error }

// EndThings gives a row the next things of a list, unless they or their members
// are too many.
func (c *Column) EndThings(row, size int) error {
	switch {
	case size > MaxThings:
		err := fmt.Errorf("list %q has more than %d things on one row", c.ListName(), MaxThings)
		return LimitError{hint.With(err, "log only those that the agent can notice, such as the nearest")}
	case len(c.Things.Columns) > MaxMembers:
		err := fmt.Errorf("the things in list %q have more than %d keys", c.ListName(), MaxMembers)
		return LimitError{hint.With(err, "write an id as a value, not as a key")}
	}
	c.Numbers.Set(row, float64(size))
	c.Things.Rows += size
	return nil
}

// join moves the things of from to the end of b.
func (b *Batch) join(from *Batch) {
	for _, member := range from.Columns {
		member.truncate(from.Rows) // only a damaged file gives it more
		b.Column(member.Name).join(b.Rows, member)
	}
	b.Rows, from.Rows = b.Rows+from.Rows, 0
}

// keepThings keeps the things of the given rows, which rise.
func (c *Column) keepThings(rows []int32) {
	var kept []int32
	row, thing := 0, 0
	for _, next := range rows {
		for ; row < int(next); row++ {
			thing += c.Size(row)
		}
		for i := range c.Size(row) {
			kept = append(kept, int32(thing+i))
		}
	}
	for _, member := range c.Things.Columns {
		member.keep(kept)
	}
	c.Things.Rows = len(kept)
}

// CopyCell sets a row to what a row of another column holds, and reports whether
// that was anything.
func (c *Column) CopyCell(row int, from *Column, at int) bool {
	if code := from.Codes.At(at); code >= 0 {
		c.SetWord(row, []byte(from.Words()[code]))
		return true
	}
	v := from.Numbers.At(at)
	c.Numbers.Set(row, v)
	return !math.IsNaN(v)
}
