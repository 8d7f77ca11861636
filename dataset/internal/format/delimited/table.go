package delimited

import (
	"strings"

	"github.com/playtree/playtree/dataset/internal/format/source"
)

// AppendRow appends cells to a table for [ReadTable].
func AppendRow(table []byte, cells []string) []byte {
	for i, text := range cells {
		if i > 0 {
			table = append(table, ',')
		}
		if strings.ContainsAny(text, ",\"\r\n") || len(cells) == 1 && text == "" {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		table = append(table, text...)
	}
	return append(table, '\n')
}

// ReadTable reads rows that [AppendRow] made from a file of another format, so
// that titles and headers are found alike. named says that the first is the header.
func ReadTable(src *source.Source, table []byte, named bool) error {
	if err := src.Replace(table); err != nil {
		return err
	}
	return (&reader{Source: src, separator: ',', named: named, exact: true}).read()
}
