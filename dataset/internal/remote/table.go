// Package remote reads a table in Trino or PostgreSQL: a sample of it, and
// counts over all of it. It only ever sends SELECT.
//
// Users' names reach a query once, quoted, in the innermost SELECT, which calls
// the columns c0, c1 and so on.
package remote

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/sqlprint"
	"github.com/playtree/playtree/internal/text/hint"
)

// Kind is what a column holds.
type Kind int

// The kinds of column. A Time is in seconds since 1970.
const (
	Unreadable Kind = iota
	Integer
	Float
	Bool
	Text
	Time
)

// A Column is one of a table's.
type Column struct {
	Name, Type string
	Kind       Kind
	// Ref is what a query calls it.
	Ref string

	value   string
	isLabel bool
}

// A Table is a table or a view. It holds no connection between queries.
type Table struct {
	// Scans counts the passes over the table so far, and Fetched the rows received.
	Scans, Fetched int
	// Whole says that the sample left out no row which passes.
	Whole bool

	dialect
	connection
	// name is its address without credentials, engine is "trino" or "postgres", and from its name in SQL.
	name, engine, from string
	plan               Plan
	columns            []*Column
	// of has the table's column for each of a log's that is one.
	of map[*frame.Column]*Column
	// The keys say which rows belong together, and rise with time. Either may be nil.
	episode, order []*Column
	// where, unless it is empty, is the condition that rows must pass. total counts those, or is 0.
	where string
	total float64
}

// Open finds a table's columns.
func Open(ctx context.Context, address string, plan Plan) (*Table, error) {
	u, err := parse(address)
	if err != nil {
		return nil, err
	}
	t := &Table{name: Name(address), plan: plan, of: map[*frame.Column]*Column{}}
	if t.engine, t.dialect = "postgres", (postgres{}); u.Scheme == "trino" {
		t.engine, t.dialect = "trino", trinoDialect{}
	}
	if t.connection, err = t.connect(u); err != nil {
		return nil, fmt.Errorf("%s: %w", t.name, err)
	}
	t.from = strings.Join(lists.Map(t.path, sqlprint.Name), ".")
	return t, t.query(ctx, "connecting", "SELECT * FROM "+t.from+" WHERE FALSE", func(rows *sql.Rows) error {
		types, err := rows.ColumnTypes()
		for i, ct := range types {
			c := &Column{Name: ct.Name(), Type: strings.ToLower(ct.DatabaseTypeName()), Ref: "c" + strconv.Itoa(i)}
			c.Kind, c.value = t.read(c.Type, sqlprint.Name(c.Name))
			t.columns = append(t.columns, c)
		}
		return err
	})
}

// Is reports whether a log's path is the address of a table.
func Is(path string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(path), "://")
	return found && (scheme == "trino" || scheme == "postgres" || scheme == "postgresql")
}

// Name returns an address without its user, password and parameters.
func Name(address string) string {
	u, err := parse(address)
	if err != nil {
		scheme, _, _ := strings.Cut(address, "://")
		return scheme + "://..."
	}
	return u.Scheme + "://" + u.Host + u.Path
}

// parse repeats nothing of an address that it refuses, as it cannot tell which
// part is the password.
func parse(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || u.Fragment != "" || strings.Contains(u.EscapedPath(), "@") ||
		u.User == nil && strings.Contains(u.RawQuery, "@") {
		return nil, hint.With(errors.New("the address of the table cannot be read"),
			"it is trino://user@host:port/catalog/schema/table or postgres://user@host/database/table; "+
				"within a part, write / ? # @ as %2F %3F %23 %40")
	}
	return u, nil
}

// segments returns the parts of an address's path, if none is empty.
func segments(u *url.URL) []string {
	parts := lists.Map(strings.Split(strings.Trim(u.EscapedPath(), "/"), "/"), func(part string) string {
		plain, _ := url.PathUnescape(part) // it has been parsed
		return plain
	})
	if slices.Contains(parts, "") {
		return nil
	}
	return parts
}

// rows returns the table with its readable columns as a FROM item, and with the
// column "wanted", which says whether a row passes the condition.
func (t *Table) rows() string {
	var values []string
	for _, c := range t.columns {
		if c.Kind != Unreadable {
			values = append(values, c.value+" AS "+c.Ref)
		}
	}
	return fmt.Sprintf("(SELECT *, %s AS wanted FROM (SELECT %s FROM %s) t) t",
		cmp.Or(t.where, "TRUE"), list(values), t.from)
}

// query runs one query in a connection of its own. Cancelling ctx cancels it on
// the server.
func (t *Table) query(ctx context.Context, doing, query string, read func(*sql.Rows) error) (err error) {
	defer t.report(doing)()
	db := sql.OpenDB(t.Connector)
	defer func() {
		// A driver may take a cancelled query for one that has ended.
		if err = cmp.Or(err, db.Close()); ctx.Err() != nil {
			err = ctx.Err()
		} else if err != nil {
			err = fmt.Errorf("%s: %s failed: %w", t.name, doing, t.withoutUser(t.explain(err)))
		}
	}()
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close() //nolint:errcheck // closing the database reports on it
	if t.begin != "" {
		defer conn.ExecContext(ctx, "ROLLBACK") //nolint:errcheck // closing the connection ends it too
		if _, err := conn.ExecContext(ctx, t.begin); err != nil {
			return err
		}
	}
	rows, err := conn.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	err = read(rows)
	return cmp.Or(rows.Err(), err, rows.Close())
}

// withoutUser takes the user's name out of what a server said.
func (t *Table) withoutUser(err error) error {
	if t.user == "" {
		return err
	}
	name := regexp.QuoteMeta(strings.ToValidUTF8(t.user, ""))
	word := regexp.MustCompile(`(^|[^\pL\pN_.])"?` + name + `"?($|[^\pL\pN_."])`)
	return hint.With(errors.New(word.ReplaceAllString(err.Error(), "${1}(hidden)${2}")), hint.Of(err))
}

// fetch returns the rows of a query that scans the table so many times. Its last
// column is the number of its rows, so that none can be lost unseen.
func (t *Table) fetch(ctx context.Context, doing string, scans int, query string) (all []row, err error) {
	t.Scans += scans
	err = t.query(ctx, doing, query, func(rows *sql.Rows) error {
		names, err := rows.Columns()
		if err != nil {
			return err
		}
		cells, into, want := make([]sql.NullString, len(names)-1), make([]any, 0, len(names)), 0
		for i := range cells {
			into = append(into, &cells[i])
		}
		for into = append(into, &want); rows.Next(); {
			if err := rows.Scan(into...); err != nil {
				return err
			}
			all = append(all, pack(cells))
		}
		if len(all) != want {
			return fmt.Errorf("only %d of %d rows arrived", len(all), want)
		}
		return nil
	})
	t.Fetched += len(all)
	return all, err
}

// report keeps Status told, until the function that it returns is called.
func (t *Table) report(doing string) (stop func()) {
	done := make(chan struct{})
	var ticking sync.WaitGroup
	ticking.Go(func() {
		for start := time.Now(); t.plan.Status != nil; {
			t.plan.Status(fmt.Sprintf("%s: %s, %.0f s", t.engine, doing, time.Since(start).Seconds()))
			select {
			case <-done:
				t.plan.Status("")
				return
			case <-time.After(time.Second / 2):
			}
		}
	})
	return func() {
		close(done)
		ticking.Wait()
	}
}

// A row is its cells' text, in one string to save memory. NULL is empty.
type row string

func pack(cells []sql.NullString) row {
	texts := lists.Map(cells, func(c sql.NullString) string { return strings.ReplaceAll(c.String, "\x00", "") })
	return row(strings.Join(texts, "\x00"))
}

func (r row) cells() []string { return strings.Split(string(r), "\x00") }

// from returns the row without its first few cells.
func (r row) from(cell int) row { return row(strings.SplitN(string(r), "\x00", cell+1)[cell]) }

func (r row) first() string {
	first, _, _ := strings.Cut(string(r), "\x00")
	return first
}

// number returns the first cell, which is a count, or NULL for none.
func (r row) number() float64 {
	v, _ := strconv.ParseFloat(r.first(), 64)
	return v
}

func refs(columns ...[]*Column) []string {
	return lists.Map(slices.Concat(columns...), func(c *Column) string { return c.Ref })
}

func list(parts ...[]string) string { return strings.Join(slices.Concat(parts...), ", ") }
