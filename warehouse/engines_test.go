package warehouse_test

import (
	"bytes"
	"cmp"
	"database/sql"
	"encoding/csv"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/trinodb/trino-go-client/trino"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/sqlprint"
	"github.com/playtree/playtree/internal/testkit/shareddata"
)

// An engine is one of the servers that .ci/warehouses starts.
type engine struct {
	*testing.T
	db *sql.DB
	// address and schema start a table's address and its name in SQL.
	address, schema string
	isTrino         bool
}

// eachEngine runs a test beside others, since each mostly waits. No two name a table alike.
func eachEngine(t *testing.T, test func(e engine)) {
	t.Parallel()
	onServers(t, test, "POSTGRES", "TRINO")
}

func onServers(t *testing.T, test func(e engine), names ...string) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			server := os.Getenv("PLAYTREE_" + name)
			if server == "" && shareddata.Required() {
				t.Fatal("no server: run the tests under .ci/warehouses")
			} else if server == "" {
				t.Skip("no server: run the tests under .ci/warehouses")
			}
			e, driverName := engine{T: t, address: server + "/", isTrino: name == "TRINO"}, "pgx"
			if e.isTrino {
				e.address, e.schema = server+"/memory/default/", "memory.default."
				driverName, server = "trino", strings.Replace(server, "trino:", "http:", 1)
			}
			e.db = must(sql.Open(driverName, server))
			t.Cleanup(func() { _ = e.db.Close() })
			test(e)
		})
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (e engine) exec(query string) {
	e.Helper()
	if _, err := e.db.Exec(query); err != nil {
		e.Fatalf("%.300s: %v", query, err)
	}
}

// create makes a table or a view of a query, and returns its address.
func (e engine) create(kind, name, query string) string {
	e.Helper()
	e.exec("CREATE " + kind + " " + e.schema + sqlprint.Name(name) + " AS " + query)
	e.Cleanup(func() { e.exec("DROP " + kind + " " + e.schema + sqlprint.Name(name)) })
	return e.address + url.PathEscape(name)
}

// numbers returns a FROM item with the column i, from 0 to n-1.
func (e engine) numbers(n int) string {
	if e.isTrino {
		return fmt.Sprintf("(SELECT a * 1000 + b AS i FROM UNNEST(sequence(0, %d)) x(a), UNNEST(sequence(0, 999)) y(b) WHERE a * 1000 + b < %d) n", n/1000, n)
	}
	return fmt.Sprintf("generate_series(0, CAST(%d AS BIGINT)) n(i)", n-1)
}

// roll returns a whole number below n that is a scramble of i, alike in both engines.
func roll(salt, n int) string {
	const prime = 1_000_003
	x := fmt.Sprintf("((i * %d + %d) %% %d)", 7919+104729*salt, salt, prime)
	return fmt.Sprintf("(%s * %[1]s %% %d * %[1]s %% %[2]d %% %d)", x, prime, n)
}

// save writes a query's rows to a CSV file, and returns its path.
func (e engine) save(query string) string {
	e.Helper()
	rows := must(e.db.Query(query))
	defer rows.Close() //nolint:errcheck // Err is asked
	records := [][]string{must(rows.Columns())}
	cells, into := make([]sql.NullString, len(records[0])), []any{}
	for i := range cells {
		into = append(into, &cells[i])
	}
	for rows.Next() {
		must(0, rows.Scan(into...))
		var record []string
		for _, c := range cells {
			record = append(record, c.String)
		}
		records = append(records, record)
	}
	var text bytes.Buffer
	path := filepath.Join(e.TempDir(), "play.csv")
	must(0, cmp.Or(rows.Err(), csv.NewWriter(&text).WriteAll(records), os.WriteFile(path, text.Bytes(), 0o666)))
	return path
}

func (e engine) read(path string, opts dataset.Options) *dataset.Table {
	e.Helper()
	log, err := dataset.Read(e.Context(), []string{path}, opts)
	if err != nil {
		e.Fatal(err)
	}
	return log
}
