package parquetlog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/metadata"
	"github.com/apache/arrow/go/v17/parquet/schema"

	"github.com/playtree/playtree/dataset/internal/format/arrowlog"
	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/cell"
)

// A leaf is a column of a Parquet file. In a list of values or a map it has a
// column of the frame for each position or key, named prefix, that, and suffix.
type leaf struct {
	*schema.Column
	index          int
	prefix, suffix string
	// itemLevel is the definition level from which a list or a map has an item.
	itemLevel int16
	// keys is the leaf of a map's keys, for a leaf among its values.
	keys *leaf
	// perSecond is set for a duration.
	perSecond float64
	// member is set in a list of structs. The list's first leaf also has the
	// list itself, as its one column.
	member *frame.Column

	own  frame.Batch // its columns
	rows int         // in the row group being read
}

// A walker finds the leaves of a schema, and names them as JSON would.
type walker struct {
	*source.Source
	schema  *schema.Schema
	unknown map[int]bool // see readFooter
	// nodes and columns count what has been passed, in the file's order.
	nodes, columns int
	leaves         []*leaf
}

// A place is where a walker stands.
type place struct {
	name   string // after a repeated field, just the part that follows the position
	level  int16  // of definition
	list   *leaf  // prefix, itemLevel and keys, after a repeated field
	unread bool
}

func findLeaves(s *source.Source, meta *metadata.FileMetaData, unknown map[int]bool) ([]*leaf, error) {
	w := &walker{Source: s, schema: meta.Schema, unknown: unknown}
	w.fields(meta.Schema.Root(), place{})
	var units []float64
	if encoded := meta.KeyValueMetadata().FindValue("ARROW:schema"); encoded != nil {
		units = arrowlog.DurationUnits(*encoded)
	}
	var flat []*leaf
	var names []string
	var lists frame.Batch
	for _, l := range w.leaves {
		if len(units) == w.columns {
			l.perSecond = units[l.index]
		}
		if l.MaxRepetitionLevel() == 0 {
			flat, names = append(flat, l), append(names, l.prefix)
		} else if l.keys == nil && l.suffix != "" {
			l.joinList(&lists)
		}
	}
	columns, err := s.NewColumns(names)
	for i, c := range columns {
		flat[i].own.Add(c)
	}
	return w.leaves, err
}

// joinList makes a leaf a member of its list. Of two with one name, the later is
// read as numbered columns.
func (l *leaf) joinList(lists *frame.Batch) {
	list := lists.List(strings.TrimSuffix(l.prefix, "."))
	if list.Things.Columns == nil {
		l.own.Add(list)
	}
	if name := l.suffix[1:]; !slices.Contains(frame.Names(list.Things.Columns), name) {
		l.member = list.Things.Column(name)
	}
}

func (w *walker) fields(group *schema.GroupNode, at place) {
	for i := range group.NumFields() {
		inner := at
		if !isWrapper(group) && !isEntries(group) && !isCollection(group) {
			inner.name += "." + cell.Clean(group.Field(i).Name())
		}
		if isEntries(group) && i == 0 {
			if _, plain := group.Field(0).(*schema.PrimitiveNode); plain && !at.unread {
				at.list.keys = &leaf{Column: w.schema.Column(w.columns), index: w.columns}
			} else {
				w.leaveOut(&at, "its keys are not plain values")
			}
			inner.unread = true
		}
		w.node(group.Field(i), inner)
	}
}

func (w *walker) node(n schema.Node, at place) {
	if w.nodes++; w.unknown[w.nodes] || n.LogicalType().Equals(schema.BSONLogicalType{}) {
		w.leaveOut(&at, "its type, such as a variant or a shape, cannot be read")
	}
	if n.RepetitionType() != parquet.Repetitions.Required {
		at.level++
	}
	if n.RepetitionType() == parquet.Repetitions.Repeated {
		if at.list != nil {
			w.leaveOut(&at, "it has lists or maps within others")
		}
		at.list, at.name = &leaf{prefix: strings.TrimPrefix(at.name, ".") + ".", itemLevel: at.level}, ""
	}
	if group, ok := n.(*schema.GroupNode); ok {
		w.fields(group, at)
		return
	}
	l := leaf{prefix: strings.TrimPrefix(at.name, ".")}
	if at.list != nil {
		l = *at.list
		l.suffix = at.name
	}
	l.Column, l.index = w.schema.Column(w.columns), w.columns
	if w.columns++; !at.unread {
		w.leaves = append(w.leaves, &l)
	}
}

func (w *walker) leaveOut(at *place, reason string) {
	name := strings.TrimPrefix(at.name, ".")
	if at.list != nil {
		name = strings.TrimSuffix(at.list.prefix+"*"+at.name, ".*")
	}
	if !at.unread {
		w.LeaveOut(name, reason)
	}
	at.unread = true
}

// isCollection reports whether a group is a list or a map, whose one repeated
// field has a name that means nothing.
func isCollection(group *schema.GroupNode) bool {
	return group.Parent() != nil && group.LogicalType().IsNested() && group.NumFields() == 1 &&
		group.Field(0).RepetitionType() == parquet.Repetitions.Repeated
}

// isEntries reports whether a group is the repeated keys and values of a map.
func isEntries(group *schema.GroupNode) bool {
	parent, ok := group.Parent().(*schema.GroupNode)
	return ok && isCollection(parent) && parent.LogicalType().Equals(schema.MapLogicalType{}) && group.NumFields() == 2
}

// isWrapper reports whether a group is the middle of a list's three levels. In
// older files there are two, and it is the item (parquet-format's LogicalTypes.md,
// "Backward-compatibility rules").
func isWrapper(group *schema.GroupNode) bool {
	parent, ok := group.Parent().(*schema.GroupNode)
	return ok && isCollection(parent) && group.NumFields() == 1 && group.Name() != "array" &&
		group.Name() != parent.Name()+"_tuple"
}

// column returns the column for a position in a list, or 0 outside one.
func (l *leaf) column(position int) *frame.Column {
	for len(l.own.Columns) <= position {
		l.own.Column(l.prefix + strconv.Itoa(len(l.own.Columns)) + l.suffix)
	}
	return l.own.Columns[position]
}
