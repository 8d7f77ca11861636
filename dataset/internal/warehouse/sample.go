package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/sqlprint"
)

// Keys are the columns that say how rows follow each other. Any may be empty.
type Keys struct {
	Episode, Agent []*Column
	// Order sorts the rows of an episode. Global says that its first column
	// numbers all the table's rows.
	Order  []*Column
	Global bool
}

// A Sample is some rows of a table.
type Sample struct {
	Rows []Row
	// Pieces, unless it is nil, labels each row's stretch of rows that followed
	// each other in the table.
	Pieces []string
	// Whole says that these are all the rows that pass.
	Whole bool
}

// Sample draws at most n rows, the same each time: the episodes with the least
// hashes or, without episodes, such runs of rows. Where the table has an order
// they come in it, and otherwise shuffled.
func (t *Table) Sample(ctx context.Context, columns []*Column, keys Keys, n int) (Sample, error) {
	if keys.Episode == nil && keys.Order == nil {
		return t.sampleRows(ctx, columns, n)
	}
	query, scans := t.sampleQuery(columns, keys, n+1)
	rows, err := t.fetch(ctx, "drawing a sample", scans, query)
	if err != nil {
		return Sample{}, err
	}
	s := Sample{Whole: len(rows) <= n}
	if !s.Whole {
		rows = withoutLastUnit(rows)
	}
	for start, end := 0, 0; start < len(rows); start = end {
		unit, _ := rows[start].cut()
		for end < len(rows) && strings.HasPrefix(string(rows[end]), unit+"\x00") {
			end++
		}
		if keys.Order == nil {
			shuffle(rows[start:end], start)
		}
	}
	byUnit := keys.Episode == nil && !s.Whole
	for _, row := range rows {
		unit, row := row.cut()
		gaps, row := row.cut()
		if s.Rows = append(s.Rows, row); byUnit {
			s.Pieces = append(s.Pieces, "p"+unit+" "+gaps)
		} else if scans > 1 {
			s.Pieces = append(s.Pieces, "p"+gaps)
		}
	}
	return s, nil
}

// sampleQuery returns a query for rows that start with their unit's hash, and
// with the number of rows before them in their sequence that did not pass.
func (t *Table) sampleQuery(columns []*Column, keys Keys, n int) (query string, scans int) {
	unit := keys.Episode
	if unit == nil {
		// A run is 1,000 counts or seconds, also where a date counts thousandths or less.
		ref := keys.Order[0].Ref
		unit = []*Column{{Kind: Float, Ref: fmt.Sprintf("floor(%s / CASE WHEN %[2]s > 1e17 THEN 1e12 WHEN %[2]s > 1e14 THEN 1e9 WHEN %[2]s > 1e11 THEN 1e6 ELSE 1e3 END)",
			sqlprint.Double(ref), ref)}}
	}
	rows := fmt.Sprintf("(SELECT *, %s AS unit FROM %s) t", t.hash(unit), t.rows())
	order := list(refs(keys.Order, keys.Agent, columns))
	picked := fmt.Sprintf("(SELECT *, 0 AS gaps FROM %s WHERE wanted ORDER BY unit, %s LIMIT %d) t", rows, order, n)
	if scans = 1; t.Where != "" && keys.Order != nil {
		sequence := ""
		if both := refs(keys.Episode, keys.Agent); len(both) > 0 {
			sequence = "PARTITION BY " + list(both)
		}
		marked := fmt.Sprintf("SELECT *, sum(CASE WHEN wanted THEN 0 ELSE 1 END) OVER (%s ORDER BY %s) AS gaps FROM %s WHERE unit IN (SELECT unit FROM %s)",
			sequence, list(refs(keys.Order)), rows, picked)
		picked, scans = fmt.Sprintf("(SELECT * FROM (%s) t WHERE wanted ORDER BY unit, %s LIMIT %d) t", marked, order, n), 2
	}
	// This is the order in which a game would have written the rows.
	var written []string
	switch {
	case keys.Global || keys.Episode == nil:
	case keys.Order != nil && keys.Episode[0].Kind == Text:
		written = append([]string{fmt.Sprintf("min(%s) OVER (PARTITION BY unit)", keys.Order[0].Ref)}, refs(keys.Episode)...)
	default:
		written = refs(keys.Episode)
	}
	return fmt.Sprintf("SELECT unit, gaps, %s, count(*) OVER () FROM %s ORDER BY %s",
		list(refs(columns)), picked, list(written, refs(keys.Order, keys.Agent), []string{t.hash(columns)})), scans
}

// withoutLastUnit drops the episode that the limit may have cut, unless that is
// most of the sample. Then it drops one row.
func withoutLastUnit(rows []Row) []Row {
	last := ""
	for _, row := range rows {
		if unit, _ := row.cut(); cmp.Or(len(unit)-len(last), strings.Compare(unit, last)) > 0 {
			last = unit
		}
	}
	whole := slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return strings.HasPrefix(string(row), last+"\x00") })
	if 2*len(whole) < len(rows) {
		return rows[:len(rows)-1]
	}
	return whole
}

// sampleRows samples a table whose rows only their cells tell apart. Equal rows
// have one hash, so it draws distinct rows with their counts, and keeps copies of
// them in proportion.
func (t *Table) sampleRows(ctx context.Context, columns []*Column, n int) (Sample, error) {
	hashed := fmt.Sprintf("(SELECT *, %s AS h FROM %s WHERE wanted) t", t.hash(columns), t.rows())
	sizes, err := t.fetch(ctx, "counting rows", 1, fmt.Sprintf("SELECT count(*), %s, 1 FROM %s", t.distinct("h"), hashed))
	if err != nil {
		return Sample{}, err
	}
	total, rest := sizes[0].cutNumber()
	distinct, _ := rest.cutNumber()
	// Only a little more than the sample is grouped, however large the table.
	below := int64(min(2*float64(n)/max(distinct, 1), 1) * (1 << 62))
	names := list(refs(columns))
	rows, err := t.fetch(ctx, "drawing a sample", 1, fmt.Sprintf(
		"SELECT n, %s, count(*) OVER () FROM (SELECT h, %[1]s, count(*) AS n FROM %s WHERE h < %d GROUP BY h, %[1]s ORDER BY h LIMIT %[4]d) t ORDER BY h",
		names, hashed, below, n))
	drawn := 0.0
	for _, row := range rows {
		copies, _ := row.cutNumber()
		drawn += copies
	}
	s, owed := Sample{Whole: total <= float64(n)}, 0.5
	for _, row := range rows {
		copies, row := row.cutNumber()
		for owed += copies * min(float64(n)/drawn, 1); owed >= 1; owed-- {
			s.Rows = append(s.Rows, row)
		}
	}
	shuffle(s.Rows, 0)
	return s, err
}

// shuffle gives an order that depends on the rows and the seed, not on the engine.
func shuffle(rows []Row, seed int) {
	slices.Sort(rows)
	rand.New(rand.NewPCG(uint64(seed), 1)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
}
