package frame

import (
	"cmp"
	"strconv"

	"github.com/playtree/playtree/internal/text/cell"
)

// A Batch is some successive rows of one file, or the things of a list. It is
// reused after [Frame.Add], and its columns remember their words, so that these
// are looked up in the frame only once.
type Batch struct {
	Columns []*Column
	Rows    int
	// Lines counts from 0 at the batch's first line. Its files are not used.
	Lines Places

	byName   map[string]*Column
	root     *Nest
	nests    int
	isThings bool
}

// Add returns the batch's column with the name of c, which is c if that is new.
func (b *Batch) Add(c *Column) *Column {
	if b.byName == nil {
		b.byName = map[string]*Column{}
	}
	if b.byName[c.Name] == nil {
		b.byName[c.Name], b.Columns = c, append(b.Columns, c)
	}
	return b.byName[c.Name]
}

// Column returns the column of that name, adding it if it is new.
func (b *Batch) Column(name string) *Column {
	if c := b.byName[name]; c != nil {
		return c
	}
	return b.Add(&Column{Name: name, Mark: '.'})
}

// Undo takes back the cells of a row that has not been counted, and all but that
// many columns. The batch's nests are not to be used after it.
func (b *Batch) Undo(columns int) {
	for _, c := range b.Columns[columns:] {
		delete(b.byName, c.Name)
	}
	b.Columns, b.root, b.nests = b.Columns[:columns], nil, 0
	for _, c := range b.Columns {
		c.truncate(b.Rows)
	}
}

// A Nest is a place in a row's nesting, such as player.pos.x or obs.0. It finds
// the column of that dotted name without spelling it for each cell.
type Nest struct {
	batch             *Batch
	key, name, prefix string
	column, list      *Column
	// members are in order of first appearance, which most rows follow. So the
	// next one is tried before byKey.
	members []*Nest
	byKey   map[string]int
	next    int
}

// Root returns the nest of a whole row. A row that is one plain value has it
// under the name "value".
func (b *Batch) Root() *Nest {
	if b.root == nil {
		b.root = &Nest{batch: b, name: "value"}
	}
	return b.root
}

// Member returns the nest under a key.
func (n *Nest) Member(key []byte) *Nest {
	at := n.next
	if at == len(n.members) || n.members[at].key != string(key) {
		at = n.find(key)
	}
	if n.next = at + 1; n.next == len(n.members) {
		n.next = 0
	}
	return n.members[at]
}

func (n *Nest) find(key []byte) int {
	if at, ok := n.byKey[string(key)]; ok {
		return at
	}
	if n.byKey == nil {
		n.byKey = map[string]int{}
	}
	name := n.prefix + cell.Clean(string(key))
	m := &Nest{batch: n.batch, key: string(key), name: name, prefix: name + "."}
	n.byKey[m.key], n.members = len(n.members), append(n.members, m)
	n.batch.nests++
	return n.byKey[m.key]
}

// Item returns the nest at a position of an array.
func (n *Nest) Item(i int) *Nest {
	var digits [20]byte
	return n.Member(strconv.AppendInt(digits[:0], int64(i), 10))
}

// Check returns an error if the batch has grown too wide. Nests are limited too,
// since one that holds nothing makes no column.
func (n *Nest) Check() error {
	b := n.batch
	if len(b.Columns) > MaxColumns || b.isThings && len(b.Columns) > MaxMembers || b.nests > 10*MaxColumns {
		return ErrTooManyColumns
	}
	return nil
}

// Column returns the nest's column, ready for a row to be set. Of two values
// under one name, the last counts.
func (n *Nest) Column(row int) *Column {
	if n.column == nil {
		n.column = n.batch.Add(&Column{Name: cmp.Or(n.name, "column1"), Unnamed: n.name == "", Mark: '.'})
	}
	if n.column.Len() > row || n.column.rare {
		n.column.truncate(row)
	}
	return n.column
}

// SetList sets a row to a list. fill is given the nest of its things and the row
// that the first has there, and returns how many they are. It may stop past MaxThings.
func (n *Nest) SetList(row int, fill func(thing *Nest, first int) (int, error)) error {
	if n.list == nil {
		n.list = n.batch.List(n.name)
	}
	if n.list.Len() > row {
		n.list.truncate(row)
	}
	size, err := fill(n.list.Things.Root(), n.list.Things.Rows)
	return cmp.Or(n.list.EndThings(row, size), err)
}
