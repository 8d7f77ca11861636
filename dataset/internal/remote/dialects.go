package remote

import (
	"database/sql/driver"
	"net/url"

	"github.com/playtree/playtree/internal/sqlprint"
)

// A dialect is all in which the engines differ.
type dialect interface {
	connect(u *url.URL) (connection, error)
	// read returns the kind of a column of that type, and its value as that kind.
	read(sqlType, column string) (Kind, string)
	// hash scrambles values to a whole number from 0 up, the same on every run.
	hash(columns []*Column) string
	// least is an aggregate: the values of the row with the least hash, as
	// something that can be indexed from 1. The hash is the first of them.
	least(values []string) string
	// distinct is an aggregate: about how many values differ.
	distinct(value string) string
	explain(err error) error
}

// A connection is the way to a table.
type connection struct {
	driver.Connector
	// path holds the parts of the table's name. No message may show user.
	path []string
	user string
	// begin, unless it is empty, opens a transaction for each query.
	begin string
}

const low62 = "4611686018427387903"

// readStandard is dialect.read for the types that both engines have.
func readStandard(sqlType, column string) (Kind, string) {
	text := "CAST(" + column + " AS VARCHAR)"
	switch sqlType {
	case "boolean", "bool":
		return Bool, column
	case "tinyint", "smallint", "integer", "bigint", "int2", "int4", "int8":
		return Integer, column
	case "double", "float8":
		return Float, column
	case "real", "float4", "decimal", "numeric":
		// By way of text, 0.1 stays 0.1, as it does in a file.
		return Float, sqlprint.Double(text)
	case "varchar", "text":
		return Text, column
	case "char", "bpchar", "name", "uuid", "time", "inet", "ipaddress":
		return Text, text
	}
	return Unreadable, ""
}
