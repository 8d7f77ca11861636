package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/sqlprint"
	"github.com/playtree/playtree/runtime"
)

// ErrNotCountable is in the chain of the error for a brain that an engine cannot follow a row at a time.
var ErrNotCountable = errors.New("the engine cannot follow this brain")

// Rows counts the rows that pass, unless that has been done.
func (t *Table) Rows(ctx context.Context) (int64, error) {
	if t.total == 0 {
		rows, err := t.fetch(ctx, "counting rows", 1, "SELECT count(*), 1 FROM "+t.rows()+" WHERE wanted")
		if err != nil {
			return 0, err
		}
		t.total = rows[0].number()
	}
	return int64(t.total), nil
}

// An Example is a row of a cell: of one leaf and one action.
type Example struct {
	Leaf int
	// Weight is that of the whole cell on its first example, and 0 on the others.
	Weight float64
	// ID is the same whenever the row is fetched.
	ID string
}

// Count counts every cell of a brain in one scan, and draws so many examples in all, or with 0
// one of each cell. Their columns are those of the inputs, then of the sample's action, then others.
func (t *Table) Count(
	ctx context.Context, sample *role.Log, inputs role.Fields, brain *runtime.Brain, examples int,
) (drawn []Example, cells *format.Log, err error) {
	const maxCells = 200_000 // far more than a brain that can be read has
	leaf, leaves, why := t.leaf(sample, inputs, brain)
	if why != "" {
		return nil, nil, fmt.Errorf("%w: %s", ErrNotCountable, why)
	}
	// The keys tell rows with equal inputs apart.
	columns := lists.Distinct(slices.Concat(t.only(inputs), t.only(sample.Choice.Parts), t.episode, t.order))
	limit := cmp.Or(examples, maxCells)
	query := t.dealing(sample, leaf, columns, max(8*examples/leaves, 1), limit)
	fetched, err := t.fetch(ctx, "counting every leaf", 1, query)
	if err != nil {
		return nil, nil, err
	}
	var rows []row
	t.total = 0
	for i, r := range fetched {
		e, weight := Example{Leaf: int(r.number()), ID: r.from(4).first()}, r.from(3).number()
		if isFirst := r.from(1).number() == 1; isFirst && i == limit-1 {
			return nil, nil, sample.Errorf("its leaves and actions make more than %d pairs, too many to count", limit)
		} else if isFirst {
			t.total, e.Weight = t.total+r.from(2).number(), weight
		}
		if e.Leaf >= 0 && weight > 0 {
			drawn, rows = append(drawn, e), append(rows, r.from(5))
		}
	}
	if drawn == nil {
		return nil, nil, sample.Errorf("its rows have gone since the sample was drawn")
	}
	cells = t.NewLog()
	return drawn, cells, t.fill(cells, columns, columns, rows)
}

// dealing returns the query that counts the cells, and draws examples from each at random, shared
// out evenly, so that a small cell gives all its rows. It deals a cell's rows into buckets by their
// hashes and keeps one of each, which bounds the engine's memory. It gives a row's leaf, its turn
// in its cell, the cell's rows and weight, and the row's hash and columns.
func (t *Table) dealing(sample *role.Log, leaf string, columns []*Column, buckets, limit int) string {
	cell, weight := list([]string{"leaf"}, refs(t.only(sample.Choice.Parts))), "1"
	if f := sample.Fields.Given(role.Weight); f != nil {
		weight = t.of[f.Raw].Ref
	}
	rows := fmt.Sprintf("SELECT *, %s AS leaf, %s AS h FROM %s WHERE wanted", leaf, t.hash(columns), t.rows())
	dealt := fmt.Sprintf("SELECT %s, h %% %d AS bucket, count(*) AS n, sum(%s) AS w, %s AS example FROM (%s) t "+
		"GROUP BY %[1]s, h %% %[2]d", cell, buckets, weight, t.least(append([]string{"h"}, refs(columns)...)), rows)
	ranked := fmt.Sprintf("SELECT *, row_number() OVER (PARTITION BY %s ORDER BY bucket) AS turn, "+
		"sum(n) OVER (PARTITION BY %[1]s) AS all_n, sum(w) OVER (PARTITION BY %[1]s) AS all_w FROM (%s) t", cell, dealt)
	var cells []string
	for i := range 1 + len(columns) {
		cells = append(cells, fmt.Sprintf("example[%d]", i+1))
	}
	return fmt.Sprintf("SELECT leaf, turn, all_n, all_w, %s, count(*) OVER () FROM (SELECT * FROM (%s) t "+
		"ORDER BY turn, %s LIMIT %d) t ORDER BY turn, %[3]s", list(cells), ranked, cell, limit)
}

// leaf returns an expression for the leaf that a row comes to, or -1 where no action was chosen.
// If there can be none, it says why.
func (t *Table) leaf(sample *role.Log, inputs role.Fields, brain *runtime.Brain) (leaf string, leaves int, why string) {
	p := sqlprint.Printer{Program: lowering.Of(brain).Program}
	switch {
	case !sqlprint.IsTree(p.Program) || sample.Results != nil && sample.Started == nil:
		return "", 0, "what it does depends on earlier rows"
	case lists.Count(sample.Choice.Parts, t.Has) < len(sample.Choice.Parts):
		return "", 0, "its action is part of a column"
	}
	for _, in := range brain.Definition().Inputs {
		f := inputs.First(func(f *role.Field) bool { return f.InputName() == in.Name })
		if f == nil {
			return "", 0, fmt.Sprintf("input %q has no column of its own", in.Name)
		}
		s, ok := t.source(in, f)
		if !ok {
			return "", 0, fmt.Sprintf("column %q holds numbers as text", f.Raw.Name)
		}
		p.Inputs = append(p.Inputs, s)
	}
	if leaf, leaves = p.Leaf(); p.TooLong {
		return "", 0, "it is too large for one query"
	}
	return fmt.Sprintf("CASE WHEN %s THEN %s ELSE -1 END", t.decided(sample, inputs), leaf), leaves, ""
}

func (t *Table) source(in runtime.Input, f *role.Field) (sqlprint.Source, bool) {
	s, ok := t.of[f.Raw].source(in, f.Raw.Words(), t.plan)
	if t.of[f.Raw].Kind == Text {
		s.Value = "trim(" + s.Value + ")" // as its words were
	}
	return s, ok
}

// decided returns the condition that an action was chosen on a row. As in a file,
// a blank action counts only among inputs.
func (t *Table) decided(sample *role.Log, inputs role.Fields) string {
	if f := sample.Fields.Named("started"); sample.Started != nil && f != nil {
		return t.of[f.Raw].isTrue(f.Raw.Words())
	}
	if len(sample.Choice.Parts) > 1 {
		return "TRUE"
	}
	missing := []string{"0"}
	for _, f := range inputs[:min(len(inputs), 100)] { // a longer sum is too deep for Trino
		s, ok := t.source(f.Column.Input, f)
		if !ok {
			s.Spellings = [][]string{}
		}
		missing = append(missing, "CAST("+s.IsMissing()+" AS INTEGER)")
	}
	return fmt.Sprintf("CAST(%s AS VARCHAR) <> '' OR 2 * (%s) < %d",
		t.of[sample.Choice.Parts[0].Raw].Ref, strings.Join(missing, " + "), len(missing))
}
