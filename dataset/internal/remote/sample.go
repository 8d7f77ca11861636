package remote

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playtree/playtree/dataset/internal/format"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/dataset/internal/role"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/sqlprint"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
)

// Wanted names a column that says whether the engine found --where to hold. A sample has it if
// it also has the rows that lie between those.
const Wanted = "(wanted)"

// These come before the table's own columns in a sample of whole units.
var (
	unitColumn   = &Column{Name: format.ArrayColumn, Ref: "unit"}
	wantedColumn = &Column{Name: Wanted, Ref: "CASE WHEN wanted THEN 1 ELSE 0 END"}
)

// Sample gives a log some of the table's rows, the same each time. Its fields must be those of
// [Table.Header]. A column that is not read is there without cells, so that flags can name it.
func (t *Table) Sample(ctx context.Context, log *role.Log) error {
	// The default bounds the memory that learning takes, however wide the table.
	const mostRows, mostCells = 250_000, 4_000_000
	read, err := t.prepare(log)
	if err != nil {
		return log.Errorf("%w", err)
	}
	shown, n := t.only(log.Fields), cmp.Or(t.plan.Size, min(mostRows, mostCells/len(read)))
	var rows []row
	if t.episode == nil && t.order == nil {
		rows, err = t.sampleRows(ctx, read, n)
	} else {
		rows, err = t.sampleUnits(ctx, read, n)
		read = append([]*Column{unitColumn, wantedColumn}, read...)
	}
	switch {
	case err != nil:
		return err
	case len(rows) == 0 && t.plan.Where != nil:
		return log.Errorf("no row passes --where %s", t.plan.Where)
	case len(rows) == 0:
		return log.Errorf("the table has no rows")
	case !t.Whole && log.EveryRow && t.plan.Size == 0:
		err = log.Errorf("this needs every row, and the table has more than a sample holds")
		return hint.With(err, "narrow it with --where, or raise --sample")
	case !t.Whole:
		log.Notef("read a sample of %s from the table (--sample sets its size)", wording.Counted(len(rows), "row"))
	}
	if t.keepsRejected() {
		shown = append(shown, wantedColumn)
	}
	if t.episode == nil && t.order != nil && !t.Whole {
		shown = append(shown, unitColumn)
	}
	if err := t.fill(log.Log, shown, read, rows); err != nil {
		return err
	}
	for i := range log.Fields {
		if slices.Contains(read, shown[i]) {
			t.of[log.Columns[i]] = shown[i]
		}
	}
	return nil
}

// fill gives a log the columns shown, from rows that have a cell for each column read.
func (t *Table) fill(log *format.Log, shown, read []*Column, rows []row) error {
	batch, raws := frame.Batch{Rows: len(rows)}, map[*Column]*frame.Column{}
	for _, c := range shown {
		raws[c] = &frame.Column{Name: cell.Clean(c.Name), Mark: '.', Verbatim: c.isLabel && c.Kind == Text}
		if batch.Columns = append(batch.Columns, raws[c]); c.Kind == Time {
			raws[c].Kind = frame.Time
		}
	}
	for at, r := range rows {
		for i, text := range r.cells() {
			if raw := raws[read[i]]; raw != nil {
				raw.SetText(at, []byte(text))
			}
		}
	}
	log.Files[0].Rows = len(rows)
	log.StartFile(t.name)
	batch.Lines.Set(0, frame.Place{})
	if err := log.Add(&batch, 1); err != nil {
		return fmt.Errorf("%s: %w", t.name, err)
	}
	return nil
}

// keepsRejected reports whether rows that do not pass are wanted too, to feed the timers.
func (t *Table) keepsRejected() bool { return t.where != "" && t.order != nil }

// sampleUnits draws at most n rows: the episodes with the least hashes or, without episodes, such
// runs of rows. They come sorted by their keys, and shuffled where the table has no order.
func (t *Table) sampleUnits(ctx context.Context, columns []*Column, n int) ([]row, error) {
	all := fmt.Sprintf("(SELECT *, %s AS unit FROM %s) t", t.hash(t.unit()), t.rows())
	taken, scans := "wanted", 1
	if t.keepsRejected() {
		taken, scans = fmt.Sprintf("unit IN (SELECT unit FROM %s WHERE wanted ORDER BY unit LIMIT %d)", all, n+1), 2
	}
	picked := fmt.Sprintf("(SELECT * FROM %s WHERE %s ORDER BY unit, %s LIMIT %d) t",
		all, taken, list(refs(t.order, columns)), n+1)
	query := fmt.Sprintf("SELECT %s, count(*) OVER () FROM %s ORDER BY %s",
		list(refs([]*Column{unitColumn, wantedColumn}, columns)), picked,
		list(refs(t.episode, t.order), []string{t.hash(columns)}))
	rows, err := t.fetch(ctx, "drawing a sample", scans, query)
	if t.Whole = len(rows) <= n; !t.Whole {
		rows = withoutLastUnit(rows)
	}
	for start, end := 0, 0; start < len(rows) && t.order == nil; start = end {
		for end < len(rows) && rows[end].first() == rows[start].first() {
			end++
		}
		shuffle(rows[start:end], start)
	}
	return rows, err
}

// unit returns the columns whose values are sampled whole. Without episodes, a
// run is 1,000 counts or seconds, also where a date counts thousandths or less.
func (t *Table) unit() []*Column {
	if t.episode != nil {
		return t.episode
	}
	const size = "CASE WHEN %[1]s > 1e17 THEN 1e12 WHEN %[1]s > 1e14 THEN 1e9 WHEN %[1]s > 1e11 THEN 1e6 ELSE 1e3 END"
	ref := t.order[0].Ref
	return []*Column{{Kind: Float, Ref: fmt.Sprintf("floor(%[2]s / "+size+")", ref, sqlprint.Double(ref))}}
}

// withoutLastUnit drops the episode that the limit may have cut, unless that is
// most of the sample. Then it drops one row.
func withoutLastUnit(rows []row) []row {
	last := slices.MaxFunc(rows, func(a, b row) int { return cmp.Compare(a.number(), b.number()) }).first()
	whole := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.first() == last })
	if 2*len(whole) < len(rows) {
		return rows[:len(rows)-1]
	}
	return whole
}

// sampleRows samples a table whose rows only their cells tell apart. Equal rows
// have one hash, so it draws distinct rows with their counts, and keeps copies of
// them in proportion.
func (t *Table) sampleRows(ctx context.Context, columns []*Column, n int) (rows []row, _ error) {
	hashed := fmt.Sprintf("(SELECT *, %s AS h FROM %s WHERE wanted) t", t.hash(columns), t.rows())
	counting := fmt.Sprintf("SELECT count(*), %s, 1 FROM %s", t.distinct("h"), hashed)
	sizes, err := t.fetch(ctx, "counting rows", 1, counting)
	if err != nil {
		return nil, err
	}
	t.Whole = sizes[0].number() <= float64(n)
	// Only a little more than the sample is grouped, however large the table.
	below := int64(min(2*float64(n)/max(sizes[0].from(1).number(), 1), 1) * (1 << 62))
	names := list(refs(columns))
	grouped := fmt.Sprintf("SELECT h, %s, count(*) AS n FROM %s WHERE h < %d GROUP BY h, %[1]s ORDER BY h LIMIT %[4]d",
		names, hashed, below, n)
	query := fmt.Sprintf("SELECT n, %s, count(*) OVER () FROM (%s) t ORDER BY h", names, grouped)
	distinct, err := t.fetch(ctx, "drawing a sample", 1, query)
	share, owed := min(float64(n)/floats.Sum(lists.Map(distinct, row.number)), 1), 0.5
	for _, r := range distinct {
		for owed += r.number() * share; owed >= 1; owed-- {
			rows = append(rows, r.from(1))
		}
	}
	shuffle(rows, 0)
	return rows, err
}

// shuffle gives an order that depends on the rows and the seed, not on the engine.
func shuffle(rows []row, seed int) {
	slices.Sort(rows)
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
}
