package remote

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/sqlprint"
	"github.com/playtree/playtree/internal/text/hint"
)

type postgres struct{}

func (postgres) connect(u *url.URL) (connection, error) {
	path := segments(u)
	if len(path) != 2 && len(path) != 3 {
		return connection{}, errors.New("the path must be /database/table or /database/schema/table")
	}
	server := *u
	server.Path, server.RawPath = "/"+path[0], ""
	config, err := pgx.ParseConfig(server.String())
	if bad, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		cause := cmp.Or(bad.Unwrap(), errors.New("one is not valid")) // its own text repeats the address
		return connection{}, fmt.Errorf("the connection's settings cannot be used: %w", cause)
	} else if err != nil {
		return connection{}, err
	}
	config.BuildContextWatcherHandler = func(conn *pgconn.PgConn) ctxwatch.Handler {
		return &pgconn.CancelRequestContextWatcherHandler{Conn: conn, DeadlineDelay: 2 * time.Second}
	}
	config.DefaultQueryExecMode = pgx.QueryExecModeExec // which leaves no prepared statement behind
	return connection{stdlib.GetConnector(*config), path[1:], config.User, readOnly}, nil
}

// readOnly sets nothing for the session, which a pooler such as PgBouncer hands on to other
// clients. Quoting relies on the first setting, and exact doubles on the second.
const readOnly = "BEGIN READ ONLY; SET LOCAL standard_conforming_strings = on; SET LOCAL extra_float_digits = 3"

func (postgres) read(sqlType, column string) (Kind, string) {
	seconds := sqlprint.Double("EXTRACT(EPOCH FROM " + column + ")")
	switch {
	case sqlType == "date" || strings.HasPrefix(sqlType, "timestamp"):
		return Time, seconds
	case sqlType == "interval":
		return Float, seconds
	case strings.Trim(sqlType, "0123456789") == "":
		// The driver knows the database's own types, such as enums, only by number.
		return Text, "CAST(" + column + " AS VARCHAR)"
	}
	return readStandard(sqlType, column)
}

func (postgres) hash(columns []*Column) string {
	return "(hashtextextended(CAST(ROW(" + list(refs(columns)) + ") AS TEXT), 0) & " + low62 + ")"
}

func (postgres) least(values []string) string {
	texts := lists.Map(values, func(v string) string { return "CAST(" + v + ` AS TEXT) COLLATE "C"` })
	return "min(ARRAY[" + list(texts) + "])"
}

func (postgres) distinct(value string) string { return "count(DISTINCT " + value + ")" }

func (postgres) explain(err error) error {
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok {
		return errors.New(refused.Message)
	}
	if failed, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		err = failed.Unwrap() // its own text lists the settings
	}
	return hint.With(err, "check that the server is running and can be reached")
}
